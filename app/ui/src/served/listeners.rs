//! Turns the clicks, keys and forms of a served page into steps for its session.

use super::{
    panning,
    session::{Session, Step},
};
use crate::parts::{copy_text, focus_is_in, on_window, plain_key, target_within};
use leptos::{ev, prelude::*, wasm_bindgen::JsCast};
use send_wrapper::SendWrapper;
use web_sys::{Element, FormData, HtmlFormElement, HtmlInputElement, PointerEvent, UrlSearchParams};

const CONTROLS: &str =
    ".served :is([data-do], [data-look], [data-adds], [data-copy], [data-zoom], [data-print]):not(form)";

pub fn install(session: Session) {
    on_window(ev::click, move |event| {
        if let Some(control) = target_within(&event, CONTROLS) {
            let is_touch = event
                .dyn_ref::<PointerEvent>()
                .is_some_and(|event| event.pointer_type() == "touch");
            press(session, &control, is_touch);
        }
    });
    on_window(ev::submit, move |event| {
        if let Some(form) = target_within(&event, ".served form:is([data-do], [data-look])") {
            event.prevent_default();
            submit(session, form, event.submitter().as_deref());
        }
    });
    on_window(ev::input, move |event| {
        target_within(&event, ".served form[data-live][data-look]")
            .filter(|_| target_within(&event, "select").is_none())
            .map(|form| submit(session, form, None));
    });
    on_window(ev::change, move |event| {
        let is_menu = target_within(&event, "select").is_some();
        let forms = if is_menu {
            ".served form[data-live]"
        } else {
            ".served form[data-live][data-do]"
        };
        target_within(&event, forms).map(|form| submit(session, form, None));
    });
    on_window(ev::keydown, move |event| {
        if event.key() == "Enter"
            && !event.shift_key()
            && !event.is_composing()
            && target_within(&event, "textarea, select").is_some()
            && let Some(form) = target_within(&event, ".served form[data-enter]")
        {
            event.prevent_default();
            submit(session, form, None);
        }
        let key = match plain_key(&event).as_deref() {
            // These press the control that has the focus.
            Some("Enter" | " ") if focus_is_in("a, button, summary, input") => return,
            Some(" ") => "enter".to_owned(),
            Some(key) => key.to_lowercase(),
            None => return,
        };
        let control = control_of_key(session, &key);
        if control.is_some() {
            event.prevent_default();
        }
        if session.is_busy.get_untracked() && !session.is_changing() {
            session.send(Step::Key(key));
        } else if let Some(control) = control {
            press(session, &control, false);
        }
    });
}

fn control_of_key(session: Session, key: &str) -> Option<Element> {
    session.find(&format!("[data-key='{key}']:enabled")).map(Into::into)
}

pub fn press_key(session: Session, key: &str) -> Option<()> {
    press(session, &control_of_key(session, key)?, false)
}

pub fn press(session: Session, control: &Element, is_touch: bool) -> Option<()> {
    let attribute = |name| control.get_attribute(name);
    if let Some(text) = attribute("data-copy") {
        let control = control.clone();
        copy_text(text, move || control.set_text_content(Some("Copied")));
    } else if let Some(way) = attribute("data-zoom") {
        panning::press_zoom(session, &way);
    } else if attribute("data-print").is_some() {
        drop(window().print());
    } else if let Some(change) = attribute("data-adds") {
        let input: HtmlInputElement = control
            .parent_element()?
            .query_selector("input")
            .ok()??
            .unchecked_into();
        let number = input
            .value()
            .trim()
            .parse::<i32>()
            .unwrap_or(0)
            .saturating_add(change.parse().ok()?);
        let least = input.min().parse().unwrap_or(0);
        input.set_value(&number.max(least).to_string());
        submit(session, control.closest("form[data-live]").ok()??, None);
    } else if session.is_changing() && attribute("data-repeats").is_none() {
        return None;
    } else if let Some(action) = attribute("data-tap").filter(|_| is_touch).or(attribute("data-look")) {
        session.send(Step::Look(action));
    } else {
        session.send(Step::Change(attribute("data-do")?, None));
    }
    Some(())
}

/// Sends a form's own action with its fields, and those of the button that submitted it.
fn submit(session: Session, form: Element, button: Option<&Element>) -> Option<()> {
    let form: HtmlFormElement = form.unchecked_into();
    let data = FormData::new_with_form(&form).ok()?;
    let fields = UrlSearchParams::new_with_str_sequence_sequence(&data).ok()?;
    if let Some((name, value)) =
        button.and_then(|button| button.get_attribute("name").zip(button.get_attribute("value")))
    {
        fields.append(&name, &value);
    }
    let action = |own: String| format!("{own}&{}", String::from(fields.to_string()));
    if let Some(own) = form.get_attribute("data-look") {
        session.send(Step::Fill(action(own)));
    } else if form.has_attribute("data-live") || !session.is_changing() {
        session.send(Step::Change(
            action(form.get_attribute("data-do")?),
            Some(SendWrapper::new(form)),
        ));
    }
    Some(())
}
