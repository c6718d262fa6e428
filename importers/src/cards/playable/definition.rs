//! Writes an OCTGN game's `definition.xml`, and the files that it names.

use super::{DECK, DISCARD, HAND, Pictures, face, phases, rolls_with_cards, zone_of};
use crate::{
    File,
    cards::{
        octgn::{SetWriter, game_guid},
        output_table::OutputTable,
    },
    xml::escape,
};
use muster_card_data::{FieldKind, Game};
use muster_faces::Painter;

/// OCTGN's packager wants a web address for the game, its sets and its icon.
const ADDRESS: &str = "https://www.octgn.net/";

const TABLE_ACTIONS: &str = r#"    <cardaction menu="Turn sideways or ready" default="True" execute="turnCard" />
    <cardaction menu="Flip" shortcut="ctrl+f" execute="flipCard" />
    <cardaction menu="Discard" shortcut="del" execute="discardCard" />
    <cardaction menu="Red +1" shortcut="ctrl+1" execute="addRed" />
    <cardaction menu="Red -1" shortcut="ctrl+2" execute="removeRed" />
    <cardaction menu="Green +1" shortcut="ctrl+3" execute="addGreen" />
    <cardaction menu="Green -1" shortcut="ctrl+4" execute="removeGreen" />
    <groupaction menu="Draw" shortcut="ctrl+d" execute="drawCard" />
    <groupaction menu="Top card face down" shortcut="ctrl+t" execute="playTopFaceDown" />
    <groupaction menu="Ready my cards" shortcut="ctrl+u" execute="readyMine" />
    <groupaction menu="Put any card on the table" execute="createCard" />
    <groupaction menu="Roll d6" execute="rollDie" />
    <groupaction menu="Flip coin" execute="flipCoin" />
    <groupaction menu="Next turn" execute="startNextTurn" />
"#;
const ROLL_ACTION: &str = "    <groupaction menu=\"Roll (top card)\" shortcut=\"ctrl+r\" execute=\"rollTopCard\" />\n";
const HAND_ACTIONS: &str = r#"      <cardaction menu="Play face down" execute="playFaceDown" />
      <cardaction menu="Discard" shortcut="del" execute="discardCard" />
      <groupaction menu="Discard one at random" execute="discardAtRandom" />
"#;
const DECK_ACTIONS: &str = r#"      <groupaction menu="Draw" default="True" execute="drawCard" />
      <groupaction menu="Draw several" execute="drawSeveral" />
"#;
const DISCARD_ACTIONS: &str = "      <groupaction menu=\"Shuffle into the deck\" execute=\"reshuffle\" />\n";
const SHUFFLE_ACTION: &str = "      <groupaction menu=\"Shuffle\" execute=\"shufflePile\" />\n";

pub(super) fn files(game: &Game, writer: &SetWriter, table: &OutputTable, pictures: &mut Pictures) -> Vec<File> {
    vec![
        File::new("definition.xml", definition(game, &properties(game, writer, table))),
        File::new("scripts/actions.py", include_str!("actions.py")),
        File::new("proxy/proxy.xml", include_str!("proxy.xml")),
        File::new("pictures/back.jpg", pictures.back()),
        File::new("pictures/front.jpg", pictures.blank()),
        File::new("pictures/table.jpg", Painter::swatch([44, 72, 60])),
        File::new("pictures/icon.jpg", Painter::swatch(face::BACK)),
        File::new("pictures/red.jpg", Painter::swatch([200, 50, 50])),
        File::new("pictures/green.jpg", Painter::swatch([50, 160, 80])),
    ]
}

/// OCTGN's schema fixes the order of the parts.
fn definition(game: &Game, properties: &str) -> String {
    let name = escape(&game.name);
    let id = game_guid(game);
    let phases = phase_list(game);
    let roll = if rolls_with_cards(game) { ROLL_ACTION } else { "" };
    let piles_and_decks = piles_and_decks(game);
    format!(
        r#"<?xml version="1.0" encoding="utf-8"?>
<game name="{name}" id="{id}" version="1.0.0.0" octgnVersion="3.1.0.0" scriptVersion="3.1.0.2"
  markersize="16" authors="Muster" tags="muster" description="{name}, exported from Muster. The players keep the rules."
  gameurl="{ADDRESS}" setsurl="{ADDRESS}" iconurl="{ADDRESS}">
  <scripts>
    <script src="scripts/actions.py" />
  </scripts>
  <events>
    <event name="OnDeckLoaded" action="shuffleLoadedDeck" />
  </events>
  <proxygen definitionsrc="proxy/proxy.xml" />
{phases}  <markers>
    <marker name="Red" id="red" src="pictures/red.jpg" />
    <marker name="Green" id="green" src="pictures/green.jpg" />
  </markers>
  <card back="pictures/back.jpg" front="pictures/front.jpg" width="63" height="88" cornerRadius="2">
{properties}  </card>
  <table name="Table" visibility="undefined" width="1000" height="600" background="pictures/table.jpg" backgroundStyle="stretch">
{TABLE_ACTIONS}{roll}  </table>
{piles_and_decks}</game>
"#
    )
}

fn phase_list(game: &Game) -> String {
    let phase = |name: &&str| format!("    <phase name=\"{name}\" icon=\"pictures/icon.jpg\" />\n");
    part("phases", &phases(game).iter().map(phase).collect::<String>())
}

fn properties(game: &Game, writer: &SetWriter, table: &OutputTable) -> String {
    let mut text = String::new();
    for (column, property) in writer.properties.iter().enumerate() {
        let Some(name) = property else { continue };
        let kind = game.field(&table.headers[column]).map(|field| field.kind);
        let mut cells = table
            .rows
            .iter()
            .map(|row| &row[column])
            .filter(|cell| !cell.is_empty());
        // A number may also be printed as a roll.
        let settings = match kind {
            Some(FieldKind::Number) if cells.all(|cell| cell.parse::<i32>().is_ok()) => "type=\"Integer\"",
            Some(FieldKind::Choice) => "type=\"String\" textKind=\"Enum\"",
            _ => "type=\"String\"",
        };
        text += &format!("    <property name=\"{}\" {settings} />\n", escape(name));
    }
    text
}

fn piles_and_decks(game: &Game) -> String {
    let mut own_piles = pile(
        HAND,
        "visibility=\"me\" ordered=\"False\" viewState=\"expanded\"",
        HAND_ACTIONS,
    );
    own_piles += &pile(DECK, "visibility=\"none\"", &format!("{DECK_ACTIONS}{SHUFFLE_ACTION}"));
    own_piles += &pile(DISCARD, "visibility=\"all\"", DISCARD_ACTIONS);
    let mut shared_piles = String::new();
    let mut own_deck = String::new();
    let mut shared_deck = String::new();
    for name in &game.sections {
        if game.shared_sections.contains(name) {
            shared_piles += &pile(name, "visibility=\"none\"", SHUFFLE_ACTION);
            shared_deck += &section(name, name);
            continue;
        }
        let zone = zone_of(game, name);
        if ![HAND, DECK, DISCARD].contains(&zone) {
            own_piles += &pile(zone, "visibility=\"me\"", SHUFFLE_ACTION);
        }
        own_deck += &section(name, zone);
    }
    [
        part("player", &own_piles),
        part("shared", &shared_piles),
        part("deck", &own_deck),
        part("sharedDeck", &shared_deck),
    ]
    .concat()
}

fn pile(name: &str, settings: &str, actions: &str) -> String {
    format!(
        "    <group name=\"{}\" {settings} icon=\"pictures/icon.jpg\">\n{actions}    </group>\n",
        escape(name)
    )
}

fn section(name: &str, pile: &str) -> String {
    format!("    <section name=\"{}\" group=\"{}\" />\n", escape(name), escape(pile))
}

/// Wraps `inside` in an element, or returns an empty text if there is nothing to wrap.
fn part(tag: &str, inside: &str) -> String {
    if inside.is_empty() {
        String::new()
    } else {
        format!("  <{tag}>\n{inside}  </{tag}>\n")
    }
}
