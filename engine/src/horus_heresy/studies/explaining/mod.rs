//! Says why a deck loses. It plays logged games against the field, checks them for each kind of weakness, and looks for
//! a swap that answers each one that it finds.

mod by_result;
mod card_use;
mod estimate;
mod evidence;
mod facts;
mod fighting;
mod remedies;

use super::{Context, trials::Trials};
use crate::{
    RunError, Unplayable,
    horus_heresy::{HorusHeresy, table::printed_cards},
    lab::{Counts, ExampleGame, Explanation, Findings, Rotation, Settings, Swapping, Weakness},
    log::{EventLog, Printed},
    rules::play,
    tally::Collected,
};
use evidence::{Evidence, Found, MAX_CARDS};
use facts::GameFacts;
use muster_card_data::{Deck, Pool};
use remedies::Remedies;

/// The facts of every game are held in memory.
const MAX_GAMES: u64 = 20_000;
const MAX_FINDINGS: usize = 5;

pub(super) fn check(settings: &Settings) -> Result<(), Unplayable> {
    if settings.games > MAX_GAMES {
        return Err(Unplayable::because(format!(
            "an explanation takes {MAX_GAMES} games at most"
        )));
    }
    Ok(())
}

pub(super) fn run(
    context: &Context,
    deck: &Deck,
    field: &[Deck],
    swapping: &Swapping,
) -> Result<Explanation, RunError> {
    let pool = &context.experiment.pool;
    let rotation = context.experiment.plan().rotation();
    let games = context.settings().games.next_multiple_of(rotation.period());
    let games_for_remedy = games * 3 / 2;
    context.runner.expect(games + games_for_remedy * MAX_FINDINGS as u64);
    let in_order = |mut cards: Vec<Printed>| {
        cards.sort_by_key(|card| card.id);
        cards
    };
    let cards: Vec<Vec<Printed>> = context
        .pairings
        .iter()
        .map(|matchup| in_order(printed_cards(pool, matchup)))
        .collect();

    let Collected(mut played) = context.runner.run(0..games, |index, played: &mut Collected<_>| {
        let opponent = rotation.opponent(index);
        let log = EventLog::default();
        let chance = context.begin_game(0, index);
        let game = play::<HorusHeresy>(
            &context.pairings[opponent],
            context.settings().agents(),
            chance,
            Some(&log),
            |_| {},
        );
        played
            .0
            .push((game, GameFacts::read(index, opponent, &cards[opponent], &log.take())));
    })?;
    played.sort_by_key(|(_, facts)| facts.index);
    let mut counts = Counts::default();
    for (game, _) in &played {
        counts.add_game(0, game);
    }
    let facts: Vec<GameFacts> = played.into_iter().map(|(_, facts)| facts).collect();

    let found = weaknesses(&Evidence {
        pool,
        deck,
        field,
        games: &facts,
    });
    let card_filter = card_filter(pool, deck, swapping);
    let mut explanation = Explanation {
        overall: counts.record(0).overall(),
        findings: found
            .iter()
            .map(|found| describe(found, &rotation, &card_filter))
            .collect(),
        caveats: context.experiment.caveats(&counts.records),
    };
    context.runner.show(Findings::Explanation(explanation.clone()));
    context.runner.expect(games + games_for_remedy * found.len() as u64);
    let mut remedies = Remedies::new(Trials::new(context, field), deck, swapping);
    for (weakness, found) in explanation.findings.iter_mut().zip(&found) {
        weakness.remedy = remedies.find(found, games_for_remedy)?;
    }
    Ok(explanation)
}

/// The most severe first.
fn weaknesses<'a>(evidence: &Evidence<'a>) -> Vec<Found<'a>> {
    let checks = [
        card_use::few_flags,
        card_use::failed_tests,
        card_use::dead_commands,
        fighting::heavy_losses,
        fighting::weak_attacks,
        card_use::duplicate_uniques,
        by_result::weak_role,
        by_result::bad_matchup,
        fighting::dangerous_card,
    ];
    let mut found: Vec<Found> = checks.iter().filter_map(|check| check(evidence)).collect();
    found.extend(by_result::weak_cards(evidence));
    // A weakness that no lost game shows is not a reason why the deck loses.
    found.retain(|found| found.example.is_some());
    found.sort_by(|one, other| other.severity.total_cmp(&one.severity));
    found.truncate(MAX_FINDINGS);
    found
}

/// The search terms that leave out the cards which could not go in the deck. Each starts with a space.
fn card_filter(pool: &Pool, deck: &Deck, swapping: &Swapping) -> String {
    let mut sides = deck.counted().filter_map(|entry| pool.card_of(entry)?.text("side"));
    let mut filter = match sides.find(|side| *side != "unaligned") {
        Some(side) => format!(" (side:{side} or side:unaligned)"),
        None => String::new(),
    };
    if swapping.owned_only {
        filter += " owned>0";
    }
    filter
}

fn describe(found: &Found, rotation: &Rotation, card_filter: &str) -> Weakness {
    let example_game = |facts: &GameFacts| ExampleGame {
        pairing: facts.opponent,
        game: (0..=facts.index)
            .filter(|&index| rotation.opponent(index) == facts.opponent)
            .count() as u64,
    };
    Weakness {
        kind: found.kind,
        message: found.message.clone(),
        cards: found
            .cards
            .iter()
            .take(MAX_CARDS)
            .map(|card| card.name.clone())
            .collect(),
        size: found.size.as_mean(),
        advice: found.advice.clone(),
        query: found.query.as_ref().map(|query| format!("{query}{card_filter}")),
        replay: found.example.map(example_game),
        remedy: None,
    }
}
