//! Tests of `deck build`, `explain` and the `field` commands.

use crate::support::*;
use serde_json::{Value, json};

/// The player owns four of each levy, and has hidden the practice cards.
fn home_with_a_collection(kinds: u32) -> Home {
    let home = Home::new();
    let row = |number: u32| {
        format!(
            "Levy {number},unit,loyalist,{},{},2,2,3,4,Infantry,,,4\n",
            number % 4,
            1 + number % 5
        )
    };
    home.import(&format!("{HEADER},owned\n{}", (1..=kinds).map(row).collect::<String>()));
    home.json(0, &["cards", "practice", "hide"]);
    home
}

fn size(entries: &Value) -> u64 {
    entries
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["count"].as_u64().unwrap())
        .sum()
}

#[test]
fn a_deck_is_built_saved_and_filled_in() {
    let home = home_with_a_collection(30);
    let built = home.json(0, &["deck", "build", "--owned", "--games", "2000", "--save", "Best"]);
    assert_eq!((size(&built["entries"]), &built["legal"]), (60, &json!(true)));
    assert!(built["ci95"][0].as_f64() <= built["win_rate"].as_f64() && built["games"].as_u64() > Some(1_000));
    assert_eq!(home.json(0, &["deck", "check", "Best"])["size"], 60);

    home.save("Core", "3 Levy 4");
    let filled = home.json(0, &["deck", "build", "--from", "Core", "--games", "1000"]);
    assert!(strings(&filled["entries"], "name").contains(&"Levy 4".to_owned()));
    for number in ["1", "2"] {
        home.json(0, &["results", "2", "--apply", number]);
        assert_eq!(home.json(0, &["deck", "check", "Core"])["size"], 60);
    }

    let refusal = home.refusal(&["deck", "build", "--owned", "--side", "traitor"]);
    assert!(refusal.contains("a traitor deck is 60 cards short"), "{refusal}");
    let refusal = home.refusal(&["deck", "build", "--from", "Core", "--side", "traitor"]);
    assert!(refusal.contains("cannot stay in a traitor deck"), "{refusal}");
}

#[test]
fn the_field_is_saved_with_its_weights_and_every_study_plays_it() {
    let home = home_with_a_collection(15);
    assert_eq!(
        home.json(0, &["field", "show"])["decks"][0],
        json!({ "name": "High Anchor", "weight": 1 })
    );
    home.write("Ada.txt", four_of_each_levy());
    let chosen = json!([{ "name": "Ada", "weight": 1.5 }, { "name": "Red Tide", "weight": 0.5 }]);
    for _ in 0..2 {
        assert_eq!(
            home.json(0, &["field", "set", "Ada.txt=1.5", "Red Tide=0.5"])["decks"],
            chosen
        );
    }
    assert_eq!(home.decks(), ["Ada"], "the file is saved once");

    let opponents = |more: &[&str]| {
        let result = home.json(0, &[&["gauntlet", "Iron Line", "--games", "10"], more].concat());
        let of = |it: &Value| format!("{} {}", it["games"], it["opponent"].as_str().unwrap());
        result["opponents"]
            .as_array()
            .unwrap()
            .iter()
            .map(of)
            .collect::<Vec<_>>()
    };
    assert_eq!(opponents(&[]), ["15 Ada", "5 Red Tide"]);
    assert_eq!(
        opponents(&["--vs", "Rising Mob"]),
        ["10 Rising Mob", "15 Ada", "5 Red Tide"]
    );
    assert_eq!(opponents(&["--vs", "Rising Mob", "--no-samples"]), ["10 Rising Mob"]);
    assert_eq!(opponents(&["--no-samples"]), ["10 Ada"]);

    home.write("Typo.txt", "60 Nonesuch");
    for (bad, cause) in [
        ("Ada=0", "from 0.01 to 1000"),
        ("Ada=x", "\"x\""),
        ("Nobody=2", "Nobody"),
        ("Typo.txt", "Nonesuch"),
    ] {
        let refusal = home.refusal(&["field", "set", "Iron Line", bad]);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(
        (&home.json(0, &["field", "show"])["decks"], home.decks().len()),
        (&chosen, 1)
    );

    home.json(0, &["deck", "delete", "Ada"]);
    assert_eq!(opponents(&[]), ["10 Red Tide"]);
    home.json(0, &["deck", "restore", "Ada"]);
    assert_eq!(home.json(0, &["field", "show"])["decks"], chosen);
    assert_eq!(home.json(0, &["field", "reset"])["decks"].as_array().unwrap().len(), 6);
}

#[test]
fn a_field_is_built_from_the_players_own_cards() {
    let home = home_with_a_collection(22);
    let field = home.json(0, &["field", "build", "--decks", "3", "--owned", "--games", "600"]);
    assert_eq!(field, home.json(0, &["field", "show"]));
    let mut lists = Vec::new();
    for name in strings(&field["decks"], "name") {
        home.json(0, &["deck", "check", &name]);
        let list = home.json(0, &["deck", "show", &name])["entries"].take();
        assert!(strings(&list, "name").iter().all(|card| card.starts_with("Levy")) && !lists.contains(&list));
        lists.push(list);
    }
    assert_eq!(lists.len(), 3);
}

#[test]
fn a_finding_leads_to_its_game_and_its_swap() {
    let home = Home::new();
    home.import(&format!("{}Dud,unit,loyalist,0,3,2,2,3,4,,,", levies(3)));
    home.save("Mine", "20 Dud\n20 Levy 1\n20 Levy 2");
    let explained = home.json(
        0,
        &[
            "explain",
            "Mine",
            "--vs",
            "Rising Mob",
            "--no-samples",
            "--games",
            "900",
        ],
    );
    let findings = explained["findings"].as_array().unwrap();
    let place = findings
        .iter()
        .position(|finding| finding["kind"] == "few-flags")
        .unwrap();
    assert_eq!(findings[place]["cards"][0], "Dud");
    let number = (place + 1).to_string();
    assert!(
        home.run(&["results", "1", "--watch", &number])
            .out
            .contains("Rising Mob wins")
    );

    let swap = &findings[place]["remedy"];
    home.json(0, &["results", "1", "--apply", &number]);
    let entries = home.json(0, &["deck", "show", "Mine"])["entries"].take();
    let copies = |name: &Value| {
        entries
            .as_array()
            .unwrap()
            .iter()
            .find(|entry| entry["name"] == *name)
            .unwrap()["count"]
            .clone()
    };
    assert_eq!([copies(&json!("Dud")), copies(&swap["add"])], [json!(16), json!(4)]);
    assert!(
        home.refusal(&["results", "1", "--apply", "9"])
            .contains("no swap or deck number 9")
    );
}

#[test]
fn advice_that_no_longer_fits_an_edited_deck_is_refused_and_every_search_that_it_offers_runs() {
    let home = Home::new();
    let dud =
        "Dud,unit,loyalist,0,3,2,2,3,1,Unique,BA (6+): Draw 1 card.,BA: Destroy an enemy unit with armor 20 or more.";
    home.import(&format!("{}{dud}", levies(3)));
    home.save("Mine", "20 Dud\n20 Levy 1\n20 Levy 2");
    let explained = home.json(
        0,
        &[
            "explain",
            "Mine",
            "--vs",
            "Rising Mob",
            "--no-samples",
            "--games",
            "900",
        ],
    );
    let findings = explained["findings"].as_array().unwrap();
    assert!(
        strings(&explained["findings"], "kind").contains(&"dead-commands".to_owned()),
        "{findings:#?}"
    );
    for query in findings.iter().filter_map(|finding| finding["query"].as_str()) {
        let found = home.json(0, &["search", "--", query]);
        let cards = found["cards"].as_array().unwrap();
        assert!(
            !cards.is_empty() && cards.iter().all(|card| card["fields"]["side"] != "traitor"),
            "{query}"
        );
    }

    let place = findings
        .iter()
        .position(|finding| finding["remedy"]["remove"] == "Dud")
        .unwrap();
    home.save("Mine", "20 Levy 3\n20 Levy 1\n20 Levy 2");
    let refusal = home.refusal(&["results", "1", "--apply", &(place + 1).to_string()]);
    assert!(refusal.contains("Mine has been edited since"), "{refusal}");

    home.save("Core", "4 Levy 1");
    home.json(0, &["deck", "build", "--from", "Core", "--games", "1"]);
    home.save("Core", "4 Levy 1\n1 Dud");
    assert!(
        home.refusal(&["results", "2", "--apply", "1"])
            .contains("Core has been edited since")
    );
    assert!(
        home.refusal(&["deck", "build", "--save", "Red Tide"])
            .contains("the name of a sample deck")
    );
}
