//! A game at the table as it is stored: its plan, who plays it, and the choices made.

use super::{Board, abilities::Unplayed, replayer::Replayer};
use crate::{
    Unplayable,
    lab::{Experiment, Plan, Reading, StudyKind},
    log::EventLog,
    rules::TESTED_TEAM,
};
use serde::{Deserialize, Serialize};
use std::{fmt, sync::Arc};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    pub(super) plan: Plan,
    /// Which of the seed's games it is, from 0.
    pub(super) number: u64,
    /// For each seat, whether a person sits there. Otherwise the plan's agent does.
    pub(super) people: Vec<bool>,
    /// For every decision with two answers or more, the place of the one taken.
    pub(super) choices: Vec<u16>,
    /// Release 1 stored neither this nor `unplayed`.
    #[serde(default = "reading_of_release_1")]
    pub(super) reading: Reading,
    /// The text that it is played without, which a later version of Muster may understand.
    #[serde(default)]
    pub(super) unplayed: Vec<Unplayed>,
    #[serde(skip)]
    pub(super) prepared: Prepared,
}

/// The plan with its cards read, if that has been done. Reading them takes longer than playing the game again.
#[derive(Clone, Default)]
pub(super) struct Prepared(pub Option<Arc<Experiment>>);

/// It follows from the record's other fields, so it takes no part in a comparison.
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
    Reading {
        first_tree_only: true,
        ..Reading::default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error("that is not among the choices")]
    Illegal,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("the game is over")]
    Over,
}

/// For each seat, whether a person takes it. The opponent in a goldfish never acts, so nobody takes its seats.
fn seated(experiment: &Experiment, people: &[bool]) -> Vec<bool> {
    let is_goldfish = experiment.plan().study.kind() == StudyKind::Goldfish;
    let teams = experiment.pairings.teams().iter().enumerate();
    teams
        .map(|(seat, &team)| people.get(seat) == Some(&true) && (team == TESTED_TEAM || !is_goldfish))
        .collect()
}

impl GameRecord {
    /// The first game of a plan for one pairing or one battle, played up to a person's first decision. `people` says
    /// for each seat whether a person sits there. Agents take any seats that it leaves out.
    pub fn new(plan: Plan, people: &[bool]) -> Result<Self, Unplayable> {
        if !matches!(
            plan.study.kind(),
            StudyKind::Sim | StudyKind::Goldfish | StudyKind::Battle
        ) {
            return Err(Unplayable::because("a table has room for only one pairing"));
        }
        Self::begin(Experiment::new(plan.brought_up_to_date())?, 0, people)
    }

    pub(crate) fn begin(experiment: Experiment, number: u64, people: &[bool]) -> Result<Self, Unplayable> {
        let mut record = Self {
            plan: experiment.plan().clone(),
            number,
            people: seated(&experiment, people),
            choices: Vec::new(),
            reading: Reading::default(),
            unplayed: Unplayed::all_in(&experiment),
            prepared: Prepared(Some(Arc::new(experiment))),
        };
        match record.play_on(|_| Ok(())) {
            Ok(()) => Ok(record),
            Err(TableError::Unplayable(refusal)) => Err(refusal),
            Err(other) => Err(Unplayable::because(other.to_string())),
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The decisions made so far.
    pub fn steps(&self) -> usize {
        self.choices.len()
    }

    /// For each seat, whether a person sits there.
    pub fn people(&self) -> &[bool] {
        &self.people
    }

    /// Whether this version of Muster has the rules and agents that it was played by. If not, its choices may
    /// mean something else now: [`Self::reopen`] checks them.
    pub fn is_playable(&self) -> bool {
        self.plan.gives_the_same_games()
    }

    pub(super) fn read_cards(&self) -> Result<Experiment, Unplayable> {
        Experiment::with_reading(self.plan.clone(), &self.reading)
    }

    fn experiment(&self) -> Result<Arc<Experiment>, Unplayable> {
        match &self.prepared.0 {
            Some(experiment) => Ok(experiment.clone()),
            None => Ok(Arc::new(self.read_cards()?)),
        }
    }

    /// Calls `then` with the game as it stood after `step` decisions.
    fn at<T>(&self, step: usize, then: impl FnOnce(Replayer) -> Result<T, TableError>) -> Result<T, TableError> {
        let experiment = self.experiment()?;
        let log = EventLog::default();
        let mut replayer = Replayer::new(&experiment, self.number, &self.people, &log)?;
        for &choice in self.choices.iter().take(step) {
            replayer.choose(choice.into())?;
        }
        then(replayer)
    }

    /// Calls `first` with the game as it stands, lets the agents play on, and keeps all the choices.
    fn play_on(&mut self, first: impl FnOnce(&mut Replayer) -> Result<(), TableError>) -> Result<(), TableError> {
        self.choices = self.at(self.steps(), |mut replayer| {
            first(&mut replayer)?;
            replayer.let_agents_play()?;
            Ok(replayer.choices)
        })?;
        Ok(())
    }

    /// Takes one of the prompt's choices, and lets the agents answer.
    pub fn choose(&mut self, choice: usize) -> Result<(), TableError> {
        self.play_on(|replayer| replayer.choose(choice))
    }

    /// Goes back to the last decision that a person made.
    pub fn undo(&mut self) -> Result<(), TableError> {
        let last = self.at(self.steps(), |replayer| {
            replayer.last_choice_of_a_person().ok_or(TableError::NothingToUndo)
        })?;
        self.choices.truncate(last);
        Ok(())
    }

    /// The game at a decision that is a person's: this one, or else the last, or else the first to come. A game with
    /// no person in it stays as it is.
    pub fn with_a_person_to_choose(&self) -> Result<Self, TableError> {
        let choices = self.at(self.steps(), |mut replayer| {
            if self.people.contains(&true) && replayer.awaits_an_agent() {
                match replayer.last_choice_of_a_person() {
                    Some(last) => replayer.choices.truncate(last),
                    None => replayer.let_agents_play()?,
                }
            }
            Ok(replayer.choices)
        })?;
        Ok(Self {
            choices,
            ..self.clone()
        })
    }

    /// The choice that the game's strongest agent would take, seeing no more than the player who is to choose.
    pub fn hint(&self) -> Result<usize, TableError> {
        self.at(self.steps(), |replayer| replayer.hint().ok_or(TableError::Over))
    }

    /// A new game that goes on from `step`, with `people` in the seats.
    pub fn taken_over(&self, step: usize, people: &[bool]) -> Result<Self, TableError> {
        let experiment = self.experiment()?;
        let mut record = self.clone();
        record.people = seated(&experiment, people);
        record.prepared = Prepared(Some(experiment));
        record.choices.truncate(step);
        record.play_on(|replayer| {
            if replayer.position.to_act().is_some() {
                Ok(())
            } else {
                Err(TableError::Over)
            }
        })?;
        Ok(record)
    }

    /// The game as it stands, as the person who is to choose may see it. With `open`, nothing is hidden.
    pub fn board(&self, open: bool) -> Result<Board, TableError> {
        self.at(self.steps(), |replayer| {
            let viewer = if open || replayer.awaits_an_agent() {
                None
            } else {
                replayer.position.to_act()
            };
            Ok(replayer.board(viewer))
        })
    }

    /// The game after `step` decisions, with nothing hidden, and where its turns and battles begin.
    pub fn review(&self, step: usize) -> Result<Board, TableError> {
        let mut board = self.at(step, |replayer| Ok(replayer.board(None)))?;
        board.steps = self.steps();
        board.marks = self.at(self.steps(), |replayer| Ok(replayer.marks()))?;
        board.chosen = self.choices.get(step).map(|&choice| choice.into());
        Ok(board)
    }
}
