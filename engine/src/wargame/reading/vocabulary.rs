//! The names that an order can use.

use crate::{
    map_game::{Geography, SpaceId},
    wargame::{
        catalogue::{Catalogue, KindId, TechId},
        orders::{Quantity, StateId},
        resources::Resource,
        unit::Class,
    },
};
use muster_card_data::text::fold;
use strum::VariantArray;

/// The names of the things of one sort.
#[derive(Debug)]
pub struct Names<T> {
    /// Such as `space`.
    pub sort: &'static str,
    pub entries: Vec<Entry<T>>,
}

#[derive(Debug)]
pub struct Entry<T> {
    pub name: String,
    pub words: Vec<String>,
    pub meaning: T,
}

impl<T> Names<T> {
    pub fn new(sort: &'static str, names: impl IntoIterator<Item = (impl Into<String>, T)>) -> Self {
        let mut entries = Vec::new();
        for (name, meaning) in names {
            let name = name.into();
            entries.push(Entry {
                words: split_words(&name),
                name,
                meaning,
            });
        }
        Self { sort, entries }
    }
}

#[derive(Debug)]
pub struct Vocabulary {
    pub spaces: Names<SpaceId>,
    pub states: Names<StateId>,
    pub kinds: Names<KindId>,
    pub technologies: Names<TechId>,
    pub quantities: Names<Quantity>,
    /// The words that have a full stop within a name, such as `st`.
    abbreviations: Vec<String>,
}

impl Vocabulary {
    pub fn new(geography: &Geography, states: &[String], catalogue: &Catalogue) -> Self {
        let mut kinds = Vec::new();
        let mut quantities: Vec<(String, Quantity)> = Vec::new();
        for (kind, id) in catalogue.kinds.iter().zip(0..) {
            let short = kind.unit.name.strip_suffix(" Unit").map(str::to_owned);
            for name in [&kind.unit.name, &kind.plural]
                .into_iter()
                .chain(&kind.other_names)
                .chain(&short)
            {
                kinds.push((name.clone(), id));
                if kind.unit.class == Class::Warhead {
                    quantities.push((name.clone(), Quantity::Warheads));
                }
            }
        }
        for &resource in Resource::VARIANTS {
            quantities.push((resource.to_string(), Quantity::Resource(resource)));
        }
        for name in ["research", "research point", "research points"] {
            quantities.push((name.to_owned(), Quantity::ResearchPoints));
        }
        for name in ["victory point", "victory points", "VP", "VPs", "points"] {
            quantities.push((name.to_owned(), Quantity::VictoryPoints));
        }
        let spaces = geography.spaces.iter().map(|space| &space.name);
        let words = spaces.clone().chain(states).flat_map(|name| name.split_whitespace());
        let abbreviations = words.flat_map(|word| word.match_indices('.').map(|(end, _)| fold(&word[..end])));
        Self {
            abbreviations: abbreviations.collect(),
            spaces: Names::new("space", spaces.zip(0..)),
            states: Names::new("state", states.iter().zip(0..)),
            kinds: Names::new("unit", kinds),
            technologies: Names::new("technology", catalogue.technologies.iter().map(|it| &it.name).zip(0..)),
            quantities: Names::new("resource", quantities),
        }
    }

    pub fn is_abbreviation(&self, word: &str) -> bool {
        self.abbreviations.contains(&fold(word))
    }
}

/// The folded words of a text. A comma is a word of its own, and so is a minus sign before a number.
pub fn split_words(text: &str) -> Vec<String> {
    let folded = fold(text)
        .replace("'s ", " ")
        .replace(',', " , ")
        .replace(['&', '+'], " and ")
        .replace(" -", " − ");
    let words = folded.split(|letter: char| !letter.is_alphanumeric() && !",−".contains(letter));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
