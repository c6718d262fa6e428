//! OCTGN's `.o8d`.

use super::{DeckReader, Listed, sections};
use crate::{
    ReadError,
    cards::game_guid,
    xml::{self, Xml, attribute, child_text, children, escape},
};
use muster_card_data::{Deck, Pool, derived_guid, text::fold};

pub(super) fn read(reader: &mut DeckReader, xml: &Xml) -> Result<(), ReadError> {
    let root = xml.document.root_element();
    reader.deck.notes = child_text(root, "notes");
    for section in children(root, "section") {
        for card in children(section, "card") {
            let (line, count, printing) = (xml.line(card), attribute(card, "qty"), &[("guid", attribute(card, "id"))]);
            reader.add(Listed {
                line,
                count,
                name: &xml::text(card),
                section: attribute(section, "name"),
                printing,
                tags: "",
            })?;
        }
    }
    Ok(())
}

pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"yes\"?>\n<deck game=\"{}\">\n",
        escape(&game_guid(pool.game()))
    );
    for (section, entries) in sections(pool, deck) {
        text += &format!("  <section name=\"{}\" shared=\"False\">\n", escape(section));
        for entry in entries {
            // OCTGN refuses an id that is not a GUID, and falls back on the name when it does not know one.
            let given = || entry.described.as_ref()?.text("guid").map(str::to_owned);
            let (name, guid) = match pool.printing_of(entry) {
                Some((card, printing)) => (&card.name, printing.guid(card)),
                None => (&entry.name, given().unwrap_or_else(|| derived_guid(&fold(&entry.name)))),
            };
            text += &format!("    <card qty=\"{}\" id=\"{}\">{}</card>\n", entry.count, escape(&guid), escape(name));
        }
        text += "  </section>\n";
    }
    text + &format!("  <notes>{}</notes>\n</deck>\n", escape(&deck.notes))
}
