//! Writes a log of games for `sim --log`, and prints one in words for `replay`.

use super::{Output, input, progress, tell};
use anyhow::{Context as _, Result, ensure};
use muster_engine::{Level, Progress};
use muster_model::testing::TestReport;
use muster_service::{Test, retell};
use serde_json::json;
use std::{
    io::{BufReader, BufWriter},
    path::Path,
};

pub fn write(test: &Test, threads: Option<usize>, path: &Path) -> Result<TestReport> {
    ensure!(
        path != "-",
        "the result goes to standard output, so --log must name a file"
    );
    for warning in test.warnings() {
        tell("warning", warning);
    }
    let file = input::create(path)?;
    let progress = Progress::default();
    let share_done = || progress.played() as f64 / progress.planned() as f64;
    let report = progress::show("Playing", share_done, || {
        test.run_logged(threads, &progress, BufWriter::new(file))
    });
    report.with_context(|| path.display().to_string())
}

pub fn replay(path: &Path, number: Option<u64>) -> Result<Output> {
    let (name, source) = input::open(path)?;
    let games = retell(BufReader::new(source), number).context(name)?;
    for game in games.iter().filter(|game| !game.complete) {
        tell("warning", format!("the log stops before game {} ends", game.number));
    }
    let lines = games.iter().flat_map(|game| &game.lines).map(|line| match line.level {
        Level::Turn => format!("\n{}", line.text),
        Level::Battle => format!("  {}", line.text),
        Level::Detail => format!("    {}", line.text),
    });
    Ok(Output::new(lines.collect(), json!({ "games": games })))
}
