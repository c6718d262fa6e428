//! The `search` command and the `cards` commands. Importing is in `import`, and rewording is in `reading`.

use super::{
    Context, Output,
    args::{Cards, Find, Switch},
    import, pictures, reading, tell,
};
use crate::reports::SearchReport;
use anyhow::{Context as _, Result, anyhow};
use muster_card_data::text::{counted, listed};
use muster_model::{
    face::Face,
    import::{Change, ExportOptions},
    search::Search,
};
use muster_service::{Playable, Program};
use serde_json::json;
use std::{io::Write, path::Path};

pub fn search(context: &Context, arguments: Find) -> Result<Output> {
    let mut search = Search::new(arguments.query.join(" "), context.game.clone(), arguments.limit);
    search.sort = arguments.sort.unwrap_or_default();
    search.offset = arguments.offset;
    let (found, games) = context
        .muster
        .search_once(&search)
        .map_err(|failure| match failure.at {
            Some(at) if !search.query.contains('\n') => {
                anyhow!("{failure}\n    {}\n    {}^", search.query, " ".repeat(at))
            }
            _ => failure.into(),
        })?;
    let mut lines = Vec::new();
    for card in &found.cards {
        let Some(face) = games
            .iter()
            .find(|game| game.id == card.game)
            .map(|game| Face::of(game, card))
        else {
            continue;
        };
        let figures = face
            .figures()
            .map(|figure| format!("{} {}", figure.label.to_lowercase(), figure.value));
        let owned = if face.owned > 0 {
            format!(", {} owned", face.owned)
        } else {
            String::new()
        };
        lines.push(format!(
            "{}  [{}, {}, {}{owned}]",
            face.name, face.kind, card.game, face.sources
        ));
        let figures: Vec<String> = figures.collect();
        let numbers = if figures.is_empty() {
            None
        } else {
            Some(figures.join(", "))
        };
        let command = face.command.map(|command| format!("> {command}"));
        let details = numbers.into_iter().chain(face.keywords).chain(face.text).chain(command);
        lines.extend(details.map(|line| format!("    {}", line.replace('\n', "\n    "))));
    }
    let shown = if found.cards.len() < found.total {
        format!(", {} shown", found.cards.len())
    } else {
        String::new()
    };
    lines.push(format!("{}{shown}.", counted(found.total as u64, "card")));
    let suggestions: Vec<&str> = found.suggestions.iter().map(|card| card.name.as_str()).collect();
    if let Some(query) = &found.did_you_mean {
        lines.push(format!("Did you mean {query}? Close: {}.", listed(&suggestions, "and")));
    }
    if found.hidden > 0 {
        tell(
            "note",
            format!(
                "{} hidden; `muster cards practice show` shows them",
                counted(found.hidden as u64, "practice card")
            ),
        );
    }
    Ok(Output::new(lines, serde_json::to_value(SearchReport::from(found))?))
}

fn write_playable(playable: &Playable, path: &Path) -> Result<Output> {
    super::input::create(path)?
        .write_all(&playable.zip)
        .with_context(|| format!("cannot write {}", path.display()))?;
    let mut lines = vec![format!("Wrote {}.", path.display())];
    lines.extend(playable.notices.iter().cloned());
    Ok(Output::new(
        lines,
        json!({ "file": path.display().to_string(), "notices": playable.notices }),
    ))
}

pub fn run(context: &Context, command: Cards) -> Result<Output> {
    let muster = &context.muster;
    let game = context.game();
    match command {
        Cards::Import(arguments) => import::run(context, arguments),
        Cards::Teach {
            name: Some(name),
            picture: Some(picture),
            ..
        } => pictures::teach(context, &name, &picture),
        Cards::Teach { .. } => pictures::forget(context),
        Cards::Scan { pictures, dry_run } => pictures::scan(context, &pictures, dry_run),
        Cards::Model { download, folder } => pictures::model(context, download, folder),
        Cards::Export {
            to,
            owned,
            mine,
            plugin,
            octgn_game,
            parts,
        } => {
            let mut options = ExportOptions::default();
            options.with_owned = owned;
            options.only_mine = mine;
            match (plugin, octgn_game) {
                (Some(path), _) => write_playable(&muster.export_playable(&game, Program::Lackey, options)?, &path),
                (_, Some(path)) => write_playable(&muster.export_playable(&game, Program::Octgn, options)?, &path),
                _ => import::export(context, to, options, parts.as_deref()),
            }
        }
        Cards::History => {
            let changes = muster.changes(50)?;
            let line = |change: &Change| {
                format!(
                    "{:>4}  {}  {}  {}{}",
                    change.id,
                    change.made_at,
                    change.game,
                    change.description,
                    if change.undone { " (undone)" } else { "" }
                )
            };
            let mut lines: Vec<String> = changes.iter().map(line).collect();
            if changes.iter().any(|change| change.undone) {
                lines.push("`muster cards redo NUMBER` makes an undone change again.".to_owned());
            }
            Ok(Output::new(lines, json!({ "changes": changes })))
        }
        Cards::Undo { change, dry_run } => undo(context, change, dry_run),
        Cards::Redo { change } => {
            let summary = muster.redo(change, context.game.as_ref())?;
            Ok(Output::new(vec![summary.clone()], json!({ "summary": summary })))
        }
        Cards::Revert { name } => {
            muster.revert_card(&game, &name)?;
            Ok(Output::new(
                vec![format!("{name} is as it came.")],
                json!({ "reverted": name }),
            ))
        }
        Cards::Coverage { deck } => reading::coverage(context, deck.as_deref()),
        Cards::Read { name, deck } => reading::read(context, name.as_deref(), deck.as_deref()),
        Cards::Reword(arguments) => reading::reword(context, arguments),
        Cards::Practice { switch } => {
            let hidden = switch == Switch::Hide;
            muster.hide_practice(hidden)?;
            Ok(Output::new(
                vec![format!(
                    "Practice cards are {}.",
                    if hidden { "hidden" } else { "shown" }
                )],
                json!({ "hidden": hidden }),
            ))
        }
    }
}

fn undo(context: &Context, change: Option<u32>, dry_run: bool) -> Result<Output> {
    let muster = &context.muster;
    if !dry_run {
        let undone = muster.undo(change, context.game.as_ref())?;
        let lines = vec![
            undone.summary(),
            "`muster cards redo` makes the change again.".to_owned(),
        ];
        return Ok(Output::new(lines, serde_json::to_value(undone)?));
    }
    let is_meant = |candidate: &Change| {
        !candidate.undone
            && change.is_none_or(|id| id == candidate.id)
            && context.game.as_ref().is_none_or(|game| *game == candidate.game)
    };
    let meant = muster
        .changes(u32::MAX)?
        .into_iter()
        .find(is_meant)
        .context("there is no such change to undo")?;
    let consequences = muster.preview_undo(meant.id)?;
    let mut lines = vec![format!(
        "Dry run, nothing changed. To undo: {}.",
        consequences.description
    )];
    lines.extend(consequences.lines.iter().cloned());
    Ok(Output::new(lines, serde_json::to_value(consequences)?))
}
