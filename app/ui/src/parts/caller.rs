//! Makes the server calls that buttons and forms start, and tells the rest of the page when they have changed
//! something.

use super::{Notices, forget_forms};
use crate::calls::Answer;
use futures_util::future::LocalBoxFuture;
use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::{use_location, use_navigate};
use muster_model::FailureKind;
use std::collections::BTreeSet;

/// Signals that this tab has changed something on the server, so that whatever shows the server's data can reload.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    made: Trigger,
    /// The changes to cards that were undone here, and not redone.
    pub undone: RwSignal<BTreeSet<u32>>,
}

impl Changes {
    pub fn from_context() -> Self {
        expect_context()
    }

    pub fn track(self) {
        self.made.track();
    }
}

/// What a page does once a call has been answered.
type NextStep = Box<dyn FnOnce()>;

/// Makes one call at a time, and ignores presses meanwhile. A failure goes to the notice bar.
#[derive(Clone, Copy)]
pub struct Caller {
    is_busy: RwSignal<bool>,
    navigate: Callback<String>,
    path: Memo<String>,
    notices: Notices,
    changes: Changes,
}

impl Caller {
    pub fn new() -> Self {
        let navigate = use_navigate();
        Self {
            is_busy: RwSignal::new(false),
            navigate: Callback::new(move |address: String| navigate(&address, Default::default())),
            path: use_location().pathname,
            notices: Notices::from_context(),
            changes: Changes::from_context(),
        }
    }

    pub fn is_busy(self) -> bool {
        self.is_busy.get()
    }

    /// Makes a call that changes nothing. `then` is not called if the page has been left.
    pub fn ask<T: 'static>(self, call: impl Future<Output = Answer<T>> + 'static, then: impl FnOnce(T) + 'static) {
        self.start(Box::pin(async move {
            let answer = call.await?;
            Ok(Box::new(move || then(answer)) as NextStep)
        }));
    }

    /// This has no type parameters, so that the bundle holds it only once.
    fn start(self, call: LocalBoxFuture<'static, Answer<NextStep>>) {
        if self.is_busy.try_get_untracked() != Some(false) {
            return;
        }
        self.is_busy.set(true);
        self.notices.clear();
        spawn_local(async move {
            let answer = call.await;
            let is_left = self.is_busy.try_set(false).is_some();
            match answer {
                Ok(_) if is_left => {}
                Ok(then) => then(),
                Err(mut failure) => {
                    // A call that loads data is retried when the server is back, but one that the player started is
                    // not.
                    if failure.kind == FailureKind::Unavailable {
                        failure.message = format!("That did not go through. {}", failure.sentence());
                    }
                    // What the page shows has been changed somewhere else.
                    if matches!(failure.kind, FailureKind::Conflict | FailureKind::NotFound) {
                        self.changes.made.notify();
                    }
                    self.notices.fail(&failure);
                }
            }
        });
    }

    /// Makes a change, and stays on the page.
    pub fn run<T: 'static>(self, call: impl Future<Output = Answer<T>> + 'static, then: impl FnOnce(T) + 'static) {
        self.ask(call, move |answer| {
            then(answer);
            self.changes.made.notify();
        });
    }

    /// Makes a change, and goes to another page.
    pub fn go<T: 'static>(
        self,
        call: impl Future<Output = Answer<T>> + 'static,
        address: impl FnOnce(T) -> String + 'static,
    ) {
        self.ask(call, move |answer| {
            // This page stays on show until the next has loaded.
            self.is_busy.set(true);
            self.open(address(answer));
        });
    }

    /// As [`Self::go`], but it also forgets what was typed into the page's forms.
    pub fn submit<T: 'static>(
        self,
        call: impl Future<Output = Answer<T>> + 'static,
        address: impl FnOnce(T) -> String + 'static,
    ) {
        self.go(call, move |answer| {
            forget_forms(&self.path.read_untracked());
            address(answer)
        });
    }

    pub fn open(self, address: String) {
        self.navigate.run(address);
    }
}
