//! Every ability that is understood on the real cards is seen to work in some game.

#[path = "../../../../tests/common/real_cards.rs"]
mod files;

use super::{super::*, random_play::assert_every_card_is_in_one_place};
use crate::{
    horus_heresy::{
        Matchup, Table,
        cards::Player,
        matchup::{Aspect, Text},
    },
    lab::Opponent,
    log::{Entry, EventLog},
    run::Chance,
};
use muster_card_data::{Card, DeckEntry, Pool, Row, ability::Place, merge, text::fold};
use rand::RngExt;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// The most pairs of decks that are tried for one card.
const MAX_PAIRINGS: u64 = 150;
const GAMES_A_PAIRING: u64 = 8;
/// The kinds of sector that the cards ask about, and that their own planet lacks.
const FURTHER_SECTOR_KINDS: [&str; 3] = ["Valley, Tunnel", "Wasteland, Hive City", "Sea"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Played { in_hand: bool, text: String },
    Static(usize),
    Rule(usize),
}

fn parts_of(matchup: &Matchup, text: &Text) -> BTreeSet<Part> {
    let mut parts = BTreeSet::new();
    for place in Place::BOTH {
        for moment in enumset::EnumSet::all() {
            for script in text
                .scripts_for(place, moment)
                .filter(|&script| !matchup.script(script).is_granted)
            {
                parts.insert(Part::Played {
                    in_hand: place == Place::Command,
                    text: matchup.wording(script).to_owned(),
                });
            }
        }
    }
    parts.extend((0..matchup.statics(text).len()).map(Part::Static));
    parts.extend((0..matchup.rules(text).len()).map(Part::Rule));
    parts
}

/// Strikes out the static abilities of `source` that now change some card, and its rules that now hold.
fn strike_standing(game: &Game, source: CardRef, unseen: &mut BTreeSet<Part>) {
    let text = game.text_of(Some(source));
    for (place, indexed_static) in game.matchup.statics(text).iter().enumerate() {
        let fixed = indexed_static.fixed.iter().flatten().map(|bonus| &bonus.grant);
        for grant in indexed_static.ability.grants.iter().chain(fixed) {
            for card in game.in_play() {
                game.each_grant(card, Aspect::of(grant), &Scope::new(card.owner(), None), |given| {
                    if std::ptr::eq(given.grant, grant) && (grant.amount().is_none() || given.amount != 0) {
                        unseen.remove(&Part::Static(place));
                    }
                });
            }
        }
    }
    for (place, rule) in game.matchup.rules(text).iter().enumerate() {
        if rule
            .condition
            .as_ref()
            .is_none_or(|condition| game.holds(condition, &Scope::new(source.owner(), Some(source))))
        {
            unseen.remove(&Part::Rule(place));
        }
    }
}

/// Strikes out the abilities of `copies` that were played, and were neither failed nor cancelled.
fn strike_played(entries: &[Entry], copies: &[CardRef], unseen: &mut BTreeSet<Part>) {
    for (place, entry) in entries.iter().enumerate() {
        let Entry::Play {
            card: Some(card),
            field,
            text,
            ..
        } = entry
        else {
            continue;
        };
        let mut rest = entries[place + 1..]
            .iter()
            .take_while(|later| !matches!(later, Entry::Action { .. }));
        let came_to_nothing =
            rest.any(|later| matches!(later, Entry::Result { passed: false, .. } | Entry::Cancel { .. }));
        if copies.iter().any(|copy| copy.piece() == *card) && !came_to_nothing {
            unseen.remove(&Part::Played {
                in_hand: *field == Place::Command,
                text: text.clone(),
            });
        }
    }
}

/// Plays at random, but takes every other chance to play an ability of `copies`.
fn play_and_strike(matchup: &Matchup, copies: &[CardRef], mut chance: Chance, unseen: &mut BTreeSet<Part>) {
    let log = EventLog::default();
    let mut game = <Game>::new(matchup, &mut chance, Some(&log));
    let mut random = chance.stream();
    let mut actions = Actions::new();
    while game.outcome().is_none() {
        let has_standing = unseen.iter().any(|part| !matches!(part, Part::Played { .. }));
        if let Some(&source) = copies
            .iter()
            .find(|&&copy| has_standing && game.battle.fighting && game.is_in_play(copy))
        {
            strike_standing(&game, source, unseen);
        }
        let applied = game.apply(&mut actions, |_, legal| {
            let is_own =
                |action: &Action| matches!(action, Action::Play(Use { card: Some(card), .. }) if copies.contains(card));
            let drawn = random.random_range(0..legal.len() as u32) as usize;
            if random.random() {
                legal[drawn..]
                    .iter()
                    .position(is_own)
                    .map_or(drawn, |offset| drawn + offset)
            } else {
                drawn
            }
        });
        assert_eq!(applied, Ok(()));
    }
    assert_every_card_is_in_one_place(&game);
    strike_played(&log.take(), copies, unseen);
}

/// The cards that have a keyword or a name which the text of `card` mentions, or mention one of its own.
fn related<'p>(card: &Card, cards: &[&'p Card]) -> Vec<&'p Card> {
    let text_of = |card: &Card| {
        fold(
            &Place::BOTH
                .map(|place| place.text_of(card).unwrap_or_default())
                .join(" "),
        )
    };
    let text = text_of(card);
    let is_mentioned = |other: &&&Card| {
        other
            .list("keywords")
            .chain([other.name.as_str()])
            .any(|word| text.contains(&fold(word)))
    };
    cards.iter().filter(is_mentioned).copied().collect()
}

fn unseen_parts(pool: &Pool, cards: &[&Card], card: &Card) -> (usize, BTreeSet<Part>) {
    let related = related(card, cards);
    let mut parts: Option<BTreeSet<Part>> = None;
    let mut all = 0;
    for pairing in 0..MAX_PAIRINGS {
        let source = |seat: u64| {
            if pairing >> seat & 1 == 0 && related.len() > 3 {
                &related
            } else {
                cards
            }
        };
        let [mut deck, other] = [0, 1].map(|seat| files::random_deck(source(seat), 2 * pairing + seat));
        deck.entries.truncate(14);
        deck.add(DeckEntry::of(card, 18, "main"));
        let matchup = Matchup::new(
            pool,
            &deck,
            Opponent::Deck(&other),
            &Table::default(),
            &Default::default(),
        )
        .unwrap();
        let copies: Vec<CardRef> = matchup
            .cards_of(Player::First)
            .filter(|&copy| *matchup.card_id(copy) == card.id)
            .collect();
        let unseen = parts.get_or_insert_with(|| parts_of(&matchup, &matchup.face(copies[0]).text));
        all = all.max(unseen.len());
        for number in 0..GAMES_A_PAIRING {
            if unseen.is_empty() {
                return (all, BTreeSet::new());
            }
            play_and_strike(&matchup, &copies, Chance::of_game(pairing, number), unseen);
        }
    }
    (all, parts.unwrap_or_default())
}

fn pool_with_every_kind_of_sector() -> Pool {
    let pool = files::pool();
    let sector = |kinds| {
        let fields = [
            ("name", kinds),
            ("type", "sector"),
            ("planet", "Other"),
            ("requirement", "5"),
            ("keywords", kinds),
        ];
        Row::read(pool.game(), 1, fields).unwrap()
    };
    let mut cards = pool.cards().to_vec();
    cards.extend(merge(pool.game(), &[], &FURTHER_SECTOR_KINDS.map(sector)).cards);
    Pool::new(pool.game().clone(), cards)
}

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn every_understood_ability_is_seen_to_work() {
    let pool = pool_with_every_kind_of_sector();
    let mut cards = files::cards_for(&pool, "loyalist");
    cards.extend(
        files::cards_for(&pool, "traitor")
            .into_iter()
            .filter(|card| card.text("side") == Some("traitor")),
    );
    let mut abilities = 0;
    let mut never_seen = Vec::new();
    let found: Vec<_> = cards.par_iter().map(|card| unseen_parts(&pool, &cards, card)).collect();
    for (card, (count, unseen)) in cards.iter().zip(found) {
        abilities += count;
        never_seen.extend(unseen.iter().map(|part| format!("{}: {part:?}", card.name)));
    }
    println!(
        "{} of {abilities} abilities on {} cards were seen",
        abilities - never_seen.len(),
        cards.len()
    );
    assert!(
        abilities > cards.len() && never_seen.is_empty(),
        "{}",
        never_seen.join("\n")
    );
}
