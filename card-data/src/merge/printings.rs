//! Matches each row of a card to one of its printings, and applies the row's values and owned count.

use super::{Difference, MergeOptions, Outcome, OwnedCounts, Problem, adds_nothing, finder::PrintingFinder};
use crate::{Card, Printing, PrintingId, Row, Value};

/// What became of a row.
pub(super) struct AppliedRow {
    pub line: u64,
    pub outcome: Outcome,
    pub differences: Vec<Difference>,
}

/// What is known of the rows that were matched to one printing.
#[derive(Clone, Copy)]
struct Claim {
    /// The index of the first such row, among the rows that were applied.
    first: usize,
    owned: Option<u32>,
}

/// Applies the rows to the card's printings. A row that would take an owned count past its limit is left out, and added
/// to `problems`.
pub(super) fn apply_rows(
    card: &mut Card,
    rows: &[&Row],
    options: MergeOptions,
    problems: &mut Vec<Problem>,
) -> Vec<AppliedRow> {
    let known = card.printings.len();
    let is_players = card.provenance.is_players_own();
    let mut last_number = card.last_printing_number();
    let mut finder = PrintingFinder::new(&card.printings, rows);
    let mut claims: Vec<Option<Claim>> = vec![None; known];
    let mut applied = Vec::new();
    for row in rows {
        let found = finder.find(&card.printings, &row.printing);
        if let Some(index) = found
            && let Some(problem) = owned_limit_problem(row, &card.printings[index], claims[index], options.owned)
        {
            problems.push(problem);
            continue;
        }
        let index = found.unwrap_or(card.printings.len());
        if found.is_some() {
            finder.remove(index, &card.printings[index]);
        } else {
            last_number += 1;
            card.printings.push(Printing {
                id: PrintingId::new(last_number.to_string()),
                ..Printing::default()
            });
            claims.push(None);
        }
        let mut differences = apply_values(&mut card.printings[index], &row.printing, is_players, options);
        finder.add_claimed(index, &card.printings[index]);

        let claim = claims[index].get_or_insert(Claim {
            first: applied.len(),
            owned: None,
        });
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
        applied.push(AppliedRow {
            line: row.line,
            outcome,
            differences,
        });
    }

    if let [row] = rows
        && let [only] = applied.as_mut_slice()
        && let Some(total) = row.owned
        && options.owned == OwnedCounts::Replace
        && known > 1
        && known == card.printings.len()
        && !row.printing.has_identifying_value()
    {
        if only.compare_owned_count(card.owned(), total, options) {
            distribute_owned(total, &mut card.printings);
        }
        return applied;
    }
    for (index, (printing, claim)) in card.printings.iter_mut().zip(claims).enumerate() {
        let Some(Claim {
            first,
            owned: Some(stated),
        }) = claim
        else {
            continue;
        };
        let Some(owned) = count_after(printing, stated, options.owned) else {
            continue;
        };
        if index >= known || applied[first].compare_owned_count(printing.owned, owned, options) {
            printing.owned = owned;
        }
    }
    applied
}

impl AppliedRow {
    /// Notes how the row's count differs from the known one, and returns whether it replaces that.
    fn compare_owned_count(&mut self, from: u32, to: u32, options: MergeOptions) -> bool {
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

/// Returns how many copies of a printing are owned once its rows have given the count `stated`, or `None` if counts are
/// ignored.
fn count_after(printing: &Printing, stated: u32, counts: OwnedCounts) -> Option<u32> {
    match counts {
        OwnedCounts::Replace => Some(stated),
        OwnedCounts::Add => Some(stated.saturating_add(printing.owned)),
        OwnedCounts::Ignore => None,
    }
}

fn owned_limit_problem(row: &Row, printing: &Printing, claim: Option<Claim>, counts: OwnedCounts) -> Option<Problem> {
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
    Some(Problem {
        line: row.line,
        message,
    })
}

/// Spreads a count that names no printing over all of them. The later printings keep their counts as far as the total
/// allows, and the first gets the rest.
fn distribute_owned(mut total: u32, printings: &mut [Printing]) {
    for (index, printing) in printings.iter_mut().enumerate().rev() {
        printing.owned = if index == 0 { total } else { printing.owned.min(total) };
        total -= printing.owned;
    }
}

fn apply_values(printing: &mut Printing, given: &Printing, is_players: bool, options: MergeOptions) -> Vec<Difference> {
    let mut differences = Vec::new();
    for (header, value) in &given.values {
        let (key, old) = printing
            .entry(header)
            .map_or((header, None), |(key, old)| (key, Some(old)));
        let is_respelt = matches!(key.as_str(), "set" | "number") && printing.agrees_on(given, key) == Some(true);
        let would_forget = old.is_some() && *value == Value::Unknown;
        if !adds_nothing(old, Some(value)) && !is_respelt && !would_forget {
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
