//! A game on a map as it is stored: its plan, and the steps taken.

use super::{
    MapPairing, MapPlan, MapPrompt, MapScene, Viewer, Writing,
    replayer::{Replayer, Step},
};
use crate::{
    Agent, Level, Line,
    log::{EventLog, Seat},
    table::{Mark, TableError},
};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Serialize, Deserialize)]
pub struct MapRecord {
    plan: MapPlan,
    steps: Vec<Step>,
    /// The plan with its map and cards read, once that has been done.
    #[serde(skip)]
    pairing: OnceLock<Arc<dyn MapPairing>>,
}

/// Who looks at a game, and what they ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Onlooker {
    /// The seat whose secrets and choices are shown.
    pub seat: Option<Seat>,
    /// Whether every other seat's secrets are shown too.
    pub sees_all: bool,
    pub wants_hint: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapView {
    pub scene: MapScene,
    pub seat_names: Vec<String>,
    /// The steps taken up to here, and in the whole game so far.
    pub step: usize,
    pub steps: usize,
    /// The people who may act now.
    pub waiting_for: Vec<Seat>,
    pub is_over: bool,
    pub winners: Vec<Seat>,
    /// There is one only if the onlooker's seat may act.
    pub prompt: Option<MapPrompt>,
    /// The choice that the heuristic would take. In a review, the one that was taken.
    pub pointed: Option<usize>,
    pub order_box: Option<Writing>,
    /// It is given only to one who sees all.
    pub correcting: Option<Writing>,
    pub log: Vec<Line>,
    /// Where the lines begin that came of the onlooker's last step.
    pub news: usize,
    /// The spaces that have changed since before that step.
    pub changed: Vec<usize>,
    /// In a review, the step at which each round and each turn is first seen.
    pub marks: Vec<Mark>,
}

impl MapRecord {
    /// A new game, played up to a person's first decision.
    pub fn new(plan: MapPlan) -> Result<Self, TableError> {
        let mut record = Self {
            plan,
            steps: Vec::new(),
            pairing: OnceLock::new(),
        };
        record.play_on(|_| Ok(()))?;
        Ok(record)
    }

    pub fn plan(&self) -> &MapPlan {
        &self.plan
    }

    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// Calls `then` with the game as it stood after so many steps.
    fn at<T>(&self, step: usize, then: impl FnOnce(Replayer) -> Result<T, TableError>) -> Result<T, TableError> {
        let pairing = match self.pairing.get() {
            Some(pairing) => pairing,
            None => {
                let pairing = self.plan.pairing()?;
                self.pairing.get_or_init(|| pairing.into())
            }
        };
        let log = EventLog::default();
        let mut replayer = Replayer::new(&self.plan, &**pairing, &log);
        for step in self.steps.iter().take(step) {
            replayer.take(step.clone())?;
        }
        then(replayer)
    }

    /// Calls `first` with the game as it stands, lets the agents play on, and keeps all the steps.
    fn play_on(&mut self, first: impl FnOnce(&mut Replayer) -> Result<(), TableError>) -> Result<(), TableError> {
        self.steps = self.at(self.steps(), |mut replayer| {
            first(&mut replayer)?;
            replayer.play_on()?;
            Ok(replayer.steps)
        })?;
        Ok(())
    }

    /// Takes one of the choices of the seat's prompt, and lets the agents answer.
    pub fn choose(&mut self, seat: Seat, choice: usize) -> Result<(), TableError> {
        self.play_on(|replayer| replayer.choose(seat, choice))
    }

    /// Carries out all that a seat has typed, or else none of it.
    pub fn write(&mut self, seat: Seat, text: &str) -> Result<(), TableError> {
        self.play_on(|replayer| replayer.take(Step::Writing(seat, text.to_owned())))
    }

    /// Carries out all of a game master's corrections, or else none of them.
    pub fn correct(&mut self, text: &str) -> Result<(), TableError> {
        self.play_on(|replayer| replayer.take(Step::Correction(text.to_owned())))
    }

    /// The place of the last step of one seat, or with `None` of any person.
    fn last_step_of(&self, seat: Option<Seat>) -> Option<usize> {
        let people = self.plan.people();
        self.steps.iter().rposition(|step| match (seat, step.seat()) {
            (Some(wanted), own) => own == Some(wanted),
            (None, Some(own)) => people.get(usize::from(own)) == Some(&true),
            (None, None) => true,
        })
    }

    pub fn can_undo(&self, seat: Option<Seat>) -> bool {
        self.last_step_of(seat).is_some()
    }

    /// Takes back the last step of one seat, or with `None` of any person, and all that came after it.
    pub fn undo(&mut self, seat: Option<Seat>) -> Result<(), TableError> {
        let last = self.last_step_of(seat).ok_or(TableError::NothingToUndo)?;
        self.steps.truncate(last);
        self.play_on(|_| Ok(()))
    }

    /// A new game that goes on from `step`, with a person in `seat` and agents in the others.
    pub fn taken_over(&self, step: usize, seat: Seat) -> Result<Self, TableError> {
        let mut plan = self.plan.clone();
        if !plan.is_companion {
            for own in &mut plan.seats {
                own.agent.get_or_insert(Agent::Heuristic);
            }
        }
        plan.seats.get_mut(usize::from(seat)).ok_or(TableError::Illegal)?.agent = None;
        let mut record = Self {
            plan,
            steps: self.steps.iter().take(step).cloned().collect(),
            pairing: OnceLock::new(),
        };
        record.play_on(|replayer| replayer.position.to_act().map(drop).ok_or(TableError::Over))?;
        Ok(record)
    }

    /// If today's rules no longer give the `stored` log, returns the game up to the last step at which they do.
    pub fn part_that_agrees(&self, stored: &[Line]) -> Result<Option<Self>, TableError> {
        let agreeing = self.at(0, |mut replayer| {
            for (place, step) in self.steps.iter().enumerate() {
                let known = replayer.lines.len();
                let is_legal = replayer.take(step.clone()).is_ok();
                let new_lines = &replayer.lines[known..];
                if !is_legal || !stored.get(known..).is_some_and(|rest| rest.starts_with(new_lines)) {
                    return Ok(place);
                }
            }
            Ok(self.steps())
        })?;
        if agreeing == self.steps() {
            return Ok(None);
        }
        let mut part = self.clone();
        part.steps.truncate(agreeing);
        part.play_on(|_| Ok(()))?;
        Ok(Some(part))
    }

    /// The seat that is to act first. It is `None` once the game is over.
    pub fn to_act(&self) -> Result<Option<Seat>, TableError> {
        self.at(self.steps(), |replayer| Ok(replayer.position.to_act()))
    }

    /// The log with all its secrets, and a few words on how the game stands.
    pub fn log_and_stage(&self) -> Result<(Vec<Line>, String), TableError> {
        self.at(self.steps(), |replayer| {
            let stage = match (replayer.position.to_act(), replayer.lines.last()) {
                (None, Some(last)) => last.text.clone(),
                _ => replayer.position.lay_out(Viewer::Public).stage,
            };
            Ok((replayer.lines, stage))
        })
    }

    /// The game as it stands.
    pub fn view(&self, onlooker: Onlooker) -> Result<MapView, TableError> {
        let since = self.last_step_of(onlooker.seat).unwrap_or(0);
        self.view_at(self.steps(), since, onlooker)
    }

    /// The game after so many steps, with nothing hidden.
    pub fn review(&self, step: usize) -> Result<MapView, TableError> {
        let step = step.min(self.steps());
        let next = self.steps.get(step);
        let onlooker = Onlooker {
            seat: next.and_then(Step::seat),
            sees_all: true,
            wants_hint: false,
        };
        let mut view = self.view_at(step, step.saturating_sub(1), onlooker)?;
        if let Some(Step::Move(seat, stored)) = next {
            view.pointed = self.at(step, |mut replayer| {
                replayer.turn_to(*seat)?;
                Ok(replayer.position.place_of(stored))
            })?;
        }
        view.marks = self.at(self.steps(), |replayer| Ok(marks(&replayer)))?;
        Ok(view)
    }

    /// What has happened from the step `since` on is marked as new.
    fn view_at(&self, step: usize, since: usize, onlooker: Onlooker) -> Result<MapView, TableError> {
        self.at(since, |mut replayer| {
            let earlier = replayer.position.lay_out(Viewer::Public).map.spaces;
            for step in &self.steps[since..step] {
                replayer.take(step.clone())?;
            }
            let is_over = replayer.position.to_act().is_none();
            let viewer = match onlooker.seat {
                _ if onlooker.sees_all || is_over => Viewer::All,
                Some(seat) => Viewer::Seat(seat),
                None => Viewer::Public,
            };
            let scene = replayer.position.lay_out(viewer);
            let now = replayer.position.lay_out(Viewer::Public).map.spaces;
            let is_told = |line: &&Line| match &line.secret_to {
                Some(seats) => viewer == Viewer::All || seats.iter().any(|&seat| viewer.sees_secrets_of(seat)),
                None => true,
            };
            let old_lines = &replayer.lines[..replayer.line_counts[since]];
            let mut view = MapView {
                scene,
                seat_names: replayer.position.seat_names(),
                step,
                steps: self.steps(),
                waiting_for: Vec::new(),
                is_over,
                winners: replayer.winners(),
                prompt: None,
                pointed: None,
                order_box: None,
                correcting: None,
                log: replayer.lines.iter().filter(is_told).cloned().collect(),
                news: old_lines.iter().filter(is_told).count(),
                changed: (0..now.len())
                    .filter(|&space| earlier.get(space) != now.get(space))
                    .collect(),
                marks: Vec::new(),
            };
            if let Some(seat) = onlooker.seat
                && !is_over
            {
                view.order_box = replayer.position.order_box(seat);
            }
            if onlooker.sees_all && !is_over {
                view.correcting = replayer.position.correcting();
            }
            for (is_person, seat) in self.plan.people().into_iter().zip(0..) {
                if is_person && replayer.turn_to(seat).is_ok() {
                    view.waiting_for.push(seat);
                }
            }
            if onlooker.seat.is_some_and(|seat| replayer.turn_to(seat).is_ok()) {
                view.prompt = Some(replayer.position.prompt());
                if onlooker.wants_hint {
                    let mut random = replayer.random_for_this_step();
                    view.pointed = Some(replayer.position.ask(Agent::Heuristic, &mut random));
                }
            }
            Ok(view)
        })
    }
}

fn marks(replayer: &Replayer) -> Vec<Mark> {
    let mut marks = Vec::new();
    let mut start = 0;
    for (step, &end) in replayer.line_counts.iter().enumerate() {
        for line in replayer.lines[start..end]
            .iter()
            .filter(|line| line.level != Level::Detail)
        {
            marks.push(Mark {
                step,
                is_turn: line.level == Level::Turn,
                label: line.text.clone(),
            });
        }
        start = end;
    }
    marks
}
