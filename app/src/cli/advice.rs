//! `deck build`, the `field` commands, and following the advice of a stored result.

use super::{
    Context, Output, input, lab,
    lab_args::{Build, BuildFrom, Fields},
    tell,
};
use anyhow::{Context as _, Result};
use muster_card_data::text::counted;
use muster_engine::lab::{Building, Findings, Sought};
use muster_model::{
    field::{Field, Weight},
    sheet::Presentation,
};
use muster_service::{Entrant, Muster};
use serde_json::{Value, json};

impl BuildFrom {
    fn building(self) -> Building {
        let mut building = Building::default();
        building.owned_only = self.owned;
        building.side = self.side;
        building
    }
}

pub fn build_deck(
    context: &Context,
    Build {
        cards,
        from,
        save,
        field,
    }: Build,
) -> Result<Output> {
    if let Some(name) = &save {
        context.muster.check_deck_name(&context.game(), name)?;
    }
    let from = from.map(|deck| input::entrant(context, &deck)).transpose()?;
    let mut study = Muster::build_study(&context.game(), from, cards.building());
    let named = field
        .vs
        .iter()
        .map(|deck| input::entrant(context, deck))
        .collect::<Result<Vec<_>>>()?;
    if let Some(opponents) = study.field_mut() {
        *opponents = named;
    }
    lab::run_with_usual_field(context, study, field, save)
}

pub fn field(context: &Context, command: Fields) -> Result<Output> {
    let muster = &context.muster;
    let field = match command {
        Fields::Show => muster.field(&context.game())?,
        Fields::Reset => muster.reset_field(&context.game())?,
        Fields::Set { decks } => {
            let weighted = decks.iter().map(|argument| weighted_deck(context, argument));
            muster.set_field(weighted.collect::<Result<_>>()?)?
        }
        Fields::Build {
            decks,
            cards,
            games,
            seed,
            threads,
        } => {
            let study = Muster::field_study(&context.game(), decks, cards.building());
            let report = lab::run_to_report(context, study, games, seed, threads)?;
            let field = muster.adopt_field(&report.findings)?;
            if field.decks.len() < decks as usize {
                tell(
                    "warning",
                    format!(
                        "these cards make only {}",
                        counted(field.decks.len() as u64, "different deck")
                    ),
                );
            }
            let mut lines = lab::in_lines(muster_service::present(&report));
            lines.push(String::new());
            lines.extend(field_lines(&field));
            return Ok(Output::new(lines, field_json(&field)));
        }
    };
    warn_of_deleted_decks(&field);
    Ok(Output::new(field_lines(&field), field_json(&field)))
}

pub fn warn_of_deleted_decks(field: &Field) {
    if field.deleted > 0 {
        let instead = if field.is_own {
            ""
        } else {
            ", so the sample decks are used"
        };
        tell(
            "warning",
            format!(
                "you have deleted {} of your field{instead}",
                counted(field.deleted, "deck")
            ),
        );
    }
}

/// Reads `DECK` or `DECK=WEIGHT`. A deck's own name may hold an equals sign.
fn weighted_deck(context: &Context, argument: &str) -> Result<(Entrant, Weight)> {
    let whole = input::entrant(context, argument);
    match argument.rsplit_once('=') {
        Some((deck, weight)) if whole.is_err() => Ok((input::entrant(context, deck)?, Weight::typed(weight, deck)?)),
        _ => Ok((whole?, Weight::ONE)),
    }
}

fn field_lines(field: &Field) -> Vec<String> {
    let heading = if field.is_own {
        "Your field, with each deck's weight:"
    } else {
        "The field is the sample decks. `muster field set` and `muster field build` give you one of your own."
    };
    let decks = field
        .decks
        .iter()
        .map(|deck| format!("{:>6}  {}", deck.weight, deck.name));
    std::iter::once(heading.to_owned()).chain(decks).collect()
}

fn field_json(field: &Field) -> Value {
    let decks = field.decks.iter().map(|deck| {
        let weight: Option<serde_json::Number> = deck.weight.parse().ok();
        json!({ "name": deck.name, "weight": weight })
    });
    json!({ "decks": decks.collect::<Vec<_>>(), "own": field.is_own })
}

/// The findings or the built decks of a result, and the commands that go on from them.
pub fn in_lines(shown: &Presentation) -> Vec<String> {
    let mut lines = Vec::new();
    let command = |flag: &str, number: usize| shown.id.map(|id| format!("muster results {id} --{flag} {number}"));
    for (finding, number) in shown.findings.iter().zip(1..) {
        lines.push(format!(
            "\n{number}. {} {}\n   {}",
            finding.title, finding.details, finding.advice
        ));
        if finding.swapped.is_some() {
            lines.extend(command("apply", number).map(|command| format!("   Make the swap: {command}")));
        } else if !finding.query.is_empty() {
            lines.push(format!("   Find such cards: muster search -- '{}'", finding.query));
        }
        if finding.replay.is_some() {
            lines.extend(command("watch", number).map(|command| format!("   Read a game that shows it: {command}")));
        }
    }
    for (offer, number) in shown.offers.iter().zip(1..) {
        let list = &offer.change.list;
        lines.push(format!(
            "\n{number}. {} wins {} ({}). {}",
            list.name, offer.rate.text, offer.rate.interval, list.notes
        ));
        lines.extend(list.counted().map(|entry| format!("   {} {}", entry.count, entry.name)));
        if !shown.is_field {
            lines.extend(command("apply", number).map(|command| format!("   Take this deck: {command}")));
        }
    }
    lines
}

/// Changes the saved deck that the result was made from. If there is none, it saves a new deck.
pub fn apply(context: &Context, result: u32, number: usize) -> Result<Output> {
    let muster = &context.muster;
    let shown = muster.present(&muster.result(result)?);
    let mut changes = shown.findings.iter().filter_map(|finding| finding.swapped.as_ref());
    let is_in_place = changes.any(|change| change.is_made.is_some())
        || shown.offers.iter().any(|offer| offer.change.is_made.is_some());
    let revision_before = shown
        .deck
        .as_ref()
        .and_then(|key| muster.deck_for_editing(key).ok())
        .map(|open| open.revision);
    let key = if is_in_place {
        muster.follow_advice(result, number - 1, false)?
    } else {
        muster.save_advised(result, number - 1)?
    };
    let open = muster.deck_for_editing(&key)?;
    let name = open.deck.name;
    let line = if is_in_place && revision_before == Some(open.revision) {
        format!("{name} has that change already.")
    } else if is_in_place {
        format!(
            "Changed {name}. `muster deck restore \"{name}@{}\"` takes it back.",
            open.revision.saturating_sub(1)
        )
    } else {
        format!("Saved {name} as a new deck.")
    };
    Ok(Output::new(
        vec![line],
        json!({ "name": name, "revision": open.revision }),
    ))
}

/// Prints the game that shows a finding.
pub fn watch(context: &Context, result: u32, number: usize) -> Result<Output> {
    let example = match context.muster.result(result)?.findings {
        Findings::Explanation(found) => found.findings.get(number - 1).and_then(|finding| finding.replay),
        _ => None,
    };
    let example = example.with_context(|| format!("result {result} has no game for a finding number {number}"))?;
    let told = context
        .muster
        .retell_game(result, example.pairing, Sought::Game(example.game))?;
    let lines: Vec<String> = told.into_iter().map(|line| line.text).collect();
    Ok(Output::new(lines.clone(), json!({ "lines": lines })))
}
