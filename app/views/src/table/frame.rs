//! What every table has around its board: the bar above it, the log, and the panels that are not about one game.

use super::{
    Table,
    actions::{Form, PACES},
    links,
    viewing::{Panel, Viewing},
};
use crate::{
    controls::{Button, menu, row, tick_box},
    fields::field,
};
use leptos::prelude::*;
use muster_engine::{Level, Line};
use muster_model::sentence;
use muster_service::tables::{Company, Scene, TableMove};

/// How many lines of the log are shown until the whole of it is asked for.
const LATEST_LINES: usize = 40;

/// The parts of a page that fills the window.
pub struct Frame {
    pub title: String,
    pub stage: String,
    /// Whether the way back to the owner's other pages is shown.
    pub is_owner: bool,
    pub step: usize,
    pub buttons: AnyView,
    pub board: AnyView,
    pub prompt: AnyView,
    /// If there is one, it takes the place of `log`.
    pub panel: Option<AnyView>,
    pub log: AnyView,
}

impl Frame {
    pub fn view(self) -> AnyView {
        view! {
            <div class="tabletop" data-step=self.step>
                <header class="table-bar">
                    {self
                        .is_owner
                        .then(|| {
                            view! {
                                <a class="button" href="/play" aria-label="Your games">
                                    "←"
                                </a>
                            }
                        })} <div class="grow">
                        <h1 id="stage">{self.stage}</h1>
                        <p class="hint" id="title">
                            {self.title}
                        </p>
                    </div> {self.buttons}
                </header>
                {self.board}
                <aside>
                    <div class="panel prompt" tabindex="-1" data-focus aria-live="polite">
                        {self.prompt}
                    </div>
                    {self.panel.unwrap_or(self.log)}
                </aside>
            </div>
        }
        .into_any()
    }
}

pub fn panel(title: impl Into<String>, contents: impl IntoView + 'static) -> AnyView {
    let title = title.into();
    view! {
        <section class="panel side-panel" data-version=title.clone() tabindex="0" aria-label=title.clone()>
            <header class="row spread">
                <h2>{title.clone()}</h2>
                {Button::looking("Close", field("panel", Panel::Closed).with("card", "").with("search", ""))
                    .key("escape")
                    .view()}
            </header>
            {contents}
        </section>
    }
    .into_any()
}

/// The latest line comes first in the page, and the style sheet puts it last, so that the box opens at its end. The
/// lines from `news` on are marked as new.
fn lines(log: &[Line], news: usize, most: usize) -> AnyView {
    let line = |(place, line): (usize, &Line)| {
        let is_new = place >= news;
        view! {
            <li
                class:heading=line.level != Level::Detail
                class:new=is_new
                class:by-hand=line.is_by_hand()
                data-seat=line.player
            >
                {line.text.clone()}
            </li>
        }
    };
    view! {
        <ol class="panel chronicle" id="log" tabindex="0" aria-label="Log, latest first">
            {log.iter().enumerate().rev().take(most).map(line).collect_view()}
        </ol>
    }
    .into_any()
}

pub fn latest_lines(log: &[Line], news: usize) -> AnyView {
    lines(log, news, LATEST_LINES)
}

pub fn whole_log(log: &[Line], news: usize) -> AnyView {
    panel("The whole log", lines(log, news, usize::MAX))
}

/// The button that opens a game's notes, if it has any.
pub fn notes_button(viewing: &Viewing, count: usize) -> Option<Button> {
    (count > 0).then(|| viewing.switch(format!("Notes ({count})"), Panel::Notes))
}

pub fn notes(notes: &[String]) -> AnyView {
    view! { <ul class="log">{notes.iter().map(|note| view! { <li>{sentence(note)}</li> }).collect_view()}</ul> }
        .into_any()
}

impl Table<'_> {
    /// The buttons of the bar.
    pub(super) fn buttons(&self, note_count: usize) -> AnyView {
        let links = (!self.view.links.is_empty()).then(|| self.viewing.switch("Links", Panel::Links));
        let has_rules = matches!(self.view.scene, Scene::Ruled(_));
        let settings = has_rules.then(|| self.viewing.switch("Settings", Panel::Settings));
        let log = Some(self.viewing.switch("Log", Panel::Log));
        row([notes_button(self.viewing, note_count), log, links, settings]
            .into_iter()
            .flatten())
    }

    /// The open panel, if it is one that does not depend on the game.
    pub(super) fn common_panel(&self, log: &[Line], news: usize) -> Option<AnyView> {
        match self.viewing.panel? {
            Panel::Log => Some(whole_log(log, news)),
            Panel::Links if !self.view.links.is_empty() => Some(panel("Links to the seats", links::draw(self))),
            Panel::Settings => Some(panel("Settings", self.settings())),
            _ => None,
        }
    }

    fn settings(&self) -> AnyView {
        let view = self.view;
        let pace = PACES
            .iter()
            .find(|(pace, ..)| *pace == view.preferences.pace)
            .map_or("", |(_, key, _)| key);
        let may_see_all = view.is_owner && view.company != Company::Elsewhere;
        let uncover = field("all", if self.viewing.shows_all { "" } else { "1" });
        view! {
            <form class="stack tight" data-live data-do=Form::Preferences.action().to_string()>
                {menu("pace", "Show each of the enemy's actions", PACES.map(|(_, key, label)| (key, label)), pace)}
                {tick_box("asks", "Always ask me", view.preferences.always_asks)}
                <p class="hint">
                    "Otherwise Muster passes for you when nothing that you could play would gain you anything."
                </p>
                <p class="hint" hidden=!view.is_owner>
                    "These settings hold for your next games too."
                </p>
                <p class="hint" hidden=view.company != Company::Elsewhere>
                    "Your friend may notice that you were not asked. To give nothing away, tick the box."
                </p>
            </form>
            {may_see_all
                .then(|| {
                    view! {
                        <div class="row">
                            {Button::looking("Show all cards", uncover).pressed_if(self.viewing.shows_all).view()}
                            <a class="button" href=format!("/play/{}/replay", view.id)>
                                "Replay, showing all cards"
                            </a>
                        </div>
                    }
                })}
            {view
                .is_owner
                .then(|| {
                    view! {
                        <p>
                            <a href="/manual/play">"How the table works"</a>
                        </p>
                    }
                })}
        }
        .into_any()
    }

    pub(super) fn is_game_master(&self) -> bool {
        matches!(&self.view.scene, Scene::Map(scene) if scene.is_game_master)
    }

    pub(super) fn undo_button(&self, can_undo: bool) -> Button {
        let label = if self.view.company == Company::Elsewhere && !self.is_game_master() {
            "Ask to undo"
        } else {
            "Undo"
        };
        Button::changing(label, self.action(&TableMove::Undo))
            .key("u")
            .enabled_if(can_undo && self.view.undo_asked_by.is_none())
    }

    pub(super) fn undo_request(&self) -> Option<AnyView> {
        let refuse = |label| Button::changing(label, self.action(&TableMove::RefuseUndo));
        let asker = self.view.undo_asked_by?;
        let (words, buttons) = if asker == self.view.seat && !self.is_game_master() {
            (
                "You have asked to take back your last move.".to_owned(),
                vec![refuse("Never mind")],
            )
        } else if self.view.has_allowed_undo && !self.is_game_master() {
            (
                "You have allowed an undo. The others have yet to.".to_owned(),
                vec![refuse("Refuse after all")],
            )
        } else {
            let name = match &self.view.scene {
                Scene::Map(scene) => &scene.view.seat_names[usize::from(asker)],
                _ => "Your friend",
            };
            let allow = Button::changing("Allow it", self.action(&TableMove::AllowUndo)).primary();
            (
                format!("{name} asks to take back their last move, and all that came after it."),
                vec![allow, refuse("Refuse")],
            )
        };
        Some(
            view! {
                <div class="notice" id="undo-request">
                    <p>{words}</p>
                    {row(buttons)}
                </div>
            }
            .into_any(),
        )
    }
}
