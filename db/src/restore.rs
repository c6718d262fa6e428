//! Replaces the contents of a data folder with a backup. This is one transaction, so other processes see all of it or
//! none.

use crate::{
    Error, Store,
    cards::finish_revision,
    connection::{self, connect},
    folder::{BackupReason, FILE_SUFFIXES, Folder, FolderLock, with_suffix},
    schema,
    verification::{VerifiedBackup, attribute_to_backup},
};
use rusqlite::Transaction;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

impl Store {
    /// Restores `backup`. The current contents are backed up first, and the path of that backup is returned.
    pub fn restore(&self, backup: &Path) -> Result<PathBuf, Error> {
        self.restore_verified(&verify_copy(&self.folder, backup)?)
    }

    fn restore_verified(&self, backup: &VerifiedBackup) -> Result<PathBuf, Error> {
        let earlier = self.write(|transaction| {
            let earlier = self.back_up_for(BackupReason::Restore)?;
            replace_all(transaction, backup).inspect_err(|_| drop(fs::remove_file(&earlier)))?;
            Ok(earlier)
        })?;
        self.folder.rotate(BackupReason::Restore);
        self.known_damage.require_full_scan();
        Ok(earlier)
    }

    /// Works like [`Self::restore`], even if the database is missing, damaged or too new to open. Such a database is
    /// moved aside. Returns the path of the previous contents: the database, or the log of a missing one. The path is
    /// empty if there was neither.
    pub fn restore_folder(path: &Path, backup: &Path) -> Result<PathBuf, Error> {
        let folder = Folder(path.to_owned());
        let folder_lock = folder.create_and_lock()?;
        let backup = verify_copy(&folder, backup)?;
        if folder.database_size().is_some() {
            match Self::open(path).and_then(|store| store.restore_verified(&backup)) {
                Err(Error::Damaged(_) | Error::TooNew { .. }) => {}
                restored => return restored,
            }
        }
        let earlier = set_aside(&folder, &folder_lock)?;
        Self::open_with(path, schema::MIGRATIONS)?.write(|transaction| replace_all(transaction, &backup))?;
        Ok(earlier)
    }
}

fn verify_copy(folder: &Folder, backup: &Path) -> Result<VerifiedBackup, Error> {
    if connection::journal_mode(backup).map_err(Error::Folder)?.is_none() {
        return Err(Error::NotABackup("Muster did not write it as a backup".to_owned()));
    }
    let backups_dir = folder.backups_dir()?;
    // Another data folder's database may have its latest changes in the log beside it.
    if with_suffix(backup, "-wal").exists() {
        let copy = connect(backup)
            .and_then(|source| connection::snapshot(&source, &backups_dir))
            .map_err(attribute_to_backup)?;
        return VerifiedBackup::new(&copy);
    }
    let mut copy = NamedTempFile::new_in(backups_dir)?;
    io::copy(&mut File::open(backup)?, &mut copy)?;
    VerifiedBackup::new(&copy)
}

fn replace_all(transaction: &Transaction, backup: &VerifiedBackup) -> Result<(), Error> {
    backup.copy_to(transaction)?;
    finish_revision(transaction)
}

/// Moves the database's files into the folder of backups, and returns the path that [`Store::restore_folder`] reports.
fn set_aside(folder: &Folder, folder_lock: &FolderLock) -> Result<PathBuf, Error> {
    let place = folder.new_backup_path(BackupReason::SetAside)?;
    let move_files = || -> io::Result<()> {
        for ending in FILE_SUFFIXES
            .into_iter()
            .filter(|ending| with_suffix(&folder.database(), ending).exists())
        {
            fs::rename(with_suffix(&folder.database(), ending), with_suffix(&place, ending))?;
        }
        Ok(())
    };
    folder_lock.run_exclusively(move_files).ok_or(Error::InUse)??;
    let moved = ["", "-wal"]
        .into_iter()
        .map(|ending| with_suffix(&place, ending))
        .find(|path| path.exists());
    Ok(moved.unwrap_or_default())
}
