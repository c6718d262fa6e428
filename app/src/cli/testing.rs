//! `goldfish` and `sim`.

use super::{
    Context, Output,
    args::{Passive, Run},
    input, progress, tell,
};
use crate::reports::{GoldfishReport, SimReport};
use anyhow::{Result, ensure};
use muster_card_data::{Deck, text::counted};
use muster_engine::{
    Mean, Progress,
    horus_heresy::{Agent, Goldfish, Record, Simulation},
};
use muster_model::testing::*;

pub fn goldfish(context: &Context, deck: &str, against: Passive, dummy_deck: &str, run: Run) -> Result<Output> {
    let deck = input::deck(context, deck)?;
    match against {
        Passive::Nobody => test(context, &deck, Against::Nobody, settings(run)),
        Passive::Dummy => test(context, &deck, Against::Dummy(&input::deck(context, dummy_deck)?), settings(run)),
    }
}

pub fn simulate(context: &Context, deck: &str, opponent: &str, opposing_agent: Agent, run: Run) -> Result<Output> {
    ensure!(deck != "-" || opponent != "-", "only one of the decks can come from standard input");
    let mut settings = settings(run);
    settings.opposing_agent = opposing_agent;
    test(context, &input::deck(context, deck)?, Against::Deck(&input::deck(context, opponent)?), settings)
}

fn settings(run: Run) -> TestSettings {
    let mut settings = TestSettings::default();
    (settings.games, settings.seed, settings.threads, settings.agent) = (run.games, run.seed, run.threads, run.agent);
    (settings.table.planet, settings.table.role) = (run.planet, run.role);
    settings
}

fn test(context: &Context, deck: &Deck, against: Against<&Deck>, settings: TestSettings) -> Result<Output> {
    let games = settings.games;
    let test = context.muster.prepare_test(deck, against, settings)?;
    test.warnings().iter().for_each(|warning| tell("warning", warning));
    let progress = Progress::default();
    let report = progress::show("Playing", || progress.played() as f64 / games as f64, || test.run(&progress))?;

    let mut lines = vec![format!(
        "{} against {}: {}, seed {}, {:.1} s\n",
        report.deck,
        report.opponent,
        counted(games, "game"),
        report.seed,
        report.seconds
    )];
    let json = match &report.findings {
        Findings::Goldfish(goldfish) => {
            lines.extend(goldfish_lines(goldfish));
            serde_json::to_value(GoldfishReport { findings: goldfish.clone(), run: (&report).into() })?
        }
        Findings::Simulation(simulation) => {
            lines.extend(simulation_lines(simulation));
            serde_json::to_value(SimReport { findings: simulation.clone(), run: (&report).into() })?
        }
    };
    lines.extend(report.limits_reached());
    if !report.ignored_abilities().is_empty() {
        lines.push("\nPlayed without this text:".to_owned());
    }
    lines.extend(
        report
            .ignored_abilities()
            .iter()
            .map(|ignored| format!("  {}: {}\n    {}", ignored.name, ignored.text, ignored.message)),
    );
    Ok(Output::new(lines, json))
}

fn simulation_lines(simulation: &Simulation) -> Vec<String> {
    let row = |(label, record): (&str, Record)| {
        let Record { games, wins, losses, draws, .. } = record;
        format!(
            "{label:12}{:>9}  {:>17}{games:>9}{wins:>9}{losses:>9}{draws:>7}",
            percent(record.win_rate),
            percent_range(record.ci95)
        )
    };
    let records = [
        ("Overall", simulation.overall),
        ("As attacker", simulation.as_attacker),
        ("As defender", simulation.as_defender),
    ];
    let header = format!(
        "{:12}{:>9}  {:>17}{:>9}{:>9}{:>9}{:>7}",
        "", "Win rate", "95% interval", "Games", "Wins", "Losses", "Draws"
    );
    std::iter::once(header).chain(records.into_iter().filter(|(_, record)| record.games > 0).map(row)).collect()
}

fn goldfish_lines(goldfish: &Goldfish) -> Vec<String> {
    let mean =
        |mean: Option<Mean>| mean.map_or("-".to_owned(), |it| format!("{:.1} ± {:.1}", it.mean, it.ci95[1] - it.mean));
    let mut lines = vec![format!("Turn{:>9}{:>19}{:>14}{:>14}", "Won by", "95% interval", "Flags", "Firepower")];
    for it in &goldfish.turns {
        lines.push(format!(
            "{:>4}{:>9}{:>19}{:>14}{:>14}",
            it.turn,
            percent(it.won.share),
            percent_range(it.won.ci95),
            mean(it.flags),
            mean(it.firepower)
        ));
    }
    lines.push("Flags and firepower are on the table after deployment, in the games still going.".to_owned());
    let names: Vec<String> =
        goldfish.sectors.iter().map(|it| format!("{} ({}), needs {}", it.name, it.planet, it.requirement)).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0).max(24);
    lines.push(format!(
        "\n{:width$}{}",
        "Requirement met by turn",
        goldfish.turns.iter().map(|it| format!("{:>13}", it.turn)).collect::<String>()
    ));
    for (sector, name) in goldfish.sectors.iter().zip(names) {
        let reach = |ci95: [f64; 2], share: f64| 100.0 * (ci95[1] - share).max(share - ci95[0]);
        let shares = sector
            .met_by_turn
            .iter()
            .map(|met| format!("{:>8} ±{:<3.0}", percent(met.share), reach(met.ci95, met.share).ceil()));
        lines.push(format!("{name:width$}{}", shares.collect::<String>()));
    }
    lines
}
