//! One card: its values, where they come from, and whether the simulator can play it.

use crate::{
    calls::{self, Answer, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_params_map;
use muster_card_data::{
    Card, CardId, Game, GameId, Printing, Value,
    text::{capitalized, listed},
};
use muster_model::{cards::*, face::Face};

/// The card that the address names.
pub(super) fn named_card() -> Resource<Answer<CardDetails>> {
    let params = use_params_map();
    let named = move || ["game", "id"].map(|key| params.read().get(key).unwrap_or_default());
    Resource::new(named, |[game, id]| ask(calls::card(GameId::new(game), CardId::new(id))))
}

#[component]
pub fn CardPage() -> impl IntoView {
    let card = named_card();
    view! { <Loaded resource=card children=details /> }
}

fn details(CardDetails { card, game, readings, .. }: CardDetails) -> AnyView {
    let face = Face::of(&game, &card);
    let edit = format!("{}/edit", face.address);
    let scan = card.scan.as_ref().map(|scan| view! { <img class="scan" src=format!("/internal/scans/{scan}") alt=format!("Scan of {}", card.name) /> });
    view! {
        <Title text=card.name.clone() />
        <div class="card-page">
            <div class="stack"><CardFace face />{scan}</div>
            <div class="stack">
                <header class="page-head">
                    <div class="grow">
                        <p class="eyebrow">{game.name.clone()}</p>
                        <h1>{card.name.clone()}</h1>
                    </div>
                    <a class="button" href=edit>"Edit"</a>
                </header>
                <p><strong>{capitalized(card.provenance.as_str())}". "</strong>{card.provenance.explanation()}{(!card.value_provenance.is_empty()).then_some(" The values marked below come from elsewhere.")}</p>
                {readings.map(|readings| in_play(&game, &card, readings))}
                {values(&game, &card)}
            </div>
        </div>
    }
    .into_any()
}

fn in_play(game: &Game, card: &Card, readings: [Explained; 2]) -> AnyView {
    let unknown: Vec<String> = game
        .fields
        .iter()
        .filter(|field| card.is_unknown(&field.key))
        .map(|field| field.label.to_lowercase())
        .collect();
    let complete = unknown.is_empty() && readings.iter().all(|reading| reading.misread.is_empty());
    let reading = |(title, explained): (&'static str, Explained)| {
        (explained != Explained::default()).then(|| view! { <h3>{title}</h3><Explanation explained /> })
    };
    view! {
        <section class="panel">
            <h2>"In the simulator"</h2>
            {complete.then(|| view! { <p class="verdict good">"Every value is known, and all its text is understood."</p> })}
            {(!unknown.is_empty()).then(|| view! { <p class="verdict bad">{format!("Unknown: its {}.", listed(&unknown, "and"))}</p> })}
            {["In play", "From your hand"].into_iter().zip(readings).map(reading).collect_view()}
        </section>
    }
    .into_any()
}

fn values(game: &Game, card: &Card) -> AnyView {
    let shown = |value: &Value| if *value == Value::Unknown { "unknown".to_owned() } else { value.to_string() };
    let own = game.fields.iter().filter_map(|field| {
        let source = card.value_provenance.get(&field.key).map(
            |source| view! { " "<span class="provenance" data-provenance=source.as_str()>{source.as_str()}</span> },
        );
        Some(view! { <dt>{field.label.clone()}</dt><dd>{shown(card.values.get(&field.key)?)}{source}</dd> })
    });
    let printing = |printing: &Printing| {
        let label = |header: &String| game.field(header).map_or(header, |field| &field.label).clone();
        let parts: Vec<String> = printing
            .values
            .iter()
            .rev()
            .map(|(header, value)| format!("{} {}", label(header), shown(value)))
            .chain((printing.owned > 0).then(|| format!("{} owned", printing.owned)))
            .collect();
        (!parts.is_empty()).then(|| view! { <dt>"Printing"</dt><dd>{parts.join(" · ")}</dd> })
    };
    view! {
        <section class="panel">
            <h2>"Values"</h2>
            <dl class="facts">{own.collect_view()}{card.printings.iter().map(printing).collect_view()}</dl>
        </section>
    }
    .into_any()
}
