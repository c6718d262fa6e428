//! Works out the exact chance of a roll from what one viewer has seen.

use super::Situation;
use crate::{
    horus_heresy::{
        cards::{CardRef, Player},
        rules::{Action, Actions},
    },
    log::{Entry, EventLog, Secrets, Zone},
};
use muster_card_data::language::tree::{Cost, Quantity, Stat};

impl Situation<'_> {
    /// What the next test of `roller` may come to before modifiers, all equally likely. It is `None` if that would
    /// tell of a deck list that is secret.
    pub(super) fn dice(&self, roller: Player, viewer: Option<Player>) -> Option<Vec<i32>> {
        let (deck, bonus) = self.game.test_deck_and_bonus(roller);
        if self.sight.hides_lists && viewer != Some(deck) {
            return None;
        }
        Some(
            self.die_numbers(deck, viewer)
                .into_iter()
                .map(|die| die + bonus)
                .collect(),
        )
    }

    /// The die numbers of the cards that may be on top of a deck. The viewer is taken to know both deck lists.
    fn die_numbers(&self, roller: Player, viewer: Option<Player>) -> Vec<i32> {
        let game = self.game;
        let matchup = self.game.matchup();
        let cards: Vec<CardRef> = match game.cards_in(Zone::Deck).of(roller) {
            deck if deck.is_empty() => game.cards_in(Zone::Discard).of(roller).into_iter().collect(),
            deck if viewer != Some(!roller) => deck.into_iter().collect(),
            _ => {
                let mut secrets = Secrets::default();
                for entry in self.entries.iter().flatten() {
                    secrets.follow(entry);
                }
                matchup
                    .cards_of(roller)
                    .filter(|card| secrets.may_be_in_deck(card.piece()))
                    .collect()
            }
        };
        cards
            .into_iter()
            .map(|card| matchup.face(card).stat(Stat::Die))
            .collect()
    }

    /// The test of `player` that `action` leads to, if its number is settled by then and the ability adds nothing to it.
    pub(super) fn test_after(&self, player: Player, action: Action) -> Option<i32> {
        if let Action::Play(used) = action
            && let Some(needed) = self
                .game
                .matchup()
                .script(used.script)
                .ability
                .costs
                .iter()
                .find_map(|cost| match cost {
                    Cost::Test(needed) => Some(needed),
                    Cost::Pay(_) => None,
                })
            && needed.of == Quantity::Nothing
            && self.game.matchup().script(used.script).ability.roll_bonus.is_none()
        {
            return Some(needed.plus);
        }
        let bonus_of = |script| self.game.matchup().script(script).ability.roll_bonus.is_some();
        let has_own_bonus = match action {
            Action::Play(used) => bonus_of(used.script),
            _ => self
                .game
                .ability_under_way()
                .is_some_and(|(script, ..)| bonus_of(script)),
        };
        if has_own_bonus || !matches!(action, Action::Play(_) | Action::Choose(_) | Action::X(_)) {
            return None;
        }
        let log = EventLog::default();
        let mut actions = Actions::new();
        let mut trial_copy = self.game.trial_copy(&log);
        trial_copy
            .apply(&mut actions, |_, legal| {
                legal.iter().position(|listed| *listed == action).unwrap_or(usize::MAX)
            })
            .ok()?;
        // A number that comes after a roll or another ability is not this choice's, and may tell of hidden cards.
        let entries = log
            .take()
            .into_iter()
            .skip(usize::from(matches!(action, Action::Play(_))));
        entries
            .take_while(|entry| !matches!(entry, Entry::Roll { .. } | Entry::Play { .. }))
            .find_map(|entry| match entry {
                Entry::Test { player: roller, needed } if roller == player.seat() => Some(needed),
                _ => None,
            })
    }
}

/// With no card to turn over, the roll is 0.
pub(super) fn chance_of(needed: i32, dice: &[i32]) -> f64 {
    let dice = if dice.is_empty() { &[0] } else { dice };
    dice.iter().filter(|&&die| die >= needed).count() as f64 / dice.len() as f64
}
