//! A result laid out as figures and tables, for a page, a terminal or a spreadsheet.

use crate::{
    advice::{OfferedDeck, ShownFinding},
    chart::Column,
    decks::DeckKey,
    testing::percent,
};
use muster_engine::Mean;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Presentation {
    pub id: Option<u32>,
    pub title: String,
    /// The games, seed, players and versions.
    pub run: String,
    pub notes: Vec<String>,
    /// The main figure of the result, as its label, its value and the conclusion to draw from it.
    pub headline: Option<(String, Cell, String)>,
    /// The tables. The first is the one that is exported to a spreadsheet.
    pub sheets: Vec<Sheet>,
    pub charts: Vec<Chart>,
    /// The card text that was not played, each with the reason.
    pub ignored: Vec<(String, String)>,
    /// The deck that was tested, if it is a saved deck or a sample.
    #[serde(default)]
    pub deck: Option<DeckKey>,
    /// Whether it rests on practice data, as its notes then say.
    pub is_practice: bool,
    /// Whether it suggests a deck that could be saved.
    pub has_deck: bool,
    /// The pairings whose games can be replayed. There are none until the result is stored.
    pub pairings: Vec<String>,
    /// For a stored sector battle, each part of its set-up with a label.
    #[serde(default)]
    pub set_up: Vec<(String, String)>,
    /// What the deck was played against, such as `Red Tide` or `your field`.
    #[serde(default)]
    pub opponent: String,
    /// Why the deck loses, if that was the question.
    #[serde(default)]
    pub findings: Vec<ShownFinding>,
    /// Whether it is the stored result of another question, for which findings can be worked out.
    #[serde(default)]
    pub can_be_explained: bool,
    /// The decks that were built, and whether they are a field of opponents.
    #[serde(default)]
    pub offers: Vec<OfferedDeck>,
    #[serde(default)]
    pub is_field: bool,
    /// The table for a spreadsheet, if the result shows none.
    #[serde(skip)]
    pub exported: Option<Sheet>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub title: String,
    pub note: String,
    pub series: Vec<String>,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub title: String,
    pub note: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    pub text: String,
    /// The 95% interval in words, or nothing.
    pub interval: String,
    /// Where a bar starts and ends, and where its interval does, each from 0 to 1.
    pub gauge: Option<[f64; 4]>,
    /// How deeply to tint it, from 0 to 1.
    pub shade: f64,
    /// The figure and the ends of its interval.
    #[serde(skip)]
    exact: Option<[f64; 3]>,
}

impl Cell {
    pub fn text(text: impl ToString) -> Self {
        Self {
            text: text.to_string(),
            ..Self::default()
        }
    }

    fn measured(value: f64, [low, high]: [f64; 2], show: fn(f64) -> String) -> Self {
        Self {
            text: show(value),
            interval: format!("{} to {}", show(low), show(high)),
            exact: Some([value, low, high]),
            ..Self::default()
        }
    }

    pub fn rate(share: f64, ci95: [f64; 2]) -> Self {
        Self {
            gauge: Some([0.0, share, ci95[0], ci95[1]]),
            ..Self::measured(share, ci95, percent)
        }
    }

    /// Makes a cell for an exact chance, which has no interval.
    pub fn chance(chance: f64) -> Self {
        let text = match percent(chance) {
            text if text == "0.0%" && chance > 0.0 => "<0.1%".to_owned(),
            text if text == "100.0%" && chance < 1.0 - 1e-13 => ">99.9%".to_owned(),
            text => text,
        };
        Self {
            gauge: Some([0.0, chance, chance, chance]),
            ..Self::text(text)
        }
    }

    pub fn tinted_chance(chance: f64) -> Self {
        Self {
            gauge: None,
            shade: chance,
            ..Self::chance(chance)
        }
    }

    /// A rate with a tint in place of a bar.
    pub fn tinted(share: f64, ci95: [f64; 2]) -> Self {
        Self {
            shade: share,
            ..Self::measured(share, ci95, percent)
        }
    }

    pub fn mean(Mean { mean, ci95, .. }: Mean) -> Self {
        Self::measured(mean, ci95, |value| format!("{value:.2}"))
    }

    /// Makes a cell for a difference in win rate. Its bar starts in the middle of a scale that runs from `-scale` to
    /// `scale`.
    pub fn points(Mean { mean, ci95, .. }: Mean, scale: f64) -> Self {
        let gauge =
            [mean.min(0.0), mean.max(0.0), ci95[0], ci95[1]].map(|value| (0.5 + 0.5 * value / scale).clamp(0.0, 1.0));
        Self {
            gauge: Some(gauge),
            ..Self::measured(mean, ci95, |value| format!("{:+.1}", 100.0 * value))
        }
    }
}

impl Sheet {
    /// Returns the header and rows for a spreadsheet. A column of figures becomes three: the figure as a fraction, and
    /// the two ends of its interval.
    pub fn spread(&self) -> Vec<Vec<String>> {
        let is_measured = |column: usize| self.rows.iter().any(|row| row[column].exact.is_some());
        let header = self.columns.iter().enumerate().flat_map(|(column, name)| {
            ["", " low", " high"]
                .into_iter()
                .take(if is_measured(column) { 3 } else { 1 })
                .map(move |end| format!("{name}{end}"))
        });
        let cells = |(column, cell): (usize, &Cell)| match cell.exact {
            Some(figures) => figures.map(|figure| format!("{figure:.6}")).to_vec(),
            None if is_measured(column) => vec![String::new(); 3],
            None => vec![cell.text.clone()],
        };
        std::iter::once(header.collect())
            .chain(
                self.rows
                    .iter()
                    .map(|row| row.iter().enumerate().flat_map(cells).collect()),
            )
            .collect()
    }

    /// Returns the header and rows as aligned lines of text. In each row, only the first `intervals` figures show their
    /// interval.
    pub fn lines(&self, intervals: usize) -> Vec<String> {
        let shown = |row: &Vec<Cell>| {
            let mut measured = 0;
            let text = |cell: &Cell| {
                measured += usize::from(cell.exact.is_some());
                if cell.exact.is_some() && measured <= intervals {
                    format!("{} ({})", cell.text, cell.interval)
                } else {
                    cell.text.clone()
                }
            };
            row.iter().map(text).collect()
        };
        let rows: Vec<Vec<String>> = std::iter::once(self.columns.clone())
            .chain(self.rows.iter().map(shown))
            .collect();
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let padded = |(column, text): (usize, &String)| {
            if column == 0 {
                format!("{text:<0$}", width(0))
            } else {
                format!("  {text:>0$}", width(column))
            }
        };
        rows.iter()
            .map(|row| row.iter().enumerate().map(padded).collect())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_of_figures_spreads_into_three_and_keeps_its_blanks() {
        let rows = vec![
            vec![Cell::text("A"), Cell::rate(0.5, [0.4, 0.625])],
            vec![Cell::text("Long"), Cell::text("–")],
        ];
        let sheet = Sheet {
            title: String::new(),
            note: String::new(),
            columns: vec!["Deck".into(), "Won".into()],
            rows,
        };
        assert_eq!(
            sheet.spread(),
            [
                ["Deck", "Won", "Won low", "Won high"],
                ["A", "0.500000", "0.400000", "0.625000"],
                ["Long", "", "", ""]
            ]
        );
        assert_eq!(sheet.lines(0), ["Deck    Won", "A     50.0%", "Long      –"]);
    }
}
