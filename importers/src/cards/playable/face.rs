//! Decides where each of a card's values goes on the picture that is drawn for it.

use muster_card_data::{Card, FieldKind, Game, Printing, Provenance, Value, ability::Place, text::capitalized};
use muster_faces::{Colour, Face};

pub(super) const BACK: Colour = [38, 42, 54];
const BLUE: Colour = [30, 64, 120];
const RED: Colour = [128, 30, 34];
const GREY: Colour = [78, 82, 88];
const OTHER_COLOURS: [Colour; 5] = [[36, 92, 62], [92, 52, 116], [122, 78, 24], [22, 92, 104], BLUE];
/// These are Muster's notes on a card, and are not printed on it.
const NOTES: [&str; 3] = ["about", "also_called", "unique_name"];
/// The longest value that fits in a number's box, such as `d6+1`.
const MAX_NUMBER: usize = 4;

pub(super) fn of(game: &Game, card: &Card, printing: &Printing) -> Face {
    let mut face = Face {
        name: card.name.clone(),
        colour: colour(card),
        warning: warning(card).to_owned(),
        footer: joined([printing.label(), printing.text("rarity").unwrap_or_default().to_owned()]),
        ..Face::default()
    };
    let mut type_line = Vec::new();
    let mut rules = Vec::new();
    for field in game.fields.iter().filter(|field| !is_note(&field.key)) {
        let Some(value) = card.values.get(&field.key) else {
            continue;
        };
        let text = value.to_string();
        let is_known = *value != Value::Unknown;
        let is_short = text.chars().count() <= MAX_NUMBER;
        let is_number = field.kind == FieldKind::Number
            || matches!(value, Value::Number(_))
            || field.kind == FieldKind::Free && text.contains(|letter: char| letter.is_ascii_digit());
        match field.key.as_str() {
            "type" | "side" if is_known => type_line.push(capitalized(&text)),
            "keywords" if is_known => face.keywords = text,
            "die" if is_short => face.die = Some(text),
            _ if is_number && is_short => face.numbers.push((field.label.clone(), text)),
            // The first text box needs no label.
            _ if field.kind == FieldKind::Rules && is_known && is_first_box(game, &field.key) => {
                rules.push((String::new(), text));
            }
            _ if field.kind == FieldKind::Rules => rules.push((field.label.clone(), text)),
            _ => face.paragraphs.push((field.label.clone(), text)),
        }
    }
    face.paragraphs.extend(rules);
    face.type_line = joined(type_line);
    face
}

pub(super) fn blank(game: &Game) -> Face {
    Face {
        colour: GREY,
        footer: game.name.clone(),
        ..Face::default()
    }
}

fn is_note(key: &str) -> bool {
    NOTES.contains(&key) || Place::BOTH.iter().any(|place| place.plays_as_field() == key)
}

fn is_first_box(game: &Game, key: &str) -> bool {
    game.fields
        .iter()
        .find(|field| field.kind == FieldKind::Rules)
        .is_some_and(|field| field.key == key)
}

fn warning(card: &Card) -> &'static str {
    if card.is_practice() {
        "Practice card, not a published one"
    } else if card
        .value_provenance
        .values()
        .any(|provenance| *provenance == Provenance::Practice)
    {
        "Some values are for practice only"
    } else {
        ""
    }
}

/// Chooses the frame's colour by the card's side, or else by its type.
fn colour(card: &Card) -> Colour {
    match (card.text("side"), card.kind()) {
        (Some("loyalist"), _) => BLUE,
        (Some("traitor"), _) => RED,
        (Some("unaligned"), _) | (None, None) => GREY,
        (Some(word), _) | (None, Some(word)) => {
            OTHER_COLOURS[word.bytes().map(usize::from).sum::<usize>() % OTHER_COLOURS.len()]
        }
    }
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" · ")
}
