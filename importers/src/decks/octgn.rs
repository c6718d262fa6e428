//! Reads and writes OCTGN's `.o8d` deck files.

use super::{DeckReader, FileEntry, sections};
use crate::{
    ReadError,
    cards::game_guid,
    xml::{self, Xml, attribute, child_text, children, escape},
};
use muster_card_data::{
    Deck, Game, Pool, derived_guid,
    text::{counted, fold},
};

pub(super) fn read(reader: &mut DeckReader, xml: &Xml) -> Result<(), ReadError> {
    let root = xml.document.root_element();
    reader.deck.notes = child_text(root, "notes");
    for section in children(root, "section") {
        for card in children(section, "card") {
            let line = xml.line(card);
            let count = attribute(card, "qty");
            let printing = &[("guid", attribute(card, "id"))];
            reader.add(FileEntry {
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

/// This cannot appear in the notes: it would end their CDATA node, and OCTGN does not read a second one.
const CDATA_END: &str = "]]>";

pub(super) fn notices(pool: &Pool, deck: &Deck) -> Vec<String> {
    let mut notices = Vec::new();
    for (section, entries) in sections(pool, deck) {
        if declared(pool.game(), section).is_none() {
            let cards = counted(entries.iter().map(|entry| entry.count).sum::<u32>(), "card");
            notices.push(format!(
                "the section {section} ({cards}) is left out, because OCTGN loads only the sections that the game has"
            ));
        }
    }
    if deck.notes.contains(CDATA_END) {
        notices.push(format!(
            "a space is put into {CDATA_END} in the notes, because OCTGN would stop reading there"
        ));
    }
    notices
}

fn declared<'a>(game: &'a Game, section: &str) -> Option<&'a String> {
    game.sections.iter().find(|own| own.eq_ignore_ascii_case(section))
}

pub(super) fn write(pool: &Pool, deck: &Deck) -> String {
    let mut text = format!(
        "<?xml version=\"1.0\" encoding=\"utf-8\" standalone=\"yes\"?>\n<deck game=\"{}\">\n",
        escape(&game_guid(pool.game()))
    );
    for (section, entries) in sections(pool, deck) {
        let Some(section) = declared(pool.game(), section) else {
            continue;
        };
        let shared = if pool.game().shared_sections.contains(section) {
            "True"
        } else {
            "False"
        };
        text += &format!("  <section name=\"{}\" shared=\"{shared}\">\n", escape(section));
        for entry in entries {
            // OCTGN refuses an id that is not a GUID, and falls back on the name when it does not know one.
            let given = || entry.described.as_ref()?.text("guid").map(str::to_owned);
            let (name, guid) = match pool.printing_of(entry) {
                Some((card, printing)) => (&card.name, printing.guid(card)),
                None => (&entry.name, given().unwrap_or_else(|| derived_guid(&fold(&entry.name)))),
            };
            text += &format!(
                "    <card qty=\"{}\" id=\"{}\">{}</card>\n",
                entry.count,
                escape(&guid),
                escape(name)
            );
        }
        text += "  </section>\n";
    }
    let is_barred = |letter| matches!(letter, '\0'..'\t' | '\u{b}'..' ' | '\u{fffe}' | '\u{ffff}');
    let notes = deck.notes.replace(is_barred, " ").replace(CDATA_END, "]] >");
    text + &format!("  <notes><![CDATA[{notes}]]></notes>\n</deck>\n")
}
