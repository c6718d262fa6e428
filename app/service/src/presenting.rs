//! Lays out the result of a test as figures, tables and charts, for a page or a terminal to show.

mod advice;
mod studies;

use muster_card_data::text::{counted, listed};
use muster_engine::{horus_heresy::*, lab::*};
use muster_model::{chart::Column, decks::DeckKey, sheet::*, testing::TestReport};

pub fn present(
    TestReport {
        id,
        heading,
        settings,
        seconds,
        findings,
    }: &TestReport,
) -> Presentation {
    let mut shown = Presentation::default();
    match findings {
        Findings::Simulation(found) => studies::simulation(found, &mut shown),
        Findings::Goldfish(found) => studies::goldfish(found, &mut shown),
        Findings::Gauntlet(found) => studies::gauntlet(found, &mut shown),
        Findings::Matrix(found) => studies::matrix(found, &mut shown),
        Findings::Comparison(found) => studies::comparison(found, &heading.deck, &mut shown),
        Findings::Impact(found) => studies::impact(found, &mut shown),
        Findings::Suggestion(found) => studies::suggestion(found, &mut shown),
        Findings::Battle(found) => studies::battle(found, &mut shown),
        Findings::Invasion(found) => studies::iron_sky_report(found, &heading.opponent, &mut shown),
        Findings::Explanation(found) => advice::explanation(found, &mut shown),
        Findings::Built(found) => advice::built(found, &mut shown),
        Findings::BuiltField(found) => advice::built_field(found, &mut shown),
        _ => {}
    }
    let Caveats {
        limits_reached: limits,
        ignored_abilities: ignored,
        practice_data,
        ..
    } = findings.caveats();
    let version = if let Some(Some(DeckKey::Version(_, revision))) = heading.versions.first() {
        format!("version {revision}, ")
    } else {
        String::new()
    };
    let role = settings
        .table
        .role
        .map(|role| format!(", as {}", role.name()))
        .unwrap_or_default();
    let planet = settings
        .table
        .planet
        .as_ref()
        .map(|planet| format!(", on {planet}"))
        .unwrap_or_default();
    let options = settings
        .options
        .map(|options| format!(", {options}"))
        .unwrap_or_default();
    let players = if matches!(findings, Findings::Goldfish(_)) || heading.versions.len() == 1 {
        settings.agent.to_string()
    } else {
        format!("{} against {}", settings.agent, settings.opposing_agent)
    };
    let weighted = if settings.weights.is_empty() {
        ""
    } else {
        ", weighted field"
    };
    shown.run = format!(
        "{version}{players}{role}{planet}{options}{weighted}, seed {}, {seconds:.1} s",
        settings.seed
    );
    shown.id = *id;
    shown.title = heading.title.clone();
    shown.notes = [heading.warnings.clone(), shown.notes, limits_reached(limits)].concat();
    shown.opponent = heading.opponent.clone();
    shown.is_practice = !practice_data.is_empty();
    if shown.is_practice {
        shown.notes.push({
            format!(
                "This rests on practice data, our own invention, on these types of card: {}.",
                listed(&practice_data, "and")
            )
        });
    }
    shown.ignored = ignored
        .iter()
        .map(|ability| (format!("{}: {}", ability.name, ability.text), ability.message.clone()))
        .collect();
    shown.deck = match heading.versions.first().cloned().flatten() {
        Some(DeckKey::Version(id, _)) => Some(DeckKey::Saved(id)),
        other => other,
    };
    shown
}

fn limits_reached(
    Limits {
        turns,
        battle_actions,
        tactics,
        responses,
        bonuses,
        ..
    }: Limits,
) -> Vec<String> {
    let limits = [
        (turns, "game", "ended in a draw after turn 12"),
        (battle_actions, "battle", "ended after 200 battle actions"),
        (tactics, "tactics step", "ended after 50 tactics"),
        (responses, "chain", "of reactions or modifiers had to be cut short"),
        (bonuses, "effect", "had to be left out because 32 bonuses were in force"),
    ];
    limits
        .into_iter()
        .filter(|(count, ..)| *count > 0)
        .map(|(count, noun, what)| format!("{} {what}.", counted(count, noun)))
        .collect()
}

pub(crate) fn sheet(
    title: &str,
    note: &str,
    columns: impl IntoIterator<Item = impl ToString>,
    rows: impl IntoIterator<Item = Vec<Cell>>,
) -> Sheet {
    let columns = columns.into_iter().map(|column| column.to_string()).collect();
    Sheet {
        title: title.to_owned(),
        note: note.to_owned(),
        columns,
        rows: rows.into_iter().collect(),
    }
}

pub(crate) fn chart(title: &str, note: &str, series: &[&str], columns: Vec<Column>) -> Chart {
    Chart {
        title: title.to_owned(),
        note: note.to_owned(),
        series: series.iter().map(|&name| name.to_owned()).collect(),
        columns,
    }
}
