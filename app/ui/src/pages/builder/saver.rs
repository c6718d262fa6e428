//! Saves the builder's deck automatically. A save that is under way finishes even if the player goes to another page.

use crate::{
    calls::{self, Answer, ask},
    drafts::{self, Draft, DraftSlot},
    parts::{Notices, pause},
};
use leptos::{prelude::*, task::spawn_local};
use muster_card_data::{Card, Deck, Pool};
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

#[derive(Clone)]
pub struct Saver {
    key: DeckKey,
    folder: String,
    pub deck: ArcRwSignal<Deck>,
    /// The cards that the deck has held.
    pub pool: ArcRwSignal<Pool>,
    pub state: ArcRwSignal<SaveState>,
    inner: ArcStoredValue<Inner>,
    notices: Notices,
}

struct Inner {
    /// The deck as the server last had it.
    base: Deck,
    running: bool,
    slot: Option<DraftSlot>,
    /// Closing the tab would lose an edit.
    has_unstored_edit: bool,
}

impl Saver {
    pub fn new(
        OpenDeck {
            key,
            deck,
            game,
            cards,
            folder,
            ..
        }: OpenDeck,
        notices: Notices,
    ) -> Self {
        let inner = ArcStoredValue::new(Inner {
            base: deck.clone(),
            running: false,
            slot: None,
            has_unstored_edit: false,
        });
        let deck = ArcRwSignal::new(deck);
        let pool = ArcRwSignal::new(Pool::new(game, cards));
        let state = ArcRwSignal::new(SaveState::Saved);
        Self {
            key,
            folder,
            deck,
            pool,
            state,
            inner,
            notices,
        }
    }

    pub fn has_unstored_edit(&self) -> bool {
        self.inner.read_value().has_unstored_edit
    }

    pub fn add_known_cards(&self, cards: &[Card]) {
        let pool = self.pool.read_untracked();
        if cards.iter().any(|card| pool.get(&card.id) != Some(card)) {
            let kept = pool
                .cards()
                .iter()
                .filter(|known| cards.iter().all(|card| card.id != known.id));
            let extended = Pool::new(pool.game().clone(), kept.chain(cards).cloned().collect());
            drop(pool);
            self.pool.set(extended);
        }
    }

    /// Keeps the deck as it now is in the browser, and starts to save it after `delay` milliseconds.
    pub fn changed(&self, delay: u64) {
        self.keep_draft();
        if !std::mem::replace(&mut self.inner.write_value().running, true) {
            self.state.set(SaveState::Saving);
            spawn_local(self.clone().save(delay));
        }
    }

    fn keep_draft(&self) {
        let mut inner = self.inner.write_value();
        let deck = self.deck.get_untracked();
        let pool = self.pool.read_untracked();
        let added = deck
            .entries
            .iter()
            .filter(|entry| !inner.base.entries.iter().any(|old| old.is_same_card(entry)));
        let cards = added.filter_map(|entry| pool.card_of(entry)).cloned().collect();
        let draft = Draft {
            folder: self.folder.clone(),
            key: self.key.clone(),
            base: inner.base.clone(),
            deck,
            cards,
        };
        inner.has_unstored_edit = !inner.slot.get_or_insert_with(DraftSlot::fresh).keep(&draft);
    }

    pub fn forget_draft(&self) {
        let mut inner = self.inner.write_value();
        if let Some(slot) = &inner.slot {
            slot.clear();
        }
        inner.has_unstored_edit = false;
    }

    /// Restores the edits that an earlier visit could not save. The first draft that conflicts with the saved deck is
    /// shown as it was left.
    pub fn resume(&self) {
        for (slot, draft) in drafts::all()
            .into_iter()
            .filter(|(_, draft)| draft.folder == self.folder && draft.key == self.key)
        {
            let merged = draft.base.merged(&draft.deck, &self.deck.get_untracked());
            let is_clash = merged.is_err();
            if is_clash && *self.state.read_untracked() != SaveState::Saved {
                continue;
            }
            if is_clash {
                self.inner.write_value().base = draft.base;
            }
            self.add_known_cards(&draft.cards);
            self.deck.set(merged.unwrap_or(draft.deck));
            self.changed(0);
            slot.clear();
            if is_clash {
                break;
            }
        }
    }

    pub fn saved_deck(&self) -> impl Future<Output = Answer<OpenDeck>> + use<> {
        ask(calls::open_deck(self.key.clone()))
    }

    /// Shows what has been saved elsewhere, unless there is an edit here.
    pub async fn refresh(self) {
        let shown = self.deck.get_untracked();
        let Ok(open) = self.saved_deck().await else { return };
        if *self.state.read_untracked() == SaveState::Saved && *self.deck.read_untracked() == shown {
            self.adopt(&open, open.deck.clone());
        }
    }

    /// Shows and saves the deck with the changes of both sides, and returns it.
    pub fn resolve_conflict(&self, saved: &OpenDeck, keep_mine: bool) -> Deck {
        let base = self.inner.read_value().base.clone();
        let mine = self.deck.get_untracked();
        let settled = if keep_mine {
            base.merged_favouring(&mine, &saved.deck)
        } else {
            base.merged_favouring(&saved.deck, &mine)
        };
        self.adopt(saved, settled.clone());
        self.changed(0);
        settled
    }

    fn adopt(&self, stored: &OpenDeck, shown: Deck) {
        self.add_known_cards(&stored.cards);
        self.inner.write_value().base = stored.deck.clone();
        if *self.deck.read_untracked() != shown {
            self.deck.set(shown);
        }
    }

    /// Saves until what is stored is what is shown.
    async fn save(self, delay: u64) {
        pause(delay).await;
        let state = loop {
            let sent = self.deck.get_untracked();
            let stored = match self.send(&sent).await {
                Ok(stored) => stored,
                Err(_) if *self.deck.read_untracked() != sent => continue,
                Err(failure) => break SaveState::Failed(failure),
            };
            // A name that cannot be used does not block the other edits: the deck is saved under its old name.
            if stored.deck.name != sent.name
                && let Ok(Some(fault)) = ask(calls::name_fault(self.key.clone(), sent.name.clone())).await
            {
                let said = format!("The deck is still called {}: {fault}", stored.deck.name);
                self.notices.fail(&Failure::bad_input(said));
            }
            // If the edits made meanwhile clash with what came back, the next save is refused, and says why.
            let now = self.deck.get_untracked();
            let mut theirs = stored.deck.clone();
            if now.name != sent.name {
                theirs.name.clone_from(&sent.name);
            }
            let rebased = sent.merged(&now, &theirs);
            match rebased {
                Ok(shown) => self.adopt(&stored, shown),
                Err(_) => self.inner.write_value().base = sent,
            }
            if *self.deck.read_untracked() == stored.deck {
                self.forget_draft();
                break SaveState::Saved;
            }
            self.keep_draft();
            pause(delay).await;
        };
        self.inner.write_value().running = false;
        self.state.set(state);
    }

    /// Sends a change, and repeats it while the server does not answer. It must be the very same change, because the
    /// server may already have applied it.
    async fn send(&self, deck: &Deck) -> Result<OpenDeck, Failure> {
        let base = self.inner.read_value().base.clone();
        loop {
            match ask(calls::update_deck(
                self.folder.clone(),
                self.key.clone(),
                base.clone(),
                deck.clone(),
            ))
            .await
            {
                Err(failure) if failure.kind == FailureKind::Unavailable => self.state.set(SaveState::Failed(failure)),
                answer => return answer,
            }
            pause(1_000).await;
        }
    }
}
