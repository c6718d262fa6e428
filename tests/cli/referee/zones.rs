//! Tracks where each card is, and the order of the decks.

use super::*;
use serde_json::json;

impl Referee {
    pub(super) fn shuffle(&mut self, line: &Value) {
        let player = player(line);
        let order: Vec<i64> = list(&line["order"]).iter().map(int).collect();
        let mut deck = self.within("deck");
        deck.retain(|&card| self.owner(card) == player);
        let is_same = order.len() == deck.len() && deck.iter().all(|card| order.contains(card));
        self.check("a shuffle keeps the deck", is_same, line);
        self.game.decks[player] = order;
        self.game.searched[player] = false;
    }

    pub(super) fn card_moves(&mut self, line: &Value) {
        let card = int(&line["card"]);
        let owner = self.owner(card);
        let to = word(&line["to"]);
        let from = self.game.zones.insert(card, to.into()).unwrap();
        self.check("a card leaves where it is", line["from"] == from && from != to, line);
        if from == "deck" {
            self.card_leaves_deck(card, line);
        }
        if to == "deck" && self.game.returning.take() != Some(card) {
            self.check(
                "only an empty deck is remade",
                from == "discard" && self.game.decks[owner].is_empty(),
                line,
            );
        }
        self.set_face_down(card, line["face_down"] == true);
        self.game.positions.remove(&card);
        if to != "discard" {
            self.game.battle.doomed.remove(&card);
        }
        for bonus in &mut self.game.battle.bonuses {
            bonus["cards"].as_array_mut().unwrap().retain(|other| *other != card);
        }
        self.game.last_move = json!([card, from, to]);
    }

    fn card_leaves_deck(&mut self, card: i64, line: &Value) {
        let owner = self.owner(card);
        let is_on_top = self.game.decks[owner].first() == Some(&card);
        let was_seen = self.game.looked_at.remove(&card);
        if is_on_top {
            self.check(
                "a searched deck is shuffled",
                !self.game.searched[owner] || self.game.is_mid_search,
                line,
            );
        } else if !was_seen {
            self.game.searched[owner] = true;
            self.game.is_mid_search = true;
        }
        self.game.decks[owner].retain(|other| *other != card);
    }

    pub(super) fn card_goes_to_deck(&mut self, line: &Value) {
        let card = int(&line["card"]);
        let owner = self.owner(card);
        let deck = &mut self.game.decks[owner];
        deck.retain(|other| *other != card);
        deck.insert(if line["on_top"] == true { 0 } else { deck.len() }, card);
        self.game.searched[owner] |= line["shuffled"] == true;
        if self.game.zones[&card] != "deck" {
            self.game.returning = Some(card);
        }
    }

    pub(super) fn look(&mut self, line: &Value) {
        let seen: BTreeSet<i64> = list(&line["cards"]).iter().map(int).collect();
        let Some(&first) = seen.first() else { return };
        let top: BTreeSet<i64> = self.game.decks[self.owner(first)]
            .iter()
            .take(seen.len())
            .copied()
            .collect();
        self.check("only the top of a deck is looked at", seen == top, line);
        self.game.looked_at = seen;
    }

    pub(super) fn card_is_turned(&mut self, line: &Value) {
        let card = int(&line["card"]);
        let zone = self.game.zones[&card].as_str();
        let is_elsewhere = SECTORS.contains(&zone) && zone != self.game.battle.sector;
        let is_over = self.game.face_down.contains(&card) != (line["face_down"] == true);
        self.check("a card is turned over at another sector", is_elsewhere && is_over, line);
        self.set_face_down(card, line["face_down"] == true);
    }

    pub(super) fn battle_begins(&mut self, line: &Value) {
        self.game.battle = Battle {
            sector: word(&line["sector"]).into(),
            ..Battle::default()
        };
        for card in self.within(word(&line["sector"])) {
            self.set_face_down(card, false);
        }
    }

    fn set_face_down(&mut self, card: i64, is_face_down: bool) {
        if is_face_down {
            self.game.face_down.insert(card);
        } else {
            self.game.face_down.remove(&card);
        }
    }
}
