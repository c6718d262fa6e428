//! Reads a whole game, including its hidden cards. This is for drawing the table, and never for agents.

use super::{Action, Game, SectorRef, play::Purpose, task::Task, windows::Occasion};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, Player},
        matchup::{Matchup, ScriptId},
    },
    log::Zone,
};

impl<'m, const W: usize> Game<'m, W> {
    pub fn matchup(&self) -> &'m Matchup {
        self.matchup
    }

    pub fn cards_in(&self, zone: Zone) -> CardSet<W> {
        match zone {
            Zone::Left | Zone::Middle | Zone::Right => self.sectors.0[zone as usize],
            Zone::Fleet => self.fleet,
            Zone::Deck => self.deck(Player::First) | self.deck(Player::Second),
            Zone::Hand => self.hand,
            Zone::Discard => self.discard,
            Zone::Table => self.table,
        }
    }

    pub fn face_down(&self) -> CardSet<W> {
        self.face_down
    }

    /// The cards in a hand or a deck, or face down, that their owner's enemy has been shown.
    pub fn shown(&self) -> CardSet<W> {
        self.shown
    }

    /// The player whose cards a roll by `roller` would turn over, and what would be added to it.
    pub fn test_deck_and_bonus(&self, roller: Player) -> (Player, i32) {
        (self.deck_for_rolls(roller), self.roll_bonus(roller, true))
    }

    /// The sector of the current battle, from its set-up step to its victory step.
    pub fn battle_under_way(&self) -> Option<SectorRef> {
        let is_between = matches!(self.tasks.last(), None | Some(Task::ChooseBattle(_)));
        if is_between { None } else { self.fought_over }
    }

    /// What a tactic, reaction or modifier would now answer.
    pub fn occasion(&self) -> Option<Occasion> {
        if let Some(Task::Window(window)) = self.tasks.last() {
            Some(window.occasion)
        } else {
            None
        }
    }

    /// The ability played last, if it is still under way: its card, and those that it has chosen or reacts to.
    pub fn ability_under_way(&self) -> Option<(ScriptId, Option<CardRef>, CardSet<W>)> {
        self.plays
            .last()
            .map(|play| (play.used.script, play.used.card, play.picks.named))
    }

    /// Whether the play under way pays a tax, and if so the card that demands it, or `None` for the sector.
    pub fn tax_under_way(&self) -> Option<Option<CardRef>> {
        if let Purpose::Tax { source } = self.plays.last()?.purpose {
            Some(source)
        } else {
            None
        }
    }

    /// The unit whose charge is the battle action under way.
    pub fn charger(&self) -> Option<CardRef> {
        if let Some((_, Action::Charge(unit))) = self.battle.action {
            Some(unit)
        } else {
            None
        }
    }

    /// The game as it would be with these cards locked, as an attacker and a blocker are by the time damage is dealt.
    pub fn with_locked(&self, cards: CardSet<W>) -> Self {
        let mut game = self.clone();
        game.log = None;
        game.lock(cards);
        game
    }
}
