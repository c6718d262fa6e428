//! Which printing each row of a card is, and what the row changes about it.

use super::{Difference, MergeOptions, Outcome, OwnedCounts, Problem, finder::Finder, says_no_more};
use crate::{Card, Printing, PrintingId, Row, Value};

/// What became of a row.
pub(super) struct Taken {
    pub line: u64,
    pub outcome: Outcome,
    pub differences: Vec<Difference>,
}

/// What the rows of one printing say between them.
#[derive(Clone, Copy)]
struct Claim {
    /// The first of them, among the rows that were taken.
    first: usize,
    owned: Option<u32>,
}

/// A row that brings a count past its limit is left out, and named among the `problems`.
pub(super) fn take(card: &mut Card, rows: &[&Row], options: MergeOptions, problems: &mut Vec<Problem>) -> Vec<Taken> {
    let known = card.printings.len();
    let is_players = card.provenance.is_players_own();
    let mut last_number = card.last_printing_number();
    let mut finder = Finder::new(&card.printings, rows);
    let mut claims: Vec<Option<Claim>> = vec![None; known];
    let mut taken = Vec::new();
    for row in rows {
        let found = finder.find(&card.printings, &row.printing);
        if let Some(index) = found
            && let Some(problem) = too_many(row, &card.printings[index], claims[index], options.owned)
        {
            problems.push(problem);
            continue;
        }
        let index = found.unwrap_or(card.printings.len());
        if found.is_some() {
            finder.remove(index, &card.printings[index]);
        } else {
            last_number += 1;
            card.printings.push(Printing { id: PrintingId::new(last_number.to_string()), ..Printing::default() });
            claims.push(None);
        }
        let mut differences = take_values(&mut card.printings[index], &row.printing, is_players, options);
        finder.add_claimed(index, &card.printings[index]);

        let claim = claims[index].get_or_insert(Claim { first: taken.len(), owned: None });
        if let Some(more) = row.owned {
            claim.owned = Some(claim.owned.unwrap_or(0).saturating_add(more));
        }
        let outcome = if found.is_none() {
            differences.clear();
            Outcome::Added
        } else if differences.iter().any(|difference| difference.is_taken(options)) {
            Outcome::Updated
        } else {
            Outcome::Unchanged
        };
        taken.push(Taken { line: row.line, outcome, differences });
    }

    if let [row] = rows
        && let [only] = taken.as_mut_slice()
        && let Some(total) = row.owned
        && options.owned == OwnedCounts::Replace
        && known > 1
        && known == card.printings.len()
        && !row.printing.has_place()
    {
        if only.takes_count(card.owned(), total, options) {
            share_out(total, &mut card.printings);
        }
        return taken;
    }
    for (index, (printing, claim)) in card.printings.iter_mut().zip(claims).enumerate() {
        let Some(Claim { first, owned: Some(stated) }) = claim else { continue };
        let Some(owned) = count_after(printing, stated, options.owned) else { continue };
        if index >= known || taken[first].takes_count(printing.owned, owned, options) {
            printing.owned = owned;
        }
    }
    taken
}

impl Taken {
    /// Notes how the row's count differs from the known one, and returns whether it replaces that.
    fn takes_count(&mut self, from: u32, to: u32, options: MergeOptions) -> bool {
        if from == to {
            return false;
        }
        let is_conflict = from > 0 && options.owned == OwnedCounts::Replace;
        let [from, to] = [from, to].map(|count| Value::Number(count.into()));
        let difference = Difference::new("owned", Some(&from), Some(&to), is_conflict);
        let is_taken = difference.is_taken(options);
        if is_taken {
            self.outcome = Outcome::Updated;
        }
        self.differences.push(difference);
        is_taken
    }
}

/// The copies owned of a printing whose rows state so many. `None` if their counts are ignored.
fn count_after(printing: &Printing, stated: u32, counts: OwnedCounts) -> Option<u32> {
    match counts {
        OwnedCounts::Replace => Some(stated),
        OwnedCounts::Add => Some(stated.saturating_add(printing.owned)),
        OwnedCounts::Ignore => None,
    }
}

fn too_many(row: &Row, printing: &Printing, claim: Option<Claim>, counts: OwnedCounts) -> Option<Problem> {
    let earlier = claim.and_then(|claim| claim.owned).unwrap_or(0);
    let total = count_after(printing, earlier.saturating_add(row.owned?), counts)?;
    if total <= Printing::MAX_OWNED {
        return None;
    }
    let message = format!(
        "{}: this makes {total} owned copies of one printing, and the limit is {}",
        row.name,
        Printing::MAX_OWNED
    );
    Some(Problem { line: row.line, message })
}

/// A count that names no printing is of them all. The later printings keep theirs as far as it allows.
fn share_out(mut total: u32, printings: &mut [Printing]) {
    for (index, printing) in printings.iter_mut().enumerate().rev() {
        printing.owned = if index == 0 { total } else { printing.owned.min(total) };
        total -= printing.owned;
    }
}

fn take_values(printing: &mut Printing, given: &Printing, is_players: bool, options: MergeOptions) -> Vec<Difference> {
    let mut differences = Vec::new();
    for (header, value) in &given.values {
        let (key, old) = printing.entry(header).map_or((header, None), |(key, old)| (key, Some(old)));
        let is_respelt = matches!(key.as_str(), "set" | "number") && printing.same(given, key) == Some(true);
        let would_forget = old.is_some() && *value == Value::Unknown;
        if !says_no_more(old, Some(value)) && !is_respelt && !would_forget {
            let difference = Difference::new(key, old, Some(value), is_players);
            let key = key.clone();
            if difference.is_taken(options) {
                printing.values.insert(key, value.clone());
            }
            differences.push(difference);
        }
    }
    differences
}
