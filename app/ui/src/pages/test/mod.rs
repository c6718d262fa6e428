//! The deck lab: choose a test, run its games, read the result, and find earlier ones.

mod advice;
mod form;
mod report;
mod test_run;

pub use report::report;
pub use test_run::TestRun;

use super::{DeckHead, address_id, deck_key};
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use muster_engine::Features;
use muster_model::{decks::DeckKey, field::Field, lab::LabChoices, testing::Listed};

#[component]
pub fn TestPage() -> impl IntoView {
    let key = deck_key();
    let choices = Resource::new(move || key.get(), |key| ask(calls::lab_choices(key)));
    view! {
        <Loaded
            resource=choices
            children=move |(game, choices, field)| {
                view! { <Tester key=key.get_untracked() features=Features::of(&game) choices field /> }.into_any()
            }
        />
    }
}

#[component]
fn Tester(key: DeckKey, features: Features, mut choices: LabChoices, field: Field) -> impl IntoView {
    let ticked = choices.offer_field(&field);
    let fields = form::Fields::new(&choices, ticked);
    let deck = StoredValue::new(key.clone());
    let request = move || fields.read().request(deck.get_value());
    let test_run = TestRun::new(request);
    let run = Callback::new(move |()| {
        let request = request();
        test_run.start(async { ask(calls::start_test(request?)).await });
    });
    view! {
        <DeckHead page="Test" name=choices.name.clone() key=key.clone() />
        <form::Form features choices fields run is_running=test_run.is_running />
        {test_run.view()}
        <StoredResults deck=Some(key) latest=Memo::new(move |_| test_run.stored_as()).into() />
    }
    .into_any()
}

/// Stored results. The list is read again whenever `latest` changes.
#[component]
fn StoredResults(deck: Option<DeckKey>, latest: Signal<Option<u32>>) -> impl IntoView {
    let results = Resource::new(move || latest.get(), move |_| ask(calls::results(deck.clone())));
    let line = |result: Listed| {
        view! {
            <li class="row spread">
                <a href=format!("/results/{}", result.id)>{result.summary}</a>
                <span class="hint">{result.made_at}</span>
            </li>
        }
    };
    let list = move |results: Vec<Listed>| {
        let none = results.is_empty().then(|| view! { <p class="hint">"None yet. Each test that you run is kept here, with its seed and settings."</p> });
        view! {
            <section class="panel" id="results">
                <h2>"Stored results"</h2>
                {none}
                <ul class="log">{results.into_iter().map(line).collect_view()}</ul>
            </section>
        }
        .into_any()
    };
    view! { <Loaded resource=results children=list /> }
}

#[component]
pub fn ResultPage() -> impl IntoView {
    let id = address_id();
    let result = Resource::new(move || id.get(), |id| ask(calls::stored_result(id)));
    view! {
        <Title text="Result" />
        <h1>"Result"</h1>
        <Loaded resource=result children=report />
        <StoredResults deck=None latest=Signal::derive(move || Some(id.get())) />
    }
    .into_any()
}
