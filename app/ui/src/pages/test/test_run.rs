//! A test that a page has started: its progress, a way to cancel it, and then its result. It goes on if the page is
//! left or reloaded, and the page finds it again.

use super::{advice, report};
use crate::{
    calls::{self, Answer, ask},
    parts::*,
};
use leptos::prelude::*;
use muster_model::{FailureKind, sheet::Presentation, testing::JobId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
struct Run {
    job: JobId,
    /// What it was started with, as JSON.
    inputs: String,
    /// The id of the stored result, once there is one. It stays valid after the server has forgotten the job.
    result: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct TestRun {
    run: RwSignal<Option<Run>>,
    inputs: Memo<String>,
    /// Games played and planned.
    progress: RwSignal<(u64, u64)>,
    so_far: RwSignal<Option<Presentation>>,
    outcome: Latest<Answer<Presentation>>,
    pub is_running: Memo<bool>,
    caller: Caller,
}

impl TestRun {
    /// `inputs` gives what the form says. The server is asked whether the decks and cards have changed.
    pub fn new<T: Serialize>(inputs: impl Fn() -> T + Send + Sync + 'static) -> Self {
        let run = remembered("run", None::<Run>);
        let progress = RwSignal::new((0, 1));
        let so_far = RwSignal::new(None);
        let job = Memo::new(move |_| run.read().as_ref().map(|run| run.job));
        let outcome = latest(move || job.get(), move |job| wait_for(job, run, progress, so_far));
        let caller = Caller::new();
        Self {
            run,
            inputs: Memo::new(move |_| serde_json::to_string(&inputs()).unwrap_or_default()),
            progress,
            so_far,
            outcome,
            is_running: Memo::new(move |_| caller.is_busy() || outcome.is_stale.get()),
            caller,
        }
    }

    pub fn start(self, call: impl Future<Output = Answer<JobId>> + 'static) {
        if self.is_running.get_untracked() {
            return;
        }
        let inputs = self.inputs.get_untracked();
        self.progress.set((0, 1));
        self.so_far.set(None);
        self.caller.ask(call, move |job| {
            self.run.set(Some(Run {
                job,
                inputs,
                result: None,
            }))
        });
    }

    pub fn stored_as(self) -> Option<u32> {
        self.run.read().as_ref()?.result
    }

    pub fn view(self) -> AnyView {
        let Self {
            run,
            inputs,
            progress,
            so_far,
            outcome,
            is_running,
            caller,
        } = self;
        let cancel = move |_| {
            if let Some(job) = run.get().map(|run| run.job) {
                caller.ask(ask(calls::cancel_test(job)), drop);
            }
        };
        let is_current = latest(move || self.stored_as(), |result| ask(calls::is_result_current(result)));
        let is_outdated = move || {
            is_current.ok() == Some(false) || run.read().as_ref().is_some_and(|run| run.inputs != *inputs.read())
        };
        let shown = move || match outcome.get()?.flatten() {
            _ if is_running.get() => None,
            Ok(shown) => Some(
                view! {
                    <div class="stack" class:outdated=is_outdated>
                        <p class="notice" id="outdated" hidden=move || !is_outdated()>
                            "This result is out of date: a deck, a card or the settings have changed since."
                        </p>
                        {report(shown)}
                    </div>
                }
                .into_any(),
            ),
            Err(failure) => Some(view! { <Alert failure /> }.into_any()),
        };
        let preview = move || {
            let found = if is_running.get() { so_far.get()? } else { return None };
            Some(view! {
                <div class="stack" id="so-far">
                    <h2>"Found so far"</h2>
                    {advice::findings(&found)}
                    {advice::offers(&found)}
                </div>
            })
        };
        view! {
            <div class="panel row" hidden=move || !is_running.get()>
                <progress
                    class="grow"
                    aria-label="Games played"
                    max="1"
                    value=move || progress.with(|&(played, planned)| played as f64 / planned as f64)
                ></progress>
                <span class="hint">{move || format!("{} played", progress.get().0)}</span>
                <button on:click=cancel>"Cancel"</button>
            </div>
            {preview}
            {shown}
        }
        .into_any()
    }
}

async fn wait_for(
    job: JobId,
    run: RwSignal<Option<Run>>,
    progress: RwSignal<(u64, u64)>,
    so_far: RwSignal<Option<Presentation>>,
) -> Answer<Answer<Presentation>> {
    if let Some(result) = run.get_untracked().and_then(|run| run.result) {
        let stored = ask(calls::stored_result(result)).await;
        // Restoring a backup may have removed the result.
        if stored
            .as_ref()
            .is_err_and(|failure| failure.kind == FailureKind::NotFound)
        {
            run.set(None);
        }
        return stored.map(Ok);
    }
    let outcome = follow(job, |played, planned| progress.set((played, planned)), Some(so_far)).await?;
    if let (Some(run), Ok(shown)) = (&mut *run.write(), &outcome) {
        run.result = shown.id;
    }
    Ok(outcome)
}
