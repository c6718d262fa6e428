//! Exports a game's cards, as a table or as a plugin for another program.

use crate::{CardFiles, CardFormat, Muster, Playable, Program, database_failure, pool_of};
use muster_card_data::{Card, GameId, Pool, packs};
use muster_model::{Failure, FailureKind, import::ExportOptions};

impl Muster {
    /// Exports the cards as one table, however large. [`Self::export_cards_with`] uses less memory, and keeps to the
    /// limits of an import.
    pub fn export_cards(&self, game: &GameId, format: CardFormat, options: ExportOptions) -> Result<String, Failure> {
        self.export_cards_with(game, format, options, |files| files.text())
    }

    /// Passes the cards to `write` in a form that can be written out piece by piece.
    pub fn export_cards_with<T>(
        &self,
        game: &GameId,
        format: CardFormat,
        options: ExportOptions,
        write: impl FnOnce(&CardFiles) -> T,
    ) -> Result<T, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        Ok(write(&CardFiles::new(
            pool.game(),
            cards_to_export(pool, options),
            format,
            options.with_owned,
        )))
    }

    /// Exports a whole Lackey plugin as a zip file, with the scans and drawn faces.
    pub fn export_plugin(&self, game: &GameId, options: ExportOptions) -> Result<Vec<u8>, Failure> {
        self.export_playable(game, Program::Lackey, options)
            .map(|plugin| plugin.zip)
    }

    /// Exports everything that `program` needs to play the game.
    pub fn export_playable(
        &self,
        game: &GameId,
        program: Program,
        options: ExportOptions,
    ) -> Result<Playable, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        let cards: Vec<Card> = cards_to_export(pool, options).cloned().collect();
        let mut failure = None;
        let scan = |card: &Card| {
            self.store
                .scan(card.scan.as_ref()?)
                .unwrap_or_else(|error| failure.replace(database_failure(error)).and(None))
        };
        let zip = Playable::new(program, pool.game(), &cards, options.with_owned, scan);
        failure.map_or_else(
            || zip.map_err(|error| Failure::new(FailureKind::Unavailable, error)),
            Err,
        )
    }
}

fn cards_to_export(pool: &Pool, options: ExportOptions) -> impl Iterator<Item = &Card> {
    // A bundled card that is owned counts as the player's here, or its count would be left behind.
    let is_untouched = |card: &Card| packs::of(&card.game).and_then(|pack| pack.pool.get(&card.id)) == Some(card);
    pool.cards()
        .iter()
        .filter(move |card| !(options.only_mine && is_untouched(card)))
}
