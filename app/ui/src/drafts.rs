//! Edits that the server has yet to acknowledge, kept in the browser so that closing the tab loses nothing.

use crate::{
    calls::{self, Answer, ask},
    pages::builder_address,
    parts::pause,
};
use leptos::prelude::window;
use muster_card_data::{Card, Deck};
use muster_model::{FailureKind, decks::DeckKey};
use serde::{Deserialize, Serialize};
use web_sys::Storage;

const PREFIX: &str = "muster-draft ";

#[derive(Serialize, Deserialize)]
pub struct Draft {
    /// The data folder that the deck is in.
    pub folder: String,
    pub key: DeckKey,
    /// The deck as the server last had it.
    pub base: Deck,
    pub deck: Deck,
    /// The cards that `deck` has and `base` lacks.
    #[serde(default)]
    pub cards: Vec<Card>,
}

/// Where one draft is kept. Each open builder has its own, so that two tabs do not share one.
#[derive(Clone)]
pub struct DraftSlot(String);

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

impl DraftSlot {
    pub fn fresh() -> Self {
        Self(format!("{PREFIX}{} {}", js_sys::Date::now(), js_sys::Math::random()))
    }

    /// Stores the draft, and returns false if the browser refuses to.
    pub fn keep(&self, draft: &Draft) -> bool {
        storage()
            .zip(serde_json::to_string(draft).ok())
            .is_some_and(|(storage, json)| storage.set_item(&self.0, &json).is_ok())
    }

    pub fn clear(&self) {
        drop(storage().map(|storage| storage.remove_item(&self.0)));
    }

    fn read(&self) -> Option<String> {
        storage()?.get_item(&self.0).ok()?
    }
}

pub fn all() -> Vec<(DraftSlot, Draft)> {
    let Some(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let slots = keys.filter(|key| key.starts_with(PREFIX)).map(DraftSlot);
    slots
        .filter_map(|slot| serde_json::from_str(&slot.read()?).ok().map(|draft| (slot, draft)))
        .collect()
}

/// Sends the drafts that earlier pages and visits left behind. A draft that the server refuses stays until its deck is
/// opened. For each of those, this returns the URL of the deck's builder and the deck's name.
pub async fn save_all() -> Answer<Vec<(String, String)>> {
    // A builder on this page takes its own deck's drafts first.
    let found: Vec<_> = all()
        .into_iter()
        .map(|(slot, draft)| (slot.read(), slot, draft))
        .collect();
    pause(300).await;
    let mut refused = Vec::new();
    for (
        kept,
        slot,
        Draft {
            folder,
            key,
            base,
            deck,
            ..
        },
    ) in found
    {
        if slot.read() != kept {
            continue;
        }
        let named = (builder_address(key.clone()), base.name.clone());
        match ask(calls::update_deck(folder, key, base, deck)).await {
            Ok(_) if slot.read() == kept => slot.clear(),
            Ok(_) => {}
            Err(failure) => match failure.kind {
                FailureKind::Unavailable => return Err(failure),
                // Its deck is in the bin, or in another data folder.
                FailureKind::NotFound => {}
                _ => refused.push(named),
            },
        }
    }
    refused.sort();
    refused.dedup();
    Ok(refused)
}
