//! The choice of a test and its settings.

use crate::parts::*;
use leptos::{ev::SubmitEvent, prelude::*};
use muster_model::lab::*;

/// A checkbox for each `(value, label)`.
fn ticks(legend: &'static str, options: Vec<(String, String)>, chosen: RwSignal<Vec<String>>) -> AnyView {
    let all = StoredValue::new(options.iter().map(|(value, _)| value.clone()).collect::<Vec<_>>());
    let tick = move |(value, label): (String, String)| {
        let is_ticked = chosen.read_untracked().contains(&value);
        // In the order on show, so that the same ticks always give the same games.
        let toggle = move |event| {
            let stays = |other: &String| {
                if *other == value { event_target_checked(&event) } else { chosen.read_untracked().contains(other) }
            };
            chosen.set(all.get_value().into_iter().filter(stays).collect());
        };
        view! { <label class="check"><input type="checkbox" checked=is_ticked on:change=toggle />{label}</label> }
    };
    view! { <fieldset class="ticks"><legend class="hint">{legend}</legend>{options.into_iter().map(tick).collect_view()}</fieldset> }.into_any()
}

#[component]
pub fn Form(choices: LabChoices, run: Callback<LabForm>, is_running: Signal<bool>) -> impl IntoView {
    let LabChoices { samples, own, versions, cards, planets, .. } = choices;
    let (decks, baselines) = ([samples.clone(), own.clone()].concat(), [versions, own, samples.clone()].concat());
    let first = |options: &[(String, String)]| options.first().map_or("", |(value, _)| value).to_owned();
    let [opponent, baseline] = [first(&decks), first(&baselines)].map(RwSignal::new);
    let [kind, agent, opposing_agent, dummy, planet, role, games, seed, swaps] =
        ["sim", "heuristic", "heuristic", "", "", "", "", "1", "3"].map(|start| RwSignal::new(start.to_owned()));
    let (field, locked, owned_only) =
        (RwSignal::new(samples.into_iter().map(|(key, _)| key).collect()), RwSignal::default(), RwSignal::new(false));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let [kind, opponent, dummy, baseline, swaps, agent, opposing_agent, planet, role, games, seed] =
            [kind, opponent, dummy, baseline, swaps, agent, opposing_agent, planet, role, games, seed]
                .map(|it| it.get());
        let (field, locked, owned_only) = (field.get(), locked.get(), owned_only.get());
        run.run(LabForm {
            kind,
            opponent,
            dummy,
            baseline,
            field,
            locked,
            owned_only,
            swaps,
            agent,
            opposing_agent,
            planet,
            role,
            games,
            seed,
        });
    };
    let unless = move |kinds: &'static [&str]| Signal::derive(move || !kinds.contains(&kind.read().as_str()));
    let tab = move |(own, label, _): (&'static str, &'static str, _)| view! { <button type="button" aria-pressed=move || (*kind.read() == own).to_string() on:click=move |_| kind.set(own.to_owned())>{label}</button> };
    let agents = || pairs(&[("heuristic", "Sensible"), ("search", "Looks ahead (slow)"), ("random", "Random")]);
    let dummies = pairs(&[("", "Nobody")])
        .into_iter()
        .chain(decks.iter().map(|(key, name)| (key.clone(), format!("A Dummy with {name}"))))
        .collect();
    let is_slow = move || [agent, opposing_agent].iter().any(|it| *it.read() == "search");
    view! {
        <form class="panel stack needs-code" on:submit=submit>
            <div class="tabs" role="group" aria-label="Kind of test">{KINDS.map(tab)}</div>
            <p class="hint">
                {move || KINDS.iter().find(|(own, ..)| *own == *kind.read()).map(|(.., purpose)| *purpose)}
                {move || is_slow().then_some(" A player that looks ahead plays only a few games a second, so ask for few.")}
            </p>
            <div hidden=unless(&["gauntlet", "compare", "impact", "suggest", "matrix"])>{ticks("The field", decks.clone(), field)}</div>
            <div class="stack" hidden=unless(&["suggest"])>
                {ticks("Cards that stay", cards.into_iter().map(|name| (name.clone(), name)).collect(), locked)}
                <label class="check"><input type="checkbox" bind:checked=owned_only />"Put in only cards that I own"</label>
            </div>
            <div class="toolbar">
                <div hidden=unless(&["sim"])><Choice label="Opposing deck" name="opponent" options=decks value=opponent /></div>
                <div hidden=unless(&["goldfish"])><Choice label="Against" name="dummy" options=dummies value=dummy /></div>
                <div hidden=unless(&["compare"])><Choice label="Compared with" name="baseline" options=baselines value=baseline /></div>
                <Choice label="Your player" name="agent" options=agents() value=agent />
                <div hidden=move || *kind.read() == "goldfish"><Choice label="Their player" name="opposing" options=agents() value=opposing_agent /></div>
                <PlanetAndRole planets planet role />
                <div hidden=unless(&["suggest"])><label class="field short"><span>"Swaps"</span><input name="swaps" inputmode="numeric" value="3" bind:value=swaps /></label></div>
                <label class="field short"><span>"Games"</span><input name="games" inputmode="numeric" placeholder=move || LabForm::usual_games(&kind.read()) bind:value=games /></label>
                <label class="field short"><span>"Seed"</span><input name="seed" inputmode="numeric" value="1" bind:value=seed /></label>
                <button class="primary" disabled=is_running>"Run"</button>
            </div>
        </form>
    }
    .into_any()
}
