//! The panels of a game on a map: the standings, a seat's sheet, the map's key and the game master's corrections.

use super::prompt::text_form;
use crate::{
    controls::Button,
    fields::field,
    map::describe,
    table::{
        actions::Form,
        frame::{panel, whole_log},
        viewing::{Panel, Viewing},
    },
};
use leptos::prelude::*;
use muster_engine::{
    log::Seat,
    map_game::{Chart, MapView, Section, Sheet, ShownSpace, Writing},
};
use muster_service::tables::MapTable;

pub fn buttons(viewing: &Viewing, view: &MapView, on_map: &MapTable) -> Vec<Button> {
    let mut buttons = vec![viewing.switch("Standings", Panel::Standings)];
    if !view.scene.sheets.is_empty() {
        buttons.push(viewing.switch(if on_map.has_game_master { "Sheet" } else { "Cards" }, Panel::Sheet));
    }
    buttons.push(viewing.switch("Log", Panel::Log));
    buttons
}

/// The sheet of `seat` comes first. `path` is the table's, if its sheets can be printed from there.
pub fn open_panel(viewing: &Viewing, view: &MapView, seat: Seat, path: Option<&str>) -> Option<AnyView> {
    Some(match viewing.panel? {
        Panel::Standings => panel("Standings", chart(&view.scene.chart)),
        Panel::Sheet if !view.scene.sheets.is_empty() => sheets(view, seat, path),
        Panel::Key => panel("Key to the map", key(view)),
        Panel::Log => whole_log(&view.log, view.news),
        _ => return None,
    })
}

pub fn chart(chart: &Chart) -> AnyView {
    let row = |cells: &Vec<String>| {
        view! {
            <tr>
                <th scope="row">{cells[0].clone()}</th>
                {cells[1..].iter().map(|cell| view! { <td>{cell.clone()}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <div class="sideways" tabindex="0" role="group" aria-label="The standings">
            <table class="standings">
                <thead>
                    <tr>
                        {chart
                            .columns
                            .iter()
                            .map(|&column| {
                                view! {
                                    <th scope="col">
                                        <span>{column}</span>
                                    </th>
                                }
                            })
                            .collect_view()}
                    </tr>
                </thead>
                <tbody>{chart.rows.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// The standings in the place of the log. A phone leaves that out.
pub fn standings_beside(view: &MapView) -> AnyView {
    view! { <div class="panel chronicle told">{chart(&view.scene.chart)}</div> }.into_any()
}

pub fn sections(sheet: &Sheet) -> AnyView {
    let section = |section: &Section| {
        view! {
            <div class="sheet-section">
                <h3>{section.title}</h3>
                <ul>{section.lines.iter().map(|line| view! { <li>{line.clone()}</li> }).collect_view()}</ul>
            </div>
        }
    };
    sheet
        .sections
        .iter()
        .filter(|section| !section.lines.is_empty())
        .map(section)
        .collect_view()
        .into_any()
}

fn sheets(view: &MapView, seat: Seat, path: Option<&str>) -> AnyView {
    let mut sheets: Vec<&Sheet> = view.scene.sheets.iter().collect();
    sheets.sort_by_key(|sheet| sheet.seat != seat);
    let own = sheets.remove(0);
    let link = |label: &'static str, which: String, path: &str| {
        view! {
            <a class="button" href=field("sheet", which).at(path)>
                {label}
            </a>
        }
    };
    let links = path.map(|path| {
        view! {
            <div class="row">
                {link("Print this sheet", own.seat.to_string(), path)}
                {(!sheets.is_empty()).then(|| link("Print all sheets", "all".to_owned(), path))}
            </div>
        }
    });
    let other = |sheet: &&Sheet| {
        view! {
            <details>
                <summary>{sheet.title.clone()}</summary>
                {sections(sheet)}
            </details>
        }
    };
    let is_empty = own.sections.iter().all(|section| section.lines.is_empty());
    let nothing = is_empty.then(|| view! { <p class="hint">"There is nothing here yet."</p> });
    panel(
        own.title.clone(),
        (sections(own), nothing, links, sheets.iter().map(other).collect_view()),
    )
}

fn key(view: &MapView) -> AnyView {
    let scene = &view.scene;
    let space = |(place, space): (usize, &ShownSpace)| {
        let ends = scene
            .map
            .routes
            .iter()
            .filter(|route| route.ends.contains(&place))
            .flat_map(|route| route.ends);
        let neighbours: Vec<&str> = ends
            .filter(|&end| end != place)
            .map(|end| scene.map.spaces[end].name.as_str())
            .collect();
        view! {
            <li>
                <strong>{space.name.clone()}". "</strong>
                {format!("{} It borders {}.", describe(scene, space).join(" "), neighbours.join(", "))}
            </li>
        }
    };
    view! {
        <p>
            "Drag the map to move it. Pinch, scroll or press + and − to zoom. Each force shows its owner's letter and its number of units."
        </p>
        <p>"A ring marks the spaces that you can tap next, and a dot those that have changed since your last move."</p>
        {scene.map.key.iter().map(|line| view! { <p>{line.clone()}</p> }).collect_view()}
        <h3>"Every space"</h3>
        <ul class="log">{scene.map.spaces.iter().enumerate().map(space).collect_view()}</ul>
    }
    .into_any()
}

pub fn corrections(writing: &Writing) -> AnyView {
    let advice = view! {
        <p class="hint">
            "A correction costs nothing and ignores whose turn it is. It is marked in the log, and can be undone."
        </p>
    };
    panel(
        "Correct the game",
        (advice, text_form("corrections", writing, Form::Correct, true, 3)),
    )
}
