//! A player that takes the action which gains most for what it costs. Gains are roughly in Victory Points.

use crate::iron_sky::{
    Faction, Force, Tactic,
    clash::{Shift, attacker_score, best_shift, resolve},
    pieces::*,
    rules::{Action, Payment, Source, Stage, Target, View},
};
use crate::rules::place_of_best;

/// What a territory is worth beyond its value, for the Blitz-meter and its income.
const TERRITORY_BONUS: f32 = 2.0;
/// The part of a territory's worth that an overwhelming threat takes away.
const RISK: f32 = 0.6;
/// What a unit in orbit is worth beside one on the ground.
const IN_ORBIT: f32 = 0.8;
/// The gain from playing any card, which makes room in the hand for another.
const CARD_REPLACEMENT: f32 = 0.12;
/// What an action must gain for each point spent, by faction. The Reich cannot keep its points.
const MIN_GAIN_PER_POINT: [f32; 2] = [0.03, 0.1];

/// The place of the action with the highest score. Of equal ones it takes the first.
pub fn choose(view: View, actions: &[Action]) -> usize {
    let evaluator = Evaluator::new(view);
    place_of_best(actions.iter().map(|&action| evaluator.score(action)))
}

struct Evaluator<'g> {
    view: View<'g>,
    me: Faction,
    /// From 1 early on to 0 in what is probably the last round.
    share_of_game_left: f32,
    /// For each place, the number of my units and of the enemy's. `threats` counts the enemy's in neighbouring places.
    sizes: [[u8; 2]; PLACES],
    threats: [f32; PLACES],
}

fn size(force: Force) -> u8 {
    force.units as u8 + 2 * u8::from(force.black_ops)
}

impl<'g> Evaluator<'g> {
    fn new(view: View<'g>) -> Self {
        let me = view.me.faction;
        let mut sizes = [[0; 2]; PLACES];
        let mut threats = [0.0; PLACES];
        for place in Place::all() {
            sizes[place.index()] = [me, !me].map(|faction| size(view.force(place, faction)));
            if sizes[place.index()][1] > 0 {
                for next in view.steps(!me, place) {
                    threats[next.index()] += f32::from(sizes[place.index()][1]);
                }
            }
        }
        Self {
            view,
            me,
            share_of_game_left: (f32::from(8_u8.saturating_sub(view.round())) / 3.0).min(1.0),
            sizes,
            threats,
        }
    }

    fn score(&self, action: Action) -> f32 {
        let view = self.view;
        let forecast = &self.view.setup().forecast;
        let usual_role = usize::from(self.me == Faction::Uwc);
        let mean_score = |source, role| {
            view.combat_card(source)
                .map_or(0.0, |(tactic, card)| forecast.mean_score(self.me, role, tactic, card))
        };
        let colour = |tactic| forecast.mean_score(self.me, usual_role, tactic, None);
        match (action, view.stage()) {
            (
                Action::Command {
                    card,
                    command_kind,
                    target,
                    payment,
                },
                _,
            ) => {
                let card = view.card(card);
                self.for_its_price(
                    self.command(command_kind, target, card.amount)
                        + CARD_REPLACEMENT
                        + 0.3 * f32::from(card.political_bonus),
                    payment,
                )
            }
            (
                Action::Regroup {
                    from,
                    to,
                    tiles,
                    payment,
                },
                _,
            ) => self.for_its_price(self.movement(0, from, to, tiles) - CARD_REPLACEMENT, payment),
            (Action::Borrow, _) => {
                let [first, political] = view.resources(view.me);
                let is_one_short = |card: &CommandCard| {
                    card.cost == first + 1 && political < card.cost && card.command_kinds.contains(CommandKind::Recruit)
                };
                if view.hand().any(is_one_short) || self.share_of_game_left == 0.0 {
                    0.01
                } else {
                    -1.0
                }
            }
            // Points that would be lost go to a friend who has yet to act.
            (Action::Give(to), _) => {
                if self.me == Faction::Reich && !view.has_finished(view.me.at(to)) {
                    0.001
                } else {
                    -1.0
                }
            }
            (Action::Enhance(..), Stage::Elite) => f32::from(size(view.forces()[1])) - 1.5,
            (Action::Enhance(..), _) => 1.0,
            (Action::Fight(source), Stage::Pick(role)) => mean_score(source, role),
            (Action::Refill(source), _) => mean_score(source, usual_role),
            (Action::Redraw, _) => self.redraw(),
            (Action::Shift(shift), _) => view.revealed().map_or(0.0, |(squares, elite)| {
                if best_shift(squares, view.forces(), elite) == shift {
                    1.0
                } else {
                    -1.0
                }
            }),
            (Action::Trade(tactic), Stage::GiveUp) => {
                Tactic::ALL.map(colour).into_iter().fold(f32::MIN, f32::max) - colour(tactic) - 0.1
            }
            (Action::Trade(tactic), _) => colour(tactic),
            (Action::Discard(card), _) => self.gain_from_discarding(view.card(card)),
            _ => 0.0,
        }
    }

    fn for_its_price(&self, gain: f32, payment: Payment) -> f32 {
        // The more of a resource there is, the less each point of it is missed.
        let dearness = |resource: usize| {
            f32::from(payment.points[resource]) * (1.2 - 0.05 * f32::from(self.view.resources(self.view.me)[resource]))
        };
        let price = dearness(0) + dearness(1);
        (gain - MIN_GAIN_PER_POINT[self.me as usize] * self.share_of_game_left * price) / (price + 0.5)
    }

    /// My gain from discarding a card that I did not play.
    fn gain_from_discarding(&self, card: &CommandCard) -> f32 {
        let is_staple = !card.command_kinds.is_disjoint(
            CommandKind::Recruit
                | CommandKind::Raid
                | CommandKind::Mobilization
                | CommandKind::Bombing
                | CommandKind::Blitzkrieg
                | CommandKind::Nuke,
        );
        let copies = self
            .view
            .hand()
            .filter(|other| other.command_kinds == card.command_kinds)
            .count() as f32;
        0.3 * copies - if is_staple { 0.7 } else { 0.0 }
    }

    fn unit(&self) -> f32 {
        0.15 + self.share_of_game_left
    }

    fn worth(&self, place: Place) -> f32 {
        let world = &self.view.setup().world;
        let secret = match self.view.operation() {
            Some(operation) if place.continent() == self.view.me.continent => match operation.objective {
                Objective::TerritoryOfInterest if operation.targets.contains(&place) => 4.0,
                Objective::BorderGuard if world.is_border(place) => 1.0,
                Objective::Dominion => 0.7,
                _ => 0.0,
            },
            _ => 0.0,
        };
        f32::from(world.site(place).value) + TERRITORY_BONUS + secret
    }

    /// What a place would be worth to me with these units there, mine and the enemy's.
    fn value(&self, place: Place, [mine, theirs]: [u8; 2]) -> f32 {
        let units = self.unit() * (f32::from(mine) - f32::from(theirs));
        if place.is_orbit() {
            let is_wanted = self
                .view
                .operation()
                .is_some_and(|operation| operation.objective == Objective::MasteryOfSpace)
                && place.continent() == self.view.me.continent;
            // A full stack lands harder than its parts.
            return IN_ORBIT * units
                + f32::from(mine)
                    * (0.04 * f32::from(mine) + if is_wanted { 1.0 - self.share_of_game_left } else { 0.0 });
        }
        let safety = |own: u8, threat: f32| {
            1.0 - RISK * (0.5 + 0.5 * self.share_of_game_left) * threat / (threat + 1.5 * f32::from(own * own))
        };
        let is_mine = theirs == 0 || mine > 0 && self.view.holder(place) == Some(self.me);
        units
            + match (mine, theirs) {
                (0, 0) => {
                    if self.me == Faction::Uwc {
                        0.5
                    } else {
                        -0.5
                    }
                }
                _ if is_mine => {
                    self.worth(place) * safety(mine, 0.3 + self.threats[place.index()] + 2.0 * f32::from(theirs))
                }
                _ => -self.worth(place) * safety(theirs, 1.0 + 2.0 * f32::from(mine)),
            }
    }

    fn change(&self, place: Place, mine: i8, theirs: i8) -> f32 {
        let now = self.sizes[place.index()];
        self.value(
            place,
            [now[0].saturating_add_signed(mine), now[1].saturating_add_signed(theirs)],
        ) - self.value(place, now)
    }

    fn movement(&self, added: u8, from: Place, to: Place, tiles: u8) -> f32 {
        let takes_black_ops =
            self.view.force(from, self.me).black_ops && from.continent() == to.continent() && tiles > 0;
        let moving = tiles + u8::from(takes_black_ops);
        let [mine, theirs] = self.sizes[to.index()];
        let there = if theirs == 0 {
            self.change(to, moving as i8, 0)
        } else {
            let outcomes = self.view.setup().forecast.outcomes(self.me, [mine + moving, theirs]);
            outcomes
                .iter()
                .map(|&(left, chance)| chance * self.value(to, left))
                .sum::<f32>()
                - self.value(to, [mine, theirs])
        };
        there + self.change(from, added as i8 - moving as i8, 0)
    }

    fn command(&self, command_kind: CommandKind, target: Target, amount: Option<u8>) -> f32 {
        let view = self.view;
        let income = 0.4 * f32::from(8_u8.saturating_sub(self.view.round()));
        let in_orbit =
            |place: Option<Place>| place.map_or(0.0, |orbit| f32::from(size(view.force(orbit, Faction::Reich))));
        match (command_kind, target) {
            (_, Target::Move { added, from, to, tiles }) => self.movement(added, from, to, tiles),
            (_, Target::Units(parts)) => parts
                .iter()
                .map(|&(place, units)| self.change(place, units as i8, 0))
                .sum(),
            (_, Target::BlackOps(place)) => self.change(place, 2, 0) - 0.5,
            (_, Target::Help { to, .. }) => self.change(to, 2, 0),
            (CommandKind::Terror, Target::At(place)) if view.terror().is_none() => {
                1.5 + 0.05 * self.worth(place) - 0.1 * f32::from(self.sizes[place.index()][1])
            }
            (CommandKind::AntiTerror, _) => 1.5,
            (CommandKind::Bombing, Target::At(place)) => self.change(
                place,
                0,
                -(amount.unwrap_or(1).min(view.force(place, !self.me).units as u8) as i8),
            ),
            (CommandKind::ElectronicWarfare, Target::At(place)) => {
                0.3 * self.share_of_game_left
                    * (1.0 + in_orbit(Some(place)) - view.jammed().map_or(0.0, |jammed| 1.0 + in_orbit(Some(jammed))))
            }
            (CommandKind::Reboot, _) => 0.3 + 0.6 * in_orbit(view.jammed()),
            (CommandKind::Nuke, Target::At(place)) => {
                -self.value(place, self.sizes[place.index()]) - 1.5 * TERRITORY_BONUS
            }
            (CommandKind::Fortifications | CommandKind::MartialLaw, Target::At(place)) => {
                self.share_of_game_left * (0.3 + 0.05 * self.threats[place.index()] + 0.05 * self.worth(place))
            }
            (CommandKind::EmergencyConference | CommandKind::TaxIncrease | CommandKind::Cadre, Target::At(place)) => {
                income / (1.0 + 0.2 * self.threats[place.index()])
            }
            (CommandKind::PoliticalCampaign | CommandKind::WarBonds, _) => 1.2,
            (CommandKind::OrdersFromTheDarkSide, _) => 0.8 * self.share_of_game_left,
            (CommandKind::Politicking, _) => 0.2 * self.share_of_game_left,
            _ => 0.0,
        }
    }

    /// My gain, as the defender, from the top card instead of the one revealed.
    fn redraw(&self) -> f32 {
        let (Some(([attack, revealed], elite)), Some((tactic, _))) =
            (self.view.revealed(), self.view.combat_card(Source::Top))
        else {
            return 0.0;
        };
        let loss = |defence| attacker_score(resolve([attack, defence], self.view.forces(), elite, Shift::None)) as f32;
        let alike = || {
            self.view
                .setup()
                .team(self.me)
                .combat
                .iter()
                .filter(|card| card.tactic == tactic)
        };
        loss(revealed) - alike().map(|card| loss(card.squares[1])).sum::<f32>() / alike().count() as f32
    }
}
