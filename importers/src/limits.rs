//! The limits on the size of one import. A small file can expand to a vast table, so everything is counted before
//! memory is set aside for it.

use crate::{File, ReadError};

pub(crate) const MAX_ROWS: usize = 200_000;
pub(crate) const MAX_CELLS: usize = 4_000_000;
pub(crate) const MAX_COLUMNS: usize = 200;
/// How deeply XML and JSON may nest.
pub(crate) const MAX_DEPTH: usize = 64;
/// How many rows may share a name. Each of them is compared with all the others.
pub(crate) const MAX_NAMESAKES: usize = 2_000;
const MAX_TEXT: usize = 128 << 20;
const MAX_UNPACKED: u64 = 256 << 20;

/// What the files of one import have used between them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    rows: usize,
    cells: usize,
    copied_cells: usize,
    text: usize,
    unpacked: u64,
}

impl Usage {
    /// Counts a table of this size.
    pub fn table(&mut self, rows: usize, columns: usize) -> Result<(), ReadError> {
        self.grow(rows, rows.saturating_mul(columns))
    }

    pub fn grow(&mut self, rows: usize, cells: usize) -> Result<(), ReadError> {
        self.rows = self.rows.saturating_add(rows);
        self.cells = self.cells.saturating_add(cells);
        if self.rows > MAX_ROWS {
            return Err(too_many(MAX_ROWS, "rows"));
        }
        if self.cells > MAX_CELLS {
            return Err(too_many(MAX_CELLS, "cells"));
        }
        Ok(())
    }

    /// Counts text each time that it is used, because a file may store it once and use it in any number of cells.
    pub fn text(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.text = self.text.saturating_add(bytes);
        if self.text > MAX_TEXT {
            Err(too_many(MAX_TEXT >> 20, "MB of text"))
        } else {
            Ok(())
        }
    }

    /// Counts a row that repeats the values of a card for one more printing.
    pub fn copy(&mut self, row: &[(String, String)]) -> Result<(), ReadError> {
        self.copied_cells += row.len();
        if self.copied_cells > MAX_CELLS {
            return Err(too_many(MAX_CELLS, "cells"));
        }
        self.text(row.iter().map(|(header, cell)| header.len() + cell.len()).sum())
    }

    pub fn unpack(&mut self, bytes: u64) -> Result<(), ReadError> {
        self.unpacked = self.unpacked.saturating_add(bytes);
        let too_large = || ReadError::past_limit(format!("it unpacks to more than {} MB", MAX_UNPACKED >> 20));
        if self.unpacked > MAX_UNPACKED {
            Err(too_large())
        } else {
            Ok(())
        }
    }
}

/// An upper bound on how much some exported rows would count against the limits, if they were imported again.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ImportSize {
    pub rows: usize,
    pub bytes: usize,
    /// The values of JSON. In XML, half of the tags, attributes and lines.
    pub values: usize,
}

impl ImportSize {
    pub fn and(self, more: Self) -> Self {
        Self {
            rows: self.rows + more.rows,
            bytes: self.bytes + more.bytes,
            values: self.values + more.values,
        }
    }

    pub fn fits_one_import(self, columns: usize) -> bool {
        self.rows <= MAX_ROWS
            && self.rows * columns <= MAX_CELLS
            && self.values <= MAX_CELLS
            && self.bytes <= File::MAX_BYTES
    }
}

pub(crate) fn too_many(most: usize, things: &str) -> ReadError {
    ReadError::past_limit(format!(
        "that is more than {most} {things}, the limit for one import. Split it up"
    ))
}
