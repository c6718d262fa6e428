//! Lays the rows of a card table over the cards that are already known.

use crate::{
    Card, CardId, Game, Printing, PrintingId, Provenance, Row, Value,
    row::unknown_when_empty,
    text::{field_key, fold, slug},
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap, HashSet};

/// Something wrong at one line of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub line: u64,
    pub message: String,
}

/// What a table would do. The counts are of rows, and so of printings.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Merged {
    /// The cards that are new or changed, whole.
    pub cards: Vec<Card>,
    pub added: u32,
    pub updated: u32,
    pub unchanged: u32,
    /// Rows that contradict an earlier row. They are left out.
    pub problems: Vec<Problem>,
}

/// The rows of one card, and what they say between them.
struct Group<'a> {
    rows: Vec<&'a Row>,
    said: BTreeMap<&'a str, (&'a Option<Value>, u64)>,
}

/// Merging the same rows again changes nothing. An unknown value never replaces a known one.
pub fn merge(game: &Game, known: &[Card], rows: &[Row]) -> Merged {
    let mut merged = Merged::default();
    let by_identity: HashMap<String, &Card> =
        known.iter().map(|card| (identity(game, &card.name, |key| card.values.get(key)), card)).collect();
    let mut ids: HashSet<CardId> = known.iter().map(|card| card.id.clone()).collect();

    for (identity, group) in group_rows(game, rows, &mut merged.problems) {
        let old = by_identity.get(&identity).copied();
        let mut card = old.cloned().unwrap_or_else(|| blank_card(game, group.rows[0], &identity, &mut ids));
        take_values(game, &mut card, &group, old);
        let values_changed = old.is_some_and(|old| *old != card);
        for row in &group.rows {
            *match take_printing(&mut card, row) {
                Change::Added if old.is_none() || !values_changed => &mut merged.added,
                Change::None if !values_changed => &mut merged.unchanged,
                _ => &mut merged.updated,
            } += 1;
        }
        if old != Some(&card) {
            merged.cards.push(card);
        }
    }
    merged
}

fn identity<'a>(game: &Game, name: &str, value: impl Fn(&str) -> Option<&'a Value>) -> String {
    let others = game.identity.iter().map(|key| value(key).map(Value::to_string).unwrap_or_default());
    std::iter::once(fold(name)).chain(others).collect::<Vec<_>>().join("\n")
}

fn group_rows<'a>(game: &Game, rows: &'a [Row], problems: &mut Vec<Problem>) -> Vec<(String, Group<'a>)> {
    let mut groups: Vec<(String, Group)> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    for row in rows {
        let identity = identity(game, &row.name, |key| row.values.get(key)?.as_ref());
        let place = *places.entry(identity.clone()).or_insert_with(|| {
            groups.push((identity, Group { rows: Vec::new(), said: BTreeMap::new() }));
            groups.len() - 1
        });
        let group = &mut groups[place].1;
        let stated = || row.values.iter().filter(|(_, value)| **value != Some(Value::Unknown));
        let contradictions: Vec<Problem> = stated()
            .filter_map(|(key, value)| {
                let (earlier, line) = group.said.get(key.as_str())?;
                let (value, earlier) = (value.as_ref()?.to_string(), earlier.as_ref()?.to_string());
                (fold(&value) != fold(&earlier)).then(|| Problem {
                    line: row.line,
                    message: format!(
                        "{}: {key} is \"{value}\" here but \"{earlier}\" on line {line}. \
                         Make them agree, or give one of the cards another name",
                        row.name
                    ),
                })
            })
            .collect();
        if contradictions.is_empty() {
            for (key, value) in stated() {
                let said = group.said.entry(key).or_insert((value, row.line));
                if said.0.is_none() {
                    *said = (value, row.line);
                }
            }
            group.rows.push(row);
        }
        problems.extend(contradictions);
    }
    groups
}

fn blank_card(game: &Game, row: &Row, identity: &str, ids: &mut HashSet<CardId>) -> Card {
    let stem = Some(slug(identity)).filter(|stem| !stem.is_empty()).unwrap_or_else(|| "card".to_owned());
    let mut id = CardId::new(&stem);
    let mut suffix = ids.len();
    while !ids.insert(id.clone()) {
        id = CardId::new(format!("{stem}-{suffix}"));
        suffix += 1;
    }
    let unknown = row.values.iter().filter(|(_, value)| **value == Some(Value::Unknown));
    Card {
        id,
        game: game.id.clone(),
        name: row.name.clone(),
        provenance: row.provenance.unwrap_or(Provenance::Imported),
        values: unknown.map(|(key, _)| (key.clone(), Value::Unknown)).collect(),
        value_provenance: row.value_provenance.clone(),
        printings: Vec::new(),
    }
}

fn take_values(game: &Game, card: &mut Card, group: &Group, old: Option<&Card>) {
    for (&key, (value, _)) in &group.said {
        match value {
            Some(value) => card.values.insert(key.to_owned(), value.clone()),
            None => card.values.remove(key),
        };
    }
    let kind = card.kind().map(str::to_owned);
    for field in game.fields.iter().filter(|field| unknown_when_empty(field) && !field.per_printing) {
        if field.applies_to(kind.as_deref()) {
            card.values.entry(field.key.clone()).or_insert(Value::Unknown);
        } else if card.is_unknown(&field.key) {
            card.values.remove(&field.key);
        }
    }
    if let Some(old) = old.filter(|old| old.values != card.values) {
        credit_changes(card, group, old);
    }
}

/// Keeps each value's provenance true when a table changes a known card: what the table left alone stays what
/// it was, and what it changed is the player's, even on a row that still says `rulebook`.
fn credit_changes(card: &mut Card, group: &Group, old: &Card) {
    let row = group.rows[0];
    card.provenance = row.provenance.unwrap_or(Provenance::Imported);
    let own = if card.provenance.is_players_own() { card.provenance } else { Provenance::Imported };
    let known = card.values.iter().filter(|(_, value)| **value != Value::Unknown);
    let credited = known.map(|(key, value)| {
        let provenance = match row.value_provenance.get(key) {
            _ if old.values.get(key) != Some(value) => own,
            Some(stated) => *stated,
            None if row.provenance.is_none() && group.said.contains_key(key.as_str()) => own,
            None => old.provenance_of(key),
        };
        (key.clone(), provenance)
    });
    card.value_provenance = credited.filter(|(_, provenance)| *provenance != card.provenance).collect();
}

enum Change {
    Added,
    Updated,
    None,
}

/// A printing is found by set and number. A row that gives neither means the card's first printing.
fn take_printing(card: &mut Card, row: &Row) -> Change {
    let place = |values: &BTreeMap<String, Value>| {
        ["set", "number"].map(|key| values.get(key).map(|value| fold(&value.to_string())))
    };
    let wanted = place(&row.printing);
    let nowhere = [None, None];
    let exact = card.printings.iter().position(|printing| place(&printing.values) == wanted);
    let vague = || card.printings.iter().position(|printing| wanted == nowhere || place(&printing.values) == nowhere);
    let Some(index) = exact.or_else(vague) else {
        let last = card.printings.iter().filter_map(|printing| printing.id.as_str().parse::<u32>().ok()).max();
        let id = PrintingId::new((last.unwrap_or(0) + 1).to_string());
        card.printings.push(Printing { id, values: row.printing.clone() });
        return Change::Added;
    };
    let values = &mut card.printings[index].values;
    let mut change = Change::None;
    for (header, value) in &row.printing {
        let key = values.keys().find(|known| field_key(known) == field_key(header)).unwrap_or(header).clone();
        let would_erase = *value == Value::Unknown && values.contains_key(&key);
        if !would_erase && values.insert(key, value.clone()).as_ref() != Some(value) {
            change = Change::Updated;
        }
    }
    change
}
