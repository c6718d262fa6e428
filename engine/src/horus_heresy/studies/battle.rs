//! One battle fought many times: who takes the sector, and which cards live to see it.

use super::Context;
use crate::{
    Mean, RunError, Share,
    horus_heresy::{
        Matchup,
        cards::{CardRef, Player},
        interface::{Watcher, play},
        rules::Game,
    },
    lab::{BattleOdds, Caveats, Counts, Survival},
};
use muster_card_data::Pool;

/// The copies of each card that starts at the sector.
fn squads(matchup: &Matchup) -> Vec<Vec<CardRef>> {
    let placed = matchup
        .lone_battle
        .as_ref()
        .map(|battle| battle.placed)
        .unwrap_or_default();
    let cards: Vec<CardRef> = Player::BOTH.into_iter().flat_map(|player| placed.of(player)).collect();
    let kind = |card: CardRef| (card.owner(), matchup.face(card).id);
    cards
        .chunk_by(|&one, &other| kind(one) == kind(other))
        .map(<[_]>::to_vec)
        .collect()
}

struct SurvivorCounter<'a> {
    squads: &'a [Vec<CardRef>],
    counts: &'a mut Counts,
}

impl Watcher for SurvivorCounter<'_> {
    fn see<const W: usize>(&mut self, game: &mut Game<W>) {
        if game.outcome().is_some() {
            let survivors = game.take_card_usage().survivors;
            for (index, squad) in self.squads.iter().enumerate() {
                let left = squad.iter().filter(|&&card| survivors.contains(card)).count();
                self.counts.add_sample(index, left as i64);
            }
        }
    }
}

pub(super) fn run(context: &Context) -> Result<Counts, RunError> {
    let matchup = &context.pairings[0];
    let squads = squads(matchup);
    context.for_each_game(|chance, counts| {
        let game = play(
            matchup,
            context.settings().agents(),
            chance,
            &mut SurvivorCounter {
                squads: &squads,
                counts,
            },
        );
        counts.add_game(0, &game);
    })
}

pub(super) fn conclude(counts: &Counts, pool: &Pool, matchup: &Matchup, caveats: Caveats) -> BattleOdds {
    let overall = counts.record(0).overall();
    let survival = |(index, squad): (usize, &Vec<CardRef>)| {
        // Copies share their fate to some degree, so a battle counts as one trial, not as one for each.
        let Mean { mean, .. } = counts.samples(index).mean();
        let share = mean / squad.len() as f64;
        let chance = Share {
            share,
            ..Share::of((share * overall.games as f64).round() as u64, overall.games)
        };
        let name = pool.get(matchup.card_id(squad[0]))?.name.clone();
        Some(Survival {
            name,
            is_opponents: squad[0].owner() == Player::Second,
            copies: squad.len() as u32,
            chance,
        })
    };
    BattleOdds {
        overall,
        cards: squads(matchup).iter().enumerate().filter_map(survival).collect(),
        caveats,
    }
}
