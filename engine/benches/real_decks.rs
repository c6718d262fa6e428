//! Plays random decks of real cards against each other, and prints the speed and how many games reached a limit.
//! `docs/benchmarks.md` has the results.
//!
//! `MUSTER_REAL_FILES=FOLDER cargo bench -p muster-engine --bench real_decks -- [GAMES] [AGENT] [OPPOSING_AGENT] [PAIRS]`,
//! with games counted for each pair of decks. The folder's path must be absolute.

#[path = "../tests/common/real_cards.rs"]
mod real_cards;

use muster_engine::{
    Agent, Progress, Runner,
    lab::{Experiment, Findings, Plan, Settings, Study},
};
use std::{error::Error, time::Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
        .collect();
    let number = |index: usize, usual: u64| arguments.get(index).map_or(Ok(usual), |number| number.parse());
    let agent = |index: usize| arguments.get(index).map_or(Ok(Agent::Heuristic), |name| name.parse());
    let pool = real_cards::pool();
    let sides = ["loyalist", "traitor"].map(|side| real_cards::cards_for(&pool, side));
    let progress = Progress::default();
    let runner = Runner::new(Some(1), &progress)?;

    let mut seconds = 0.0;
    let mut wins = 0;
    let mut limits = [0; 5];
    for pair in 0..number(3, 100)? {
        let [deck, opponent] =
            [0, 1].map(|seat| real_cards::random_deck(&sides[(pair + seat) as usize % 2], 2 * pair + seat));
        let mut settings = Settings::new(number(0, 100)?, pair);
        settings.agent = agent(1)?;
        settings.opposing_agent = agent(2)?;
        let experiment = Experiment::new(Plan::new(&pool, Study::Sim { deck, opponent }, settings))?;
        let started = Instant::now();
        let Findings::Simulation(result) = experiment.run(&runner)? else {
            return Err("not a simulation".into());
        };
        seconds += started.elapsed().as_secs_f64();
        wins += result.overall.wins;
        let reached = result.limits_reached;
        let counts = [
            reached.turns,
            reached.battle_actions,
            reached.tactics,
            reached.responses,
            reached.bonuses,
        ];
        limits.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }
    let games = progress.played() as f64;
    println!(
        "{games} games, {:.1} a second; {:.1}% won",
        games / seconds,
        100.0 * wins as f64 / games
    );
    let [turns, actions, tactics, responses, bonuses] = limits;
    println!(
        "limits: turns {turns}, battle actions {actions}, tactics {tactics}, responses {responses}, bonuses {bonuses}"
    );
    Ok(())
}
