//! What the search and the builder are given beyond the matching cards.

use muster_card_data::GameId;
use muster_model::{decks::pool_query, search::Search};
use muster_service::Muster;

fn open() -> (tempfile::TempDir, Muster) {
    let folder = tempfile::tempdir().unwrap();
    let muster = Muster::open(folder.path()).unwrap();
    (folder, muster)
}

fn fitting(muster: &Muster, sample: &str) -> String {
    let deck = muster.deck_named(sample, None).unwrap().deck;
    pool_query(&muster.pool_for(&deck).unwrap(), &deck)
}

#[test]
fn the_cards_that_fit_an_iron_sky_deck_are_of_its_commander_or_of_none() {
    let (_folder, muster) = open();
    let mut search = Search::new("type=commander or Mobilization", Some(GameId::iron_sky()), 50);
    search.within = fitting(&muster, "Standing Army");
    let found = muster.search(&search).unwrap();
    let names: Vec<&str> = found.cards.iter().map(|card| card.name.as_str()).collect();
    assert!(
        names.contains(&"General") && names.contains(&"Mobilization"),
        "{names:?}"
    );
    assert!(!names.contains(&"Agent") && !names.contains(&"Politician"), "{names:?}");
}

#[test]
fn quick_add_takes_a_name_as_typed_before_a_slip_and_its_own_side_before_the_other() {
    let (_folder, muster) = open();
    let first = |line, sample| {
        let (copies, cards) = muster
            .complete_line(&GameId::horus_heresy(), line, &fitting(&muster, sample))
            .unwrap();
        format!("{copies} {}", cards[0].0)
    };
    assert_eq!(
        [first("2 hive", "Iron Line"), first("palisdae x3", "Iron Line")],
        ["2 Hive Mob", "3 Palisade Riflemen"]
    );
    assert_eq!(
        [first("ram", "Iron Line"), first("rams", "Red Tide")],
        ["1 Rampart Veterans", "1 Ramshackle Ram"]
    );
}

#[test]
fn every_example_of_the_syntax_finds_cards_but_for_those_about_the_players_own() {
    let (_folder, muster) = open();
    let empty = muster
        .syntax()
        .unwrap()
        .0
        .into_iter()
        .filter(|example| example.total == 0);
    assert_eq!(
        empty.map(|example| example.query).collect::<Vec<_>>(),
        ["owned>0", "is:unplayable"]
    );
}

#[test]
fn a_lone_word_that_is_a_keyword_points_to_that_search() {
    let (_folder, muster) = open();
    let mut search = Search::new("Battleship", None, 0);
    search.for_page = true;
    // Steadfast Lantern and Sovereign Spite.
    assert_eq!(
        muster.search(&search).unwrap().as_keyword,
        Some(("keyword:Battleship".to_owned(), 2))
    );
}

#[test]
fn a_single_search_of_one_game_loads_and_indexes_no_other() {
    let (folder, muster) = open();
    let search = Search::new("commander", Some(GameId::iron_sky()), 5);
    let (found, games) = muster.search_once(&search).unwrap();
    assert_eq!(
        Vec::from_iter(games.into_iter().map(|game| game.id)),
        [GameId::iron_sky()]
    );
    assert_eq!(std::fs::read_dir(folder.path().join("index")).unwrap().count(), 1);
    assert!(!found.cards.is_empty() && found.cards == muster.search(&search).unwrap().cards);

    let unknown = muster
        .search_once(&Search::new("", Some(GameId::new("chess")), 5))
        .unwrap_err();
    assert!(unknown.message.contains("horus-heresy, iron-sky"));
}
