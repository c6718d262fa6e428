//! Brings a served page up to date in place, so that what has not changed keeps its focus, scrolling and typed text.

use leptos::{
    prelude::document,
    wasm_bindgen::{JsCast, JsValue},
};
use web_sys::{Element, Node};

/// Controls take their values from `html` only if `sets_values`. While more is being sent, those are out of date.
pub fn children_from_html(root: &Element, html: &str, sets_values: bool) {
    if let Ok(new) = document().create_element("div") {
        new.set_inner_html(html);
        children(root, &new, sets_values);
    }
}

fn children(old: &Node, new: &Node, sets_values: bool) {
    let mut old_child = old.first_child();
    let mut new_child = new.first_child();
    while let Some(wanted) = new_child {
        new_child = wanted.next_sibling();
        let Some(present) = old_child.take() else {
            drop(old.append_child(&wanted));
            continue;
        };
        old_child = present.next_sibling();
        match (present.dyn_ref::<Element>(), wanted.dyn_ref::<Element>()) {
            _ if present.is_equal_node(Some(&wanted)) => {}
            (Some(present), Some(wanted)) if is_same_thing(present, wanted) => {
                attributes(present, wanted, sets_values);
                children(present, wanted, sets_values);
            }
            _ => drop(old.replace_child(&wanted, &present)),
        }
    }
    while let Some(extra) = old_child {
        old_child = extra.next_sibling();
        drop(old.remove_child(&extra));
    }
}

fn is_same_thing(old: &Element, new: &Element) -> bool {
    let agree = |name| old.get_attribute(name) == new.get_attribute(name);
    old.tag_name() == new.tag_name() && ["id", "name", "data-version"].into_iter().all(agree)
}

fn attributes(old: &Element, new: &Element, sets_values: bool) {
    let names = old.get_attribute_names().concat(&new.get_attribute_names());
    for name in names.iter().filter_map(|name| name.as_string()) {
        let value = new.get_attribute(&name);
        // The player opens and closes a <details>.
        if name == "open" || old.get_attribute(&name) == value {
            continue;
        }
        drop(match &value {
            Some(value) => old.set_attribute(&name, value),
            None => old.remove_attribute(&name),
        });
        // These attributes are only a control's first value. Its present one is the property of the same name.
        let is_being_typed = || old.matches("input:focus:not([type=range])") == Ok(true);
        let property: JsValue = match name.as_str() {
            "checked" | "selected" if sets_values => value.is_some().into(),
            "value" if sets_values && !is_being_typed() => value.unwrap_or_default().into(),
            _ => continue,
        };
        drop(js_sys::Reflect::set(old, &name.into(), &property));
    }
}
