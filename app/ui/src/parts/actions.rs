//! Buttons and helpers that change something on the server.

use super::{Alert, on_window};
use crate::calls::{self, Answer, ask};
use leptos::{ev, html::Details, prelude::*, task::spawn_local};
use leptos_router::hooks::use_navigate;
use muster_model::Failure;

/// Makes a call and then moves to another page, or stays and shows why it failed.
#[derive(Clone, Copy)]
pub struct Errand {
    navigate: Callback<String>,
    failure: RwSignal<Option<Failure>>,
}

impl Errand {
    pub fn new() -> Self {
        let navigate = use_navigate();
        Self {
            navigate: Callback::new(move |address: String| navigate(&address, Default::default())),
            failure: RwSignal::new(None),
        }
    }

    pub fn go<T>(self, call: impl Future<Output = Answer<T>> + 'static, address: impl FnOnce(T) -> String + 'static) {
        self.run(call, move |answer| self.open(address(answer)));
    }

    pub fn open(self, address: String) {
        self.navigate.run(address);
    }

    pub fn run<T>(self, call: impl Future<Output = Answer<T>> + 'static, then: impl FnOnce(T) + 'static) {
        self.failure.set(None);
        spawn_local(async move {
            match call.await {
                _ if self.failure.is_disposed() => {}
                Ok(answer) => then(answer),
                Err(failure) => self.failure.set(Some(failure)),
            }
        });
    }

    pub fn alert(self) -> impl IntoView {
        view! { <Alert failure=self.failure /> }
    }
}

/// Acts on the second press.
#[component]
pub fn ConfirmButton(label: &'static str, on_confirm: impl Fn() + 'static) -> impl IntoView {
    // The button loses focus as its page goes, which is after the page's own signals have gone.
    let (sure, set_sure) = arc_signal(false);
    let (asking, marked, reset) = (sure.clone(), sure.clone(), set_sure.clone());
    let press = move |_| {
        let confirmed = sure.get();
        set_sure.set(!confirmed);
        if confirmed {
            on_confirm();
        }
    };
    view! {
        <button class="needs-code" class:danger=move || marked.get() on:click=press on:blur=move |_| reset.set(false)>
            {move || if asking.get() { format!("Really {}?", label.to_lowercase()) } else { label.to_owned() }}
        </button>
    }
}

/// Whether a click is the second of a double click. By then something else may lie under the pointer.
pub fn is_repeat(event: &ev::MouseEvent) -> bool {
    event.detail() > 1
}

#[component]
pub fn UndoButton(change: u32, #[prop(optional)] on_undone: Option<Callback<()>>) -> impl IntoView {
    let said = RwSignal::new(None::<String>);
    let errand = Errand::new();
    let undo = move |event| {
        if is_repeat(&event) {
            return;
        }
        errand.run(ask(calls::undo(change)), move |undone| {
            said.set(Some(if undone.kept.is_empty() { "Undone".to_owned() } else { undone.summary() }));
            if let Some(on_undone) = on_undone {
                on_undone.run(());
            }
        });
    };
    move || match said.get() {
        Some(said) => view! { <span class="hint" role="status">{said}</span> }.into_any(),
        None => view! { <button type="button" class="chip needs-code" on:click=undo>"Undo"</button>{errand.alert()} }
            .into_any(),
    }
}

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
    view! { <details class="menu" node_ref=node><summary class="button">{label}</summary><ul class="panel">{children()}</ul></details> }
}
