//! Lists and restores a deck's earlier versions, compares decks, and manages the bin of deleted decks.

use crate::{Muster, database_failure, decks::saved_id, pool_of};
use muster_card_data::{Deck, text::counted};
use muster_model::{
    Failure, FailureKind,
    decks::{DeckKey, DeckSummary},
    history::{Diff, Version},
};

impl Muster {
    /// Lists up to `limit` versions of a deck, newest first. A damaged version is left out.
    pub fn versions(&self, key: &DeckKey, limit: u32) -> Result<Vec<Version>, Failure> {
        let id = saved_id(key)?;
        let mut versions = self
            .store
            .deck_versions(id, u32::MAX, limit.saturating_add(1))
            .map_err(database_failure)?;
        let game = match versions.first() {
            Some(version) => version.deck.game.clone(),
            // This says whether the deck is missing or damaged.
            None => self.store.deck(id).map_err(database_failure)?.deck.game,
        };
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &game)?;
        for version in &mut versions {
            pool.resolve(&mut version.deck);
        }
        let described = versions
            .iter()
            .enumerate()
            .take(limit as usize)
            .map(|(index, own)| Version {
                revision: own.revision,
                saved_at: own.saved_at.clone(),
                size: own.deck.size(),
                summary: match versions.get(index + 1) {
                    Some(before) => Diff::between(pool, &before.deck, &own.deck).summary(),
                    None if own.revision > 1 => "the versions before it were damaged".to_owned(),
                    None => format!("created with {}", counted(own.deck.size(), "card")),
                },
            });
        Ok(described.collect())
    }

    /// Saves an earlier version as the newest, under the deck's present name. Nothing is lost by it.
    pub fn restore_version(&self, version: &DeckKey) -> Result<DeckKey, Failure> {
        let DeckKey::Version(id, _) = *version else {
            return Err(Failure::bad_input("name the version to restore, as in Raiders@3"));
        };
        self.store
            .replace_deck(id, self.deck_for_editing(version)?.deck)
            .map_err(database_failure)?;
        Ok(DeckKey::Saved(id))
    }

    pub fn diff(&self, before: &Deck, after: &Deck) -> Result<Diff, Failure> {
        if before.game != after.game {
            return Err(Failure::bad_input(format!(
                "{} and {} are decks for different games",
                before.name, after.name
            )));
        }
        Ok(Diff::between(pool_of(&*self.catalog()?, &before.game)?, before, after))
    }

    /// Puts a deck in the bin.
    pub fn delete_deck(&self, key: &DeckKey) -> Result<(), Failure> {
        self.store.delete_deck(saved_id(key)?).map_err(database_failure)
    }

    pub fn bin(&self) -> Result<Vec<DeckSummary>, Failure> {
        let binned = self.store.binned_decks().map_err(database_failure)?;
        self.summaries(
            binned
                .into_iter()
                .map(|stored| (DeckKey::Saved(stored.id), stored.deck))
                .collect(),
        )
    }

    /// Takes a deck out of the bin, numbering its name if another has taken it since.
    pub fn undelete_deck(&self, key: &DeckKey) -> Result<(), Failure> {
        let id = saved_id(key)?;
        let binned = self.store.binned_deck(id).map_err(database_failure)?;
        let binned = binned.ok_or_else(|| Failure::new(FailureKind::NotFound, "that deck is not in the bin"))?;
        self.store
            .undelete_deck(id, &self.free_name(&binned.deck)?)
            .map_err(database_failure)
    }

    /// Removes a deck from the bin for good.
    pub fn purge_deck(&self, key: &DeckKey) -> Result<(), Failure> {
        self.store.purge_deck(saved_id(key)?).map_err(database_failure)
    }
}
