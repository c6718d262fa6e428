//! Finds a card that a plugin has renamed, by its set and image file.

use super::grouping::Group;
use crate::{
    Card, Printing,
    text::{field_key, fold, nearest},
};
use std::collections::HashMap;

/// Words that mark an image file as a placeholder, and not one card's own picture.
const PLACEHOLDERS: [&str; 18] = [
    "placeholder",
    "blank",
    "back",
    "cardback",
    "default",
    "missing",
    "none",
    "no",
    "noimage",
    "unknown",
    "spawned",
    "tbd",
    "todo",
    "temp",
    "dummy",
    "generic",
    "proxy",
    "token",
];

type Picture = (Option<String>, String);

fn picture(printing: &Printing) -> Option<Picture> {
    let image = printing.comparable_text("imagefile")?;
    Some((printing.comparable_text("set"), image))
}

/// The pictures that just one known card has, and just one group of rows.
pub(super) struct Pictures<'a> {
    /// `None` for a picture that several share.
    holders: HashMap<Picture, Option<&'a Card>>,
}

impl<'a> Pictures<'a> {
    pub fn new(known: &'a [Card], groups: &[Group]) -> Self {
        let mut holders = HashMap::new();
        for card in known {
            for picture in card.printings.iter().filter_map(picture) {
                let holder = holders.entry(picture).or_insert(Some(card));
                if holder.is_some_and(|holder| holder.id != card.id) {
                    *holder = None;
                }
            }
        }
        if holders.is_empty() {
            return Self { holders };
        }
        let mut users = HashMap::new();
        for (place, group) in groups.iter().enumerate() {
            for picture in group.rows.iter().filter_map(|row| picture(&row.printing)) {
                if *users.entry(picture.clone()).or_insert(place) != place {
                    holders.remove(&picture);
                }
            }
        }
        Self { holders }
    }

    /// Returns the known cards that the group may be under a new name. They share a picture that is no placeholder.
    /// Also, either the names are alike, or the file name has a digit and the values agree.
    pub fn renamed_cards(&self, group: &Group) -> Vec<&'a Card> {
        if self.holders.is_empty() {
            return Vec::new();
        }
        let mut cards = Vec::new();
        for row in &group.rows {
            let Some(picture) = picture(&row.printing) else {
                continue;
            };
            let Some(&Some(card)) = self.holders.get(&picture) else {
                continue;
            };
            let is_alike = !nearest(&row.name, [card.name.as_str()], 1).is_empty();
            let is_numbered = picture.1.contains(|letter: char| letter.is_ascii_digit());
            if !is_placeholder(&picture.1, card)
                && card.is_practice() == row.is_practice()
                && card.printings.iter().any(|printing| printing.could_be(&row.printing))
                && (is_alike || is_numbered && group.agrees_with(card, |_| true))
            {
                cards.push(card);
            }
        }
        cards
    }
}

fn is_placeholder(image: &str, card: &Card) -> bool {
    let name = fold(&card.name);
    let key = field_key(image);
    let mut words = key.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| PLACEHOLDERS.contains(&word) && !name.split(' ').any(|own| own == word))
}
