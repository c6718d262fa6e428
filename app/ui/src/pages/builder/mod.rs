//! The deckbuilder: cards to add on one side; the deck, its legality and its odds on the other.

mod collection;
mod editor;
mod estimate;
mod head;
mod insight;
mod list;
mod picker;
mod quick;
mod saver;
mod unread;

use super::named_deck;
use crate::{calls::Upload, parts::*};
use editor::Editor;
use leptos::{ev, prelude::*};
use muster_card_data::{
    Conventions, Deck, Legality, Term, Violation, check,
    text::{capitalized, counted},
};
use muster_engine::Features;
use muster_model::{
    decks::{DeckKey, OpenDeck},
    editing::Steps,
};

#[component]
pub fn BuilderPage() -> impl IntoView {
    let open = named_deck();
    view! { <Loaded resource=open children=|open| view! { <Builder open /> }.into_any() /> }
}

#[component]
fn Builder(open: OpenDeck) -> impl IntoView {
    let key = open.key.clone();
    let editor = Editor::new(open);
    if editor.editable {
        listen(editor);
    }
    let legality = Memo::new(move |_| check(&editor.pool.read(), &editor.deck.read()));
    let state = move || {
        legality.with(|legality| {
            format!(
                "The deck: {}, {} ↓",
                counted(legality.size, "card"),
                if legality.legal { "legal" } else { "not legal" }
            )
        })
    };
    view! {
        <head::Head editor key=key.clone() />
        <a class="narrow-only" href="#legality" rel="external" hidden=!editor.editable>
            {state}
        </a>
        <div class="builder" class:read-only=!editor.editable>
            {editor.editable.then(|| view! { <picker::Picker editor /> })}
            <DeckSide editor key legality />
        </div>
    }
    .into_any()
}

/// Undo and redo by keyboard, and a list pasted or dropped anywhere on the page.
fn listen(editor: Editor) {
    // After typing, Ctrl+Z is the text box's own.
    on_window(ev::input, move |_| editor.is_typing.set_value(true));
    on_window(ev::keydown, move |event| {
        let is_for_text = focus_is_in(".prose") || editor.is_typing.get_value() && focus_is_in("input, textarea");
        if (event.ctrl_key() || event.meta_key()) && !is_for_text {
            match (event.key().to_lowercase().as_str(), event.shift_key()) {
                ("z", false) => editor.undo_or_redo(Steps::undo),
                ("z", true) | ("y", _) => editor.undo_or_redo(Steps::redo),
                _ => return,
            }
            event.prevent_default();
        }
    });
    on_window(ev::paste, move |event| {
        let text = event
            .clipboard_data()
            .and_then(|data| data.get_data("text/plain").ok())
            .unwrap_or_default();
        let least_lines = if focus_is_in("input, textarea") { 2 } else { 1 };
        if text.trim().lines().count() >= least_lines && !focus_is_in(".prose") {
            event.prevent_default();
            editor.add_list(async move { Ok(Upload::new("Pasted list".to_owned(), text.as_bytes())) });
        }
    });
    on_drop(move |upload| editor.add_list(upload));
}

#[component]
fn DeckSide(editor: Editor, key: DeckKey, legality: Memo<Legality>) -> impl IntoView {
    const TABS: [&str; 4] = ["Cards", "Odds", "Sample turn", "Notes"];
    let legal = move || legality.read().legal;
    let violation = |violation: Violation| view! { <li data-rule=violation.rule>{violation.message}</li> };
    let tab = remembered("tab", TABS[0].to_owned());
    let game = editor.deck.read_untracked().game.clone();
    let is_dealt = Conventions::of(&game).is_dealt;
    let button = move |name: &'static str| {
        view! {
            <button
                hidden=name == TABS[2] && !is_dealt
                aria-pressed=move || (tab.get() == name).to_string()
                on:click=move |_| tab.set(name.to_owned())
            >
                {name}
            </button>
        }
    };
    view! {
        <section class="deck panel" aria-label="The deck">
            <div id="legality" role="status">
                <p class="row spread">
                    <strong class="size">{move || counted(legality.read().size, "card")}</strong>
                    <span class="verdict" class:good=legal class:bad=move || !legal()>
                        {move || if legal() { "Legal" } else { "Not legal" }}
                    </span>
                </p>
            </div>
            {Features::of(&game).has_simulator().then(|| view! { <estimate::Estimate editor /> })}
            <Notes notes=editor.pool.read_untracked().game().caveat().into_iter().collect() />
            {terms(editor)}
            {editor.editable.then(|| view! { <quick::QuickAdd editor /> })}
            <div class="tabs needs-code" role="group" aria-label="Show">
                {TABS.map(button)}
            </div>
            <div class="stack tight" hidden=move || tab.get() != TABS[0]>
                <list::DeckList editor />
                <collection::Collection editor />
            </div>
            {move || match tab.get().as_str() {
                "Odds" => view! { <insight::Odds editor /> }.into_any(),
                "Sample turn" => view! { <insight::SampleTurn editor /> }.into_any(),
                "Notes" => view! { <DeckNotes editor /> }.into_any(),
                _ => ().into_any(),
            }}
            // Below the cards, so that a message which comes and goes moves no button from under the pointer.
            <div id="violations" role="status">
                <ul class="violations" tabindex="0" hidden=legal>
                    {move || legality.get().violations.into_iter().map(violation).collect_view()}
                </ul>
            </div>
            <unread::UnreadText editor key />
        </section>
    }
    .into_any()
}

/// A box for each number that the game's rules need.
fn terms(editor: Editor) -> AnyView {
    let term = |term: &Term| {
        let name = StoredValue::new(term.name.clone());
        let value = Memo::new(move |_| {
            editor
                .deck
                .read()
                .term(&name.read_value())
                .map(|number| number.to_string())
                .unwrap_or_default()
        });
        view! {
            <label class="field short">
                <span>{capitalized(&term.name)}</span>
                <LiveInput
                    attr:name=term.name.clone()
                    attr:inputmode="numeric"
                    attr:placeholder=term.usual
                    attr:readonly=!editor.editable
                    value
                    typed=move |text: String| {
                        editor.type_in(|deck| deck.set_term(&name.read_value(), text.trim().parse().ok()))
                    }
                />
            </label>
        }
    };
    let terms: Vec<_> = editor.pool.read_untracked().game().terms.iter().map(term).collect();
    (!terms.is_empty())
        .then(|| view! { <div class="row needs-code">{terms}</div> })
        .into_any()
}

#[component]
fn DeckNotes(editor: Editor) -> impl IntoView {
    let notes = Memo::new(move |_| editor.deck.read().notes.clone());
    let tags = Memo::new(move |_| editor.deck.read().tags.join(", "));
    view! {
        <label class="field">
            <span>"Notes"</span>
            <textarea
                class="prose"
                name="notes"
                rows="10"
                maxlength="20000"
                readonly=!editor.editable
                prop:value=notes
                on:input=move |event| editor.type_in(|deck| deck.notes = event_target_value(&event))
            ></textarea>
        </label>
        <label class="field">
            <span>"The deck's tags, with commas between"</span>
            <LiveInput
                attr:class="prose"
                attr:name="tags"
                attr:maxlength="500"
                attr:readonly=!editor.editable
                value=tags
                typed=move |tags: String| editor.type_in(|deck| deck.tags = Deck::tags_in(&tags))
            />
        </label>
    }
    .into_any()
}
