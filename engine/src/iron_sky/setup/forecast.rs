//! What combats bring on average, worked out once from both factions' cards.

use crate::iron_sky::{
    Faction, Force, Tactic,
    clash::{CombatCard, Shift, attacker_score, resolve},
};
use std::collections::BTreeMap;

/// Black Ops is taken for two units, so an army counts for five at most.
const SIZES: usize = 6;

/// The attackers and defenders left, and the chance of that.
pub type Outcomes = Vec<([u8; 2], f32)>;

#[derive(Debug)]
pub struct Forecast {
    /// By attacking faction, attackers and defenders.
    outcomes: [[[Outcomes; SIZES]; SIZES]; 2],
    /// By faction and card, its mean merit for its owner in attack and in defence.
    mean_scores: [Vec<(Tactic, [f32; 2])>; 2],
}

impl Forecast {
    pub fn new(banks: [&[CombatCard]; 2]) -> Self {
        let fight = |attack: &CombatCard, defence: &CombatCard, sizes: [usize; 2]| {
            let forces = sizes.map(|units| Force {
                units: units as u32,
                black_ops: false,
            });
            resolve([attack.squares[0], defence.squares[1]], forces, false, Shift::None)
        };
        let spread = |side: usize, sizes| {
            let mut chances = BTreeMap::new();
            let each = 1.0 / (banks[0].len() * banks[1].len()) as f32;
            for (attack, defence) in banks[side]
                .iter()
                .flat_map(|own| banks[1 - side].iter().map(move |other| (own, other)))
            {
                *chances
                    .entry(fight(attack, defence, sizes).map(|force| force.units as u8))
                    .or_default() += each;
            }
            chances.into_iter().collect()
        };
        let mean_score = |side: usize, own: &CombatCard| {
            let mean = |of: &dyn Fn(&CombatCard) -> f64| {
                (banks[1 - side].iter().map(of).sum::<f64>() / banks[1 - side].len() as f64) as f32
            };
            (
                own.tactic,
                [
                    mean(&|other| attacker_score(fight(own, other, [3, 2]))),
                    mean(&|other| -attacker_score(fight(other, own, [3, 2]))),
                ],
            )
        };
        Self {
            outcomes: [0, 1].map(|side| {
                std::array::from_fn(|attackers| std::array::from_fn(|defenders| spread(side, [attackers, defenders])))
            }),
            mean_scores: [0, 1].map(|side| banks[side].iter().map(|card| mean_score(side, card)).collect()),
        }
    }

    pub fn outcomes(&self, attacker: Faction, [attackers, defenders]: [u8; 2]) -> &Outcomes {
        &self.outcomes[attacker as usize][usize::from(attackers).min(SIZES - 1)][usize::from(defenders).min(SIZES - 1)]
    }

    /// The mean score of a card if it is known, and otherwise the mean of its colour.
    pub fn mean_score(&self, faction: Faction, role: usize, tactic: Tactic, card: Option<u16>) -> f32 {
        let cards = self.mean_scores[faction as usize].iter().zip(0..);
        let alike = cards.filter(|((own, _), number)| card.map_or(*own == tactic, |card| card == *number));
        let (sum, count) = alike.fold((0.0, 0.0_f32), |(sum, count), ((_, mean_scores), _)| {
            (sum + mean_scores[role], count + 1.0)
        });
        sum / count.max(1.0)
    }
}
