//! Dragging with a mouse on a served page. On a touch screen a drag scrolls, so the page offers taps as well.

use super::session::{Session, Step};
use crate::parts::{on_window, target_within};
use leptos::{ev, prelude::*};

/// A press that moves less than this many pixels is a click.
const LEAST_DRAG: i32 = 6;
const DRAGGED: &str = "[data-dragged]";

pub fn install(session: Session) {
    let pressed_at = StoredValue::new(None);
    on_window(ev::pointerdown, move |event| {
        if event.pointer_type() == "mouse"
            && event.button() == 0
            && let Some(dragged) = target_within(&event, ".served [data-drag]")
        {
            drop(dragged.set_attribute("data-dragged", ""));
            pressed_at.set_value(Some((event.client_x(), event.client_y())));
        }
    });
    on_window(ev::pointermove, move |event| {
        let Some(((x, y), dragged)) = pressed_at.get_value().and_then(|at| Some((at, session.find(DRAGGED)?))) else {
            return;
        };
        if dragged.has_attribute("style") || (event.client_x() - x).abs() + (event.client_y() - y).abs() >= LEAST_DRAG {
            drop(dragged.set_attribute(
                "style",
                &format!("left:{}px;top:{}px", event.client_x(), event.client_y()),
            ));
        }
    });
    on_window(ev::pointerup, move |event| {
        pressed_at.set_value(None);
        let Some(dragged) = session.find(DRAGGED) else { return };
        let has_moved = dragged.has_attribute("style");
        drop((
            dragged.remove_attribute("data-dragged"),
            dragged.remove_attribute("style"),
        ));
        let Some(place) = target_within(&event, ".served [data-drop]").filter(|_| has_moved) else {
            return;
        };
        let edges = place.get_bounding_client_rect();
        // These are thousandths of the way across and down.
        let x = (1e3 * (f64::from(event.client_x()) - edges.left()) / edges.width()) as i32;
        let y = (1e3 * (f64::from(event.client_y()) - edges.top()) / edges.height()) as i32;
        if let Some((action, own)) = place.get_attribute("data-drop").zip(dragged.get_attribute("data-drag")) {
            session.send(Step::Change(format!("{action}&{own}&x={x}&y={y}"), None));
        }
    });
}
