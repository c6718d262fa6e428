//! Ends a battle action: resolves the effects that were waiting for that, and decides who acts next.

use super::{Action, Actions, AttackKind, Flow, Game, events::Event, task::Task};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    script::Moment,
};
use muster_card_data::{
    ability::Place,
    language::tree::{Change, Deed, Delay, Duration, Manner, Period},
};

/// The most attacks that abilities can cause in one battle action.
const MAX_FURTHER_ATTACKS: u8 = 20;

/// How far the end of the battle action has got.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ActionEndProgress {
    attack_announced: bool,
    further_attacks: u8,
    action_announced: bool,
}

impl<const W: usize> Game<'_, W> {
    pub(super) fn end_action(&mut self, player: Player) {
        if self.may_have_outstanding() && self.settle_outstanding(player) {
            return;
        }
        self.attack = None;
        self.bonuses
            .retain(|bonus| bonus.duration == Duration::Battle && !bonus.cards.is_empty());
        self.used.clear();
        self.battle.destroyed -= self.in_play();
        self.battle.responses = 0;
        self.battle.actions_taken[player] += 1;
        self.pass_turn(player);
    }

    /// `player` has taken a battle action, or skipped one.
    #[inline(always)]
    pub(super) fn pass_turn(&mut self, player: Player) {
        let mut next = !player;
        let extra = &mut self.battle.extra_actions[player];
        if *extra > 0 && self.battle.passes > 0 {
            *extra = 0;
        } else if *extra > 0 {
            *extra -= 1;
            next = player;
        }
        self.then([Task::BattleAction(next)]);
    }

    /// Starts the next effect that waits for the end of the action, and returns whether there was one.
    #[inline(never)]
    fn settle_outstanding(&mut self, player: Player) -> bool {
        self.then([Task::EndAction(player)]);
        let ending = self.battle.ending;
        let awaits_attack = self
            .matchup
            .awaits_any(Deed::HaveShot | Deed::HaveAssaulted | Deed::HaveBlocked);
        if awaits_attack && self.attack.is_some() && !ending.attack_announced {
            self.battle.ending.attack_announced = true;
            self.announce_attack_made();
        } else if let Some((unit, kind)) = self.take_next_attacker() {
            self.attack_as_told(unit, kind);
        } else if !ending.action_announced && self.matchup.awaits(Deed::TakeAction) {
            self.battle.ending.action_announced = true;
            self.announce_action_taken(player);
        } else if let Some(waiting) = self.first_delayed(Some(Delay::EndOfAction)) {
            self.resume(waiting);
        } else {
            self.tasks.pop();
            self.battle.ending = ActionEndProgress::default();
            self.outstanding.end(Period::Action);
            return false;
        }
        true
    }

    /// The last announcement is the first to be answered.
    fn announce_attack_made(&mut self) {
        let Some(last) = self.attack.filter(|attack| attack.defender.is_some() || attack.special) else {
            return;
        };
        let deed = if last.kind == AttackKind::Shot {
            Deed::HaveShot
        } else {
            Deed::HaveAssaulted
        };
        let before_sweep = if last.spent.is_some() {
            self.battle.before_sweep
        } else {
            None
        };
        let manner = Some(last.kind.manner());
        for attack in [Some(last), before_sweep]
            .into_iter()
            .flatten()
            .filter(|attack| attack.blocked)
        {
            let Some(blocker) = attack.defender else { continue };
            self.announce(Event::between(Deed::HaveBlocked, blocker, Some(attack.attacker)).with(manner));
        }
        let first = before_sweep.unwrap_or(last);
        if before_sweep.is_some() {
            self.battle.former_target = first.defender;
            self.announce(
                Event::between(deed, last.attacker, last.defender)
                    .with(manner)
                    .with(Some(Manner::Redirected)),
            );
        }
        self.announce(Event::between(deed, first.attacker, first.defender).with(manner));
    }

    fn announce_action_taken(&mut self, player: Player) {
        let event = match self.battle.action {
            Some((_, Action::Shoot(unit))) => {
                Event::of_one(Deed::TakeAction, player, unit).with(Some(Manner::Shooting))
            }
            Some((_, Action::Assault(unit))) => {
                Event::of_one(Deed::TakeAction, player, unit).with(Some(Manner::Assaulting))
            }
            Some((_, Action::Charge(unit))) => Event::of_one(Deed::TakeAction, player, unit),
            Some((_, Action::Play(used))) => {
                let script = self.matchup.script(used.script);
                Event {
                    doer: used.card,
                    victim: used.card,
                    ..Event::of_player(Deed::TakeAction, player)
                }
                .with((script.moment == Moment::SpecialAssault).then_some(Manner::Assaulting))
                .with((script.place == Place::Command).then_some(Manner::FromHand))
                .with(script.gives_actions.then_some(Manner::GivingActions))
            }
            _ => return,
        };
        self.announce(event);
    }

    fn take_next_attacker(&mut self) -> Option<(CardRef, AttackKind)> {
        let kinds = [AttackKind::Shot, AttackKind::Assault].into_iter();
        let mut waiting = kinds.filter_map(|kind| Some((self.outstanding.attackers[kind as usize].first()?, kind)));
        let (unit, kind) = waiting.next()?;
        if self.battle.ending.further_attacks == MAX_FURTHER_ATTACKS {
            self.limits.tactics += 1;
            self.outstanding.attackers = [CardSet::EMPTY; 2];
            return None;
        }
        self.battle.ending.further_attacks += 1;
        self.outstanding.attackers[kind as usize].remove(unit);
        Some((unit, kind))
    }

    fn attack_as_told(&mut self, unit: CardRef, kind: AttackKind) {
        self.attack = None;
        self.battle.ending.attack_announced = false;
        self.then([Task::FurtherAttack(unit, kind)]);
    }

    /// A unit that is told to assault may make its special assault instead.
    pub(super) fn list_further_attacks(&self, unit: CardRef, kind: AttackKind, actions: &mut Actions) {
        let change = if kind == AttackKind::Shot {
            Change::Shoot
        } else {
            Change::Assault
        };
        if self.changeable(Some(unit).into(), &change).is_empty() {
            return;
        }
        if !self.targets_of(unit, kind).is_empty() {
            actions.push(if kind == AttackKind::Shot {
                Action::Shoot(unit)
            } else {
                Action::Assault(unit)
            });
        }
        if kind == AttackKind::Assault {
            self.list_special_assaults(unit, actions);
        }
        actions.retain(|action| self.is_permitted(unit.owner(), *action));
    }

    #[inline(never)]
    pub(super) fn offer_further_attack(&self, unit: CardRef, kind: AttackKind) -> Flow {
        let mut actions = Actions::new();
        self.list_further_attacks(unit, kind, &mut actions);
        Flow::ask_if(!actions.is_empty())
    }

    #[inline(never)]
    pub(super) fn take_further_attack(&mut self, player: Player, action: Action) {
        self.note(|| Self::further_attack_entry(player, action));
        self.pay_and_carry_out(player, action);
    }
}
