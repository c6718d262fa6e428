//! The checks that measure who destroys whom.

use super::{
    estimate::Estimate,
    evidence::{Evidence, Found, commonest, count_of, is_my, names, percent},
    facts::{GameFacts, Loss, MINE, THEIRS},
};
use crate::{
    horus_heresy::studies::swaps::{best_attack, printed},
    lab::WeaknessKind,
    log::{Printed, Seat, Strike},
};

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
    let (means, share) = commonest(evidence.my_losses().map(|loss| match loss.strike {
        Some(Strike::Shot) => "shots",
        Some(Strike::Assault) => "assaults",
        None => "abilities",
    }))?;
    let (killer, _) = commonest(evidence.my_losses().map(|loss| &loss.killer.name))?;
    let cards = evidence.lowest(|card| {
        let lost = evidence.my_losses().filter(|loss| is_my(loss.card, card)).count();
        (lost > 0).then(|| -(lost as f64) / f64::from(evidence.deck.copies(&card.id)))
    });
    Some(Found {
        kind: WeaknessKind::HeavyLosses,
        severity,
        size: mine,
        message: format!(
            "Its units are killed. With {:.1} armor on average, it loses {} of the cards that it brings to a battle. Its \
             opponents have {:.1}, and lose {}. Of the cards that it loses, {} fall to {means}, and {killer} kills the most. It \
             most often loses {}.",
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
             destroy {:.1}. Its cards attack with {:.1} on average, and theirs with {:.1}. The attacks are weakest on {}.",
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

/// The enemy card that destroys the most, if it does far more than its share in the games that it is in.
pub fn dangerous_card<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let (killer, _) = commonest(evidence.my_losses().map(|loss| &loss.killer.name))?;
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
    let cards = evidence.commonest_of(evidence.my_losses().filter(is_by_killer).map(|loss| loss.card));
    Some(Found {
        kind: WeaknessKind::DangerousCard,
        severity: SEVERITY_OF_KILLER,
        size: share,
        message: format!(
            "One enemy card does it the most harm. Against the decks that have {killer}, that card kills {} of the cards that \
             it loses, above all {}.",
            percent(share.value),
            names(&cards)
        ),
        advice: format!("Destroy or lock {killer} early in a battle, or put in cards that survive it."),
        query: Some("(does:lock or does:destroy)".to_owned()),
        cards,
        example: evidence.example(kills_in),
        wanted: None,
    })
}
