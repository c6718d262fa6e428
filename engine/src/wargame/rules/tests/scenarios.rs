use super::scene::*;
use crate::wargame::{catalogue::Catalogue, scenario::Scenario};

#[test]
fn a_fault_is_given_with_its_line_and_its_cause() {
    let catalogue = Catalogue::read(pool()).unwrap();
    let oil = "resources = { oil = 5 }";
    for (right, wrong, cause) in [
        ("turns = 4", "turns = 0", "from 1 to 50 turns"),
        (
            r#"territories = ["Istanbul"]"#,
            r#"territories = ["Berlin"]"#,
            "Berlin belongs to Germany already",
        ),
        (
            r#"territories = ["Istanbul"]"#,
            r#"territories = ["Black Sea"]"#,
            "Black Sea is a sea",
        ),
        (r#"name = "Turkey""#, r#"name = "RUSSIA""#, "two states called RUSSIA"),
        (
            r#"canal = ["Aegean Sea", "#,
            r#"canal = ["North Sea", "#,
            "North Sea is not one",
        ),
        (r#"hold = "Livonia""#, r#"hold = "Livona""#, "did you mean Livonia"),
        (oil, "resources = { coal = 5 }", "unknown value `coal`"),
        (
            oil,
            r#"technologies = ["Lasers"]"#,
            r#"no technology is called "Lasers""#,
        ),
        (oil, r#"units = { Istanbul = "1 destroyer" }"#, "cannot stand on land"),
        (
            oil,
            r#"units = { "Black Sea" = "7 tanks, 1 transport" }"#,
            "need room for 7",
        ),
        (oil, r#"units = { Istanbul = "2 tonks" }"#, "no unit is called “tonks”"),
    ] {
        let text = EUROPE.replacen(right, wrong, 1);
        let line = 1 + text.lines().position(|line| line.contains(wrong)).unwrap();
        let faults = Scenario::read(&text, &catalogue).unwrap_err().0;
        assert!(
            faults.len() == 1 && faults[0].starts_with(&format!("line {line}: ")),
            "{wrong}: {faults:?}"
        );
        assert!(faults[0].contains(cause), "{faults:?}");
    }
}

#[test]
fn a_state_without_a_seat_gives_no_orders_but_defends_itself() {
    let setup = setup(EUROPE, 2, false);
    let mut game = Game::new(&setup, crate::run::Chance::of_game(0, 0).stream(), None);
    game.correct("Add 1 infantry of Russia to Armenia. Add 30 tanks of Turkey to Istanbul.")
        .unwrap();
    game.orders(RUSSIA, "1 infantry in Armenia moves to Istanbul");
    game.end_orders();
    game.take(RUSSIA, Action::FightToTheEnd(TURKEY));
    assert_eq!((game.turn, game.nation(RUSSIA).pieces.len()), (2, 0));
}
