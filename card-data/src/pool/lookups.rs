//! The indexes of a pool's cards. Each is built when it is first needed.

use super::keys::Keys;
use crate::{
    Card, Game,
    ability::KnownTexts,
    text::{fold, letter_pairs},
};
use std::{collections::HashMap, sync::OnceLock};

#[derive(Clone, Debug)]
pub(super) struct Lookups {
    pub ids: Keys,
    pub former_ids: Keys,
    pub names: Keys,
    /// Second names and former ones.
    pub other_names: Keys,
    pub guids: Keys,
    /// Each keyword with the type of its card.
    pub keywords: Keys,
    qualified: OnceLock<QualifiedNames>,
    letter_pairs: OnceLock<Vec<u128>>,
    texts: OnceLock<KnownTexts>,
}

/// Longer names that tell apart the cards that share a name, such as `Fortifications (Reich)`.
#[derive(Clone, Debug, Default)]
pub(super) struct QualifiedNames {
    pub names: HashMap<usize, String>,
    /// Each card's place in the pool, by its folded longer name.
    pub places: HashMap<String, usize>,
}

impl Lookups {
    pub fn new() -> Self {
        Self {
            ids: Keys::new(|card| vec![card.id.to_string()]),
            former_ids: Keys::new(|card| card.former_ids.iter().map(ToString::to_string).collect()),
            names: Keys::new(|card| vec![fold(&card.name)]),
            other_names: Keys::new(|card| {
                card.list("also_called")
                    .chain(card.former_names.iter().map(String::as_str))
                    .map(fold)
                    .collect()
            }),
            guids: Keys::new(|card| {
                card.printings
                    .iter()
                    .filter_map(|printing| printing.text("guid"))
                    .map(fold)
                    .collect()
            }),
            keywords: Keys::new(|card| {
                card.list("keywords")
                    .map(|keyword| format!("{keyword}\n{}", card.kind().unwrap_or_default()))
                    .collect()
            }),
            qualified: OnceLock::new(),
            letter_pairs: OnceLock::new(),
            texts: OnceLock::new(),
        }
    }

    pub fn qualified(&self, game: &Game, cards: &[Card]) -> &QualifiedNames {
        self.qualified.get_or_init(|| {
            let mut qualified = QualifiedNames::default();
            let mut namesakes = self.names.places_with_shared_key(cards);
            namesakes.sort_unstable();
            for place in namesakes {
                let card = &cards[place];
                // A real card keeps its plain name beside a practice card.
                let is_namesake = |other: usize| other != place && (card.is_practice() || !cards[other].is_practice());
                if !self.names.equal_to(cards, &fold(&card.name)).iter().any(is_namesake) {
                    continue;
                }
                let is_taken = |name: &str| {
                    self.names.equal_to(cards, name).first().is_some()
                        || self
                            .other_names
                            .equal_to(cards, name)
                            .first()
                            .is_some_and(|other| other < place)
                        || qualified.places.contains_key(name)
                };
                let qualifiers = [game.name_qualifier(card), card.id.to_string()]
                    .into_iter()
                    .filter(|qualifier| !qualifier.is_empty());
                let mut names = qualifiers.map(|qualifier| format!("{} ({qualifier})", card.name));
                if let Some(name) = names.find(|name| !is_taken(&fold(name))) {
                    qualified.places.insert(fold(&name), place);
                    qualified.names.insert(place, name);
                }
            }
            qualified
        })
    }

    /// Returns the letter pairs of each card's name, in the pool's order.
    pub fn letter_pairs(&self, cards: &[Card]) -> &[u128] {
        self.letter_pairs
            .get_or_init(|| cards.iter().map(|card| letter_pairs(&card.name)).collect())
    }

    pub fn texts(&self, cards: &[Card]) -> &KnownTexts {
        self.texts.get_or_init(|| {
            let mut texts = KnownTexts::default();
            for card in cards {
                texts.add(card);
            }
            texts
        })
    }

    /// Brings every index up to date after one card has changed. The arguments are those of [`Keys::update`].
    pub fn update(&mut self, place: usize, old: Option<&Card>, new: Option<&Card>) {
        let Self {
            ids,
            former_ids,
            names,
            other_names,
            guids,
            keywords,
            qualified,
            letter_pairs: pairs,
            texts,
        } = self;
        for keys in [ids, former_ids, names, other_names, guids, keywords] {
            keys.update(place, old, new);
        }
        qualified.take();
        if let Some(pairs) = pairs.get_mut() {
            pairs.splice(
                place..place + usize::from(old.is_some()),
                new.map(|card| letter_pairs(&card.name)),
            );
        }
        if let Some(texts) = texts.get_mut() {
            if let Some(card) = old {
                texts.remove(card);
            }
            if let Some(card) = new {
                texts.add(card);
            }
        }
    }
}
