//! Which printing each row of a card is, and what the row changes about it.

use super::{Difference, MergeOptions, Outcome, OwnedCounts};
use crate::{Card, Printing, Row, Value};

/// Returns what became of each row.
pub(super) fn take(card: &mut Card, rows: &[&Row], options: MergeOptions) -> Vec<(Outcome, Vec<Difference>)> {
    let known = card.printings.len();
    let is_players = card.provenance.is_players_own();
    // The first row to have claimed each printing, and the copies that its rows add up to.
    let mut claims: Vec<Option<(usize, Option<u32>)>> = vec![None; known];
    let mut outcomes = Vec::new();
    for (number, row) in rows.iter().enumerate() {
        // Two rows that differ, say in rarity, are two printings even with nothing else to tell them apart.
        let is_free = |index: usize| claims[index].is_none() || card.printings[index].agrees_with(&row.printing);
        let find = |fits: &dyn Fn(&Printing) -> bool| {
            (0..card.printings.len()).find(|&index| is_free(index) && fits(&card.printings[index]))
        };
        let found = find(&|printing| printing.could_be(&row.printing) && printing.agrees_with(&row.printing))
            .or_else(|| find(&|printing| printing.is_at(&row.printing)))
            .or_else(|| find(&|printing| printing.could_be(&row.printing)));
        let index = found.unwrap_or_else(|| {
            card.add_printing(Printing::default());
            claims.push(None);
            claims.len() - 1
        });
        let differences = take_values(&mut card.printings[index], &row.printing, is_players, options);
        let (first, owned) = claims[index].get_or_insert((number, None));
        *owned = row.owned.map_or(*owned, |more| Some(owned.unwrap_or(0).saturating_add(more)));
        outcomes.push(match index < known {
            false if *first == number => (Outcome::Added, Vec::new()),
            _ if differences.iter().any(|difference| difference.is_taken(options)) => (Outcome::Updated, differences),
            _ => (Outcome::Unchanged, differences),
        });
    }
    if let ([row], [(outcome, differences)]) = (rows, outcomes.as_mut_slice())
        && let Some(total) = row.owned.filter(|_| options.owned == OwnedCounts::Replace)
        && known > 1
        && known == card.printings.len()
        && !row.printing.has_place()
    {
        let [from, to] = [card.owned(), total].map(|count| Value::Number(count.into()));
        let difference = Difference::new("owned", Some(&from), Some(&to), card.owned() > 0);
        if from != to && difference.is_taken(options) {
            share_out(total, &mut card.printings);
            *outcome = Outcome::Updated;
        }
        differences.extend((from != to).then_some(difference));
        return outcomes;
    }
    for (index, (printing, claim)) in card.printings.iter_mut().zip(claims).enumerate() {
        let Some((first, Some(stated))) = claim else { continue };
        let owned = match options.owned {
            OwnedCounts::Replace => stated,
            OwnedCounts::Add => stated.saturating_add(printing.owned),
            OwnedCounts::Ignore => continue,
        };
        let [from, to] = [printing.owned, owned.min(Printing::MAX_OWNED)].map(|count| Value::Number(count.into()));
        let difference = Difference::new(
            "owned",
            Some(&from),
            Some(&to),
            printing.owned > 0 && options.owned == OwnedCounts::Replace,
        );
        let (outcome, differences) = &mut outcomes[first];
        if from != to && difference.is_taken(options) {
            printing.owned = owned.min(Printing::MAX_OWNED);
            *outcome = if index < known { Outcome::Updated } else { Outcome::Added };
        }
        differences.extend((from != to && index < known).then_some(difference));
    }
    outcomes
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
        if old != Some(value) && !is_respelt && !(old.is_some() && *value == Value::Unknown) {
            let (key, difference) = (key.clone(), Difference::new(key, old, Some(value), is_players));
            if difference.is_taken(options) {
                printing.values.insert(key, value.clone());
            }
            differences.push(difference);
        }
    }
    differences
}
