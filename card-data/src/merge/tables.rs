//! Merges all the tables of one import, one after another.

use super::{MergeOptions, Merged, Problem, merge_next_table};
use crate::{Card, CardId, Game, Row};
use std::{
    borrow::Cow,
    collections::{BTreeMap, HashSet},
};

/// Works out the changes that each table makes, given that the earlier tables' changes are applied first. In a game
/// whose cards may share a name, the rows count as one table. In other games a later table overrides an earlier one.
pub fn merge_tables(game: &Game, known: &[Card], tables: Vec<Vec<Row>>, options: MergeOptions) -> Vec<Merged> {
    let mut cards = Cow::Borrowed(known);
    let mut listed = HashSet::new();
    let mut results = Vec::new();
    let mut tables = tables.into_iter().peekable();
    while let Some(mut rows) = tables.next() {
        // The lines of each table follow on from those of the one before.
        let mut offsets = vec![0];
        while let Some(next) = tables.next_if(|next| game.namesakes && have_same_fields(&rows, next)) {
            let offset = rows.last().map_or(0, |row| row.line);
            offsets.push(offset);
            rows.extend(next.into_iter().map(|row| Row {
                line: row.line.saturating_add(offset),
                ..row
            }));
        }
        let merged = merge_next_table(game, &cards, &rows, options, &listed);
        if tables.peek().is_some() {
            listed.extend(merged.rows.iter().map(|row| row.card.clone()));
            apply(cards.to_mut(), &merged.cards);
        }
        results.extend(split_by_table(merged, &offsets));
    }
    results
}

fn have_same_fields(one: &[Row], other: &[Row]) -> bool {
    one.first()
        .zip(other.first())
        .is_some_and(|(one, other)| one.values.keys().eq(other.values.keys()))
}

fn apply(cards: &mut Vec<Card>, changed: &[Card]) {
    let mut changed: BTreeMap<&CardId, &Card> = changed.iter().map(|card| (&card.id, card)).collect();
    for card in cards.iter_mut() {
        if let Some(newer) = changed.remove(&card.id) {
            card.clone_from(newer);
        }
    }
    cards.extend(changed.into_values().cloned());
}

/// Splits the result of joined tables into one for each table, with that table's own line numbers. The last result
/// holds all the changed cards.
fn split_by_table(merged: Merged, offsets: &[u64]) -> Vec<Merged> {
    if offsets.len() == 1 {
        return vec![merged];
    }
    let mut parts = vec![Merged::default(); offsets.len()];
    let place = |line: u64| {
        let table = offsets.partition_point(|&offset| offset < line).saturating_sub(1);
        (table, line - offsets[table])
    };
    for mut row in merged.rows {
        let (table, line) = place(row.line);
        row.line = line;
        parts[table].rows.push(row);
    }
    for problem in merged.problems {
        let (table, line) = place(problem.line);
        parts[table].problems.push(Problem { line, ..problem });
    }
    for doubt in merged.doubts {
        let (table, line) = place(doubt.line);
        parts[table].doubts.push(Problem { line, ..doubt });
    }
    parts[offsets.len() - 1].cards = merged.cards;
    parts
}
