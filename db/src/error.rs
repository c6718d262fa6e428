//! The errors of the store. Each message tells the player what went wrong and what to do about it.

use crate::{
    DamagedRecord,
    folder::{BACKUPS, DATABASE},
};
use rusqlite::{ErrorCode, ffi};
use std::io::{self, ErrorKind};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{0}")]
    Folder(io::Error),
    #[error("the database failed: {0}")]
    Sqlite(rusqlite::Error),
    #[error("there is no room to write: the disk is full or failing, or a quota is used up. Nothing was changed")]
    Full,
    #[error("the folder is read-only, or you lack permission to use it. Nothing was changed")]
    ReadOnly,
    /// Holds the name of the file.
    #[error(
        "{0} in the data folder is read-only, or was when Muster opened it. Nothing was changed. Make it writable, \
        and start Muster again"
    )]
    ReadOnlyFile(String),
    #[error("another Muster has been writing for a long time. Nothing was changed; try again")]
    Busy,
    #[error(
        "the database {DATABASE} is damaged ({0}), and has been left as it is. To go on, stop Muster and run \
        `muster restore FILE` with a backup, such as one in the data folder's {BACKUPS} folder"
    )]
    Damaged(String),
    #[error(
        "the database {DATABASE} is missing, though its log or its backups are here. Put it back, or run \
        `muster restore FILE` with a backup. To start afresh, move the whole data folder away"
    )]
    Missing,
    /// Holds the name of the file.
    #[error(
        "{0} in the data folder has been deleted, replaced or cut short while Muster had it open, so nothing can be \
        saved. Download a backup from the Backups page, which may still have everything. Then stop Muster and run \
        `muster restore FILE` with it"
    )]
    Replaced(String),
    #[error("it is not a whole Muster backup ({0}). Nothing was changed")]
    NotABackup(String),
    #[error("{0}, and a backup would replace it. Choose another name")]
    Occupied(&'static str),
    #[error(
        "{0} is damaged, and a backup with damage in it never replaces another. Choose another name, or run \
        `muster repair` first"
    )]
    DamagedBackup(DamagedRecord),
    #[error("the database cannot be replaced while another Muster has it open. Stop that one first")]
    InUse,
    #[error("{0} is damaged, and cannot be read. Repair, on the Backups page or as \"muster repair\", {remedy}", remedy = .0.remedy())]
    DamagedRecord(DamagedRecord),
    #[error("the database holds a damaged record: {0}")]
    Record(#[from] serde_json::Error),
    #[error("the search index failed: {0}")]
    Index(#[from] tantivy::TantivyError),
    #[error(
        "it was written by a newer Muster (format {found}; this one reads up to {latest}). Upgrade Muster to open it"
    )]
    TooNew { found: u32, latest: u32 },
    #[error("{0}")]
    Query(#[from] crate::QueryError),
    #[error("cannot sort: {0}")]
    Sort(String),
    #[error("there is already a deck called \"{0}\"")]
    NameTaken(String),
    #[error("there is no such change to undo")]
    NothingToUndo,
    #[error("there is no such change to redo")]
    NothingToRedo,
    /// Why a change cannot be undone or redone. `subject` is the name of a card or a game.
    #[error("{subject} {reason}")]
    Irreversible { subject: String, reason: String },
    #[error("{0} has changed again since. Undo the later change first")]
    ChangedSince(String),
    #[error("there is no such deck; it may be in the bin")]
    NoSuchDeck,
    #[error("there is no such result")]
    NoSuchResult,
    #[error("there is no such game")]
    NoSuchSitting,
    #[error("the game has moved on in another tab")]
    SittingMovedOn,
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => Self::Full,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Folder(error),
        }
    }
}

impl From<tempfile::PersistError> for Error {
    fn from(error: tempfile::PersistError) -> Self {
        error.error.into()
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        const NO_ROOM: [i32; 4] = [
            ffi::SQLITE_IOERR_WRITE,
            ffi::SQLITE_IOERR_SHMOPEN,
            ffi::SQLITE_IOERR_SHMSIZE,
            ffi::SQLITE_IOERR_TRUNCATE,
        ];
        match error.sqlite_error() {
            Some(cause) if cause.code == ErrorCode::DiskFull || NO_ROOM.contains(&cause.extended_code.get()) => {
                Self::Full
            }
            Some(cause) => match cause.code {
                ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied => Self::ReadOnly,
                ErrorCode::DatabaseBusy => Self::Busy,
                ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase => Self::Damaged(error.to_string()),
                _ if error.to_string().starts_with("unsupported file format") => Self::Damaged(error.to_string()),
                _ => Self::Sqlite(error),
            },
            None => Self::Sqlite(error),
        }
    }
}
