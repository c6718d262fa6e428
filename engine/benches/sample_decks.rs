//! Plays every sample deck against every other, and prints win rates and speed. `docs/benchmarks.md` has the results.
//!
//! `cargo bench -p muster-engine -- [GAMES] [AGENT] [OPPOSING_AGENT]`, with games counted for each pairing.

use muster_card_data::{GameId, packs};
use muster_engine::{
    Progress, RunSettings,
    horus_heresy::{Agent, Matchup, Opponent, Table, simulate},
};
use std::{error::Error, time::Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let mut settings = RunSettings::new(arguments.first().map_or(Ok(2_000), |games| games.parse())?, 1);
    settings.threads = Some(1);
    let agent = |index: usize| arguments.get(index).map_or(Ok(Agent::Heuristic), |name| name.parse());
    let agents = [agent(1)?, agent(2)?];
    let pack = packs::of(&GameId::horus_heresy()).ok_or("the pack is missing")?;

    let started = Instant::now();
    let (mut games, mut decisions, mut turns, mut attacks, mut attacks_won) = (0, 0, 0, 0, 0);
    for deck in &pack.decks {
        print!("{:20}", deck.name);
        let mut wins = 0;
        for other in &pack.decks {
            let matchup = Matchup::new(&pack.pool, deck, Opponent::Deck(other), &Table::default())?;
            let result = simulate(&matchup, agents, settings, &Progress::default())?;
            print!("{:7.1}", 100.0 * result.overall.win_rate);
            wins += if deck == other { 0 } else { result.overall.wins };
            games += result.overall.games;
            decisions += result.decisions;
            attacks += result.as_attacker.games;
            attacks_won += result.as_attacker.wins;
            let ended = result.wins_on_turn.iter().zip(&result.losses_on_turn).zip(1..);
            turns += ended.map(|((won, lost), turn)| (won + lost) * turn).sum::<u64>() + 12 * result.overall.draws;
        }
        println!(
            "   against the others {:.1}",
            100.0 * wins as f64 / (settings.games * (pack.decks.len() as u64 - 1)) as f64
        );
    }
    let per_game = |total: u64| total as f64 / games.max(1) as f64;
    println!(
        "{games} games, {:.0} a second on one thread; {:.0} decisions and {:.2} turns a game; {:.1}% won as attacker",
        games as f64 / started.elapsed().as_secs_f64(),
        per_game(decisions),
        per_game(turns),
        100.0 * attacks_won as f64 / attacks.max(1) as f64,
    );
    Ok(())
}
