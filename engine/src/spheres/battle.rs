//! The exact odds of an attack, or of a chain of them.
//!
//! Within a battle "attackers" are the eligible ones, without any unit that stays behind.

use super::{
    Play,
    dice::{Round, special_dice},
};
use crate::Unplayable;
use serde::{Deserialize, Serialize};
use std::str::FromStr;

const MAX_SPACES: usize = 10;
const MAX_PLAYS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ground {
    Territory,
    Sea,
}

impl FromStr for Ground {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "territory" | "land" => Ok(Self::Territory),
            "sea" | "sea zone" => Ok(Self::Sea),
            _ => Err("a space is territory or sea".to_owned()),
        }
    }
}

/// A space to take. It is written as `4 sea`, or `4` for a territory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Defence {
    pub units: usize,
    pub ground: Ground,
}

impl FromStr for Defence {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (units, ground) = text.trim().split_once(' ').unwrap_or((text.trim(), "territory"));
        let read = units
            .parse()
            .ok()
            .zip(ground.parse().ok())
            .map(|(units, ground)| Self { units, ground });
        read.ok_or_else(|| {
            format!(
                "\"{}\" must be a number of defenders, and then territory or sea",
                text.trim()
            )
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Battle {
    /// Every unit in the attacking space, the one that stays behind too.
    pub attackers: usize,
    pub from: Ground,
    /// Attacked one after another, each with all that could move into the last.
    pub spaces: Vec<Defence>,
    /// The attacker stops after a round that leaves so many units in its space, or fewer.
    pub stop_at: usize,
    /// In the first attack, in the order played.
    pub plays: Vec<Play>,
}

/// The odds of a chain of attacks. `conquer`, `hold` and `empty` are for the first space, and add up to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BattleOdds {
    pub conquer: f64,
    pub hold: f64,
    pub empty: f64,
    pub spaces: Vec<Stage>,
}

/// The attack on one space. Every figure is over all cases, including those in which the chain ends before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stage {
    pub conquer: f64,
    /// The three ways in which the space is held against an attack.
    pub repelled: f64,
    pub stopped: f64,
    pub local_resistance: f64,
    pub empty: f64,
    pub rounds: f64,
    /// The attacker's and the defender's.
    pub losses: [f64; 2],
    /// For each, the chance that 0, 1, 2 and so on are left. The unit that stays behind counts, and local resistance too.
    pub survivors: [Vec<f64>; 2],
}

/// By attackers, then by defenders.
type Grid = Vec<Vec<f64>>;

struct Attack {
    behind: usize,
    to: Defence,
    /// The fewest attackers that fight on.
    least: usize,
    /// The first round, which is always fought, and all up to the last with a play.
    opening: Vec<Round>,
    usual: Round,
}

impl Battle {
    pub const MAX_UNITS: usize = 500;

    pub fn new(attackers: usize, from: Ground, spaces: Vec<Defence>) -> Self {
        Self {
            attackers,
            from,
            spaces,
            stop_at: 0,
            plays: Vec::new(),
        }
    }

    fn attacks(&self) -> Result<Vec<Attack>, Unplayable> {
        let mut sizes = self.spaces.iter().map(|space| space.units).chain([self.attackers]);
        Unplayable::of([
            (
                sizes.any(|units| !(1..=Self::MAX_UNITS).contains(&units)),
                format!("each army must have from 1 to {} units", Self::MAX_UNITS),
            ),
            (
                self.from == Ground::Territory && self.attackers == 1,
                "an attack from a territory takes 2 units, as one stays behind".to_owned(),
            ),
            (
                !(1..=MAX_SPACES).contains(&self.spaces.len()),
                format!("a chain has from 1 to {MAX_SPACES} spaces"),
            ),
            (
                self.plays.len() > MAX_PLAYS,
                format!("{MAX_PLAYS} cards can be played at most"),
            ),
        ])?;
        let starts = std::iter::once((self.from, &self.plays[..]))
            .chain(self.spaces.iter().map(|space| (space.ground, &[][..])));
        let attack = |((from, plays), &to): ((Ground, &[Play]), &Defence)| {
            let dice = special_dice(from == Ground::Sea, to.ground == Ground::Sea);
            let behind = usize::from(from == Ground::Territory);
            let last = plays.iter().map(|play| play.round).max().unwrap_or(1);
            let opening = (1..=last)
                .map(|round| Round::new(dice, plays.iter().filter(|play| play.round == round)))
                .collect();
            Attack {
                behind,
                to,
                least: self.stop_at.saturating_sub(behind).saturating_add(1),
                opening,
                usual: Round::new(dice, [].iter()),
            }
        };
        Ok(starts.zip(&self.spaces).map(attack).collect())
    }

    pub fn odds(&self) -> Result<BattleOdds, Unplayable> {
        let attacks = self.attacks()?;
        let mut armies = vec![0.0; self.attackers + 1];
        let mut spaces = Vec::new();
        armies[self.attackers] = 1.0;
        for attack in attacks {
            let (stage, movers) = attack.forward(&armies);
            spaces.push(stage);
            armies = movers;
            for chance in armies.iter_mut().take(self.stop_at.saturating_add(1)) {
                *chance = 0.0;
            }
        }
        let Stage {
            conquer,
            repelled,
            stopped,
            local_resistance,
            empty,
            ..
        } = spaces[0];
        Ok(BattleOdds {
            conquer,
            hold: repelled + stopped + local_resistance,
            empty,
            spaces,
        })
    }

    /// The chance of taking every space, by the units that attack and then by the first space's defenders, up to these.
    pub fn chances(&self, attackers: usize, defenders: usize) -> Result<Vec<Vec<f64>>, Unplayable> {
        let attacks = self.attacks()?;
        let most = attackers.min(Self::MAX_UNITS);
        let mut payoffs = vec![1.0; most + 1];
        for attack in attacks[1..].iter().rev() {
            let grid = attack.backward(&payoffs, attack.to.units);
            payoffs = grid
                .iter()
                .enumerate()
                .map(|(units, row)| {
                    if units > self.stop_at {
                        row[attack.to.units]
                    } else {
                        0.0
                    }
                })
                .collect();
        }
        Ok(attacks[0].backward(&payoffs, defenders.min(Self::MAX_UNITS)))
    }

    /// The fewest units that take every space with this chance, if any army within the limit does.
    pub fn fewest(&self, chance: f64) -> Result<Option<usize>, Unplayable> {
        let defenders = self.spaces.first().map_or(0, |space| space.units);
        Ok(self
            .chances(Self::MAX_UNITS, defenders)?
            .iter()
            .position(|row| row[defenders] >= chance.max(f64::MIN_POSITIVE)))
    }
}

impl Attack {
    fn continues(&self, attackers: usize, defenders: usize) -> bool {
        attackers >= self.least && defenders > 0
    }

    /// Repeats the usual round until a unit is lost. Returns the mean number of rounds, and the chances of the losses.
    fn until_a_loss(&self, attackers: usize, defenders: usize) -> (f64, &[([usize; 2], f64)]) {
        match self.usual.losses(attackers, defenders) {
            [([0, 0], nothing), rest @ ..] => (1.0 / (1.0 - nothing), rest),
            all => (1.0, all),
        }
    }

    /// From the chance of each number of units in the attacking space to that of each number that moves in.
    fn forward(&self, armies: &[f64]) -> (Stage, Vec<f64>) {
        let most = armies.len() - 1;
        let defenders = self.to.units;
        let mut stage = Stage::default();
        let blank = vec![vec![0.0; defenders + 1]; most + 1];
        let mut grid = blank.clone();
        let cells = || {
            (0..=most)
                .rev()
                .flat_map(|own| (0..=defenders).rev().map(move |other| (own, other)))
        };
        for units in 1 + self.behind..=most {
            grid[units - self.behind][defenders] = armies[units];
        }
        let mut fight = |grid: &mut Grid, (own, other): (usize, usize), weight: f64, losses: &[([usize; 2], f64)]| {
            stage.rounds += weight;
            for &([lost, killed], chance) in losses {
                grid[own - lost][other - killed] += weight * chance;
                stage.losses = [
                    stage.losses[0] + weight * chance * lost as f64,
                    stage.losses[1] + weight * chance * killed as f64,
                ];
            }
        };
        for (number, round) in self.opening.iter().enumerate() {
            let before = std::mem::replace(&mut grid, blank.clone());
            for (own, other) in cells().filter(|&(own, other)| before[own][other] > 0.0) {
                if number == 0 || self.continues(own, other) {
                    fight(&mut grid, (own, other), before[own][other], round.losses(own, other));
                } else {
                    grid[own][other] += before[own][other];
                }
            }
        }
        for (own, other) in cells().filter(|&(own, other)| self.continues(own, other)) {
            let (rounds, losses) = self.until_a_loss(own, other);
            let chance = std::mem::take(&mut grid[own][other]);
            fight(&mut grid, (own, other), chance * rounds, losses);
        }
        stage.survivors = [vec![0.0; most + 1], vec![0.0; defenders + 1]];
        for (own, other) in cells().filter(|&(own, other)| grid[own][other] > 0.0) {
            let (end, left) = match (own, other, self.to.ground) {
                (0, 0, Ground::Territory) => (&mut stage.local_resistance, 1),
                (0, 0, Ground::Sea) => (&mut stage.empty, 0),
                (_, 0, _) => (&mut stage.conquer, 0),
                (0, ..) => (&mut stage.repelled, other),
                _ => (&mut stage.stopped, other),
            };
            *end += grid[own][other];
            stage.survivors[0][own + self.behind] += grid[own][other];
            stage.survivors[1][left] += grid[own][other];
        }
        (stage, grid.iter().map(|row| row[0]).collect())
    }

    /// What the attack is worth for each number of units in the attacking space, given what each number that moves in is.
    fn backward(&self, payoffs: &[f64], defenders: usize) -> Grid {
        let mut grid = vec![vec![0.0; defenders + 1]; payoffs.len()];
        let cells = || (1..payoffs.len()).flat_map(|own| (1..=defenders).map(move |other| (own, other)));
        let worth = |grid: &Grid, own: usize, other: usize, losses: &[([usize; 2], f64)]| -> f64 {
            losses
                .iter()
                .map(|([lost, killed], chance)| chance * grid[own - lost][other - killed])
                .sum()
        };
        for own in 1..payoffs.len() {
            grid[own][0] = payoffs[own];
        }
        for (own, other) in cells().filter(|&(own, other)| self.continues(own, other)) {
            let (rounds, losses) = self.until_a_loss(own, other);
            grid[own][other] = rounds * worth(&grid, own, other, losses);
        }
        for (number, round) in self.opening.iter().enumerate().rev() {
            let after = grid.clone();
            for (own, other) in cells().filter(|&(own, other)| number == 0 || self.continues(own, other)) {
                grid[own][other] = worth(&after, own, other, round.losses(own, other));
            }
        }
        grid.rotate_right(self.behind);
        grid[0].fill(0.0);
        grid
    }
}
