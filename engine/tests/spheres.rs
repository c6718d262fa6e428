//! Spheres of Influence, against results worked out apart from the engine and against dice.

#[path = "dice/spheres.rs"]
mod dice;

use muster_card_data::{GameId, packs};
use muster_engine::spheres::{Ground::*, *};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

fn battle(attackers: usize, from: Ground, spaces: &str) -> Battle {
    Battle::new(
        attackers,
        from,
        spaces.split(',').map(|it| it.parse().unwrap()).collect(),
    )
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not {expected}");
}

#[test]
fn the_known_results_hold_to_nine_places() {
    for (attackers, from, to, conquer) in [
        (2, Territory, "1", 5.0 / 53.0),
        (6, Territory, "3", 0.922532366),
        (4, Sea, "3", 0.180514811),
    ] {
        let odds = battle(attackers, from, to).odds().unwrap();
        assert_near(odds.conquer, conquer, 5e-10);
        assert_near(odds.hold, 1.0 - conquer, 5e-10);
    }
    let odds = battle(3, Sea, "3 sea").odds().unwrap();
    [
        (odds.conquer, 0.483831620),
        (odds.hold, 0.483831620),
        (odds.empty, 0.032336760),
    ]
    .into_iter()
    .for_each(|(found, known)| assert_near(found, known, 5e-10));
}

#[test]
fn dice_agree_on_every_kind_of_attack_with_cards_a_threshold_and_a_second_space() {
    const BATTLES: usize = 40_000;
    let plays = [
        (0, "sniper", 1),
        (1, "heavy armor", 1),
        (0, "desperate", 1),
        (1, "desperate", 2),
        (0, "heavy armor", 3),
        (1, "sniper", 3),
    ];
    let mut random = Xoshiro128PlusPlus::seed_from_u64(8);
    let kinds = [(Territory, Territory), (Territory, Sea), (Sea, Sea), (Sea, Territory)];
    for ((from, to), (stop_at, plays)) in kinds
        .into_iter()
        .flat_map(|kind| [(0, &[][..]), (3, &plays)].map(|more| (kind, more)))
    {
        let mut battle = Battle::new(
            9,
            from,
            vec![
                Defence { units: 6, ground: to },
                Defence {
                    units: 1,
                    ground: Territory,
                },
            ],
        );
        let written = plays.iter().map(|(side, card, round)| {
            format!("{} {card} in round {round}", ["attacker", "defender"][*side])
                .parse()
                .unwrap()
        });
        battle.stop_at = stop_at;
        battle.plays = written.collect();
        let attack = dice::Attack {
            from_sea: from == Sea,
            at_sea: to == Sea,
            stop_at,
            plays,
        };
        let behind = usize::from(from == Territory);
        let mut sums = [0; 6];
        for _ in 0..BATTLES {
            let ([own, other], rounds) = dice::fight([9, 6], attack, &mut random);
            let onward = dice::Attack {
                from_sea: to == Sea,
                at_sea: false,
                plays: &[],
                ..attack
            };
            let ([last, left], _) = if other == 0 && own - behind > stop_at {
                dice::fight([own - behind, 1], onward, &mut random)
            } else {
                ([0, 1], 0)
            };
            let events = [
                other == 0 && own > behind,
                other == 0 && own == behind,
                left == 0 && last > usize::from(to == Territory),
                own == 4,
            ];
            events
                .map(usize::from)
                .into_iter()
                .chain([rounds, 9 - own])
                .zip(&mut sums)
                .for_each(|(value, sum)| *sum += value);
        }
        let spaces = battle.odds().unwrap().spaces;
        let first = &spaces[0];
        let exact = [
            first.conquer,
            if to == Sea { first.empty } else { first.local_resistance },
            spaces[1].conquer,
            first.survivors[0][4],
            first.rounds,
            first.losses[0],
        ];
        // Four standard errors at most.
        for ((sum, exact), within) in sums.into_iter().zip(exact).zip([0.01, 0.005, 0.01, 0.01, 0.06, 0.05]) {
            assert_near(sum as f64 / BATTLES as f64, exact, within);
        }
        assert_near(battle.chances(12, 8).unwrap()[9][6], spaces[1].conquer, 1e-12);
    }
}

#[test]
fn the_fewest_units_are_the_first_number_to_reach_the_chance() {
    let conquer = |attackers| battle(attackers, Sea, "7, 2 sea").odds().unwrap().spaces[1].conquer;
    assert_eq!(
        battle(1, Sea, "7, 2 sea").fewest(0.9).unwrap(),
        (1..).find(|&units| conquer(units) >= 0.9)
    );
    assert_eq!(battle(1, Sea, "500").fewest(0.5).unwrap(), None);
    assert!(
        battle(1, Territory, "501").odds().unwrap_err().faults().len() == 2
            && battle(usize::MAX, Sea, "1").odds().is_err()
    );
}

fn report(factions: &str, set: impl FnOnce(&mut Table)) -> TableReport {
    let mut table = Table::default();
    table.factions = factions.split(';').map(|it| it.parse().unwrap()).collect();
    set(&mut table);
    table.report(&packs::of(&GameId::spheres()).unwrap().pool).unwrap()
}

#[test]
fn the_rulebooks_mobilisation_has_its_order_and_its_units() {
    let table = "Green: 12 production; Purple: 15 production, 1 sphere, 1 capital; White: 24 production, 1 sphere, 3 capitals;
        Yellow: 15 production, 1 sphere, 1 capital, 1 oil field; Red: 26 production; Blue: production 24, spheres: 2, capitals=2";
    let seats = report(table, |_| {})
        .factions
        .into_iter()
        .map(|it| format!("{} {} {}", it.place, it.name, it.units));
    assert_eq!(
        seats.collect::<Vec<_>>(),
        [
            "1 Red 9",
            "2 Blue 11",
            "3 White 10",
            "4 Yellow 7",
            "5 Purple 7",
            "6 Green 5"
        ]
    );
    let units = |totals: &str| report(&format!("Red: {totals}"), |_| {}).factions[0].units;
    assert_eq!(
        [
            "",
            "3 production",
            "6 production",
            "60 production",
            "2 starts, 1 discard, 1 draft"
        ]
        .map(units),
        [0, 2, 3, 17, 5]
    );
    // Without a sphere, capitals are not on the chart.
    assert_eq!(
        report("A: 2 capitals; B", |_| {})
            .factions
            .iter()
            .map(|it| it.place)
            .collect::<Vec<_>>(),
        [1, 1]
    );
    assert_eq!(
        report("A: 9 production, 3 oil", |it| it.is_first_round = true)
            .factions
            .iter()
            .map(|it| (it.units, it.turn_cards))
            .next(),
        Some((0, 2))
    );
}

#[test]
fn turn_chances_are_those_of_counting_every_shuffle() {
    let seats = report(
        "A: 3 production, 1 oil; B: 2 production; C: 1 production, 2 oil",
        |_| {},
    )
    .factions;
    let orders = (0..3_u32.pow(9)).map(|number| (0..9).map(|place| number / 3_u32.pow(place) % 3).collect::<Vec<_>>());
    let orders: Vec<_> = orders
        .filter(|order| [0, 1, 2].map(|own| order.iter().filter(|it| **it == own).count()) == [3, 2, 4])
        .collect();
    let share = |holds: &dyn Fn(&[u32]) -> bool| {
        orders.iter().filter(|order| holds(order)).count() as f64 / orders.len() as f64
    };
    for (seat, own) in seats.iter().zip(0..) {
        let rival = (own + 1) % 3;
        let first = |order: &[u32], faction| order.iter().position(|it| *it == faction);
        assert_near(seat.first, share(&|order| order[0] == own), 1e-12);
        assert_near(
            seat.twice_running,
            share(&|order| order.windows(2).any(|pair| pair == [own; 2])),
            1e-12,
        );
        assert_near(
            seat.before[rival as usize].unwrap(),
            share(&|order| first(order, own) < first(order, rival)),
            1e-12,
        );
    }
    let lopsided = &report("A: 9 oil; B", |_| {}).factions[0];
    assert_eq!((lopsided.turn_cards, lopsided.twice_running), (9, 1.0));
}

#[test]
fn each_tie_break_comes_in_its_turn() {
    for (factions, optional, leaders, verdict) in [
        ("A: 1 sphere, 9 capitals; B: 2 spheres", false, "B", Verdict::Spheres),
        ("A: 2 capitals; B: 1 capital, 1 start", false, "A", Verdict::Capitals),
        ("A: 9 production; B: 1 start", true, "B", Verdict::StartLocations),
        ("A: 9 production; B", false, "AB", Verdict::BonusRound),
        ("A: 9 production; B: 5 oil", true, "A", Verdict::Production),
        ("A; B: 5 oil", true, "B", Verdict::Oil),
        (
            "A: 1 start, owner Ann; B: 1 start, 1 oil, owner ann; C: owner Bob",
            true,
            "AB",
            Verdict::OneOwner,
        ),
    ] {
        let found = report(factions, |it| it.optional_tiebreaker = optional);
        assert_eq!((found.leaders.concat().as_str(), found.verdict), (leaders, verdict));
    }
    let units = report("A: 1 start, 1 oil; B: 1 start; C", |it| {
        it.is_bonus_round = true;
        it.optional_tiebreaker = true;
    })
    .factions
    .into_iter()
    .map(|it| it.units);
    assert_eq!(units.collect::<Vec<_>>(), [4, 4, 0]);
}
