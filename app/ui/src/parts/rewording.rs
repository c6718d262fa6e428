//! Saving a rewording, and saying what came of it.

use super::{Alert, UndoButton};
use crate::calls::{self, ask};
use leptos::{prelude::*, task::spawn_local};
use muster_model::{
    Failure, FailureKind,
    reading::{Reword, Reworded},
};

/// Sends one rewording at a time. It belongs to the page, so that it outlives the card on show.
#[derive(Clone, Copy)]
pub struct Reworder {
    is_busy: StoredValue<bool>,
    saved: RwSignal<Option<Reworded>>,
    pub failure: RwSignal<Option<Failure>>,
    /// Loads the page's cards again.
    reload: Callback<()>,
}

impl Reworder {
    pub fn new(reload: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            is_busy: StoredValue::new(false),
            saved: RwSignal::new(None),
            failure: RwSignal::new(None),
            reload: Callback::new(move |()| reload()),
        }
    }

    pub fn reload(self) {
        self.reload.run(());
    }

    /// Calls `then` once it is saved, unless the player has left the page.
    pub fn send(self, request: Reword, then: impl FnOnce(&Reworded) + 'static) {
        if self.is_busy.get_value() {
            return;
        }
        self.is_busy.set_value(true);
        self.failure.set(None);
        spawn_local(async move {
            let answer = ask(calls::reword(request)).await;
            if self.is_busy.is_disposed() {
                return;
            }
            self.is_busy.set_value(false);
            match answer {
                Ok(reworded) => {
                    then(&reworded);
                    self.saved.set(Some(reworded));
                }
                Err(failure) => {
                    if failure.kind == FailureKind::Conflict {
                        self.reload();
                    }
                    self.failure.set(Some(failure));
                }
            }
        });
    }

    /// The last rewording that was saved, with a button to undo it.
    pub fn receipt(self) -> AnyView {
        let receipt = move |Reworded { change, summary, .. }| {
            let undo = change.map(|change| view! { <UndoButton change on_undone=self.reload /> });
            view! { <div class="notice row spread"><span class="grow">{summary}"."</span>{undo}</div> }
        };
        view! { <div id="reworded" role="status">{move || self.saved.get().map(receipt)}</div> }.into_any()
    }

    /// Why the last rewording was not saved. It stays in sight wherever on the page the button was.
    pub fn alert(self) -> AnyView {
        view! { <div class="in-sight"><Alert failure=self.failure /></div> }.into_any()
    }
}
