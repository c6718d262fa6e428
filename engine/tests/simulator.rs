//! The simulator's reports, from outside the crate.

mod common;

use common::*;
use muster_card_data::{Deck, Pool};
use muster_engine::{
    Agent::{self, *},
    Progress, RunError, Runner,
    horus_heresy::*,
    lab::*,
};

/// Two decks, and the cards that they are made of.
struct Pair<'a>(&'a Pool, &'a Deck, &'a Deck);

fn sample_pair(first: usize, second: usize) -> Pair<'static> {
    Pair(&samples().pool, &samples().decks[first], &samples().decks[second])
}

fn plan(&Pair(pool, deck, opponent): &Pair, settings: Settings) -> Plan {
    Plan::new(
        pool,
        Study::Sim {
            deck: deck.clone(),
            opponent: opponent.clone(),
        },
        settings,
    )
}

fn simulated(pair: &Pair, agents: [Agent; 2], games: u64, seed: u64, threads: usize) -> Simulation {
    let mut settings = Settings::new(games, seed);
    [settings.agent, settings.opposing_agent] = agents;
    let Findings::Simulation(simulation) = run(plan(pair, settings), threads) else {
        panic!()
    };
    simulation
}

fn goldfish(pool: &Pool, card: &str, dummy: Option<&str>) -> Goldfish {
    let study = Study::Goldfish {
        deck: deck(pool, &[(60, card)]),
        dummy: dummy.map(|card| deck(pool, &[(60, card)])),
    };
    let Findings::Goldfish(goldfish) = run(Plan::new(pool, study, Settings::new(40, 1)), 2) else {
        panic!()
    };
    goldfish
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_threads() {
    let matchup = sample_pair(0, 3);
    for agents in [[Random; 2], [Heuristic; 2]] {
        let one = simulated(&matchup, agents, 150, 9, 1);
        assert_eq!(one, simulated(&matchup, agents, 150, 9, 5));
        assert_ne!(one, simulated(&matchup, agents, 150, 10, 1));
        assert_eq!(one.overall.games, one.as_attacker.games + one.as_defender.games);
    }
}

#[test]
fn a_longer_run_begins_with_the_games_of_a_shorter_one() {
    let matchup = sample_pair(1, 2);
    let wins: Vec<u64> = (30..40)
        .map(|games| simulated(&matchup, [Random; 2], games, 4, 2).overall.wins)
        .collect();
    assert!(
        wins.windows(2).all(|pair| pair[1] == pair[0] || pair[1] == pair[0] + 1),
        "{wins:?}"
    );
}

#[test]
fn the_order_of_a_deck_list_does_not_matter() {
    let pack = samples();
    let mut reversed = pack.decks[0].clone();
    reversed.entries.reverse();
    let matchup = Pair(&pack.pool, &reversed, &pack.decks[1]);
    assert_eq!(
        simulated(&matchup, [Random; 2], 50, 1, 1),
        simulated(&sample_pair(0, 1), [Random; 2], 50, 1, 1)
    );
}

#[test]
fn neither_seat_is_favoured_in_a_mirror_match() {
    let record = simulated(&sample_pair(2, 2), [Heuristic; 2], 2_000, 1, 2).overall;
    // The difference has a standard deviation of at most √2,000 = 45.
    assert!(record.wins.abs_diff(record.losses) < 160, "{record:?}");
}

#[test]
fn the_heuristic_beats_random_play_with_every_sample_deck() {
    for index in 0..6 {
        let record = simulated(&sample_pair(index, index), [Heuristic, Random], 200, 1, 2).overall;
        assert!(record.win_rate > 0.9, "{}: {record:?}", samples().decks[index].name);
    }
}

#[test]
fn a_role_can_be_fixed() {
    let mut settings = Settings::new(20, 1);
    settings.table.role = Some(Role::Defender);
    let Findings::Simulation(result) = run(plan(&sample_pair(0, 1), settings), 1) else {
        panic!()
    };
    assert_eq!((result.as_attacker.games, result.as_defender.games), (0, 20));
}

#[test]
fn decks_without_flags_draw_and_the_limit_is_counted() {
    let pool = pool(1, &["Blank,0,0,1"]);
    let blanks = deck(&pool, &[(60, "Blank")]);
    let result = simulated(&Pair(&pool, &blanks, &blanks), [Heuristic; 2], 5, 1, 1);
    assert_eq!(
        (
            result.overall.draws,
            result.overall.win_rate,
            result.limits_reached.turns
        ),
        (5, 0.0, 5)
    );
}

#[test]
fn goldfishing_against_nobody_takes_one_sector_a_turn() {
    let pool = pool(1, &["Flag,1,2,1"]);
    let report = goldfish(&pool, "Flag", None);
    assert_eq!(report.won_by_turn, [0.0, 1.0, 1.0, 1.0]);
    // Three cards in the first wave and six from the hand.
    assert_eq!(
        (
            report.turns[0].flags.unwrap().mean,
            report.turns[0].firepower.unwrap().mean
        ),
        (9.0, 18.0)
    );
    assert_eq!(
        (report.turns[1].games, report.turns[2].games, report.turns[2].flags),
        (40, 0, None)
    );
    assert!(report.sectors.len() == 3 && report.sectors.iter().all(|sector| sector.met_by_turn[0].share == 1.0));
}

#[test]
fn a_requirement_above_one_turns_cards_is_never_met_on_turn_1() {
    let pool = pool(8, &["Flag,1,0,1"]);
    let report = goldfish(&pool, "Flag", None);
    // A sector gets one card of the first wave and six from the hand at most.
    assert!(report.sectors.iter().all(|sector| sector.met_by_turn[0].share == 0.0));
    assert_eq!(report.won_by_turn[3], 1.0);
}

#[test]
fn a_dummy_holds_flags_but_never_shoots_or_plays_a_card() {
    let pool = pool(1, &["Flag,1,0,1", "Killer,0,9,1,,E: Gain 99 flags.", "Horde,50,0,1"]);
    let won = |dummy| goldfish(&pool, "Flag", Some(dummy)).won_by_turn[0];
    assert_eq!([won("Killer"), won("Horde")], [1.0, 0.0]);
}

#[test]
fn text_that_is_not_understood_or_not_known_is_listed_once() {
    let pool = pool(1, &["Odd,1,0,1,BA: Sing.,?"]);
    let odd = deck(&pool, &[(60, "Odd")]);
    let result = simulated(&Pair(&pool, &odd, &odd), [Random; 2], 1, 1, 1);
    let listed: Vec<_> = result
        .ignored_abilities
        .iter()
        .map(|ignored| (ignored.name.as_str(), ignored.text.as_str()))
        .collect();
    assert_eq!(listed, [("Odd", "BA: Sing."), ("Odd", "?")]);
}

#[test]
fn everything_that_stops_play_is_listed_together() {
    let pool = pool(1, &["Vague,,1,", "Flag,1,0,1"]);
    let deck = deck(&pool, &[(1, "Vague"), (1, "Flags"), (1, "A"), (250, "Flag")]);
    let mut settings = Settings::new(1, 1);
    settings.table.planet = Some("Q".to_owned());
    let faults = Experiment::new(Plan::new(&pool, Study::Goldfish { deck, dummy: None }, settings))
        .err()
        .unwrap()
        .to_string();
    for expected in [
        "253 cards",
        "Vague: fill in its flags and die",
        "Flags: unknown card",
        "did you mean Flag?",
        "A: a sector",
        "choose P",
    ] {
        assert!(faults.contains(expected), "{expected} is not in {faults}");
    }
}

#[test]
fn a_run_reports_its_progress_and_can_be_cancelled() {
    let progress = Progress::default();
    let run = |games| {
        Experiment::new(plan(&sample_pair(0, 1), Settings::new(games, 1)))
            .unwrap()
            .run(&Runner::new(None, &progress)?)
    };
    run(70).unwrap();
    assert_eq!((progress.played(), progress.planned()), (70, 70));
    progress.cancel();
    assert!(matches!(run(90_000_000), Err(RunError::Cancelled)));
}

#[test]
fn the_heuristic_beats_itself_with_either_handicap() {
    for handicapped in [RandomDeployment, RandomCommands] {
        let wins: u64 = (0..6)
            .map(|deck| {
                simulated(&sample_pair(deck, deck), [Heuristic, handicapped], 100, 1, 2)
                    .overall
                    .wins
            })
            .sum();
        // Equal players would win 300, give or take 12.
        assert!(wins > 350, "{handicapped}: {wins}");
    }
}

#[test]
fn the_search_gives_one_result_for_a_seed_on_any_number_of_threads() {
    let played = |threads| simulated(&sample_pair(0, 3), [Search(1), Heuristic], 4, 1, threads);
    assert_eq!(played(1), played(3));
}
