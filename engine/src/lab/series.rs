//! Single games of a study: finding one to look at.

use super::{Experiment, Plan, Settings, Study, compare::seats};
use crate::{
    Line, Unplayable,
    horus_heresy::{Table, log::Narrator, sitting::Sitting},
    run::Chance,
};
use muster_card_data::Deck;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// How long to look for a win or a loss.
const PATIENCE: Duration = Duration::from_secs(20);

/// Which game of a series to open. Games are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Sought {
    Game(u64),
    /// The first from this game on.
    Win(u64),
    Loss(u64),
}

/// The games of one pairing: every `stride`th from number `first`, of the seed in `settings`.
struct Series {
    label: String,
    study: Study<Deck>,
    settings: Settings,
    first: u64,
    stride: u64,
}

impl Plan {
    /// The pairings whose games can be replayed.
    pub fn pairings(&self) -> Vec<String> {
        self.series().into_iter().map(|series| series.label).collect()
    }

    fn series(&self) -> Vec<Series> {
        let of = |label, study| Series { label, study, settings: self.settings.clone(), first: 0, stride: 1 };
        let whole = |label| of(label, self.study.clone());
        let pair = |deck: &Deck, opponent: &Deck| {
            let study = Study::Sim { deck: deck.clone(), opponent: opponent.clone() };
            of(format!("{} against {}", deck.name, opponent.name), study)
        };
        let own_seed = |(mut series, offset): (Series, u64)| {
            series.settings.seed = series.settings.seed.wrapping_add(offset);
            series
        };
        // These studies have one seed, whose games go round the field.
        let in_turn = |deck: &Deck, field: &[Deck], games: u64| -> Vec<Series> {
            let (stride, settings) = (field.len() as u64, self.settings.clone());
            let settings = Settings { games: games.div_ceil(stride.max(1)), ..settings };
            let turn = |(opponent, first)| Series { first, stride, settings: settings.clone(), ..pair(deck, opponent) };
            field.iter().zip(0..).map(turn).collect()
        };
        match &self.study {
            Study::Sim { deck, opponent } => vec![pair(deck, opponent)],
            Study::Gauntlet { deck, field } => field.iter().map(|it| pair(deck, it)).zip(0..).map(own_seed).collect(),
            Study::Matrix { decks } => {
                let pairs =
                    decks.iter().zip(1..).flat_map(|(deck, next)| decks[next..].iter().map(|it| pair(deck, it)));
                pairs.zip(0..).map(own_seed).collect()
            }
            Study::Impact { deck, field } => in_turn(deck, field, self.settings.games),
            Study::Suggest { deck, field, .. } => in_turn(deck, field, 2 * self.settings.games),
            Study::Compare { deck, baseline, field } => {
                let roles = seats(&self.settings);
                let seated = [deck, baseline].into_iter().flat_map(|deck| roles.iter().map(move |&role| (deck, role)));
                let all = seated.flat_map(|(deck, role)| {
                    in_turn(deck, field, self.settings.games.div_ceil(roles.len() as u64)).into_iter().map(
                        move |mut series| {
                            series.settings.table = Table { role, ..series.settings.table };
                            series.label.extend(role.map(|role| format!(", as {role:?}").to_lowercase()));
                            series
                        },
                    )
                });
                all.collect()
            }
            Study::Goldfish { deck, .. } => vec![whole(deck.name.clone())],
            Study::Battle(battle) => vec![whole(format!("Battle at {}", battle.sector))],
        }
    }

    /// One game of one of the [`Self::pairings`], played to its end, and its number there. It is played by today's
    /// rules, so it is the game that was counted only if the plan [gives the same games](Self::gives_the_same_games).
    pub fn replay(&self, pairing: usize, sought: Sought) -> Result<(Sitting, u64), Unplayable> {
        let (experiment, index, number) = self.find(pairing, sought)?;
        Ok((Sitting::begin(&experiment, index, [false; 2])?, number))
    }

    /// The same in plain words, for a game that has no table.
    pub fn retell(&self, pairing: usize, sought: Sought) -> Result<Vec<Line>, Unplayable> {
        let ((experiment, index, number), mut narrator) = (self.find(pairing, sought)?, Narrator::new(None));
        narrator.hear(&experiment.run_entry([false; 2]));
        experiment.log_of(index, number, &mut Default::default()).iter().for_each(|entry| narrator.hear(entry));
        Ok(narrator.take())
    }

    /// The pairing by itself, the game's number among its seed's, and its number in the series.
    fn find(&self, pairing: usize, sought: Sought) -> Result<(Experiment, u64, u64), Unplayable> {
        let refuse = |fault: String| Unplayable(vec![fault]);
        if self.is_from_a_later_version() {
            return Err(refuse("these games were played by a later version of Muster; run the test again".to_owned()));
        }
        let series =
            self.series().into_iter().nth(pairing).ok_or_else(|| refuse("there is no such pairing".to_owned()))?;
        let (Settings { games, seed, .. }, agents) = (series.settings.clone(), series.settings.agents());
        let (start, winner) = match sought {
            Sought::Game(number) => (number, None),
            Sought::Win(start) => (start, Some(true)),
            Sought::Loss(start) => (start, Some(false)),
        };
        if !(1..=games).contains(&start) {
            return Err(refuse(format!("the games are numbered from 1 to {games}")));
        }
        let experiment = Experiment::new(Plan::new(&self.pool(), series.study, series.settings))?;
        let (index, started, mut last) = (|game: u64| series.first + series.stride * (game - 1), Instant::now(), start);
        let is_sought = |&game: &u64| {
            last = game;
            winner.is_none()
                || winner
                    == experiment.arenas.play(0, agents, Chance::of_game(seed, index(game)), &mut Default::default())
        };
        let found = (start..=games).take_while(|_| started.elapsed() < PATIENCE).find(is_sought);
        let wanted = if winner == Some(true) { "win" } else { "loss" };
        let game = found.ok_or_else(|| refuse(format!("there is no {wanted} among games {start} to {last}")))?;
        Ok((experiment, index(game), game))
    }
}
