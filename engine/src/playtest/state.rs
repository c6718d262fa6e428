//! Where each card lies at a table with no rules, and what each move does.

use super::{Area, MAX_CARDS, Move, MoveError, Place, Playtest, Spot};
use crate::{
    Level, Line,
    log::{Edit, Seat},
    run::{Chance, Random},
};
use muster_card_data::text::{capitalized, counted};
use rand::{RngExt, seq::SliceRandom};
use std::{collections::BTreeMap, ops::RangeInclusive};

/// The most that one move changes a count by, and the most sides of a die.
const MAX_NUMBER: i64 = 9_999;

/// One physical card.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    /// Its place in [`Playtest::cards`].
    pub card: usize,
    pub owner: Seat,
    pub is_turned: bool,
    pub is_face_down: bool,
    pub counters: i32,
}

/// A pile that its player is looking at.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub pile: usize,
    /// `None` for all of it.
    pub top: Option<usize>,
}

pub(super) struct State<'p> {
    playtest: &'p Playtest,
    /// In a pile, the top card comes first.
    pub places: BTreeMap<Place, Vec<Piece>>,
    pub scores: Vec<i32>,
    pub looks: Vec<Option<Look>>,
    /// It names no card that any player cannot see.
    pub log: Vec<Line>,
    random: Random,
}

impl<'p> State<'p> {
    pub fn dealt(playtest: &'p Playtest) -> Self {
        let mut random = Chance::of_game(playtest.seed, 0).stream();
        let mut places = BTreeMap::new();
        for (player, seat) in playtest.players.iter().zip(0..) {
            for (number, pile) in player.piles.iter().enumerate() {
                let mut pieces: Vec<Piece> = pile.cards.iter().map(|&card| Piece::new(card, seat)).collect();
                pieces.shuffle(&mut random);
                places.insert(
                    Place {
                        seat,
                        area: Area::Pile(number),
                    },
                    pieces,
                );
            }
            places.extend(Area::NAMED.map(|(area, _)| (Place { seat, area }, Vec::new())));
        }
        let seats = playtest.players.len();
        Self {
            playtest,
            places,
            scores: vec![0; seats],
            looks: vec![None; seats],
            log: Vec::new(),
            random,
        }
    }

    /// If the move is refused, the state must be thrown away.
    pub fn apply(&mut self, seat: Seat, made: &Move) -> Result<(), MoveError> {
        let player = self
            .playtest
            .players
            .get(usize::from(seat))
            .ok_or(MoveError::NoSuchPlace)?;
        let words = self.carry_out(seat, made)?;
        if !words.is_empty() {
            self.log
                .push(Line::new(Level::Detail, Some(seat), format!("{} {words}", player.name)));
        }
        Ok(())
    }

    /// Returns what is said of the player in the log.
    fn carry_out(&mut self, seat: Seat, made: &Move) -> Result<String, MoveError> {
        let own = |area| Place { seat, area };
        let index = usize::from(seat);
        Ok(match *made {
            Move::Draw { pile, count } => {
                let drawn = self.draw(
                    own(Area::Pile(pile)),
                    within(count as i64, 1..=MAX_CARDS.into())? as usize,
                )?;
                format!(
                    "draws {} from {}.",
                    counted(drawn as u64, "card"),
                    self.name_of(own(Area::Pile(pile)), seat)
                )
            }
            Move::Shuffle { pile } => {
                self.shuffle(own(Area::Pile(pile)))?;
                format!("shuffles {}.", self.name_of(own(Area::Pile(pile)), seat))
            }
            Move::Mulligan { count } => {
                let pile = own(Area::Pile(self.playtest.players[index].draw_pile()));
                let hand = std::mem::take(self.at(own(Area::Hand))?);
                let returned = counted(hand.len() as u64, "card");
                self.at(pile)?.extend(hand);
                self.shuffle(pile)?;
                let drawn = self.draw(pile, within(count as i64, 1..=MAX_CARDS.into())? as usize)?;
                format!("takes a mulligan: shuffles {returned} back, and draws {drawn}.")
            }
            Move::Look { pile, top } => {
                let size = self.at(own(Area::Pile(pile)))?.len();
                if size == 0 {
                    return Err(MoveError::EmptyPile);
                }
                let top = top.map(|top| top.clamp(1, size));
                self.looks[index] = Some(Look { pile, top });
                let name = self.name_of(own(Area::Pile(pile)), seat);
                match top {
                    Some(top) => format!("looks at {} on top of {name}.", counted(top as u64, "card")),
                    None => format!("searches {name}."),
                }
            }
            Move::StopLooking => {
                self.looks[index] = None;
                String::new()
            }
            Move::Put { card, to } | Move::PutFaceDown { card, to } | Move::PutAtBottom { card, to } => {
                self.put(seat, card, to, made)?
            }
            Move::Turn { card } => {
                let piece = self.in_play(card)?;
                piece.is_turned = !piece.is_turned;
                let piece = *piece;
                format!(
                    "turns {} {}.",
                    self.public_name(piece),
                    if piece.is_turned { "sideways" } else { "upright" }
                )
            }
            Move::Flip { card } => {
                let piece = self.in_play(card)?;
                if piece.is_face_down && piece.owner != seat {
                    return Err(MoveError::NoSuchCard);
                }
                piece.is_face_down = !piece.is_face_down;
                let piece = *piece;
                format!(
                    "flips {} face {}.",
                    self.playtest.cards[piece.card].name,
                    if piece.is_face_down { "down" } else { "up" }
                )
            }
            Move::Counters { card, change } => {
                within(change.into(), -MAX_NUMBER..=MAX_NUMBER)?;
                let piece = self.in_play(card)?;
                piece.counters += change;
                let piece = *piece;
                format!(
                    "sets the counters on {} to {}.",
                    self.public_name(piece),
                    piece.counters
                )
            }
            Move::Straighten => {
                for area in [Area::Front, Area::Back] {
                    self.at(own(area))?.iter_mut().for_each(|piece| piece.is_turned = false);
                }
                "turns all their cards upright.".to_owned()
            }
            Move::Score { change } => {
                within(change.into(), -MAX_NUMBER..=MAX_NUMBER)?;
                self.scores[index] += change;
                format!("changes their score by {change:+}, to {}.", self.scores[index])
            }
            Move::Roll { sides } => {
                within(sides.into(), 2..=MAX_NUMBER)?;
                format!("rolls {} on a d{sides}.", self.random.random_range(1..=sides))
            }
            Move::Note { ref text } if text.trim().is_empty() || text.chars().count() > Edit::MAX_NOTE => {
                return Err(MoveError::NoteLength);
            }
            Move::Note { ref text } => format!("notes: “{text}”"),
        })
    }

    fn at(&mut self, place: Place) -> Result<&mut Vec<Piece>, MoveError> {
        self.places.get_mut(&place).ok_or(MoveError::NoSuchPlace)
    }

    fn in_play(&mut self, spot: Spot) -> Result<&mut Piece, MoveError> {
        if !spot.place.area.is_in_play() {
            return Err(MoveError::NotInPlay);
        }
        self.at(spot.place)?.get_mut(spot.position).ok_or(MoveError::NoSuchCard)
    }

    fn shuffle(&mut self, pile: Place) -> Result<(), MoveError> {
        self.places
            .get_mut(&pile)
            .ok_or(MoveError::NoSuchPlace)?
            .shuffle(&mut self.random);
        self.looks[usize::from(pile.seat)] = None;
        Ok(())
    }

    /// Returns how many cards there were to draw.
    fn draw(&mut self, pile: Place, most: usize) -> Result<usize, MoveError> {
        let cards = self.at(pile)?;
        let count = most.min(cards.len());
        if count == 0 {
            return Err(MoveError::EmptyPile);
        }
        let drawn: Vec<Piece> = cards.drain(..count).collect();
        self.at(Place {
            area: Area::Hand,
            ..pile
        })?
        .extend(drawn);
        self.looks[usize::from(pile.seat)] = None;
        Ok(count)
    }

    /// The look that a pile's own player is taking at it.
    pub fn look_at(&self, place: Place) -> Option<Look> {
        (*self.looks.get(usize::from(place.seat))?).filter(|look| place.area == Area::Pile(look.pile))
    }

    /// The cards that a place's own player can name, as their indices there, in the order in which they are shown.
    pub fn shown_order(&self, place: Place) -> Vec<usize> {
        let cards = self.places.get(&place).map_or(&[][..], Vec::as_slice);
        let mut order: Vec<usize> = (0..cards.len()).collect();
        match (place.area, self.look_at(place)) {
            (_, Some(Look { top: None, .. })) => {
                order.sort_by_key(|&index| (&self.playtest.cards[cards[index].card].name, cards[index].card));
            }
            (_, Some(Look { top: Some(top), .. })) => order.truncate(top),
            (Area::Pile(_), None) => order.truncate(1),
            _ => {}
        }
        order
    }

    fn put(&mut self, seat: Seat, from: Spot, to: Place, made: &Move) -> Result<String, MoveError> {
        let is_private = |place: Place| matches!(place.area, Area::Pile(_) | Area::Hand);
        let index = *self
            .shown_order(from.place)
            .get(from.position)
            .ok_or(MoveError::NoSuchCard)?;
        let before = self.at(from.place)?.remove(index);
        let was_hidden = is_private(from.place) || before.is_face_down;
        if was_hidden && before.owner != seat {
            return Err(MoveError::NoSuchCard);
        }
        if !to.area.is_in_play() && to.seat != before.owner {
            return Err(MoveError::WrongOwner);
        }
        let stays_in_play = from.place.area.is_in_play() && to.area.is_in_play();
        let mut after = if stays_in_play {
            before
        } else {
            Piece::new(before.card, before.owner)
        };
        after.is_face_down |= matches!(made, Move::PutFaceDown { .. }) && to.area.is_in_play();
        let is_on_top = matches!(to.area, Area::Pile(_)) && !matches!(made, Move::PutAtBottom { .. });
        let cards = self.at(to)?;
        cards.insert(if is_on_top { 0 } else { cards.len() }, after);
        self.keep_look_on_seen_cards(from.place, to, is_on_top);

        let stays_hidden = was_hidden && (is_private(to) || after.is_face_down);
        let name = if stays_hidden {
            "a card"
        } else {
            &self.playtest.cards[after.card].name
        };
        let how = match to.area {
            Area::Pile(_) if is_on_top => "on top of",
            Area::Pile(_) => "at the bottom of",
            _ if after.is_face_down => "face down into",
            _ => "into",
        };
        Ok(format!(
            "puts {name} from {} {how} {}.",
            self.name_of(from.place, seat),
            self.name_of(to, seat)
        ))
    }

    /// A look at the top of a pile shows no further card when one of its cards leaves.
    fn keep_look_on_seen_cards(&mut self, from: Place, to: Place, is_on_top: bool) {
        if from == to && is_on_top {
            return;
        }
        if let Some(Look { pile, top: Some(top) }) = self.look_at(from) {
            self.looks[usize::from(from.seat)] = (top > 1).then(|| Look {
                pile,
                top: Some(top - 1),
            });
        }
    }

    fn public_name(&self, piece: Piece) -> &str {
        if piece.is_face_down {
            "a face-down card"
        } else {
            &self.playtest.cards[piece.card].name
        }
    }

    pub fn title_of(&self, place: Place) -> String {
        match place.area {
            Area::Pile(number) => {
                let pile = self.playtest.players[usize::from(place.seat)].piles.get(number);
                pile.map(|pile| capitalized(&pile.name)).unwrap_or_default()
            }
            Area::Hand => "Hand".to_owned(),
            Area::Front => "Front row".to_owned(),
            Area::Back => "Back row".to_owned(),
            Area::Discard => "Discard pile".to_owned(),
            Area::Removed => "Removed cards".to_owned(),
        }
    }

    /// What a place is called in a sentence about `mover`.
    fn name_of(&self, place: Place, mover: Seat) -> String {
        let title = self.title_of(place);
        let name = if matches!(place.area, Area::Pile(_)) {
            format!("pile “{title}”")
        } else {
            title.to_lowercase()
        };
        if place.seat == mover {
            format!("the {name}")
        } else {
            format!("the other player's {name}")
        }
    }
}

impl Piece {
    fn new(card: usize, owner: Seat) -> Self {
        Self {
            card,
            owner,
            is_turned: false,
            is_face_down: false,
            counters: 0,
        }
    }
}

fn within(number: i64, range: RangeInclusive<i64>) -> Result<i64, MoveError> {
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(MoveError::OutOfRange(*range.start(), *range.end()))
    }
}
