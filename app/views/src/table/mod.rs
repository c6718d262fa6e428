//! The page of a table, for its owner or for the holder of a seat's link.

mod actions;
mod board;
mod by_hand;
mod frame;
mod links;
mod on_map;
mod playtest;
mod playtest_panel;
mod prompt;
pub mod replay;
mod ruled;
mod terms;
mod timeline;
mod viewing;
mod waiting;

use crate::{Visit, fields::Fields, no_such_page, page};
use muster_model::{Failure, FailureKind};
use muster_service::tables::{Access, Company, Scene, TableMove, TableView};
use muster_ui::internal::Drawn;
use viewing::Viewing;

/// Who is asking for the table at `path`.
pub fn access_at(path: &str) -> Result<Access, Failure> {
    match path.trim_matches('/').split_once('/') {
        Some(("play", id)) => Ok(Access::Owner(id.parse().unwrap_or(0))),
        Some(("seat", token)) => Ok(Access::Seat(token.to_owned())),
        _ => Err(no_such_page()),
    }
}

/// All that a table's page is drawn from.
struct Table<'a> {
    visit: &'a Visit<'a>,
    access: &'a Access,
    view: &'a TableView,
    viewing: &'a Viewing,
}

impl Table<'_> {
    /// The action of a move that holds only for this step of the game.
    fn action(&self, made: &TableMove) -> Fields {
        actions::of_move(made).with("step", self.view.step)
    }
}

pub(crate) fn draw(visit: &Visit, access: &Access) -> Result<Drawn, Failure> {
    if visit.query.has("sheet") {
        return on_map::printed_sheets(visit, access);
    }
    let before = Viewing::read(if visit.state.is_empty() {
        &visit.query
    } else {
        &visit.state
    });
    let fields = before.fields().under(&visit.action);
    let refusal = match actions::carry_out(visit.muster, access, &fields) {
        Err(failure) if failure.kind == FailureKind::Unavailable => return Err(failure),
        outcome => outcome.err(),
    };
    let mut viewing = Viewing::read(&fields);
    let mut view = visit.muster.table_view(access, viewing.looking())?;
    if viewing.step.is_some_and(|step| step != view.step) {
        let looking = viewing.looking();
        viewing.move_on();
        if let Scene::Map(scene) = &view.scene {
            on_map::move_on(&mut viewing, scene, !visit.action.is_empty());
        }
        // A move that leaves its card where it is can keep the card selected.
        viewing.card = visit.action.get("keep");
        if viewing.looking() != looking {
            view = visit.muster.table_view(access, viewing.looking())?;
        }
    }
    viewing.note(&view);
    let table = Table {
        visit,
        access,
        view: &view,
        viewing: &viewing,
    };
    let contents = match &view.scene {
        Scene::Waiting(scene) => waiting::draw(&table, scene),
        Scene::Ruled(scene) => ruled::draw(&table, scene),
        Scene::Map(scene) => on_map::draw(&table, scene),
        Scene::Playtest(scene) => playtest::draw(&table, scene),
    };
    let has_game_master = matches!(&view.scene, Scene::Map(scene) if scene.has_game_master);
    let is_shared = has_game_master || view.company == Company::Elsewhere;
    Ok(Drawn {
        state: viewing.fields().to_string(),
        address: Some(visit.path.to_owned()),
        revision: is_shared.then_some(view.revision),
        refusal,
        ..page(view.title.clone(), contents)
    })
}
