//! A finished test, as figures, tables and charts.

use super::advice;
use crate::{
    calls::{self, ask},
    pages::builder_address,
    parts::*,
};
use leptos::prelude::*;
use muster_card_data::text::capitalized;
use muster_engine::lab::Sought;
use muster_model::{
    decks::DeckKey,
    play::sought,
    reading::{Bookmark, Concern},
    sheet::{Cell, Presentation, Sheet},
};

pub fn report(shown: Presentation) -> AnyView {
    view! { <Report shown /> }.into_any()
}

#[component]
fn Report(shown: Presentation) -> impl IntoView {
    let advice = match shown.id {
        Some(id) if shown.can_be_explained => advice::explanation(id),
        _ if !shown.findings.is_empty() => view! {
            <section class="panel" id="why">
                {advice::findings(&shown)}
            </section>
        }
        .into_any(),
        _ if !shown.offers.is_empty() => advice::offers(&shown),
        _ => ().into_any(),
    };
    let Presentation {
        id,
        title,
        run,
        notes,
        headline,
        sheets,
        charts,
        ignored,
        deck,
        has_deck,
        pairings,
        set_up,
        ..
    } = shown;
    let is_of_saved_deck = matches!(deck, Some(DeckKey::Saved(_)));
    let swapping = match id {
        Some(id) if has_deck => Some(swap_buttons(id, is_of_saved_deck)),
        _ => None,
    };
    let headline = headline.map(|(label, figure, verdict)| {
        view! {
            <section class="panel" role="status">
                <h3>{label}</h3>
                <p class="headline" id="headline">
                    {figure.text}
                </p>
                <Gauge gauge=figure.gauge />
                <p id="interval">
                    {(!figure.interval.is_empty()).then(|| format!("95% interval {}. ", figure.interval))}{verdict}
                </p>
                {swapping}
            </section>
        }
    });
    let download = |id, format: &'static str| {
        view! {
            <a class="chip" href=format!("/internal/download/results/{id}/{format}") rel="external">
                {format.to_uppercase()}
            </a>
        }
    };
    let is_whole = ignored.is_empty();
    view! {
        <div class="stack" id="report">
            <div class="row">
                <h2 class="grow">{title}</h2>
                <p class="hint">{capitalized(&run)}</p>
                {id.map(|id| [download(id, "csv"), download(id, "json")])}
            </div>
            <Notes notes />
            {headline}
            {advice}
            <div class="tiles" hidden=charts.is_empty()>
                {charts
                    .iter()
                    .cloned()
                    .map(|chart| {
                        view! { <Chart title=chart.title note=chart.note series=chart.series columns=chart.columns /> }
                    })
                    .collect_view()}
            </div>
            {sheets.into_iter().map(table).collect_view()}
            {id.map(|id| battle_set_up(id, set_up))}
            {if pairings.is_empty() { None } else { id.map(|id| replays(id, pairings)) }}
            <section class="panel" id="ignored" hidden=is_whole>
                <h3>"Played without this text"</h3>
                <p class="row">
                    {deck
                        .map(|deck| {
                            view! {
                                <a class="button" href=Bookmark::start(Some(deck), Concern::Unread).address()>
                                    "Reword this deck's text"
                                </a>
                            }
                        })} <a class="button" href=Bookmark::default().address()>
                        "All unread text"
                    </a>
                </p>
                <ul class="log">
                    {ignored
                        .into_iter()
                        .map(|(text, why)| view! { <li>{text}<p class="hint">{why}</p></li> })
                        .collect_view()}
                </ul>
            </section>
        </div>
    }
    .into_any()
}

fn swap_buttons(result: u32, is_of_saved_deck: bool) -> AnyView {
    let caller = Caller::new();
    view! {
        <p class="row needs-code">
            <button
                class="primary"
                hidden=!is_of_saved_deck
                on:click=move |_| caller.go(ask(calls::apply_suggested(result)), builder_address)
            >
                "Make these swaps in the deck"
            </button>
            <button
                class:primary=!is_of_saved_deck
                on:click=move |_| caller.go(ask(calls::save_suggested(result)), builder_address)
            >
                "Save as a new deck"
            </button>
        </p>
    }
    .into_any()
}

fn battle_set_up(result: u32, parts: Vec<(String, String)>) -> AnyView {
    if parts.is_empty() {
        return ().into_any();
    }
    view! {
        <section class="panel" id="set-up">
            <h3>"The set-up"</h3>
            <dl class="facts">
                {parts
                    .into_iter()
                    .map(|(label, part)| {
                        view! {
                            <dt>{label}</dt>
                            <dd>{part}</dd>
                        }
                    })
                    .collect_view()}
            </dl>
            <p>
                <a class="button" data-fills-form rel="external" href=format!("/play/battle?result={result}")>
                    "Open this set-up"
                </a>
            </p>
        </section>
    }
    .into_any()
}

fn replays(result: u32, pairings: Vec<String>) -> AnyView {
    let pairing = remembered(&format!("pairing of {result}"), "0".to_owned());
    let number = remembered(&format!("game of {result}"), "1".to_owned());
    let caller = Caller::new();
    let is_alone = pairings.len() == 1;
    let button = move |label: &'static str, kind: fn(u64) -> Sought| {
        let open = move |_| {
            let pairing = pairing.read().parse().unwrap_or(0);
            let sought = sought(kind, &number.read());
            caller.ask(
                async move { ask(calls::start_replay(result, pairing, sought?)).await },
                move |id| caller.open(format!("/play/{id}/replay")),
            );
        };
        view! { <button on:click=open>{label}</button> }
    };
    let options = pairings
        .into_iter()
        .enumerate()
        .map(|(place, label)| (place.to_string(), label))
        .collect();
    view! {
        <section class="panel needs-code" id="replays">
            <h3>"Watch a game"</h3>
            <div class="toolbar">
                <div hidden=is_alone>
                    <Choice label="Pairing" name="pairing" options value=pairing />
                </div>
                {number_field("Game", "number", number)}
                {button("That game", Sought::Game)}
                {button("First win from there", Sought::Win)}
                {button("First loss from there", Sought::Loss)}
            </div>
        </section>
    }
    .into_any()
}

fn table(
    Sheet {
        title,
        note,
        columns,
        rows,
    }: Sheet,
) -> AnyView {
    let cell = |cell: Cell| {
        view! {
            <td style=format!(
                "--height:{:.3}",
                cell.shade,
            )>{cell.text}<small>{cell.interval}</small><Gauge gauge=cell.gauge /></td>
        }
    };
    let row = |mut row: Vec<Cell>| {
        view! {
            <tr>
                <th scope="row">{row.remove(0).text}</th>
                {row.into_iter().map(cell).collect_view()}
            </tr>
        }
    };
    view! {
        <section class="panel">
            <h3>{title}</h3>
            <p class="hint">{note}</p>
            <div class="sideways" tabindex="0">
                <table class="heat">
                    <thead>
                        <tr>
                            {columns.into_iter().map(|column| view! { <th scope="col">{column}</th> }).collect_view()}
                        </tr>
                    </thead>
                    <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        </section>
    }
    .into_any()
}
