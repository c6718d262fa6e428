//! Recorded games between random players, which change if any rule does. They show that the rules stay the same, not
//! that they are right: the other tests do that. After a deliberate change, run this with `MUSTER_RECORD=1`.

use super::{
    super::*,
    scene::{apply, pool_of},
};
use crate::{
    horus_heresy::{
        Matchup, Table,
        cards::{NARROW, WIDE},
    },
    lab::Opponent,
    run::{Chance, scrambled},
};
use muster_card_data::{Deck, DeckEntry, GameId};
use rand::RngExt;

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/playthroughs.txt");

/// At each decision, the digest takes in the number of choices and where every card is.
fn playthrough<const W: usize>(matchup: &Matchup, seed: u64) -> String {
    let mut chance = Chance::of_game(seed, 0);
    let mut game = Game::<W>::new(matchup, &mut chance, None);
    let mut random = chance.stream();
    let mut actions = Actions::new();
    let mut digest = 0;
    let mut choices = 0;
    while game.outcome().is_none() {
        game.list_actions(&mut actions);
        let mut action = actions[0];
        if actions.len() > 1 {
            let zones = [game.hand, game.discard, game.fleet, game.locked, game.charging]
                .into_iter()
                .chain(game.sectors.0);
            let places = zones.flat_map(|zone| zone.into_iter().map(CardRef::index).chain([usize::MAX]));
            digest = places
                .chain([actions.len()])
                .fold(digest, |digest, number| scrambled(digest ^ number as u64));
            action = actions[random.random_range(0..actions.len() as u32) as usize];
            choices += 1;
        }
        apply(&mut game, action).unwrap();
    }
    let outcome = match game.outcome().unwrap() {
        Outcome::Won(winner) => format!("seat {} won", winner.seat()),
        Outcome::Draw => "drawn".to_owned(),
    };
    format!("{outcome} on turn {}, {choices} choices, {digest:016x}", game.turn())
}

/// Decks of cards with every kind of ability. One pair in eight is too large for narrow sets.
pub fn recorded_matchups() -> impl Iterator<Item = (usize, Matchup)> {
    let cards = include_str!("../../../../tests/data/playthrough-cards.txt");
    let cards: Vec<String> = cards.lines().map(|card| card.replace("\\n", "\n")).collect();
    let pool = pool_of(&cards.iter().map(String::as_str).collect::<Vec<_>>());
    (0..144).map(move |seed| {
        let deck = |first: usize, step: usize| {
            let mut deck = Deck::new("Recorded", GameId::horus_heresy());
            let copies = if seed % 8 == 0 { 15 } else { 4 };
            deck.entries
                .extend((0..15).map(|place| DeckEntry::of(&pool.cards()[(first + place * step) % 72], copies, "main")));
            deck
        };
        (
            seed,
            Matchup::new(
                &pool,
                &deck(seed, 1),
                Opponent::Deck(&deck(seed / 2, 5)),
                &Table::default(),
                &Default::default(),
            )
            .unwrap(),
        )
    })
}

#[test]
fn recorded_games_go_as_they_did() {
    let mut lines = Vec::new();
    for (seed, matchup) in recorded_matchups() {
        let line = playthrough::<WIDE>(&matchup, seed as u64);
        assert!(
            !matchup.is_narrow() || playthrough::<NARROW>(&matchup, seed as u64) == line,
            "{seed}"
        );
        lines.push(format!("{seed}: {line}"));
    }
    if std::env::var_os("MUSTER_RECORD").is_some() {
        std::fs::write(RECORD, lines.join("\n") + "\n").unwrap();
    }
    assert_eq!(
        lines,
        std::fs::read_to_string(RECORD).unwrap().lines().collect::<Vec<_>>()
    );
}
