//! One battle fought many times: who takes the sector, and which cards live to see it.

use super::{Bench, Caveats, Counts};
use crate::{
    Mean, Record, RunError, Share,
    horus_heresy::{
        Matchup,
        agents::Watcher,
        cards::{CardRef, Player},
        rules::Game,
    },
    run::slot,
};
use muster_card_data::Pool;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Survival {
    pub name: String,
    pub is_opponents: bool,
    pub copies: u32,
    /// That any one copy is still in play when flags are counted.
    pub chance: Share,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BattleOdds {
    /// A win is taking the sector, and a draw is a battle in which nobody does.
    #[serde(flatten)]
    pub overall: Record,
    pub cards: Vec<Survival>,
    #[serde(flatten)]
    pub caveats: Caveats,
}

/// The copies of each card that starts at the sector.
fn squads(matchup: &Matchup) -> Vec<Vec<CardRef>> {
    let placed = matchup.lone_battle.as_ref().map(|battle| battle.placed).unwrap_or_default();
    let cards: Vec<CardRef> = Player::BOTH.into_iter().flat_map(|player| placed.of(player)).collect();
    let kind = |card: CardRef| (card.owner(), matchup.face(card).id);
    cards.chunk_by(|&one, &other| kind(one) == kind(other)).map(<[_]>::to_vec).collect()
}

struct Muster<'a> {
    squads: &'a [Vec<CardRef>],
    counts: &'a mut Counts,
}

impl Watcher for Muster<'_> {
    fn see<const W: usize>(&mut self, game: &mut Game<W>) {
        if game.outcome().is_some() {
            let survivors = game.take_journal().survivors;
            for (index, squad) in self.squads.iter().enumerate() {
                let left = squad.iter().filter(|&&card| survivors.contains(card)).count();
                slot(&mut self.counts.samples, index).record(left as i64);
            }
        }
    }
}

pub(super) fn run(bench: &Bench) -> Result<Counts, RunError> {
    let (squads, games) = (squads(&bench.arenas.matchups()[0]), bench.shard.of(0..bench.settings.games));
    bench.runner.expect(games.end - games.start);
    bench.runner.run(games, |game, counts: &mut Counts| {
        let ending = bench.play(&bench.arenas.matchups()[0], 0, game, &mut Muster { squads: &squads, counts });
        slot(&mut counts.records, 0).note(&ending);
    })
}

pub(super) fn conclude(counts: &Counts, pool: &Pool, matchup: &Matchup, caveats: Caveats) -> BattleOdds {
    let overall = counts.record(0).overall();
    let survival = |(index, squad): (usize, &Vec<CardRef>)| {
        // Copies share their fate to some degree, so a battle counts as one trial, not as one for each.
        let Mean { mean, .. } = counts.samples(index).mean();
        let share = mean / squad.len() as f64;
        let chance = Share { share, ..Share::of((share * overall.games as f64).round() as u64, overall.games) };
        let name = pool.get(matchup.card_id(squad[0]))?.name.clone();
        Some(Survival { name, is_opponents: squad[0].owner() == Player::Second, copies: squad.len() as u32, chance })
    };
    BattleOdds { overall, cards: squads(matchup).iter().enumerate().filter_map(survival).collect(), caveats }
}
