//! A player that develops whenever it can, and sends its armies where they gain most. It neither trades nor sails.

use super::{
    catalogue::{Grant, Kind},
    resources::Resource,
    rules::{Action, Piece, View},
    unit::Class,
};
use crate::{map_game::SpaceId, rules::place_of_best};

/// All worths are roughly in Victory Points.
const RESOURCE_FOR_A_TURN: f64 = 0.25;
/// What an army is worth for each point of its power.
const ARMY: f64 = 0.5;
/// How likely an enemy is thought to be to make an attack that it could.
const THREAT: f64 = 0.5;
/// What a gain is worth if it is one more move away.
const ONE_MOVE_LATER: f64 = 0.6;

/// The place of the action with the highest score. Of equal ones it takes the first.
pub fn choose(view: View, actions: &[Action]) -> usize {
    let evaluator = Evaluator::new(view);
    place_of_best(actions.iter().map(|&action| evaluator.score(action)))
}

#[derive(Clone, Copy, Default)]
struct Army {
    /// The mean number of hits in a round.
    firepower: f64,
    /// The hits that destroy it.
    size: f64,
}

impl Army {
    fn of(kind: &Kind) -> Self {
        let unit = &kind.unit;
        let hits = unit.attack.map_or(0.0, |roll| f64::from(7 - roll) / 6.0);
        Self {
            firepower: if unit.is_anti_air_only { 0.0 } else { hits },
            size: if matches!(unit.class, Class::Land | Class::Sea) {
                unit.armor as f64
            } else {
                0.0
            },
        }
    }

    /// `times` is -1 to take the other army away.
    fn plus(self, other: Self, times: f64) -> Self {
        Self {
            firepower: (self.firepower + times * other.firepower).max(0.0),
            size: self.size + times * other.size,
        }
    }

    /// By Lanchester's square law, the army with more of this usually wins.
    fn power(self) -> f64 {
        (self.firepower * self.size).sqrt()
    }

    /// A rough chance.
    fn beats(self, enemy: Self) -> f64 {
        if self.size == 0.0 {
            return 0.0;
        }
        let own = (0.01 + self.power()).powi(4);
        own / (own + enemy.power().powi(4))
    }
}

struct Evaluator<'g> {
    view: View<'g>,
    /// These are all by space.
    mine: Vec<Army>,
    hostile: Vec<Army>,
    worths: Vec<f64>,
    /// The best gain that can be reached from there.
    pulls: Vec<f64>,
}

impl<'g> Evaluator<'g> {
    fn new(view: View<'g>) -> Self {
        let geography = &view.setup().scenario.geography;
        let spaces = geography.spaces.len();
        let mut evaluator = Self {
            view,
            mine: vec![Army::default(); spaces],
            hostile: vec![Army::default(); spaces],
            worths: Vec::new(),
            pulls: vec![0.0; spaces],
        };
        for (state, piece) in view.pieces() {
            let army = evaluator.army_of(piece);
            let armies = if state == view.me {
                &mut evaluator.mine
            } else {
                &mut evaluator.hostile
            };
            if state == view.me || view.is_enemy(state) {
                armies[usize::from(piece.at)] = armies[usize::from(piece.at)].plus(army, 1.0);
            }
        }
        let food_surplus = view.food_surplus();
        evaluator.worths = geography
            .all()
            .map(|space| evaluator.worth(space, food_surplus))
            .collect();
        for _ in 0..3 {
            evaluator.pulls = geography.all().map(|space| evaluator.pull(space)).collect();
        }
        evaluator
    }

    fn army_of(&self, piece: &Piece) -> Army {
        Army::of(self.view.setup().catalogue.kind(piece.kind))
    }

    fn is_sea(&self, space: SpaceId) -> bool {
        self.view.setup().scenario.geography.is_sea(space)
    }

    fn territories_beside(&self, space: SpaceId) -> impl Iterator<Item = SpaceId> {
        self.view
            .setup()
            .scenario
            .geography
            .neighbours(space)
            .filter(|&next| !self.is_sea(next))
    }

    fn is_mine(&self, space: SpaceId) -> bool {
        self.view.controller(space) == Some(self.view.me)
    }

    fn worth(&self, space: SpaceId, food_surplus: i32) -> f64 {
        let scenario = &self.view.setup().scenario;
        let Some(territory) = scenario.territory(space) else {
            return 0.0;
        };
        let turns = f64::from(self.view.turns_left());
        let goals = scenario.states[usize::from(self.view.me)]
            .goals
            .iter()
            .filter(|goal| goal.territory == space);
        let points: f64 = goals
            .map(|goal| f64::from(goal.each_turn) * turns + f64::from(goal.at_end))
            .sum();
        let is_mine = self.is_mine(space);
        let is_hungry = food_surplus < i32::from(is_mine);
        let food = if is_hungry { 1.5 } else { 0.3 } * f64::from(territory.income[Resource::Food]);
        let materials = f64::from(territory.income[Resource::Steel] + territory.income[Resource::Oil]);
        let has_food = food_surplus > 0 || f64::from(self.view.own().stock[Resource::Food]) >= turns;
        let hunger = if territory.needs_food && !is_mine && !has_food {
            turns
        } else {
            0.0
        };
        0.2 + points + (food + RESOURCE_FOR_A_TURN * materials) * (turns - 1.0) - hunger
    }

    fn pull(&self, space: SpaceId) -> f64 {
        let onward = |next: SpaceId| {
            let gain = if self.is_mine(next) {
                0.0
            } else {
                self.worths[usize::from(next)]
            };
            gain.max(ONE_MOVE_LATER * self.pulls[usize::from(next)])
        };
        self.territories_beside(space).map(onward).fold(0.0, f64::max)
    }

    /// What a space is worth to me with this army of mine in it.
    fn position(&self, space: SpaceId, army: Army) -> f64 {
        let worth = self.worths[usize::from(space)];
        let enemy = self.hostile[usize::from(space)];
        let later = if self.view.turns_left() > 1 { 0.05 } else { 0.0 };
        let readiness = later * army.power() * self.pulls[usize::from(space)];
        if enemy.size > 0.0 {
            let chance = army.beats(enemy);
            return chance * (worth + readiness) - (1.0 - chance) * ARMY * army.power();
        }
        if !self.is_mine(space) && army.size == 0.0 {
            return 0.0;
        }
        let threats = self
            .territories_beside(space)
            .map(|next| self.hostile[usize::from(next)].beats(army));
        worth * (1.0 - THREAT * threats.fold(0.0, f64::max)) + readiness
    }

    fn change(&self, space: SpaceId, army: Army, times: f64) -> f64 {
        let there = self.mine[usize::from(space)];
        self.position(space, there.plus(army, times)) - self.position(space, there)
    }

    fn build(&self, kind: &Kind, at: SpaceId) -> f64 {
        let army = Army::of(kind);
        if kind.unit.class != Class::Land || army.firepower == 0.0 {
            return -1.0;
        }
        let price = kind.price(self.view.own().known);
        let cost = f64::from(price[Resource::Population]) + 0.5 * f64::from(price[Resource::Steel]);
        (army.power() + self.change(at, army, 1.0).max(0.0)) / cost.max(0.5)
    }

    fn score(&self, action: Action) -> f64 {
        const FIRST: f64 = 1e6;
        let catalogue = &self.view.setup().catalogue;
        let field = usize::from(self.view.battlefield());
        let chance = self.mine[field].beats(self.hostile[field]);
        match action {
            // The last oil is kept for moving.
            Action::Develop if self.view.own().stock[Resource::Oil] > 1 => FIRST,
            Action::Develop => 0.002,
            Action::Claim(territory)
                if self
                    .view
                    .controller(territory)
                    .is_some_and(|host| self.view.is_enemy(host)) =>
            {
                FIRST
            }
            Action::Research(id) => {
                let technology = catalogue.technology(id);
                let progress = f64::from(self.view.own().progress[usize::from(id)]);
                FIRST
                    + progress
                    + if technology.grant == Some(Grant::Oil) {
                        10.0
                    } else {
                        0.0
                    }
            }
            Action::Build { kind, at: Some(at) } => 100.0 * self.build(catalogue.kind(kind), at),
            Action::Move { kind, from, to } if !self.is_sea(to) => {
                let pieces = self.view.marching(kind, from);
                let army = pieces.fold(Army::default(), |sum, piece| sum.plus(self.army_of(piece), 1.0));
                self.change(to, army, 1.0) + self.change(from, army, -1.0) - 0.01
            }
            Action::Strike { to, .. } if self.view.own().stock[Resource::Oil] > 2 => {
                0.001 * (1.0 + self.worths[usize::from(to)])
            }
            Action::Fire { at_aircraft: false, .. } => chance,
            Action::Retreat(_) => 0.2,
            Action::HoldFire => 0.15,
            Action::EndTurn | Action::UsualLosses => 0.0,
            _ => -1.0,
        }
    }
}
