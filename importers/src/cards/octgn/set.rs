//! Writing a `set.xml` that holds only the properties which its game declares.

use super::{CELLS_NOTE, COLUMNS_NOTE, game_guid, markup::Markup};
use crate::xml::escape;
use muster_card_data::{Cells, Game, OctgnGame, derived_guid, text::field_key};
use std::collections::HashSet;

/// What OCTGN calls a card's own parts, in its scripts and its deck editor. No property may be called the same.
const RESERVED: &str = "alternate alternates anchor controller filter group height highlight id index markers model \
                        name orientation owner position properties set setid size type width";
/// The columns that a game from OCTGN has only because Muster read it.
const MUSTERS_COLUMNS: [&str; 3] = ["set", "provenance", "owned"];

pub(in crate::cards) struct Set {
    pub name: String,
    pub id: String,
}

impl Set {
    /// The set of this name. An empty name is for cards of no set, or of many.
    pub fn named(game: &Game, name: &str) -> Self {
        if name.is_empty() {
            return Self {
                name: game.name.clone(),
                id: derived_guid(&format!("{}/set", game.id)),
            };
        }
        let own_id = game.octgn.sets.get(name).cloned();
        Self {
            name: name.to_owned(),
            id: own_id.unwrap_or_else(|| derived_guid(&format!("{}/set/{name}", game.id))),
        }
    }
}

/// Writes a table as an OCTGN set. Its first two columns must be the name and the GUID.
pub(in crate::cards) struct SetWriter<'a> {
    game: &'a Game,
    headers: &'a [String],
    /// The property that each column is written as, if the game has one for it.
    pub properties: Vec<Option<String>>,
    markup_column: Option<usize>,
}

impl<'a> SetWriter<'a> {
    pub fn new(game: &'a Game, headers: &'a [String]) -> Self {
        let markup_column = headers.iter().position(|header| field_key(header) == OctgnGame::MARKUP);
        let mut taken: HashSet<String> = headers.iter().map(|header| field_key(header)).collect();
        let property = |(column, header): (usize, &String)| {
            if column < 2 || Some(column) == markup_column {
                None
            } else if game.octgn_id.is_some() {
                declared(game, header)
            } else {
                Some(allowed_name(header, &mut taken))
            }
        };
        Self {
            game,
            headers,
            properties: headers.iter().enumerate().map(property).collect(),
            markup_column,
        }
    }

    pub fn write<'r>(&self, set: &Set, rows: impl IntoIterator<Item = &'r Vec<String>>) -> String {
        let columns = self.headers.iter().zip(&self.properties);
        let columns = columns.map(|(header, property)| (header.clone(), property.clone().unwrap_or_default()));
        let mut text = format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"yes\"?>\n\
             <set name=\"{}\" id=\"{}\" gameId=\"{}\" gameVersion=\"1.0.0.0\" version=\"1.0.0.0\">\n  {}\n  <cards>\n",
            escape(&set.name),
            escape(&set.id),
            escape(&game_guid(self.game)),
            note(COLUMNS_NOTE, &columns.collect())
        );
        for row in rows {
            text += &self.card(row);
        }
        text + "  </cards>\n</set>\n"
    }

    fn card(&self, row: &[String]) -> String {
        let markup = self.markup(row);
        let is_markup_read = markup.is_some();
        let mut markup = markup.unwrap_or_default();
        let mut lines = Vec::new();
        let mut hidden = Cells::new();
        for (column, cell) in row.iter().enumerate().skip(2).filter(|(_, cell)| !cell.is_empty()) {
            let Some(name) = &self.properties[column] else {
                hidden.push((self.headers[column].clone(), cell.clone()));
                continue;
            };
            // Once the player has changed the text, its markup no longer applies.
            match markup
                .properties
                .iter()
                .position(|rich| rich.name == *name && rich.plain == *cell)
            {
                Some(rich) => lines.push(markup.properties.remove(rich).element),
                None => lines.push(format!(
                    "<property name=\"{}\" value=\"{}\" />",
                    escape(name),
                    escape(cell)
                )),
            }
        }
        lines.extend(markup.alternates);
        if let Some(column) = self.markup_column
            && is_markup_read
            && markup.properties.is_empty()
        {
            hidden.retain(|(header, _)| *header != self.headers[column]);
        }
        if !hidden.is_empty() {
            lines.push(note(CELLS_NOTE, &hidden));
        }
        let mut text = format!(
            "    <card name=\"{}\" id=\"{}\"{}>\n",
            escape(&row[0]),
            escape(&row[1]),
            markup.size
        );
        for line in lines {
            text += &format!("      {line}\n");
        }
        text + "    </card>\n"
    }

    /// Symbols and sizes mean something only to the definition that the card came with.
    fn markup(&self, row: &[String]) -> Option<Markup> {
        let cell = &row[self.markup_column?];
        if cell.is_empty() || self.game.octgn_id.is_none() {
            return None;
        }
        Markup::read(cell)
    }
}

/// The column's property in a game that came from OCTGN.
fn declared(game: &Game, header: &str) -> Option<String> {
    let key = field_key(header);
    if game.octgn.has_definition || !game.octgn.properties.is_empty() {
        return game
            .octgn
            .properties
            .iter()
            .find(|property| field_key(property) == key)
            .cloned();
    }
    // The game's manifest gives only its id.
    if MUSTERS_COLUMNS.contains(&key.as_str()) {
        None
    } else {
        Some(header.to_owned())
    }
}

/// The column's property in a game that Muster defines.
fn allowed_name(header: &str, taken: &mut HashSet<String>) -> String {
    if !RESERVED
        .split(' ')
        .any(|reserved| header.eq_ignore_ascii_case(reserved))
    {
        return header.to_owned();
    }
    let mut name = format!("Card {header}");
    while !taken.insert(field_key(&name)) {
        name = format!("Other {name}");
    }
    name
}

/// A processing instruction, which OCTGN and its schema both pass over.
fn note(target: &str, pairs: &Cells) -> String {
    let json = serde_json::to_string(pairs).expect("pairs of texts are plain data");
    let json = json
        .replace('>', "\\u003e")
        .replace('\u{fffe}', "\\ufffe")
        .replace('\u{ffff}', "\\uffff");
    format!("<?{target} {json}?>")
}
