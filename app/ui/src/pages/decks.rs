//! The list of decks, and the ways to start one.

use super::{builder_of, overview};
use crate::{
    calls::{self, Upload, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use muster_card_data::{Deck, GameId, text::counted};
use muster_model::{Failure, cards::Overview, decks::DeckSummary};

#[component]
pub fn DecksPage() -> impl IntoView {
    let (overview, decks) = (overview(), Resource::new(|| (), |()| ask(calls::decks())));
    view! {
        <Title text="Decks" />
        <h1>"Decks"</h1>
        <Loaded resource=overview children=|overview| view! { <NewDeck overview /> }.into_any() />
        <Loaded resource=decks children=shelves />
    }
    .into_any()
}

#[component]
fn NewDeck(overview: Overview) -> impl IntoView {
    let (name, list) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let game = RwSignal::new(GameId::horus_heresy().to_string());
    let errand = Errand::new();
    let create = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let title = Some(name.get()).filter(|name| !name.trim().is_empty()).unwrap_or_else(|| "New deck".to_owned());
        let (game, list) = (GameId::new(game.get()), list.get());
        if list.trim().is_empty() {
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
    view! {
        <form class="panel stack needs-code" on:submit=create>
            <div class="toolbar">
                <label class="field grow"><span>"Name"</span><input name="name" placeholder="New deck" maxlength="120" bind:value=name /></label>
                <Choice label="Game" name="game" options=game_options(&overview.games) value=game />
                <button class="primary">"Create deck"</button>
            </div>
            <details>
                <summary>"Start from a list"</summary>
                <div class="stack">
                    <label class="field"><span>"Paste a list, then create the deck"</span><textarea name="list" rows="6" placeholder="4 Palisade Riflemen" bind:value=list></textarea></label>
                    <label class="field"><span>"Or open a text, CSV, JSON, Lackey, OCTGN, Cockatrice or Tabletop Simulator deck"</span><input type="file" name="file" on:change=from_file /></label>
                </div>
            </details>
            {errand.alert()}
        </form>
    }
    .into_any()
}

fn shelves(decks: Vec<DeckSummary>) -> AnyView {
    let (samples, own): (Vec<_>, Vec<_>) = decks.into_iter().partition(|deck| deck.sample);
    let shelf =
        |decks: Vec<DeckSummary>| view! { <ul class="deck-grid">{decks.into_iter().map(tile).collect_view()}</ul> };
    view! {
        <h2>"Your decks"</h2>
        {own.is_empty().then(|| view! { <p class="hint">"None yet. Create one above, or open a sample deck and copy it."</p> })}
        {shelf(own)}
        <h2>"Sample decks"</h2>
        <p class="hint">"Made of practice cards. They are also the opponents that your decks are tested against."</p>
        {shelf(samples)}
    }
    .into_any()
}

fn tile(deck: DeckSummary) -> AnyView {
    let tone = deck.side.unwrap_or_else(|| "unaligned".to_owned());
    let testable = deck.game == GameId::horus_heresy();
    view! {
        <li class="deck-tile panel" data-tone=tone.clone()>
            <h3><Emblem tone=tone.clone() /><a href=format!("/decks/{}", deck.key)>{deck.name}</a></h3>
            <p class="hint">{if testable { deck.notes } else { deck.game.to_string() }}</p>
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
