//! What the table does for people: moves by hand, passing for them, and keeping their secrets.

mod by_hand;
#[path = "../common/mod.rs"]
#[expect(dead_code, reason = "these tests run no study")]
mod common;
mod passing;
#[path = "../common/real_cards.rs"]
mod real_cards;
mod secrets;

use common::*;
use muster_card_data::{Deck, Pool};
use muster_engine::{horus_heresy::*, lab::*, log::Piece, table::*};
use rand::{SeedableRng, seq::IteratorRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

fn game(pool: &Pool, [deck, opponent]: [Deck; 2], seed: u64, people: [bool; 2]) -> GameRecord {
    GameRecord::assisted(
        Plan::new(pool, Study::Sim { deck, opponent }, Settings::new(1, seed)),
        &people,
    )
    .unwrap()
}

fn sample_game(seed: u64, people: [bool; 2]) -> GameRecord {
    let decks = [seed, seed + 1 + seed / 6 % 5].map(|number| samples().decks[number as usize % 6].clone());
    game(&samples().pool, decks, seed, people)
}

fn real_game(pool: &Pool, seed: u64, people: [bool; 2]) -> GameRecord {
    let deck = |side, seed| real_cards::random_deck(&real_cards::cards_for(pool, side), seed);
    game(
        pool,
        [deck("loyalist", 2 * seed), deck("traitor", 2 * seed + 1)],
        seed,
        people,
    )
}

/// A battle between two people, at a sector that needs 2 flags. Each deck is drawn whole, or else is all alike.
fn battle(cards: &[&str], forces: [&[(u32, &str)]; 2], decks: [&[(u32, &str)]; 2]) -> GameRecord {
    let pool = pool(2, cards);
    let [forces, decks]: [[Deck; 2]; 2] = [forces, decks].map(|pair| pair.map(|lines| deck(&pool, lines)));
    let study = Study::Battle(SectorBattle::new("A".to_owned(), forces, decks));
    GameRecord::assisted(Plan::new(&pool, study, Settings::new(1, 1)), &[true; 2]).unwrap()
}

fn board(record: &GameRecord) -> Board {
    record.board(true).unwrap()
}

fn labels(record: &GameRecord) -> Vec<String> {
    board(record)
        .prompt
        .into_iter()
        .flat_map(|prompt| prompt.choices)
        .map(|choice| choice.label)
        .collect()
}

#[track_caller]
fn take(record: &mut GameRecord, label: &str) {
    let labels = labels(record);
    let place = labels.iter().position(|own| own == label);
    record
        .choose(place.unwrap_or_else(|| panic!("{label} is not among {labels:?}")))
        .unwrap();
}

fn log(record: &GameRecord) -> String {
    board(record).log.iter().map(|line| line.text.clone() + "\n").collect()
}

fn tokens(board: &Board) -> impl Iterator<Item = &Token> {
    let held = board
        .sides
        .iter()
        .flat_map(|side| [&side.hand, &side.fleet, &side.discard]);
    held.chain(board.fronts.iter().flat_map(|front| &front.armies))
        .chain([&board.table])
        .flatten()
}

fn card_named(record: &GameRecord, name: &str) -> Piece {
    let board = board(record);
    tokens(&board)
        .filter_map(|token| token.seen)
        .find(|(_, place)| board.cards[*place].name == name)
        .unwrap()
        .0
}

/// Any choice but to withdraw.
fn random_choice(prompt: &Prompt, random: &mut Random) -> usize {
    (0..prompt.choices.len())
        .filter(|&place| !prompt.choices[place].is_grave)
        .choose(random)
        .unwrap()
}
