//! Moves by hand, in plain words.

use super::{Edit, Entry, Narrator, Seat, Stance, Zone};
use crate::{Level, Line};

impl Narrator {
    /// Returns whether there is no more to tell of the entry.
    pub(super) fn hear_by_hand(&mut self, entry: &Entry) -> bool {
        match entry {
            Entry::ByHand { player, edit } => {
                self.tell_moves();
                self.lines.push(Line::new(
                    Level::Detail,
                    Some(*player),
                    format!(
                        "{}{} {}",
                        Line::BY_HAND,
                        self.name(*player),
                        self.edit_in_words(*player, edit)
                    ),
                ));
                // The others turn up a card, and the usual lines say which.
                self.is_silent = !matches!(
                    edit,
                    Edit::Draw { .. } | Edit::DiscardAtRandom { .. } | Edit::Roll { .. } | Edit::ShowHand { .. }
                );
                true
            }
            Entry::ByHandEnd => {
                self.is_silent = false;
                true
            }
            _ => self.is_silent,
        }
    }

    fn edit_in_words(&self, mover: Seat, edit: &Edit) -> String {
        let has = |player: Seat, own: &str, others: &str| {
            if player == mover {
                format!("{own}.")
            } else {
                format!("has {} {others}.", self.name(player))
            }
        };
        match *edit {
            Edit::Move { card, to } => {
                let is_public = matches!(to, Zone::Discard | Zone::Fleet) || self.battle == Some(to);
                let name = if is_public {
                    self.card(card)
                } else {
                    self.card_if_seen(card)
                };
                let place = match to {
                    Zone::Deck => "the top of its deck",
                    Zone::Hand => "its owner's hand",
                    Zone::Discard => "the discard pile",
                    Zone::Fleet => "the fleet",
                    _ => self.sector(to),
                };
                format!("moves {name} to {place}.")
            }
            Edit::ToBottom { card } => format!("moves {} to the bottom of its deck.", self.card_if_seen(card)),
            Edit::Destroy { card } => format!("destroys {}.", self.card(card)),
            Edit::Turn { card, face_down: true } => format!("turns {} face down.", self.card_if_seen(card)),
            Edit::Turn { card, face_down: false } => format!("turns {} face up.", self.card(card)),
            Edit::Position { card, position } => {
                let verb = match position {
                    Stance::Ready => "rallies",
                    Stance::Charging => "charges with",
                    Stance::Locked => "locks",
                };
                format!("{verb} {}.", self.card(card))
            }
            Edit::Stat {
                card,
                ref stat,
                change,
                for_battle,
            } => {
                let time = if for_battle { "the battle" } else { "one battle action" };
                format!("gives {} {change:+} {stat} for {time}.", self.card(card))
            }
            Edit::Flags { player, change } => format!("changes the flags of {} by {change:+}.", self.name(player)),
            Edit::Requirement { change } => format!("changes the sector's requirement by {change:+}."),
            Edit::Draw { player } => has(player, "draws a card", "draw a card"),
            Edit::DiscardAtRandom { player } => has(player, "discards a card at random", "discard a card at random"),
            Edit::Roll { player } => has(player, "rolls", "roll"),
            Edit::SetRoll { value } => format!("makes the roll {value}."),
            Edit::Shuffle { player } => has(player, "shuffles the deck", "shuffle the deck"),
            Edit::ShowHand { player } => has(player, "shows the hand", "show the hand"),
            Edit::Note { ref text } => format!("notes: “{text}”"),
        }
    }
}
