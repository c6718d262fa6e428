//! Merges the rows of a card table into the cards that are already known.

mod finder;
mod grouping;
mod pictures;
mod printings;
mod sets;
mod tables;

pub use tables::merge_tables;

use crate::{Card, CardId, Game, Provenance, Row, Value, packs, text::slug};
use grouping::Group;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// Something wrong at one line of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub line: u64,
    pub message: String,
}

/// How a table's values and counts are combined with the player's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MergeOptions {
    /// Where a row differs from a value that the player gave, keep the player's.
    pub keep_mine: bool,
    pub owned: OwnedCounts,
}

/// What a table's owned counts do to the player's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OwnedCounts {
    #[default]
    Replace,
    Add,
    Ignore,
}

/// The changes that merging a table would make. The known cards themselves are not changed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Merged {
    /// The cards that are new or changed, whole.
    pub cards: Vec<Card>,
    /// What became of each row, in the table's order.
    pub rows: Vec<RowOutcome>,
    /// Rows that contradict an earlier row, or bring a count past its limit. They are left out.
    pub problems: Vec<Problem>,
    /// Rows that were taken, though they fit several cards equally well.
    pub doubts: Vec<Problem>,
}

/// What merging does with one row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RowOutcome {
    pub line: u64,
    pub card: CardId,
    pub name: String,
    pub outcome: Outcome,
    /// How the row differs from what was known.
    pub differences: Vec<Difference>,
}

/// Whether a row adds a printing, changes what is known, or does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Added,
    Updated,
    Unchanged,
}

/// One field in which a row differs from the known card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    pub field: String,
    /// The old value. It is empty if there was none, and `?` if it was unknown.
    pub from: String,
    pub to: String,
    /// The old value is one that the player gave.
    pub conflict: bool,
}

impl Difference {
    fn new(field: &str, from: Option<&Value>, to: Option<&Value>, is_players: bool) -> Self {
        let text = |value: Option<&Value>| value.map(Value::to_string).unwrap_or_default();
        let conflict =
            is_players && from.is_some_and(|from| *from != Value::Unknown) && !differs_only_in_spacing(from, to);
        Self {
            field: field.to_owned(),
            from: text(from),
            to: text(to),
            conflict,
        }
    }

    fn is_taken(&self, options: MergeOptions) -> bool {
        !(self.conflict && options.keep_mine)
    }
}

/// Whether two texts differ in white space at most.
fn differs_only_in_spacing(old: Option<&Value>, new: Option<&Value>) -> bool {
    matches!((old, new), (Some(Value::Text(old)), Some(Value::Text(new))) if old.split_whitespace().eq(new.split_whitespace()))
}

/// Whether the new value adds nothing to the old. Many programs drop line breaks, so a text that differs only in white
/// space counts as new only if it has more lines.
fn adds_nothing(old: Option<&Value>, new: Option<&Value>) -> bool {
    let lines = |value: Option<&Value>| value.map(|value| value.to_string().lines().count());
    old == new || differs_only_in_spacing(old, new) && lines(new) <= lines(old)
}

impl Merged {
    pub fn count(&self, outcome: Outcome) -> u32 {
        self.rows.iter().filter(|row| row.outcome == outcome).count() as u32
    }
}

/// Calls [`merge_with`] with the default options.
pub fn merge(game: &Game, known: &[Card], rows: &[Row]) -> Merged {
    merge_with(game, known, rows, MergeOptions::default())
}

/// Works out what `rows` add to the `known` cards, or change in them. Merging the same rows again changes nothing. An
/// unknown value never replaces a known one. A practice card is changed only by a row whose provenance is `practice`.
pub fn merge_with(game: &Game, known: &[Card], rows: &[Row], options: MergeOptions) -> Merged {
    merge_next_table(game, known, rows, options, &HashSet::new())
}

/// Merges one of several tables. The `listed` cards were in earlier tables of the same import, so a row that
/// contradicts one is not its correction.
fn merge_next_table(
    game: &Game,
    known: &[Card],
    rows: &[Row],
    options: MergeOptions,
    listed: &HashSet<CardId>,
) -> Merged {
    let bundled = packs::of(&game.id).map_or(&[][..], |pack| pack.pool.cards());
    let practice_ids = bundled
        .iter()
        .filter(|card| card.is_practice())
        .map(|card| &card.id)
        .collect();
    merge_rows(
        game,
        known,
        &sets::with_known_set_names(known, rows),
        options,
        &practice_ids,
        listed,
    )
}

/// Merges rows without giving any of `practice_ids` to a real card. Sample decks refer to those ids, even after their
/// cards are deleted.
pub(crate) fn merge_avoiding(
    game: &Game,
    known: &[Card],
    rows: &[Row],
    options: MergeOptions,
    practice_ids: &HashSet<&CardId>,
) -> Merged {
    merge_rows(game, known, rows, options, practice_ids, &HashSet::new())
}

fn merge_rows(
    game: &Game,
    known: &[Card],
    rows: &[Row],
    options: MergeOptions,
    practice_ids: &HashSet<&CardId>,
    listed: &HashSet<CardId>,
) -> Merged {
    let mut merged = Merged::default();
    let mut ids: HashSet<CardId> = known.iter().flat_map(Card::ids).cloned().collect();
    for group in grouping::groups(game, known, rows, listed, &mut merged) {
        let mut card = group
            .known
            .cloned()
            .unwrap_or_else(|| blank_card(game, group.rows[0], &mut ids, practice_ids));
        let mut differences = apply_values(game, &mut card, &group, options);
        if group.renames {
            differences.push(apply_name(&mut card, &group.rows[0].name, options));
        }
        let values_changed = group.known.is_some_and(|old| {
            old.name != card.name || old.values != card.values || old.value_provenance != card.value_provenance
        });
        let applied = printings::apply_rows(&mut card, &group.rows, options, &mut merged.problems);
        if applied.is_empty() {
            continue;
        }
        for row in applied {
            differences.extend(row.differences);
            merged.rows.push(RowOutcome {
                line: row.line,
                card: card.id.clone(),
                name: card.name.clone(),
                outcome: if values_changed { Outcome::Updated } else { row.outcome },
                differences: std::mem::take(&mut differences),
            });
        }
        if group.known != Some(&card) {
            merged.cards.push(card);
        }
    }
    merged.rows.sort_by_key(|row| row.line);
    merged
}

/// Makes an empty card for a row. Its id is its name as a slug, with the set and number or a counter added if that is
/// taken.
fn blank_card(game: &Game, row: &Row, ids: &mut HashSet<CardId>, practice_ids: &HashSet<&CardId>) -> Card {
    let identity = game
        .identity
        .iter()
        .filter_map(|key| row.values.get(key)?.as_ref())
        .map(Value::to_string);
    let stem = slug(
        &std::iter::once(row.name.clone())
            .chain(identity)
            .collect::<Vec<_>>()
            .join(" "),
    );
    let mut stem = CardId::new(if stem.is_empty() { "card" } else { &stem });
    if !row.is_practice() && practice_ids.contains(&stem) {
        stem = stem.for_own_namesake();
    }
    let set = row.printing.text("set").unwrap_or_default();
    let number = row.printing.text("number").unwrap_or_default();
    let placed = slug(&format!("{stem} {set} {number}"));
    let numbered = (ids.len()..).map(|suffix| format!("{stem}-{suffix}"));
    let id = [stem.to_string(), placed]
        .into_iter()
        .chain(numbered)
        .map(CardId::new)
        .find(|id| !ids.contains(id));
    let id = id.expect("there is no end of numbers");
    ids.insert(id.clone());

    let mut card = Card::blank(id, game, &row.name, row.provenance.unwrap_or(Provenance::Imported));
    card.value_provenance = row.value_provenance.clone();
    card
}

fn apply_name(card: &mut Card, name: &str, options: MergeOptions) -> Difference {
    let conflict = card.provenance.is_players_own();
    let difference = Difference {
        field: "name".to_owned(),
        from: card.name.clone(),
        to: name.to_owned(),
        conflict,
    };
    if difference.is_taken(options) {
        name.clone_into(&mut card.name);
        card.remember_name(&difference.from);
    }
    difference
}

/// Copies the group's values to the card. Returns how they differ from the known card's, if there is one.
fn apply_values(game: &Game, card: &mut Card, group: &Group, options: MergeOptions) -> Vec<Difference> {
    let mut differences = Vec::new();
    if group.known.is_none() {
        for (key, value) in &group.rows[0].values {
            if *value == Some(Value::Unknown) {
                card.values.insert(key.clone(), Value::Unknown);
            }
        }
    }
    for (&key, &(value, _)) in &group.values {
        if let Some(old) = group.known {
            let is_players = old.provenance_of(key).is_players_own();
            if adds_nothing(old.values.get(key), value.as_ref()) {
                continue;
            }
            differences.push(Difference::new(key, old.values.get(key), value.as_ref(), is_players));
            if differences
                .last()
                .is_some_and(|difference| !difference.is_taken(options))
            {
                continue;
            }
        }
        card.set(key, value.clone());
    }
    card.mark_unknowns(game);
    if let Some(old) = group.known {
        for field in card.drop_stale_rewordings(old) {
            differences.push(Difference::new(field, old.values.get(field), None, false));
        }
    }
    if let Some(old) = group.known.filter(|old| old.values != card.values) {
        update_provenance(card, group, old);
    } else if group.rows[0].provenance.is_none() {
        // The player's table confirms an invented value, so that value now counts as imported.
        for (key, provenance) in &mut card.value_provenance {
            if *provenance == Provenance::Practice && group.values.contains_key(key.as_str()) {
                *provenance = Provenance::Imported;
            }
        }
    }
    differences
}

/// Updates each value's provenance after a table has changed a known card. An unchanged value keeps its provenance. A
/// changed one is the player's, even on a row that still says `rulebook`.
fn update_provenance(card: &mut Card, group: &Group, old: &Card) {
    let row = group.rows[0];
    card.provenance = row.provenance.unwrap_or(Provenance::Imported);
    let own = if card.provenance.is_players_own() {
        card.provenance
    } else {
        Provenance::Imported
    };
    let known = card.values.iter().filter(|(_, value)| **value != Value::Unknown);
    let credited = known.map(|(key, value)| {
        let provenance = match row.value_provenance.get(key) {
            _ if old.values.get(key) != Some(value) => own,
            Some(stated) => *stated,
            None if card.provenance.is_players_own() && group.values.contains_key(key.as_str()) => own,
            None => old.provenance_of(key),
        };
        (key.clone(), provenance)
    });
    card.value_provenance = credited
        .filter(|(_, provenance)| *provenance != card.provenance)
        .collect();
}
