//! Measures the advice on real cards. `docs/benchmarks.md` has the results.
//!
//! `MUSTER_REAL_FILES=FOLDER cargo bench -p muster-engine --bench advice -- PART`, where the folder's path is absolute.
//!
//! - `build SEED` builds a deck from a random collection, and compares it with the cards that have the biggest numbers.
//! - `samples GAMES` compares the sample decks' win rates under `heuristic` and under `search`, which plays GAMES games
//!   for each pair of decks.
//! - `ranks GAMES` does the same for the sample decks together with twelve random decks of real cards.

#[path = "../tests/common/real_cards.rs"]
mod real_cards;

use muster_card_data::{Card, Deck, DeckEntry, GameId, Pool, PrintedStat, packs};
use muster_engine::{
    Agent, Progress, Record, Runner,
    lab::{Building, Experiment, Findings, Plan, Settings, Study},
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::{
    cmp::Reverse,
    error::Error,
    thread,
    time::{Duration, Instant},
};

type Fallible<T> = Result<T, Box<dyn Error>>;

const SIDES: [&str; 2] = ["loyalist", "traitor"];
const GAMES_OF_BUILD: u64 = 100_000;
/// No build uses this seed.
const FRESH_SEED: u64 = 987_654;

fn main() -> Fallible<()> {
    let arguments: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
        .collect();
    let number = |usual: u64| arguments.get(1).map_or(Ok(usual), |number| number.parse());
    match arguments.first().map_or("build", String::as_str) {
        "build" => build(number(1)?),
        "samples" => agents(&samples().pool, &samples().decks, number(80)?),
        "ranks" => agents(&pool_with(real_cards()), &samples_and_real_decks(), number(8)?),
        _ => Err("the parts are build, samples and ranks".into()),
    }
}

fn samples() -> &'static packs::Pack {
    packs::of(&GameId::horus_heresy()).expect("the game is bundled")
}

/// The bundled cards and their planets, together with `cards`.
fn pool_with(cards: Vec<Card>) -> Pool {
    let bundled = &samples().pool;
    Pool::new(bundled.game().clone(), [bundled.cards().to_vec(), cards].concat())
}

/// The real cards, but for any whose id a bundled card has.
fn real_cards() -> Vec<Card> {
    let is_wanted = |card: &&Card| card.kind() != Some("sector") && samples().pool.get(&card.id).is_none();
    real_cards::pool().cards().iter().filter(is_wanted).cloned().collect()
}

fn run(pool: &Pool, study: Study<Deck>, settings: Settings, progress: &Progress) -> Fallible<Findings> {
    Ok(Experiment::new(Plan::new(pool, study, settings))?.run(&Runner::new(None, progress)?)?)
}

fn settings(agent: Agent, games: u64) -> Settings {
    let mut settings = Settings::new(games, FRESH_SEED);
    settings.agent = agent;
    settings.opposing_agent = agent;
    settings
}

/// `agent` plays both sides, for about `games` games in all.
fn gauntlet(pool: &Pool, deck: &Deck, field: &[Deck], agent: Agent, games: u64) -> Fallible<Record> {
    let settings = settings(agent, games.div_ceil(field.len() as u64));
    let study = Study::Gauntlet {
        deck: deck.clone(),
        field: field.to_vec(),
    };
    match run(pool, study, settings, &Progress::default())? {
        Findings::Gauntlet(found) => Ok(found.overall),
        _ => Err("not a gauntlet".into()),
    }
}

fn rate(record: Record) -> String {
    format!(
        "{:.1}% ± {:.1}",
        100.0 * record.win_rate,
        50.0 * (record.ci95[1] - record.ci95[0])
    )
}

/// 120 of the real cards, with one to four copies of each owned.
fn collection(seed: u64) -> Vec<Card> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut owned: Vec<Card> = real_cards().sample(&mut random, 120).cloned().collect();
    for card in &mut owned {
        card.printings[0].owned = random.random_range(1..=4);
    }
    owned
}

fn build(seed: u64) -> Fallible<()> {
    let mut cards = collection(seed);
    let not_owned: Vec<Card> = real_cards()
        .into_iter()
        .filter(|card| cards.iter().all(|owned| owned.id != card.id))
        .collect();
    cards.extend(not_owned);
    let pool = pool_with(cards);
    // The sample decks beat nearly every deck of real cards, so the field comes from four other such collections.
    let rival = |number: usize| biggest_numbers(&pool_with(collection(1_000 + number as u64)), SIDES[number % 2]);
    let field = &(0..4).map(rival).collect::<Vec<Deck>>();
    let mut building = Building::default();
    building.owned_only = true;
    let study = Study::Build {
        deck: Deck::new("Built", GameId::horus_heresy()),
        field: field.clone(),
        building,
    };

    let progress = Progress::default();
    let started = Instant::now();
    let findings = thread::scope(|scope| {
        scope.spawn(|| {
            while progress.findings_so_far().is_none() && started.elapsed() < Duration::from_secs(60) {
                thread::sleep(Duration::from_millis(10));
            }
            println!("A first deck after {:.1} s", started.elapsed().as_secs_f64());
        });
        run(&pool, study, Settings::new(GAMES_OF_BUILD, seed), &progress)
    })?;
    let Findings::Built(built) = findings else {
        return Err("not a build".into());
    };
    println!("{} games in {:.0} s", built.games, started.elapsed().as_secs_f64());
    for deck in std::iter::once(&built.best).chain(&built.alternatives) {
        println!("  {:.1}% {}: {}", 100.0 * deck.win_rate, deck.list.name, deck.plan);
    }

    let mut plain = Vec::new();
    for side in SIDES {
        let deck = biggest_numbers(&pool, side);
        plain.push((gauntlet(&pool, &deck, field, Agent::Heuristic, 3_000)?, deck));
    }
    let (record, plain) = plain
        .into_iter()
        .max_by_key(|(record, _)| record.wins)
        .ok_or("there is no side")?;
    let best = &built.best.list;
    println!(
        "The built deck wins {}",
        rate(gauntlet(&pool, best, field, Agent::Heuristic, 3_000)?)
    );
    println!("The biggest numbers of the better side win {}", rate(record));
    println!(
        "Against those, under search, the built deck wins {}",
        rate(gauntlet(&pool, best, &[plain], Agent::SEARCH, 40)?)
    );
    Ok(())
}

/// The 60 owned cards of a side that have the greatest sum of flags, firepower, assault, speed and armor.
fn biggest_numbers(pool: &Pool, side: &str) -> Deck {
    let number = |card, field| match PrintedStat::of(card, field) {
        Some(PrintedStat::Number(number)) => number,
        Some(PrintedStat::Roll { plus }) => 3 + plus,
        _ => 0,
    };
    let sum = |card| {
        ["flags", "firepower", "assault", "speed", "armor"]
            .map(|field| number(card, field))
            .iter()
            .sum::<i64>()
    };
    let mut cards = real_cards::cards_for(pool, side);
    cards.sort_by_key(|card| Reverse(sum(card)));
    let mut deck = Deck::new("Biggest numbers", GameId::horus_heresy());
    for card in cards {
        deck.add(DeckEntry::of(card, card.owned().min(60 - deck.size()), "main"));
    }
    deck
}

/// Each deck's record against all the others, with `agent` on both sides and `games` games for each pair.
fn matrix(pool: &Pool, decks: &[Deck], agent: Agent, games: u64) -> Fallible<Vec<Record>> {
    match run(
        pool,
        Study::Matrix { decks: decks.to_vec() },
        settings(agent, games),
        &Progress::default(),
    )? {
        Findings::Matrix(found) => Ok(found.decks.iter().map(|deck| deck.overall).collect()),
        _ => Err("not a matrix".into()),
    }
}

fn agents(pool: &Pool, decks: &[Deck], games: u64) -> Fallible<()> {
    let quick = matrix(pool, decks, Agent::Heuristic, 20 * games)?;
    let slow = matrix(pool, decks, Agent::SEARCH, games)?;
    for ((deck, &quick), &slow) in decks.iter().zip(&quick).zip(&slow) {
        println!(
            "{:20} heuristic {:>13}   search {:>13}",
            deck.name,
            rate(quick),
            rate(slow)
        );
    }
    let [quick, slow] = [quick, slow].map(|records| ranks(&records.iter().map(|it| it.win_rate).collect::<Vec<_>>()));
    println!("Spearman's rank correlation: {:.2}", correlation(&quick, &slow));
    Ok(())
}

fn samples_and_real_decks() -> Vec<Deck> {
    let real = Pool::new(samples().pool.game().clone(), real_cards());
    let random = |seed: usize| real_cards::random_deck(&real_cards::cards_for(&real, SIDES[seed % 2]), seed as u64);
    samples().decks.iter().cloned().chain((0..12).map(random)).collect()
}

/// Equal numbers share the mean of their ranks.
fn ranks(numbers: &[f64]) -> Vec<f64> {
    let count = |is_wanted: &dyn Fn(f64) -> bool| numbers.iter().filter(|&&other| is_wanted(other)).count() as f64;
    numbers
        .iter()
        .map(|&own| count(&|other| other < own) + count(&|other| other == own) / 2.0)
        .collect()
}

fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let mean = |numbers: &[f64]| numbers.iter().sum::<f64>() / numbers.len() as f64;
    let covariance = |one: &[f64], other: &[f64]| {
        one.iter()
            .zip(other)
            .map(|(a, b)| (a - mean(one)) * (b - mean(other)))
            .sum::<f64>()
    };
    covariance(one, other) / (covariance(one, one) * covariance(other, other)).sqrt()
}
