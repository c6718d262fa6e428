//! Plays the games of a simulation with a log.

use super::{Counts, Experiment, Findings, Study, StudyKind, plan::ENGINE_VERSION};
use crate::{
    RunError, Runner,
    log::{Contestant, Entry, EventLog, LOG_VERSION},
    rules::TESTED_TEAM,
    run::Chance,
    tally::Tally,
};

/// The most games whose logs are held in memory at once.
const BATCH: u64 = 64;

#[derive(Default)]
struct LoggedGames {
    /// Each game's index, and its entries.
    logs: Vec<(u64, Vec<Entry>)>,
    counts: Counts,
}

impl Tally for LoggedGames {
    fn absorb(&mut self, other: Self) {
        self.logs.extend(other.logs);
        self.counts.absorb(other.counts);
    }
}

impl Experiment {
    /// Runs a plain simulation, and hands its log to `write` a game at a time, in order.
    pub fn run_logged(
        &self,
        runner: &Runner,
        mut write: impl FnMut(&[Entry]) -> std::io::Result<()>,
    ) -> Result<Findings, RunError> {
        if self.plan().study.kind() != StudyKind::Sim {
            return Err(RunError::Log("only a plain simulation has one".to_owned()));
        }
        let games = self.plan().settings.games;
        let mut write = |entries: &[Entry]| write(entries).map_err(|error| RunError::Log(error.to_string()));
        runner.expect(games);
        write(&[self.run_entry(&[])])?;
        let mut total = Counts::default();
        for start in (0..games).step_by(BATCH as usize) {
            let mut batch = runner.run(start..games.min(start + BATCH), |index, batch: &mut LoggedGames| {
                runner.count_game();
                let entries = self.log_of(index, index + 1, &mut batch.counts);
                batch.logs.push((index, entries));
            })?;
            batch.logs.sort_by_key(|(index, _)| *index);
            for (_, entries) in &batch.logs {
                write(entries)?;
            }
            total.absorb(batch.counts);
        }
        self.conclude([total])
    }

    /// Plays the seed's game `index` and counts it. The log calls it game `number`.
    pub(super) fn log_of(&self, index: u64, number: u64, counts: &mut Counts) -> Vec<Entry> {
        let settings = &self.plan().settings;
        let log = EventLog::default();
        log.push(Entry::Game { number });
        self.pairings
            .play_logged(settings.agents(), Chance::of_game(settings.seed, index), &log, counts);
        log.take()
    }

    /// The names of the deck under test and of its opponent, in a plan for one pairing.
    pub(crate) fn names(&self) -> [String; 2] {
        let study = &self.plan().study;
        let [first, second] = [0, 1].map(|side| study.decks().get(side).map_or("Nobody", |deck| &deck.name).to_owned());
        match study {
            Study::Goldfish { dummy: Some(_), .. } => [first, "Dummy".to_owned()],
            _ if first == second => [format!("{first} 1"), format!("{second} 2")],
            _ => [first, second],
        }
    }

    /// Whether a person plays the deck under test, and whether one plays against it. `people` is by seat.
    pub(crate) fn sides_with_a_person(&self, people: &[bool]) -> [bool; 2] {
        let mut sides = [false; 2];
        for (&team, &is_person) in self.pairings.teams().iter().zip(people) {
            sides[usize::from(team != TESTED_TEAM)] |= is_person;
        }
        sides
    }

    /// The first entry of a log. `people` says for each seat whether a person sits there.
    pub(crate) fn run_entry(&self, people: &[bool]) -> Entry {
        let settings = &self.plan().settings;
        let names = self.names();
        let has_person = self.sides_with_a_person(people);
        let agents = [settings.agent, settings.opposing_agent];
        let players = [0, 1].map(|side| Contestant {
            name: names[side].clone(),
            agent: if has_person[side] {
                "person".to_owned()
            } else {
                agents[side].to_string()
            },
        });
        Entry::Run {
            version: LOG_VERSION,
            game: self.pool.game().id.clone(),
            engine: ENGINE_VERSION,
            seed: settings.seed,
            players,
            cards: self.pairings.printed_cards(&self.pool),
        }
    }
}
