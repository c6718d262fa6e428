//! Checks attacks, blocks and damage.

use super::*;

impl Referee {
    pub(super) fn attack(&mut self, line: &Value) {
        let is_here = self.game.zones[&int(&line["attacker"])] == self.game.battle.sector;
        self.check("an attacker is in the battle", is_here, line);
        self.game.battle.attack = line.clone();
    }

    pub(super) fn block(&mut self, line: &Value) {
        let attack = &self.game.battle.attack;
        let position = self.position(&line["blocker"]);
        let by_the_rules = match word(&attack["kind"]) {
            "shot" => int(&line["blocker_speed"]) > int(&line["attacker_speed"]) && position != "locked",
            _ => position == "charging",
        };
        let is_another = line["blocker"] != attack["target"];
        if by_the_rules || !self.may_some_text_allow_a_block() {
            self.check("a blocker is faster or charging", by_the_rules && is_another, line);
        }
        self.game.battle.attack["target"] = line["blocker"].clone();
    }

    fn may_some_text_allow_a_block(&self) -> bool {
        let battle = &self.game.battle;
        self.standing_text_has("block")
            || battle
                .played
                .iter()
                .any(|text| text.contains("block") || text.contains("target"))
            || battle
                .bonuses
                .iter()
                .any(|bonus| word(&bonus["text"]).contains("block"))
    }

    pub(super) fn damage(&mut self, line: &Value) {
        let target = int(&line["target"]);
        if let Some(armor) = self.stat(target, "armor") {
            self.check("armor adds up", line["armor"] == armor, line);
        }
        if let Some(source) = line["source"].as_i64() {
            self.attack_deals_damage(source, target, line);
        }
        if int(&line["damage"]) >= int(&line["armor"]).max(1) {
            self.game.battle.doomed.insert(target);
        }
    }

    fn attack_deals_damage(&mut self, source: i64, target: i64, line: &Value) {
        let attack = self.game.battle.attack.clone();
        let parts = if line["counterattack"] == true {
            ["target", "attacker"]
        } else {
            ["attacker", "target"]
        };
        let is_between = attack[parts[0]] == source && attack[parts[1]] == target;
        self.check("damage is between those who fight", is_between, line);

        let is_what_remains = attack["sweep"] == true && attack["attacker"] == source;
        let is_prevented = line["damage"] == 0 && self.may_some_text_prevent_damage();
        if is_what_remains || is_prevented {
            return;
        }
        let stat = if attack["kind"] == "shot" {
            "firepower"
        } else {
            "assault"
        };
        if let Some(damage) = self.stat(source, stat) {
            self.check("damage adds up", line["damage"] == damage, line);
        }
    }

    fn may_some_text_prevent_damage(&self) -> bool {
        self.standing_text_has("damage")
            || self
                .game
                .battle
                .bonuses
                .iter()
                .any(|bonus| word(&bonus["text"]).contains("damage"))
    }
}
