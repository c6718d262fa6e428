//! The deck being edited, and its autosave.

use crate::{
    calls::{self, ask},
    parts::pause,
};
use leptos::{ev, prelude::*, task::spawn_local};
use muster_card_data::{Card, Deck, DeckEntry, Pool};
use muster_model::{
    Failure, FailureKind,
    decks::{DeckKey, OpenDeck},
};

#[derive(Clone, PartialEq)]
pub enum SaveState {
    Saved,
    Saving,
    Failed(Failure),
}

impl SaveState {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Saved => "Saved",
            Self::Saving => "Saving…",
            Self::Failed(_) => "Not saved",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Editor {
    pub deck: RwSignal<Deck>,
    /// The cards that the deck has held.
    pub pool: RwSignal<Pool>,
    pub state: RwSignal<SaveState>,
    /// Where added cards go.
    pub section: RwSignal<String>,
    pub editable: bool,
    saver: StoredValue<Saver>,
}

/// Outlives the page, so that a save under way is finished after a move to another.
#[derive(Clone)]
struct Saver {
    key: DeckKey,
    revision: ArcStoredValue<u32>,
    running: ArcStoredValue<bool>,
    deck: ArcRwSignal<Deck>,
    state: ArcRwSignal<SaveState>,
}

impl Editor {
    pub fn new(OpenDeck { key, revision, deck, game, cards, .. }: OpenDeck) -> Self {
        let (deck, state) = (ArcRwSignal::new(deck), ArcRwSignal::new(SaveState::Saved));
        let editor = Self {
            deck: deck.clone().into(),
            state: state.clone().into(),
            section: RwSignal::new(game.main_section().to_owned()),
            pool: RwSignal::new(Pool::new(game, cards)),
            editable: matches!(key, DeckKey::Saved(_)),
            saver: StoredValue::new(Saver {
                key,
                revision: ArcStoredValue::new(revision),
                running: ArcStoredValue::new(false),
                deck,
                state,
            }),
        };
        Effect::new(move || {
            let warning = window_event_listener(ev::beforeunload, move |event| {
                if editor.state.try_get_untracked().is_some_and(|state| state != SaveState::Saved) {
                    event.prevent_default();
                }
            });
            on_cleanup(move || warning.remove());
        });
        editor
    }

    pub fn edit(self, change: impl FnOnce(&mut Deck)) {
        self.deck.update(change);
        let saver = self.saver.get_value();
        if !std::mem::replace(&mut *saver.running.write_value(), true) {
            saver.state.set(SaveState::Saving);
            spawn_local(saver.save());
        }
    }

    pub fn entry_for(self, card: &Card) -> DeckEntry {
        DeckEntry::of(card, 1, self.section.get_untracked())
    }

    pub fn add(self, card: &Card) {
        if self.pool.read_untracked().get(&card.id).is_none() {
            self.pool.update(|pool| {
                *pool = Pool::new(pool.game().clone(), [pool.cards(), std::slice::from_ref(card)].concat())
            });
        }
        let entry = self.entry_for(card);
        self.edit(|deck| deck.add(entry));
    }
}

impl Saver {
    /// Saves until what is stored is what is shown. While the server is away, it keeps trying.
    async fn save(self) {
        let state = loop {
            let sent = self.deck.get_untracked();
            match ask(calls::update_deck(self.key.clone(), self.revision.get_value(), sent.clone())).await {
                Ok(revision) => {
                    self.revision.set_value(revision);
                    if *self.deck.read_untracked() == sent {
                        break SaveState::Saved;
                    }
                }
                Err(failure) if failure.kind == FailureKind::Unavailable => {
                    self.state.set(SaveState::Failed(failure));
                    pause(1_000).await;
                }
                Err(failure) => break SaveState::Failed(failure),
            }
        };
        self.running.set_value(false);
        self.state.set(state);
    }
}
