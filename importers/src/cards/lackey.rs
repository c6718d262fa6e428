//! LackeyCCG's card tables and plugins.

use super::{CardFormat, CardTable, write::Table, write_cards};
use crate::{File, archive, delimited::Record, picture_type, xml::escape};
use muster_card_data::{Card, Game, Problem};
use std::collections::BTreeMap;

/// A row is one line with no quoting, so this stands for a line break in a cell.
const LINE_BREAK: &str = " ¶ ";

/// The deck zones, if `text` is a `plugininfo.txt`. That file only looks like XML.
pub(super) fn zones(text: &str) -> Option<Vec<String>> {
    pattern!(ZONE = r"(?is)<deckzone>.*?<label>\s*(.*?)\s*</label>");
    Some(ZONE.captures_iter(text).map(|zone| zone[1].to_owned()).collect::<Vec<_>>()).filter(|zones| !zones.is_empty())
}

pub(super) fn restore(table: &mut CardTable) {
    table.from_plugin = true;
    // Only a spreadsheet's quoting can have broken a row in two, and Lackey would not read that either.
    let is_broken = |row: &mut Record| {
        row.cells[0].matches('"').count() % 2 == 1
            && row.cells[0].starts_with('"')
            && row.cells[1..].iter().all(String::is_empty)
    };
    for row in table.grid.rows.extract_if(.., is_broken) {
        table.grid.problems.push(Problem {
            line: row.line,
            message: "a cell runs over two lines, which a Lackey table cannot hold".to_owned(),
        });
    }
    for cell in table.grid.rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| cell.contains(LINE_BREAK)) {
        *cell = cell.replace(LINE_BREAK, "\n");
    }
}

/// An image file's name as it is looked up: in lower case, without its extension.
pub(super) fn picture_stem(name: &str) -> String {
    let name = name.trim().to_lowercase();
    [".jpg", ".jpeg", ".png", ".gif", ".webp"]
        .iter()
        .find_map(|ending| name.strip_suffix(ending))
        .unwrap_or(&name)
        .to_owned()
}

pub(super) fn write(table: &Table) -> String {
    let line = |cells: &Vec<String>| {
        cells.iter().map(|cell| cell.replace('\n', LINE_BREAK).replace('\t', " ")).collect::<Vec<_>>().join("\t") + "\n"
    };
    std::iter::once(&table.headers).chain(&table.rows).map(line).collect()
}

/// A zip of a whole plugin folder. `scan` gives a card's picture.
pub fn plugin(
    game: &Game,
    cards: &[Card],
    with_owned: bool,
    mut scan: impl FnMut(&Card) -> Option<Vec<u8>>,
) -> std::io::Result<Vec<u8>> {
    let zone =
        |tag: &str, label: &str, more: &str| format!("<{tag}>\n\t<label>{}</label>\n{more}</{tag}>\n", escape(label));
    let deck_zones = game
        .sections
        .iter()
        .map(|name| zone("deckzone", name, &format!("\t<gamezonetoloadto>{}</gamezonetoloadto>\n", escape(name))));
    let hand = zone("gamezone", "Hand", "\t<visibletoowner>yes</visibletoowner>\n");
    let discard = zone(
        "gamezone",
        "Discard",
        "\t<visibletoowner>yes</visibletoowner>\n\t<visibletoothers>yes</visibletoothers>\n",
    );
    let zones: String =
        deck_zones.chain([hand, discard]).chain(game.sections.iter().map(|name| zone("gamezone", name, ""))).collect();

    let mut files = BTreeMap::from([
        ("plugininfo.txt".to_owned(), format!("<plugin>\n{zones}</plugin>\n").into_bytes()),
        ("setlist.txt".to_owned(), b"1\ncarddata.txt\n".to_vec()),
        ("sets/carddata.txt".to_owned(), write_cards(game, cards, CardFormat::Lackey, with_owned).into_bytes()),
    ]);
    // A set or image name is the player's text, and must not choose where it is unpacked.
    let safe = |name: &str| name.replace(['/', '\\', ':'], "_").trim_start_matches('.').to_owned();
    for card in cards {
        let Some((bytes, (_, ending))) = scan(card).and_then(|bytes| picture_type(&bytes).map(|kind| (bytes, kind)))
        else {
            continue;
        };
        for printing in &card.printings {
            let (set, image) = (safe(printing.text("set").unwrap_or("general")), safe(&printing.image_file(card)));
            let ending = if picture_stem(&image).len() < image.len() { String::new() } else { format!(".{ending}") };
            files.insert(format!("sets/setimages/{set}/{image}{ending}"), bytes.clone());
        }
    }
    archive::pack(
        &files.into_iter().map(|(path, bytes)| File::new(format!("{}/{path}", game.id), bytes)).collect::<Vec<_>>(),
    )
}
