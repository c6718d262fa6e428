//! Iron Sky in the lab: how its decks are paired, and the points that a simulation reports for each round.

use super::{Faction, IronSky, IronSkyReport, OptionalRule, Options, Round, Setup, interface::PASSIVE};
use crate::{
    RunError, Share, Unplayable,
    lab::{
        Caveats, Counts, Experiment, Findings, Opponent, Plan, Reading, RunContext, Seating, Studies, StudyKind,
        studies,
    },
    log::EventLog,
    rules::{self, Agents},
    run::Chance,
    tally::{Samples, Tally, slot},
};
use muster_card_data::{Deck, Pool};
use serde::{Deserialize, Serialize};

impl Studies for IronSky {
    const VERSION: u32 = 1;

    fn pair(pool: &Pool, seating: &Seating, _: &Reading) -> Result<Setup, Unplayable> {
        let opponent = match seating.opponent {
            Opponent::Deck(deck) => Some(deck),
            Opponent::Nobody | Opponent::Dummy(_) => None,
        };
        Setup::new(
            pool,
            seating.deck,
            opponent,
            seating.options.unwrap_or_else(|| Options::usual_for(seating.deck)),
        )
    }

    fn usual_options(deck: &Deck) -> Option<Options> {
        Some(Options::usual_for(deck))
    }

    /// A deck meets only those of the other faction.
    fn can_meet(pool: &Pool, deck: &Deck, other: &Deck) -> bool {
        Faction::of(pool, deck) != Faction::of(pool, other)
    }

    fn caveats(setup: &Setup) -> Caveats {
        Caveats {
            practice_data: setup.practice.clone(),
            ..Caveats::default()
        }
    }

    fn on_map(plan: &Plan) -> Option<(Vec<String>, usize)> {
        let options = plan.settings.options?;
        let rules = OptionalRule::all().filter(|&rule| options.has(rule));
        let mut keys: Vec<String> = rules.map(|rule| rule.to_string()).collect();
        if plan.study.kind() == StudyKind::Goldfish {
            keys.push(PASSIVE.to_owned());
        }
        Some((keys, options.players as usize))
    }

    fn play_logged(setup: &Setup, agents: Agents, chance: Chance, log: &EventLog, counts: &mut Counts) {
        play_and_count_rounds(setup, agents, chance, Some(log), counts);
    }

    fn run_shard(context: &RunContext<Self>) -> Result<Counts, RunError> {
        if !reports_rounds(context.experiment) {
            return studies::run_shared_study(context);
        }
        let agents = context.settings().agents();
        context
            .for_each_game(|chance, counts| play_and_count_rounds(&context.pairings[0], agents, chance, None, counts))
    }

    fn conclude(experiment: &Experiment, setups: &[Setup], counts: &Counts) -> Result<Findings, RunError> {
        if !reports_rounds(experiment) {
            return studies::conclude_shared_study(experiment, counts);
        }
        Ok(Findings::Invasion(report(counts, &setups[0], experiment.caveats(&[]))))
    }
}

fn reports_rounds(experiment: &Experiment) -> bool {
    matches!(experiment.plan().study.kind(), StudyKind::Sim | StudyKind::Goldfish)
}

/// How the points stood as games went on. In each pair, the side of the deck under test comes first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RoundCounts {
    /// By round, then by side.
    standings: Vec<Vec<Samples>>,
    endings: Vec<Samples>,
    wins_by_round: Vec<u64>,
    decisions: u64,
}

impl Tally for RoundCounts {
    fn absorb(&mut self, other: Self) {
        self.standings.absorb(other.standings);
        self.endings.absorb(other.endings);
        self.wins_by_round.absorb(other.wins_by_round);
        self.decisions += other.decisions;
    }
}

fn play_and_count_rounds(setup: &Setup, agents: Agents, chance: Chance, log: Option<&EventLog>, counts: &mut Counts) {
    let mut standings = Vec::new();
    let game = rules::play::<IronSky>(setup, agents, chance, log, |game| {
        if game.to_act().is_none() {
            standings = game.standings().to_vec();
        }
    });
    counts.add_game(0, &game);
    let record = |sums: &mut Vec<Samples>, points: &[i32; 2]| {
        for faction in Faction::BOTH {
            slot(sums, setup.team_number(faction).into()).record(points[faction as usize].into());
        }
    };
    let rounds = &mut counts.rounds;
    for (round, points) in standings.iter().enumerate() {
        record(slot(&mut rounds.standings, round), points);
    }
    if let Some(points) = standings.last() {
        record(&mut rounds.endings, points);
    }
    *slot(&mut rounds.wins_by_round, standings.len() - 1) += game.wins() as u64;
    rounds.decisions += game.decisions;
}

fn report(counts: &Counts, setup: &Setup, caveats: Caveats) -> IronSkyReport {
    let overall = counts.record(0).overall();
    let rounds = &counts.rounds;
    let of_side = |sums: &[Samples], side: usize| sums.get(side).copied().unwrap_or_default();
    let means = |sums: &[Samples]| [0, 1].map(|side| of_side(sums, side).mean());
    let won_by = |round| Share::of(rounds.wins_by_round[..round].iter().sum(), overall.games).share;
    IronSkyReport {
        overall,
        faction: setup.tested,
        points: means(&rounds.endings),
        rounds: rounds
            .standings
            .iter()
            .map(|sums| Round {
                games: of_side(sums, 0).count,
                points: means(sums),
            })
            .collect(),
        won_by_turn: (1..=rounds.wins_by_round.len()).map(won_by).collect(),
        decisions: rounds.decisions,
        caveats,
    }
}
