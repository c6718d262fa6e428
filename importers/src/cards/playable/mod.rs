//! Exports a game as a zip that LackeyCCG or OCTGN can play, with its cards, pictures, zones and actions.

mod definition;
mod face;
mod lackey;
mod octgn;

use crate::{File, archive, picture_type};
use muster_card_data::{Card, Game, Printing};
use muster_faces::Painter;
use std::io;

/// The most faces that one export draws. With more, the zip could be too large to import again.
const MAX_FACES: usize = 2_000;
/// Every game has these zones.
const HAND: &str = "Hand";
const DECK: &str = "Deck";
const DISCARD: &str = "Discard";

/// A program for playing cards online.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Program {
    Lackey,
    Octgn,
}

/// A game that has been exported for a [`Program`] to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playable {
    pub zip: Vec<u8>,
    /// What the player should know about it. The zip holds these too.
    pub notices: Vec<String>,
}

impl Playable {
    /// `scan` gives a card's picture. A card that has none gets a face drawn from its data.
    pub fn new(
        program: Program,
        game: &Game,
        cards: &[Card],
        with_owned: bool,
        mut scan: impl FnMut(&Card) -> Option<Vec<u8>>,
    ) -> io::Result<Self> {
        let mut pictures = Pictures {
            game,
            scan: &mut scan,
            painter: Painter::default(),
            faces_wanted: 0,
        };
        let mut notices = Vec::new();
        let mut files = match program {
            Program::Lackey => lackey::files(game, cards, with_owned, &mut pictures),
            Program::Octgn => octgn::files(game, cards, with_owned, &mut pictures),
        };
        if program == Program::Octgn && game.octgn_id.is_some() {
            notices.push(format!(
                "{} came from OCTGN, so these are its sets only. Install the game first.",
                game.name
            ));
        }
        if pictures.faces_wanted > MAX_FACES {
            notices.push(format!(
                "One export draws {MAX_FACES} faces at most, which leaves {} without a picture.",
                pictures.faces_wanted - MAX_FACES
            ));
        }
        if !notices.is_empty() {
            files.push(File::new(format!("About {}.md", game.id), notices.join("\n\n") + "\n"));
        }
        Ok(Self {
            zip: archive::pack(&files)?,
            notices,
        })
    }
}

/// A zip of a whole plugin folder. `scan` gives a card's picture.
pub fn lackey_plugin(
    game: &Game,
    cards: &[Card],
    with_owned: bool,
    scan: impl FnMut(&Card) -> Option<Vec<u8>>,
) -> io::Result<Vec<u8>> {
    Playable::new(Program::Lackey, game, cards, with_owned, scan).map(|plugin| plugin.zip)
}

#[derive(Clone)]
struct Picture {
    bytes: Vec<u8>,
    ending: &'static str,
}

struct Pictures<'a> {
    game: &'a Game,
    scan: &'a mut dyn FnMut(&Card) -> Option<Vec<u8>>,
    painter: Painter,
    faces_wanted: usize,
}

impl Pictures<'_> {
    fn scan(&mut self, card: &Card) -> Option<Picture> {
        let bytes = (self.scan)(card)?;
        let (_, ending) = picture_type(&bytes)?;
        Some(Picture { bytes, ending })
    }

    /// Draws a card's face, or returns `None` once [`MAX_FACES`] have been drawn.
    fn face(&mut self, card: &Card, printing: &Printing) -> Option<Picture> {
        self.faces_wanted += 1;
        if self.faces_wanted > MAX_FACES {
            return None;
        }
        Some(Picture {
            bytes: self.painter.face(&face::of(self.game, card, printing)),
            ending: "jpg",
        })
    }

    fn back(&mut self) -> Vec<u8> {
        self.painter.back(&self.game.name, face::BACK)
    }

    /// Draws an empty face, for a token or a card that has no picture.
    fn blank(&mut self) -> Vec<u8> {
        self.painter.face(&face::blank(self.game))
    }
}

/// The phases of a turn, as a bundled game's rulebook has them.
fn phases(game: &Game) -> &'static [&'static str] {
    muster_card_data::Conventions::of(&game.id).phases
}

/// Whether a roll is the die number of the top card of the deck, which is discarded.
fn rolls_with_cards(game: &Game) -> bool {
    muster_card_data::Conventions::of(&game.id).rolls_with_cards
}

/// The zone that a deck's section is loaded into. Cards are drawn from [`DECK`].
fn zone_of<'a>(game: &Game, section: &'a str) -> &'a str {
    let has_deck_section = game.sections.iter().any(|section| section.eq_ignore_ascii_case(DECK));
    if section == game.main_section() && !has_deck_section {
        return DECK;
    }
    [HAND, DECK, DISCARD]
        .into_iter()
        .find(|zone| zone.eq_ignore_ascii_case(section))
        .unwrap_or(section)
}

/// Returns whether the name is valid for a file or folder on every system, and cannot lead out of the folder into which
/// the zip is unpacked.
fn is_file_name(name: &str) -> bool {
    pattern!(DEVICE = r"(?i)^(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\.|$)");
    (1..=100).contains(&name.len())
        && name
            .bytes()
            .all(|byte| (b' '..=b'~').contains(&byte) && !br#"<>:"/\|?*"#.contains(&byte))
        && name.trim_matches(['.', ' ']) == name
        && !DEVICE.is_match(name)
}
