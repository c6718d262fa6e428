//! The deck lab: choose a test, run its games, read the result, and find earlier ones.

mod form;
mod report;

use super::{DeckHead, deck_key};
use crate::{
    calls::{self, Answer, ask},
    parts::*,
};
use leptos::{prelude::*, task::spawn_local};
use leptos_meta::Title;
use leptos_router::hooks::use_params_map;
use muster_model::{
    decks::DeckKey,
    lab::{LabChoices, LabForm},
    sheet::Presentation,
    testing::ListedResult,
};
use report::Report;

#[component]
pub fn TestPage() -> impl IntoView {
    let key = deck_key();
    let choices = Resource::new(move || key.get(), |key| ask(calls::lab_choices(key)));
    view! { <Loaded resource=choices children=move |choices| view! { <Tester key=key.get_untracked() choices /> }.into_any() /> }
}

#[component]
fn Tester(key: DeckKey, choices: LabChoices) -> impl IntoView {
    let (progress, wanted) = (RwSignal::new(None::<(u64, u64)>), StoredValue::new(true));
    let (result, deck) = (RwSignal::new(None::<Answer<Presentation>>), StoredValue::new(key.clone()));
    // Leaving the page cancels the test.
    let run = Callback::new(move |form: LabForm| {
        let request = form.request(deck.get_value());
        wanted.set_value(true);
        progress.set(Some((0, 1)));
        result.set(None);
        spawn_local(async move {
            let is_wanted = |played, planned| progress.try_set(Some((played, planned))).is_none() && wanted.get_value();
            let answer = follow(async { ask(calls::start_test(request?)).await }.await, &is_wanted).await;
            result.try_set(Some(answer));
            progress.try_set(None);
        });
    });
    let is_running = Signal::derive(move || progress.read().is_some());
    let finished = Memo::new(move |_| result.read().as_ref().and_then(|result| result.as_ref().ok()?.id));
    view! {
        <DeckHead page="Test" name=choices.name.clone() key=key.clone() />
        <form::Form choices run is_running />
        <div class="panel row" hidden=move || !is_running.get()>
            <progress class="grow" aria-label="Games played" max="1" value=move || progress.get().map_or(0.0, |(played, planned)| played as f64 / planned as f64)></progress>
            <span class="hint">{move || progress.get().map(|(played, _)| format!("{played} played"))}</span>
            <button on:click=move |_| wanted.set_value(false)>"Cancel"</button>
        </div>
        {move || result.get().map(|result| result.map_or_else(|failure| view! { <Alert failure=Some(failure) /> }.into_any(), |shown| view! { <Report shown /> }.into_any()))}
        <Earlier deck=Some(key) latest=finished.into() />
    }
    .into_any()
}

/// Stored results. The list is read again whenever `latest` changes.
#[component]
fn Earlier(deck: Option<DeckKey>, latest: Signal<Option<u32>>) -> impl IntoView {
    let results = Resource::new(move || latest.get(), move |_| ask(calls::results(deck.clone())));
    let line = |it: ListedResult| view! { <li class="row spread"><a href=format!("/results/{}", it.id)>{it.summary}</a><span class="hint">{it.made_at}</span></li> };
    let list = move |results: Vec<ListedResult>| {
        let none = results.is_empty().then(|| view! { <p class="hint">"None yet. Each test that you run is kept here, with its seed and settings."</p> });
        view! { <section class="panel" id="results"><h2>"Stored results"</h2>{none}<ul class="log">{results.into_iter().map(line).collect_view()}</ul></section> }.into_any()
    };
    view! { <Loaded resource=results children=list /> }
}

#[component]
pub fn ResultPage() -> impl IntoView {
    let params = use_params_map();
    let id = Memo::new(move |_| params.read().get("id").and_then(|id| id.parse().ok()));
    let result = Resource::new(move || id.get().unwrap_or(0), |id| ask(calls::stored_result(id)));
    view! {
        <Title text="Result" />
        <h1>"Result"</h1>
        <Loaded resource=result children=|shown| view! { <Report shown /> }.into_any() />
        <Earlier deck=None latest=id.into() />
    }
    .into_any()
}
