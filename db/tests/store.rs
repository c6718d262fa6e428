//! The player's layer over the bundled one, undoing, and deck versions.

use muster_card_data::{Card, CardId, Deck, DeckEntry, Game, GameId, Pool, Row, merge, packs};
use muster_db::{Edit, Error, Store};

fn game() -> &'static Game {
    packs::of(&GameId::horus_heresy()).unwrap().pool.game()
}

/// Cards given as `name,armor,owned`.
fn cards(lines: &[&str]) -> Vec<Card> {
    let rows = lines
        .iter()
        .map(|line| Row::read(game(), 1, ["name", "armor", "owned"].into_iter().zip(line.split(','))).unwrap());
    merge(game(), &[], &rows.collect::<Vec<_>>()).cards
}

fn bundle(store: &Store, lines: &[&str]) {
    store
        .install_bundled(&[&Pool::new(game().clone(), cards(lines))])
        .unwrap();
}

fn edit(store: &Store, lines: &[&str], deleted: &[&str]) -> Option<u32> {
    let mut edit = Edit::new("Test", game(), cards(lines));
    edit.deleted = deleted.iter().map(|id| CardId::new(*id)).collect();
    store.edit(|_| Ok::<_, ()>((Some(edit), ())), || {}).unwrap().unwrap().0
}

fn shown(store: &Store) -> Vec<String> {
    let line = |card: &Card| format!("{},{},{}", card.name, card.values["armor"], card.owned());
    store.catalog().unwrap().pools()[0].cards().iter().map(line).collect()
}

#[test]
fn edits_deletions_and_counts_survive_an_upgrade_that_reaches_every_other_card() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    bundle(&store, &["Deleted,1", "Edited,1", "Owned,1", "Plain,1"]);
    edit(&store, &["Edited,7", "Own,8", "Owned,1,3"], &["deleted"]);
    drop(store);

    let store = Store::open(folder.path()).unwrap();
    bundle(&store, &["Deleted,2", "Edited,2", "Owned,2", "Plain,2"]);
    assert_eq!(shown(&store), ["Edited,7,0", "Own,8,0", "Owned,2,3", "Plain,2,0"]);
}

#[test]
fn a_change_is_undone_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    bundle(&store, &["A,1", "B,1"]);
    let first = edit(&store, &["A,2,4", "C,2", "D,2"], &["b"]);
    assert_eq!(edit(&store, &["C,2"], &[]), None, "nothing changed");
    let second = edit(&store, &["D,3"], &[]);

    assert!(matches!(store.undo(first, None), Err(Error::ChangedSince(name)) if name == "D"));
    assert_eq!(shown(&store), ["A,2,4", "C,2,0", "D,3,0"]);
    store.undo(second, None).unwrap();
    assert_eq!(store.undo(first, None).unwrap().restored, 4);
    assert_eq!(shown(&store), ["A,1,0", "B,1,0"]);
    assert!(matches!(store.undo(first, None), Err(Error::NothingToUndo)));
}

#[test]
fn every_version_is_kept_until_its_deck_is_purged_from_the_bin() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    let with = |name: &str| {
        let mut deck = Deck::new("Mine", GameId::horus_heresy());
        deck.add(DeckEntry::named(name, 1, "main"));
        deck
    };
    let first = store.create_deck(&with("First")).unwrap();
    for name in ["Second", "Second"] {
        store
            .update_deck(first.id, |_| Ok::<_, ()>(with(name)))
            .unwrap()
            .unwrap();
    }
    let versions = || {
        store
            .deck_versions(first.id, 9, 9)
            .unwrap()
            .into_iter()
            .map(|version| version.deck)
            .collect::<Vec<_>>()
    };
    store.purge_deck(first.id).unwrap();
    assert_eq!(versions(), [with("Second"), with("First")]);

    store.delete_deck(first.id).unwrap();
    store.create_deck(&with("Other")).unwrap();
    assert!(matches!(
        store.undelete_deck(first.id, "Mine"),
        Err(Error::NameTaken(_))
    ));
    store.undelete_deck(first.id, "Mine 2").unwrap();
    assert_eq!(
        (versions().len(), store.deck(first.id).unwrap().deck.name.as_str()),
        (3, "Mine 2")
    );

    store.delete_deck(first.id).unwrap();
    store.purge_deck(first.id).unwrap();
    assert!(store.binned_decks().unwrap().is_empty() && store.decks().unwrap().len() == 1);
}

#[test]
fn an_undo_that_can_restore_nothing_is_refused_and_can_be_made_later() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(folder.path()).unwrap();
    bundle(&store, &["Wall,1,0"]);
    let [first, second] = ["Wall,2,0", "Wall,3,0"].map(|line| edit(&store, &[line], &[]));
    assert!(matches!(store.undo(first, None), Err(Error::ChangedSince(name)) if name == "Wall"));
    for change in [second, first] {
        store.undo(change, None).unwrap();
    }
    assert_eq!(shown(&store), ["Wall,1,0"]);
}
