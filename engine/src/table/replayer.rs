//! Plays one logged game from its start, a decision at a time.

use super::{
    Board, EditError, Hint, Mark, Position, Sight, TableError, Viewpoint,
    step::{Passing, Step},
};
use crate::{
    Agent, Level, Line, Unplayable,
    lab::Experiment,
    log::{Edit, Entry, EventLog, Narrator, Seat},
    rules::{Team, TeamRandoms, team_randoms},
    run::{Chance, Random},
};

pub(super) struct Replayer<'e> {
    experiment: &'e Experiment,
    /// For each seat, whether a person sits there.
    people: &'e [bool],
    pub position: Box<dyn Position + 'e>,
    pub choices: Vec<Step>,
    /// Who made each choice.
    pub choosers: Vec<Seat>,
    /// What happened before the first choice, and after each.
    pub entries: Vec<Vec<Entry>>,
    /// Which of the seed's games it is, from 0.
    number: u64,
    log: &'e EventLog,
    /// The agents' random numbers, as a simulation has them at the start of this game.
    first_randoms: TeamRandoms,
}

impl<'e> Replayer<'e> {
    pub fn new(
        experiment: &'e Experiment,
        number: u64,
        people: &'e [bool],
        log: &'e EventLog,
    ) -> Result<Self, Unplayable> {
        let mut chance = Chance::of_game(experiment.plan().settings.seed, number);
        let Some(position) = experiment.pairings.start_position(&mut chance, log) else {
            return Err(Unplayable::because(format!(
                "{} cannot be played at the table",
                experiment.plan().game().name
            )));
        };
        let mut replayer = Self {
            experiment,
            people,
            position,
            choices: Vec::new(),
            choosers: Vec::new(),
            entries: Vec::new(),
            number,
            log,
            first_randoms: team_randoms(experiment.pairings.teams(), &mut chance),
        };
        replayer.take_forced_actions();
        Ok(replayer)
    }

    /// Takes every action that is the only legal one.
    fn take_forced_actions(&mut self) {
        while self.position.action_count() == 1 {
            self.position.apply(0);
        }
        self.entries.push(self.log.take());
    }

    pub fn choose(&mut self, choice: usize) -> Result<(), TableError> {
        self.take(Step::Choice(choice.try_into().map_err(|_| TableError::Illegal)?))
    }

    pub fn take(&mut self, step: Step) -> Result<(), TableError> {
        let seat = self.position.to_act().ok_or(TableError::Over)?;
        match (&step, step.choice()) {
            (Step::ByHand { by_hand }, _) => self.position.edit(by_hand)?,
            (_, Some(choice)) if choice < self.position.action_count() => self.position.apply(choice),
            _ => return Err(TableError::Illegal),
        }
        self.choices.push(step);
        self.choosers.push(seat);
        self.take_forced_actions();
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), TableError> {
        if let Edit::ShowHand { player } = edit
            && self.is_person(player)
            && self.position.to_act() != Some(player)
        {
            return Err(EditError::NotYourHand.into());
        }
        self.take(Step::ByHand { by_hand: edit })
    }

    pub fn is_person(&self, seat: Seat) -> bool {
        self.people.get(usize::from(seat)) == Some(&true)
    }

    pub fn seats_of(&self, team: Team) -> Vec<Seat> {
        let teams = self.experiment.pairings.teams().iter().zip(0..);
        teams.filter(|(own, _)| **own == team).map(|(_, seat)| seat).collect()
    }

    /// Whether the next decision is an agent's.
    pub fn awaits_an_agent(&self) -> bool {
        self.position.to_act().is_some_and(|seat| !self.is_person(seat))
    }

    /// The place among the choices of the last one that a person made.
    pub fn last_choice_of_a_person(&self) -> Option<usize> {
        self.last_choice_where(|seat| self.is_person(seat))
    }

    /// The same for the seats that are wanted. A pass that the table made for a person is not their choice.
    pub fn last_choice_where(&self, is_wanted: impl Fn(Seat) -> bool) -> Option<usize> {
        let mut made = self.choosers.iter().zip(&self.choices);
        made.rposition(|(&seat, step)| is_wanted(seat) && !matches!(step, Step::Passed { .. }))
    }

    /// Random numbers that are the same whenever the game is at this step.
    fn random_for_this_step(&self) -> Random {
        let seed = self.experiment.plan().settings.seed;
        Chance::of_game(!seed.wrapping_add(self.choices.len() as u64), self.number).stream()
    }

    /// What the game's strongest agent would choose. `None` once the game is over.
    pub fn hint(&self) -> Option<Hint> {
        let has_search = self.experiment.plan().features().has_agent(Agent::SEARCH);
        let agent = if has_search { Agent::SEARCH } else { Agent::Heuristic };
        let viewpoint = self.viewpoint(self.position.to_act(), Sight::default());
        self.position.hint(agent, &viewpoint, &mut self.random_for_this_step())
    }

    /// Lets the agents play, and passes for people as they have asked, until a person must choose or the game is over.
    pub fn play_on(&mut self, passing: &[Passing]) -> Result<(), TableError> {
        let agents = self.experiment.plan().settings.agents();
        let mut randoms = self.first_randoms.clone();
        if !self.choices.is_empty() {
            randoms.fill(self.random_for_this_step());
        }
        while let Some(seat) = self.position.to_act() {
            if self.is_person(seat) {
                let Some(pass) = passing
                    .get(usize::from(seat))
                    .and_then(|passing| self.pass_for(passing))
                else {
                    break;
                };
                self.take(Step::Passed { passed: pass as u16 })?;
            } else {
                let team = self.experiment.pairings.teams()[usize::from(seat)];
                let choice = self.position.ask(agents.of(team), &mut randoms[usize::from(team)]);
                self.choose(choice.ok_or(TableError::Over)?)?;
            }
        }
        Ok(())
    }

    fn pass_for(&self, passing: &Passing) -> Option<usize> {
        let is_same_action = |step: usize| !self.entries.iter().skip(step + 1).flatten().any(ends_an_action);
        if passing.within_action_at.is_some_and(is_same_action)
            && let Some(pass) = self.position.pass_of_response()
        {
            Some(pass)
        } else if passing.when_idle {
            self.position.idle_pass(&passing.ignored)
        } else {
            None
        }
    }

    fn viewpoint(&self, viewer: Option<Seat>, sight: Sight) -> Viewpoint<'_> {
        Viewpoint {
            experiment: self.experiment,
            entries: &self.entries,
            viewer,
            sight,
        }
    }

    /// The game as `viewer` may see it. With `None`, nothing is hidden.
    pub fn board(&self, viewer: Option<Seat>, sight: Sight) -> Board {
        let mut board = self.position.lay_out(&self.viewpoint(viewer, sight));
        let has_person = self.experiment.sides_with_a_person(self.people);
        for (side, name) in self.experiment.names().into_iter().enumerate() {
            board.sides[side].name = name;
            board.sides[side].is_person = has_person[side];
        }
        board.step = self.choices.len();
        board.steps = self.choices.len();
        board.viewer = viewer;
        board.can_undo = self.last_choice_of_a_person().is_some();
        let ignored = self.experiment.pairings.caveats().ignored_abilities;
        for ability in ignored {
            let place = board.cards.iter().position(|card| card.name == ability.name);
            if place.is_some() || !sight.hides_lists {
                board.ignored.push(format!("{}: {}", ability.name, ability.text));
            }
            board.unread.extend(place.map(|place| (place, ability.text)));
        }
        for (step, lines) in self.lines_by_step(viewer).into_iter().enumerate() {
            if step > 0 && self.starts_the_news(step - 1, viewer) {
                board.news = board.log.len();
            }
            board.log.extend(lines);
        }
        board
    }

    /// Whether what follows the choice at `place` is marked as new.
    fn starts_the_news(&self, place: usize, viewer: Option<Seat>) -> bool {
        let chooser = self.choosers[place];
        match viewer {
            _ if matches!(self.choices[place], Step::Passed { .. }) => false,
            Some(viewer) => chooser == viewer,
            None => self.is_person(chooser) || !self.people.contains(&true),
        }
    }

    /// The step at which each turn and each battle is first seen.
    pub fn marks(&self) -> Vec<Mark> {
        let mut marks = Vec::new();
        for (step, lines) in self.lines_by_step(None).into_iter().enumerate() {
            let headings = lines.into_iter().filter(|line| line.level != Level::Detail);
            marks.extend(headings.map(|line| Mark {
                step,
                is_turn: line.level == Level::Turn,
                label: line.text,
            }));
        }
        marks
    }

    /// A narrator who has been told the players and the cards.
    pub fn narrator(&self, listener: Option<Seat>) -> Narrator {
        let mut narrator = Narrator::new(listener);
        narrator.hear(&self.experiment.run_entry(self.people));
        narrator
    }

    fn lines_by_step(&self, listener: Option<Seat>) -> Vec<Vec<Line>> {
        let mut narrator = self.narrator(listener);
        self.entries.iter().map(|entries| narrator.lines_of(entries)).collect()
    }
}

fn ends_an_action(entry: &Entry) -> bool {
    matches!(entry, Entry::Action { .. } | Entry::Skip { .. } | Entry::Count { .. })
}
