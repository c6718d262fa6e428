//! Compares the attacker's and the defender's Combat cards, and works out the losses.

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Square {
    Empty,
    Hit,
    DoubleHit,
    Repel,
}

/// One side of a Combat card, written as `HD.` or `.RR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squares([Square; 3]);

impl FromStr for Squares {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let square = |symbol: char| match symbol.to_ascii_uppercase() {
            '.' | '-' | '_' => Some(Square::Empty),
            'H' => Some(Square::Hit),
            'D' => Some(Square::DoubleHit),
            'R' => Some(Square::Repel),
            _ => None,
        };
        // A spreadsheet may have made an ellipsis of three full stops.
        let squares: Option<Vec<Square>> = text
            .replace('…', "...")
            .chars()
            .filter(|letter| *letter != ' ')
            .map(square)
            .collect();
        let squares = squares.and_then(|squares| squares.try_into().ok());
        squares.map(Self).ok_or_else(|| {
            format!("\"{text}\" is not three squares, each H (hit), D (double hit), R (repel) or . (empty)")
        })
    }
}

impl fmt::Display for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.0 {
            ['.', 'H', 'D', 'R'][square as usize].fmt(f)?;
        }
        Ok(())
    }
}

/// The colour on a Combat card's back.
#[derive(Debug, EnumSetType, strum::IntoStaticStr, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tactic {
    #[strum(serialize = "cautious")]
    Cautious,
    #[strum(serialize = "aggressive")]
    Aggressive,
    #[strum(serialize = "balanced")]
    Balanced,
}

impl Tactic {
    pub(super) const ALL: [Self; 3] = [Self::Cautious, Self::Aggressive, Self::Balanced];

    /// By its name or its colour.
    pub fn named(text: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|tactic| tactic.colour().eq_ignore_ascii_case(text))
            .or_else(|| super::words::named(text))
    }

    pub(super) fn colour(self) -> &'static str {
        ["green", "red", "yellow"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CombatCard {
    pub name: String,
    pub tactic: Tactic,
    /// For attack, then for defence.
    pub squares: [Squares; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Force {
    /// Besides any Black Ops.
    pub units: u32,
    pub black_ops: bool,
}

impl fmt::Display for Force {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            self.units,
            if self.black_ops { " and Black Ops" } else { "" }
        )
    }
}

impl Force {
    pub fn is_empty(self) -> bool {
        self.units == 0 && !self.black_ops
    }

    /// What is left after this much damage from one card.
    fn after(self, damage: u32) -> Self {
        let falls = self.black_ops && damage >= 2;
        Self {
            units: self.units.saturating_sub(if falls { damage - 2 } else { damage }),
            black_ops: self.black_ops && !falls,
        }
    }
}

/// Where the attacker's card lies: as dealt, or moved by the Initiative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shift {
    None,
    /// Attack squares I and II meet defence squares II and III.
    Onward,
    /// Attack squares II and III meet defence squares I and II.
    Back,
}

/// In each pair the attacker comes first.
pub fn resolve([attack, defence]: [Squares; 2], forces: [Force; 2], elite: bool, shift: Shift) -> [Force; 2] {
    let harm = |own, facing, extra| match (own, facing) {
        (Square::Empty | Square::Repel, _) => 0,
        (_, Square::Repel) => extra,
        (Square::Hit, _) => 1 + extra,
        (Square::DoubleHit, _) => 2 + extra,
    };
    let pairs = attack.0[usize::from(shift == Shift::Back)..]
        .iter()
        .zip(&defence.0[usize::from(shift == Shift::Onward)..]);
    let mut suffered = [0; 2];
    let mut left = forces;
    for (&attack, &defence) in pairs {
        if left.iter().any(|force| force.is_empty()) {
            break;
        }
        suffered = [
            suffered[0] + harm(defence, attack, 0),
            suffered[1] + harm(attack, defence, elite.into()),
        ];
        left = [forces[0].after(suffered[0]), forces[1].after(suffered[1])];
    }
    left
}

/// How good an outcome is for the attacker: a point for each unit, two for Black Ops, and three for having an army left.
/// The defender's is worth four, as it usually holds the territory.
pub fn attacker_score([attackers, defenders]: [Force; 2]) -> f64 {
    let worth =
        |force: Force, army: u32| force.units + 2 * u32::from(force.black_ops) + army * u32::from(!force.is_empty());
    f64::from(worth(attackers, 3)) - f64::from(worth(defenders, 4))
}

/// The best place for the attacker's card. Of equals, it keeps the Initiative.
pub fn best_shift(squares: [Squares; 2], forces: [Force; 2], elite: bool) -> Shift {
    let attacker_score = |shift| attacker_score(resolve(squares, forces, elite, shift));
    [Shift::Onward, Shift::Back]
        .into_iter()
        .fold(Shift::None, |best, next| {
            if attacker_score(next) > attacker_score(best) {
                next
            } else {
                best
            }
        })
}
