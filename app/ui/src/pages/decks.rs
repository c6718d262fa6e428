//! The list of decks, and the ways to start one.

use super::{builder_of, overview};
use crate::{
    calls::{self, Answer, Upload, ask},
    parts::*,
};
use leptos::{ev, prelude::*, task::spawn_local};
use leptos_meta::Title;
use muster_card_data::{
    Deck, GameId,
    text::{capitalized, counted, slug},
};
use muster_model::{
    Failure,
    cards::Overview,
    decks::{DeckSummary, code_in},
};

#[component]
pub fn DecksPage() -> impl IntoView {
    let (overview, changes) = (overview(), RwSignal::new(0_u32));
    let decks = Resource::new(
        move || changes.get(),
        |_| async {
            let (decks, bin) = (ask(calls::decks()), ask(calls::bin()));
            Ok((decks.await?, bin.await?))
        },
    );
    view! {
        <Title text="Decks" />
        <h1>"Decks"</h1>
        <Loaded resource=overview children=|overview| view! { <NewDeck overview /> }.into_any() />
        <Loaded resource=decks children=move |(decks, binned)| view! { <Shelves decks /><Bin binned changes /> }.into_any() />
    }
    .into_any()
}

#[component]
fn NewDeck(overview: Overview) -> impl IntoView {
    let (name, list) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let game = RwSignal::new(GameId::horus_heresy().to_string());
    let errand = Errand::new();
    let create = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let title = Some(name.get()).filter(|name| !name.trim().is_empty()).unwrap_or_else(|| "New deck".to_owned());
        let (game, list) = (GameId::new(game.get()), list.get());
        if let Some(code) = code_in(&list) {
            errand.go(async move { Ok(code) }, |code| format!("/open#{code}"));
        } else if list.trim().is_empty() {
            errand.go(ask(calls::create_deck(Deck::new(title, game))), builder_of);
        } else {
            errand.go(
                ask(calls::import_deck(game, Upload::new("Pasted list".to_owned(), list.as_bytes()), Some(name.get()))),
                builder_of,
            );
        }
    };
    let from_file = move |event| {
        let (files, game, name) = (chosen_files(&event), GameId::new(game.get()), name.get());
        let imported = async move {
            let upload = files.await?.pop().ok_or_else(|| Failure::bad_input("no file was chosen"))?;
            ask(calls::import_deck(game, upload, Some(name))).await
        };
        errand.go(imported, builder_of);
    };
    on_window(ev::dragover, |event| event.prevent_default());
    on_window(ev::drop, move |event| {
        let (upload, game, name) = (dropped(&event), GameId::new(game.get()), name.get());
        errand.go(async move { ask(calls::import_deck(game, upload.await?, Some(name))).await }, builder_of);
    });
    view! {
        <form class="panel stack needs-code" on:submit=create>
            <div class="toolbar">
                <label class="field grow"><span>"Name"</span><input name="name" placeholder="New deck" maxlength="120" bind:value=name /></label>
                <Choice label="Game" name="game" options=game_options(&overview.games) value=game />
                <button class="primary">"Create deck"</button>
            </div>
            <details>
                <summary>"Start from a list, a file or a deck code"</summary>
                <div class="stack">
                    <label class="field"><span>"Paste a list or a code, then create the deck"</span><textarea name="list" rows="6" placeholder="4 Palisade Riflemen" bind:value=list></textarea></label>
                    <label class="field"><span>"Or open, or drop on this page, a text, CSV, JSON, Lackey, OCTGN, Cockatrice or Tabletop Simulator deck"</span><input type="file" name="file" on:change=from_file /></label>
                </div>
            </details>
            {errand.alert()}
        </form>
    }
    .into_any()
}

#[component]
fn Shelves(decks: Vec<DeckSummary>) -> impl IntoView {
    let (samples, own): (Vec<_>, Vec<_>) = decks.into_iter().partition(|deck| deck.sample);
    let shelf =
        |decks: Vec<DeckSummary>| view! { <ul class="deck-grid">{decks.into_iter().map(tile).collect_view()}</ul> };
    let (chosen, is_empty) = (RwSignal::new(None::<String>), own.is_empty());
    let tags = Deck::tags_in(&own.iter().map(|deck| deck.tags.join(",")).collect::<Vec<_>>().join(","));
    let tag = move |tag: String| {
        let own = StoredValue::new(tag.to_lowercase());
        let is_chosen = move || *chosen.read() == Some(own.get_value());
        view! { <button class="chip needs-code" aria-pressed=move || is_chosen().to_string() on:click=move |_| chosen.set((!is_chosen()).then(|| own.get_value()))>{tag}</button> }
    };
    let is_shown = move |deck: &&DeckSummary| {
        chosen.read().as_ref().is_none_or(|tag| deck.tags.iter().any(|own| own.to_lowercase() == *tag))
    };
    view! {
        <div class="row shelf-head"><h2>"Your decks"</h2>{tags.into_iter().map(tag).collect_view()}</div>
        {is_empty.then(|| view! { <p class="hint">"None yet. Create one above, or open a sample deck and copy it."</p> })}
        {move || shelf(own.iter().filter(is_shown).cloned().collect())}
        <h2>"Sample decks"</h2>
        <p class="hint">"Made of practice cards. They are also the opponents that your decks are tested against."</p>
        {shelf(samples)}
    }
    .into_any()
}

#[component]
fn Bin(binned: Vec<DeckSummary>, changes: RwSignal<u32>) -> impl IntoView {
    let failure = RwSignal::new(None);
    let done = move |answer: Answer<()>| {
        failure.try_set(answer.err());
        changes.try_update(|changes| *changes += 1);
    };
    let line = move |deck: DeckSummary| {
        let key = StoredValue::new(deck.key);
        let restore = move |_| spawn_local(async move { done(ask(calls::undelete_deck(key.get_value())).await) });
        let purge = move || spawn_local(async move { done(ask(calls::purge_deck(key.get_value())).await) });
        view! {
            <li class="row">
                <span class="grow">{deck.name}" "<span class="hint">{counted(deck.size, "card")}</span></span>
                <button class="needs-code" on:click=restore>"Restore"</button>
                <ConfirmButton label="Delete for good" on_confirm=purge />
            </li>
        }
    };
    view! {
        <section class="panel" id="bin" hidden=binned.is_empty()>
            <h2>"Bin"</h2>
            <Alert failure />
            <ul class="log">{binned.iter().cloned().map(line).collect_view()}</ul>
        </section>
    }
    .into_any()
}

fn tile(deck: DeckSummary) -> AnyView {
    let tone = slug(deck.side.as_deref().unwrap_or("unaligned"));
    let game = Vec::from_iter(deck.game.as_str().split('-').map(capitalized)).join(" ");
    let about = if deck.notes.is_empty() { game } else { format!("{game} · {}", deck.notes) };
    let testable = muster_model::testing::has_simulator(&deck.game);
    view! {
        <li class="deck-tile panel" data-tone=tone.clone()>
            <h3><Emblem tone=tone.clone() /><a href=format!("/decks/{}", deck.key)>{deck.name}</a></h3>
            <p class="hint">{about}</p>
            <p class="tags">{deck.tags.into_iter().map(|tag| view! { <span>{tag}</span> }).collect_view()}</p>
            <p class="row spread">
                <span class="verdict" class:good=deck.legal class:bad=!deck.legal>
                    {format!("{}, {}", if deck.legal { "Legal" } else { "Not legal" }, counted(deck.size, "card"))}
                </span>
                {testable.then(|| view! { <a class="button" href=format!("/decks/{}/test", deck.key)>"Test"</a> })}
            </p>
        </li>
    }
    .into_any()
}
