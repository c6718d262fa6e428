//! Finding and reading cards.

use crate::{CardFormat, Muster, has_simulator, pool_of, stored};
use muster_card_data::{
    Card, CardId, GameId, Pool, Provenance,
    ability::{Place, Reader},
    text::nearest,
};
use muster_db::Catalog;
use muster_model::{Failure, FailureKind, cards::*};
use std::collections::HashSet;

const HIDE_PRACTICE: &str = "hide_practice";
const SUGGESTIONS: usize = 6;

impl Muster {
    pub fn overview(&self) -> Result<Overview, Failure> {
        let catalog = self.catalog()?;
        let mut overview = Overview::default();
        overview.games = catalog.pools().iter().map(|pool| pool.game().clone()).collect();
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
        let card = pool
            .get(id)
            .ok_or_else(|| Failure::new(FailureKind::NotFound, format!("{} has no card \"{id}\"", pool.game().name)))?;
        let coverage = has_simulator(game).then(|| coverage(pool, std::slice::from_ref(card)));
        Ok(CardDetails { card: card.clone(), game: pool.game().clone(), coverage })
    }

    pub fn coverage(&self, game: &GameId) -> Result<Coverage, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        if !has_simulator(game) {
            return Err(Failure::bad_input(format!("{} has no simulator that reads card text", pool.game().name)));
        }
        Ok(coverage(pool, pool.cards()))
    }

    pub fn export_cards(&self, game: &GameId, format: CardFormat) -> Result<String, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        Ok(muster_importers::write_cards(pool.game(), pool.cards(), format))
    }
}

pub(crate) fn coverage(pool: &Pool, cards: &[Card]) -> Coverage {
    let mut reader = Reader::new(pool);
    let mut coverage = Coverage::default();
    coverage.cards = cards.len();
    for card in cards {
        let before = coverage.not_understood.len();
        for field in Place::BOTH {
            let (name, reading) = (&card.name, reader.read(card, field));
            coverage.not_understood.extend(reading.misread.into_iter().map(|misread| NotUnderstood {
                name: name.clone(),
                field,
                misread,
            }));
            let warning = |keyword| format!("{name}: \"{keyword}\" is read as a keyword, but no card has it.");
            coverage.warnings.extend(reading.unheard_keywords.into_iter().map(warning));
        }
        coverage.understood += usize::from(coverage.not_understood.len() == before);
        if Place::BOTH.into_iter().any(|place| card.is_unknown(place.field()) && place.text_of(card).is_none()) {
            coverage.unknown_text.push(card.name.clone());
        }
    }
    coverage
}
