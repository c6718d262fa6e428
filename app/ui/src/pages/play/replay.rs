//! The page that replays a game one step at a time. The step is kept in the URL.

use super::{
    board::{Controls, draw_board},
    fetch_tabletop, panel, table_address,
};
use crate::{
    calls::{self, ask},
    pages::address_id,
    parts::*,
};
use leptos::{ev, prelude::*};
use leptos_meta::Title;
use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
};
use muster_model::table::Tabletop;
use std::sync::Arc;

/// A replay button: its label, its symbol, its key, and a function from the step last asked for to the step that it
/// leads to.
type Control = (&'static str, &'static str, &'static str, fn(&Tabletop, usize) -> usize);

const CONTROLS: [Control; 6] = [
    ("Previous turn", "⇤ Turn", "[", |tabletop, _| {
        tabletop.jump(true, false)
    }),
    ("Previous battle", "« Battle", ",", |tabletop, _| {
        tabletop.jump(false, false)
    }),
    ("Step back", "‹ Step", "ArrowLeft", |tabletop, step| {
        step.min(tabletop.board.steps).saturating_sub(1)
    }),
    ("Step forward", "Step ›", "ArrowRight", |tabletop, step| {
        tabletop.board.steps.min(step.saturating_add(1))
    }),
    ("Next battle", "Battle »", ".", |tabletop, _| {
        tabletop.jump(false, true)
    }),
    ("Next turn", "Turn ⇥", "]", |tabletop, _| tabletop.jump(true, true)),
];

#[component]
pub fn ReplayPage() -> impl IntoView {
    let id = address_id();
    let query = use_query_map();
    let first = Resource::new(
        move || id.get(),
        move |id| {
            let step = query
                .read_untracked()
                .get("step")
                .and_then(|step| step.parse().ok())
                .unwrap_or(0);
            fetch_tabletop(id, Some(step), true)
        },
    );
    view! { <Loaded resource=first children=|first| view! { <Replay first /> }.into_any() /> }
}

#[component]
fn Replay(first: Tabletop) -> impl IntoView {
    let id = first.id;
    let title = first.title.clone();
    let notes = panel::notes(&first);
    let steps = first.board.steps;
    let step = RwSignal::new(first.board.step);
    let controls = Controls::new(None);
    let caller = Caller::new();
    let navigate = use_navigate();
    let names = first.board.sides.clone().map(|side| side.name);
    let marks = first.board.marks.clone();
    controls.highlighted.set(first.board.chosen);
    let tabletop = RwSignal::new(Arc::new(first));
    let fetched = latest(
        move || Some(step.get()),
        move |step| fetch_tabletop(id, Some(step), true),
    );
    Effect::new(move || {
        let Some(shown) = fetched.ok() else { return };
        let at = shown.board.step;
        controls.highlighted.set(shown.board.chosen);
        tabletop.set(Arc::new(shown));
        navigate(
            &format!("/play/{id}/replay?step={at}"),
            NavigateOptions {
                replace: true,
                scroll: false,
                ..Default::default()
            },
        );
    });
    let go = move |(.., to): Control| step.set(to(&tabletop.read_untracked(), step.get_untracked()));
    on_window(ev::keydown, move |event| {
        if let Some(control) = plain_key(&event).and_then(|key| CONTROLS.into_iter().find(|control| control.2 == key)) {
            event.prevent_default();
            go(control);
        }
    });
    let button = move |control: Control| {
        view! {
            <button
                data-repeats
                aria-label=control.0
                title=format!("{} ({})", control.0, control.2)
                on:click=move |_| go(control)
            >
                {control.1}
            </button>
        }
    };
    let go_to = move |event| step.set(event_target_value(&event).parse().unwrap_or(0));
    let starts: Vec<usize> = marks.iter().map(|mark| mark.step).collect();
    let current = Memo::new(move |_| starts.iter().rposition(|&start| start <= step.get()));
    let option = move |(place, mark): (usize, muster_engine::table::Mark)| {
        view! {
            <option value=mark.step prop:selected=move || current.get() == Some(place)>
                {if mark.is_turn { "" } else { "– " }}
                {mark.label}
            </option>
        }
    };
    let take = move |label: String, people: [bool; 2]| {
        view! {
            <button on:click=move |_| {
                caller.go(ask(calls::take_over(id, tabletop.read().board.step, people)), table_address)
            }>{label}</button>
        }
    };
    let [own, theirs] = names;
    let is_passive = matches!(theirs.as_str(), "Nobody" | "Dummy");
    view! {
        <Title text=format!("Replay: {title}") />
        <header class="page-head">
            <div class="grow">
                <p class="eyebrow">"Replay: "{title}</p>
                <h1 id="stage">{move || tabletop.read().board.stage.clone()}</h1>
            </div>
            <div class="row needs-code" hidden=move || tabletop.read().board.prompt.is_none()>
                <span class="hint">"Take over as"</span>
                {take(own, [true, false])}
                {(!is_passive).then(|| [take(theirs, [false, true]), take("Both".to_owned(), [true, true])])}
            </div>
        </header>
        {notes}
        <div class="tabletop needs-code" data-step=move || tabletop.read().board.step>
            <aside>
                <div class="panel prompt">
                    {move || fetched.get()?.err().map(|failure| view! { <Alert failure /> })}
                    <div class="controls">{CONTROLS.map(button)}</div> <div class="row">
                        <input class="grow" type="range" aria-label="Step" max=steps prop:value=step on:input=go_to />
                        <span class="hint" id="step">
                            {move || format!("{} of {steps}", tabletop.read().board.step)}
                        </span>
                    </div> <select name="mark" aria-label="Go to" on:change=go_to>
                        <option value="0">"The start"</option>
                        {marks.into_iter().enumerate().map(option).collect_view()}
                    </select> {move || panel::prompt(&tabletop.get(), controls)}
                </div>
                {move || panel::log(&tabletop.read())}
                {panel::zoom(controls)}
            </aside>
            {move || draw_board(&tabletop.get(), controls)}
        </div>
    }
    .into_any()
}
