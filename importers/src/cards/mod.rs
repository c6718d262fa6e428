//! Card tables.

mod columns;
mod write;

pub use write::{CardFormat, write_cards};

use crate::{
    File, ReadError,
    delimited::{self, Grid},
};
use muster_card_data::{Game, Problem, Row, text::listed};

/// What a spreadsheet leaves in a cell that it took for a formula.
const SPREADSHEET_ERRORS: [&str; 8] = ["#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#ERROR!", "#NUM!", "#NULL!"];

/// A file's rows, each column matched to a field or kept under its own header.
#[derive(Clone, Debug)]
pub struct CardTable {
    grid: Grid,
    /// The field that each column fills.
    targets: Vec<String>,
    notices: Vec<String>,
}

impl CardTable {
    pub fn read(game: &Game, file: &File) -> Result<Self, ReadError> {
        let decoded = file.decode()?;
        if decoded.text.trim().is_empty() {
            return Err(ReadError::whole("the file is empty"));
        }
        let no_header = || {
            ReadError::at(
                1,
                "no column is called \"name\". The table needs a header row, such as: name,type,side,flags",
            )
        };
        let grid = delimited::read(&decoded.text, &|cells| columns::header_score(game, cells)).ok_or_else(no_header)?;
        let targets = columns::targets(game, &grid.header)?;
        let mut notices: Vec<String> = decoded.notice.into_iter().collect();
        let is_used = |column: usize| grid.rows.iter().any(|row| !row.cells[column].is_empty());
        let kept: Vec<&String> = (0..targets.len())
            .filter(|&column| is_used(column) && !columns::is_known(game, &targets[column]))
            .map(|column| &targets[column])
            .collect();
        if !kept.is_empty() {
            notices.push(format!("kept with the cards, but not used in play: {}", listed(&kept, "and")));
        }
        Ok(Self { grid, targets, notices })
    }

    /// Things that the player should know, although nothing is wrong.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// The good rows, and everything that is wrong with the others.
    pub fn rows(&self, game: &Game) -> (Vec<Row>, Vec<Problem>) {
        let (mut rows, mut problems) = (Vec::new(), self.grid.problems.clone());
        for record in &self.grid.rows {
            let cells = || self.targets.iter().map(String::as_str).zip(record.cells.iter().map(String::as_str));
            let spoiled = cells().find(|(_, cell)| SPREADSHEET_ERRORS.contains(cell)).map(|(field, cell)| {
                vec![format!(
                    "{field} is {cell}: the spreadsheet took the text for a formula. Type it again after an apostrophe"
                )]
            });
            match spoiled.map_or_else(|| Row::read(game, record.line, cells()), Err) {
                Ok(row) => rows.push(row),
                Err(faults) => {
                    problems.extend(faults.into_iter().map(|message| Problem { line: record.line, message }))
                }
            }
        }
        (rows, problems)
    }
}
