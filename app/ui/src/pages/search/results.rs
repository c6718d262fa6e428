//! What a search found: its filters, and the cards as faces or as a table.

use super::Form;
use crate::parts::*;
use leptos::prelude::*;
use muster_card_data::{Card, Game, text::counted};
use muster_model::{face::Face, search::*};

pub fn show(games: &[Game], found: Found, form: Form, filters_open: RwSignal<bool>) -> AnyView {
    let Found {
        total,
        cards,
        suggestions,
        did_you_mean,
        as_keyword,
        hidden,
        marks,
        filters,
        ..
    } = found;
    let face = |card: &Card| Some(Face::of(games.iter().find(|game| game.id == card.game)?, card));
    let faces: Vec<Face> = cards.iter().chain(&suggestions).filter_map(face).collect();
    let columns = number_columns(&faces);
    let more = cards.len() < total;
    let options = orders(&columns, &form.sort.read_untracked());
    let hidden = (hidden > 0).then(|| format!(", and {} hidden", counted(hidden as u64, "practice card")));
    let advice = match (total, did_you_mean) {
        (0, Some(query)) => view! {
            <p class="notice" id="did-you-mean">
                "No card matches. Did you mean "
                <a href=untrack(|| form.with("q", &query))>{query.clone()}</a>
                "? These are close."
            </p>
        }
        .into_any(),
        (0, None) => view! { <p class="empty">"No card matches. Every term must hold, so try fewer."</p> }.into_any(),
        _ => ().into_any(),
    };
    let view_link = move |view: &'static str, label: &'static str| {
        view! {
            <a
                class="button"
                data-noscroll
                href=move || form.with("view", view)
                data-chosen=move || (*form.view.read() == view).then_some("")
            >
                {label}
            </a>
        }
    };
    let has_filters = !filters.is_empty();
    view! {
        <div class="finder" class:unfiltered=!has_filters>
            <div class="row summary">
                <p class="total grow" role="status">
                    {counted(total as u64, "card")}
                    {hidden}
                </p>
                <button
                    class="narrow-only needs-code"
                    hidden=!has_filters
                    aria-expanded=move || filters_open.get().to_string()
                    on:click=move |_| filters_open.update(|open| *open = !*open)
                >
                    "Filters"
                </button>
                <div class="inline needs-code">
                    <Choice label="Sort" name="sort" options value=form.sort />
                </div>
                <nav class="segments" aria-label="View">
                    {view_link("", "Cards")}
                    {view_link("table", "Table")}
                </nav>
            </div>
            <nav class="filters" class:open=move || filters_open.get() aria-label="Filters">
                {filters.into_iter().map(|offered| filter(offered, form)).collect_view()}
            </nav>
            <div class="stack">
                {as_keyword
                    .map(|(query, total)| {
                        view! {
                            <p class="hint">
                                "Plain words look in names and text. "
                                <a href=untrack(|| form.with("q", &query))>{query.clone()}</a>
                                {format!(" finds {}.", counted(total as u64, "card"))}
                            </p>
                        }
                    })} {advice}
                {move || {
                    if *form.view.read() == "table" {
                        table(&faces, &columns, &marks, form)
                    } else {
                        grid(&faces, &marks)
                    }
                }}
                {more
                    .then(|| {
                        view! {
                            <p class="empty needs-code">
                                <button on:click=move |_| form.show_more()>"Show more"</button>
                            </p>
                        }
                    })}
            </div>
        </div>
    }
    .into_any()
}

fn filter(Filter { label, options }: Filter, form: Form) -> AnyView {
    let option = move |FilterOption {
                           label,
                           count,
                           chosen,
                           query,
                           ..
                       }| {
        view! {
            <li>
                <a class="chip" data-noscroll href=move || form.with("q", &query) data-chosen=chosen.then_some("")>
                    {label}
                    " "
                    <small>{count}</small>
                    {chosen.then(|| view! { <span class="unseen">", chosen"</span> })}
                </a>
            </li>
        }
    };
    let (minor, major): (Vec<_>, Vec<_>) = options.into_iter().partition(|option| option.minor);
    let list = move |options: Vec<FilterOption>| view! { <ul class="row">{options.into_iter().map(option).collect_view()}</ul> };
    let more = (!minor.is_empty()).then(|| {
        view! {
            <details>
                <summary class="hint">{format!("{} more", minor.len())}</summary>
                {list(minor.clone())}
            </details>
        }
    });
    view! {
        <section>
            <h2>{label}</h2>
            {list(major)}
            {more}
        </section>
    }
    .into_any()
}

fn grid(faces: &[Face], marks: &[String]) -> AnyView {
    let tile = |face: &Face| {
        view! {
            <li>
                <a href=face.address.clone()>
                    <CardFace face=face.clone() marks=marks.to_vec() />
                </a>
            </li>
        }
    };
    view! { <ul class="card-grid">{faces.iter().map(tile).collect_view()}</ul> }.into_any()
}

fn table(faces: &[Face], columns: &[(String, String)], marks: &[String], form: Form) -> AnyView {
    let heading = |key: &str, label: &str, first: String| {
        let sort = form.sort.get();
        let order =
            (sort.trim_start_matches('-') == key).then_some(if sort == key { "ascending" } else { "descending" });
        let next = match order {
            Some("ascending") => format!("-{key}"),
            Some(_) => key.to_owned(),
            None => first,
        };
        view! {
            <th scope="col" aria-sort=order>
                <a data-noscroll href=form.with("sort", &next)>
                    {label.to_owned()}
                </a>
            </th>
        }
    };
    let row = |face: &Face| {
        let number = |(key, _): &(String, String)| view! { <td class="number">{face.figures().find(|figure| figure.key == *key).map(|figure| figure.value.clone())}</td> };
        let texts = face
            .keywords
            .iter()
            .map(|text| (text, "keywords"))
            .chain(face.text.iter().map(|text| (text, "")))
            .chain(face.command.iter().map(|text| (text, "command")));
        view! {
            <tr data-tone=face.tone.clone()>
                <th scope="row">
                    <a href=face.address.clone()>{highlighted(&face.name, marks)}</a>
                    <p class="hint">{face.kind.clone()}</p>
                </th>
                {columns.iter().map(number).collect_view()}
                <td class="texts">
                    {texts.map(|(text, class)| view! { <p class=class>{highlighted(text, marks)}</p> }).collect_view()}
                </td>
                <td>
                    <Source face=face.clone() />
                </td>
            </tr>
        }
    };
    view! {
        <div class="sideways panel" tabindex="0" hidden=faces.is_empty()>
            <table class="card-table">
                <thead>
                    <tr>
                        {heading("name", "Name", "name".to_owned())}
                        {columns.iter().map(|(key, label)| heading(key, label, format!("-{key}"))).collect_view()}
                        <th scope="col">"Text"</th><th scope="col">"Source"</th>
                    </tr>
                </thead>
                <tbody>{faces.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
