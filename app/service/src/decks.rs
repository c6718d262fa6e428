//! Listing, finding, opening, reading and writing decks.

use crate::{DeckFormat, File, Muster, database_failure, pool_of};
use muster_card_data::{
    Card, Deck, DeckEntry, GameId, Legality, Pool, check, packs,
    text::{fold, listed, nearest, slug},
};
use muster_db::{Catalog, DeckName};
use muster_importers::DeckCode;
use muster_model::{Failure, FailureKind, decks::*};

pub(crate) fn samples() -> impl Iterator<Item = (DeckKey, &'static Deck)> {
    packs::all()
        .iter()
        .flat_map(|pack| &pack.decks)
        .map(|deck| (DeckKey::Sample(slug(&deck.name)), deck))
}

impl Muster {
    /// Lists the player's decks in order of name, and then the sample decks.
    pub fn decks(&self) -> Result<Vec<DeckSummary>, Failure> {
        self.summaries(self.all_decks()?)
    }

    pub(crate) fn summaries(&self, decks: Vec<(DeckKey, Deck)>) -> Result<Vec<DeckSummary>, Failure> {
        let catalog = self.catalog()?;
        let summary = |(key, mut deck): (DeckKey, Deck)| {
            // A deck in the bin may outlive its game.
            let pool = catalog.pool(&deck.game).inspect(|pool| resolve_known(pool, &mut deck));
            let legal = pool.is_some_and(|pool| is_legal(pool, &deck));
            let size = deck.size();
            let side = pool.and_then(|pool| side_of(pool, &deck));
            DeckSummary {
                sample: matches!(key, DeckKey::Sample(_)),
                key,
                name: deck.name,
                game: deck.game,
                size,
                legal,
                side,
                notes: deck.notes,
                tags: deck.tags,
            }
        };
        Ok(decks.into_iter().map(summary).collect())
    }

    pub(crate) fn all_decks(&self) -> Result<Vec<(DeckKey, Deck)>, Failure> {
        let saved = self
            .store
            .decks()
            .map_err(database_failure)?
            .into_iter()
            .map(|stored| (DeckKey::Saved(stored.id), stored.deck));
        Ok(saved.chain(samples().map(|(key, deck)| (key, deck.clone()))).collect())
    }

    /// As [`Self::deck_for_editing`], but it also lists the cards in the player's other decks of the same game.
    pub fn open_deck(&self, key: &DeckKey) -> Result<OpenDeck, Failure> {
        self.with_other_decks(self.deck_for_editing(key)?)
    }

    pub(crate) fn with_other_decks(&self, open: OpenDeck) -> Result<OpenDeck, Failure> {
        Ok(OpenDeck {
            elsewhere: self.uses_in_other_decks(&open.deck)?,
            ..open
        })
    }

    /// Opens a deck without reading any other, so the answer's `elsewhere` is empty.
    pub fn deck_for_editing(&self, key: &DeckKey) -> Result<OpenDeck, Failure> {
        let missing = |message: &str| Failure::new(FailureKind::NotFound, message);
        match key {
            DeckKey::Saved(id) => {
                let saved = self.store.deck(*id).map_err(database_failure)?;
                self.to_open_deck(key, saved.revision, saved.deck)
            }
            DeckKey::Version(id, revision) => {
                let saved = self.store.deck_version(*id, *revision).map_err(database_failure)?;
                let saved = saved.ok_or_else(|| missing(&format!("the deck has no version {revision}")))?;
                self.to_open_deck(key, saved.revision, saved.deck)
            }
            DeckKey::Sample(_) => {
                let sample = samples().find(|(sample, _)| sample == key);
                let (_, deck) = sample.ok_or_else(|| missing("there is no such deck"))?;
                self.to_open_deck(key, 0, deck.clone())
            }
        }
    }

    pub(crate) fn to_open_deck(&self, key: &DeckKey, revision: u32, mut deck: Deck) -> Result<OpenDeck, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        pool.resolve(&mut deck);
        Ok(OpenDeck {
            key: key.clone(),
            revision,
            elsewhere: Vec::new(),
            folder: self.folder_id()?,
            cards: cards_for(pool, &deck),
            game: pool.game().clone(),
            deck,
        })
    }

    /// Opens the deck that [`Self::find_deck`] finds, as [`Self::open_deck`] does.
    pub fn deck_named(&self, name: &str, game: Option<&GameId>) -> Result<OpenDeck, Failure> {
        self.open_deck(&self.find_deck(name, game)?.key)
    }

    /// Finds a saved or sample deck by name, or a version such as `Raiders@3`. With no `game` given, a Horus Heresy
    /// deck is preferred to another of the same name. Only names are read, so a damaged deck is found too.
    pub fn find_deck(&self, name: &str, game: Option<&GameId>) -> Result<FoundDeck, Failure> {
        let called = |name: &str| {
            let decks = candidates(self.store.decks_called(name).map_err(database_failure)?, game);
            Ok::<_, Failure>(decks.into_iter().find(|deck| fold(&deck.name) == fold(name)))
        };
        if let Some(found) = called(name)? {
            return Ok(found);
        }
        if let Some((stem, revision)) = name.rsplit_once('@')
            && let Ok(revision) = revision.parse()
            && let Some(FoundDeck {
                key: DeckKey::Saved(id),
                name,
            }) = called(stem)?
        {
            return Ok(FoundDeck {
                key: DeckKey::Version(id, revision),
                name,
            });
        }
        let decks = candidates(self.store.deck_names().map_err(database_failure)?, game);
        if let Some(sample) = decks
            .iter()
            .find(|deck| matches!(&deck.key, DeckKey::Sample(slug) if slug == name))
        {
            return Ok(sample.clone());
        }
        let hint = match nearest(name, decks.iter().map(|deck| deck.name.as_str()), 3).as_slice() {
            [] => "`muster deck list` shows the decks".to_owned(),
            near => format!("Did you mean {}?", listed(near, "or")),
        };
        Err(Failure::new(
            FailureKind::NotFound,
            format!("there is no file or deck called \"{name}\". {hint}"),
        ))
    }

    /// Reads the deck in a file, and returns it with any notices about the file.
    pub fn read_deck(&self, game: &GameId, file: &File) -> Result<(Deck, Vec<String>), Failure> {
        let catalog = self.catalog()?;
        let coded = str::from_utf8(&file.bytes)
            .ok()
            .and_then(DeckCode::read)
            .and_then(Result::ok)
            .map(|code| code.game());
        let read = muster_importers::read_deck(pool_of(&catalog, coded.as_ref().unwrap_or(game))?, file);
        let (deck, mut notices) = read.map_err(|error| Failure::bad_input(format!("{}: {error}", file.name)))?;
        notices
            .extend(likelier_game(&catalog, &deck).map(|game| format!("most of these are cards of the game {game}")));
        Ok((
            deck,
            notices
                .into_iter()
                .map(|notice| format!("{}: {notice}", file.name))
                .collect(),
        ))
    }

    /// As [`Self::read_deck`], but a list with no card of the `usual` game is read for the game that has most of them.
    pub fn read_any_deck(&self, usual: &GameId, file: &File) -> Result<(Deck, Vec<String>), Failure> {
        let (deck, notices) = self.read_deck(usual, file)?;
        let is_foreign = deck.entries.iter().all(|entry| entry.card.is_none());
        let other_game = if is_foreign {
            likelier_game(&*self.catalog()?, &deck)
        } else {
            None
        };
        let Some(game) = other_game else {
            return Ok((deck, notices));
        };
        let (deck, mut notices) = self.read_deck(&game, file)?;
        notices.push(format!(
            "{}: read as a deck for the game {game}, whose cards these are",
            file.name
        ));
        Ok((deck, notices))
    }

    /// Reads a list of cards that are to be added to a deck of `game`.
    pub fn additions(&self, game: &GameId, file: &File) -> Result<Additions, Failure> {
        let (deck, notices) = self.read_deck(game, file)?;
        if deck.game != *game {
            return Err(Failure::bad_input(format!("that is a deck for the game {}", deck.game)));
        }
        Ok(Additions {
            cards: cards_for(pool_of(&*self.catalog()?, game)?, &deck),
            entries: deck.entries,
            notices,
        })
    }

    /// Returns a pool of the deck's game with only the cards that the deck needs.
    pub fn pool_for(&self, deck: &Deck) -> Result<Pool, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        Ok(Pool::new(pool.game().clone(), cards_for(pool, deck)))
    }

    pub fn check_deck(&self, deck: &Deck) -> Result<Legality, Failure> {
        Ok(check(pool_of(&*self.catalog()?, &deck.game)?, deck))
    }

    pub fn export_deck(&self, deck: &Deck, format: DeckFormat) -> Result<String, Failure> {
        Ok(muster_importers::write_deck(
            pool_of(&*self.catalog()?, &deck.game)?,
            deck,
            format,
        ))
    }

    /// Returns notices about anything that [`Self::export_deck`] leaves out or changes in this format.
    pub fn deck_export_notices(&self, deck: &Deck, format: DeckFormat) -> Result<Vec<String>, Failure> {
        Ok(muster_importers::deck_export_notices(
            pool_of(&*self.catalog()?, &deck.game)?,
            deck,
            format,
        ))
    }
}

/// Lists the given saved decks and then the samples, only of `game` if one is given. Decks of the main game come first.
fn candidates(saved: Vec<DeckName>, game: Option<&GameId>) -> Vec<FoundDeck> {
    let saved = saved.into_iter().map(|deck| {
        (
            deck.game,
            FoundDeck {
                key: DeckKey::Saved(deck.id),
                name: deck.name,
            },
        )
    });
    let samples = samples().map(|(key, deck)| {
        (
            deck.game.clone(),
            FoundDeck {
                key,
                name: deck.name.clone(),
            },
        )
    });
    let mut decks: Vec<_> = saved
        .chain(samples)
        .filter(|(own, _)| game.is_none_or(|game| own == game))
        .collect();
    decks.sort_by_key(|(game, _)| *game != GameId::main());
    decks.into_iter().map(|(_, deck)| deck).collect()
}

/// As [`Pool::resolve`], but the entries that match no card go last, and are not compared with each other.
pub(crate) fn resolve_known(pool: &Pool, deck: &mut Deck) {
    let is_known = |entry: &DeckEntry| {
        if pool.card_of(entry).is_some() {
            return true;
        }
        let mut alone = Deck::new("", pool.game().id.clone());
        alone.entries.push(entry.clone());
        pool.resolve(&mut alone);
        alone.entries.iter().any(|entry| pool.card_of(entry).is_some())
    };
    let (known, unknown): (Vec<_>, Vec<_>) = deck
        .entries
        .drain(..)
        .filter(|entry| entry.count > 0)
        .partition(is_known);
    deck.entries = known;
    pool.resolve(deck);
    deck.entries.extend(unknown);
}

/// Whether a deck is legal. One with an unknown card never is, and it skips the checker, which would spend time on
/// suggesting names.
fn is_legal(pool: &Pool, deck: &Deck) -> bool {
    deck.counted().all(|entry| pool.card_of(entry).is_some()) && check(pool, deck).legal
}

/// Finds another game that has most of the deck's cards, if the deck's own game does not.
fn likelier_game(catalog: &Catalog, deck: &Deck) -> Option<GameId> {
    let knows_most = |pool: &&Pool| {
        let known = deck
            .entries
            .iter()
            .filter(|entry| entry.card.is_none() && pool.named(&entry.name).next().is_some());
        2 * known.count() > deck.entries.len()
    };
    catalog
        .pools()
        .iter()
        .find(knows_most)
        .map(|pool| pool.game().id.clone())
}

pub(crate) fn saved_id(key: &DeckKey) -> Result<u32, Failure> {
    match key {
        DeckKey::Saved(id) => Ok(*id),
        DeckKey::Version(..) => Err(Failure::bad_input(
            "an earlier version cannot be changed; restore or copy it",
        )),
        DeckKey::Sample(_) => Err(Failure::bad_input("a sample deck never changes; make a copy of it")),
    }
}

/// Returns the deck's cards, any others of the same names, and the cards that its unknown names might mean.
fn cards_for(pool: &Pool, deck: &Deck) -> Vec<Card> {
    let names = deck.entries.iter().flat_map(|entry| {
        pool.card_of(entry)
            .map_or_else(|| pool.near(&entry.name), |card| vec![&card.name])
    });
    let mut cards: Vec<&Card> = names.flat_map(|name| pool.named(name)).collect();
    cards.sort_by_key(|card| &card.id);
    cards.dedup_by_key(|card| &card.id);
    cards.into_iter().cloned().collect()
}
