use super::{notices, places};
use crate::common::*;
use muster_card_data::{FieldKind, Pool};

/// The texts of the first card that a plain search word looks in.
fn searched(pool: &Pool) -> Vec<&str> {
    let fields = pool.game().fields.iter().filter(|field| field.kind == FieldKind::Rules);
    fields.filter_map(|field| pool.cards()[0].text(&field.key)).collect()
}

#[test]
fn lists_of_cards_are_found_at_any_depth() {
    for json in [
        r#"{"FEN": [{"name": "Imp"}], "ASH": [{"name": "Monk"}]}"#,
        r#"{"FEN": {"name": "Fenlands", "cards": [{"name": "Imp"}]}, "ASH": {"cards": [{"name": "Monk"}]}}"#,
        r#"{"meta": {}, "data": {"a": {"code": "FEN", "cards": [{"name": "Imp"}]}, "ASH": {"tokens": [{"name": "Monk"}], "cards": []}}}"#,
        r#"[{"name": "FEN", "cards": [{"name": "Imp"}]}, {"name": "Ashes", "code": "ASH", "cards": [{"name": "Monk"}]}]"#,
        r#"{"name": "Mine", "sets": [{"name": "FEN", "cards": [{"name": "Imp"}]}, {"id": "ASH", "cards": [{"name": "Monk"}]}]}"#,
        r#"{"result": {"items": [{"name": "Imp", "set": "FEN"}, {"name": "Monk", "setCode": "ASH", "set": "ASH"}]}}"#,
        r#"{"cards": {"FEN": {"1": {"name": "Imp"}}, "ASH": {"1": {"name": "Monk"}}}}"#,
    ] {
        assert_eq!(places(&import(&own_game(), json)), ["Imp: FEN", "Monk: ASH"], "{json}");
    }
    for json in [
        r#"{"data": {"Imp": [{"name": "Imp"}]}}"#,
        r#"{"imp-1": {"name": "Imp"}}"#,
        r#"{"name": "Imp"}"#,
    ] {
        assert_eq!(places(&import(&own_game(), json)), ["Imp: "], "{json}");
    }
}

#[test]
fn a_card_without_a_name_does_not_hide_its_list() {
    super::assert_refused(
        "{\"FEN\": [\n{\"cost\": 1},\n{\"name\": \"Imp\"}]}",
        2,
        "the name is empty",
    );
}

#[test]
fn json_that_fits_no_card_or_cell_is_named_with_its_line() {
    let json = r#"{"cards": [
        {"name": "Imp", "stats": {"cost": 2}, "rulings": [{"text": "No."}]}],
        "packs": [{"size": 15}]}"#;
    assert_eq!(import(&own_game(), json).cards()[0].number("stats_cost"), Some(2));
    let said = notices(json);
    assert!(
        said[0].contains("\"packs\" (line 3)") && said[1].contains("\"rulings\" (first on line 2)"),
        "{said:?}"
    );
}

#[test]
fn the_name_and_text_of_each_face_are_kept() {
    let octgn = "<set name='FEN'><cards><card name='Monk'><property name='Text' value='Heal 1.'/>
        <alternate name='Abbot' type='back'><property name='Text' value='Scorch 2.'/></alternate></card></cards></set>";
    let scryfall = r#"[{"name": "Monk // Abbot", "card_faces": [{"name": "Monk", "oracle_text": "Heal 1."},
        {"name": "Abbot", "oracle_text": "Scorch 2."}]}]"#;
    let mtgjson = r#"[{"name": "Monk // Abbot", "faceName": "Monk", "side": "a", "text": "Heal 1."},
        {"name": "Monk // Abbot", "faceName": "Abbot", "side": "b", "text": "Scorch 2."}]"#;
    for file in [octgn, scryfall, mtgjson] {
        let pool = import(&own_game(), file);
        assert_eq!(
            [
                pool.cards().len(),
                pool.named("Monk").count(),
                pool.named("Abbot").count()
            ],
            [1; 3],
            "{file}"
        );
        assert_eq!(searched(&pool), ["Heal 1.", "Scorch 2."]);
    }
}

#[test]
fn the_printings_of_a_card_database_are_one_card() {
    let scryfall = r#"{"object": "list", "data": [
        {"name": "Imp", "mana_cost": "{B}", "oracle_text": "Ambush.", "set": "FEN", "set_name": "Fenlands", "set_id": "a",
         "collector_number": "12", "border_color": "black", "reprint": false, "prices": {"usd": "1"}},
        {"name": "Imp", "mana_cost": "{B}", "oracle_text": "Ambush.", "set": "ASH", "set_name": "Ashes", "set_id": "b",
         "collector_number": "4", "border_color": "white", "reprint": true, "prices": {"usd": "2"}}]}"#;
    let pokemon = r#"{"data": [
        {"id": "a-12", "name": "Imp", "abilities": [{"text": "Ambush."}], "set": {"id": "a", "ptcgoCode": "FEN"}, "number": "12"},
        {"id": "b-4", "name": "Imp", "abilities": [{"text": "Ambush."}], "set": {"id": "ASH"}, "number": "4", "flavorText": "Hi"}]}"#;
    let yugioh = r#"{"data": [{"id": 1, "name": "Imp", "desc": "Ambush.", "card_sets": [
        {"set_name": "FEN", "set_code": "12", "set_price": "1"}, {"set_name": "ASH", "set_code": "4", "set_price": "2"}]}]}"#;
    let cockatrice = |values: &str| {
        format!(
            "<cockatrice_carddatabase><cards><card><name>Imp</name><text>Ambush.</text>{values}
            <set num='12' picURL='a'>FEN</set><set num='4' muid='7'>ASH</set></card></cards></cockatrice_carddatabase>"
        )
    };
    let versions = [
        cockatrice("<prop><type>Beast</type></prop>"),
        cockatrice("<type>Beast</type>"),
    ];
    for file in [scryfall, pokemon, yugioh, &versions[0], &versions[1]] {
        let pool = import(&own_game(), file);
        assert_eq!(places(&pool), ["Imp: FEN 12, ASH 4"], "{file}");
        assert_eq!(searched(&pool), ["Ambush."]);
    }
    for file in versions {
        assert_eq!(import(&own_game(), file).cards()[0].kind(), Some("Beast"));
    }
}
