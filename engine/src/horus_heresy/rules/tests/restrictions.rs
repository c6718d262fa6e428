//! Bans, taxes, and choices that are the enemy's.

use super::scene::*;

#[test]
fn a_ban_on_tactics_binds_only_the_player_named() {
    let jammer = "Jammer|ability Your enemy cannot play tactics.\nT: Gain 1 flag.";
    let mut scene = holding("T: Gain 1 flag.", &["Mine"], &[jammer]);
    assert!(!scene.charge("Mine").can_play("Order"));
    assert!(scene.pass().can_play("Jammer"));
}

#[test]
fn a_ban_does_not_undo_what_has_been_played_and_ends_with_the_action() {
    let mine = [
        "Gun",
        "Aim|hand|command T: Any shooting unit gets +1 firepower.",
        "Spare|hand|command T: Gain 1 flag.",
    ];
    let theirs = ["Jammer|armor 5|ability T: No more tactics can be played during this BA."];
    let mut scene = battle(&mine, &theirs);
    assert!(
        !scene
            .shoot("Gun", "Jammer")
            .play("Aim")
            .play("Jammer")
            .can_play("Spare")
    );
    assert_eq!(scene.stat("Gun", Stat::Firepower), 1);
    assert!(scene.resolve().charge("Jammer").pass().can_play("Spare"));
}

#[test]
fn modifiers_and_events_can_be_banned() {
    let mine = ["Luck|ability M: +5 to your roll.", "Top|deck"];
    let mut scene = holding(
        "BA (4+): Gain 1 flag.",
        &mine,
        &["Jammer|ability Your enemy cannot play modifiers."],
    );
    assert!(scene.play("Order").is_battle_action_of(Enemy));
    let mut scene = holding(
        "E: Gain 5 flags.",
        &["Mine"],
        &["Jammer|ability Your enemy cannot play events."],
    );
    assert_eq!(scene.end_battle().game.taken_by[Left], None);
}

#[test]
fn a_card_that_cannot_rally_is_still_ready_after_the_battle() {
    let mut scene = holding(
        "BA: Rally one of your units.",
        &["Mine|locked"],
        &["Mire|ability Enemy units cannot rally."],
    );
    assert!(!scene.can_play("Order"));
    assert_eq!(scene.end_battle().position("Mine"), Ready);
}

#[test]
fn a_ban_beats_a_permission() {
    let theirs = [
        "Target|ability Your units may block regardless of speed.",
        "Guard|ability This unit cannot block.",
    ];
    assert_eq!(battle(&["Gun"], &theirs).shoot("Gun", "Target").choices(), NONE);
    let mut scene = holding(
        "BA: Shoot with one of your units.",
        &["Gun|ability This unit cannot shoot."],
        &["A"],
    );
    assert!(!scene.can_play("Order"));
    assert!(scene.pass().is_battle_action_of(Enemy));
}

#[test]
fn a_ban_can_hold_against_some_cards_only() {
    let theirs = ["Target", "Foot|speed 1|keywords Infantry", "Bike|speed 1"];
    let gun = "Gun|ability This unit cannot be blocked by infantry.";
    assert_eq!(battle(&[gun], &theirs).shoot("Gun", "Target").choices(), ["Bike"]);
}

#[test]
fn a_card_that_cannot_be_chosen_is_still_among_all() {
    let theirs = ["Shade|ability This unit cannot be targeted by enemy abilities."];
    assert!(!holding("BA: Destroy one enemy unit.", &[], &theirs).can_play("Order"));
    assert_eq!(
        holding("BA: Destroy all enemy units.", &[], &theirs)
            .play("Order")
            .resolve()
            .at(Left),
        NONE
    );
}

#[test]
fn a_card_that_cannot_be_destroyed_falls_only_in_a_withdrawal() {
    let mut scene = battle(
        &["Gun|firepower 9"],
        &["Rock|locked|ability This unit cannot be destroyed.", "Far|middle"],
    );
    assert_eq!(scene.shoot("Gun", "Rock").resolve().discarded(), NONE);
    assert_eq!(scene.act(Withdraw).discarded(), ["Rock"]);
}

const TOLL: &str = "Toll|type asset|ability Your enemy must discard 1 card to charge a unit.";

#[test]
fn a_tax_is_paid_first_once_for_each_taxing_card() {
    let mut scene = battle(&["Mine", "A|hand", "B|hand", "C|hand"], &[TOLL, TOLL]);
    assert_eq!(scene.charge("Mine").choose("A").position("Mine"), Ready);
    scene.choose("B");
    assert_eq!((scene.position("Mine"), scene.hand(Me)), (Charging, vec!["C"]));
}

#[test]
fn a_player_who_cannot_pay_every_tax_cannot_take_the_action() {
    let can_charge = |mine: &[&str], theirs: &[&str]| {
        let scene = battle(mine, theirs);
        scene.actions().contains(&Charge(scene.card("Mine")))
    };
    assert!(!can_charge(&["Mine"], &[TOLL]));
    assert!(can_charge(&["Mine", "A|hand"], &[TOLL]));
    assert!(!can_charge(&["Mine", "A|hand"], &[TOLL, TOLL]));
    for payment in ["lose 1 flag", "discard 1 card at random"] {
        let toll = format!("Toll|type asset|ability Your enemy must {payment} to charge a unit.");
        assert!(
            can_charge(&["Mine|flags 2", "A|hand", "B|hand"], &[&toll, &toll]),
            "{payment}"
        );
        assert!(!can_charge(&["Mine|flags 1", "A|hand"], &[&toll, &toll]), "{payment}");
    }
}

#[test]
fn an_effect_is_skipped_for_a_card_whose_tax_cannot_be_paid() {
    let mut scene = holding("BA: Charge all of your units.", &["A", "B", "Spare|hand"], &[TOLL]);
    scene.play("Order").resolve();
    assert_eq!((scene.game.charging.len(), scene.hand(Me)), (1, vec![]));
}

#[test]
fn no_tax_is_paid_for_an_effect_unless_all_can_be() {
    let mut scene = holding("BA: Charge all of your units.", &["Mine", "Spare|hand"], &[TOLL, TOLL]);
    scene.play("Order").resolve();
    assert_eq!((scene.position("Mine"), scene.hand(Me)), (Ready, vec!["Spare"]));
}

#[test]
fn a_tactic_cannot_pay_its_own_tax() {
    let toll = "Toll|ability Your enemy must discard 1 card to play a tactic.";
    assert!(
        !holding("T: Gain 1 flag.", &["Mine"], &[toll])
            .charge("Mine")
            .can_play("Order")
    );
    let mut scene = holding("T: Gain 1 flag.", &["Mine", "Spare|hand"], &[toll]);
    scene.charge("Mine").play("Order");
    assert_eq!((scene.flags(Me), scene.hand(Me)), (1, vec![]));
}

const THREAT: &str = "BA: Gain 3 flags unless your enemy discards 2 cards.";

#[test]
fn the_enemy_decides_on_an_unless_as_it_resolves() {
    for (option, flags, kept) in [(Accept, 0, 0), (Pass, 3, 2)] {
        let mut scene = holding(THREAT, &[], &["A|hand", "B|hand"]);
        assert_eq!(scene.play("Order").resolve().game.to_act(), Some(Enemy));
        scene.act(option);
        assert_eq!((scene.flags(Me), scene.hand(Enemy).len()), (flags, kept));
    }
}

#[test]
fn only_a_payment_in_full_averts_an_unless() {
    let mut scene = holding(THREAT, &[], &["A|hand"]);
    scene.play("Order").resolve();
    assert_eq!((scene.flags(Me), scene.hand(Enemy)), (3, vec!["A"]));
}

#[test]
fn the_enemy_may_do_the_same_with_their_own_cards() {
    let text = "BA: Rally one of your units. Your enemy may do the same.";
    let mut scene = holding(text, &["Mine|locked"], &["A|locked", "B|locked"]);
    assert_eq!(scene.play("Order").resolve().act(Accept).game.to_act(), Some(Enemy));
    scene.choose("B");
    assert_eq!(scene.names(scene.game.locked), ["A"]);
}

#[test]
fn you_is_whoever_plays_an_ability_that_either_player_may_use() {
    let well = "Well|type asset|ability BA Discard 1 card: Gain 2 flags. Either player may use this ability.";
    let mut scene = battle(&["Mine|hand"], &[well, "Theirs|hand"]);
    scene.play("Well").resolve();
    assert_eq!(
        (scene.flags(Me), scene.flags(Enemy), scene.discarded()),
        (2, 0, vec!["Mine"])
    );
}

#[test]
fn each_player_has_one_use_of_a_shared_tactic() {
    let mut scene = battle(
        &["Mine"],
        &["Well|type asset|ability T: Gain 1 flag. Either player may use this ability."],
    );
    assert!(!scene.charge("Mine").play("Well").play("Well").can_play("Well"));
    assert_eq!([scene.flags(Me), scene.flags(Enemy)], [1, 1]);
}
