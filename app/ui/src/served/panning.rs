//! Pans and zooms a map. The map scrolls within its box, and its width is a style of the page's root, which no patch touches.

use super::session::Session;
use crate::parts::{on_window, target_within};
use leptos::{ev, prelude::*};
use web_sys::{Element, MouseEvent, PointerEvent, WheelEvent};

const MAP: &str = "[data-map]";
/// A press that moves less than this many pixels is a tap.
const LEAST_DRAG: f64 = 8.0;
const MAX_WIDTH: f64 = 6_000.0;
/// A space is brought to the middle if it is nearer than this to the edge of the box, in pixels.
const EDGE: f64 = 30.0;

type Point = [f64; 2];

fn point_of(event: &MouseEvent) -> Point {
    [event.client_x().into(), event.client_y().into()]
}

fn distance(one: Point, other: Point) -> f64 {
    (one[0] - other[0]).hypot(one[1] - other[1])
}

fn middle_of(element: &Element) -> Point {
    let edges = element.get_bounding_client_rect();
    [edges.left() + edges.width() / 2.0, edges.top() + edges.height() / 2.0]
}

pub fn install(session: Session) {
    // Each pointer that is down, with its id and where it last was.
    let pointers = StoredValue::new(Vec::<(i32, Point)>::new());
    on_window(ev::pointerdown, move |event| {
        if event.button() == 0 && target_within(&event, MAP).is_some() {
            pointers.update_value(|pointers| pointers.push((event.pointer_id(), point_of(&event))));
        }
    });
    on_window(ev::pointermove, move |event| {
        pointers.update_value(|pointers| {
            follow(session, pointers, &event);
        });
    });
    let release = move |event: PointerEvent| {
        pointers.update_value(|pointers| pointers.retain(|(id, _)| *id != event.pointer_id()));
        if let Some(root) = session.root()
            && pointers.read_value().is_empty()
        {
            drop(root.remove_attribute("data-panning"));
        }
    };
    on_window(ev::pointerup, release);
    on_window(ev::pointercancel, release);
}

/// One pointer drags the map, and two pinch it. Meanwhile its spaces take no clicks.
fn follow(session: Session, pointers: &mut [(i32, Point)], event: &PointerEvent) -> Option<()> {
    let moved = pointers.iter().position(|(id, _)| *id == event.pointer_id())?;
    let before = pointers[moved].1;
    let now = point_of(event);
    let root = session.root()?;
    if !root.has_attribute("data-panning") && distance(before, now) < LEAST_DRAG {
        return None;
    }
    drop(root.set_attribute("data-panning", ""));
    pointers[moved].1 = now;
    match pointers.iter().find(|(id, _)| *id != event.pointer_id()) {
        Some(&(_, other)) => zoom(
            session,
            distance(now, other) / distance(before, other).max(1.0),
            Some(other),
        ),
        None => {
            session
                .find(MAP)?
                .scroll_by_with_x_and_y(before[0] - now[0], before[1] - now[1]);
            Some(())
        }
    }
}

pub fn turn_wheel(session: Session, event: &WheelEvent) {
    if target_within(event, MAP).is_some() && event.delta_y() != 0.0 {
        event.prevent_default();
        zoom(
            session,
            0.995_f64.powf(event.delta_y().clamp(-40.0, 40.0)),
            Some(point_of(event)),
        );
    }
}

/// `way` is the value of a button's `data-zoom`.
pub fn press_zoom(session: Session, way: &str) -> Option<()> {
    let factor = match way {
        "in" => 1.4,
        "out" => 1.0 / 1.4,
        _ => 0.0,
    };
    zoom(session, factor, None)
}

/// Keeps the point of the map that is at `fixed` there, or else the one in the middle. The map never gets smaller than its box.
fn zoom(session: Session, factor: f64, fixed: Option<Point>) -> Option<()> {
    let map = session.find(MAP)?;
    let picture = map.first_element_child()?;
    let [x, y] = fixed.unwrap_or_else(|| middle_of(&map));
    let before = picture.get_bounding_client_rect();
    let whole =
        f64::from(map.offset_width()).min(f64::from(map.offset_height()) * before.width() / before.height()) - 1.0;
    let width = (before.width() * factor).min(MAX_WIDTH).max(whole);
    session
        .root()?
        .set_attribute("style", &format!("--map-width:{}px", width as i32))
        .ok()?;
    let after = picture.get_bounding_client_rect();
    let grown = after.width() / before.width();
    map.scroll_by_with_x_and_y(
        after.left() + (x - before.left()) * grown - x,
        after.top() + (y - before.top()) * grown - y,
    );
    Some(())
}

/// Brings the space that the page has marked into view. On a new page it goes to the middle.
pub fn centre(session: Session, is_new_page: bool) -> Option<()> {
    let map = session.find(MAP)?;
    let [x, y] = middle_of(&map.query_selector("[data-centre]").ok()??);
    let [middle_x, middle_y] = middle_of(&map);
    let is_hidden = |offset: f64, size: i32| offset.abs() > f64::from(size) / 2.0 - EDGE;
    if is_new_page || is_hidden(x - middle_x, map.client_width()) || is_hidden(y - middle_y, map.client_height()) {
        map.scroll_by_with_x_and_y(x - middle_x, y - middle_y);
    }
    Some(())
}
