//! The pages that only the server draws: the tables, the odds, the collection, the manual and the first page. They add
//! nothing to what the browser downloads, and a seat's browser is sent nothing but what it shows.
//!
//! This crate is internal to Muster.
#![recursion_limit = "256"]

mod collection;
mod controls;
mod fields;
mod home;
mod manual;
mod map;
mod map_form;
mod odds;
mod photograph;
mod playtest_form;
mod table;

pub use manual::picture as manual_picture;
pub use table::access_at;

use fields::Fields;
use leptos::prelude::*;
use muster_model::{Failure, FailureKind};
use muster_service::Muster;
use muster_ui::internal::{Alert, Drawn, PageRequest};

/// The URLs at which the server can be reached.
#[derive(Clone, Debug)]
pub struct Reach {
    pub from_this_computer: String,
    pub from_other_devices: Vec<String>,
}

/// One request for a page.
struct Visit<'a> {
    muster: &'a Muster,
    reach: &'a dyn Fn() -> Reach,
    path: &'a str,
    query: Fields,
    state: Fields,
    action: Fields,
}

/// Carries out a request's action, and draws its page. It fails only if asking again may give another answer.
pub fn draw(muster: &Muster, reach: &dyn Fn() -> Reach, request: &PageRequest) -> Result<Drawn, Failure> {
    let visit = Visit {
        muster,
        reach,
        path: &request.path,
        query: Fields::read(&request.query),
        state: Fields::read(&request.state),
        action: Fields::read(&request.action),
    };
    let segments: Vec<&str> = request.path.split('/').filter(|segment| !segment.is_empty()).collect();
    let drawn = match segments[..] {
        [] => home::draw(&visit),
        ["collection"] => collection::draw(&visit),
        ["manual"] => Ok(manual::contents()),
        ["manual", name] => manual::chapter(name),
        ["odds"] => odds::draw(&visit, ""),
        ["odds", id] => odds::draw(&visit, id),
        ["photograph"] => photograph::draw(&visit),
        ["playtest"] => playtest_form::draw(&visit),
        ["play", "map"] => map_form::draw(&visit),
        ["play", id, "replay"] => table::replay::draw(&visit, id.parse().unwrap_or(0)),
        _ => access_at(&request.path).and_then(|access| table::draw(&visit, &access)),
    };
    drawn.or_else(|failure| match failure.kind {
        FailureKind::Unavailable => Err(failure),
        _ => Ok(page(
            "Cannot be opened",
            view! {
                <h1>"This cannot be opened"</h1>
                <Alert failure />
            }
            .into_any(),
        )),
    })
}

fn page(title: impl Into<String>, contents: AnyView) -> Drawn {
    Drawn {
        title: title.into(),
        html: contents.to_html(),
        ..Drawn::default()
    }
}

/// Sends the browser to another page.
fn redirect(address: String) -> Drawn {
    Drawn {
        address: Some(address),
        ..Drawn::default()
    }
}

fn no_such_page() -> Failure {
    Failure::new(FailureKind::NotFound, "there is no such page")
}
