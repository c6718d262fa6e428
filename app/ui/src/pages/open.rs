//! A deck that someone has shared. Its code is in the address's fragment, which only the browser sees.

use super::builder_address;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_location;
use muster_card_data::{
    DeckEntry,
    text::{counted, listed},
};
use muster_model::decks::Shared;

#[component]
pub fn OpenPage() -> impl IntoView {
    let hash = use_location().hash;
    let code = Memo::new(move |_| hash.read().trim_start_matches('#').to_owned());
    let shared = latest(move || Some(code.get()), |code| ask(calls::preview_shared(code)));
    view! {
        <Title text="A shared deck" />
        <h1>"A shared deck"</h1>
        {move || match shared.get() {
            None => {
                view! {
                    <p class="hint" role="status">
                        "Opening…"
                    </p>
                }
                    .into_any()
            }
            Some(Err(failure)) => {
                view! {
                    <Alert failure />
                    <p>
                        <a href="/decks">"Paste a code on the Decks page"</a>
                    </p>
                }
                    .into_any()
            }
            Some(Ok(shared)) => view! { <Offer shared code /> }.into_any(),
        }}
    }
    .into_any()
}

#[component]
fn Offer(shared: Shared, code: Memo<String>) -> impl IntoView {
    let Shared {
        deck,
        game_name,
        added,
        updated,
    } = shared;
    let caller = Caller::new();
    let with_cards = remembered("with cards", true);
    let save = move |_| caller.go(ask(calls::save_shared(code.get(), with_cards.get())), builder_address);
    let line = |entry: &DeckEntry| {
        view! {
            <li>
                <span class="copies">{entry.count}</span>
                {entry.name.clone()}
                <span class="hint">{entry.is_aside().then(|| entry.section.clone())}</span>
            </li>
        }
    };
    let says =
        |verb: &str, names: &[String]| (!names.is_empty()).then(|| format!("This {verb} {}. ", listed(names, "and")));
    view! {
        <section class="panel stack">
            <header>
                <h2>{deck.name.clone()}</h2>
                <p class="hint">{format!("{game_name}, {}", counted(deck.size(), "card"))}</p>
            </header>
            <p class="notes">{deck.notes.clone()}</p>
            <ul class="lines columns">{deck.entries.iter().map(line).collect_view()}</ul>
            <div hidden=added.is_empty() && updated.is_empty()>
                <label class="check">
                    <input type="checkbox" checked bind:checked=with_cards />
                    "Import the cards that come with it"
                </label>
                <p class="hint">
                    {says("adds", &added)}{says("fills in or changes", &updated)}
                    "Values that you gave stay, and the import can be undone."
                </p>
            </div>
            <p>
                <button class="primary" on:click=save>
                    "Save to my decks"
                </button>
            </p>
        </section>
    }
    .into_any()
}
