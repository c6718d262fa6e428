//! No agent's choice depends on a card that it cannot see.

use super::{super::*, playthroughs::recorded_matchups, random_play::*};
use crate::{
    Agent,
    horus_heresy::{Matchup, cards::*},
    run::{Chance, Random},
};
use rand::{RngExt, SeedableRng, seq::SliceRandom};

/// Swaps each card in the enemy's hand or face down with one from their deck, and reorders both decks and all
/// shuffles to come. Returns whether any card changed places.
fn disguise(game: &mut Game, viewer: Player, random: &mut Random) -> bool {
    let enemy = !viewer;
    let unknown = game.unknown_to(viewer);
    let before = (game.hand, game.face_down);
    for card in (game.hand | game.face_down) & unknown {
        let place = random.random_range(0..game.decks[enemy].len().max(1));
        let Some(number) = game.decks[enemy]
            .get_mut(place)
            .filter(|number| unknown.contains(CardRef::new(enemy, **number)))
        else {
            continue;
        };
        let other = CardRef::new(enemy, std::mem::replace(number, card.number()));
        game.make_ready(Some(other).into());
        for zone in [&mut game.hand, &mut game.face_down]
            .into_iter()
            .chain(&mut game.sectors.0)
            .filter(|zone| zone.contains(card))
        {
            zone.remove(card);
            zone.insert(other);
        }
    }
    for player in Player::BOTH {
        game.decks[player].shuffle(random);
        game.shufflers[player] = Random::from_rng(random);
    }
    before != (game.hand, game.face_down)
}

/// Returns the number of decisions that were made twice with different hidden cards.
fn play_twice_over(matchup: &Matchup, agent: Agent, seed: u64) -> u32 {
    let mut chance = Chance::of_game(seed, 0);
    let mut game = <Game>::new(matchup, &mut chance, None);
    let mut random = chance.stream();
    let mut actions = Actions::new();
    let mut offered = Actions::new();
    let mut compared = 0;
    while let Some(player) = game.to_act() {
        let mut other = game.clone();
        let differs = disguise(&mut other, player, &mut random);
        other.list_actions(&mut offered);
        let applied = game.apply(&mut actions, |game, actions| {
            let choose = |game: &Game| agent.choose(game.view(player), actions, &mut random.clone());
            let choice = if actions.len() == 1 { 0 } else { choose(game) };
            // Some abilities can be played only if the enemy holds a card that fits, which gives that much away.
            if actions.len() > 1 && *offered == *actions {
                assert_eq!(
                    choice,
                    choose(&other),
                    "{agent} at {:?} among {actions:?}",
                    game.tasks.last()
                );
                assert_every_card_is_in_one_place(&game.redealt(player, &mut random));
                compared += u32::from(differs);
            }
            choice
        });
        applied.unwrap();
    }
    compared
}

#[test]
fn changing_hidden_cards_never_changes_the_heuristics_choice() {
    let matchups = (0..36)
        .map(|pair| samples(pair / 6, pair % 6))
        .chain(recorded_matchups().map(|(_, matchup)| matchup));
    assert!(
        matchups
            .zip(0..)
            .map(|(matchup, seed)| play_twice_over(&matchup, Agent::Heuristic, seed))
            .sum::<u32>()
            > 10_000
    );
}

#[test]
fn changing_hidden_cards_never_changes_the_searchs_choice() {
    let matchups = (0..3)
        .map(|deck| samples(deck, 5 - deck))
        .chain(recorded_matchups().skip(1).take(2).map(|(_, matchup)| matchup));
    assert!(
        matchups
            .zip(0..)
            .map(|(matchup, seed)| play_twice_over(&matchup, Agent::Search(1), seed))
            .sum::<u32>()
            > 500
    );
}
