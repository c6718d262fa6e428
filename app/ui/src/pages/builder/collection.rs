//! The builder's panel that lists the cards which the player lacks for the deck.

use super::Editor;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use muster_model::collection::{Shortfall, shortfalls};

/// Shows the missing cards. The copies in use in other decks are fetched only while the panel is open.
#[component]
pub fn Collection(editor: Editor) -> impl IntoView {
    let missing = move || {
        shortfalls(&editor.pool.read(), &editor.deck.read(), &[])
            .iter()
            .map(|card| card.missing)
            .sum::<u32>()
    };
    let is_open = RwSignal::new(false);
    let lacking = latest(
        move || is_open.get().then(|| editor.deck.get()),
        |deck| ask(calls::shortfalls(deck)),
    );
    let line = |card: &Shortfall| {
        view! {
            <li class="row spread">
                <span>{card.name.clone()}</span>
                <span class="hint">{card.summary()}</span>
            </li>
        }
    };
    let list = move |cards: Vec<Shortfall>| {
        let tied_up: u32 = cards.iter().map(|card| card.tied_up).sum();
        view! {
            <p class="hint">{format!("{tied_up} tied up in other decks.")}</p>
            <ul class="log">{cards.iter().map(line).collect_view()}</ul>
        }
        .into_any()
    };
    view! {
        <details
            id="collection"
            on:toggle=move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))
        >
            <summary>{move || format!("Your collection: {} missing", missing())}</summary>
            {lacking.show(list)}
        </details>
    }
    .into_any()
}
