//! Fits the heuristic agent's weights, and writes them into its source if they play better than the current ones.
//!
//! `MUSTER_REAL_FILES=FOLDER cargo run --release -p muster-engine --features fitting --example fit -- [GAMES]`

#[path = "../tests/common/real_cards.rs"]
mod real_cards;

use muster_card_data::{GameId, Pool, packs};
use muster_engine::{
    Progress, Runner,
    horus_heresy::fitting::{Pairs, Weights},
};
use std::{error::Error, fs};

const SOURCE: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/src/horus_heresy/agents/heuristic/weights.rs"
);
const USUAL_GAMES: u64 = 600_000;
const GAMES_TO_CHECK: u64 = 12_000;
/// The check's decks of real cards have seeds from here on, so that the fit has met none of them.
const FIRST_UNSEEN_DECK: u64 = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().nth(1).map_or(Ok(USUAL_GAMES), |games| games.parse())?;
    let pack = packs::of(&GameId::horus_heresy()).ok_or("the pack is missing")?;
    let real = real_cards::pool();
    let add_samples = |pairs: &mut Pairs| {
        let mut all = pack
            .decks
            .iter()
            .flat_map(|deck| pack.decks.iter().map(move |other| (deck, other)));
        all.try_for_each(|(deck, other)| pairs.add(&pack.pool, deck, other))
    };

    // A quarter of the pairs are sample decks, a quarter random decks of practice cards, and half of real cards.
    let mut training = Pairs::default();
    for _ in 0..4 {
        add_samples(&mut training)?;
    }
    add_random(&mut training, &pack.pool, 0, 144)?;
    add_random(&mut training, &real, 0, 288)?;
    let progress = Progress::default();
    let runner = Runner::new(None, &progress)?;
    let fitted = training.fit(&runner, games)?;

    let mut samples = Pairs::default();
    add_samples(&mut samples)?;
    let mut unseen = Pairs::default();
    add_random(&mut unseen, &real, FIRST_UNSEEN_DECK, 200)?;
    let mut is_better = true;
    for (name, pairs) in [("sample decks", samples), ("new decks of real cards", unseen)] {
        let won = pairs.share_won(&runner, fitted, GAMES_TO_CHECK)?;
        let [low, high] = won.ci95.map(|end| 100.0 * end);
        println!(
            "With {name}, the fitted weights win {:.1}% ({low:.1} to {high:.1}).",
            100.0 * won.share
        );
        is_better &= won.share > 0.5;
    }
    if !is_better {
        return Err("the fitted weights are no better, so the source is unchanged".into());
    }
    fs::write(SOURCE, with_weights(&fs::read_to_string(SOURCE)?, &fitted))?;
    println!("They are written to {SOURCE}.");
    Ok(())
}

/// Adds pairs of a random loyalist deck and a random traitor deck.
fn add_random(pairs: &mut Pairs, pool: &Pool, first_seed: u64, count: u64) -> Result<(), Box<dyn Error>> {
    let mut sides = ["loyalist", "traitor"].map(|side| real_cards::cards_for(pool, side));
    for cards in &mut sides {
        cards.retain(|card| !card.is_incomplete());
    }
    for pair in 0..count {
        let [deck, opponent] =
            [0, 1].map(|seat| real_cards::random_deck(&sides[seat], first_seed + 2 * pair + seat as u64));
        pairs.add(pool, &deck, &opponent)?;
    }
    Ok(())
}

/// Replaces the value in each line of the form `name = value;`.
fn with_weights(source: &str, weights: &Weights) -> String {
    let rewritten = |line: &str| {
        let found = weights
            .by_name()
            .find(|(name, _)| line.starts_with(&format!("    {name} = ")));
        found.map_or_else(
            || format!("{line}\n"),
            |(name, value)| format!("    {name} = {value:.3};\n"),
        )
    };
    source.lines().map(rewritten).collect()
}
