//! The exact odds of a combat in Iron Sky.

use super::test::outcome;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use muster_card_data::GameId;
use muster_model::{combat::CombatForm, decks::DeckSummary};

const FACTIONS: [&str; 2] = ["Reich", "UWC"];

#[component]
pub fn OddsPage() -> impl IntoView {
    let decks = Resource::new(|| (), |()| ask(calls::decks()));
    view! {
        <Title text="Combat odds" />
        <header class="page-head"><div class="grow"><p class="eyebrow">"Iron Sky"</p><h1>"Combat odds"</h1></div></header>
        <Loaded resource=decks children=calculator />
    }
    .into_any()
}

fn calculator(all: Vec<DeckSummary>) -> AnyView {
    let named = use_query_map().read_untracked().get("deck");
    let choices = FACTIONS.map(|faction| {
        let own = all.iter().filter(|deck| deck.game == GameId::iron_sky() && deck.side.as_deref() == Some(faction));
        pairs(&[("", "All the faction's")])
            .into_iter()
            .chain(own.map(|deck| (deck.key.to_string(), deck.name.clone())))
            .collect::<Vec<_>>()
    });
    let decks = choices
        .each_ref()
        .map(|own| RwSignal::new(named.clone().filter(|key| own.iter().any(|it| it.0 == *key)).unwrap_or_default()));
    let [attacker, reich, uwc] = ["Reich", "3", "2"].map(|start| RwSignal::new(start.to_owned()));
    let (units, laid, extras): (_, [RwSignal<String>; 2], _) = ([reich, uwc], Default::default(), RwSignal::default());
    let form = move || {
        let [units, laid, decks] = [units, laid, decks].map(|pair| pair.map(|it| it.get()));
        Some(CombatForm { attacker: attacker.get(), units, laid, decks, extras: extras.get() })
    };
    let odds = latest(form, |form| ask(calls::combat_odds(form)));
    let side = move |(side, options): (usize, Vec<(String, String)>)| {
        let name = |what: &str| format!("{what}-{}", FACTIONS[side].to_lowercase());
        view! {
            <section class="panel stack tight">
                <h2>{FACTIONS[side]}</h2>
                <TextField label="Units" name=name("units") value=units[side] />
                <Choice label="Combat cards" name=name("deck") options value=decks[side] />
                <TextField label="The card laid, if known: green, red, yellow, a name, or squares such as HD." name=name("card") value=laid[side] />
            </section>
        }
    };
    view! {
        <div class="stack needs-code">
            <div class="tiles">{choices.into_iter().enumerate().map(side).collect_view()}</div>
            <div class="panel stack tight">
                <div class="toolbar"><Choice label="Attacker" name="attacker" options=pairs(&FACTIONS.map(|it| (it, it))) value=attacker /></div>
                {ticks("In play", pairs(&CombatForm::EXTRAS.map(|it| (it, it))), extras)}
                <p class="hint">"A square is H (hit), D (double hit), R (repel) or . (empty). Choose a deck for advice on a Change of Strategy."</p>
            </div>
            {move || odds.get().map(outcome)}
        </div>
    }
    .into_any()
}
