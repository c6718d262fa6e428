//! A game at the table as it is stored: its plan, who plays it, and the choices made.

use super::{
    Board, EditError, Hint, Sight,
    abilities::Unplayed,
    replayer::Replayer,
    step::{Passing, Step},
};
use crate::{
    Unplayable,
    lab::{Experiment, Plan, Reading, StudyKind},
    log::{Edit, EventLog, Seat},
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
    /// One for every decision with two answers or more, and for every move by hand.
    pub(super) choices: Vec<Step>,
    /// By seat. A seat that it leaves out is always asked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) passing: Vec<Passing>,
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
    #[error("it is not your move")]
    NotYourMove,
    /// Written orders or corrections have these faults, so none of them was carried out.
    #[error("nothing was carried out:\n{}", .0.join("\n"))]
    Faults(Vec<String>),
    #[error(transparent)]
    Edit(#[from] EditError),
}

/// For each seat, whether a person takes it. The opponent in a goldfish never acts, so nobody takes its seats.
fn seated(experiment: &Experiment, people: &[bool]) -> Vec<bool> {
    let is_goldfish = experiment.plan().study.kind() == StudyKind::Goldfish;
    let teams = experiment.pairings.teams().iter().enumerate();
    teams
        .map(|(seat, &team)| people.get(seat) == Some(&true) && (team == TESTED_TEAM || !is_goldfish))
        .collect()
}

fn refusal_to_begin(error: TableError) -> Unplayable {
    match error {
        TableError::Unplayable(refusal) => refusal,
        other => Unplayable::because(other.to_string()),
    }
}

impl GameRecord {
    /// The first game of a plan for one pairing or one battle, played up to a person's first decision. `people` says
    /// for each seat whether a person sits there. Agents take any seats that it leaves out.
    pub fn new(plan: Plan, people: &[bool]) -> Result<Self, Unplayable> {
        Self::with_reading(plan, people, Reading::default())
    }

    /// As [`Self::new`], but people are also offered the abilities that Muster cannot read, to carry them out with
    /// [`Self::edit`], and the table [passes for them](Self::set_passes_when_idle).
    pub fn assisted(plan: Plan, people: &[bool]) -> Result<Self, Unplayable> {
        let reading = Reading {
            by_hand: people.to_vec(),
            ..Reading::default()
        };
        let mut record = Self::with_reading(plan, people, reading)?;
        record.passing = vec![
            Passing {
                when_idle: true,
                ..Passing::default()
            };
            people.len()
        ];
        record.play_on(|_| Ok(())).map_err(refusal_to_begin)?;
        Ok(record)
    }

    fn with_reading(plan: Plan, people: &[bool], reading: Reading) -> Result<Self, Unplayable> {
        if !matches!(
            plan.study.kind(),
            StudyKind::Sim | StudyKind::Goldfish | StudyKind::Battle
        ) {
            return Err(Unplayable::because("a table has room for only one pairing"));
        }
        let experiment = Experiment::with_reading(plan.brought_up_to_date(), &reading)?;
        Ok(Self {
            reading,
            ..Self::begin(experiment, 0, people)?
        })
    }

    pub(crate) fn begin(experiment: Experiment, number: u64, people: &[bool]) -> Result<Self, Unplayable> {
        let mut record = Self {
            plan: experiment.plan().clone(),
            number,
            people: seated(&experiment, people),
            choices: Vec::new(),
            passing: Vec::new(),
            reading: Reading::default(),
            unplayed: Unplayed::all_in(&experiment),
            prepared: Prepared(Some(Arc::new(experiment))),
        };
        record.play_on(|_| Ok(())).map_err(refusal_to_begin)?;
        Ok(record)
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
    pub(super) fn at<T>(
        &self,
        step: usize,
        then: impl FnOnce(Replayer) -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        let experiment = self.experiment()?;
        let log = EventLog::default();
        let mut replayer = Replayer::new(&experiment, self.number, &self.people, &log)?;
        for step in self.choices.iter().take(step) {
            replayer.take(step.clone())?;
        }
        then(replayer)
    }

    /// Calls `first` with the game as it stands, lets the agents play on, and keeps all the choices.
    fn play_on(&mut self, first: impl FnOnce(&mut Replayer) -> Result<(), TableError>) -> Result<(), TableError> {
        self.choices = self.at(self.steps(), |mut replayer| {
            first(&mut replayer)?;
            replayer.play_on(&self.passing)?;
            Ok(replayer.choices)
        })?;
        Ok(())
    }

    /// Takes one of the prompt's choices, and lets the agents answer.
    pub fn choose(&mut self, choice: usize) -> Result<(), TableError> {
        self.play_on(|replayer| replayer.choose(choice))
    }

    /// Makes a move by hand for the person who is to choose. They are then asked again, so that they can make more.
    pub fn edit(&mut self, edit: Edit) -> Result<(), TableError> {
        self.choices = self.at(self.steps(), |mut replayer| {
            let mover = replayer.position.to_act();
            replayer.edit(edit)?;
            if replayer.position.to_act() != mover {
                replayer.play_on(&self.passing)?;
            }
            Ok(replayer.choices)
        })?;
        Ok(())
    }

    /// Passes, and goes on passing for the same person until the battle action is over.
    pub fn pass_until_action_ends(&mut self) -> Result<(), TableError> {
        let (seat, pass) = self.at(self.steps(), |replayer| {
            let position = &replayer.position;
            position
                .to_act()
                .zip(position.pass_of_response())
                .ok_or(TableError::Illegal)
        })?;
        self.passing_of(seat).within_action_at = Some(self.steps());
        self.choose(pass)
    }

    /// Whether the table passes for a person when nothing that they could play would gain them anything.
    pub fn passes_when_idle(&self, seat: Seat) -> bool {
        self.passing
            .get(usize::from(seat))
            .is_some_and(|passing| passing.when_idle)
    }

    /// Passes. The unread abilities that are on offer are no longer a reason to ask the same person to respond.
    pub fn pass_and_ignore_unread(&mut self) -> Result<(), TableError> {
        let prompt = self
            .board(true)?
            .prompt
            .filter(|prompt| prompt.is_response)
            .ok_or(TableError::Illegal)?;
        let pass = prompt
            .choices
            .iter()
            .position(|choice| choice.is_pass)
            .ok_or(TableError::Illegal)?;
        let unread = prompt.choices.into_iter().filter(|choice| choice.is_by_hand);
        self.passing_of(prompt.player)
            .ignored
            .extend(unread.map(|choice| choice.detail));
        self.choose(pass)
    }

    /// It takes effect after the next move. Once it is turned off, no unread ability is ignored any more.
    pub fn set_passes_when_idle(&mut self, seat: Seat, passes: bool) {
        let passing = self.passing_of(seat);
        passing.when_idle = passes;
        if !passes {
            passing.ignored.clear();
        }
    }

    fn passing_of(&mut self, seat: Seat) -> &mut Passing {
        let seat = usize::from(seat);
        if self.passing.len() <= seat {
            self.passing.resize(seat + 1, Passing::default());
        }
        &mut self.passing[seat]
    }

    /// The seat that is to choose. It is `None` once the game is over.
    pub fn to_act(&self) -> Result<Option<Seat>, TableError> {
        self.at(self.steps(), |replayer| Ok(replayer.position.to_act()))
    }

    /// Goes back to the last decision that a person made.
    pub fn undo(&mut self) -> Result<(), TableError> {
        let last = self.at(self.steps(), |replayer| Ok(replayer.last_choice_of_a_person()))?;
        self.go_back_to(last.ok_or(TableError::NothingToUndo)?);
        Ok(())
    }

    /// Goes back to the last decision that one seat made.
    pub fn undo_for(&mut self, seat: Seat) -> Result<(), TableError> {
        let last = self.at(self.steps(), |replayer| {
            Ok(replayer.last_choice_where(|chooser| chooser == seat))
        })?;
        self.go_back_to(last.ok_or(TableError::NothingToUndo)?);
        Ok(())
    }

    fn go_back_to(&mut self, step: usize) {
        self.choices.truncate(step);
        for passing in &mut self.passing {
            passing.within_action_at.take_if(|began| *began >= step);
        }
    }

    /// The game at a decision that is a person's: this one, or else the last, or else the first to come. A game with
    /// no person in it stays as it is.
    pub fn with_a_person_to_choose(&self) -> Result<Self, TableError> {
        let choices = self.at(self.steps(), |mut replayer| {
            if self.people.contains(&true) && replayer.awaits_an_agent() {
                match replayer.last_choice_of_a_person() {
                    Some(last) => replayer.choices.truncate(last),
                    None => replayer.play_on(&[])?,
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
        Ok(self.hint_with_reasons()?.choice)
    }

    pub fn hint_with_reasons(&self) -> Result<Hint, TableError> {
        self.at(self.steps(), |replayer| replayer.hint().ok_or(TableError::Over))
    }

    /// A new game that goes on from `step`, with `people` in the seats.
    pub fn taken_over(&self, step: usize, people: &[bool]) -> Result<Self, TableError> {
        let experiment = self.experiment()?;
        let mut record = self.clone();
        record.people = seated(&experiment, people);
        record.prepared = Prepared(Some(experiment));
        record.go_back_to(step);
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
            Ok(replayer.board(viewer, Sight::default()))
        })
    }

    /// The game after `step` decisions, with nothing hidden, and where its turns and battles begin.
    pub fn review(&self, step: usize) -> Result<Board, TableError> {
        let mut board = self.at(step, |replayer| Ok(replayer.board(None, Sight::default())))?;
        board.steps = self.steps();
        board.marks = self.at(self.steps(), |replayer| Ok(replayer.marks()))?;
        board.chosen = self.choices.get(step).and_then(Step::choice);
        Ok(board)
    }
}
