//! The query language, with examples that are run on the player's own cards.

use super::search_address;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use muster_card_data::text::counted;
use muster_model::search::Example;

#[component]
pub fn SyntaxPage() -> impl IntoView {
    let syntax = Resource::new(|| (), |()| ask(calls::syntax()));
    view! {
        <Title text="How to search" />
        <h1>"How to search"</h1>
        <p class="hint">
            "Every term must hold. The search page, the builder and the command line take the same queries. Press an example to run it."
        </p>
        <Loaded resource=syntax children=|(examples, fields)| topics(&examples, &fields) />
    }
    .into_any()
}

fn topics(examples: &[Example], fields: &[String]) -> AnyView {
    let example = |example: &Example| {
        let names = if example.names.is_empty() {
            String::new()
        } else {
            format!(": {}", example.names.join(", "))
        };
        view! {
            <li>
                <a href=search_address([("q", example.query.as_str())])>
                    <code>{example.query.clone()}</code>
                </a>
                <p>{example.meaning.clone()}</p>
                <p class="hint">
                    {counted(example.total as u64, "card")}{names}
                    {(example.total > example.names.len()).then_some("…")}
                </p>
            </li>
        }
    };
    let topic = |run: &[Example]| {
        view! {
            <section class="panel">
                <h2>{run[0].topic.clone()}</h2>
                <ul class="log examples">{run.iter().map(example).collect_view()}</ul>
            </section>
        }
    };
    view! {
        <div class="stack">
            {examples.chunk_by(|a, b| a.topic == b.topic).map(topic).collect_view()} <section class="panel">
                <h2>"All fields"</h2>
                <p>
                    <code>{fields.join(", ")}</code>
                </p>
            </section>
        </div>
    }
    .into_any()
}
