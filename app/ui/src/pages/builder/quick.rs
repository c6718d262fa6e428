//! The builder's text box for adding a card by typing its name.

use super::Editor;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{ev, html::Textarea, prelude::*, task::spawn_local};
use muster_model::Failure;

#[component]
pub fn QuickAdd(editor: Editor) -> impl IntoView {
    let line = remembered("quick", String::new());
    let node = NodeRef::<Textarea>::new();
    let complete = move |line| {
        ask(calls::complete_line(
            editor.deck.read_untracked().game.clone(),
            line,
            untrack(|| editor.pool_query()),
        ))
    };
    let completed = latest(
        move || Some(line.get()).filter(|line| !line.trim().is_empty()),
        complete,
    );
    let options = Signal::derive(move || {
        let (copies, cards) = completed.ok().unwrap_or_default();
        cards.iter().map(|(name, _)| format!("{copies} {name}")).collect()
    });
    // Asks afresh, since the options on show may still be those of an earlier keystroke.
    let add = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let typed = std::mem::take(&mut *line.write());
        if typed.trim().is_empty() {
            return;
        }
        let call = complete(typed.clone());
        spawn_local(async move {
            match call.await.map(|(copies, cards)| (copies, cards.into_iter().next())) {
                _ if editor.deck.is_disposed() => {}
                Ok((copies, Some((name, card)))) => {
                    editor.add(&card, copies, editor.section.get_untracked());
                    editor.last_addition.set(format!("Added {copies} {name}."));
                }
                Ok((_, None)) => editor
                    .last_addition
                    .set(format!("No card has a name like \"{}\".", typed.trim())),
                Err(failure) => {
                    editor.notices.fail(&Failure::new(
                        failure.kind,
                        format!("\"{}\" was not added: {failure}", typed.trim()),
                    ));
                }
            }
        });
    };
    on_window(ev::keydown, move |event| {
        focus_on_key(&event, "a", || node.get().map(|field| field.focus()))
    });
    view! {
        <form class="quick needs-code" on:submit=add>
            <Suggest
                label="Quick add (A): a count and part of a name. Or paste or drop a list."
                name="quick"
                value=line
                options
                node
                placeholder="3 and a name"
            />
            <p class="hint example" id="said" role="status">
                {editor.last_addition}
            </p>
        </form>
    }
    .into_any()
}
