//! Form controls.

use crate::calls::{ask, hide_practice};
use leptos::{html::Input, prelude::*, task::spawn_local};
use muster_card_data::Game;

/// A labelled drop-down list of `(value, label)` options.
#[component]
pub fn Choice(
    #[prop(into)] label: String,
    #[prop(into)] name: String,
    options: Vec<(String, String)>,
    value: RwSignal<String>,
) -> impl IntoView {
    let option = move |(own, text): (String, String)| {
        let chosen = Signal::derive({
            let own = own.clone();
            move || value.with(|value| *value == own)
        });
        view! { <option value=own selected=chosen.get_untracked() prop:selected=move || chosen.get()>{text}</option> }
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <select name=name on:change=move |event| value.set(event_target_value(&event))>{options.into_iter().map(option).collect_view()}</select>
        </label>
    }
    .into_any()
}

#[component]
pub fn TextField(
    #[prop(into)] label: String,
    #[prop(into)] name: String,
    value: RwSignal<String>,
    #[prop(optional)] long: bool,
) -> impl IntoView {
    let control = if long {
        view! { <textarea name=name rows="3" prop:value=value on:input=move |event| value.set(event_target_value(&event))></textarea> }.into_any()
    } else {
        view! { <input name=name autocomplete="off" value=value.get_untracked() bind:value=value /> }.into_any()
    };
    view! { <label class="field grow"><span>{label}</span>{control}</label> }.into_any()
}

pub fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(value, label)| (value.to_owned(), label.to_owned())).collect()
}

#[component]
pub fn PlanetAndRole(planets: Vec<String>, planet: RwSignal<String>, role: RwSignal<String>) -> impl IntoView {
    let options =
        pairs(&[("", "Defender's choice")]).into_iter().chain(planets.into_iter().map(|it| (it.clone(), it))).collect();
    view! {
        <Choice label="Planet" name="planet" options value=planet />
        <Choice label="Your role" name="role" options=pairs(&[("", "Either"), ("attacker", "Attacker"), ("defender", "Defender")]) value=role />
    }
}

pub fn game_options(games: &[Game]) -> Vec<(String, String)> {
    games.iter().map(|game| (game.id.to_string(), game.name.clone())).collect()
}

/// The one switch for the practice cards. `changes` goes up once the server has it.
#[component]
pub fn PracticeSwitch(hidden: bool, changes: RwSignal<u32>) -> impl IntoView {
    let toggle = move |event| {
        let hide = event_target_checked(&event);
        spawn_local(async move {
            // If this fails, so does the search that follows, and it says why.
            drop(ask(hide_practice(hide)).await);
            changes.try_update(|changes| *changes += 1);
        });
    };
    view! { <label class="check needs-code"><input type="checkbox" name="practice" checked=hidden on:change=toggle />"Hide practice cards"</label> }
}

/// A text box that reports every keystroke, and shows `value` whenever it is not being typed in.
#[component]
pub fn LiveInput(value: Memo<String>, typed: impl Fn(String) + 'static) -> impl IntoView {
    let (node, left) = (NodeRef::<Input>::new(), ArcTrigger::new());
    let leave = left.clone();
    Effect::new(move || {
        left.track();
        let (value, field) = (value.get(), node.get());
        field
            .filter(|field| document().active_element().as_ref() != Some(field))
            .inspect(|field| field.set_value(&value));
    });
    view! { <input node_ref=node value=value.get_untracked() on:input=move |event| typed(event_target_value(&event)) on:blur=move |_| leave.notify() /> }
}

/// A checkbox for each `(value, label)`.
pub fn ticks(legend: &'static str, options: Vec<(String, String)>, chosen: RwSignal<Vec<String>>) -> AnyView {
    let all = StoredValue::new(options.iter().map(|(value, _)| value.clone()).collect::<Vec<_>>());
    let tick = move |(value, label): (String, String)| {
        let own = value.clone();
        let is_ticked = Signal::derive(move || chosen.read().contains(&own));
        // In the order on show, so that the same ticks always give the same games.
        let toggle = move |event| {
            let stays = |other: &String| {
                if *other == value { event_target_checked(&event) } else { chosen.read_untracked().contains(other) }
            };
            chosen.set(all.get_value().into_iter().filter(stays).collect());
        };
        view! { <label class="check"><input type="checkbox" checked=is_ticked.get_untracked() prop:checked=move || is_ticked.get() on:change=toggle />{label}</label> }
    };
    view! { <fieldset class="ticks"><legend class="hint">{legend}</legend>{options.into_iter().map(tick).collect_view()}</fieldset> }.into_any()
}
