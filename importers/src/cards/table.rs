//! One table of cards, with each column matched to a field.

use super::{Mapping, columns};
use crate::{File, ReadError, delimited::Grid};
use muster_card_data::{Game, Problem, Row, text::listed};

/// What a spreadsheet leaves in a cell that it took for a formula.
const SPREADSHEET_ERRORS: [&str; 8] = ["#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#ERROR!", "#NUM!", "#NULL!"];

#[derive(Clone, Debug)]
pub struct CardTable {
    /// The file's name, and the sheet's if there are several.
    pub name: String,
    pub(super) grid: Grid,
    /// The field that each column fills: empty for a column that is left out.
    targets: Vec<String>,
    fault: Option<ReadError>,
    /// A Lackey table or an OCTGN set, whose columns are the game's own and never the player's counts.
    pub(super) from_plugin: bool,
    pub(super) in_folder: bool,
}

impl CardTable {
    pub(super) fn new(file: &File, grid: Grid) -> Self {
        Self {
            name: file.name.clone(),
            grid,
            targets: Vec::new(),
            fault: None,
            from_plugin: false,
            in_folder: file.in_folder,
        }
    }

    pub(super) fn match_columns(&mut self, game: &mut Game, adaptable: bool, mapping: &Mapping) {
        self.targets = columns::targets(game, &self.grid.header.cells, mapping, !self.from_plugin);
        self.fault = columns::fault(&self.grid.header, &self.targets);
        for (_, target, _) in
            self.columns().filter(|(header, _, example)| adaptable && !(header.is_empty() && example.is_empty()))
        {
            game.learn_column(target);
        }
    }

    /// Each column's header, the field that it fills, and its first cell that is not empty.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let example =
            |column: usize| self.grid.rows.iter().map(|row| row.cells[column].as_str()).find(|cell| !cell.is_empty());
        let columns = self.grid.header.cells.iter().zip(&self.targets).enumerate();
        columns.map(move |(column, (header, target))| {
            (header.as_str(), target.as_str(), example(column).unwrap_or_default())
        })
    }

    /// Says which columns the game does not know.
    pub fn notice(&self, game: &Game) -> Option<String> {
        let is_kept = |target: &str| {
            !target.is_empty()
                && !columns::is_known(game, target)
                && !["imagefile", "guid"].contains(&target.to_lowercase().as_str())
        };
        let kept: Vec<&str> = self
            .columns()
            .filter(|(_, target, example)| is_kept(target) && !example.is_empty())
            .map(|(_, target, _)| target)
            .collect();
        (!kept.is_empty() && self.fault.is_none())
            .then(|| format!("{}: kept with the cards, but not used in play: {}", self.name, listed(&kept, "and")))
    }

    pub fn row_count(&self) -> usize {
        self.grid.rows.len() + self.grid.problems.len()
    }

    /// The good rows, and everything that is wrong with the others. `on_row` is called for each.
    pub fn rows(&self, game: &Game, mut on_row: impl FnMut()) -> (Vec<Row>, Vec<Problem>) {
        if let Some(fault) = &self.fault {
            return (Vec::new(), vec![Problem { line: self.grid.header.line, message: fault.message.clone() }]);
        }
        let keys: Vec<&str> =
            self.targets.iter().map(|target| game.field(target).map_or(target, |field| &field.key).as_str()).collect();
        let (mut rows, mut problems) = (Vec::new(), self.grid.problems.clone());
        for record in &self.grid.rows {
            let cells =
                || keys.iter().copied().zip(record.cells.iter().map(String::as_str)).filter(|(key, _)| !key.is_empty());
            let spoiled = cells().find(|(_, cell)| SPREADSHEET_ERRORS.contains(cell)).map(|(field, cell)| {
                vec![format!(
                    "{field} is {cell}: the spreadsheet took the text for a formula. Type it again after an apostrophe"
                )]
            });
            let is_total = cells().any(|(key, cell)| {
                key == "name" && ["total", "total:", "totals"].contains(&cell.to_lowercase().as_str())
            });
            let sum = is_total
                .then(|| vec!["this looks like a row of totals, not a card. Remove it or leave it out".to_owned()]);
            match spoiled.or(sum).map_or_else(|| Row::read(game, record.line, cells()), Err) {
                Ok(row) => rows.push(row),
                Err(faults) => {
                    problems.extend(faults.into_iter().map(|message| Problem { line: record.line, message }))
                }
            }
            on_row();
        }
        (rows, problems)
    }
}
