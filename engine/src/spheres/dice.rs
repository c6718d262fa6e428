//! Works out the chances of each side's losses in one round of combat.

use std::{collections::BTreeMap, str::FromStr, sync::LazyLock};

/// The most units that a side commits to a round.
pub(super) const COMMITTED: usize = 5;
pub(super) const LAST_ROUND_OF_PLAYS: u8 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Attacker,
    Defender,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trick {
    Sniper,
    HeavyArmor,
    /// Any card, discarded for a special die.
    Desperate,
}

/// A special card that is used once the round's dice are rolled. It is written as `defender heavy armor 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    side: Side,
    trick: Trick,
    pub(super) round: u8,
}

impl FromStr for Play {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.to_lowercase();
        let mut words: Vec<&str> = lower
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !["", "in", "round"].contains(word))
            .collect();
        let round = words
            .pop_if(|last| last.starts_with(|letter: char| letter.is_ascii_digit()))
            .map_or(Some(1), |digits| digits.parse().ok());
        let side = match words.first() {
            Some(&"attacker") => Some(Side::Attacker),
            Some(&"defender") => Some(Side::Defender),
            _ => None,
        };
        let trick = match words.get(1..) {
            Some(["sniper"]) => Some(Trick::Sniper),
            Some(["heavy", "armor" | "armour"]) => Some(Trick::HeavyArmor),
            Some(["desperate"] | ["desperate", "fighting"]) => Some(Trick::Desperate),
            _ => None,
        };
        match (side, trick, round) {
            (Some(side), Some(trick), Some(round @ 1..=LAST_ROUND_OF_PLAYS)) => Ok(Self { side, trick, round }),
            _ => Err(format!(
                "\"{}\" must be attacker or defender; then sniper, heavy armor or desperate; then a round up to \
                 {LAST_ROUND_OF_PLAYS} if it is not the first",
                text.trim()
            )),
        }
    }
}

/// The most groups of 6 or more. Each set of dice is tried as the group that ends last.
pub(super) fn groups(dice: &[u8]) -> usize {
    // For each subset: its most groups, and then the most pips left toward another.
    let mut best = vec![(0, 0); 1 << dice.len()];
    for set in 1..best.len() {
        let ending_with = |die: usize| {
            let (groups, pips) = best[set ^ 1 << die];
            if pips + dice[die] >= 6 {
                (groups + 1, 0)
            } else {
                (groups, pips + dice[die])
            }
        };
        best[set] = (0..dice.len())
            .filter(|die| set >> die & 1 == 1)
            .map(ending_with)
            .max()
            .unwrap_or_default();
    }
    best[best.len() - 1].0
}

/// The special dice that the defender rolls in each round.
pub(super) fn special_dice(is_from_sea: bool, is_at_sea: bool) -> usize {
    match (is_from_sea, is_at_sea) {
        (false, _) => 1,
        (true, true) => 0,
        (true, false) => 2,
    }
}

/// By the number of dice, the chance of each number of kills.
static KILLS: LazyLock<[[f64; COMMITTED + 1]; COMMITTED + 1]> = LazyLock::new(|| {
    std::array::from_fn(|dice| {
        let rolls = 6_u32.pow(dice as u32);
        let mut counts = [0_u32; COMMITTED + 1];
        for roll in 0..rolls {
            counts[groups(
                &(0..dice as u32)
                    .map(|die| (roll / 6_u32.pow(die) % 6 + 1) as u8)
                    .collect::<Vec<_>>(),
            )] += 1;
        }
        counts.map(|count| f64::from(count) / f64::from(rolls))
    })
});

/// The attacker's losses, the defender's, and the chance of that.
pub(super) type Losses = Vec<([usize; 2], f64)>;

/// What a round costs, by the units that the attacker and the defender commit.
pub(super) struct Round([[Losses; COMMITTED]; COMMITTED]);

impl Round {
    pub fn new<'p>(special_dice: usize, plays: impl Iterator<Item = &'p Play>) -> Self {
        let usual = std::iter::repeat_n((Side::Defender, Trick::Desperate), special_dice);
        // By side: whether its groups still count, its further kills, and its blocks.
        let mut effects = BTreeMap::from([([(true, 0, 0); 2], 1.0)]);
        for (side, trick) in usual.chain(plays.map(|play| (play.side, play.trick))) {
            let faces: &[(usize, usize)] = match trick {
                Trick::Sniper => &[(1, 0)],
                Trick::HeavyArmor => &[(0, 0)],
                Trick::Desperate => &[(0, 0), (1, 0), (0, 1)],
            };
            for (before, chance) in std::mem::take(&mut effects) {
                for (kills, blocks) in faces {
                    let mut after = before;
                    let own = side as usize;
                    after[own].1 += kills;
                    after[own].2 += blocks;
                    if trick == Trick::HeavyArmor {
                        after[1 - own].0 = false;
                        after[1 - own].1 = 0;
                    }
                    *effects.entry(after).or_default() += chance / faces.len() as f64;
                }
            }
        }
        let losses = |units: [usize; 2]| {
            let mut chances = [[0.0; COMMITTED + 1]; COMMITTED + 1];
            for (effect, chance) in &effects {
                let lost = |side: usize, groups: usize| {
                    let (counts, more, _) = effect[1 - side];
                    (groups * usize::from(counts) + more)
                        .saturating_sub(effect[side].2)
                        .min(units[side])
                };
                for (own, other) in (0..=units[0]).flat_map(|own| (0..=units[1]).map(move |other| (own, other))) {
                    chances[lost(0, other)][lost(1, own)] += chance * KILLS[units[0]][own] * KILLS[units[1]][other];
                }
            }
            let all =
                (0..=units[0]).flat_map(|own| (0..=units[1]).map(move |other| ([own, other], chances[own][other])));
            all.filter(|(_, chance)| *chance > 0.0).collect()
        };
        Self(std::array::from_fn(|attackers| {
            std::array::from_fn(|defenders| losses([attackers + 1, defenders + 1]))
        }))
    }

    /// For armies of any size but 0. A round in which nobody falls comes first, if there can be one.
    pub fn losses(&self, attackers: usize, defenders: usize) -> &[([usize; 2], f64)] {
        &self.0[attackers.min(COMMITTED) - 1][defenders.min(COMMITTED) - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_are_grouped_as_well_as_they_can_be() {
        assert_eq!(
            [&[1, 2, 2][..], &[5, 5, 1, 1], &[3, 4, 2, 3, 6], &[5, 5, 5]].map(groups),
            [0, 2, 3, 1]
        );
        assert_eq!(
            KILLS[3],
            [5.0 / 108.0, 145.0 / 216.0, 5.0 / 18.0, 1.0 / 216.0, 0.0, 0.0]
        );
    }

    #[test]
    fn heavy_armor_ignores_a_sniper_played_before_it_but_not_one_played_after() {
        for (plays, lost) in [
            ("attacker sniper, defender heavy armor", 0),
            ("defender Heavy-Armour, attacker sniper", 1),
        ] {
            let plays: Vec<Play> = plays.split(',').map(|play| play.parse().unwrap()).collect();
            assert!(
                Round::new(0, plays.iter())
                    .losses(5, 5)
                    .iter()
                    .all(|(losses, _)| losses[1] == lost)
            );
        }
    }
}
