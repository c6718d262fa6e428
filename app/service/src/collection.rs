//! The player's collection of one game: what they own of each set, what needs attention, and what their decks lack.

use crate::{
    Muster, card_in,
    horus_heresy::reading::{Detail, Explainer},
    pool_of,
};
use muster_card_data::{Card, CardId, GameId, Pool, Printing, PrintingId, ability, text::fold};
use muster_db::Edit;
use muster_model::{Failure, FailureKind, decks::DeckKey, face::address, reading::Concern};
use std::collections::{BTreeMap, BTreeSet};

pub const ROWS_A_PAGE: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct CollectionQuery {
    /// By default, the game in which the player owns most, or else the main game.
    pub game: Option<GameId>,
    /// `None` for all sets.
    pub set: Option<String>,
    pub shown: Shown,
    /// A part of the cards' names.
    pub name: String,
    /// From 0.
    pub page: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shown {
    #[default]
    All,
    Owned,
    Missing,
    Incomplete,
    /// Owned cards with text that the simulator cannot read.
    Unread,
}

#[derive(Clone, Debug)]
pub struct Collection {
    pub game: GameId,
    /// The id and name of every game.
    pub games: Vec<(GameId, String)>,
    pub sets: Vec<SetCount>,
    /// One page of the printings that were asked for.
    pub rows: Vec<Holding>,
    pub row_count: usize,
    pub page: usize,
    pub incomplete_cards: usize,
    /// `None` in a game whose text Muster does not read.
    pub unread_cards: Option<usize>,
    pub lacking: Vec<Lack>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SetCount {
    pub name: String,
    /// The printings that Muster knows of, and how many of them are owned.
    pub known: usize,
    pub owned: usize,
    pub copies: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Holding {
    pub card: CardId,
    pub printing: PrintingId,
    pub name: String,
    pub address: String,
    /// Its set and number.
    pub label: String,
    pub owned: u32,
    pub is_incomplete: bool,
    pub has_unread_text: bool,
}

/// A card of which some deck needs more copies than the player owns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lack {
    pub name: String,
    /// `None` for a card that Muster does not know.
    pub address: Option<String>,
    /// The copies to get, so that each deck can be built by itself.
    pub missing: u32,
    pub decks: Vec<(DeckKey, String)>,
}

fn set_of(printing: &Printing) -> &str {
    printing.text("set").unwrap_or("No set")
}

/// The cards that have text which the simulator cannot read.
fn with_unread_text<'c>(pool: &Pool, cards: impl Iterator<Item = &'c Card>) -> BTreeSet<CardId> {
    if !ability::is_read_in(pool.game()) {
        return BTreeSet::new();
    }
    let cards: Vec<(&Card, u32)> = cards.map(|card| (card, 1)).collect();
    let readings = Explainer::new(pool).cards(&cards, Detail::Concerns, || {});
    readings
        .into_iter()
        .filter(|reading| reading.has(Concern::Unread))
        .map(|reading| reading.id)
        .collect()
}

impl Muster {
    pub fn collection(&self, query: &CollectionQuery) -> Result<Collection, Failure> {
        let catalog = self.catalog()?;
        let weight = |pool: &&Pool| {
            (
                pool.cards().iter().filter(|card| card.owned() > 0).count(),
                pool.game().id == GameId::main(),
            )
        };
        let pool = match (&query.game, catalog.pools().iter().rev().max_by_key(weight)) {
            (Some(game), _) => pool_of(&catalog, game)?,
            (None, largest) => largest.ok_or_else(|| Failure::new(FailureKind::NotFound, "there is no game"))?,
        };
        let hides_practice = self.is_practice_hidden()?;
        let cards: Vec<&Card> = pool
            .cards()
            .iter()
            .filter(|card| !(hides_practice && card.is_practice()))
            .collect();
        let mut unread = with_unread_text(pool, cards.iter().copied().filter(|card| card.owned() > 0));
        let unread_cards = ability::is_read_in(pool.game()).then_some(unread.len());

        let name = fold(&query.name);
        let is_wanted = |(card, printing): &(&Card, &Printing)| {
            let is_shown = match query.shown {
                Shown::All => true,
                Shown::Owned => printing.owned > 0,
                Shown::Missing => printing.owned == 0,
                Shown::Incomplete => card.is_incomplete(),
                Shown::Unread => unread.contains(&card.id),
            };
            let is_in_set = query.set.as_ref().is_none_or(|set| set == set_of(printing));
            is_shown && is_in_set && (name.is_empty() || fold(&card.name).contains(&name))
        };
        let printings = || {
            cards
                .iter()
                .flat_map(|&card| card.printings.iter().map(move |printing| (card, printing)))
        };
        let mut wanted: Vec<(&Card, &Printing)> = printings().filter(is_wanted).collect();
        wanted.sort_by_cached_key(|(card, printing)| {
            let number = printing
                .values
                .get("number")
                .and_then(|number| number.to_string().parse::<u64>().ok());
            (set_of(printing), number, fold(&card.name))
        });
        let page = query.page.min(wanted.len().saturating_sub(1) / ROWS_A_PAGE);
        let on_page = wanted.chunks(ROWS_A_PAGE).nth(page).unwrap_or_default();
        unread.extend(with_unread_text(pool, on_page.iter().map(|(card, _)| *card)));
        let holding = |&(card, printing): &(&Card, &Printing)| Holding {
            card: card.id.clone(),
            printing: printing.id.clone(),
            name: card.name.clone(),
            address: address(card),
            label: printing.label(),
            owned: printing.owned,
            is_incomplete: card.is_incomplete(),
            has_unread_text: unread.contains(&card.id),
        };
        Ok(Collection {
            game: pool.game().id.clone(),
            games: catalog
                .pools()
                .iter()
                .map(|pool| (pool.game().id.clone(), pool.game().name.clone()))
                .collect(),
            sets: count_sets(printings().map(|(_, printing)| printing)),
            rows: on_page.iter().map(holding).collect(),
            row_count: wanted.len(),
            page,
            incomplete_cards: cards.iter().filter(|card| card.is_incomplete()).count(),
            unread_cards,
            lacking: self.lacking(pool)?,
        })
    }

    /// What the player's saved decks lack, in order of name.
    fn lacking(&self, pool: &Pool) -> Result<Vec<Lack>, Failure> {
        let mut lacking: BTreeMap<String, Lack> = BTreeMap::new();
        for saved in self.decks_that_may_hold(pool, |_| true)? {
            for shortfall in muster_model::collection::shortfalls(pool, &saved.deck, &[]) {
                let lack = lacking.entry(fold(&shortfall.name)).or_insert_with(|| Lack {
                    address: pool.named(&shortfall.name).next().map(address),
                    name: shortfall.name,
                    missing: 0,
                    decks: Vec::new(),
                });
                lack.missing = lack.missing.max(shortfall.missing);
                lack.decks.push((DeckKey::Saved(saved.id), saved.deck.name.clone()));
            }
        }
        Ok(lacking.into_values().collect())
    }

    /// Sets the number of copies owned of one printing. It can be undone like any change to a card.
    pub fn set_owned(&self, game: &GameId, card: &CardId, printing: &PrintingId, owned: u32) -> Result<(), Failure> {
        if owned > Printing::MAX_OWNED {
            return Err(Failure::bad_input(format!(
                "a count is {} at most",
                Printing::MAX_OWNED
            )));
        }
        let changed = self.edit(game, |pool| {
            let mut card = card_in(pool, card)?.clone();
            let Some(printing) = card.printings.iter_mut().find(|own| own.id == *printing) else {
                return Err(Failure::new(
                    FailureKind::NotFound,
                    format!("{} has no such printing", card.name),
                ));
            };
            printing.owned = owned;
            let description = format!("Set the count of {} to {owned}", card.name);
            Ok((Edit::new(description, pool.game(), vec![card]), ()))
        });
        changed.map(drop)
    }

    /// The cards of a deck that have text which the simulator cannot read.
    pub fn cards_with_unread_text(&self, deck: &muster_card_data::Deck) -> Result<Vec<CardId>, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        let cards = deck.entries.iter().filter_map(|entry| pool.card_of(entry));
        Ok(with_unread_text(pool, cards).into_iter().collect())
    }
}

fn count_sets<'p>(printings: impl Iterator<Item = &'p Printing>) -> Vec<SetCount> {
    let mut sets: BTreeMap<&str, SetCount> = BTreeMap::new();
    for printing in printings {
        let set = sets.entry(set_of(printing)).or_default();
        set.known += 1;
        set.owned += usize::from(printing.owned > 0);
        set.copies += u64::from(printing.owned);
    }
    sets.into_iter()
        .map(|(name, set)| SetCount {
            name: name.to_owned(),
            ..set
        })
        .collect()
}
