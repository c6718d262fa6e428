//! A drop-down menu.

use super::on_window;
use leptos::{ev, html::Details, prelude::*};

/// A button that opens a list of `<li>` actions. Choosing one, Escape or a press elsewhere closes it.
#[component]
pub fn Menu(label: &'static str, children: Children) -> impl IntoView {
    let node = NodeRef::<Details>::new();
    let close = move || drop(node.get().map(|menu| menu.remove_attribute("open")));
    on_window(ev::keydown, move |event| {
        if event.key() == "Escape" {
            close()
        }
    });
    on_window(ev::click, move |event| {
        let summary = node.try_get().flatten().and_then(|menu| menu.first_element_child());
        if summary.is_some_and(|summary| summary != event_target::<web_sys::Element>(&event)) {
            close();
        }
    });
    view! {
        <details class="menu" node_ref=node>
            <summary class="button">{label}</summary>
            <ul class="panel">{children()}</ul>
        </details>
    }
}
