//! The diplomacy wargame, against results worked out apart from the engine and against dice.

#[path = "dice/wargame.rs"]
mod dice;

use muster_card_data::{GameId, Pool, packs};
use muster_engine::wargame::*;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

fn pool() -> &'static Pool {
    &packs::of(&GameId::wargame()).unwrap().pool
}

fn battle(attacker: &str, defender: &str) -> Battle {
    Battle::new(
        read_force(pool(), "A", attacker).unwrap(),
        read_force(pool(), "D", defender).unwrap(),
    )
}

fn odds(attacker: &str, defender: &str, set: impl FnOnce(&mut Battle)) -> BattleOdds {
    let mut battle = battle(attacker, defender);
    set(&mut battle);
    let odds = battle.odds(pool()).unwrap();
    assert_near(
        odds.attacker + odds.defender + odds.both_destroyed + odds.stalemate,
        1.0,
        1e-10,
    );
    odds
}

fn lost(odds: &BattleOdds, side: usize, name: &str) -> f64 {
    odds.sides[side]
        .units
        .iter()
        .find(|it| it.name == name)
        .map_or(0.0, |it| it.lost)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}

#[test]
fn the_known_results_hold_to_nine_places() {
    for (attacker, defender, known) in [
        ("1 tank", "1 infantry", [5.0 / 7.0, 1.0 / 7.0, 1.0 / 7.0]),
        (
            "3 infantry and 2 tanks",
            "4 Infantry, artillery x2",
            [0.484954860, 0.479565353, 0.035479786],
        ),
    ] {
        let odds = odds(attacker, defender, |_| {});
        [odds.attacker, odds.defender, odds.both_destroyed]
            .into_iter()
            .zip(known)
            .for_each(|(found, known)| assert_near(found, known, 5e-10));
    }
}

#[test]
fn dice_agree_on_land_and_at_sea() {
    const BATTLES: usize = 40_000;
    let mut random = Xoshiro128PlusPlus::seed_from_u64(8);
    for (lists, at_sea, retreats, aims) in [
        (
            [
                "4 Infantry, 3 Tank, 2 Bomber, 1 Fighter",
                "5 Infantry, 2 Anti-Aircraft Gun, 1 RADAR Unit, 1 Fighter, 3 Tank, HEAT",
            ],
            false,
            [0, 0],
            false,
        ),
        (
            ["1 Infantry, 1 Tank, 3 Battleship, HEAT", "2 Artillery, 2 Tank"],
            false,
            [0, 0],
            false,
        ),
        (
            ["6 Artillery, 3 Tank", "8 Infantry, 4 Tank, 1 Bomber"],
            false,
            [4, 2],
            false,
        ),
        (
            [
                "2 Battleship, 2 Destroyer, 3 Transport, 7 Infantry, 1 Tank, Sonar, Anti-Submarine Projector",
                "7 Submarine, 1 Battleship",
            ],
            true,
            [0, 0],
            false,
        ),
        (
            [
                "2 Carrier, 4 Bomber, 3 Fighter, 2 Submarine",
                "5 Destroyer, 1 Battleship, 1 Carrier, 2 Fighter",
            ],
            true,
            [0, 2],
            true,
        ),
    ] {
        let mut sides = lists.map(dice::Side::of);
        (0..2).for_each(|side| {
            sides[side].retreat_at = retreats[side];
            sides[side].aims_at_aircraft = aims;
        });
        let exact = odds(lists[0], lists[1], |it| {
            (0..2).for_each(|side| {
                it.forces[side].retreat_at = retreats[side] as u32;
                it.forces[side].aims_at_aircraft = aims;
            })
        });
        let fights: Vec<_> = (0..BATTLES).map(|_| dice::fight(sides, at_sea, &mut random)).collect();
        let mean = |values: &mut dyn Iterator<Item = usize>| values.sum::<usize>() as f64 / BATTLES as f64;
        // Four standard errors at most.
        for (holds, chance) in [
            ([true, false], exact.attacker),
            ([false, true], exact.defender),
            ([false; 2], exact.both_destroyed),
            ([true; 2], exact.stalemate),
        ] {
            assert_near(
                mean(&mut fights.iter().map(|it| usize::from(it.0 == holds))),
                chance,
                0.01,
            );
        }
        assert_near(mean(&mut fights.iter().map(|it| it.2)), exact.rounds, 0.06);
        for (side, (kind, name)) in
            (0..2).flat_map(|side| dice::NAMES.into_iter().enumerate().map(move |it| (side, it)))
        {
            assert_near(
                mean(&mut fights.iter().map(|it| sides[side].units[kind] - it.1[side].units[kind])),
                lost(&exact, side, name),
                0.08,
            );
        }
    }
}

#[test]
fn a_battle_that_nobody_can_win_is_a_stalemate_and_aircraft_alone_cannot_hold() {
    for (attacker, defender) in [("2 AA guns", "1 radar, 1 aa gun"), ("1 destroyer", "1 carrier")] {
        assert_eq!(odds(attacker, defender, |_| {}).stalemate, 1.0);
    }
    // Two destroyers sink a carrier when both hit, once in nine rounds.
    assert_near(odds("2 destroyers", "1 carrier", |_| {}).rounds, 9.0, 1e-9);
    // The tank kills the RADAR Unit in a half of the rounds, and the bomber the tank in two thirds.
    let found = odds("1 tank", "1 radar, 1 bomber, 2 cruise missiles", |_| {});
    [
        (found.attacker, 0.2),
        (found.both_destroyed, 0.4),
        (lost(&found, 1, "Bomber"), 0.0),
        (lost(&found, 1, "Cruise Missile"), 1.2),
    ]
    .into_iter()
    .for_each(|(found, known)| assert_near(found, known, 1e-12));
}

#[test]
fn a_chosen_order_of_losses_comes_first() {
    let tank = pool().named("Tank").next().unwrap().id.clone();
    let found = odds("1 infantry, 1 tank", "1 infantry", |it| {
        it.forces[0].losses = vec![tank];
        it.forces[0].retreat_at = 1;
    });
    // A round ends it unless all three miss: the defender hits in 12 of the 47 other cases of 72.
    assert_near(lost(&found, 0, "Tank"), 12.0 / 47.0, 1e-12);
    assert_near(found.attacker_retreats, 5.0 / 47.0, 1e-12);
    assert_eq!(lost(&found, 0, "Infantry"), 0.0);
}

#[test]
fn an_airstrike_has_the_odds_of_its_two_phases() {
    let near = |found, known| assert_near(found, known, 1e-12);
    // The gun misses half the time beside RADAR, and the bomber then hits two times in three.
    let found = odds("1 bomber", "1 tank, 1 aa gun, 1 radar", |_| {});
    [(lost(&found, 0, "Bomber"), 0.5), (lost(&found, 1, "Tank"), 1.0 / 3.0)]
        .into_iter()
        .for_each(|(found, known)| near(found, known));
    // The escort is lost first, and the two fighters hit each other one time in three.
    let found = odds("1 bomber, 1 fighter", "1 infantry, 1 fighter", |_| {});
    [
        (found.attacker, 2.0),
        (lost(&found, 0, "Fighter"), 1.0),
        (lost(&found, 1, "Fighter"), 1.0),
    ]
    .into_iter()
    .for_each(|(found, thirds)| near(found, thirds / 3.0));
    near(odds("2 bombers", "1 battleship", |_| {}).attacker, 0.25);
    near(odds("1 bomber", "1 destroyer", |_| {}).attacker, 0.25);
    near(
        lost(&odds("1 bomber", "1 transport, 1 aa gun, 2 tanks", |_| {}), 1, "Tank"),
        1.0,
    );
    let missiles = ["1 cruise missile", "1 ballistic missile"].map(|it| odds(it, "1 aa gun", |_| {}));
    [
        (missiles[0].attacker, 4.0 / 9.0),
        (missiles[1].attacker, 2.0 / 3.0),
        (missiles[1].sides[0].cost[1], 2.0),
    ]
    .into_iter()
    .for_each(|(found, known)| near(found, known));
    // One of two bombers gets through unless the gun and the fighter on the way both hit.
    let found = odds("2 bombers, 1 warhead", "9 tanks, 1 aa gun, 1 bomber", |it| {
        it.overflown = read_force(pool(), "", "1 fighter").ok()
    });
    [
        (found.attacker, 8.0 / 9.0),
        (lost(&found, 1, "Bomber"), 8.0 / 9.0),
        (found.sides[0].cost[2], 16.0),
    ]
    .into_iter()
    .for_each(|(found, known)| near(found, known));
}

#[test]
fn what_cannot_be_fought_is_refused_with_its_cause() {
    for (attacker, defender, fault) in [
        ("1 cruise missile", "1 destroyer", "cannot strike ships"),
        ("1 fighter, 1 warhead", "1 tank", "a bomber for each warhead"),
        (
            "1 transport, 7 tanks",
            "1 destroyer",
            "no room aboard its ships for every Tank",
        ),
        ("1 tank", "1 destroyer", "A has no ships"),
        ("1 tank", "HEAT", "D has no land units"),
        ("201 tanks", "1 tank", "more than 200 units"),
        ("100 tanks, 100 fighters", "100 tanks, 100 fighters", "too many ways"),
    ] {
        let refusal = battle(attacker, defender).odds(pool()).unwrap_err().to_string();
        assert!(refusal.contains(fault), "{refusal}");
    }
    assert!(
        read_force(pool(), "", "3 infantery")
            .unwrap_err()
            .contains("Did you mean Infantry?")
    );
}

#[test]
fn a_technology_takes_a_point_a_turn_and_may_follow_its_prerequisite_in_the_same_turn() {
    let turn = |name: &str, income, known: &[&str]| {
        let known: Vec<_> = known
            .iter()
            .map(|it| pool().named(it).next().unwrap().id.clone())
            .collect();
        research(pool(), income, &known)
            .unwrap()
            .into_iter()
            .find(|it| it.name == name)
            .unwrap()
            .turn
    };
    assert_eq!([1, 5].map(|income| turn("Cruise Missiles", income, &[])), [3, 3]);
    assert_eq!(
        [1, 2, 9].map(|income| turn("Nuclear Warheads", income, &[])),
        [10, 9, 9]
    );
    assert_eq!(
        ["Nuclear Warheads", "Fission"].map(|name| turn(name, 1, &["Fission"])),
        [6, 0]
    );
}

#[test]
fn no_force_within_a_small_budget_beats_the_suggested_one() {
    let enemy = "3 infantry, 1 tank";
    let found = suggest(pool(), &battle("", enemy), 0, [6, 6, 0]).unwrap();
    let counts = (0..7_u32.pow(5)).map(|number| [0, 1, 2, 3, 4].map(|kind| number / 7_u32.pow(kind) % 7));
    let bought = counts.filter(|[infantry, artillery, tanks, bombers, guns]| {
        infantry + artillery + tanks + guns > 0
            && 2 * infantry + artillery + tanks + bombers <= 6
            && artillery + 2 * tanks + 4 * bombers + 2 * guns <= 6
    });
    let chance = |[a, b, c, d, e]: [u32; 5]| {
        odds(
            &format!("{a} infantry, {b} artillery, {c} tanks, {d} bombers, {e} aa guns"),
            enemy,
            |_| {},
        )
        .attacker
    };
    assert!(found.exhaustive);
    assert_near(found.forces[0].chance, bought.map(chance).fold(0.0, f64::max), 1e-9);
    assert_near(
        found.forces[0].chance,
        odds(&found.forces[0].units, enemy, |_| {}).attacker,
        1e-12,
    );
}

#[test]
fn units_that_a_fleet_leaves_ashore_do_not_land_and_its_ships_are_not_among_the_survivors() {
    let found = odds("1 transport, 1 tank, 9 infantry", "1 infantry", |it| {
        it.forces[0].deck.entries[2].section = "Ashore".to_owned()
    });
    assert_near(found.attacker, 5.0 / 7.0, 1e-12);
    assert_near(found.sides[0].survivors[0], 2.0 / 7.0, 1e-12);
}

#[test]
fn a_suggestion_is_found_even_if_the_plainest_force_cannot_fight() {
    let best = |mut battle: Battle, theatre, side, budget| {
        battle.theatre = theatre;
        suggest(pool(), &battle, side, budget).unwrap().forces.remove(0).units
    };
    assert_eq!(
        best(
            battle("Cruise Missiles", "3 infantry"),
            Some(Theatre::Airstrike),
            0,
            [0, 10, 0]
        ),
        "10 Cruise Missile"
    );
    assert_eq!(
        best(battle("2 bombers", "2 destroyers"), None, 0, [2, 4, 0]),
        "1 Carrier"
    );
    assert_eq!(best(battle("3 bombers", ""), None, 1, [0, 2, 0]), "1 Anti-Aircraft Gun");
}
