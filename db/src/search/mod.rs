//! Searches the cards of a catalog.
//!
//! tantivy finds and ranks words, while numbers and patterns are looked up in columns. Each term gives a set of cards,
//! and the sets are combined. So every card matches either a query or its negation.

mod column;
mod facets;
mod fields;
mod highlights;
mod index;
mod matching;
mod order;
mod query;
mod saved;
mod scope;
mod segment;
mod suggestions;
mod tables;
mod validation;
mod vocabulary;
mod words;

pub use facets::{Facet, FacetValue};
pub use query::QueryError;
pub(crate) use tables::{GameIndex, SearchTables};

use crate::{Catalog, Error};
use column::Key;
use muster_card_data::{Card, GameId, Provenance, text::field_key};
use query::Parsed;
use scope::{Scope, Scores};

/// A set of cards, by their numbers in a [`Scope`].
type Cards = fixedbitset::FixedBitSet;

/// What to search for. Start from the default, and set at least `limit`, which is 0 by default.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Request<'a> {
    pub query: &'a str,
    /// A second query that the cards must match too. It does not affect their order.
    pub within: &'a str,
    /// The game to search, or `None` for all games.
    pub game: Option<&'a GameId>,
    pub hide: Option<Provenance>,
    /// The field to sort by, with `-` before it for descending order. If it is empty, the best match comes first.
    pub sort: &'a str,
    pub offset: usize,
    pub limit: usize,
    /// The fields to count the matches by.
    pub facets: &'a [String],
    pub marks: bool,
}

/// One page of the cards that match a [`Request`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Results<'a> {
    pub total: usize,
    /// The cards that match but are hidden.
    pub hidden: usize,
    pub cards: Vec<&'a Card>,
    /// If nothing matches, these are the cards that have similar words, and `mended` is a corrected query.
    pub near: Vec<&'a Card>,
    pub mended: Option<String>,
    pub facets: Vec<Facet>,
    /// The pieces of the cards' text that the query matched.
    pub marks: Vec<String>,
}

impl Catalog {
    /// Runs a search. A fault in the request gives an [`Error::Query`] or an [`Error::Sort`].
    pub fn search(&self, request: &Request) -> Result<Results<'_>, Error> {
        let scope = Scope::new(self, request.game)?;
        let parsed = scope.parse(request.query)?;
        let mut allowed = scope.matching(&scope.parse(request.within)?.query, None)?;
        allowed &= &scope.live;
        let mut scores = Scores::new();
        let mut found = scope.matching(&parsed.query, Some(&mut scores))?;
        found &= &allowed;
        let with_hidden = found.count_ones(..);
        if let Some(provenance) = request.hide {
            allowed.difference_with(&scope.equal("provenance", &Key::of_text(provenance.as_str())));
            found &= &allowed;
        }

        let total = found.count_ones(..);
        let cards = |numbers: &[usize]| numbers.iter().map(|&number| scope.card(number).1).collect();
        let page = page(&scope, request, &parsed, &found, &scores)?;
        let mut results = Results {
            total,
            hidden: with_hidden - total,
            cards: cards(&page),
            ..Results::default()
        };
        if total == 0
            && let Some(near) = suggestions::find(&scope, &parsed, &allowed)?
        {
            results.near = cards(&near.cards);
            results.mended = Some(near.mended);
        }
        results.facets = facets::count(&scope, &parsed, &allowed, &found, request.facets)?;
        if request.marks {
            results.marks = highlights::find(&scope, &parsed.query, &page);
        }
        Ok(results)
    }

    /// The fields that one game, or any, can be searched and sorted by.
    pub fn fields(&self, game: Option<&GameId>) -> Result<Vec<&str>, Error> {
        Ok(Scope::new(self, game)?.fields.into_iter().collect())
    }
}

/// The matches that the request asks for, in its order.
fn page(
    scope: &Scope,
    request: &Request,
    parsed: &Parsed,
    found: &Cards,
    scores: &Scores,
) -> Result<Vec<usize>, Error> {
    let page = request.offset..request.offset.saturating_add(request.limit);
    let sort = request.sort.trim();
    if !sort.is_empty() {
        let key = field_key(sort);
        let is_descending = sort.starts_with('-');
        scope
            .check_field(&key)
            .map_err(|error| Error::Sort(error.to_string()))?;
        return Ok(match key.as_str() {
            "name" => order::by_name(scope, found, page, is_descending),
            _ => order::by_field(scope, found, page, &key, is_descending),
        });
    }
    let mut sums = vec![0.0_f32; found.len()];
    for &(card, score) in scores {
        sums[card as usize] += score;
    }
    let whole = Key::of_text(parsed.text.trim().trim_matches('"'));
    for card in scope.equal("name", &whole).ones() {
        sums[card] = f32::MAX;
    }
    // The bits of numbers that are not negative are in the numbers' own order.
    Ok(order::by_weight(scope, found, page, |card| !sums[card].to_bits()))
}
