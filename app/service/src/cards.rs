//! Finding and reading cards.

use crate::{Muster, card_in, has_simulator, is_own, pool_of, stored};
use muster_card_data::{
    Card, CardId, Game, GameId, Pool, Provenance,
    ability::{Place, Reader, Reading},
    packs,
    text::nearest,
};
use muster_db::Catalog;
use muster_model::{Failure, cards::*};
use rayon::prelude::*;
use std::collections::HashSet;

const HIDE_PRACTICE: &str = "hide_practice";
const SUGGESTIONS: usize = 6;

impl Muster {
    pub fn overview(&self) -> Result<Overview, Failure> {
        let catalog = self.catalog()?;
        let mut overview = Overview::default();
        overview.games = catalog.pools().iter().map(|pool| pool.game().clone()).collect();
        overview.own_games = overview.games.iter().map(|game| game.id.clone()).filter(is_own).collect();
        overview.practice_hidden = self.is_practice_hidden()?;
        overview.has_own_cards =
            catalog.pools().iter().flat_map(Pool::cards).any(|card| card.provenance.is_players_own());
        Ok(overview)
    }

    /// The one switch that takes the invented cards out of every search. Decks keep them.
    pub fn hide_practice(&self, hidden: bool) -> Result<(), Failure> {
        self.store.set(HIDE_PRACTICE, &hidden.to_string()).map_err(stored)
    }

    fn is_practice_hidden(&self) -> Result<bool, Failure> {
        Ok(self.store.setting(HIDE_PRACTICE).map_err(stored)?.as_deref() == Some("true"))
    }

    pub fn search(&self, search: &Search) -> Result<Found, Failure> {
        let catalog = self.catalog()?;
        search.game.iter().try_for_each(|game| pool_of(&catalog, game).map(drop))?;
        let hidden = self.is_practice_hidden()?;
        let shown = |card: &&Card| !hidden || card.provenance != Provenance::Practice;
        let matching = |query| catalog.search(query, search.game.as_ref()).map_err(stored)?.map_err(Failure::bad_input);

        let mut cards = matching(&search.query)?;
        if !search.within.trim().is_empty() {
            let within: HashSet<_> = matching(&search.within)?.into_iter().map(|card| (&card.game, &card.id)).collect();
            cards.retain(|card| within.contains(&(&card.game, &card.id)));
        }
        let mut found = Found::default();
        found.total = cards.iter().copied().filter(shown).count();
        found.hidden = cards.len() - found.total;
        found.cards = cards.into_iter().filter(shown).take(search.limit).cloned().collect();
        if found.total == 0 {
            let all: Vec<&Card> = matching(&search.within)?.into_iter().filter(shown).collect();
            let near =
                nearest(&Catalog::plain_words(&search.query), all.iter().map(|card| card.name.as_str()), SUGGESTIONS);
            found.suggestions = near
                .into_iter()
                .filter_map(|name| all.iter().find(|card| card.name == name))
                .map(|&card| card.clone())
                .collect();
        }
        Ok(found)
    }

    pub fn card(&self, game: &GameId, id: &CardId) -> Result<CardDetails, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        let card = card_in(pool, id)?;
        let readings = has_simulator(game).then(|| {
            let mut reader = Reader::new(pool);
            Place::BOTH.map(|place| {
                let reading = reader.read(card, place);
                explained(&reader, reading)
            })
        });
        let mut unowned = card.clone();
        unowned.printings.iter_mut().for_each(|printing| printing.owned = 0);
        let revertible =
            packs::of(game).and_then(|pack| pack.pool.get(&card.id)).is_some_and(|bundled| *bundled != unowned);
        Ok(CardDetails { card: card.clone(), game: pool.game().clone(), readings, revertible })
    }

    pub fn game(&self, id: &GameId) -> Result<Game, Failure> {
        Ok(pool_of(&*self.catalog()?, id)?.game().clone())
    }

    pub fn coverage(&self, game: &GameId) -> Result<Coverage, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        if !has_simulator(game) {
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
