//! The layout of a data folder: the database, the search index, the lock file and the backups.

use crate::Error;
use rusqlite::Connection;
use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

pub(crate) const DATABASE: &str = "muster.db";
pub(crate) const BACKUPS: &str = "backups";
/// What follows the database's name in the names of SQLite's side files, and of the database itself.
pub(crate) const FILE_SUFFIXES: [&str; 4] = ["-wal", "-shm", "-journal", ""];
/// Ends the name of an automatic backup that has a damaged record in it.
const DAMAGED: &str = "-damaged.db";

/// Why Muster made a backup by itself.
#[derive(Clone, Copy)]
pub(crate) enum BackupReason {
    Daily,
    Restore,
    Repair,
    Upgrade,
    /// Not a backup, but a database that could not be opened, moved out of the way.
    SetAside,
}

impl BackupReason {
    fn prefix(self) -> &'static str {
        match self {
            Self::Daily => "daily-",
            Self::Restore => "before-restore-",
            Self::Repair => "before-repair-",
            Self::Upgrade => "before-upgrade-",
            Self::SetAside => "set-aside-",
        }
    }

    fn kept(self) -> usize {
        match self {
            Self::Daily => 7,
            Self::Restore | Self::Repair => 10,
            Self::Upgrade | Self::SetAside => usize::MAX,
        }
    }

    /// Whether Muster gives this name to such a backup. A player may keep files of their own beside them.
    fn is_named(self, name: &str) -> bool {
        let stem = name.strip_suffix(DAMAGED).or(name.strip_suffix(".db"));
        let time = stem.and_then(|stem| stem.strip_prefix(self.prefix()));
        time.is_some_and(|time| {
            time.chars()
                .all(|letter| letter.is_ascii_digit() || matches!(letter, '-' | '.'))
        })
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

/// A shared lock, which every process holds while it uses the folder. Some file systems have no locks.
pub(crate) struct FolderLock(Option<File>);

impl FolderLock {
    /// Runs `work` under an exclusive lock. Returns `None` if another process is using the folder.
    pub fn run_exclusively<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let Some(lock) = &self.0 else { return Some(work()) };
        let _ = lock.unlock();
        let result = match lock.try_lock() {
            Err(TryLockError::WouldBlock) => None,
            _ => Some(work()),
        };
        let _ = lock.unlock();
        let _ = lock.lock_shared();
        result
    }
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

    /// Fails if the folder has been used before but its database is missing or empty. Creating a new database would
    /// destroy the lost one's log, and in time rotate its backups away.
    pub fn check_database_is_there(&self) -> Result<(), Error> {
        // In this order, because another process may be making the database just now.
        let has = |ending| with_suffix(&self.database(), ending).exists();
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

    /// Creates the folder if need be, takes the shared lock, and removes any unfinished backups that a killed process
    /// left.
    pub fn create_and_lock(&self) -> io::Result<FolderLock> {
        fs::create_dir_all(&self.0)?;
        let lock = File::options()
            .read(true)
            .append(true)
            .create(true)
            .open(self.0.join("lock"));
        let folder_lock = FolderLock(lock.ok().filter(|lock| lock.lock_shared().is_ok()));
        let has_drafts = || self.files_in_backups_dir().iter().any(|file| is_draft(&file.name));
        if folder_lock.0.is_some() && has_drafts() {
            folder_lock.run_exclusively(|| self.remove_drafts(Duration::ZERO));
        }
        Ok(folder_lock)
    }

    fn remove_drafts(&self, least_age: Duration) {
        for file in self.files_in_backups_dir() {
            if is_draft(&file.name) && file.made_at.elapsed().unwrap_or_default() >= least_age {
                let _ = fs::remove_file(file.path);
            }
        }
    }

    /// SQLite gives the log and its index the database's permissions as it makes them. If they were made while the
    /// database was read-only, this gives them its permissions again.
    pub fn repair_log_permissions(&self) {
        let Ok(database) = fs::metadata(self.database()) else {
            return;
        };
        for ending in ["-wal", "-shm"] {
            if self.is_read_only(ending) && !database.permissions().readonly() {
                let _ = fs::set_permissions(with_suffix(&self.database(), ending), database.permissions());
            }
        }
    }

    /// The name of the database, or else of its log or the log's index, if that is read-only.
    pub fn read_only_file(&self) -> Option<String> {
        let ending = ["", "-wal", "-shm"]
            .into_iter()
            .find(|ending| self.is_read_only(ending))?;
        Some(format!("{DATABASE}{ending}"))
    }

    fn is_read_only(&self, ending: &str) -> bool {
        fs::metadata(with_suffix(&self.database(), ending)).is_ok_and(|file| file.permissions().readonly())
    }

    /// When the database last changed.
    pub fn changed_at(&self) -> Option<SystemTime> {
        let parts = ["", "-wal"]
            .into_iter()
            .filter_map(|ending| fs::metadata(with_suffix(&self.database(), ending)).ok());
        parts
            .filter(|part| part.len() > 0)
            .filter_map(|part| part.modified().ok())
            .max()
    }

    /// Returns the folder of backups, and creates it if need be.
    pub fn backups_dir(&self) -> io::Result<PathBuf> {
        let backups_dir = self.0.join(BACKUPS);
        fs::create_dir_all(&backups_dir).map(|()| backups_dir)
    }

    /// Returns the path for a backup that is made now. Its name has the local time, or only the date for a daily
    /// backup.
    pub fn new_backup_path(&self, reason: BackupReason) -> Result<PathBuf, Error> {
        let form = if matches!(reason, BackupReason::Daily) {
            "%Y-%m-%d"
        } else {
            "%Y-%m-%d-%H%M%f"
        };
        let now: String =
            Connection::open_in_memory()?
                .query_row("SELECT strftime(?1, 'now', 'localtime')", [form], |row| row.get(0))?;
        Ok(self.0.join(BACKUPS).join(format!("{}{now}.db", reason.prefix())))
    }

    /// Lists the backups, the latest first.
    pub fn backups(&self) -> Vec<Backup> {
        let mut backups = self.files_in_backups_dir();
        backups
            .retain(|backup| backup.name.ends_with(".db") && !backup.name.starts_with(BackupReason::SetAside.prefix()));
        backups
    }

    pub fn backups_for(&self, reason: BackupReason) -> impl Iterator<Item = Backup> {
        self.backups()
            .into_iter()
            .filter(move |backup| reason.is_named(&backup.name))
    }

    /// Removes the oldest backups of one kind. A damaged backup never causes a sound one to be removed.
    pub fn rotate(&self, reason: BackupReason) {
        let mut later_sound = 0;
        for (later, backup) in self.backups_for(reason).enumerate() {
            let is_sound = !backup.name.ends_with(DAMAGED);
            let successors = if is_sound { later_sound } else { later };
            if successors >= reason.kept() {
                let _ = fs::remove_file(backup.path);
            }
            later_sound += usize::from(is_sound);
        }
        // Old drafts are removed here too, because no process gets the exclusive lock while a server runs.
        self.remove_drafts(Duration::from_secs(86_400));
    }

    fn files_in_backups_dir(&self) -> Vec<Backup> {
        let soon = SystemTime::now() + Duration::from_secs(60);
        let file = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let about = entry.metadata().ok()?;
            // A file dated by a wrong clock must not pass for the latest.
            let made_at = Some(about.modified().ok()?)
                .filter(|&time| time < soon)
                .unwrap_or(SystemTime::UNIX_EPOCH);
            about.is_file().then_some(Backup {
                name,
                path: entry.path(),
                bytes: about.len(),
                made_at,
            })
        };
        let mut files: Vec<Backup> = fs::read_dir(self.0.join(BACKUPS))
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(file)
            .collect();
        files.sort_by(|a, b| (b.made_at, &b.name).cmp(&(a.made_at, &a.name)));
        files
    }
}

/// Whether it is the name of a temporary file as `tempfile` makes it, or of one that SQLite keeps beside that.
fn is_draft(name: &str) -> bool {
    let Some((random, ending)) = name.strip_prefix(".tmp").and_then(|rest| rest.split_at_checked(6)) else {
        return false;
    };
    random.chars().all(|letter| letter.is_ascii_alphanumeric()) && FILE_SUFFIXES.contains(&ending)
}

/// Changes the path of an automatic backup to show that it has a damaged record in it.
pub(crate) fn marked_as_damaged(place: &Path) -> PathBuf {
    with_suffix(&place.with_extension(""), DAMAGED)
}

/// Appends `ending` to the file name in `path`.
pub(crate) fn with_suffix(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
