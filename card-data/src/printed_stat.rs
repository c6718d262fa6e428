//! A unit's firepower, assault, speed or armor, which the rulebook allows to be a roll or X.

use crate::{Card, Value};
use std::fmt;

/// The most that may be added to a d6, or taken from it.
const MAX_OFFSET: i64 = 99;

/// A stat as it is printed on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PrintedStat {
    Number(i64),
    /// A die roll with an offset, such as `d6`, `d6+1` or `d6-1`.
    Roll {
        plus: i64,
    },
    X,
}

impl PrintedStat {
    /// Reads a card's stat. Returns `None` if the card lacks the field, or its value is unknown.
    pub fn of(card: &Card, field: &str) -> Option<Self> {
        match card.values.get(field)? {
            Value::Number(number) => Some(Self::Number(*number)),
            Value::Text(text) => Self::variable(text),
            Value::Unknown => None,
        }
    }

    /// Reads a roll or X as people type it: `D6`, `1d6 + 1`, `x`.
    pub fn variable(text: &str) -> Option<Self> {
        let text: String = crate::text::fold(text).split_whitespace().collect();
        if text == "x" {
            return Some(Self::X);
        }
        let offset = text.strip_prefix("d6").or_else(|| text.strip_prefix("1d6"))?;
        if offset.is_empty() {
            return Some(Self::Roll { plus: 0 });
        }
        let plus: i64 = offset.parse().ok()?;
        let is_allowed = offset.starts_with(['+', '-']) && (-MAX_OFFSET..=MAX_OFFSET).contains(&plus);
        is_allowed.then_some(Self::Roll { plus })
    }
}

impl fmt::Display for PrintedStat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Roll { plus: 0 } => f.pad("d6"),
            Self::Roll { plus } => write!(f, "d6{plus:+}"),
            Self::X => f.pad("X"),
        }
    }
}
