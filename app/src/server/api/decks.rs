//! The API routes that list, save, read, delete and check decks.

use super::{Body, Path, Refusal, Reply, Service, reply};
use crate::reports::{DeckList, DeckReport, Entry};
use axum::http::StatusCode;
use muster_card_data::{CardId, Deck, DeckEntry, GameId, Legality, Pool, PrintingId};
use muster_model::{
    Failure,
    decks::{DeckKey, OpenDeck},
};
use muster_service::{Entrant, File, Muster};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A deck given in full, by `entries`, by `list`, or by both.
#[derive(Deserialize, ToSchema)]
pub(super) struct DeckBody {
    name: Option<String>,
    /// `horus-heresy` if left out.
    game: Option<String>,
    notes: Option<String>,
    tags: Option<Vec<String>>,
    entries: Option<Vec<Entry>>,
    /// A deck file in any format that Muster reads, or a deck code.
    list: Option<String>,
}

/// The key or name of a saved or sample deck, or a deck in full.
#[derive(Deserialize, ToSchema)]
#[serde(
    untagged,
    expecting = "a deck's key or name, or an object with \"list\" or \"entries\": [{\"name\", \"count\"}]"
)]
pub(super) enum AnyDeck {
    Named(String),
    Given(DeckBody),
}

impl DeckBody {
    /// Lays this body over `deck`: whatever the body leaves out stays as it is there.
    fn over(self, muster: &Muster, mut deck: Deck) -> Result<Deck, Failure> {
        deck.game = self.game.map_or(deck.game, GameId::new);
        if let Some(list) = &self.list {
            let (read, _) = muster.read_deck(&deck.game, &File::new("list", list.as_str()))?;
            let is_titled = read.name != "list";
            if is_titled {
                deck = read;
            } else {
                deck.entries = read.entries;
                deck.game = read.game;
            }
        } else if self.entries.is_some() {
            deck.entries.clear();
        }
        let game = muster.game(&deck.game)?;
        for Entry {
            name,
            count,
            section,
            card,
            printing,
            tags,
            ..
        } in self.entries.unwrap_or_default()
        {
            let mut entry = DeckEntry::named(name, count, section.as_deref().unwrap_or(game.main_section()));
            entry.card = card.map(CardId::new);
            entry.printing = printing.map(PrintingId::new);
            entry.tags = tags;
            deck.entries.push(entry);
        }
        let pool = muster.pool_for(&deck)?;
        for entry in &mut deck.entries {
            if pool
                .named(&entry.name)
                .all(|card| Some(&card.id) != entry.card.as_ref())
            {
                entry.card = None;
                entry.printing = None;
            }
        }
        deck.name = self.name.unwrap_or(deck.name);
        deck.notes = self.notes.unwrap_or(deck.notes);
        deck.tags = self.tags.unwrap_or(deck.tags);
        muster.resolved(&deck)
    }

    fn into_deck(self, muster: &Muster) -> Result<Deck, Failure> {
        self.over(muster, Deck::new("New deck", GameId::main()))
    }
}

impl AnyDeck {
    pub fn find(self, muster: &Muster) -> Result<Entrant, Failure> {
        match self {
            Self::Named(name) => Ok(muster
                .deck_for_editing(&key(&name))
                .or_else(|_| muster.deck_for_editing(&muster.find_deck(&name, None)?.key))?
                .into()),
            Self::Given(body) => body.into_deck(muster).map(Entrant::from),
        }
    }
}

fn key(text: &str) -> DeckKey {
    let Ok(key) = text.parse();
    key
}

#[derive(Serialize, ToSchema)]
pub(super) struct SavedDeck {
    key: String,
    /// Goes up with each save. 0 for a sample deck.
    revision: u32,
    #[serde(flatten)]
    deck: DeckReport,
}

impl From<OpenDeck> for SavedDeck {
    fn from(
        OpenDeck {
            key,
            revision,
            deck,
            game,
            cards,
            ..
        }: OpenDeck,
    ) -> Self {
        Self {
            key: key.to_string(),
            revision,
            deck: DeckReport::of(&Pool::new(game, cards), &deck),
        }
    }
}

/// List the saved and sample decks.
#[utoipa::path(get, path = "/decks", responses((status = OK, body = DeckList, description = "The saved decks and the samples"), Refusal))]
pub(super) async fn list(service: Service) -> Reply<DeckList> {
    reply(service, |muster| Ok(muster.decks()?.into())).await
}

/// Save a new deck, legal or not.
///
/// A name that is taken gets a number.
#[utoipa::path(post, path = "/decks", request_body = DeckBody, responses((status = CREATED, body = SavedDeck, description = "The deck as it is saved"), Refusal))]
pub(super) async fn create(service: Service, Body(body): Body<DeckBody>) -> (StatusCode, Reply<SavedDeck>) {
    let saved = reply(service, |muster| {
        Ok(muster
            .deck_for_editing(&muster.create_deck(&body.into_deck(muster)?)?)?
            .into())
    })
    .await;
    (
        saved
            .as_ref()
            .map_or_else(|refusal| refusal.status, |_| StatusCode::CREATED),
        saved,
    )
}

/// Read a deck.
///
/// The key `7@3` is the third version of deck 7.
#[utoipa::path(get, path = "/decks/{key}", responses((status = OK, body = SavedDeck, description = "The deck as it is saved"), Refusal))]
pub(super) async fn read(service: Service, Path(deck): Path<String>) -> Reply<SavedDeck> {
    reply(service, move |muster| Ok(muster.deck_for_editing(&key(&deck))?.into())).await
}

#[derive(Deserialize, ToSchema)]
pub(super) struct Update {
    /// The revision that these changes were made to.
    revision: u32,
    #[serde(flatten)]
    deck: DeckBody,
}

/// Save a new version of a deck.
///
/// What is left out stays. Changes made since `revision` are kept too; if they clash, the status is 409.
#[utoipa::path(put, path = "/decks/{key}", request_body = Update, responses((status = OK, body = SavedDeck, description = "The deck as it is saved"), Refusal))]
pub(super) async fn update(service: Service, Path(deck): Path<String>, Body(update): Body<Update>) -> Reply<SavedDeck> {
    reply(service, move |muster| {
        let key = key(&deck);
        let base_key = match key {
            DeckKey::Saved(id) => DeckKey::Version(id, update.revision),
            _ => key.clone(),
        };
        let base = muster.deck_for_editing(&base_key)?.deck;
        Ok(muster
            .change_deck(&key, &base, &update.deck.over(muster, base.clone())?)?
            .into())
    })
    .await
}

/// Put a deck in the bin.
#[utoipa::path(delete, path = "/decks/{key}", responses((status = NO_CONTENT, description = "The deck is in the bin"), Refusal))]
pub(super) async fn delete(service: Service, Path(deck): Path<String>) -> Result<StatusCode, Refusal> {
    reply(service, move |muster| muster.delete_deck(&key(&deck)))
        .await
        .map(|_| StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct OneDeck {
    pub deck: AnyDeck,
}

/// Say whether a deck is legal.
#[utoipa::path(post, path = "/check", request_body = OneDeck, responses((status = OK, body = Legality, description = "Whether the deck is legal, and each rule that it breaks"), Refusal))]
pub(super) async fn check(service: Service, Body(body): Body<OneDeck>) -> Reply<Legality> {
    reply(service, |muster| muster.check_deck(&body.deck.find(muster)?.deck)).await
}
