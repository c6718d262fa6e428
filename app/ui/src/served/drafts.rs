//! Keeps what is being written in a box under `data-draft`, through a reload and while the page shows another box.

use super::session::Session;
use crate::parts::{forget, on_window, recall, store, target_within};
use leptos::{ev, prelude::window, wasm_bindgen::JsCast};
use web_sys::{Element, HtmlTextAreaElement};

const BOX: &str = ".served [data-draft] textarea";

/// `element` is the box or its form.
fn key_of(element: &Element) -> Option<String> {
    let name = element.closest("[data-draft]").ok()??.get_attribute("data-draft")?;
    Some(format!("draft {} {name}", window().location().pathname().ok()?))
}

pub fn install() {
    on_window(ev::input, |event| {
        if let Some(text_box) = target_within(&event, BOX)
            && let Some(key) = key_of(&text_box)
        {
            store(&key, text_box.unchecked_into::<HtmlTextAreaElement>().value());
        }
    });
}

/// Drops the draft of a form that has been sent.
pub fn discard(form: &Element) {
    if let Some(key) = key_of(form) {
        forget(&key);
    }
}

pub fn restore(session: Session) -> Option<()> {
    let text_box: HtmlTextAreaElement = session.find(BOX)?.unchecked_into();
    if text_box.value().is_empty() {
        text_box.set_value(&recall(&key_of(&text_box)?)?);
    }
    Some(())
}
