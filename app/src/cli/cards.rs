//! `search` and `cards`.

use super::{
    Context, Output,
    args::{Cards, Find, Switch},
    import, reading, tell,
};
use crate::reports::SearchReport;
use anyhow::{Context as _, Result, anyhow};
use muster_card_data::text::{counted, listed};
use muster_model::{
    face::Face,
    import::{Change, ExportOptions},
    search::Search,
};
use serde_json::json;
use std::io::Write;

pub fn search(context: &Context, arguments: Find) -> Result<Output> {
    let mut search = Search::new(arguments.query.join(" "), context.game.clone(), arguments.limit);
    (search.sort, search.offset) = (arguments.sort.unwrap_or_default(), arguments.offset);
    let (found, games) = context.muster.search_once(&search).map_err(|failure| match failure.at {
        Some(at) if !search.query.contains('\n') => anyhow!("{failure}\n    {}\n    {}^", search.query, " ".repeat(at)),
        _ => failure.into(),
    })?;
    let mut lines = Vec::new();
    for card in &found.cards {
        let Some(face) = games.iter().find(|game| game.id == card.game).map(|game| Face::of(game, card)) else {
            continue;
        };
        let figures = face.figures().map(|figure| format!("{} {}", figure.label.to_lowercase(), figure.value));
        let owned = if face.owned > 0 { format!(", {} owned", face.owned) } else { String::new() };
        lines.push(format!("{}  [{}, {}, {}{owned}]", face.name, face.kind, card.game, face.sources));
        let numbers = Some(figures.collect::<Vec<_>>().join(", ")).filter(|numbers| !numbers.is_empty());
        let command = face.command.map(|command| format!("> {command}"));
        let details = numbers.into_iter().chain(face.keywords).chain(face.text).chain(command);
        lines.extend(details.map(|line| format!("    {}", line.replace('\n', "\n    "))));
    }
    let shown = if found.cards.len() < found.total { format!(", {} shown", found.cards.len()) } else { String::new() };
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

pub fn run(context: &Context, command: Cards) -> Result<Output> {
    let (muster, game) = (&context.muster, context.game());
    match command {
        Cards::Import(arguments) => import::run(context, arguments),
        Cards::Export { to, owned, mine, plugin, parts } => {
            let mut options = ExportOptions::default();
            (options.with_owned, options.only_mine) = (owned, mine);
            let Some(path) = plugin else { return import::export(context, to, options, parts.as_deref()) };
            let zip = muster.export_plugin(&game, options)?;
            super::input::create(&path)?.write_all(&zip).with_context(|| format!("cannot write {}", path.display()))?;
            Ok(Output::new(vec![format!("Wrote {}.", path.display())], json!({ "file": path.display().to_string() })))
        }
        Cards::History => {
            let changes = muster.changes(50)?;
            let line = |it: &Change| {
                format!(
                    "{:>4}  {}  {}  {}{}",
                    it.id,
                    it.made_at,
                    it.game,
                    it.description,
                    if it.undone { " (undone)" } else { "" }
                )
            };
            Ok(Output::new(changes.iter().map(line).collect(), json!({ "changes": changes })))
        }
        Cards::Undo { change } => {
            let undone = muster.undo(change, context.game.as_ref())?;
            Ok(Output::new(vec![undone.summary()], serde_json::to_value(undone)?))
        }
        Cards::Revert { name } => {
            muster.revert_card(&game, &name)?;
            Ok(Output::new(vec![format!("{name} is as it came.")], json!({ "reverted": name })))
        }
        Cards::Coverage { deck } => reading::coverage(context, deck.as_deref()),
        Cards::Read { name, deck } => reading::read(context, name.as_deref(), deck.as_deref()),
        Cards::Reword(arguments) => reading::reword(context, arguments),
        Cards::Practice { switch } => {
            let hidden = switch == Switch::Hide;
            muster.hide_practice(hidden)?;
            Ok(Output::new(
                vec![format!("Practice cards are {}.", if hidden { "hidden" } else { "shown" })],
                json!({ "hidden": hidden }),
            ))
        }
    }
}
