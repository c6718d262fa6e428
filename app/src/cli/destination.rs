//! Where a command's result goes: standard output, or the file that `--output` names.

use super::input;
use anyhow::{Context, Result};
use std::{
    fs::File,
    io::{self, ErrorKind, Seek, Write},
    path::{Path, PathBuf},
};

pub enum Destination {
    StandardOutput,
    /// The result waits in `draft` until the command has succeeded, so a refusal leaves the file as it was, and the
    /// file may be the command's own input.
    File {
        path: PathBuf,
        draft: File,
    },
}

impl Destination {
    /// No path, or the path `-`, means standard output.
    pub fn new(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| *path != "-") else {
            return Ok(Self::StandardOutput);
        };
        input::check_writable(path)?;
        Ok(Self::File {
            path: path.to_owned(),
            draft: tempfile::tempfile().context("cannot make a temporary file")?,
        })
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let written = match self {
            Self::StandardOutput => write(&mut io::stdout().lock()).and_then(|()| io::stdout().flush()),
            Self::File { draft, .. } => write(&mut &*draft),
        };
        match written {
            // The reader closed the pipe because it wants no more, as `head` does.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            other => other.context("cannot write the result"),
        }
    }

    pub fn finish(self) -> Result<()> {
        let Self::File { path, mut draft } = self else {
            return Ok(());
        };
        draft.rewind()?;
        io::copy(&mut draft, &mut input::create(&path)?).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(())
    }
}
