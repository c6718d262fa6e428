//! Scores shots, assaults and charges. The enemy's cards are read once for all of them.

use super::{Evaluator, abilities::MAX_EVENTS, combat::AttackNumbers, fast_max, weights};
use crate::horus_heresy::{
    cards::{CardRef, CardSet},
    rules::{Action, Attack, AttackKind, Use},
};
use arrayvec::ArrayVec;
use muster_card_data::language::tree::{Kind, LabelId, Position, Stat};

/// The most enemy cards that are considered as targets.
const MAX_TARGETS: usize = 48;
/// A battle with this many actions is going round in circles, so no more abilities are played in it.
const LONG_BATTLE: u8 = 120;

/// An enemy card's numbers as the target of one kind of attack.
#[derive(Clone, Copy)]
struct Target<const W: usize> {
    card: CardRef,
    /// The attackers against which a versus bonus may change these numbers.
    versus: CardSet<W>,
    armor: i32,
    /// `None` if it does not counterattack.
    return_damage: Option<i32>,
    worth: f32,
}

pub struct AttackSurvey<'j, 'g, 'm, const W: usize> {
    evaluator: &'j Evaluator<'g, 'm, W>,
    /// By kind of attack. Each is empty until one is considered.
    targets: [ArrayVec<Target<W>, MAX_TARGETS>; 2],
    versus: CardSet<W>,
    /// The greatest firepower and speed among the enemy's unlocked units.
    their_firepower: i32,
    their_speed: i32,
    enemy_is_charging: bool,
    last_shot: Option<(CardRef, f32)>,
    /// See [`Evaluator::events_by_position`]. It is worked out once, if at all.
    events: Option<ArrayVec<(Use, f32), MAX_EVENTS>>,
}

impl<'j, 'g, 'm, const W: usize> AttackSurvey<'j, 'g, 'm, W> {
    #[inline(always)]
    pub fn new(evaluator: &'j Evaluator<'g, 'm, W>) -> Self {
        let view = evaluator.view;
        let mut their_firepower = 0;
        let mut their_speed = 0;
        let mut enemy_is_charging = false;
        for unit in view.here().of(!view.me) & view.of_kind(Kind::Unit) {
            if view.position(unit) != Position::Locked {
                their_firepower = their_firepower.max(view.face(unit).stat(Stat::Firepower));
                their_speed = their_speed.max(view.face(unit).stat(Stat::Speed));
                enemy_is_charging |= view.position(unit) == Position::Charging;
            }
        }
        let versus = view.with_versus_bonuses();
        Self {
            evaluator,
            targets: [ArrayVec::new(), ArrayVec::new()],
            versus,
            their_firepower,
            their_speed,
            enemy_is_charging,
            last_shot: None,
            events: None,
        }
    }

    pub fn score(&mut self, action: Action) -> f32 {
        let view = self.evaluator.view;
        match action {
            Action::Shoot(unit) => {
                let gain = self.best_attack(unit, AttackKind::Shot);
                self.last_shot = Some((unit, gain));
                self.less_events_lost(unit, gain)
            }
            Action::Assault(unit) => {
                let gain = self.best_attack(unit, AttackKind::Assault);
                self.less_events_lost(unit, gain)
            }
            Action::Charge(unit) => {
                let gain = self.charge(unit);
                self.less_events_lost(unit, gain)
            }
            Action::Play(_) if view.actions_so_far() >= LONG_BATTLE => 0.0,
            Action::Play(used) => {
                let gain = weights::ability() * self.evaluator.ability(used);
                let comes_first = gain > weights::MIN_GAIN && view.script(used).keeps_turn;
                if comes_first { gain + weights::TURN_KEPT } else { gain }
            }
            Action::Pass
                if view.enemy_has_passed()
                    && view.flags(view.me) >= view.requirement().max(view.flags(!view.me) + 1) =>
            {
                weights::min_gain_when_winning()
            }
            Action::Pass => weights::MIN_GAIN,
            _ => f32::MIN,
        }
    }

    /// Subtracts from `gain` what my events would lose if `unit` were locked.
    #[inline(always)]
    fn less_events_lost(&mut self, unit: CardRef, gain: f32) -> f32 {
        if gain <= weights::MIN_GAIN {
            return gain;
        }
        let evaluator = self.evaluator;
        let events = self.events.get_or_insert_with(|| evaluator.events_by_position());
        let lost = events
            .iter()
            .map(|&(used, now)| fast_max(now - evaluator.event(used, Some(unit)), 0.0));
        gain - weights::events_lost() * lost.sum::<f32>()
    }

    /// Charging costs an action, so it comes after shots that are about as good, but it keeps the shot in hand.
    fn charge(&mut self, unit: CardRef) -> f32 {
        let view = self.evaluator.view;
        let face = view.face(unit);
        let special = if view.has_special_assault(unit) {
            weights::special_assault()
        } else {
            0.0
        };
        if special == 0.0 && face.stat(Stat::Assault) <= face.stat(Stat::Firepower) && !self.versus.contains(unit) {
            return 0.0;
        }
        let shot = self
            .last_shot
            .filter(|(shooter, _)| *shooter == unit)
            .map_or(0.0, |(_, gain)| gain);
        let assault = fast_max(self.best_attack(unit, AttackKind::Assault), special);
        if assault > weights::charge_margin() * shot {
            weights::charge() * assault
        } else {
            0.0
        }
    }

    fn best_attack(&mut self, unit: CardRef, kind: AttackKind) -> f32 {
        let evaluator = self.evaluator;
        let view = self.evaluator.view;
        let versus = self.versus;
        let targets = &mut self.targets[kind as usize];
        if targets.is_empty() {
            survey(evaluator, unit, kind, versus, targets);
        }
        let unaimed = Attack::new(kind, unit, None);
        let damage = view.stat_of(kind.stat())(&unaimed, unit);
        let attacker_armor = view.stat_of(Stat::Armor)(&unaimed, unit);
        let tactics = evaluator.tactics_for(unit, kind.stat(), None);
        let allowed = view.targets_of(unit, kind);
        let own_versus = if versus.contains(unit) {
            view.versus_opponents(unit)
        } else {
            CardSet::EMPTY
        };
        let mut best = 0.0;
        for &Target {
            card,
            versus,
            armor,
            return_damage,
            worth,
        } in targets.iter().filter(|target| allowed.contains(target.card))
        {
            let attack = Attack {
                defender: Some(card),
                ..unaimed
            };
            let may_sweep = kind == AttackKind::Assault && damage > armor;
            let gain = if kind == AttackKind::Shot && worth <= best {
                continue;
            } else if own_versus.contains(card) || versus.contains(unit) {
                evaluator.expected_gain(&attack)
            } else if armor > damage + tactics || worth <= best && !may_sweep {
                continue;
            } else {
                let counterattacks = return_damage.is_some();
                let return_damage = return_damage.unwrap_or(0);
                evaluator.gain_with_tactics(&AttackNumbers {
                    attack,
                    defender: card,
                    damage,
                    armor,
                    counterattacks,
                    return_damage,
                    attacker_armor,
                    worth,
                })
            };
            best = fast_max(best, gain);
        }
        let is_blockable = if kind == AttackKind::Shot {
            self.their_speed > view.face(unit).stat(Stat::Speed)
        } else {
            self.enemy_is_charging
        };
        let urgency = if self.their_firepower >= attacker_armor {
            weights::urgency()
        } else {
            0.0
        };
        best * (1.0 + urgency - if is_blockable { weights::blockable() } else { 0.0 })
    }
}

/// `unit` stands for any attacker. `with_versus` holds the cards whose stats may depend on whom they fight.
fn survey<const W: usize>(
    evaluator: &Evaluator<W>,
    unit: CardRef,
    kind: AttackKind,
    with_versus: CardSet<W>,
    targets: &mut ArrayVec<Target<W>, MAX_TARGETS>,
) {
    let view = evaluator.view;
    let cards = view.targets(kind);
    let armor = view.stat_of(Stat::Armor);
    let strength = view.stat_of(kind.stat());
    let counterattackers = view.with_label(cards, LabelId::COUNTERATTACK);
    for card in cards.into_iter().take(MAX_TARGETS) {
        let versus = if with_versus.contains(card) {
            view.versus_opponents(card)
        } else {
            CardSet::EMPTY
        };
        let attack = Attack::new(kind, unit, if versus.contains(unit) { None } else { Some(card) });
        let return_damage = counterattackers.contains(card).then(|| strength(&attack, card));
        targets.push(Target {
            card,
            versus,
            armor: armor(&attack, card),
            return_damage,
            worth: evaluator.worth(card),
        });
    }
}
