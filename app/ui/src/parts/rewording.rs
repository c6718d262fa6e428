//! Saves a rewording of a card's text, and shows the outcome.

use super::{Caller, UndoButton};
use crate::calls::{self, ask};
use leptos::prelude::*;
use muster_model::reading::{Reword, Reworded};

/// Saves rewordings. The page owns it, so that its notice stays when another card is opened.
#[derive(Clone, Copy)]
pub struct Reworder {
    pub caller: Caller,
    saved: RwSignal<Option<Reworded>>,
}

impl Reworder {
    pub fn new() -> Self {
        Self {
            caller: Caller::new(),
            saved: RwSignal::new(None),
        }
    }

    /// Calls `then` once it is saved, unless the player has left the page.
    pub fn send(self, request: Reword, then: impl FnOnce(&Reworded) + 'static) {
        self.caller.run(ask(calls::reword(request)), move |reworded| {
            then(&reworded);
            self.saved.set(Some(reworded));
        });
    }

    /// The last rewording that was saved, with a button to undo it.
    pub fn saved_notice(self) -> AnyView {
        let receipt = move |Reworded { change, summary, .. }| {
            let undo = change.map(|change| view! { <UndoButton change /> });
            view! {
                <div class="notice row spread">
                    <span class="grow">{summary}"."</span>
                    {undo}
                </div>
            }
        };
        view! {
            <div id="reworded" role="status">
                {move || self.saved.get().map(receipt)}
            </div>
        }
        .into_any()
    }
}
