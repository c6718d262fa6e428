//! Writing a game's cards out.

use crate::{CardFormat, Muster, pool_of, stored};
use muster_card_data::{Card, Game, GameId, packs};
use muster_model::{Failure, FailureKind, import::ExportOptions};

impl Muster {
    pub fn export_cards(&self, game: &GameId, format: CardFormat, options: ExportOptions) -> Result<String, Failure> {
        let (game, cards) = self.cards_to_export(game, options)?;
        Ok(muster_importers::write_cards(&game, &cards, format, options.with_owned))
    }

    /// A zip of a whole Lackey plugin, with the scans.
    pub fn export_plugin(&self, game: &GameId, options: ExportOptions) -> Result<Vec<u8>, Failure> {
        let (game, cards) = self.cards_to_export(game, options)?;
        let mut failure = None;
        let scan = |card: &Card| {
            self.store.scan(card.scan.as_ref()?).unwrap_or_else(|error| failure.replace(stored(error)).and(None))
        };
        let zip = muster_importers::lackey_plugin(&game, &cards, options.with_owned, scan);
        failure.map_or_else(|| zip.map_err(|error| Failure::new(FailureKind::Unavailable, error)), Err)
    }

    fn cards_to_export(&self, game: &GameId, options: ExportOptions) -> Result<(Game, Vec<Card>), Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        // A bundled card that is owned counts as the player's here, or its count would be left behind.
        let is_untouched = |card: &Card| packs::of(game).and_then(|pack| pack.pool.get(&card.id)) == Some(card);
        Ok((
            pool.game().clone(),
            pool.cards().iter().filter(|card| !(options.only_mine && is_untouched(card))).cloned().collect(),
        ))
    }
}
