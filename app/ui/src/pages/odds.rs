//! A calculator of exact odds, for any game that has one.

use super::test::report;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::{use_params_map, use_query_map};
use muster_model::calculator::{Calculator, Input};

#[component]
pub fn OddsPage() -> impl IntoView {
    let params = use_params_map();
    let query = use_query_map();
    let address = move || {
        (
            params.read().get("id").unwrap_or_default(),
            query.read().get("deck").and_then(|key| key.parse().ok()),
        )
    };
    let form = Resource::new(address, |(id, deck)| ask(calls::calculator(id, deck)));
    view! {
        <Title text="Odds" />
        <h1>"Odds"</h1>
        <Loaded resource=form children=calculator />
    }
    .into_any()
}

fn control(
    Input {
        key,
        label,
        options,
        is_tick,
        is_long,
        ..
    }: Input,
    value: RwSignal<String>,
) -> AnyView {
    let tick = move |event| value.set(if event_target_checked(&event) { "yes" } else { "" }.to_owned());
    if is_tick {
        view! {
            <label class="check">
                <input type="checkbox" name=key prop:checked=move || !value.read().is_empty() on:change=tick />
                {label}
            </label>
        }
        .into_any()
    } else if options.is_empty() {
        view! { <TextField label name=key value long=is_long /> }.into_any()
    } else {
        view! { <Choice label name=key options value /> }.into_any()
    }
}

fn calculator(
    Calculator {
        id,
        purpose,
        all,
        groups,
    }: Calculator,
) -> AnyView {
    let tab = |(own, title): (String, String)| {
        view! {
            <a class="chip" aria-current=(own == id).then_some("page") href=format!("/odds/{own}")>
                {title}
            </a>
        }
    };
    let tabs = all.into_iter().map(tab).collect_view();
    let mut values = Vec::new();
    let mut group = |(heading, inputs): (String, Vec<Input>)| {
        let controls = inputs.into_iter().map(|input| {
            values.push((input.key.clone(), remembered(&input.key, input.value.clone())));
            control(input, values[values.len() - 1].1)
        });
        view! {
            <section class="panel stack tight">
                <h2>{heading}</h2>
                {controls.collect_view()}
            </section>
        }
    };
    let groups = groups.into_iter().map(&mut group).collect_view();
    let entries = move || {
        Some(Vec::from_iter(
            values.iter().map(|(key, value)| (key.clone(), value.get())),
        ))
    };
    let odds = latest(entries, move |entries| ask(calls::calculate(id.clone(), entries)));
    let answer = move || {
        let (label, figure, _) = odds.ok()?.headline?;
        let figure = if odds.is_stale.get() {
            "…".to_owned()
        } else {
            figure.text
        };
        Some(view! {
            <a class="button primary answer" href="#report" rel="external">
                {format!("{label}: {figure} ↓")}
            </a>
        })
    };
    view! {
        <div class="stack">
            <nav class="row" aria-label="Calculators">
                {tabs}
            </nav>
            <p class="hint">{purpose}</p>
            <div class="calculator needs-code">
                <div class="stack">{groups}{answer}</div>
                {odds.show(report)}
            </div>
        </div>
    }
    .into_any()
}
