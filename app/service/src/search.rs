//! Searches for cards, completes their names, and works out the filters that a search page offers.

use crate::{File, Muster, database_failure, pool_of};
use muster_card_data::{
    Card, FieldKind, Game, GameId, Pool, Provenance, Value,
    ability::When,
    text::{capitalized, fold},
};
use muster_db::{Catalog, Facet, FacetValue, Request};
use muster_model::{Failure, search::*};
use std::sync::Arc;

const MAX_FILTERS: usize = 14;
const MAX_OPTIONS: usize = 18;
const COMPLETIONS: usize = 6;

impl Muster {
    pub fn search(&self, search: &Search) -> Result<Found, Failure> {
        self.search_in(&*self.catalog()?, search)
    }

    /// As [`Self::search`], for a process that will not search again: it loads only the game that is asked for. The
    /// games that were searched come with the answer.
    pub fn search_once(&self, search: &Search) -> Result<(Found, Vec<Game>), Failure> {
        let alone = search
            .game
            .as_ref()
            .map(|game| self.store.catalog_of(game))
            .transpose()
            .map_err(database_failure)?;
        let catalog = match alone {
            Some(catalog) if !catalog.pools().is_empty() => Arc::new(catalog),
            // The refusal of an unknown game lists all the others.
            _ => self.catalog()?,
        };
        let games = catalog.pools().iter().map(|pool| pool.game().clone()).collect();
        Ok((self.search_in(&catalog, search)?, games))
    }

    fn search_in(&self, catalog: &Catalog, search: &Search) -> Result<Found, Failure> {
        let game = search
            .game
            .as_ref()
            .map(|game| pool_of(catalog, game).map(Pool::game))
            .transpose()?;
        let (keys, labels): (Vec<_>, Vec<_>) = if search.for_page {
            filter_fields(catalog, game)
        } else {
            Vec::new()
        }
        .into_iter()
        .unzip();
        let mut request = Request::default();
        request.query = &search.query;
        request.within = &search.within;
        request.sort = &search.sort;
        request.game = search.game.as_ref();
        request.offset = search.offset;
        request.limit = search.limit;
        request.facets = &keys;
        request.marks = search.for_page;
        request.hide = self.is_practice_hidden()?.then_some(Provenance::Practice);
        let results = catalog.search(&request).map_err(database_failure)?;

        let mut found = Found::default();
        found.total = results.total;
        found.hidden = results.hidden;
        found.did_you_mean = results.mended;
        found.marks = results.marks;
        [found.cards, found.suggestions] =
            [results.cards, results.near].map(|cards| cards.into_iter().cloned().collect());
        let label = |facet: &Facet| {
            keys.iter()
                .position(|key| *key == facet.field)
                .map_or("", |at| &labels[at])
                .to_owned()
        };
        found.filters = results
            .facets
            .into_iter()
            .filter_map(|facet| filter(label(&facet), facet, found.total))
            .take(MAX_FILTERS)
            .collect();
        if search.for_page && !search.query.trim().is_empty() && search.query.trim().chars().all(char::is_alphabetic) {
            let query = format!("keyword:{}", search.query.trim());
            let total = self
                .search_in(catalog, &Search::new(&query, search.game.clone(), 0))?
                .total;
            found.as_keyword = (total > 0).then_some((query, total));
        }
        Ok(found)
    }

    /// Completes a line such as `3 hive`. Returns its count, and the cards whose names it might be the start of, each
    /// with an unambiguous name. The likeliest comes first, and those that match the query `within` come before the
    /// rest.
    pub fn complete_line(
        &self,
        game: &GameId,
        line: &str,
        within: &str,
    ) -> Result<(u32, Vec<(String, Card)>), Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        let (deck, _) = muster_importers::read_deck(pool, &File::new("line", line))
            .map_err(|error| Failure::bad_input(error.message))?;
        let Some(entry) = deck.entries.first() else {
            return Ok((0, Vec::new()));
        };
        let typed = words(&entry.name);
        let query: String = typed.iter().take(12).map(|word| format!("name:\"{word}\" ")).collect();
        let mut cards: Vec<Card> = pool.card_of(entry).into_iter().cloned().collect();
        let scopes: &[&str] = if typed.is_empty() { &[] } else { &[within, ""] };
        for &within in scopes {
            let mut search = Search::new(&query, Some(game.clone()), COMPLETIONS);
            within.clone_into(&mut search.within);
            let found = self.search_in(&catalog, &search)?;
            for card in found.cards.into_iter().chain(found.suggestions) {
                if cards.iter().all(|known| known.id != card.id) {
                    cards.push(card);
                }
            }
        }
        let is_typed = |card: &Card| {
            Some(&card.id) == entry.card.as_ref()
                || typed
                    .iter()
                    .all(|start| words(&card.name).iter().any(|word| word.starts_with(start)))
        };
        // Misspellings are considered only if no name matches what was typed.
        if cards.iter().any(is_typed) {
            cards.retain(is_typed);
        }
        Ok((
            entry.count,
            cards
                .into_iter()
                .take(COMPLETIONS)
                .map(|card| (pool.unambiguous_name(&card), card))
                .collect(),
        ))
    }
}

fn words(name: &str) -> Vec<String> {
    fold(name)
        .replace('\'', "")
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Returns `(field, label)` for each field to filter by. With no game chosen, these are the game and then the main
/// game's fields.
fn filter_fields(catalog: &Catalog, game: Option<&Game>) -> Vec<(String, String)> {
    let declared = || {
        game.or(catalog.pool(&GameId::main()).map(Pool::game))
            .into_iter()
            .flat_map(|game| &game.fields)
    };
    let of = |wanted: fn(&str, FieldKind) -> bool| {
        declared()
            .filter(move |field| wanted(&field.key, field.kind))
            .map(|field| (field.key.as_str(), field.label.as_str()))
    };
    let fields = game
        .is_none()
        .then_some(("game", "Game"))
        .into_iter()
        .chain(of(|key, kind| kind == FieldKind::Choice || key == "type"))
        .chain([("keyword", "Keyword"), ("timing", "Timing"), ("does", "What it does")])
        .chain(of(|key, _| matches!(key, "set" | "rarity")))
        .chain([("provenance", "Source")])
        .chain(of(|key, kind| {
            matches!(kind, FieldKind::Number | FieldKind::Free) && !matches!(key, "requirement" | "timing" | "keyword")
        }));
    fields.map(|(key, label)| (key.to_owned(), label.to_owned())).collect()
}

/// Makes the filter for one field. Returns `None` if choosing a value could change nothing, or there are too many to
/// choose from.
fn filter(label: String, Facet { field, values, .. }: Facet, total: usize) -> Option<Filter> {
    if values.iter().all(|value| !value.chosen && value.count == total) {
        return None;
    }
    let mut counts: Vec<usize> = values.iter().map(|value| value.count).collect();
    counts.sort_unstable_by(|a, b| b.cmp(a));
    let too_few = counts.get(MAX_OPTIONS).copied().unwrap_or(0);
    let option = |FacetValue {
                      value,
                      count,
                      chosen,
                      query,
                      ..
                  }: FacetValue| {
        let label = match &value {
            Value::Text(word) if field == "timing" => {
                When::named(word).map_or(word.as_str(), |when| when.label()).to_owned()
            }
            Value::Text(id) if field == "game" => id.split(['-', '_']).map(capitalized).collect::<Vec<_>>().join(" "),
            Value::Text(roll) if roll.starts_with("d6") => roll.clone(),
            value => capitalized(&value.to_string()),
        };
        FilterOption {
            label,
            count,
            chosen,
            minor: !chosen && count <= too_few,
            query,
        }
    };
    (values.len() <= 4 * MAX_OPTIONS || values.iter().any(|value| value.chosen)).then(|| Filter {
        label,
        options: values.into_iter().map(option).collect(),
    })
}
