//! The `map` commands.

use super::{Context, Output, input};
use anyhow::Result;
use clap::Subcommand;
use serde_json::json;
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum Command {
    /// Print the map that is in use, as a file to correct
    Export,
    /// Use this map for new games. One with a fault is refused, and nothing changes
    Import { file: PathBuf },
    /// Go back to the map that comes with Muster
    Reset,
}

pub fn run(context: &Context, command: Command) -> Result<Output> {
    let game = context.game();
    let offer = match command {
        Command::Export => return Ok(Output::file(context.muster.export_map(&game)?.text)),
        Command::Import { file } => context.muster.import_map(&game, &input::file(&file)?)?,
        Command::Reset => {
            context.muster.reset_map(&game)?;
            context.muster.map_offer(&game)?
        }
    };
    let line = format!("New games are played on “{}”.", offer.map_name);
    Ok(Output::new(vec![line], json!({ "name": offer.map_name })))
}
