//! What the search and the builder are given beyond the matching cards.

use muster_card_data::GameId;
use muster_model::{decks::pool_query, search::Search};
use muster_service::Muster;

fn open() -> (tempfile::TempDir, Muster) {
    let folder = tempfile::tempdir().unwrap();
    let muster = Muster::open(folder.path()).unwrap();
    (folder, muster)
}

#[test]
fn quick_add_takes_a_name_as_typed_before_a_slip_and_its_own_side_before_the_other() {
    let (_folder, muster) = open();
    let game = muster.game(&GameId::horus_heresy()).unwrap();
    let first = |line, side| {
        let (copies, cards) = muster.complete_line(&game.id, line, &pool_query(&game, Some(side))).unwrap();
        format!("{copies} {}", cards[0].0)
    };
    assert_eq!([first("2 hive", "loyalist"), first("palisdae x3", "loyalist")], ["2 Hive Mob", "3 Palisade Riflemen"]);
    assert_eq!([first("ram", "loyalist"), first("rams", "traitor")], ["1 Rampart Veterans", "1 Ramshackle Ram"]);
}

#[test]
fn every_example_of_the_syntax_finds_cards_but_for_those_about_the_players_own() {
    let (_folder, muster) = open();
    let empty = muster.syntax().unwrap().0.into_iter().filter(|example| example.total == 0);
    assert_eq!(empty.map(|example| example.query).collect::<Vec<_>>(), ["owned>0", "is:unplayable"]);
}

#[test]
fn a_lone_word_that_is_a_keyword_points_to_that_search() {
    let (_folder, muster) = open();
    let mut search = Search::new("Battleship", None, 0);
    search.for_page = true;
    // Steadfast Lantern and Sovereign Spite.
    assert_eq!(muster.search(&search).unwrap().as_keyword, Some(("keyword:Battleship".to_owned(), 2)));
}
