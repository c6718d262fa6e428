//! Reading cards.

use crate::{
    Muster, card_in,
    horus_heresy::{
        glossary,
        reading::{Detail, Explainer},
    },
    is_own, pool_of, stored,
};
use muster_card_data::{CardId, Game, GameId, Pool, ability, ability::TraitReader, packs};
use muster_model::{Failure, cards::*};

const HIDE_PRACTICE: &str = "hide_practice";

impl Muster {
    pub fn overview(&self) -> Result<Overview, Failure> {
        let catalog = self.catalog()?;
        let mut overview = Overview::default();
        overview.games = catalog.pools().iter().map(|pool| pool.game().clone()).collect();
        overview.own_games = overview
            .games
            .iter()
            .map(|game| game.id.clone())
            .filter(is_own)
            .collect();
        overview.practice_hidden = self.is_practice_hidden()?;
        overview.folder = self.folder_id()?;
        overview.has_own_cards = catalog
            .pools()
            .iter()
            .flat_map(Pool::cards)
            .any(|card| card.provenance.is_players_own());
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
        let has_ability_text = ability::is_read_in(pool.game());
        let readings = has_ability_text.then(|| Explainer::new(pool).boxes(card, Detail::Rewordings));
        let bundled = packs::of(game).and_then(|pack| pack.pool.get(&card.id));
        let revertible = bundled.is_some_and(|bundled| card.reverted_to(bundled) != *card);
        let rules = if has_ability_text {
            glossary::terms(card, &TraitReader::new(pool).read(card))
        } else {
            Vec::new()
        };
        Ok(CardDetails {
            card: card.clone(),
            game: pool.game().clone(),
            readings,
            revertible,
            rules,
            decks: self.holders(pool, &card.id)?,
        })
    }

    pub fn game(&self, id: &GameId) -> Result<Game, Failure> {
        Ok(pool_of(&*self.catalog()?, id)?.game().clone())
    }
}
