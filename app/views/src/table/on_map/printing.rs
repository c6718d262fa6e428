//! The page on which sheets are printed, one to a sheet of paper. Its address names a seat, or all that the viewer may read.

use super::panels::sections;
use crate::{Visit, no_such_page, page};
use leptos::prelude::*;
use muster_engine::map_game::Sheet;
use muster_model::Failure;
use muster_service::tables::{Access, Looking, Scene};
use muster_ui::internal::Drawn;

pub fn printed_sheets(visit: &Visit, access: &Access) -> Result<Drawn, Failure> {
    let table = visit.muster.table_view(access, Looking::default())?;
    let Scene::Map(on_map) = &table.scene else {
        return Err(no_such_page());
    };
    let scene = &on_map.view.scene;
    let wanted = visit.query.text("sheet");
    let sheets: Vec<&Sheet> = scene
        .sheets
        .iter()
        .filter(|sheet| wanted == "all" || wanted == sheet.seat.to_string())
        .collect();
    if sheets.is_empty() {
        return Err(no_such_page());
    }
    let printed = |sheet: &&Sheet| {
        view! {
            <article class="panel state-sheet">
                <header>
                    <h2>{sheet.title.clone()}</h2>
                    <p class="hint">{format!("{} · {}", table.title, scene.stage)}</p>
                </header>
                <div>{sections(sheet)}</div>
            </article>
        }
    };
    let contents = view! {
        <header class="page-head screen-only">
            <h1 class="grow">"Sheets to print"</h1>
            <a class="button" href=visit.path.to_owned()>
                "Back to the game"
            </a>
            <button class="primary" data-print>
                "Print"
            </button>
        </header>
        <div class="stack state-sheets">{sheets.iter().map(printed).collect_view()}</div>
    };
    Ok(page("Sheets to print", contents.into_any()))
}
