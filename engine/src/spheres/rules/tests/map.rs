use crate::spheres::world::World;
use muster_card_data::{GameId, packs};

fn bundled() -> &'static str {
    packs::map_of(&GameId::new("spheres")).unwrap()
}

#[test]
fn the_bundled_map_has_the_start_locations_of_the_cards() {
    let world = World::read(bundled()).unwrap();
    let mut capitals: Vec<&str> = world
        .territories
        .iter()
        .filter_map(|territory| territory.capital.as_deref())
        .collect();
    capitals.sort_unstable();
    let cards = packs::of(&GameId::new("spheres")).unwrap().pool.cards().iter();
    let mut starts: Vec<&str> = cards
        .filter(|card| card.kind() == Some("start location"))
        .map(|card| card.name.as_str())
        .collect();
    starts.sort_unstable();
    assert_eq!(capitals, starts);
    assert_eq!((world.spheres.len(), world.special_cards.len()), (18, 72));
}

#[test]
fn a_fault_is_given_with_its_line_and_its_cause() {
    for (right, wrong, cause) in [
        (
            r#"borders = ["Northern Canada", "Prairies"]"#,
            r#"borders = ["Northern Canada", "Praries"]"#,
            r#"no space called "Praries"; did you mean Prairies"#,
        ),
        (
            r#"borders = ["Northern Canada", "Prairies"]"#,
            r#"borders = ["Alaska"]"#,
            "Alaska cannot border itself",
        ),
        (
            r#"production = 6"#,
            r#"production = "six""#,
            "expected a whole number from 0 to 255",
        ),
        (
            r#"production = 6"#,
            r#"production = 60"#,
            "India: its production is 49 at most",
        ),
        (r#"capital = "Tokyo""#, r#"capitol = "Tokyo""#, "unknown key `capitol`"),
        (
            r#""Thailand" = {"#,
            r#""Thailand" = { capital = "Bangkok","#,
            "South Asia has two capitals",
        ),
        (
            r#""Sweden" = { at = ["#,
            r#""Sweden" = { at = [90"#,
            "must be from 0 to 5000",
        ),
        ("sniper = 9", "snipers = 9", "unknown value `snipers`"),
        ("[seas]", "[seas]\nMoon = { at = [3000, 3000] }", "no border joins Moon"),
        (
            "[seas]",
            "[seas]\nalaska = { at = [3000, 3000], borders = [\"Japan\"] }",
            "two spaces called alaska",
        ),
    ] {
        let text = bundled().replacen(right, wrong, 1);
        let last_line = wrong.lines().next_back().unwrap();
        let line = 1 + text.lines().position(|line| line.contains(last_line)).unwrap();
        let faults = World::read(&text).unwrap_err().0;
        let is_it = |fault: &String| fault.starts_with(&format!("line {line}: ")) && fault.contains(cause);
        assert!(faults.iter().any(is_it), "{wrong} on line {line}: {faults:?}");
    }
    assert!(World::read(&"#".repeat(200_001)).unwrap_err().0[0].contains("200 KB at most"));
}
