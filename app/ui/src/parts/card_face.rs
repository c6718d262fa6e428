//! A card, drawn from its data.

use leptos::prelude::*;
use muster_model::{
    face::{Face, Figure, square},
    search::marked,
};

#[component]
pub fn CardFace(face: Face, #[prop(optional)] marks: Vec<String>) -> impl IntoView {
    let source = view! { <Source face=face.clone() /> };
    let Face {
        name,
        tone,
        kind,
        keywords,
        flags,
        stats,
        squares,
        text,
        die,
        command,
        timing,
        ..
    } = face;
    let stat = |Figure { label, value, .. }| {
        view! {
            <div>
                <dt>{label}</dt>
                <dd>{value}</dd>
            </div>
        }
    };
    let square = |letter| view! { <span role="img" aria-label=square(letter) title=square(letter)></span> };
    let side = |Figure { label, value, .. }| {
        view! {
            <p class="squares">
                {label}{value.chars().take(3).filter(|letter| *letter != '?').map(square).collect_view()}
            </p>
        }
    };
    let flags = flags.map(|Figure { label, value, .. }| {
        view! {
            <span class="pennant" role="img" aria-label=format!("{label}: {value}") title=label>
                {value.clone()}
            </span>
        }
    });
    let strip = (die.is_some() || command.is_some()).then(|| {
        view! {
            <div class="strip">
                {die.map(|die| view! { <Die die timing /> })}
                <p>{command.map(|command| highlighted(&command, &marks))}</p>
            </div>
        }
    });
    view! {
        <article class="card" data-tone=tone.clone()>
            <div class="card-head">
                {flags} <div>
                    <p class="card-name">{highlighted(&name, &marks)}</p>
                    <p class="card-kind">{kind}</p>
                </div> <Emblem tone=tone.clone() />
            </div>
            {(!stats.is_empty()).then(|| view! { <dl class="stats">{stats.into_iter().map(stat).collect_view()}</dl> })}
            <div class="card-text">
                {keywords.map(|keywords| view! { <p class="keywords">{highlighted(&keywords, &marks)}</p> })}
                {squares.into_iter().map(side).collect_view()}
                {text.into_iter().map(|text| view! { <p>{highlighted(&text, &marks)}</p> }).collect_view()} {source}
            </div>
            {strip}
        </article>
    }
    .into_any()
}

pub fn highlighted(text: &str, marks: &[String]) -> AnyView {
    let stretch = |(text, is_match): (&str, bool)| {
        if is_match {
            view! { <mark>{text.to_owned()}</mark> }.into_any()
        } else {
            text.to_owned().into_any()
        }
    };
    marked(text, marks).into_iter().map(stretch).collect_view().into_any()
}

/// Where a card comes from, and how many the player owns.
#[component]
pub fn Source(face: Face) -> impl IntoView {
    let owned = (face.owned > 0).then(|| format!("{} owned · ", face.owned));
    view! {
        <span class="provenance" data-provenance=face.provenance.as_str() title=face.provenance.explanation()>
            {owned}
            {face.sources}
        </span>
    }
}

#[component]
pub fn Die(die: Figure, timing: &'static str) -> impl IntoView {
    view! {
        <span class="die" data-timing=timing role="img" aria-label=format!("Die {}", die.value)>
            {die.value.clone()}
        </span>
    }
}

/// A side's mark, so that sides differ in shape as well as in colour.
#[component]
pub fn Emblem(tone: String) -> impl IntoView {
    let outline = match tone.as_str() {
        "loyalist" | "uwc" => "M12 2 4 5v7c0 5 3.5 8.5 8 10 4.5-1.5 8-5 8-10V5zM8 13l4-4 4 4M8 17l4-4 4 4",
        "traitor" | "reich" => "M2 4h20L12 22zM13 4l-3 6 4 2-2 5",
        "sector" => "M12 2l9 5v10l-9 5-9-5V7zM12 8v8M8 12h8",
        _ => "M12 2l10 10-10 10L2 12zM8 12h8",
    };
    view! {
        <svg class="emblem" data-tone=tone viewBox="0 0 24 24" aria-hidden="true">
            <path d=outline />
        </svg>
    }
}
