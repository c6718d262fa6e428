//! Backups. One is a single SQLite file: the whole database at one moment, scans included.

use crate::{
    Backup, DamagedRecord, Error, Store,
    connection::{self, Keeping},
    folder::{DATABASE, ENDINGS, Folder, Occasion, marked_as_damaged},
    proof::Proved,
    schema,
};
use std::{
    fs::{self, File},
    path::{self, Path, PathBuf},
};
use tempfile::NamedTempFile;

impl Folder {
    /// It is for the Muster that wrote the database to restore, and replaces no other backup.
    pub(crate) fn back_up_before_upgrade(&self) -> Result<(), Error> {
        let database = connection::connect(&self.database())?;
        connection::check(&database)?;
        connection::keep(connection::snapshot(&database, &self.shelf()?)?, &self.place_for(Occasion::Upgrade)?)
    }
}

/// A backup that is known to restore, and that has no name yet.
struct Draft {
    file: NamedTempFile,
    first_damaged: Option<DamagedRecord>,
}

impl Store {
    /// Writes a backup, whole or not at all. It takes the place of an earlier backup, but of no other file.
    /// One with a damaged record in it takes the place of nothing.
    pub fn back_up(&self, target: &Path) -> Result<(), Error> {
        let target = target.canonicalize().or_else(|_| path::absolute(target))?;
        let replaces_a_backup = self.holds_a_backup(&target)?;
        let folder = target.parent().unwrap_or(&target);
        // Or the error would name the draft.
        fs::metadata(folder)?;
        let draft = self.draft_in(folder)?;
        if replaces_a_backup && let Some(record) = draft.first_damaged {
            return Err(Error::DamagedBackup(record));
        }
        connection::keep(draft.file, &target)
    }

    /// Fails if `target` holds anything else.
    fn holds_a_backup(&self, target: &Path) -> Result<bool, Error> {
        if target.parent() == self.folder.0.canonicalize().ok().as_deref() && is_own(target) {
            return Err(Error::Occupied("it is one of the data folder's own files"));
        }
        let Ok(found) = target.metadata() else { return Ok(false) };
        if !found.is_file() {
            return Err(Error::Occupied("it is not a file"));
        }
        if found.len() > 0 && !is_backup(target)? {
            return Err(Error::Occupied("it holds something else"));
        }
        Ok(found.len() > 0)
    }

    /// A backup that is gone once it has been read.
    pub fn passing_backup(&self) -> Result<File, Error> {
        Ok(self.draft_in(&self.folder.shelf()?)?.file.reopen()?)
    }

    /// Makes an automatic backup, and returns where it is. Its name says if it has a damaged record in it.
    pub(crate) fn back_up_for(&self, occasion: Occasion) -> Result<PathBuf, Error> {
        let draft = self.draft_in(&self.folder.shelf()?)?;
        let mut place = self.folder.place_for(occasion)?;
        if draft.first_damaged.is_some() {
            place = marked_as_damaged(&place);
        }
        connection::keep(draft.file, &place)?;
        Ok(place)
    }

    fn draft_in(&self, folder: &Path) -> Result<Draft, Error> {
        let file = self.read_at_length(|database| connection::snapshot(database, folder))?;
        let proof = Proved::new(&file).map_err(|error| match error {
            Error::NotABackup(cause) => Error::Damaged(cause),
            other => other,
        });
        let proved = self.heed(proof)?;
        self.suspects.add(proved.damaged);
        Ok(Draft { file, first_damaged: proved.first_damaged })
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
        let today = self.folder.place_for(Occasion::Daily)?;
        if !today.exists()
            && !marked_as_damaged(&today).exists()
            && self.folder.changed_at() >= last
            && self.read(|transaction| Ok(transaction.query_row(sql, [], |row| row.get(0))?))?
        {
            self.back_up_for(Occasion::Daily)?;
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
