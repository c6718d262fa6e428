//! Builds legal decks that win as often as possible: up to three for the player, or a whole field of opponents.

mod choices;
mod combinations;
mod search;
mod summary;
mod values;

use super::{Context, second_opinion, trials::Trials};
use crate::{
    Mean, RunError, Unplayable,
    lab::{Building, Built, BuiltDeck, BuiltField, CardCount, Findings},
};
use choices::Choices;
use muster_card_data::{Deck, Pool, check};
use search::Search;

const MAX_FIELD: u32 = 12;
const ALTERNATIVES: usize = 2;
/// Two decks really differ if they have at most this share of their added cards in common.
const MOST_IN_COMMON: f64 = 0.6;
/// A field must have the decks that were asked for, so with few cards it settles for each of these in turn.
const MOST_IN_COMMON_IN_FIELD: [f64; 4] = [MOST_IN_COMMON, 0.75, 0.9, 0.99];

// How the games of a build are spent, in hundredths.
const TO_EXPLORE: u64 = 34;
const TO_FIND_BEST: u64 = 34;
const TO_FIND_ALTERNATIVE: u64 = 10;
const TO_ORDER: u64 = 3;
const TO_RATE: u64 = 2;
/// However small the build, a stated win rate comes from at least this many games.
const LEAST_GAMES_TO_RATE: u64 = 200;
/// The games that rate a deck which is shown while the search goes on.
const GAMES_FOR_PREVIEW: u64 = 240;
/// The stronger agent plays one game for this many of the whole build.
const GAMES_FOR_EACH_SLOW_ONE: u64 = 1_000;

/// A legal deck that keeps the cards of `kept`, found without any game, or else the reasons why there is none.
pub(super) fn first_deck(pool: &Pool, kept: &Deck, building: &Building) -> Result<Deck, Unplayable> {
    Ok(Choices::of_each_side(pool, kept, building)?[0].deck_of_biggest_numbers())
}

pub(super) fn check_field_size(count: u32) -> Result<(), Unplayable> {
    if (1..=MAX_FIELD).contains(&count) {
        Ok(())
    } else {
        Err(Unplayable::because(format!(
            "the number of decks must be from 1 to {MAX_FIELD}"
        )))
    }
}

fn new_search<'a>(context: &'a Context<'a>, kept: &'a Deck, field: &[Deck], building: &Building) -> Search<'a> {
    let sides = Choices::of_each_side(&context.experiment.pool, kept, building).expect("the plan was checked");
    Search::new(Trials::new(context, field), sides)
}

pub(super) fn build_decks(
    context: &Context,
    kept: &Deck,
    field: &[Deck],
    building: &Building,
) -> Result<Built, RunError> {
    let games = context.settings().games;
    let part = |hundredths: u64| (games * hundredths / 100).max(1);
    let played_before = context.runner.games_played();
    context.runner.expect(games);
    let mut search = new_search(context, kept, field, building);
    let report = |search: &Search, decks: &[Deck], games: u64| {
        let mut rated = Vec::new();
        add_rated(&mut rated, search, decks, games)?;
        Ok(Built {
            best: rated.remove(0),
            alternatives: rated,
            games: context.runner.games_played() - played_before,
            second_opinion: None,
            caveats: search.trials.caveats(decks.iter()),
        })
    };
    let show_best_of = |search: &mut Search, decks: &[Deck]| {
        let games = GAMES_FOR_PREVIEW.min(part(1));
        let best = search.trials.rank_within(decks, games)?[0];
        context
            .runner
            .show(Findings::Built(report(search, &decks[best..=best], games)?));
        Ok::<(), RunError>(())
    };

    let first_guesses = search.plain_decks();
    show_best_of(&mut search, &first_guesses)?;
    search.explore(part(TO_EXPLORE))?;
    let second_guesses = search.plain_decks();
    show_best_of(&mut search, &second_guesses)?;

    let mut decks = Vec::from_iter(search.find_deck(&[], MOST_IN_COMMON, part(TO_FIND_BEST))?);
    show_best_of(&mut search, &decks)?;
    for _ in 0..ALTERNATIVES {
        match search.find_deck(&decks, MOST_IN_COMMON, part(TO_FIND_ALTERNATIVE))? {
            Some(deck) => decks.push(deck),
            None => break,
        }
    }
    let order = search.trials.rank_within(&decks, part(TO_ORDER))?;
    let decks: Vec<Deck> = order.into_iter().map(|place| decks[place].clone()).collect();

    let mut built: Built = report(&search, &decks, part(TO_RATE).max(LEAST_GAMES_TO_RATE))?;
    context.runner.show(Findings::Built(built.clone()));
    let win_rate = Mean {
        mean: built.best.win_rate,
        ci95: built.best.ci95,
    };
    built.second_opinion =
        second_opinion::on_win_rate(&search.trials, &decks[0], win_rate, games / GAMES_FOR_EACH_SLOW_ONE)?;
    built.games = context.runner.games_played() - played_before;
    Ok(built)
}

pub(super) fn build_field(
    context: &Context,
    kept: &Deck,
    count: u32,
    building: &Building,
) -> Result<BuiltField, RunError> {
    let games = context.settings().games;
    let played_before = context.runner.games_played();
    context.runner.expect(games * (u64::from(count) + 1));
    let mut search = new_search(context, kept, &[], building);
    let first_opponents = search.plain_decks();
    search.trials.change_field(first_opponents);
    search.explore(games)?;

    let games_to_rate = (games / 20).max(LEAST_GAMES_TO_RATE);
    let mut decks: Vec<Deck> = Vec::new();
    let mut rated = Vec::new();
    while decks.len() < count as usize
        && let Some(deck) = next_opponent(&mut search, &decks, games.saturating_sub(games_to_rate))?
    {
        add_rated(&mut rated, &search, std::slice::from_ref(&deck), games_to_rate)?;
        decks.push(deck);
        search.trials.change_field(decks.clone());
    }
    Ok(BuiltField {
        decks: rated,
        games: context.runner.games_played() - played_before,
        caveats: search.trials.caveats(decks.iter().take(1)),
    })
}

/// The best deck against the search's field, of those that differ from `earlier` as much as the cards allow.
fn next_opponent(search: &mut Search, earlier: &[Deck], games: u64) -> Result<Option<Deck>, RunError> {
    for share in MOST_IN_COMMON_IN_FIELD {
        if let Some(deck) = search.find_deck(earlier, share, games)? {
            return Ok(Some(deck));
        }
    }
    Ok(None)
}

/// Names and describes each deck, measures its win rate on seeds that the search has not used, and adds it to `rated`.
fn add_rated(rated: &mut Vec<BuiltDeck>, search: &Search, decks: &[Deck], games: u64) -> Result<(), RunError> {
    let context = search.trials.context;
    let pool = &context.experiment.pool;
    let versions: Vec<&Deck> = decks.iter().collect();
    let counts = search
        .trials
        .play_unused_seeds(&versions, context.settings().agents(), games)?;
    for (place, deck) in decks.iter().enumerate() {
        let record = counts.record(place).overall();
        let earlier: Vec<&Deck> = rated.iter().map(|other| &other.list).collect();
        let summary = summary::summarise(pool, deck, &earlier, &search.sides);
        let namesakes = earlier
            .iter()
            .filter(|other| other.name.starts_with(&summary.name))
            .count();
        let mut list = deck.clone();
        list.name = if namesakes == 0 {
            summary.name
        } else {
            format!("{} {}", summary.name, namesakes + 1)
        };
        list.notes.clone_from(&summary.plan);
        rated.push(BuiltDeck {
            plan: summary.plan,
            entries: card_counts(pool, deck),
            legal: check(pool, deck).legal,
            win_rate: record.win_rate,
            ci95: record.ci95,
            rated_games: record.games,
            list,
        });
    }
    Ok(())
}

/// One entry for each card, whatever its printings, in order of name.
fn card_counts(pool: &Pool, deck: &Deck) -> Vec<CardCount> {
    let count = |card| CardCount {
        name: pool.unambiguous_name(card),
        count: deck.copies(&card.id),
    };
    let mut counts: Vec<CardCount> = deck
        .counted()
        .filter_map(|entry| pool.card_of(entry))
        .map(count)
        .collect();
    counts.sort_by(|one, other| one.name.cmp(&other.name));
    counts.dedup();
    counts
}
