//! Reads and writes LackeyCCG's `.dek` deck files, and reads Magic Online's files of the same ending.

use super::{DeckReader, FileEntry, sections};
use crate::{
    ReadError,
    xml::{Xml, attribute, child_text, children, escape},
};
use muster_card_data::{Deck, Pool};

pub(super) fn read(reader: &mut DeckReader, xml: &Xml) -> Result<(), ReadError> {
    let root = xml.document.root_element();
    for zone in children(root, "superzone") {
        for card in children(zone, "card") {
            let name = child_text(card, "name");
            let image = children(card, "name").next().map_or("", |name| attribute(name, "id"));
            let printing = &[("set", &*child_text(card, "set")), ("imagefile", image)];
            reader.add(FileEntry {
                line: xml.line(card),
                count: "1",
                name: &name,
                section: attribute(zone, "name"),
                printing,
                tags: "",
            })?;
        }
    }
    for cards in children(root, "Cards") {
        let section = if attribute(cards, "Sideboard").eq_ignore_ascii_case("true") {
            "Sideboard"
        } else {
            ""
        };
        reader.add(FileEntry {
            line: xml.line(cards),
            count: attribute(cards, "Quantity"),
            name: attribute(cards, "Name"),
            section,
            printing: &[],
            tags: "",
        })?;
    }
    Ok(())
}

pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let mut text = format!(
        "<deck version=\"0.8\">\n\t<meta>\n\t\t<game>{}</game>\n\t</meta>\n",
        deck.game
    );
    for (section, entries) in sections(pool, deck) {
        text += &format!("\t<superzone name=\"{}\">\n", escape(section));
        for entry in entries {
            let described = |key| {
                entry
                    .described
                    .as_ref()
                    .and_then(|printing| printing.text(key))
                    .unwrap_or_default()
            };
            let (name, image, set) = match pool.printing_of(entry) {
                Some((card, printing)) => (
                    &card.name,
                    printing.image_file(card),
                    printing.text("set").unwrap_or_default(),
                ),
                None => (&entry.name, described("imagefile").to_owned(), described("set")),
            };
            let copy = format!(
                "\t\t<card><name id=\"{}\">{}</name><set>{}</set></card>\n",
                escape(&image),
                escape(name),
                escape(set)
            );
            text += &copy.repeat(entry.count as usize);
        }
        text += "\t</superzone>\n";
    }
    text + "</deck>\n"
}
