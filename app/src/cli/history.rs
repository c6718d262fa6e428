//! The `deck history`, `deck diff`, `deck delete` and `deck restore` commands.

use super::{Context, Output, input};
use anyhow::Result;
use muster_card_data::text::{counted, fold, listed};
use muster_model::history::Version;
use serde_json::json;

pub fn versions(context: &Context, name: &str) -> Result<Output> {
    let versions = context
        .muster
        .versions(&context.muster.find_deck(name, context.game.as_ref())?.key, u32::MAX)?;
    let line = |version: &Version| {
        format!(
            "{:>4}  {}  {:>3} cards  {}",
            version.revision, version.saved_at, version.size, version.summary
        )
    };
    Ok(Output::new(
        versions.iter().map(line).collect(),
        json!({ "versions": versions }),
    ))
}

pub fn diff(context: &Context, from: &str, to: &str) -> Result<Output> {
    let diff = context
        .muster
        .diff(&input::deck(context, from)?, &input::deck(context, to)?)?;
    let mut lines: Vec<String> = diff.changes.iter().map(|change| change.text.clone()).collect();
    lines.push(format!("{} in common.", counted(diff.shared, "card")));
    if !diff.also.is_empty() {
        lines.push(format!("They differ in their {}.", listed(&diff.also, "and")));
    }
    Ok(Output::new(lines, serde_json::to_value(diff)?))
}

pub fn delete(context: &Context, name: &str) -> Result<Output> {
    let deck = context.muster.find_deck(name, context.game.as_ref())?;
    context.muster.delete_deck(&deck.key)?;
    let line = format!("{} is in the bin; `muster deck restore` brings it back.", deck.name);
    Ok(Output::new(vec![line], json!({ "name": deck.name })))
}

pub fn restore(context: &Context, name: &str) -> Result<Output> {
    let muster = &context.muster;
    let game = context.game.as_ref();
    let binned = muster
        .bin()?
        .into_iter()
        .find(|deck| fold(&deck.name) == fold(name) && game.is_none_or(|game| deck.game == *game));
    let key = match binned {
        Some(binned) => muster.undelete_deck(&binned.key).map(|()| binned.key),
        None => muster.restore_version(&muster.find_deck(name, game)?.key),
    };
    let open = muster.deck_for_editing(&key?)?;
    let line = format!("Restored {} ({}).", open.deck.name, counted(open.deck.size(), "card"));
    Ok(Output::new(
        vec![line],
        json!({ "name": open.deck.name, "revision": open.revision }),
    ))
}
