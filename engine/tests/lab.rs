//! The lab's studies, on decks whose answers are known beforehand.

mod common;

use common::*;
use muster_card_data::{Deck, DeckEntry, Pool, check};
use muster_engine::{Progress, Runner, lab::*};

fn found(pool: &Pool, study: Study<Deck>, games: u64, seed: u64) -> Findings {
    run(Plan::new(pool, study, Settings::new(games, seed)), 2)
}

fn compared(pool: &Pool, [baseline, deck, opponent]: [&Deck; 3], games: u64, seed: u64) -> Comparison {
    let study = Study::Compare {
        deck: deck.clone(),
        baseline: baseline.clone(),
        field: vec![opponent.clone()],
    };
    let Findings::Comparison(comparison) = found(pool, study, games, seed) else {
        panic!()
    };
    comparison
}

/// Nobody can shoot, so games are short.
fn flags() -> Pool {
    pool(
        3,
        &[
            "Blank,0,0,3",
            "Flag,1,0,3",
            "Banner,2,0,3",
            "Other Blank,0,0,3",
            "Other Flag,1,0,3",
        ],
    )
}

#[test]
fn a_gauntlet_and_a_matrix_are_made_of_plain_simulations() {
    let pool = &samples().pool;
    let decks = samples().decks[..3].to_vec();
    let sim = |first: usize, second: usize, seed| {
        let Findings::Simulation(sim) = found(
            pool,
            Study::Sim {
                deck: decks[first].clone(),
                opponent: decks[second].clone(),
            },
            30,
            seed,
        ) else {
            panic!()
        };
        sim.overall
    };
    let Findings::Gauntlet(gauntlet) = found(
        pool,
        Study::Gauntlet {
            deck: decks[0].clone(),
            field: decks[1..].to_vec(),
        },
        30,
        5,
    ) else {
        panic!()
    };
    assert_eq!(
        [gauntlet.opponents[0].record, gauntlet.opponents[1].record],
        [sim(0, 1, 5), sim(0, 2, 6)]
    );
    assert_eq!(
        (gauntlet.overall.games, gauntlet.overall.wins),
        (60, sim(0, 1, 5).wins + sim(0, 2, 6).wins)
    );

    let Findings::Matrix(matrix) = found(pool, Study::Matrix { decks: decks.clone() }, 30, 5) else {
        panic!()
    };
    assert_eq!(
        (
            matrix.decks[1].opponents[1].record,
            matrix.decks[2].opponents[1].record.wins
        ),
        (sim(1, 2, 7), sim(1, 2, 7).losses)
    );
}

#[test]
fn a_clear_difference_stops_early_and_no_difference_is_said_to_be_unclear() {
    let pool = flags();
    let [weak, strong] = [30, 50].map(|flags| deck(&pool, &[(flags, "Flag"), (60 - flags, "Blank")]));
    let clear = compared(&pool, [&weak, &strong, &weak], 20_000, 1);
    assert_eq!(
        (clear.verdict, clear.stopped_early, clear.games),
        (Verdict::Better, true, 1_250)
    );
    assert!((clear.difference.mean - (clear.deck_record.win_rate - clear.baseline_record.win_rate)).abs() < 1e-12);
    assert_eq!(compared(&pool, [&strong, &weak, &weak], 400, 1).verdict, Verdict::Worse);
    let same = compared(&pool, [&weak, &weak, &strong], 800, 1);
    assert_eq!(
        (same.verdict, same.stopped_early, same.games, same.difference.mean),
        (Verdict::Unclear, false, 800, 0.0)
    );
}

#[test]
fn two_equal_decks_are_called_different_in_one_comparison_of_twenty_at_most() {
    // The cards differ in name alone, which is enough for them to be shuffled differently.
    let pool = flags();
    let [one, other] =
        [["Flag", "Blank"], ["Other Flag", "Other Blank"]].map(|[flag, blank]| deck(&pool, &[(40, flag), (20, blank)]));
    let comparisons: Vec<Comparison> = (0..100)
        .map(|seed| compared(&pool, [&one, &other, &one], 800, seed))
        .collect();
    assert!(comparisons.iter().filter(|it| it.verdict != Verdict::Unclear).count() <= 5);
    assert!(comparisons.iter().filter(|it| it.difference.mean != 0.0).count() > 80);
}

#[test]
fn impact_finds_the_card_that_helps_and_the_one_that_hinders_and_counts_their_use() {
    let pool = pool(3, &["Blank,0,0,3", "Flag,1,0,3", "Banner,2,0,3,,E: Gain 1 flag."]);
    let field = vec![deck(&pool, &[(60, "Flag")])];
    let deck = deck(&pool, &[(15, "Blank"), (30, "Flag"), (15, "Banner")]);
    let Findings::Impact(impact) = found(&pool, Study::Impact { deck, field }, 600, 1) else {
        panic!()
    };
    let [banner, _, blank] = &impact.cards[..] else {
        panic!()
    };
    assert!(
        banner.name == "Banner" && banner.impact.ci95[0] > 0.0 && blank.name == "Blank" && blank.impact.ci95[1] < 0.0
    );
    // An event always resolves, and a card with no command line never does. There are as many of each.
    assert_eq!((banner.dead_in_hand.mean, blank.commanded.mean), (0.0, 0.0));
    assert!((banner.commanded.mean - blank.dead_in_hand.mean).abs() < 0.4 && banner.commanded.mean > 1.5);
    assert!((banner.deployed.mean - blank.deployed.mean).abs() < 0.4 && blank.deployed.mean > 2.25);
}

fn suggested(pool: &Pool, deck: &Deck, field: &[Deck], swapping: Swapping, games: u64) -> Suggestion {
    let study = Study::Suggest {
        deck: deck.clone(),
        field: field.to_vec(),
        swapping,
    };
    let Findings::Suggestion(suggestion) = found(pool, study, games, 1) else {
        panic!()
    };
    suggestion
}

#[test]
fn suggestions_lift_a_weakened_sample_deck_by_ten_points_and_leave_it_legal() {
    let pool = &samples().pool;
    let field = &samples().decks[3..5];
    let mut weak = samples().decks[1].clone();
    weak.entries.retain(|entry| {
        !["Palisade Riflemen", "Rampart Veterans", "Cinder Volley Squad"].contains(&entry.name.as_str())
    });
    weak.entries
        .extend(["Survey Cutter", "Survey Drones", "Razorwire Belt"].map(|name| DeckEntry::named(name, 4, "main")));
    pool.resolve(&mut weak);
    let suggestion = suggested(pool, &weak, field, Swapping::default(), 500);
    let better = suggestion.suggested.unwrap();
    assert!(
        suggestion.gain.unwrap().ci95[0] >= 0.1 && check(pool, &weak).legal && check(pool, &better).legal,
        "{:?}",
        suggestion.gain
    );
}

#[test]
fn suggestions_keep_to_owned_cards_and_leave_locked_ones_and_claim_no_gain_that_is_not_there() {
    let pool = pool(
        3,
        &[
            "Blank,0,0,3",
            "Dud,0,0,3",
            "Flag,1,0,3",
            "Banner,3,0,3,,,3",
            "Colossus,9,9,3,,,0",
        ],
    );
    let weak = deck(&pool, &[(4, "Blank"), (4, "Dud"), (12, "Flag")]);
    let mut swapping = Swapping::default();
    swapping.swaps = 1;
    swapping.owned_only = true;
    swapping.locked = vec!["blank".to_owned(), "Flag".to_owned()];
    let swaps = suggested(&pool, &weak, std::slice::from_ref(&weak), swapping, 200).swaps;
    assert_eq!(
        swaps
            .iter()
            .map(|it| (it.copies, &*it.remove, &*it.add))
            .collect::<Vec<_>>(),
        [(3, "Dud", "Banner")]
    );

    let pool = common::pool(3, &["Ash,1,0,3", "Elm,1,0,3", "Fir,1,0,3", "Oak,1,0,3"]);
    let even = deck(&pool, &[(4, "Ash"), (4, "Elm")]);
    let none = suggested(&pool, &even, std::slice::from_ref(&even), Swapping::default(), 100);
    assert!(!none.confirmed && none.swaps.is_empty() && none.gain.is_none() && none.tried > 0);
}

#[test]
fn shards_add_up_to_the_single_run_in_any_order() {
    let pool = flags();
    let progress = Progress::default();
    let [weak, strong] = [30, 50].map(|flags| deck(&pool, &[(flags, "Flag"), (60 - flags, "Blank")]));
    let deck = weak.clone();
    let field = vec![weak.clone(), strong.clone()];
    let studies = [
        Study::Sim {
            deck: deck.clone(),
            opponent: strong.clone(),
        },
        Study::Goldfish {
            deck: deck.clone(),
            dummy: None,
        },
        Study::Gauntlet {
            deck: deck.clone(),
            field: field.clone(),
        },
        Study::Matrix { decks: field.clone() },
        Study::Compare {
            deck: strong,
            baseline: weak,
            field: field.clone(),
        },
        Study::Impact { deck, field },
    ];
    for study in studies {
        let experiment = Experiment::new(Plan::new(&pool, study, Settings::new(401, 2))).unwrap();
        let runner = Runner::new(None, &progress).unwrap();
        let shards = ["3/3", "1/3", "2/3"].map(|shard| experiment.run_shard(&runner, shard.parse().unwrap()).unwrap());
        assert_eq!(experiment.conclude(shards).unwrap(), experiment.run(&runner).unwrap());
    }
}
