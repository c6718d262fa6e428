//! Tells the player how many of the deck's cards have text that should be checked.

use super::Editor;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use muster_card_data::{CardId, Deck, ability, text::counted};
use muster_model::{
    decks::DeckKey,
    reading::{Bookmark, Concern, Tally},
};

/// Gives the deck, and has its caller run again only when a card is added to it or taken out.
fn deck_when_cards_change(editor: Editor) -> impl Fn() -> Option<Deck> {
    let names = Memo::new(move |_| {
        editor
            .deck
            .read()
            .counted()
            .map(|entry| entry.name.clone())
            .collect::<Vec<_>>()
    });
    let is_read = ability::is_read_in(editor.pool.read_untracked().game());
    move || names.with(|_| is_read.then(|| editor.deck.get_untracked()))
}

/// The deck's cards that have text which Muster cannot read.
pub fn unread_cards(editor: Editor) -> Memo<Vec<CardId>> {
    let cards = latest(deck_when_cards_change(editor), |deck| ask(calls::unread_cards(deck)));
    Memo::new(move |_| cards.ok().unwrap_or_default())
}

#[component]
pub fn UnreadText(editor: Editor, key: DeckKey) -> impl IntoView {
    if !ability::is_read_in(editor.pool.read_untracked().game()) {
        return ().into_any();
    }
    let tally = latest(deck_when_cards_change(editor), |deck| ask(calls::text_tally(deck)));
    let links = move |Tally { unread, remarked, .. }| {
        let address = |concern| Bookmark::start(Some(key.clone()), concern).address();
        let cards = |count: usize| counted(count as u64, "card");
        view! {
            <p class="notice" id="unread" hidden=unread == 0>
                {format!("Some text on {} is not played. ", cards(unread))}
                <a href=address(Concern::Unread)>"Reword it"</a>
            </p>
            <p class="hint" hidden=remarked == 0>
                <a href=address(Concern::Remark)>{format!("{} read with a remark", cards(remarked))}</a>
            </p>
        }
    };
    (move || tally.ok().map(&links)).into_any()
}
