//! Iron Sky's combat odds, against cases small enough to count by hand.

use muster_card_data::{Deck, DeckEntry, GameId, Pool, Row, merge, packs};
use muster_engine::iron_sky::odds::*;

/// Each Combat card is `name,faction,tactic,squares`, the same for attack and defence.
fn pool(cards: &[&str]) -> Pool {
    let game = packs::of(&GameId::iron_sky()).unwrap().pool.game();
    let row = |card: &&str| {
        let given = ["name", "faction", "tactic", "attack"].into_iter().zip(card.split(','));
        Row::read(
            game,
            1,
            given.chain([("defence", &card[card.len() - 3..]), ("type", "combat")]),
        )
        .unwrap()
    };
    Pool::new(
        game.clone(),
        merge(game, &[], &cards.iter().map(row).collect::<Vec<_>>()).cards,
    )
}

fn combat(units: [u32; 2], laid: [&str; 2], more: impl FnOnce(&mut Combat)) -> Combat {
    let mut combat = Combat::new(units);
    combat.laid = laid.map(Laid::read);
    more(&mut combat);
    combat
}

/// Attackers, defenders and the chance in twelfths, sorted.
fn spread(pool: &Pool, combat: Combat) -> Vec<(u32, u32, u32)> {
    let outcomes = odds(pool, &combat).unwrap().outcomes;
    assert!(
        outcomes
            .iter()
            .all(|it| (12.0 * it.probability - (12.0 * it.probability).round()).abs() < 1e-9)
    );
    let mut spread: Vec<_> = outcomes
        .iter()
        .map(|it| (it.attackers, it.defenders, (12.0 * it.probability).round() as u32))
        .collect();
    spread.sort_unstable();
    spread
}

const CARDS: [&str; 5] = [
    "Jab,Reich,red,H..",
    "Late,Reich,yellow,..D",
    "Wall,UWC,green,R..",
    "Spike,UWC,red,H..",
    "Gap,UWC,red,...",
];

#[test]
fn given_squares_have_one_outcome() {
    let pool = pool(&[]);
    assert_eq!(spread(&pool, combat([3, 3], ["HH.", ".RR"], |_| {})), [(3, 2, 12)]);
    assert_eq!(spread(&pool, combat([1, 1], ["h..", "H.."], |_| {})), [(0, 0, 12)]);
    assert_eq!(
        spread(&pool, combat([2, 3], ["HD.", ".RH"], |it| it.elite = true)),
        [(2, 0, 12)]
    );
    assert_eq!(spread(&pool, combat([40, 9], ["DDD", "HHH"], |_| {})), [(37, 3, 12)]);
    // Moved on by one, the hit meets the empty second square.
    assert_eq!(
        spread(&pool, combat([1, 1], ["H..", "R.H"], |it| it.initiative = true)),
        [(1, 0, 12)]
    );
    for (attack, defenders, is_left) in [("H..", 1, true), ("H.H", 2, false), ("DH.", 1, false)] {
        let outcomes = odds(&pool, &combat([1, 2], [attack, "..."], |it| it.black_ops = true))
            .unwrap()
            .outcomes;
        assert_eq!((outcomes[0].defenders, outcomes[0].black_ops), (defenders, is_left));
    }
}

#[test]
fn a_colour_or_a_whole_deck_weighs_each_of_its_cards_alike() {
    let pool = pool(&CARDS);
    // Jab is repelled, trades and wins; Late wins, dies first and wins.
    assert_eq!(
        spread(&pool, combat([1, 1], ["", ""], |_| {})),
        [(0, 0, 2), (0, 1, 2), (1, 0, 6), (1, 1, 2)]
    );
    assert_eq!(
        spread(&pool, combat([1, 1], ["Jab", "red"], |_| {})),
        [(0, 0, 6), (1, 0, 6)]
    );
    assert!(!odds(&pool, &combat([1, 1], ["", ""], |_| {})).unwrap().practice_data);
}

#[test]
fn behind_fortifications_the_defender_changes_cards_when_the_top_ones_colour_promises_better() {
    // Wall stays. Spike gives way only to Wall, half the time. Gap gives way to either.
    assert_eq!(
        spread(
            &pool(&CARDS),
            combat([1, 1], ["Jab", ""], |it| it.fortifications = true)
        ),
        [(0, 0, 4), (1, 1, 8)]
    );
}

#[test]
fn advice_swaps_the_worst_cards_for_the_best_in_the_bank_while_that_gains() {
    let pool = pool(
        &[
            &CARDS[..],
            &["Idle,Reich,green,...", "Flurry,Reich,red,RH.", "Feint,Reich,red,R.."],
        ]
        .concat(),
    );
    let mut deck = Deck::new("Mine", GameId::iron_sky());
    deck.entries
        .extend(["Idle", "Late"].map(|name| DeckEntry::named(name, 1, "main")));
    pool.resolve(&mut deck);
    let advice = odds(&pool, &combat([1, 1], ["", ""], |it| it.decks[0] = Some(deck)))
        .unwrap()
        .advice;
    // Of the three defences Idle and Feint beat none, Jab one, Late two and Flurry all. The bank's red cards average 4/9.
    let told = |it: &Advice| {
        let swaps = it
            .swaps
            .iter()
            .map(|swap| format!(", {} for {}: {:.3}", swap.remove, swap.add, swap.after));
        format!("{:.3}{}", it.before, swaps.collect::<String>())
    };
    assert_eq!(
        advice.iter().map(told).collect::<Vec<_>>(),
        [
            "0.333, any green card for any red card: 0.556",
            "0.333, Idle (...) for Flurry (RH.): 0.833"
        ]
    );
}

#[test]
fn a_refusal_names_every_fault() {
    let refusal = odds(&pool(&CARDS), &combat([0, 1], ["HHX", "yellow"], |_| {}))
        .unwrap_err()
        .to_string();
    assert!(
        ["from 1 to", "\"HHX\" is not three squares", "has no yellow card"]
            .iter()
            .all(|it| refusal.contains(it)),
        "{refusal}"
    );
}

#[test]
fn a_named_card_says_who_attacks_and_cannot_be_the_other_factions() {
    assert_eq!(
        spread(&pool(&CARDS), combat([1, 1], ["Spike", "Jab"], |_| {})),
        [(0, 0, 12)]
    );
    let refusal = odds(&pool(&CARDS), &combat([1, 1], ["Spike", "Wall"], |_| {})).unwrap_err();
    assert_eq!(refusal.faults(), ["Wall is not a card of the Reich"]);
}
