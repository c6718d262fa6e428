//! A digest of the logs of every game with every agent, so that no change alters a seed's games unnoticed.
//!
//! After a deliberate change, raise the game's `VERSION` and run this test with `MUSTER_RECORD=1`.

use super::{games_with_rules, plans_on_maps, simulations};
use crate::{
    Agent, Features,
    lab::{Counts, Experiment, Plan},
    log::EventLog,
    map_game::MapRecord,
    registry,
    run::{Chance, scrambled},
};
use std::fs;

const RECORD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/recorded-games.txt");

fn digest(plans: Vec<Plan>) -> u64 {
    let log = EventLog::default();
    for plan in plans {
        let experiment = Experiment::new(plan).unwrap();
        let settings = &experiment.plan().settings;
        let chance = Chance::of_game(settings.seed, 0);
        experiment
            .pairings
            .play_logged(settings.agents(), chance, &log, &mut Counts::default());
    }
    digest_of(&log.take())
}

fn digest_of(value: &impl serde::Serialize) -> u64 {
    let bytes = serde_json::to_vec(value).unwrap();
    bytes
        .into_iter()
        .fold(0, |digest, byte| scrambled(digest ^ u64::from(byte)))
}

#[test]
fn a_seed_plays_the_same_games_until_the_version_goes_up() {
    let recorded = fs::read_to_string(RECORD).unwrap();
    let mut today = String::new();
    for game in games_with_rules() {
        let version = registry::module(&game).unwrap().version();
        for &agent in Features::of(&game).agents {
            // A full search is too slow for a test.
            let agent = if agent == Agent::SEARCH {
                Agent::Search(1)
            } else {
                agent
            };
            let key = format!("{game}, version {version}, {agent}: ");
            let line = format!("{key}{:016x}", digest(simulations(&game, agent)));
            if let Some(earlier) = recorded.lines().find(|earlier| earlier.starts_with(&key)) {
                assert_eq!(line, earlier, "the games have changed, but their version has not");
            }
            today += &line;
            today += "\n";
        }
    }
    // A saved game on a map holds its steps and its log. If either changes, the games that players have saved are affected.
    for plan in plans_on_maps(Agent::Heuristic)
        .into_iter()
        .chain(plans_on_maps(Agent::Random))
    {
        let agent = plan.seats[0].agent.unwrap();
        let key = format!("{} on a map, {} seats, {agent}", plan.game().id, plan.seats.len());
        let record = MapRecord::new(plan).unwrap();
        let steps = &serde_json::to_value(&record).unwrap()["steps"];
        today += &format!(
            "{key}: {:016x}\n",
            digest_of(&(steps, record.log_and_stage().unwrap().0))
        );
    }
    if std::env::var_os("MUSTER_RECORD").is_some() {
        fs::write(RECORD, today).unwrap();
    } else {
        assert!(
            today.lines().eq(recorded.lines()),
            "a game or a version is not recorded yet:\n{today}"
        );
    }
}
