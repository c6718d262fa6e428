//! One table of cards, with each column matched to a field.

use super::{Mapping, columns};
use crate::{File, ReadError, delimited::Grid, limits::MAX_NAMESAKES};
use muster_card_data::{
    Game, Problem, Row,
    text::{fold, listed},
};
use std::collections::HashMap;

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
        self.fault = columns::fault(&self.grid.header, &self.targets).or_else(|| self.crowded_name());
        let mut taught = game.clone();
        for (_, target, _) in
            self.columns().filter(|(header, _, example)| adaptable && !(header.is_empty() && example.is_empty()))
        {
            taught.learn_column(target);
        }
        match taught.checked() {
            Ok(taught) => *game = taught,
            Err(fault) => self.fault = Some(ReadError::at(self.grid.header.line, fault)),
        }
    }

    fn crowded_name(&self) -> Option<ReadError> {
        let (column, mut counts) = (self.targets.iter().position(|it| it == "name")?, HashMap::<_, usize>::new());
        let row = self.grid.rows.iter().filter(|row| !row.cells[column].is_empty()).find(|row| {
            let count = counts.entry(fold(&row.cells[column])).or_default();
            *count += 1;
            *count > MAX_NAMESAKES
        })?;
        Some(ReadError::at(row.line, format!("a table has {MAX_NAMESAKES} rows of one name at most")))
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

    /// What the player should know about a table that can be read.
    pub fn notices(&self, game: &Game) -> Vec<String> {
        let swallowing = self.grid.rows.iter().filter(|row| row.cells.iter().any(|cell| holds_rows(cell)));
        let stray_quotes = swallowing.map(|row| {
            format!(
                "{}, line {}: a cell seems to hold whole rows. Look for a stray quotation mark",
                self.name, row.line
            )
        });
        self.kept_columns(game).into_iter().chain(stray_quotes.take(20)).collect()
    }

    fn kept_columns(&self, game: &Game) -> Option<String> {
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
            return (Vec::new(), vec![Problem { line: fault.line.unwrap_or(1), message: fault.message.clone() }]);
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
            let name = cells().find(|(key, _)| *key == "name").map_or("", |(_, name)| name);
            let stands_alone = record.cells.len() > 1 && columns::width(&record.cells) == 1;
            let not_a_card = not_a_card(game, name, stands_alone).map(|fault| vec![fault.to_owned()]);
            match spoiled.or(not_a_card).map_or_else(|| Row::read(game, record.line, cells()), Err) {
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

/// Separators with no space after them, which prose does not have.
fn tight_separators(text: &str) -> usize {
    text.as_bytes().windows(2).filter(|pair| b",;|\t".contains(&pair[0]) && pair[1] != b' ').count()
}

fn holds_rows(cell: &str) -> bool {
    cell.contains('\n') && tight_separators(cell) > 3
}

/// Why a row of this name is something other than a card. It `stands_alone` if all its other cells are empty.
fn not_a_card(game: &Game, name: &str, stands_alone: bool) -> Option<&'static str> {
    if ["total", "total:", "totals"].iter().any(|total| name.eq_ignore_ascii_case(total)) {
        return Some("this looks like a row of totals, not a card. Remove it or leave it out");
    }
    if !stands_alone || name.is_empty() {
        return None;
    }
    let is_choice = |word: &str| {
        let word = word.trim_end_matches(':');
        game.fields
            .iter()
            .flat_map(|field| &field.choices)
            .any(|choice| word.strip_suffix('s').unwrap_or(word) == choice)
    };
    if tight_separators(name) > 1 {
        Some("this row seems to use another separator than the header. Write it like the others")
    } else if fold(name).split(' ').all(is_choice) {
        Some("this looks like a heading, not a card. Remove it or leave it out")
    } else {
        None
    }
}
