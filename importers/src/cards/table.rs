//! One table of cards, with each column matched to a field.

use super::{
    Mapping, columns,
    damaged_cells::{ColumnCheck, Dates},
    headers::{self, Origin},
};
use crate::{
    File, ReadError,
    delimited::{Grid, Record},
    limits::MAX_NAMESAKES,
};
use muster_card_data::{
    Game, Problem, Row,
    text::{capitalized, field_key, fold, listed},
};
use std::collections::{HashMap, HashSet};

/// How many things a notice names.
const MAX_NAMED: usize = 20;

/// One table of a [`CardSource`](super::CardSource), with each column matched to a field of the game.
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
    /// Whether the file says that Muster wrote it.
    pub(super) is_export: bool,
    pub(super) dates: Dates,
    /// Messages about the parts of the file that could not be used.
    pub(super) remarks: Vec<String>,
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
            is_export: false,
            dates: Dates::new(),
            remarks: Vec::new(),
        }
    }

    pub(super) fn match_columns(&mut self, game: &mut Game, adaptable: bool, mapping: &Mapping) {
        self.targets = columns::targets(game, &self.grid.header.cells, mapping, self.from_plugin);
        self.fault = columns::fault(&self.grid.header, &self.targets).or_else(|| self.too_many_namesakes());
        let mut extended = game.clone();
        let origin = Origin::of(&self.grid.header.cells[..self.targets.len()], self.from_plugin);
        for (header, target, _) in self
            .columns()
            .filter(|(header, _, example)| adaptable && !(header.is_empty() && example.is_empty()))
        {
            let is_renamed = header != target && matches!(target, "set" | "number" | "rarity");
            origin.declare_field(
                &mut extended,
                &if is_renamed {
                    capitalized(target)
                } else {
                    target.to_owned()
                },
            );
        }
        if origin != Origin::Other
            && extended.fields[game.fields.len()..]
                .iter()
                .any(|field| !field.per_printing)
        {
            let varying = self.varying_between_copies();
            for field in extended.fields[game.fields.len()..]
                .iter_mut()
                .filter(|field| varying.contains(&field.key))
            {
                field.per_printing = true;
            }
        }
        match extended.checked() {
            Ok(extended) => *game = extended,
            Err(fault) => self.fault = Some(ReadError::at(self.grid.header.line, fault)),
        }
    }

    /// The keys of the columns in which two rows of one name, set and number differ.
    fn varying_between_copies(&self) -> HashSet<String> {
        let place = ["name", "set", "number"].map(|key| self.targets.iter().position(|target| target == key));
        let [Some(name), Some(set), Some(number)] = place else {
            return HashSet::new();
        };
        let mut firsts = HashMap::new();
        let mut varying = HashSet::new();
        for Record { cells, .. } in self.grid.rows.iter().filter(|row| !row.cells[number].is_empty()) {
            let first = *firsts
                .entry([&cells[name], &cells[set], &cells[number]])
                .or_insert(cells);
            varying.extend((0..self.targets.len()).filter(|&column| cells[column] != first[column]));
        }
        varying
            .into_iter()
            .map(|column| field_key(&self.targets[column]))
            .collect()
    }

    /// An export has all the game's columns, and imports back even if it has no cards.
    pub(super) fn may_be_export(&self, game: &Game) -> bool {
        self.is_export || !game.fields.is_empty() && self.grid.header.cells.len() > game.fields.len()
    }

    pub(super) fn has_names(&self, game: &Game, mapping: &Mapping) -> bool {
        columns::header_score(game, mapping, &self.grid.header.cells) > 0
    }

    fn too_many_namesakes(&self) -> Option<ReadError> {
        let column = self.targets.iter().position(|target| target == "name")?;
        let mut counts = HashMap::<_, usize>::new();
        let row = self
            .grid
            .rows
            .iter()
            .filter(|row| !row.cells[column].is_empty())
            .find(|row| {
                let count = counts.entry(fold(&row.cells[column])).or_default();
                *count += 1;
                *count > MAX_NAMESAKES
            })?;
        Some(ReadError::at(
            row.line,
            format!("a table has {MAX_NAMESAKES} rows of one name at most"),
        ))
    }

    /// Each column's header, the field that it fills, and its first cell that is not empty.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str, &str)> {
        let example = |column: usize| {
            self.grid
                .rows
                .iter()
                .map(|row| row.cells[column].as_str())
                .find(|cell| !cell.is_empty())
        };
        let columns = self.grid.header.cells.iter().zip(&self.targets).enumerate();
        columns.map(move |(column, (header, target))| {
            (header.as_str(), target.as_str(), example(column).unwrap_or_default())
        })
    }

    /// What the player should know about a table that can be read.
    pub fn notices(&self, game: &Game) -> Vec<String> {
        let overlong = self
            .grid
            .rows
            .iter()
            .filter(|row| row.cells.iter().any(|cell| holds_rows(cell)));
        let stray_quotes = overlong.map(|row| {
            format!(
                "{}, line {}: a cell seems to hold whole rows. Look for a stray quotation mark",
                self.name, row.line
            )
        });
        let mut notices = Vec::from_iter(self.kept_columns(game));
        notices.extend(stray_quotes.take(MAX_NAMED));
        let remarks = self
            .remarks
            .iter()
            .cloned()
            .chain(self.passed_over())
            .chain(self.other_counts(game));
        notices.extend(remarks.map(|remark| format!("{}: {remark}", self.name)));
        notices
    }

    fn passed_over(&self) -> Option<String> {
        match &self.grid.passed_over[..] {
            [] => None,
            [line] => Some(format!(
                "line {line} was taken for a title or a comment, and passed over"
            )),
            lines => {
                let lines = abridged_list(lines.iter().map(u64::to_string));
                Some(format!(
                    "lines {lines} were taken for titles or comments, and passed over"
                ))
            }
        }
    }

    fn other_counts(&self, game: &Game) -> Option<String> {
        let is_count = |target: &str| {
            target != "owned"
                && headers::is_other_count(target)
                && game.field(target).is_none_or(|field| field.per_printing)
        };
        let counts = self
            .columns()
            .filter(|(_, target, example)| is_count(target) && !example.is_empty());
        let counts: Vec<&str> = counts.map(|(header, ..)| header).collect();
        (!counts.is_empty()).then(|| format!("not counted among the copies that you own: {}", listed(&counts, "and")))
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
        (!kept.is_empty() && self.fault.is_none()).then(|| {
            format!(
                "{}: kept with the cards, but not used in play: {}",
                self.name,
                listed(&kept, "and")
            )
        })
    }

    pub fn row_count(&self) -> usize {
        self.grid.rows.len() + self.grid.problems.len()
    }

    /// The good rows, and everything that is wrong with the others. `on_row` is called for each.
    pub fn rows(&self, game: &Game, mut on_row: impl FnMut()) -> (Vec<Row>, Vec<Problem>) {
        if let Some(fault) = &self.fault {
            return (
                Vec::new(),
                vec![Problem {
                    line: fault.line.unwrap_or(1),
                    message: fault.message.clone(),
                }],
            );
        }
        let keys: Vec<&str> = self
            .targets
            .iter()
            .map(|target| game.field(target).map_or(target, |field| &field.key).as_str())
            .collect();
        let mut rows = Vec::new();
        let mut problems = self.grid.problems.clone();
        let checks: Vec<ColumnCheck> = keys
            .iter()
            .enumerate()
            .map(|(column, key)| ColumnCheck::new(game, key, self.dates.get(&column)))
            .collect();
        for record in &self.grid.rows {
            let cells = || {
                keys.iter()
                    .copied()
                    .zip(record.cells.iter().map(String::as_str))
                    .filter(|(key, _)| !key.is_empty())
            };
            let damage = checks
                .iter()
                .zip(&record.cells)
                .find_map(|(check, cell)| check.fault(record.line, cell));
            let damage = damage.map(|fault| vec![fault]);
            let name = cells().find(|(key, _)| *key == "name").map_or("", |(_, name)| name);
            let stands_alone = record.cells.len() > 1 && columns::width(&record.cells) == 1;
            let not_a_card = not_a_card(game, name, stands_alone).map(|fault| vec![fault.to_owned()]);
            match damage
                .or(not_a_card)
                .map_or_else(|| Row::read(game, record.line, cells()), Err)
            {
                Ok(row) => rows.push(row),
                Err(faults) => problems.extend(faults.into_iter().map(|message| Problem {
                    line: record.line,
                    message,
                })),
            }
            on_row();
        }
        (rows, problems)
    }
}

/// Lists the first few things in a sentence, and says how many more there are.
pub(super) fn abridged_list(things: impl ExactSizeIterator<Item = String>) -> String {
    let more = things.len().saturating_sub(MAX_NAMED);
    let mut named: Vec<String> = things.take(MAX_NAMED).collect();
    if more > 0 {
        named.push(format!("{more} more"));
    }
    listed(&named, "and")
}

/// Counts the separators that have no space after them, which are rare in prose.
fn unspaced_separators(text: &str) -> usize {
    text.as_bytes()
        .windows(2)
        .filter(|pair| b",;|\t".contains(&pair[0]) && pair[1] != b' ')
        .count()
}

fn holds_rows(cell: &str) -> bool {
    cell.contains('\n') && unspaced_separators(cell) > 3
}

/// Why a row of this name is something other than a card. It `stands_alone` if all its other cells are empty.
fn not_a_card(game: &Game, name: &str, stands_alone: bool) -> Option<&'static str> {
    if ["total", "total:", "totals"]
        .iter()
        .any(|total| name.eq_ignore_ascii_case(total))
    {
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
    if unspaced_separators(name) > 1 {
        Some("this row seems to use another separator than the header. Write it like the others")
    } else if fold(name).split(' ').all(is_choice) {
        Some("this looks like a heading, not a card. Remove it or leave it out")
    } else {
        None
    }
}
