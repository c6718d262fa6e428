//! Reads and writes Cockatrice's `.cod` deck files.

use super::{DeckReader, FileEntry, sections, set_and_number, written_name};
use crate::{
    ReadError,
    xml::{Xml, attribute, child_text, children, escape},
};
use muster_card_data::{Deck, Pool};

const PRINTING: [&str; 2] = ["setShortName", "collectorNumber"];

pub(super) fn read(reader: &mut DeckReader, xml: &Xml) -> Result<(), ReadError> {
    let root = xml.document.root_element();
    reader.set_title(&child_text(root, "deckname"));
    reader.deck.notes = child_text(root, "comments");
    for zone in children(root, "zone") {
        let section = Some(attribute(zone, "name"))
            .filter(|name| *name != "main")
            .unwrap_or_default();
        for card in children(zone, "card") {
            let [set, number] = PRINTING.map(|name| attribute(card, name));
            let count = attribute(card, "number");
            let name = attribute(card, "name");
            reader.add(FileEntry {
                line: xml.line(card),
                count,
                name,
                section,
                printing: &[("set", set), ("number", number)],
                tags: "",
            })?;
        }
    }
    Ok(())
}

pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<cockatrice_deck version=\"1\">\n  <deckname>{}</deckname>\n  <comments>{}</comments>\n",
        escape(&deck.name),
        escape(&deck.notes)
    );
    for (index, (section, entries)) in sections(pool, deck).into_iter().enumerate() {
        let zone = if index == 0 {
            "main"
        } else if section == "Sideboard" {
            "side"
        } else {
            section
        };
        text += &format!("  <zone name=\"{}\">\n", escape(zone));
        for entry in entries {
            let given = PRINTING
                .into_iter()
                .zip(set_and_number(pool, entry))
                .filter(|(_, value)| !value.is_empty());
            let printing: String = given
                .map(|(name, value)| format!(" {name}=\"{}\"", escape(value)))
                .collect();
            text += &format!(
                "    <card number=\"{}\" name=\"{}\"{printing}/>\n",
                entry.count,
                escape(&written_name(pool, entry))
            );
        }
        text += "  </zone>\n";
    }
    text + "</cockatrice_deck>\n"
}
