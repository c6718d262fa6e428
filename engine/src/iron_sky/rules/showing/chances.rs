//! The odds of a combat as a player can work them out, from the backs of the cards and the faces that have been seen.

use crate::{
    iron_sky::{
        Force, Squares,
        clash::{Shift, resolve},
        pieces::Seat,
        rules::{Source, state::*},
        setup::CardNumber,
    },
    map_game::percent,
};

/// What a side may lay, each with its chance.
pub(super) type Faces = Vec<(Squares, f64)>;

/// The chances that only the attacker is left, only the defender, both, and neither.
pub struct Chances(pub [f64; 4]);

impl Chances {
    pub fn of([attacks, defences]: [&Faces; 2], forces: [Force; 2], is_elite: bool) -> Self {
        let mut chances = [0.0; 4];
        for &(attack, one) in attacks {
            for &(defence, other) in defences {
                let outcome = match resolve([attack, defence], forces, is_elite, Shift::None).map(Force::is_empty) {
                    [false, true] => 0,
                    [true, false] => 1,
                    [false, false] => 2,
                    [true, true] => 3,
                };
                chances[outcome] += one * other;
            }
        }
        Self(chances)
    }

    /// For the attacker if `role` is 0, and for the defender if it is 1.
    pub fn in_words(&self, role: usize) -> String {
        let [win, lose, both, neither] = [role, 1 - role, 2, 3].map(|outcome| percent(self.0[outcome]));
        format!("Win {win}, lose {lose}, both stay {both}, both fall {neither}.")
    }
}

impl Game<'_> {
    /// What a card that lies face down may be, to `viewer`: any card of its colour whose face they cannot see.
    pub(super) fn faces_behind(&self, viewer: Seat, holder: Seat, card: CardNumber, role: usize) -> Faces {
        let faction = holder.faction;
        // A player knows which cards their own deck has, until they exchange any.
        let listed = &self.commander(holder).combat;
        let is_own_list = viewer == holder
            && self
                .player(holder)
                .combat
                .all()
                .iter()
                .all(|held| listed.contains(held));
        let is_ruled_out = |other: CardNumber| {
            let is_used = self
                .seats(faction)
                .any(|seat| self.player(seat).combat.used.contains(&other));
            let is_in_hand = viewer.faction == faction && self.player(viewer).combat.hand.contains(&other);
            is_used || is_in_hand || is_own_list && !listed.contains(&other)
        };
        let tactic = self.combat_card(faction, card).tactic;
        let all = self.setup.team(faction).combat.iter().zip(0..);
        let alike: Vec<Squares> = all
            .filter(|&(other, number)| other.tactic == tactic && (number == card || !is_ruled_out(number)))
            .map(|(other, _)| other.squares[role])
            .collect();
        alike
            .iter()
            .map(|&squares| (squares, 1.0 / alike.len() as f64))
            .collect()
    }

    /// What `holder` would lay from one source, as far as `viewer` knows.
    pub(super) fn faces_from(&self, viewer: Seat, holder: Seat, source: Source, role: usize) -> Faces {
        let Some(card) = self.player(holder).combat.peek(source) else {
            return Vec::new();
        };
        if viewer == holder && matches!(source, Source::Hand(_)) {
            return vec![(self.combat_card(holder.faction, card).squares[role], 1.0)];
        }
        self.faces_behind(viewer, holder, card, role)
    }

    /// What `holder` may lay, if they are as likely to pick either of their two cards.
    pub(super) fn faces_from_either(&self, viewer: Seat, holder: Seat, role: usize) -> Faces {
        let own = &self.player(holder).combat;
        let sources = if own.hand.is_empty() {
            [Source::Top, Source::Reserve]
        } else {
            [Source::Hand(0), Source::Hand(1)]
        };
        let count = sources.iter().filter(|&&source| own.peek(source).is_some()).count();
        let all = sources
            .into_iter()
            .flat_map(|source| self.faces_from(viewer, holder, source, role));
        all.map(|(squares, chance)| (squares, chance / count as f64)).collect()
    }
}
