//! The commands that read cards from pictures.

use super::{Context, Output, input, progress, tell};
use anyhow::{Result, ensure};
use muster_card_data::text::{counted, listed};
use muster_model::Failure;
use muster_service::photographs::{ModelState, NAME, ScannedCard};
use serde_json::{Value, json};
use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
};
use walkdir::WalkDir;

/// In a folder, other files are passed over. HEIC is among these so that it is refused with a reason.
const ENDINGS: [&str; 6] = ["jpg", "jpeg", "png", "webp", "heic", "heif"];

pub fn model(context: &Context, download: bool, folder: Option<PathBuf>) -> Result<Output> {
    let muster = &context.muster;
    if let Some(folder) = folder {
        muster.choose_model_folder(&folder)?;
    } else if download {
        let share_done = || {
            if let Ok(ModelState::Downloading(share)) = muster.model_state() {
                share
            } else {
                0.0
            }
        };
        progress::show("Downloading", share_done, || muster.download_model())?;
    }
    Ok(match muster.model_state()? {
        ModelState::Ready(folder) => {
            let folder = folder.display().to_string();
            Output::new(
                vec![format!("The reading model is in {folder}.")],
                json!({ "folder": folder }),
            )
        }
        _ => Output::new(
            vec!["There is no reading model yet. Give --download or --folder.".to_owned()],
            json!({ "folder": null }),
        ),
    })
}

pub fn teach(context: &Context, name: &str, picture: &Path) -> Result<Output> {
    let taught = context
        .muster
        .teach_card(&context.game(), name, &input::file(picture)?)?;
    let mut lines = vec![format!(
        "Muster has {} of this type of card.",
        counted(taught.example_count as u64, "example")
    )];
    for (words, fields) in [("It has found", &taught.found), ("It has yet to find", &taught.missing)] {
        lines.extend((!fields.is_empty()).then(|| format!("{words} {}.", listed(fields, "and"))));
    }
    Ok(Output::new(
        lines,
        json!({ "found": taught.found, "missing": taught.missing, "examples": taught.example_count }),
    ))
}

pub fn forget(context: &Context) -> Result<Output> {
    let count = context.muster.forget_layouts(&context.game(), None)?;
    Ok(Output::new(
        vec![format!("Forgot {}.", counted(count as u64, "layout"))],
        json!({ "forgotten": count }),
    ))
}

fn pictures_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_picture = |path: &PathBuf| {
        let is_hidden = path
            .file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with('.'));
        !is_hidden
            && path
                .extension()
                .is_some_and(|own| ENDINGS.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
    };
    let entries = WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    let pictures: Vec<PathBuf> = entries
        .into_iter()
        .map(|entry| entry.into_path())
        .filter(is_picture)
        .collect();
    ensure!(
        !pictures.is_empty(),
        "{} holds no JPEG, PNG or WebP picture",
        path.display()
    );
    Ok(pictures)
}

pub fn scan(context: &Context, paths: &[PathBuf], is_dry_run: bool) -> Result<Output> {
    let paths = paths
        .iter()
        .map(|path| pictures_at(path))
        .collect::<Result<Vec<_>>>()?
        .concat();
    ensure!(
        paths.iter().all(|path| path != "-"),
        "pictures must be files, and not standard input"
    );
    let open = |place: usize| input::file(&paths[place]).map_err(|error| Failure::bad_input(format!("{error:#}")));
    let done = AtomicUsize::new(0);
    let share_done = || done.load(Ordering::Relaxed) as f64 / paths.len() as f64;
    let on_read = || _ = done.fetch_add(1, Ordering::Relaxed);
    let report = progress::show("Reading", share_done, || {
        context
            .muster
            .scan_photographs(&context.game(), paths.len(), open, is_dry_run, on_read)
    })?;
    ensure!(!report.cards.is_empty(), "{}", report.problems.join("\n"));
    report.problems.iter().for_each(|problem| tell("warning", problem));
    if !report.has_layout && report.cards.iter().any(|card| !card.is_known) {
        tell(
            "warning",
            "no card has been taught, so only the names of new cards were read. See `muster cards teach --help`",
        );
    }
    let mut lines: Vec<String> = report.cards.iter().flat_map(describe).collect();
    lines.push(match report.change {
        Some(change) => format!("Added. `muster cards undo {change}` takes it all back."),
        None => "Nothing was changed.".to_owned(),
    });
    Ok(Output::new(
        lines,
        json!({ "cards": report.cards.iter().map(as_json).collect::<Vec<_>>(), "change": report.change }),
    ))
}

fn fields(card: &ScannedCard) -> impl Iterator<Item = (&String, &String)> {
    card.reading
        .values
        .iter()
        .filter(|(key, value)| *key != NAME && !value.is_empty())
}

fn describe(card: &ScannedCard) -> Vec<String> {
    let mark = |key: &str| {
        if card.reading.unsure.contains(key) {
            " (check this)"
        } else {
            ""
        }
    };
    let kind = match (card.is_repeated, card.is_known) {
        (true, _) => "sent before, and not counted again",
        (_, true) => "known",
        _ => "new",
    };
    let name = card.reading.values.get(NAME).map_or("", String::as_str);
    let values = fields(card)
        .filter(|_| !card.is_known)
        .map(|(key, value)| format!("    {key}: {}{}", value.replace('\n', " / "), mark(key)));
    [format!("{}: {name}{} [{kind}]", card.file, mark(NAME))]
        .into_iter()
        .chain(values)
        .collect()
}

fn as_json(card: &ScannedCard) -> Value {
    let typed = |value: &String| match value.parse::<i64>() {
        Ok(number) if number.to_string() == *value => json!(number),
        _ if value == "?" => Value::Null,
        _ => json!(value),
    };
    json!({
        "file": card.file,
        "known": card.is_known,
        "repeated": card.is_repeated,
        "name": card.reading.values.get(NAME),
        "fields": Value::Object(fields(card).map(|(key, value)| (key.clone(), typed(value))).collect()),
        "unsure": card.reading.unsure,
    })
}
