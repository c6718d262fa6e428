//! A table of the exact chances that attacks succeed, for the heuristic and for the prompts.

use super::dice::{COMMITTED, Round};
use std::sync::LazyLock;

/// The table holds armies up to this size.
const MAX_UNITS: usize = 120;

/// How an attack goes if it is fought to the end.
#[derive(Clone, Copy, Debug, Default)]
pub struct Prospect {
    pub conquers: f64,
    /// The mean number of attackers that fall.
    pub losses: f64,
}

struct Table {
    round: Round,
    /// By eligible attackers, then by defenders.
    prospects: Vec<[Prospect; MAX_UNITS + 1]>,
}

/// By the defender's special dice.
static TABLES: LazyLock<[Table; 3]> = LazyLock::new(|| std::array::from_fn(Table::new));

impl Table {
    fn new(special_dice: usize) -> Self {
        let mut table = Self {
            round: Round::new(special_dice, [].iter()),
            prospects: vec![[Prospect::default(); MAX_UNITS + 1]; MAX_UNITS + 1],
        };
        for attackers in 1..=MAX_UNITS {
            table.prospects[attackers][0].conquers = 1.0;
            for defenders in 1..=MAX_UNITS {
                // The cell is still 0, so this leaves out the rounds in which nobody falls.
                let decisive = table.after_one_round(attackers, defenders, COMMITTED);
                let losses = table.round.losses(attackers, defenders).iter();
                let share: f64 = losses
                    .filter(|(lost, _)| *lost != [0, 0])
                    .map(|(_, chance)| chance)
                    .sum();
                table.prospects[attackers][defenders] = Prospect {
                    conquers: decisive.conquers / share,
                    losses: decisive.losses / share,
                };
            }
        }
        table
    }

    fn after_one_round(&self, attackers: usize, defenders: usize, committed: usize) -> Prospect {
        let mut mean = Prospect::default();
        for &([own, other], chance) in self.round.losses(attackers.min(committed), defenders) {
            let next = self.prospects[attackers - own][defenders - other];
            mean.conquers += chance * next.conquers;
            mean.losses += chance * (own as f64 + next.losses);
        }
        mean
    }
}

/// The attacker commits `committed` units to the first round, and all that it may from then on. No special card is
/// played. It is `None` if an army is too large for the table.
pub fn exact(special_dice: usize, attackers: u16, defenders: u16, committed: u16) -> Option<Prospect> {
    if usize::from(attackers.max(defenders)) > MAX_UNITS {
        return None;
    }
    Some(TABLES[special_dice].after_one_round(attackers.into(), defenders.into(), committed.into()))
}

/// The attacker commits all that it may. Armies that are too large for the table are scaled down to fit.
pub fn all_out(special_dice: usize, attackers: u16, defenders: u16) -> Prospect {
    let scale = usize::from(attackers.max(defenders)).div_ceil(MAX_UNITS).max(1);
    TABLES[special_dice].prospects[usize::from(attackers) / scale][usize::from(defenders) / scale]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These were worked out with exact fractions, apart from Muster.
    #[test]
    fn the_table_has_the_known_chances() {
        for (special_dice, attackers, defenders, conquers) in [
            (1, 1, 1, 5.0 / 53.0),
            (1, 5, 3, 0.922_532_366),
            (2, 4, 3, 0.180_514_811),
            (0, 3, 3, 0.483_831_620),
        ] {
            assert!((all_out(special_dice, attackers, defenders).conquers - conquers).abs() < 1e-9);
            assert!((exact(special_dice, attackers, defenders, 5).unwrap().conquers - conquers).abs() < 1e-9);
        }
    }
}
