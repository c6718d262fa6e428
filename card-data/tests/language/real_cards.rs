//! Real cards of Horus Heresy's sibling game, from the folder that `MUSTER_REAL_FILES` names.

use muster_card_data::{Card, ability::Place, language::Reader};
use std::path::Path;

#[test]
#[ignore = "needs MUSTER_REAL_FILES"]
fn nine_in_ten_real_cards_are_understood_whole() {
    let root = std::env::var_os("MUSTER_REAL_FILES").expect("MUSTER_REAL_FILES must name the folder of real files");
    let mut table = csv::Reader::from_path(Path::new(&root).join("sibling-cards/cards.csv")).unwrap();
    let columns = table.headers().unwrap().clone();
    let records: Vec<csv::StringRecord> = table.records().map(Result::unwrap).collect();
    let cells: Vec<Vec<(&str, &str)>> = records
        .iter()
        .map(|record| columns.iter().zip(record).collect())
        .collect();
    let pool = crate::pool(&cells);

    let mut reader = Reader::new(&pool);
    let is_whole = |card: &&Card| {
        [Place::Ability, Place::Command]
            .iter()
            .all(|&place| reader.read(card, place).misread.is_empty())
    };
    let whole = pool.cards().iter().filter(is_whole).count();
    println!("{whole} of {} cards are understood whole", records.len());
    assert!(whole * 10 >= records.len() * 9);
}
