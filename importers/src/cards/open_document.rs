//! Reads the cells of an OpenDocument spreadsheet.
//!
//! calamine is not used for this format. One cell can be repeated any number of times, and calamine expands the repeats
//! before they can be checked against the limits.

use super::{
    damaged_cells,
    sheet::{Sheet, unreadable},
};
use crate::{ReadError, limits::Usage};
use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};
use std::collections::HashSet;

/// The attributes that hold a cell's value. With none, its paragraphs do.
const VALUES: [&str; 5] = ["value", "string-value", "date-value", "time-value", "boolean-value"];

fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, ReadError> {
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .map_while(Result::ok)
        .find(|attribute| attribute.key.local_name().as_ref() == name);
    found
        .map(|attribute| {
            attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map(String::from)
                .map_err(unreadable)
        })
        .transpose()
}

fn count(tag: &BytesStart, name: &str) -> Result<usize, ReadError> {
    attribute(tag, name)?.map_or(Ok(1), |count| count.parse().map_err(unreadable))
}

pub(super) fn sheets(content: &[u8], usage: &mut Usage) -> Result<Vec<Sheet>, ReadError> {
    let mut reader = Reader::from_str(str::from_utf8(content).map_err(unreadable)?);
    reader.config_mut().expand_empty_elements = true;
    let mut sheets = Vec::<Sheet>::new();
    let mut filled = Vec::new();
    let mut row = 0_usize;
    let mut column = 0_usize;
    let mut repeats = 1;
    let mut style = None;
    let mut hidden_styles = HashSet::new();
    let mut merges = Vec::new();
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) => match tag.local_name().as_ref() {
                "style" => style = attribute(&tag, "name")?,
                "table-properties" if attribute(&tag, "display")?.is_some_and(|shown| shown == "false") => {
                    hidden_styles.extend(style.take());
                }
                "shapes" => {
                    reader.read_to_end(tag.name()).map_err(unreadable)?;
                }
                "table" => {
                    let mut sheet = Sheet::new(attribute(&tag, "name")?.unwrap_or_default(), sheets.len())?;
                    sheet.is_hidden = attribute(&tag, "style-name")?.is_some_and(|own| hidden_styles.contains(&own));
                    sheets.push(sheet);
                    row = 0;
                }
                "table-row" => {
                    column = 0;
                    repeats = count(&tag, "number-rows-repeated")?;
                }
                "table-cell" | "covered-table-cell" => {
                    let text = cell(&mut reader, &tag, usage)?;
                    let end = column.saturating_add(count(&tag, "number-columns-repeated")?);
                    if let Some(sheet) = sheets.last_mut().filter(|sheet| !sheet.is_hidden)
                        && !text.trim().is_empty()
                    {
                        let is_date = attribute(&tag, "date-value")?
                            .or(attribute(&tag, "time-value")?)
                            .is_some();
                        let height = count(&tag, "number-rows-spanned")?;
                        sheet.is_wider |= end > Sheet::WIDTH;
                        for column in column..end.min(Sheet::WIDTH) {
                            usage.text(text.len())?;
                            filled.push((column, text.clone(), is_date));
                            if height > 1 {
                                merges.push((row..row.saturating_add(height), column));
                            }
                        }
                    }
                    column = end;
                }
                _ => {}
            },
            Event::End(tag) if tag.local_name().as_ref() == "table-row" => {
                let end = row.saturating_add(repeats);
                if let Some(sheet) = sheets.last_mut()
                    && !filled.is_empty()
                {
                    for row in row..end {
                        for (column, text, is_date) in &filled {
                            sheet.put(row, *column, text, usage)?;
                            if *is_date {
                                sheet.mark_date(row, *column);
                            }
                        }
                    }
                }
                row = end;
                filled = Vec::new();
            }
            Event::End(tag) if tag.local_name().as_ref() == "table" => {
                if let Some(sheet) = sheets.last_mut() {
                    for (rows, column) in merges.drain(..) {
                        sheet.fill_down(rows, column, usage)?;
                    }
                }
            }
            Event::Eof => return Ok(sheets),
            _ => {}
        }
    }
}

/// A comment or a drawing, which is anchored to a cell or to one of its paragraphs.
fn is_comment_or_drawing(tag: &BytesStart, depth: usize) -> bool {
    match tag.local_name().as_ref() {
        "annotation" | "frame" | "custom-shape" => true,
        "p" | "h" | "list" => false,
        _ => depth == 0,
    }
}

/// Reads up to the end of the cell that `start` opens.
fn cell(reader: &mut Reader<&[u8]>, start: &BytesStart, usage: &mut Usage) -> Result<String, ReadError> {
    let mut text = String::new();
    let mut depth = 0_usize;
    let mut has_paragraph = false;
    loop {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) if is_comment_or_drawing(&tag, depth) => {
                reader.read_to_end(tag.name()).map_err(unreadable)?;
            }
            Event::Start(tag) => {
                depth += 1;
                match tag.local_name().as_ref() {
                    "p" if has_paragraph => text.push('\n'),
                    "p" => has_paragraph = true,
                    "line-break" => text.push('\n'),
                    "tab" => text.push('\t'),
                    "s" => {
                        let spaces = count(&tag, "c")?;
                        usage.text(spaces)?;
                        text += &" ".repeat(spaces);
                    }
                    _ => {}
                }
            }
            Event::Text(part) if depth > 0 => text += &part.xml10_content(),
            Event::GeneralRef(name) => text += &unescape(&format!("&{};", &*name)).map_err(unreadable)?,
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) => break,
            Event::Eof => return Err(unreadable("it ends in the middle of a cell")),
            _ => {}
        }
    }
    // A formula that failed may still have the value 0.
    if damaged_cells::is_error(text.trim()) {
        return Ok(text.trim().to_owned());
    }
    for name in VALUES {
        if let Some(value) = attribute(start, name)?.filter(|value| !value.is_empty()) {
            if name == "value"
                && let Ok(number) = value.parse::<f64>()
            {
                return Ok(number.to_string());
            }
            return Ok(value);
        }
    }
    Ok(text.trim().to_owned())
}
