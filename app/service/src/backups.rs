//! Backing everything up, and restoring it.

use crate::{Muster, database_failure, install_bundled, is_as_bundled};
use muster_card_data::text::counted;
use muster_db::Store;
use muster_model::{Failure, FailureKind, backups::*};
use std::{
    fs::File,
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

fn failure_with_context(what: String) -> impl FnOnce(muster_db::Error) -> Failure {
    move |error| {
        let mut failure = database_failure(error);
        failure.message = format!("{what}: {}", failure.message);
        failure
    }
}

impl Muster {
    /// Writes all the data, including scans, to one file. It overwrites an earlier backup, but no other kind of file.
    /// If a record is damaged, it overwrites nothing.
    pub fn back_up(&self, file: &Path) -> Result<(), Failure> {
        self.store
            .back_up(file)
            .map_err(failure_with_context(format!("cannot back up to {}", file.display())))
    }

    /// Makes a backup for downloading, and leaves no file behind in the data folder.
    pub fn passing_backup(&self) -> Result<File, Failure> {
        self.store
            .passing_backup()
            .map_err(failure_with_context("cannot make a backup".to_owned()))
    }

    /// Makes today's backup, if one is due.
    pub fn back_up_daily(&self) -> Result<(), Failure> {
        self.store
            .back_up_daily()
            .map_err(failure_with_context("today's backup could not be made".to_owned()))
    }

    pub fn backups(&self) -> Backups {
        let mut backups = Backups::default();
        backups.folder = std::path::absolute(&self.folder)
            .unwrap_or_default()
            .display()
            .to_string();
        let size = |bytes: u64| format!("{:.1} MB", bytes as f64 / f64::from(1 << 20));
        backups.files = self
            .store
            .backups()
            .into_iter()
            .map(|backup| (backup.name, size(backup.bytes)))
            .collect();
        backups
    }

    /// Returns the path of one of [`Self::backups`]. The name is looked up in that list, and is never used as a path.
    pub fn backup_named(&self, name: &str) -> Result<PathBuf, Failure> {
        let found = self.store.backups().into_iter().find(|backup| backup.name == name);
        Ok(found
            .ok_or_else(|| Failure::new(FailureKind::NotFound, "there is no such backup"))?
            .path)
    }

    /// Creates a temporary file to hold an uploaded backup.
    pub fn scratch_file(&self) -> Result<NamedTempFile, Failure> {
        self.store
            .scratch_file()
            .map_err(failure_with_context("cannot take the file in".to_owned()))
    }

    /// Backs up the present data, and then replaces all of it with the backup in `file`.
    pub fn restore(&self, file: &Path) -> Result<Restored, Failure> {
        let earlier = self
            .store
            .restore(file)
            .map_err(failure_with_context("cannot restore the file".to_owned()))?;
        install_bundled(&self.store).map_err(database_failure)?;
        self.restored(&earlier)
    }

    /// As [`Self::restore`], but it works on a folder that cannot be opened too.
    pub fn restore_folder(folder: &Path, file: &Path) -> Result<Restored, Failure> {
        let earlier = Store::restore_folder(folder, file)
            .map_err(failure_with_context(format!("cannot restore {}", file.display())))?;
        Self::open(folder)?.restored(&earlier)
    }

    fn restored(&self, earlier: &Path) -> Result<Restored, Failure> {
        let catalog = self.catalog()?;
        let mut restored = Restored::default();
        let cards = catalog
            .pools()
            .iter()
            .flat_map(|pool| pool.cards())
            .filter(|card| !is_as_bundled(card))
            .count();
        let decks = self.store.deck_names().map_err(database_failure)?.len();
        restored.summary = format!(
            "{} and {} of your own",
            counted(decks as u64, "deck"),
            counted(cards as u64, "card")
        );
        restored.earlier = earlier.display().to_string();
        restored.notes.push(where_earlier_data_is(&restored.earlier));
        restored.notes.extend(self.damage()?);
        Ok(restored)
    }
}

fn where_earlier_data_is(earlier: &str) -> String {
    if earlier.is_empty() {
        "There was no database before.".to_owned()
    } else if earlier.ends_with("-wal") {
        format!("The database was missing. Its log is now in {earlier}")
    } else {
        format!("What was there before is in {earlier}")
    }
}
