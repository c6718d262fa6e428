//! Decks as other sites and programs write them.

use super::*;

const CARDS: &str = "Name,Set,Number,Passcode\nMire Stalker,FEN,12,1001\nLantern Monk,FEN,7,2002\nDusk Bell // Dawn Bell,FEN,9,3\n\
                     Rust Wind,FEN,3,4\nRust Wind,ASH,4,4\nGate,FEN,20,5\nGate (2),FEN,21,6";

pub static FEN: LazyLock<Pool> = LazyLock::new(|| import(&own_game(), CARDS));

pub static WITH_SIDEBOARD: LazyLock<Pool> = LazyLock::new(|| {
    let mut game = own_game();
    game.sections.push("Sideboard".to_owned());
    import(&game, CARDS)
});

/// `3 Name (LATER PRINTING) @Section; 1 ?Unknown`, and the notices.
pub fn shown(pool: &Pool, text: &str) -> (String, Vec<String>) {
    let (deck, notices) = read_deck(pool, &File::new("list", text)).unwrap();
    let line = |entry: &DeckEntry| {
        let mut line = format!(
            "{} {}{}",
            entry.count,
            if entry.card.is_some() { "" } else { "?" },
            entry.name
        );
        if entry.printing.is_some() {
            line += &format!(" ({})", pool.printing_of(entry).unwrap().1.label());
        }
        if entry.section != "Deck" {
            line += &format!(" @{}", entry.section);
        }
        line
    };
    (deck.entries.iter().map(line).collect::<Vec<_>>().join("; "), notices)
}

fn assert_read(pool: &Pool, cases: &[(&str, &str)]) {
    let read = |text| shown(pool, text).0;
    let wrong = cases.iter().filter(|(text, expected)| read(text) != *expected);
    let wrong: Vec<String> = wrong.map(|(text, _)| format!("{text:?} gave {}", read(text))).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_card_is_found_in_each_spelling_with_no_notice() {
    let lines = [
        "Rust Wind (ASH) x3",
        "Rust Wind (ASH) 4 x3",
        "Rust Wind x3 (ASH)",
        "Rust Wind [ASH]: 3",
        "Rust Wind (ASH) - 3",
        "Rust Wind (ASH) (3)",
        "3 Rust Wind (ASH) 4 *F*",
        "3 Rust Wind (ASH) 4 *E* #Ramp #!Wish",
        "3x Rust Wind (ash) 4 *F* [Winds,Ramp{top}] ^Have,#37d67a^",
        "3 Rust Wind (ASH #4)",
        "3 Rust Wind [ASH #4] # the old art",
        "3 Rust Wind (ASH) #4",
        "3 Rust Wind (ASH-004)",
        "3x Rust Wind (ASH:4)",
        "3 Rust Wind <showcase> [ASH] (F)",
        "3 [ASH:4] Rust Wind",
        "3 [ASH#4] Rust Wind",
        "3 [ASH] Rust Wind (2)",
        "3 Rust Wind|ASH|1",
        "3 Rust Wind+|ASH|[4]",
        "* 3 Rust Wind ASH 4",
        "3 Rust Wind ASH 004 PH",
        "3 Rust Wind ASH-004",
        "3\tRust Wind\tASH",
        "3\tRust Wind (ASH)",
        "Rust Wind\t3\tASH\t4",
        "3,Rust Wind,ASH,4",
        "\"3\";\"Rust Wind\";\"ASH\";;",
        "- 3x **Rust Wind** (ASH)",
    ];
    let wrong = lines.map(|line| (line, shown(&FEN, line)));
    let wrong: Vec<_> = wrong
        .iter()
        .filter(|(_, read)| *read != ("3 Rust Wind (ASH 4)".to_owned(), vec![]))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_known_name_is_preferred_and_an_unknown_one_is_kept_whole() {
    assert_read(
        &FEN,
        &[
            ("Mire Stalker: 3\nLantern Monk: 2", "3 Mire Stalker; 2 Lantern Monk"),
            (
                "Units: 34\nMire Stalker: 3\nOdd Things: 34\nLantern Monk = 2",
                "3 Mire Stalker; 2 Lantern Monk",
            ),
            ("Odd Things: 5\n3 Mire Stalker", "3 Mire Stalker"),
            ("Mire Stlaker: 3\nLantern Monk: 2", "3 ?Mire Stlaker; 2 Lantern Monk"),
            ("Nobody: 3\nNo One: 2", "3 ?Nobody; 2 ?No One"),
            (
                "2 Dusk Bell // Dawn Bell (FEN) 9\n1 Salt Road // Salt Gate",
                "2 Dusk Bell // Dawn Bell; 1 ?Salt Road // Salt Gate",
            ),
            (
                "2 Dusk Bell // Dawn Bell // a note\n1 Gate // a note",
                "2 Dusk Bell // Dawn Bell; 1 Gate",
            ),
            (
                "2\tMire Stalker\tFenlands\n1\tNobody\tFenlands",
                "2 Mire Stalker; 1 ?Nobody",
            ),
            (
                "4 [FEN] Gate (2)\n3 [FEN] Gate (1)\n2 [PR] Nobody (2)",
                "4 Gate (2); 3 Gate; 2 ?Nobody",
            ),
            (
                "1 Gate, the Last\n1 Gate - Shut\n1 Gate of Ash",
                "1 ?Gate, the Last; 1 ?Gate - Shut; 1 ?Gate of Ash",
            ),
            (
                "3x Nobody (fen) 12 *F* [Beasts] ^Have,#37d67a^\n1 Nobody (FEN #12)",
                "3 ?Nobody; 1 ?Nobody",
            ),
            (
                "Nobody (FEN) x3\n2 No One ASH 4\n1 Nothing|ASH",
                "3 ?Nobody; 2 ?No One; 1 ?Nothing",
            ),
            (
                "1 Dusk Bell/Dawn Bell\n1 Dusk Bell /// Dawn Bell (FEN) 9\n1 Dusk Bell",
                "3 Dusk Bell // Dawn Bell",
            ),
            ("Count,Name\n1,Dusk Bell / Dawn Bell", "1 Dusk Bell // Dawn Bell"),
            ("1 Dusk Bell // Noon Bell", "1 ?Dusk Bell // Noon Bell"),
            ("1 Rust Wind // Rust Storm (ASH) 4", "1 Rust Wind (ASH 4)"),
            ("3 Gate (FEN) 20 ★ (signed)\n1 Gate (FEN) 20 {foil}", "4 Gate"),
            ("Deck: Gate\n1 Mire Stalker", "1 Mire Stalker"),
            ("land", "1 ?land"),
        ],
    );
}

#[test]
fn each_site_has_its_way_to_name_the_sideboard() {
    let lists = [
        "4 Mire Stalker\n// Sideboard\n2 Lantern Monk",
        "//Main\n4 Mire Stalker\n//Sideboard (2)\n// Creatures\n2 Lantern Monk",
        "// 4 Maindeck\n4 Mire Stalker\n// 2 Sideboard\n2 Lantern Monk",
        "4 Mire Stalker\n## Side deck: 2 cards\n2 Lantern Monk",
        "4 Mire Stalker\n\nSIDEBOARD:\n2 Lantern Monk",
        "4 CREATURES\n4 Mire Stalker\n2 SIDEBOARD\n2 Lantern Monk",
        "Creatures\n4 Mire Stalker\n--- Sideboard ---\nCreatures (2)\n2 Lantern Monk",
        "Main Deck:\nMonsters:\nMire Stalker x4\nSide Deck:\nLantern Monk x2",
        "4x Mire Stalker (fen) 12 [Beasts] ^Have,#37d67a^\n2x Lantern Monk (fen) 7 [Sideboard]",
        "4 [FEN:12] Mire Stalker\nSB: 2 [FEN:7] Lantern Monk",
        "[metadata]\nName=Fen Rush\n[Main]\n4 Mire Stalker|FEN|1\n[Sideboard]\n2 Lantern Monk|FEN",
        "#created by Ann\n#main\n1001\n1001\n00001001\n1001\n#extra\n!side\n2002\n2002",
        "Board,Qty,Name,Printing,Foil,Commander\nmain,4,Mire Stalker,FEN,,\nside,2,Lantern Monk,FEN,,False",
        "Card Name,Quantity,Set,Collector #,Sideboarded\nMire Stalker,4,FEN,12/80,No\nLantern Monk,2,FEN,7/80,Yes",
        "Quantity,Name,Edition Name,Edition Code,Category\n4,Mire Stalker,Fenlands,fen,Beasts\n2,Lantern Monk,Fenlands,fen,Sideboard",
        "amount,card_name,is_sideboard\n4,Mire Stalker,0\n2,Lantern Monk,1",
        r#"{"mainboard": {"Mire Stalker": {"quantity": 4}}, "sideboard": {"Lantern Monk": {"quantity": 2}}}"#,
        r#"{"main": [{"count": 4, "card": {"name": "Mire Stalker"}}], "side": ["Lantern Monk", "Lantern Monk"]}"#,
        "<Deck><Cards Quantity='4' Sideboard='false' Name='Mire Stalker'/><Cards Quantity='2' Sideboard='true' Name='Lantern Monk'/></Deck>",
    ];
    assert_read(
        &FEN,
        &lists.map(|list| (list, "4 Mire Stalker; 2 Lantern Monk @Sideboard")),
    );
    assert_eq!(lists.map(|list| shown(&FEN, list).1).concat(), [""; 0]);
}

#[test]
fn other_sections_and_headings_are_told_apart() {
    assert_read(
        &FEN,
        &[
            (
                "Commander\n1 Gate\n\n4 Mire Stalker",
                "1 Gate @Commander; 4 Mire Stalker",
            ),
            (
                "1x Gate *CMDR*\n1 Gate #!Commander\n1x Gate [Commander{top}]",
                "3 Gate @Commander",
            ),
            (
                "1x Gate [Maybeboard{noDeck}{noPrice},Ramp]\n1x Gate (fen) 20 [Cuts{noDeck}]",
                "2 Gate @Maybe",
            ),
            ("// the sideboard is to come\n1 Gate", "1 Gate"),
            (
                "Pokémon: 2\n2 Gate FEN 20\n\nTrainer (1)\n1 Rust Wind FEN 3\nTotal Cards: 3",
                "2 Gate; 1 Rust Wind",
            ),
            (
                "Count,Name,Section\n1,Gate,Réserve\n2,Gate,re\u{301}serve",
                "3 Gate @Réserve",
            ),
            ("#main\n77\n#extra\n5", "1 ?77; 1 Gate @Extra"),
            ("4 Mire Stalker\n\n2 Lantern Monk", "4 Mire Stalker; 2 Lantern Monk"),
        ],
    );
    assert_read(
        &WITH_SIDEBOARD,
        &[
            (
                "\n4 Mire Stalker\n\n\n2 Lantern Monk\n\n",
                "4 Mire Stalker; 2 Lantern Monk @Sideboard",
            ),
            (
                "4 Mire Stalker\n\n2 Lantern Monk\n\n1 Gate",
                "4 Mire Stalker; 2 Lantern Monk; 1 Gate",
            ),
            (
                "// Beasts\n4 Mire Stalker\n\n// Monks\n2 Lantern Monk",
                "4 Mire Stalker; 2 Lantern Monk",
            ),
            (
                "4 Mire Stalker\n\n1 Gate\nSB: 2 Lantern Monk",
                "4 Mire Stalker; 1 Gate; 2 Lantern Monk @Sideboard",
            ),
        ],
    );
}

#[test]
fn arena_forge_and_xmage_give_a_title() {
    let arena = "About\nName Fen Rush\n\nCommander\n1 Lantern Monk (FEN) 7\n\nDeck\n4 Mire Stalker (FEN) 12";
    let xmage = "NAME:Fen Rush\n2 [ASH:4] Rust Wind\nLAYOUT MAIN:(1,1)(NONE,false,50)|([ASH:4],[ASH:4])";
    let forge = "[metadata]\nName=Fen Rush\nDeck Type=constructed\n[Main]\n1 Gate";
    assert_read(
        &FEN,
        &[
            (arena, "1 Lantern Monk @Commander; 4 Mire Stalker"),
            (xmage, "2 Rust Wind (ASH 4)"),
            (forge, "1 Gate"),
        ],
    );
    assert_eq!(
        [arena, xmage, forge].map(|text| try_read(&FEN, text).unwrap().name),
        ["Fen Rush"; 3]
    );
    let csv = write_deck(&FEN, &try_read(&FEN, xmage).unwrap(), DeckFormat::Csv);
    assert!(csv.contains("2,Rust Wind,Deck,ASH,4"), "{csv}");
}

#[test]
fn what_was_not_used_is_listed_with_its_line() {
    let list = "AUTHOR:Ann\n2\tMire Stalker\tFenlands\n== Odd ==\n1\tGate\tFEN\t20\tmint\nMire Stlaker: 2\nGate: 2";
    assert_eq!(
        shown(&FEN, list).1,
        [
            "line 1: \"AUTHOR:Ann\" was not used",
            "line 2: Mire Stalker has no printing \"Fenlands\", so another stands in for it",
            "line 3: \"== Odd ==\" names no card or section, and was read as a heading",
            "line 4: \"mint\" was not used",
            "line 5: \"Mire Stlaker: 2\" names no card or section, and was read as a heading",
        ]
    );
    assert_eq!(
        shown(&FEN, "My deck\nCount,Name,Foil,Signed\n1,Gate,foil,\n1,Total,,").1,
        [
            "line 1: \"My deck\" was not used",
            "line 2: a deck has no use for what is under \"Foil\"",
            "line 4: this row was read as a total, and not as a card",
        ]
    );
    assert_eq!(
        shown(&FEN, &"AUTHOR:Ann\n".repeat(103)).1[100],
        "from line 101 on: 3 more notes like these"
    );
}

#[test]
fn tabletop_simulator_names_lose_just_their_bb_codes() {
    let text = r#"{"ObjectStates": [{"Name": "Deck", "Nickname": "[i]Fen[/i] [sup]Rush[/sup]", "ContainedObjects": [
        {"Name": "Card", "Nickname": "[b]Mire Stalker[/b]"}, {"Name": "Card", "Nickname": "[ff0000]Gate[-]"},
        {"Name": "Card", "Nickname": "[U]Nobody[/U] [promo]"}]}]}"#;
    assert_read(&FEN, &[(text, "1 Mire Stalker; 1 Gate; 1 ?Nobody [promo]")]);
    assert_eq!(try_read(&FEN, text).unwrap().name, "Fen Rush");
}
