//! Times the import of card tables of several sizes into an empty data folder. `docs/benchmarks.md` has the results.

use muster_card_data::GameId;
use muster_model::{import::ImportOptions, search::Search};
use muster_service::{File, Muster};
use std::{error::Error, time::Instant};

/// Every row is a card of its own, with two abilities to parse.
fn table(rows: u32) -> File {
    let row = |n: u32| {
        let a = n % 7;
        let b = n / 7 % 9;
        let die = n % 6 + 1;
        format!(
            "Company {n},unit,loyalist,1,{a},{b},2,3,{die},\"Infantry, Cohort {a}\",\
             \"BA Lock this unit, ({die}+): Destroy one enemy unit with armor {b} or less.\",\
             T: Any unit gets +{} armor.,common,Set {},{n},{a}\n",
            n % 200 + 1,
            n / 250
        )
    };
    let header =
        "name,type,side,flags,firepower,assault,speed,armor,die,keywords,ability,command,rarity,set,number,owned\n";
    File::new("cards.csv", header.to_owned() + &(0..rows).map(row).collect::<String>())
}

fn seconds<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<f64, E> {
    let started = Instant::now();
    work().map(|_| started.elapsed().as_secs_f64())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "{:14}{:>7}{:>9}{:>10}{:>9}{:>14}",
        "game", "rows", "import", "µs a row", "repeat", "first search"
    );
    for game in [GameId::horus_heresy(), GameId::new("new-game")] {
        for rows in [5_000, 15_000, 50_000] {
            let folder = tempfile::tempdir()?;
            let files = [table(rows)];
            let muster = Muster::open(folder.path())?;
            let import = |added| {
                let report = muster.import_cards(&game, &files, &ImportOptions::default())?;
                if report.added == added {
                    Ok(())
                } else {
                    Err(Box::<dyn Error>::from(format!("{:?}", report.problems.first())))
                }
            };
            let first = seconds(|| import(rows))?;
            let repeat = seconds(|| import(0))?;
            let search = seconds(|| muster.search(&Search::new("company armor>2", None, 10)))?;
            println!(
                "{game:14}{rows:>7}{first:>8.2}s{:>10.0}{repeat:>8.2}s{search:>13.2}s",
                1e6 * first / f64::from(rows)
            );
        }
    }
    Ok(())
}
