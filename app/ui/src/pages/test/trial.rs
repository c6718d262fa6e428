//! A test that a page has started: its progress, a way to cancel it, and then its result.

use super::report::outcome;
use crate::{calls::Answer, parts::follow};
use leptos::{prelude::*, task::spawn_local};
use muster_model::{sheet::Presentation, testing::JobId};

#[derive(Clone, Copy)]
pub struct Trial {
    /// Games played and planned.
    progress: RwSignal<Option<(u64, u64)>>,
    wanted: StoredValue<bool>,
    result: RwSignal<Option<Answer<Presentation>>>,
}

impl Trial {
    pub fn new() -> Self {
        Self { progress: RwSignal::new(None), wanted: StoredValue::new(true), result: RwSignal::new(None) }
    }

    /// Leaving the page cancels the test.
    pub fn start(self, job: impl Future<Output = Answer<JobId>> + 'static) {
        let Self { progress, wanted, result } = self;
        wanted.set_value(true);
        progress.set(Some((0, 1)));
        result.set(None);
        spawn_local(async move {
            let is_wanted = |played, planned| progress.try_set(Some((played, planned))).is_none() && wanted.get_value();
            result.try_set(Some(follow(job.await, &is_wanted).await));
            progress.try_set(None);
        });
    }

    pub fn is_running(self) -> Signal<bool> {
        Signal::derive(move || self.progress.read().is_some())
    }

    pub fn stored_as(self) -> Option<u32> {
        self.result.read().as_ref()?.as_ref().ok()?.id
    }

    pub fn view(self) -> AnyView {
        let Self { progress, wanted, result } = self;
        view! {
            <div class="panel row" hidden=move || progress.read().is_none()>
                <progress class="grow" aria-label="Games played" max="1" value=move || progress.get().map_or(0.0, |(played, planned)| played as f64 / planned as f64)></progress>
                <span class="hint">{move || progress.get().map(|(played, _)| format!("{played} played"))}</span>
                <button on:click=move |_| wanted.set_value(false)>"Cancel"</button>
            </div>
            {move || result.get().map(outcome)}
        }
        .into_any()
    }
}
