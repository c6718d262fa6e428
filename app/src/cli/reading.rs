//! The `cards coverage`, `cards read` and `cards reword` commands, which show and correct how the simulator reads card
//! text.

use super::{
    Context, Output,
    args::{self, TextBox},
    input,
};
use anyhow::{Result, bail};
use muster_card_data::{
    ability::{Misread, Place},
    text::{counted, listed},
};
use muster_model::{cards::Coverage, reading::*};
use serde_json::{Value, json};

const HOW_TO_REWORD: &str = "`muster cards reword NAME --accept N` takes a rewording, and `--as TEXT` your own words.";

fn readings(context: &Context, deck: Option<&str>) -> Result<Vec<CardReading>> {
    let deck = deck.map(|deck| input::deck(context, deck)).transpose()?;
    Ok(context.muster.readings(&context.game(), deck.as_ref())?)
}

pub fn coverage(context: &Context, deck: Option<&str>) -> Result<Output> {
    let readings = readings(context, deck)?;
    let coverage = Coverage::of(&readings);
    let mut lines = vec![Tally::of(&readings).summary()];
    let mut not_understood = Vec::new();
    for card in &readings {
        for text in &card.boxes {
            for (misread, rewordings) in text.explained.unread() {
                let copies = if card.copies > 0 {
                    format!(", {}", counted(card.copies, "copy"))
                } else {
                    String::new()
                };
                lines.push(format!("\n{} ({}{copies})", card.name, text.place.field()));
                lines.extend(unread_lines(misread, &rewordings));
                let mut fault = json!({ "name": card.name, "field": text.place, "copies": card.copies });
                for (key, value) in unread_json(misread, &rewordings) {
                    fault[key] = value;
                }
                not_understood.push(fault);
            }
        }
    }
    if !not_understood.is_empty() {
        lines.push(format!("\n{HOW_TO_REWORD}"));
    }
    if !coverage.remarks.is_empty() {
        lines.push("\nPlayed, with a remark:".to_owned());
        lines.extend(
            coverage
                .remarks
                .iter()
                .map(|remark| format!("    {} ({}): {}", remark.name, remark.field.field(), remark.message)),
        );
    }
    if !coverage.unknown_text.is_empty() {
        lines.push(format!(
            "\nSome text is unknown on {}.",
            listed(&coverage.unknown_text, "and")
        ));
    }
    let mut json = serde_json::to_value(coverage)?;
    json["not_understood"] = not_understood.into();
    Ok(Output::new(lines, json))
}

pub fn read(context: &Context, name: Option<&str>, deck: Option<&str>) -> Result<Output> {
    let readings = match name {
        Some(name) => vec![context.muster.reading(&context.game(), name)?],
        None => readings(context, deck)?,
    };
    let mut lines: Vec<String> = readings.iter().map(card_lines).collect::<Vec<_>>().join(&String::new());
    if readings.iter().any(|card| card.has(Concern::Unread)) {
        lines.push(format!("\n{HOW_TO_REWORD}"));
    }
    Ok(Output::new(
        lines,
        json!({ "cards": Vec::from_iter(readings.iter().map(card_json)) }),
    ))
}

pub fn reword(context: &Context, arguments: args::Reword) -> Result<Output> {
    let card = context.muster.reading(&context.game(), &arguments.name)?;
    let (place, plays_as) = match arguments.accept {
        Some(number) => numbered_rewording(&card, number)?,
        None => (chosen_box(&card, &arguments)?, arguments.plays_as.unwrap_or_default()),
    };
    let before = card
        .boxes
        .iter()
        .find(|text| text.place == place)
        .map_or("", BoxReading::text);
    let reworded = context
        .muster
        .reword(&Reword::new(card.id.clone(), place, before, plays_as))?;
    let mut lines = vec![match reworded.change {
        Some(_) => format!("{}. `muster cards undo` takes that back.\n", reworded.summary),
        None => format!("{} was played so already.\n", card.name),
    }];
    lines.extend(card_lines(&reworded.card));
    Ok(Output::new(
        lines,
        json!({ "change": reworded.change, "card": card_json(&reworded.card) }),
    ))
}

/// The text box that a numbered rewording is for, and the whole of its new text.
fn numbered_rewording(card: &CardReading, number: usize) -> Result<(Place, String)> {
    for text in &card.boxes {
        if let Some(rewording) = text
            .explained
            .rewordings
            .iter()
            .find(|rewording| rewording.number == number)
        {
            return Ok((text.place, rewording.plays_as.clone()));
        }
    }
    if !card.has(Concern::Unread) {
        bail!(
            "all the known text of {} is understood. To play it in other words, give them with --as",
            card.name
        );
    }
    bail!(
        "{} has no rewording {number}. `muster cards read` lists those that it has",
        card.name
    )
}

/// The box that `--field` names, or else the only one that the request can be about.
fn chosen_box(card: &CardReading, arguments: &args::Reword) -> Result<Place> {
    match arguments.field {
        Some(TextBox::Ability) => return Ok(Place::Ability),
        Some(TextBox::Command) => return Ok(Place::Command),
        None => {}
    }
    let is_likely = |text: &&BoxReading| {
        if arguments.clear {
            text.plays_as.is_some()
        } else {
            !text.explained.misread.is_empty()
        }
    };
    let likely: Vec<&BoxReading> = card.boxes.iter().filter(is_likely).collect();
    match (likely.as_slice(), card.boxes.as_slice()) {
        ([only], _) => Ok(only.place),
        (_, [only]) => Ok(only.place),
        ([], _) if arguments.clear => bail!("{} has no rewording to clear", card.name),
        _ => bail!(
            "say which text of {} you mean, with --field ability or --field command",
            card.name
        ),
    }
}

fn on_one_line(text: &str) -> String {
    text.replace('\n', " ")
}

fn card_lines(card: &CardReading) -> Vec<String> {
    let mut lines = vec![card.name.clone()];
    for text in &card.boxes {
        lines.push(format!(
            "  {}: {}",
            text.title(),
            on_one_line(text.printed.as_deref().unwrap_or("(not given)"))
        ));
        if let Some(plays_as) = &text.plays_as {
            lines.push(format!("  Reworded: {}", on_one_line(plays_as)));
        }
        lines.extend(text.explained.meanings.iter().map(|meaning| format!("    = {meaning}")));
        lines.extend(
            text.explained
                .remarks
                .iter()
                .map(|remark| format!("    ! {}", remark.message)),
        );
        for (misread, rewordings) in text.explained.unread() {
            lines.push("    Not played:".to_owned());
            lines.extend(unread_lines(misread, &rewordings));
        }
    }
    if card.has_unknown_text {
        lines.push("  Some of its text is unknown.".to_owned());
    } else if card.boxes.is_empty() {
        lines.push("  It has no text.".to_owned());
    }
    lines
}

fn unread_lines(misread: &Misread, rewordings: &[&Rewording]) -> Vec<String> {
    let indent = " ".repeat(misread.text[..misread.at].chars().count());
    let mut lines = vec![format!(
        "    {}\n    {indent}^\n    {}",
        on_one_line(&misread.text),
        misread.message
    )];
    for rewording in rewordings {
        lines.push(format!("    {}. {}", rewording.number, on_one_line(&rewording.text)));
        lines.extend(rewording.meanings.iter().map(|meaning| format!("       = {meaning}")));
    }
    lines
}

fn card_json(card: &CardReading) -> Value {
    json!({
        "id": card.id,
        "name": card.name,
        "copies": card.copies,
        "understood": !card.has(Concern::Unread),
        "texts": Vec::from_iter(card.boxes.iter().map(box_json)),
    })
}

fn box_json(text: &BoxReading) -> Value {
    let explained = &text.explained;
    let abilities = explained.passages.iter().zip(&explained.meanings);
    let not_understood = explained
        .unread()
        .map(|(misread, offered)| Value::from_iter(unread_json(misread, &offered)));
    json!({
        "field": text.place,
        "printed": text.printed,
        "plays_as": text.plays_as,
        "abilities": Vec::from_iter(abilities.map(|(text, meaning)| json!({ "text": text, "read_back": meaning }))),
        "remarks": explained.remarks,
        "not_understood": Vec::from_iter(not_understood),
    })
}

fn unread_json(misread: &Misread, rewordings: &[&Rewording]) -> [(&'static str, Value); 4] {
    let rewording_json = |rewording: &&Rewording| {
        json!({
            "number": rewording.number,
            "text": rewording.text,
            "read_back": rewording.meanings.join(" "),
            "plays_as": rewording.plays_as,
        })
    };
    [
        ("text", json!(misread.text)),
        ("at", json!(misread.at)),
        ("message", json!(misread.message)),
        ("rewordings", rewordings.iter().map(rewording_json).collect()),
    ]
}
