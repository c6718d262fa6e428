//! The password that other devices sign in with. Only its Argon2id hash is kept, in a file of its own, so that no backup
//! carries it and no restore changes it.

use anyhow::{Context, Result, ensure};
use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use std::{
    fs,
    io::{ErrorKind, Write},
    ops::RangeInclusive,
    path::Path,
};
use tempfile::NamedTempFile;

const FILE: &str = "password";
const LENGTH: RangeInclusive<usize> = 8..=200;

pub struct Password(PasswordHash);

impl Password {
    pub fn new(text: &str) -> Result<Self> {
        let (least, most) = LENGTH.into_inner();
        ensure!(
            LENGTH.contains(&text.chars().count()),
            "a password is {least} to {most} characters long"
        );
        Ok(Self(Argon2::default().hash_password(text.as_bytes())?))
    }

    pub fn matches(&self, attempt: &str) -> bool {
        Argon2::default().verify_password(attempt.as_bytes(), &self.0).is_ok()
    }

    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        let hash = match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.ok().and_then(|hash| PasswordHash::new(hash.trim()).ok()),
        };
        let hash =
            hash.with_context(|| format!("cannot read {}; run `muster password` to set it again", path.display()))?;
        Ok(Some(Self(hash)))
    }

    /// Saves the hash in a file that only its owner can read.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let write = || {
            let mut file = NamedTempFile::new_in(folder)?;
            writeln!(file, "{}", self.0)?;
            file.as_file().sync_all()?;
            anyhow::Ok(file.persist(folder.join(FILE))?)
        };
        write()
            .map(drop)
            .with_context(|| format!("cannot save the password in {}", folder.display()))
    }
}
