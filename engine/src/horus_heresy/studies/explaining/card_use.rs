//! The checks that measure whether the deck's flags, tests, commands and unique cards do their job.

use super::{
    estimate::Estimate,
    evidence::{Evidence, Found, count_of, is_my, names, percent},
    facts::{GameFacts, MINE},
};
use crate::{
    horus_heresy::{odds, studies::swaps::printed},
    lab::WeaknessKind,
    log::{Printed, Seat},
};
use muster_card_data::{Card, ability::Place};

/// The deck is short of flags if it deploys this share fewer than its opponents,
const FEWER_FLAGS: f64 = 0.15;
/// or if this share of its battles end with it not behind on flags, but short of the requirement.
const SHORT_OF_REQUIREMENT: f64 = 0.55;
const EARLY_TURNS: u8 = 2;
/// A test is seldom passed if its chance is below this. It matters once this many cards have such a test.
const SELDOM: f64 = 0.3;
const COPIES_WITH_HARD_TESTS: f64 = 6.0;
/// A command is dead if it is played from less than this share of the hands that hold it. It matters once this share of
/// the deck's command hands is dead.
const RARELY_PLAYED: f64 = 0.1;
const DEAD_SHARE: f64 = 0.25;
const DUPLICATES_A_GAME: f64 = 0.5;

pub fn few_flags<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let early_flags = |game: &GameFacts, seat: Seat| {
        let early = game
            .deployed
            .iter()
            .filter(|(card, turn)| card.owner == seat && *turn <= EARLY_TURNS);
        let flags: i32 = early.map(|(card, _)| card.flags).sum();
        (
            f64::from(flags),
            f64::from(game.turns.min(EARLY_TURNS)) / f64::from(EARLY_TURNS),
        )
    };
    let short_battles = |game: &GameFacts| {
        let short = game
            .counts
            .iter()
            .filter(|count| (count.flags[1]..count.requirement).contains(&count.flags[0]));
        (short.count() as f64, game.counts.len() as f64)
    };
    let [mine, theirs] = evidence.ratios(early_flags);
    let [my_counted, their_counted] = evidence.ratios(|game, seat| {
        let flags: i32 = game.counts.iter().map(|count| count.flags[usize::from(seat)]).sum();
        (f64::from(flags), game.counts.len() as f64)
    });
    let short = evidence.ratio(short_battles);
    // Abilities may make up for few printed flags.
    let is_behind_when_counted = their_counted.less_in_same_games(my_counted).beyond(0.1).is_some();
    let fewer = theirs.less_in_same_games(mine).beyond(FEWER_FLAGS * theirs.value);
    let severity = match fewer {
        Some(severity) if is_behind_when_counted => severity,
        _ => short.beyond(SHORT_OF_REQUIREMENT)?,
    };
    let cards = evidence.lowest(|card| Some(printed(card, "flags")));
    Some(Found {
        kind: WeaknessKind::FewFlags,
        severity,
        size: mine,
        message: format!(
            "It is short of flags. By turn 2 it has deployed {:.1}, and its opponents {:.1}. In {} of its battles it is not \
             behind, but misses the sector's requirement. The fewest flags are on {}.",
            mine.value,
            theirs.value,
            percent(short.value),
            names(&cards)
        ),
        advice: "Put in cards with more flags.".to_owned(),
        query: Some(format!("flags>{}", printed(cards[0], "flags").max(1.0))),
        cards,
        example: evidence.example(|game| short_battles(game).0 + 1.0 / (1.0 + early_flags(game, MINE).0)),
        wanted: Some(|card| printed(card, "flags")),
    })
}

/// An agent does not try a hopeless test, so this goes by the deck's exact odds, and not by the tests that were failed.
pub fn failed_tests<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let tests = odds(evidence.pool, evidence.deck).tests;
    let hardest_of = |card: &Card| {
        let own = tests
            .iter()
            .filter(|test| test.name == card.name && test.chance < SELDOM);
        own.max_by_key(|test| test.needs)
    };
    let cards = evidence.lowest(|card| hardest_of(card).map(|test| test.chance));
    let copies = evidence.copies(&cards);
    let severity = Estimate::exact(copies.into()).beyond(COPIES_WITH_HARD_TESTS)?;
    let worst = hardest_of(cards[0])?;
    let is_concerned = |printed: &Printed| cards.iter().any(|card| is_my(printed, card));
    let example = evidence.example(|game| {
        let failed = game
            .tests
            .iter()
            .filter(|(card, passed)| is_concerned(card) && !passed)
            .count();
        let held = game
            .drawn
            .iter()
            .chain(&game.fought)
            .filter(|card| is_concerned(card))
            .count();
        failed as f64 + held as f64 / 100.0
    });
    Some(Found {
        kind: WeaknessKind::FailedTests,
        severity,
        size: Estimate::exact(worst.chance),
        message: format!(
            "Its dice seldom pass its tests. {} needs a roll of {}, which this deck makes {} of the time. {copies} of its \
             cards have a test that passes less than {} of the time.",
            worst.name,
            worst.needs,
            percent(worst.chance),
            percent(SELDOM)
        ),
        advice: "Put in cards with higher die numbers, or take out the hardest tests.".to_owned(),
        query: Some(format!("die>={}", worst.needs.min(6))),
        cards,
        example,
        wanted: Some(|card| printed(card, "die")),
    })
}

pub fn dead_commands<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let times = |cards: &[&Printed], card: &Card| cards.iter().filter(|printed| is_my(printed, card)).count() as f64;
    // Of two cards with the same command line, an agent always plays the same one first, so they are judged together.
    let played_share = |card: &Card| {
        let is_alike =
            |printed: &&&Printed| printed.owner == MINE && Place::Command.text_of(card) == Some(&printed.command);
        let alike = |cards: &[&Printed]| cards.iter().filter(is_alike).count() as f64;
        evidence.ratio(|game| (alike(&game.commanded), alike(&game.drawn)))
    };
    let cards = evidence.lowest(|card| {
        Place::Command.text_of(card)?;
        let played = played_share(card);
        Estimate::exact(2.0 * RARELY_PLAYED)
            .less(played)
            .beyond(RARELY_PLAYED)?;
        Some(played.value)
    });
    let dead_in = |game: &GameFacts| cards.iter().map(|card| times(&game.drawn, card)).sum::<f64>();
    let dead = evidence.ratio(|game| (dead_in(game), count_of(MINE, game.drawn.iter().copied())));
    let severity = dead.beyond(DEAD_SHARE)?;
    Some(Found {
        kind: WeaknessKind::DeadCommands,
        severity,
        size: dead,
        message: format!(
            "Its commands die in hand. {} of the cards in its command hands are played less than one time in ten, above all \
             {}. {} is played from {} of the hands that hold it.",
            percent(dead.value),
            names(&cards),
            cards[0].name,
            percent(played_share(cards[0]).value)
        ),
        advice: "Put in cards whose command lines this deck can use.".to_owned(),
        query: Some("command_timing:tactic".to_owned()),
        example: evidence.example(dead_in),
        cards,
        wanted: None,
    })
}

pub fn duplicate_uniques<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let duplicates_in = |game: &GameFacts| count_of(MINE, game.duplicates.iter().copied());
    let duplicates = evidence.ratio(|game| (duplicates_in(game), 1.0));
    let severity = duplicates.beyond(DUPLICATES_A_GAME)?;
    let cards = evidence.commonest_of(evidence.games.iter().flat_map(|game| game.duplicates.iter().copied()));
    Some(Found {
        kind: WeaknessKind::DuplicateUniques,
        severity,
        size: duplicates,
        message: format!(
            "Its unique cards get in each other's way. {:.1} times a game, one leaves a battle because another copy is \
             there. It happens most to {}.",
            duplicates.value,
            names(&cards)
        ),
        advice: "Play fewer copies of unique cards.".to_owned(),
        query: Some("-is:unique".to_owned()),
        cards,
        example: evidence.example(duplicates_in),
        wanted: None,
    })
}
