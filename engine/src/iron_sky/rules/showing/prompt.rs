//! The question that a player is asked, and the words and odds of each choice.

use super::{COMBAT_SQUARES, chances::Chances, price};
use crate::{
    iron_sky::{
        Force,
        clash::{Shift, resolve},
        pieces::*,
        rules::{Action, Payment, Source, Target, paying::in_words, state::*},
        setup::CardNumber,
    },
    map_game::{MapChoice, MapPrompt},
};
use muster_card_data::text::{capitalized, counted};

impl Game<'_> {
    pub fn prompt(&self, legal: &[Action]) -> MapPrompt {
        let seat = self.to_act().unwrap_or(self.active);
        let field = self.name_of(self.fight.place);
        let [attackers, defenders] = self.forces();
        let sizes = format!("{attackers} attacking {defenders}.");
        let revealed = || {
            let [attack, defence] = self.revealed();
            format!("{sizes} The cards are [{attack}] against [{defence}]. {COMBAT_SQUARES}")
        };
        let (question, note) = match self.stage {
            Stage::Command | Stage::Over => (
                "Play a Command, or give an Order".to_owned(),
                "Choose a card, or tap a place to see what can be done there.".to_owned(),
            ),
            Stage::Elite => (format!("An Elite Operation at {field}?"), sizes.clone()),
            Stage::Pick(0) => {
                let laid = self.back_of(self.fight.seats[1].faction, self.fight.cards[1]);
                (
                    format!("Which card attacks at {field}?"),
                    format!("{sizes} The defender has laid a {laid} card."),
                )
            }
            Stage::Pick(_) => (format!("Which card defends {field}?"), sizes.clone()),
            Stage::Fortify => ("Change cards behind your Fortifications?".to_owned(), revealed()),
            Stage::Initiative => (
                "Take the Initiative?".to_owned(),
                revealed() + " You can take it once in a turn.",
            ),
            Stage::Refill(_) => ("Which card goes into your hand?".to_owned(), String::new()),
            Stage::AfterConquest => (format!("Play a card for conquering {field}?"), String::new()),
            Stage::GiveUp => (
                "Which Combat card do you give up?".to_owned(),
                "You can trade five at most.".to_owned(),
            ),
            Stage::TakeIn => ("Which Combat card do you take from the bank?".to_owned(), String::new()),
            Stage::Discard => ("Discard a card before you draw?".to_owned(), String::new()),
        };
        let focus = match self.stage {
            Stage::Command | Stage::GiveUp | Stage::TakeIn | Stage::Discard => Place::territory(seat.continent, 3),
            _ => self.fight.place,
        };
        MapPrompt {
            question,
            notes: if note.is_empty() { Vec::new() } else { vec![note] },
            focus: Some(self.space_number(focus)),
            choices: legal.iter().map(|&action| self.choice(seat, action)).collect(),
            ..MapPrompt::default()
        }
    }

    fn cost(&self, payment: Payment) -> String {
        let own = format!("For {}.", in_words(self.active.faction, payment.points));
        match payment.host {
            Some(host) => format!(
                "{own} {} pays for the crossing.",
                self.commander(self.active.at(host)).name
            ),
            None => own,
        }
    }

    fn choice(&self, seat: Seat, action: Action) -> MapChoice {
        let point = in_words(seat.faction, [1, 0]);
        match action {
            Action::Command {
                card,
                command_kind,
                target,
                payment,
            } => self.command_choice(card, command_kind, target, payment),
            Action::Regroup {
                from,
                to,
                tiles,
                payment,
            } => {
                let army = counted(tiles, "unit");
                MapChoice::new(format!(
                    "Regroup {army} from {} to {}",
                    self.name_of(from),
                    self.name_of(to)
                ))
                .detail(self.cost(payment))
                .group("Regroup (an Order)")
                .at([from, to].map(|place| self.space_number(place)))
            }
            Action::Give(continent) => {
                MapChoice::new(format!("Give {point} to {}", self.commander(seat.at(continent)).name))
            }
            Action::Borrow => MapChoice::new(format!("Take {point} from a neutral continent")).detail(format!(
                "This can be done {} more.",
                counted(self.credit[seat.faction as usize], "time")
            )),
            Action::Enhance(card, payment) => {
                let card = self.card(card);
                MapChoice::new(format!("Play {}", card.name)).detail(format!("{} {}", self.cost(payment), card.effect))
            }
            Action::Fight(source) => MapChoice::new(format!("Lay {}", self.source_in_words(seat, source)))
                .detail(self.odds_of_laying(seat, source)),
            Action::Refill(source) => MapChoice::new(format!("Take {}", self.source_in_words(seat, source))),
            Action::Redraw => {
                let faces = [
                    &vec![(self.revealed()[0], 1.0)],
                    &self.faces_from(seat, seat, Source::Top, 1),
                ];
                MapChoice::new(format!("Lay {} instead", self.source_in_words(seat, Source::Top)))
                    .detail(Chances::of(faces, self.forces(), self.fight.is_elite).in_words(1))
            }
            Action::Shift(shift) => {
                let squares = if shift == Shift::Onward {
                    "II and III"
                } else {
                    "I and II"
                };
                MapChoice::new(format!("Meet defence squares {squares}")).detail(self.result_in_words(shift))
            }
            Action::Trade(tactic) => {
                MapChoice::new(format!("A {} card", tactic.colour())).detail(capitalized(tactic.into()))
            }
            Action::Discard(card) => {
                MapChoice::new(format!("Discard {}", self.card(card).name)).detail(&self.card(card).effect)
            }
            Action::Pass => match self.stage {
                Stage::Command => MapChoice::pass("End my Commands"),
                Stage::Fortify | Stage::Initiative => {
                    MapChoice::pass("Leave the cards as they are").detail(self.result_in_words(Shift::None))
                }
                Stage::GiveUp => MapChoice::pass("No more"),
                Stage::Discard => MapChoice::pass("Keep my hand"),
                _ => MapChoice::pass("Play no card"),
            },
        }
    }

    fn command_choice(
        &self,
        card: CardNumber,
        command_kind: CommandKind,
        target: Target,
        payment: Payment,
    ) -> MapChoice {
        let card = self.card(card);
        let places = match target {
            Target::None => Vec::new(),
            Target::At(place) | Target::BlackOps(place) | Target::Help { to: place, .. } => vec![place],
            Target::Move { from, to, .. } => vec![from, to],
            Target::Units(parts) => parts
                .iter()
                .filter(|(_, units)| *units > 0)
                .map(|(place, _)| *place)
                .collect(),
        };
        let mut detail = self.cost(payment);
        if let Some(chances) = self.chances_of_attack(target) {
            detail = format!("{detail} {}", chances.in_words(0));
        } else if places.is_empty() {
            detail = format!("{detail} {}", card.effect);
        }
        let kinds: Vec<String> = card.command_kinds.iter().map(|kind| capitalized(kind.into())).collect();
        let heading = if card.is_special {
            format!("{} ({})", card.name, price(card))
        } else {
            format!("{} ({}; {})", card.name, kinds.join(" or "), price(card))
        };
        MapChoice::new(format!("Play {}{}", card.name, self.in_words(command_kind, target)))
            .detail(detail)
            .group(heading)
            .at(places.into_iter().map(|place| self.space_number(place)))
    }

    /// `None` if the move starts no combat.
    pub(in crate::iron_sky::rules) fn chances_of_attack(&self, target: Target) -> Option<Chances> {
        let Target::Move { added, from, to, tiles } = target else {
            return None;
        };
        let attacker = self.active;
        let defenders = self.army(to, !attacker.faction).force();
        if defenders.is_empty() {
            return None;
        }
        let there = self.army(to, attacker.faction).force();
        let brings_black_ops = from != to && self.takes_black_ops(attacker.faction, from, to);
        let arriving = if from == to {
            added
        } else {
            tiles - u8::from(brings_black_ops)
        };
        let attackers = Force {
            units: there.units + u32::from(arriving),
            black_ops: there.black_ops || brings_black_ops,
        };
        let defender = attacker.opponent().at(to.continent());
        let faces = [
            &self.faces_from_either(attacker, attacker, 0),
            &self.faces_from_either(attacker, defender, 1),
        ];
        Some(Chances::of(faces, [attackers, defenders], false))
    }

    fn odds_of_laying(&self, seat: Seat, source: Source) -> String {
        let [attacker, defender] = self.fight.seats;
        let role = usize::from(seat == defender);
        let own = self.faces_from(seat, seat, source, role);
        let faces = if seat == attacker {
            [&own, &self.faces_behind(seat, defender, self.fight.cards[1], 1)]
        } else {
            [&self.faces_from_either(seat, attacker, 0), &own]
        };
        Chances::of(faces, self.forces(), self.fight.is_elite).in_words(role)
    }

    fn result_in_words(&self, shift: Shift) -> String {
        let [attackers, defenders] = resolve(self.revealed(), self.forces(), self.fight.is_elite, shift);
        format!("The attacker is left with {attackers}, and the defender with {defenders}.")
    }

    fn source_in_words(&self, seat: Seat, source: Source) -> String {
        let Some(card) = self.player(seat).combat.peek(source) else {
            return String::new();
        };
        let card = self.combat_card(seat.faction, card);
        let back = format!("{}, {}", card.tactic.colour(), <&str>::from(card.tactic));
        match source {
            Source::Top => format!("the top card ({back})"),
            Source::Reserve => format!("the Reserve ({back})"),
            Source::Hand(_) => format!(
                "{} (attack [{}], defence [{}])",
                card.name, card.squares[0], card.squares[1]
            ),
        }
    }
}
