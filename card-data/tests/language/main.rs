//! The ability language: what is read, what it means, and what is refused.

mod generated;
mod meaning;
mod real_cards;
mod refusals;
mod remarks;
mod wordings;

use muster_card_data::{
    GameId, Pool, Row,
    ability::Place,
    language::{Reader, Reading},
    merge, packs,
};

/// A pool of Horus Heresy cards, each given as its cells.
fn pool(cards: &[Vec<(&str, &str)>]) -> Pool {
    let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
    let rows: Vec<Row> = cards
        .iter()
        .map(|cells| Row::read(game, 1, cells.iter().copied()).unwrap())
        .collect();
    Pool::new(game.clone(), merge(game, &[], &rows).cards)
}

/// Knows the keywords Walker, Psyker and Sky Wolves, and a Forest sector.
fn reader() -> Reader {
    Reader::new(&pool(&[
        vec![
            ("name", "Strider"),
            ("type", "unit"),
            ("keywords", "Walker, Psyker, Sky Wolves"),
        ],
        vec![("name", "Wood"), ("type", "sector"), ("keywords", "Forest")],
    ]))
}

fn read(text: &str) -> Reading {
    reader().read_text(text, Place::Ability, false)
}

/// The lines of a data file, without its comments.
fn lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
