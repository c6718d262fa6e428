//! The battle step and the victory step.

use super::{
    Action, Actions, AttackKind, Flow, Game, Outcome, Scope, Use,
    destruction::{Cause, Destruction},
    events::Event,
    state::MAX_BATTLE_ACTIONS,
    task::Task,
    windows::Window,
};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, Player},
        matchup::{Aspect, Mechanism},
        script::Moment,
    },
    log::Entry,
};
use enumset::EnumSet;
use muster_card_data::{
    ability::Place,
    language::tree::{Ban, Deed, Period, Stat},
};

impl<const W: usize> Game<'_, W> {
    pub(super) fn next_battle_action(&mut self, player: Player) -> Flow {
        if self.battle.actions >= MAX_BATTLE_ACTIONS {
            self.limits.battle_actions += 1;
            self.end_battle();
        } else if self.battle.skips[player] > 0 {
            self.skip_action(player);
        } else {
            return Flow::Ask;
        }
        Flow::Go
    }

    #[cold]
    fn skip_action(&mut self, player: Player) {
        self.note(|| Entry::Skip { player: player.seat() });
        self.battle.skips[player] -= 1;
        self.battle.actions += 1;
        self.battle.passes = 0;
        self.pass_turn(player);
    }

    /// The player whose battle action is under way, or about to be chosen.
    pub(super) fn acting(&self) -> Player {
        match (self.tasks.last(), self.battle.action) {
            (Some(&Task::BattleAction(player)), _) | (_, Some((player, _))) => player,
            _ => self.attacker,
        }
    }

    #[inline(never)]
    pub(super) fn list_battle_actions(&self, player: Player, actions: &mut Actions) {
        let unlocked = self.units(player) - self.locked;
        if unlocked.is_empty() {
            actions.push(Action::Withdraw);
        }
        let may_be_banned = !self.matchup.bans.is_disjoint(Ban::Shoot | Ban::Charge | Ban::Assault);
        let restricted = if may_be_banned {
            unlocked & self.possibly_changed(Aspect::Bans)
        } else {
            CardSet::EMPTY
        };
        if restricted.is_empty() {
            self.list_unit_actions(player, unlocked, |_| EnumSet::empty(), actions);
        } else {
            let bans_of = |unit| {
                if restricted.contains(unit) {
                    self.bans(unit)
                } else {
                    EnumSet::empty()
                }
            };
            self.list_unit_actions(player, unlocked, bans_of, actions);
        }
        self.list_plays(player, Moment::BattleAction, |_| true, actions);
        if self
            .matchup
            .has_any(Mechanism::NarrowBans | Mechanism::Prohibitions | Mechanism::Taxes)
        {
            self.keep_permitted(player, actions);
        }
        actions.push(Action::Pass);
    }

    #[inline(always)]
    fn list_unit_actions(
        &self,
        player: Player,
        unlocked: CardSet<W>,
        bans_of: impl Fn(CardRef) -> EnumSet<Ban>,
        actions: &mut Actions,
    ) {
        let charging = unlocked & self.charging;
        let can_shoot = !unlocked.is_empty() && !self.targets(player, AttackKind::Shot).is_empty();
        let can_assault = !charging.is_empty() && !self.targets(player, AttackKind::Assault).is_empty();
        for unit in unlocked {
            let bans = bans_of(unit);
            if can_shoot && !bans.contains(Ban::Shoot) {
                actions.push(Action::Shoot(unit));
            }
            if !charging.contains(unit) {
                if !bans.contains(Ban::Charge) {
                    actions.push(Action::Charge(unit));
                }
            } else if !bans.contains(Ban::Assault) {
                if can_assault {
                    actions.push(Action::Assault(unit));
                }
                if self.text_of(Some(unit)).moments.contains(Moment::SpecialAssault) {
                    self.list_special_assaults(unit, actions);
                }
            }
        }
    }

    pub(super) fn list_special_assaults(&self, unit: CardRef, actions: &mut Actions) {
        let scripts = self
            .text_of(Some(unit))
            .scripts_for(Place::Ability, Moment::SpecialAssault);
        let specials = scripts.map(|script| Use {
            card: Some(unit),
            script,
        });
        actions.extend(
            specials
                .filter(|&used| self.is_playable(unit.owner(), used, None))
                .map(Action::Play),
        );
    }

    #[inline(never)]
    pub(super) fn keep_permitted(&self, player: Player, actions: &mut Actions) {
        if !self.may_have_demands() && self.possibly_changed(Aspect::Bans) & self.in_play() == CardSet::EMPTY {
            return;
        }
        actions.retain(|action| {
            let has_target = match *action {
                Action::Shoot(unit) => !self.targets_of(unit, AttackKind::Shot).is_empty(),
                Action::Assault(unit) => !self.targets_of(unit, AttackKind::Assault).is_empty(),
                _ => true,
            };
            has_target && self.is_permitted(player, *action)
        });
    }

    pub(super) fn take_battle_action(&mut self, player: Player, action: Action) {
        self.note(|| Self::action_entry(player, action));
        self.battle.action = Some((player, action));
        self.battle.actions += 1;
        self.battle.passes = if action == Action::Pass {
            self.battle.passes + 1
        } else {
            0
        };
        if action == Action::Withdraw {
            self.end_battle();
            return self.destroy(&[Destruction {
                cards: self.here().of(player),
                cause: Cause::rule(player),
            }]);
        }
        if self.battle.passes == 2 {
            return self.end_battle();
        }
        self.then([Task::EndAction(player)]);
        self.pay_and_carry_out(player, action);
    }

    #[inline(always)]
    pub(super) fn pay_and_carry_out(&mut self, player: Player, action: Action) {
        if !(self.matchup.has(Mechanism::Taxes) && self.pays_first(player, action)) {
            self.carry_out(player, action);
        }
    }

    #[inline(always)]
    pub(super) fn carry_out(&mut self, player: Player, action: Action) {
        match action {
            Action::Shoot(unit) => self.begin_attack(unit, AttackKind::Shot),
            Action::Assault(unit) => self.begin_attack(unit, AttackKind::Assault),
            Action::Charge(unit) => {
                self.charging.insert(unit);
                self.then([Task::Window(Window::tactics(player))]);
                self.announce(Event::of_one(Deed::Charge, player, unit));
            }
            Action::Play(used) => self.start_play(player, used, None),
            _ => {}
        }
    }

    pub(super) fn end_battle(&mut self) {
        self.battle.fighting = false;
        let attacker = self.attacker;
        self.then([
            Task::GatherDue(attacker, Moment::Event),
            Task::GatherDue(!attacker, Moment::Event),
            Task::Victory,
        ]);
        if self.first_delayed(None).is_some() {
            self.then([Task::ResumeDelayed]);
        }
    }

    /// Resumes whatever effects still wait, one after another.
    pub(super) fn resume_all_delayed(&mut self) {
        if let Some(first) = self.first_delayed(None) {
            self.then([Task::ResumeDelayed]);
            self.resume(first);
        }
    }

    pub(super) fn flag_total(&self, player: Player, stat: impl Fn(CardRef) -> i32) -> i32 {
        (self
            .here()
            .of(player)
            .into_iter()
            .map(stat)
            .sum::<i32>()
            .saturating_add(self.battle.extra_flags[player]))
        .max(0)
    }

    pub(super) fn flags(&self, player: Player) -> i32 {
        self.flag_total(player, self.stats(Stat::Flags, &Scope::new(player, None)))
    }

    pub(super) fn requirement(&self) -> i32 {
        self.battle
            .extra_requirement
            .saturating_add(self.field.requirement.into())
            .max(0)
    }

    pub(super) fn victory(&mut self) {
        if self.first_delayed(None).is_some() {
            return self.then([Task::ResumeDelayed, Task::Victory]);
        }
        if !self.table.is_empty() {
            self.move_to_discard(self.table);
        }
        let flags = Player::BOTH.map(|player| self.flags(player));
        let wins = |&player: &Player| {
            flags[player as usize] > flags[!player as usize] && flags[player as usize] >= self.requirement()
        };
        let winner = Player::BOTH.into_iter().find(wins);
        self.note(|| self.count_entry(flags, winner));
        self.usage_of_cards.survivors = self.in_play();

        if self.battle.joined {
            self.usage_of_cards.stranded |= self.hand;
        }
        self.move_to_discard(self.hand);
        self.bonuses.clear();
        self.outstanding.end(Period::Battle);
        self.shown = self.shown & self.face_down;
        self.make_ready(self.here());
        (self.battle.extra_flags, self.battle.extra_requirement) = Default::default();
        if let Some(winner) = winner {
            self.move_to_discard(self.here());
            self.taken_by[self.battle.sector] = Some(winner);
            if self.sectors_of(winner).count() == 2 {
                self.end(Outcome::Won(winner));
            }
        }
    }
}
