//! The exact chance of drawing cards that match a query, for a deck of any game.

use super::{Answer, exact_presentation};
use crate::{Muster, database_failure, pool_of, presenting::sheet};
use clap::Args;
use muster_card_data::{
    CardId, Deck, DeckEntry,
    text::{counted, listed},
};
use muster_db::Request;
use muster_engine::playtest::chances_of_drawing;
use muster_model::{Failure, sheet::Cell};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

/// The largest pile for which the odds are worked out.
const MAX_PILE: u32 = 10_000;
/// The table goes on for so many draws after the one that was asked about.
const LATER_DRAWS: u32 = 10;

#[derive(Args, Clone, Debug)]
pub struct DrawQuestion {
    /// The cards that you want, as a search: a name, type:unit, cost<=2
    pub query: String,
    /// How many of them you want at least
    #[arg(long, default_value_t = 1, value_name = "K")]
    pub at_least: u32,
    /// How many cards you draw
    #[arg(long, default_value_t = 7, value_name = "N")]
    pub by: u32,
    /// The section that you draw from [default: the largest]
    #[arg(long, value_name = "NAME")]
    pub section: Option<String>,
}

/// Each section of a deck with its number of cards, the largest first.
pub(super) fn sections_of(deck: &Deck) -> Vec<(&str, u32)> {
    let mut sizes: BTreeMap<&str, u32> = BTreeMap::new();
    for entry in deck.counted() {
        *sizes.entry(&entry.section).or_default() += entry.count;
    }
    let mut sections = Vec::from_iter(sizes);
    sections.sort_by_key(|(_, size)| std::cmp::Reverse(*size));
    sections
}

impl DrawQuestion {
    /// The name and size of the section to draw from.
    fn pile_in<'d>(&self, deck: &'d Deck) -> Result<(&'d str, u32), Failure> {
        let sections = sections_of(deck);
        let is_named = |name: &str| {
            self.section
                .as_ref()
                .is_none_or(|wanted| wanted.eq_ignore_ascii_case(name))
        };
        let Some(&(section, size)) = sections.iter().find(|(name, _)| is_named(name)) else {
            let names: Vec<&str> = sections.iter().map(|(name, _)| *name).collect();
            return Err(Failure::bad_input(match names[..] {
                [] => format!("{} has no cards", deck.name),
                _ => format!("{} has cards only in {}", deck.name, listed(&names, "and")),
            }));
        };
        if size > MAX_PILE {
            return Err(Failure::bad_input(format!(
                "the pile has {size} cards, and the most is {MAX_PILE}"
            )));
        }
        if !(1..=size).contains(&self.by) {
            return Err(Failure::bad_input(format!(
                "the number of cards drawn must be from 1 to the pile's {size}"
            )));
        }
        if self.at_least == 0 {
            return Err(Failure::bad_input("the number of cards wanted must be 1 or more"));
        }
        Ok((section, size))
    }
}

impl Muster {
    pub fn draw_odds(&self, deck: &Deck, question: &DrawQuestion) -> Answer {
        let deck = self.resolved(deck)?;
        let (section, size) = question.pile_in(&deck)?;
        let catalog = self.catalog()?;
        let mut request = Request::default();
        request.query = &question.query;
        request.game = Some(&deck.game);
        request.limit = pool_of(&catalog, &deck.game)?.cards().len();
        let found = catalog.search(&request).map_err(database_failure)?;
        let found: BTreeSet<&CardId> = found.cards.iter().map(|card| &card.id).collect();
        let pile = || deck.counted().filter(|entry| entry.section == section);
        let is_wanted = |entry: &&DeckEntry| entry.card.as_ref().is_some_and(|card| found.contains(card));
        let wanted: Vec<&DeckEntry> = pile().filter(is_wanted).collect();
        let copies: u32 = wanted.iter().map(|entry| entry.count).sum();
        let chances = chances_of_drawing(size, copies, question.at_least);
        let chance = chances[question.by as usize];

        let mut shown = exact_presentation(format!("{copies} of the {size} cards in {} match", deck.name));
        let unknown: u32 = pile()
            .filter(|entry| entry.card.is_none())
            .map(|entry| entry.count)
            .sum();
        if unknown > 0 {
            shown.notes.push(format!(
                "the pile has {} that no search can match",
                counted(unknown, "unknown card")
            ));
        }
        let label = format!(
            "Chance of at least {} in {}",
            question.at_least,
            counted(question.by, "card")
        );
        shown.headline = Some((label, Cell::chance(chance), String::new()));
        let draws = question.by.saturating_sub(LATER_DRAWS).max(1)..=size.min(question.by + LATER_DRAWS);
        let by_draw = draws.map(|drawn| vec![Cell::text(drawn), Cell::chance(chances[drawn as usize])]);
        let matching = wanted
            .iter()
            .map(|entry| vec![Cell::text(&entry.name), Cell::text(entry.count)]);
        shown.sheets = vec![
            sheet("By the number drawn", "", ["Cards drawn", "Chance"], by_draw),
            sheet("The cards that match", "", ["Card", "Copies"], matching),
        ];
        let json = json!({
            "section": section,
            "size": size,
            "matching": copies,
            "at_least": question.at_least,
            "by": question.by,
            "probability": chance,
            "by_draw": chances[1..],
        });
        Ok((shown, json))
    }
}
