//! Plays each sample deck of Iron Sky against the other faction's, on one thread, and prints win rates and speed.
//!
//! `cargo bench -p muster-engine --bench iron_sky -- [GAMES]`, with games counted for each pairing.

use muster_card_data::{GameId, packs};
use muster_engine::{
    Agent::{Heuristic, Random},
    Progress, Runner,
    iron_sky::{Faction, Options, Preset},
    lab::{Experiment, Findings, Plan, Settings, Study},
};
use std::{error::Error, time::Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args()
        .skip(1)
        .find(|it| !it.starts_with("--"))
        .map_or(Ok(1_000), |games| games.parse())?;
    let pack = packs::of(&GameId::iron_sky()).ok_or("the pack is missing")?;
    println!(
        "{}",
        pack.decks
            .iter()
            .map(|deck| deck.name.as_str())
            .collect::<Vec<_>>()
            .join(", ")
    );
    let presets = [Preset::Rookie, Preset::Experienced, Preset::Veteran];
    for (players, preset) in [2, 4, 6]
        .into_iter()
        .flat_map(|players| presets.map(|preset| (players, preset)))
    {
        for agents in [(Random, Random), (Heuristic, Random), (Heuristic, Heuristic)] {
            let options = Options::new(players, preset.rules());
            let progress = Progress::default();
            let mut rates = String::new();
            let mut seconds = 0.0;
            for (deck, seed) in pack.decks.iter().zip((1..).step_by(3)) {
                let mut settings = Settings::new(games, seed);
                (settings.agent, settings.opposing_agent) = agents;
                settings.options = Some(options);
                let field = pack
                    .decks
                    .iter()
                    .filter(|other| Faction::of(&pack.pool, other) != Faction::of(&pack.pool, deck));
                let study = Study::Gauntlet {
                    deck: deck.clone(),
                    field: field.cloned().collect(),
                };
                let experiment = Experiment::new(Plan::new(&pack.pool, study, settings))?;
                let started = Instant::now();
                let Findings::Gauntlet(found) = experiment.run(&Runner::new(Some(1), &progress)?)? else {
                    return Err("not a gauntlet".into());
                };
                seconds += started.elapsed().as_secs_f64();
                rates += &format!("{:6.1}", 100.0 * found.overall.win_rate);
            }
            println!(
                "{rates}{:7.0} a second: {} against {}, {options}",
                progress.played() as f64 / seconds,
                agents.0,
                agents.1
            );
        }
    }
    Ok(())
}
