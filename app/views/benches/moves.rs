//! Times the answer to each move of whole games against the computer, from the press to the page's HTML.
//! `docs/benchmarks.md` has the results.

use muster_model::{Failure, play::PlayForm};
use muster_service::{
    Muster,
    tables::{Access, Looking, Pace, Preferences},
};
use muster_ui::internal::PageRequest;
use muster_views::Reach;
use std::{error::Error, time::Instant};

const GAMES: u64 = 40;
/// So many moves count as a game's start, and as its end.
const MOVES: usize = 20;

/// Returns the time of each answer, in milliseconds.
fn play(muster: &Muster, seed: u64) -> Result<Vec<f64>, Failure> {
    let form = PlayForm {
        decks: ["iron-line", "oathsworn-few"].map(str::to_owned),
        opponent: "random".to_owned(),
        seed: seed.to_string(),
        ..PlayForm::default()
    };
    let id = muster.open_table_from(&form)?;
    let access = Access::Owner(id);
    muster.set_table_preferences(
        &access,
        Preferences {
            pace: Pace::Skip,
            always_asks: false,
        },
    )?;
    let reach = || Reach {
        from_this_computer: String::new(),
        from_other_devices: Vec::new(),
    };
    let mut times = Vec::new();
    loop {
        let view = muster.table_view(&access, Looking::default())?;
        let mut choices = view
            .choices()
            .into_iter()
            .enumerate()
            .filter(|(_, choice)| choice.text != "Withdraw")
            .cycle();
        let Some((choice, _)) = choices.nth(7 * times.len()) else {
            return Ok(times);
        };
        let request = PageRequest {
            path: format!("/play/{id}"),
            action: format!(r#"step={}&move={{"choose":{choice}}}"#, view.step),
            ..PageRequest::default()
        };
        let started = Instant::now();
        muster_views::draw(muster, &reach, &request)?
            .refusal
            .map_or(Ok(()), Err)?;
        times.push(started.elapsed().as_secs_f64() * 1e3);
    }
}

fn median(times: &[f64]) -> f64 {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let muster = Muster::open(folder.path())?;
    let mut games = (0..GAMES)
        .map(|seed| play(&muster, seed))
        .collect::<Result<Vec<_>, _>>()?;
    games.sort_by_key(Vec::len);
    println!("moves  start ms  end ms  ratio");
    for times in games.iter().rev().take(5) {
        let [start, end] = [&times[..MOVES], &times[times.len() - MOVES..]].map(median);
        println!("{:5}{start:10.1}{end:8.1}{:7.2}", times.len(), end / start);
    }
    Ok(())
}
