//! Recognises one set under different spellings, such as its code and its name, from rows that give both.

use crate::{Card, Printing, Row, Value, text::fold};
use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

const SET_COLUMNS: [&str; 8] = [
    "set",
    "set_code",
    "set_name",
    "set_id",
    "edition",
    "edition_code",
    "edition_name",
    "expansion",
];

fn set_of(printing: &Printing) -> Option<&str> {
    match printing.values.get("set")? {
        Value::Text(set) => Some(set),
        _ => None,
    }
}

/// Returns every spelling that a printing gives for its set. A value such as `Unlimited` is shared by many sets, so the
/// caller uses a spelling only if it leads to one set.
fn spellings(printing: &Printing) -> impl Iterator<Item = String> {
    SET_COLUMNS
        .into_iter()
        .filter_map(|column| printing.text(column))
        .map(fold)
}

/// The sets of some printings, by each of their spellings.
fn sets_by_spelling<'a>(printings: impl Iterator<Item = &'a Printing>) -> HashMap<String, HashSet<&'a str>> {
    let mut seen = HashSet::new();
    let mut sets = HashMap::<_, HashSet<_>>::new();
    for printing in printings {
        let Some(set) = set_of(printing) else { continue };
        if seen.insert((set, printing.values.len())) {
            for spelling in spellings(printing) {
                sets.entry(spelling).or_default().insert(set);
            }
        }
    }
    sets
}

/// The rows, with each set written as the known cards write it.
pub(super) fn with_known_set_names<'a>(known: &[Card], rows: &'a [Row]) -> Cow<'a, [Row]> {
    let known = sets_by_spelling(known.iter().flat_map(|card| &card.printings));
    if known.is_empty() {
        return rows.into();
    }
    let known_names: HashSet<String> = known.values().flatten().map(|set| fold(set)).collect();
    let mut respellings = HashMap::new();
    for (spelling, given) in sets_by_spelling(rows.iter().map(|row| &row.printing)) {
        let Some(own) = known.get(&spelling) else { continue };
        if let [given] = &Vec::from_iter(given)[..]
            && let [own] = &Vec::from_iter(own)[..]
            && !known_names.contains(&fold(given))
            && (fold(given) == spelling || fold(own) == spelling)
        {
            let chosen = respellings.entry(*given).or_insert(**own);
            *chosen = (*chosen).min(**own);
        }
    }
    if respellings.is_empty() {
        return rows.into();
    }
    let mut rows = rows.to_vec();
    for row in &mut rows {
        if let Some(own) = set_of(&row.printing).and_then(|set| respellings.get(set)) {
            row.printing
                .values
                .insert("set".to_owned(), Value::Text((*own).to_owned()));
        }
    }
    rows.into()
}
