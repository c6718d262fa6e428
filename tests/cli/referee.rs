//! Referees a log as an outside program would: from `docs/log.md` and the rulebook, with nothing of the engine's.

use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const SECTORS: [&str; 3] = ["left", "middle", "right"];

#[derive(Default)]
pub struct Referee {
    cards: BTreeMap<i64, Value>,
    game: Game,
    pub winners: Vec<Value>,
    /// How many times each rule was put to the test.
    pub checked: BTreeMap<&'static str, u32>,
}

#[derive(Default)]
struct Game {
    zones: BTreeMap<i64, String>,
    /// From the top.
    decks: [Vec<i64>; 2],
    /// Of the cards that are not ready.
    positions: BTreeMap<i64, String>,
    sectors: Vec<Value>,
    taken: [Vec<i64>; 2],
    turn: i64,
    sector: String,
    to_act: i64,
    passes: u32,
    extra_flags: [i64; 2],
    extra_requirement: i64,
    bonuses: Vec<Value>,
    attack: Value,
    doomed: BTreeSet<i64>,
    last_move: Value,
    /// A card that has left the deck from below its top, after which it must be shuffled.
    searched: [bool; 2],
}

fn int(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

impl Referee {
    /// Panics at the first line that breaks a rule.
    pub fn of(log: &str) -> Self {
        let mut referee = Self::default();
        log.lines().for_each(|line| referee.follow(&serde_json::from_str(line).unwrap()));
        referee
    }

    fn check(&mut self, rule: &'static str, holds: bool, line: &Value) {
        assert!(holds, "{rule}: {line} in game {}", self.winners.len() + 1);
        *self.checked.entry(rule).or_default() += 1;
    }

    fn owner(&self, card: i64) -> usize {
        int(&self.cards[&card]["owner"]) as usize
    }

    fn position(&self, card: &Value) -> &str {
        self.game.positions.get(&int(card)).map_or("ready", String::as_str)
    }

    fn within(&self, zone: &str) -> Vec<i64> {
        self.game.zones.iter().filter(|(_, own)| *own == zone).map(|(card, _)| *card).collect()
    }

    /// What is printed plus what was granted; `None` if some standing text in play, which we do not read, names the stat.
    fn stat(&self, card: i64, stat: &str) -> Option<i64> {
        let place = SECTORS.iter().position(|it| *it == self.game.sector).unwrap();
        let in_play = [self.within(&self.game.sector), self.within("fleet")].concat();
        let mut texts = in_play.iter().map(|it| &self.cards[it]).chain([&self.game.sectors[place]]);
        let is_standing = |text: &str| text.contains(&format!(" {stat}")) && !text.contains(':');
        let bonuses =
            self.game.bonuses.iter().filter(|it| it["stat"] == stat && list(&it["cards"]).contains(&json!(card)));
        let is_plain = !texts.any(|it| it["ability"].as_str().unwrap().split(". ").any(is_standing))
            && bonuses.clone().all(|it| it["versus"] == false);
        is_plain.then(|| (int(&self.cards[&card][stat]) + bonuses.map(|it| int(&it["amount"])).sum::<i64>()).max(0))
    }

    fn follow(&mut self, line: &Value) {
        let player = line["player"].as_u64().unwrap_or(0) as usize;
        match line["event"].as_str().unwrap() {
            "run" => self.cards = list(&line["cards"]).iter().map(|card| (int(&card["id"]), card.clone())).collect(),
            "game" => {
                self.game =
                    Game { zones: self.cards.keys().map(|&card| (card, "deck".into())).collect(), ..Game::default() }
            }
            "planet" => self.game.sectors = list(&line["sectors"]).to_vec(),
            "turn" => self.game.turn = int(&line["turn"]),
            "shuffle" => {
                let order: Vec<i64> = list(&line["order"]).iter().map(int).collect();
                let deck: BTreeSet<i64> =
                    self.within("deck").into_iter().filter(|&it| self.owner(it) == player).collect();
                self.check(
                    "a shuffle keeps the deck",
                    order.len() == deck.len() && order.iter().all(|it| deck.contains(it)),
                    line,
                );
                (self.game.decks[player], self.game.searched[player]) = (order, false);
            }
            "move" => self.card_moves(line),
            "position" => {
                drop(self.game.positions.insert(int(&line["card"]), line["position"].as_str().unwrap().into()))
            }
            "battle" => self.game.sector = line["sector"].as_str().unwrap().into(),
            "fight" => (self.game.to_act, self.game.passes) = (int(&line["first"]), 0),
            "action" => self.action(line),
            "attack" => self.game.attack = line.clone(),
            "block" => {
                let may = match self.game.attack["kind"].as_str().unwrap() {
                    "shot" => {
                        int(&line["blocker_speed"]) > int(&line["attacker_speed"])
                            && self.position(&line["blocker"]) != "locked"
                    }
                    _ => self.position(&line["blocker"]) == "charging",
                };
                self.check(
                    "a blocker is faster or charging",
                    may && line["blocker"] != self.game.attack["target"],
                    line,
                );
                self.game.attack["target"] = line["blocker"].clone();
            }
            "bonus" => self.game.bonuses.push(line.clone()),
            "roll" if !line["card"].is_null() => {
                let is_top = self.game.last_move == json!([line["card"], "deck", "discard"]);
                self.check(
                    "a roll is the top card's die",
                    is_top && line["die"] == self.cards[&int(&line["card"])]["die"],
                    line,
                );
            }
            "result" if !line["needed"].is_null() => self.check(
                "a test passes on its number",
                line["passed"] == (int(&line["value"]) >= int(&line["needed"])),
                line,
            ),
            "damage" => self.damage(line),
            "destroy" => drop(self.game.doomed.remove(&int(&line["card"]))),
            "flags" => self.game.extra_flags[player] += int(&line["change"]),
            "requirement" => self.game.extra_requirement += int(&line["change"]),
            "count" => self.count(line),
            "end" => {
                let (taken, turn) = (&self.game.taken, self.game.turn);
                let [first, second] = [0, 1].map(|seat| (taken[seat].len(), taken[seat].iter().max()));
                let is_due = first.0.max(second.0) == 2 || turn >= 4;
                let winner = if first == second { json!(null) } else { json!(u8::from(second > first)) };
                self.check("two sectors win, or the better one", is_due && line["winner"] == winner, line);
                self.winners.push(winner);
            }
            _ => {}
        }
    }

    fn card_moves(&mut self, line: &Value) {
        let (card, to) = (int(&line["card"]), line["to"].as_str().unwrap());
        let (owner, from) = (self.owner(card), self.game.zones.insert(card, to.into()).unwrap());
        self.check("a card leaves where it is", line["from"] == from && from != to, line);
        if from == "deck" {
            self.check("a searched deck is shuffled", !self.game.searched[owner], line);
            self.game.searched[owner] = self.game.decks[owner][0] != card;
            self.game.decks[owner].retain(|it| *it != card);
        }
        if to == "deck" {
            self.check("only an empty deck is remade", from == "discard" && self.game.decks[owner].is_empty(), line);
        }
        self.game.positions.remove(&card);
        for bonus in &mut self.game.bonuses {
            bonus["cards"].as_array_mut().unwrap().retain(|it| *it != card);
        }
        self.game.last_move = json!([card, from, to]);
    }

    fn action(&mut self, line: &Value) {
        self.check(
            "players take turns until both pass",
            line["player"] == self.game.to_act && self.game.passes < 2,
            line,
        );
        self.check("lethal damage destroys", self.game.doomed.is_empty(), line);
        let allowed: &[&str] = match line["action"].as_str().unwrap() {
            "shoot" => &["ready", "charging"],
            "charge" => &["ready"],
            "assault" => &["charging"],
            _ => &[],
        };
        if !allowed.is_empty() {
            let is_here = self.game.zones[&int(&line["card"])] == self.game.sector;
            self.check(
                "a unit acts from the right position",
                is_here && allowed.contains(&self.position(&line["card"])),
                line,
            );
        }
        self.game.passes = if line["action"] == "pass" { self.game.passes + 1 } else { 0 };
        self.game.to_act = 1 - self.game.to_act;
        self.game.bonuses.retain(|bonus| bonus["for_battle"] == true);
    }

    fn damage(&mut self, line: &Value) {
        let (target, attack) = (int(&line["target"]), self.game.attack.clone());
        if let Some(armor) = self.stat(target, "armor") {
            self.check("armor adds up", line["armor"] == armor, line);
        }
        if let Some(source) = line["source"].as_i64() {
            let parts = if line["counterattack"] == true { ["target", "attacker"] } else { ["attacker", "target"] };
            self.check(
                "damage is between those who fight",
                [source, target] == parts.map(|part| int(&attack[part])),
                line,
            );
            let stat = if attack["kind"] == "shot" { "firepower" } else { "assault" };
            if let Some(damage) = self.stat(source, stat).filter(|_| attack["sweep"] == false) {
                self.check("damage adds up", line["damage"] == damage, line);
            }
        }
        self.game.doomed.extend((int(&line["damage"]) >= int(&line["armor"]).max(1)).then_some(target));
    }

    fn count(&mut self, line: &Value) {
        let (mut flags, mut counted) = (std::mem::take(&mut self.game.extra_flags), Vec::new());
        for pair in list(&line["cards"]) {
            flags[self.owner(int(&pair[0]))] += int(&pair[1]);
            counted.push(int(&pair[0]));
            self.check("a card has its printed flags", pair[1] == self.cards[&int(&pair[0])]["flags"], line);
        }
        let flags = flags.map(|flags| flags.max(0));
        self.check("flags add up", counted == self.within(&self.game.sector) && line["flags"] == json!(flags), line);
        let printed =
            int(&self.game.sectors[SECTORS.iter().position(|it| line["sector"] == *it).unwrap()]["requirement"]);
        let needed = (printed + std::mem::take(&mut self.game.extra_requirement)).max(0);
        let winner = (0..2).find(|&seat| flags[seat] >= needed && flags[seat] > flags[1 - seat]);
        self.check(
            "more flags, and enough, take the sector",
            line["winner"] == json!(winner) && line["requirement"] == needed,
            line,
        );
        winner.into_iter().for_each(|seat| self.game.taken[seat].push(printed));
        self.game.bonuses.clear();
    }
}
