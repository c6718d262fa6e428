//! The deck's win rate against the field, worked out again moments after each edit.

use super::Editor;
use crate::{
    calls::{self, Answer, ask},
    parts::*,
};
use leptos::{prelude::*, task::spawn_local};
use muster_card_data::Deck;
use muster_engine::Features;
use muster_model::{FailureKind, sheet::Presentation, testing::JobId};

#[component]
pub fn Estimate(editor: Editor) -> impl IntoView {
    // A smaller deck would play the same few cards over and over.
    let least = Features::of(&editor.deck.read_untracked().game).least_playable_deck;
    let played = Memo::new(move |_| {
        editor
            .deck
            .read()
            .counted()
            .map(|entry| (entry.name.clone(), entry.count))
            .collect::<Vec<_>>()
    });
    let question = move || {
        played
            .with(|_| Some(editor.deck.get_untracked()))
            .filter(|deck| deck.size() >= least)
    };
    let estimate = latest(question, estimate);
    let said = Memo::new(move |_| match estimate.get().map(Answer::flatten) {
        None if estimate.is_stale.get() => (String::new(), "Working out the win rate…".to_owned()),
        None => (String::new(), format!("A win rate appears from {least} cards on.")),
        Some(Ok(shown)) => {
            let rate = shown.headline.unwrap_or_default().1;
            let practice = if shown.is_practice { ", on practice data" } else { "" };
            let unplayed = if shown.ignored.is_empty() {
                ""
            } else {
                ", with some text unplayed"
            };
            (
                rate.text,
                format!("against {} ({}){practice}{unplayed}", shown.opponent, rate.interval),
            )
        }
        Some(Err(failure)) if failure.kind == FailureKind::Unavailable => {
            (String::new(), format!("No win rate yet. {}", failure.sentence()))
        }
        Some(Err(_)) => (String::new(), "No win rate: Test this deck says why.".to_owned()),
    });
    view! {
        <p class="estimate" id="estimate" aria-busy=move || estimate.is_stale.get().to_string()>
            <strong>{move || said.get().0}</strong>
            " "
            <span class="hint">{move || said.get().1}</span>
        </p>
    }
    .into_any()
}

async fn estimate(deck: Deck) -> Answer<Answer<Presentation>> {
    pause(300).await;
    let job = ask(calls::start_estimate(deck)).await?;
    let mut running = Running(Some(job));
    let outcome = follow(job, |_, _| (), None).await;
    running.0.take();
    outcome
}

/// Cancels a test if it is dropped before the test has ended, as it is at the next edit.
struct Running(Option<JobId>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(job) = self.0 {
            spawn_local(async move { drop(ask(calls::cancel_test(job)).await) });
        }
    }
}
