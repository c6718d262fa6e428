//! Reading cards.

use crate::{Muster, card_in, glossary, is_as_bundled, is_horus_heresy, is_own, pool_of, stored};
use muster_card_data::{
    Card, CardId, Game, GameId, Pool,
    ability::{Place, Reader, Reading, TraitReader},
    packs,
};
use muster_model::{Failure, cards::*};
use rayon::prelude::*;

const HIDE_PRACTICE: &str = "hide_practice";

impl Muster {
    pub fn overview(&self) -> Result<Overview, Failure> {
        let catalog = self.catalog()?;
        let mut overview = Overview::default();
        overview.games = catalog.pools().iter().map(|pool| pool.game().clone()).collect();
        overview.own_games = overview.games.iter().map(|game| game.id.clone()).filter(is_own).collect();
        overview.practice_hidden = self.is_practice_hidden()?;
        overview.folder = self.folder_id()?;
        overview.has_own_cards =
            catalog.pools().iter().flat_map(Pool::cards).any(|card| card.provenance.is_players_own());
        Ok(overview)
    }

    /// The one switch that takes the invented cards out of every search. Decks keep them.
    pub fn hide_practice(&self, hidden: bool) -> Result<(), Failure> {
        self.store.set(HIDE_PRACTICE, &hidden.to_string()).map_err(stored)
    }

    pub(crate) fn is_practice_hidden(&self) -> Result<bool, Failure> {
        Ok(self.store.setting(HIDE_PRACTICE).map_err(stored)?.as_deref() == Some("true"))
    }

    pub fn card(&self, game: &GameId, id: &CardId) -> Result<CardDetails, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        let card = card_in(pool, id)?;
        let readings = is_horus_heresy(game).then(|| {
            let mut reader = Reader::new(pool);
            Place::BOTH.map(|place| {
                let reading = reader.read(card, place);
                explained(&reader, reading)
            })
        });
        let revertible = packs::of(game).is_some_and(|pack| pack.pool.get(&card.id).is_some()) && !is_as_bundled(card);
        let rules =
            if is_horus_heresy(game) { glossary::terms(card, &TraitReader::new(pool).read(card)) } else { Vec::new() };
        let decks =
            self.all_decks()?.into_iter().filter(|(_, deck)| deck.game == *game).filter_map(|(key, mut deck)| {
                pool.resolve(&mut deck);
                let holds = deck.entries.iter().any(|entry| entry.card.as_ref() == Some(&card.id));
                holds.then(|| Holder { key, copies: deck.copies(&card.id), name: deck.name })
            });
        Ok(CardDetails {
            card: card.clone(),
            game: pool.game().clone(),
            readings,
            revertible,
            rules,
            decks: decks.collect(),
        })
    }

    pub fn game(&self, id: &GameId) -> Result<Game, Failure> {
        Ok(pool_of(&*self.catalog()?, id)?.game().clone())
    }

    pub fn coverage(&self, game: &GameId) -> Result<Coverage, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        if !is_horus_heresy(game) {
            return Err(Failure::bad_input(format!("{} has no simulator that reads card text", pool.game().name)));
        }
        Ok(coverage(pool, pool.cards(), || {}))
    }
}

fn unheard(keyword: &str) -> String {
    format!("\"{keyword}\" is read as a keyword, but no card has it.")
}

pub(crate) fn explained(reader: &Reader, reading: Reading) -> Explained {
    let mut explained = Explained::default();
    explained.meanings = reading.abilities.iter().map(|ability| reader.describe(ability)).collect();
    explained.warnings = reading.unheard_keywords.iter().map(|keyword| unheard(keyword)).collect();
    explained.misread = reading.misread;
    explained
}

/// `on_card` is called for each card, from any thread.
pub(crate) fn coverage(pool: &Pool, cards: &[Card], on_card: impl Fn() + Sync) -> Coverage {
    let fresh = Reader::new(pool);
    let read = |reader: &mut Reader, card| {
        on_card();
        Place::BOTH.map(|place| reader.read(card, place)).map(|it| (it.misread, it.unheard_keywords))
    };
    let readings: Vec<_> = cards.par_iter().map_init(|| fresh.clone(), read).collect();

    let mut coverage = Coverage::default();
    coverage.cards = cards.len();
    for (card, boxes) in cards.iter().zip(readings) {
        let name = &card.name;
        coverage.understood += usize::from(boxes.iter().all(|(misread, _)| misread.is_empty()));
        for (field, (misread, keywords)) in Place::BOTH.into_iter().zip(boxes) {
            coverage.not_understood.extend(misread.into_iter().map(|misread| NotUnderstood {
                name: name.clone(),
                field,
                misread,
            }));
            coverage.warnings.extend(keywords.iter().map(|keyword| format!("{name}: {}", unheard(keyword))));
        }
        if Place::BOTH.into_iter().any(|place| card.is_unknown(place.field()) && place.text_of(card).is_none()) {
            coverage.unknown_text.push(name.clone());
        }
    }
    coverage
}
