//! `deck`.

use super::{Context, Output, Status, args::Decks, input, tell};
use anyhow::Result;
use muster_card_data::{Deck, text::counted};
use muster_model::decks::{DeckSummary, grouped};
use serde_json::{Value, json};

pub fn run(context: &Context, command: Decks) -> Result<Output> {
    match command {
        Decks::Check { deck } => check(context, &input::deck(context, &deck)?),
        Decks::Show { deck } => show(context, &input::deck(context, &deck)?),
        Decks::Save { deck, name } => {
            let mut deck = input::deck(context, &deck)?;
            deck.name = name.unwrap_or(deck.name);
            save(context, &deck)
        }
        Decks::List => list(context),
        Decks::Export { deck, to } => Ok(Output::file(context.muster.export_deck(&input::deck(context, &deck)?, to)?)),
        Decks::Missing { deck } => missing(context, &input::deck(context, &deck)?),
    }
}

fn missing(context: &Context, deck: &Deck) -> Result<Output> {
    let cards = context.muster.shortfalls(deck)?;
    let (missing, tied_up) =
        cards.iter().fold((0, 0), |(missing, tied_up), card| (missing + card.missing, tied_up + card.tied_up));
    let mut lines = vec![format!("{}: {missing} missing, {tied_up} tied up in other decks.", deck.name)];
    lines.extend(cards.iter().map(|card| format!("  {} {}: {}", card.needed, card.name, card.summary())));
    Ok(Output::new(lines, json!({ "missing": missing, "tied_up": tied_up, "cards": cards })))
}

fn check(context: &Context, deck: &Deck) -> Result<Output> {
    let legality = context.muster.check_deck(deck)?;
    let unchecked = context.muster.game(&deck.game)?.caveat();
    let mut lines = vec![format!(
        "{} is {}: {}.",
        deck.name,
        if legality.legal { "legal" } else { "not legal" },
        counted(legality.size, "card")
    )];
    lines.extend(legality.violations.iter().map(|violation| format!("  {}: {}", violation.rule, violation.message)));
    unchecked.iter().for_each(|caveat| tell("note", caveat));
    let status = if legality.legal { Status::Done } else { Status::NotLegal };
    Ok(Output { status, ..Output::new(lines, serde_json::to_value(legality)?) })
}

fn show(context: &Context, deck: &Deck) -> Result<Output> {
    let pool = context.muster.pool_for(deck)?;
    let mut lines = vec![format!("{} ({})", deck.name, counted(deck.size(), "card"))];
    for group in grouped(&pool, deck) {
        lines.push(format!("\n{} ({})", group.title, group.copies));
        lines.extend(group.lines.iter().map(|line| format!("{} {}", line.entry.count, line.name)));
    }
    let entries = deck.entries.iter().map(|entry| {
        let card = pool.card_of(entry);
        json!({ "name": card.map_or(&entry.name, |card| &card.name), "count": entry.count, "section": entry.section, "known": card.is_some() })
    });
    Ok(Output::new(lines, json!({ "name": deck.name, "game": deck.game, "entries": entries.collect::<Vec<Value>>() })))
}

fn save(context: &Context, deck: &Deck) -> Result<Output> {
    context.muster.save_deck(deck)?;
    let legality = context.muster.check_deck(deck)?;
    if !legality.legal {
        tell("warning", "the deck is not legal yet; `muster deck check` says why");
    }
    let line = format!("Saved {} ({}).", deck.name, counted(legality.size, "card"));
    Ok(Output::new(
        vec![line],
        json!({ "name": deck.name, "game": deck.game, "size": legality.size, "legal": legality.legal }),
    ))
}

fn list(context: &Context) -> Result<Output> {
    let mut decks = context.muster.decks()?;
    decks.retain(|deck| context.game.as_ref().is_none_or(|game| deck.game == *game));
    let width = decks.iter().map(|deck| deck.name.chars().count()).max().unwrap_or(0);
    let line = |deck: &DeckSummary| {
        let (legal, sample) = (if deck.legal { "legal" } else { "not legal" }, if deck.sample { "sample" } else { "" });
        format!("{:width$}  {}  {:>3} cards  {legal:9}  {sample}", deck.name, deck.game, deck.size)
    };
    let json = |deck: &DeckSummary| json!({ "name": deck.name, "game": deck.game, "sample": deck.sample, "size": deck.size, "legal": deck.legal });
    Ok(Output::new(decks.iter().map(line).collect(), json!({ "decks": decks.iter().map(json).collect::<Vec<_>>() })))
}
