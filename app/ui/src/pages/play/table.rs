//! A game being played.

use super::{
    felt::{Hands, felt},
    panel,
};
use crate::{
    calls::{self, ask},
    pages::address_id,
    parts::*,
};
use leptos::{ev, html::Div, prelude::*, task::spawn_local};
use leptos_meta::Title;
use muster_model::{
    Failure,
    table::{Move, Press, Tabletop},
};
use std::sync::Arc;

#[component]
pub fn TablePage() -> impl IntoView {
    let id = address_id();
    let top = Resource::new(move || id.get(), |id| ask(calls::tabletop(id, None, false)));
    view! { <Loaded resource=top children=|top| view! { <Table top /> }.into_any() /> }
}

#[derive(Clone, Copy)]
struct Session {
    top: RwSignal<Arc<Tabletop>>,
    is_busy: RwSignal<bool>,
    failure: RwSignal<Option<Failure>>,
    /// Nothing is hidden.
    is_open: RwSignal<bool>,
}

impl Session {
    /// Makes the move, if any, and then shows the game as the server has it, whether or not the move was taken.
    fn send(self, step: Option<Move>) {
        if self.is_busy.get_untracked() {
            return;
        }
        self.is_busy.set(true);
        let ((id, revision), open) =
            (self.top.with_untracked(|top| (top.id, top.revision)), self.is_open.get_untracked());
        spawn_local(async move {
            let made = if let Some(step) = step { ask(calls::make_move(id, revision, step)).await } else { Ok(()) };
            let shown = ask(calls::tabletop(id, None, open)).await.map(|top| drop(self.top.try_set(Arc::new(top))));
            self.failure.try_set(made.and(shown).err());
            self.is_busy.try_set(false);
        });
    }

    fn hint(self, hands: Hands) {
        let top = self.top.get_untracked();
        let Some(prompt) = top.board.prompt.clone().filter(|_| !self.is_busy.get_untracked()) else { return };
        self.is_busy.set(true);
        spawn_local(async move {
            let hint = ask(calls::hint(top.id)).await;
            if let Ok(choice) = hint {
                let card = prompt.choices.get(choice).and_then(|it| it.card);
                hands
                    .selected
                    .try_set(card.filter(|&card| matches!(top.press_card(card, None), Some(Press::Select(_)))));
                hands.pointed.try_set(Some(choice));
            }
            self.failure.try_set(hint.err());
            self.is_busy.try_set(false);
        });
    }
}

#[component]
fn Table(top: Tabletop) -> impl IntoView {
    let id = top.id;
    let title = top.title.clone();
    let is_shared = top.is_shared();
    let is_whole = top.board.ignored.is_empty();
    let top = RwSignal::new(Arc::new(top));
    let notes = Memo::new(move |_| top.read().notes.clone());
    let session =
        Session { top, is_busy: RwSignal::new(false), failure: RwSignal::new(None), is_open: RwSignal::new(false) };
    let hands = Hands::new(Some(Callback::new(move |choice| session.send(Some(Move::Choose(choice))))));
    let (seated, prompt_box) = (RwSignal::new(None), NodeRef::<Div>::new());
    // Two people at one screen: the one who is to choose, until they have said that they are the one looking.
    let awaited =
        Memo::new(move |_| top.read().board.viewer.filter(|&viewer| is_shared && seated.get() != Some(viewer)));
    let undo = move || session.send(top.read_untracked().board.can_undo.then_some(Move::Undo));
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
            ("enter", Some(viewer))
                if !event.repeat()
                    && document().active_element().is_none_or(|it| !it.matches("a, button").unwrap_or(false)) =>
            {
                seated.set(Some(viewer))
            }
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
    let show_all = move |event| {
        session.is_open.set(event_target_checked(&event));
        session.send(None);
    };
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
            <label class="check needs-code"><input type="checkbox" name="open" disabled=session.is_busy on:change=show_all />"Show all cards"</label>
            <a class="button" href=format!("/play/{id}/replay")>{move || if top.read().board.prompt.is_some() { "Replay, showing all cards" } else { "Replay" }}</a>
        </header>
        {move || view! { <Notes notes=notes.get() /> }}
        <p class="hint" hidden=is_whole><a href="/card-text">"Reword the unread text"</a>", and your next game will play it."</p>
        <div class="tabletop needs-code" aria-busy=move || session.is_busy.get().to_string() data-step=move || top.read().board.step>
            <aside>
                <div class="panel prompt" tabindex="-1" node_ref=prompt_box aria-live="polite">
                    <Alert failure=session.failure />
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
