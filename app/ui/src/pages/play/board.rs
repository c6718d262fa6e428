//! Draws the board: both players' cards, and the sectors between them.

use crate::parts::*;
use leptos::prelude::*;
use muster_engine::{
    horus_heresy::Role,
    log::{Piece, Stance},
    table::{Front, Token},
};
use muster_model::{
    face::{Face, Figure},
    table::{Press, Tabletop},
};
use std::sync::Arc;

/// What the player has selected on the board, and where their choices go. In a replay, clicks choose nothing.
#[derive(Clone, Copy)]
pub struct Controls {
    pub selected: RwSignal<Option<Piece>>,
    /// The choice that a hint points to, or that a replay takes next.
    pub highlighted: RwSignal<Option<usize>>,
    /// The card last looked at.
    pub zoom: RwSignal<Option<Face>>,
    pub choose: Option<Callback<usize>>,
}

impl Controls {
    pub fn new(choose: Option<Callback<usize>>) -> Self {
        Self {
            selected: RwSignal::new(None),
            highlighted: RwSignal::new(None),
            zoom: RwSignal::new(None),
            choose,
        }
    }

    pub fn press(self, press: Option<Press>) {
        match (press, self.choose) {
            (Some(Press::Choose(choice)), Some(choose)) => choose.run(choice),
            (Some(Press::Select(card)), Some(_)) => self.selected.set(card),
            _ => {}
        }
    }
}

pub fn draw_board(tabletop: &Arc<Tabletop>, controls: Controls) -> AnyView {
    let [near, far] = tabletop.seats();
    let fronts = tabletop
        .board
        .fronts
        .iter()
        .enumerate()
        .map(|(place, sector)| front(tabletop, controls, place, sector))
        .collect_view();
    let has_battle = tabletop.board.fronts.iter().any(|front| front.is_battle);
    view! {
        <div class="play-area">
            {side(tabletop, controls, far, "far")} <div class="fronts" class:fighting=has_battle>
                {fronts}
            </div> {side(tabletop, controls, near, "near")}
        </div>
    }
    .into_any()
}

fn side(tabletop: &Arc<Tabletop>, controls: Controls, seat: usize, edge: &'static str) -> AnyView {
    let side = &tabletop.board.sides[seat];
    let role = side
        .role
        .map(|role| if role == Role::Attacker { "Attacker" } else { "Defender" });
    let odds = |(chance, needed): (f64, u8)| format!(" {needed}+ {:.0}%", 100.0 * chance);
    let dice = side
        .dice
        .map(|dice| dice.into_iter().zip(2..).map(odds).collect::<Vec<_>>().join(" ·"));
    let pile = |label: &'static str, cards: &[Token], as_commands| {
        (!cards.is_empty()).then(|| {
            view! {
                <div class="pile" data-pile=label>
                    <h3>{label}</h3>
                    {tokens(tabletop, controls, cards, as_commands)}
                </div>
            }
        })
    };
    let laid: Vec<Token> = tabletop
        .board
        .table
        .iter()
        .filter(|token| token.seen.is_some_and(|(card, _)| usize::from(card % 2) == seat))
        .cloned()
        .collect();
    let in_battle = tabletop.board.fronts.iter().any(|front| front.is_battle);
    view! {
        <section class=format!("panel side {edge}") data-seat=seat hidden=side.name.is_empty()>
            <header class="row">
                <h2>{side.name.clone()}</h2>
                <span class="eyebrow">{role}</span>
                <span class="hint grow">
                    {format!("Deck {}", side.deck)}{dice.map(|dice| format!(", rolls{dice}"))}
                </span>
                <details>
                    <summary>{format!("Discard {}", side.discard.len())}</summary>
                    {tokens(tabletop, controls, &side.discard, true)}
                </details>
            </header>
            <div class="piles">
                {pile("Hand", &side.hand, in_battle)}{pile("Played", &laid, in_battle)}
                {pile("Fleet", &side.fleet, false)}
            </div>
        </section>
    }
    .into_any()
}

fn front(tabletop: &Arc<Tabletop>, controls: Controls, place: usize, front: &Front) -> AnyView {
    let face = Face::of(&tabletop.game, &tabletop.board.cards[front.card]);
    let [near, far] = tabletop.seats();
    let own = tabletop.clone();
    let press = Memo::new(move |_| controls.choose.and(own.press_front(place, controls.selected.get())));
    let army = |seat: usize| {
        let cards = &front.armies[seat];
        let flags = front.flags[seat];
        let needed = front.requirement;
        let unseen = if cards.iter().any(|token| token.seen.is_none()) {
            "+?"
        } else {
            ""
        };
        view! {
            <div class="army" data-seat=seat hidden=front.taken_by.is_some()>
                <p class="count">
                    <span class="unseen">{tabletop.board.sides[seat].name.clone()}</span>
                    <meter min="0" max=needed.max(1) value=flags aria-hidden="true"></meter>
                    {format!("⚑ {flags}{unseen} of {needed}")}
                </p>
                {tokens(tabletop, controls, cards, false)}
            </div>
        }
    };
    let taken = front.taken_by.map(|seat| {
        view! {
            <p class="taken" data-seat=seat>
                {format!("Taken by {}", tabletop.board.sides[usize::from(seat)].name)}
            </p>
        }
    });
    let pick = move |event: leptos::ev::MouseEvent| {
        // A click on a card in the sector is handled by that card.
        if event_target::<web_sys::Element>(&event)
            .closest(".token.usable")
            .ok()
            .flatten()
            .is_none()
        {
            controls.press(press.get());
        }
    };
    view! {
        <section class="front" class:battle=front.is_battle class:usable=move || press.read().is_some() on:click=pick>
            {army(far)}
            <button class="ground" tabindex=move || if press.read().is_some() { 0 } else { -1 }>
                <strong>{face.name}</strong>
                <small>{face.text.join(" ")}</small>
            </button>
            {taken}
            {army(near)}
        </section>
    }
    .into_any()
}

/// Draws a row of cards. With `as_commands`, each shows its command line and die rather than its numbers.
fn tokens(tabletop: &Tabletop, controls: Controls, cards: &[Token], as_commands: bool) -> AnyView {
    view! {
        <ul class="tokens">
            {cards.iter().map(|card| view! { <li>{token(tabletop, controls, card, as_commands)}</li> }).collect_view()}
        </ul>
    }
    .into_any()
}

fn token(tabletop: &Tabletop, controls: Controls, token: &Token, as_command: bool) -> AnyView {
    let Some(((card, _), face)) = token.seen.zip(tabletop.face(token)) else {
        return view! { <span class="token back" role="img" aria-label="A hidden card"></span> }.into_any();
    };
    let press = controls.choose.and(tabletop.press_card(card, None));
    let is_selected = move || controls.selected.get() == Some(card);
    let choices: Vec<bool> = tabletop
        .board
        .prompt
        .iter()
        .flat_map(|prompt| &prompt.choices)
        .map(|choice| choice.card == Some(card))
        .collect();
    let is_pointed = move || {
        controls
            .highlighted
            .get()
            .is_some_and(|choice| choices.get(choice) == Some(&true))
    };
    let figure = |figure: &Figure| {
        let is_changed = token.changed.iter().any(|(field, _)| *field == figure.key);
        view! {
            <span class:changed=is_changed>
                <small>{figure.short_label()}</small>
                {figure.value.clone()}
            </span>
        }
    };
    let body = if as_command {
        let die = face.die.clone().map(|die| view! { <Die die timing=face.timing /> });
        view! { <span class="line">{die}{face.command.clone()}</span> }.into_any()
    } else {
        view! {
            <span class="numbers">{face.flags.iter().chain(&face.stats).map(figure).collect_view()}</span>
            <span class="line">{face.text.join(" ")}</span>
        }
        .into_any()
    };
    let stance = match token.stance {
        Stance::Ready if token.face_down => "face down",
        Stance::Ready => "",
        Stance::Charging => "charging",
        Stance::Locked => "locked",
    };
    let name = face.name.clone();
    let tone = face.tone.clone();
    let face = StoredValue::new(face);
    let look = move || controls.zoom.set(face.try_get_value());
    view! {
        <button
            class="token"
            class:usable=press.is_some()
            class:selected=is_selected
            class:pointed=is_pointed
            data-tone=tone
            data-stance=stance
            data-part=token.part.clone()
            on:mouseenter=move |_| look()
            on:focus=move |_| look()
            on:click=move |_| controls.press(if is_selected() { Some(Press::Select(None)) } else { press })
        >
            <strong>{name}</strong>
            {body}
            <span class="badges">
                <span hidden=stance.is_empty()>{stance}</span>
                <span class="part" hidden=token.part.is_empty()>
                    {token.part.clone()}
                </span>
            </span>
        </button>
    }
    .into_any()
}
