//! The builder's tabs for the deck's exact odds and for a sample turn.

use super::Editor;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use muster_card_data::ability;
use muster_engine::horus_heresy::{DeckOdds, TestOdds};
use muster_model::{chart, face::Face, printouts::deal};

#[component]
pub fn Odds(editor: Editor) -> impl IntoView {
    let has_odds = ability::is_read_in(editor.pool.read_untracked().game());
    let odds = latest(
        move || has_odds.then(|| editor.deck.get()),
        |deck| ask(calls::deck_odds(deck)),
    );
    let spreads = move || {
        let charts = chart::spreads(&editor.pool.read(), &editor.deck.read());
        let none = charts
            .is_empty()
            .then(|| view! { <p class="empty">"The charts appear once the deck has cards with numbers."</p> });
        view! {
            <div class="charts">
                {charts.into_iter().map(|(title, columns)| view! { <Chart title columns /> }).collect_view()}
            </div>
            {none}
        }
    };
    view! {
        <div class="stack" id="odds">
            <h2 class="unseen">"Odds"</h2>
            {odds.show(exact)}
            {spreads}
        </div>
    }
    .into_any()
}

fn exact(odds: DeckOdds) -> AnyView {
    let charts = chart::deck_odds(&odds)
        .into_iter()
        .map(|(title, note, columns)| view! { <Chart title note columns /> });
    let test = |test: &TestOdds| {
        view! {
            <li class="row spread">
                <span>{format!("{} ({}+)", test.name, test.needs)}</span>
                <strong>{chart::chance(test.chance)}</strong>
            </li>
        }
    };
    view! {
        <Notes notes=odds.unknown.clone() />
        <div class="charts">
            {charts.collect_view()} <section class="panel chart" id="tests" hidden=odds.tests.is_empty()>
                <h3>"The deck's own tests"</h3>
                <ul>{odds.tests.iter().map(test).collect_view()}</ul>
                <p class="hint">"With that card out of the deck."</p>
            </section>
        </div>
    }
    .into_any()
}

#[component]
pub fn SampleTurn(editor: Editor) -> impl IntoView {
    let redeal = Trigger::new();
    let piles = move || {
        redeal.track();
        let pool = editor.pool.read();
        let deck = editor.deck.read();
        let card = |index: usize| match pool.card_of(&deck.entries[index]) {
            Some(card) => view! {
                <li>
                    <CardFace face=Face::of(pool.game(), card) />
                </li>
            }
            .into_any(),
            None => view! { <li class="panel">{deck.entries[index].name.clone()}</li> }.into_any(),
        };
        let pile = |(title, cards): (&'static str, Vec<usize>)| {
            view! {
                <h2>{title}</h2>
                <ul class="card-grid small">{cards.into_iter().map(card).collect_view()}</ul>
            }
        };
        deal(&pool, &deck, |count| (js_sys::Math::random() * count as f64) as usize)
            .into_iter()
            .map(pile)
            .collect_view()
    };
    view! {
        <div class="stack tight groups" id="sample">
            <p>
                <button data-repeats on:click=move |_| redeal.notify()>
                    "Deal again"
                </button>
            </p>
            {piles}
        </div>
    }
    .into_any()
}
