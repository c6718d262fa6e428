//! Zip files: plugins, and the workbooks that are zips inside.

use crate::{File, ReadError};
use std::io::{self, Cursor, Read, Write};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const MAX_UNPACKED: u64 = 512 << 20;

pub(crate) fn is_zip(file: &File) -> bool {
    file.bytes.starts_with(b"PK\x03\x04")
}

/// Every file in the zip. The size is counted as it unpacks, whatever the zip claims.
pub(crate) fn unpack(file: &File) -> Result<Vec<File>, ReadError> {
    let damaged =
        |error: &dyn std::fmt::Display| ReadError::whole(format!("the zip file or workbook is damaged: {error}"));
    let mut archive = ZipArchive::new(Cursor::new(&file.bytes)).map_err(|error| damaged(&error))?;
    let (mut files, mut room) = (Vec::new(), MAX_UNPACKED);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let (name, mut bytes) = (String::from_utf8_lossy(entry.name_raw()).into_owned(), Vec::new());
        let size = entry.take(room + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        room = room
            .checked_sub(size as u64)
            .ok_or_else(|| ReadError::whole(format!("it unpacks to more than {} MB", MAX_UNPACKED >> 20)))?;
        files.push(File::in_folder(name, bytes));
    }
    Ok(files)
}

pub(crate) fn pack(files: &[File]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(file.name.as_str(), SimpleFileOptions::default())?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
