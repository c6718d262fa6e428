//! Checks die rolls, changes to them, and the tests that they decide.

use super::*;
use serde_json::json;

/// One that has no result yet.
#[derive(Default)]
pub struct Roll {
    /// `None` until it is rolled.
    value: Option<i64>,
    /// Whether an ability has it pass or fail, whatever its value.
    settled: Option<bool>,
}

impl Referee {
    pub(super) fn test_begins(&mut self) {
        self.game.rolls.push(Roll::default());
    }

    pub(super) fn roll(&mut self, line: &Value) {
        if let Some(card) = line["card"].as_i64() {
            let is_top = self.game.last_move == json!([card, "deck", "discard"]);
            self.check(
                "a roll is the top card's die",
                is_top && line["die"] == self.cards[&card]["die"],
                line,
            );
        }
        let value = Some(int(&line["die"]));
        let last_text = self.game.battle.played.last();
        let is_reroll = last_text.is_some_and(|text| text.replace('-', "").contains("reroll"));
        match self.game.rolls.last_mut() {
            Some(roll) if roll.value.is_none() => roll.value = value,
            Some(roll) if is_reroll => *roll = Roll { value, settled: None },
            _ => self.game.rolls.push(Roll { value, settled: None }),
        }
    }

    pub(super) fn roll_changes(&mut self, line: &Value) {
        if let Some(Roll { value: Some(value), .. }) = self.game.rolls.last_mut() {
            *value += int(&line["change"]);
        }
    }

    pub(super) fn test_is_settled(&mut self, line: &Value) {
        if let Some(roll) = self.game.rolls.last_mut() {
            roll.settled = line["passed"].as_bool();
        }
    }

    pub(super) fn result(&mut self, line: &Value) {
        let roll = self.game.rolls.pop().unwrap_or_default();
        let is_sum = roll.value.is_some_and(|value| line["value"] == value.max(0));
        self.check("a result is the roll with its changes", is_sum, line);
        if let Some(needed) = line["needed"].as_i64() {
            let passes = roll.settled.unwrap_or(int(&line["value"]) >= needed);
            self.check("a test passes on its number", line["passed"] == passes, line);
        }
    }
}
