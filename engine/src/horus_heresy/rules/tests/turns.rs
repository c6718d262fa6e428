//! The opening, deployment, the two battles, and the end of the game.

use super::{
    super::{Outcome, task::Task},
    scene::*,
};
use crate::horus_heresy::{Role, cards::Player};

fn opening(my_die: &str, their_die: &str, toss: Player) -> Scene {
    let deck = |top: &str, name: &str| {
        let mut cards = vec![format!("{name} top|deck|die {top}")];
        cards.resize(20, format!("{name}|deck"));
        cards
    };
    let mine = deck(my_die, "Mine");
    let theirs = deck(their_die, "Theirs");
    let borrowed = |cards: &'_ [String]| cards.iter().map(|card| &*card.clone().leak()).collect::<Vec<&str>>();
    let mut scene = Scene::laid_out(SECTORS, &borrowed(&mine), &borrowed(&theirs));
    scene.game.turn = 0;
    scene.game.open(toss);
    scene
}

#[test]
fn the_lower_die_chooses_a_role_and_a_coin_breaks_a_tie() {
    assert_eq!(opening("2", "3", Enemy).game.to_act(), Some(Me));
    assert_eq!(opening("4", "3", Me).game.to_act(), Some(Enemy));
    assert_eq!(
        [Me, Enemy].map(|toss| opening("3", "3", toss).game.to_act()),
        [Some(Me), Some(Enemy)]
    );
}

#[test]
fn the_defender_chooses_the_planet_and_deploys_first_beginning_with_the_revealed_card() {
    let mut scene = opening("2", "3", Me);
    assert_eq!(scene.act(Role(Role::Attacker)).game.to_act(), Some(Enemy));
    scene.act(Planet(0));
    let theirs = scene.card("Theirs top");
    let mine = scene.card("Mine top");
    assert_eq!(
        scene.actions(),
        [Left, Middle, Right].map(|sector| Deploy(theirs, sector))
    );
    scene.act(Deploy(theirs, Middle)).act(Deploy(mine, Middle));
    assert!(
        matches!(scene.actions()[..], [Deploy(_, Left), Deploy(_, Right)]),
        "one card to each sector"
    );
}

#[test]
fn the_first_wave_is_face_up_and_then_six_cards_each_go_face_down_in_turn() {
    let mut scene = opening("2", "3", Me);
    scene.act(Role(Role::Defender)).act(Planet(0));
    for turn in 0..18 {
        assert_eq!(scene.game.to_act(), Some(if turn % 2 == 0 { Me } else { Enemy }));
        assert_eq!(scene.game.face_down.len(), turn.max(6) - 6);
        scene.act(scene.actions()[0]);
    }
    assert_eq!([Left, Middle, Right].map(|sector| scene.at(sector).len()), [14, 2, 2]);
    assert_eq!(
        (scene.game.to_act(), scene.game.view(Enemy).unseen_at(Left)),
        (Some(Enemy), 6)
    );
    assert_eq!(scene.act(Fight(Left)).game.face_down.len(), 0);
}

#[test]
fn cards_stay_face_down_where_there_is_no_battle() {
    let mut scene = battle_phase(&["Unit", "Hidden|right"], &["Foe"]);
    scene.game.face_down.insert(scene.card("Hidden"));
    scene.act(Fight(Left)).end_battle();
    assert_eq!(
        (scene.game.turn, scene.names(scene.game.face_down)),
        (2, vec!["Hidden"])
    );
}

#[test]
fn the_defender_fights_elsewhere_and_acts_first_there() {
    let mut scene = battle(&["Unit", "Far|middle", "Farther|right"], &["Foe", "Theirs|middle"]);
    assert_eq!(scene.end_battle().actions(), [Fight(Middle)]);
    assert!(scene.act(Fight(Middle)).is_battle_action_of(Enemy));
}

#[test]
fn an_attacker_with_no_cards_leaves_the_defender_any_sector() {
    let scene = battle_phase(&["Card|deck"], &["Foe", "Theirs|right"]);
    assert_eq!(
        (scene.game.to_act(), scene.actions()),
        (Some(Enemy), vec![Fight(Left), Fight(Right)])
    );
}

#[test]
fn nothing_is_deployed_to_a_taken_sector() {
    let mut scene = battle(&["Unit|flags 2"], &["Foe", "Card|deck"]);
    assert!(matches!(
        scene.end_battle().actions()[..],
        [Deploy(_, Middle), Deploy(_, Right)]
    ));
}

#[test]
fn a_second_sector_ends_the_game_at_once() {
    let mut scene = battle(&["Unit|flags 2"], &["Foe", "Winner|right|flags 9"]);
    scene.game.taken_by[Middle] = Some(Me);
    assert_eq!(
        (scene.end_battle().game.outcome(), scene.actions()),
        (Some(Outcome::Won(Me)), vec![])
    );
}

/// The left and right sectors require 2 flags, the middle one 3.
fn after_turn(turn: u8, taken: [Option<Player>; 3]) -> Option<Outcome> {
    let mut scene = Scene::laid_out(SECTORS, &["Card|deck"], &["Foe|deck"]);
    scene.game.turn = turn;
    scene.game.taken_by.0 = taken;
    scene.game.then([Task::EndTurn]);
    scene.game.advance();
    scene.game.outcome()
}

#[test]
fn from_turn_4_the_higher_requirement_wins() {
    assert_eq!(after_turn(3, [Some(Me), None, None]), None);
    assert_eq!(after_turn(4, [Some(Me), None, None]), Some(Outcome::Won(Me)));
    assert_eq!(after_turn(4, [Some(Me), Some(Enemy), None]), Some(Outcome::Won(Enemy)));
    assert_eq!(after_turn(7, [Some(Enemy), Some(Me), None]), Some(Outcome::Won(Me)));
}

#[test]
fn level_games_play_on_and_are_drawn_after_turn_12() {
    for taken in [[None; 3], [Some(Me), None, Some(Enemy)]] {
        assert_eq!(
            [4, 11, 12].map(|turn| after_turn(turn, taken)),
            [None, None, Some(Outcome::Draw)]
        );
    }
}
