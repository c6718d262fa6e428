//! Looking at hands and decks, ordering and searching decks, and who then knows which cards.

use super::scene::*;

const DECK: [&str; 4] = ["A|deck", "B|deck", "C|deck", "D|deck"];

/// The enemy's cards that I cannot place.
fn unknown(scene: &Scene) -> Vec<&str> {
    scene.names(scene.game.unknown_to(Me))
}

#[test]
fn a_hand_that_was_seen_is_known_but_later_draws_are_not() {
    let theirs = ["Held|hand", "Top|deck", "Clerk|ability BA: Draw 1 card."];
    let mut scene = holding("BA: Look at your enemy's hand.", &["Secret|hand"], &theirs);
    scene.play("Order").resolve().play("Clerk").resolve();
    assert_eq!((scene.hand(Enemy), unknown(&scene)), (vec!["Held", "Top"], vec!["Top"]));
    assert_eq!(scene.names(scene.game.hidden_from(Enemy)), ["Secret"]);
}

#[test]
fn cards_seen_on_a_deck_stay_in_order_and_are_known_until_it_is_shuffled() {
    let theirs = [&DECK[..], &["Clerk|ability BA: Shuffle your deck."]].concat();
    let mut scene = holding("BA: Look at the top 2 cards of your enemy's deck.", &[], &theirs);
    scene.play("Order").resolve();
    assert_eq!(
        (scene.deck(Enemy), unknown(&scene)),
        (vec!["A", "B", "C", "D"], vec!["C", "D"])
    );
    assert_eq!(unknown(scene.play("Clerk").resolve()), ["A", "B", "C", "D"]);
}

#[test]
fn looking_at_your_own_deck_shows_the_enemy_nothing() {
    let text =
        "BA: Look at the top 3 cards of your deck. Put one into your hand and the rest on the bottom of your deck.";
    let mut scene = holding(text, &DECK, &["Theirs"]);
    assert_eq!(scene.play("Order").resolve().choices(), ["A", "B", "C"]);
    scene.choose("B");
    assert_eq!((scene.hand(Me), scene.deck(Me)[0]), (vec!["B"], "D"));
    assert_eq!(scene.names(scene.game.unknown_to(Enemy)), ["A", "B", "C", "D"]);
}

#[test]
fn cards_go_back_in_the_order_chosen() {
    let mut scene = holding(
        "BA: Look at the top 3 cards of your deck and put them back in any order.",
        &DECK,
        &["E"],
    );
    scene.play("Order").resolve().choose("B").choose("A");
    assert_eq!(scene.deck(Me), ["C", "A", "B", "D"]);
}

#[test]
fn cards_put_back_on_the_enemys_deck_are_still_known() {
    let text = "BA: Look at the top 2 cards of your enemy's deck and put them back in any order.";
    let mut scene = holding(text, &[], &DECK);
    scene.play("Order").resolve().choose("A");
    assert_eq!(
        (scene.deck(Enemy), unknown(&scene)),
        (vec!["B", "A", "C", "D"], vec!["C", "D"])
    );
}

#[test]
fn revealed_cards_are_known_to_the_enemy_in_the_hand_that_they_go_to() {
    let text = "BA: Reveal the top 2 cards of your deck. Add all assets to your hand and discard the rest.";
    let mut scene = holding(text, &["Wall|deck|type asset", "Foot|deck", "Last|deck"], &["Theirs"]);
    scene.play("Order").resolve();
    assert_eq!(
        (scene.hand(Me), scene.discarded()),
        (vec!["Wall"], vec!["Foot", "Order"])
    );
    assert_eq!(scene.names(scene.game.unknown_to(Enemy)), ["Last"]);
}

#[test]
fn a_card_put_into_a_deck_goes_to_its_owners_and_is_not_destroyed() {
    for (place, deck) in [("top", ["Foe", "Old"]), ("the bottom", ["Old", "Foe"])] {
        let theirs = ["Foe|ability When this unit is destroyed, gain 1 flag.", "Old|deck"];
        let mut scene = holding(
            &format!("BA: Put one enemy unit on {place} of its owner's deck."),
            &[],
            &theirs,
        );
        scene.play("Order").settle();
        assert_eq!((scene.deck(Enemy), scene.flags(Enemy)), (deck.to_vec(), 0));
    }
}

#[test]
fn a_deck_that_has_been_searched_is_shuffled() {
    let names: Vec<String> = (0..12).map(|number| format!("Card {number}|deck")).collect();
    for ships in [&["Ship|deck|type ship"][..], &[]] {
        let mine: Vec<&str> = names.iter().map(String::as_str).chain(ships.iter().copied()).collect();
        let mut scene = holding(
            "BA: Search your deck for up to 2 ships and add them to your hand.",
            &mine,
            &["A"],
        );
        let before = scene.deck(Me)[..12].join(", ");
        scene.play("Order");
        if !ships.is_empty() {
            scene.choose("Ship");
        }
        assert_eq!(scene.resolve().hand(Me).len(), ships.len());
        assert_ne!(scene.deck(Me).join(", "), before);
    }
}

#[test]
fn cards_that_a_search_puts_on_top_stay_there() {
    let mine = [&DECK[..], &["Ship|deck|type ship", "Ship|deck|type ship"]].concat();
    let mut scene = holding(
        "BA: Search your deck for 2 ships and put them on top of your deck.",
        &mine,
        &["Theirs"],
    );
    assert_eq!(scene.play("Order").resolve().deck(Me)[..2], ["Ship", "Ship"]);
}

#[test]
fn a_search_for_every_card_of_a_kind_shuffles_even_if_there_is_none() {
    let names: Vec<String> = (0..12).map(|number| format!("Card {number}|deck")).collect();
    let mine: Vec<&str> = names.iter().map(String::as_str).collect();
    let mut scene = holding("BA: Search your deck for all ships and discard them.", &mine, &["A"]);
    let before = scene.deck(Me).join(", ");
    assert_ne!(scene.play("Order").resolve().deck(Me).join(", "), before);
}

#[test]
fn a_number_of_cards_to_choose_is_counted_after_the_earlier_effects() {
    let command =
        "BA: Your enemy discards a card. Charge a number of your units up to the number of cards in your enemy's hand.";
    let mut scene = holding(command, &["One", "Other"], &["Foe", "Only|hand"]);
    scene.play("Order").settle();
    assert_eq!(scene.hand(Enemy).len(), 0);
    assert!(scene.game.charging.is_empty());
}
