//! One row of a card table, checked against a game's fields.

use crate::{
    Card, Field, FieldKind, Game, PrintedStat, Printing, Provenance, Value, is_derived_id,
    provenance::UnknownProvenance,
    text::{field_key, fold, is_control, listed, one_line, whole_number},
};
use std::collections::BTreeMap;

const MAX_NAME: usize = 200;
const MAX_CELL: usize = 20_000;
/// The columns that every game has without declaring them.
pub(crate) const OWN_COLUMNS: [&str; 3] = ["name", "provenance", "owned"];

/// Why a cell of a card table cannot be read.
#[derive(Debug, thiserror::Error)]
enum CellError {
    #[error("{header} is longer than {MAX_CELL} characters")]
    TooLong { header: String },
    #[error("{} holds a control character", .header.escape_debug())]
    ControlCharacter { header: String },
    #[error("owned is \"{cell}\", but must be a whole number from 0 to {}", Printing::MAX_OWNED)]
    BadOwnedCount { cell: String },
    #[error("{key} is \"{cell}\", but must be {allowed}")]
    NotAChoice { key: String, cell: String, allowed: String },
    #[error("{key} is \"{cell}\", but must be {allowed} (or empty, if you do not know it)")]
    NotANumber {
        key: String,
        cell: String,
        allowed: &'static str,
    },
    #[error("{key} is {number}, but must be from {least} to {most}")]
    OutOfRange {
        key: String,
        number: i64,
        least: i64,
        most: i64,
    },
    #[error(transparent)]
    Provenance(#[from] UnknownProvenance),
}

/// One printing of one card, as a table gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub(crate) line: u64,
    pub(crate) name: String,
    pub(crate) provenance: Option<Provenance>,
    pub(crate) value_provenance: BTreeMap<String, Provenance>,
    /// `None` where the table says that the card has no such text.
    pub(crate) values: BTreeMap<String, Option<Value>>,
    pub(crate) printing: Printing,
    pub(crate) owned: Option<u32>,
}

impl Row {
    /// Reads `(header, cell)` pairs, or returns everything that is wrong with them.
    pub fn read<'a>(
        game: &Game,
        line: u64,
        cells: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Self, Vec<String>> {
        let mut row = Self {
            line,
            name: String::new(),
            provenance: None,
            value_provenance: BTreeMap::new(),
            values: BTreeMap::new(),
            printing: Printing::default(),
            owned: None,
        };
        let mut faults = Vec::new();
        for (header, cell) in cells {
            if let Err(error) = row.read_cell(game, header, cell.trim()) {
                faults.push(error.to_string());
            }
        }
        match row.name.chars().count() {
            0 => faults.insert(0, "the name is empty".to_owned()),
            1..=MAX_NAME => {
                for fault in &mut faults {
                    *fault = format!("{}: {fault}", row.name);
                }
            }
            _ => faults.insert(0, format!("the name is longer than {MAX_NAME} characters")),
        }
        if faults.is_empty() { Ok(row) } else { Err(faults) }
    }

    /// Whether it is a row of a practice card, as an export writes it.
    pub(crate) fn is_practice(&self) -> bool {
        self.provenance == Some(Provenance::Practice)
    }

    fn read_cell(&mut self, game: &Game, header: &str, cell: &str) -> Result<(), CellError> {
        let is_made_up = is_derived_id(cell) && matches!(field_key(header).as_str(), "guid" | "imagefile");
        match game.field(header) {
            _ if is_made_up => {}
            _ if cell.len() > MAX_CELL && cell.chars().count() > MAX_CELL && field_key(header) != "name" => {
                return Err(CellError::TooLong {
                    header: header.to_owned(),
                });
            }
            _ if [header, cell].iter().any(|text| text.contains(is_control)) => {
                return Err(CellError::ControlCharacter {
                    header: header.to_owned(),
                });
            }
            Some(field) if field.per_printing => {
                self.printing
                    .values
                    .extend(read_value(field, cell)?.map(|value| (field.key.clone(), value)));
            }
            Some(field) => {
                self.values.insert(field.key.clone(), read_value(field, cell)?);
            }
            None => match field_key(header).as_str() {
                "name" => self.name = one_line(cell),
                _ if cell.is_empty() => {}
                "provenance" => self.read_provenance(cell)?,
                "owned" => {
                    let count = whole_number(cell.trim_matches(['x', 'X', '×']).trim())
                        .and_then(|count| u32::try_from(count).ok())
                        .filter(|&count| count <= Printing::MAX_OWNED);
                    self.owned = Some(count.ok_or_else(|| CellError::BadOwnedCount { cell: cell.to_owned() })?);
                }
                _ => {
                    self.printing
                        .values
                        .insert(header.trim().to_owned(), Value::Text(cell.to_owned()));
                }
            },
        }
        Ok(())
    }

    /// Reads a provenance cell, such as `rulebook`, or `rulebook; cost=practice` where some fields have their own.
    fn read_provenance(&mut self, cell: &str) -> Result<(), CellError> {
        for part in cell.split(';') {
            match part.split_once('=') {
                Some((field, provenance)) => {
                    self.value_provenance
                        .insert(field_key(field), Provenance::from_word(provenance)?);
                }
                None => self.provenance = Some(Provenance::from_word(part)?),
            }
        }
        Ok(())
    }

    /// The `(header, cell)` pairs that [`Row::read`] turns back into this printing. Empty cells are left out.
    pub fn cells(game: &Game, card: &Card, printing: &Printing) -> Vec<(String, String)> {
        let exceptions = card
            .value_provenance
            .iter()
            .map(|(field, provenance)| format!("; {field}={provenance}"));
        let provenance = format!("{}{}", card.provenance, exceptions.collect::<String>());
        let values = card.values.iter().chain(&printing.values);
        let written = values.filter(|(key, value)| {
            **value != Value::Unknown || !game.field(key).is_some_and(Field::is_unknown_when_empty)
        });
        [
            ("name".to_owned(), card.name.clone()),
            ("provenance".to_owned(), provenance),
        ]
        .into_iter()
        .chain(written.map(|(key, value)| (key.clone(), value.to_string())))
        .collect()
    }
}

fn read_value(field: &Field, cell: &str) -> Result<Option<Value>, CellError> {
    let key = &field.key;
    let cell = synonym(field, cell).unwrap_or(cell);
    let not_a_choice = |allowed| CellError::NotAChoice {
        key: key.clone(),
        cell: cell.to_owned(),
        allowed,
    };
    let is_anything = field.kind == FieldKind::Free && field.range.is_none() && field.choices.is_empty();
    let is_dash = matches!(cell, "-" | "–" | "—") && !is_anything;
    let blank = cell.is_empty() || is_dash || field.is_unknown_when_empty() && cell.eq_ignore_ascii_case("n/a");
    Ok(Some(match field.kind {
        _ if cell == "?" => Value::Unknown,
        _ if blank => return Ok(field.is_unknown_when_empty().then_some(Value::Unknown)),
        FieldKind::Number | FieldKind::Free if field.kind == FieldKind::Number || field.range.is_some() => {
            read_number(field, cell)?
        }
        FieldKind::Choice => {
            let wanted = fold(cell);
            let choice = field.choices.iter().find(|choice| {
                wanted
                    .strip_suffix('s')
                    .into_iter()
                    .chain([&*wanted])
                    .any(|word| word == fold(choice))
            });
            let fault = || not_a_choice(listed(&field.choices, "or"));
            Value::Text(choice.ok_or_else(fault)?.clone())
        }
        _ if !field.choices.is_empty() => {
            let shape = || {
                field
                    .hint
                    .clone()
                    .unwrap_or_else(|| format!("a list of {}", listed(&field.choices, "or")))
            };
            Value::Text(read_list(field, cell).ok_or_else(|| not_a_choice(shape()))?)
        }
        // "+1" and "007" stay text, because a number would lose the sign or the zeros.
        FieldKind::Free
            if let Some(number) = whole_number(cell).filter(|number| cell.starts_with(&number.to_string())) =>
        {
            Value::Number(number)
        }
        FieldKind::Free
            if cell.contains("E+0")
                && let Some(number) = whole_number(cell) =>
        {
            Value::Number(number)
        }
        FieldKind::Text
            if key == "number"
                && cell.contains("E+")
                && let Some(number) = whole_number(cell) =>
        {
            Value::Text(number.to_string())
        }
        FieldKind::Text if key == "number" => Value::Text(
            cell.strip_suffix(".0")
                .or(cell.strip_suffix(",0"))
                .unwrap_or(cell)
                .to_owned(),
        ),
        _ => Value::Text(cell.replace("\r\n", "\n").replace('\r', "\n")),
    }))
}

fn read_number(field: &Field, cell: &str) -> Result<Value, CellError> {
    let key = &field.key;
    if field.variable
        && let Some(stat) = PrintedStat::variable(cell)
    {
        return Ok(Value::Text(stat.to_string()));
    }
    let Some(number) = whole_number(cell) else {
        let allowed = if field.variable {
            "a whole number, a roll such as d6 or d6+1, or X"
        } else {
            "a whole number"
        };
        return Err(CellError::NotANumber {
            key: key.clone(),
            cell: cell.to_owned(),
            allowed,
        });
    };
    match field.range {
        Some((least, most)) if !(least..=most).contains(&number) => Err(CellError::OutOfRange {
            key: key.clone(),
            number,
            least,
            most,
        }),
        _ => Ok(Value::Number(number)),
    }
}

/// The list as the field's choices spell it.
fn read_list(field: &Field, cell: &str) -> Option<String> {
    let choice = |item: &str| {
        let number = whole_number(item).map(|number| number.to_string());
        let item = fold(synonym(field, item).or(number.as_deref()).unwrap_or(item));
        field
            .choices
            .iter()
            .find(|choice| fold(choice) == item)
            .map(String::as_str)
    };
    let Some(letters) = field.letters else {
        let items = cell.split([',', ';']).map(str::trim).filter(|item| !item.is_empty());
        return Some(items.map(choice).collect::<Option<Vec<_>>>()?.join(", "));
    };
    // A spreadsheet may have made an ellipsis of three full stops.
    let row: Option<Vec<_>> = cell
        .replace('…', "...")
        .replace(' ', "")
        .chars()
        .map(|letter| choice(&letter.to_string()))
        .collect();
    row.filter(|row| row.len() == letters).map(|row| row.concat())
}

fn synonym<'a>(field: &'a Field, cell: &str) -> Option<&'a str> {
    if field.synonyms.is_empty() {
        return None;
    }
    let folded = fold(cell);
    // Rarity is printed as dots, which people type in many ways.
    let dots = folded.replace(' ', "").replace(['.', '*', '·', '●', 'o'], "•");
    let own = || field.synonyms.values().find(|value| **value == folded);
    field
        .synonyms
        .get(&folded)
        .or_else(|| field.synonyms.get(&dots))
        .or_else(own)
        .map(String::as_str)
}
