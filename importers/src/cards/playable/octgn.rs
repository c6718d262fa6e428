//! Writes the files of an OCTGN game, laid out as they are in OCTGN's data folder once the game is installed.

use super::{Pictures, definition, is_file_name};
use crate::{
    CardFiles, CardFormat, File,
    cards::octgn::{Set, SetWriter, game_guid},
};
use muster_card_data::{Card, Game, derived_guid, is_derived_id};
use std::collections::{BTreeMap, HashSet};

/// The column of the GUID, which follows the name.
const GUID_COLUMN: usize = 1;

pub(super) fn files(game: &Game, cards: &[Card], with_owned: bool, pictures: &mut Pictures) -> Vec<File> {
    let table = CardFiles::new(game, cards, CardFormat::Octgn, with_owned).whole_table();
    let writer = SetWriter::new(game, &table.headers);
    let game_folder = folder(&game_guid(game));
    // Such a game has its own definition, scripts and pictures, which nothing of Muster's making may replace.
    let is_from_octgn = game.octgn_id.is_some();

    let mut sets: BTreeMap<&str, Vec<&Vec<String>>> = BTreeMap::new();
    let mut images = Vec::new();
    let mut rows = table.rows.iter();
    for card in cards {
        let scan = pictures.scan(card);
        for (printing, row) in card.printings.iter().zip(&mut rows) {
            let set = printing.text("set").unwrap_or_default();
            sets.entry(set).or_default().push(row);
            let guid = &row[GUID_COLUMN];
            let mut picture = scan.clone();
            if picture.is_none() && (!is_from_octgn || is_derived_id(guid)) {
                picture = pictures.face(card, printing);
            }
            if let Some(picture) = picture
                && is_file_name(guid)
            {
                let set_folder = folder(&Set::named(game, set).id);
                let path = format!(
                    "ImageDatabase/{game_folder}/Sets/{set_folder}/Cards/{guid}.{}",
                    picture.ending
                );
                images.push(File::new(path, picture.bytes));
            }
        }
    }

    let mut files = if is_from_octgn {
        Vec::new()
    } else {
        definition::files(game, &writer, &table, pictures)
    };
    for (name, rows) in sets {
        let set = Set::named(game, name);
        files.push(File::new(
            format!("Sets/{}/set.xml", folder(&set.id)),
            writer.write(&set, rows),
        ));
    }
    for file in &mut files {
        file.name = format!("GameDatabase/{game_folder}/{}", file.name);
    }
    // A player's table may give two printings one GUID.
    let mut paths = HashSet::new();
    files.extend(
        images
            .into_iter()
            .filter(|image| paths.insert(image.name.to_lowercase())),
    );
    files
}

/// OCTGN names a folder by the GUID in small letters, without braces.
fn folder(id: &str) -> String {
    let id = id.trim_matches(['{', '}']).to_lowercase();
    if is_file_name(&id) { id } else { derived_guid(&id) }
}
