use super::scene::*;
use crate::{
    run::Chance,
    tests::random_play::assert_agrees,
    wargame::{Battle, read_force},
};

/// Russia has marched from Livonia into Prussia, and the orders are over.
fn invasion(attackers: &str, defenders: &str, more: &str) -> Game<'static> {
    let mut game = scene(&format!(
        "Add {attackers} of Russia to Livonia. Add {defenders} of Germany to Prussia. {more}"
    ));
    game.orders(RUSSIA, "All units in Livonia move to Prussia.");
    game.end_orders();
    game
}

fn both_fire(game: &mut Game) {
    game.fire_at(RUSSIA, GERMANY);
    game.fire_at(GERMANY, RUSSIA);
}

#[test]
fn example_a_unit_that_hits_on_five_hits_on_a_five_or_a_six_and_both_sides_fire_at_once() {
    let mut game = invasion("3 artillery", "2 artillery", "");
    both_fire(&mut game);
    game.roll(RUSSIA, "3 dice at 5+", "4 5 6");
    game.roll(GERMANY, "2 dice at 5+", "4, 5");
    assert_eq!(
        [game.army(RUSSIA, "Prussia"), game.army(GERMANY, "Prussia")],
        ["2 Artillery", ""]
    );
    assert_eq!((game.turn, game.holder("Prussia")), (2, Some(RUSSIA)));
}

#[test]
fn the_side_that_is_hit_chooses_its_losses_and_plain_hits_spare_aircraft() {
    let mut game = invasion("2 tanks, 1 bomber", "1 infantry, 2 tanks, 1 fighter", "");
    both_fire(&mut game);
    game.refuses(
        RUSSIA,
        "6 6",
        "that is 2 dice, and these are needed: 1 die at 3+, then 2 dice at 4+",
    );
    game.refuses(RUSSIA, "6 7 1", "“7” is not a face");
    game.roll(RUSSIA, "1 die at 3+, then 2 dice at 4+", "331");
    game.roll(GERMANY, "2 dice at 4+, then 1 die at 6+", "115");
    game.roll(GERMANY, "1 die at 5+", "5");
    assert_eq!(game.actions().len(), 3);
    game.loses(GERMANY, "Tank");
    assert_eq!(
        [game.army(RUSSIA, "Prussia"), game.army(GERMANY, "Prussia")],
        ["2 Tanks", "1 Infantry, 1 Tank and 1 Fighter"]
    );
}

#[test]
fn heat_fires_once_at_tanks_and_radar_helps_anti_aircraft_guns() {
    let mut game = invasion(
        "2 tanks, 1 infantry, 1 fighter",
        "2 infantry, 1 AA gun, 1 RADAR",
        "Give HEAT to Germany.",
    );
    both_fire(&mut game);
    game.roll(GERMANY, "2 dice at 5+", "5 4");
    game.roll(RUSSIA, "1 die at 4+, then 1 die at 6+", "1 1");
    game.roll(GERMANY, "2 dice at 6+", "1 1");
    game.roll(GERMANY, "1 die at 4+", "4");
    assert_eq!(game.army(RUSSIA, "Prussia"), "1 Infantry and 1 Tank");
    both_fire(&mut game);
    game.roll(RUSSIA, "1 die at 4+, then 1 die at 6+", "1 1");
}

#[test]
fn units_that_moved_retreat_the_way_they_came_and_others_to_any_safe_neighbour() {
    let mut game = invasion("1 tank", "1 tank", "Add 1 infantry of Turkey to Livonia.");
    let is_retreat = |action: &Action| matches!(action, Action::Retreat(_));
    assert!(
        !game.actions().iter().any(is_retreat),
        "there is no retreat before a round is fired"
    );
    both_fire(&mut game);
    game.roll(RUSSIA, "1 die at 4+", "1");
    game.roll(GERMANY, "1 die at 4+", "1");
    assert!(!game.actions().iter().any(is_retreat), "hostile units bar the way back");
    let mut with_the_way_clear = game.clone();
    with_the_way_clear
        .correct("Remove 1 infantry of Turkey from Livonia")
        .unwrap();
    with_the_way_clear.take(RUSSIA, Action::Retreat(None));
    assert_eq!(with_the_way_clear.army(RUSSIA, "Livonia"), "1 Tank");
    game.fire_at(RUSSIA, GERMANY);
    let berlin = Action::Retreat(Some(game.space("Berlin")));
    assert_eq!(
        game.actions().into_iter().filter(is_retreat).collect::<Vec<_>>(),
        [berlin]
    );
    game.take(GERMANY, berlin);
    assert_eq!(
        (game.army(GERMANY, "Berlin").as_str(), game.holder("Prussia")),
        ("1 Tank", Some(RUSSIA))
    );
}

#[test]
fn if_all_hold_fire_the_armies_stay_but_one_that_is_fired_at_fires_back() {
    let mut game = invasion("1 tank", "1 tank", "");
    game.take(RUSSIA, Action::HoldFire);
    game.take(GERMANY, Action::HoldFire);
    assert_eq!((game.turn, game.holder("Prussia")), (2, Some(GERMANY)));
    game.end_orders();
    game.fire_at(RUSSIA, GERMANY);
    game.take(GERMANY, Action::HoldFire);
    game.roll(RUSSIA, "1 die at 4+", "1");
    game.roll(GERMANY, "1 die at 4+", "4");
    assert_eq!(game.army(RUSSIA, "Prussia"), "");
}

#[test]
fn lone_aircraft_must_retreat_and_missiles_are_lost_with_their_territory() {
    let game = invasion("1 infantry", "1 bomber, 1 ballistic missile", "");
    assert_eq!(
        [game.army(GERMANY, "Prussia"), game.army(GERMANY, "Berlin")],
        ["", "1 Bomber"]
    );
    assert_eq!(game.holder("Prussia"), Some(RUSSIA));
}

#[test]
fn in_a_battle_of_three_each_fires_at_one_enemy_and_no_choice_is_told_before_all_are_made() {
    let mut game = invasion("2 tanks", "2 tanks", "Add 2 tanks of Turkey to Prussia.");
    game.lines();
    game.fire_at(RUSSIA, GERMANY);
    game.fire_at(GERMANY, TURKEY);
    assert!(game.lines().is_empty());
    game.fire_at(TURKEY, GERMANY);
    game.roll(RUSSIA, "2 dice at 4+", "4 1");
    game.roll(GERMANY, "2 dice at 4+", "4 1");
    game.roll(TURKEY, "2 dice at 4+", "4 1");
    assert_eq!(
        [RUSSIA, GERMANY, TURKEY].map(|state| game.army(state, "Prussia")),
        ["2 Tanks", "", "1 Tank"]
    );
    game.fire_at(RUSSIA, TURKEY);
}

#[test]
fn one_battleship_bombards_for_each_unit_that_lands() {
    let mut game =
        scene("Add 3 battleships, 1 transport, 2 infantry of Russia to North Sea. Add 3 infantry of Germany to Kiel.");
    game.orders(RUSSIA, "2 infantry in North Sea land in Kiel.");
    game.end_orders();
    both_fire(&mut game);
    game.roll(RUSSIA, "2 dice at 3+", "3 2");
    game.roll(RUSSIA, "2 dice at 6+", "1 1");
    game.roll(GERMANY, "2 dice at 6+", "1 1");
    game.take(RUSSIA, Action::Retreat(None));
    assert_eq!(
        game.army(RUSSIA, "North Sea"),
        "2 Infantry, 3 Battleships and 1 Transport"
    );
}

fn sea_battle(attackers: &str, defenders: &str, more: &str) -> Game<'static> {
    let mut game = scene(&format!(
        "Add {attackers} of Russia to Norwegian Sea. Add {defenders} of Germany to North Sea. {more}"
    ));
    game.orders(RUSSIA, "All units in Norwegian Sea move to North Sea.");
    game.end_orders();
    game
}

#[test]
fn a_sturdy_ship_takes_two_hits_in_one_round_and_its_cargo_goes_down_with_it() {
    let mut game = sea_battle("2 destroyers", "1 carrier, 2 fighters", "");
    for faces in ["5 1", "1 6", "5 5"] {
        assert_eq!(game.army(GERMANY, "North Sea"), "2 Fighters and 1 Carrier");
        both_fire(&mut game);
        game.roll(RUSSIA, "2 dice at 5+", faces);
    }
    assert_eq!(game.army(GERMANY, "North Sea"), "");
    let mut hopeless = sea_battle("1 destroyer", "1 carrier", "");
    both_fire(&mut hopeless);
    assert_eq!(hopeless.turn, 2);
}

#[test]
fn a_destroyer_may_aim_at_aircraft_instead() {
    let mut game = sea_battle("1 destroyer", "1 carrier, 1 fighter", "");
    game.take(
        RUSSIA,
        Action::Fire {
            at: GERMANY,
            at_aircraft: true,
        },
    );
    game.fire_at(GERMANY, RUSSIA);
    game.roll(RUSSIA, "1 die at 5+", "5");
    assert_eq!(game.army(GERMANY, "North Sea"), "1 Carrier");
}

#[test]
fn a_sunk_submarine_returns_on_four_or_on_five_against_sonar_but_not_from_the_projector() {
    for (technology, needed) in [("Note: none", "1 die at 4+"), ("Give Sonar to Germany", "1 die at 5+")] {
        let mut game = sea_battle("1 sub", "1 destroyer", technology);
        both_fire(&mut game);
        game.roll(RUSSIA, "1 die at 5+", "1");
        game.roll(GERMANY, "1 die at 5+", "6");
        game.roll(RUSSIA, needed, "5");
        assert_eq!(game.army(RUSSIA, "Norwegian Sea"), "1 Submarine");
    }
    let mut game = sea_battle("1 sub", "1 destroyer", "Give Anti-Submarine Projector to Germany");
    both_fire(&mut game);
    game.roll(GERMANY, "1 die at 5+", "5");
    assert_eq!((game.turn, game.nation(RUSSIA).pieces.len()), (2, 0));
}

/// Plays many fights with Muster's dice, and counts those that leave only Russia, only Germany, and neither in a space.
pub fn tally(start: &Game, space: &str, begin: impl Fn(&mut Game)) -> [u32; 3] {
    let setup = setup(EUROPE, 3, false);
    let space = start.space(space);
    let mut counts = [0; 3];
    for number in 0..FIGHTS {
        let mut game = Game {
            setup: &setup,
            log: None,
            random: Chance::of_game(9, number.into()).stream(),
            ..start.clone()
        };
        begin(&mut game);
        while !game.is_taking_orders() {
            let actions = game.actions();
            game.apply(if actions.contains(&Action::UsualLosses) {
                Action::UsualLosses
            } else {
                actions[0]
            });
        }
        match [RUSSIA, GERMANY].map(|state| game.holds_field(state, space)) {
            [true, false] => counts[0] += 1,
            [false, true] => counts[1] += 1,
            [false, false] => counts[2] += 1,
            [true, true] => {}
        }
    }
    counts
}

pub const FIGHTS: u32 = 4_000;

pub fn exact_odds(attackers: &str, defenders: &str) -> [f64; 3] {
    let [attackers, defenders] = [attackers, defenders].map(|list| read_force(pool(), "", list).unwrap());
    let odds = Battle::new(attackers, defenders).odds(pool()).unwrap();
    [odds.attacker, odds.defender, odds.both_destroyed]
}

#[test]
fn battles_fought_to_the_end_agree_with_the_exact_odds() {
    let on_land = |attackers: &'static str, defenders: &'static str| {
        (
            invasion(attackers, defenders, ""),
            "Prussia",
            exact_odds(attackers, defenders),
        )
    };
    let at_sea = |attackers: &'static str, defenders: &'static str| {
        (
            sea_battle(attackers, defenders, ""),
            "North Sea",
            exact_odds(attackers, defenders),
        )
    };
    for (start, space, chances) in [
        // The first two were worked out with exact fractions, apart from Muster.
        (
            invasion("1 tank", "1 infantry", ""),
            "Prussia",
            [5.0 / 7.0, 1.0 / 7.0, 1.0 / 7.0],
        ),
        (
            invasion("3 infantry, 2 tanks", "4 infantry, 2 artillery", ""),
            "Prussia",
            [0.484_954_860, 0.479_565_353, 0.035_479_786],
        ),
        (
            invasion("3 tanks", "5 infantry", "Give HEAT to Germany"),
            "Prussia",
            exact_odds("3 tanks", "5 infantry, HEAT"),
        ),
        on_land(
            "2 infantry, 1 tank, 2 bombers, 1 fighter",
            "3 artillery, 2 AA guns, 1 RADAR, 1 fighter",
        ),
        at_sea(
            "2 battleships, 1 destroyer",
            "3 submarines, 2 destroyers, 1 transport, 2 infantry",
        ),
        at_sea(
            "1 carrier, 2 bombers, 1 fighter, 2 destroyers",
            "1 battleship, 3 destroyers, 1 carrier, 2 fighters",
        ),
    ] {
        for (count, chance) in tally(&start, space, |_| {}).into_iter().zip(chances) {
            assert_agrees(count, FIGHTS, chance);
        }
    }
}

#[test]
fn a_permission_to_pass_does_not_save_a_territory_that_is_lost_in_battle() {
    let mut game = scene("Add 1 tank of Russia to Livonia. Add 1 artillery of Germany to Prussia.");
    game.orders(RUSSIA, "1 tank in Livonia moves to Prussia.");
    game.orders(GERMANY, "Allow Russia to pass.");
    game.end_orders();
    both_fire(&mut game);
    game.write("6").unwrap();
    game.write("1").unwrap();
    assert_eq!(game.holder("Prussia"), Some(RUSSIA));
}

#[test]
fn a_state_whose_target_retreats_chooses_again() {
    let mut game = invasion("1 tank", "1 tank", "Add 1 tank of Turkey to Prussia.");
    both_fire(&mut game);
    game.fire_at(TURKEY, RUSSIA);
    for _ in 0..3 {
        game.write("1").unwrap();
    }
    game.fire_at(RUSSIA, GERMANY);
    game.take(GERMANY, Action::Retreat(Some(game.space("Berlin"))));
    game.fire_at(RUSSIA, TURKEY);
}

#[test]
fn aircraft_retreat_to_where_they_took_off() {
    let mut game = scene(
        "Add 1 tank of Russia to Livonia. Add 1 bomber of Russia to Moscow. Add 1 tank of Germany to Prussia. \
         Give Livonia to Russia.",
    );
    game.orders(RUSSIA, "1 bomber in Moscow moves to Prussia.");
    game.end_orders();
    assert_eq!(game.army(RUSSIA, "Moscow"), "1 Bomber");
}
