//! A game being played.

use super::{
    board::{Hands, felt},
    panel, tabletop,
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
    let top = Resource::new(move || id.get(), |id| tabletop(id, None, false));
    view! { <Loaded resource=top children=|top| view! { <Table top /> }.into_any() /> }
}

#[derive(Clone, Copy)]
struct Session {
    top: RwSignal<Arc<Tabletop>>,
    caller: Caller,
    /// The game as the server has it. It is asked for again after every move, whether or not the move was taken.
    fetched: Latest<Tabletop>,
}

impl Session {
    fn new(first: Tabletop, is_open: RwSignal<bool>) -> Self {
        let id = first.id;
        let top = RwSignal::new(Arc::new(first));
        let changes = Changes::here();
        let is_first = Cell::new(true);
        let question = move || {
            changes.track();
            let is_open = is_open.get();
            if is_first.replace(false) { None } else { Some(is_open) }
        };
        let fetched = latest(question, move |is_open| tabletop(id, None, is_open));
        Effect::new(move || {
            if let Some(now) = fetched.ok().filter(|now| *now != **top.read_untracked()) {
                top.set(Arc::new(now));
            }
        });
        Self { top, caller: Caller::new(), fetched }
    }

    fn is_busy(self) -> bool {
        self.caller.is_busy() || self.fetched.is_stale.get()
    }

    fn send(self, step: Move) {
        let top = self.top.get_untracked();
        if !self.is_busy() {
            self.caller.run(ask(calls::make_move(top.id, top.revision, step)), drop);
        }
    }

    fn hint(self, hands: Hands) {
        let top = self.top.get_untracked();
        if self.is_busy() || top.board.prompt.is_none() {
            return;
        }
        self.caller.ask(ask(calls::hint(top.id, top.revision)), move |choice| {
            let card = top.board.prompt.as_ref().and_then(|prompt| prompt.choices.get(choice)?.card);
            hands.selected.set(card.filter(|&card| matches!(top.press_card(card, None), Some(Press::Select(_)))));
            hands.pointed.set(Some(choice));
        });
    }
}

#[component]
fn Table(top: Tabletop) -> impl IntoView {
    let id = top.id;
    let title = top.title.clone();
    let is_shared = top.is_shared();
    let is_open = RwSignal::new(false);
    let session = Session::new(top, is_open);
    let top = session.top;
    let notes = Memo::new(move |_| top.read().notes.clone());
    let hands = Hands::new(Some(Callback::new(move |choice| session.send(Move::Choose(choice)))));
    let (seated, prompt_box) = (RwSignal::new(None), NodeRef::<Div>::new());
    // Two people at one screen: the one who is to choose, until they have said that they are the one looking.
    let awaited =
        Memo::new(move |_| top.read().board.viewer.filter(|&viewer| is_shared && seated.get() != Some(viewer)));
    let undo = move || {
        if top.read_untracked().board.can_undo {
            session.send(Move::Undo);
        }
    };
    let refocus = move || drop(prompt_box.get_untracked().map(|it| it.focus()));
    let afresh = move |_: &(), _: Option<&()>, _: Option<()>| {
        hands.selected.set(None);
        hands.pointed.set(None);
        hands.zoom.set(None);
        refocus();
    };
    Effect::watch(move || top.track(), afresh, false);
    on_window(ev::keydown, move |event| {
        let Some(key) = plain_key(&event).map(|key| key.to_lowercase()) else { return };
        match (key.as_str(), awaited.get_untracked()) {
            ("enter", Some(viewer)) if !focus_is_in("a, button") => seated.set(Some(viewer)),
            (_, Some(_)) => {}
            ("u", _) => undo(),
            ("h", _) => session.hint(hands),
            ("escape", _) => hands.press(Some(Press::Select(None))),
            _ => {
                let menu = top.read_untracked().menu(hands.selected.get_untracked());
                hands.press(
                    menu.iter().find(|item| item.key.is_some_and(|own| key.chars().eq([own]))).map(|item| item.press),
                );
            }
        }
    });
    // On a phone the sectors are stacked, and a new battle may be off the screen.
    let stage = Memo::new(move |_| top.read().board.stage.clone());
    let show_battle = || {
        let is_phone = window().inner_width().ok().and_then(|it| it.as_f64()).is_some_and(|width| width <= 640.0);
        if let Some(battle) = document().query_selector(".front.battle").ok().flatten().filter(|_| is_phone) {
            battle.scroll_into_view();
        }
    };
    Effect::watch(move || stage.get(), move |_, _, _| request_animation_frame(show_battle), true);
    let unless_awaited = move |draw: fn(&Arc<Tabletop>, Hands) -> AnyView| {
        move || awaited.read().is_none().then(|| draw(&top.get(), hands))
    };
    let curtain = move || {
        awaited.get().map(|viewer| {
            let name = top.read().board.sides[usize::from(viewer)].name.clone();
            view! {
                <h2 id="curtain">{format!("Pass the screen to {name}")}</h2>
                <button class="primary" on:click=move |_| { seated.set(Some(viewer)); refocus() }>"Show my cards"</button>
            }
        })
    };
    view! {
        <Title text=title.clone() />
        <header class="page-head">
            <div class="grow"><p class="eyebrow">{title}</p><h1 id="stage">{move || top.read().board.stage.clone()}</h1></div>
            <label class="check needs-code"><input type="checkbox" name="open" bind:checked=is_open />"Show all cards"</label>
            <a class="button" href=format!("/play/{id}/replay")>{move || if top.read().board.prompt.is_some() { "Replay, showing all cards" } else { "Replay" }}</a>
        </header>
        {move || notes.with(|_| panel::notes(&top.read_untracked()))}
        <div class="tabletop needs-code" aria-busy=move || session.is_busy().to_string() data-step=move || top.read().board.step>
            <aside>
                <div class="panel prompt" tabindex="-1" node_ref=prompt_box aria-live="polite">
                    {move || session.fetched.get()?.err().map(|failure| view! { <Alert failure /> })}
                    {curtain}
                    {unless_awaited(panel::prompt)}
                    <div class="row" hidden=move || awaited.read().is_some()>
                        <button disabled=move || !top.read().board.can_undo on:click=move |_| undo()>"Undo"<kbd>"u"</kbd></button>
                        <button disabled=move || top.read().board.prompt.is_none() on:click=move |_| session.hint(hands)>"Hint"<kbd>"h"</kbd></button>
                        <a class="button primary" href="/play" hidden=move || top.read().board.prompt.is_some()>"New game"</a>
                    </div>
                </div>
                {unless_awaited(|top, _| panel::log(top))}
                {panel::zoom(hands)}
            </aside>
            {unless_awaited(felt)}
        </div>
    }
    .into_any()
}
