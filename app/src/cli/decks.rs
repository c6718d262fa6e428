//! The `deck` commands. Those for versions and the bin are in `history`.

use super::{Context, Output, Status, advice, args::Decks, history, input, tell};
use crate::reports::{DeckList, DeckReport};
use anyhow::{Context as _, Result};
use muster_card_data::{
    Deck,
    text::{counted, fold, listed, number_and_name},
};
use muster_model::{chart, decks::DeckSummary, grouping::grouped};
use serde_json::json;

pub fn run(context: &Context, command: Decks) -> Result<Output> {
    match command {
        Decks::Check { deck, given } => check(context, &with_terms(context, input::deck(context, &deck)?, &given)?),
        Decks::Build(arguments) => advice::build_deck(context, *arguments),
        Decks::Show { deck } => show(context, &input::deck(context, &deck)?),
        Decks::Save { deck, name } => {
            let mut deck = input::deck(context, &deck)?;
            deck.name = name.unwrap_or(deck.name);
            save(context, &deck)
        }
        Decks::List => list(context, context.muster.decks()?),
        Decks::Bin => list(context, context.muster.bin()?),
        Decks::Odds { deck } => odds(context, &input::deck(context, &deck)?),
        Decks::Code { deck } => {
            let code = context.muster.deck_code(&input::deck(context, &deck)?)?;
            Ok(Output::new(vec![code.clone()], json!({ "code": code })))
        }
        Decks::Open { code, no_cards } => open(context, code, !no_cards),
        Decks::History { name } => history::versions(context, &name),
        Decks::Diff { from, to } => history::diff(context, &from, &to),
        Decks::Delete { name } => history::delete(context, &name),
        Decks::Restore { name } => history::restore(context, &name),
        Decks::Export { deck, to } => {
            let deck = input::deck(context, &deck)?;
            for notice in context.muster.deck_export_notices(&deck, to)? {
                tell("note", notice);
            }
            Ok(Output::file(context.muster.export_deck(&deck, to)?))
        }
        Decks::Missing { deck } => missing(context, &input::deck(context, &deck)?),
    }
}

fn with_terms(context: &Context, mut deck: Deck, given: &[String]) -> Result<Deck> {
    let game = context.muster.game(&deck.game)?;
    let names: Vec<&str> = game.terms.iter().map(|term| term.name.as_str()).collect();
    for text in given {
        let term = number_and_name(text).and_then(|(number, word)| {
            let word = fold(word);
            Some((
                names
                    .iter()
                    .find(|name| word.len() > 1 && fold(name).starts_with(&word))?,
                number,
            ))
        });
        let (name, number) = term.with_context(|| match names[..] {
            [] => format!("the rules of {} need no numbers", game.name),
            _ => format!("\"{}\" must be a number and {}", text.trim(), listed(&names, "or")),
        })?;
        deck.set_term(name, Some(number));
    }
    Ok(deck)
}

fn open(context: &Context, code: String, with_cards: bool) -> Result<Output> {
    let code = if code == "-" {
        input::file("-".as_ref())?.text()?
    } else {
        code
    };
    let shared = context.muster.preview_shared(&code)?;
    let deck = context
        .muster
        .deck_for_editing(&context.muster.save_shared(&code, with_cards)?)?
        .deck;
    let mut lines = vec![format!("Saved {} ({}).", deck.name, counted(deck.size(), "card"))];
    let [added, updated] = if with_cards {
        [shared.added, shared.updated]
    } else {
        Default::default()
    };
    for (verb, names) in [("Added", &added), ("Updated", &updated)] {
        if !names.is_empty() {
            lines.push(format!("{verb} {}.", listed(names, "and")));
        }
    }
    Ok(Output::new(
        lines,
        json!({ "name": deck.name, "game": deck.game, "added": added, "updated": updated }),
    ))
}

fn odds(context: &Context, deck: &Deck) -> Result<Output> {
    let odds = context.muster.deck_odds(deck)?;
    for unknown in &odds.unknown {
        tell("warning", unknown);
    }
    let mut lines = Vec::new();
    for (title, note, columns) in chart::deck_odds(&odds) {
        let labels = columns.iter().map(|column| format!("{:>6}", column.label));
        let values = columns
            .iter()
            .flat_map(|column| column.bars.iter().flatten())
            .map(|bar| format!("{:>6}", bar.text));
        lines.extend([
            format!("{title}. {note}"),
            labels.collect(),
            values.collect(),
            String::new(),
        ]);
    }
    lines.extend(
        odds.tests
            .iter()
            .map(|test| format!("{:>6}  {} ({}+)", chart::chance(test.chance), test.name, test.needs)),
    );
    Ok(Output::new(lines, serde_json::to_value(odds)?))
}

fn missing(context: &Context, deck: &Deck) -> Result<Output> {
    let cards = context.muster.shortfalls_in_full(deck)?;
    let missing: u32 = cards.iter().map(|card| card.missing).sum();
    let tied_up: u32 = cards.iter().map(|card| card.tied_up).sum();
    let mut lines = vec![format!(
        "{}: {missing} missing, {tied_up} tied up in other decks.",
        deck.name
    )];
    lines.extend(
        cards
            .iter()
            .map(|card| format!("  {} {}: {}", card.needed, card.name, card.summary())),
    );
    Ok(Output::new(
        lines,
        json!({ "missing": missing, "tied_up": tied_up, "cards": cards }),
    ))
}

fn check(context: &Context, deck: &Deck) -> Result<Output> {
    let legality = context.muster.check_deck(deck)?;
    let caveat = context.muster.game(&deck.game)?.caveat();
    let mut lines = vec![format!(
        "{} is {}: {}.",
        deck.name,
        if legality.legal { "legal" } else { "not legal" },
        counted(legality.size, "card")
    )];
    lines.extend(
        legality
            .violations
            .iter()
            .map(|violation| format!("  {}: {}", violation.rule, violation.message)),
    );
    if let Some(caveat) = caveat {
        tell("note", caveat);
    }
    let status = if legality.legal { Status::Done } else { Status::NotLegal };
    Ok(Output {
        status,
        ..Output::new(lines, serde_json::to_value(legality)?)
    })
}

fn show(context: &Context, deck: &Deck) -> Result<Output> {
    let pool = context.muster.pool_for(deck)?;
    let mut lines = vec![format!("{} ({})", deck.name, counted(deck.size(), "card"))];
    for group in grouped(&pool, deck, "type") {
        lines.push(format!("\n{} ({})", group.title, group.copies));
        lines.extend(
            group
                .lines
                .iter()
                .map(|line| format!("{} {}", line.entry.count, line.name)),
        );
    }
    Ok(Output::new(lines, serde_json::to_value(DeckReport::of(&pool, deck))?))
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

fn list(context: &Context, mut decks: Vec<DeckSummary>) -> Result<Output> {
    decks.retain(|deck| context.game.as_ref().is_none_or(|game| deck.game == *game));
    let width = decks.iter().map(|deck| deck.name.chars().count()).max().unwrap_or(0);
    let game_width = decks.iter().map(|deck| deck.game.as_str().len()).max().unwrap_or(0);
    let line = |deck: &DeckSummary| {
        let legal = if deck.legal { "legal" } else { "not legal" };
        let sample = if deck.sample { "sample" } else { "" };
        format!(
            "{:width$}  {:game_width$}  {:>3} cards  {legal:9}  {sample}",
            deck.name,
            deck.game.as_str(),
            deck.size
        )
    };
    Ok(Output::new(
        decks.iter().map(line).collect(),
        serde_json::to_value(DeckList::from(decks))?,
    ))
}
