//! Names a built deck, and says its plan in a sentence, from how its cards differ from those that were on offer.

use super::{combinations::themes, search::Side};
use crate::horus_heresy::studies::swaps::printed;
use muster_card_data::{
    Card, Deck, Pool,
    ability::Place,
    language::Label,
    text::{capitalized, fold, listed},
};
use std::cmp::Reverse;

/// A number in which a deck can stand out.
struct Style {
    field: &'static str,
    name: &'static str,
    plan: &'static str,
    figure: &'static str,
}

const STYLES: [Style; 5] = [
    Style {
        field: "flags",
        name: "flags",
        plan: "Take sectors with more flags than the enemy can remove",
        figure: "flags",
    },
    Style {
        field: "firepower",
        name: "gunline",
        plan: "Shoot the enemy off each sector",
        figure: "firepower",
    },
    Style {
        field: "assault",
        name: "assault",
        plan: "Charge, and clear each sector by assault",
        figure: "assault",
    },
    Style {
        field: "armor",
        name: "armor",
        plan: "Hold sectors with cards that are hard to destroy",
        figure: "armor",
    },
    Style {
        field: "die",
        name: "high dice",
        plan: "Pass its tests with high rolls",
        figure: "die number",
    },
];

/// A deck stands out in a number if its mean is this many standard deviations above that of the cards on offer.
const CLEAR_LEAD: f64 = 0.2;
/// A keyword is a deck's theme if at least this many of its cards refer to it, and twice as many have it.
const THEME_COPIES: u32 = 4;
/// A keyword that more than this share of all the cards have, such as Infantry, is no theme.
const COMMON_SHARE: f64 = 0.3;
const KEY_CARDS: usize = 3;

pub struct Summary {
    pub name: String,
    pub plan: String,
}

/// It says what sets the deck apart from the `earlier` ones, whose names are those that this function gave them.
pub fn summarise(pool: &Pool, deck: &Deck, earlier: &[&Deck], sides: &[Side]) -> Summary {
    let cards: Vec<&Card> = deck.counted().filter_map(|entry| pool.card_of(entry)).collect();
    let is_of = |side: &&Side| cards.iter().any(|card| card.text("side") == Some(side.choices.side));
    let side = sides.iter().find(is_of).unwrap_or(&sides[0]);
    let offered: Vec<&Card> = side.choices.offers.iter().map(|offer| offer.card).collect();

    let mean_in_deck = |style: &Style| {
        let of_entry = |entry| pool.card_of(entry).map_or(0.0, |card| printed(card, style.field));
        let total: f64 = deck
            .counted()
            .map(|entry| f64::from(entry.count) * of_entry(entry))
            .sum();
        total / f64::from(deck.size())
    };
    let lead = |style: &&Style| standard_score(mean_in_deck(style), &offered, style.field);
    let name = |style: Option<&Style>| {
        format!(
            "{} {}",
            capitalized(side.choices.side),
            style.map_or("mix", |style| style.name)
        )
    };
    let mut styles: Vec<&Style> = STYLES.iter().filter(|style| lead(style) >= CLEAR_LEAD).collect();
    styles.sort_by(|one, other| lead(other).total_cmp(&lead(one)));
    let is_new = |style: &&&Style| earlier.iter().all(|other| other.name != name(Some(style)));
    let style = styles.iter().find(is_new).or(styles.first()).copied();

    let mut plan = match style {
        Some(style) => format!("{} ({} {:.1} a card)", style.plan, style.figure, mean_in_deck(style)),
        None => "Win with an even mix of flags, attacks and armor".to_owned(),
    };
    if let Some(theme) = main_theme(pool, deck, &cards, &offered) {
        plan += &format!(", backing up its {theme} cards");
    }
    let key_cards = key_cards(deck, earlier, side);
    if !key_cards.is_empty() {
        let verb = if earlier.is_empty() { "led by" } else { "bringing in" };
        plan += &format!(", {verb} {}", listed(&key_cards, "and"));
    }
    Summary {
        name: name(style),
        plan: plan + ".",
    }
}

/// By how many standard deviations `number` lies above the mean of a field over `cards`.
fn standard_score(number: f64, cards: &[&Card], field: &str) -> f64 {
    let count = cards.len().max(1) as f64;
    let mean = cards.iter().map(|card| printed(card, field)).sum::<f64>() / count;
    let variance = cards
        .iter()
        .map(|card| (printed(card, field) - mean).powi(2))
        .sum::<f64>()
        / count;
    (number - mean) / variance.sqrt().max(0.5)
}

/// The keyword that most of the deck's cards refer to, as it is printed.
fn main_theme<'c>(pool: &Pool, deck: &Deck, cards: &[&'c Card], offered: &[&Card]) -> Option<&'c str> {
    let copies = |places: &[usize]| places.iter().map(|&place| deck.copies(&cards[place].id)).sum::<u32>();
    let is_common = |label: &Label| {
        let holders = offered.iter().filter(|card| label.is_among(&Label::all_on(card)));
        holders.count() as f64 > COMMON_SHARE * offered.len() as f64
    };
    // A card that is good against vehicles does not work with the deck's own.
    let is_about_own_cards = |&place: &usize| {
        let mut texts = Place::BOTH
            .into_iter()
            .filter_map(|text_box| text_box.text_of(cards[place]))
            .map(fold);
        !texts.any(|text| {
            text.split(|letter: char| !letter.is_alphabetic())
                .any(|word| matches!(word, "enemy" | "vs"))
        })
    };
    let mut themes = themes(pool, cards);
    for theme in &mut themes {
        theme.leaders.retain(is_about_own_cards);
    }
    let theme = themes
        .into_iter()
        .filter(|theme| matches!(theme.label, Label::Keyword(_)) && !is_common(&theme.label))
        .filter(|theme| copies(&theme.leaders) >= THEME_COPIES && copies(&theme.supporters) >= 2 * THEME_COPIES)
        .min_by_key(|theme| Reverse(copies(&theme.leaders)))?;
    // A card's labels begin with its keywords, in their printed order.
    let holder = cards[theme.supporters[0]];
    let mut keywords = holder.list("keywords").zip(Label::all_on(holder));
    keywords
        .find(|(_, label)| *label == theme.label)
        .map(|(keyword, _)| keyword)
}

/// The added cards that the search valued most, of those that are in no earlier deck.
fn key_cards<'p>(deck: &Deck, earlier: &[&Deck], side: &Side<'p>) -> Vec<&'p str> {
    let is_new = |card: &Card| deck.copies(&card.id) > 0 && earlier.iter().all(|other| other.copies(&card.id) == 0);
    let offers = side.choices.offers.iter().zip(&side.values.means);
    let mut held: Vec<_> = offers.filter(|(offer, _)| is_new(offer.card)).collect();
    held.sort_by(|one, other| other.1.total_cmp(one.1));
    held.into_iter()
        .take(KEY_CARDS)
        .map(|(offer, _)| offer.card.name.as_str())
        .collect()
}
