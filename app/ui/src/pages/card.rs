//! One card: its values, where they come from, and whether the simulator can play it.

use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_params_map;
use muster_card_data::{Card, CardId, Game, GameId, Printing, Value, text::listed};
use muster_model::{capitalized, cards::*, face::Face};

#[component]
pub fn CardPage() -> impl IntoView {
    let params = use_params_map();
    let named = move || ["game", "id"].map(|key| params.read().get(key).unwrap_or_default());
    let card = Resource::new(named, |[game, id]| ask(calls::card(GameId::new(game), CardId::new(id))));
    view! { <Loaded resource=card children=details /> }
}

fn details(CardDetails { card, game, coverage }: CardDetails) -> AnyView {
    view! {
        <Title text=card.name.clone() />
        <div class="card-page">
            <CardFace face=Face::of(&game, &card) provenance=card.provenance />
            <div class="stack">
                <header>
                    <p class="eyebrow">{game.name.clone()}</p>
                    <h1>{card.name.clone()}</h1>
                    <p><strong>{capitalized(card.provenance.as_str())}". "</strong>{card.provenance.explanation()}</p>
                </header>
                {coverage.map(|coverage| in_play(&game, &card, coverage))}
                {values(&game, &card)}
            </div>
        </div>
    }
    .into_any()
}

fn in_play(game: &Game, card: &Card, coverage: Coverage) -> AnyView {
    let unknown: Vec<String> = game
        .fields
        .iter()
        .filter(|field| card.is_unknown(&field.key))
        .map(|field| field.label.to_lowercase())
        .collect();
    let complete = coverage.not_understood.is_empty() && unknown.is_empty();
    view! {
        <section class="panel">
            <h2>"In the simulator"</h2>
            {complete.then(|| view! { <p class="verdict good">"Every value is known, and all its text is understood."</p> })}
            {(!unknown.is_empty()).then(|| view! { <p class="verdict bad">{format!("Unknown: its {}.", listed(&unknown, "and"))}</p> })}
            {(!coverage.not_understood.is_empty()).then(|| view! { <p class="verdict bad">"It is played without this text:"</p> })}
            {coverage.not_understood.into_iter().map(|fault| view! { <Misreading misread=fault.misread /> }).collect_view()}
            <Notes notes=coverage.warnings />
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
        let parts: Vec<String> =
            printing.values.iter().rev().map(|(header, value)| format!("{} {}", label(header), shown(value))).collect();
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
