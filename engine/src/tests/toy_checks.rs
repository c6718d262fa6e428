//! What the toy game gets by being in the registry.

use super::toy::{deck, pool};
use crate::{
    Agent, Line, Progress, Runner,
    lab::{Experiment, Findings, Plan, Settings, Simulation, Sought, Study},
    log::Entry,
    table::GameRecord,
};

fn plan(own_track: u32, other_tracks: u32, settings: Settings) -> Plan {
    Plan::new(
        &pool(),
        Study::Sim {
            deck: deck(own_track),
            opponent: deck(other_tracks),
        },
        settings,
    )
}

fn simulate(plan: Plan) -> Simulation {
    let progress = Progress::default();
    match Experiment::new(plan)
        .unwrap()
        .run(&Runner::new(None, &progress).unwrap())
        .unwrap()
    {
        Findings::Simulation(simulation) => simulation,
        other => panic!("{other:?}"),
    }
}

fn texts(lines: &[Line]) -> Vec<&str> {
    lines.iter().map(|line| line.text.as_str()).collect()
}

#[test]
fn it_is_simulated() {
    // Among walkers, the first to move wins unless its track is longer.
    assert_eq!(simulate(plan(4, 4, Settings::new(10, 1))).wins_on_turn, [0, 0, 0, 10]);
    assert_eq!(simulate(plan(4, 3, Settings::new(10, 1))).losses_on_turn, [0, 0, 10]);

    // With one move for three spaces, a random player must choose to dash and then win the toss: one chance in four.
    let mut settings = Settings::new(4_000, 1);
    settings.agent = Agent::Random;
    let wins = simulate(plan(3, 1, settings)).overall.wins;
    // The standard deviation is √(4,000 × 1/4 × 3/4) = 27.
    assert!((890..=1_110).contains(&wins), "{wins}");
}

#[test]
fn it_is_logged() {
    let mut entries = Vec::new();
    let progress = Progress::default();
    let write = |more: &[Entry]| {
        entries.extend_from_slice(more);
        Ok(())
    };
    let experiment = Experiment::new(plan(2, 5, Settings::new(1, 1))).unwrap();
    experiment
        .run_logged(&Runner::new(None, &progress).unwrap(), write)
        .unwrap();
    let [
        Entry::Run { game, .. },
        Entry::Game { number: 1 },
        moves @ ..,
        Entry::End { winner: Some(0) },
    ] = &entries[..]
    else {
        panic!("{entries:?}");
    };
    assert_eq!((game.as_str(), moves.len()), ("race", 4));
}

#[test]
fn people_in_any_of_its_seats_can_play_and_undo() {
    let mut record = GameRecord::new(plan(9, 9, Settings::new(1, 1)), &[false, false, true]).unwrap();
    let first = record.board(false).unwrap();
    assert_eq!(texts(&first.log), ["0 walks", "1 walks"]);
    assert_eq!(first.viewer, Some(2));

    record.choose(1).unwrap();
    assert_eq!(
        texts(&record.board(false).unwrap().log),
        ["0 walks", "1 walks", "2 dashes", "0 walks", "1 walks"]
    );
    record.undo().unwrap();
    assert_eq!(record.board(false).unwrap(), first);
}

#[test]
fn a_simulated_game_is_replayed_stored_and_taken_over() {
    let (record, _) = plan(2, 5, Settings::new(3, 1)).replay_game(0, Sought::Win(1)).unwrap();
    let log = record.board(true).unwrap().log;
    assert_eq!(
        texts(&log),
        ["0 walks", "1 walks", "2 walks", "0 walks", "Track of 2 wins."]
    );
    assert_eq!(texts(&record.review(2).unwrap().log), ["0 walks", "1 walks"]);

    let stored: GameRecord = serde_json::from_str(&serde_json::to_string(&record).unwrap()).unwrap();
    assert_eq!(stored.reopen(&log).unwrap().divergence, None);
    let prompt = stored
        .taken_over(1, &[false, true])
        .unwrap()
        .board(false)
        .unwrap()
        .prompt
        .unwrap();
    assert_eq!((prompt.player, prompt.choices.len()), (1, 2));
}
