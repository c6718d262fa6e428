//! The `cards import` command, and the part of `cards export` that writes tables.

use super::{
    Context, Output, Status,
    args::{Counts, Import},
    input, progress, tell,
};
use anyhow::{Context as _, Result, bail};
use muster_card_data::{OwnedCounts, text::counted};
use muster_model::import::*;
use muster_service::{CardFiles, CardFormat};
use serde_json::json;
use std::{
    io::{IsTerminal, stderr, stdin},
    path::Path,
};

pub fn run(context: &Context, arguments: Import) -> Result<Output> {
    let muster = &context.muster;
    let game = context.game();
    let files = arguments
        .files
        .iter()
        .map(|path| input::files(path))
        .collect::<Result<Vec<_>>>()?
        .concat();
    let mut options = options(&arguments)?;
    let import = |options: &ImportOptions| {
        progress::show(
            "Importing",
            || muster.import_progress(),
            || muster.import_cards(&game, &files, options),
        )
    };

    let mut conflicts_shown = false;
    if !options.dry_run && !options.merge.keep_mine && stdin().is_terminal() && stderr().is_terminal() {
        let mut trial = options.clone();
        trial.dry_run = true;
        let report = import(&trial)?;
        if !report.conflicts.is_empty() && (report.problems.is_empty() || options.skip_bad) {
            show_conflicts(&report);
            options.merge.keep_mine = ask_whether_to_keep_mine()?;
            conflicts_shown = true;
        }
    }
    let report = import(&options)?;
    if !conflicts_shown {
        show_conflicts(&report);
    }
    outcome(context, &report, &options)
}

fn options(arguments: &Import) -> Result<ImportOptions> {
    let mut options = ImportOptions::default();
    options.dry_run = arguments.dry_run;
    options.skip_bad = arguments.skip_bad;
    options.merge.keep_mine = arguments.keep_mine;
    options.merge.owned = match arguments.owned {
        Counts::Replace => OwnedCounts::Replace,
        Counts::Add => OwnedCounts::Add,
        Counts::Ignore => OwnedCounts::Ignore,
    };
    for pair in &arguments.mapping {
        let (header, field) = pair
            .rsplit_once('=')
            .with_context(|| format!("--map takes HEADER=FIELD, not \"{pair}\""))?;
        options.mapping.insert(header.to_owned(), field.trim().to_owned());
    }
    Ok(options)
}

fn show_conflicts(report: &ImportReport) {
    for Conflict {
        file,
        line,
        name,
        field,
        mine,
        theirs,
    } in &report.conflicts
    {
        tell(
            "conflict",
            format!(
                "{file}, line {line}: {name}: your {field} is {}, the file's is {}",
                shown(mine),
                shown(theirs)
            ),
        );
    }
}

fn ask_whether_to_keep_mine() -> Result<bool> {
    tell(
        "question",
        "take the file's values (t), keep yours (k), or stop (anything else)?",
    );
    let mut answer = String::new();
    stdin().read_line(&mut answer)?;
    match answer.trim().to_lowercase().as_str() {
        "t" => Ok(false),
        "k" => Ok(true),
        _ => bail!("nothing was imported"),
    }
}

fn outcome(context: &Context, report: &ImportReport, options: &ImportOptions) -> Result<Output> {
    let ImportReport {
        rows,
        added,
        updated,
        unchanged,
        ..
    } = *report;
    let good = added + updated + unchanged;
    let refused = !report.problems.is_empty() && (!options.skip_bad || good == 0);
    for notice in &report.notices {
        tell("note", notice);
    }
    if report.is_doubtful_game {
        tell("note", "--game ID chooses the game, and a new ID makes a new one");
    }
    for problem in &report.problems {
        tell(
            if refused { "error" } else { "skipped" },
            format!("{}, line {}: {}", problem.file, problem.line, problem.message),
        );
    }
    let counts = format!(
        "{}: {added} added, {updated} updated, {unchanged} unchanged.",
        counted(rows, "row")
    );
    let mut lines = vec![match (refused, report.saved) {
        (true, _) if report.is_backup => "Nothing was imported. `muster restore FILE` restores a backup.".to_owned(),
        (true, _) if good == 0 => "Nothing was imported.".to_owned(),
        (true, _) => "Nothing was imported. Mend those lines, or add --skip-bad to take the rest.".to_owned(),
        (_, true) => counts,
        (_, false) => format!("Dry run, nothing changed. {counts}"),
    }];
    if report.saved && report.new_game {
        lines.push(format!(
            "This is a new game. `muster game show --game {}` prints its manifest, in which deck rules can be set.",
            context.game()
        ));
    }
    if report.saved && !report.conflicts.is_empty() && !options.merge.keep_mine {
        lines.push(format!(
            "{} replaced; `muster cards undo` takes the import back.",
            counted(report.conflicts.len() as u64, "earlier value")
        ));
    }
    if !refused
        && let Some(coverage) = &report.coverage
        && coverage.understood < coverage.cards
    {
        let cards = counted((coverage.cards - coverage.understood) as u64, "card");
        lines.push(format!(
            "The simulator does not understand some text on {cards}: see `muster cards coverage`."
        ));
    }
    let mut json = serde_json::to_value(report)?;
    // These keys serve only the browser's preview.
    if let Some(object) = json.as_object_mut() {
        object.retain(|key, _| !["preview", "columns", "readings"].contains(&key.as_str()));
    }
    Ok(Output {
        status: if refused { Status::BadInput } else { Status::Done },
        ..Output::new(lines, json)
    })
}

/// Prints the cards as one table, or writes them to the zip file `parts`.
pub fn export(context: &Context, format: CardFormat, options: ExportOptions, parts: Option<&Path>) -> Result<Output> {
    context
        .muster
        .export_cards_with(&context.game(), format, options, |files| match parts {
            Some(path) => write_parts(files, path),
            None => print_table(context, files),
        })?
}

fn print_table(context: &Context, files: &CardFiles) -> Result<Output> {
    if files.count() > 1 {
        eprintln!(
            "This table is larger than one import takes. Add --parts ZIP to write it as {} tables, each of which can \
             be imported.",
            files.count()
        );
    }
    context.destination.write(|mut out| files.write_whole(&mut out))?;
    Ok(Output::file(String::new()))
}

fn write_parts(files: &CardFiles, path: &Path) -> Result<Output> {
    files
        .write_zip(&mut input::create(path)?)
        .with_context(|| format!("cannot write {}", path.display()))?;
    let tables = counted(files.count() as u64, "table");
    let line = format!(
        "Wrote {}, with {tables}. Unpack it, and import one table at a time.",
        path.display()
    );
    Ok(Output::new(
        vec![line],
        json!({ "file": path.display().to_string(), "parts": files.count() }),
    ))
}
