//! Draws the board of a game with rules: both players' cards, and the sectors between them.

use super::{
    actions,
    viewing::{Panel, select},
};
use crate::fields::{Fields, field};
use leptos::prelude::*;
use muster_engine::{
    horus_heresy::Role,
    log::{Piece, Stance},
    table::{Choice, Front, Token},
};
use muster_model::{
    face::{Face, Figure},
    table::{Press, Tabletop},
};
use muster_service::tables::TableMove;
use muster_ui::internal::{CardFace, Die};

/// In a larger army the cards leave out their text.
const MAX_CARDS_WITH_TEXT: usize = 10;

/// A board, and what the player can do on it.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub tabletop: &'a Tabletop,
    /// The table's step, if the player may make a choice.
    pub step: Option<u32>,
    pub selected: Option<Piece>,
    /// The choice that a hint or the guide points to, or that a replay takes next.
    pub pointed: Option<usize>,
    /// Whether that is the only choice that may be made.
    pub is_guided: bool,
    /// Whether a click on a card only selects it, for a move by hand.
    pub is_by_hand: bool,
}

/// The values of a control's `data-do` and `data-look`.
#[derive(Default)]
pub struct Effect {
    pub change: Option<String>,
    pub look: Option<String>,
}

impl Board<'_> {
    fn choices(&self) -> &[Choice] {
        self.tabletop
            .board
            .prompt
            .as_ref()
            .map_or(&[], |prompt| &prompt.choices)
    }

    pub fn allows(&self, choice: usize) -> bool {
        self.step.is_some() && (!self.is_guided || self.pointed == Some(choice))
    }

    /// The selected card, if it has choices.
    pub fn acting(&self) -> Option<Piece> {
        self.selected
            .filter(|&card| self.choices().iter().any(|choice| choice.card == Some(card)))
    }

    pub fn effect(&self, press: Press) -> Effect {
        match press {
            Press::Choose(choice) if self.allows(choice) => {
                let action = actions::of_move(&TableMove::Choose(choice)).with_some("step", self.step);
                Effect {
                    change: Some(action.to_string()),
                    look: None,
                }
            }
            Press::Choose(_) => Effect::default(),
            Press::Select(card) => Effect {
                change: None,
                look: Some(self.selection(card).to_string()),
            },
        }
    }

    fn selection(&self, card: Option<Piece>) -> Fields {
        select(card.filter(|_| card != self.selected)).with_some("step", self.step)
    }

    pub fn view(&self) -> AnyView {
        let [near, far] = self.tabletop.seats();
        let fronts = self
            .tabletop
            .board
            .fronts
            .iter()
            .enumerate()
            .map(|(place, front)| self.front(place, front));
        view! {
            <div class="play-area" tabindex="0" role="group" aria-label="The board">
                {self.side(far, "far")}
                <div class="fronts" class:fighting=self.is_in_battle()>
                    {fronts.collect_view()}
                </div>
                {self.side(near, "near")}
            </div>
        }
        .into_any()
    }

    fn is_in_battle(&self) -> bool {
        self.tabletop.board.fronts.iter().any(|front| front.is_battle)
    }

    fn side(&self, seat: usize, edge: &'static str) -> AnyView {
        let side = &self.tabletop.board.sides[seat];
        let role = side
            .role
            .map(|role| if role == Role::Attacker { "Attacker" } else { "Defender" });
        let pile = |label: &'static str, cards: &[Token], as_commands| {
            (!cards.is_empty()).then(|| {
                view! {
                    <div class="pile" data-pile=label>
                        <h3>{label}</h3>
                        {self.tokens(cards, as_commands)}
                    </div>
                }
            })
        };
        let is_own = |token: &&Token| token.seen.is_some_and(|(card, _)| usize::from(card % 2) == seat);
        let laid: Vec<Token> = self.tabletop.board.table.iter().filter(is_own).cloned().collect();
        view! {
            <section class=format!("panel side {edge}") data-seat=seat hidden=side.name.is_empty()>
                <header>
                    <h2>{side.name.clone()}</h2>
                    <span class="eyebrow">{role}</span>
                    <button class="chip" data-look=field("panel", Panel::Piles).to_string()>
                        {format!("Deck {} · Discard {}", side.deck, side.discard.len())}
                    </button>
                </header>
                <div class="piles" tabindex="0">
                    {pile("Played", &laid, self.is_in_battle())}
                    {pile("Hand", &side.hand, self.is_in_battle())}
                    {pile("Fleet", &side.fleet, false)}
                </div>
            </section>
        }
        .into_any()
    }

    /// Each player's discard pile, and the chances of their next roll.
    pub fn piles(&self) -> AnyView {
        let odds = |(chance, needed): (f64, u8)| format!("{needed}+ {:.0}%", 100.0 * chance);
        let pile = |seat: usize| {
            let side = &self.tabletop.board.sides[seat];
            let dice = side
                .dice
                .map(|dice| dice.into_iter().zip(2..).map(odds).collect::<Vec<_>>().join(" · "));
            view! {
                <div class="stack tight" data-seat=seat hidden=side.name.is_empty()>
                    <h3>{format!("{}: {} discarded", side.name, side.discard.len())}</h3>
                    {dice.map(|dice| view! { <p class="hint">"Next roll: " {dice}</p> })}
                    {self.tokens(&side.discard, true)}
                </div>
            }
        };
        self.tabletop.seats().map(pile).into_any()
    }

    fn front(&self, place: usize, front: &Front) -> AnyView {
        let board = &self.tabletop.board;
        let face = Face::of(&self.tabletop.game, &board.cards[front.card]);
        let [near, far] = self.tabletop.seats();
        let press = self.tabletop.press_front(place, self.acting());
        let action = press.and_then(|press| self.effect(press).change);
        let army = |seat: usize| {
            let cards = &front.armies[seat];
            let flags = front.flags[seat];
            let needed = front.requirement;
            let is_large = cards.len() > MAX_CARDS_WITH_TEXT;
            let unseen = if cards.iter().any(|token| token.seen.is_none()) {
                "+?"
            } else {
                ""
            };
            view! {
                <div
                    class="army"
                    class:large=is_large
                    data-seat=seat
                    hidden=front.taken_by.is_some()
                >
                    <p class="count">
                        <span class="unseen">{board.sides[seat].name.clone()}</span>
                        <meter min="0" max=needed.max(1) value=flags aria-hidden="true"></meter>
                        {format!("⚑ {flags}{unseen} of {needed}")}
                    </p>
                    {self.tokens(cards, false)}
                </div>
            }
        };
        let taken = front.taken_by.map(|seat| {
            view! {
                <p class="taken" data-seat=seat>
                    {format!("Taken by {}", board.sides[usize::from(seat)].name)}
                </p>
            }
        });
        let is_usable = action.is_some();
        view! {
            <section class="front" class:battle=front.is_battle class:usable=is_usable data-do=action>
                {army(far)}
                <button class="ground" tabindex=if is_usable { 0 } else { -1 } data-reveal=front.is_battle>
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
    pub fn tokens(&self, cards: &[Token], as_commands: bool) -> AnyView {
        view! { <ul class="tokens">{cards.iter().map(|card| self.token(card, as_commands)).collect_view()}</ul> }
            .into_any()
    }

    fn token(&self, token: &Token, as_command: bool) -> AnyView {
        let Some(((card, place), face)) = token.seen.zip(self.tabletop.face(token)) else {
            return view! {
                <li>
                    <span class="token back" role="img" aria-label="A hidden card"></span>
                </li>
            }
            .into_any();
        };
        let own_choices = || {
            self.choices()
                .iter()
                .enumerate()
                .filter(|(_, choice)| choice.card == Some(card))
        };
        let is_usable = !self.is_by_hand && own_choices().any(|(choice, _)| self.allows(choice));
        let press = self.tabletop.press_card(card, None).filter(|_| is_usable);
        let effect = self.effect(press.unwrap_or(Press::Select(Some(card))));
        // A finger cannot point at a card to read it, so a tap selects it first.
        let tap =
            (effect.change.is_some() && self.selected != Some(card)).then(|| self.selection(Some(card)).to_string());
        let stance = match token.stance {
            Stance::Ready if token.face_down => "face down",
            Stance::Ready => "",
            Stance::Charging => "charging",
            Stance::Locked => "locked",
        };
        let has_unread_text = self.tabletop.board.unread.iter().any(|(own, _)| *own == place);
        let badge = |class: &'static str, text: &str| {
            (!text.is_empty()).then(|| view! { <span class=class>{text.to_owned()}</span> })
        };
        let forecasts = own_choices()
            .filter(|(_, choice)| is_usable && !choice.detail.is_empty())
            .map(|(_, choice)| {
                view! {
                    <p>
                        <strong>{choice.label.clone()}</strong>
                        ". "
                        {choice.detail.clone()}
                    </p>
                }
            });
        view! {
            <li>
                <button
                    class="token"
                    class:usable=is_usable
                    class:selected=self.selected == Some(card)
                    class:pointed=own_choices().any(|(choice, _)| self.pointed == Some(choice))
                    data-tone=face.tone.clone()
                    data-stance=stance
                    data-part=token.part.clone()
                    data-do=effect.change
                    data-look=effect.look
                    data-tap=tap
                >
                    <strong>{face.name.clone()}</strong>
                    {if as_command { command_line(&face) } else { numbers_and_text(&face, token) }}
                    <span class="badges">
                        {badge("stance", stance)} {badge("part", &token.part)}
                        {badge("unread", if has_unread_text { "unread" } else { "" })}
                    </span>
                </button>
                <div class="zoom" aria-hidden="true">
                    {forecasts.collect_view()}
                    <CardFace face />
                </div>
            </li>
        }
        .into_any()
    }

    /// The selected card as it stands.
    pub fn selected_token(&self) -> Option<&Token> {
        let board = &self.tabletop.board;
        let held = board
            .sides
            .iter()
            .flat_map(|side| [&side.hand, &side.fleet, &side.discard, &side.searched]);
        let mut tokens = held
            .chain(board.fronts.iter().flat_map(|front| &front.armies))
            .chain([&board.table])
            .flatten();
        tokens.find(|token| token.seen.is_some_and(|(card, _)| Some(card) == self.selected))
    }

    /// The selected card in full, as a panel.
    pub fn selected_card(&self) -> Option<AnyView> {
        let face = self.tabletop.face(self.selected_token()?)?;
        Some(
            view! {
                <div class="side-panel selected-card" data-look=select(None::<Piece>).to_string()>
                    <CardFace face />
                </div>
            }
            .into_any(),
        )
    }
}

fn command_line(face: &Face) -> AnyView {
    let die = face.die.clone().map(|die| view! { <Die die timing=face.timing /> });
    view! { <span class="line">{die}{face.command.clone()}</span> }.into_any()
}

fn numbers_and_text(face: &Face, token: &Token) -> AnyView {
    let figure = |figure: &Figure| {
        let is_changed = token.changed.iter().any(|(field, _)| *field == figure.key);
        view! {
            <span class:changed=is_changed>
                <small>{figure.short_label()}</small>
                {figure.value.clone()}
            </span>
        }
    };
    view! {
        <span class="numbers">{face.flags.iter().chain(&face.stats).map(figure).collect_view()}</span>
        <span class="line">{face.text.join(" ")}</span>
    }
    .into_any()
}
