//! The table with no rules, and the odds of a draw.

#[expect(dead_code, reason = "these tests run no study")]
mod common;

use common::*;
use muster_card_data::DeckEntry;
use muster_engine::playtest::*;
use serde_json::json;

/// Each player has ten different cards, and a leader in a section of its own. None of them is a known card.
fn table(seed: u64) -> Playtest {
    let pool = pool(1, &[]);
    let decks = ["Red", "Blue"].map(|colour| {
        let mut deck = deck(&pool, &[]);
        deck.entries
            .push(DeckEntry::named(format!("{colour} leader"), 1, "leader"));
        deck.entries
            .extend((0..10).map(|number| DeckEntry::named(format!("{colour} {number}"), 1, "main")));
        deck
    });
    Playtest::new(&pool, &decks, seed).unwrap()
}

fn make(table: &mut Playtest, seat: u8, made: serde_json::Value) -> Result<(), MoveError> {
    table.make(seat, serde_json::from_value(made).unwrap())
}

/// The names that a seat sees at a place.
fn names(table: &Playtest, seat: u8, place: &str) -> Vec<String> {
    let view = table.view(seat).unwrap();
    let area = view
        .seats
        .iter()
        .flat_map(|seat| &seat.areas)
        .find(|area| area.place.to_string() == place)
        .unwrap();
    area.cards
        .iter()
        .map(|shown| {
            shown
                .card
                .map_or("?".to_owned(), |place| view.cards[place].name.clone())
        })
        .collect()
}

#[test]
fn cards_go_where_they_are_put_and_an_undo_brings_them_back() {
    let mut table = table(1);
    make(&mut table, 0, json!({ "do": "look", "pile": 1, "top": 3 })).unwrap();
    let top = names(&table, 0, "0.1");
    make(&mut table, 0, json!({ "do": "draw", "pile": 1, "count": 3 })).unwrap();
    assert_eq!(names(&table, 0, "0.hand"), top);
    make(
        &mut table,
        0,
        json!({ "do": "put", "card": "0.hand.1", "to": "1.front" }),
    )
    .unwrap();
    make(
        &mut table,
        1,
        json!({ "do": "counters", "card": "1.front.0", "change": 2 }),
    )
    .unwrap();
    make(&mut table, 1, json!({ "do": "turn", "card": "1.front.0" })).unwrap();
    let view = table.view(0).unwrap();
    let played = &view.seats[1].area(Area::Front).unwrap().cards[0];
    assert_eq!((played.owner, played.counters, played.is_turned), (0, 2, true));
    assert_eq!(names(&table, 1, "1.front"), top[1..2]);

    make(
        &mut table,
        0,
        json!({ "do": "put_at_bottom", "card": "0.hand.0", "to": "0.1" }),
    )
    .unwrap();
    make(&mut table, 0, json!({ "do": "draw", "pile": 1, "count": 99 })).unwrap();
    assert_eq!(
        (names(&table, 0, "0.hand").len(), names(&table, 0, "0.hand").last()),
        (9, top.first())
    );
    make(&mut table, 0, json!({ "do": "mulligan", "count": 2 })).unwrap();
    assert_eq!(
        table.view(0).unwrap().seats[0]
            .piles()
            .map(|(_, pile)| pile.size)
            .collect::<Vec<_>>(),
        [1, 7]
    );
    table.undo_for(1).unwrap();
    assert_eq!(names(&table, 0, "0.hand"), [top[0].clone(), top[2].clone()]);
}

#[test]
fn the_other_player_can_neither_see_nor_take_a_hidden_card() {
    let mut table = table(2);
    for made in [
        json!({ "do": "draw", "pile": 1, "count": 3 }),
        json!({ "do": "put_face_down", "card": "0.hand.0", "to": "0.front" }),
        json!({ "do": "counters", "card": "0.front.0", "change": 1 }),
        json!({ "do": "look", "pile": 1, "top": null }),
        json!({ "do": "put", "card": "0.1.4", "to": "0.hand" }),
    ] {
        make(&mut table, 0, made).unwrap();
    }
    assert!(names(&table, 0, "0.1").is_sorted() && names(&table, 0, "0.1").len() == 6);
    assert!(!format!("{:?}", table.view(1).unwrap()).contains("Red "));
    for card in ["0.hand.0", "0.front.0", "0.1.0"] {
        assert_eq!(
            make(&mut table, 1, json!({ "do": "put", "card": card, "to": "1.front" })),
            Err(MoveError::NoSuchCard)
        );
    }
    assert_eq!(
        make(&mut table, 1, json!({ "do": "flip", "card": "0.front.0" })),
        Err(MoveError::NoSuchCard)
    );
    make(&mut table, 0, json!({ "do": "flip", "card": "0.front.0" })).unwrap();
    assert_eq!(names(&table, 1, "0.front"), names(&table, 0, "0.front"));
}

#[test]
fn a_shuffle_puts_each_card_on_top_equally_often() {
    let is_on_top = |seed: &u64| {
        let mut table = table(*seed);
        make(&mut table, 0, json!({ "do": "draw", "pile": 1, "count": 1 })).unwrap();
        names(&table, 0, "0.hand") == ["Red 0"]
    };
    // The count is binomial with a mean of 100, and a standard deviation of 9.5.
    assert!((70..130).contains(&(0..1_000).filter(is_on_top).count()));
}

#[test]
fn the_odds_of_a_draw_agree_with_a_count_of_every_hand() {
    const PILE: u32 = 12;
    for (wanted, least) in [(0, 1), (1, 1), (4, 1), (5, 3), (12, 12), (3, 4)] {
        let chances = chances_of_drawing(PILE, wanted, least);
        for drawn in 0..=PILE {
            let hands = || (0..1_u32 << PILE).filter(|hand| hand.count_ones() == drawn);
            let good = hands()
                .filter(|hand| (hand % (1 << wanted)).count_ones() >= least)
                .count();
            assert!((chances[drawn as usize] - good as f64 / hands().count() as f64).abs() < 1e-12);
        }
    }
}
