//! The deckbuilder: cards to add on one side, the deck and its legality on the other.

mod editor;
mod list;
mod picker;

use super::{DeckOpener, deck_key};
use crate::{
    calls::{self, ask},
    parts::*,
};
use editor::{Editor, SaveState};
use leptos::{ev, prelude::*, task::spawn_local};
use leptos_meta::Title;
use leptos_router::hooks::use_navigate;
use muster_card_data::GameId;
use muster_model::{
    FailureKind,
    decks::{DeckKey, OpenDeck},
};

#[component]
pub fn BuilderPage() -> impl IntoView {
    let key = deck_key();
    let open = Resource::new(move || key.get(), |key| ask(calls::open_deck(key)));
    view! { <Loaded resource=open children=|open| view! { <Builder open /> }.into_any() /> }
}

#[component]
fn Builder(open: OpenDeck) -> impl IntoView {
    let key = open.key.clone();
    let testable = open.game.id == GameId::horus_heresy();
    let editor = Editor::new(open);
    let opener = DeckOpener::new();
    let copy = move |_| opener.open(ask(calls::create_deck(editor.deck.get_untracked())));
    let name = Memo::new(move |_| editor.deck.read().name.clone());
    let title = if editor.editable {
        view! {
            <h1 class="unseen">{name}</h1>
            <input class="deck-name needs-code" aria-label="Deck name" maxlength="120" value=name.get_untracked()
                on:change=move |event| editor.edit(|deck| deck.name = event_target_value(&event)) />
            <p class="hint" id="save-state" role="status">{move || editor.state.read().label()}</p>
        }
        .into_any()
    } else {
        view! { <h1>{name}</h1><p class="hint">{editor.deck.read_untracked().notes.clone()}</p> }.into_any()
    };
    view! {
        <Title text=move || name.get() />
        <header class="page-head">
            <div class="grow">{title}</div>
            <p class="row">
                {editor.editable.then(|| view! { <DeleteButton key=key.clone() opener /> })}
                <button class="needs-code" on:click=copy>{if editor.editable { "Duplicate" } else { "Copy to edit" }}</button>
                {testable.then(|| view! { <a class="button primary" href=format!("/decks/{key}/test")>"Test this deck"</a> })}
            </p>
        </header>
        {opener.alert()}
        {move || match editor.state.get() {
            SaveState::Failed(failure) => Some(view! {
                <div class="notice bad row spread" role="alert">
                    <span>"Not saved. "{failure.sentence()}{(failure.kind == FailureKind::Unavailable).then_some(" Keep this page open, and it will save when it can.")}</span>
                    {matches!(failure.kind, FailureKind::Conflict | FailureKind::NotFound).then(|| view! { <button on:click=copy>"Keep my version as a copy"</button> })}
                </div>
            }),
            _ => None,
        }}
        <div class="builder" class:read-only=!editor.editable>
            {editor.editable.then(|| view! { <picker::Picker editor /> })}
            <list::DeckList editor />
        </div>
    }
    .into_any()
}

#[component]
fn DeleteButton(key: DeckKey, opener: DeckOpener) -> impl IntoView {
    let (sure, navigate) = (RwSignal::new(false), use_navigate());
    let delete = move |_: ev::MouseEvent| {
        if !std::mem::replace(&mut *sure.write(), true) {
            return;
        }
        let (key, navigate) = (key.clone(), navigate.clone());
        spawn_local(async move {
            match ask(calls::delete_deck(key)).await {
                Ok(()) => navigate("/decks", Default::default()),
                Err(failure) => drop(opener.failure.try_set(Some(failure))),
            }
        });
    };
    view! { <button class="needs-code" class:danger=sure on:click=delete on:blur=move |_| _ = sure.try_set(false)>{move || if sure.get() { "Really delete?" } else { "Delete" }}</button> }
}
