//! Searching for cards, and laying out what is found.

use crate::face::Face;
use muster_card_data::{Card, GameId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Search {
    pub query: String,
    /// A second query that the cards must match too.
    pub within: String,
    /// The game to search, or `None` for all games.
    pub game: Option<GameId>,
    /// A field, with `-` before it for the greatest first. Empty for the best match first.
    pub sort: String,
    pub offset: usize,
    pub limit: usize,
    /// Whether to work out the marks, filters and orders that a page shows.
    pub for_page: bool,
}

impl Search {
    pub fn new(query: impl Into<String>, game: Option<GameId>, limit: usize) -> Self {
        Self {
            query: query.into(),
            game,
            limit,
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Found {
    pub total: usize,
    pub cards: Vec<Card>,
    /// Cards with words like the query's, when nothing matches. They are not counted.
    pub suggestions: Vec<Card>,
    /// A query that finds the likeliest of those.
    pub did_you_mean: Option<String>,
    /// If the query is one word that is also a keyword, this is the query for that keyword and the number of cards that
    /// it finds.
    pub as_keyword: Option<(String, usize)>,
    /// Practice cards that match, but are hidden.
    pub hidden: usize,
    /// The stretches of the cards' text that matched.
    pub marks: Vec<String>,
    pub filters: Vec<Filter>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Filter {
    pub label: String,
    pub options: Vec<FilterOption>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FilterOption {
    pub label: String,
    pub count: usize,
    pub chosen: bool,
    /// Whether the value is too rare to show until the player asks for more.
    pub minor: bool,
    /// The query that pressing it leads to.
    pub query: String,
}

/// An example query, with what it finds among the present cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub topic: String,
    pub query: String,
    pub meaning: String,
    pub total: usize,
    pub names: Vec<String>,
}

/// Splits `text` into pieces, each with whether it is one of `marks`. A mark never starts or ends within a word.
pub fn marked<'a>(text: &'a str, marks: &[String]) -> Vec<(&'a str, bool)> {
    let joins = |letter: char| letter.is_alphanumeric() && !muster_card_data::text::is_unspaced(letter);
    let splits_word = |at: usize| text[..at].ends_with(joins) && text[at..].starts_with(joins);
    let found = marks
        .iter()
        .flat_map(|mark| text.match_indices(mark.as_str()))
        .map(|(at, mark)| (at, at + mark.len()));
    let mut found: Vec<_> = found
        .filter(|&(start, end)| !splits_word(start) && !splits_word(end))
        .collect();
    found.sort_unstable();
    let mut stretches = Vec::new();
    let mut done = 0;
    for (start, end) in found {
        stretches.extend([
            (&text[done..start.max(done)], false),
            (&text[start.max(done)..end.max(done)], true),
        ]);
        done = done.max(end);
    }
    stretches.push((&text[done..], false));
    stretches.retain(|(stretch, _)| !stretch.is_empty());
    stretches
}

/// `(field, label)` for each number that any of the cards shows.
pub fn number_columns(faces: &[Face]) -> Vec<(String, String)> {
    const MAX_COLUMNS: usize = 10;
    let mut columns: Vec<(String, String)> = Vec::new();
    let mut fullest_first: Vec<&Face> = faces.iter().collect();
    fullest_first.sort_by_key(|face| std::cmp::Reverse(face.stats.len()));
    for figure in fullest_first.into_iter().flat_map(Face::figures) {
        if columns.len() < MAX_COLUMNS && columns.iter().all(|(key, _)| *key != figure.key) {
            columns.push((figure.key.clone(), figure.label.clone()));
        }
    }
    columns
}

/// `(sort, label)` for the orders on offer: by name, by each of `columns`, and by copies owned.
pub fn orders(columns: &[(String, String)], current: &str) -> Vec<(String, String)> {
    let pair = |sort: &str, label: &str| (sort.to_owned(), label.to_owned());
    let numbers = columns.iter().flat_map(|(key, label)| {
        [
            (format!("-{key}"), format!("{label}, high to low")),
            (key.clone(), format!("{label}, low to high")),
        ]
    });
    let mut orders = vec![
        pair("", "Best match"),
        pair("name", "Name"),
        pair("-name", "Name, backwards"),
    ];
    orders.extend(numbers.chain([pair("-owned", "Most owned")]));
    if orders.iter().all(|(sort, _)| sort != current) {
        orders.push(pair(current, current));
    }
    orders
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_cover_whole_words_and_may_overlap() {
        let marks = ["tank", "any tank", "+1"].map(str::to_owned);
        let expected = [
            ("Lock ", false),
            ("any tank", true),
            (", tanker ", false),
            ("+1", true),
            (" +10", false),
        ];
        assert_eq!(marked("Lock any tank, tanker +1 +10", &marks), expected);
    }
}
