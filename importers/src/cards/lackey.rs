//! Reads and writes LackeyCCG's card tables, and reads the deck zones of its plugins.

use super::{CardTable, output_table::OutputTable};
use crate::delimited::Record;
use muster_card_data::Problem;
use quick_xml::escape::unescape;

/// A row is one line with no quoting, so this stands for a line break in a cell.
const LINE_BREAK: &str = " ¶ ";

/// The deck zones, if `text` is a `plugininfo.txt`. That file only looks like XML.
pub(super) fn zones(text: &str) -> Option<Vec<String>> {
    pattern!(ZONE = r"(?is)<deckzone>.*?<label>\s*(.*?)\s*</label>");
    let label = |text: &str| unescape(text).unwrap_or(text.into()).into_owned();
    Some(ZONE.captures_iter(text).map(|zone| label(&zone[1])).collect::<Vec<_>>()).filter(|zones| !zones.is_empty())
}

pub(super) fn restore(table: &mut CardTable) {
    table.from_plugin = true;
    // Only a spreadsheet's quoting can have broken a row in two, and Lackey would not read that either.
    let is_broken = |row: &mut Record| {
        row.cells[0].matches('"').count() % 2 == 1
            && row.cells[0].starts_with('"')
            && row.cells[1..].iter().all(String::is_empty)
    };
    for row in table.grid.rows.extract_if(.., is_broken) {
        table.grid.problems.push(Problem {
            line: row.line,
            message: "a cell runs over two lines, which a Lackey table cannot hold".to_owned(),
        });
    }
    for cell in table
        .grid
        .rows
        .iter_mut()
        .flat_map(|row| &mut row.cells)
        .filter(|cell| cell.contains(LINE_BREAK))
    {
        *cell = cell.replace(LINE_BREAK, "\n");
    }
}

/// An image file's name as it is looked up: in lower case, without its extension.
pub(super) fn picture_stem(name: &str) -> String {
    let name = name.trim().to_lowercase();
    [".jpg", ".jpeg", ".png", ".gif", ".webp"]
        .iter()
        .find_map(|ending| name.strip_suffix(ending))
        .unwrap_or(&name)
        .to_owned()
}

pub(super) fn write(table: &OutputTable) -> String {
    let line = |cells: &Vec<String>| {
        cells
            .iter()
            .map(|cell| cell.replace('\n', LINE_BREAK).replace('\t', " "))
            .collect::<Vec<_>>()
            .join("\t")
            + "\n"
    };
    std::iter::once(&table.headers).chain(&table.rows).map(line).collect()
}
