//! Plays every sample deck against every other, and prints win rates and speed. `docs/benchmarks.md` has the results.
//!
//! `cargo bench -p muster-engine --bench sample_decks -- [GAMES] [AGENT] [OPPOSING_AGENT] [THREADS] [mirror | DECK OPPONENT]`,
//! with games counted for each pairing. With `mirror`, each deck plays only itself. With two names, only those decks play.

use muster_card_data::{Deck, GameId, packs};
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
    let mut settings = Settings::new(arguments.first().map_or(Ok(2_000), |games| games.parse())?, 1);
    let agent = |index: usize| arguments.get(index).map_or(Ok(Agent::Heuristic), |name| name.parse());
    settings.agent = agent(1)?;
    settings.opposing_agent = agent(2)?;
    let threads = arguments.get(3).map_or(Ok(1), |threads| threads.parse())?;
    let plays = |deck: &Deck, other: &Deck| match arguments.get(4..).unwrap_or_default() {
        [] => deck != other,
        [first, second] => deck.name == *first && other.name == *second,
        _ => deck == other,
    };
    let pack = packs::of(&GameId::horus_heresy()).ok_or("the pack is missing")?;
    let progress = Progress::default();
    let runner = Runner::new(Some(threads), &progress)?;

    let mut seconds = 0.0;
    let mut all_wins = 0;
    for deck in &pack.decks {
        let field: Vec<Deck> = pack.decks.iter().filter(|other| plays(deck, other)).cloned().collect();
        if field.is_empty() {
            continue;
        }
        let experiment = Experiment::new(Plan::new(
            &pack.pool,
            Study::Gauntlet {
                deck: deck.clone(),
                field,
            },
            settings.clone(),
        ))?;
        let started = Instant::now();
        let Findings::Gauntlet(gauntlet) = experiment.run(&runner)? else {
            return Err("not a gauntlet".into());
        };
        seconds += started.elapsed().as_secs_f64();
        all_wins += gauntlet.overall.wins;
        settings.seed += 6;
        let rates: String = gauntlet
            .opponents
            .iter()
            .map(|it| format!("{:6.1}", 100.0 * it.record.win_rate))
            .collect();
        let [low, high] = gauntlet.overall.ci95.map(|end| 100.0 * end);
        println!(
            "{:20}{rates}   overall {:.1} ({low:.1} to {high:.1})",
            deck.name,
            100.0 * gauntlet.overall.win_rate
        );
    }
    let games = progress.played() as f64;
    let share = all_wins as f64 / progress.played() as f64;
    let reach = 196.0 * (share * (1.0 - share) / games).sqrt();
    println!(
        "{games} games, {:.1} a second; {:.1}% ± {reach:.1} won",
        games / seconds,
        100.0 * share
    );
    Ok(())
}
