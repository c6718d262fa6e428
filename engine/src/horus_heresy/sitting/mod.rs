//! One game at a table, between any mix of people and agents. It is kept as its plan and the choices made, and is
//! played again from those whenever it is needed.

mod abilities;
mod agreement;
mod board;
mod chances;
mod host;
mod layout;
mod picking;
mod prompt;
mod reopening;

pub use board::*;
pub(crate) use host::Host;
pub use reopening::{Parting, Reopened};

use super::{Reading, cards::Player, log::Seat, rules::Chronicle};
use crate::{
    Agent, Unplayable,
    lab::{Experiment, Plan, Study},
};
use abilities::Unplayed;
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sitting {
    plan: Plan,
    /// Which of the seed's games it is, from 0.
    number: u64,
    /// Whether a person sits in each seat. Otherwise the plan's agent does.
    people: [bool; 2],
    /// For every decision with two answers or more, the place of the one taken.
    choices: Vec<u16>,
    /// Release 1 stored neither this nor `unplayed`.
    #[serde(default = "reading_of_release_1")]
    reading: Reading,
    /// The text that it is played without, which a later version of Muster may understand.
    #[serde(default)]
    unplayed: Vec<Unplayed>,
    #[serde(skip)]
    prepared: Prepared,
}

/// The plan with its cards read, if that has been done. Reading them takes longer than playing the game again.
#[derive(Clone, Default)]
struct Prepared(Option<Arc<Experiment>>);

/// It follows from a sitting's other fields.
impl PartialEq for Prepared {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared").finish_non_exhaustive()
    }
}

fn reading_of_release_1() -> Reading {
    Reading { first_tree_only: true, ..Reading::default() }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SittingError {
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error("that is not among the choices")]
    Illegal,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("the game is over")]
    Over,
}

impl Sitting {
    /// The first game of a plan for one pairing or one battle, played up to a person's first decision.
    pub fn new(plan: Plan, people: [bool; 2]) -> Result<Self, Unplayable> {
        if !matches!(plan.study, Study::Sim { .. } | Study::Goldfish { .. } | Study::Battle(_)) {
            return Err(Unplayable(vec!["a table has room for only one pairing".to_owned()]));
        }
        Self::begin(&Experiment::new(plan.brought_up_to_date())?, 0, people)
    }

    pub(crate) fn begin(experiment: &Experiment, number: u64, people: [bool; 2]) -> Result<Self, Unplayable> {
        let refuse = || Unplayable(vec!["only Horus Heresy can be played at the table".to_owned()]);
        let matchup = experiment.matchups().first().ok_or_else(refuse)?;
        let mut sitting = Self {
            plan: experiment.plan().clone(),
            number,
            people,
            choices: Vec::new(),
            reading: Reading::default(),
            unplayed: Unplayed::all_in(experiment),
            prepared: Prepared::default(),
        };
        sitting.people[1] &= !matchup.passive;
        let chronicle = Chronicle::default();
        let mut host = Host::new(experiment, number, &chronicle);
        host.play_on(sitting.people);
        sitting.choices = host.choices;
        Ok(sitting)
    }

    /// The decisions made so far.
    pub fn steps(&self) -> usize {
        self.choices.len()
    }

    pub fn people(&self) -> [bool; 2] {
        self.people
    }

    /// Whether this version of Muster has the rules and agents that it was played by. If not, its choices may
    /// mean something else now: [`Self::reopen`] checks them.
    pub fn is_playable(&self) -> bool {
        self.plan.gives_the_same_games()
    }

    fn experiment(&self) -> Result<Experiment, Unplayable> {
        Experiment::with_reading(self.plan.clone(), &self.reading)
    }

    /// Calls `then` with the game as it stood after `step` decisions.
    fn at<T>(&self, step: usize, then: impl FnOnce(Host) -> Result<T, SittingError>) -> Result<T, SittingError> {
        let experiment = match &self.prepared.0 {
            Some(experiment) => experiment.clone(),
            None => Arc::new(self.experiment()?),
        };
        let chronicle = Chronicle::default();
        let mut host = Host::new(&experiment, self.number, &chronicle);
        self.choices.iter().take(step).try_for_each(|&choice| host.choose(choice.into()))?;
        then(host)
    }

    /// Takes one of the prompt's choices, and lets the agents answer.
    pub fn choose(&mut self, choice: usize) -> Result<(), SittingError> {
        self.choices = self.at(self.steps(), |mut host| {
            host.choose(choice)?;
            host.play_on(self.people);
            Ok(host.choices)
        })?;
        Ok(())
    }

    /// Goes back to the last decision that a person made.
    pub fn undo(&mut self) -> Result<(), SittingError> {
        let last = self.at(self.steps(), |host| {
            host.choosers.iter().rposition(|&player| self.people[player as usize]).ok_or(SittingError::NothingToUndo)
        })?;
        self.choices.truncate(last);
        Ok(())
    }

    /// The game at a decision that is a person's: this one, or else the last, or else the first to come. A game with
    /// no person in it stays as it is.
    pub fn with_a_person_to_choose(&self) -> Result<Self, SittingError> {
        let choices = self.at(self.steps(), |mut host| {
            let is_person = |player: Player| self.people[player as usize];
            if self.people == [false; 2] || host.game.to_act().is_none_or(is_person) {
                return Ok(host.choices);
            }
            match host.choosers.iter().copied().rposition(is_person) {
                Some(last) => host.choices.truncate(last),
                None => host.play_on(self.people),
            }
            Ok(host.choices)
        })?;
        Ok(Self { choices, ..self.clone() })
    }

    /// The choice that the `search` agent would take, seeing no more than the player who is to choose.
    pub fn hint(&self) -> Result<usize, SittingError> {
        self.at(self.steps(), |host| host.ask(Agent::SEARCH, &mut host.fresh_random()).ok_or(SittingError::Over))
    }

    /// A new game that goes on from `step`, with `people` in the seats.
    pub fn taken_over(&self, step: usize, mut people: [bool; 2]) -> Result<Self, SittingError> {
        self.at(step, |mut host| {
            people[1] &= !host.game.matchup().passive;
            host.game.to_act().ok_or(SittingError::Over)?;
            host.play_on(people);
            Ok(Self { people, choices: host.choices, ..self.clone() })
        })
    }

    /// The game as it stands, as the person who is to choose may see it. With `open`, nothing is hidden.
    pub fn board(&self, open: bool) -> Result<Board, SittingError> {
        self.at(self.steps(), |host| {
            let is_person = |player: &Player| self.people[*player as usize];
            let viewer = if open { None } else { host.game.to_act().filter(is_person) };
            Ok(layout::board(&host, self.people, viewer))
        })
    }

    /// The game after `step` decisions, with nothing hidden, and where its turns and battles begin.
    pub fn review(&self, step: usize) -> Result<Board, SittingError> {
        let mut board = self.at(step, |host| Ok(layout::board(&host, self.people, None)))?;
        (board.steps, board.marks) = (self.steps(), self.at(self.steps(), |host| Ok(layout::marks(&host)))?);
        board.chosen = self.choices.get(step).map(|&choice| choice.into());
        Ok(board)
    }
}

fn seat_of(player: Option<Player>) -> Option<Seat> {
    player.map(Player::seat)
}
