//! `search` and `cards`.

use super::{
    Context, Output, Status,
    args::{CardFile, Cards, Switch},
    input, tell,
};
use anyhow::Result;
use muster_card_data::{
    Card,
    text::{counted, field_key, listed},
};
use muster_model::{
    cards::{Coverage, ImportOptions, ImportReport, Search},
    face::Face,
};
use muster_service::CardFormat;
use serde_json::{Value, json};
use std::collections::BTreeMap;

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
        lines.push(format!("{}  [{}, {}, {}]", face.name, face.kind, card.game, card.provenance));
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
        "fields": fields,
        "printings": card.printings.iter().map(|printing| &printing.values).collect::<Vec<_>>(),
    })
}

pub fn run(context: &Context, command: Cards) -> Result<Output> {
    let (muster, game) = (&context.muster, context.game());
    match command {
        Cards::Import { files, dry_run, skip_bad } => {
            let files = files.iter().map(|path| input::file(path)).collect::<Result<Vec<_>>>()?;
            let mut options = ImportOptions::default();
            (options.dry_run, options.skip_bad) = (dry_run, skip_bad);
            imported(&muster.import_cards(&game, &files, options)?, options)
        }
        Cards::Export { to: CardFile::Csv } => Ok(Output::file(muster.export_cards(&game, CardFormat::Csv)?)),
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

fn imported(report: &ImportReport, options: ImportOptions) -> Result<Output> {
    let ImportReport { rows, added, updated, unchanged, .. } = *report;
    let refused = !report.problems.is_empty() && !options.skip_bad;
    report.notices.iter().for_each(|notice| tell("note", notice));
    for problem in &report.problems {
        tell(
            if refused { "error" } else { "skipped" },
            format!("{}, line {}: {}", problem.file, problem.line, problem.message),
        );
    }
    let counts = format!("{}: {added} added, {updated} updated, {unchanged} unchanged.", counted(rows, "row"));
    let mut lines = vec![match (refused, report.saved) {
        (true, _) => "Nothing was imported. Mend those lines, or add --skip-bad to take the rest.".to_owned(),
        (_, true) => counts,
        (_, false) => format!("Dry run, nothing changed. {counts}"),
    }];
    if let Some(coverage) = report.coverage.as_ref().filter(|coverage| !refused && coverage.understood < coverage.cards)
    {
        let cards = counted((coverage.cards - coverage.understood) as u64, "card");
        lines.push(format!("The simulator does not understand some text on {cards}: see `muster cards coverage`."));
    }
    Ok(Output {
        status: if refused { Status::BadInput } else { Status::Done },
        ..Output::new(lines, serde_json::to_value(report)?)
    })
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
