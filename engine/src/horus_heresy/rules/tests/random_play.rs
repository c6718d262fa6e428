//! What must hold in every position of any game, checked over seeded random games.

use super::{
    super::{state::*, *},
    scene::pool_of,
};
use crate::{
    Agent,
    horus_heresy::{
        Matchup, Table,
        cards::*,
        interface::{Watcher, play},
    },
    lab::Opponent,
    rules::Agents,
    run::Chance,
};
use muster_card_data::{Deck, DeckEntry, GameId, packs};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::RngExt;

pub fn assert_every_card_is_in_one_place<const W: usize>(game: &Game<W>) {
    let zones = [game.hand, game.discard, game.table, game.fleet]
        .into_iter()
        .chain(game.sectors.0);
    let decks = Player::BOTH.into_iter().flat_map(|player| {
        game.decks[player]
            .iter()
            .map(move |&number| CardRef::new(player, number))
    });
    let mut found: Vec<usize> = zones.flatten().chain(decks).map(CardRef::index).collect();
    let owned = |player| (0..game.matchup.deck_sizes[player]).map(move |number| CardRef::new(player, number).index());
    let mut all: Vec<usize> = Player::BOTH.into_iter().flat_map(owned).collect();
    found.sort_unstable();
    all.sort_unstable();
    assert_eq!(found, all);
}

struct Auditor;

impl Watcher for Auditor {
    fn observe<const W: usize>(&mut self, game: &mut Game<W>) {
        assert_sound(game);
    }
}

fn assert_sound<const W: usize>(game: &Game<W>) {
    assert_every_card_is_in_one_place(game);
    assert!((game.locked & game.charging).is_empty(), "a card has one position");
    assert_eq!(
        game.fleet - game.matchup.of_kind(muster_card_data::language::tree::Kind::Ship),
        CardSet::EMPTY
    );
    assert!(
        SectorRef::ALL
            .into_iter()
            .all(|sector| game.taken_by[sector].is_none() || game.sectors[sector].is_empty())
    );
    assert!(game.turn <= LAST_TURN);
}

/// The rulebook's demands on the basic actions, stated apart from the code that lists them.
fn assert_allowed(game: &Game, player: Player, action: Action) {
    // An ability that tells a unit to attack overrides its position.
    let is_told = matches!(game.tasks.last(), Some(task::Task::FurtherAttack(..)));
    let is_here = |card: CardRef| card.owner() == player && game.here().contains(card);
    let own_unit = |card: CardRef| is_here(card) && !game.locked.contains(card);
    assert!(
        match action {
            Action::Shoot(unit) | Action::Assault(unit) if is_told => is_here(unit),
            Action::Shoot(unit) => own_unit(unit),
            Action::Charge(unit) => own_unit(unit) && !game.charging.contains(unit),
            Action::Assault(unit) => own_unit(unit) && game.charging.contains(unit),
            Action::Deploy(card, sector) => card.owner() == player && game.taken_by[sector].is_none(),
            Action::Fight(sector) => game.sectors[sector].into_iter().any(|card| card.owner() == player),
            Action::Play(used) => {
                let is_shared = game.matchup.script(used.script).ability.for_either_player;
                used.card
                    .is_none_or(|card| card.owner() == player || is_shared && game.is_in_play(card))
            }
            Action::Withdraw => game.units(player).into_iter().all(|unit| game.locked.contains(unit)),
            Action::Choose(card) if game.tasks.last() == Some(&task::Task::ChooseTarget) => {
                card.owner() != player && game.here().contains(card)
            }
            Action::Choose(card) if game.tasks.last() == Some(&task::Task::Block) => is_here(card),
            // What an ability may choose depends on its text, which the tests of each effect check.
            _ => true,
        },
        "{action:?}"
    );
}

/// Plays at random to the end, and checks every action that is listed on the way.
fn play_checked(matchup: &Matchup, seed: u64) {
    let mut chance = Chance::of_game(seed, 0);
    let mut game = <Game>::new(matchup, &mut chance, None);
    let mut random = chance.stream();
    let mut actions = Actions::new();
    for _ in 0..200_000 {
        assert_sound(&game);
        let Some(player) = game.to_act() else {
            assert!(game.outcome().is_some() && game.plays.is_empty() && game.table.is_empty());
            return;
        };
        game.list_actions(&mut actions);
        for &action in &actions {
            assert_allowed(&game, player, action);
        }
        game.apply_listed(actions[random.random_range(0..actions.len())]);
    }
    panic!("the game did not end");
}

pub fn samples(first: usize, second: usize) -> Matchup {
    let pack = packs::of(&GameId::horus_heresy()).unwrap();
    Matchup::new(
        &pack.pool,
        &pack.decks[first],
        Opponent::Deck(&pack.decks[second]),
        &Table::default(),
        &Default::default(),
    )
    .unwrap()
}

/// Every wording that the language's own tests list.
fn wordings() -> Vec<&'static str> {
    let files = [
        include_str!("../../../../../card-data/tests/data/understood.txt"),
        include_str!("../../../../../card-data/tests/data/understood-more.txt"),
    ];
    files
        .into_iter()
        .flat_map(str::lines)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| line.split(" == ").next().unwrap())
        .collect()
}

fn wild_stat(below: u8) -> impl Strategy<Value = String> {
    let unfixed = prop::sample::select(&["d6", "d6+1", "X"][..]).prop_map(str::to_owned);
    prop_oneof![9 => (0..below).prop_map(|number| number.to_string()), 1 => unfixed]
}

fn wild_card() -> impl Strategy<Value = String> {
    let text = || prop::sample::select(wordings());
    let kind = prop::sample::select(&["unit", "unit", "unit", "asset", "ship"][..]);
    let keyword = prop::sample::select(&["Infantry", "Vehicle", "Walker", "Walker", "Unique", "Counterattack"][..]);
    let stats = [5, 7, 4, 5].map(wild_stat);
    (kind, 0..3, stats, 1..7, keyword, text(), text(), text()).prop_map(
        |(kind, flags, [firepower, assault, speed, armor], die, keyword, one, two, command)| {
            format!(
                "type {kind}|flags {flags}|firepower {firepower}|assault {assault}|speed {speed}|armor {armor}|die {die}|\
                 keywords {keyword}|ability {one}\n{two}|command {command}"
            )
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(2), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn games_between_sample_decks_stay_sound_and_end(first in 0..6_usize, second in 0..6_usize, seed: u64) {
        play_checked(&samples(first, second), seed);
    }

    #[test]
    fn games_with_any_cards_and_any_deck_size_stay_sound_and_end(
        cards in prop::collection::vec((wild_card(), prop_oneof![8 => 1..5_u32, 1 => 20..26_u32]), 2..11),
        sector_text in prop::sample::select(wordings()),
        seed: u64,
    ) {
        let mut descriptions: Vec<String> = cards.iter().zip(0..).map(|((card, _), number)| format!("Card {number}|{card}")).collect();
        descriptions.extend([3, 5, 9].map(|flags| format!("Sector {flags}|type sector|planet P|requirement {flags}|ability {sector_text}")));
        let pool = pool_of(&descriptions.iter().map(String::as_str).collect::<Vec<_>>());
        let deck = |from: usize| {
            let mut deck = Deck::new("Wild", GameId::horus_heresy());
            deck.entries.extend(pool.cards().iter().zip(&cards).skip(from).map(|(card, (_, copies))| DeckEntry::of(card, *copies, "main")));
            deck
        };
        let matchup = Matchup::new(&pool, &deck(0), Opponent::Deck(&deck(1)), &Table::default(), &Default::default()).unwrap();
        play_checked(&matchup, seed);
        play(&matchup, Agents::both(Agent::Heuristic), Chance::of_game(seed, 1), &mut Auditor);
    }
}

#[test]
fn a_game_allocates_nothing() {
    let matchup = samples(0, 5);
    for agent in [Agent::Random, Agent::Heuristic] {
        let counted = allocation_counter::measure(|| {
            (0..20).for_each(|game| _ = play(&matchup, Agents::both(agent), Chance::of_game(1, game), &mut ()))
        });
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn the_state_stays_small() {
    assert!(
        size_of::<Game<NARROW>>() <= 16 * 1024,
        "{} bytes",
        size_of::<Game<NARROW>>()
    );
    assert!(
        size_of::<Game<WIDE>>() <= 28 * 1024,
        "{} bytes",
        size_of::<Game<WIDE>>()
    );
    assert!(size_of::<Action>() <= 8);
}

#[test]
fn every_order_of_three_cards_is_shuffled_up_about_equally_often() {
    let pool = pool_of(&[&super::scene::SECTORS[..], &["Card"]].concat());
    let mut deck = Deck::new("Three", GameId::horus_heresy());
    deck.add(DeckEntry::of(&pool.cards()[3], 3, "main"));
    let matchup = Matchup::new(&pool, &deck, Opponent::Nobody, &Table::default(), &Default::default()).unwrap();
    let mut counts = std::collections::HashMap::new();
    for game in 0..60_000 {
        *counts
            .entry(<Game>::new(&matchup, &mut Chance::of_game(7, game), None).decks[Player::First].to_vec())
            .or_insert(0) += 1;
    }
    // Each count has a standard deviation of √(60,000 × 1/6 × 5/6) = 91.
    assert!(
        counts.len() == 6 && counts.values().all(|count| (9_635..=10_365).contains(count)),
        "{counts:?}"
    );
}
