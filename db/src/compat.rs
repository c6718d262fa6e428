//! The names that release 1 gave to methods which have since been renamed.

use crate::{Error, Listed, Store};
use serde::{Serialize, de::DeserializeOwned};

impl Store {
    #[deprecated(note = "renamed to `add_saved_game`")]
    pub fn add_sitting(&self, summary: &str, sitting: &impl Serialize) -> Result<u32, Error> {
        self.add_saved_game(summary, sitting)
    }

    #[deprecated(note = "renamed to `saved_game`")]
    pub fn sitting<T: DeserializeOwned>(&self, id: u32) -> Result<(u32, T), Error> {
        self.saved_game(id)
    }

    #[deprecated(note = "renamed to `update_saved_game`")]
    pub fn update_sitting(&self, id: u32, revision: u32, summary: &str, sitting: &impl Serialize) -> Result<(), Error> {
        self.update_saved_game(id, revision, summary, sitting)
    }

    #[deprecated(note = "renamed to `saved_games`")]
    pub fn sittings(&self, limit: u32) -> Result<Vec<Listed>, Error> {
        self.saved_games(limit)
    }

    #[deprecated(note = "renamed to `delete_saved_game`")]
    pub fn delete_sitting(&self, id: u32) -> Result<(), Error> {
        self.delete_saved_game(id)
    }
}
