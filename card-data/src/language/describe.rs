//! An ability's tree in plain words, so that a player can see how their text was taken.

use super::{Reader, tree::*};

impl Reader {
    /// `ability` must have come from this reader.
    pub fn describe(&self, ability: &Ability) -> String {
        format!("{ability:?}")
    }

    /// Part of an ability, as a phrase: `draw 2 cards; lock one enemy unit`.
    pub fn describe_effects(&self, effects: &[Effect]) -> String {
        format!("{effects:?}")
    }

    /// What follows "gets", such as `+2 firepower`.
    pub fn describe_grant(&self, grant: &Grant) -> String {
        format!("{grant:?}")
    }

    /// A sentence without its capital and full stop, such as `no player can play tactics`.
    pub fn describe_rule(&self, rule: &Rule) -> String {
        format!("{rule:?}")
    }
}
