//! The deckbuilder: cards to add on one side, the deck and its legality on the other.

mod collection;
mod editor;
mod list;
mod picker;

use super::{builder_of, deck_key};
use crate::{
    calls::{self, ask},
    parts::*,
};
use editor::{Editor, SaveState};
use leptos::prelude::*;
use leptos_meta::Title;
use muster_card_data::GameId;
use muster_model::{FailureKind, decks::OpenDeck};

const FORMATS: [(&str, &str); 6] =
    [("text", "Text"), ("csv", "CSV"), ("json", "JSON"), ("dek", "Lackey"), ("o8d", "OCTGN"), ("cod", "Cockatrice")];

#[component]
pub fn BuilderPage() -> impl IntoView {
    let key = deck_key();
    let open = Resource::new(move || key.get(), |key| ask(calls::open_deck(key)));
    view! { <Loaded resource=open children=|open| view! { <Builder open /> }.into_any() /> }
}

#[component]
fn Builder(open: OpenDeck) -> impl IntoView {
    let (key, elsewhere) = (open.key.clone(), open.elsewhere.clone());
    let testable = open.game.id == GameId::horus_heresy();
    let editor = Editor::new(open);
    let (errand, own_key) = (Errand::new(), StoredValue::new(key.clone()));
    let delete = move || errand.go(ask(calls::delete_deck(own_key.get_value())), |()| "/decks".to_owned());
    let copy = move |_| errand.go(ask(calls::create_deck(editor.deck.get_untracked())), builder_of);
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
            <div class="row">
                <details class="menu">
                    <summary class="button">"Download"</summary>
                    <ul class="panel">{FORMATS.map(|(format, label)| view! { <li><a href=format!("/internal/download/decks/{key}/{format}") rel="external">{label}</a></li> })}</ul>
                </details>
                {editor.editable.then(|| view! { <ConfirmButton label="Delete" on_confirm=delete /> })}
                <button class="needs-code" on:click=copy>{if editor.editable { "Duplicate" } else { "Copy to edit" }}</button>
                {testable.then(|| view! { <a class="button primary" href=format!("/decks/{key}/test")>"Test this deck"</a> })}
            </div>
        </header>
        {errand.alert()}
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
            <list::DeckList editor elsewhere />
        </div>
    }
    .into_any()
}
