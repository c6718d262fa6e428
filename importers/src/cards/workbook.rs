//! Excel and OpenDocument workbooks. Every sheet that has a name column is a table.

use super::{CardTable, columns, open_document};
use crate::{
    File, ReadError,
    delimited::{Grid, Record, unguard},
    limits::{MAX_CELLS, MAX_COLUMNS, Used, too_many},
};
use calamine::{Data, Reader, Xlsx};
use muster_card_data::Game;
use std::{collections::BTreeMap, fmt::Display, io::Cursor};

const MAX_SHEETS: usize = 500;

type Tables = (Vec<CardTable>, Vec<String>);

/// Only the rows that are used are kept, so that one stray cell far away costs no more than itself.
pub(super) struct Sheet {
    name: String,
    rows: BTreeMap<usize, Vec<String>>,
    /// It has something further right than is read.
    pub is_wider: bool,
}

impl Sheet {
    /// Cells further right are not read, and a header that reaches this far is refused.
    pub const WIDTH: usize = MAX_COLUMNS + 1;

    pub fn new(name: String, earlier: usize) -> Result<Self, ReadError> {
        if earlier < MAX_SHEETS {
            Ok(Self { name, rows: BTreeMap::new(), is_wider: false })
        } else {
            Err(too_many(MAX_SHEETS, "sheets"))
        }
    }

    pub fn put(&mut self, row: usize, column: usize, text: &str, used: &mut Used) -> Result<(), ReadError> {
        // Text that is not kept takes time all the same.
        used.text(text.len())?;
        match text.trim() {
            "" => {}
            _ if column >= Self::WIDTH => self.is_wider = true,
            text => {
                let cells = self.rows.entry(row).or_default();
                used.grow(cells.is_empty().into(), (column + 1).saturating_sub(cells.len()))?;
                cells.resize(cells.len().max(column + 1), String::new());
                unguard(text).clone_into(&mut cells[column]);
            }
        }
        Ok(())
    }

    /// A sheet has no ragged rows: a note beside the table is one more column.
    fn records(&self, used: &Used) -> Result<Vec<Record>, ReadError> {
        let width = self.rows.values().map(Vec::len).max().unwrap_or(0);
        used.clone().table(self.rows.len(), width)?;
        let record = |(row, cells): (&usize, &Vec<String>)| Record {
            line: (*row as u64).saturating_add(1),
            cells: cells.iter().cloned().chain(std::iter::repeat(String::new())).take(width).collect(),
        };
        Ok(self.rows.iter().map(record).collect())
    }
}

pub(super) fn unreadable(cause: impl Display) -> ReadError {
    ReadError::whole(format!("the workbook cannot be read: {cause}"))
}

/// The tables and any notices, or `None` if the zip, which holds `inside`, is no workbook.
pub(super) fn read(file: &File, inside: &[File], game: &Game, used: &mut Used) -> Result<Option<Tables>, ReadError> {
    let (part, mut stored) = (|name: &str| inside.iter().find(|part| part.name == name), used.clone());
    let mut sheets = match (part("xl/workbook.xml"), part("mimetype").and(part("content.xml"))) {
        (Some(_), _) => excel_sheets(file, inside, &mut stored)?,
        (_, Some(content)) => open_document::sheets(&content.bytes, &mut stored)?,
        _ => return Ok(None),
    };
    sheets.retain(|sheet| !sheet.rows.is_empty());
    used.text(sheets.iter().flat_map(|sheet| sheet.rows.values().flatten()).map(String::len).sum())?;

    let (mut tables, mut notices) = Tables::default();
    for sheet @ Sheet { name, .. } in &sheets {
        if sheet.is_wider {
            notices.push(format!(
                "{}: the sheet {name} has cells past column {MAX_COLUMNS}, which were not read",
                file.name
            ));
        }
        match Grid::new(sheet.records(used)?, &|cells| columns::header_score(game, cells), used)? {
            Some(grid) if sheets.len() == 1 => tables.push(CardTable::new(file, grid)),
            Some(grid) => tables.push(CardTable::new(&File::new(format!("{}, sheet {name}", file.name), []), grid)),
            None => notices.push(format!("{}: the sheet {name} has no name column, and was passed over", file.name)),
        }
    }
    if tables.is_empty() {
        let records = sheets.first().map(|first| first.records(used)).transpose()?.unwrap_or_default();
        let grid =
            Grid::new(records, &columns::width, used)?.ok_or_else(|| ReadError::whole("the workbook is empty"))?;
        return Ok(Some((vec![CardTable::new(file, grid)], Vec::new())));
    }
    Ok(Some((tables, notices)))
}

fn excel_sheets(file: &File, inside: &[File], used: &mut Used) -> Result<Vec<Sheet>, ReadError> {
    // calamine holds every shared string and style at once. Real ones take a few tags each.
    let held = inside.iter().filter(|part| !part.name.starts_with("xl/worksheets/") && part.name.ends_with(".xml"));
    if held.flat_map(|part| &part.bytes).filter(|&&byte| byte == b'<').nth(MAX_CELLS).is_some() {
        return Err(too_many(MAX_CELLS, "tags of shared text and styles"));
    }
    let mut workbook = Xlsx::new(Cursor::new(&file.bytes)).map_err(unreadable)?;
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let sheets = worksheets.enumerate().map(|(earlier, sheet)| Sheet::new(sheet.name.clone(), earlier));
    let (mut sheets, mut seen) = (sheets.collect::<Result<Vec<_>, _>>()?, 0);
    for sheet in &mut sheets {
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            let text = match Data::from(cell.get_value().clone()) {
                Data::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
                    let (year, month, day, ..) = moment.to_ymd_hms_milli();
                    format!("{year}-{month:02}-{day:02}")
                }
                other => other.to_string(),
            };
            let (row, column) = cell.get_position();
            sheet.put(row as usize, column as usize, &text, used)?;
            // Empty cells take no room, but they take time.
            seen += 1;
            if seen > 4 * MAX_CELLS {
                return Err(too_many(MAX_CELLS, "cells"));
            }
        }
    }
    Ok(sheets)
}
