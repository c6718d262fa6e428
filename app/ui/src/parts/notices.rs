//! The bar that shows failures and notices. It floats over the top of the window, so it is always in view and never
//! shifts the page.

use super::{Changes, latest, pause};
use crate::{
    calls::{self, ask},
    drafts,
};
use leptos::{html::Div, portal::Portal, prelude::*};
use leptos_router::hooks::use_location;
use muster_model::{Failure, sentence};

#[derive(Clone)]
struct Notice {
    lines: Vec<String>,
    is_failure: bool,
    /// The page that it is meant for, if that has yet to open.
    page: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Notices {
    latest: RwSignal<Option<Notice>>,
    bar: NodeRef<Div>,
}

impl Notices {
    pub fn from_context() -> Self {
        expect_context()
    }

    pub fn fail(self, failure: &Failure) {
        self.latest.set(Some(Notice {
            lines: vec![failure.message.clone()],
            is_failure: true,
            page: None,
        }));
    }

    pub fn say(self, lines: Vec<String>) {
        self.latest.set((!lines.is_empty()).then_some(Notice {
            lines,
            is_failure: false,
            page: None,
        }));
    }

    /// Shows a notice on the page at `path`, which is about to open.
    pub fn say_on(self, path: &str, lines: Vec<String>) {
        self.say(lines);
        if let Some(notice) = &mut *self.latest.write() {
            notice.page = Some(path.to_owned());
        }
    }

    pub fn clear(self) {
        self.latest.set(None);
    }
}

#[component]
pub fn NoticeBar() -> impl IntoView {
    let notices = Notices::from_context();
    let path = use_location().pathname;
    let leave = move |path: &String, _: Option<&String>, _: Option<()>| {
        if notices
            .latest
            .read_untracked()
            .as_ref()
            .is_some_and(|notice| notice.page.as_ref() != Some(path))
        {
            notices.clear();
        }
    };
    Effect::watch(move || path.get(), leave, false);
    let notice = move |Notice { lines, is_failure, .. }| {
        view! {
            <div class="notice row" class:bad=is_failure role=if is_failure { "alert" } else { "status" }>
                <div class="grow">{lines.iter().map(|line| view! { <p>{sentence(line)}</p> }).collect_view()}</div>
                <button class="chip" on:click=move |_| notices.clear()>
                    "Dismiss"
                </button>
            </div>
        }
    };
    view! {
        <div class="notice-bar" node_ref=notices.bar>
            {move || notices.latest.get().map(notice)}
            {(!crate::is_guest()).then(|| (UnsavedDecks(), Damage()))}
        </div>
    }
    .into_any()
}

/// Shows its children in the bar, for as long as it is on the page.
#[component]
pub fn Pinned(children: ChildrenFn) -> impl IntoView {
    let bar = Notices::from_context().bar;
    move || {
        let children = children.clone();
        bar.get().map(|bar| view! { <Portal mount=bar>{children()}</Portal> })
    }
}

/// On every page but a deck's builder, says that the deck has edits which could not be saved.
#[component]
fn UnsavedDecks() -> impl IntoView {
    let path = use_location().pathname;
    let refused = latest(move || Some(path.get()), |_| drafts::save_all());
    let notice = move |(builder, name): (String, String)| {
        (*path.read() != builder).then(|| {
            view! {
                <p class="notice bad" role="alert">
                    {format!("Some edits to {name} are not saved, so other pages show it without them. ")}
                    <a href=builder>"Open the deck"</a>
                </p>
            }
        })
    };
    move || refused.ok().map(|decks| decks.into_iter().map(notice).collect_view())
}

/// Lists the damaged records, until the player dismisses the notice.
#[component]
fn Damage() -> impl IntoView {
    let is_dismissed = RwSignal::new(false);
    let changes = Changes::from_context();
    let damage = latest(
        move || (!is_dismissed.get()).then(|| changes.track()),
        |()| async {
            // The page's own calls go first.
            pause(300).await;
            ask(calls::damage()).await
        },
    );
    let notice = move |lines: Vec<String>| {
        (!lines.is_empty()).then(|| {
            view! {
                <div class="notice bad row" role="alert">
                    <div class="grow">
                        {lines.iter().map(|line| view! { <p>{sentence(line)}</p> }).collect_view()}
                        <a href="/backups">"Backups"</a>
                    </div>
                    <button class="chip" on:click=move |_| is_dismissed.set(true)>
                        "Dismiss"
                    </button>
                </div>
            }
        })
    };
    move || damage.ok().map(notice)
}
