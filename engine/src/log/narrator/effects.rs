//! The rarer things that abilities do, in plain words.

use super::{Entry, Narrator, Piece, Seat, owner_of};
use muster_card_data::text::counted;

impl Narrator {
    /// Whom it is said of, and what follows their name.
    pub(super) fn effect(&self, entry: &Entry) -> Option<(Seat, String)> {
        let of = |card: Piece, text: &str| (owner_of(card), format!(": {} {text}.", self.card(card)));
        let source = |card: Option<Piece>| card.map_or("the sector", |card| self.card(card));
        Some(match *entry {
            Entry::ExtraActions { player, count: 1 } => (player, " will take another battle action.".to_owned()),
            Entry::ExtraActions {
                player,
                count: count @ 2..,
            } => (player, format!(" will take {count} more battle actions.")),
            Entry::SkipActions { player, count } => {
                (player, format!(" will skip {}.", counted(count, "battle action")))
            }
            Entry::Skip { player } => (player, " skips a battle action.".to_owned()),
            Entry::AttackEnded { attacker } => of(attacker, "breaks off its attack"),
            Entry::Sector { player, sector } => (player, format!(" chooses {}.", self.sector(sector))),
            Entry::Next { card } => (owner_of(card), format!(": next is {}.", self.card_if_seen(card))),
            Entry::Turned { card, face_down: true } => of(card, "is turned face down"),
            Entry::Turned { card, face_down: false } => of(card, "is turned face up"),
            Entry::Show { player, ref cards } => (player, format!(" shows {}.", self.all(cards.iter().copied()))),
            Entry::Look { player, ref cards } => (player, self.looking(player, cards)?),
            Entry::ToDeck { card, on_top, shuffled } => {
                let name = self.card_if_seen(card);
                let text = match on_top {
                    _ if shuffled => format!(": {name} is shuffled into the deck."),
                    true => format!(": {name} goes on top of the deck."),
                    false => format!(": {name} goes to the bottom of the deck."),
                };
                (owner_of(card), text)
            }
            Entry::Discard { ref cards } => {
                let verb = if cards.len() == 1 { "is" } else { "are" };
                (
                    owner_of(*cards.first()?),
                    format!(": {} {verb} discarded.", self.all(cards.iter().copied())),
                )
            }
            Entry::Spare { card } => of(card, "is not destroyed"),
            Entry::Cancel { player, card } => (player, format!(": the ability of {} is cancelled.", source(card))),
            Entry::Copy { player, card, ref text } => (player, format!(" copies {}: {text}", self.card(card))),
            Entry::Resume { player, card, ref text } => (player, format!(" goes on with {}: {text}", source(card))),
            Entry::Rule {
                player,
                ref text,
                for_battle,
                ..
            } => {
                let time = if for_battle { "battle" } else { "battle action" };
                (player, format!(" lays down for this {time}: {text}."))
            }
            Entry::Tax {
                player,
                card,
                source: demander,
                ref text,
            } => (
                player,
                format!(
                    " must pay for {}, because {} says: “{text}”.",
                    source(card),
                    source(demander)
                ),
            ),
            Entry::Unpaid { player, card } => (player, format!(" cannot pay for {}.", source(card))),
            Entry::StatRoll { card, ref stat } => of(card, &format!("rolls for its {stat}")),
            Entry::FixedRoll { player, die } => (player, format!(" takes a roll of {die}, discarding nothing.")),
            _ => return None,
        })
    }

    fn looking(&self, player: Seat, cards: &[Piece]) -> Option<String> {
        let owner = owner_of(*cards.first()?);
        let deck = if owner == player {
            "the deck".to_owned()
        } else {
            format!("the deck of {}", self.name(owner))
        };
        let what = if self.listener.is_none_or(|listener| listener == player) {
            self.all(cards.iter().copied())
        } else {
            counted(cards.len() as u64, "card")
        };
        Some(format!(" looks at {what} on top of {deck}."))
    }
}
