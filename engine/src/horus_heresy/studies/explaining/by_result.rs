//! The checks that compare the win rate in some of the games with that in the rest.

use super::{
    evidence::{Evidence, Found, is_my, names, percent},
    facts::{GameFacts, MINE},
};
use crate::lab::WeaknessKind;
use muster_card_data::{Card, ability::Place, text::fold};

/// The drops in win rate that are worth reporting. The attacker picks the first battle, so every deck wins a little
/// less as the defender.
const DROP_IN_ROLE: f64 = 0.2;
const DROP_AGAINST_OPPONENT: f64 = 0.1;
const DROP_WITH_CARD: f64 = 0.03;
/// Every deck has a worst opponent and a worst card, so those come after the other findings, whose severity is at least 1.
const SEVERITY_OF_MATCHUP: f64 = 0.9;
const SEVERITY_OF_CARD: f64 = 0.5;
const MAX_WEAK_CARDS: usize = 2;

pub fn weak_role<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let [attacking, defending] = evidence.win_rates(|game| game.attacker == MINE);
    let is_weak_attacker = attacking.value < defending.value;
    let (role, worse, other_role, better) = if is_weak_attacker {
        ("attacker", attacking, "defender", defending)
    } else {
        ("defender", defending, "attacker", attacking)
    };
    let drop = better.less(worse);
    let severity = drop.beyond(DROP_IN_ROLE)?;
    let asks_for_role = |card: &Card| {
        let mut texts = Place::BOTH
            .into_iter()
            .filter_map(|place| place.text_of(card))
            .map(fold);
        texts.any(|text| text.contains("attacker") || text.contains("defender"))
    };
    let cards = evidence.lowest(|card| asks_for_role(card).then_some(0.0));
    let mut message = format!(
        "It is weak as the {role}. It wins {} as the {role}, and {} as the {other_role}.",
        percent(worse.value),
        percent(better.value)
    );
    if !cards.is_empty() {
        message += &format!(" The role matters to {}.", names(&cards));
    }
    Some(Found {
        kind: WeaknessKind::WeakRole,
        severity,
        size: drop,
        message,
        cards,
        advice: "Put in cards that work in either role. Low die numbers let you choose your role more often."
            .to_owned(),
        query: Some("die<=2".to_owned()),
        example: evidence.example(|game| f64::from((game.attacker == MINE) == is_weak_attacker)),
        wanted: None,
    })
}

pub fn bad_matchup<'a>(evidence: &Evidence<'a>) -> Option<Found<'a>> {
    let rates =
        (0..evidence.field.len()).map(|opponent| (opponent, evidence.win_rates(|game| game.opponent == opponent)));
    let (opponent, [against, otherwise]) = rates.min_by(|one, other| one.1[0].value.total_cmp(&other.1[0].value))?;
    let drop = otherwise.less(against);
    drop.beyond(DROP_AGAINST_OPPONENT)?;
    let games = evidence.games.iter().filter(|game| game.opponent == opponent);
    let cards = evidence.commonest_of(games.flat_map(|game| &game.losses).map(|loss| loss.card));
    let name = &evidence.field[opponent].name;
    let mut message = format!(
        "It does worst against {name}. It wins {} of those games, and {} of the others.",
        percent(against.value),
        percent(otherwise.value)
    );
    if !cards.is_empty() {
        message += &format!(" There, it most often loses {}.", names(&cards));
    }
    Some(Found {
        kind: WeaknessKind::BadMatchup,
        severity: SEVERITY_OF_MATCHUP,
        size: drop,
        message,
        cards,
        advice: format!("If you often meet {name}, give it more weight in your field, and ask for swaps."),
        query: None,
        example: evidence.example(|game| f64::from(game.opponent == opponent)),
        wanted: None,
    })
}

/// The worst first. Only the shuffle decides which cards come on turn 1, so the difference is the card's own doing.
pub fn weak_cards<'a>(evidence: &Evidence<'a>) -> Vec<Found<'a>> {
    let check = |card: &'a Card| {
        let early_copies = |game: &GameFacts| {
            let copies = game
                .deployed
                .iter()
                .filter(|(printed, turn)| *turn == 1 && is_my(printed, card));
            copies.count() as f64
        };
        let [with, without] = evidence.win_rates(|game| early_copies(game) > 0.0);
        let drop = without.less(with);
        drop.beyond(DROP_WITH_CARD)?;
        Some(Found {
            kind: WeaknessKind::WeakCard,
            severity: SEVERITY_OF_CARD,
            size: drop,
            message: format!(
                "{} holds it back. It wins {} of the games in which that card is deployed on turn 1, and {} of the others.",
                card.name,
                percent(with.value),
                percent(without.value)
            ),
            cards: vec![card],
            advice: "Try another card in its place. The Suggest test searches more widely for one.".to_owned(),
            query: None,
            example: evidence.example(early_copies),
            wanted: None,
        })
    };
    let mut found: Vec<Found> = evidence.cards().into_iter().filter_map(check).collect();
    found.sort_by(|one, other| other.size.value.total_cmp(&one.size.value));
    found.truncate(MAX_WEAK_CARDS);
    found
}
