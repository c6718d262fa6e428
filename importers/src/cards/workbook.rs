//! Excel and OpenDocument workbooks. Every sheet that has a name column is a table.

use super::{CardTable, columns};
use crate::{
    File, ReadError,
    delimited::{Grid, Record, unguard},
};
use calamine::{Data, Ods, Reader, Xlsx};
use muster_card_data::Game;
use std::{collections::BTreeMap, error::Error, io::Cursor};

/// Cells further right are not read, and a header that reaches this far is refused.
const MAX_WIDTH: usize = 201;

/// A sheet's name, and its cells by row and column.
type Sheet = (String, Vec<((usize, usize), Data)>);
type Tables = (Vec<CardTable>, Vec<String>);

/// The tables and any notices, or `None` if the zip, which holds `inside`, is no workbook.
pub(super) fn read(file: &File, inside: &[File], game: &Game) -> Result<Option<Tables>, ReadError> {
    let has = |name: &str| inside.iter().any(|part| part.name == name);
    let sheets = match (has("xl/workbook.xml"), has("content.xml") && has("mimetype")) {
        (true, _) => excel_sheets(&file.bytes),
        (_, true) => open_document_sheets(&file.bytes),
        _ => return Ok(None),
    };
    let sheets = sheets.map_err(|error| ReadError::whole(format!("the workbook cannot be read: {error}")))?;
    let sheets: Vec<(String, Vec<Record>)> =
        sheets.into_iter().map(|(name, cells)| (name, records(cells))).filter(|(_, rows)| !rows.is_empty()).collect();

    let (mut tables, mut notices) = Tables::default();
    for (name, records) in &sheets {
        match Grid::new(records.clone(), &|cells| columns::header_score(game, cells)) {
            Some(grid) if sheets.len() == 1 => tables.push(CardTable::new(file, grid)),
            Some(grid) => tables.push(CardTable::new(&File::new(format!("{}, sheet {name}", file.name), []), grid)),
            None => notices.push(format!("{}: the sheet {name} has no name column, and was passed over", file.name)),
        }
    }
    if tables.is_empty() {
        let grid = sheets.into_iter().find_map(|(_, records)| Grid::new(records, &columns::width));
        return Ok(Some((
            vec![CardTable::new(file, grid.ok_or_else(|| ReadError::whole("the workbook is empty"))?)],
            Vec::new(),
        )));
    }
    Ok(Some((tables, notices)))
}

/// Cell by cell, so that one stray cell far away costs no more than itself.
fn excel_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Box<dyn Error>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    let sheet = |name: String| {
        let (mut reader, mut cells) = (workbook.worksheet_cells_reader(&name)?, Vec::new());
        while let Some(cell) = reader.next_cell()? {
            let (row, column) = cell.get_position();
            cells.push(((row as usize, column as usize), cell.get_value().clone().into()));
        }
        Ok((name, cells))
    };
    names.into_iter().map(sheet).collect()
}

fn open_document_sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Box<dyn Error>> {
    let sheets = Ods::new(Cursor::new(bytes))?.worksheets().into_iter().map(|(name, range)| {
        let (top, left) = range.start().unwrap_or_default();
        (
            name,
            range
                .used_cells()
                .map(|(row, column, value)| ((row + top as usize, column + left as usize), value.clone()))
                .collect(),
        )
    });
    Ok(sheets.collect())
}

fn records(cells: Vec<((usize, usize), Data)>) -> Vec<Record> {
    let mut rows: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for ((row, column), value) in
        cells.into_iter().filter(|((_, column), value)| *column < MAX_WIDTH && *value != Data::Empty)
    {
        let row = rows.entry(row).or_default();
        row.resize(row.len().max(column + 1), String::new());
        row[column] = match value {
            Data::DateTime(moment) => {
                let (year, month, day, ..) = moment.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            other => unguard(other.to_string().trim()).to_owned(),
        };
    }
    // A sheet has no ragged rows: a note beside the table is one more column.
    let width = rows.values().map(Vec::len).max().unwrap_or(0);
    let record = |(row, mut cells): (usize, Vec<String>)| {
        cells.resize(width, String::new());
        Record { line: row as u64 + 1, cells }
    };
    rows.into_iter().map(record).collect()
}
