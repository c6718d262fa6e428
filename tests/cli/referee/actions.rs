//! Checks whose battle action it is, and which units may take it.

use super::*;

#[derive(Default)]
pub struct Order {
    first: usize,
    last: Option<usize>,
    passes: u32,
    pub extra: [i64; 2],
    pub skips: [i64; 2],
}

impl Order {
    pub fn begin(&mut self, first: usize) {
        self.first = first;
    }

    /// Who acts now. A pass gives up any further actions.
    fn advance(&mut self) -> usize {
        let next = match self.last {
            None => self.first,
            Some(last) if self.extra[last] > 0 && self.passes == 0 => {
                self.extra[last] -= 1;
                last
            }
            Some(last) => {
                self.extra[last] = 0;
                1 - last
            }
        };
        self.last = Some(next);
        next
    }
}

impl Referee {
    pub(super) fn action(&mut self, line: &Value) {
        let order = &mut self.game.battle.order;
        let is_due = order.advance() == player(line) && order.passes < 2 && order.skips[player(line)] == 0;
        order.passes = if line["action"] == "pass" { order.passes + 1 } else { 0 };
        self.check("players take turns until both pass", is_due, line);
        self.check("lethal damage destroys", self.game.battle.doomed.is_empty(), line);
        let allowed: &[&str] = match word(&line["action"]) {
            "shoot" => &["ready", "charging"],
            "charge" => &["ready"],
            "assault" => &["charging"],
            _ => &[],
        };
        if !allowed.is_empty() {
            let card = int(&line["card"]);
            let is_own_here = self.game.zones[&card] == self.game.battle.sector && self.owner(card) == player(line);
            let is_able = is_own_here && allowed.contains(&self.position(&line["card"]));
            self.check("a unit acts from the right position", is_able, line);
        }
        let battle = &mut self.game.battle;
        battle.bonuses.retain(|bonus| bonus["for_battle"] == true);
        battle.played.clear();
    }

    pub(super) fn skip(&mut self, line: &Value) {
        let order = &mut self.game.battle.order;
        let is_due = order.advance() == player(line) && order.skips[player(line)] > 0;
        order.skips[player(line)] -= 1;
        order.passes = 0;
        self.check("an action is skipped only when an ability says so", is_due, line);
    }
}
