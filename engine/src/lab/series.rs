//! Finds one game of a study, so that a player can look at it.

use super::{Experiment, Plan, Settings, Sought, Study, compare, field::games_of_pairings};
use crate::{
    Line, Unplayable,
    log::Narrator,
    map_game::{MapPlan, MapSeat},
    rules::TESTED_TEAM,
    run::Chance,
    table::GameRecord,
};
use muster_card_data::Deck;
use std::time::{Duration, Instant};

/// How long to look for a win or a loss.
const SEARCH_TIMEOUT: Duration = Duration::from_secs(20);

/// The games of one pairing: those at `turns` in every `period` games of the seed in `settings`.
struct Series {
    label: String,
    study: Study<Deck>,
    settings: Settings,
    turns: Vec<u64>,
    period: u64,
}

impl Series {
    /// The place among the seed's games, from 0, of the game that has this number in the series, from 1.
    fn index_of(&self, number: u64) -> u64 {
        let turns = self.turns.len() as u64;
        self.turns[((number - 1) % turns) as usize] + self.period * ((number - 1) / turns)
    }
}

struct FoundGame {
    /// Its pairing by itself.
    experiment: Experiment,
    /// Its place among the games of its seed, from 0.
    index: u64,
    /// Its number in its series, from 1.
    number: u64,
}

impl Plan {
    /// The pairings whose games can be replayed.
    pub fn pairings(&self) -> Vec<String> {
        self.series().into_iter().map(|series| series.label).collect()
    }

    fn series(&self) -> Vec<Series> {
        let of = |label, study| Series {
            label,
            study,
            settings: self.settings.clone(),
            turns: vec![0],
            period: 1,
        };
        let whole = |label| of(label, self.study.clone());
        let pair = |deck: &Deck, opponent: &Deck| {
            let study = Study::Sim {
                deck: deck.clone(),
                opponent: opponent.clone(),
            };
            of(format!("{} against {}", deck.name, opponent.name), study)
        };
        let own_seed = |(mut series, offset): (Series, u64)| {
            series.settings.seed = series.settings.seed.wrapping_add(offset);
            series
        };
        // These studies have one seed, whose games go round the field.
        let in_turn = |deck: &Deck, field: &[Deck], games: u64| -> Vec<Series> {
            let rotation = self.rotation();
            let period = rotation.period();
            let series = |(place, opponent)| {
                let turns = rotation.turns_of(place);
                let mut series = pair(deck, opponent);
                series.settings.games = games.div_ceil(period) * turns.len() as u64;
                Series {
                    turns,
                    period,
                    ..series
                }
            };
            field.iter().enumerate().map(series).collect()
        };
        match &self.study {
            Study::Sim { deck, opponent } => vec![pair(deck, opponent)],
            Study::Gauntlet { deck, field } => {
                let with_games = |(opponent, games)| {
                    let mut series = pair(deck, opponent);
                    series.settings.games = games;
                    series
                };
                let all = field.iter().zip(games_of_pairings(self, field.len())).map(with_games);
                all.zip(0..).map(own_seed).collect()
            }
            Study::Matrix { decks } => {
                let pairs = decks
                    .iter()
                    .zip(1..)
                    .flat_map(|(deck, next)| decks[next..].iter().map(|it| pair(deck, it)));
                pairs.zip(0..).map(own_seed).collect()
            }
            Study::Impact { deck, field } | Study::Explain { deck, field, .. } => {
                in_turn(deck, field, self.settings.games)
            }
            Study::Suggest { deck, field, .. } => in_turn(deck, field, 2 * self.settings.games),
            Study::Compare { deck, baseline, field } => {
                let roles = compare::roles(self);
                let games = self.settings.games.div_ceil(roles.len() as u64);
                let mut all = Vec::new();
                for version in [deck, baseline] {
                    for &role in &roles {
                        for mut series in in_turn(version, field, games) {
                            series.settings.table.role = role;
                            if let Some(role) = role {
                                series.label += &format!(", as {}", role.name());
                            }
                            all.push(series);
                        }
                    }
                }
                all
            }
            Study::Goldfish { deck, .. } => vec![whole(deck.name.clone())],
            Study::Battle(battle) => vec![whole(format!("Battle at {}", battle.sector))],
            Study::Build { .. } | Study::BuildField { .. } => Vec::new(),
        }
    }

    /// One game of one of the [`Self::pairings`], played to its end, and its number there. It is played by today's
    /// rules, so it is the game that was counted only if the plan [gives the same games](Self::gives_the_same_games).
    pub fn replay_game(&self, pairing: usize, sought: Sought) -> Result<(GameRecord, u64), Unplayable> {
        let found = self.find(pairing, sought)?;
        Ok((GameRecord::begin(found.experiment, found.index, &[])?, found.number))
    }

    /// As [`Self::replay_game`], for a game that is played on a map.
    #[doc(hidden)]
    pub fn replay_on_map(&self, pairing: usize, sought: Sought) -> Result<(MapPlan, u64), Unplayable> {
        let found = self.find(pairing, sought)?;
        let plan = found.experiment.plan();
        let Some((options, seat_count)) = plan.module().and_then(|module| module.on_map(plan)) else {
            return Err(Unplayable::because(format!(
                "{} is not played on a map",
                plan.game().name
            )));
        };
        let decks = plan.study.decks();
        let teams = found.experiment.pairings.teams();
        let seat = |seat: usize| MapSeat {
            agent: Some(plan.settings.agents().of(teams[seat])),
            deck: decks.get(seat).copied().cloned(),
        };
        let mut on_map = MapPlan::new(&plan.pool(), plan.settings.seed);
        on_map.seats = (0..seat_count).map(seat).collect();
        on_map.options = options;
        on_map.number = found.index;
        Ok((on_map, found.number))
    }

    /// The same game in plain words.
    pub fn retell(&self, pairing: usize, sought: Sought) -> Result<Vec<Line>, Unplayable> {
        let FoundGame {
            experiment,
            index,
            number,
        } = self.find(pairing, sought)?;
        let mut narrator = Narrator::new(None);
        narrator.hear(&experiment.run_entry(&[]));
        for entry in experiment.log_of(index, number, &mut Default::default()) {
            narrator.hear(&entry);
        }
        Ok(narrator.take())
    }

    fn find(&self, pairing: usize, sought: Sought) -> Result<FoundGame, Unplayable> {
        if self.is_from_a_later_version() {
            return Err(Unplayable::because(
                "these games were played by a later version of Muster; run the test again",
            ));
        }
        let Some(series) = self.series().into_iter().nth(pairing) else {
            return Err(Unplayable::because("there is no such pairing"));
        };
        let Settings { games, seed, .. } = series.settings;
        let agents = series.settings.agents();
        let (Sought::Game(start) | Sought::Win(start) | Sought::Loss(start)) = sought;
        if !(1..=games).contains(&start) {
            return Err(Unplayable::because(format!("the games are numbered from 1 to {games}")));
        }
        let experiment = Experiment::new(Plan::new(&self.pool(), series.study.clone(), series.settings.clone()))?;
        let started = Instant::now();
        let mut number = start;
        loop {
            let index = series.index_of(number);
            let winner = || {
                experiment
                    .pairings
                    .play(agents, Chance::of_game(seed, index))
                    .ending
                    .winner
            };
            let is_sought = match sought {
                Sought::Game(_) => true,
                Sought::Win(_) => winner() == Some(TESTED_TEAM),
                Sought::Loss(_) => winner().is_some_and(|team| team != TESTED_TEAM),
            };
            if is_sought {
                return Ok(FoundGame {
                    experiment,
                    index,
                    number,
                });
            }
            if number == games || started.elapsed() > SEARCH_TIMEOUT {
                let wanted = if matches!(sought, Sought::Win(_)) {
                    "win"
                } else {
                    "loss"
                };
                return Err(Unplayable::because(format!(
                    "there is no {wanted} among games {start} to {number}"
                )));
            }
            number += 1;
        }
    }
}
