//! The page on which a game is played.

use super::{
    board::{Controls, draw_board},
    fetch_tabletop, panel,
};
use crate::{
    calls::{self, ask},
    pages::address_id,
    parts::*,
};
use leptos::{ev, html::Div, prelude::*};
use leptos_meta::Title;
use muster_model::table::{Move, Press, Tabletop};
use std::{cell::Cell, sync::Arc};

#[component]
pub fn TablePage() -> impl IntoView {
    let id = address_id();
    let tabletop = Resource::new(move || id.get(), |id| fetch_tabletop(id, None, false));
    view! { <Loaded resource=tabletop children=|tabletop| view! { <Table tabletop /> }.into_any() /> }
}

#[derive(Clone, Copy)]
struct Session {
    tabletop: RwSignal<Arc<Tabletop>>,
    caller: Caller,
    /// The game as the server has it. It is asked for again after every move, whether or not the move was taken.
    fetched: Latest<Tabletop>,
}

impl Session {
    fn new(first: Tabletop, is_open: RwSignal<bool>) -> Self {
        let id = first.id;
        let tabletop = RwSignal::new(Arc::new(first));
        let changes = Changes::from_context();
        let is_first = Cell::new(true);
        let question = move || {
            changes.track();
            let is_open = is_open.get();
            if is_first.replace(false) { None } else { Some(is_open) }
        };
        let fetched = latest(question, move |is_open| fetch_tabletop(id, None, is_open));
        Effect::new(move || {
            if let Some(now) = fetched.ok().filter(|now| *now != **tabletop.read_untracked()) {
                tabletop.set(Arc::new(now));
            }
        });
        Self {
            tabletop,
            caller: Caller::new(),
            fetched,
        }
    }

    fn is_busy(self) -> bool {
        self.caller.is_busy() || self.fetched.is_stale.get()
    }

    fn send(self, step: Move) {
        let tabletop = self.tabletop.get_untracked();
        if !self.is_busy() {
            self.caller
                .run(ask(calls::make_move(tabletop.id, tabletop.revision, step)), drop);
        }
    }

    fn hint(self, controls: Controls) {
        let tabletop = self.tabletop.get_untracked();
        if self.is_busy() || tabletop.board.prompt.is_none() {
            return;
        }
        self.caller
            .ask(ask(calls::hint(tabletop.id, tabletop.revision)), move |choice| {
                let card = tabletop
                    .board
                    .prompt
                    .as_ref()
                    .and_then(|prompt| prompt.choices.get(choice)?.card);
                controls
                    .selected
                    .set(card.filter(|&card| matches!(tabletop.press_card(card, None), Some(Press::Select(_)))));
                controls.highlighted.set(Some(choice));
            });
    }
}

#[component]
fn Table(tabletop: Tabletop) -> impl IntoView {
    let id = tabletop.id;
    let title = tabletop.title.clone();
    let is_shared = tabletop.is_shared();
    let is_open = RwSignal::new(false);
    let session = Session::new(tabletop, is_open);
    let tabletop = session.tabletop;
    let notes = Memo::new(move |_| tabletop.read().notes.clone());
    let controls = Controls::new(Some(Callback::new(move |choice| session.send(Move::Choose(choice)))));
    let seated = RwSignal::new(None);
    let prompt_box = NodeRef::<Div>::new();
    // When two people share a screen, this is the one who chooses next, until they confirm that they are the one
    // looking.
    let awaited_player = Memo::new(move |_| {
        tabletop
            .read()
            .board
            .viewer
            .filter(|&viewer| is_shared && seated.get() != Some(viewer))
    });
    let undo = move || {
        if tabletop.read_untracked().board.can_undo {
            session.send(Move::Undo);
        }
    };
    let refocus = move || drop(prompt_box.get_untracked().map(|element| element.focus()));
    let afresh = move |_: &(), _: Option<&()>, _: Option<()>| {
        controls.selected.set(None);
        controls.highlighted.set(None);
        controls.zoom.set(None);
        refocus();
    };
    Effect::watch(move || tabletop.track(), afresh, false);
    on_window(ev::keydown, move |event| {
        let Some(key) = plain_key(&event).map(|key| key.to_lowercase()) else {
            return;
        };
        match (key.as_str(), awaited_player.get_untracked()) {
            ("enter", Some(viewer)) if !focus_is_in("a, button") => seated.set(Some(viewer)),
            (_, Some(_)) => {}
            ("u", _) => undo(),
            ("h", _) => session.hint(controls),
            ("escape", _) => controls.press(Some(Press::Select(None))),
            _ => {
                let menu = tabletop.read_untracked().menu(controls.selected.get_untracked());
                controls.press(
                    menu.iter()
                        .find(|item| item.key.is_some_and(|own| key.chars().eq([own])))
                        .map(|item| item.press),
                );
            }
        }
    });
    // On a phone the sectors are stacked, and a new battle may be off the screen.
    let stage = Memo::new(move |_| tabletop.read().board.stage.clone());
    let show_battle = || {
        let is_phone = window()
            .inner_width()
            .ok()
            .and_then(|width| width.as_f64())
            .is_some_and(|width| width <= 640.0);
        if is_phone && let Ok(Some(battle)) = document().query_selector(".front.battle") {
            battle.scroll_into_view();
        }
    };
    Effect::watch(
        move || stage.get(),
        move |_, _, _| request_animation_frame(show_battle),
        true,
    );
    let unless_awaited = move |draw: fn(&Arc<Tabletop>, Controls) -> AnyView| {
        move || awaited_player.read().is_none().then(|| draw(&tabletop.get(), controls))
    };
    let curtain = move || {
        awaited_player.get().map(|viewer| {
            let name = tabletop.read().board.sides[usize::from(viewer)].name.clone();
            view! {
                <h2 id="curtain">{format!("Pass the screen to {name}")}</h2>
                <button
                    class="primary"
                    on:click=move |_| {
                        seated.set(Some(viewer));
                        refocus()
                    }
                >
                    "Show my cards"
                </button>
            }
        })
    };
    view! {
        <Title text=title.clone() />
        <header class="page-head">
            <div class="grow">
                <p class="eyebrow">{title}</p>
                <h1 id="stage">{move || tabletop.read().board.stage.clone()}</h1>
            </div>
            <label class="check needs-code">
                <input type="checkbox" name="open" bind:checked=is_open />
                "Show all cards"
            </label>
            <a class="button" href=format!("/play/{id}/replay")>
                {move || if tabletop.read().board.prompt.is_some() { "Replay, showing all cards" } else { "Replay" }}
            </a>
        </header>
        {move || notes.with(|_| panel::notes(&tabletop.read_untracked()))}
        <div
            class="tabletop needs-code"
            aria-busy=move || session.is_busy().to_string()
            data-step=move || tabletop.read().board.step
        >
            <aside>
                <div class="panel prompt" tabindex="-1" node_ref=prompt_box aria-live="polite">
                    {move || session.fetched.get()?.err().map(|failure| view! { <Alert failure /> })}
                    {curtain}
                    {unless_awaited(panel::prompt)}
                    <div class="row" hidden=move || awaited_player.read().is_some()>
                        <button disabled=move || !tabletop.read().board.can_undo on:click=move |_| undo()>
                            "Undo"
                            <kbd>"u"</kbd>
                        </button>
                        <button
                            disabled=move || tabletop.read().board.prompt.is_none()
                            on:click=move |_| session.hint(controls)
                        >
                            "Hint"
                            <kbd>"h"</kbd>
                        </button>
                        <a class="button primary" href="/play" hidden=move || tabletop.read().board.prompt.is_some()>
                            "New game"
                        </a>
                    </div>
                </div>
                {unless_awaited(|tabletop, _| panel::log(tabletop))}
                {panel::zoom(controls)}
            </aside>
            {unless_awaited(draw_board)}
        </div>
    }
    .into_any()
}
