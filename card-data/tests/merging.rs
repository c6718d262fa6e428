//! What a table of rows does to the cards that are already known.

use muster_card_data::{Card, GameId, Merged, Outcome, Provenance, Row, merge, packs};

/// Merges a table without quotes into `known`.
fn merged(known: &[Card], table: &str) -> Merged {
    let game = packs::of(&GameId::horus_heresy()).unwrap().pool.game();
    let mut lines = table.lines();
    let header = lines.next().unwrap();
    let rows = lines
        .zip(2..)
        .map(|(line, number)| Row::read(game, number, header.split(',').zip(line.split(','))).unwrap());
    merge(game, known, &rows.collect::<Vec<_>>())
}

fn bundled() -> &'static [Card] {
    packs::of(&GameId::horus_heresy()).unwrap().pool.cards()
}

fn counts(merged: &Merged) -> [u32; 3] {
    [Outcome::Added, Outcome::Updated, Outcome::Unchanged].map(|outcome| merged.count(outcome))
}

#[test]
fn an_empty_number_is_unknown_and_an_empty_text_is_none() {
    let card = &merged(&[], "name,type,armor,speed,ability,command\nWall,asset,,,,?").cards[0];
    assert!(card.is_unknown("armor") && card.is_unknown("die") && card.is_unknown("command"));
    assert!(!card.values.contains_key("ability"));
    assert!(!card.values.contains_key("speed"), "assets have no speed");
}

#[test]
fn rows_of_one_name_are_printings_and_a_repeat_changes_nothing() {
    let table = "name,armor,set,number,Artist\nWall,3,A,1,Me\nwall,3,B,7,You";
    let first = merged(&[], table);
    assert_eq!(
        (counts(&first), first.cards.len(), first.cards[0].printings.len()),
        ([2, 0, 0], 1, 2)
    );
    let again = merged(&first.cards, table);
    assert_eq!((counts(&again), again.cards.len()), ([0, 0, 2], 0));
    assert_eq!(
        counts(&merged(&first.cards, "name,set,number,artist\nWall,B,7,Them")),
        [0, 1, 0]
    );
}

#[test]
fn rows_that_contradict_each_other_are_named() {
    let result = merged(&[], "name,armor,set\nWall,3,A\nWall,4,B");
    assert_eq!(result.problems[0].line, 3);
    assert!(
        result.problems[0]
            .message
            .contains("armor is \"4\" here but \"3\" on line 2")
    );
}

#[test]
fn filling_in_a_rulebook_card_keeps_its_id_and_credits_each_value() {
    let card = &merged(bundled(), "name,firepower,armor\nBike Squad,2,").cards[0];
    assert_eq!(card.id.as_str(), "bike-squad");
    assert_eq!(
        (card.number("firepower"), card.provenance_of("firepower")),
        (Some(2), Provenance::Imported)
    );
    assert_eq!(
        (card.number("armor"), card.provenance_of("armor")),
        (Some(2), Provenance::Rulebook)
    );
}

#[test]
fn a_changed_value_is_the_players_even_on_a_row_that_says_rulebook() {
    let card = &merged(bundled(), "name,speed,armor,provenance\nBike Squad,3,9,rulebook").cards[0];
    assert_eq!(
        [card.provenance_of("speed"), card.provenance_of("armor")],
        [Provenance::Rulebook, Provenance::Imported]
    );
}

#[test]
fn names_that_make_the_same_address_get_different_ids() {
    let cards = merged(&[], "name\nSword & Bolter\nSword Bolter\n剣\n盾").cards;
    let ids: std::collections::HashSet<_> = cards.iter().map(|card| &card.id).collect();
    assert_eq!(ids.len(), 4);
}

#[test]
fn a_set_or_number_spelt_another_way_is_the_same_printing() {
    let known = merged(&[], "name,set,number,owned\nWall,Base,007,2").cards;
    assert_eq!(
        counts(&merged(&known, "name,set,number,owned\nWall,BASE,7,2")),
        [0, 0, 1]
    );
}

#[test]
fn a_count_that_names_no_printing_is_the_total() {
    let known = merged(&[], "name,set,owned\nWall,A,3\nWall,B,2").cards;
    assert_eq!(counts(&merged(&known, "name,owned\nWall,5")), [0, 0, 1]);
    let owned = |table| {
        merged(&known, table).cards[0]
            .printings
            .iter()
            .map(|printing| printing.owned)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [owned("name,owned\nWall,7"), owned("name,owned\nWall,1")],
        [[5, 2], [0, 1]]
    );
}

#[test]
fn a_table_that_lists_two_merged_cards_does_not_part_them() {
    let table = "name,armor,owned\nTank,3,1\nTnak,3,2";
    let [tank, typo] = &merged(&[], table).cards[..] else {
        panic!()
    };
    let one = tank.absorbing(packs::of(&GameId::horus_heresy()).unwrap().pool.game(), typo);
    assert_eq!(counts(&merged(&[one], table)), [0, 0, 2]);
}
