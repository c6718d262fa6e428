//! Exports cards as a table with one row for each printing, split into several tables if it is too large to import.

use super::{
    json, lackey,
    octgn::{Set, SetWriter},
    output_table::OutputTable,
};
use crate::{delimited, limits::ImportSize};
use muster_card_data::{
    Card, Cells, Game, Printing, Row,
    text::{field_key, fold},
};
use std::{
    collections::HashMap,
    io::{self, Seek, Write},
    str::FromStr,
};
use zip::{ZipWriter, write::SimpleFileOptions};

/// How many cards are laid out at a time.
const BATCH: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CardFormat {
    Csv,
    Json,
    /// A plugin's `carddata.txt`.
    Lackey,
    /// A `set.xml`.
    Octgn,
}

impl CardFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Lackey => "txt",
            Self::Octgn => "xml",
        }
    }
}

impl FromStr for CardFormat {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let formats = [
            ("csv", Self::Csv),
            ("json", Self::Json),
            ("lackey", Self::Lackey),
            ("octgn", Self::Octgn),
        ];
        let found = formats.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known));
        found
            .map(|(_, format)| format)
            .ok_or_else(|| "the formats are csv, json, lackey and octgn".to_owned())
    }
}

/// Writes the cards as one table, however large it is.
pub fn write_cards(game: &Game, cards: &[Card], format: CardFormat, with_owned: bool) -> String {
    CardFiles::new(game, cards, format, with_owned).text()
}

/// Cards that are ready to be written, as one table or as several that can each be imported.
pub struct CardFiles<'a> {
    game: &'a Game,
    cards: Vec<&'a Card>,
    format: CardFormat,
    with_owned: bool,
    headers: Vec<String>,
    /// The column of each header, however it is spelt.
    columns: HashMap<String, usize>,
    /// The cards of each table, if there must be several.
    parts: Vec<Vec<&'a Card>>,
    /// The OCTGN set that all the cards came from, or nothing.
    octgn_set: &'a str,
}

impl<'a> CardFiles<'a> {
    pub fn new(
        game: &'a Game,
        cards: impl IntoIterator<Item = &'a Card>,
        format: CardFormat,
        with_owned: bool,
    ) -> Self {
        let mut files = Self {
            game,
            cards: cards.into_iter().collect(),
            format,
            with_owned,
            headers: Vec::new(),
            columns: HashMap::new(),
            parts: Vec::new(),
            octgn_set: "",
        };
        files.octgn_set = only_octgn_set(game, &files.cards).unwrap_or_default();
        for header in first_headers(game, format) {
            files.column(header.to_owned());
        }
        let mut sizes = Vec::new();
        for card in files.cards.clone() {
            let mut size = ImportSize::default();
            for printing in &card.printings {
                size = size.and(size_of_row(format));
                for (header, cell) in files.cells(card, printing) {
                    let column = files.column(header);
                    size = size.and(size_of_cell(format, &files.headers[column], &cell));
                }
            }
            sizes.push((card, size));
        }
        files.parts = files.divided(sizes);
        files
    }

    /// How many tables it takes for each to be within the limits of one import.
    pub fn count(&self) -> usize {
        self.parts.len().max(1)
    }

    /// Writes one table, however large.
    pub fn write_whole(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_table(&self.cards, out)
    }

    /// Returns the text that [`Self::write_whole`] would write.
    pub fn text(&self) -> String {
        let mut bytes = Vec::new();
        self.write_whole(&mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("only whole texts are written")
    }

    /// Writes a zip of [`Self::count`] tables.
    pub fn write_zip(&self, out: &mut (impl Write + Seek)) -> io::Result<()> {
        let mut zip = ZipWriter::new(out);
        let parts = if self.parts.is_empty() {
            std::slice::from_ref(&self.cards)
        } else {
            &self.parts
        };
        for (cards, number) in parts.iter().zip(1..) {
            let name = format!("{}-{number}.{}", self.game.id, self.format.extension());
            zip.start_file(name, SimpleFileOptions::default())?;
            self.write_table(cards, &mut zip)?;
        }
        zip.finish()?.flush()
    }

    /// Returns the column of `header`, and adds one if there is none yet.
    fn column(&mut self, header: String) -> usize {
        if let Some(&column) = self.columns.get(&header) {
            return column;
        }
        let key = field_key(&header);
        let column = self
            .headers
            .iter()
            .position(|known| field_key(known) == key)
            .unwrap_or_else(|| {
                self.headers.push(header.clone());
                self.headers.len() - 1
            });
        self.columns.insert(header, column);
        column
    }

    fn cells(&self, card: &Card, printing: &Printing) -> Cells {
        let mut cells = Row::cells(self.game, card, printing);
        if self.with_owned {
            cells.push(("owned".to_owned(), printing.owned.to_string()));
        }
        match self.format {
            CardFormat::Lackey => cells.push(("ImageFile".to_owned(), printing.image_file(card))),
            CardFormat::Octgn => cells.push(("GUID".to_owned(), printing.guid(card))),
            CardFormat::Csv | CardFormat::Json => {}
        }
        cells
    }

    /// Divides the cards into tables that can each be imported, or returns no tables if they fit in one. Cards of one
    /// name stay together, because a later import could otherwise take one for a correction of another.
    fn divided(&self, mut cards: Vec<(&'a Card, ImportSize)>) -> Vec<Vec<&'a Card>> {
        let columns = self.headers.len();
        let frame_bytes = self.lay_out(&[]).len();
        // The slack is for the mark that a CSV file may start with, and for the line ends round a list.
        let frame = ImportSize {
            rows: 1,
            bytes: frame_bytes + 16,
            values: frame_bytes,
        };
        let sum = |start: ImportSize, cards: &[(&Card, ImportSize)]| {
            let total = cards.iter().fold(start, |total, (_, size)| total.and(*size));
            let rows = total.rows - start.rows;
            let separators = if matches!(self.format, CardFormat::Csv | CardFormat::Lackey) {
                rows * columns
            } else {
                0
            };
            total.and(ImportSize {
                bytes: separators,
                ..ImportSize::default()
            })
        };
        if sum(frame, &cards).fits_one_import(columns) {
            return Vec::new();
        }
        cards.sort_by_cached_key(|(card, _)| fold(&card.name));
        let mut parts = Vec::new();
        let mut part = Vec::new();
        let mut used = frame;
        for namesakes in cards.chunk_by(|(one, _), (other, _)| fold(&one.name) == fold(&other.name)) {
            if !part.is_empty() && !sum(used, namesakes).fits_one_import(columns) {
                parts.push(std::mem::take(&mut part));
                used = frame;
            }
            used = sum(used, namesakes);
            part.extend(namesakes.iter().map(|(card, _)| *card));
        }
        parts.push(part);
        parts
    }

    /// In every format, a table is an opening, its rows and a closing. Each batch is laid out as a table of its own,
    /// and its rows are cut from that.
    fn write_table(&self, cards: &[&Card], out: &mut impl Write) -> io::Result<()> {
        let (closing_of_empty, closing, separator) = match self.format {
            CardFormat::Csv | CardFormat::Lackey => ("", "", ""),
            CardFormat::Json => ("]\n}\n", "\n  ]\n}\n", ","),
            CardFormat::Octgn => ("  </cards>\n</set>\n", "  </cards>\n</set>\n", ""),
        };
        let empty = self.lay_out(&[]);
        let opening = &empty[..empty.len() - closing_of_empty.len()];
        out.write_all(opening.as_bytes())?;
        let mut has_rows = false;
        for batch in cards
            .chunks(BATCH)
            .filter(|batch| batch.iter().any(|card| !card.printings.is_empty()))
        {
            if has_rows {
                out.write_all(separator.as_bytes())?;
            }
            let table = self.lay_out(batch);
            out.write_all(&table.as_bytes()[opening.len()..table.len() - closing.len()])?;
            has_rows = true;
        }
        out.write_all(if has_rows { closing } else { closing_of_empty }.as_bytes())
    }

    /// One row for each printing of each card, in their order.
    pub(super) fn whole_table(&self) -> OutputTable {
        self.table(&self.cards)
    }

    fn table(&self, cards: &[&Card]) -> OutputTable {
        let mut table = OutputTable {
            headers: self.headers.clone(),
            rows: Vec::new(),
        };
        for card in cards {
            for printing in &card.printings {
                let mut row = vec![String::new(); self.headers.len()];
                for (header, cell) in self.cells(card, printing) {
                    row[self.columns[&header]] = cell;
                }
                table.rows.push(row);
            }
        }
        table
    }

    fn lay_out(&self, cards: &[&Card]) -> String {
        let table = self.table(cards);
        match self.format {
            CardFormat::Csv => delimited::write(std::iter::once(table.headers).chain(table.rows)),
            CardFormat::Json => json::write(self.game, self.game.namesakes, &table.headers, &table.rows),
            CardFormat::Lackey => lackey::write(&table),
            CardFormat::Octgn => {
                SetWriter::new(self.game, &table.headers).write(&Set::named(self.game, self.octgn_set), &table.rows)
            }
        }
    }
}

fn only_octgn_set<'a>(game: &Game, cards: &[&'a Card]) -> Option<&'a str> {
    let mut sets = cards
        .iter()
        .flat_map(|card| &card.printings)
        .map(|printing| printing.text("set"));
    let first = sets.next()??;
    (game.octgn.sets.contains_key(first) && sets.all(|set| set == Some(first))).then_some(first)
}

/// The columns that every table of the game has.
fn first_headers(game: &Game, format: CardFormat) -> impl Iterator<Item = &str> {
    let leading: &[&str] = match format {
        CardFormat::Lackey => &["Name", "Set", "ImageFile"],
        CardFormat::Octgn => &["Name", "GUID"],
        CardFormat::Csv | CardFormat::Json => &["name"],
    };
    // A player's own game keeps the headers that it came with.
    let declared = game.fields.iter().map(move |field| {
        if game.namesakes || leading.len() > 1 {
            &field.label
        } else {
            &field.key
        }
    });
    let declared = declared.zip(&game.fields).map(|(header, field)| {
        if game.field(header) == Some(field) {
            header
        } else {
            &field.key
        }
    });
    leading.iter().copied().chain(declared.map(String::as_str))
}

/// Returns the size of a row without its cells. An OCTGN card's own tags take less than is counted for its name and id
/// as cells.
fn size_of_row(format: CardFormat) -> ImportSize {
    match format {
        CardFormat::Json => ImportSize {
            rows: 1,
            bytes: "    {\n    },\n".len(),
            values: 4,
        },
        CardFormat::Csv | CardFormat::Lackey | CardFormat::Octgn => ImportSize {
            rows: 1,
            bytes: 0,
            values: 0,
        },
    }
}

/// Returns the size of a cell. The separators of CSV and Lackey tables are counted elsewhere, because empty cells have
/// them too.
fn size_of_cell(format: CardFormat, header: &str, cell: &str) -> ImportSize {
    // No format takes more than six bytes to write one of these.
    let is_special = |byte: &u8| b"\"\\&<>".contains(byte) || *byte < b' ';
    let escaped = |text: &str| text.len() + 5 * text.bytes().filter(is_special).count();
    let (bytes, values) = match format {
        CardFormat::Csv | CardFormat::Lackey => (escaped(cell) + "\"'\"".len(), 0),
        CardFormat::Json => (escaped(header) + escaped(cell) + "      \"\": \"\",\n".len(), 1),
        CardFormat::Octgn => (
            escaped(header) + escaped(cell) + "      <property name=\"\" value=\"\" />\n".len(),
            2 + header.matches('=').count() + cell.matches(['=', '<']).count(),
        ),
    };
    ImportSize { rows: 0, bytes, values }
}
