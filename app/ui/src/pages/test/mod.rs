//! The test page: choose an opponent, run the games, read the result.

mod report;

use super::{DeckHead, deck_key};
use crate::{
    calls::{self, Answer, ask},
    parts::*,
};
use leptos::{ev::SubmitEvent, prelude::*, task::spawn_local};
use muster_card_data::GameId;
use muster_model::{
    Failure,
    decks::{DeckKey, DeckSummary},
    testing::*,
};

#[component]
pub fn TestPage() -> impl IntoView {
    let key = deck_key();
    let choices = Resource::new(
        move || key.get(),
        |key| async move {
            let (open, decks, planets) =
                (ask(calls::open_deck(key.clone())), ask(calls::decks()), ask(calls::planets()));
            Ok((key, open.await?.deck.name, decks.await?, planets.await?))
        },
    );
    view! { <Loaded resource=choices children=|(key, name, decks, planets)| view! { <Tester key name decks planets /> }.into_any() /> }
}

#[derive(Clone, Default)]
enum Run {
    #[default]
    NotYet,
    Going {
        job: Option<JobId>,
        played: u64,
        games: u64,
    },
    Over(Box<Answer<TestReport>>),
}

#[component]
fn Tester(key: DeckKey, name: String, mut decks: Vec<DeckSummary>, planets: Vec<String>) -> impl IntoView {
    decks.retain(|deck| deck.game == GameId::horus_heresy());
    decks.sort_by_key(|deck| (!deck.sample, deck.key == key));
    let pairs = |pairs: &[(&str, &str)]| {
        pairs.iter().map(|&(value, label)| (value.to_owned(), label.to_owned())).collect::<Vec<_>>()
    };
    let opponents: Vec<_> = decks.iter().map(|deck| (deck.key.to_string(), deck.name.clone())).collect();
    let planets = pairs(&[("", "Defender's choice")])
        .into_iter()
        .chain(planets.into_iter().map(|planet| (planet.clone(), planet)))
        .collect();
    let field = |start: &str| RwSignal::new(start.to_owned());
    let (mode, opponent) = (field("heuristic"), field(opponents.first().map_or("", |(key, _)| key)));
    let (games, seed, planet, role) = (field("1000"), field("1"), field(""), field(""));
    let run = RwSignal::new(Run::NotYet);

    let deck = StoredValue::new(key.clone());
    let request = move || {
        let Ok(theirs) = opponent.get().parse::<DeckKey>();
        let number = |text: String, what| {
            text.trim().parse().map_err(|_| Failure::bad_input(format!("{what} must be a whole number")))
        };
        let mut settings = TestSettings::default();
        (settings.games, settings.seed) =
            (number(games.get(), "the number of games")?, number(seed.get(), "the seed")?);
        (settings.table.planet, settings.table.role) =
            (Some(planet.get()).filter(|name| !name.is_empty()), role.get().parse().ok());
        settings.opposing_agent = mode.get().parse().unwrap_or_default();
        let against = match mode.get().as_str() {
            "nobody" => Against::Nobody,
            "dummy" => Against::Dummy(theirs),
            _ => Against::Deck(theirs),
        };
        Ok(TestRequest { deck: deck.get_value(), against, settings })
    };
    let start = move |event: SubmitEvent| {
        event.prevent_default();
        run.set(Run::Going { job: None, played: 0, games: 1 });
        let request = request();
        spawn_local(async move { drop(run.try_set(Run::Over(Box::new(follow(request, run).await)))) });
    };
    let modes = [
        ("heuristic", "Battle a sensible player"),
        ("random", "Battle a random player"),
        ("nobody", "Goldfish against Nobody"),
        ("dummy", "Goldfish against a Dummy"),
    ];
    view! {
        <DeckHead page="Test" name key />
        <form class="toolbar panel needs-code" on:submit=start>
            <Choice label="Test" name="mode" options=pairs(&modes) value=mode />
            <div hidden=move || *mode.read() == "nobody"><Choice label="Opposing deck" name="opponent" options=opponents value=opponent /></div>
            <Choice label="Planet" name="planet" options=planets value=planet />
            <Choice label="Your role" name="role" options=pairs(&[("", "By the reveal"), ("attacker", "Attacker"), ("defender", "Defender")]) value=role />
            <label class="field short"><span>"Games"</span><input name="games" inputmode="numeric" value="1000" bind:value=games /></label>
            <label class="field short"><span>"Seed"</span><input name="seed" inputmode="numeric" value="1" bind:value=seed /></label>
            <button class="primary" disabled=move || matches!(*run.read(), Run::Going { .. })>"Run"</button>
        </form>
        {move || match run.get() {
            Run::NotYet => view! { <p class="empty">"A battle gives a win rate. Goldfishing shows how fast the deck takes sectors when nothing fights back."</p> }.into_any(),
            Run::Going { .. } => ().into_any(),
            Run::Over(answer) => answer.map_or_else(|failure| view! { <Alert failure=Some(failure) /> }.into_any(), report::show),
        }}
        <Progress run />
    }
    .into_any()
}

/// Starts a test and waits for its report. Leaving the page cancels it.
async fn follow(request: Answer<TestRequest>, run: RwSignal<Run>) -> Answer<TestReport> {
    let job = ask(calls::start_test(request?)).await?;
    loop {
        match ask(calls::test_status(job)).await? {
            JobStatus::Finished(report) => return *report,
            JobStatus::Running { played, games }
                if run.try_set(Run::Going { job: Some(job), played, games }).is_some() =>
            {
                ask(calls::cancel_test(job)).await?
            }
            JobStatus::Running { .. } => {}
        }
        pause(150).await;
    }
}

#[component]
fn Progress(run: RwSignal<Run>) -> impl IntoView {
    let going =
        Memo::new(
            move |_| {
                if let Run::Going { job, played, games } = *run.read() { Some((job, played, games)) } else { None }
            },
        );
    let cancel = move |_| {
        if let Some((Some(job), ..)) = going.get() {
            spawn_local(async move { drop(ask(calls::cancel_test(job)).await) });
        }
    };
    view! {
        <div class="panel row" hidden=move || going.read().is_none()>
            <progress class="grow" aria-label="Games played" max="1" value=move || going.get().map_or(0.0, |(_, played, games)| played as f64 / games as f64)></progress>
            <span class="hint">{move || going.get().map(|(_, played, _)| format!("{played} played"))}</span>
            <button on:click=cancel>"Cancel"</button>
        </div>
    }
}
