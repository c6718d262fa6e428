//! Form controls.

use super::Caller;
use crate::calls::{ask, hide_practice};
use leptos::{ev::MouseEvent, html::Input, prelude::*};
use muster_card_data::Game;

/// A labelled drop-down list of `(value, label)` options.
#[component]
pub fn Choice(
    #[prop(into)] label: String,
    #[prop(into)] name: String,
    options: Vec<(String, String)>,
    value: RwSignal<String>,
) -> impl IntoView {
    // A remembered value may no longer be on offer. The list must not then show another as chosen.
    let values: Vec<String> = options.iter().map(|(own, _)| own.clone()).collect();
    let is_missing = Memo::new(move |_| !values.contains(&value.read()));
    let missing = move || {
        is_missing.get().then(|| {
            view! {
                <option disabled selected>
                    "Choose…"
                </option>
            }
        })
    };
    let option = move |(own, text): (String, String)| {
        let chosen = Signal::derive({
            let own = own.clone();
            move || value.with(|value| *value == own)
        });
        view! {
            <option value=own selected=chosen.get_untracked() prop:selected=move || chosen.get()>
                {text}
            </option>
        }
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <select name=name on:change=move |event| value.set(event_target_value(&event))>
                {options.into_iter().map(option).collect_view()}
                {missing}
            </select>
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
        view! {
            <textarea
                name=name
                rows="3"
                prop:value=value
                on:input=move |event| value.set(event_target_value(&event))
            ></textarea>
        }
        .into_any()
    } else {
        view! { <input name=name autocomplete="off" value=value.get_untracked() bind:value=value /> }.into_any()
    };
    view! {
        <label class="field grow">
            <span>{label}</span>
            {control}
        </label>
    }
    .into_any()
}

/// A narrow box for a whole number.
pub fn number_field(label: &'static str, name: &'static str, value: RwSignal<String>) -> AnyView {
    view! {
        <label class="field short">
            <span>{label}</span>
            <input name=name inputmode="numeric" value=value.get_untracked() bind:value=value />
        </label>
    }
    .into_any()
}

pub fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs
        .iter()
        .map(|&(value, label)| (value.to_owned(), label.to_owned()))
        .collect()
}

#[component]
pub fn PlanetAndRole(planets: Vec<String>, planet: RwSignal<String>, role: RwSignal<String>) -> impl IntoView {
    let options = pairs(&[("", "Defender's choice")])
        .into_iter()
        .chain(planets.into_iter().map(|name| (name.clone(), name)))
        .collect();
    view! {
        <Choice label="Planet" name="planet" options value=planet />
        <Choice
            label="Your role"
            name="role"
            options=pairs(&[("", "Either"), ("attacker", "Attacker"), ("defender", "Defender")])
            value=role
        />
    }
}

pub fn game_options(games: &[Game]) -> Vec<(String, String)> {
    games
        .iter()
        .map(|game| (game.id.to_string(), game.name.clone()))
        .collect()
}

/// The switch that hides or shows the practice cards. It moves only once the server has saved the change.
#[component]
pub fn PracticeSwitch(hidden: bool) -> impl IntoView {
    let caller = Caller::new();
    let is_hidden = RwSignal::new(hidden);
    let toggle = move |event: MouseEvent| {
        event.prevent_default();
        let hide = !is_hidden.get_untracked();
        caller.run(ask(hide_practice(hide)), move |()| is_hidden.set(hide));
    };
    view! {
        <label class="check needs-code">
            <input type="checkbox" name="practice" checked=hidden prop:checked=is_hidden on:click=toggle />
            "Hide practice cards"
        </label>
    }
}

/// A text box that reports every keystroke, and shows `value` whenever it is not being typed in.
#[component]
pub fn LiveInput(value: Memo<String>, typed: impl Fn(String) + 'static) -> impl IntoView {
    let node = NodeRef::<Input>::new();
    let left = ArcTrigger::new();
    let leave = left.clone();
    Effect::new(move || {
        left.track();
        let value = value.get();
        let field = node.get();
        field
            .filter(|field| document().active_element().as_ref() != Some(field))
            .inspect(|field| field.set_value(&value));
    });
    view! {
        <input
            node_ref=node
            value=value.get_untracked()
            on:input=move |event| typed(event_target_value(&event))
            on:blur=move |_| leave.notify()
        />
    }
}

/// A checkbox for each `(value, label)`.
pub fn checkboxes(legend: &'static str, options: Vec<(String, String)>, chosen: RwSignal<Vec<String>>) -> AnyView {
    let all = StoredValue::new(options.iter().map(|(value, _)| value.clone()).collect::<Vec<_>>());
    // A remembered value may no longer be on offer.
    Effect::new(move || {
        let is_offered = |value: &String| all.read_value().contains(value);
        if !chosen.read().iter().all(is_offered) {
            chosen.write().retain(is_offered);
        }
    });
    let tick = move |(value, label): (String, String)| {
        let own = value.clone();
        let is_ticked = Signal::derive(move || chosen.read().contains(&own));
        // The values are kept in display order, so that ticking the same boxes always gives the same games.
        let toggle = move |event| {
            let stays = |other: &String| {
                if *other == value {
                    event_target_checked(&event)
                } else {
                    chosen.read_untracked().contains(other)
                }
            };
            chosen.set(all.get_value().into_iter().filter(stays).collect());
        };
        view! {
            <label class="check">
                <input
                    type="checkbox"
                    checked=is_ticked.get_untracked()
                    prop:checked=move || is_ticked.get()
                    on:change=toggle
                />
                {label}
            </label>
        }
    };
    view! {
        <fieldset class="ticks">
            <legend class="hint">{legend}</legend>
            {options.into_iter().map(tick).collect_view()}
        </fieldset>
    }
    .into_any()
}
