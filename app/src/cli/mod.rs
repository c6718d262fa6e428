//! The command line. Each command asks the service, and returns its answer both as text and as JSON.

mod args;
mod cards;
mod decks;
mod games;
mod history;
mod import;
mod input;
mod lab;
mod lab_args;
mod logs;
mod odds;
mod progress;

use anyhow::{Context as _, Result};
use args::{Cli, Command};
use clap::Parser;
use muster_card_data::GameId;
use muster_service::Muster;
use serde_json::{Value, json};
use std::{
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    NotLegal = 1,
    BadInput = 2,
}

struct Output {
    text: String,
    /// `None` for a file, which is printed as it is.
    json: Option<Value>,
    status: Status,
}

impl Output {
    fn new(lines: Vec<String>, json: Value) -> Self {
        Self {
            text: lines.into_iter().map(|line| line.trim_end().to_owned() + "\n").collect(),
            json: Some(json),
            status: Status::Done,
        }
    }

    fn file(text: String) -> Self {
        Self { text, json: None, status: Status::Done }
    }
}

struct Context {
    muster: Muster,
    /// What `--game` said.
    game: Option<GameId>,
}

impl Context {
    fn game(&self) -> GameId {
        self.game.clone().unwrap_or_else(GameId::horus_heresy)
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let as_json = cli.json;
    let output = run(cli).unwrap_or_else(|error| {
        tell("error", format!("{error:#}"));
        Output { status: Status::BadInput, ..Output::new(Vec::new(), json!({ "error": format!("{error:#}") })) }
    });
    let text = output.json.filter(|_| as_json).map_or(output.text, |json| format!("{json:#}\n"));
    match io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()) {
        // The reader has seen all that it wants, as `head` does.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            tell("error", format!("cannot write the result: {error}"));
            ExitCode::from(Status::BadInput as u8)
        }
        _ => ExitCode::from(output.status as u8),
    }
}

fn run(cli: Cli) -> Result<Output> {
    let default_folder =
        || directories::ProjectDirs::from("", "", "muster").map(|folders| folders.data_dir().to_owned());
    let folder = cli.data_dir.or_else(default_folder).context("there is no home folder; give --data-dir")?;
    let context = Context { muster: Muster::open(&folder)?, game: cli.game.map(GameId::new) };
    match cli.command.unwrap_or(Command::Serve { listen: None }) {
        Command::Serve { listen } => {
            crate::server::serve(context.muster, listen.as_deref()).map(|()| Output::file(String::new()))
        }
        Command::Search(arguments) => cards::search(&context, arguments),
        Command::Cards(command) => cards::run(&context, command),
        Command::Deck(command) => decks::run(&context, command),
        Command::Game(command) => games::run(&context, command),
        Command::Odds(command) => odds::run(&context, &command),
        Command::Lab(command) => lab::run(&context, command),
    }
}

/// Writes to standard error, if it is still there.
fn tell(label: &str, message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{label}: {message}");
}
