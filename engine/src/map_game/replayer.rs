//! Plays one logged game on a map from its start, a step at a time.

use super::{MapPairing, MapPlan, module::MapPosition};
use crate::{
    Line,
    log::{Entry, EventLog, Narrator, Seat},
    rules::{TeamRandoms, team_randoms},
    run::{Chance, Random},
    table::TableError,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// No real game comes near this. It bounds the time that opening a game can take.
const MAX_STEPS: usize = 50_000;
const MAX_WRITTEN_BYTES: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    /// One of the game's own actions.
    Move(Seat, Value),
    Writing(Seat, String),
    Correction(String),
}

impl Step {
    /// `None` for the game master.
    pub fn seat(&self) -> Option<Seat> {
        match self {
            Self::Move(seat, _) | Self::Writing(seat, _) => Some(*seat),
            Self::Correction(_) => None,
        }
    }
}

pub(super) struct Replayer<'p> {
    plan: &'p MapPlan,
    pairing: &'p dyn MapPairing,
    pub position: Box<dyn MapPosition + 'p>,
    pub steps: Vec<Step>,
    /// The whole log, with its secrets.
    pub lines: Vec<Line>,
    /// The length of the log before the first step, and after each.
    pub line_counts: Vec<usize>,
    log: &'p EventLog,
    narrator: Narrator,
    /// The agents' random numbers, as a simulation has them at the start of this game.
    first_randoms: TeamRandoms,
}

impl<'p> Replayer<'p> {
    pub fn new(plan: &'p MapPlan, pairing: &'p dyn MapPairing, log: &'p EventLog) -> Self {
        let mut chance = Chance::of_game(plan.seed, plan.number);
        log.push(Entry::Seats {
            teams: pairing.team_names(),
            agents: Vec::new(),
        });
        let mut replayer = Self {
            plan,
            pairing,
            position: pairing.start(&mut chance, log),
            steps: Vec::new(),
            lines: Vec::new(),
            line_counts: Vec::new(),
            log,
            narrator: Narrator::new(None),
            first_randoms: team_randoms(pairing.teams(), &mut chance),
        };
        replayer.take_forced_actions();
        replayer
    }

    fn take_forced_actions(&mut self) {
        while self.position.is_forced() {
            self.position.apply(0);
        }
        self.lines.extend(self.narrator.lines_of(&self.log.take()));
        self.line_counts.push(self.lines.len());
    }

    /// Makes `seat` the one to act, if it may act now.
    pub fn turn_to(&mut self, seat: Seat) -> Result<(), TableError> {
        self.position.turn_to(seat);
        match self.position.to_act() {
            None => Err(TableError::Over),
            Some(to_act) if to_act == seat => Ok(()),
            Some(_) => Err(TableError::NotYourMove),
        }
    }

    pub fn take(&mut self, step: Step) -> Result<(), TableError> {
        if self.steps.len() >= MAX_STEPS {
            return Err(TableError::Faults(vec![format!(
                "a game has {MAX_STEPS} moves at most"
            )]));
        }
        match step.seat() {
            Some(seat) => self.turn_to(seat)?,
            None if self.position.to_act().is_none() => return Err(TableError::Over),
            None => {}
        }
        match &step {
            Step::Move(_, stored) => {
                let place = self.position.place_of(stored).ok_or(TableError::Illegal)?;
                self.position.apply(place);
            }
            Step::Writing(_, text) | Step::Correction(text) if text.len() > MAX_WRITTEN_BYTES => {
                let fault = format!("{MAX_WRITTEN_BYTES} characters can be sent at once, and no more");
                return Err(TableError::Faults(vec![fault]));
            }
            Step::Writing(_, text) => self.position.write(text).map_err(TableError::Faults)?,
            Step::Correction(text) => self.position.correct(text).map_err(TableError::Faults)?,
        }
        self.steps.push(step);
        self.take_forced_actions();
        Ok(())
    }

    /// Takes the action at `place` among those of `seat`.
    pub fn choose(&mut self, seat: Seat, place: usize) -> Result<(), TableError> {
        self.turn_to(seat)?;
        let stored = self.position.stored_action(place).ok_or(TableError::Illegal)?;
        self.take(Step::Move(seat, stored))
    }

    /// Random numbers that are the same whenever the game is at this step.
    pub fn random_for_this_step(&self) -> Random {
        Chance::of_game(!self.plan.seed.wrapping_add(self.steps.len() as u64), self.plan.number).stream()
    }

    /// Lets the agents play, until a person must choose or the game is over.
    pub fn play_on(&mut self) -> Result<(), TableError> {
        let mut randoms = self.first_randoms.clone();
        if !self.steps.is_empty() {
            randoms.fill(self.random_for_this_step());
        }
        while let Some(seat) = self.position.to_act()
            && let Some(agent) = self.plan.seats[usize::from(seat)].agent
        {
            let team = self.pairing.teams()[usize::from(seat)];
            let place = self.position.ask(agent, &mut randoms[usize::from(team)]);
            self.choose(seat, place)?;
        }
        Ok(())
    }

    pub fn winners(&self) -> Vec<Seat> {
        let winner = self.position.winner();
        let teams = self.pairing.teams().iter().zip(0..);
        teams
            .filter(|(team, _)| Some(**team) == winner)
            .map(|(_, seat)| seat)
            .collect()
    }
}
