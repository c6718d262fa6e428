//! The form in which the player chooses a test and its settings.

use crate::parts::*;
use leptos::{ev::SubmitEvent, prelude::*};
use muster_card_data::text::capitalized;
use muster_engine::iron_sky::{OptionalRule, Preset};
use muster_engine::lab::StudyKind;
use muster_engine::{Agent, Features};
use muster_model::lab::*;

const AGENTS: [(Agent, &str); 3] = [
    (Agent::Heuristic, "Heuristic"),
    (Agent::Random, "Random"),
    (Agent::SEARCH, "Search (slow)"),
];

#[derive(Clone, Copy)]
pub struct Fields {
    kind: RwSignal<String>,
    opponent: RwSignal<String>,
    dummy: RwSignal<String>,
    baseline: RwSignal<String>,
    field: RwSignal<Vec<String>>,
    locked: RwSignal<Vec<String>>,
    owned_only: RwSignal<bool>,
    swaps: RwSignal<String>,
    agent: RwSignal<String>,
    opposing_agent: RwSignal<String>,
    planet: RwSignal<String>,
    role: RwSignal<String>,
    games: RwSignal<String>,
    seed: RwSignal<String>,
    players: RwSignal<String>,
    rules: RwSignal<Vec<String>>,
}

fn names(rules: Vec<OptionalRule>) -> Vec<String> {
    rules.iter().map(ToString::to_string).collect()
}

impl Fields {
    /// `usual_field` holds the keys of the opponents that are chosen at first.
    pub fn new(choices: &LabChoices, usual_field: Vec<String>) -> Self {
        let text = |name, initial: &str| remembered(name, initial.to_owned());
        let opponent = usual_field.first().or(choices.own.first().map(|(key, _)| key));
        Self {
            kind: text("kind", "sim"),
            opponent: text("opponent", opponent.map_or("", |key| key)),
            dummy: text("dummy", ""),
            baseline: text("baseline", choices.baselines.first().map_or("", |(key, _)| key)),
            // A choice of opponents is dropped once the player has saved another field.
            field: remembered(&format!("field {}", usual_field.join(" ")), usual_field),
            locked: remembered("locked", Vec::new()),
            owned_only: remembered("owned only", false),
            swaps: text("swaps", "3"),
            agent: text("agent", "heuristic"),
            opposing_agent: text("opposing agent", "heuristic"),
            planet: text("planet", ""),
            role: text("role", ""),
            games: text("games", ""),
            seed: text("seed", "1"),
            players: text(
                "players",
                &choices.players.map(|players| players.to_string()).unwrap_or_default(),
            ),
            rules: remembered("rules", names(Preset::default().rules())),
        }
    }

    pub fn read(self) -> LabForm {
        LabForm {
            kind: self.kind.get(),
            opponent: self.opponent.get(),
            dummy: self.dummy.get(),
            baseline: self.baseline.get(),
            field: self.field.get(),
            locked: self.locked.get(),
            owned_only: self.owned_only.get(),
            swaps: self.swaps.get(),
            agent: self.agent.get(),
            opposing_agent: self.opposing_agent.get(),
            planet: self.planet.get(),
            role: self.role.get(),
            games: self.games.get(),
            seed: self.seed.get(),
            players: self.players.get(),
            rules: self.rules.get(),
        }
    }
}

#[component]
pub fn Form(
    features: Features,
    choices: LabChoices,
    fields: Fields,
    run: Callback<()>,
    is_running: Memo<bool>,
) -> impl IntoView {
    let all_kinds = || KINDS[..2].iter().chain([&EXPLAIN]).chain(&KINDS[2..]).copied();
    let kinds: Vec<_> = all_kinds()
        .filter(|(kind, ..)| kind.parse().is_ok_and(|kind| features.studies.contains(&kind)))
        .collect();
    let LabChoices {
        samples,
        own,
        baselines,
        cards,
        planets,
        ..
    } = choices;
    let decks = [samples, own].concat();
    let Fields {
        kind,
        opponent,
        dummy,
        baseline,
        field,
        locked,
        owned_only,
        swaps,
        ..
    } = fields;
    let Fields {
        agent,
        opposing_agent,
        planet,
        role,
        games,
        seed,
        players,
        rules,
        ..
    } = fields;
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        run.run(());
    };
    let unless = move |kinds: &'static [StudyKind]| {
        Signal::derive(move || !kinds.contains(&kind.read().parse().unwrap_or_default()))
    };
    let tab = move |(own, label, _): (&'static str, &'static str, _)| {
        view! {
            <button
                type="button"
                aria-pressed=move || (*kind.read() == own).to_string()
                on:click=move |_| kind.set(own.to_owned())
            >
                {label}
            </button>
        }
    };
    let agents = move || {
        let offered = AGENTS.into_iter().filter(|(agent, _)| features.has_agent(*agent));
        offered
            .map(|(agent, label)| (agent.name().to_owned(), label.to_owned()))
            .collect()
    };
    let preset = move |(label, preset): (&'static str, Preset)| {
        let own = move || names(preset.rules());
        view! {
            <button
                type="button"
                class="chip"
                aria-pressed=move || (rules.get() == own()).to_string()
                on:click=move |_| rules.set(own())
            >
                {label}
            </button>
        }
    };
    let switches = names(Preset::Veteran.rules())
        .into_iter()
        .map(|rule| (rule.clone(), capitalized(&rule.replace('-', " "))))
        .collect();
    let optional = features.has_optional_rules.then(|| {
        let presets = [
            ("Rookie", Preset::Rookie),
            ("Experienced", Preset::Experienced),
            ("Veteran", Preset::Veteran),
        ];
        view! {
            {checkboxes("Optional rules", switches, rules)}
            <div class="row">{presets.map(preset)}</div>
        }
    });
    let player_count = features.has_optional_rules.then(|| view! { <Choice label="Players" name="players" options=pairs(&[("2", "2"), ("4", "4"), ("6", "6")]) value=players /> });
    let planet_and_role = features
        .has_planets_and_roles
        .then(|| view! { <PlanetAndRole planets planet role /> });
    let mut dummies = pairs(&[("", "Nobody")]);
    if features.has_dummy {
        dummies.extend(
            decks
                .iter()
                .map(|(key, name)| (key.clone(), format!("A Dummy with {name}"))),
        );
    }
    let is_slow = move || [agent, opposing_agent].iter().any(|choice| *choice.read() == "search");
    view! {
        <form class="panel stack needs-code" on:submit=submit>
            <div class="tabs" role="group" aria-label="Kind of test">
                {kinds.into_iter().map(tab).collect_view()}
            </div>
            <p class="hint">
                {move || all_kinds().find(|(own, ..)| *own == *kind.read()).map(|(.., purpose)| purpose)}
                {move || {
                    is_slow().then_some(" Search looks ahead, and plays only a few games a second, so ask for few.")
                }}
            </p>
            <div hidden=unless(
                &[
                    StudyKind::Gauntlet,
                    StudyKind::Compare,
                    StudyKind::Impact,
                    StudyKind::Suggest,
                    StudyKind::Matrix,
                    StudyKind::Explain,
                ],
            )>
                {checkboxes("The field", decks.clone(), field)}<a class="hint" href="/field">
                    "Save a field of your own, with weights"
                </a>
            </div>
            <div class="stack" hidden=unless(&[StudyKind::Suggest, StudyKind::Explain])>
                <div hidden=unless(
                    &[StudyKind::Suggest],
                )>
                    {checkboxes(
                        "Cards that stay",
                        cards.into_iter().map(|name| (name.clone(), name)).collect(),
                        locked,
                    )}
                </div>
                <label class="check">
                    <input type="checkbox" bind:checked=owned_only />
                    "Put in only cards that I own"
                </label>
            </div>
            {optional}
            <div class="toolbar">
                <div hidden=unless(&[StudyKind::Sim])>
                    <Choice label="Opposing deck" name="opponent" options=decks value=opponent />
                </div>
                <div hidden=unless(&[StudyKind::Goldfish])>
                    <Choice label="Against" name="dummy" options=dummies value=dummy />
                </div>
                <div hidden=unless(&[StudyKind::Compare])>
                    <Choice label="Compared with" name="baseline" options=baselines value=baseline />
                </div>
                <Choice label="Your player" name="agent" options=agents() value=agent />
                <div hidden=move || *kind.read() == "goldfish">
                    <Choice label="Their player" name="opposing" options=agents() value=opposing_agent />
                </div>
                {player_count}
                {planet_and_role}
                <div hidden=unless(&[StudyKind::Suggest])>{number_field("Swaps", "swaps", swaps)}</div>
                <label class="field short">
                    <span>"Games"</span>
                    <input
                        name="games"
                        inputmode="numeric"
                        placeholder=move || LabForm::usual_games(&kind.read())
                        bind:value=games
                    />
                </label>
                {number_field("Seed", "seed", seed)}
                <button class="primary" disabled=is_running>
                    "Run"
                </button>
            </div>
        </form>
    }
    .into_any()
}
