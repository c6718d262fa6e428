//! A finished test, as figures, tables and charts.

use crate::{
    calls::{self, ask},
    pages::builder_of,
    parts::*,
};
use leptos::prelude::*;
use muster_card_data::text::capitalized;
use muster_engine::{Level, Line, lab::Sought};
use muster_model::{
    play::{Replay, sought},
    reading::{Bookmark, Concern},
    sheet::{Cell, Presentation, Sheet},
};

/// The report, or why there is none.
pub fn outcome(answer: calls::Answer<Presentation>) -> AnyView {
    answer.map_or_else(
        |failure| view! { <Alert failure=Some(failure) /> }.into_any(),
        |shown| view! { <Report shown /> }.into_any(),
    )
}

#[component]
pub fn Report(shown: Presentation) -> impl IntoView {
    let Presentation { id, title, run, notes, headline, sheets, charts, ignored, deck, has_deck, pairings, .. } = shown;
    let errand = Errand::new();
    let headline = headline.map(|(label, figure, verdict)| {
        view! {
            <section class="panel" role="status">
                <h3>{label}</h3>
                <p class="headline" id="headline">{figure.text}</p>
                <Gauge gauge=figure.gauge />
                <p id="interval">{(!figure.interval.is_empty()).then(|| format!("95% interval {}. ", figure.interval))}{verdict}</p>
                {id.filter(|_| has_deck).map(|id| view! { <button class="primary needs-code" on:click=move |_| errand.go(ask(calls::save_suggested(id)), builder_of)>"Save as a new deck"</button> })}
                {errand.alert()}
            </section>
        }
    });
    let download = |id, format: &'static str| view! { <a class="chip" href=format!("/internal/download/results/{id}/{format}") rel="external">{format.to_uppercase()}</a> };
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
            <div class="tiles" hidden=charts.is_empty()>{charts.iter().cloned().map(|it| view! { <Chart title=it.title note=it.note series=it.series columns=it.columns /> }).collect_view()}</div>
            {sheets.into_iter().map(table).collect_view()}
            {id.filter(|_| !pairings.is_empty()).map(|id| replays(id, pairings))}
            <section class="panel" id="ignored" hidden=is_whole>
                <h3>"Played without this text"</h3>
                <p class="row">
                    {deck.map(|deck| view! { <a class="button" href=Bookmark::start(Some(deck), Concern::Unread).address()>"Reword this deck's text"</a> })}
                    <a class="button" href=Bookmark::default().address()>"All unread text"</a>
                </p>
                <ul class="log">{ignored.into_iter().map(|(text, why)| view! { <li>{text}<p class="hint">{why}</p></li> }).collect_view()}</ul>
            </section>
        </div>
    }
    .into_any()
}

fn replays(result: u32, pairings: Vec<String>) -> AnyView {
    let ([pairing, number], errand, is_alone) =
        (["0", "1"].map(|start| RwSignal::new(start.to_owned())), Errand::new(), pairings.len() == 1);
    let told = RwSignal::new(Vec::new());
    let line = |Line { level, player, text, .. }| view! { <li class:heading={level != Level::Detail} data-seat=player>{text}</li> };
    let button = move |label: &'static str, kind: fn(u64) -> Sought| {
        let open = move |_| {
            let (pairing, sought) = (pairing.read().parse().unwrap_or(0), sought(kind, &number.read()));
            errand.run(async move { ask(calls::start_replay(result, pairing, sought?)).await }, move |replay| {
                match replay {
                    Replay::Table(id) => errand.open(format!("/play/{id}/replay")),
                    Replay::Told(lines) => told.set(lines),
                }
            });
        };
        view! { <button on:click=open>{label}</button> }
    };
    let options = pairings.into_iter().enumerate().map(|(place, label)| (place.to_string(), label)).collect();
    view! {
        <section class="panel needs-code" id="replays">
            <h3>"Watch a game"</h3>
            <div class="toolbar">
                <div hidden=is_alone><Choice label="Pairing" name="pairing" options value=pairing /></div>
                <label class="field short"><span>"Game"</span><input name="number" inputmode="numeric" value="1" bind:value=number /></label>
                {button("That game", Sought::Game)}
                {button("First win from there", Sought::Win)}
                {button("First loss from there", Sought::Loss)}
            </div>
            {errand.alert()}
            <ol class="chronicle told" id="log" tabindex="0" aria-label="Log" hidden=move || told.read().is_empty()>{move || told.get().into_iter().map(line).collect_view()}</ol>
        </section>
    }
    .into_any()
}

fn table(Sheet { title, note, columns, rows }: Sheet) -> AnyView {
    let cell = |cell: Cell| view! { <td style=format!("--height:{:.3}", cell.shade)>{cell.text}<small>{cell.interval}</small><Gauge gauge=cell.gauge /></td> };
    let row = |mut row: Vec<Cell>| view! { <tr><th scope="row">{row.remove(0).text}</th>{row.into_iter().map(cell).collect_view()}</tr> };
    view! {
        <section class="panel">
            <h3>{title}</h3>
            <p class="hint">{note}</p>
            <div class="sideways" tabindex="0">
                <table class="heat">
                    <thead><tr>{columns.into_iter().map(|column| view! { <th scope="col">{column}</th> }).collect_view()}</tr></thead>
                    <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
                </table>
            </div>
        </section>
    }
    .into_any()
}
