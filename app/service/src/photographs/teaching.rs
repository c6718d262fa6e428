//! Teaches a layout from a card's picture and its true values.

use super::{PhotoReader, in_file, locked, scanner_failure};
use crate::{File, Muster, database_failure, pool_of};
use muster_card_data::{Card, GameId, Pool, ability::Place, text::listed};
use muster_model::{Failure, FailureKind};
use muster_scanner::{Area, CardPicture, Error, Example, Layout, Model, NAME, Photograph, Values};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many of the latest examples of each type of card are kept.
const MAX_EXAMPLES: u32 = 20;
/// The fields of a printing that are printed on a card.
const PRINTED: [&str; 3] = ["rarity", "set", "number"];

#[derive(Serialize, Deserialize)]
pub(super) struct StoredLayout {
    pub layout: Layout,
    pub set_by_hand: BTreeMap<String, Area>,
    /// It goes up whenever the layout is learnt again.
    pub revision: u32,
}

/// What one example has taught.
#[derive(Clone, Debug)]
pub struct Taught {
    pub found: Vec<String>,
    pub missing: Vec<String>,
    pub example_count: usize,
}

/// A card's name and printed values. A field that it could have and lacks is empty.
pub(super) fn values_of(pool: &Pool, card: &Card) -> Values {
    let is_rewording = |key: &str| Place::BOTH.into_iter().any(|place| place.plays_as_field() == key);
    let mut values = Values::from([(NAME.to_owned(), card.name.clone())]);
    for field in pool
        .game()
        .fields
        .iter()
        .filter(|field| field.applies_to(card.kind()) && !is_rewording(&field.key))
    {
        let value = match &card.printings[..] {
            _ if !field.per_printing => card.values.get(&field.key),
            [only] if PRINTED.contains(&field.key.as_str()) => only.values.get(&field.key),
            _ => continue,
        };
        values.insert(field.key.clone(), value.map(ToString::to_string).unwrap_or_default());
    }
    values
}

impl PhotoReader {
    pub(super) fn teach(
        &self,
        model: &Model,
        pool: &Pool,
        picture: &CardPicture,
        values: Values,
    ) -> Result<Layout, Failure> {
        let example = Example::new(model, picture, values).map_err(scanner_failure)?;
        let key = [example.kind(), example.values.get(NAME).map_or("", String::as_str)];
        self.store
            .add_example(&pool.game().id, key, &example, &picture.to_jpeg(), MAX_EXAMPLES)
            .map_err(database_failure)?;
        self.learn(model, pool, example.kind(), |_| {})
    }

    /// Learns a layout afresh from its examples, once `change` has had the boxes that were set by hand.
    pub(super) fn learn(
        &self,
        model: &Model,
        pool: &Pool,
        kind: &str,
        change: impl FnOnce(&mut BTreeMap<String, Area>),
    ) -> Result<Layout, Failure> {
        let _learning = locked(&self.learning);
        let game = pool.game();
        let old = self
            .layouts(&game.id)?
            .into_iter()
            .find(|stored| stored.layout.kind == kind);
        let (mut set_by_hand, revision) = old
            .map(|stored| (stored.set_by_hand, stored.revision))
            .unwrap_or_default();
        change(&mut set_by_hand);
        let stored = self
            .store
            .examples::<Example>(&game.id, kind)
            .map_err(database_failure)?;
        let examples: Vec<_> = stored
            .into_iter()
            .filter_map(|(example, picture)| Some((example, CardPicture::decode(&picture).ok()?)))
            .collect();
        let layout = Layout::learn(model, game, &examples, &set_by_hand).map_err(scanner_failure)?;
        let layout =
            layout.ok_or_else(|| Failure::new(FailureKind::NotFound, "no card of that type has been taught"))?;
        let stored = StoredLayout {
            layout,
            set_by_hand,
            revision: revision + 1,
        };
        self.store
            .put_layout(&game.id, kind, &stored)
            .map_err(database_failure)?;
        Ok(stored.layout)
    }
}

fn card_called<'p>(pool: &'p Pool, name: &str) -> Result<&'p Card, Failure> {
    let near = || match &pool.near(name)[..] {
        [] => "Enter or import it first".to_owned(),
        near => format!("Did you mean {}?", listed(near, "or")),
    };
    let card = pool.named(name).min_by_key(|card| card.is_practice());
    card.ok_or_else(|| {
        Failure::bad_input(format!(
            "{} has no card called \"{name}\". {}",
            pool.game().name,
            near()
        ))
    })
}

impl Muster {
    /// Teaches from a known card. If that has no scan, the picture becomes its scan.
    pub fn teach_card(&self, game: &GameId, name: &str, file: &File) -> Result<Taught, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        let card = card_called(pool, name)?;
        let photograph = Photograph::decode(&file.bytes).map_err(in_file(&file.name))?;
        let reader = &self.photo_reader;
        let model = reader.load_model()?;
        let picture = reader.with_scanner(&model, pool, |scanner| match scanner.find(&photograph)[..] {
            [] => Err(in_file(&file.name)(Error::NoCard)),
            [only] => {
                let read = scanner
                    .straighten(&photograph, only)
                    .and_then(|picture| scanner.read(picture)?.ok_or(Error::NoCard));
                read.map(|scanned| scanned.picture).map_err(in_file(&file.name))
            }
            ref several => Err(Failure::bad_input(format!(
                "{} shows {} cards. To teach, use a picture of one",
                file.name,
                several.len()
            ))),
        })??;
        let values = values_of(pool, card);
        let layout = reader.teach(&model, pool, &picture, values.clone())?;
        if card.scan.is_none() {
            self.set_scan(game, &card.id, Some(picture.to_jpeg()))?;
        }
        let given = values
            .into_iter()
            .filter(|(_, value)| !matches!(value.as_str(), "" | "?"))
            .map(|(key, _)| key);
        let (found, missing) = given.partition(|key| layout.boxes().any(|(own, _)| own == key));
        Ok(Taught {
            found,
            missing,
            example_count: layout.example_count,
        })
    }

    /// Forgets what was taught of one type of card, or of every type.
    pub fn forget_layouts(&self, game: &GameId, kind: Option<&str>) -> Result<usize, Failure> {
        let mut layouts = self.photo_reader.layouts(game)?;
        layouts.retain(|stored| kind.is_none_or(|kind| kind == stored.layout.kind));
        for stored in &layouts {
            self.store
                .forget_layout(game, &stored.layout.kind)
                .map_err(database_failure)?;
        }
        Ok(layouts.len())
    }
}
