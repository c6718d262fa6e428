//! A deck's exact odds, against counting every hand and against closed forms.

use muster_card_data::{Deck, DeckEntry, GameId, Pool, Row, merge, packs};
use muster_engine::horus_heresy::{DeckOdds, odds};

/// Each card is `name|flags|die|command`.
fn odds_of(cards: &[(u32, &str)]) -> DeckOdds {
    let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
    let header = ["type", "name", "flags", "die", "command"];
    let row = |line: &str| {
        Row::read(
            game,
            1,
            header.into_iter().zip(["unit"].into_iter().chain(line.split('|'))),
        )
        .unwrap()
    };
    let pool = Pool::new(
        game.clone(),
        merge(game, &[], &cards.iter().map(|(_, line)| row(line)).collect::<Vec<_>>()).cards,
    );
    let mut deck = Deck::new("Test", game.id.clone());
    deck.entries.extend(
        cards
            .iter()
            .map(|(count, line)| DeckEntry::named(&line[..1], *count, "main")),
    );
    pool.resolve(&mut deck);
    odds(&pool, &deck)
}

#[test]
fn the_chance_of_flags_is_that_found_by_listing_every_nine_cards() {
    let flags = [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 5];
    let hands = (0_u32..1 << flags.len()).filter(|hand| hand.count_ones() == 9);
    let sums: Vec<i32> = hands
        .map(|hand| {
            (0..14)
                .filter(|card| hand >> card & 1 == 1)
                .map(|card| flags[card])
                .sum()
        })
        .collect();
    let found = odds_of(&[(7, "A|0|1|"), (4, "B|1|1|"), (2, "C|2|1|"), (1, "D|5|1|")]).flags_at_least;
    assert_eq!(found.len(), 13);
    for (chance, least) in found.into_iter().zip(1..) {
        assert!((chance - sums.iter().filter(|&&sum| sum >= least).count() as f64 / 2002.0).abs() < 1e-12);
    }
}

#[test]
fn a_test_is_rolled_without_its_own_card_and_a_hand_is_six_cards() {
    let found = odds_of(&[
        (4, "A|0|6|BA (5+): Draw 1 card."),
        (16, "B|0|5|T: Any unit gets +1 armor."),
        (40, "C|0|2|?"),
    ]);
    assert_eq!(found.dice, [0, 40, 0, 0, 16, 4]);
    assert_eq!(
        (found.roll_at_least[4], found.tests[0].chance),
        (20.0 / 60.0, 19.0 / 59.0)
    );
    let counts: Vec<_> = found.commands.iter().map(|it| (it.timing.as_str(), it.cards)).collect();
    assert_eq!(counts, [("ba", 4), ("t", 16), ("r", 0), ("m", 0), ("e", 0), ("?", 40)]);
    // None of four cards is among six: the four are all among the other 54.
    assert!(
        (found.commands[0].in_hand - (1.0 - (54.0 * 53.0 * 52.0 * 51.0) / (60.0 * 59.0 * 58.0 * 57.0))).abs() < 1e-12
    );
}

#[test]
fn an_unknown_value_is_named_and_never_counted_as_zero() {
    let found = odds_of(&[(2, "A|1||"), (1, "B|1|3|")]);
    assert_eq!(
        (found.dice, found.unknown),
        (vec![], vec!["A: fill in its die".to_owned()])
    );
    assert_eq!(found.flags_at_least, [1.0; 3]);
}
