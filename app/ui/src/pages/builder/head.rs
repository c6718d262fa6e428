//! The top of the builder: the deck's name, whether it is saved, and what can be done with it as a whole.

use super::{Editor, saver::SaveState};
use crate::{
    calls::{self, ask},
    pages::builder_address,
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use muster_card_data::{Conventions, Demand, Rule};
use muster_engine::{Features, lab::StudyKind};
use muster_model::{
    Failure, FailureKind,
    decks::DeckKey,
    editing::Steps,
    reading::{Bookmark, Concern},
};

const FORMATS: [(&str, &str); 6] = [
    ("text", "Text"),
    ("csv", "CSV"),
    ("json", "JSON"),
    ("dek", "Lackey"),
    ("o8d", "OCTGN"),
    ("cod", "Cockatrice"),
];

#[component]
pub fn Head(editor: Editor, key: DeckKey) -> impl IntoView {
    let caller = Caller::new();
    let own = StoredValue::new(key.clone());
    let code = RwSignal::new(None);
    let name = Memo::new(move |_| editor.deck.read().name.clone());
    let delete = move |_| caller.go(ask(calls::delete_deck(own.get_value())), |()| "/decks#bin".to_owned());
    let restore = move |_| caller.go(ask(calls::restore_version(own.get_value())), builder_address);
    let copy = move || {
        let saver = editor.saver.get_value();
        caller.go(ask(calls::create_deck(editor.deck.get_untracked())), move |key| {
            if matches!(&*saver.state.read_untracked(), SaveState::Failed(_)) {
                saver.forget_draft();
            }
            builder_address(key)
        });
    };
    let share = move |_| {
        caller.ask(ask(calls::deck_code(editor.deck.get_untracked())), move |new_code| {
            code.set(Some(new_code))
        })
    };
    let failure = Memo::new(move |_| match editor.state.get() {
        SaveState::Failed(failure) => Some(failure),
        _ => None,
    });
    // A deck code goes out of date as soon as the deck changes.
    Effect::watch(move || editor.deck.track(), move |(), _, _| code.set(None), false);
    let title = match key {
        DeckKey::Saved(_) => view! {
            <h1 class="unseen">{name}</h1>
            <LiveInput
                attr:class="deck-name prose needs-code"
                attr:aria-label="Deck name"
                attr:maxlength="120"
                value=name
                typed=move |name: String| {
                    if !name.trim().is_empty() {
                        editor.type_in(|deck| deck.name = name)
                    }
                }
            />
            <p class="hint" id="save-state" role="status">
                {move || editor.state.read().label()}
            </p>
        }
        .into_any(),
        DeckKey::Version(id, revision) => view! {
            <h1>{name}</h1>
            <p class="hint">
                {format!("Version {revision}. ")}<a href=format!("/decks/{id}/history")>"All versions"</a>
            </p>
        }
        .into_any(),
        DeckKey::Sample(_) => view! {
            <h1>{name}</h1>
            <p class="hint">{editor.deck.read_untracked().notes.clone()}</p>
        }
        .into_any(),
    };
    let page = move |path: &str, label: &'static str| {
        view! {
            <li>
                <a href=format!("/decks/{}/{path}", *own.read_value())>{label}</a>
            </li>
        }
    };
    let download = move |(format, label): (&str, &'static str)| {
        view! {
            <li>
                <a href=format!("/internal/download/decks/{}/{format}", *own.read_value()) rel="external">
                    {label}
                    " file"
                </a>
            </li>
        }
    };
    let game = editor.deck.read_untracked().game.clone();
    let has_read_text = Conventions::of(&game).has_ability_text;
    let features = Features::of(&game);
    let map_address = format!("/play/map?game={game}&deck={key}");
    let can_be_filled = move || {
        let is_short = |rule: &Rule| matches!(rule.demand, Demand::AtLeast(size) if editor.deck.read().size() < size);
        editor.editable
            && features.studies.contains(&StudyKind::Build)
            && editor.pool.read().game().rules.iter().any(is_short)
    };
    let draw_odds = format!("/odds/draw?deck={key}");
    let card_text = Bookmark::start(Some(key.clone()), Concern::Unread).address();
    view! {
        <Title text=move || name.get() />
        <header class="page-head">
            <div class="grow">{title}</div>
            <div class="row actions">
                <span class="segments needs-code" hidden=!editor.editable>
                    <button
                        data-repeats
                        aria-keyshortcuts="Control+Z"
                        title="Ctrl+Z"
                        disabled=move || !editor.steps.read().can_undo()
                        on:click=move |_| editor.undo_or_redo(Steps::undo)
                    >
                        "Undo"
                    </button>
                    <button
                        data-repeats
                        aria-keyshortcuts="Control+Y"
                        title="Ctrl+Y"
                        disabled=move || !editor.steps.read().can_redo()
                        on:click=move |_| editor.undo_or_redo(Steps::redo)
                    >
                        "Redo"
                    </button>
                </span>
                <Menu label="Deck">
                    {editor.editable.then(|| page("history", "History"))} {page("compare", "Compare with…")} <li>
                        <a href=draw_odds>"Draw odds"</a>
                    </li> <li hidden=!has_read_text>
                        <a href=card_text>"Card text"</a>
                    </li> <li hidden=!editor.editable>
                        <button on:click=move |_| copy()>"Duplicate"</button>
                    </li> <li hidden=!editor.editable>
                        <button on:click=delete>"Move to the bin"</button>
                    </li>
                </Menu>
                <Menu label="Share">
                    <li>
                        <button on:click=share>"Link and code"</button>
                    </li>
                    {page("proxies", "Proxies")}
                    {page("pull", "Pull list")}
                    {FORMATS.map(download)}
                    <li class="hint">
                        "An OCTGN file leaves out Maybe, and any other section that the game does not have."
                    </li>
                </Menu>
                <button class="needs-code" hidden=editor.editable on:click=move |_| copy()>
                    "Copy to edit"
                </button>
                <button class="needs-code" hidden=!matches!(key, DeckKey::Version(..)) on:click=restore>
                    "Restore"
                </button>
                <a class="button" hidden=move || !can_be_filled() href=format!("/decks/{key}/fill")>
                    "Fill the rest"
                </a>
                <a class="button" hidden=!features.has_table data-fills-form href=format!("/play?deck={key}")>
                    "Play"
                </a>
                <a class="button" hidden=!features.has_map href=map_address>
                    "Play"
                </a>
                <a class="button" hidden=features.has_table || features.has_map href=format!("/playtest?deck={key}")>
                    "Playtest"
                </a>
                <a
                    class="button"
                    hidden=features.calculator.is_none()
                    data-fills-form
                    href=format!("/odds/{}?deck={key}", features.calculator.unwrap_or_default())
                >
                    "Combat odds"
                </a>
                <a class="button primary" hidden=!features.has_simulator() href=format!("/decks/{key}/test")>
                    "Test this deck"
                </a>
            </div>
        </header>
        {move || code.get().map(link)}
        {move || failure.get().map(|failure| view! { <Pinned>{unsaved(editor, caller, &failure, copy)}</Pinned> })}
    }
    .into_any()
}

fn unsaved(editor: Editor, caller: Caller, failure: &Failure, copy: impl Fn() + 'static) -> AnyView {
    let advice = match failure.kind {
        FailureKind::Unavailable => " Your edits are kept in this browser, and will be saved when it is back.",
        FailureKind::Conflict => " Whichever you choose there, all other changes stay.",
        _ => "",
    };
    let is_clash = failure.kind == FailureKind::Conflict;
    let settle = move |keep_mine| {
        caller.ask(editor.saver.read_value().saved_deck(), move |saved| {
            editor.resolve_conflict(&saved, keep_mine)
        });
    };
    view! {
        <div class="notice bad row" role="alert">
            <span class="grow">"Not saved. "{failure.sentence()}{advice}</span>
            <span class="row">
                <button hidden=!is_clash on:click=move |_| settle(false)>
                    "Take the saved version"
                </button>
                <button hidden=!is_clash on:click=move |_| settle(true)>
                    "Keep mine"
                </button>
                <button hidden=!is_clash && failure.kind != FailureKind::NotFound on:click=move |_| copy()>
                    "Keep my version as a copy"
                </button>
            </span>
        </div>
    }
    .into_any()
}

fn link(code: String) -> AnyView {
    let link = format!("{}/open#{code}", window().location().origin().unwrap_or_default());
    let copied = RwSignal::new(false);
    let text = link.clone();
    let select = |field: web_sys::HtmlInputElement| field.select();
    let copy = move |_| copy_text(text.clone(), move || _ = copied.try_set(true));
    view! {
        <div class="panel toolbar">
            <label class="field grow">
                <span>
                    "This link holds the whole deck, and any cards of your own in it. A friend opens it, or pastes it on their Decks page."
                </span>
                <input name="link" readonly value=link on:focus=move |event| select(event_target(&event)) />
            </label>
            <button hidden=!window().is_secure_context() on:click=copy>
                {move || if copied.get() { "Copied" } else { "Copy" }}
            </button>
        </div>
    }
    .into_any()
}
