//! Checks who takes a sector, and who wins the game.

use super::*;
use serde_json::json;

impl Referee {
    pub(super) fn count(&mut self, line: &Value) {
        let mut flags = self.game.battle.extra_flags;
        let mut counted = Vec::new();
        for pair in list(&line["cards"]) {
            let card = int(&pair[0]);
            flags[self.owner(card)] += int(&pair[1]);
            counted.push(card);
            if let Some(own) = self.stat(card, "flags") {
                self.check("a card has its printed flags", pair[1] == own, line);
            }
        }
        let flags = flags.map(|flags| flags.max(0));
        let is_everyone = counted == self.within(&self.game.battle.sector);
        self.check("flags add up", is_everyone && line["flags"] == json!(flags), line);

        let printed = int(&self.sector()["requirement"]);
        let needed = (printed + self.game.battle.extra_requirement).max(0);
        let winner = (0..2).find(|&seat| flags[seat] >= needed && flags[seat] > flags[1 - seat]);
        let is_right = line["winner"] == json!(winner) && line["requirement"] == needed;
        self.check("more flags, and enough, take the sector", is_right, line);
        if let Some(winner) = winner {
            self.game.taken[winner].push(printed);
        }
        self.game.battle = Battle::default();
    }

    pub(super) fn end(&mut self, line: &Value) {
        let [first, second] = self
            .game
            .taken
            .each_ref()
            .map(|taken| (taken.len(), taken.iter().max()));
        let is_due = first.0.max(second.0) == 2 || self.game.turn >= 4;
        let winner = if first == second {
            json!(null)
        } else {
            json!(u8::from(second > first))
        };
        self.check(
            "two sectors win, or the better one",
            is_due && line["winner"] == winner,
            line,
        );
        self.winners.push(winner);
    }
}
