//! Draws a table with no rules: each player's piles, hand and two rows of cards in play.

use super::{
    Table,
    actions::{self, Form},
    frame::{self, Frame},
    playtest_panel,
    viewing::{Panel, select},
};
use crate::fields::{Fields, field};
use leptos::prelude::*;
use muster_card_data::Card;
use muster_engine::playtest::{Area, Move, Place, PlaytestView, ShownArea, ShownCard, ShownSeat, Spot};
use muster_model::face::{Face, Figure};
use muster_service::tables::{Access, TableMove};
use muster_ui::internal::CardFace;

/// How many of a card's numbers fit on it.
const MAX_FIGURES: usize = 3;

pub(super) struct Playtest<'a> {
    pub table: &'a Table<'a>,
    pub scene: &'a PlaytestView,
    pub own: &'a ShownSeat,
    pub selected: Option<&'a ShownCard>,
}

pub(super) fn draw(table: &Table, scene: &PlaytestView) -> AnyView {
    let seat = usize::from(table.view.seat);
    let spot: Option<Spot> = table.viewing.card.as_ref().and_then(|spot| spot.parse().ok());
    let mut cards = scene
        .seats
        .iter()
        .flat_map(|seat| &seat.areas)
        .flat_map(|area| &area.cards);
    let playtest = Playtest {
        table,
        scene,
        own: &scene.seats[seat],
        selected: cards.find(|card| Some(card.spot) == spot),
    };
    let other = scene.seats.get(1 - seat);
    let board = view! {
        <div class="play-area playtest" class:for-two=other.is_some() tabindex="0" role="group" aria-label="The table">
            {other
                .map(|other| (
                    playtest.piles(other, "far"),
                    playtest.area(other, Area::Back),
                    playtest.area(other, Area::Front),
                ))}
            {[Area::Front, Area::Back, Area::Hand].map(|area| playtest.area(playtest.own, area))}
            {playtest.piles(playtest.own, "near")}
        </div>
    };
    let news = scene.log.len().saturating_sub(1);
    Frame {
        title: table.view.title.clone(),
        stage: scene.game.name.clone(),
        is_owner: table.view.is_owner,
        step: table.view.step as usize,
        buttons: table.buttons(0),
        board: board.into_any(),
        prompt: (table.undo_request(), playtest_panel::prompt(&playtest)).into_any(),
        panel: playtest_panel::open_panel(&playtest).or_else(|| table.common_panel(&scene.log, news)),
        log: frame::latest_lines(&scene.log, news),
    }
    .view()
}

impl Playtest<'_> {
    pub fn action(&self, made: Move) -> Fields {
        self.table.action(&TableMove::Playtest(made))
    }

    /// The action of a move that can be sent again before it is answered.
    pub fn repeatable(&self, made: Move) -> Fields {
        actions::of_move(&TableMove::Playtest(made))
    }

    /// Whether the selected card can be put at `place`.
    pub fn can_put(&self, place: Place) -> bool {
        self.selected.is_some_and(|card| {
            let is_reachable = card.card.is_some();
            is_reachable && card.spot.place != place && (place.area.is_in_play() || place.seat == card.owner)
        })
    }

    /// The values of `data-drop` and `data-do` for a place where cards can be put.
    fn ways_in(&self, place: Place) -> (String, Option<String>) {
        let put = self.selected.filter(|_| self.can_put(place)).map(|card| {
            self.action(Move::Put {
                card: card.spot,
                to: place,
            })
        });
        let drop = Form::Drop.action().with("to", place).with("step", self.table.view.step);
        (drop.to_string(), put.map(|put| put.to_string()))
    }

    fn area(&self, seat: &ShownSeat, area: Area) -> Option<AnyView> {
        let shown = seat.area(area)?;
        let (drop, put) = self.ways_in(shown.place);
        let is_usable = put.is_some();
        let contents = view! {
            <div
                class="area"
                class:usable=is_usable
                data-seat=shown.place.seat
                data-place=shown.place.to_string()
                data-drop=drop
                data-do=put
            >
                <h2>{shown.title.clone()}</h2>
                {self.cards(&shown.cards)}
            </div>
        };
        Some(contents.into_any())
    }

    fn piles(&self, seat: &ShownSeat, edge: &'static str) -> AnyView {
        let is_own = std::ptr::eq(seat, self.own);
        let pile = |shown: &ShownArea| {
            let (drop, put) = self.ways_in(shown.place);
            let draw = match shown.place.area {
                Area::Pile(pile) if is_own && shown.size > 0 && put.is_none() => {
                    Some(self.repeatable(Move::Draw { pile, count: 1 }))
                }
                _ => None,
            };
            let is_open = matches!(shown.place.area, Area::Discard | Area::Removed);
            let look = (is_open && put.is_none()).then(|| field("panel", Panel::Piles).to_string());
            let top = Spot {
                place: shown.place,
                position: 0,
            };
            view! {
                <button
                    class="stack-of-cards"
                    class:usable=put.is_some()
                    class:face-down=!is_open && shown.size != 0
                    title=draw.is_some().then_some("Draw a card")
                    data-place=shown.place.to_string()
                    data-repeats=draw.is_some()
                    data-drag=draw.is_some().then(|| field("card", top).to_string())
                    data-drop=drop
                    data-do=put.clone().or(draw.as_ref().map(Fields::to_string))
                    data-look=look
                >
                    <strong>{shown.size}</strong>
                    {shown.title.clone()}
                </button>
            }
        };
        let is_pile = |shown: &&ShownArea| match shown.place.area {
            Area::Hand => !is_own,
            area => !area.is_in_play(),
        };
        view! {
            <section class=format!("panel side {edge}") data-seat=seat.areas[0].place.seat>
                <header>
                    <h2>{seat.name.clone()}</h2>
                    <span class="score">{format!("Score {}", seat.score)}</span>
                </header>
                <div class="row">{seat.areas.iter().filter(is_pile).map(pile).collect_view()}</div>
            </section>
        }
        .into_any()
    }

    pub fn cards(&self, cards: &[ShownCard]) -> AnyView {
        view! { <ul class="tokens">{cards.iter().map(|card| self.card(card)).collect_view()}</ul> }.into_any()
    }

    fn card(&self, shown: &ShownCard) -> AnyView {
        let card = shown.card.map(|place| &self.scene.cards[place]);
        let is_selected = self.selected == Some(shown);
        let front = match card.filter(|_| !shown.is_face_down) {
            Some(card) => self
                .picture(card)
                .unwrap_or_else(|| summary(&Face::of(&self.scene.game, card))),
            None => view! { <strong>{card.map_or("Face down", |card| &card.name).to_owned()}</strong> }.into_any(),
        };
        let selection = select((!is_selected).then_some(shown.spot)).with("step", self.table.view.step);
        view! {
            <li class:turned=shown.is_turned>
                <button
                    class="token"
                    class:selected=is_selected
                    class:face-down=shown.is_face_down
                    data-seat=shown.owner
                    data-drag=field("card", shown.spot).to_string()
                    data-look=selection.to_string()
                >
                    {front}
                    {shown.is_turned.then(|| view! { <span class="unseen">"turned"</span> })}
                    {(shown.counters != 0).then(|| view! { <span class="counters">{shown.counters}</span> })}
                </button>
                {card
                    .map(|card| {
                        view! {
                            <div class="zoom" aria-hidden="true">
                                {self.in_full(card)}
                            </div>
                        }
                    })}
            </li>
        }
        .into_any()
    }

    fn picture(&self, card: &Card) -> Option<AnyView> {
        let scan = card.scan.as_ref()?;
        let address = match self.table.access {
            Access::Owner(_) => format!("/internal/scans/{scan}"),
            Access::Seat(token) => format!("/seat/{token}/pictures/{scan}"),
        };
        Some(view! { <img src=address alt=card.name.clone() draggable="false" /> }.into_any())
    }

    pub fn in_full(&self, card: &Card) -> AnyView {
        self.picture(card)
            .unwrap_or_else(|| view! { <CardFace face=Face::of(&self.scene.game, card) /> }.into_any())
    }
}

/// What stands for a card that has no picture.
fn summary(face: &Face) -> AnyView {
    let figure = |figure: &Figure| {
        view! {
            <span>
                <small>{figure.short_label()}</small>
                {figure.value.clone()}
            </span>
        }
    };
    view! {
        <strong>{face.name.clone()}</strong>
        <span class="numbers">{face.stats.iter().take(MAX_FIGURES).map(figure).collect_view()}</span>
        <span class="line">{format!("{}. {}", face.kind, face.text.last().map_or("", String::as_str))}</span>
    }
    .into_any()
}
