//! Finds a row's printing among a card's, without comparing it with each of them.

use crate::{Printing, Row, printing::IDENTIFYING_KEYS};
use std::collections::{BTreeSet, HashMap};

/// Up to this many rows, scanning the printings is faster than indexing their values.
const FEW_ROWS: usize = 8;

/// Positions in a card's list of printings.
type Positions = BTreeSet<usize>;

static NO_POSITIONS: Positions = Positions::new();

pub(super) struct PrintingFinder<'a> {
    all: Index<'a>,
    /// The printings that no row has been matched to yet.
    unclaimed: Index<'a>,
}

impl<'a> PrintingFinder<'a> {
    pub fn new(printings: &[Printing], rows: &[&'a Row]) -> Self {
        let mut all = Index::default();
        if rows.len() > FEW_ROWS {
            all.keys.extend(IDENTIFYING_KEYS);
            all.keys.extend(
                rows.iter()
                    .flat_map(|row| row.printing.values.keys())
                    .map(String::as_str),
            );
        }
        for (position, printing) in printings.iter().enumerate() {
            all.add(position, printing);
        }
        Self {
            unclaimed: all.clone(),
            all,
        }
    }

    /// Finds the first printing that agrees with `wanted` in everything. Failing that, it finds the first that is
    /// surely the same, and then the first that might be. Those two must be unclaimed, because two rows that differ,
    /// say in rarity, are two printings.
    pub fn find(&self, printings: &[Printing], wanted: &Printing) -> Option<usize> {
        let agreeing = self.all.not_differing(wanted, wanted.values.keys().map(String::as_str));
        agreeing
            .first(|position| printings[position].agrees_with(wanted))
            .or_else(|| self.surely_the_same(printings, wanted))
            .or_else(|| {
                self.unclaimed
                    .not_differing(wanted, IDENTIFYING_KEYS)
                    .first(|position| printings[position].could_be(wanted))
            })
    }

    fn surely_the_same(&self, printings: &[Printing], wanted: &Printing) -> Option<usize> {
        let first_with_its = |key: &'a str| {
            let mut candidates = self.unclaimed.equal(key, wanted.comparable_text(key)?);
            if key != "guid" {
                candidates = candidates.smaller_of(self.unclaimed.not_differing(wanted, ["set"]));
            }
            candidates.first(|position| printings[position].is_surely_same_as(wanted))
        };
        ["guid", "imagefile", "number"]
            .into_iter()
            .filter_map(first_with_its)
            .min()
    }

    /// Takes a printing out of the indexes. Call this before its values change.
    pub fn remove(&mut self, position: usize, printing: &Printing) {
        self.all.remove(position, printing);
        self.unclaimed.remove(position, printing);
    }

    pub fn add_claimed(&mut self, position: usize, printing: &Printing) {
        self.all.add(position, printing);
    }
}

#[derive(Clone, Default)]
struct Index<'a> {
    keys: BTreeSet<&'a str>,
    members: Positions,
    /// For each of `keys`, the members that have each value. `None` is for those that have none.
    by_value: HashMap<(&'a str, Option<String>), Positions>,
}

impl<'a> Index<'a> {
    fn add(&mut self, position: usize, printing: &Printing) {
        self.members.insert(position);
        for key in &self.keys {
            self.by_value
                .entry((key, printing.comparable_text(key)))
                .or_default()
                .insert(position);
        }
    }

    fn remove(&mut self, position: usize, printing: &Printing) {
        self.members.remove(&position);
        for key in &self.keys {
            if let Some(positions) = self.by_value.get_mut(&(*key, printing.comparable_text(key))) {
                positions.remove(&position);
            }
        }
    }

    fn with_value(&self, key: &'a str, value: Option<String>) -> &Positions {
        self.by_value.get(&(key, value)).unwrap_or(&NO_POSITIONS)
    }

    /// Returns candidates that include every member with this value, and perhaps others.
    fn equal(&self, key: &'a str, value: String) -> Candidates<'_> {
        let positions = if self.keys.contains(key) {
            self.with_value(key, Some(value))
        } else {
            &self.members
        };
        Candidates(positions, &NO_POSITIONS)
    }

    /// Returns candidates that include every member that contradicts `wanted` in none of these keys, and perhaps
    /// others.
    fn not_differing<'k>(&self, wanted: &Printing, keys: impl IntoIterator<Item = &'k str>) -> Candidates<'_> {
        let mut fewest = Candidates(&self.members, &NO_POSITIONS);
        for key in keys.into_iter().filter_map(|key| self.keys.get(key)) {
            if let Some(value) = wanted.comparable_text(key) {
                fewest = fewest.smaller_of(Candidates(
                    self.with_value(key, Some(value)),
                    self.with_value(key, None),
                ));
            }
        }
        fewest
    }
}

/// The positions in either set.
struct Candidates<'a>(&'a Positions, &'a Positions);

impl Candidates<'_> {
    fn count(&self) -> usize {
        self.0.len() + self.1.len()
    }

    fn smaller_of(self, other: Self) -> Self {
        if other.count() < self.count() { other } else { self }
    }

    fn first(&self, fits: impl Fn(usize) -> bool) -> Option<usize> {
        self.0.union(self.1).copied().find(|&position| fits(position))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, GameId};
    use proptest::{prelude::*, test_runner::RngSeed};

    fn row(cells: [&str; 5]) -> Row {
        let game = Game::new(GameId::new("own")).unwrap();
        let cells = ["set", "number", "ImageFile", "GUID", "rarity"].into_iter().zip(cells);
        Row::read(&game, 1, cells.chain([("name", "Imp")])).unwrap()
    }

    #[test]
    fn among_many_printings_a_row_is_compared_with_one() {
        let rows: Vec<Row> = (1..=500)
            .map(|number| row(["Base", &number.to_string(), "", "", "rare"]))
            .collect();
        let printings: Vec<Printing> = rows.iter().map(|row| row.printing.clone()).collect();
        let finder = PrintingFinder::new(&printings, &Vec::from_iter(&rows));
        for wanted in &printings {
            assert_eq!(finder.all.not_differing(wanted, ["set", "number", "rarity"]).count(), 1);
        }
    }

    fn rows() -> impl Strategy<Value = Vec<Row>> {
        let cells = prop::array::uniform5(prop::sample::select(vec!["", "1", "01", "2", "3"]));
        prop::collection::vec(cells.prop_map(row), FEW_ROWS + 1..20)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_finds_what_comparing_with_every_printing_finds(known in rows(), rows in rows()) {
            let printings: Vec<Printing> = known.into_iter().map(|row| row.printing).collect();
            let mut finder = PrintingFinder::new(&printings, &Vec::from_iter(&rows));
            let mut claimed = Positions::new();
            for wanted in rows.iter().map(|row| &row.printing) {
                let unclaimed = || (0..printings.len()).filter(|position| !claimed.contains(position));
                let expected = printings
                    .iter()
                    .position(|printing| printing.agrees_with(wanted))
                    .or_else(|| unclaimed().find(|&position| printings[position].is_surely_same_as(wanted)))
                    .or_else(|| unclaimed().find(|&position| printings[position].could_be(wanted)));
                prop_assert_eq!(finder.find(&printings, wanted), expected);
                if let Some(position) = expected {
                    finder.remove(position, &printings[position]);
                    finder.add_claimed(position, &printings[position]);
                    claimed.insert(position);
                }
            }
        }
    }
}
