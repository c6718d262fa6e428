//! Undoing and redoing a change to the cards.

use super::{Caller, Changes, Confirmation, Question};
use crate::calls::{self, ask};
use leptos::prelude::*;

/// A button that says what would be lost, undoes a change, and then offers to redo it.
#[component]
pub fn UndoButton(
    change: u32,
    /// Whether the change is already undone, if the page knows that from the server.
    #[prop(optional)]
    is_undone: Option<bool>,
) -> impl IntoView {
    let caller = Caller::new();
    let confirmation = Confirmation::from_context();
    let undone = Changes::from_context().undone;
    let is_undone = move || is_undone.unwrap_or_else(|| undone.read().contains(&change));
    let on_confirm = Callback::new(move |()| {
        caller.run(ask(calls::undo(change)), move |_| _ = undone.write().insert(change));
    });
    let press = move |_| {
        if is_undone() {
            caller.run(ask(calls::redo(change)), move |_| _ = undone.write().remove(&change));
        } else {
            caller.ask(ask(calls::preview_undo(change)), move |consequences| {
                let mut lines = consequences.lines;
                lines.push("You can redo it afterwards.".to_owned());
                let title = format!("Undo “{}”?", consequences.description);
                confirmation.ask(Question {
                    title,
                    lines,
                    verb: "Undo",
                    on_confirm,
                });
            });
        }
    };
    view! {
        <span class="row">
            <span class="hint" role="status">
                {move || is_undone().then_some("Undone")}
            </span>
            <button type="button" class="chip needs-code" on:click=press>
                {move || if is_undone() { "Redo" } else { "Undo" }}
            </button>
        </span>
    }
    .into_any()
}
