//! Lackey plugins and OCTGN games, as those programs need them.

mod common;

use common::*;
use muster_card_data::{Card, GameId, Pool, Value, merge, packs};
use muster_importers::{CardFormat, CardSource, File, Mapping, Playable, Program, write_cards};
use roxmltree::{Document, Node};
use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
};

const PROGRAMS: [Program; 2] = [Program::Lackey, Program::Octgn];
const GAME_ID: &str = "aaaaaaaa-0000-4000-8000-000000000000";
const DAWN_ID: &str = "bbbbbbbb-0000-4000-8000-000000000001";
const DUSK_ID: &str = "bbbbbbbb-0000-4000-8000-000000000002";

struct Export {
    zip: Vec<u8>,
    files: BTreeMap<String, Vec<u8>>,
}

impl Export {
    fn new(program: Program, pool: &Pool, scan: impl FnMut(&Card) -> Option<Vec<u8>>) -> Self {
        let zip = Playable::new(program, pool.game(), pool.cards(), true, scan)
            .unwrap()
            .zip;
        let mut archive = zip::ZipArchive::new(Cursor::new(&zip)).unwrap();
        let mut files = BTreeMap::new();
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index).unwrap();
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes).unwrap();
            files.insert(String::from_utf8(entry.name_raw().to_vec()).unwrap(), bytes);
        }
        Self { zip, files }
    }

    fn texts(&self, ending: &str) -> Vec<&str> {
        let files = self.files.iter().filter(|(name, _)| name.ends_with(ending));
        files.map(|(_, bytes)| str::from_utf8(bytes).unwrap()).collect()
    }

    /// The picture that Lackey would show for each row, by the card's name.
    fn lackey_pictures(&self, game: &str) -> Vec<(&str, &[u8])> {
        let picture = |row: &'_ str| {
            let cells: Vec<&str> = row.split('\t').collect();
            let paths = [cells[1], "general"].into_iter().flat_map(|folder| {
                ["", ".jpg", ".gif"].map(|ending| format!("{game}/sets/setimages/{folder}/{}{ending}", cells[2]))
            });
            paths
                .into_iter()
                .find_map(|path| self.files.get(&path))
                .expect(row)
                .as_slice()
        };
        self.texts("carddata.txt")[0]
            .lines()
            .skip(1)
            .map(|row| (row.split('\t').next().unwrap(), picture(row)))
            .collect()
    }
}

/// A picture of one pixel, which is another for each name.
fn scan(card: &Card) -> Option<Vec<u8>> {
    let dot = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    Some(
        [
            dot.as_slice(),
            format!("{}{:?}", card.name, card.number("cost")).as_bytes(),
        ]
        .concat(),
    )
}

fn bundled(game: &str) -> &'static Pool {
    &packs::of(&GameId::new(game)).unwrap().pool
}

fn all<'a>(document: &'a Document, tag: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.descendants().filter(move |node| node.has_tag_name(tag))
}

fn names<'a>(document: &'a Document, tag: &'a str) -> Vec<&'a str> {
    all(document, tag).map(|node| node.attribute("name").unwrap()).collect()
}

/// Importing the file over the cards must change nothing, and raise nothing.
#[track_caller]
fn read_back(pool: &Pool, bytes: impl Into<Vec<u8>>) -> CardSource {
    let source = CardSource::read(
        pool.game(),
        pool.game().namesakes,
        &[File::new("export", bytes)],
        &Mapping::new(),
    );
    assert_eq!(source.unreadable, []);
    assert_eq!(source.notices, [""; 0]);
    let mut printings = 0;
    for table in &source.tables {
        let (rows, problems) = table.rows(&source.game, || {});
        assert_eq!(problems, []);
        assert_eq!(merge(&source.game, pool.cards(), &rows).cards, []);
        printings += rows.len();
    }
    assert_eq!(
        printings,
        pool.cards().iter().map(|card| card.printings.len()).sum::<usize>()
    );
    source
}

#[test]
fn a_plugin_shuffles_draws_and_has_its_phases_and_a_picture_for_every_card() {
    let plugin = Export::new(Program::Lackey, bundled("horus-heresy"), |_| None);
    let info = plugin.texts("plugininfo.txt")[0].replace(['\n', '\t'], "");
    assert!(info.contains("<label>main</label><gamezonetoloadto>Deck</gamezonetoloadto><shuffle>yes</shuffle>"));
    assert!(info.contains("<gamezone><label>Deck</label></gamezone>"));
    assert!(info.contains("<phase><label>Deployment</label></phase>"));
    for kind in [
        "DRAWCARD",
        "MAKERIGHT90DEGREES",
        "TURNOVER",
        "ADDCOUNTERRED",
        "REMOVECOUNTERGREEN",
        "ROLLD6",
    ] {
        assert!(info.contains(&format!("<kind>{kind}</kind>")), "{kind}");
    }
    for name in ["cardback", "spawned"] {
        assert!(plugin.files[&format!("horus-heresy/sets/setimages/general/{name}.jpg")].starts_with(b"\xff\xd8\xff"));
    }
    let mut faces: Vec<&[u8]> = plugin
        .lackey_pictures("horus-heresy")
        .into_iter()
        .map(|(_, face)| face)
        .collect();
    faces.sort();
    faces.dedup();
    assert_eq!(faces.len(), bundled("horus-heresy").cards().len());
}

#[test]
fn bundled_games_come_back_unchanged_and_a_drawn_face_is_no_scan() {
    for pool in ["horus-heresy", "spheres"].map(bundled) {
        for program in PROGRAMS {
            let source = read_back(pool, Export::new(program, pool, |_| None).zip);
            assert!(pool.cards().iter().all(|card| source.scan_of(card).is_none()));
        }
    }
}

#[test]
fn every_scan_is_where_lackey_looks_and_comes_back_to_its_own_card() {
    let pool = import(
        &own_game(),
        "Name,Set,ImageFile,Cost\nAnt,Core: One,001,1\nBat,Core: Two,001,1\nCat,Core,001,1\nDog,core,001,1\n\
         Eel,,cardback,1\nFox,NUL,a/b,1\nGnu,Core,gnu.png,1\nHen,Core,,1\nHen,Core,,2\nImp,Étoile,imp,1",
    );
    for program in PROGRAMS {
        let export = Export::new(program, &pool, scan);
        assert!(
            export
                .files
                .keys()
                .all(|path| path.is_ascii() && !path.contains(':') && !path.contains("NUL"))
        );
        if program == Program::Lackey {
            assert!(export.files.contains_key("own/sets/setimages/general/001.gif"));
            for ((name, picture), card) in export.lackey_pictures("own").into_iter().zip(pool.cards()) {
                assert_eq!(Some(picture), scan(card).as_deref(), "{name}");
            }
        }
        read_back(&pool, export.zip.clone());
        let source = CardSource::read(
            &own_game(),
            true,
            &[File::new("zip", export.zip.clone())],
            &Mapping::new(),
        );
        let friends = import(&own_game(), export.zip);
        assert_eq!(friends.cards().len(), 10);
        for card in friends.cards() {
            assert_eq!(source.scan_of(card), scan(card).as_deref(), "{program:?} {}", card.name);
        }
    }
}

#[test]
fn a_card_with_a_drawn_face_does_not_take_the_scan_of_another() {
    let pool = import(
        &own_game(),
        "Name,Set,ImageFile\nAnt,Core: One,001\nBat,Core: Two,001\nCat,Core,001",
    );
    let plugin = Export::new(Program::Lackey, &pool, |card| {
        if card.name == "Ant" { scan(card) } else { None }
    });
    let source = read_back(&pool, plugin.zip);
    assert_eq!(
        pool.cards()
            .iter()
            .map(|card| source.scan_of(card).is_some())
            .collect::<Vec<_>>(),
        [true, false, false]
    );
}

#[test]
fn any_text_can_be_drawn_and_a_practice_card_looks_different() {
    let long = "word ".repeat(3_000);
    let unbroken = "W".repeat(200);
    let table = format!(
        "Name,Text,A,B,C,D,E,F,G,H,I,J,K\n竜の巣 🐉 e\u{301},{long},1,2,3,4,5,6,7,8,9,10,11\n{unbroken},{unbroken}?>"
    );
    let pool = import(&own_game(), table);
    for program in PROGRAMS {
        read_back(&pool, Export::new(program, &pool, |_| None).zip);
    }
    let face = |provenance| {
        let pool = import(horus_heresy(), format!("name,type,provenance\nWall,asset,{provenance}"));
        Export::new(Program::Lackey, &pool, |_| None).lackey_pictures("horus-heresy")[0]
            .1
            .to_vec()
    };
    assert!(face("imported") == face("entered"));
    assert!(face("imported") != face("practice"));
}

#[test]
fn an_octgn_game_declares_all_that_its_sets_and_decks_use() {
    let game = Export::new(Program::Octgn, bundled("horus-heresy"), |_| None);
    let definition = Document::parse(game.texts("definition.xml")[0]).unwrap();
    let id = definition.root_element().attribute("id").unwrap();
    let declared = names(&definition, "property");
    assert!(
        ["Card Type", "Card Set", "Die"]
            .iter()
            .all(|name| declared.contains(name))
    );
    assert!(
        declared
            .iter()
            .all(|name| !["type", "set", "name"].contains(&name.to_lowercase().as_str()))
    );
    assert_eq!(names(&definition, "section"), ["main"]);
    assert!(
        all(&definition, "section")
            .all(|section| names(&definition, "group").contains(&section.attribute("group").unwrap()))
    );

    let script = game.texts("actions.py")[0];
    for attribute in definition.descendants().flat_map(|node| node.attributes()) {
        let value = attribute.value();
        match attribute.name() {
            "execute" | "action" => assert!(script.contains(&format!("def {value}(")), "{value}"),
            "src" | "definitionsrc" | "icon" | "back" | "front" | "background" => {
                assert!(
                    game.files.contains_key(&format!("GameDatabase/{id}/{value}")),
                    "{value}"
                );
            }
            _ => {}
        }
    }
    for text in game.texts("set.xml") {
        let set = Document::parse(text).unwrap();
        let set_id = set.root_element().attribute("id").unwrap();
        assert_eq!(set.root_element().attribute("gameId"), Some(id));
        assert!(
            game.files
                .contains_key(&format!("GameDatabase/{id}/Sets/{set_id}/set.xml"))
        );
        assert!(names(&set, "property").iter().all(|name| declared.contains(name)));
        for card in all(&set, "card").map(|card| card.attribute("id").unwrap()) {
            assert!(
                game.files
                    .contains_key(&format!("ImageDatabase/{id}/Sets/{set_id}/Cards/{card}.jpg"))
            );
        }
    }
}

#[test]
fn a_shared_section_is_declared_for_the_table() {
    let mut game = bundled("wargame").game().clone();
    game.sections = vec!["Own".to_owned(), "Market".to_owned()];
    game.shared_sections = vec!["Market".to_owned()];
    let export = Export::new(Program::Octgn, &Pool::new(game, Vec::new()), |_| None);
    let definition = Document::parse(export.texts("definition.xml")[0]).unwrap();
    let parents = all(&definition, "section").map(|section| section.parent().unwrap().tag_name().name());
    assert_eq!(names(&definition, "section"), ["Own", "Market"]);
    assert_eq!(Vec::from_iter(parents), ["deck", "sharedDeck"]);
}

#[test]
fn a_renamed_property_does_not_run_into_another_column() {
    let pool = import(
        &own_game(),
        "Name,Type,Card Type,Set\nAnt,Bug,Small,One\nAnt,Bug,,Two\nAnt,,,",
    );
    read_back(&pool, Export::new(Program::Octgn, &pool, |_| None).zip);
}

fn gates(with_definition: bool) -> Pool {
    let definition = format!(
        "<game name='Gates' id='{GAME_ID}'><card><property name='Type'/><property name='Text' type='RichText'/></card>\
         <deck><section name='Main'/></deck></game>"
    );
    let dawn = format!(
        "<set name='Dawn' id='{DAWN_ID}' gameId='{GAME_ID}'><cards>
         <card name='Scout' id='cccccccc-0000-4000-8000-000000000001' size='wide'><property name='Type' value='Hero'/>
         <property name='Text'><b>Go:</b> gain <s value='m'>Moon</s> &amp; rest</property>
         <alternate name='Spy' type='back'> <property name='Type' value='Foe'/> </alternate></card></cards></set>"
    );
    let dusk = format!(
        "<set name='Dusk' id='{DUSK_ID}' gameId='{GAME_ID}'><cards>
         <card name='Guard' id='cccccccc-0000-4000-8000-000000000002'><property name='Text' value='Wait'/></card></cards></set>"
    );
    let mut files = vec![
        File::in_folder("a/set.xml", dawn),
        File::in_folder("b/set.xml", dusk),
        File::new("more.csv", "Name,Set,Text,Shelf\nHomebrew,Mine,Hide,top?>"),
    ];
    if with_definition {
        files.push(File::in_folder("definition.xml", definition));
    }
    try_import(&own_game(), &files).unwrap()
}

#[test]
fn an_imported_game_is_written_with_its_own_properties_only() {
    for pool in [gates(true), gates(false)] {
        let text = write_cards(pool.game(), pool.cards(), CardFormat::Octgn, true);
        let set = Document::parse(&text).unwrap();
        assert!(
            names(&set, "property")
                .iter()
                .all(|name| ["Type", "Text"].contains(name)),
            "{text}"
        );
        assert_eq!(names(&set, "card").len(), 3);
        read_back(&pool, text.clone());
        assert_eq!(import(&own_game(), text).cards(), pool.cards());
    }
}

#[test]
fn an_imported_game_keeps_its_sets_and_their_markup() {
    let pool = gates(true);
    let game = Export::new(Program::Octgn, &pool, |_| None);
    let dawn = game.texts(&format!("GameDatabase/{GAME_ID}/Sets/{DAWN_ID}/set.xml"))[0];
    assert!(dawn.contains(&format!("<set name=\"Dawn\" id=\"{DAWN_ID}\" gameId=\"{GAME_ID}\"")));
    assert!(dawn.contains(r#"<property name="Text"><b>Go:</b> gain <s value="m">Moon</s> &amp; rest</property>"#));
    assert!(dawn.contains(r#"<alternate name="Spy" type="back"><property name="Type" value="Foe" /></alternate>"#));
    assert!(dawn.contains(r#" size="wide">"#));
    assert!(game.texts(&format!("{DUSK_ID}/set.xml"))[0].contains("\"Guard\""));
    // The game's own definition and pictures are left alone.
    assert_eq!(game.texts("definition.xml").len(), 0);
    assert_eq!(game.files.keys().filter(|path| path.ends_with(".jpg")).count(), 1);
    read_back(&pool, game.zip);
}

#[test]
fn an_edited_text_is_written_without_its_old_markup() {
    let pool = gates(true);
    let mut scout = pool.named("Scout").next().unwrap().clone();
    scout.values.insert("text".to_owned(), Value::Text("Sleep".to_owned()));
    let edited = Pool::new(pool.game().clone(), vec![scout]);
    let text = write_cards(edited.game(), edited.cards(), CardFormat::Octgn, false);
    assert!(
        text.contains(r#"<property name="Text" value="Sleep" />"#) && text.contains(DAWN_ID),
        "{text}"
    );
    assert_eq!(all(&Document::parse(&text).unwrap(), "s").count(), 0);
    read_back(&edited, text);
}
