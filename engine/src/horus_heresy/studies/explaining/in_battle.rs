//! The checks that measure what the deck's cards do in battle, mostly against what its opponents' cards do.

use super::{
    estimate::Estimate,
    evidence::{Evidence, Found, commonest, count_of, is_my, names, percent},
    facts::{GameFacts, Loss, MINE, THEIRS},
};
use crate::{
    horus_heresy::{
        odds,
        studies::swaps::{best_attack, printed},
    },
    lab::WeaknessKind,
    log::{Printed, Seat, Strike},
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
/// The deck's losses are heavy if it loses this much greater a share of its cards than its opponents do,
const MORE_LOSSES: f64 = 0.1;
/// or if its armor is lower than theirs by this share, and it loses that share of its cards.
const THINNER_ARMOR: f64 = 0.25;
const MANY_LOSSES: f64 = 0.3;
/// The share by which the deck's attacks must be weaker than its opponents', and its kills fewer.
const WEAKER_ATTACKS: f64 = 0.25;
/// Four copies of a card are this share of a deck. A card is dangerous if it makes that much more of the kills.
const FAIR_SHARE_OF_KILLS: f64 = 4.0 / 60.0;
const EXTRA_SHARE_OF_KILLS: f64 = 0.05;
/// Most decks have such an enemy, so it comes after the findings whose severity is at least 1.
const SEVERITY_OF_KILLER: f64 = 0.4;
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
        query: Some("when:t".to_owned()),
        example: evidence.example(dead_in),
        cards,
        wanted: None,
    })
}

/// The cards of `seat` that were destroyed, out of those that it brought to battles.
fn losses_of(game: &GameFacts, seat: Seat) -> (f64, f64) {
    (
        count_of(seat, game.losses.iter().map(|loss| loss.card)),
        count_of(seat, game.fought.iter().copied()),
    )
}

/// The mean of a number over the cards that the deck brings to battles, and the same for its opponents.
fn mean_in_battle(evidence: &Evidence, number: impl Fn(&Printed) -> i32) -> [Estimate; 2] {
    evidence.ratios(|game, seat| {
        let cards = game.fought.iter().filter(|card| card.owner == seat);
        (cards.map(|card| f64::from(number(card))).sum(), losses_of(game, seat).1)
    })
}

pub fn heavy_losses<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let [mine, theirs] = evidence.ratios(losses_of);
    let [my_armor, their_armor] = mean_in_battle(evidence, |card| card.armor);
    let thinner = their_armor
        .less_in_same_games(my_armor)
        .beyond(THINNER_ARMOR * their_armor.value);
    let severity = match mine.less_in_same_games(theirs).beyond(MORE_LOSSES) {
        Some(severity) => severity,
        None => mine.beyond(MANY_LOSSES).and(thinner)?,
    };
    let my_losses = || {
        evidence
            .games
            .iter()
            .flat_map(|game| &game.losses)
            .filter(|loss| loss.card.owner == MINE)
    };
    let (means, share) = commonest(my_losses().map(|loss| match loss.strike {
        Some(Strike::Shot) => "shots",
        Some(Strike::Assault) => "assaults",
        None => "abilities",
    }))?;
    let (killer, _) = commonest(my_losses().map(|loss| &loss.killer.name))?;
    let cards = evidence.lowest(|card| {
        let lost = my_losses().filter(|loss| is_my(loss.card, card)).count();
        (lost > 0).then(|| -(lost as f64) / f64::from(evidence.deck.copies(&card.id)))
    });
    Some(Found {
        kind: WeaknessKind::HeavyLosses,
        severity,
        size: mine,
        message: format!(
            "Its units are killed. With {:.1} armor on average, it loses {} of the cards that it brings to a battle. Its \
             opponents have {:.1}, and lose {}. {} of its losses are to {means}, and {killer} kills the most. The most often \
             lost are {}.",
            my_armor.value,
            percent(mine.value),
            their_armor.value,
            percent(theirs.value),
            percent(share),
            names(&cards)
        ),
        advice: "Put in cards with more armor.".to_owned(),
        query: Some(format!("armor>{}", printed(cards.first()?, "armor"))),
        cards,
        example: evidence.example(|game| (losses_of(game, MINE).0 - losses_of(game, THEIRS).0) / f64::from(game.turns)),
        wanted: Some(|card| printed(card, "armor")),
    })
}

pub fn weak_attacks<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    const ROLLED: i32 = 3;
    let strength = |card: &Printed| {
        let is_rolled = ["firepower", "assault"]
            .iter()
            .any(|field| card.variable.contains_key(*field));
        card.firepower.max(card.assault).max(if is_rolled { ROLLED } else { 0 })
    };
    let [my_strength, their_strength] = mean_in_battle(evidence, strength);
    let [my_kills, their_kills] = evidence.ratios(|game, seat| (losses_of(game, 1 - seat).0, losses_of(game, seat).1));
    their_kills
        .less_in_same_games(my_kills)
        .beyond(WEAKER_ATTACKS * their_kills.value)?;
    let severity = their_strength
        .less_in_same_games(my_strength)
        .beyond(WEAKER_ATTACKS * their_strength.value)?;
    let cards = evidence.lowest(|card| (card.kind() != Some("ship")).then(|| best_attack(card)));
    let weakest = best_attack(cards.first()?).max(2.0);
    Some(Found {
        kind: WeaknessKind::WeakAttacks,
        severity,
        size: my_kills,
        message: format!(
            "Its attacks are too weak. Every ten of its cards in a battle destroy {:.1} of the enemy's, and its opponents' \
             destroy {:.1}. Its cards attack with {:.1} on average, and theirs with {:.1}. The weakest are {}.",
            10.0 * my_kills.value,
            10.0 * their_kills.value,
            my_strength.value,
            their_strength.value,
            names(&cards)
        ),
        advice: "Put in units with more firepower or assault.".to_owned(),
        query: Some(format!("(firepower>{weakest} or assault>{weakest})")),
        cards,
        example: evidence.example(|game| losses_of(game, MINE).1 / (1.0 + losses_of(game, THEIRS).0)),
        wanted: Some(best_attack),
    })
}

pub fn duplicate_uniques<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let duplicates_in = |game: &GameFacts| count_of(MINE, game.duplicates.iter().copied());
    let duplicates = evidence.ratio(|game| (duplicates_in(game), 1.0));
    let severity = duplicates.beyond(DUPLICATES_A_GAME)?;
    let cards = evidence.lowest(|card| {
        let all = evidence.games.iter().flat_map(|game| &game.duplicates);
        let times = all.filter(|printed| is_my(printed, card)).count();
        (times > 0).then(|| -(times as f64))
    });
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

/// The enemy card that destroys the most, if it does far more than its share in the games that it is in.
pub fn dangerous_card<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let my_losses = || {
        evidence
            .games
            .iter()
            .flat_map(|game| &game.losses)
            .filter(|loss| loss.card.owner == MINE)
    };
    let (killer, _) = commonest(my_losses().map(|loss| &loss.killer.name))?;
    let is_by_killer = |loss: &&Loss| loss.card.owner == MINE && loss.killer.name == *killer;
    let kills_in = |game: &GameFacts| game.losses.iter().filter(is_by_killer).count() as f64;
    let holds_it = |game: &&GameFacts| {
        let mut cards = evidence.field[game.opponent]
            .counted()
            .filter_map(|entry| evidence.pool.card_of(entry));
        cards.any(|card| card.name == *killer)
    };
    let games = evidence.games.iter().filter(holds_it);
    let share = Estimate::ratio(games.map(|game| (kills_in(game), losses_of(game, MINE).0)));
    share
        .less(Estimate::exact(FAIR_SHARE_OF_KILLS))
        .beyond(EXTRA_SHARE_OF_KILLS)?;
    let cards = evidence.lowest(|card| {
        let lost = my_losses()
            .filter(is_by_killer)
            .filter(|loss| is_my(loss.card, card))
            .count();
        (lost > 0).then(|| -(lost as f64))
    });
    Some(Found {
        kind: WeaknessKind::DangerousCard,
        severity: SEVERITY_OF_KILLER,
        size: share,
        message: format!(
            "One enemy card does it the most harm. Against the decks that have {killer}, that card causes {} of its losses, \
             above all of {}.",
            percent(share.value),
            names(&cards)
        ),
        advice: format!("Destroy or lock {killer} early in a battle, or put in cards that survive it."),
        query: Some("does:lock".to_owned()),
        cards,
        example: evidence.example(kills_in),
        wanted: None,
    })
}
