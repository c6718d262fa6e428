//! OCTGN's card sets, and the deck sections of its game definitions.

use super::{CardSource, CardTable, write::Table};
use crate::{
    File, ReadError,
    delimited::{Grid, Record},
    xml::{self, Xml, attribute, children, escape},
};
use muster_card_data::{Game, derived_guid, is_derived_id};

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
        sections.take(Game::MAX_PARTS).map(|section| attribute(section, "name").to_owned())
    };
    let own: Vec<String> = names("deck").collect();
    names("sharedDeck").filter(|name| !own.contains(name)).collect()
}

pub(super) fn read(source: &mut CardSource, file: &File, xml: &Xml) -> Result<Option<CardTable>, ReadError> {
    let root = xml.document.root_element();
    let own_id = |name| Some(attribute(root, name).to_owned()).filter(|id| !id.is_empty() && !is_derived_id(id));
    if xml::is(root, "game") {
        let sections =
            children(root, "deck").chain(children(root, "sharedDeck")).flat_map(|deck| children(deck, "section"));
        let sections: Vec<String> = sections.map(|section| attribute(section, "name").to_owned()).collect();
        source.offer_sections(sections);
        source.adapt(|game| game.shared_sections = shared_sections(root));
        source.adapt(|game| game.octgn_id = own_id("id"));
        source.adapt(|game| attribute(root, "name").clone_into(&mut game.name));
        return Ok(None);
    }
    if !xml::is(root, "set") {
        let message =
            format!("this XML starts with <{}>, and a card set with <set>. Is it a deck?", root.tag_name().name());
        return Err(ReadError::at(xml.line(root), message));
    }
    source.adapt(|game| game.octgn_id = game.octgn_id.take().or_else(|| own_id("gameId")));
    // In Muster's own export each card has its set as a property.
    let set = (!is_derived_id(attribute(root, "id"))).then(|| ("Set".to_owned(), attribute(root, "name").to_owned()));
    let cards = || children(root, "cards").flat_map(|cards| children(cards, "card"));
    source.used.text(cards().count().saturating_mul(attribute(root, "name").len()))?;
    let rows = cards().map(|card| {
        let own = [("Name", "name"), ("GUID", "id")]
            .map(|(header, name)| (header.to_owned(), attribute(card, name).to_owned()));
        let properties = children(card, "property").map(|property| {
            let value = Some(attribute(property, "value").to_owned()).filter(|value| !value.is_empty());
            (attribute(property, "name").to_owned(), value.unwrap_or_else(|| xml::text(property)))
        });
        (xml.line(card), own.into_iter().chain(set.clone()).chain(properties).collect())
    });
    let header = Record { line: xml.line(root), cells: vec!["Name".to_owned()] };
    let mut table = CardTable::new(file, Grid::of_read_pairs(header, rows, &mut source.used)?);
    table.from_plugin = true;
    Ok(Some(table))
}

/// The table's first two columns are the name and the GUID.
pub(super) fn write(game: &Game, table: &Table) -> String {
    let (name, id, game_id) = (escape(&game.name), derived_guid(&format!("{}/set", game.id)), escape(&game_guid(game)));
    let mut set = format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"yes\"?>\n\
         <set name=\"{name}\" id=\"{id}\" gameId=\"{game_id}\" gameVersion=\"1.0.0.0\" version=\"1.0.0.0\">\n  <cards>\n"
    );
    for row in &table.rows {
        set += &format!("    <card name=\"{}\" id=\"{}\">\n", escape(&row[0]), escape(&row[1]));
        for (header, cell) in table.headers.iter().zip(row).skip(2).filter(|(_, cell)| !cell.is_empty()) {
            set += &format!("      <property name=\"{}\" value=\"{}\" />\n", escape(header), escape(cell));
        }
        set += "    </card>\n";
    }
    set + "  </cards>\n</set>\n"
}
