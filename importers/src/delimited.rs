//! Reads and writes CSV and similar tables, whose separator may be a comma, a tab, a semicolon or a bar.

use crate::{
    ReadError,
    limits::{MAX_CELLS, MAX_COLUMNS, Usage, too_many},
};
use muster_card_data::{Cells, Problem, text::field_key};
use std::{borrow::Cow, collections::HashMap};

const SEPARATORS: [u8; 4] = [b',', b'\t', b';', b'|'];
/// How far down a header is looked for, below titles and notes.
const MAX_PREAMBLE: usize = 30;
const MAX_PREAMBLE_BYTES: usize = 256 << 10;

/// One row of any table.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Record {
    pub line: u64,
    pub cells: Vec<String>,
}

/// The rows under a header.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Grid {
    pub header: Record,
    pub rows: Vec<Record>,
    /// Rows that could not be split into the header's columns.
    pub problems: Vec<Problem>,
    /// The lines of titles and comments.
    pub passed_over: Vec<u64>,
}

/// How much a row looks like the header wanted: 0 for not at all.
pub(crate) type HeaderScore<'a> = &'a dyn Fn(&[String]) -> usize;

/// Finds the separator and the header that fit best, or `None` if no row scores as a header.
pub(crate) fn read(text: &str, score: HeaderScore, usage: &mut Usage) -> Result<Option<Grid>, ReadError> {
    let declared = text
        .trim_start_matches('"')
        .strip_prefix("sep=")
        .and_then(|rest| rest.bytes().next());
    let top = text.trim_start_matches('\n');
    let top = &top[..top.floor_char_boundary(MAX_PREAMBLE_BYTES)];
    let top = &top[..top
        .match_indices('\n')
        .nth(4 * MAX_PREAMBLE)
        .map_or(top.len(), |(at, _)| at)];
    let fit = |separator: u8, quoting: bool| {
        best_header(&split(top, separator, quoting, &mut Usage::default()).ok()?.0, score).map(|(_, score)| score)
    };
    let likeliest = || {
        SEPARATORS
            .into_iter()
            .rev()
            .max_by_key(|&separator| fit(separator, true))
    };
    let separator = declared.filter(u8::is_ascii).or_else(likeliest).unwrap_or(b',');
    let quoting = !is_lackey(text);
    if fit(separator, quoting).is_none() {
        return Ok(None);
    }
    let (records, unclosed) = split(text, separator, quoting, &mut usage.clone())?;
    Ok(Grid::new(records, score, usage)?.map(|mut grid| {
        grid.problems
            .extend(unclosed.into_iter().filter(|problem| problem.line >= grid.header.line));
        grid
    }))
}

/// Lackey never quotes, so in its tables a quotation mark is part of the text.
pub(crate) fn is_lackey(text: &str) -> bool {
    text.trim_start()
        .get(..18)
        .is_some_and(|start| start.eq_ignore_ascii_case("name\tset\timagefile"))
}

fn best_header(records: &[Record], score: HeaderScore) -> Option<(usize, usize)> {
    let scored = records
        .iter()
        .take(MAX_PREAMBLE)
        .map(|record| score(&record.cells))
        .enumerate();
    scored
        .filter(|&(_, score)| score > 0)
        .min_by_key(|&(_, score)| std::cmp::Reverse(score))
}

impl Grid {
    /// A table of rows that each name their own columns. Of a column named twice in a row, the later cell counts.
    /// `allow` is told the line, and the rows and columns so far, as the table grows.
    pub fn of_pairs<E>(
        mut header: Record,
        rows: impl IntoIterator<Item = (u64, Cells)>,
        mut allow: impl FnMut(u64, usize, usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut columns: HashMap<String, usize> = header.cells.iter().map(|name| field_key(name)).zip(0..).collect();
        let mut records = Vec::new();
        for (line, pairs) in rows {
            let mut cells = Vec::new();
            for (name, cell) in pairs {
                let column = *columns.entry(field_key(&name)).or_insert_with(|| {
                    header.cells.push(name);
                    header.cells.len() - 1
                });
                allow(line, records.len() + 1, header.cells.len())?;
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = cell;
            }
            allow(line, records.len() + 1, header.cells.len())?;
            records.push(Record { line, cells });
        }
        for row in &mut records {
            row.cells.resize(header.cells.len(), String::new());
        }
        Ok(Self {
            header,
            rows: records,
            ..Self::default()
        })
    }

    /// As [`Self::of_pairs`], for the rows of a player's file.
    pub fn of_read_pairs(
        header: Record,
        rows: impl IntoIterator<Item = (u64, Cells)>,
        usage: &mut Usage,
    ) -> Result<Self, ReadError> {
        let grid = Self::of_pairs(header, rows, |line, rows, columns| match columns {
            ..=MAX_COLUMNS => usage.clone().table(rows, columns),
            _ => Err(too_wide(line)),
        })?;
        usage.table(grid.rows.len(), grid.header.cells.len()).map(|()| grid)
    }

    /// Drops what is above the header, and the blank, ruled and repeated rows below it.
    pub fn new(mut records: Vec<Record>, score: HeaderScore, usage: &mut Usage) -> Result<Option<Self>, ReadError> {
        let Some((index, _)) = best_header(&records, score) else {
            return Ok(None);
        };
        let rows = records.split_off(index + 1);
        let mut grid = Self {
            header: records.swap_remove(index),
            ..Self::default()
        };
        let is_title = |record: &&Record| {
            record
                .cells
                .iter()
                .any(|cell| !is_divider(cell) && !cell.starts_with("sep="))
        };
        grid.passed_over = records.iter().filter(is_title).map(|record| record.line).collect();
        if grid.header.cells.len() > MAX_COLUMNS && grid.header.cells[MAX_COLUMNS..].iter().any(|cell| !cell.is_empty())
        {
            return Err(too_wide(grid.header.line));
        }
        usage.table(rows.len(), grid.header.cells.len())?;
        let width = grid.header.cells.len();
        for mut row in rows {
            let repeats_header = row.cells.len() == width
                && row
                    .cells
                    .iter()
                    .zip(&grid.header.cells)
                    .all(|(cell, header)| cell.eq_ignore_ascii_case(header));
            let filled = row
                .cells
                .iter()
                .rposition(|cell| !cell.is_empty())
                .map_or(0, |last| last + 1);
            let is_comment = filled == 1
                && (row.cells[0].starts_with("# ")
                    || row.cells[0].starts_with("//")
                    || row.cells[0].starts_with("```"));
            if is_comment {
                grid.passed_over.push(row.line);
            }
            if row.cells.iter().all(|cell| is_divider(cell)) || repeats_header && width > 1 || is_comment {
                continue;
            }
            if filled > width {
                let message = format!(
                    "the row has {filled} cells, but the header has {width}. Put quotation marks round any text that holds the separator"
                );
                grid.problems.push(Problem {
                    line: row.line,
                    message,
                });
            } else {
                row.cells.resize(width, String::new());
                grid.rows.push(row);
            }
        }
        Ok(Some(grid))
    }
}

fn is_divider(cell: &str) -> bool {
    cell.chars().all(|c| matches!(c, '-' | '=' | '_' | ':' | ' '))
}

fn too_wide(line: u64) -> ReadError {
    ReadError::at(line, format!("a table has {MAX_COLUMNS} columns at most"))
}

/// Splits the text into records. A record with an unclosed quotation mark, which takes in later lines, is returned as a
/// problem.
fn split(
    text: &str,
    separator: u8,
    quoting: bool,
    usage: &mut Usage,
) -> Result<(Vec<Record>, Vec<Problem>), ReadError> {
    // The reader sets memory aside for each cell of a row before the row can be counted.
    if text.len() > 2 * MAX_CELLS
        && text
            .bytes()
            .filter(|&byte| byte == separator)
            .nth(2 * MAX_CELLS)
            .is_some()
    {
        return Err(too_many(MAX_CELLS, "cells"));
    }
    let text = if quoting {
        without_spaces_before_quotes(text, separator.into())
    } else {
        text.into()
    };
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .quoting(quoting)
        .from_reader(text.as_bytes());
    let mut records = Vec::new();
    let mut problems = Vec::new();
    let mut record = csv::ByteRecord::new();
    let mut start = 0;
    let mut line = 1;
    // Reading from memory, with rows of any length, cannot fail.
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        let raw = &text.as_bytes()[start..reader.position().byte() as usize];
        start += raw.len();
        usage.table(1, record.len())?;
        let first_line = line + raw.iter().take_while(|&&byte| byte == b'\n').count() as u64;
        let count = |wanted: u8| raw.iter().filter(|&&byte| byte == wanted).count() as u64;
        line += count(b'\n');
        if quoting && count(b'"') % 2 == 1 && record.iter().any(|cell| cell.contains(&b'\n')) {
            let message = "a quotation mark opens a cell here and is never closed".to_owned();
            problems.push(Problem {
                line: first_line,
                message,
            });
        } else {
            let cells = record.iter().map(|cell| String::from_utf8_lossy(cell));
            let cells = cells.map(|cell| {
                if quoting {
                    unescape_formula(cell.trim())
                } else {
                    cell.trim()
                }
                .to_owned()
            });
            records.push(Record {
                line: first_line,
                cells: cells.collect(),
            });
        }
    }
    Ok((records, problems))
}

/// Removes spaces at the start of each cell, so that `a, "b, c"` is read as two cells.
fn without_spaces_before_quotes(text: &str, separator: char) -> Cow<'_, str> {
    if !text.contains(" \"") {
        return text.into();
    }
    let mut tidy = String::with_capacity(text.len());
    let mut quoted = false;
    let mut at_start = true;
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        if at_start && letter == ' ' {
            continue;
        }
        tidy.push(letter);
        match letter {
            '"' if quoted => {
                quoted = letters
                    .next_if_eq(&'"')
                    .inspect(|&escaped| tidy.push(escaped))
                    .is_some()
            }
            '"' => quoted = at_start,
            _ => {}
        }
        at_start = !quoted && (letter == separator || letter == '\n');
    }
    tidy.into()
}

fn looks_like_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'')
        .trim_start()
        .starts_with(['=', '+', '-', '@'])
        && !cell
            .strip_prefix('-')
            .is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.'))
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula, such as `+2 firepower`.
pub(crate) fn escape_formula(cell: &str) -> Cow<'_, str> {
    if looks_like_formula(cell) {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}

pub(crate) fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| looks_like_formula(rest))
        .unwrap_or(cell)
}

/// Writes CSV. A cell that looks like a formula is escaped, so that no spreadsheet runs it.
pub fn write<Cell: AsRef<str>>(rows: impl IntoIterator<Item = Vec<Cell>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        let written = writer.write_record(row.iter().map(|cell| escape_formula(cell.as_ref()).into_owned()));
        written.expect("writing rows of any length to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
