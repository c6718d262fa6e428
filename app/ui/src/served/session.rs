//! Sends what is done on a served page to the server, one thing at a time, and shows each answer.

use super::{Drawn, PageRequest, drafts, draw, listeners, panning, patch};
use crate::parts::{Notices, pause};
use leptos::{html::Div, prelude::*, task::spawn_local, wasm_bindgen::JsCast};
use leptos_router::{NavigateOptions, hooks::use_navigate};
use send_wrapper::SendWrapper;
use std::collections::VecDeque;
use web_sys::{Element, HtmlElement, HtmlFormElement, HtmlInputElement};

/// In milliseconds.
const RETRY_AFTER: u64 = 1_000;

pub enum Step {
    /// Draws the page of a new address afresh.
    Open,
    /// Only shows something else, so it can be sent again.
    Look(String),
    /// As `Look`, with the fields of a form. Only the latest of several is sent.
    Fill(String),
    /// Afterwards its form, if it has one, is reset: a live form if the change was refused, and any other if it was made.
    Change(String, Option<SendWrapper<HtmlFormElement>>),
    /// A key that was pressed while the page was being drawn. It is looked up on the new page.
    Key(String),
}

#[derive(Default)]
struct Progress {
    path: String,
    query: String,
    state: String,
    revision: Option<u32>,
    waiting: VecDeque<Step>,
    is_changing: bool,
    is_following: bool,
    /// Counts the drawings, so that a timer can tell that its own has been replaced.
    drawings: u32,
}

#[derive(Clone, Copy)]
pub struct Session {
    pub title: RwSignal<String>,
    pub is_busy: RwSignal<bool>,
    root: NodeRef<Div>,
    progress: StoredValue<Progress>,
    navigate: Callback<(String, bool)>,
    notices: Notices,
}

impl Session {
    pub fn start(first: Drawn, root: NodeRef<Div>, address: Memo<(String, String)>) -> Self {
        let navigate = use_navigate();
        let navigate = Callback::new(move |(address, replace): (String, bool)| {
            navigate(
                &address,
                NavigateOptions {
                    replace,
                    scroll: !replace,
                    ..Default::default()
                },
            );
        });
        let session = Self {
            title: RwSignal::new(first.title),
            is_busy: RwSignal::new(false),
            root,
            progress: StoredValue::new(Progress::default()),
            navigate,
            notices: Notices::from_context(),
        };
        let mut first = Some((first.state, first.revision));
        Effect::new(move || {
            let (path, query) = address.get();
            if session.with(|own| own.path == path && own.query == query) != Some(false) {
                return;
            }
            let is_first = first.is_some();
            let (state, revision) = first.take().unwrap_or_default();
            session.with(|own| {
                own.waiting.clear();
                own.drawings += 1;
                (own.path, own.query, own.state, own.revision) = (path, query, state, revision);
            });
            if is_first {
                session.settle(true)
            } else {
                session.send(Step::Open)
            }
        });
        session
    }

    /// It is `None` once the page has been left.
    fn with<T>(self, change: impl FnOnce(&mut Progress) -> T) -> Option<T> {
        self.progress.try_update_value(change)
    }

    pub fn root(self) -> Option<Element> {
        self.root.try_get_untracked().flatten().map(Into::into)
    }

    pub fn find(self, css: &str) -> Option<HtmlElement> {
        self.root()?.query_selector(css).ok()??.dyn_into().ok()
    }

    /// Whether a change has yet to be answered. Most presses are dropped until it is.
    pub fn is_changing(self) -> bool {
        let is_change = |step: &Step| matches!(step, Step::Change(..));
        self.with(|own| own.is_changing || own.waiting.iter().any(is_change)) == Some(true)
    }

    pub fn send(self, step: Step) {
        self.with(|own| {
            if matches!((&step, own.waiting.back()), (Step::Fill(_), Some(Step::Fill(_)))) {
                own.waiting.pop_back();
            }
            own.waiting.push_back(step);
        });
        if self.is_busy.try_get_untracked() == Some(false) {
            self.is_busy.set(true);
            spawn_local(async move {
                while let Some(Some(step)) = self.with(|own| own.waiting.pop_front()) {
                    self.take(step).await;
                }
                self.is_busy.try_set(false);
            });
        }
    }

    fn request(self, action: &str) -> Option<PageRequest> {
        self.with(|own| PageRequest {
            path: own.path.clone(),
            query: own.query.clone(),
            state: own.state.clone(),
            action: action.to_owned(),
            waits_past: None,
        })
    }

    async fn take(self, step: Step) -> Option<()> {
        let (action, form) = match &step {
            Step::Key(key) => return listeners::press_key(self, key),
            Step::Open => (&String::new(), None),
            Step::Look(action) | Step::Fill(action) => (action, None),
            Step::Change(action, form) => (action, form.as_ref()),
        };
        let is_change = matches!(step, Step::Change(..));
        if is_change {
            self.notices.clear();
        }
        let request = self.request(action)?;
        self.with(|own| own.is_changing = is_change);
        let answer = draw(request.clone()).await;
        self.with(|own| own.is_changing = false)?;
        let is_current = self.with(|own| own.path == request.path && own.query == request.query)?;
        match answer {
            _ if !is_current => {}
            Ok(drawn) => {
                if let Some(form) = form.filter(|form| form.has_attribute("data-live") == drawn.refusal.is_some()) {
                    drafts::discard(form);
                    form.reset();
                }
                self.show(drawn, matches!(step, Step::Open));
            }
            Err(mut failure) if is_change => {
                failure.message = format!("That did not go through. {}", failure.sentence());
                self.with(|own| own.waiting.clear());
                self.notices.fail(&failure);
            }
            Err(failure) => {
                self.notices.fail(&failure);
                pause(RETRY_AFTER).await;
                self.with(|own| own.waiting.is_empty().then(|| own.waiting.push_back(step)))?;
                self.notices.clear();
            }
        }
        Some(())
    }

    fn show(self, drawn: Drawn, is_new_page: bool) -> Option<()> {
        if let Some(refusal) = &drawn.refusal {
            self.notices.fail(refusal);
            self.with(|own| own.waiting.clear());
        }
        let own_path = self.with(|own| own.path.clone())?;
        // The player may have followed a link meanwhile.
        let is_here = window().location().pathname().is_ok_and(|path| path == own_path);
        if let (Some(address), true) = (drawn.address, is_here) {
            let (path, query) = address.split_once('?').unwrap_or((&address, ""));
            if path != own_path {
                // This page stays on show until the next has loaded, and takes no more presses.
                self.with(|own| own.is_changing = true);
                return self.navigate.try_run((address, false));
            }
            if self.with(|own| std::mem::replace(&mut own.query, query.to_owned()))? != query {
                self.navigate.try_run((address, true));
            }
        }
        let is_settled = self.with(|own| {
            (own.state, own.revision) = (drawn.state, drawn.revision);
            own.drawings += 1;
            own.waiting.is_empty()
        })?;
        self.title.set(drawn.title);
        let root = self.root()?;
        if is_new_page {
            root.set_inner_html(&drawn.html);
        } else {
            patch::children_from_html(&root, &drawn.html, is_settled);
        }
        self.settle(is_new_page);
        Some(())
    }

    /// Does what a page asks for once it is drawn.
    fn settle(self, is_new_page: bool) {
        let has_lost_focus = document()
            .active_element()
            .is_none_or(|active| active.tag_name() == "BODY");
        if let (Some(element), true) = (self.find("[data-focus]"), has_lost_focus) {
            drop(element.focus());
            element.dyn_ref().inspect(|input: &&HtmlInputElement| input.select());
        }
        if let Some(Ok(marked)) = self.root().map(|root| root.query_selector_all("[data-reveal]")) {
            let elements = (0..marked.length()).filter_map(|index| marked.get(index));
            elements.for_each(|element| crate::parts::reveal(element.unchecked_ref()));
        }
        drafts::restore(self);
        panning::centre(self, is_new_page);
        if let Some(control) = self.find("[data-after]") {
            let delay = control.get_attribute("data-after").and_then(|delay| delay.parse().ok());
            let drawing = self.with(|own| own.drawings);
            spawn_local(async move {
                pause(delay.unwrap_or(0)).await;
                if self.with(|own| own.drawings) == drawing && self.is_busy.try_get_untracked() == Some(false) {
                    listeners::press(self, &control, false);
                }
            });
        }
        if self.with(|own| std::mem::replace(&mut own.is_following, true)) == Some(false) {
            spawn_local(async move {
                self.follow().await;
                self.with(|own| own.is_following = false);
            });
        }
    }

    /// Draws the page again whenever someone else changes it, for as long as it has a revision.
    async fn follow(self) -> Option<()> {
        let mut is_lost = false;
        loop {
            let known = self.with(|own| own.revision)??;
            // A server that has come back is asked for an answer at once.
            let waits_past = Some(if is_lost { 0 } else { known });
            match draw(PageRequest {
                waits_past,
                ..self.request("")?
            })
            .await
            {
                Ok(now) => {
                    if std::mem::take(&mut is_lost) {
                        self.notices.clear();
                    }
                    self.until_idle().await?;
                    if now.revision != Some(known) && self.with(|own| own.revision)? != now.revision {
                        self.send(Step::Look(String::new()));
                        self.until_idle().await?;
                    }
                }
                Err(failure) => {
                    self.with(|_| ())?;
                    if !std::mem::replace(&mut is_lost, true) {
                        self.notices.fail(&failure);
                    }
                    pause(RETRY_AFTER).await;
                }
            }
        }
    }

    async fn until_idle(self) -> Option<()> {
        while self.is_busy.try_get_untracked()? {
            pause(20).await;
        }
        Some(())
    }
}
