//! Plays each game on a map between agents, on one thread, and prints its speed, its peak memory and how often one
//! `heuristic` wins among `random` agents.
//!
//! `cargo bench -p muster-engine --bench map_games -- [GAMES]`

use muster_card_data::packs;
use muster_engine::{
    Agent, Features, Progress, Runner,
    map_game::{MapPlan, MapSeat},
    matches::{Match, MatchResult},
};
use std::{error::Error, time::Instant};

/// Returns the result, and the games played in a second.
fn play(plan: &MapPlan, agents: Vec<Agent>, games: u64) -> Result<(MatchResult, f64), Box<dyn Error>> {
    let mut plan = plan.clone();
    let seat = |agent| MapSeat {
        agent: Some(agent),
        deck: None,
    };
    plan.seats = agents.into_iter().map(seat).collect();
    let games_match = Match::on_map(&plan, games)?;
    let started = Instant::now();
    let result = games_match.run(&Runner::new(Some(1), &Progress::default())?)?;
    Ok((result, games as f64 / started.elapsed().as_secs_f64()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args()
        .skip(1)
        .find(|it| !it.starts_with("--"))
        .map_or(Ok(1_000), |games| games.parse())?;
    for pack in packs::all()
        .iter()
        .filter(|pack| Features::of(&pack.pool.game().id).has_map)
    {
        let mut plan = MapPlan::new(&pack.pool, 1);
        let offer = plan.offer()?;
        plan.options = offer.usual_options();
        for seats in offer.seat_counts {
            let (_, speed) = play(&plan, vec![Agent::Random; seats], games)?;
            let mut agents = vec![Agent::Random; seats];
            agents[0] = Agent::Heuristic;
            let (result, _) = play(&plan, agents, games)?;
            println!(
                "{}, {seats} seats: {speed:.0} random games a second; one heuristic wins {:.1}%",
                pack.pool.game().name,
                100.0 * result.seats[0].win_rate
            );
        }
    }
    // Only Linux reports this.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("Peak memory: {}", peak.trim());
    }
    Ok(())
}
