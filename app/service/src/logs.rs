//! Writes a simulation's log to a file, and reads such a file back as plain sentences.

use crate::{Test, testing::runner};
use muster_engine::{
    Line, Progress,
    log::{Entry, LOG_VERSION, Narrator},
};
use muster_model::{Failure, testing::TestReport};
use std::{
    io::{BufRead, Read, Write},
    time::Instant,
};

/// The longest line that is read, in bytes. A log's longest line is its first, which may hold 500 cards.
const MAX_LINE: u64 = 16 << 20;

impl Test {
    /// As [`Self::run`], for a plain simulation, with every game written to `log` as JSON Lines.
    pub fn run_logged(
        &self,
        threads: Option<usize>,
        progress: &Progress,
        mut log: impl Write,
    ) -> Result<TestReport, Failure> {
        let started = Instant::now();
        let runner = runner(threads, progress)?;
        let findings = self
            .experiment
            .run_logged(&runner, |entries| write_entries(&mut log, entries));
        Ok(self.report(findings.map_err(Failure::bad_input)?, started.elapsed().as_secs_f64()))
    }
}

pub(crate) fn write_entries(log: &mut impl Write, entries: &[Entry]) -> std::io::Result<()> {
    for entry in entries {
        serde_json::to_writer(&mut *log, entry)?;
        log.write_all(b"\n")?;
    }
    log.flush()
}

/// One game of a log.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Retold {
    pub number: u64,
    /// False if the log stops before the game does.
    pub complete: bool,
    pub lines: Vec<Line>,
}

/// Reads a log, and describes each of its games in plain sentences, or only the game numbered `wanted`.
pub fn retell(mut log: impl BufRead, wanted: Option<u64>) -> Result<Vec<Retold>, Failure> {
    let mut narrator = Narrator::new(None);
    let mut games = Vec::<Retold>::new();
    let mut bytes = Vec::new();
    let mut has_begun = false;
    let mut last_game = None;
    for line in 1_u64.. {
        let refuse = |cause: &str| Failure::bad_input(format!("line {line}: {cause}"));
        bytes.clear();
        if log
            .by_ref()
            .take(MAX_LINE)
            .read_until(b'\n', &mut bytes)
            .map_err(|error| refuse(&error.to_string()))?
            == 0
        {
            break;
        }
        let text = str::from_utf8(&bytes)
            .map_err(|_| refuse("it is not UTF-8 text"))?
            .trim_start_matches('\u{feff}')
            .trim();
        if text.is_empty() {
            continue;
        }
        let entry: Entry = serde_json::from_str(text).map_err(|error| {
            let cause = error.to_string();
            refuse(&format!(
                "it is not a line of a log from `muster sim --log`: {}",
                cause.split(" at line ").next().unwrap_or_default()
            ))
        })?;
        match entry {
            Entry::Run { version, .. } | Entry::Match { version, .. } if version > LOG_VERSION => {
                return Err(refuse(&format!(
                    "the log is of version {version}, and this Muster reads up to {LOG_VERSION}"
                )));
            }
            Entry::Run { .. } | Entry::Match { .. } => has_begun = true,
            _ if !has_begun => return Err(refuse("a log begins with a \"run\" line")),
            Entry::Game { .. } if wanted.is_some() && !games.is_empty() => break,
            Entry::Game { number } => {
                narrator.take();
                last_game = Some(number);
                if wanted.is_none_or(|wanted| wanted == number) {
                    games.push(Retold {
                        number,
                        complete: false,
                        lines: Vec::new(),
                    });
                }
            }
            _ => {}
        }
        narrator.hear(&entry);
        // A run of moves is described together, once an entry of another kind follows it.
        if let (false, Some(game)) = (matches!(entry, Entry::Move { .. }), games.last_mut()) {
            game.lines.extend(narrator.take());
            game.complete |= matches!(entry, Entry::End { .. });
        }
    }
    match (games.last_mut(), wanted.zip(last_game)) {
        (Some(game), _) => game.lines.extend(narrator.take()),
        (None, Some((wanted, last))) => {
            return Err(Failure::bad_input(format!(
                "there is no game {wanted}; the last is {last}"
            )));
        }
        (None, None) => return Err(Failure::bad_input("there is no game in it")),
    }
    Ok(games)
}
