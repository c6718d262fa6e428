//! Edits that the server has yet to acknowledge, kept in the browser so that closing the tab loses nothing.

use crate::{
    calls::{self, ask},
    parts::pause,
};
use leptos::prelude::window;
use muster_card_data::Deck;
use muster_model::decks::DeckKey;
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
}

/// Where one draft is kept. Each open builder has its own, so that two tabs do not share one.
#[derive(Clone)]
pub struct Slot(String);

fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

impl Slot {
    pub fn fresh() -> Self {
        Self(format!("{PREFIX}{} {}", js_sys::Date::now(), js_sys::Math::random()))
    }

    /// False if the browser would not keep it.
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

pub fn all() -> Vec<(Slot, Draft)> {
    let Some(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let slots = keys.filter(|key| key.starts_with(PREFIX)).map(Slot);
    slots.filter_map(|slot| serde_json::from_str(&slot.read()?).ok().map(|draft| (slot, draft))).collect()
}

/// Sends what earlier visits left. A draft that clashes stays until its deck is opened.
pub async fn save_all() {
    // A builder on this page takes its own deck's drafts first.
    let found = all();
    pause(300).await;
    for (slot, Draft { folder, key, base, deck }) in found {
        let kept = slot.read();
        let is_same = kept
            .as_deref()
            .and_then(|json| serde_json::from_str::<Draft>(json).ok())
            .is_some_and(|now| now.deck == deck);
        if is_same && ask(calls::update_deck(folder, key, base, deck)).await.is_ok() && slot.read() == kept {
            slot.clear();
        }
    }
}
