//! Card tables in every format, and as people save them.

mod card_files;
mod common;

use common::*;
use muster_card_data::{Card, GameId, Value, packs};
use muster_importers::{CardFormat, CardSource, File, Mapping, lackey_plugin, write_cards};
use proptest::{prelude::*, test_runner::RngSeed};
use std::io::{Cursor, Write};

/// A picture of one pixel.
const DOT: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
const CLEAN: &str = "name,type,side,firepower,armor,ability,command,rarity\n\
                     \"Vâro, the \"\"Bold\"\"\",unit,loyalist,3,2,+2 firepower vs. infantry units,T: Draw 1 card.,rare\n\
                     Wall,asset,unaligned,,4,,,common\n";

fn cards(bytes: impl Into<Vec<u8>>) -> Vec<Card> {
    import(horus_heresy(), bytes).cards().to_vec()
}

fn problems(bytes: impl Into<Vec<u8>>) -> Vec<(u64, String)> {
    try_import(horus_heresy(), &[File::new("cards", bytes)])
        .unwrap_err()
        .into_iter()
        .map(|problem| (problem.line, problem.message))
        .collect()
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The clean table's cells, under a title.
const SHEET: [&[&str]; 5] = [
    &["My cards"],
    &[],
    &[
        "Card Name",
        "Type",
        "Alignment",
        "FP",
        "Armour",
        "Ability",
        "Command Line",
        "Rarity",
    ],
    &[
        "Vâro, the \"Bold\"",
        "Unit",
        "Loyalist",
        "3",
        "2",
        "+2 firepower vs. infantry units",
        "T: Draw 1 card.",
        "•••",
    ],
    &["Wall", "ASSET", "neutral", "", "4", "", "", "•"],
];

#[test]
fn the_clean_table_gives_its_values() {
    let varo = &cards(CLEAN)[0];
    assert_eq!(
        (varo.name.as_str(), varo.number("firepower"), varo.text("ability")),
        ("Vâro, the \"Bold\"", Some(3), Some("+2 firepower vs. infantry units"))
    );
    assert_eq!(varo.printings[0].text("rarity"), Some("rare"));
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let joined = |separator: &str| SHEET.map(|row| row.join(separator)).join("\n");
    let utf_16 = |to_bytes: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>();
    let variants: [(&str, Vec<u8>); 15] = [
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("CR, no final line end", CLEAN.trim_end().replace('\n', "\r").into()),
        ("BOM", format!("\u{feff}{CLEAN}").into()),
        ("UTF-16", utf_16(u16::to_le_bytes, &format!("\u{feff}{CLEAN}"))),
        (
            "big-endian UTF-16",
            utf_16(u16::to_be_bytes, &format!("\u{feff}{CLEAN}")),
        ),
        ("Windows-1252", CLEAN.chars().map(|letter| letter as u8).collect()),
        ("a paste from a spreadsheet", joined("\t").into()),
        ("semicolons, declared", format!("sep=;\n{}", joined(";")).into()),
        ("bars and spaces", joined(" | ").into()),
        ("blank rows", CLEAN.replace('\n', "\n,,,,,,,\n\n").into()),
        ("a space before a quoted cell", CLEAN.replace("\n\"", "\n \"").into()),
        (
            "3.0 for 3, and a dash for nothing",
            CLEAN.replace(",3,2,", ",3.0,2.00,").replace(",,4", ",-,4").into(),
        ),
        (
            "exponents and wide digits",
            CLEAN.replace(",3,2,", ",3.00E+00,２,").into(),
        ),
        ("a guarded formula", CLEAN.replace(",+2", ",'+2").into()),
        (
            "a repeated header",
            CLEAN
                .replace("Wall", &format!("{}\nWall", CLEAN.lines().next().unwrap()))
                .into(),
        ),
    ];
    for (what, bytes) in variants {
        assert_eq!(cards(bytes), cards(CLEAN), "{what}");
    }
}

#[test]
fn workbooks_read_the_same_as_the_clean_table() {
    let rows = |row: &dyn Fn(usize, String) -> String, cell: &dyn Fn(&str) -> String| {
        SHEET
            .iter()
            .enumerate()
            .map(|(index, cells)| row(index + 1, cells.iter().map(|text| cell(text)).collect()))
            .collect::<String>()
    };
    let excel = rows(
        &|number, cells| format!("<row r='{number}'>{cells}</row>"),
        &|text| match text.parse::<f64>() {
            Ok(number) => format!("<c><v>{number:.1}</v></c>"),
            Err(_) => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
        },
    );
    let relation = |kind, target| {
        format!(
            "<Relationships><Relationship Id='r1' Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}' Target='{target}'/></Relationships>"
        )
    };
    let xlsx = zipped(&[
        ("_rels/.rels", &relation("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets><sheet name='Cards' r:id='r1'/></sheets></workbook>",
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &relation("worksheet", "worksheets/one.xml"),
        ),
        (
            "xl/worksheets/one.xml",
            &format!("<worksheet><sheetData>{excel}</sheetData></worksheet>"),
        ),
    ]);
    assert_eq!(cards(xlsx), cards(CLEAN));

    let open = rows(
        &|_, cells| format!("<table:table-row>{cells}<table:table-cell/></table:table-row>"),
        &|text| match text.parse::<f64>() {
            Ok(number) => format!("<table:table-cell office:value-type='float' office:value='{number}'/>"),
            Err(_) => {
                format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>")
            }
        },
    );
    let ods = zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        (
            "content.xml",
            &format!("<office:spreadsheet><table:table table:name='Cards'>{open}</table:table></office:spreadsheet>"),
        ),
    ]);
    assert_eq!(cards(ods), cards(CLEAN));
}

#[test]
fn json_reads_the_same_as_an_array_under_a_key_or_by_lines() {
    let varo = r#"{"Name": "Vâro, the \"Bold\"", "type": "unit", "side": "loyalist", "firepower": 3.0, "armor": "2", "ability": "+2 firepower vs. infantry units", "command": "T: Draw 1 card.", "rarity": "rare"}"#;
    let wall = r#"{"name": "Wall", "fields": {"type": "asset", "side": "unaligned", "armor": 4, "firepower": null, "rarity": "common"}}"#;
    for json in [
        format!("```json\n// Mine\n[{varo}, {wall}]\n```"),
        format!("{{\"cards\": [{varo}, {wall}]}}"),
        format!("{varo}\n{wall}"),
    ] {
        assert_eq!(cards(json), cards(CLEAN));
    }
}

#[test]
fn what_is_wrong_is_named_with_its_line() {
    let cases: [(&str, u64, &str); 12] = [
        ("Name\tSet\tImageFile\n\"Two\nlines\"\tA\tx", 2, "runs over two lines"),
        ("name,armor\r\n\r\nA,1\r\nB,2.5", 4, "B: armor is \"2.5\""),
        (
            "name,ability,armor\nA,\"two\nlines\",1\nB,,1.000",
            4,
            "armor is \"1.000\"",
        ),
        ("name,ability\nA,Lock it, then draw", 2, "3 cells, but the header has 2"),
        ("name,ability\nA,\"open\nB,x\nC,y", 2, "never closed"),
        ("name,ability\nA,#NAME?", 2, "took the text for a formula"),
        ("name,armor,Armor\nA,1,2", 1, "both mean armor"),
        ("name,owned\nA,1\nTotal,1", 3, "row of totals"),
        ("[\n{\"name\": \"A\"},\n{\"name\": \"B\", \"die\": 7}\n]", 3, "die is 7"),
        ("[\n{\"name\": \"A\"\n", 2, "JSON is not valid"),
        ("<set>\n<cards>\n<card name='A'></cards>", 3, "not well formed"),
        ("<deck></deck>", 1, "Is it a deck?"),
    ];
    for (text, line, words) in cases {
        let found = problems(text);
        assert!(
            found.len() == 1 && found[0].0 == line && found[0].1.contains(words),
            "{text}: {found:?}"
        );
    }
    assert!(problems("<a>".repeat(100_000))[0].1.contains("nests"));
    assert!(problems(&b"PK\x03\x04 cut short"[..])[0].1.contains("damaged"));
}

#[test]
fn the_players_mapping_overrules_the_headers() {
    let mapping = Mapping::from(
        [("Unit", "name"), ("Tough", "armor"), ("Speed", "")]
            .map(|(header, field)| (header.to_owned(), field.to_owned())),
    );
    let source = CardSource::read(
        horus_heresy(),
        false,
        &[File::new("cards", "Unit,Tough,Speed\nWall,4,fast")],
        &mapping,
    );
    let (rows, problems) = source.tables[0].rows(horus_heresy(), || {});
    let wall = &muster_card_data::merge(horus_heresy(), &[], &rows).cards[0];
    assert_eq!(
        (
            problems,
            wall.name.as_str(),
            wall.number("armor"),
            wall.is_unknown("speed")
        ),
        (vec![], "Wall", Some(4), true)
    );
}

#[test]
fn in_a_players_own_game_namesakes_are_one_card_only_where_their_values_agree() {
    let table = "Name\tSet\tImageFile\tCost\tRarity\tText\nHero\tA\th1\t2\tC\t\"Go\" he said\nHero\tB\th2\t2\tR\t\"Go\" he said\nHero\tB\th3\t2T\tR\t";
    let pool = import(&own_game(), table);
    let heroes: Vec<_> = pool
        .named("hero")
        .map(|card| (card.printings.len(), card.values["cost"].clone(), card.text("text")))
        .collect();
    assert_eq!(
        heroes,
        [
            (2, Value::Number(2), Some("\"Go\" he said")),
            (1, Value::Text("2T".to_owned()), None)
        ]
    );
}

#[test]
fn an_octgn_set_joins_mixed_text_and_leaves_out_packaging() {
    let set = "<set name='One' id='1' gameId='G'><packaging><pack><pick><property name='Rarity' value='X'/></pick></pack></packaging><cards>
        <card name='Hero ' id='6480d4b9-0000-4000-8000-000000000001'><property name='Text'>Deal <b>2</b> now</property>
        <alternate name='Back'><property name='Cost' value='9'/></alternate></card></cards></set>";
    let definition = "<game name='Gates' id='G'><deck><section name='Main'/><section name='Team'/></deck></game>";
    let pool = try_import(
        &own_game(),
        &[
            File::in_folder("a/set.xml", set),
            File::in_folder("definition.xml", definition),
        ],
    )
    .unwrap();
    let [hero] = pool.cards() else {
        panic!("{:?}", pool.cards())
    };
    assert_eq!(
        (
            hero.printings[0].text("rarity"),
            hero.text("text"),
            hero.printings[0].text("set")
        ),
        (None, Some("Deal 2 now"), Some("One"))
    );
    assert_eq!(
        (pool.game().name.as_str(), pool.game().sections.join("/")),
        ("Gates", "Main/Team".to_owned())
    );
}

#[test]
fn an_exported_plugin_comes_back_with_its_zones_and_pictures() {
    let mut game = import(&own_game(), "Name,Set,ImageFile,Cost\nHero,../Up,h1,2")
        .game()
        .clone();
    game.sections.push("Team".to_owned());
    let pool = import(&game, "Name,Set,ImageFile,Cost\nHero,A,h1,2\nVillain,../Up,v,1");
    let zip = lackey_plugin(pool.game(), pool.cards(), false, |_| Some(DOT.to_vec())).unwrap();
    let names: Vec<String> = zip::ZipArchive::new(Cursor::new(&zip))
        .unwrap()
        .file_names()
        .map(|name| format!("{name:?}"))
        .collect();
    assert!(names.iter().all(|name| !name.contains("..")), "{names:?}");

    let source = CardSource::read(
        &own_game(),
        true,
        &[File::new("plugin.zip", zip.clone())],
        &Mapping::new(),
    );
    assert_eq!(source.game.sections, ["Deck", "Team"]);
    assert_eq!(source.picture_of(&pool.cards()[0].printings[0]), Some(DOT));
    assert_eq!(import(&own_game(), zip).cards(), pool.cards());
}

const FORMATS: [CardFormat; 4] = [CardFormat::Csv, CardFormat::Json, CardFormat::Lackey, CardFormat::Octgn];

#[test]
fn the_bundled_cards_come_back_unchanged_from_every_format() {
    for game in ["horus-heresy", "iron-sky"] {
        let pool = &packs::of(&GameId::new(game)).unwrap().pool;
        for format in FORMATS {
            assert_eq!(
                import(pool.game(), write_cards(pool.game(), pool.cards(), format, false)).cards(),
                pool.cards(),
                "{format:?}"
            );
        }
    }
}

#[test]
fn csv_guards_text_that_a_spreadsheet_would_run() {
    let written = write_cards(horus_heresy(), &cards(CLEAN), CardFormat::Csv, false);
    assert!(written.contains(",'+2 firepower vs. infantry units,"), "{written}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_and_owned_count_survive_every_format(
        name in "[A-Zé=+@'\"<&][a-z ,;|'\"<>&=-]{0,8}[a-z]",
        text in "[-=+@'\"<a-z][a-z \n,;|'\"<>&=+-]{0,12}[a-z\"]",
        owned in 0..9_u32,
    ) {
        let json = serde_json::json!([{ "name": name, "ability": text, "Shelf": text, "owned": owned, "provenance": "rulebook; ability=entered" }]);
        let original = cards(json.to_string());
        for format in FORMATS {
            prop_assert_eq!(&cards(write_cards(horus_heresy(), &original, format, true)), &original, "{:?}", format);
            prop_assert_eq!(cards(write_cards(horus_heresy(), &original, format, false))[0].owned(), 0);
        }
    }

    #[test]
    fn any_file_is_read_or_refused(text in "(name|armor|<set>|<cards>|</|\\{|\\[|\\]|[\",;\t\n:é3 ]|sep=){0,30}") {
        if let Err(problems) = try_import(&own_game(), &[File::new("cards", text.clone())]) {
            prop_assert!(problems.iter().all(|problem| problem.line <= 1 + text.matches('\n').count() as u64));
        }
    }
}

#[test]
fn a_heading_or_a_row_with_another_separator_does_not_become_a_card() {
    let found = problems("name,type,armor\nLOYALIST UNITS,,\nTank;unit;2\n\"Varo, Lord, Traitor\",,\nUnit Leader,,");
    assert_eq!(found.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [2, 3]);
    assert!(found[0].1.contains("heading") && found[1].1.contains("separator"));
}

#[test]
fn swallowed_rows_and_a_mapping_for_no_column_get_a_notice() {
    let file = File::new("cards", "name,type,ability\nA,unit,\"Open\nB,unit,\nC,unit,Shut\"");
    let source = CardSource::read(
        horus_heresy(),
        false,
        &[file],
        &Mapping::from([("Tough".into(), "armor".into())]),
    );
    assert!(source.tables[0].notices(horus_heresy())[0].contains("line 2: a cell seems to hold whole rows"));
    assert!(source.notices[0].contains("no column is called \"Tough\""));
}
