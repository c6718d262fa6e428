//! Writing games down.

use super::{Counts, ENGINE_VERSION, Experiment, Findings, Study, invasion};
use crate::{
    RunError, Runner,
    horus_heresy::{
        log::{Contestant, Entry, LOG_VERSION},
        sitting::Host,
    },
    iron_sky,
    run::{Chance, Tally, slot},
};

/// Games whose logs are held in memory at once.
const BATCH: u64 = 64;

/// Games' logs, each with its number, and what the games came to.
#[derive(Default)]
struct Logged(Vec<(u64, Vec<Entry>)>, Counts);

impl Tally for Logged {
    fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
        self.1.absorb(other.1);
    }
}

impl Experiment {
    /// Runs a plain simulation, and hands its log to `write` a game at a time, in order.
    pub fn run_logged(
        &self,
        runner: &Runner,
        mut write: impl FnMut(&[Entry]) -> std::io::Result<()>,
    ) -> Result<Findings, RunError> {
        if !matches!(self.plan.study, Study::Sim { .. }) {
            return Err(RunError::Log("only a plain simulation has one".to_owned()));
        }
        let (games, mut total) = (self.plan.settings.games, Counts::default());
        let mut write = |entries: &[Entry]| write(entries).map_err(|error| RunError::Log(error.to_string()));
        runner.expect(games);
        write(&[self.run_entry([false; 2])])?;
        for start in (0..games).step_by(BATCH as usize) {
            let Logged(mut logs, counts) =
                runner.run(start..games.min(start + BATCH), |number, logged: &mut Logged| {
                    runner.count_game();
                    let entries = self.log_of(number, number + 1, &mut logged.1);
                    logged.0.push((number, entries));
                })?;
            logs.sort_by_key(|(number, _)| *number);
            logs.iter().try_for_each(|(_, entries)| write(entries))?;
            total.absorb(counts);
        }
        self.conclude([total])
    }

    /// Plays the seed's game `index` and counts it. The log calls it game `number`.
    pub(super) fn log_of(&self, index: u64, number: u64, counts: &mut Counts) -> Vec<Entry> {
        let (settings, mut entries) = (&self.plan.settings, vec![Entry::Game { number }]);
        if let Some(setup) = self.invasion() {
            let game = iron_sky::play(setup, settings.agents(), Chance::of_game(settings.seed, index), true);
            invasion::note(&game, counts);
            entries.extend(game.log.into_iter().map(Entry::Line));
            entries.push(Entry::End { winner: game.won.map(|won| u8::from(!won)) });
        } else {
            let (ending, played) = Host::log_of(self, index);
            slot(&mut counts.records, 0).note(&ending);
            entries.extend(played);
        }
        entries
    }

    /// The two sides of a plan for one pairing.
    pub(crate) fn names(&self) -> [String; 2] {
        let study = &self.plan.study;
        let [first, second] = [0, 1].map(|seat| study.decks().get(seat).map_or("Nobody", |deck| &deck.name).to_owned());
        match study {
            Study::Goldfish { dummy: Some(_), .. } => [first, "Dummy".to_owned()],
            _ if first == second => [format!("{first} 1"), format!("{second} 2")],
            _ => [first, second],
        }
    }

    /// The first line of a log.
    pub(crate) fn run_entry(&self, people: [bool; 2]) -> Entry {
        let (settings, names) = (&self.plan.settings, self.names());
        let players = [0, 1].map(|seat| Contestant {
            name: names[seat].clone(),
            agent: if people[seat] { "person".to_owned() } else { settings.agents()[seat].to_string() },
        });
        let (game, cards) = (self.pool.game().id.clone(), self.printed_cards());
        Entry::Run { version: LOG_VERSION, game, engine: ENGINE_VERSION, seed: settings.seed, players, cards }
    }
}
