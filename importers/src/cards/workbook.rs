//! Reads Excel and OpenDocument workbooks. Every visible sheet that has a name column becomes a table.

use super::{
    CardTable, columns, open_document,
    sheet::{Sheet, unreadable},
};
use crate::{
    File, ReadError,
    delimited::{Grid, HeaderScore},
    limits::{MAX_CELLS, MAX_COLUMNS, Usage, too_many},
};
use calamine::{Data, Reader, SheetVisible, Xlsx};
use std::io::Cursor;

type Tables = (Vec<CardTable>, Vec<String>);

/// The tables and any notices, or `None` if the zip, which holds `inside`, is no workbook.
pub(super) fn read(
    file: &File,
    inside: &[File],
    score: HeaderScore,
    usage: &mut Usage,
) -> Result<Option<Tables>, ReadError> {
    let part = |name: &str| inside.iter().find(|part| part.name == name);
    let mut stored = usage.clone();
    let mut sheets = match (part("xl/workbook.xml"), part("mimetype").and(part("content.xml"))) {
        (Some(_), _) => excel_sheets(file, inside, &mut stored)?,
        (_, Some(content)) => open_document::sheets(&content.bytes, &mut stored)?,
        _ => return Ok(None),
    };
    let mut tables = Vec::new();
    let mut notices = Vec::new();
    for Sheet { name, .. } in sheets.extract_if(.., |sheet| sheet.is_hidden) {
        notices.push(format!(
            "{}: the sheet {name} is hidden, and was passed over",
            file.name
        ));
    }
    if inside.iter().any(hides_cells) {
        notices.push(format!(
            "{}: hidden rows and columns were read like the others",
            file.name
        ));
    }
    sheets.retain(|sheet| !sheet.rows.is_empty());
    usage.text(
        sheets
            .iter()
            .flat_map(|sheet| sheet.rows.values().flatten())
            .map(String::len)
            .sum(),
    )?;

    let mut nameless = Vec::new();
    for sheet @ Sheet { name, .. } in &sheets {
        if sheet.is_wider {
            notices.push(format!(
                "{}: the sheet {name} has cells past column {MAX_COLUMNS}, which were not read",
                file.name
            ));
        }
        match Grid::new(sheet.records(usage)?, score, usage)? {
            Some(grid) if sheets.len() == 1 => tables.push(sheet.table(file, grid)),
            Some(grid) => tables.push(sheet.table(&File::new(format!("{}, sheet {name}", file.name), []), grid)),
            None => nameless.push(sheet),
        }
    }
    // With no header that we know, the first sheet is offered for the player to map.
    if tables.is_empty() {
        let empty = || ReadError::whole("the workbook is empty, apart from any hidden sheets");
        if nameless.is_empty() {
            return Err(empty());
        }
        let first = nameless.remove(0);
        tables.push(first.table(
            file,
            Grid::new(first.records(usage)?, &columns::width, usage)?.ok_or_else(empty)?,
        ));
    }
    for Sheet { name, .. } in nameless {
        notices.push(format!(
            "{}: the sheet {name} has no name column, and was passed over",
            file.name
        ));
    }
    Ok(Some((tables, notices)))
}

fn mentions(part: &File, words: &[&str]) -> bool {
    let holds_cells = part.name.starts_with("xl/worksheets/") || part.name == "content.xml";
    holds_cells && str::from_utf8(&part.bytes).is_ok_and(|text| words.iter().any(|word| text.contains(word)))
}

fn hides_cells(part: &File) -> bool {
    mentions(
        part,
        &[
            " hidden=\"1\"",
            " hidden=\"true\"",
            ":visibility=\"collapse\"",
            ":visibility=\"filter\"",
        ],
    )
}

fn excel_sheets(file: &File, inside: &[File], usage: &mut Usage) -> Result<Vec<Sheet>, ReadError> {
    // calamine holds every shared string and style at once. Real ones take a few tags each.
    let held = inside
        .iter()
        .filter(|part| !part.name.starts_with("xl/worksheets/") && part.name.ends_with(".xml"));
    if held
        .flat_map(|part| &part.bytes)
        .filter(|&&byte| byte == b'<')
        .nth(MAX_CELLS)
        .is_some()
    {
        return Err(too_many(MAX_CELLS, "tags of shared text and styles"));
    }
    let mut workbook = Xlsx::new(Cursor::new(&file.bytes)).map_err(unreadable)?;
    let worksheets = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let sheets = worksheets.enumerate().map(|(earlier, sheet)| {
        let mut own = Sheet::new(sheet.name.clone(), earlier)?;
        own.is_hidden = sheet.visible != SheetVisible::Visible;
        Ok(own)
    });
    let mut sheets = sheets.collect::<Result<Vec<_>, ReadError>>()?;
    let mut seen = 0;
    // Merged cells take a second reading of each sheet.
    let has_merges = inside.iter().any(|part| mentions(part, &["mergeCell"]));
    for sheet in sheets.iter_mut().filter(|sheet| !sheet.is_hidden) {
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            let value = Data::from(cell.get_value().clone());
            let is_date = matches!(value, Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_));
            let text = match value {
                Data::DateTime(moment) if (0.0..1.0).contains(&moment.as_f64()) => {
                    let (_, _, _, hour, minute, ..) = moment.to_ymd_hms_milli();
                    format!("{hour}:{minute:02}")
                }
                Data::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
                    let (year, month, day, ..) = moment.to_ymd_hms_milli();
                    format!("{year}-{month:02}-{day:02}")
                }
                other => other.to_string(),
            };
            let (row, column) = cell.get_position();
            sheet.put(row as usize, column as usize, &text, usage)?;
            if is_date {
                sheet.mark_date(row as usize, column as usize);
            }
            // Empty cells take no room, but they take time.
            seen += 1;
            if seen > 4 * MAX_CELLS {
                return Err(too_many(MAX_CELLS, "cells"));
            }
        }
        drop(reader);
        if has_merges {
            for merged in workbook.merge_cells_by_sheet_name(&sheet.name).map_err(unreadable)? {
                let rows = merged.start.0 as usize..(merged.end.0 as usize).saturating_add(1);
                sheet.fill_down(rows, merged.start.1 as usize, usage)?;
            }
        }
    }
    Ok(sheets)
}
