//! Makes backups. A backup is one SQLite file that holds the whole database at one moment, including card scans.

use crate::{
    Backup, DamagedRecord, Error, Store,
    connection::{self, JournalMode},
    folder::{BackupReason, DATABASE, FILE_SUFFIXES, Folder, marked_as_damaged},
    schema,
    verification::VerifiedBackup,
};
use std::{
    fs::{self, File},
    path::{self, Path, PathBuf},
};
use tempfile::NamedTempFile;

impl Folder {
    /// Backs the database up in its old format, so that the older Muster can restore it. No other backup is replaced.
    pub(crate) fn back_up_before_upgrade(&self) -> Result<(), Error> {
        let database = connection::connect(&self.database())?;
        connection::check_integrity(&database)?;
        connection::persist_snapshot(
            connection::snapshot(&database, &self.backups_dir()?)?,
            &self.new_backup_path(BackupReason::Upgrade)?,
        )
    }
}

/// A backup that has been verified, but is still a temporary file.
struct Draft {
    file: NamedTempFile,
    first_damaged: Option<DamagedRecord>,
}

impl Store {
    /// Writes a backup to `target`, whole or not at all. It may replace an earlier backup, but no other kind of file. A
    /// backup that contains a damaged record never replaces anything.
    pub fn back_up(&self, target: &Path) -> Result<(), Error> {
        let target = target.canonicalize().or_else(|_| path::absolute(target))?;
        let replaces_a_backup = self.holds_a_backup(&target)?;
        let folder = target.parent().unwrap_or(&target);
        // A missing folder is reported here, so that the error does not name a temporary file.
        fs::metadata(folder)?;
        let draft = self.draft_in(folder)?;
        if replaces_a_backup && let Some(record) = draft.first_damaged {
            return Err(Error::DamagedBackup(record));
        }
        connection::persist_snapshot(draft.file, &target)
    }

    /// Returns whether `target` is an earlier backup. Fails if it is some other file that must not be replaced.
    fn holds_a_backup(&self, target: &Path) -> Result<bool, Error> {
        if target.parent() == self.folder.0.canonicalize().ok().as_deref() && is_database_file(target) {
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

    /// Makes a temporary backup, such as for a download. It is deleted when the returned file is closed.
    pub fn passing_backup(&self) -> Result<File, Error> {
        Ok(self.draft_in(&self.folder.backups_dir()?)?.file.reopen()?)
    }

    /// Makes an automatic backup, and returns where it is. Its name says if it has a damaged record in it.
    pub(crate) fn back_up_for(&self, reason: BackupReason) -> Result<PathBuf, Error> {
        let draft = self.draft_in(&self.folder.backups_dir()?)?;
        let mut place = self.folder.new_backup_path(reason)?;
        if draft.first_damaged.is_some() {
            place = marked_as_damaged(&place);
        }
        connection::persist_snapshot(draft.file, &place)?;
        Ok(place)
    }

    fn draft_in(&self, folder: &Path) -> Result<Draft, Error> {
        let file = self.read_on_own_connection(|database| connection::snapshot(database, folder))?;
        let verification = VerifiedBackup::new(&file).map_err(|error| match error {
            Error::NotABackup(cause) => Error::Damaged(cause),
            other => other,
        });
        let verified = self.stop_writes_if_damaged(verification)?;
        self.known_damage.add(verified.damaged);
        Ok(Draft {
            file,
            first_damaged: verified.first_damaged,
        })
    }

    /// Creates a temporary file on the data folder's disk, in which to receive an uploaded backup.
    pub fn scratch_file(&self) -> Result<NamedTempFile, Error> {
        Ok(NamedTempFile::new_in(self.folder.backups_dir()?)?)
    }

    /// Makes today's automatic backup. Does nothing if that exists, if the player has saved nothing yet, or if nothing
    /// has changed since the last daily backup.
    pub fn back_up_daily(&self) -> Result<(), Error> {
        let sql = "SELECT EXISTS (SELECT 1 FROM changes UNION ALL SELECT 1 FROM decks
            UNION ALL SELECT 1 FROM results UNION ALL SELECT 1 FROM sittings)";
        let last = self
            .folder
            .backups_for(BackupReason::Daily)
            .next()
            .map(|backup| backup.made_at);
        let today = self.folder.new_backup_path(BackupReason::Daily)?;
        if !today.exists()
            && !marked_as_damaged(&today).exists()
            && self.folder.changed_at() >= last
            && self.read(|transaction| Ok(transaction.query_row(sql, [], |row| row.get(0))?))?
        {
            self.back_up_for(BackupReason::Daily)?;
            self.folder.rotate(BackupReason::Daily);
        }
        Ok(())
    }

    /// Lists the backups in the data folder, the latest first.
    pub fn backups(&self) -> Vec<Backup> {
        self.folder.backups()
    }
}

fn is_backup(file: &Path) -> Result<bool, Error> {
    let has_our_tables = || {
        let backup = connection::connect(file)?;
        schema::check(
            &backup,
            &schema::MIGRATIONS[..schema::version(&backup, schema::MIGRATIONS)?.max(1)],
        )
    };
    Ok(connection::journal_mode(file)? == Some(JournalMode::Rollback) && has_our_tables().is_ok())
}

fn is_database_file(file: &Path) -> bool {
    FILE_SUFFIXES
        .iter()
        .any(|ending| file.ends_with(format!("{DATABASE}{ending}")))
}
