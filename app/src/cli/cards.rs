//! `search` and `cards`.

use super::{
    Context, Output,
    args::{Cards, Switch},
    import, tell,
};
use anyhow::{Context as _, Result};
use muster_card_data::{
    Card,
    text::{counted, field_key, listed},
};
use muster_model::{
    cards::{Coverage, Search},
    face::Face,
    import::{Change, ExportOptions},
};
use serde_json::{Value, json};
use std::{collections::BTreeMap, fs};

pub fn search(context: &Context, query: &str, limit: usize) -> Result<Output> {
    let found = context.muster.search(&Search::new(query, context.game.clone(), limit))?;
    let games = context.muster.overview()?.games;
    let mut lines = Vec::new();
    for card in &found.cards {
        let Some(face) = games.iter().find(|game| game.id == card.game).map(|game| Face::of(game, card)) else {
            continue;
        };
        let figures = face
            .flags
            .iter()
            .chain(&face.stats)
            .chain(&face.die)
            .map(|figure| format!("{} {}", figure.label.to_lowercase(), figure.value));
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
    if !suggestions.is_empty() {
        lines.push(format!("Did you mean {}?", listed(&suggestions, "or")));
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
    let cards: Vec<Value> = found.cards.iter().map(card_json).collect();
    Ok(Output::new(lines, json!({ "total": found.total, "cards": cards, "suggestions": suggestions })))
}

/// `fields` has the card's values and its first printing's; an unknown value is null.
fn card_json(card: &Card) -> Value {
    let mut fields = BTreeMap::new();
    for (header, value) in card.all_values() {
        fields.entry(field_key(header)).or_insert(value);
    }
    json!({
        "id": card.id,
        "name": card.name,
        "game": card.game,
        "type": card.kind(),
        "provenance": card.provenance,
        "value_provenance": card.value_provenance,
        "owned": card.owned(),
        "fields": fields,
        "printings": card.printings.iter().map(|printing| &printing.values).collect::<Vec<_>>(),
    })
}

pub fn run(context: &Context, command: Cards) -> Result<Output> {
    let (muster, game) = (&context.muster, context.game());
    match command {
        Cards::Import(arguments) => import::run(context, arguments),
        Cards::Export { to, owned, mine, plugin } => {
            let mut options = ExportOptions::default();
            (options.with_owned, options.only_mine) = (owned, mine);
            let Some(path) = plugin else { return Ok(Output::file(muster.export_cards(&game, to, options)?)) };
            fs::write(&path, muster.export_plugin(&game, options)?)
                .with_context(|| format!("cannot write {}", path.display()))?;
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
        Cards::Coverage => {
            let coverage = muster.coverage(&game)?;
            Ok(Output::new(coverage_lines(&coverage), serde_json::to_value(coverage)?))
        }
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

fn coverage_lines(coverage: &Coverage) -> Vec<String> {
    let mut lines = vec![format!(
        "The simulator understands all known text on {} of {}.",
        coverage.understood,
        counted(coverage.cards as u64, "card")
    )];
    for fault in &coverage.not_understood {
        let (text, place) = (fault.misread.text.replace('\n', " "), fault.field.field());
        let pointer = " ".repeat(fault.misread.text[..fault.misread.at].chars().count());
        lines.push(format!("\n{} ({place})\n    {text}\n    {pointer}^\n    {}", fault.name, fault.misread.message));
    }
    if !coverage.not_understood.is_empty() {
        lines.push(
            "\nTo reword a text for play, import it in an ability_plays_as or command_plays_as column.".to_owned(),
        );
    }
    lines.extend(coverage.warnings.iter().cloned());
    if !coverage.unknown_text.is_empty() {
        lines.push(format!("\nSome text is unknown on {}.", listed(&coverage.unknown_text, "and")));
    }
    lines
}
