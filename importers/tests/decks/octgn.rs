//! What OCTGN needs of an `.o8d`.

use super::{sites::FEN, *};
use muster_importers::deck_export_notices;

#[test]
fn a_section_that_the_game_lacks_is_left_out_with_a_notice() {
    let deck = try_read(&FEN, "4 Mire Stalker\nMaybe:\n2 Lantern Monk").unwrap();
    let written = write_deck(&FEN, &deck, DeckFormat::Octgn);
    assert!(
        written.contains("Mire Stalker") && !written.contains("Maybe") && !written.contains("Monk"),
        "{written}"
    );
    assert_eq!(
        deck_export_notices(&FEN, &deck, DeckFormat::Octgn),
        ["the section Maybe (2 cards) is left out, because OCTGN loads only the sections that the game has"]
    );
    assert!(deck_export_notices(&FEN, &deck, DeckFormat::Text).is_empty());
}

#[test]
fn the_shared_sections_of_a_definition_are_written_as_shared() {
    let definition =
        "<game name='Fen'><deck><section name='Main'/></deck><sharedDeck><section name='Weather'/></sharedDeck></game>";
    let files = [
        File::new("definition.xml", definition),
        File::new("cards.csv", "Name,Cost\nFog,1"),
    ];
    let pool = try_import(&own_game(), &files).unwrap();
    assert_eq!(pool.game().shared_sections, ["Weather"]);
    let written = write_deck(
        &pool,
        &try_read(&pool, "1 Fog\nWeather:\n2 Fog").unwrap(),
        DeckFormat::Octgn,
    );
    assert!(written.contains(r#"<section name="Main" shared="False">"#), "{written}");
    assert!(
        written.contains(r#"<section name="Weather" shared="True">"#),
        "{written}"
    );
}

#[test]
fn notes_are_one_cdata_node() {
    let mut deck = try_read(&FEN, "4 Mire Stalker").unwrap();
    deck.notes = "<fast> & cheap\n[[a]]> b".to_owned();
    let written = write_deck(&FEN, &deck, DeckFormat::Octgn);
    assert!(
        written.contains("<notes><![CDATA[<fast> & cheap\n[[a]] > b]]></notes>"),
        "{written}"
    );
    assert!(deck_export_notices(&FEN, &deck, DeckFormat::Octgn)[0].contains("a space is put into ]]>"));
}
