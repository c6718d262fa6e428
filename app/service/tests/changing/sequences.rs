//! Random sequences of changes, undone and redone in any order, against a model that knows nothing of undoing: it only
//! plays the changes that stand, from the start.

use super::*;
use muster_card_data::OwnedCounts;
use proptest::{prelude::*, test_runner::RngSeed};
use std::collections::BTreeMap;

/// Each card's first name and its id. One is bundled, and one has a practice card's name.
const CARDS: [(&str, &str); 5] = [
    ("Bike Squad", "bike-squad"),
    ("Minefield", "minefield-own"),
    ("Alpha", "alpha"),
    ("Beta", "beta"),
    ("Gamma", "gamma"),
];
const BUNDLED: usize = 0;

/// A card is given by its place in [`CARDS`].
#[derive(Clone, Debug)]
enum Action {
    /// Adds so many copies of each card.
    Import(BTreeMap<usize, u32>),
    /// Adds so many copies on the Edit page, and changes the armor.
    Edit(usize, u32),
    Rename(usize),
    Merge(usize, usize),
    Revert,
    AddToDeck(usize, u32),
    /// So many places back among the changes that stand, or that are undone.
    Undo(usize),
    Redo(usize),
}

fn action() -> impl Strategy<Value = Action> {
    let card = || 0..CARDS.len();
    let copies = prop_oneof![3 => Just(0), 2 => 1..4_u32];
    prop_oneof![
        4 => prop::collection::btree_map(card(), copies, 1..4).prop_map(Action::Import),
        1 => (card(), 0..3_u32).prop_map(|(card, copies)| Action::Edit(card, copies)),
        1 => card().prop_map(Action::Rename),
        4 => (card(), card()).prop_map(|(card, into)| Action::Merge(card, into)),
        1 => Just(Action::Revert),
        5 => (card(), 1..4_u32).prop_map(|(card, copies)| Action::AddToDeck(card, copies)),
        5 => (0..3_usize).prop_map(Action::Undo),
        3 => (0..3_usize).prop_map(Action::Redo),
    ]
}

/// What a change means for the collection.
enum Fact {
    /// The card exists. If nothing else made it, it starts with so many copies.
    Exists(usize, u32),
    Gains(usize, u32),
    Joins(usize, usize),
}

#[derive(Clone, Copy)]
struct Held {
    /// The card that it is part of: itself, unless it was merged.
    part_of: usize,
    at_first: u32,
    copies: u32,
}

#[derive(Default)]
struct Model {
    /// By the number of the change, with whether it stands.
    changes: BTreeMap<u32, (Vec<Fact>, bool)>,
    /// The copies of each card that were ever put in the deck.
    deck: BTreeMap<usize, u32>,
}

impl Model {
    fn collection(&self) -> BTreeMap<usize, Held> {
        let mut cards = BTreeMap::from([(
            BUNDLED,
            Held {
                part_of: BUNDLED,
                at_first: 0,
                copies: 0,
            },
        )]);
        for fact in self
            .changes
            .values()
            .filter(|(_, stands)| *stands)
            .flat_map(|(facts, _)| facts)
        {
            match *fact {
                Fact::Exists(card, copies) => {
                    cards.entry(card).or_insert(Held {
                        part_of: card,
                        at_first: copies,
                        copies,
                    });
                }
                Fact::Gains(card, copies) => cards.get_mut(&card).unwrap().copies += copies,
                Fact::Joins(card, into) => {
                    cards
                        .values_mut()
                        .filter(|held| held.part_of == card)
                        .for_each(|held| held.part_of = into);
                }
            }
        }
        cards
    }

    fn owned(&self) -> [Option<u32>; CARDS.len()] {
        let mut owned = [None; CARDS.len()];
        for held in self.collection().values() {
            *owned[held.part_of].get_or_insert(0) += held.copies;
        }
        owned
    }

    fn lines(&self) -> Vec<String> {
        let collection = self.collection();
        let mut counts = BTreeMap::new();
        for (card, copies) in &self.deck {
            let name = match collection.get(card) {
                Some(held) => CARDS[held.part_of].1.to_owned(),
                None => format!("{}?", CARDS[*card].1),
            };
            *counts.entry(name).or_insert(0) += copies;
        }
        let mut lines: Vec<String> = counts.iter().map(|(name, copies)| format!("{copies} {name}")).collect();
        lines.sort();
        lines
    }

    /// The latest first.
    fn numbers(&self, standing: bool) -> Vec<u32> {
        self.changes
            .iter()
            .rev()
            .filter(|(_, (_, stands))| *stands == standing)
            .map(|(number, _)| *number)
            .collect()
    }

    fn set_standing(&mut self, change: u32, stands: bool) {
        self.changes.get_mut(&change).unwrap().1 = stands;
    }
}

struct Run {
    player: Player,
    deck: DeckKey,
    model: Model,
}

impl Run {
    /// An action on a card that is missing or merged away is passed over.
    fn act(&mut self, action: &Action, step: usize) {
        let player = &self.player;
        let owned = self.model.owned();
        let id = |card: usize| CARDS[card].1;
        let mut facts = Vec::new();
        match *action {
            Action::Import(ref rows) => facts = self.import(rows),
            Action::Edit(card, more) => {
                let Some(copies) = owned[card] else { return };
                player.edit(
                    id(card),
                    &[("owned", &(copies + more).to_string()), ("armor", &step.to_string())],
                );
                facts.push(Fact::Gains(card, more));
            }
            Action::Rename(card) if owned[card].is_some() => {
                player.edit(id(card), &[("name", &format!("Name {step}"))])
            }
            Action::Merge(card, into) if card != into && owned[card].is_some() && owned[into].is_some() => {
                player.merge(id(card), id(into)).unwrap();
                facts.push(Fact::Joins(card, into));
            }
            Action::Revert if owned[BUNDLED].is_some() => player.muster.revert_card(&player.game, id(BUNDLED)).unwrap(),
            Action::AddToDeck(card, copies) if owned[card].is_some() => {
                player.add(&self.deck, copies, id(card));
                *self.model.deck.entry(card).or_insert(0) += copies;
            }
            Action::Undo(back) => {
                let Some(&change) = self.model.numbers(true).get(back) else {
                    return;
                };
                match player.muster.undo(Some(change), None) {
                    Ok(_) => self.model.set_standing(change, false),
                    Err(refusal) => assert!(back > 0, "the latest change was not undone: {refusal}"),
                }
            }
            Action::Redo(back) => {
                let Some(&change) = self.model.numbers(false).get(back) else {
                    return;
                };
                self.model
                    .set_standing(change, player.muster.redo(Some(change), None).is_ok());
            }
            _ => {}
        }
        if let Some(change) = self.player.latest_change() {
            self.model.changes.entry(change).or_insert((facts, true));
        }
    }

    fn import(&self, rows: &BTreeMap<usize, u32>) -> Vec<Fact> {
        let collection = self.model.collection();
        let mut table = "name,owned".to_owned();
        let mut facts = Vec::new();
        for (&card, &copies) in rows {
            let (first_name, id) = CARDS[card];
            match collection.get(&card) {
                None => {
                    table += &format!("\n{first_name},{copies}");
                    facts.push(Fact::Exists(card, copies));
                }
                Some(held) if held.part_of == card => {
                    table += &format!("\n{},{copies}", self.player.card(id).name);
                    facts.extend([Fact::Exists(card, held.at_first), Fact::Gains(card, copies)]);
                }
                Some(_) => {}
            }
        }
        let mut options = ImportOptions::default();
        options.merge.owned = OwnedCounts::Add;
        self.player.import_with(&table, &options);
        facts
    }

    fn check(&self) -> Result<(), TestCaseError> {
        prop_assert_eq!(self.player.owned(CARDS.map(|(_, id)| id)), self.model.owned());
        prop_assert_eq!(self.player.lines(&self.deck), self.model.lines());
        Ok(())
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(14), max_shrink_iters: 100, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn owned_copies_and_deck_contents_are_conserved(actions in prop::collection::vec(action(), 1..60)) {
        let player = Player::new();
        let mut run = Run { deck: player.save(""), player, model: Model::default() };
        for (step, action) in actions.iter().enumerate() {
            run.act(action, step);
            run.check()?;
        }
        // Whatever stands can be undone from the latest back, and then redone.
        let standing = run.model.numbers(true);
        for _ in &standing {
            run.act(&Action::Undo(0), 0);
            run.check()?;
        }
        for &change in standing.iter().rev() {
            run.player.muster.redo(None, None).unwrap();
            run.model.set_standing(change, true);
        }
        run.check()?;
    }
}
