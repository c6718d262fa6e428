//! With cards that have no text, the rules list just the actions that the rulebook allows: none more and none fewer.

use super::{
    super::{task::Task, *},
    scene::{SECTORS, pool_of},
};
use crate::{
    horus_heresy::{Matchup, Table},
    lab::Opponent,
    run::Chance,
};
use muster_card_data::{
    Deck, DeckEntry, GameId,
    language::tree::{Kind, Position, Stat},
};
use rand::RngExt;

const CARDS: [&str; 5] = [
    "Slow|firepower 2|assault 2|speed 1|armor 3|flags 1|die 2",
    "Middling|firepower 1|assault 3|speed 2|armor 2|flags 1|die 3",
    "Fast|firepower 1|assault 1|speed 3|armor 2|die 4",
    "Depot|type asset|armor 2|flags 1|die 5",
    "Barge|type ship|die 6",
];

/// The rulebook's actions for the decision at hand, stated apart from the code that lists them.
fn by_the_rulebook(game: &Game, player: Player) -> Option<Vec<Action>> {
    let at_battle = game.sectors[game.battle.sector];
    let is = |card, kind| {
        game.matchup
            .of_kind::<{ crate::horus_heresy::cards::WIDE }>(kind)
            .contains(card)
    };
    let speed = |card| game.matchup.face(card).stat(Stat::Speed);
    let targets: Vec<CardRef> = at_battle
        .of(!player)
        .into_iter()
        .filter(|&card| !is(card, Kind::Ship))
        .collect();
    let own_units = at_battle.of(player).into_iter().filter(|&card| is(card, Kind::Unit));
    let unlocked: Vec<CardRef> = own_units
        .filter(|&unit| game.position(unit) != Position::Locked)
        .collect();
    let mut actions = Vec::new();
    match game.tasks.last()? {
        Task::BattleAction(_) => {
            actions.push(Action::Pass);
            if unlocked.is_empty() {
                actions.push(Action::Withdraw);
            }
            for unit in unlocked {
                let is_charging = game.position(unit) == Position::Charging;
                if !is_charging {
                    actions.push(Action::Charge(unit));
                }
                if !targets.is_empty() {
                    actions.push(Action::Shoot(unit));
                }
                if !targets.is_empty() && is_charging {
                    actions.push(Action::Assault(unit));
                }
            }
        }
        Task::ChooseTarget => actions.extend(targets.into_iter().map(Action::Choose)),
        Task::Block => {
            let attack = game.attack?;
            actions.push(Action::Pass);
            for unit in unlocked {
                let is_able = match attack.kind {
                    AttackKind::Shot => speed(unit) > speed(attack.attacker),
                    AttackKind::Assault => game.position(unit) == Position::Charging,
                };
                if is_able && attack.defender != Some(unit) {
                    actions.push(Action::Choose(unit));
                }
            }
        }
        _ => return None,
    }
    Some(actions)
}

#[test]
fn battle_actions_targets_and_blockers_are_just_those_of_the_rulebook() {
    let pool = pool_of(&[&CARDS[..], &SECTORS].concat());
    let mut deck = Deck::new("Plain", GameId::horus_heresy());
    deck.entries.extend(
        pool.cards()[..CARDS.len()]
            .iter()
            .map(|card| DeckEntry::of(card, 12, "main")),
    );
    let matchup = Matchup::new(
        &pool,
        &deck,
        Opponent::Deck(&deck),
        &Table::default(),
        &Default::default(),
    )
    .unwrap();
    let mut blocks_checked = 0;
    for number in 0..100 {
        let mut chance = Chance::of_game(1, number);
        let mut game = <Game>::new(&matchup, &mut chance, None);
        let mut random = chance.stream();
        let mut listed = Actions::new();
        while let Some(player) = game.to_act() {
            game.list_actions(&mut listed);
            if let Some(expected) = by_the_rulebook(&game, player) {
                let is_same = listed.len() == expected.len() && expected.iter().all(|action| listed.contains(action));
                assert!(is_same, "{listed:?} are listed, but the rulebook allows {expected:?}");
                blocks_checked += u32::from(game.tasks.last() == Some(&Task::Block));
            }
            game.apply_listed(listed[random.random_range(0..listed.len())]);
        }
    }
    assert!(blocks_checked > 100, "{blocks_checked}");
}
