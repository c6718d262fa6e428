//! Follows a log, to know which cards their owner's enemy has seen.

use super::{Entry, Piece, Zone, owner_of};
use std::collections::HashSet;

#[derive(Default)]
pub struct Secrets {
    /// Face up now, or taken into a hand while face up.
    shown: HashSet<Piece>,
    /// Out of its deck.
    drawn: HashSet<Piece>,
    /// Known not to be in its deck: seen since the last reshuffle, or left out of that.
    ruled_out: HashSet<Piece>,
    /// An ability is putting it into its deck, which is no reshuffle.
    returning: Option<Piece>,
}

impl Secrets {
    pub fn follow(&mut self, entry: &Entry) {
        match *entry {
            Entry::Game { .. } => *self = Self::default(),
            Entry::ToDeck { card, .. } => self.returning = Some(card),
            Entry::Show { ref cards, .. } => self.shown.extend(cards),
            Entry::Look { player, ref cards } => self.shown.extend(cards.iter().filter(|&&it| owner_of(it) != player)),
            Entry::Shuffle { ref order, .. } => self.shown.retain(|card| !order.contains(card)),
            Entry::Turned { card, face_down: true } => _ = self.shown.remove(&card),
            Entry::Turned { card, face_down: false } => self.show(card),
            Entry::Move {
                card, to: Zone::Deck, ..
            } => {
                if self.returning.take() != Some(card) {
                    self.ruled_out
                        .extend(self.drawn.iter().filter(|&&other| owner_of(other) == owner_of(card)));
                }
                for cards in [&mut self.shown, &mut self.drawn, &mut self.ruled_out] {
                    cards.remove(&card);
                }
            }
            Entry::Move {
                card, to, face_down, ..
            } => {
                self.drawn.insert(card);
                if face_down {
                    self.shown.remove(&card);
                } else if to != Zone::Hand {
                    self.show(card);
                }
            }
            Entry::Battle { ref turned_up, .. } => turned_up.iter().for_each(|&card| self.show(card)),
            _ => {}
        }
    }

    fn show(&mut self, card: Piece) {
        self.shown.insert(card);
        self.ruled_out.insert(card);
    }

    pub fn is_shown(&self, card: Piece) -> bool {
        self.shown.contains(&card)
    }

    /// For all that its owner's enemy has seen, each such card is as likely as any other to be on top of the deck.
    pub fn may_be_in_deck(&self, card: Piece) -> bool {
        !self.ruled_out.contains(&card)
    }
}
