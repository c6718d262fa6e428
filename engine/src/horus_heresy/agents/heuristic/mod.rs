//! An agent that scores each action by rules of thumb and takes the best. A score is a gain for the agent's player, on
//! the scale of [`weights`]. In these modules "I" and "my" mean that player.

mod abilities;
mod attacks;
mod chances;
mod changes;
mod combat;
mod deployment;
mod effects;
#[cfg(feature = "fitting")]
pub mod fitting;
mod grants;
mod opening;
mod tactics;
mod weights;

pub use deployment::{likelihood, standing};

use crate::horus_heresy::{
    Role,
    cards::{ByPlayer, CardRef, Player},
    matchup::ScriptId,
    rules::{Action, Attack, AttackKind, Decision, View},
};
use attacks::AttackSurvey;
use chances::{Attempt, Modifiers};
use combat::AttackNumbers;
use muster_card_data::language::tree::{Kind, Position, Stat};
use std::cell::{Cell, OnceCell, RefCell};
use tactics::Tactics;

/// The place of the best action.
pub fn choose<const W: usize>(view: View<W>, actions: &[Action]) -> usize {
    match view.decision() {
        Decision::Deploy => deployment::deploy(view, actions),
        _ => {
            let mut best = (0, f32::MIN);
            score(view, actions, |place, score| {
                best = if score > best.1 { (place, score) } else { best }
            });
            best.0
        }
    }
}

/// Calls `scored` with the place and the score of each action, in a decision other than a deployment.
pub fn score<const W: usize>(view: View<W>, actions: &[Action], mut scored: impl FnMut(usize, f32)) {
    let evaluator = Evaluator::new(view);
    let each = actions.iter().copied().enumerate();
    match view.decision() {
        Decision::Battle => deployment::score_battles(view, actions, scored),
        Decision::BattleAction | Decision::FurtherAttack => {
            let mut field = AttackSurvey::new(&evaluator);
            each.for_each(|(place, action)| scored(place, field.score(action)));
        }
        decision => each.for_each(|(place, action)| scored(place, evaluator.score(decision, action))),
    }
}

struct Evaluator<'g, 'm, const W: usize> {
    view: View<'g, 'm, W>,
    /// Each of these is worked out once for a decision, if at all. This one is too large to be moved into a `OnceCell`.
    tactics: RefCell<Tactics<W>>,
    has_surveyed_tactics: Cell<bool>,
    modifiers: OnceCell<Modifiers>,
    roll_chances: OnceCell<[f32; 6]>,
    /// The last chance of a roll that was asked for. Each candidate for an ability asks for the same.
    last_chance: Cell<Option<(Attempt, f32)>>,
    /// The last command line that was scored. Copies of a card follow one another in a hand.
    last_command: Cell<Option<(ScriptId, f32)>>,
    /// Each player's flags at the sector.
    flag_totals: OnceCell<ByPlayer<i32>>,
    pending: OnceCell<Option<(AttackNumbers, f32)>>,
}

impl<'g, 'm, const W: usize> Evaluator<'g, 'm, W> {
    #[inline(always)]
    fn new(view: View<'g, 'm, W>) -> Self {
        Self {
            view,
            tactics: RefCell::new(Tactics::new()),
            has_surveyed_tactics: Cell::new(false),
            modifiers: OnceCell::new(),
            roll_chances: OnceCell::new(),
            last_chance: Cell::new(None),
            last_command: Cell::new(None),
            flag_totals: OnceCell::new(),
            pending: OnceCell::new(),
        }
    }

    fn score(&self, decision: Decision, action: Action) -> f32 {
        match (decision, action, self.view.attack()) {
            (_, Action::Role(Role::Attacker), _) => opening::gain_as_attacker(self.view),
            (_, Action::Planet(planet), _) => {
                opening::gain_on_planet(self.view, &self.view.planets()[usize::from(planet)])
            }
            (Decision::KeepUnique, Action::Choose(card), _) => self.worth(card),
            (Decision::Target, Action::Choose(target), Some(attack)) => self.expected_gain(&Attack {
                defender: Some(target),
                ..attack
            }),
            (Decision::Aftermath(spent), Action::Choose(target), Some(attack)) => self.expected_gain(&Attack {
                defender: Some(target),
                spent: Some(spent),
                blocked: false,
                ..attack
            }),
            (Decision::Aftermath(_), Action::Accept, _) => weights::special_assault(),
            (Decision::Block, Action::Choose(blocker), Some(attack)) => self.block(&attack, blocker),
            (Decision::X(script), Action::X(x), _) => self.ability_with_x(script, self.view.scope(), x.into()),
            (Decision::Pick(script, pick), Action::Choose(card), _) => self.pick(script, pick, card),
            (Decision::Offer(script, options), action, _) => {
                self.option(script, &options[usize::from(action == Action::Pass)])
            }
            (Decision::Sector(script), Action::Sector(sector), _) => self.sector(script, sector),
            (Decision::Order | Decision::NextCard, ..) => 0.0,
            (_, Action::Play(used), _) => self.ability(used),
            (_, Action::Pass, _) => weights::MIN_GAIN,
            _ => 0.0,
        }
    }

    fn flag_total(&self, player: Player) -> i32 {
        self.flag_totals
            .get_or_init(|| ByPlayer(Player::BOTH.map(|player| self.view.flags(player))))[player]
    }

    /// 1 for my card, -1 for the enemy's.
    fn sign(&self, card: CardRef) -> f32 {
        self.side(card.owner())
    }

    /// 1 for me, -1 for the enemy.
    fn side(&self, player: Player) -> f32 {
        if player == self.view.me { 1.0 } else { -1.0 }
    }

    /// What a card in play is worth to its owner.
    fn worth(&self, card: CardRef) -> f32 {
        self.lasting_worth(card) + self.threat(card)
    }

    /// What a card is worth to its owner once it has acted in this battle.
    fn lasting_worth(&self, card: CardRef) -> f32 {
        let face = self.view.face(card);
        let printed = |stat| face.stat(stat) as f32;
        if face.kind == Kind::Ship {
            return weights::fleet_ship();
        }
        let abilities = if face.text.has_abilities {
            weights::card_abilities()
        } else {
            0.0
        };
        let numbers = weights::card_flag() * printed(Stat::Flags) + weights::card_armor() * printed(Stat::Armor);
        weights::card() + numbers + weights::card_speed() * printed(Stat::Speed) + abilities
    }

    fn attack_strength(&self, card: CardRef, assault: f32) -> f32 {
        let face = self.view.face(card);
        fast_max(
            face.stat(AttackKind::Shot.stat()) as f32,
            assault * face.stat(Stat::Assault) as f32,
        )
    }

    /// What a card can still do in this battle, which locking it takes away.
    fn threat(&self, card: CardRef) -> f32 {
        if self.view.position(card) == Position::Locked {
            0.0
        } else {
            self.potential(card)
        }
    }

    /// What a card can do when it is not locked.
    fn potential(&self, card: CardRef) -> f32 {
        let face = self.view.face(card);
        let assault = if self.view.position(card) == Position::Charging {
            1.0
        } else {
            weights::assault()
        };
        match face.kind {
            Kind::Unit => {
                weights::threat() * (self.attack_strength(card, assault) - weights::threat_floor()).clamp(0.2, 6.0)
            }
            _ if face.text.has_abilities => weights::threat_abilities(),
            _ => 0.0,
        }
    }
}

/// The greater of two numbers. It is faster than `f32::max`, because it does not handle NaN.
fn fast_max(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
