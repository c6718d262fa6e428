//! Matches the picture files of an imported plugin to their cards.

use super::{CardSource, CardTable, lackey::picture_stem};
use muster_card_data::{
    Card, Field, Game, Printing, Provenance, is_derived_id,
    text::{field_key, fold},
};
use muster_faces::is_drawn;

/// Where an exported plugin had to rename a picture, this last column holds the name that it had.
pub(super) const FORMER_IMAGE: &str = "MusterImageFile";
/// Lackey looks here for what is not in the folder of the card's set.
pub(super) const GENERAL: &str = "general";
/// OCTGN keeps a set's pictures in a folder of this name, each under its card's GUID.
const OCTGN_FOLDER: &str = "cards";

/// A picture's folder and its name, as they are looked up.
pub(super) type Place = (String, String);

/// What identifies a card: its name, whether it is a practice card, and the values that distinguish cards of one name.
pub(super) type Identity = (String, bool, Vec<String>);

/// A row whose picture has a file name that Muster generated on export. Such a name is not stored with the printing.
pub(super) struct GeneratedName {
    table: usize,
    row: usize,
    place: Place,
}

impl CardSource {
    /// The picture that a Lackey plugin or an OCTGN game has for a printing, unless Muster drew it.
    pub fn picture_of(&self, printing: &Printing) -> Option<&[u8]> {
        let in_lackey = || self.lackey_place(printing.text("set").unwrap_or_default(), printing.text("imagefile")?);
        self.scan_at(&in_lackey().or_else(|| self.octgn_place(printing.text("guid")?))?)
    }

    /// As [`Self::picture_of`], for any of a card's printings. It also finds the scans that Muster named.
    pub fn scan_of(&self, card: &Card) -> Option<&[u8]> {
        if self.pictures.is_empty() {
            return None;
        }
        let value = |field: &Field| card.values.get(&field.key).map(ToString::to_string).unwrap_or_default();
        let values = identifying_fields(&self.game)
            .map(|field| compared(&value(field)))
            .collect();
        match self
            .generated_pictures
            .get(&(fold(&card.name), card.is_practice(), values))
        {
            Some(place) => self.scan_at(place),
            None => card.printings.iter().find_map(|printing| self.picture_of(printing)),
        }
    }

    /// Gives renamed pictures their names back in the tables. Call it before the columns are matched.
    pub(super) fn restore_picture_names(&mut self) -> Vec<GeneratedName> {
        let mut generated_names = Vec::new();
        for (number, table) in self.tables.iter().enumerate().filter(|(_, table)| table.from_plugin) {
            let [set, image, guid] = ["set", "imagefile", "guid"].map(|key| column(table, key));
            for (row, record) in table.grid.rows.iter().enumerate() {
                let cell = |column: Option<usize>| column.map_or("", |column| record.cells[column].as_str());
                let place = if is_derived_id(cell(image)) {
                    self.lackey_place(cell(set), cell(image))
                } else if is_derived_id(cell(guid)) {
                    self.octgn_place(cell(guid))
                } else {
                    None
                };
                generated_names.extend(place.map(|place| GeneratedName {
                    table: number,
                    row,
                    place,
                }));
            }
        }
        for table in &mut self.tables {
            restore_names(table);
        }
        generated_names
    }

    /// Records which card each picture with a generated name belongs to. Call it once the game has the tables' columns.
    pub(super) fn link_pictures(&mut self, generated_names: Vec<GeneratedName>) {
        for rows in generated_names.chunk_by(|one, other| one.table == other.table) {
            let table = &self.tables[rows[0].table];
            let headers = &table.grid.header.cells;
            let of_field = |field| headers.iter().position(|header| self.game.field(header) == Some(field));
            let identifying: Vec<Option<usize>> = identifying_fields(&self.game).map(of_field).collect();
            let [name, provenance] = ["name", "provenance"].map(|key| column(table, key));
            for GeneratedName { row, place, .. } in rows {
                let cells = &table.grid.rows[*row].cells;
                let cell = |column: Option<usize>| column.map_or("", |column| cells[column].as_str());
                let is_practice = cell(provenance).split(';').next() == Some(Provenance::Practice.as_str());
                let values = identifying.iter().map(|&column| compared(cell(column))).collect();
                self.generated_pictures
                    .insert((fold(cell(name)), is_practice, values), place.clone());
            }
        }
    }

    fn lackey_place(&self, set: &str, image_file: &str) -> Option<Place> {
        let stem = picture_stem(image_file.split(',').next()?);
        let places = [set.to_lowercase(), GENERAL.to_owned()].map(|folder| (folder, stem.clone()));
        places.into_iter().find(|place| self.pictures.contains_key(place))
    }

    fn octgn_place(&self, guid: &str) -> Option<Place> {
        Some((OCTGN_FOLDER.to_owned(), guid.to_lowercase())).filter(|place| self.pictures.contains_key(place))
    }

    fn scan_at(&self, place: &Place) -> Option<&[u8]> {
        self.pictures
            .get(place)
            .map(Vec::as_slice)
            .filter(|picture| !is_drawn(picture))
    }
}

fn column(table: &CardTable, key: &str) -> Option<usize> {
    table
        .grid
        .header
        .cells
        .iter()
        .position(|header| field_key(header) == key)
}

fn restore_names(table: &mut CardTable) {
    let (Some(image), Some(former)) = (column(table, "imagefile"), column(table, &field_key(FORMER_IMAGE))) else {
        return;
    };
    table.grid.header.cells.remove(former);
    for row in &mut table.grid.rows {
        if !row.cells[former].is_empty() {
            row.cells.swap(image, former);
        }
        row.cells.remove(former);
    }
}

fn identifying_fields(game: &Game) -> impl Iterator<Item = &Field> {
    game.fields
        .iter()
        .filter(|field| !field.per_printing && (game.namesakes || game.identity.contains(&field.key)))
}

/// An unknown value may be written as an empty cell.
fn compared(value: &str) -> String {
    if value == "?" { String::new() } else { fold(value) }
}
