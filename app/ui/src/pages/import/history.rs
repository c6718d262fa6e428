//! The latest imports and edits, each with a button to undo it.

use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use muster_model::import::Change;

#[component]
pub fn History(changes: RwSignal<u32>) -> impl IntoView {
    let history = Resource::new(move || changes.get(), |_| ask(calls::changes()));
    let item = |change: Change| {
        view! {
            <li class="row spread">
                <span class="grow">{change.description}<span class="hint">{format!(" {}, {}", change.game, change.made_at)}</span></span>
                {if change.undone { view! { <span class="hint">"Undone"</span> }.into_any() } else { view! { <UndoButton change=change.id /> }.into_any() }}
            </li>
        }
    };
    let list = move |history: Vec<Change>| {
        let empty = history
            .is_empty()
            .then(|| view! { <p class="hint">"Imports and edits will be listed here, and can be undone."</p> });
        view! { {empty}<ul class="log listing">{history.into_iter().map(item).collect_view()}</ul> }.into_any()
    };
    view! { <section class="panel" id="history"><h2>"Changes"</h2><Loaded resource=history children=list /></section> }
        .into_any()
}
