//! The page of one card: its values, where they come from, and whether the simulator can play it.

use super::builder_address;
use crate::{
    calls::{self, Answer, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_params_map;
use muster_card_data::{
    Card, CardId, Game, GameId, OctgnGame, Printing, Value,
    ability::Place,
    text::{capitalized, counted, listed},
};
use muster_model::{
    cards::*,
    decks::DeckKey,
    face::Face,
    reading::{Bookmark, Reword},
};

/// The card that the address names.
pub(super) fn named_card() -> Resource<Answer<CardDetails>> {
    let params = use_params_map();
    let named = move || ["game", "id"].map(|key| params.read().get(key).unwrap_or_default());
    Resource::new(named, |[game, id]| ask(calls::card(GameId::new(game), CardId::new(id))))
}

#[component]
pub fn CardPage() -> impl IntoView {
    let card = reload_on_change(named_card());
    let reworder = Reworder::new();
    view! { <Loaded resource=card children=move |card| details(card, reworder) /> }
}

fn details(
    CardDetails {
        card,
        game,
        readings,
        rules,
        decks,
        ..
    }: CardDetails,
    reworder: Reworder,
) -> AnyView {
    let face = Face::of(&game, &card);
    let edit = format!("{}/edit", face.address);
    let scan = card.scan.as_ref().map(|scan| view! { <img class="scan" src=format!("/internal/scans/{scan}") alt=format!("Scan of {}", card.name) /> });
    view! {
        <Title text=card.name.clone() />
        <div class="card-page">
            <div class="stack">
                <CardFace face />
                {scan}
            </div>
            <div class="stack">
                <header class="page-head">
                    <div class="grow">
                        <p class="eyebrow">{game.name.clone()}</p>
                        <h1>{card.name.clone()}</h1>
                    </div>
                    <a class="button" href=edit>
                        "Edit"
                    </a>
                </header>
                <p>
                    <strong>{capitalized(card.provenance.as_str())}". "</strong>
                    {card.provenance.explanation()}
                    {(!card.value_provenance.is_empty()).then_some(" The values marked below come from elsewhere.")}
                </p>
                {readings.map(|readings| simulator_readings(&game, &card, readings, reworder))}
                {(!rules.is_empty()).then(|| terms(rules))}
                {holders(decks)}
                {values(&game, &card)}
                {printings(&game, &card)}
            </div>
        </div>
    }
    .into_any()
}

fn simulator_readings(game: &Game, card: &Card, readings: [Explained; 2], reworder: Reworder) -> AnyView {
    let unknown: Vec<String> = game
        .fields
        .iter()
        .filter(|field| card.is_unknown(&field.key))
        .map(|field| field.label.to_lowercase())
        .collect();
    let complete = unknown.is_empty() && readings.iter().all(|reading| reading.misread.is_empty());
    let has_text = Place::BOTH.iter().any(|place| place.text_of(card).is_some());
    let reading = |(place, explained): (Place, Explained)| {
        let played = place.text_of(card)?.to_owned();
        let title = if place == Place::Ability {
            "In play"
        } else {
            "From your hand"
        };
        let reworded = card.text(place.plays_as_field()).map(|text| {
            view! {
                <p>
                    <span class="hint">"Reworded: "</span>
                    {text.to_owned()}
                </p>
            }
        });
        let id = card.id.clone();
        let accept = Callback::new(move |plays_as: String| {
            reworder.send(Reword::new(id.clone(), place, &played, plays_as), |_| ());
        });
        Some(view! {
            <h3>{title}</h3>
            {reworded}
            <Explanation explained accept />
        })
    };
    view! {
        <section class="panel">
            <h2>"In the simulator"</h2>
            {complete
                .then(|| view! { <p class="verdict good">"Every value is known, and all its text is understood."</p> })}
            {(!unknown.is_empty())
                .then(|| view! { <p class="verdict bad">{format!("Unknown: its {}.", listed(&unknown, "and"))}</p> })}
            {Place::BOTH.into_iter().zip(readings).map(reading).collect_view()}
            {reworder.saved_notice()}
            <p class="hint" hidden=!has_text>
                <a href=Bookmark::default().at(Some(card.id.clone())).address()>"Put its text in your own words"</a>
            </p>
        </section>
    }
    .into_any()
}

fn shown(value: &Value) -> String {
    if *value == Value::Unknown {
        "unknown".to_owned()
    } else {
        value.to_string()
    }
}

fn values(game: &Game, card: &Card) -> AnyView {
    let own = game.fields.iter().filter_map(|field| {
        let source = card.value_provenance.get(&field.key).map(|source| {
            view! {
                " "
                <span class="provenance" data-provenance=source.as_str()>
                    {source.as_str()}
                </span>
            }
        });
        Some(view! {
            <dt>{field.label.clone()}</dt>
            <dd>{shown(card.values.get(&field.key)?)}{source}</dd>
        })
    });
    view! {
        <section class="panel">
            <h2>"Values"</h2>
            <dl class="facts">{own.collect_view()}</dl>
        </section>
    }
    .into_any()
}

fn printings(game: &Game, card: &Card) -> AnyView {
    let printing = |printing: &Printing| {
        let label = |header: &String| game.field(header).map_or(header, |field| &field.label).clone();
        let others = printing
            .values
            .iter()
            .filter(|(header, _)| !["set", "number", OctgnGame::MARKUP].contains(&header.as_str()));
        let parts: Vec<String> = others
            .map(|(header, value)| format!("{}: {}", label(header), shown(value)))
            .collect();
        let place = Some(printing.label())
            .filter(|label| !label.is_empty())
            .unwrap_or_else(|| "No set given".to_owned());
        view! {
            <li class="row">
                <strong>{place}</strong>
                <span class="hint grow">{parts.join(" · ")}</span>
                <span>{format!("{} owned", printing.owned)}</span>
            </li>
        }
    };
    view! {
        <section class="panel" id="printings">
            <h2>"Printings"</h2>
            <ul class="log">{card.printings.iter().map(printing).collect_view()}</ul>
        </section>
    }
    .into_any()
}

fn terms(rules: Vec<(String, String)>) -> AnyView {
    let term = |(term, meaning)| {
        view! {
            <dt>{term}</dt>
            <dd>{meaning}</dd>
        }
    };
    view! {
        <section class="panel" id="rules">
            <h2>"Rules it touches"</h2>
            <dl class="facts terms">{rules.into_iter().map(term).collect_view()}</dl>
        </section>
    }
    .into_any()
}

fn holders(decks: Vec<Holder>) -> AnyView {
    let holder = |Holder { key, name, copies }| {
        let sample = matches!(key, DeckKey::Sample(_)).then_some(" · sample deck");
        let copies = if copies == 0 {
            "set aside".to_owned()
        } else {
            counted(copies, "copy")
        };
        view! {
            <li class="row spread">
                <a href=builder_address(key)>{name}</a>
                <span class="hint">{copies}{sample}</span>
            </li>
        }
    };
    view! {
        <section class="panel" id="decks">
            <h2>"Decks"</h2>
            {decks.is_empty().then(|| view! { <p class="hint">"No deck uses it yet."</p> })}
            <ul class="log">{decks.into_iter().map(holder).collect_view()}</ul>
        </section>
    }
    .into_any()
}
