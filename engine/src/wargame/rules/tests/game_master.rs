use super::scene::*;
use crate::{map_game::Viewer, wargame::showing};

#[test]
fn each_correction_is_made_and_logged_and_a_states_secrets_stay_with_it() {
    let mut game = scene("Add 2 tanks of Russia to Moscow.");
    game.orders(RUSSIA, "End turn");
    game.lines();
    game.correct(
        "Set Russia's victory points to -3. Set Germany oil to 9. Set Russia’s Sonar to 3.
        Move 1 tank of Russia from Moscow to Kiel. Remove 1 tank of Russia from Moscow.
        Give Berlin to nobody. Reopen Russia's turn. Set the last turn to 9.
        Note: Agreed. Both were told.",
    )
    .unwrap();
    assert_eq!(
        (
            game.nation(RUSSIA).victory_points,
            game.has(GERMANY, Oil),
            game.last_turn
        ),
        (-3, 9, 9)
    );
    assert_eq!([game.army(RUSSIA, "Moscow"), game.army(RUSSIA, "Kiel")], ["", "1 Tank"]);
    assert_eq!(game.holder("Berlin"), None);
    let lines = game.lines();
    assert!(lines.len() == 9 && lines.iter().all(|line| line.is_by_hand()));
    assert_eq!(lines[8].text, "By hand: Note: Agreed. Both were told.");
    assert_eq!(
        [&lines[0].secret_to, &lines[1].secret_to],
        [&None, &Some(vec![GERMANY])]
    );
    game.orders(RUSSIA, "Research Sonar");
    assert!(game.knows(RUSSIA, "Sonar"));
}

#[test]
fn a_correction_that_would_break_the_game_is_refused() {
    let game = scene("Add 1 transport, 1 tank of Russia to North Sea.");
    for (text, cause) in [
        ("Set Russia's oil to -1", "only Victory Points can be below 0"),
        ("Add 1 destroyer of Russia to Moscow", "cannot stand on land"),
        ("Remove 1 transport of Russia from North Sea", "room for 0"),
        ("Add 501 tanks of Russia to Moscow", "500 units at most"),
        ("Give North Sea to Russia", "nobody controls a sea"),
        ("Set the last turn to 0", "from 1 to 50"),
        ("Annex Berlin", "begins with Set"),
    ] {
        let faults = game.clone().correct(text).unwrap_err();
        assert!(faults[0].contains(cause), "{faults:?}");
    }
}

#[test]
fn a_battle_goes_on_from_a_correction_in_its_middle() {
    let mut game = scene("Add 1 tank of Russia to Prussia. Add 1 tank of Germany to Prussia.");
    game.end_orders();
    game.fire_at(RUSSIA, GERMANY);
    game.correct("Remove 1 tank of Germany from Prussia").unwrap();
    assert_eq!((game.turn, game.holder("Prussia")), (2, Some(RUSSIA)));
}

#[test]
fn what_a_team_is_shown_does_not_depend_on_another_states_sheet() {
    let game = scene("");
    let other = scene("Set Germany's steel to 1. Give HEAT to Germany. Set Germany's warheads to 2.");
    assert_eq!(
        showing::scene(&game, Viewer::Seat(RUSSIA)),
        showing::scene(&other, Viewer::Seat(RUSSIA))
    );
    assert_ne!(
        showing::scene(&game, Viewer::Seat(GERMANY)),
        showing::scene(&other, Viewer::Seat(GERMANY))
    );
}

#[test]
fn every_example_that_the_pages_give_can_be_read() {
    let game = scene("");
    let words = |sentence: &String| crate::wargame::reading::Words::new(&game.setup.scenario.vocabulary, sentence);
    for example in showing::orders(&game, RUSSIA).examples {
        words(&example).order(&[]).expect(&example);
    }
    for example in showing::corrections(&game).examples {
        words(&example).correction().expect(&example);
    }
}
