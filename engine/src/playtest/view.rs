//! What one seat can see of a table with no rules.

use super::{Area, MoveError, Place, Playtest, Spot, state::State};
use crate::{Line, log::Seat};
use muster_card_data::{Card, Game};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlaytestView {
    #[serde(skip)]
    pub game: Game,
    pub seats: Vec<ShownSeat>,
    /// Every card that is on show, once.
    #[serde(skip)]
    pub cards: Vec<Card>,
    #[serde(skip)]
    pub log: Vec<Line>,
    #[serde(skip)]
    pub can_undo: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownSeat {
    pub name: String,
    pub score: i32,
    /// The place among the piles of the one that a hand is drawn from.
    pub draw_pile: usize,
    pub areas: Vec<ShownArea>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownArea {
    pub place: Place,
    pub title: String,
    pub size: usize,
    /// It is empty for the other player's hand, and for a pile that the viewer is not looking at.
    pub cards: Vec<ShownCard>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShownCard {
    pub spot: Spot,
    /// Its place in [`PlaytestView::cards`], unless it is another player's face-down card.
    pub card: Option<usize>,
    pub owner: Seat,
    #[serde(rename = "turned")]
    pub is_turned: bool,
    #[serde(rename = "face_down")]
    pub is_face_down: bool,
    pub counters: i32,
}

impl ShownSeat {
    pub fn area(&self, area: Area) -> Option<&ShownArea> {
        self.areas.iter().find(|shown| shown.place.area == area)
    }

    pub fn piles(&self) -> impl Iterator<Item = (usize, &ShownArea)> {
        self.areas.iter().filter_map(|shown| match shown.place.area {
            Area::Pile(number) => Some((number, shown)),
            _ => None,
        })
    }
}

impl Playtest {
    pub fn view(&self, viewer: Seat) -> Result<PlaytestView, MoveError> {
        let state = self.state()?;
        let mut cards = Vec::new();
        let mut seats = Vec::new();
        for ((player, seat), &score) in self.players.iter().zip(0..).zip(&state.scores) {
            let places = state.places.keys().filter(|place| place.seat == seat);
            seats.push(ShownSeat {
                name: player.name.clone(),
                score,
                draw_pile: player.draw_pile(),
                areas: places
                    .map(|&place| self.show_area(&state, place, viewer, &mut cards))
                    .collect(),
            });
        }
        Ok(PlaytestView {
            game: self.game.clone(),
            seats,
            cards,
            log: state.log,
            can_undo: self.moves.iter().any(|(mover, _)| *mover == viewer),
        })
    }

    /// Adds the cards that it shows to `on_show`.
    fn show_area(&self, state: &State, place: Place, viewer: Seat, on_show: &mut Vec<Card>) -> ShownArea {
        let pieces = &state.places[&place];
        let is_open = match place.area {
            Area::Pile(_) => place.seat == viewer && state.look_at(place).is_some(),
            Area::Hand => place.seat == viewer,
            _ => true,
        };
        let order = if is_open { state.shown_order(place) } else { Vec::new() };
        let mut show = |card: &Card| {
            on_show.iter().position(|known| known.id == card.id).unwrap_or_else(|| {
                on_show.push(card.clone());
                on_show.len() - 1
            })
        };
        let cards = order.into_iter().enumerate().map(|(position, index)| {
            let piece = pieces[index];
            let is_seen = !piece.is_face_down || piece.owner == viewer;
            ShownCard {
                spot: Spot { place, position },
                card: is_seen.then(|| show(&self.cards[piece.card])),
                owner: piece.owner,
                is_turned: piece.is_turned,
                is_face_down: piece.is_face_down,
                counters: piece.counters,
            }
        });
        ShownArea {
            place,
            title: state.title_of(place),
            size: pieces.len(),
            cards: cards.collect(),
        }
    }
}
