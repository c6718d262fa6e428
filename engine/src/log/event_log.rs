//! Collects the entries of a game as it is played.

use super::{Entry, Piece, Seat, Stance, Zone};
use crate::{Level, Line};
use std::cell::RefCell;

/// A game holds only a shared reference to its log, so that the game's own state needs no heap memory.
#[derive(Debug, Default)]
pub(crate) struct EventLog {
    entries: RefCell<Vec<Entry>>,
    /// Where the entries so far have put each card, by its number. A card past the end is in its deck.
    places: RefCell<Vec<(Zone, Stance)>>,
}

impl EventLog {
    pub fn push(&self, entry: Entry) {
        self.entries.borrow_mut().push(entry);
    }

    /// Writes a plain sentence.
    pub fn tell(&self, level: Level, player: Option<Seat>, text: String) {
        self.push(Entry::Line(Line::new(level, player, text)));
    }

    /// Writes a plain sentence that only `seats` are told while the game lasts.
    pub fn tell_only(&self, seats: &[Seat], text: String) {
        self.push(Entry::Line(Line {
            secret_to: Some(seats.to_vec()),
            ..Line::new(Level::Detail, None, text)
        }));
    }

    /// Writes that a card has moved, unless the log has it in that zone already.
    pub fn push_move(&self, card: Piece, to: Zone, face_down: bool) {
        let mut places = self.places.borrow_mut();
        let index = usize::from(card);
        if places.len() <= index {
            places.resize(index + 1, (Zone::Deck, Stance::Ready));
        }
        let (from, _) = std::mem::replace(&mut places[index], (to, Stance::Ready));
        if from != to {
            self.push(Entry::Move {
                card,
                from,
                to,
                face_down,
            });
        }
    }

    /// Writes that a card has been turned, if the log has it in `zone` in another position.
    pub fn push_position(&self, card: Piece, zone: Zone, position: Stance) {
        if let Some((known_zone, known_position)) = self.places.borrow_mut().get_mut(usize::from(card))
            && *known_zone == zone
            && *known_position != position
        {
            *known_position = position;
            self.push(Entry::Position { card, position });
        }
    }

    /// The winner that the last entry names.
    pub fn winner(&self) -> Option<Seat> {
        match self.entries.borrow().last()? {
            Entry::End { winner } => *winner,
            _ => None,
        }
    }

    /// Removes and returns the entries that were written since the last call.
    pub fn take(&self) -> Vec<Entry> {
        self.entries.take()
    }
}

/// The first seat's cards have the even numbers.
pub(crate) fn owner_of(card: Piece) -> Seat {
    (card % 2) as Seat
}
