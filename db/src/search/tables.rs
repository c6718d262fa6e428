//! All that searches of one catalog share. Each part is made when it is first needed.

use super::{column::Column, fields, index::TextIndex, near::Vocabulary};
use crate::{Catalog, Error};
use muster_card_data::{
    Card, GameId,
    ability::{self, TraitReader, Traits},
    text::fold,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::OnceLock,
};

pub(crate) struct Tables {
    pub(super) index: TextIndex,
    /// The searchable fields of each pool.
    fields: Vec<BTreeSet<String>>,
    columns: BTreeMap<String, OnceLock<Column>>,
    traits: OnceLock<Vec<Traits>>,
    vocabulary: OnceLock<Vocabulary>,
    /// Each card's place in the order of names.
    pub(super) alphabetical: Vec<u32>,
    /// And among cards that match equally well: the player's own first, incomplete ones last, and a game at a time.
    pub(super) standing: Vec<u32>,
}

impl Tables {
    pub fn open(catalog: &Catalog, folder: &Path) -> Result<Self, Error> {
        let fields: Vec<BTreeSet<String>> = catalog.pools().iter().map(fields::of).collect();
        let alphabetical = places(catalog.cards().map(|(_, card)| fold(&card.name)));
        let game_of = |card: &Card| catalog.pools().iter().position(|pool| pool.game().id == card.game);
        let standing = catalog.cards().zip(&alphabetical);
        Ok(Self {
            index: TextIndex::open(catalog, &fields, folder)?,
            columns: fields.iter().flatten().map(|key| (key.clone(), OnceLock::new())).collect(),
            standing: places(standing.map(|((_, card), place)| {
                (!card.provenance.is_players_own(), card.is_incomplete(), game_of(card), place)
            })),
            fields,
            traits: OnceLock::new(),
            vocabulary: OnceLock::new(),
            alphabetical,
        })
    }

    /// The fields of one game, or of all.
    pub(super) fn fields_of(&self, catalog: &Catalog, game: Option<&GameId>) -> BTreeSet<&str> {
        let pools = catalog.pools().iter().zip(&self.fields);
        let chosen = pools.filter(|(pool, _)| game.is_none_or(|game| pool.game().id == *game));
        chosen.flat_map(|(_, fields)| fields).map(String::as_str).collect()
    }

    /// `key` must be among [`Self::fields_of`].
    pub(super) fn column(&self, catalog: &Catalog, key: &str) -> &Column {
        self.columns[key].get_or_init(|| {
            let traits = fields::TRAITS.contains(&key).then(|| self.traits(catalog));
            Column::new(catalog.cards().enumerate().map(|(number, (pool, card))| {
                let mut values = fields::values(pool.game(), card, key);
                values.extend(traits.into_iter().flat_map(|traits| fields::trait_values(&traits[number], key)));
                values
            }))
        })
    }

    fn traits(&self, catalog: &Catalog) -> &[Traits] {
        self.traits.get_or_init(|| {
            let of_pools = catalog.pools().iter().flat_map(|pool| {
                let mut reader = ability::is_read_in(pool.game()).then(|| TraitReader::new(pool));
                pool.cards().iter().map(move |card| reader.as_mut().map(|it| it.read(card)).unwrap_or_default())
            });
            of_pools.collect()
        })
    }

    pub(super) fn vocabulary(&self, catalog: &Catalog) -> &Vocabulary {
        self.vocabulary.get_or_init(|| Vocabulary::new(catalog))
    }
}

/// Where each key would stand if they were sorted.
fn places(keys: impl Iterator<Item = impl Ord>) -> Vec<u32> {
    let mut order: Vec<_> = keys.zip(0_usize..).collect();
    order.sort_unstable();
    let mut places = vec![0; order.len()];
    order.into_iter().zip(0..).for_each(|((_, card), place)| places[card] = place);
    places
}
