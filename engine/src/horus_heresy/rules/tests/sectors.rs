//! Cards that go to other sectors, and cards that lie there face up or face down.

use super::scene::*;

#[test]
fn a_moved_card_arrives_ready_and_without_its_bonuses() {
    let text = "BA: One of your units gets +2 armor this battle. Move it to another sector.";
    let mut scene = holding(text, &["Scout|locked"], &["Theirs"]);
    assert_eq!(scene.play("Order").resolve().actions(), [Sector(Middle), Sector(Right)]);
    scene.act(Sector(Right));
    assert_eq!((scene.at(Right), scene.position("Scout")), (vec!["Scout"], Ready));
    assert_eq!(scene.stat("Scout", Stat::Armor), 1);
    assert!(scene.game.view(Enemy).can_see(scene.card("Scout")));
}

#[test]
fn a_move_needs_another_open_sector() {
    let mut scene = holding("BA: Move one enemy unit to another sector.", &[], &["Theirs"]);
    scene.game.taken_by[Middle] = Some(Me);
    assert!(scene.can_play("Order"));
    scene.game.taken_by[Right] = Some(Enemy);
    assert!(!scene.can_play("Order"));
    scene.game.taken_by[Middle] = None;
    assert_eq!(scene.play("Order").resolve().at(Middle), ["Theirs"]);
}

#[test]
fn moving_the_defender_ends_the_attack() {
    let mut scene = battle(
        &["Gun|firepower 5"],
        &["Ghost|ability T: Move this unit to another sector."],
    );
    scene.shoot("Gun", "Ghost").play("Ghost").act(Sector(Middle)).resolve();
    assert_eq!((scene.at(Middle), scene.discarded()), (vec!["Ghost"], vec![]));
}

#[test]
fn ships_never_move() {
    let mine = ["Ship|type ship|fleet", "Foot"];
    let mut scene = holding(
        "BA: Move all of your units and ships to another sector.",
        &mine,
        &["Theirs"],
    );
    assert_eq!(scene.play("Order").resolve().act(Sector(Middle)).at(Middle), ["Foot"]);
}

#[test]
fn the_enemy_picks_the_sector_if_the_card_says_so() {
    let mut scene = holding(
        "BA: Move one enemy unit to another sector of your enemy's choice.",
        &[],
        &["Theirs"],
    );
    assert_eq!(scene.play("Order").resolve().game.to_act(), Some(Enemy));
}

#[test]
fn only_instead_keeps_a_move_from_being_a_destruction() {
    for (ending, flags) in [(" instead", 0), ("", 1)] {
        let ghost = format!("Ghost|ability R: When this unit is destroyed, move it to another sector{ending}.");
        let gun = "Gun|firepower 1|ability When an enemy unit is destroyed, gain 1 flag.";
        let mut scene = battle(&[gun], &[&ghost]);
        scene.shoot("Gun", "Ghost");
        if flags == 1 {
            scene.play("Gun");
        }
        scene.play("Ghost").act(Sector(Right)).settle();
        assert_eq!((scene.at(Right), scene.flags(Me)), (vec!["Ghost"], flags));
    }
}

#[test]
fn a_card_deployed_face_down_is_hidden_from_the_enemy() {
    let mut scene = holding(
        "BA: Deploy the top card of your deck face down to another sector.",
        &["Top|deck"],
        &["A"],
    );
    scene.play("Order").resolve().act(Sector(Middle));
    assert_eq!(scene.at(Middle), ["Top"]);
    assert_eq!(scene.names(scene.game.hidden_from(Enemy)), ["Top"]);
}

#[test]
fn a_command_card_can_deploy_itself() {
    let mut scene = holding("BA: Deploy this card to another sector.", &[], &["Theirs"]);
    scene.play("Order").resolve().act(Sector(Middle));
    assert_eq!((scene.at(Middle), scene.discarded()), (vec!["Order"], vec![]));
}

#[test]
fn you_may_choose_your_own_face_down_cards_but_never_the_enemys() {
    let mine = ["My up|middle", "My down|middle|face-down"];
    let theirs = ["Here", "Their up|right", "Their down|right|face-down"];
    let choices = |text| holding(text, &mine, &theirs).play("Order").choices().join(", ");
    assert_eq!(
        choices("BA: Destroy any unit at another sector."),
        "My down, My up, Their up"
    );
    assert_eq!(
        choices("BA: Destroy any face-up unit at another sector."),
        "My up, Their up"
    );
}

#[test]
fn all_at_another_sector_means_one_sector() {
    let theirs = ["A|middle", "B|middle", "C|right"];
    let mut scene = holding("BA: Destroy all enemy units at another sector.", &[], &theirs);
    assert_eq!(
        scene.play("Order").resolve().act(Sector(Middle)).discarded(),
        ["A", "B", "Order"]
    );
    let mut scene = holding("BA: Destroy all enemy units at all other sectors.", &[], &theirs);
    assert_eq!(scene.play("Order").resolve().discarded(), ["A", "B", "C", "Order"]);
}

#[test]
fn turning_a_card_up_does_not_set_it_up() {
    let sleeper = "Sleeper|middle|face-down|ability When you set up your army, gain 1 flag.";
    let mut scene = holding(
        "BA: Turn one of your units at another sector face up.",
        &[sleeper],
        &["Theirs"],
    );
    scene.play("Order").resolve();
    assert!(scene.game.view(Enemy).can_see(scene.card("Sleeper")));
    assert!(scene.is_battle_action_of(Enemy) && scene.flags(Me) == 0);
}

#[test]
fn a_card_turned_face_down_is_out_of_the_enemys_reach() {
    let theirs = ["Gun|ability BA: Destroy one enemy unit at another sector."];
    let text = "BA: Turn one of your units at another sector face down.";
    assert!(holding(text, &["Scout|middle"], &theirs).pass().can_play("Gun"));
    assert!(
        !holding(text, &["Scout|middle"], &theirs)
            .play("Order")
            .resolve()
            .can_play("Gun")
    );
}

#[test]
fn the_enemys_face_down_cards_can_be_turned_up_without_being_described() {
    let theirs = [
        "A|middle|face-down",
        "B|middle|face-down|type asset",
        "C|right|face-down",
    ];
    let mut scene = holding("BA: Turn all enemy cards at another sector face up.", &[], &theirs);
    scene.play("Order").resolve().act(Sector(Middle));
    assert_eq!(scene.names(scene.game.face_down), ["C"]);
}

#[test]
fn abilities_do_not_see_what_happens_at_other_sectors() {
    let theirs = [
        "Far|middle|ability When this unit is destroyed, gain 1 flag.",
        "Near|ability When a unit is destroyed, gain 1 flag.",
    ];
    let mut scene = holding("BA: Destroy one enemy unit at another sector.", &[], &theirs);
    scene.play("Order").settle();
    assert_eq!((scene.at(Middle), scene.flags(Enemy)), (vec![], 0));
}

#[test]
fn a_kind_of_sector_is_a_keyword_of_its_card() {
    let forest = format!("{}|keywords Forest", SECTORS[0]);
    for (left, speed) in [(forest.as_str(), 2), (SECTORS[0], 0)] {
        let sectors = [left, SECTORS[1], &format!("{}|keywords Forest", SECTORS[2])];
        let scene = Scene::laid_out(sectors, &["Elk|ability +2 speed while at a forest sector."], &["A"]).fighting();
        assert_eq!(scene.stat("Elk", Stat::Speed), speed);
    }
}
