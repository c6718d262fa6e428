//! What the player lacks for the deck.

use super::Editor;
use leptos::prelude::*;
use muster_model::collection::{Shortfall, Use, shortfalls};

#[component]
pub fn Collection(editor: Editor, elsewhere: Vec<Use>) -> impl IntoView {
    let lacking = Memo::new(move |_| shortfalls(&editor.pool.read(), &editor.deck.read(), &elsewhere));
    let total = move |of: fn(&Shortfall) -> u32| lacking.read().iter().map(of).sum::<u32>();
    let line = |card: Shortfall| view! { <li class="row spread"><span>{card.name.clone()}</span><span class="hint">{card.summary()}</span></li> };
    view! {
        <details id="collection">
            <summary>{move || format!("Your collection: {} missing, {} tied up in other decks", total(|card| card.missing), total(|card| card.tied_up))}</summary>
            <ul class="log">{move || lacking.get().into_iter().map(line).collect_view()}</ul>
        </details>
    }
    .into_any()
}
