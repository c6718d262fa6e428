//! Stops a double click or a held Enter key from doing the same thing twice.

use super::browser::{on_window_capture, target_within};
use leptos::ev::{Event, KeyboardEvent, MouseEvent};

/// The CSS selector of the controls that may be pressed several times in quick succession. A button opts in with
/// `data-repeats`.
const REPEATABLE: &str = "[data-repeats], label, summary";

/// Drops the second click of a double click, and the repeats of a held Enter. By then something else may lie under the
/// pointer or have the focus.
pub fn ignore_repeated_presses() {
    let mut last_clicked = None;
    on_window_capture("click", move |event: MouseEvent| {
        let clicked = name_of_repeatable(&event);
        if event.detail() <= 1 {
            last_clicked = clicked;
        } else if clicked.is_none() || clicked != last_clicked {
            cancel(&event);
        }
    });
    on_window_capture("mousedown", |event: MouseEvent| {
        // The second click would take the focus from Cancel, in a dialog that the first click opened.
        if event.detail() > 1 && target_within(&event, "dialog").is_some() {
            event.prevent_default();
        }
    });
    on_window_capture("keydown", |event: KeyboardEvent| {
        if event.repeat() && event.key() == "Enter" && target_within(&event, "textarea").is_none() {
            cancel(&event);
        }
    });
}

/// Returns the action or else the name of the repeatable control that was pressed. Controls are compared by that,
/// because their elements may have been redrawn.
fn name_of_repeatable(event: &Event) -> Option<String> {
    let control = target_within(event, REPEATABLE)?;
    let named = ["data-do", "aria-label"]
        .into_iter()
        .find_map(|name| control.get_attribute(name));
    named.or_else(|| control.text_content())
}

fn cancel(event: &Event) {
    event.prevent_default();
    event.stop_immediate_propagation();
}
