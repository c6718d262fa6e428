//! Chooses what a description calls the two players.

use super::{Describer, clause::Subject};
use crate::language::tree::Who;

pub(super) const YOU: &str = "you";
pub(super) const ENEMY: &str = "your enemy";

#[derive(Clone)]
pub(super) struct Players {
    you: String,
    enemy: String,
    /// The subject of the current clause, whose cards are called "their" cards.
    pub acting: Option<Who>,
}

impl Default for Players {
    fn default() -> Self {
        Self::called(YOU, ENEMY)
    }
}

impl Players {
    pub fn called(you: &str, enemy: &str) -> Self {
        Self {
            you: you.to_owned(),
            enemy: enemy.to_owned(),
            acting: None,
        }
    }

    pub fn swapped(&self) -> Self {
        Self::called(&self.enemy, &self.you)
    }
}

impl Describer<'_> {
    pub(super) fn player(&self, who: Who) -> &str {
        match who {
            Who::You => &self.players.you,
            Who::Enemy => &self.players.enemy,
        }
    }

    pub(super) fn subject(&self, who: Who) -> Subject {
        Subject::player(self.player(who))
    }

    /// Writes words such as `your`, `your enemy's`, `their`.
    pub(super) fn whose(&self, who: Who) -> String {
        match self.player(who) {
            YOU => "your".to_owned(),
            _ if self.players.acting == Some(who) => "their".to_owned(),
            name => format!("{name}'s"),
        }
    }

    /// Writes words such as `you have`, `your enemy has`.
    pub(super) fn player_does(&self, who: Who, verb: &str) -> String {
        self.subject(who).with_verb(verb)
    }
}
