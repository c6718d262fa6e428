//! A player that takes the action which gains most. It judges every attack, and every threat, by its exact odds.

use super::{
    conquest::all_out,
    rules::{ATTACKER, Action, DEFENDER, Stage, View},
    setup::{FactionId, Setup},
    world::Special,
};
use crate::{map_game::SpaceId, rules::place_of_best};

/// All worths are in the same made-up points.
const SPHERE: f64 = 12.0;
const CAPITAL: f64 = 1.0;
const SPECIAL_CARD: f64 = 0.4;
const UNIT: f64 = 0.3;
/// These two are for each round that is left.
const PRODUCTION: f64 = 0.06;
const OIL_FIELD: f64 = 0.8;
/// What a gain is worth if it takes one more action.
const ONE_STEP_LATER: f64 = 0.6;
/// How likely an enemy is thought to be to make an attack that it could.
const THREAT: f64 = 0.25;

/// The place of the action with the highest score. Of equal ones it takes the first.
pub fn choose(view: View, actions: &[Action]) -> usize {
    let evaluator = Evaluator::new(view);
    place_of_best(actions.iter().map(|&action| evaluator.score(action)))
}

struct Evaluator<'g> {
    view: View<'g>,
    setup: &'g Setup,
    me: FactionId,
    /// By space, what it is worth to take or to keep.
    worths: Vec<f64>,
    /// By space, the best gain that entering it brings or leads to.
    pulls: Vec<f64>,
}

impl<'g> Evaluator<'g> {
    fn new(view: View<'g>) -> Self {
        let geography = &view.setup().world.geography;
        let mut evaluator = Self {
            view,
            setup: view.setup(),
            me: view.faction(),
            worths: Vec::new(),
            pulls: vec![0.0; geography.spaces.len()],
        };
        evaluator.worths = geography.all().map(|space| evaluator.worth(space)).collect();
        for _ in 0..3 {
            evaluator.pulls = geography.all().map(|space| evaluator.pull(space)).collect();
        }
        evaluator
    }

    fn owner(&self, space: SpaceId) -> Option<FactionId> {
        self.view.owners()[usize::from(space)]
    }

    fn is_enemy(&self, faction: FactionId) -> bool {
        self.setup.seat_of(faction) != self.setup.seat_of(self.me)
    }

    fn is_hostile(&self, space: SpaceId) -> bool {
        self.owner(space).is_some_and(|owner| self.is_enemy(owner))
    }

    fn neighbours(&self, space: SpaceId) -> impl Iterator<Item = SpaceId> {
        self.setup.world.geography.neighbours(space)
    }

    /// A territory's worth to a faction, which is greater the less of its sphere is left to take.
    fn worth_to(&self, faction: FactionId, space: SpaceId) -> f64 {
        let Some(territory) = self.setup.world.territory(space) else {
            return 0.0;
        };
        let rounds_left = f64::from(self.view.rounds_left());
        let mut effort = 1.0;
        for &other in &self.setup.world.spheres[territory.sphere].territories {
            if other != space && self.owner(other) != Some(faction) {
                effort += 1.0 + 0.5 * f64::from(self.view.units_at(other));
            }
        }
        let actions_left = 1.0 + self.view.turns_left() as f64 + 3.0 * rounds_left;
        let sphere = if effort <= actions_left {
            SPHERE / effort.powf(1.3)
        } else {
            0.0
        };
        let income = PRODUCTION * f64::from(territory.production) + OIL_FIELD * f64::from(territory.has_oil);
        sphere
            + income * rounds_left
            + CAPITAL * f64::from(territory.capital.is_some())
            + SPECIAL_CARD * f64::from(territory.has_point_of_interest)
    }

    fn worth(&self, space: SpaceId) -> f64 {
        let own = self.worth_to(self.me, space);
        match self.owner(space) {
            Some(owner) if self.is_enemy(owner) => own + 0.25 * self.worth_to(owner, space),
            Some(owner) if owner != self.me => own - self.worth_to(owner, space),
            _ => own,
        }
    }

    fn pull(&self, space: SpaceId) -> f64 {
        let is_mine = self.owner(space) == Some(self.me);
        let gain = if is_mine { 0.0 } else { self.worths[usize::from(space)] };
        let further = self
            .neighbours(space)
            .map(|next| self.pulls[usize::from(next)])
            .fold(0.0, f64::max);
        let resistance = if is_mine {
            0.0
        } else {
            0.15 * f64::from(self.view.units_at(space))
        };
        gain.max(ONE_STEP_LATER * further) / (1.0 + resistance)
    }

    /// What my army in a space is worth for what it can take next, less the risk of losing the space. `settled` is a
    /// neighbour that is taken to be mine.
    fn position(&self, space: SpaceId, units: u16, settled: Option<SpaceId>) -> f64 {
        let is_sea = self.setup.world.geography.is_sea(space);
        let spare = units.saturating_sub(u16::from(!is_sea));
        let mut best = 0.0_f64;
        let mut risk = 0.0_f64;
        for next in self.neighbours(space).filter(|&next| Some(next) != settled) {
            let pull = self.pulls[usize::from(next)];
            if self.is_hostile(next) {
                let enemies = self.view.units_at(next);
                let chance = all_out(self.view.special_dice(space, next), spare, enemies).conquers;
                best = best.max(chance * pull.max(self.worths[usize::from(next)]));
                let threat = all_out(self.view.special_dice(next, space), self.view.eligible(next), units);
                risk = risk.max(threat.conquers);
            } else {
                best = best.max(pull * f64::from(spare) / (f64::from(spare) + 0.7));
            }
        }
        let is_last_action = self.view.rounds_left() == 0 && self.view.turns_left() == 0;
        let later = if is_last_action { 0.0 } else { ONE_STEP_LATER };
        later * best - THREAT * risk * self.worths[usize::from(space)]
    }

    fn movement(&self, from: SpaceId, to: SpaceId, units: u16) -> f64 {
        let staying = self.view.units_at(from) - units;
        let mut gain = self.position(from, staying, Some(to)) - self.position(from, staying + units, None);
        let there = self.view.units_at(to);
        if self.owner(to) == Some(self.me) {
            gain += self.position(to, there + units, None) - self.position(to, there, None);
        } else {
            gain += self.worths[usize::from(to)] + self.position(to, units, Some(from)) - UNIT * f64::from(there);
        }
        gain
    }

    fn attack(&self, from: SpaceId, to: SpaceId, committed: u16) -> f64 {
        let attackers = self.view.eligible(from);
        let prospect = all_out(self.view.special_dice(from, to), attackers, self.view.units_at(to));
        let prize = self.worths[usize::from(to)] + 0.3 * self.pulls[usize::from(to)];
        let exposure = THREAT * self.worths[usize::from(from)];
        // Committing fewer units only lowers the odds.
        let eagerness = 0.001 * f64::from(committed);
        prospect.conquers * prize - (1.0 - prospect.conquers) * exposure - UNIT * prospect.losses + eagerness
    }

    /// What it is worth to the side that is to play if the round ends with these losses.
    fn round_ending_with(&self, losses: [u16; 2]) -> f64 {
        let combat = self.view.combat();
        let [from, to] = combat.spaces;
        let attackers = self.view.eligible(from) - losses[ATTACKER];
        let defenders = self.view.units_at(to) - losses[DEFENDER];
        let chance = all_out(self.view.special_dice(from, to), attackers, defenders).conquers;
        let for_attacker =
            chance * self.worths[usize::from(to)] + UNIT * (f64::from(losses[DEFENDER]) - f64::from(losses[ATTACKER]));
        if combat.side_to_play == ATTACKER {
            for_attacker
        } else {
            -for_attacker
        }
    }

    fn combat_card(&self, action: Action) -> f64 {
        let now = *self.view.combat();
        let side = now.side_to_play;
        let mut with_kill = now;
        with_kill.kills[side] += 1;
        let mut with_block = now;
        with_block.blocks[side] += 1;
        let mut with_armor = now;
        with_armor.kills[1 - side] = 0;
        let [unchanged, kill, block, armor] = [now, with_kill, with_block, with_armor]
            .map(|combat| self.round_ending_with([ATTACKER, DEFENDER].map(|side| combat.losses(side))));
        match action {
            Action::Play(Special::Sniper) => kill - unchanged - SPECIAL_CARD,
            Action::Play(_) => armor - unchanged - SPECIAL_CARD,
            Action::Discard(Special::Blank) => (kill + block - 2.0 * unchanged) / 3.0 - SPECIAL_CARD,
            Action::Discard(_) => -1.0,
            _ => 0.0,
        }
    }

    /// A start is as good as its sphere is small and rich in oil.
    fn start(&self, capital: SpaceId) -> f64 {
        let nearby: f64 = self.neighbours(capital).map(|next| self.pulls[usize::from(next)]).sum();
        self.worths[usize::from(capital)] + 0.3 * nearby
    }

    fn score(&self, action: Action) -> f64 {
        const ALWAYS: f64 = 1e6;
        if self.view.stage() == Stage::CombatCards {
            return self.combat_card(action);
        }
        match action {
            Action::Keep(capital) => self.start(capital),
            Action::Place { at, units } => {
                let there = self.view.units_at(at);
                // The power below 1 favours fewer, larger placings.
                (self.position(at, there + units, None) - self.position(at, there, None)) / f64::from(units).powf(0.7)
            }
            Action::Move { from, to, units } => self.movement(from, to, units),
            Action::Attack { from, to, units } => self.attack(from, to, units),
            Action::Occupy(units) => {
                let [from, to] = self.view.combat().spaces;
                self.movement(from, to, units)
            }
            Action::Play(_) | Action::Discard(Special::Blank) => ALWAYS,
            Action::Discard(_) => -ALWAYS,
            Action::Pass => 0.0,
        }
    }
}
