//! Times the loop of someone who enters a collection: each key, and each change with the search that follows it.
//! The arguments are the numbers of cards, 2,000 and 20,000 by default. `docs/benchmarks.md` has the results.

mod invented;

use invented::{Result, table, word};
use muster_card_data::{GameId, ability::Place};
use muster_model::{
    entry::{CardEdit, QuickEntry},
    import::ImportOptions,
    search::Search,
};
use muster_service::Muster;
use std::{env, time::Instant};

const ROUNDS: usize = 100;
const PAGE: usize = 50;
const QUERIES: [&str; 4] = ["destroy", "", "side:traitor type:unit", "draw cards"];

fn new_name(round: usize) -> String {
    format!("{} {} Company", word(round), word(1_000_000 + 7 * round))
}

fn entry(line: String) -> QuickEntry {
    let mut entry = QuickEntry::default();
    entry.side = "traitor".to_owned();
    entry.kind = "unit".to_owned();
    entry.line = line;
    entry
}

fn new_card(name: &str, keywords: &str) -> QuickEntry {
    let mut entry = entry(format!("2 {name} 1/2/3/4 f1 d5"));
    entry.keywords = keywords.to_owned();
    entry.texts[0] = "BA: Destroy one enemy unit.".to_owned();
    entry
}

/// As the search page does.
fn search(muster: &Muster, round: usize) -> Result<()> {
    let mut search = Search::new(QUERIES[round % QUERIES.len()], Some(GameId::horus_heresy()), PAGE);
    search.for_page = true;
    muster.overview()?;
    muster.search(&search)?;
    Ok(())
}

/// Prints the median, the 95th percentile and the longest time.
fn time(label: &str, work: impl Fn(usize) -> Result<()>) -> Result<()> {
    let mut times = Vec::new();
    for round in 0..ROUNDS {
        let started = Instant::now();
        work(round)?;
        times.push(1e3 * started.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    let figures = [ROUNDS / 2, ROUNDS * 95 / 100, ROUNDS - 1].map(|place| format!("{:>8.2} ms", times[place]));
    println!("  {label:44}{}", figures.concat());
    Ok(())
}

fn measure(cards: usize) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let game = GameId::horus_heresy();
    let muster = Muster::open(folder.path())?;
    muster.import_cards(&game, &[table(cards)?], &ImportOptions::default())?;
    let imported = muster
        .search(&Search::new("provenance:imported", Some(game.clone()), 2 * ROUNDS))?
        .cards;
    let other_process = Muster::open(folder.path())?;
    for round in 0..QUERIES.len() {
        search(&muster, round)?;
    }
    muster.preview_entry(&new_card("Warming Up", ""))?;
    other_process.preview_entry(&new_card("Warming Up", ""))?;
    muster.assist("BA: Des", Place::Ability, false)?;

    println!(
        "{:46}{:>11}{:>11}{:>11}",
        format!("{cards} cards"),
        "median",
        "95th",
        "longest"
    );
    time("a search alone", |round| search(&muster, round))?;
    time("a new card, then a search", |round| {
        muster.enter(&new_card(&new_name(round), "Infantry"))?;
        search(&muster, round)
    })?;
    time("one more copy, then a search", |round| {
        muster.enter(&entry(format!("1 \"{}\"", imported[round].name)))?;
        search(&muster, round)
    })?;
    time("an edit, then a search", |round| {
        let before = imported[ROUNDS + round].clone();
        let name = format!("{} Reborn", before.name);
        let printings = before
            .printings
            .iter()
            .map(|printing| (Some(printing.id.clone()), Vec::new()))
            .collect();
        muster.edit_card(&CardEdit {
            before,
            name,
            values: Vec::new(),
            printings,
        })?;
        search(&muster, round)
    })?;
    time("a new card from elsewhere, then a search", |round| {
        other_process.enter(&new_card(&format!("Far {}", new_name(round)), "Infantry"))?;
        search(&muster, round)
    })?;
    time("a card with a new keyword, then a search", |round| {
        muster.enter(&new_card(&format!("Odd {}", new_name(round)), &format!("Clan{round}")))?;
        search(&muster, round)
    })?;
    time("the preview of a line", |round| {
        let name = new_name(ROUNDS + round);
        muster.preview_entry(&new_card(&name[..=round % 12], ""))?;
        Ok(())
    })?;
    time("help with a text box", |round| {
        let text = "T: Any blocking unit gets +2 armor.";
        muster.assist(&text[..=round % text.len()], Place::Command, false)?;
        Ok(())
    })
}

fn main() -> Result<()> {
    let mut sizes: Vec<usize> = env::args().filter_map(|argument| argument.parse().ok()).collect();
    if sizes.is_empty() {
        sizes = vec![2_000, 20_000];
    }
    sizes.into_iter().try_for_each(measure)
}
