//! Reads Cockatrice's card databases. Version 4 has a card's values under `prop`, and version 3 beside its name.

use super::{CardTable, faces};
use crate::{
    File, ReadError,
    delimited::{Grid, Record},
    limits::Usage,
    xml::{self, Xml, child_text, children},
};
use muster_card_data::{Cells, text::capitalized};
use roxmltree::Node;
use std::collections::HashMap;

pub(super) fn is_database(xml: &Xml) -> bool {
    xml::is(xml.document.root_element(), "cockatrice_carddatabase")
}

/// Each `set` element of a card is a row.
pub(super) fn read(file: &File, xml: &Xml, usage: &mut Usage) -> Result<CardTable, ReadError> {
    let root = xml.document.root_element();
    let sets = children(root, "sets").flat_map(|sets| children(sets, "set"));
    let long_names: HashMap<String, String> = sets
        .map(|set| (child_text(set, "name"), child_text(set, "longname")))
        .collect();
    let mut rows = Vec::new();
    for card in children(root, "cards").flat_map(|cards| children(cards, "card")) {
        let shared = values(card);
        if children(card, "set").next().is_none() {
            rows.push((xml.line(card), shared.clone()));
        }
        for set in children(card, "set") {
            let row = [shared.clone(), printing(set, &long_names)].concat();
            usage.copy(&row)?;
            rows.push((xml.line(card), row));
        }
    }
    let header = Record {
        line: xml.line(root),
        cells: vec!["Name".to_owned()],
    };
    Ok(CardTable::new(file, Grid::of_read_pairs(header, rows, usage)?))
}

fn values(card: Node) -> Cells {
    let own = card
        .children()
        .filter(|child| !xml::is(*child, "set") && !xml::is(*child, "prop"));
    let properties = children(card, "prop").flat_map(|prop| prop.children());
    let mut cells = Cells::new();
    for element in own.chain(properties).filter(Node::is_element) {
        if faces::has_room(&cells) {
            faces::append(
                &mut cells,
                capitalized(element.tag_name().name()),
                xml::text(element),
                ", ",
            );
        }
    }
    cells
}

fn printing(set: Node, long_names: &HashMap<String, String>) -> Cells {
    let code = xml::text(set);
    let mut cells = vec![("Set".to_owned(), code.clone())];
    if let Some(name) = long_names.get(&code) {
        cells.push(("Set Name".to_owned(), name.clone()));
    }
    for attribute in set.attributes() {
        let header = match attribute.name().to_lowercase().as_str() {
            "num" => "Number".to_owned(),
            "rarity" => "Rarity".to_owned(),
            other => format!("Printing {other}"),
        };
        cells.push((header, attribute.value().trim().to_owned()));
    }
    cells
}
