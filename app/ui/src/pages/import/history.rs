//! The latest imports and edits, each with a button to undo or redo it.

use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use muster_model::import::Change;

#[component]
pub fn History() -> impl IntoView {
    let history = reload_on_change(Resource::new(|| (), |()| ask(calls::changes())));
    let item = |change: Change| {
        view! {
            <li class="row spread">
                <span class="grow">
                    {change.description}<span class="hint">{format!(" {}, {}", change.game, change.made_at)}</span>
                </span>
                <UndoButton change=change.id is_undone=change.undone />
            </li>
        }
    };
    let list = move |history: Vec<Change>| {
        let empty = history.is_empty().then(
            || view! { <p class="hint">"Imports and edits will be listed here, and can be undone and redone."</p> },
        );
        view! {
            {empty}
            <ul class="log listing">{history.into_iter().map(item).collect_view()}</ul>
        }
        .into_any()
    };
    view! {
        <section class="panel" id="history">
            <h2>"Changes"</h2>
            <Loaded resource=history children=list />
        </section>
    }
    .into_any()
}
