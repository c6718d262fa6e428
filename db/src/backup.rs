//! Backups. One is a single SQLite file: the whole database at one moment, scans included.

use crate::{
    Backup, Error, Store,
    connection::{self, Keeping},
    folder::{DATABASE, ENDINGS, Folder, Occasion},
    schema,
};
use std::{
    fs::File,
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

impl Folder {
    pub(crate) fn back_up(&self, occasion: Occasion) -> Result<PathBuf, Error> {
        let place = self.place_for(occasion)?;
        self.shelf()?;
        connection::copy(&self.database(), &place)?;
        Ok(place)
    }
}

impl Store {
    /// Writes a backup, whole or not at all. It takes the place of an earlier backup, but of no other file.
    pub fn back_up(&self, target: &Path) -> Result<(), Error> {
        let found = target.canonicalize().ok();
        if let Some(found) = &found {
            if found.parent() == self.folder.0.canonicalize().ok().as_deref() && is_own(found) {
                return Err(Error::Occupied("it is one of the data folder's own files"));
            }
            if !found.is_file() {
                return Err(Error::Occupied("it is not a file"));
            }
            if found.metadata()?.len() > 0 && !is_backup(found)? {
                return Err(Error::Occupied("it holds something else"));
            }
        }
        self.heed(connection::copy(&self.folder.database(), found.as_deref().unwrap_or(target)))
    }

    /// A backup that is gone once it has been read.
    pub fn passing_backup(&self) -> Result<File, Error> {
        let draft = self.heed(connection::snapshot(&self.folder.database(), &self.folder.shelf()?))?;
        Ok(draft.reopen()?)
    }

    /// A file to receive a backup in, on the data folder's own disk.
    pub fn scratch_file(&self) -> Result<NamedTempFile, Error> {
        Ok(NamedTempFile::new_in(self.folder.shelf()?)?)
    }

    /// Makes today's backup, unless it is made, the player has nothing here, or nothing has changed since the last.
    pub fn back_up_daily(&self) -> Result<(), Error> {
        let sql = "SELECT EXISTS (SELECT 1 FROM changes UNION ALL SELECT 1 FROM decks
            UNION ALL SELECT 1 FROM results UNION ALL SELECT 1 FROM sittings)";
        let last = self.folder.backups_for(Occasion::Daily).next().map(|backup| backup.made_at);
        if !self.folder.place_for(Occasion::Daily)?.exists()
            && self.folder.changed_at() >= last
            && self.read(|transaction| Ok(transaction.query_row(sql, [], |row| row.get(0))?))?
        {
            self.heed(self.folder.back_up(Occasion::Daily))?;
            self.folder.rotate(Occasion::Daily);
        }
        Ok(())
    }

    /// Those in the data folder, the latest first.
    pub fn backups(&self) -> Vec<Backup> {
        self.folder.backups()
    }
}

fn is_backup(file: &Path) -> Result<bool, Error> {
    let has_our_tables = || {
        let backup = connection::connect(file)?;
        schema::check(&backup, &schema::MIGRATIONS[..schema::version(&backup, schema::MIGRATIONS)?.max(1)])
    };
    Ok(connection::keeping(file)? == Some(Keeping::Whole) && has_our_tables().is_ok())
}

fn is_own(file: &Path) -> bool {
    ENDINGS.iter().any(|ending| file.ends_with(format!("{DATABASE}{ending}")))
}
