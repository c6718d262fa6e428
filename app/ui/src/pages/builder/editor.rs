//! The deck being edited, and every way to change it.

use super::saver::{SaveState, Saver};
use crate::{
    calls::{self, Answer, Upload, ask},
    parts::{Notices, on_window, remembered},
};
use leptos::{ev, prelude::*, task::spawn_local};
use muster_card_data::{Card, Deck, DeckEntry, Pool, text::counted};
use muster_model::{
    decks::{Additions, DeckKey, OpenDeck, pool_query, section_for, side_of},
    editing::Steps,
};

#[derive(Clone, Copy)]
pub struct Editor {
    pub deck: RwSignal<Deck>,
    pub pool: RwSignal<Pool>,
    pub state: RwSignal<SaveState>,
    pub steps: RwSignal<Steps>,
    /// Where added cards go.
    pub section: RwSignal<String>,
    pub side: Memo<Option<String>>,
    /// A message that says what the last addition did.
    pub last_addition: RwSignal<String>,
    /// Something has been typed in a text box since the deck last changed.
    pub is_typing: StoredValue<bool>,
    pub notices: Notices,
    pub editable: bool,
    pub saver: StoredValue<Saver>,
}

impl Editor {
    pub fn new(open: OpenDeck) -> Self {
        let editable = matches!(open.key, DeckKey::Saved(_));
        let section = open.game.main_section().to_owned();
        let notices = Notices::from_context();
        let saver = Saver::new(open, notices);
        let deck: RwSignal<Deck> = saver.deck.clone().into();
        let pool: RwSignal<Pool> = saver.pool.clone().into();
        let editor = Self {
            deck,
            pool,
            state: saver.state.clone().into(),
            steps: RwSignal::default(),
            section: remembered("section", section),
            side: Memo::new(move |_| side_of(&pool.read(), &deck.read())),
            last_addition: RwSignal::default(),
            is_typing: StoredValue::new(false),
            notices,
            editable,
            saver: StoredValue::new(saver),
        };
        if editable {
            Effect::new(move || editor.saver.get_value().resume());
            on_window(ev::focus, move |_| spawn_local(editor.saver.get_value().refresh()));
            on_window(ev::beforeunload, move |event| {
                if editor.saver.read_value().has_unstored_edit() {
                    event.prevent_default();
                }
            });
        }
        editor
    }

    pub fn edit(self, change: impl FnOnce(&mut Deck)) {
        self.is_typing.set_value(false);
        self.edit_and_save_after(0, change);
    }

    /// As [`Self::edit`], but it waits before saving, so that typing does not make a version for each letter.
    pub fn type_in(self, change: impl FnOnce(&mut Deck)) {
        self.edit_and_save_after(1_500, change);
    }

    fn edit_and_save_after(self, milliseconds: u64, change: impl FnOnce(&mut Deck)) {
        let before = self.deck.get_untracked();
        let mut after = before.clone();
        change(&mut after);
        if after != before {
            self.steps.write().record(before, after.clone());
            self.deck.set(after);
            self.saver.read_value().changed(milliseconds);
        }
    }

    /// Undoes or redoes an edit. `step` is [`Steps::undo`] or [`Steps::redo`].
    pub fn undo_or_redo(self, step: fn(&mut Steps, &Deck) -> Option<Deck>) {
        let deck = step(&mut self.steps.write(), &self.deck.read_untracked());
        if let Some(deck) = deck {
            self.deck.set(deck);
            self.last_addition.set(String::new());
            self.saver.read_value().changed(0);
        }
    }

    /// Settles a conflict with the saved deck in favour of one side. All other changes on both sides stay.
    pub fn resolve_conflict(self, saved: &OpenDeck, keep_mine: bool) {
        let shown = self.deck.get_untracked();
        let settled = self.saver.read_value().resolve_conflict(saved, keep_mine);
        if settled != shown {
            self.steps.write().record(shown, settled);
        }
    }

    /// A query for the cards that might go in the deck as it stands.
    pub fn pool_query(self) -> String {
        pool_query(&self.pool.read(), &self.deck.read())
    }

    pub fn add(self, card: &Card, copies: u32, section: String) {
        self.saver.read_value().add_known_cards(std::slice::from_ref(card));
        let section = section_for(self.pool.read_untracked().game(), card, section);
        self.edit(|deck| deck.add(DeckEntry::of(card, copies, section)));
    }

    pub fn remove(self, card: &Card) {
        self.edit(|deck| deck.remove_one(&DeckEntry::of(card, 1, self.section.get_untracked())));
    }

    /// Adds every line of a list, as one step.
    pub fn add_list(self, upload: impl Future<Output = Answer<Upload>> + 'static) {
        let game = self.deck.read_untracked().game.clone();
        spawn_local(async move {
            match async { ask(calls::additions(game, upload.await?)).await }.await {
                _ if self.deck.is_disposed() => {}
                Ok(Additions {
                    entries,
                    cards,
                    notices,
                }) => {
                    let copies: u32 = entries.iter().map(|entry| entry.count).sum();
                    self.saver.read_value().add_known_cards(&cards);
                    self.edit(|deck| {
                        for entry in entries {
                            deck.add(entry);
                        }
                    });
                    self.last_addition.set(format!("Added {}.", counted(copies, "card")));
                    self.notices.say(notices);
                }
                Err(failure) => self.notices.fail(&failure),
            }
        });
    }
}
