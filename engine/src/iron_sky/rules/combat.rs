//! Plays a combat, from the choice of Combat cards to the cards that may be played after a conquest.

use super::{Action, Source, Target, paying::Price, state::*};
use crate::{
    Level,
    iron_sky::{
        Force, OptionalRule, Squares,
        clash::{Shift, resolve},
        pieces::*,
    },
};
use enumset::EnumSet;

impl Game<'_> {
    pub(super) fn begin_combat(&mut self, place: Place) {
        let seats = [self.active, self.active.opponent().at(place.continent())];
        self.fight = Fight {
            place,
            seats,
            cards: [0; 2],
            is_elite: false,
            was_conquered: false,
        };
        self.stage = if self.enhancements(CommandKind::EliteOperation.into()).next().is_some() {
            Stage::Elite
        } else {
            Stage::Pick(1)
        };
    }

    fn enhancements(&self, command_kinds: EnumSet<CommandKind>) -> impl Iterator<Item = Action> {
        let card_for_slot = self
            .distinct_hand()
            .filter(move |&card| !self.card(card).command_kinds.is_disjoint(command_kinds));
        card_for_slot.flat_map(|card| {
            self.payments(Price::of(self.card(card)), Target::None)
                .into_iter()
                .map(move |payment| Action::Enhance(card, payment))
        })
    }

    pub(super) fn offer_conquest_cards(&mut self) {
        let has_any = self.fight.was_conquered
            && self
                .enhancements(CommandKind::ReichGold | CommandKind::PoliticalAffairs)
                .next()
                .is_some();
        self.stage = if has_any { Stage::AfterConquest } else { Stage::Command };
    }

    pub(super) fn list_combat_actions(&self, actions: &mut Vec<Action>) {
        let on_table = |role: usize| {
            [Source::Top, Source::Reserve]
                .into_iter()
                .filter(move |&source| self.player(self.fight.seats[role]).combat.peek(source).is_some())
        };
        match self.stage {
            Stage::Pick(_) if self.has(OptionalRule::ControlledCombat) => {
                return actions.extend([0, 1].map(|index| Action::Fight(Source::Hand(index))));
            }
            Stage::Pick(role) => return actions.extend(on_table(role).map(Action::Fight)),
            Stage::Refill(role) => return actions.extend(on_table(role).map(Action::Refill)),
            Stage::Elite => actions.extend(self.enhancements(CommandKind::EliteOperation.into())),
            Stage::AfterConquest => {
                actions.extend(self.enhancements(CommandKind::ReichGold | CommandKind::PoliticalAffairs))
            }
            Stage::Fortify => actions.push(Action::Redraw),
            _ => actions.extend([Shift::Onward, Shift::Back].map(Action::Shift)),
        }
        actions.push(Action::Pass);
    }

    pub(super) fn take_combat_action(&mut self, action: Action) {
        let [attacker, defender] = self.fight.seats;
        match (self.stage, action) {
            (Stage::Elite, action) => {
                if let Action::Enhance(card, payment) = action {
                    self.play(card, payment, |_| String::new());
                    self.fight.is_elite = true;
                }
                self.stage = Stage::Pick(1);
            }
            (Stage::Pick(role), Action::Fight(source)) => {
                self.lay(role, source);
                let space = self.space(self.fight.place);
                let is_fortified = space.holder == Some(defender.faction)
                    && space.improvement == Some((defender.faction, CommandKind::Fortifications));
                // The last card on the table is never revealed.
                let left = &self.player(defender).combat;
                let has_spare = left.deck.len() > usize::from(left.reserve.is_none());
                match role {
                    1 => self.stage = Stage::Pick(0),
                    _ if is_fortified && has_spare => self.stage = Stage::Fortify,
                    _ => self.offer_initiative(),
                }
            }
            (Stage::Fortify, action) => {
                if action == Action::Redraw {
                    self.lay(1, Source::Top);
                    self.log_for_seat(defender, |_| "changes cards behind Fortifications".to_owned());
                }
                self.offer_initiative();
            }
            (Stage::Initiative, Action::Shift(shift)) => {
                self.player_mut(attacker).this_turn.used_initiative = true;
                self.log_for_seat(attacker, |_| {
                    format!(
                        "takes the Initiative, and meets defence squares {}",
                        if shift == Shift::Onward {
                            "II and III"
                        } else {
                            "I and II"
                        }
                    )
                });
                self.compare(shift);
            }
            (Stage::Initiative, _) => self.compare(Shift::None),
            (Stage::Refill(role), Action::Refill(source)) => {
                let own = &mut self.player_mut(self.fight.seats[role]).combat;
                let card = own.take(source);
                own.hand.extend(card);
                if role == 0 {
                    self.stage = Stage::Refill(1)
                } else {
                    self.end_combat()
                }
            }
            (Stage::AfterConquest, Action::Enhance(card, payment)) => {
                self.play(card, payment, |_| String::new());
                let resource = usize::from(self.card(card).command_kinds.contains(CommandKind::PoliticalAffairs));
                let victim = self.active.opponent().at(self.fight.place.continent());
                let points = &mut self.player_mut(victim).resources[resource];
                *points = points.saturating_sub(1);
                self.add_next_turn_points(1);
                self.offer_conquest_cards();
            }
            _ => self.stage = Stage::Command,
        }
    }

    fn lay(&mut self, role: usize, source: Source) {
        let own = &mut self.players[self.fight.seats[role].index()].combat;
        let card = own.take(source).expect("only a card that is there is offered");
        own.used.push(card);
        self.fight.cards[role] = card;
    }

    fn offer_initiative(&mut self) {
        if self.has(OptionalRule::Initiative) && !self.player(self.active).this_turn.used_initiative {
            self.stage = Stage::Initiative;
        } else {
            self.compare(Shift::None);
        }
    }

    /// The squares that face each other, once both cards are laid.
    pub(super) fn revealed(&self) -> [Squares; 2] {
        [0, 1].map(|role| {
            self.combat_card(self.fight.seats[role].faction, self.fight.cards[role])
                .squares[role]
        })
    }

    pub(super) fn forces(&self) -> [Force; 2] {
        self.fight
            .seats
            .map(|seat| self.army(self.fight.place, seat.faction).force())
    }

    fn compare(&mut self, shift: Shift) {
        let Fight {
            place, seats, is_elite, ..
        } = self.fight;
        let squares = self.revealed();
        let before = self.forces();
        let left = resolve(squares, before, is_elite, shift);
        let holder = self.space(place).holder;
        self.log_sentence(Level::Detail, |game| {
            let [attack, defence] =
                [0, 1].map(|role| format!("{} {} with [{}]", seats[role].faction, before[role], squares[role]));
            format!(
                "Combat at {}: {attack} against {defence}. Left: {} and {}.",
                game.name_of(place),
                left[0],
                left[1]
            )
        });
        for role in 0..2 {
            self.reduce(place, seats[role].faction, left[role], seats[1 - role]);
        }
        self.update_holder(place);
        self.fight.was_conquered =
            holder == Some(seats[1].faction) && self.space(place).holder == Some(seats[0].faction);
        if self.has(OptionalRule::ControlledCombat) {
            self.stage = Stage::Refill(0)
        } else {
            self.end_combat()
        }
    }

    fn end_combat(&mut self) {
        for seat in self.fight.seats {
            self.refill_combat_cards(seat);
        }
        self.offer_conquest_cards();
    }
}
