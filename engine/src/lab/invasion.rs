//! Iron Sky in the lab: which studies it has, and the course of its games.

use super::{Bench, Caveats, Counts, Settings, Study, all_or_faults};
use crate::{
    Agent, Mean, Record, RunError, Share, Unplayable,
    horus_heresy::Table,
    iron_sky::{Faction, Options, Played, Setup, play},
    run::{Chance, Tally, slot},
    statistics::Samples,
};
use muster_card_data::{Deck, Pool};
use serde::{Deserialize, Serialize};

/// Many games of one pairing. In each pair, the side of the deck under test comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Invasion {
    #[serde(flatten)]
    pub overall: Record,
    pub faction: Faction,
    /// Victory Points at the end.
    pub points: [Mean; 2],
    pub rounds: Vec<Round>,
    /// The share of games won by the end of each round.
    pub won_by_turn: Vec<f64>,
    /// Choices among two or more actions, by all players.
    pub decisions: u64,
    #[serde(flatten)]
    pub caveats: Caveats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Round {
    /// The games that lasted into it.
    pub games: u64,
    /// What would be scored if they ended after it.
    pub points: [Mean; 2],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Course {
    /// By round, then by side.
    standings: Vec<Vec<Samples>>,
    endings: Vec<Samples>,
    wins_by_round: Vec<u64>,
    decisions: u64,
}

impl Tally for Course {
    fn absorb(&mut self, other: Self) {
        self.standings.absorb(other.standings);
        self.endings.absorb(other.endings);
        self.wins_by_round.absorb(other.wins_by_round);
        self.decisions += other.decisions;
    }
}

/// In the order in which each study expects its pairings.
pub(super) fn setups(
    pool: &Pool,
    study: &Study<Deck>,
    settings: &Settings,
    options: Options,
) -> Result<Vec<Setup>, Unplayable> {
    let refuse = |fault: &str| Err(Unplayable(vec![fault.to_owned()]));
    if settings.table != Table::default() {
        return refuse("Iron Sky has no planets or roles");
    }
    if [settings.agent, settings.opposing_agent].iter().any(|it| !matches!(it, Agent::Random | Agent::Heuristic)) {
        return refuse("the agents for Iron Sky are random and heuristic");
    }
    let (decks, field): (Vec<&Deck>, Vec<Option<&Deck>>) = match study {
        Study::Sim { deck, opponent } => (vec![deck], vec![Some(opponent)]),
        Study::Goldfish { deck, dummy: None } => (vec![deck], vec![None]),
        Study::Gauntlet { deck, field } => (vec![deck], field.iter().map(Some).collect()),
        Study::Compare { deck, baseline, field } => (vec![baseline, deck], field.iter().map(Some).collect()),
        _ => return refuse("the tests for Iron Sky are sim, gauntlet, compare, and goldfish against nobody"),
    };
    all_or_faults(decks.into_iter().flat_map(|deck| field.iter().map(move |&it| Setup::new(pool, deck, it, options))))
}

pub(super) fn note(game: &Played, counts: &mut Counts) {
    let record = |sums: &mut Vec<Samples>, points: &[i32; 2]| {
        (0..2).for_each(|side| slot(sums, side).record(points[side].into()))
    };
    slot(&mut counts.records, 0).note_outcome(game.won);
    let course = &mut counts.course;
    game.points.iter().enumerate().for_each(|(round, points)| record(slot(&mut course.standings, round), points));
    game.points.last().into_iter().for_each(|points| record(&mut course.endings, points));
    *slot(&mut course.wins_by_round, game.points.len() - 1) += u64::from(game.won == Some(true));
    course.decisions += game.decisions;
}

pub(super) fn run(bench: &Bench, setup: &Setup) -> Result<Counts, RunError> {
    let (settings, games) = (bench.settings, bench.shard.of(0..bench.settings.games));
    bench.runner.expect(games.end - games.start);
    bench.runner.run(games, |game, counts: &mut Counts| {
        bench.runner.count_game();
        note(&play(setup, settings.agents(), Chance::of_game(settings.seed, game), false), counts);
    })
}

pub(super) fn conclude(counts: &Counts, setup: &Setup, caveats: Caveats) -> Invasion {
    let (overall, course) = (counts.record(0).overall(), &counts.course);
    let side = |sums: &[Samples], side: usize| sums.get(side).copied().unwrap_or_default();
    let means = |sums: &[Samples]| [0, 1].map(|it| side(sums, it).mean());
    let won_by = |rounds| Share::of(course.wins_by_round[..rounds].iter().sum(), overall.games).share;
    Invasion {
        overall,
        faction: setup.tested,
        points: means(&course.endings),
        rounds: course.standings.iter().map(|sums| Round { games: side(sums, 0).count, points: means(sums) }).collect(),
        won_by_turn: (1..=course.wins_by_round.len()).map(won_by).collect(),
        decisions: course.decisions,
        caveats,
    }
}
