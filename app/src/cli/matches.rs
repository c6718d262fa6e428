//! The `match` command.

use super::{Context, Output, input, progress};
use anyhow::{Result, ensure};
use clap::Args;
use muster_card_data::text::counted;
use muster_engine::{Agent, Progress};
use muster_model::settings::DEFAULT_SEED;
use muster_service::matches::{MatchRequest, OptionChanges};
use serde_json::json;
use std::{io::BufWriter, path::PathBuf};

#[derive(Args)]
pub struct Arguments {
    /// An agent for each seat: random or heuristic, or in Horus Heresy search
    #[arg(long, required = true, value_delimiter = ',', value_name = "AGENT,AGENT")]
    seats: Vec<Agent>,
    #[arg(long, default_value_t = 1_000)]
    games: u64,
    /// The same seed gives the same result, on any number of threads
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    terms: Terms,
    /// Write every game to this file, for `muster replay`
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
}

/// The decks and the optional rules of a game.
#[derive(Args)]
pub struct Terms {
    /// The deck of the next seat, in a game that has decks
    #[arg(long = "deck", value_name = "DECK")]
    pub decks: Vec<String>,
    /// An optional rule to add
    #[arg(long, value_name = "RULE")]
    with: Vec<String>,
    /// An optional rule to leave out
    #[arg(long, value_name = "RULE")]
    without: Vec<String>,
}

impl Terms {
    pub fn options(&self) -> OptionChanges {
        OptionChanges {
            with: self.with.clone(),
            without: self.without.clone(),
        }
    }
}

pub fn run(context: &Context, arguments: Arguments) -> Result<Output> {
    let game = context.game();
    let decks = arguments
        .terms
        .decks
        .iter()
        .map(|deck| input::deck_of(context, &game, deck));
    let prepared = context.muster.prepare_match(MatchRequest {
        game: game.clone(),
        agents: arguments.seats,
        decks: decks.collect::<Result<_>>()?,
        options: arguments.terms.options(),
        games: arguments.games,
        seed: arguments.seed,
    })?;
    ensure!(
        arguments.log.as_ref().is_none_or(|path| path.as_os_str() != "-"),
        "the result goes to standard output, so --log must name a file"
    );
    let log = arguments.log.as_deref().map(input::create).transpose()?;
    let progress = Progress::default();
    let share_done = || progress.played() as f64 / progress.planned() as f64;
    let play = || prepared.run(arguments.threads, &progress, log.map(BufWriter::new));
    let result = progress::show("Playing", share_done, play)?;
    let mut lines = vec![format!(
        "{} of {}, seed {}: {}.",
        counted(result.games, "game"),
        context.muster.game(&game)?.name,
        arguments.seed,
        counted(result.draws, "draw")
    )];
    for seat in &result.seats {
        let [rate, low, high] = [seat.win_rate, seat.ci95[0], seat.ci95[1]].map(|share| 100.0 * share);
        let agent = seat.agent.to_string();
        lines.push(format!(
            "{agent:12} {:>12}  {rate:5.1}%  ({low:.1}% to {high:.1}%)",
            counted(seat.wins, "win")
        ));
    }
    let json = json!({ "games": result.games, "draws": result.draws, "seats": result.seats, "seed": arguments.seed });
    Ok(Output::new(lines, json))
}
