//! How fast a deck wins when nothing fights back.

use super::Context;
use crate::{
    RunError, Share,
    horus_heresy::{
        Goldfish, GoldfishSector, GoldfishTurn, Matchup,
        cards::Player,
        interface::{Watcher, play},
        rules::{Decision, Game, LAST_TURN, SectorRef, View},
    },
    lab::{Counts, Limits},
    rules::Agents,
    tally::{Samples, Tally, slot},
};
use muster_card_data::language::tree::Stat;
use serde::{Deserialize, Serialize};

const TURNS: usize = LAST_TURN as usize;
/// Reports cover at least the turns of a regular game.
const LEAST_TURNS: usize = 4;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GoldfishCounts {
    wins: [u64; TURNS],
    flags: [Samples; TURNS],
    firepower: [Samples; TURNS],
    planets: Vec<PlanetCounts>,
    limits: Limits,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct PlanetCounts {
    games: u64,
    /// By sector, then by the turn on which the requirement was first met.
    first_met: [[u64; TURNS]; 3],
}

impl Tally for GoldfishCounts {
    fn absorb(&mut self, other: Self) {
        self.wins.absorb(other.wins);
        self.flags.absorb(other.flags);
        self.firepower.absorb(other.firepower);
        self.planets.absorb(other.planets);
        self.limits.absorb(other.limits);
    }
}

impl Tally for PlanetCounts {
    fn absorb(&mut self, other: Self) {
        self.games += other.games;
        self.first_met.absorb(other.first_met);
    }
}

/// Follows one game.
struct GoldfishWatcher<'c> {
    counts: &'c mut GoldfishCounts,
    turn: u8,
    planet: usize,
    first_met: [Option<u8>; 3],
}

impl Watcher for GoldfishWatcher<'_> {
    fn observe<const W: usize>(&mut self, game: &mut Game<W>) {
        let view = game.view(Player::First);
        if game.outcome().is_none() && !matches!(view.decision(), Decision::Battle) {
            return;
        }
        self.planet = game.planet_number();
        // A sector taken with the help of events has had its requirement met too.
        for sector in SectorRef::ALL
            .into_iter()
            .filter(|&sector| view.taken_by(sector) == Some(view.me))
        {
            self.first_met[sector as usize].get_or_insert(self.turn);
        }
        if view.turn() > self.turn && game.outcome().is_none() {
            self.after_deployment(view);
        }
    }
}

impl GoldfishWatcher<'_> {
    fn after_deployment<const W: usize>(&mut self, view: View<W>) {
        self.turn = view.turn();
        let totals = |stat| -> [i64; 3] { SectorRef::ALL.map(|sector| view.total_at(sector, stat).into()) };
        let flags = totals(Stat::Flags);
        let turn = usize::from(self.turn - 1);
        self.counts.flags[turn].record(flags.iter().sum());
        self.counts.firepower[turn].record(totals(Stat::Firepower).iter().sum());
        for (index, sector) in view.planet().sectors.iter().enumerate() {
            if view.taken_by(SectorRef::ALL[index]).is_none() && flags[index] >= sector.requirement.into() {
                self.first_met[index].get_or_insert(self.turn);
            }
        }
    }
}

pub(super) fn run(context: &Context) -> Result<Counts, RunError> {
    let agents = Agents::both(context.settings().agent);
    context.for_each_game(|chance, counts| {
        let mut watch = GoldfishWatcher {
            counts: slot(&mut counts.goldfish, 0),
            turn: 0,
            planet: 0,
            first_met: [None; 3],
        };
        let game = play(&context.pairings[0], agents, chance, &mut watch);
        let GoldfishWatcher {
            counts,
            planet,
            first_met,
            ..
        } = watch;
        counts.wins[usize::from(game.ending.turn - 1)] += game.wins() as u64;
        counts.limits.absorb(game.ending.limits);
        let planet = slot(&mut counts.planets, planet);
        planet.games += 1;
        for (by_turn, first_turn) in planet.first_met.iter_mut().zip(first_met) {
            if let Some(turn) = first_turn {
                by_turn[usize::from(turn - 1)] += 1;
            }
        }
    })
}

pub(super) fn conclude(counts: &Counts, matchup: &Matchup) -> Goldfish {
    let counts = counts.goldfish.first().cloned().unwrap_or_default();
    let games = counts.planets.iter().map(|planet| planet.games).sum();
    let length = counts
        .flags
        .iter()
        .rposition(|turn| turn.count > 0)
        .map_or(0, |last| last + 1)
        .max(LEAST_TURNS);
    let cumulative = |by_turn: &[u64], games| {
        (1..=length)
            .map(|turns| Share::of(by_turn[..turns].iter().sum(), games))
            .collect::<Vec<_>>()
    };
    let mean = |samples: Samples| (samples.count > 0).then(|| samples.mean());
    let won = cumulative(&counts.wins, games);
    let turns = won.iter().enumerate().map(|(index, &won)| GoldfishTurn {
        turn: index as u8 + 1,
        games: counts.flags[index].count,
        won,
        flags: mean(counts.flags[index]),
        firepower: mean(counts.firepower[index]),
    });
    let played = matchup
        .planets
        .iter()
        .zip(&counts.planets)
        .filter(|(_, counts)| counts.games > 0);
    let sectors = played.flat_map(|(planet, counts)| {
        planet
            .sectors
            .iter()
            .zip(&counts.first_met)
            .map(|(sector, first_met)| GoldfishSector {
                planet: planet.name.clone(),
                name: sector.name.clone(),
                requirement: sector.requirement,
                games: counts.games,
                met_by_turn: cumulative(first_met, counts.games),
            })
    });
    Goldfish {
        games,
        won_by_turn: won.iter().map(|won| won.share).collect(),
        turns: turns.collect(),
        sectors: sectors.collect(),
        limits_reached: counts.limits,
        ignored_abilities: matchup.ignored.clone(),
    }
}
