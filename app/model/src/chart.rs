//! Turns results and odds into the columns of a chart. Each bar's height is a fraction of the chart's.

use crate::testing::percent;
use muster_card_data::{Deck, Field, FieldKind, Pool, Value};
use muster_engine::{
    Mean, Share,
    horus_heresy::{DeckOdds, Goldfish, GoldfishTurn},
    iron_sky::IronSkyReport,
    lab::Simulation,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub label: String,
    /// One bar for each series, or `None` where there is nothing to measure.
    pub bars: Vec<Option<Bar>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub text: String,
    pub height: f64,
    pub interval: Option<[f64; 2]>,
}

fn turn(index: usize) -> String {
    format!("Turn {}", index + 1)
}

pub fn won_by_turn(goldfish: &Goldfish) -> Vec<Column> {
    let bar = |Share { share, ci95, .. }| Bar {
        text: percent(share),
        height: share,
        interval: Some(ci95),
    };
    goldfish
        .turns
        .iter()
        .enumerate()
        .map(|(index, outcome)| Column {
            label: turn(index),
            bars: vec![Some(bar(outcome.won))],
        })
        .collect()
}

pub fn mean_by_turn(goldfish: &Goldfish, of: fn(&GoldfishTurn) -> Option<Mean>) -> Vec<Column> {
    let top = goldfish
        .turns
        .iter()
        .filter_map(of)
        .map(|mean| mean.ci95[1])
        .fold(1.0, f64::max);
    let bar = |Mean { mean, ci95, .. }| Bar {
        text: format!("{mean:.1}"),
        height: mean / top,
        interval: Some(ci95.map(|end| end / top)),
    };
    goldfish
        .turns
        .iter()
        .enumerate()
        .map(|(index, outcome)| Column {
            label: turn(index),
            bars: vec![of(outcome).map(bar)],
        })
        .collect()
}

pub fn points_by_round(invasion: &IronSkyReport) -> Vec<Column> {
    let top = invasion
        .rounds
        .iter()
        .flat_map(|round| round.points)
        .map(|mean| mean.ci95[1])
        .fold(1.0, f64::max);
    let bar = |Mean { mean, ci95, .. }| {
        Some(Bar {
            text: format!("{mean:.0}"),
            height: mean / top,
            interval: Some(ci95.map(|end| end / top)),
        })
    };
    invasion
        .rounds
        .iter()
        .zip(1_u8..)
        .map(|(round, number)| Column {
            label: number.to_string(),
            bars: round.points.map(bar).into(),
        })
        .collect()
}

/// Wins and losses by the turn on which they came. Turns after the sixth share a column.
pub fn endings(simulation: &Simulation) -> Vec<Column> {
    const SEPARATE_TURNS: usize = 6;
    let pooled = |by_turn: &[u64]| {
        let (early, late) = by_turn.split_at(by_turn.len().min(SEPARATE_TURNS));
        early
            .iter()
            .copied()
            .chain((!late.is_empty()).then(|| late.iter().sum()))
            .collect::<Vec<u64>>()
    };
    let wins = pooled(&simulation.wins_on_turn);
    let losses = pooled(&simulation.losses_on_turn);
    let top = wins.iter().chain(&losses).copied().max().unwrap_or(0).max(1);
    let bar = |games: u64| {
        Some(Bar {
            text: games.to_string(),
            height: games as f64 / top as f64,
            interval: None,
        })
    };
    let column = |(index, (won, lost))| Column {
        label: if index < SEPARATE_TURNS {
            turn(index)
        } else {
            "Later".to_owned()
        },
        bars: vec![bar(won), bar(lost)],
    };
    wins.into_iter().zip(losses).enumerate().map(column).collect()
}

/// Charts the chances of 0, 1, 2 and so on. Chances too small to see are left off both ends, and a long range is
/// grouped into bands.
pub fn distribution(chances: &[f64]) -> Vec<Column> {
    const MAX_COLUMNS: usize = 12;
    let is_seen = |chance: &f64| *chance >= 0.0005;
    let first = chances.iter().position(is_seen).unwrap_or(0);
    let last = chances.iter().rposition(is_seen).unwrap_or(0);
    let width = (last + 1 - first).div_ceil(MAX_COLUMNS);
    let band = |start: usize| {
        let end = last.min(start + width - 1);
        (
            if start == end {
                start.to_string()
            } else {
                format!("{start}–{end}")
            },
            chances[start..=end].iter().sum::<f64>(),
        )
    };
    let bands: Vec<(String, f64)> = (first..=last).step_by(width).map(band).collect();
    let top = bands.iter().map(|(_, share)| *share).fold(f64::MIN_POSITIVE, f64::max);
    let bar = |share| {
        Some(Bar {
            text: chance(share),
            height: share / top,
            interval: None,
        })
    };
    bands
        .into_iter()
        .map(|(label, share)| Column {
            label,
            bars: vec![bar(share)],
        })
        .collect()
}

fn counts(counts: Vec<(String, u32)>) -> Vec<Column> {
    let top = counts.iter().map(|(_, count)| *count).max().unwrap_or(0).max(1);
    let bar = |count: u32| Bar {
        text: count.to_string(),
        height: f64::from(count) / f64::from(top),
        interval: None,
    };
    counts
        .into_iter()
        .map(|(label, count)| Column {
            label,
            bars: vec![Some(bar(count))],
        })
        .collect()
}

/// Formats a chance as a whole percentage. It shows 0% or 100% only for what is impossible or certain.
pub fn chance(chance: f64) -> String {
    match (100.0 * chance).round() {
        0.0 if chance > 0.0 => "<1%".to_owned(),
        100.0 if chance < 1.0 - 1e-12 => ">99%".to_owned(),
        percent => format!("{percent}%"),
    }
}

fn chances(chances: impl Iterator<Item = (String, f64)>) -> Vec<Column> {
    chances
        .map(|(label, height)| Column {
            label,
            bars: vec![Some(Bar {
                text: chance(height),
                height,
                interval: None,
            })],
        })
        .collect()
}

/// The title, note and columns of each chart of a deck's odds that can be drawn.
pub fn deck_odds(odds: &DeckOdds) -> Vec<(&'static str, &'static str, Vec<Column>)> {
    let at_least = |each: &[f64]| {
        each.iter()
            .zip(1..)
            .map(|(&chance, least)| (format!("{least}+"), chance))
            .collect::<Vec<_>>()
    };
    let mut flags = at_least(&odds.flags_at_least);
    // The sums that are all but certain, or all but impossible, say little.
    flags.truncate(flags.partition_point(|(_, chance)| *chance >= 0.005).max(1));
    flags.drain(..flags.partition_point(|(_, chance)| *chance > 0.995).saturating_sub(1));
    let timings = || {
        odds.commands
            .iter()
            .map(|command| (command.timing.to_uppercase(), command))
    };
    let charts = [
        (
            "Die numbers",
            "Cards with each number.",
            counts(
                odds.dice
                    .iter()
                    .zip(1..)
                    .map(|(&cards, die): (_, u8)| (die.to_string(), cards))
                    .collect(),
            ),
        ),
        (
            "Passing a test",
            "One roll from the whole deck.",
            chances(at_least(&odds.roll_at_least).into_iter().skip(1)),
        ),
        (
            "Flags in a turn",
            "Printed flags on the nine cards deployed.",
            chances(flags.into_iter()),
        ),
        (
            "Command lines",
            "Cards with each timing.",
            counts(timings().map(|(label, command)| (label, command.cards)).collect()),
        ),
        (
            "In a command hand",
            "At least one among six cards.",
            chances(timings().map(|(label, command)| (label, command.in_hand))),
        ),
    ];
    charts
        .into_iter()
        .filter(|(_, _, columns)| !columns.is_empty())
        .collect()
}

/// Returns a chart for each numeric field: its label, and how many of the deck's cards have each value.
pub fn spreads(pool: &Pool, deck: &Deck) -> Vec<(String, Vec<Column>)> {
    let numeric = pool
        .game()
        .fields
        .iter()
        .filter(|field| matches!(field.kind, FieldKind::Number | FieldKind::Free));
    let charted = numeric.filter(|field| !matches!(field.key.as_str(), "die" | "in_deck" | "money" | "political"));
    charted
        .filter_map(|field| Some((field.label.clone(), spread(pool, deck, field)?)))
        .collect()
}

/// Reads the number in a value such as `4P`, where the letters say which resource pays it.
pub(crate) fn leading_number(text: &str) -> Option<i64> {
    text.trim_end_matches(char::is_alphabetic).trim_end().parse().ok()
}

/// Counts the deck's cards by their value in one field. Numbers come first, then rolls and X, then other words, then
/// unknown values. Returns `None` if no card has a number or a roll.
fn spread(pool: &Pool, deck: &Deck, field: &Field) -> Option<Vec<Column>> {
    let mut numbers = BTreeMap::<i64, u32>::new();
    let mut variables = BTreeMap::<String, u32>::new();
    let mut other = 0;
    let mut unknown = 0;
    for entry in deck.counted() {
        match pool.card_of(entry).and_then(|card| card.values.get(&field.key)) {
            Some(Value::Number(number)) => *numbers.entry(*number).or_default() += entry.count,
            Some(Value::Text(stat)) if field.variable => *variables.entry(stat.clone()).or_default() += entry.count,
            Some(Value::Text(text)) => match leading_number(text) {
                Some(number) => *numbers.entry(number).or_default() += entry.count,
                None => other += entry.count,
            },
            Some(Value::Unknown) => unknown += entry.count,
            None => {}
        }
    }
    if let Some((&least, &most)) = numbers.keys().next().zip(numbers.keys().next_back())
        && most.abs_diff(least) <= 12
    {
        for number in least..most {
            numbers.entry(number).or_default();
        }
    }
    let mut bars: Vec<_> = numbers
        .into_iter()
        .map(|(number, copies)| (number.to_string(), copies))
        .collect();
    bars.extend(variables);
    if bars.is_empty() {
        return None;
    }
    if other > 0 {
        bars.push(("Other".to_owned(), other));
    }
    if unknown > 0 {
        bars.push(("?".to_owned(), unknown));
    }
    Some(counts(bars))
}

#[cfg(test)]
mod tests {
    use super::*;
    use muster_card_data::{DeckEntry, GameId, Row, merge, packs};

    #[test]
    fn a_spread_counts_copies_and_keeps_the_unknown_apart() {
        let pool = &packs::of(&GameId::horus_heresy()).unwrap().pool;
        let mut deck = Deck::new("Test", GameId::horus_heresy());
        // The rulebook gives these armor 2, armor 3, and no armor.
        let lines = [("Bike Squad", 4), ("Attack Bikes", 1), ("Abbaddon", 2)];
        deck.entries
            .extend(lines.map(|(name, count)| DeckEntry::named(name, count, "main")));
        pool.resolve(&mut deck);
        let (_, armor) = spreads(pool, &deck)
            .into_iter()
            .find(|(label, _)| label == "Armor")
            .unwrap();
        let bars: Vec<String> = armor
            .iter()
            .map(|column| format!("{}:{}", column.label, column.bars[0].as_ref().unwrap().text))
            .collect();
        assert_eq!(bars, ["2:4", "3:1", "?:2"]);
    }

    #[test]
    fn a_rolled_stat_has_a_bar_and_a_group_of_its_own() {
        let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
        let row = |(name, assault)| Row::read(game, 1, [("name", name), ("assault", assault)]).unwrap();
        let pool = Pool::new(
            game.clone(),
            merge(game, &[], &[("Mob", "d6"), ("Guard", "2")].map(row)).cards,
        );
        let mut deck = Deck::new("Test", GameId::horus_heresy());
        deck.entries
            .extend([DeckEntry::named("Mob", 3, "main"), DeckEntry::named("Guard", 1, "main")]);
        pool.resolve(&mut deck);
        let bars = spread(&pool, &deck, game.field("assault").unwrap()).unwrap();
        assert_eq!(
            bars.iter().map(|column| column.label.as_str()).collect::<Vec<_>>(),
            ["2", "d6"]
        );
        let groups = crate::grouping::grouped(&pool, &deck, "assault");
        assert_eq!(
            groups.iter().map(|group| group.title.as_str()).collect::<Vec<_>>(),
            ["Assault 2", "Assault d6"]
        );
    }

    #[test]
    fn a_cost_with_a_letter_after_it_is_charted_by_its_number() {
        let mut game = muster_card_data::Game::new(GameId::new("imps")).unwrap();
        game.learn_column("cost");
        let row = |(name, cost)| Row::read(&game, 1, [("name", name), ("cost", cost)]).unwrap();
        let rows = [("A", "4P"), ("B", "2C"), ("C", "4"), ("D", "X")].map(row);
        let pool = Pool::new(game.clone(), merge(&game, &[], &rows).cards);
        let mut deck = Deck::new("Test", game.id.clone());
        deck.entries
            .extend(pool.cards().iter().map(|card| DeckEntry::of(card, 2, "Deck")));
        let bars = spread(&pool, &deck, game.field("cost").unwrap()).unwrap();
        let bars = bars
            .iter()
            .map(|column| format!("{}:{}", column.label, column.bars[0].as_ref().unwrap().text));
        assert_eq!(Vec::from_iter(bars), ["2:2", "3:0", "4:4", "Other:2"]);
    }

    #[test]
    fn a_chance_is_rounded_but_never_to_a_certainty() {
        assert_eq!(
            [0.0, 0.001, 0.347, 0.999, 1.0].map(chance),
            ["0%", "<1%", "35%", ">99%", "100%"]
        );
    }
}
