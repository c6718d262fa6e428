//! Recognises the words with which players and other programs name the sections of a deck.

use muster_card_data::{
    Deck, Game,
    text::{capitalized, field_key, fold, one_line},
};

const MAIN: &[&str] = &[
    "deck",
    "main",
    "mainboard",
    "main_board",
    "maindeck",
    "main_deck",
    "decklist",
    "deck_list",
];
const SIDEBOARD: &[&str] = &["sideboard", "side", "side_board", "side_deck", "sidedeck"];
const MAYBE: &[&str] = &["maybe", "maybeboard", "maybe_board", "considering"];
/// The sections of other games, each in its spellings.
const OTHERS: [&[&str]; 7] = [
    &["commander", "commanders"],
    &["companion", "companions"],
    &["extra", "extra_deck"],
    &["tokens"],
    &["planes"],
    &["schemes"],
    &["attractions"],
];
/// The types of card by which deck sites sort a list.
const TYPES: &str = "artifact battle creature enchantment energy instant land monster other planeswalker pokemon \
                     sorcery sorceries spell trainer trap unit";

/// The game's own name for a section, if it has that section. No name means the main one.
pub(super) fn section(game: &Game, name: &str) -> String {
    let name = one_line(name);
    if let Some(own) = game.sections.iter().find(|own| own.eq_ignore_ascii_case(&name)) {
        return own.clone();
    }
    let key = field_key(&name);
    if name.is_empty() || MAIN.contains(&key.as_str()) {
        return game.main_section().to_owned();
    }
    match spellings_of(&key) {
        Some(SIDEBOARD) => own_section(game, SIDEBOARD).unwrap_or("Sideboard").to_owned(),
        Some(MAYBE) => own_section(game, MAYBE).unwrap_or(Deck::MAYBE).to_owned(),
        Some(spellings) => own_section(game, spellings).map_or(name, str::to_owned),
        None => name,
    }
}

fn spellings_of(key: &str) -> Option<&'static [&'static str]> {
    [MAIN, SIDEBOARD, MAYBE]
        .into_iter()
        .chain(OTHERS)
        .find(|spellings| spellings.contains(&key))
}

fn own_section<'a>(game: &'a Game, spellings: &[&str]) -> Option<&'a str> {
    game.sections
        .iter()
        .map(String::as_str)
        .find(|own| spellings.contains(&field_key(own).as_str()))
}

pub(super) fn sideboard(game: &Game) -> Option<&str> {
    own_section(game, SIDEBOARD)
}

/// The section that these words mean, if they are known to mean one. In a game that has a type of card called
/// Commander, that word means the type.
pub(super) fn named_section(game: &Game, words: &str) -> Option<String> {
    if words.len() > 4 * Deck::MAX_LABEL {
        return None;
    }
    let folded = fold(words);
    if let Some(own) = game.sections.iter().find(|own| fold(own) == folded) {
        return Some(own.clone());
    }
    if folded == "sb" {
        return Some(section(game, "Sideboard"));
    }
    let is_plain = folded
        .chars()
        .all(|letter| letter.is_ascii_alphabetic() || " -_".contains(letter));
    let is_usual = is_plain && spellings_of(&field_key(&folded)).is_some();
    if !is_usual || is_own_type(game, words) && !Deck::is_aside(words) {
        return None;
    }
    Some(section(game, &capitalized(words.trim())))
}

pub(super) fn is_own_type(game: &Game, words: &str) -> bool {
    game.field("type")
        .is_some_and(|field| field.choices.iter().any(|kind| is_word_for(words, kind)))
}

/// Returns whether the words name a type of card. Such a heading only groups the cards, and starts no section.
pub(super) fn is_type(game: &Game, words: &str) -> bool {
    let words = fold(words);
    let words = words.strip_suffix(" cards").unwrap_or(&words);
    is_own_type(game, words) || TYPES.split(' ').any(|kind| is_word_for(words, kind))
}

fn is_word_for(words: &str, kind: &str) -> bool {
    let singular = words.strip_suffix(['s', 'S']).unwrap_or(words);
    words.eq_ignore_ascii_case(kind) || singular.eq_ignore_ascii_case(kind)
}

/// Whether the section holds only a card or two, so that a blank line ends it.
pub(super) fn is_short(section: &str) -> bool {
    OTHERS[..2]
        .iter()
        .any(|spellings| spellings.contains(&field_key(section).as_str()))
}
