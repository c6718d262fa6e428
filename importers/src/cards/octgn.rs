//! Reads OCTGN's card sets, and the deck sections of its game definitions.

mod markup;
mod set;

pub(super) use set::{Set, SetWriter};

use super::{CardSource, CardTable, faces};
use crate::{
    File, ReadError,
    delimited::{Grid, Record},
    limits::MAX_COLUMNS,
    xml::{self, Xml, attribute, children},
};
use muster_card_data::{Cells, Game, OctgnGame, derived_guid, is_derived_id};
use roxmltree::Node;
use std::collections::HashMap;

/// Names the processing instruction in an exported set that lists each column with the property that it is written as,
/// if any.
const COLUMNS_NOTE: &str = "muster-columns";
/// Names the one in an exported card that holds the cells for which the game has no property. Both are JSON lists of
/// pairs.
const CELLS_NOTE: &str = "muster-cells";
const MARKUP_HEADER: &str = "OCTGN markup";
/// The most that a cell holds.
const MAX_MARKUP: usize = 20_000;
/// A definition may declare properties that no card uses.
const MAX_DECLARED: usize = 2 * MAX_COLUMNS;
const MAX_SETS: usize = 2_000;

pub(super) fn is_set_file(file: &File) -> bool {
    file.name.to_lowercase().ends_with("set.xml")
}

pub(crate) fn game_guid(game: &Game) -> String {
    game.octgn_id.clone().unwrap_or_else(|| derived_guid(game.id.as_str()))
}

/// A name that a definition gives to both kinds of section means the player's.
fn shared_sections(definition: roxmltree::Node) -> Vec<String> {
    let names = |deck| {
        let sections = children(definition, deck).flat_map(|deck| children(deck, "section"));
        sections
            .take(Game::MAX_PARTS)
            .map(|section| attribute(section, "name").to_owned())
    };
    let own: Vec<String> = names("deck").collect();
    names("sharedDeck").filter(|name| !own.contains(name)).collect()
}

pub(super) fn read(source: &mut CardSource, file: &File, xml: &Xml) -> Result<Option<CardTable>, ReadError> {
    let root = xml.document.root_element();
    let own_id = |name| Some(attribute(root, name).to_owned()).filter(|id| !id.is_empty() && !is_derived_id(id));
    if xml::is(root, "game") {
        let sections = children(root, "deck")
            .chain(children(root, "sharedDeck"))
            .flat_map(|deck| children(deck, "section"));
        let sections: Vec<String> = sections.map(|section| attribute(section, "name").to_owned()).collect();
        source.offer_sections(sections);
        source.adapt(|game| game.shared_sections = shared_sections(root));
        source.adapt(|game| game.octgn_id = own_id("id"));
        source.adapt(|game| attribute(root, "name").clone_into(&mut game.name));
        source.adapt(|game| remember_definition(game, root));
        return Ok(None);
    }
    // A game's folder says in such a file how to draw a card that has no picture.
    if file.in_folder && xml::is(root, "templates") {
        return Ok(None);
    }
    if !xml::is(root, "set") {
        let message = format!(
            "this XML starts with <{}>, and a card set with <set>. Is it a deck?",
            root.tag_name().name()
        );
        return Err(ReadError::at(xml.line(root), message));
    }
    if source.game.octgn_id.is_none() {
        source.adapt(|game| game.octgn_id = own_id("gameId"));
    }
    if source.adaptable && source.game.octgn_id.is_some() {
        remember_set(&mut source.game.octgn, root);
    }
    // In Muster's own export each card has its set as a property.
    let set = (!is_derived_id(attribute(root, "id"))).then(|| ("Set".to_owned(), attribute(root, "name").to_owned()));
    source
        .usage
        .text(cards(root).count().saturating_mul(attribute(root, "name").len()))?;
    let columns = note(xml, root, COLUMNS_NOTE)?;
    let renamed = columns.iter().filter(|(_, property)| !property.is_empty());
    let headers: HashMap<&str, &str> = renamed
        .map(|(header, property)| (property.as_str(), header.as_str()))
        .collect();
    let mut damaged_note = None;
    let rows = cards(root).map(|card| {
        let own = [("Name", "name"), ("GUID", "id")]
            .map(|(header, name)| (header.to_owned(), attribute(card, name).to_owned()));
        let mut cells: Cells = own
            .into_iter()
            .chain(set.clone())
            .chain(properties(card, &headers))
            .collect();
        for face in children(card, "alternate") {
            let name = ("Name".to_owned(), attribute(face, "name").to_owned());
            faces::add(
                &mut cells,
                std::iter::once(name).chain(properties(face, &headers)).collect(),
            );
        }
        let markup = if source.adaptable {
            markup::of(card)
        } else {
            String::new()
        };
        if markup.chars().count() > MAX_MARKUP {
            source.notices.push(format!(
                "{}, line {}: the card's markup and other faces are too long to keep, so only its plain text is taken",
                file.name,
                xml.line(card)
            ));
        } else if !markup.is_empty() {
            cells.push((MARKUP_HEADER.to_owned(), markup));
        }
        match note(xml, card, CELLS_NOTE) {
            Ok(noted) => cells.extend(noted),
            Err(error) => damaged_note = Some(error),
        }
        (xml.line(card), cells)
    });
    let mut header = Record {
        line: xml.line(root),
        cells: columns.iter().map(|(header, _)| header.clone()).collect(),
    };
    if header.cells.is_empty() {
        header.cells.push("Name".to_owned());
    }
    let mut table = CardTable::new(file, Grid::of_read_pairs(header, rows, &mut source.usage)?);
    table.from_plugin = true;
    table.is_export = is_derived_id(attribute(root, "id"));
    damaged_note.map_or(Ok(Some(table)), Err)
}

/// The values of one face. `headers` has the columns that were written under another name.
fn properties(face: Node, headers: &HashMap<&str, &str>) -> impl Iterator<Item = (String, String)> {
    children(face, "property").map(|property| {
        let name = attribute(property, "name");
        let value = Some(attribute(property, "value").to_owned()).filter(|value| !value.is_empty());
        (
            headers.get(name).copied().unwrap_or(name).to_owned(),
            value.unwrap_or_else(|| xml::text(property)),
        )
    })
}

fn remember_definition(game: &mut Game, definition: Node) {
    if game.octgn_id.is_some() {
        let names = children(definition, "card").flat_map(property_names);
        game.octgn.properties = names.take(MAX_DECLARED).map(str::to_owned).collect();
        game.octgn.has_definition = true;
    }
}

fn remember_set(game: &mut OctgnGame, set: Node) {
    let id = attribute(set, "id");
    let name = attribute(set, "name");
    if !id.is_empty() && !is_derived_id(id) && is_short(id) && is_short(name) {
        // A set that has been renamed keeps its id.
        game.sets.retain(|_, known| !known.eq_ignore_ascii_case(id));
        if game.sets.len() < MAX_SETS {
            game.sets.insert(name.to_owned(), id.to_owned());
        }
    }
    if game.has_definition || is_derived_id(attribute(set, "gameId")) {
        return;
    }
    for name in cards(set).flat_map(property_names) {
        if game.properties.len() < MAX_DECLARED && !game.properties.iter().any(|known| known == name) {
            game.properties.push(name.to_owned());
        }
    }
}

fn property_names<'a>(card: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    children(card, "property")
        .map(|property| attribute(property, "name"))
        .filter(|name| is_short(name))
}

/// Returns whether the text is short enough to go in a manifest.
fn is_short(text: &str) -> bool {
    text.len() <= 1_200
}

fn cards<'a, 'input>(set: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    children(set, "cards").flat_map(|cards| children(cards, "card"))
}

/// Reads the pairs in a node's processing instruction called `target`.
fn note(xml: &Xml, node: Node, target: &str) -> Result<Cells, ReadError> {
    let Some(note) = node
        .children()
        .filter_map(|child| child.pi())
        .find(|note| note.target == target)
    else {
        return Ok(Cells::new());
    };
    let json = note.value.unwrap_or_default();
    let damaged = |_| ReadError::at(xml.line(node), format!("the <?{target} …?> note here is damaged"));
    let pairs: Cells = serde_json::from_str(json).map_err(damaged)?;
    if pairs.len() > MAX_COLUMNS {
        return Err(ReadError::at(
            xml.line(node),
            format!("a table has {MAX_COLUMNS} columns at most"),
        ));
    }
    Ok(pairs)
}
