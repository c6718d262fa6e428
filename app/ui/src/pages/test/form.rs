//! The choice of a test and its settings.

use crate::parts::*;
use leptos::{ev::SubmitEvent, prelude::*};
use muster_card_data::text::capitalized;
use muster_engine::iron_sky::{OptionalRule, Preset};
use muster_model::lab::*;

#[component]
pub fn Form(choices: LabChoices, run: Callback<LabForm>, is_running: Signal<bool>) -> impl IntoView {
    let kinds: Vec<_> = KINDS.into_iter().filter(|(kind, ..)| choices.offers(kind)).collect();
    let LabChoices { samples, own, baselines, cards, planets, players, .. } = choices;
    let (decks, is_sky) = ([samples.clone(), own].concat(), players.is_some());
    let names = |rules: Vec<OptionalRule>| rules.iter().map(ToString::to_string).collect::<Vec<_>>();
    let (players, rules) = (
        RwSignal::new(players.map(|it| it.to_string()).unwrap_or_default()),
        RwSignal::new(names(Preset::default().rules())),
    );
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
            players: players.get(),
            rules: rules.get(),
        });
    };
    let unless = move |kinds: &'static [&str]| Signal::derive(move || !kinds.contains(&kind.read().as_str()));
    let tab = move |(own, label, _): (&'static str, &'static str, _)| view! { <button type="button" aria-pressed=move || (*kind.read() == own).to_string() on:click=move |_| kind.set(own.to_owned())>{label}</button> };
    let agents = || {
        pairs(
            &[("heuristic", "Heuristic"), ("random", "Random"), ("search", "Search (slow)")][..3 - usize::from(is_sky)],
        )
    };
    let preset = move |(label, preset): (&'static str, Preset)| {
        let own = move || names(preset.rules());
        view! { <button type="button" class="chip" aria-pressed=move || (rules.get() == own()).to_string() on:click=move |_| rules.set(own())>{label}</button> }
    };
    let switches = names(Preset::Veteran.rules())
        .into_iter()
        .map(|rule| (rule.clone(), capitalized(&rule.replace('-', " "))))
        .collect();
    let optional = is_sky.then(|| {
        let presets = [("Rookie", Preset::Rookie), ("Experienced", Preset::Experienced), ("Veteran", Preset::Veteran)];
        view! { {ticks("Optional rules", switches, rules)}<div class="row">{presets.map(preset)}</div> }
    });
    let table = if is_sky {
        view! { <Choice label="Players" name="players" options=pairs(&[("2", "2"), ("4", "4"), ("6", "6")]) value=players /> }.into_any()
    } else {
        view! { <PlanetAndRole planets planet role /> }.into_any()
    };
    let dummies = pairs(&[("", "Nobody")])
        .into_iter()
        .chain(decks.iter().filter(|_| !is_sky).map(|(key, name)| (key.clone(), format!("A Dummy with {name}"))))
        .collect();
    let is_slow = move || [agent, opposing_agent].iter().any(|it| *it.read() == "search");
    view! {
        <form class="panel stack needs-code" on:submit=submit>
            <div class="tabs" role="group" aria-label="Kind of test">{kinds.into_iter().map(tab).collect_view()}</div>
            <p class="hint">
                {move || KINDS.iter().find(|(own, ..)| *own == *kind.read()).map(|(.., purpose)| *purpose)}
                {move || is_slow().then_some(" Search looks ahead, and plays only a few games a second, so ask for few.")}
            </p>
            <div hidden=unless(&["gauntlet", "compare", "impact", "suggest", "matrix"])>{ticks("The field", decks.clone(), field)}</div>
            <div class="stack" hidden=unless(&["suggest"])>
                {ticks("Cards that stay", cards.into_iter().map(|name| (name.clone(), name)).collect(), locked)}
                <label class="check"><input type="checkbox" bind:checked=owned_only />"Put in only cards that I own"</label>
            </div>
            {optional}
            <div class="toolbar">
                <div hidden=unless(&["sim"])><Choice label="Opposing deck" name="opponent" options=decks value=opponent /></div>
                <div hidden=unless(&["goldfish"])><Choice label="Against" name="dummy" options=dummies value=dummy /></div>
                <div hidden=unless(&["compare"])><Choice label="Compared with" name="baseline" options=baselines value=baseline /></div>
                <Choice label="Your player" name="agent" options=agents() value=agent />
                <div hidden=move || *kind.read() == "goldfish"><Choice label="Their player" name="opposing" options=agents() value=opposing_agent /></div>
                {table}
                <div hidden=unless(&["suggest"])><label class="field short"><span>"Swaps"</span><input name="swaps" inputmode="numeric" value="3" bind:value=swaps /></label></div>
                <label class="field short"><span>"Games"</span><input name="games" inputmode="numeric" placeholder=move || LabForm::usual_games(&kind.read()) bind:value=games /></label>
                <label class="field short"><span>"Seed"</span><input name="seed" inputmode="numeric" value="1" bind:value=seed /></label>
                <button class="primary" disabled=is_running>"Run"</button>
            </div>
        </form>
    }
    .into_any()
}
