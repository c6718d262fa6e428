//! The table for a game on a map.

mod narrowing;
mod panels;
mod printing;
mod prompt;
mod replay;

pub use printing::printed_sheets;
pub use replay::replay;

use super::{
    Table,
    frame::{self, Frame},
    viewing::{Panel, Viewing},
};
use crate::{
    controls::row,
    map::{MapPicture, mark},
};
use leptos::prelude::*;
use muster_engine::{
    Line,
    map_game::{MapView, Party},
};
use muster_service::tables::{Company, MapTable};
use narrowing::Narrowed;

/// Drops what held only for an earlier step. `is_own_move` is false if it is someone else who has moved.
pub fn move_on(viewing: &mut Viewing, table: &MapTable, is_own_move: bool) {
    // Teams give their orders at the same time, so one's move should not disturb another.
    if table.has_game_master && !is_own_move {
        return;
    }
    viewing.spaces.clear();
    viewing.group = None;
    if table.is_game_master && table.view.prompt.is_none() {
        viewing.team = table.view.waiting_for.first().copied().or(viewing.team);
    }
}

/// The view with nothing in it that only its seat may know.
fn covered(view: &MapView) -> MapView {
    let is_open = |line: &&Line| line.secret_to.is_none();
    let mut covered = MapView {
        prompt: None,
        news: view.log.iter().take(view.news).filter(is_open).count(),
        log: view.log.iter().filter(is_open).cloned().collect(),
        ..view.clone()
    };
    covered.scene.sheets.clear();
    covered
}

pub(super) fn draw(table: &Table, on_map: &MapTable) -> AnyView {
    let viewing = table.viewing;
    let is_another_persons_turn =
        table.view.company == Company::AtThisScreen && viewing.seated != Some(table.view.seat);
    let is_covered = is_another_persons_turn && !on_map.is_companion && !on_map.view.is_over;
    let view = &if is_covered {
        covered(&on_map.view)
    } else {
        on_map.view.clone()
    };
    let narrowed = Narrowed::new(view, viewing);
    let mut buttons = panels::buttons(viewing, view, on_map);
    if !table.view.links.is_empty() {
        buttons.push(viewing.switch("Links", Panel::Links));
    }
    buttons.extend(frame::notes_button(viewing, table.view.notes.len()));
    let panel = match viewing.panel {
        Some(Panel::Notes) => Some(frame::panel("Notes", frame::notes(&table.view.notes))),
        Some(Panel::ByHand) if on_map.is_game_master => view.correcting.as_ref().map(panels::corrections),
        _ => panels::open_panel(viewing, view, table.view.seat, Some(table.visit.path)),
    };
    Frame {
        title: table.view.title.clone(),
        stage: view.scene.stage.clone(),
        is_owner: table.view.is_owner,
        step: view.step,
        buttons: row(buttons),
        board: board(view, viewing, &narrowed, is_covered),
        prompt: if is_covered {
            prompt::hand_over(table, view)
        } else {
            prompt::draw(table, on_map, &narrowed)
        },
        panel: panel.or_else(|| table.common_panel(&view.log, view.news)),
        log: if on_map.is_companion {
            panels::standings_beside(view)
        } else {
            frame::latest_lines(&view.log, view.news)
        },
    }
    .view()
}

/// The parties with their scores, and the map. A covered map is a new one, because how the last player left it could give
/// away what they were looking at.
fn board(view: &MapView, viewing: &Viewing, narrowed: &Narrowed, is_covered: bool) -> AnyView {
    let party = |party: &Party| {
        view! { <li>{mark(party)} <strong>{party.name.clone()}</strong> <span>{party.summary.clone()}</span></li> }
    };
    let picture = MapPicture {
        scene: &view.scene,
        usable: &narrowed.usable_spaces(),
        selected: &narrowed.marked_spaces(),
        changed: &view.changed,
        centre: narrowed.centre(),
        tap: &|space| narrowed.tap(space).to_string(),
    };
    let key = viewing.switch("Key", Panel::Key);
    view! {
        <div class="play-area on-map" data-version=is_covered.then_some("covered")>
            <ul class="parties" tabindex="0" aria-label="Scores">
                {view.scene.parties.iter().map(party).collect_view()}
            </ul>
            {picture.view()}
            <div class="row map-key">{key.view()}</div>
        </div>
    }
    .into_any()
}
