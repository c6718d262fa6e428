//! A catalog and its index follow changes, do no more work than those need, and end as a fresh one would be.

use muster_card_data::{Card, CardId, Game, GameId, Pool, Row, language::Reader, merge, packs};
use muster_db::{Catalog, DamagedRecord, Edit, Request, Store};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use rusqlite::Connection;
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};
use tempfile::TempDir;

const NAMES: [&str; 7] = [
    "Tank",
    "Tank Guard",
    "tank",
    "Guard Post",
    "Zealot",
    "Aardvark Tank Tank",
    "Post (c3)",
];
const KEYWORDS: [&str; 5] = ["", "Infantry", "infantry, Wolf", "Wolf", "Character"];
const TEXTS: [&str; 6] = [
    "",
    "?",
    "Unique. T: Any unit gets +1 armor.",
    "BA (3+): Destroy one enemy wolf.",
    "BA: Lock any character.",
    "Guard the tank with a tank, and draw the tank guard.",
];
const QUERIES: [(&str, &str); 14] = [
    ("", ""),
    ("tank", ""),
    ("guard or unit", ""),
    ("\"tank guard\" or zealot", ""),
    ("-tank", "-name"),
    ("armor>1", "-armor"),
    ("owned>0", "owned"),
    ("owned:2", "name"),
    ("keyword=infantry", ""),
    ("is:unplayable or does:lock", "keyword"),
    ("shelf:top", ""),
    ("zelot", ""),
    ("guardpost", ""),
    ("/^t/ tnak", ""),
];

fn games() -> [&'static Game; 2] {
    [GameId::horus_heresy(), GameId::new("wargame")].map(|id| packs::of(&id).unwrap().pool.game())
}

fn card(game: &Game, id: &str, cells: &[(&str, &str)]) -> Card {
    let row = Row::read(game, 1, cells.iter().copied()).unwrap();
    let mut card = merge(game, &[], &[row]).cards.remove(0);
    card.id = CardId::new(id);
    card
}

/// Every number gives another mixture of values.
fn mixture(game: &Game, id: usize, number: usize) -> Card {
    let armor = ["", "1", "2", "10"][number / 3 % 4];
    let owned = (number / 2 % 3).to_string();
    let mut cells = vec![
        ("name", NAMES[number % NAMES.len()]),
        ("keywords", KEYWORDS[number % KEYWORDS.len()]),
        ("ability", TEXTS[number % TEXTS.len()]),
        ("armor", armor),
        ("owned", &owned),
        ("provenance", ["entered", "practice"][number / 11 % 2]),
    ];
    if number.is_multiple_of(13) {
        cells.extend([("Shelf", "top"), ("also_called", "Zealot, Old Tank")]);
    }
    card(game, &format!("c{id}"), &cells)
}

/// It has `count` cards of each of two games.
fn furnished(count: usize) -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    let pools = games().map(|game| Pool::new(game.clone(), (0..count).map(|id| mixture(game, id, id + 1)).collect()));
    store.install_bundled(&pools.each_ref()).unwrap();
    (folder, store)
}

fn save(store: &Store, game: &Game, cards: Vec<Card>, deleted: &[&str]) {
    let mut edit = Edit::new("Test", game, cards);
    edit.deleted = deleted.iter().map(|id| CardId::new(*id)).collect();
    store.edit(|_| Ok::<_, ()>((Some(edit), ())), || {}).unwrap().unwrap();
}

fn total(store: &Store, query: &str) -> usize {
    let mut request = Request::default();
    request.query = query;
    store.catalog().unwrap().search(&request).unwrap().total
}

/// All that can be asked of a catalog.
fn answers(catalog: &Catalog) -> Vec<String> {
    let facets = ["game", "keyword", "armor", "does", "is", "owned", "shelf"].map(str::to_owned);
    let horus_heresy = GameId::horus_heresy();
    let mut answers = Vec::new();
    for game in [None, Some(&horus_heresy)] {
        answers.push(format!("{:?}", catalog.fields(game)));
        for (query, sort) in QUERIES {
            let mut request = Request::default();
            request.game = game;
            request.query = query;
            request.sort = sort;
            request.offset = usize::from(game.is_some());
            request.limit = 9;
            request.facets = &facets;
            request.marks = true;
            answers.push(format!("{query}: {:?}", catalog.search(&request)));
        }
    }
    for pool in catalog.pools() {
        answers.push(format!("{:?}", pool.cards()));
        answers.push(format!(
            "{:?}",
            muster_card_data::ability::completions_in(pool, "BA", 5)
        ));
        for name in NAMES.into_iter().chain(["Old Tank", "Tank (c7)"]) {
            let named = pool.named(name).chain(pool.starting_with(name));
            let named: Vec<_> = named
                .map(|card| (pool.unambiguous_name(card), pool.get(&card.id)))
                .collect();
            answers.push(format!("{name}: {named:?} {:?}", pool.near(name)));
        }
    }
    answers
}

#[derive(Clone, Debug)]
enum Action {
    Put(usize),
    Own,
    Delete,
}

#[derive(Clone, Debug)]
struct Step {
    action: Action,
    game: usize,
    id: usize,
    is_by_another_process: bool,
    is_searched_after: bool,
}

fn step() -> impl Strategy<Value = Step> {
    let action =
        prop_oneof![3 => (0..2_000_usize).prop_map(Action::Put), 1 => Just(Action::Own), 2 => Just(Action::Delete)];
    (action, select(&[0, 0, 0, 1][..]), 0..44_usize, any::<[bool; 2]>()).prop_map(
        |(action, game, id, [other, searched])| Step {
            action,
            game,
            id,
            is_by_another_process: other,
            is_searched_after: searched,
        },
    )
}

fn take(store: &Store, step: &Step) {
    let game = games()[step.game];
    let id = format!("c{}", step.id);
    match step.action {
        Action::Put(number) => save(store, game, vec![mixture(game, step.id, number)], &[]),
        Action::Delete => save(store, game, Vec::new(), &[&id]),
        Action::Own => {
            let mut card = store
                .catalog()
                .unwrap()
                .pool(&game.id)
                .unwrap()
                .get(&CardId::new(id))
                .cloned();
            if let Some(card) = &mut card {
                card.printings[0].owned += 1;
            }
            save(store, game, Vec::from_iter(card), &[]);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_changes_every_answer_is_that_of_a_fresh_store(steps in vec(step(), 2..16)) {
        let (folder, store) = furnished(36);
        let other = Store::open(folder.path()).unwrap();
        answers(&store.catalog().unwrap());
        for step in &steps {
            take(if step.is_by_another_process { &other } else { &store }, step);
            if step.is_searched_after {
                answers(&store.catalog().unwrap());
            }
        }
        let fresh = || Store::open(folder.path()).unwrap().catalog().unwrap();
        let updated = store.catalog().unwrap();
        let of_updated = answers(&updated);
        let with_saved_index = answers(&fresh());
        fs::remove_dir_all(folder.path().join("index")).unwrap();
        let fresh = fresh();
        for ((expected, updated), with_saved_index) in answers(&fresh).into_iter().zip(of_updated).zip(with_saved_index) {
            prop_assert_eq!(&updated, &expected);
            prop_assert_eq!(&with_saved_index, &expected);
        }
        prop_assert_eq!(Reader::new(&updated.pools()[0]), Reader::new(&fresh.pools()[0]));
    }
}

#[test]
fn a_value_word_or_field_goes_with_the_last_card_that_has_it_and_a_keyword_changes_how_others_read() {
    let (_folder, store) = furnished(30);
    let game = games()[0];
    let hunter = card(
        game,
        "hunter",
        &[("name", "Hunter"), ("ability", "BA: Destroy any enemy Grox.")],
    );
    save(&store, game, vec![hunter], &[]);
    let before = answers(&store.catalog().unwrap());
    assert_eq!(total(&store, "hunter is:unplayable"), 1);

    let cells = [
        ("name", "Zelots"),
        ("type", "unit"),
        ("keywords", "Grox"),
        ("armor", "7"),
        ("Pen", "north"),
    ];
    save(&store, game, vec![card(game, "grox", &cells)], &[]);
    assert_eq!(
        [total(&store, "hunter is:unplayable"), total(&store, "pen:north")],
        [0, 1]
    );
    answers(&store.catalog().unwrap());
    save(&store, game, Vec::new(), &["grox"]);
    assert_eq!(answers(&store.catalog().unwrap()), before);
}

#[test]
fn a_catalog_that_is_still_held_does_not_change() {
    let (_folder, store) = furnished(20);
    let (_twin_folder, twin) = furnished(20);
    assert_eq!(total(&store, "zebra"), 0);
    let held = store.catalog().unwrap();
    save(
        &store,
        games()[0],
        vec![card(games()[0], "c3", &[("name", "Zebra")])],
        &["c4"],
    );
    assert_eq!(total(&store, "zebra"), 1);
    answers(&store.catalog().unwrap());
    assert_eq!(answers(&held), answers(&twin.catalog().unwrap()));
}

fn alter(folder: &TempDir, sql: &str) {
    Connection::open(folder.path().join("muster.db"))
        .unwrap()
        .execute_batch(sql)
        .unwrap();
}

fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    files
}

#[test]
fn a_change_by_any_process_loads_no_other_card_and_rewrites_no_index() {
    let (folder, store) = furnished(40);
    let other = Store::open(folder.path()).unwrap();
    let game = games()[0];
    assert_eq!(total(&store, ""), 80);
    let index = files_under(&folder.path().join("index"));

    save(&other, game, vec![card(game, "a", &[("name", "Zebra")])], &[]);
    // A card that was loaded again would now have another name.
    alter(
        &folder,
        "UPDATE cards SET card = json_set(card, '$.name', 'Reloaded') WHERE id GLOB 'c*'",
    );
    assert_eq!([total(&store, "zebra"), total(&store, "reloaded")], [1, 0]);
    save(
        &store,
        game,
        vec![card(game, "a", &[("name", "Zebra"), ("owned", "7")])],
        &["c5"],
    );
    assert_eq!(
        [total(&store, "owned=7"), total(&store, "reloaded"), total(&store, "")],
        [1, 0, 80]
    );
    assert!(files_under(&folder.path().join("index")) == index);
}

#[test]
fn a_saved_index_outlives_owned_counts_a_few_changes_and_any_change_to_another_game() {
    let (folder, store) = furnished(40);
    let [game, other_game] = games();
    total(&store, "");
    let index = || files_under(&folder.path().join("index/muster-horus-heresy"));
    let before = index();

    let mut owned = store.catalog().unwrap().pool(&game.id).unwrap().cards().to_vec();
    for card in &mut owned {
        card.printings[0].owned = 9;
    }
    owned.push(card(game, "a", &[("name", "Zebra")]));
    save(&store, game, owned, &[]);
    save(
        &store,
        other_game,
        (0..600).map(|id| mixture(other_game, id, 1)).collect(),
        &[],
    );
    for store in [&store, &Store::open(folder.path()).unwrap()] {
        assert_eq!(
            [
                total(store, "owned=9"),
                total(store, "zebra"),
                total(store, "game:wargame")
            ],
            [40, 1, 600]
        );
    }
    assert!(index() == before);
}

#[test]
fn a_restore_is_seen_whole_by_a_store_that_is_open() {
    let (folder, store) = furnished(5);
    let game = games()[0];
    save(&store, game, vec![card(game, "a", &[("name", "Zebra")])], &[]);
    let backup = folder.path().join("backup.db");
    store.back_up(&backup).unwrap();
    alter(&folder, "UPDATE cards SET card = '{' WHERE id = 'a'");
    let other = Store::open(folder.path()).unwrap();
    assert_eq!(total(&other, "zebra"), 0);

    store.restore(&backup).unwrap();
    assert_eq!(total(&other, "zebra"), 1);
}

#[test]
fn a_players_own_files_in_the_index_folder_are_left_alone() {
    let (folder, store) = furnished(3);
    let index = folder.path().join("index");
    for name in [
        "notes.txt",
        "cards/list.csv",
        "4-0123456789abcdef/checksum",
        "muster-horus-heresy/mine.txt",
    ] {
        fs::create_dir_all(index.join(name).parent().unwrap()).unwrap();
        fs::write(index.join(name), "mine").unwrap();
    }
    let mine = files_under(&index);
    assert_eq!(total(&store, ""), 6);
    let after = files_under(&index);
    assert!(after.len() > mine.len() && mine.iter().all(|(path, bytes)| after.get(path) == Some(bytes)));

    fs::remove_dir_all(&index).unwrap();
    fs::write(&index, "mine").unwrap();
    assert_eq!(total(&Store::open(folder.path()).unwrap(), ""), 6);
    assert_eq!(fs::read(&index).unwrap(), b"mine");
}

#[test]
fn a_damaged_card_or_game_is_left_out_and_named_until_it_is_repaired() {
    let (folder, store) = furnished(3);
    let [game, other_game] = games();
    save(&store, game, vec![card(game, "c1", &[("name", "Zebra")])], &[]);
    alter(
        &folder,
        "UPDATE cards SET card = CAST(x'7bff00' AS TEXT) WHERE layer = 'player'",
    );
    alter(&folder, "UPDATE games SET manifest = '{' WHERE id = 'wargame'");

    let store = Store::open(folder.path()).unwrap();
    let damaged_game = DamagedRecord::Game(other_game.id.clone());
    let damaged = [DamagedRecord::Card(game.id.clone(), CardId::new("c1")), damaged_game];
    assert_eq!(store.catalog().unwrap().damaged(), damaged);
    assert_eq!(
        total(&store, ""),
        2,
        "the bundled card does not stand in for the player's"
    );

    save(&store, game, Vec::new(), &["c0"]);
    assert_eq!(store.catalog().unwrap().damaged(), damaged);
    store.repair().unwrap();
    assert_eq!(store.catalog().unwrap().damaged(), []);
    assert_eq!(total(&store, "zebra"), 1);
}
