//! The command line. Each command asks the service, and returns its answer both as text and as JSON.

mod advice;
mod args;
mod backup;
mod cards;
mod decks;
mod destination;
mod games;
mod history;
mod import;
mod input;
mod lab;
mod lab_args;
mod logs;
mod maps;
mod matches;
mod odds;
mod password;
mod pictures;
mod progress;
mod reading;
mod tables;

use anyhow::{Context as _, Result, ensure};
use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use destination::Destination;
use muster_card_data::GameId;
use muster_service::Muster;
use serde_json::{Value, json};
use std::{
    io::{self, Write},
    process::ExitCode,
};

#[derive(Clone, Copy)]
enum Status {
    Done = 0,
    NotLegal = 1,
    BadInput = 2,
}

/// A command's result, as text and as JSON.
struct Output {
    text: String,
    /// This is `None` when the text is a file's contents, which are printed as they are even with `--json`.
    json: Option<Value>,
    status: Status,
}

impl Output {
    fn new(lines: Vec<String>, json: Value) -> Self {
        Self {
            text: lines
                .into_iter()
                .map(|line| printable(line.trim_end()) + "\n")
                .collect(),
            json: Some(json),
            status: Status::Done,
        }
    }

    fn file(text: String) -> Self {
        Self {
            text,
            json: None,
            status: Status::Done,
        }
    }
}

/// What every command works with.
struct Context<'a> {
    muster: Muster,
    destination: &'a Destination,
    /// The value of `--game`, if it was given.
    game: Option<GameId>,
}

impl Context<'_> {
    fn game(&self) -> GameId {
        self.game.clone().unwrap_or_else(GameId::main)
    }

    /// Runs a command, and warns of the damaged records that it had to leave out.
    fn run(&self, command: impl FnOnce(&Self) -> Result<Output>) -> Result<Output> {
        let output = command(self)?;
        for sentence in self.muster.damage_met()? {
            tell("warning", sentence);
        }
        Ok(output)
    }
}

pub fn main() -> ExitCode {
    // Past a limit on file size, a write then fails like any other instead of ending the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::<std::sync::atomic::AtomicBool>::default(),
    );
    let cli = Cli::parse();
    let as_json = cli.json;
    let status = run_and_write(cli).unwrap_or_else(|error| {
        tell("error", format!("{error:#}"));
        if as_json {
            let _ = writeln!(io::stdout(), "{:#}", json!({ "error": format!("{error:#}") }));
        }
        Status::BadInput
    });
    ExitCode::from(status as u8)
}

fn run_and_write(cli: Cli) -> Result<Status> {
    let as_json = cli.json;
    // A file that cannot be written is refused before any long work.
    let destination = Destination::new(cli.output.as_deref())?;
    let output = run(cli, &destination)?;
    let text = match output.json {
        Some(json) if as_json => format!("{json:#}\n"),
        _ => output.text,
    };
    destination.write(|out| out.write_all(text.as_bytes()))?;
    destination.finish()?;
    Ok(output.status)
}

fn run(cli: Cli, destination: &Destination) -> Result<Output> {
    let folder = || {
        let usual = || directories::ProjectDirs::from("", "", "muster").map(|folders| folders.data_dir().to_owned());
        cli.data_dir
            .clone()
            .or_else(usual)
            .context("there is no home folder; give --data-dir")
    };
    let context = || {
        let muster = Muster::open(&folder()?)?;
        muster
            .back_up_daily()
            .unwrap_or_else(|failure| tell("warning", failure));
        anyhow::Ok(Context {
            muster,
            destination,
            game: cli.game.as_deref().map(GameId::new),
        })
    };
    let command = cli.command.unwrap_or_else(|| Command::Serve(Default::default()));
    ensure!(
        !cli.open || matches!(command, Command::Serve(_)),
        "--open goes with serve, or with no command"
    );
    ensure!(
        cli.output.is_none() || !matches!(command, Command::Serve(_)),
        "serve has no result for --output"
    );
    match command {
        Command::Serve(mut options) => {
            options.open |= cli.open;
            crate::server::serve(context()?.muster, &folder()?, options).map(|()| Output::file(String::new()))
        }
        Command::Search(arguments) => context()?.run(|context| cards::search(context, arguments)),
        Command::Cards(command) => context()?.run(|context| cards::run(context, command)),
        Command::Deck(command) => context()?.run(|context| decks::run(context, command)),
        Command::Game(command) => context()?.run(|context| games::run(context, command)),
        Command::Odds(command) => context()?.run(|context| odds::run(context, &command)),
        Command::Lab(command) => context()?.run(|context| lab::run(context, command)),
        Command::Match(arguments) => context()?.run(|context| matches::run(context, arguments)),
        Command::Map(command) => context()?.run(|context| maps::run(context, command)),
        Command::Table(command) => context()?.run(|context| tables::run(context, command)),
        Command::Backup { file } => context()?.run(|context| backup::backup(context, &file)),
        Command::Restore { file } => backup::restore(&folder()?, &file),
        Command::Repair => backup::repair(&context()?),
        Command::Password => {
            // Opening the data folder creates it, if this is the first command.
            context()?;
            password::set(&folder()?)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "muster", &mut script);
            Ok(Output::file(String::from_utf8(script)?))
        }
    }
}

/// Writes a labelled line to standard error, and ignores a failure to do so.
fn tell(label: &str, message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{label}: {}", printable(&message.to_string()));
}

/// Replaces control characters, so that text from a file cannot send commands to the terminal.
fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'),
        "\u{fffd}",
    )
}
