//! What lies where in a data folder.

use crate::Error;
use rusqlite::Connection;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

pub(crate) const DATABASE: &str = "muster.db";
pub(crate) const BACKUPS: &str = "backups";
/// The database, and the files that SQLite keeps beside it.
pub(crate) const ENDINGS: [&str; 4] = ["-wal", "-shm", "-journal", ""];

/// Why Muster made a backup by itself.
#[derive(Clone, Copy)]
pub(crate) enum Occasion {
    Daily,
    Restore,
    Upgrade,
    /// Not a backup, but a database that could not be opened, moved out of the way.
    SetAside,
}

impl Occasion {
    fn prefix(self) -> &'static str {
        match self {
            Self::Daily => "daily-",
            Self::Restore => "before-restore-",
            Self::Upgrade => "before-upgrade-",
            Self::SetAside => "set-aside-",
        }
    }

    fn kept(self) -> usize {
        match self {
            Self::Daily => 7,
            Self::Restore => 10,
            Self::Upgrade | Self::SetAside => usize::MAX,
        }
    }
}

/// A file in the data folder's `backups`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Backup {
    pub name: String,
    pub path: PathBuf,
    pub bytes: u64,
    pub(crate) made_at: SystemTime,
}

#[derive(Clone)]
pub(crate) struct Folder(pub PathBuf);

impl Folder {
    pub fn database(&self) -> PathBuf {
        self.0.join(DATABASE)
    }

    pub fn database_size(&self) -> Option<u64> {
        fs::metadata(self.database()).ok().map(|file| file.len())
    }

    /// A new database would destroy the log of a lost one, and in time push its backups out.
    pub fn check_database_is_there(&self) -> Result<(), Error> {
        // In this order, because another process may be making the database just now.
        let has = |ending| beside(&self.database(), ending).exists();
        let was_used = has("-wal") || !self.backups().is_empty();
        match self.database_size() {
            None if was_used && self.database().try_exists().is_ok() => Err(Error::Missing),
            Some(0) if was_used && !has("-journal") => Err(Error::Damaged("it is empty".to_owned())),
            _ => Ok(()),
        }
    }

    pub fn index(&self) -> PathBuf {
        self.0.join("index")
    }

    /// Every process holds this shared while it has the database open.
    pub fn lock_file(&self) -> io::Result<File> {
        File::options().read(true).append(true).create(true).open(self.0.join("lock"))
    }

    /// When the database last changed.
    pub fn changed_at(&self) -> Option<SystemTime> {
        let parts = ["", "-wal"].into_iter().filter_map(|ending| fs::metadata(beside(&self.database(), ending)).ok());
        parts.filter(|part| part.len() > 0).filter_map(|part| part.modified().ok()).max()
    }

    /// The folder of backups, made if need be.
    pub fn shelf(&self) -> io::Result<PathBuf> {
        let shelf = self.0.join(BACKUPS);
        fs::create_dir_all(&shelf).map(|()| shelf)
    }

    /// Where a backup that is made now goes. It is named for the local time: the daily one, for the day.
    pub fn place_for(&self, occasion: Occasion) -> Result<PathBuf, Error> {
        let form = if matches!(occasion, Occasion::Daily) { "%Y-%m-%d" } else { "%Y-%m-%d-%H%M%f" };
        let now: String =
            Connection::open_in_memory()?
                .query_row("SELECT strftime(?1, 'now', 'localtime')", [form], |it| it.get(0))?;
        Ok(self.0.join(BACKUPS).join(format!("{}{now}.db", occasion.prefix())))
    }

    /// The latest first.
    pub fn backups(&self) -> Vec<Backup> {
        let mut backups = self.shelved();
        backups.retain(|it| it.name.ends_with(".db") && !it.name.starts_with(Occasion::SetAside.prefix()));
        backups
    }

    pub fn backups_for(&self, occasion: Occasion) -> impl Iterator<Item = Backup> {
        self.backups().into_iter().filter(move |it| it.name.starts_with(occasion.prefix()))
    }

    /// Removes the oldest backups of a kind, and the drafts that a killed process left a day or more ago.
    pub fn rotate(&self, occasion: Occasion) {
        let is_stale =
            |it: &Backup| it.name.starts_with(".tmp") && it.made_at.elapsed().is_ok_and(|it| it.as_secs() > 86_400);
        for old in self.backups_for(occasion).skip(occasion.kept()).chain(self.shelved().into_iter().filter(is_stale)) {
            let _ = fs::remove_file(old.path);
        }
    }

    fn shelved(&self) -> Vec<Backup> {
        let soon = SystemTime::now() + Duration::from_secs(60);
        let file = |entry: fs::DirEntry| {
            let (name, about) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
            // A file dated by a wrong clock must not pass for the latest.
            let made_at = Some(about.modified().ok()?).filter(|&time| time < soon).unwrap_or(SystemTime::UNIX_EPOCH);
            about.is_file().then_some(Backup { name, path: entry.path(), bytes: about.len(), made_at })
        };
        let mut files: Vec<Backup> =
            fs::read_dir(self.0.join(BACKUPS)).into_iter().flatten().flatten().filter_map(file).collect();
        files.sort_by(|a, b| (b.made_at, &b.name).cmp(&(a.made_at, &a.name)));
        files
    }
}

/// `path` with more at the end of its name.
pub(crate) fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
