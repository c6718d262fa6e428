//! A player that looks ahead: it deals the hidden cards afresh, tries each of the likeliest actions, lets the heuristic
//! play on for both sides, and takes the action that does best over many deals.
//!
//! It plays its trials out, and builds no tree, because information-set MCTS won far fewer games in the same time.

use super::{Agent, heuristic, place_of};
use crate::{
    horus_heresy::{
        cards::Player,
        rules::{Action, Actions, Decision, Game, Outcome, SectorRef, View},
    },
    run::{Random, is_game_unwanted},
};
use arrayvec::ArrayVec;
use rand::SeedableRng;

const MAX_CANDIDATES: usize = 6;
/// The deals that each candidate gets before any is dropped.
const BATCH: u32 = 6;
/// A candidate is dropped once it trails the leader by this many standard errors.
const DROP_STANDARD_ERRORS: f32 = 1.5;
/// The heuristic's own choice is given this much more in all, in games won, so that noise does not overrule it.
const HEURISTIC_BONUS: f32 = 0.5;

#[derive(Clone, Copy)]
struct Candidate {
    place: usize,
    total: f32,
    /// Its results in this batch of deals.
    batch: [f32; BATCH as usize],
    /// The squares of its differences from the leader, summed over all deals.
    spread: f32,
}

pub fn choose<const W: usize>(view: View<W>, actions: &[Action], iterations: u32, random: &mut Random) -> usize {
    let mut candidates = candidates(view, actions);
    let mut spent = 0;
    let mut room = Actions::new();
    candidates[0].total = HEURISTIC_BONUS;
    while candidates.len() > 1 && spent < iterations && !is_game_unwanted() {
        for deal in 0..BATCH as usize {
            let game = view.redealt(random);
            let stream = Random::from_rng(random);
            for candidate in &mut candidates {
                candidate.batch[deal] =
                    roll_out(game.clone(), view, actions[candidate.place], &mut room, stream.clone());
                candidate.total += candidate.batch[deal];
            }
        }
        spent += BATCH * candidates.len() as u32;
        candidates.sort_by(|a, b| b.total.total_cmp(&a.total));
        let leader = candidates[0];
        candidates.retain(|candidate| {
            candidate.spread += leader
                .batch
                .iter()
                .zip(candidate.batch)
                .map(|(best, own)| (best - own).powi(2))
                .sum::<f32>();
            leader.total - candidate.total <= DROP_STANDARD_ERRORS * candidate.spread.sqrt()
        });
    }
    candidates[0].place
}

/// The chance of winning after each of `tried`, as `deals` trials of each estimate it.
pub fn estimates<const W: usize>(view: View<W>, tried: &[Action], deals: u32, random: &mut Random) -> Vec<f32> {
    let mut chances = vec![0.0; tried.len()];
    let mut room = Actions::new();
    for _ in 0..deals {
        let game = view.redealt(random);
        let stream = Random::from_rng(random);
        for (chance, &action) in chances.iter_mut().zip(tried) {
            *chance += roll_out(game.clone(), view, action, &mut room, stream.clone()) / deals as f32;
        }
    }
    chances
}

/// The places of the actions that are worth trying.
pub fn likeliest<const W: usize>(view: View<W>, actions: &[Action]) -> Vec<usize> {
    candidates(view, actions)
        .iter()
        .map(|candidate| candidate.place)
        .collect()
}

/// The heuristic's choice, and then the next best that differ from it.
fn candidates<const W: usize>(view: View<W>, actions: &[Action]) -> ArrayVec<Candidate, MAX_CANDIDATES> {
    let mut places = vec![heuristic::choose(view, actions)];
    match (view.decision(), actions[places[0]]) {
        (Decision::Order | Decision::NextCard, _) => {}
        (_, Action::Deploy(card, _)) => places.extend(
            SectorRef::ALL
                .into_iter()
                .filter_map(|to| place_of(Action::Deploy(card, to), actions)),
        ),
        _ => {
            let mut scored = Vec::new();
            heuristic::score(view, actions, |place, score| scored.push((place, score)));
            scored.sort_by(|a, b| b.1.total_cmp(&a.1));
            places.extend(
                scored
                    .into_iter()
                    .filter(|&(place, _)| actions[place] != Action::Withdraw)
                    .map(|(place, _)| place),
            );
        }
    }
    let mut candidates = ArrayVec::<Candidate, MAX_CANDIDATES>::new();
    for place in places {
        if !candidates.is_full()
            && candidates
                .iter()
                .all(|known| !are_alike(view, actions[known.place], actions[place]))
        {
            candidates.push(Candidate {
                place,
                total: 0.0,
                batch: [0.0; BATCH as usize],
                spread: 0.0,
            });
        }
    }
    candidates
}

/// Whether two actions differ only in which copy of a card they use.
fn are_alike<const W: usize>(view: View<W>, one: Action, other: Action) -> bool {
    match (one, other) {
        (Action::Shoot(a), Action::Shoot(b))
        | (Action::Charge(a), Action::Charge(b))
        | (Action::Assault(a), Action::Assault(b))
        | (Action::Choose(a), Action::Choose(b)) => view.are_identical_copies(a, b),
        (Action::Play(a), Action::Play(b)) => {
            a.script == b.script && a.card.zip(b.card).is_none_or(|(a, b)| view.are_identical_copies(a, b))
        }
        _ => one == other,
    }
}

/// Plays to the end of this battle, or of this turn if the choice comes before its battles. Returns my chance of
/// winning from there.
fn roll_out<const W: usize>(
    mut game: Game<W>,
    view: View<W>,
    first: Action,
    actions: &mut Actions,
    mut random: Random,
) -> f32 {
    let turn = view.turn().max(1);
    let ends_with_battle = view.is_fighting();
    // What an enemy's hidden cards allow may differ from deal to deal.
    let mut applied = game.apply(actions, |_, legal| place_of(first, legal).unwrap_or(0));
    while applied.is_ok()
        && let Some(player) = game.to_act()
        && game.turn() <= turn
        && !(ends_with_battle && matches!(game.view(player).decision(), Decision::Battle))
    {
        applied = game.apply(actions, |game, legal| {
            if legal.len() == 1 {
                0
            } else {
                Agent::Heuristic.choose(game.view(player), legal, &mut random)
            }
        });
    }
    winning_chance(&game, view.me)
}

fn winning_chance<const W: usize>(game: &Game<W>, me: Player) -> f32 {
    const SECTOR: f32 = 0.55;
    const STANDING: f32 = 0.2;
    match game.outcome() {
        Some(Outcome::Won(winner)) => f32::from(winner == me),
        Some(Outcome::Draw) => 0.5,
        None => {
            let sectors = |player| {
                SectorRef::ALL
                    .into_iter()
                    .filter(|&sector| game.view(me).taken_by(sector) == Some(player))
                    .count() as f32
            };
            let standing = heuristic::standing(game.view(me)) - heuristic::standing(game.view(!me));
            heuristic::likelihood(SECTOR * (sectors(me) - sectors(!me)) + STANDING * standing)
        }
    }
}
