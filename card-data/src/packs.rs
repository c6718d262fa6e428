//! The games that come with Muster, from the data files under `packs/`.

use crate::{Deck, DeckEntry, Game, GameId, Pool, Row, merge::merge_avoiding};
use serde::Deserialize;
use std::{collections::BTreeMap, error::Error, sync::LazyLock};

/// A bundled game with its cards and sample decks.
#[derive(Debug)]
#[non_exhaustive]
pub struct Pack {
    pub pool: Pool,
    pub decks: Vec<Deck>,
}

struct Files {
    manifest: &'static str,
    tables: &'static [&'static str],
    decks: &'static str,
}

const FILES: [Files; 4] = [
    Files {
        manifest: include_str!("../packs/horus-heresy/game.toml"),
        tables: &[
            include_str!("../packs/horus-heresy/rulebook.csv"),
            include_str!("../packs/horus-heresy/practice.csv"),
        ],
        decks: include_str!("../packs/horus-heresy/decks.toml"),
    },
    Files {
        manifest: include_str!("../packs/iron-sky/game.toml"),
        tables: &[
            include_str!("../packs/iron-sky/rulebook.csv"),
            include_str!("../packs/iron-sky/commands.csv"),
            include_str!("../packs/iron-sky/combat.csv"),
            include_str!("../packs/iron-sky/boards.csv"),
            include_str!("../packs/iron-sky/tracks.csv"),
        ],
        decks: include_str!("../packs/iron-sky/decks.toml"),
    },
    Files {
        manifest: include_str!("../packs/spheres/game.toml"),
        tables: &[include_str!("../packs/spheres/cards.csv")],
        decks: include_str!("../packs/spheres/decks.toml"),
    },
    Files {
        manifest: include_str!("../packs/wargame/game.toml"),
        tables: &[include_str!("../packs/wargame/cards.csv")],
        decks: include_str!("../packs/wargame/decks.toml"),
    },
];

#[derive(Deserialize)]
struct SampleDeck {
    plan: String,
    #[serde(default)]
    tags: Vec<String>,
    cards: BTreeMap<String, u32>,
}

pub fn all() -> &'static [Pack] {
    static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
        FILES
            .iter()
            .map(|files| load(files).expect("the tests load every bundled pack"))
            .collect()
    });
    &PACKS
}

pub fn of(game: &GameId) -> Option<&'static Pack> {
    all().iter().find(|pack| pack.pool.game().id == *game)
}

fn load(files: &Files) -> Result<Pack, Box<dyn Error>> {
    let game = Game::from_manifest(files.manifest)?.checked()?;
    let mut rows = Vec::new();
    for table in files.tables {
        let mut reader = csv::Reader::from_reader(table.as_bytes());
        let headers = reader.headers()?.clone();
        for (record, line) in reader.records().zip(2..) {
            rows.push(Row::read(&game, line, headers.iter().zip(&record?)).map_err(|faults| faults.join("; "))?);
        }
    }
    let merged = merge_avoiding(&game, &[], &rows, Default::default(), &Default::default());
    if let Some(problem) = merged.problems.first() {
        return Err(problem.message.as_str().into());
    }
    let pool = Pool::new(game, merged.cards);
    let samples: BTreeMap<String, SampleDeck> = toml::from_str(files.decks)?;
    let decks = samples.into_iter().map(|(name, sample)| {
        let game = pool.game();
        let entries = sample
            .cards
            .into_iter()
            .map(|(name, count)| DeckEntry::named(name, count, game.main_section()));
        let mut deck = Deck {
            name,
            game: game.id.clone(),
            notes: sample.plan,
            tags: sample.tags,
            entries: entries.collect(),
        };
        pool.resolve(&mut deck);
        deck
    });
    Ok(Pack {
        decks: decks.collect(),
        pool,
    })
}

/// The text of a game's bundled map or scenario, if it has one that is not made of cards.
#[doc(hidden)]
pub fn map_of(game: &GameId) -> Option<&'static str> {
    const MAPS: [(&str, &str); 2] = [
        ("spheres", include_str!("../packs/spheres/map.toml")),
        ("wargame", include_str!("../packs/wargame/map.toml")),
    ];
    MAPS.iter().find(|(id, _)| *id == game.as_str()).map(|(_, text)| *text)
}
