//! Reads and writes zip files, which hold plugins and also the parts of a workbook.

use crate::{
    File, ReadError,
    limits::{Usage, too_many},
};
use std::io::{self, Cursor, Read, Write};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

const MAX_FILES: usize = 50_000;

pub(crate) fn is_zip(file: &File) -> bool {
    file.bytes.starts_with(b"PK\x03\x04")
}

/// Unpacks every file in the zip. The declared sizes are checked against the limits first, and a file that exceeds its
/// declared size is refused.
pub(crate) fn unpack(file: &File, usage: &mut Usage) -> Result<Vec<File>, ReadError> {
    let damaged =
        |error: &dyn std::fmt::Display| ReadError::whole(format!("the zip file or workbook is damaged: {error}"));
    let mut archive = ZipArchive::new(Cursor::new(&file.bytes)).map_err(|error| damaged(&error))?;
    if archive.len() > MAX_FILES {
        return Err(too_many(MAX_FILES, "files in a zip"));
    }
    for index in 0..archive.len() {
        usage.unpack(archive.by_index_raw(index).map_err(|error| damaged(&error))?.size())?;
    }
    let indices = 0..archive.len();
    let file = |index| {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let size = entry.size();
        let mut bytes = Vec::with_capacity(size as usize);
        if entry
            .take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| damaged(&error))? as u64
            > size
        {
            return Err(damaged(&format!("{name} is larger than it claims")));
        }
        Ok(File::in_folder(name, bytes))
    };
    indices.map(file).collect()
}

pub(crate) fn pack(files: &[File]) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(file.name.as_str(), SimpleFileOptions::default())?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
