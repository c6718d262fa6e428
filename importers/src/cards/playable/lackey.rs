//! Writes the files of a LackeyCCG plugin folder.

use super::{DECK, DISCARD, HAND, Picture, Pictures, is_file_name, phases, rolls_with_cards, zone_of};
use crate::{
    CardFiles, CardFormat, File,
    cards::{
        lackey::{picture_stem, write},
        pictures::{FORMER_IMAGE, GENERAL},
    },
    xml::escape,
};
use muster_card_data::{Card, CardId, Game};
use std::collections::HashMap;

/// The column of the image file, which follows the name and the set.
const IMAGE_COLUMN: usize = 2;

pub(super) fn files(game: &Game, cards: &[Card], with_owned: bool, pictures: &mut Pictures) -> Vec<File> {
    let mut table = CardFiles::new(game, cards, CardFormat::Lackey, with_owned).whole_table();
    let mut images = Images::default();
    let mut former_names = Vec::new();
    let mut rows = table.rows.iter_mut();
    for card in cards {
        let scan = pictures.scan(card);
        for (printing, row) in card.printings.iter().zip(&mut rows) {
            let set = printing.text("set").unwrap_or_default();
            let picture = scan.clone().or_else(|| pictures.face(card, printing));
            let new_name = picture.and_then(|picture| images.add(&card.id, set, &row[IMAGE_COLUMN], picture));
            former_names.push(new_name.map(|name| std::mem::replace(&mut row[IMAGE_COLUMN], name)));
        }
    }
    if former_names.iter().any(Option::is_some) {
        table.headers.push(FORMER_IMAGE.to_owned());
        for (row, name) in table.rows.iter_mut().zip(former_names) {
            row.push(name.unwrap_or_default());
        }
    }

    let mut files = vec![
        File::new("plugininfo.txt", plugin_info(game)),
        File::new("setlist.txt", "1\ncarddata.txt\n"),
        File::new("sets/carddata.txt", write(&table)),
        File::new(format!("sets/setimages/{GENERAL}/cardback.jpg"), pictures.back()),
        File::new(format!("sets/setimages/{GENERAL}/spawned.jpg"), pictures.blank()),
    ];
    files.extend(images.files);
    for file in &mut files {
        file.name = format!("{}/{}", game.id, file.name);
    }
    files
}

#[derive(Default)]
struct Images<'a> {
    files: Vec<File>,
    /// The card of each picture, by folder and name in small letters, as Windows and macOS compare them.
    owners: HashMap<(String, String), &'a CardId>,
}

impl<'a> Images<'a> {
    /// Returns a new name for the picture, if Lackey could not find it under the one that it has.
    fn add(&mut self, card: &'a CardId, set: &str, image_file: &str, picture: Picture) -> Option<String> {
        let folder = if is_file_name(set) && !set.eq_ignore_ascii_case(GENERAL) {
            set
        } else {
            GENERAL
        };
        // A second name is that of the card's own back.
        let name = image_file.split(',').next().unwrap_or_default();
        let stem = picture_stem(name);
        let is_reserved = folder == GENERAL && ["cardback", "spawned"].contains(&stem.as_str());
        if let Some(file_name) = file_name(name, picture.ending)
            && !is_reserved
        {
            let place = (folder.to_lowercase(), stem);
            match self.owners.get(&place) {
                Some(owner) if *owner == card => return None,
                Some(_) => {}
                None => {
                    self.owners.insert(place, card);
                    self.files
                        .push(File::new(format!("sets/setimages/{folder}/{file_name}"), picture.bytes));
                    return None;
                }
            }
        }
        let mut numbered = (self.files.len()..).map(|number| (folder.to_lowercase(), format!("muster_{number}")));
        let place = numbered
            .find(|place| !self.owners.contains_key(place))
            .expect("there is no end of numbers");
        let name = place.1.clone();
        self.owners.insert(place, card);
        self.files.push(File::new(
            format!("sets/setimages/{folder}/{name}.{}", picture.ending),
            picture.bytes,
        ));
        Some(name)
    }
}

/// Adds `ending` to a picture's name if need be. Returns `None` if the name is not valid for a file, or has the ending
/// of another kind of picture.
fn file_name(name: &str, ending: &str) -> Option<String> {
    if !is_file_name(name) {
        return None;
    }
    match name[picture_stem(name).len()..]
        .to_lowercase()
        .replace("jpeg", "jpg")
        .strip_prefix('.')
    {
        None => Some(format!("{name}.{ending}")),
        Some(own) if own == ending => Some(name.to_owned()),
        Some(_) => None,
    }
}

fn plugin_info(game: &Game) -> String {
    let mut text = format!("<plugin>\n<pluginname>{}</pluginname>\n", game.id);
    text += &zones(game);
    for phase in phases(game) {
        text += &block("phase", phase, &[]);
    }
    text += &general_functions(game);
    text += &card_functions();
    text + "</plugin>\n"
}

fn zones(game: &Game) -> String {
    let mut text = String::new();
    for section in &game.sections {
        let zone = zone_of(game, section);
        let mut settings = vec![("gamezonetoloadto", zone)];
        if zone == DECK || section == game.main_section() {
            settings.push(("shuffle", "yes"));
        }
        text += &block("deckzone", section, &settings);
    }
    let to_owner = ("visibletoowner", "yes");
    text += &block("gamezone", HAND, &[to_owner]);
    text += &block("gamezone", DECK, &[]);
    text += &block("gamezone", DISCARD, &[to_owner, ("visibletoothers", "yes")]);
    for zone in game.sections.iter().map(|section| zone_of(game, section)) {
        if ![HAND, DECK, DISCARD].contains(&zone) {
            text += &block("gamezone", zone, &[to_owner]);
        }
    }
    text
}

fn general_functions(game: &Game) -> String {
    let button = ("includeasbutton", "yes");
    let from_deck = |label, destination: &[(&str, &str)]| {
        let settings = [
            &[("kind", "TRANSFERCARD"), ("sourcegamezone", DECK), button],
            destination,
        ]
        .concat();
        block("generalfunction", label, &settings)
    };
    let mut text = block("generalfunction", "Draw", &[("kind", "DRAWCARD"), button]);
    text += &from_deck(
        "Top card face down",
        &[("destinationowner", "table"), ("destinationposition", "facedown")],
    );
    let discarding = if rolls_with_cards(game) {
        "Roll (top card)"
    } else {
        "Discard top card"
    };
    text += &from_deck(discarding, &[("destinationgamezone", DISCARD)]);
    if !phases(game).is_empty() {
        text += &block("generalfunction", "Next phase", &[("kind", "NEXTPHASE"), button]);
    }
    let others = [
        ("Next turn", "NEXTTURN"),
        ("Roll d6", "ROLLD6"),
        ("Flip coin", "FLIPCOIN"),
        ("Spawn card", "SPAWNCARD"),
    ];
    for (label, kind) in others {
        text += &block("generalfunction", label, &[("kind", kind)]);
    }
    text
}

fn card_functions() -> String {
    let mut text = String::new();
    let plain = [
        ("Turn sideways", "MAKERIGHT90DEGREES"),
        ("Ready", "MAKERIGHT0DEGREES"),
        ("Flip", "TURNOVER"),
        ("Take control", "CHANGEOWNER"),
    ];
    for (label, kind) in plain {
        text += &block("cardfunction", label, &[("kind", kind), ("includeasbutton", "yes")]);
    }
    for (colour, across) in [("Red", ".25"), ("Green", ".75")] {
        let [add, remove] = ["ADD", "REMOVE"].map(|change| format!("{change}COUNTER{}", colour.to_uppercase()));
        let settings = [
            ("kind", add.as_str()),
            ("includeasbutton", "yes"),
            ("PositionX", across),
            ("PositionY", ".8"),
        ];
        text += &block("cardfunction", &format!("{colour} +1"), &settings);
        text += &block(
            "cardfunction",
            &format!("{colour} -1"),
            &[("kind", &remove), ("includeasbutton", "yes")],
        );
    }
    text
}

fn block(tag: &str, label: &str, settings: &[(&str, &str)]) -> String {
    let mut text = format!("<{tag}>\n\t<label>{}</label>\n", escape(label));
    for (name, value) in settings {
        text += &format!("\t<{name}>{}</{name}>\n", escape(value));
    }
    text + &format!("</{tag}>\n")
}
