use muster_card_data::{Card, Game, GameId, MergeOptions, Pool, Problem, merge_tables, packs};
use muster_importers::{CardSource, File, Mapping};

pub fn horus_heresy() -> &'static Game {
    packs::of(&GameId::horus_heresy()).unwrap().pool.game()
}

pub fn own_game() -> Game {
    Game::new(GameId::new("own")).unwrap()
}

/// Imports files into a game that has no cards.
pub fn try_import(game: &Game, files: &[File]) -> Result<Pool, Vec<Problem>> {
    let source = CardSource::read(game, game.namesakes, files, &Mapping::new());
    let mut problems: Vec<Problem> = source
        .unreadable
        .iter()
        .map(|(_, error)| Problem {
            line: error.line.unwrap_or(0),
            message: error.message.clone(),
        })
        .collect();
    let mut cards: Vec<Card> = Vec::new();
    let (rows, bad): (Vec<_>, Vec<_>) = source
        .tables
        .iter()
        .map(|table| table.rows(&source.game, || {}))
        .unzip();
    for (merged, bad) in merge_tables(&source.game, &[], rows, MergeOptions::default())
        .into_iter()
        .zip(bad)
    {
        problems.extend(bad.into_iter().chain(merged.problems));
        cards.retain(|card| merged.cards.iter().all(|changed| changed.id != card.id));
        cards.extend(merged.cards);
    }
    if problems.is_empty() {
        Ok(Pool::new(source.game, cards))
    } else {
        Err(problems)
    }
}

#[track_caller]
pub fn import(game: &Game, bytes: impl Into<Vec<u8>>) -> Pool {
    try_import(game, &[File::new("cards", bytes)]).unwrap()
}
