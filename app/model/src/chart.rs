//! The bars of a column chart, as shares of its height.

use crate::testing::percent;
use muster_engine::{
    Mean, Share,
    horus_heresy::{Goldfish, GoldfishTurn, Simulation},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub label: String,
    /// One for each series. `None` where there is nothing to measure.
    pub bars: Vec<Option<Bar>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub text: String,
    pub height: f64,
    pub interval: Option<[f64; 2]>,
}

fn turn(index: usize) -> String {
    format!("Turn {}", index + 1)
}

pub fn won_by_turn(goldfish: &Goldfish) -> Vec<Column> {
    let bar = |Share { share, ci95, .. }| Bar { text: percent(share), height: share, interval: Some(ci95) };
    goldfish
        .turns
        .iter()
        .enumerate()
        .map(|(index, it)| Column { label: turn(index), bars: vec![Some(bar(it.won))] })
        .collect()
}

pub fn mean_by_turn(goldfish: &Goldfish, of: fn(&GoldfishTurn) -> Option<Mean>) -> Vec<Column> {
    let top = goldfish.turns.iter().filter_map(of).map(|mean| mean.ci95[1]).fold(1.0, f64::max);
    let bar = |Mean { mean, ci95, .. }| Bar {
        text: format!("{mean:.1}"),
        height: mean / top,
        interval: Some(ci95.map(|end| end / top)),
    };
    goldfish
        .turns
        .iter()
        .enumerate()
        .map(|(index, it)| Column { label: turn(index), bars: vec![of(it).map(bar)] })
        .collect()
}

/// Wins and losses by the turn on which they came. Turns after the sixth share a column.
pub fn endings(simulation: &Simulation) -> Vec<Column> {
    const APART: usize = 6;
    let pooled = |by_turn: &[u64]| {
        let (early, late) = by_turn.split_at(by_turn.len().min(APART));
        early.iter().copied().chain((!late.is_empty()).then(|| late.iter().sum())).collect::<Vec<u64>>()
    };
    let (wins, losses) = (pooled(&simulation.wins_on_turn), pooled(&simulation.losses_on_turn));
    let top = wins.iter().chain(&losses).copied().max().unwrap_or(0).max(1);
    let bar = |games: u64| Some(Bar { text: games.to_string(), height: games as f64 / top as f64, interval: None });
    let column = |(index, (won, lost))| Column {
        label: if index < APART { turn(index) } else { "Later".to_owned() },
        bars: vec![bar(won), bar(lost)],
    };
    wins.into_iter().zip(losses).enumerate().map(column).collect()
}
