//! The rules, as a state machine: a [`Game`], the actions that are legal in it, and what each does.
//!
//! What remains to be done is a stack of [`Task`]s. The game runs by itself until the task on top needs a player.

mod action_end;
mod amounts;
mod attack;
mod bans;
mod battle;
mod blocks;
mod bonuses;
mod by_hand;
mod changes;
mod choices;
mod demands;
mod departed;
mod destruction;
mod effects;
mod events;
mod gains;
mod logging;
mod outstanding;
mod play;
mod playable;
mod query;
mod redeal;
mod rolls;
mod scope;
mod set_up;
mod stat_needs;
mod state;
mod stats;
mod steps;
mod task;
mod taxes;
#[cfg(test)]
mod tests;
mod turn;
mod uses;
mod view;
mod whole_view;
mod windows;
mod zones;

pub use super::cards::SectorRef;
pub use amounts::clamp_amount;
pub use attack::{Attack, AttackKind, destroys};
pub use events::Event;
pub use gains::Gain;
pub use scope::Scope;
pub use state::{Game, LAST_TURN, Outcome};
pub use view::{Decision, View};
pub use windows::Occasion;

use super::{
    cards::{CardRef, MAX_DECK, Player},
    matchup::{MAX_GRANTED, ScriptId},
};
use crate::horus_heresy::Role;
use arrayvec::ArrayVec;
use muster_card_data::language::tree::MAX_ABILITIES;
use task::Task;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Role(Role),
    Planet(u8),
    Deploy(CardRef, SectorRef),
    Fight(SectorRef),
    Shoot(CardRef),
    Charge(CardRef),
    Assault(CardRef),
    Play(Use),
    Withdraw,
    /// A target, a blocker, or any other card that the game asks for.
    Choose(CardRef),
    X(u8),
    /// Another sector, for an ability.
    Sector(SectorRef),
    /// Take the first option, or resolve the special assault.
    Accept,
    /// Pass, decline, or stop choosing.
    Pass,
}

/// One ability of a card, or of the current sector if `card` is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub card: Option<CardRef>,
    pub script: ScriptId,
}

/// A list of actions. It has room for two attacks by each card of a deck, and for every ability of both players' cards.
pub type Actions = ArrayVec<Action, { (MAX_DECK + 1) * (2 + 2 * (MAX_ABILITIES + MAX_GRANTED)) }>;

#[derive(Debug, PartialEq, Eq)]
pub struct Illegal;

impl<const W: usize> Game<'_, W> {
    /// The player who must decide, until the game is over.
    #[inline(always)]
    pub fn to_act(&self) -> Option<Player> {
        Some(match *self.tasks.last()? {
            Task::ChoosePlanet => !self.attacker,
            Task::ChooseRole(player)
            | Task::PlaceFirstWave(player, _)
            | Task::Deploy(player)
            | Task::ChooseBattle(player)
            | Task::KeepUnique(player)
            | Task::ResolveDue(player, _)
            | Task::BattleAction(player) => player,
            Task::ChooseTarget | Task::Aftermath { .. } => self.attack?.attacker.owner(),
            Task::Block => !self.attack?.attacker.owner(),
            Task::FurtherAttack(unit, _) => unit.owner(),
            Task::Window(window) => window.player,
            _ => self.chooser(),
        })
    }

    /// Lists the legal actions in `actions`, and applies the one at the place that `choose` returns. If there is
    /// none there, nothing changes.
    pub fn apply(
        &mut self,
        actions: &mut Actions,
        choose: impl FnOnce(&Self, &[Action]) -> usize,
    ) -> Result<(), Illegal> {
        self.list_actions(actions);
        let action = *actions.get(choose(self, actions)).ok_or(Illegal)?;
        self.apply_listed(action);
        Ok(())
    }

    /// `action` must be among those just listed.
    #[inline(always)]
    pub fn apply_listed(&mut self, action: Action) {
        if let Some(task) = self.tasks.pop() {
            self.answer(task, action);
        }
        self.advance();
        self.note_positions();
    }

    #[inline(always)]
    pub fn list_actions(&self, actions: &mut Actions) {
        actions.clear();
        let Some(&task) = self.tasks.last() else { return };
        match task {
            Task::ChooseRole(_) => actions.extend([Role::Attacker, Role::Defender].map(Action::Role)),
            Task::ChoosePlanet => actions.extend((0..self.matchup.planets.len() as u8).map(Action::Planet)),
            Task::PlaceFirstWave(player, card) => {
                actions.extend(
                    self.awaiting_first_wave(player)
                        .map(|sector| Action::Deploy(card, sector)),
                );
            }
            Task::Deploy(player) => {
                for card in self.hand.of(player) {
                    self.open_sectors()
                        .for_each(|sector| actions.push(Action::Deploy(card, sector)));
                }
            }
            Task::ChooseBattle(player) => actions.extend(self.battlefields(player).map(Action::Fight)),
            Task::KeepUnique(player) => actions.extend(self.surplus_unique(player).into_iter().map(Action::Choose)),
            Task::ResolveDue(_, moment) => self.list_due(moment, actions),
            Task::BattleAction(player) => self.list_battle_actions(player, actions),
            Task::FurtherAttack(unit, kind) => self.list_further_attacks(unit, kind, actions),
            Task::ChooseTarget => actions.extend(self.targets_of_attack().into_iter().map(Action::Choose)),
            Task::Block => actions.extend(self.blockers().into_iter().map(Action::Choose).chain([Action::Pass])),
            Task::Aftermath { may_sweep, .. } => self.list_aftermath(may_sweep, actions),
            Task::Window(window) => self.list_responses(window, actions),
            _ => self.list_choices(actions),
        }
    }

    /// Carries out a legal answer to `task`, which has been taken off the stack.
    #[inline(always)]
    fn answer(&mut self, task: Task, action: Action) {
        match (task, action) {
            (Task::ChooseRole(player), Action::Role(role)) => self.take_role(player, role),
            (Task::ChoosePlanet, Action::Planet(planet)) => {
                self.planet = &self.matchup.planets[usize::from(planet)];
                self.note(|| self.planet_entry());
            }
            (Task::PlaceFirstWave(..), Action::Deploy(card, sector)) => self.deploy_face_up(card, sector),
            (Task::Deploy(_), Action::Deploy(card, sector)) => self.deploy_face_down(card, sector),
            (Task::ChooseBattle(player), Action::Fight(sector)) => self.set_up(player, sector),
            (Task::KeepUnique(player), Action::Choose(card)) => self.keep_unique(player, card),
            (Task::ResolveDue(player, moment), Action::Play(used)) => self.resolve_due(player, moment, used.card),
            (Task::BattleAction(player), action) => self.take_battle_action(player, action),
            (Task::FurtherAttack(unit, _), action) => self.take_further_attack(unit.owner(), action),
            (Task::ChooseTarget, Action::Choose(target)) => self.declare(Some(target)),
            (Task::Block, Action::Choose(blocker)) => self.block(blocker),
            (Task::Block, _) => {}
            (Task::Aftermath { spent, .. }, action) => self.follow_up(spent, action),
            (Task::Window(window), action) => self.respond(window, action),
            (Task::Run, action) => self.take_choice(action),
            _ => unreachable!("{action:?} was listed for {task:?}"),
        }
    }

    /// Runs until a player must decide or the game is over.
    #[inline(always)]
    fn advance(&mut self) {
        while let Some(task) = self.tasks.pop() {
            if self.perform(task) == Flow::Ask {
                return self.tasks.push(task);
            }
        }
    }

    #[inline(always)]
    fn perform(&mut self, task: Task) -> Flow {
        match task {
            Task::ChooseRole(_) | Task::ChoosePlanet | Task::PlaceFirstWave(..) | Task::ChooseTarget => {
                return Flow::Ask;
            }
            Task::StartTurn => self.start_turn(),
            Task::FirstWave(player) => self.first_wave(player),
            Task::Deploy(player) => return self.next_deployment(player),
            Task::ChooseBattle(player) => return Flow::ask_if(self.battlefields(player).next().is_some()),
            Task::EndTurn => self.end_turn(),
            Task::EndLoneBattle => self.end(self.taken_by[SectorRef::Left].map_or(Outcome::Draw, Outcome::Won)),
            Task::KeepUnique(player) => return self.remove_surplus_uniques(player),
            Task::ResolveUniqueConflicts => self.resolve_unique_conflicts(),
            Task::GatherDue(player, moment) => self.gather_due(player, moment),
            Task::ResolveDue(..) => return Flow::ask_if(self.is_anything_due()),
            Task::Resolve(player, used) => self.resolve(player, used),
            Task::LaunchShips => self.launch_ships(),
            Task::JoinBattle(first) => self.join_battle(first),
            Task::Fight(first) => self.fight(first),
            Task::BattleAction(player) => return self.next_battle_action(player),
            Task::PayTax { payer, attempt, number } => self.pay_tax(payer, attempt, number),
            Task::AfterTaxes(player, action) => self.after_taxes(player, action),
            Task::FurtherAttack(unit, kind) => return self.offer_further_attack(unit, kind),
            Task::EndAction(player) => self.end_action(player),
            Task::ResumeDelayed => self.resume_all_delayed(),
            Task::Block => return self.offer_block(),
            Task::Destroy { destructions } => self.finish_destruction(destructions),
            Task::Damage => self.deal_damage(),
            Task::Aftermath { may_sweep, .. } => return self.aftermath(may_sweep),
            Task::Window(window) => return self.keep_open(window),
            Task::Run => return self.run(),
            Task::TurnOverRoll => self.turn_over_roll(),
            Task::ApplyRoll => self.apply_roll(),
            Task::Victory => self.victory(),
        }
        Flow::Go
    }
}

/// Whether a task is done with, or waits for a player.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Go,
    Ask,
}

impl Flow {
    fn ask_if(needed: bool) -> Self {
        if needed { Self::Ask } else { Self::Go }
    }
}
