//! Saves decks, and checks their names and sizes.

use crate::{
    Muster, database_failure,
    decks::{samples, saved_id},
    pool_of,
};
use muster_card_data::{
    Deck, GameId,
    text::{fold, listed, one_line},
};
use muster_db::DeckId;
use muster_model::{Failure, FailureKind, decks::*};

const MAX_NAME: usize = 120;
const MAX_TAGS: usize = 500;
const MAX_NOTES: usize = 20_000;

impl Muster {
    /// Saves a deck, legal or not, under its name. A deck already of that name gets it as a new version.
    pub fn save_deck(&self, deck: &Deck) -> Result<DeckKey, Failure> {
        Ok(DeckKey::Saved(
            self.store
                .put_deck(&self.checked_for_saving(deck)?)
                .map_err(database_failure)?
                .id,
        ))
    }

    /// Saves a deck as a new one, numbering its name if that is taken.
    pub fn create_deck(&self, deck: &Deck) -> Result<DeckKey, Failure> {
        let mut asked = deck.clone();
        asked.name = one_line(&deck.name);
        loop {
            let mut named = asked.clone();
            named.name = self.free_name(&asked)?;
            match self.store.create_deck(&self.checked_for_saving(&named)?) {
                // Someone else took the name in the meantime.
                Err(muster_db::Error::NameTaken(_)) => {}
                created => return Ok(DeckKey::Saved(created.map_err(database_failure)?.id)),
            }
        }
    }

    /// The deck's own name, or else that name with the lowest number that makes it free.
    pub(crate) fn free_name(&self, deck: &Deck) -> Result<String, Failure> {
        let stem = one_line(&String::from_iter(deck.name.chars().take(MAX_NAME - 8)));
        let mut name = deck.name.clone();
        let mut number = 1;
        while sample_name_error(&deck.game, &name).is_some() || self.deck_called(&deck.game, &name)?.is_some() {
            number += 1;
            name = format!("{stem} {number}");
        }
        Ok(name)
    }

    fn deck_called(&self, game: &GameId, name: &str) -> Result<Option<DeckId>, Failure> {
        let namesakes = self.store.decks_called(name).map_err(database_failure)?;
        Ok(namesakes
            .into_iter()
            .find(|deck| deck.game == *game)
            .map(|deck| deck.id))
    }

    /// Fails if no deck of the game could be saved under this name.
    pub fn check_deck_name(&self, game: &GameId, name: &str) -> Result<(), Failure> {
        self.checked_for_saving(&Deck::new(name, game.clone())).map(drop)
    }

    /// Returns the reason why a saved deck cannot be given this name, or `None` if it can.
    pub fn name_fault(&self, key: &DeckKey, name: &str) -> Result<Option<String>, Failure> {
        let saved = self.store.deck(saved_id(key)?).map_err(database_failure)?;
        let name = one_line(name);
        if name == saved.deck.name {
            return Ok(None);
        }
        if self
            .deck_called(&saved.deck.game, &name)?
            .is_some_and(|other| other != saved.id)
        {
            return Ok(Some(muster_db::Error::NameTaken(name).to_string()));
        }
        Ok(name_length_error(&name).or_else(|| sample_name_error(&saved.deck.game, &name)))
    }

    /// Saves the changes that turn `base` into `deck`, together with any made elsewhere since `base` was read. Where
    /// both changed one thing in different ways, nothing is saved. Sending the same changes again does nothing.
    /// The answer's `elsewhere` is empty.
    pub fn change_deck(&self, key: &DeckKey, base: &Deck, deck: &Deck) -> Result<OpenDeck, Failure> {
        let mine = self.resolved(deck)?;
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &mine.game)?;
        let mut base = base.clone();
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
                    format!(
                        "the deck was changed somewhere else too, in {}",
                        listed(&clashes, "and")
                    ),
                )
            })?;
            if merged.name != theirs.name {
                refuse_sample_name(&merged)?;
            }
            check_limits(&merged).map(|()| merged)
        });
        let saved = saved.map_err(database_failure)??;
        self.to_open_deck(key, saved.revision, saved.deck)
    }

    /// As [`Self::change_deck`], but a name that cannot be used does not stop the save: the deck keeps the name that
    /// it has. [`Self::name_fault`] says why.
    pub fn save_edits(&self, key: &DeckKey, base: &Deck, deck: &Deck) -> Result<OpenDeck, Failure> {
        let changed = self.change_deck(key, base, deck);
        if changed.is_ok() || self.name_fault(key, &deck.name)?.is_none() {
            return changed;
        }
        let name = self.store.deck(saved_id(key)?).map_err(database_failure)?.deck.name;
        let with_that_name = |deck: &Deck| {
            let mut deck = deck.clone();
            deck.name.clone_from(&name);
            deck
        };
        self.change_deck(key, &with_that_name(base), &with_that_name(deck))
    }

    /// As [`Self::change_deck`], but the answer also lists the cards in the player's other decks of the same game.
    pub fn update_deck(&self, key: &DeckKey, base: &Deck, deck: &Deck) -> Result<OpenDeck, Failure> {
        self.with_other_decks(self.change_deck(key, base, deck)?)
    }

    fn checked_for_saving(&self, deck: &Deck) -> Result<Deck, Failure> {
        let deck = self.resolved(deck)?;
        refuse_sample_name(&deck)?;
        Ok(deck)
    }

    /// Returns the deck with its entries matched to cards. It fails if the deck exceeds a size limit.
    pub fn resolved(&self, deck: &Deck) -> Result<Deck, Failure> {
        let mut deck = deck.clone();
        deck.tidy();
        check_limits(&deck)?;
        pool_of(&*self.catalog()?, &deck.game)?.resolve(&mut deck);
        Ok(deck)
    }
}

fn name_length_error(name: &str) -> Option<String> {
    match name.chars().count() {
        0 => Some("a deck needs a name".to_owned()),
        1..=MAX_NAME => None,
        _ => Some(format!("a deck's name is {MAX_NAME} characters long at most")),
    }
}

fn sample_name_error(game: &GameId, name: &str) -> Option<String> {
    let is_taken = samples().any(|(_, sample)| sample.game == *game && fold(&sample.name) == fold(name));
    is_taken.then(|| format!("\"{name}\" is the name of a sample deck; choose another"))
}

fn refuse_sample_name(deck: &Deck) -> Result<(), Failure> {
    match sample_name_error(&deck.game, &deck.name) {
        Some(fault) => Err(Failure::bad_input(fault)),
        None => Ok(()),
    }
}

fn check_limits(deck: &Deck) -> Result<(), Failure> {
    if let Some(fault) = name_length_error(&deck.name) {
        return Err(Failure::bad_input(fault));
    }
    let is_long = |text: &str| text.chars().count() > Deck::MAX_LABEL;
    let faults = [
        (
            deck.notes.chars().count() > MAX_NOTES,
            format!("a deck's notes are {MAX_NOTES} characters long at most"),
        ),
        (
            deck.entries.len() > Deck::MAX_ENTRIES,
            format!("a deck holds {} different cards at most", Deck::MAX_ENTRIES),
        ),
        (
            deck.entries
                .iter()
                .any(|entry| is_long(&entry.name) || is_long(&entry.section)),
            format!(
                "the name of a card or a section is {} characters long at most",
                Deck::MAX_LABEL
            ),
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
    faults
        .into_iter()
        .find(|(found, _)| *found)
        .map_or(Ok(()), |(_, fault)| Err(Failure::bad_input(fault)))
}
