//! Putting a backup in the place of all that a data folder holds. It is one transaction, so other processes see all
//! of it or none.

use crate::{
    Error, Store,
    cards::restamp,
    connection::{self, connect},
    folder::{ENDINGS, Folder, InUse, Occasion, beside},
    proof::{Proved, blamed},
    schema,
};
use rusqlite::Transaction;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

impl Store {
    /// Returns the backup that was first made of what the folder held.
    pub fn restore(&self, backup: &Path) -> Result<PathBuf, Error> {
        self.take(&prove_copy(&self.folder, backup)?)
    }

    fn take(&self, backup: &Proved) -> Result<PathBuf, Error> {
        let earlier = self.write(|transaction| {
            let earlier = self.back_up_for(Occasion::Restore)?;
            replace_all(transaction, backup).inspect_err(|_| drop(fs::remove_file(&earlier)))?;
            Ok(earlier)
        })?;
        self.folder.rotate(Occasion::Restore);
        self.suspects.look_again();
        Ok(earlier)
    }

    /// As [`Self::restore`], but a database that is missing, damaged or too new to open, is moved aside and replaced.
    /// Returns where what the folder held now is: the database, or else the log of a missing one. The path is empty
    /// if there was neither.
    pub fn restore_folder(path: &Path, backup: &Path) -> Result<PathBuf, Error> {
        let folder = Folder(path.to_owned());
        let in_use = folder.enter()?;
        let backup = prove_copy(&folder, backup)?;
        if folder.database_size().is_some() {
            match Self::open(path).and_then(|store| store.take(&backup)) {
                Err(Error::Damaged(_) | Error::TooNew { .. }) => {}
                restored => return restored,
            }
        }
        let earlier = set_aside(&folder, &in_use)?;
        Self::open_with(path, schema::MIGRATIONS)?.write(|transaction| replace_all(transaction, &backup))?;
        Ok(earlier)
    }
}

fn prove_copy(folder: &Folder, backup: &Path) -> Result<Proved, Error> {
    if connection::keeping(backup).map_err(Error::Folder)?.is_none() {
        return Err(Error::NotABackup("Muster did not write it as a backup".to_owned()));
    }
    let shelf = folder.shelf()?;
    // Another data folder's database may have its latest changes in the log beside it.
    if beside(backup, "-wal").exists() {
        let copy = connect(backup).and_then(|source| connection::snapshot(&source, &shelf)).map_err(blamed)?;
        return Proved::new(&copy);
    }
    let mut copy = NamedTempFile::new_in(shelf)?;
    io::copy(&mut File::open(backup)?, &mut copy)?;
    Proved::new(&copy)
}

fn replace_all(transaction: &Transaction, backup: &Proved) -> Result<(), Error> {
    backup.copy_to(transaction)?;
    restamp(transaction)
}

/// Returns as [`Store::restore_folder`] does.
fn set_aside(folder: &Folder, in_use: &InUse) -> Result<PathBuf, Error> {
    let place = folder.place_for(Occasion::SetAside)?;
    let move_files = || -> io::Result<()> {
        for ending in ENDINGS.into_iter().filter(|ending| beside(&folder.database(), ending).exists()) {
            fs::rename(beside(&folder.database(), ending), beside(&place, ending))?;
        }
        Ok(())
    };
    in_use.if_alone(move_files).ok_or(Error::InUse)??;
    let moved = ["", "-wal"].into_iter().map(|ending| beside(&place, ending)).find(|path| path.exists());
    Ok(moved.unwrap_or_default())
}
