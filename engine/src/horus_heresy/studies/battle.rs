//! Plays one battle many times, and counts who takes the sector and which cards survive.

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
fn copy_groups(matchup: &Matchup) -> Vec<Vec<CardRef>> {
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
    copy_groups: &'a [Vec<CardRef>],
    counts: &'a mut Counts,
}

impl Watcher for SurvivorCounter<'_> {
    fn observe<const W: usize>(&mut self, game: &mut Game<W>) {
        if game.outcome().is_some() {
            let survivors = game.take_card_usage().survivors;
            for (index, copy_group) in self.copy_groups.iter().enumerate() {
                let left = copy_group.iter().filter(|&&card| survivors.contains(card)).count();
                self.counts.add_sample(index, left as i64);
            }
        }
    }
}

pub(super) fn run(context: &Context) -> Result<Counts, RunError> {
    let matchup = &context.pairings[0];
    let copy_groups = copy_groups(matchup);
    context.for_each_game(|chance, counts| {
        let game = play(
            matchup,
            context.settings().agents(),
            chance,
            &mut SurvivorCounter {
                copy_groups: &copy_groups,
                counts,
            },
        );
        counts.add_game(0, &game);
    })
}

pub(super) fn conclude(counts: &Counts, pool: &Pool, matchup: &Matchup, caveats: Caveats) -> BattleOdds {
    let overall = counts.record(0).overall();
    let survival = |(index, copy_group): (usize, &Vec<CardRef>)| {
        // Copies share their fate to some degree, so a battle counts as one trial, not as one for each.
        let Mean { mean, .. } = counts.samples(index).mean();
        let share = mean / copy_group.len() as f64;
        let chance = Share {
            share,
            ..Share::of((share * overall.games as f64).round() as u64, overall.games)
        };
        let name = pool.get(matchup.card_id(copy_group[0]))?.name.clone();
        Some(Survival {
            name,
            is_opponents: copy_group[0].owner() == Player::Second,
            copies: copy_group.len() as u32,
            chance,
        })
    };
    BattleOdds {
        overall,
        cards: copy_groups(matchup).iter().enumerate().filter_map(survival).collect(),
        caveats,
    }
}
