//! One sheet of a workbook, which the Excel and OpenDocument readers both fill.

use super::{CardTable, damaged_cells::Dates};
use crate::{
    File, ReadError,
    delimited::{Grid, Record, unescape_formula},
    limits::{MAX_COLUMNS, Usage, too_many},
};
use std::{collections::BTreeMap, fmt::Display, ops::Range};

const MAX_SHEETS: usize = 500;

/// Only the rows that are used are kept, so that one stray cell far away costs no more than itself.
pub(super) struct Sheet {
    pub name: String,
    pub rows: BTreeMap<usize, Vec<String>>,
    /// Whether it has cells beyond [`Self::WIDTH`], which are not read.
    pub is_wider: bool,
    pub is_hidden: bool,
    dates: Dates,
}

impl Sheet {
    /// Cells further right are not read, and a header that reaches this far is refused.
    pub const WIDTH: usize = MAX_COLUMNS + 1;

    pub fn new(name: String, earlier: usize) -> Result<Self, ReadError> {
        if earlier < MAX_SHEETS {
            Ok(Self {
                name,
                rows: BTreeMap::new(),
                is_wider: false,
                is_hidden: false,
                dates: Dates::new(),
            })
        } else {
            Err(too_many(MAX_SHEETS, "sheets"))
        }
    }

    pub fn put(&mut self, row: usize, column: usize, text: &str, usage: &mut Usage) -> Result<(), ReadError> {
        // Text that is not kept takes time all the same.
        usage.text(text.len())?;
        match text.trim() {
            "" => {}
            _ if column >= Self::WIDTH => self.is_wider = true,
            text => {
                let cells = self.rows.entry(row).or_default();
                usage.grow(cells.is_empty().into(), (column + 1).saturating_sub(cells.len()))?;
                cells.resize(cells.len().max(column + 1), String::new());
                unescape_formula(text).clone_into(&mut cells[column]);
            }
        }
        Ok(())
    }

    /// Notes that the cell, which has been put, is a date or a time.
    pub fn mark_date(&mut self, row: usize, column: usize) {
        if let Some(text) = self.rows.get(&row).and_then(|cells| cells.get(column)) {
            self.dates.entry(column).or_default().insert(line(row), text.clone());
        }
    }

    /// Gives the value of a merged cell to each of its rows. A row with nothing of its own stays empty.
    pub fn fill_down(&mut self, rows: Range<usize>, column: usize, usage: &mut Usage) -> Result<(), ReadError> {
        let top = self.rows.get(&rows.start).and_then(|cells| cells.get(column));
        let Some(text) = top.filter(|text| !text.is_empty() && rows.len() > 1).cloned() else {
            return Ok(());
        };
        let is_date = self
            .dates
            .get(&column)
            .is_some_and(|dates| dates.contains_key(&line(rows.start)));
        let below: Vec<usize> = self.rows.range(rows).skip(1).map(|(row, _)| *row).collect();
        usage.grow(0, below.len())?;
        for row in below {
            self.put(row, column, &text, usage)?;
            if is_date {
                self.mark_date(row, column);
            }
        }
        Ok(())
    }

    pub fn table(&self, file: &File, grid: Grid) -> CardTable {
        let mut table = CardTable::new(file, grid);
        table.dates = self.dates.clone();
        table
    }

    /// A sheet has no ragged rows: a note beside the table is one more column.
    pub fn records(&self, usage: &Usage) -> Result<Vec<Record>, ReadError> {
        let width = self.rows.values().map(Vec::len).max().unwrap_or(0);
        usage.clone().table(self.rows.len(), width)?;
        let record = |(row, cells): (&usize, &Vec<String>)| Record {
            line: line(*row),
            cells: cells
                .iter()
                .cloned()
                .chain(std::iter::repeat(String::new()))
                .take(width)
                .collect(),
        };
        Ok(self.rows.iter().map(record).collect())
    }
}

fn line(row: usize) -> u64 {
    (row as u64).saturating_add(1)
}

pub(super) fn unreadable(cause: impl Display) -> ReadError {
    ReadError::whole(format!("the workbook cannot be read: {cause}"))
}
