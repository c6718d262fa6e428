//! Reading, checking, saving and writing decks.

use crate::{DeckFormat, File, Muster, pool_of, stored};
use muster_card_data::{
    Card, Deck, GameId, Legality, Pool, check, packs,
    text::{fold, listed, nearest, one_line, slug},
};
use muster_db::{Catalog, StoredDeck};
use muster_importers::DeckCode;
use muster_model::{Failure, FailureKind, collection::*, decks::*};
use std::collections::BTreeSet;

const MAX_NAME: usize = 120;
const MAX_TAGS: usize = 500;
const MAX_NOTES: usize = 20_000;

pub(crate) fn samples() -> impl Iterator<Item = (DeckKey, &'static Deck)> {
    packs::all().iter().flat_map(|pack| &pack.decks).map(|deck| (DeckKey::Sample(slug(&deck.name)), deck))
}

impl Muster {
    /// The player's decks by name, then the samples.
    pub fn decks(&self) -> Result<Vec<DeckSummary>, Failure> {
        self.summaries(self.all_decks()?)
    }

    pub(crate) fn summaries(&self, decks: Vec<(DeckKey, Deck)>) -> Result<Vec<DeckSummary>, Failure> {
        let catalog = self.catalog()?;
        let summary = |(key, mut deck): (DeckKey, Deck)| {
            // A deck in the bin may outlive its game.
            let pool = catalog.pool(&deck.game).inspect(|pool| pool.resolve(&mut deck));
            let (legal, size) = (pool.is_some_and(|pool| check(pool, &deck).legal), deck.size());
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
        let saved =
            self.store.decks().map_err(stored)?.into_iter().map(|stored| (DeckKey::Saved(stored.id), stored.deck));
        Ok(saved.chain(samples().map(|(key, deck)| (key, deck.clone()))).collect())
    }

    pub fn open_deck(&self, key: &DeckKey) -> Result<OpenDeck, Failure> {
        let (revision, deck) = match key {
            DeckKey::Saved(id) => {
                self.store.deck(*id).map(|StoredDeck { revision, deck, .. }| (revision, deck)).map_err(stored)?
            }
            DeckKey::Version(id, revision) => {
                let found = self
                    .store
                    .deck_versions(*id, *revision, 1)
                    .map_err(stored)?
                    .pop()
                    .filter(|it| it.revision == *revision);
                (
                    *revision,
                    found
                        .ok_or_else(|| {
                            Failure::new(FailureKind::NotFound, format!("the deck has no version {revision}"))
                        })?
                        .deck,
                )
            }
            DeckKey::Sample(_) => {
                let sample = samples().find(|(sample, _)| sample == key);
                (0, sample.ok_or_else(|| Failure::new(FailureKind::NotFound, "there is no such deck"))?.1.clone())
            }
        };
        self.opened(key, revision, deck)
    }

    fn opened(&self, key: &DeckKey, revision: u32, mut deck: Deck) -> Result<OpenDeck, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        pool.resolve(&mut deck);
        let elsewhere = self.uses(pool, &deck)?;
        Ok(OpenDeck {
            key: key.clone(),
            revision,
            elsewhere,
            folder: self.folder_id()?,
            cards: cards_for(pool, &deck),
            game: pool.game().clone(),
            deck,
        })
    }

    /// A saved or sample deck, or a version such as `Raiders@3`. With no `game` given, a Horus Heresy deck wins over another of the same name.
    pub fn deck_named(&self, name: &str, game: Option<&GameId>) -> Result<OpenDeck, Failure> {
        let mut decks = self.all_decks()?;
        decks.retain(|(_, deck)| game.is_none_or(|game| deck.game == *game));
        decks.sort_by_key(|(_, deck)| deck.game != GameId::horus_heresy());
        let named =
            |name: &str| decks.iter().find(|(_, deck)| fold(&deck.name) == fold(name)).map(|(key, _)| key.clone());
        let version =
            || match name.rsplit_once('@').and_then(|(name, revision)| named(name).zip(revision.parse().ok()))? {
                (DeckKey::Saved(id), revision) => Some(DeckKey::Version(id, revision)),
                _ => None,
            };
        let sample = Some(DeckKey::Sample(name.to_owned())).filter(|sample| decks.iter().any(|(key, _)| key == sample));
        match named(name).or_else(version).or(sample) {
            Some(key) => self.open_deck(&key),
            None => {
                let hint = match nearest(name, decks.iter().map(|(_, deck)| deck.name.as_str()), 3).as_slice() {
                    [] => "`muster deck list` shows the decks".to_owned(),
                    near => format!("Did you mean {}?", listed(near, "or")),
                };
                Err(Failure::new(FailureKind::NotFound, format!("there is no file or deck called \"{name}\". {hint}")))
            }
        }
    }

    /// What the player lacks for a deck, and what is tied up in their other decks.
    pub fn shortfalls(&self, deck: &Deck) -> Result<Vec<Shortfall>, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        Ok(shortfalls(pool, deck, &self.uses(pool, deck)?))
    }

    /// The cards in every saved deck of the game but the one of this name.
    fn uses(&self, pool: &Pool, except: &Deck) -> Result<Vec<Use>, Failure> {
        let mut uses = Vec::new();
        for StoredDeck { mut deck, .. } in self.store.decks().map_err(stored)? {
            if deck.game == except.game && fold(&deck.name) != fold(&except.name) {
                pool.resolve(&mut deck);
                let cards: BTreeSet<_> = deck.counted().filter_map(|entry| entry.card.as_ref()).collect();
                uses.extend(cards.into_iter().map(|card| Use {
                    deck: deck.name.clone(),
                    card: card.clone(),
                    copies: deck.copies(card),
                }));
            }
        }
        Ok(uses)
    }

    /// The deck in a file, and anything that the player should know about the file.
    pub fn read_deck(&self, game: &GameId, file: &File) -> Result<(Deck, Vec<String>), Failure> {
        let catalog = self.catalog()?;
        let coded =
            str::from_utf8(&file.bytes).ok().and_then(DeckCode::read).and_then(Result::ok).map(|code| code.game());
        let read = muster_importers::read_deck(pool_of(&catalog, coded.as_ref().unwrap_or(game))?, file);
        let (deck, mut notices) = read.map_err(|error| Failure::bad_input(format!("{}: {error}", file.name)))?;
        notices
            .extend(likelier_game(&catalog, &deck).map(|game| format!("most of these are cards of the game {game}")));
        Ok((deck, notices.into_iter().map(|notice| format!("{}: {notice}", file.name)).collect()))
    }

    /// As [`Self::read_deck`], but a list with no card of the `usual` game is read for the game that has most of them.
    pub fn read_any_deck(&self, usual: &GameId, file: &File) -> Result<(Deck, Vec<String>), Failure> {
        let (deck, notices) = self.read_deck(usual, file)?;
        let is_foreign = deck.entries.iter().all(|entry| entry.card.is_none());
        let Some(game) = likelier_game(&*self.catalog()?, &deck).filter(|_| is_foreign) else {
            return Ok((deck, notices));
        };
        let (deck, mut notices) = self.read_deck(&game, file)?;
        notices.push(format!("{}: read as a deck for the game {game}, whose cards these are", file.name));
        Ok((deck, notices))
    }

    /// The lines of a list, to add to a deck of `game`.
    pub fn additions(&self, game: &GameId, file: &File) -> Result<Additions, Failure> {
        let (deck, notices) = self.read_deck(game, file)?;
        if deck.game != *game {
            return Err(Failure::bad_input(format!("that is a deck for the game {}", deck.game)));
        }
        Ok(Additions { cards: cards_for(pool_of(&*self.catalog()?, game)?, &deck), entries: deck.entries, notices })
    }

    /// The deck's game with the cards that it needs.
    pub fn pool_for(&self, deck: &Deck) -> Result<Pool, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        Ok(Pool::new(pool.game().clone(), cards_for(pool, deck)))
    }

    pub fn check_deck(&self, deck: &Deck) -> Result<Legality, Failure> {
        Ok(check(pool_of(&*self.catalog()?, &deck.game)?, deck))
    }

    pub fn export_deck(&self, deck: &Deck, format: DeckFormat) -> Result<String, Failure> {
        Ok(muster_importers::write_deck(pool_of(&*self.catalog()?, &deck.game)?, deck, format))
    }

    /// Saves a deck, legal or not, under its name. A deck already of that name gets it as a new version.
    pub fn save_deck(&self, deck: &Deck) -> Result<DeckKey, Failure> {
        Ok(DeckKey::Saved(self.store.put_deck(&self.fit_to_save(deck)?).map_err(stored)?.id))
    }

    /// Saves a deck as a new one, numbering its name if that is taken.
    pub fn create_deck(&self, deck: &Deck) -> Result<DeckKey, Failure> {
        let mut asked = deck.clone();
        asked.name = one_line(&deck.name);
        loop {
            let mut named = asked.clone();
            named.name = self.free_name(&asked)?;
            match self.store.create_deck(&self.fit_to_save(&named)?) {
                // Someone else took the name in the meantime.
                Err(muster_db::Error::NameTaken(_)) => {}
                created => return Ok(DeckKey::Saved(created.map_err(stored)?.id)),
            }
        }
    }

    pub(crate) fn free_name(&self, deck: &Deck) -> Result<String, Failure> {
        let decks = self.all_decks()?;
        let taken: Vec<String> =
            decks.iter().filter(|(_, other)| other.game == deck.game).map(|(_, other)| fold(&other.name)).collect();
        let stem = one_line(&String::from_iter(deck.name.chars().take(MAX_NAME - 8)));
        let mut names = std::iter::once(deck.name.clone()).chain((2..).map(|number| format!("{stem} {number}")));
        Ok(names.find(|name| !taken.contains(&fold(name))).unwrap_or_default())
    }

    /// Saves the changes that turn `base` into `deck`, together with any made elsewhere since `base` was read. Where
    /// both changed one thing in different ways, nothing is saved. Sending the same changes again does nothing.
    pub fn update_deck(&self, key: &DeckKey, base: &Deck, deck: &Deck) -> Result<OpenDeck, Failure> {
        let (catalog, mine, mut base) = (self.catalog()?, self.fit_to_save(deck)?, base.clone());
        let pool = pool_of(&catalog, &mine.game)?;
        pool.resolve(&mut base);
        let saved = self.store.update_deck(saved_id(key)?, |now| {
            let mut theirs = now.deck.clone();
            if theirs.game != mine.game {
                return Err(Failure::bad_input("a deck cannot move to another game"));
            }
            pool.resolve(&mut theirs);
            let merged = base.merged(&mine, &theirs).map_err(|clashes| {
                Failure::new(
                    FailureKind::Conflict,
                    format!("the deck was changed somewhere else too, in {}", listed(&clashes, "and")),
                )
            })?;
            within_limits(&merged).map(|()| merged)
        });
        let StoredDeck { revision, deck, .. } = saved.map_err(stored)??;
        self.opened(key, revision, deck)
    }

    fn fit_to_save(&self, deck: &Deck) -> Result<Deck, Failure> {
        let deck = self.resolved(deck)?;
        if samples().any(|(_, sample)| sample.game == deck.game && fold(&sample.name) == fold(&deck.name)) {
            return Err(Failure::bad_input(format!("\"{}\" is the name of a sample deck; choose another", deck.name)));
        }
        Ok(deck)
    }

    /// The deck with its entries matched to cards, unless it is past a limit.
    pub fn resolved(&self, deck: &Deck) -> Result<Deck, Failure> {
        let mut deck = deck.clone();
        deck.tidy();
        within_limits(&deck)?;
        pool_of(&*self.catalog()?, &deck.game)?.resolve(&mut deck);
        Ok(deck)
    }
}

/// The game that knows most of a deck's names, if its own does not.
fn likelier_game(catalog: &Catalog, deck: &Deck) -> Option<GameId> {
    let knows_most = |pool: &&Pool| {
        let known = deck.entries.iter().filter(|it| it.card.is_none() && pool.named(&it.name).next().is_some());
        2 * known.count() > deck.entries.len()
    };
    catalog.pools().iter().find(knows_most).map(|pool| pool.game().id.clone())
}

fn within_limits(deck: &Deck) -> Result<(), Failure> {
    let is_long = |text: &str| text.chars().count() > Deck::MAX_LABEL;
    let faults = [
        (deck.name.is_empty(), "a deck needs a name".to_owned()),
        (deck.name.chars().count() > MAX_NAME, format!("a deck's name is {MAX_NAME} characters long at most")),
        (deck.notes.chars().count() > MAX_NOTES, format!("a deck's notes are {MAX_NOTES} characters long at most")),
        (deck.entries.len() > Deck::MAX_ENTRIES, format!("a deck holds {} different cards at most", Deck::MAX_ENTRIES)),
        (
            deck.entries.iter().any(|entry| is_long(&entry.name) || is_long(&entry.section)),
            format!("the name of a card or a section is {} characters long at most", Deck::MAX_LABEL),
        ),
        (
            deck.entries.iter().any(|entry| entry.count > Deck::MAX_COPIES),
            format!("a deck holds {} copies of a card at most", Deck::MAX_COPIES),
        ),
        (
            deck.entries
                .iter()
                .map(|entry| &entry.tags)
                .chain([&deck.tags])
                .any(|tags| tags.concat().chars().count() > MAX_TAGS),
            format!("the tags of a deck or a card are {MAX_TAGS} characters long at most"),
        ),
    ];
    faults.into_iter().find(|(found, _)| *found).map_or(Ok(()), |(_, fault)| Err(Failure::bad_input(fault)))
}

pub(crate) fn saved_id(key: &DeckKey) -> Result<u32, Failure> {
    match key {
        DeckKey::Saved(id) => Ok(*id),
        DeckKey::Version(..) => Err(Failure::bad_input("an earlier version cannot be changed; restore or copy it")),
        DeckKey::Sample(_) => Err(Failure::bad_input("a sample deck never changes; make a copy of it")),
    }
}

/// The deck's cards with their namesakes, and the cards that its unknown names might mean.
fn cards_for(pool: &Pool, deck: &Deck) -> Vec<Card> {
    let names = deck
        .entries
        .iter()
        .flat_map(|entry| pool.card_of(entry).map_or_else(|| pool.near(&entry.name), |card| vec![&card.name]));
    let mut cards: Vec<&Card> = names.flat_map(|name| pool.named(name)).collect();
    cards.sort_by_key(|card| &card.id);
    cards.dedup_by_key(|card| &card.id);
    cards.into_iter().cloned().collect()
}
