//! Which known card a row means, when it comes from a collection app, another table or a newer plugin.

use super::*;

const POOL: &str = "Name,Set,Number,Cost,Tags\nMire Stalker,FEN,12,3,Beast";

impl Player {
    fn import_all(&self, tables: &[&str]) -> ImportReport {
        let files: Vec<File> = tables
            .iter()
            .zip(1..)
            .map(|(table, n)| File::new(n.to_string(), *table))
            .collect();
        self.muster
            .import_cards(&self.game, &files, &ImportOptions::default())
            .unwrap()
    }
}

/// Two copies of one kind and one of another, which differ in every column that is not known here.
fn export(header: &str) -> String {
    let row = |count: &str| {
        let cell = |column| match column {
            "Name" | "Card Name" | "Card" | "card_name" | "cardname" | "Product Name" | "Simple Name" => {
                "Mire Stalker".into()
            }
            "Set" | "Edition" | "Set code" | "Set Code" | "Edition Code" | "Set ID" | "set_code" | "cardset" => {
                "FEN".into()
            }
            "Set name" | "Set Name" | "Edition Name" => "FEN".into(),
            "Card Number" | "Collector Number" | "Collector number" | "collector_number" | "cardcode" | "Number" => {
                "12".into()
            }
            "Collector #" | "Collector's number" => "12/204".into(),
            "Count" | "Quantity" | "amount" | "cardq" | "Total Quantity" => count.to_owned(),
            "QuantityX" => format!("{count}x"),
            _ => format!("v{count}"),
        };
        header.split(',').map(cell).collect::<Vec<String>>().join(",")
    };
    format!("{header}\n{}\n{}", row("2"), row("1"))
}

#[test]
fn what_an_app_says_of_a_copy_never_makes_a_new_card() {
    let headers = [
        "Count,Tradelist Count,Name,Edition,Card Number,Condition,Language,Foil,Signed,Artist Proof,Altered Art,Misprint,Promo,Textless,Printing Id,Printing Note,Tags,My Price",
        "Count,Tradelist Count,Name,Edition,Condition,Language,Foil,Tags,Last Modified,Collector Number,Alter,Proxy,Purchase Price",
        "Binder Name,Binder Type,Name,Set code,Set name,Collector number,Foil,Rarity,Quantity,ManaBox ID,Scryfall ID,Purchase price,Misprint,Altered,Condition,Language,Purchase price currency,Added",
        "Quantity,Name,Finish,Condition,Date Added,Language,Purchase Price,Tags,Edition Name,Edition Code,Multiverse Id,Scryfall ID,Collector Number",
        "Folder Name,Quantity,Trade Quantity,Card Name,Set Code,Set Name,Card Number,Condition,Printing,Language,Price Bought,Date Bought,LOW,MID,MARKET",
        "Quantity,Name,Simple Name,Set,Card Number,Set Code,Printing,Condition,Language,Rarity,Product ID,SKU",
        "TCGplayer Id,Product Line,Set Name,Product Name,Title,Number,Rarity,Condition,TCG Market Price,TCG Direct Low,Total Quantity,Add to Quantity,Photo URL",
        "Name,Edition Code,Collector's number,QuantityX,Foil,Scryfall ID",
        "Card Name,Quantity,ID #,Rarity,Set,Collector #,Premium,Sideboarded,Annotation",
        "Name,Set,Number,Count,Condition,Sleeve",
        "Card,Set ID,Set Name,Quantity,Foil,Variation",
        "amount,card_name,is_foil,is_pinned,is_signed,set_id,set_code,collector_number,language,condition,comment,added",
        "Portfolio Name,Category,Set,Product Name,Card Number,Rarity,Variance,Grade,Card Condition,Average Cost Paid,Quantity,Market Price (As of 2026-08-26),Price Override,Watchlist,Date Added,Notes",
        "cardname,cardq,cardid,cardrarity,cardcondition,card_edition,cardset,cardcode",
    ];
    let mut player = Player::new();
    for (number, header) in headers.into_iter().enumerate() {
        for has_pool in [false, true] {
            player.game = GameId::new(format!("fen-{number}-{has_pool}"));
            if has_pool {
                player.import(POOL);
            }
            let report = player.import(&export(header));
            let card = player.card("mire-stalker");
            assert!(
                report.problems.is_empty() && report.conflicts.is_empty(),
                "{header}: {report:?}"
            );
            assert_eq!(
                (card.owned(), card.values.len()),
                (3, if has_pool { 2 } else { 0 }),
                "{header}: {card:?}"
            );
            assert!(
                card.printings
                    .iter()
                    .all(|printing| printing.text("set") == Some("FEN")),
                "{header}"
            );
            assert_eq!(player.import(&export(header)).unchanged, 2, "{header}");
        }
    }
}

#[test]
fn a_set_is_known_by_its_code_or_its_name() {
    let player = Player::of("fen");
    player.import("Name,Set,Number\nImp,Fenlands,12");
    player.import("Name,Set code,Set name,Collector number,Quantity\nImp,FEN,Fenlands,12,3");
    let imp = player.card("imp");
    assert_eq!(
        (imp.printings.len(), imp.printings[0].label(), imp.owned()),
        (1, "Fenlands 12".to_owned(), 3)
    );
}

#[test]
fn a_header_that_plainly_means_the_count_is_read_as_owned() {
    let mut player = Player::new();
    for (number, header) in ["Total Quantity", "Qty Owned", "# of copies", "In collection", "Amount"]
        .iter()
        .enumerate()
    {
        player.game = GameId::new(format!("fen-{number}"));
        player.import(&format!("Name,{header}\nImp,3"));
        assert_eq!(player.owned(["imp"]), [Some(3)], "{header}");
    }
    player.import("Name,Cost,Amount,Copies in Deck\nMonk,1,3,2");
    assert_eq!(
        (player.card("monk").owned(), player.card("monk").number("amount")),
        (0, Some(3))
    );
}

#[test]
fn counts_go_to_the_namesake_that_has_their_printing() {
    let player = Player::of("fen");
    player.import("Name,Set,Number,Cost\nImp,FEN,12,3\nImp,ASH,40,5");
    player.import("Name,Set,Number,Count\nImp,ASH,40,3");
    assert_eq!(player.owned(["imp", "imp-ash-40"]), [Some(0), Some(3)]);
    player.import("Name,Set,Count\nImp,ASH,1\nImp,FEN,2");
    assert_eq!(player.owned(["imp", "imp-ash-40"]), [Some(2), Some(1)]);
    assert!(player.import("Name,Count\nImp,4").notices[0].contains("line 2: 2 cards are called Imp"));
}

#[test]
fn a_card_from_a_list_of_counts_takes_its_values_later() {
    let player = Player::of("fen");
    player.import("Name,Count\nMire Stalker,3");
    player.import(POOL);
    assert_eq!(
        (
            player.card("mire-stalker").owned(),
            player.card("mire-stalker").number("cost")
        ),
        (3, Some(3))
    );
}

#[test]
fn a_new_column_on_a_new_printing_makes_no_new_card() {
    let player = Player::of("fen");
    player.import(POOL);
    player.import("Name,Edition,Cost,Type,Count\nMire Stalker,Ashes,3,Beast,2");
    assert_eq!(
        (player.card("mire-stalker").owned(), player.card("mire-stalker").kind()),
        (2, Some("Beast"))
    );
}

#[test]
fn the_tables_of_one_import_count_as_one() {
    for second in ["Name,Cost\nImp,5", "Name,Cost,Text\nImp,5,Ambush."] {
        let player = Player::of("fen");
        let report = player.import_all(&["Name,Cost\nImp,3", second]);
        assert_eq!((report.added, report.conflicts.len()), (2, 0));
        assert_eq!(player.import_all(&["Name,Cost\nImp,3", second]).unchanged, 2);
    }
    let player = Player::of("fen");
    let report = player.import_all(&["Name,Cost,Qty\nMonk,1,1\nImp,3,2", "Name,Cost,Qty\nImp,3,1"]);
    assert_eq!(Vec::from_iter(report.preview.iter().map(|row| row.line)), [2, 3]);
    assert_eq!(player.owned(["imp"]), [Some(3)]);
    assert_eq!(player.import("Name,Cost\nImp,4").updated, 1);
}

#[test]
fn a_plugin_renames_a_card_by_its_picture_unless_that_is_a_placeholder() {
    let player = Player::of("fen");
    let plugin = |rows: &str| player.import(&format!("Name\tSet\tImageFile\tCost\n{}", rows.replace(',', "\t")));
    plugin("Mire Stlaker,FEN,fen012,3\nImp A,FEN,blank,1\nOgre A,FEN,x1,1\nOgre B,FEN,x1,1");
    let report = plugin("Mire Stalker,FEN,fen012,3\nImp B,FEN,blank,1\nOgre C,FEN,x1,1");
    assert_eq!((report.updated, report.added), (1, 2));
    let card = player.card("mire-stlaker");
    assert_eq!(
        (card.name.as_str(), card.former_names),
        ("Mire Stalker", vec!["Mire Stlaker".to_owned()])
    );
    assert_eq!(plugin("Mire Stlaker,FEN,fen012,3").unchanged, 1);
}

#[test]
fn a_row_finds_a_card_by_its_former_name() {
    for game in ["horus-heresy", "fen"] {
        let player = Player::of(game);
        let table = "name,type,armor\nMire Stlaker,unit,3";
        player.import(table);
        player.edit("mire-stlaker", &[("name", "Mire Stalker"), ("armor", "4")]);
        let mut options = ImportOptions::default();
        options.merge.keep_mine = true;
        assert_eq!(player.import_with(table, &options).added, 0);
        let card = player.card("mire-stlaker");
        assert_eq!((card.name.as_str(), card.number("armor")), ("Mire Stalker", Some(4)));
    }
}

#[test]
fn texts_that_differ_only_in_white_space_do_not_conflict() {
    let player = Player::of("fen");
    for text in ["Ambush. Draw.", "Ambush.\nDraw.", "Ambush.  Draw."] {
        assert!(
            player
                .import(&format!("Name,Text,Flavor\nImp,\"{text}\",\"{text}\""))
                .conflicts
                .is_empty()
        );
    }
    assert_eq!(player.card("imp").text("text"), Some("Ambush.\nDraw."));
}
