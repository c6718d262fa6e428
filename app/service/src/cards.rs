//! Looks up a card's details and the overview of all games, and hides or shows the practice cards.

use crate::{
    Muster, card_in, database_failure,
    horus_heresy::{
        glossary,
        reading::{Detail, Explainer},
    },
    is_custom_game, pool_of,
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
            .filter(is_custom_game)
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

    /// Hides the invented practice cards from every search, or shows them again. Decks that hold them are not affected.
    pub fn hide_practice(&self, hidden: bool) -> Result<(), Failure> {
        self.store
            .set(HIDE_PRACTICE, &hidden.to_string())
            .map_err(database_failure)
    }

    pub(crate) fn is_practice_hidden(&self) -> Result<bool, Failure> {
        Ok(self.store.setting(HIDE_PRACTICE).map_err(database_failure)?.as_deref() == Some("true"))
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
