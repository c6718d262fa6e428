//! Referees a log as an outside program would: from `docs/log.md` and the rulebook, with nothing of the engine's.
//!
//! It does not parse card text. Where a static ability may bear on a total or a block, that check is left out.

mod actions;
mod attacks;
mod rolls;
mod victory;
mod zones;

use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const SECTORS: [&str; 3] = ["left", "middle", "right"];

#[derive(Default)]
pub struct Referee {
    cards: BTreeMap<i64, Value>,
    game: Game,
    pub winners: Vec<Value>,
    /// How many times each rule was put to the test.
    pub checked: BTreeMap<&'static str, u32>,
    /// Each names a rule, and the line that breaks it.
    pub faults: Vec<String>,
}

#[derive(Default)]
struct Game {
    zones: BTreeMap<i64, String>,
    /// From the top.
    decks: [Vec<i64>; 2],
    /// Of the cards that are not ready.
    positions: BTreeMap<i64, String>,
    face_down: BTreeSet<i64>,
    sectors: Vec<Value>,
    /// The requirements of the sectors that each player has taken.
    taken: [Vec<i64>; 2],
    turn: i64,
    battle: Battle,
    last_move: Value,
    /// A card has left the deck from below its top, after which it must be shuffled.
    searched: [bool; 2],
    /// Only cards have moved since a search took one, so the next may belong to the same search.
    is_mid_search: bool,
    /// The cards of a deck that were looked at. Taking one is no search.
    looked_at: BTreeSet<i64>,
    /// The card that an ability is putting into its deck.
    returning: Option<i64>,
    /// A modifier may have a roll of its own, so they nest.
    rolls: Vec<rolls::Roll>,
}

#[derive(Default)]
struct Battle {
    sector: String,
    order: actions::Order,
    extra_flags: [i64; 2],
    extra_requirement: i64,
    bonuses: Vec<Value>,
    attack: Value,
    doomed: BTreeSet<i64>,
    /// The text of each ability that has been played in this battle action.
    played: Vec<String>,
}

fn int(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("{value} is not a number"))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn word(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn player(line: &Value) -> usize {
    int(&line["player"]) as usize
}

impl Referee {
    /// Panics if any line breaks a rule.
    pub fn of(log: &str) -> Self {
        let referee = Self::following(log);
        assert!(referee.faults.is_empty(), "{}", referee.faults.join("\n"));
        referee
    }

    pub fn following(log: &str) -> Self {
        let mut referee = Self::default();
        for line in log.lines() {
            referee.follow(&serde_json::from_str(line).unwrap());
        }
        referee
    }

    fn check(&mut self, rule: &'static str, holds: bool, line: &Value) {
        if !holds {
            self.faults
                .push(format!("{rule}: {line} in game {}", self.winners.len() + 1));
        }
        *self.checked.entry(rule).or_default() += 1;
    }

    fn follow(&mut self, line: &Value) {
        self.game.is_mid_search &= line["event"] == "move";
        let battle = &mut self.game.battle;
        match word(&line["event"]) {
            "run" => {
                self.cards = list(&line["cards"])
                    .iter()
                    .map(|card| (int(&card["id"]), card.clone()))
                    .collect()
            }
            "game" => {
                let zones = self.cards.keys().map(|&card| (card, "deck".into())).collect();
                self.game = Game {
                    zones,
                    ..Game::default()
                };
            }
            "planet" => self.game.sectors = list(&line["sectors"]).to_vec(),
            "turn" => self.game.turn = int(&line["turn"]),
            "shuffle" => self.shuffle(line),
            "move" => self.card_moves(line),
            "to_deck" => self.card_goes_to_deck(line),
            "look" => self.look(line),
            "turned" => self.card_is_turned(line),
            "position" => {
                _ = self
                    .game
                    .positions
                    .insert(int(&line["card"]), word(&line["position"]).into())
            }
            "battle" => self.battle_begins(line),
            "fight" => battle.order.begin(int(&line["first"]) as usize),
            "extra_actions" => battle.order.extra[player(line)] += int(&line["count"]),
            "skip_actions" => battle.order.skips[player(line)] += int(&line["count"]),
            "action" => self.action(line),
            "skip" => self.skip(line),
            "play" | "copy" | "resume" => battle.played.push(word(&line["text"]).to_lowercase()),
            "attack" => self.attack(line),
            "block" => self.block(line),
            "bonus" => battle.bonuses.push(line.clone()),
            "damage" => self.damage(line),
            "destroy" | "spare" => _ = battle.doomed.remove(&int(&line["card"])),
            "discard" => battle
                .doomed
                .retain(|card| !list(&line["cards"]).contains(&(*card).into())),
            "test" => self.test_begins(),
            "roll" | "fixed_roll" => self.roll(line),
            "roll_change" => self.roll_changes(line),
            "settle" => self.test_is_settled(line),
            "result" => self.result(line),
            "flags" => battle.extra_flags[player(line)] += int(&line["change"]),
            "requirement" => battle.extra_requirement += int(&line["change"]),
            "count" => self.count(line),
            "end" => self.end(line),
            _ => {}
        }
    }

    fn owner(&self, card: i64) -> usize {
        int(&self.cards[&card]["owner"]) as usize
    }

    fn position(&self, card: &Value) -> &str {
        self.game.positions.get(&int(card)).map_or("ready", String::as_str)
    }

    fn within(&self, zone: &str) -> Vec<i64> {
        self.game
            .zones
            .iter()
            .filter(|(_, own)| *own == zone)
            .map(|(card, _)| *card)
            .collect()
    }

    fn sector(&self) -> &Value {
        &self.game.sectors[SECTORS
            .iter()
            .position(|sector| *sector == self.game.battle.sector)
            .unwrap()]
    }

    /// Whether some sentence in play that has no timing before it holds these letters.
    fn standing_text_has(&self, letters: &str) -> bool {
        let in_play = [self.within(&self.game.battle.sector), self.within("fleet")].concat();
        let mut cards = in_play.iter().map(|card| &self.cards[card]).chain([self.sector()]);
        let is_standing = |sentence: &str| sentence.contains(letters) && !sentence.contains(':');
        cards.any(|card| {
            word(&card["ability"])
                .to_lowercase()
                .split(['.', '\n'])
                .any(is_standing)
        })
    }

    /// What is printed plus what was granted, or `None` if a roll or some text that we do not read may change it.
    fn stat(&self, card: i64, stat: &str) -> Option<i64> {
        let printed = &self.cards[&card];
        let is_granted = |bonus: &&Value| bonus["stat"] == stat && list(&bonus["cards"]).contains(&card.into());
        let bonuses: Vec<&Value> = self.game.battle.bonuses.iter().filter(is_granted).collect();
        // Its first letters stand for it, however the rest is spelled.
        if self.standing_text_has(&stat[..4])
            || !printed["variable"][stat].is_null()
            || bonuses.iter().any(|bonus| bonus["versus"] == true)
        {
            return None;
        }
        let granted: i64 = bonuses.iter().map(|bonus| int(&bonus["amount"])).sum();
        Some((int(&printed[stat]) + granted).max(0))
    }
}
