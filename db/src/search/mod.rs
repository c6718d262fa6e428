//! Answers a query. tantivy finds and ranks words; numbers and patterns are looked up in columns; and the logic
//! between terms is that of sets of cards, so that a query and its negation always split the cards in two.

mod column;
mod facets;
mod fields;
mod index;
mod marks;
mod matching;
mod near;
mod query;
mod tables;

pub use facets::{Facet, FacetValue};
pub use query::QueryError;
pub(crate) use tables::Tables;

use crate::{Catalog, Error};
use column::Key;
use matching::{Matcher, Scores};
use muster_card_data::{Card, GameId, Provenance, text::field_key};
use query::Parsed;

/// Cards by their number in the catalog.
type Cards = fixedbitset::FixedBitSet;

const NEAR_CARDS: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Request<'a> {
    pub query: &'a str,
    /// A second query that the cards must match too. It has no say in their order.
    pub within: &'a str,
    /// `None` for all games.
    pub game: Option<&'a GameId>,
    pub hide: Option<Provenance>,
    /// A field, with `-` before it for the greatest first. Empty for the best match first.
    pub sort: &'a str,
    pub offset: usize,
    pub limit: usize,
    /// The fields to count the matches by.
    pub facets: &'a [String],
    pub marks: bool,
}

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Results<'a> {
    pub total: usize,
    /// The cards that match but are hidden.
    pub hidden: usize,
    pub cards: Vec<&'a Card>,
    /// With no match, the cards that have words like the query's, and the query mended to find the best of them.
    pub near: Vec<&'a Card>,
    pub mended: Option<String>,
    pub facets: Vec<Facet>,
    /// The stretches of the cards' text that the query matched.
    pub marks: Vec<String>,
}

impl Catalog {
    /// A fault in the request is an [`Error::Query`] or an [`Error::Sort`].
    pub fn search(&self, request: &Request) -> Result<Results<'_>, Error> {
        let matcher = Matcher::new(self, request.game)?;
        let (parsed, mut scores) = (matcher.parse(request.query)?, Scores::new());
        let mut scope = matcher.matching(&matcher.parse(request.within)?.query, None)?;
        scope &= matcher.of_game();
        let mut found = matcher.matching(&parsed.query, Some(&mut scores))?;
        found &= &scope;
        let with_hidden = found.count_ones(..);
        if let Some(provenance) = request.hide {
            scope.difference_with(&matcher.equal("provenance", &Key::of_text(provenance.as_str())));
            found &= &scope;
        }

        let total = found.count_ones(..);
        let cards = |numbers: &[usize]| numbers.iter().filter_map(|&number| self.card(number)).map(|it| it.1).collect();
        let page = first(sort_keys(&matcher, request, &parsed, &found, &scores)?, request.offset, request.limit);
        let mut results = Results { total, hidden: with_hidden - total, cards: cards(&page), ..Results::default() };
        if let Some(near) = (total == 0).then(|| near::find(&matcher, &parsed, &scope)).transpose()?.flatten() {
            (results.near, results.mended) = (cards(&first(near.ranked, 0, NEAR_CARDS)), Some(near.mended));
        }
        results.facets = facets::count(&matcher, &parsed, &scope, &found, request.facets)?;
        if request.marks {
            results.marks = marks::find(&parsed.query, page.iter().filter_map(|&number| self.card(number)));
        }
        Ok(results)
    }

    /// The fields that one game, or any, can be searched and sorted by.
    pub fn fields(&self, game: Option<&GameId>) -> Result<Vec<&str>, Error> {
        Ok(self.tables()?.fields_of(self, game).into_iter().collect())
    }
}

/// Each card with what it is sorted by: the least first.
type Ranked = Vec<((u32, u32), usize)>;

fn sort_keys(
    matcher: &Matcher,
    request: &Request,
    parsed: &Parsed,
    found: &Cards,
    scores: &Scores,
) -> Result<Ranked, Error> {
    let (tables, sort) = (matcher.tables, request.sort.trim());
    if !sort.is_empty() {
        let key = field_key(sort);
        matcher.check_field(&key).map_err(Error::Sort)?;
        let ranks = if key == "name" { &tables.alphabetical } else { matcher.column(&key).ranks() };
        let directed = |rank: u32| if sort.starts_with('-') && rank < u32::MAX { u32::MAX - 1 - rank } else { rank };
        return Ok(found.ones().map(|card| ((directed(ranks[card]), tables.alphabetical[card]), card)).collect());
    }
    let mut sums = vec![0.0_f32; found.len()];
    scores.iter().for_each(|&(card, score)| sums[card as usize] += score);
    let whole = Key::of_text(parsed.text.trim().trim_matches('"'));
    for &card in matcher.column("name").equal_to(&whole).iter().flat_map(|entry| &entry.cards) {
        sums[card as usize] = f32::MAX;
    }
    // The bits of numbers that are not negative are in the numbers' own order.
    Ok(found.ones().map(|card| ((!sums[card].to_bits(), tables.standing[card]), card)).collect())
}

fn first(mut ranked: Ranked, offset: usize, limit: usize) -> Vec<usize> {
    let end = offset.saturating_add(limit);
    if end < ranked.len() {
        ranked.select_nth_unstable(end);
        ranked.truncate(end);
    }
    ranked.sort_unstable();
    ranked.into_iter().skip(offset).map(|(_, card)| card).collect()
}
