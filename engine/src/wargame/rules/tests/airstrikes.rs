use super::{
    battles::{FIGHTS, exact_odds, tally},
    scene::*,
};
use crate::tests::random_play::assert_agrees;

#[test]
fn defences_on_the_way_fire_first_and_the_striker_chooses_what_its_bombs_destroy() {
    let mut game = scene(
        "Add 2 bombers, 1 fighter, 1 cruise missile, 1 ballistic missile of Russia to Livonia.
        Add 1 AA gun, 1 fighter of Germany to Prussia. Add 2 infantry, 2 tanks of Germany to Berlin.",
    );
    game.orders(RUSSIA, "All units in Livonia strike Berlin via Prussia.");
    game.roll(GERMANY, "2 dice at 5+", "5 4");
    game.roll(RUSSIA, "1 die at 5+", "5");
    assert_eq!(
        game.actions().len(),
        4,
        "any raider but the ballistic missile may be lost"
    );
    game.loses(RUSSIA, "Bomber");
    game.roll(RUSSIA, "3 dice at 3+", "3 2 6");
    game.loses(RUSSIA, "Tank");
    game.loses(RUSSIA, "Infantry");
    assert_eq!(game.army(RUSSIA, "Livonia"), "1 Bomber and 1 Fighter");
    assert_eq!(
        [game.army(GERMANY, "Prussia"), game.army(GERMANY, "Berlin")],
        ["1 Anti-Aircraft Gun", "1 Infantry and 1 Tank"]
    );
    game.refuses(RUSSIA, "1 bomber in Livonia strikes Berlin", "only once in a turn");
}

#[test]
fn planes_reach_three_spaces_or_four_with_jets_and_missiles_two() {
    let mut game = scene(
        "Add 1 bomber, 1 fighter, 1 cruise missile of Russia to Moscow. Add 1 tank of Germany to Berlin. Add 1 tank of Germany to Kiel.
        Add 1 transport of Germany to Barents Sea.",
    );
    game.refuses(RUSSIA, "1 bomber in Moscow strikes Kiel", "out of range");
    game.refuses(RUSSIA, "1 cruise missile in Moscow strikes Berlin", "out of range");
    game.refuses(
        RUSSIA,
        "1 cruise missile in Moscow strikes Barents Sea",
        "cannot strike ships",
    );
    game.refuses(
        RUSSIA,
        "1 fighter in Moscow strikes Berlin",
        "needs a bomber or a missile",
    );
    game.refuses(
        RUSSIA,
        "1 bomber in Moscow strikes Berlin via Prussia",
        "Moscow does not border Prussia",
    );
    game.refuses(RUSSIA, "1 bomber in Moscow strikes Livonia", "no other state has units");
    game.clone().orders(RUSSIA, "1 bomber in Moscow strikes Berlin");
    game.correct("Give Jet Propulsion to Russia").unwrap();
    game.orders(RUSSIA, "1 bomber in Moscow strikes Kiel");
}

#[test]
fn a_set_of_airstrikes_costs_an_oil_for_every_five_planes_rounded_up() {
    let start =
        scene("Add 6 bombers of Russia to Livonia. Add 1 tank of Germany to Berlin. Add 1 tank of Germany to Prussia.");
    for (second, oil_left) in [(2, 4), (3, 3)] {
        let mut game = start.clone();
        game.orders(
            RUSSIA,
            &format!("3 bombers in Livonia strike Berlin. {second} bombers in Livonia strike Prussia."),
        );
        assert_eq!(game.has(RUSSIA, Oil), oil_left);
    }
}

#[test]
fn at_sea_destroyers_fire_on_four_bombers_hit_on_four_and_a_sturdy_ship_takes_two_bombs() {
    let mut game =
        scene("Add 3 bombers of Russia to St. Petersburg. Add 1 destroyer, 1 battleship of Germany to Barents Sea.");
    game.orders(RUSSIA, "3 bombers in St. Petersburg strike Barents Sea.");
    game.roll(GERMANY, "1 die at 4+", "3");
    game.roll(RUSSIA, "3 dice at 4+", "4 4 3");
    game.loses(RUSSIA, "Battleship");
    assert_eq!(game.army(GERMANY, "Barents Sea"), "1 Destroyer");
}

#[test]
fn a_warhead_destroys_everything_if_its_bomber_gets_through() {
    let mut start = scene(
        "Give Nuclear Warheads to Russia. Set Russia's uranium to 17. Add 1 bomber of Russia to Livonia.
        Add 9 tanks, 1 fighter of Germany to Prussia. Add 1 infantry of Turkey to Prussia.",
    );
    let strike = "1 bomber in Livonia strikes Prussia with a warhead against Germany";
    start.refuses(RUSSIA, strike, "takes a bomber and a warhead");
    start.orders(RUSSIA, "Build 1 warhead.");
    start.orders(RUSSIA, strike);
    for (face, left) in [("4", ["", ""]), ("5", ["9 Tanks and 1 Fighter", "1 Infantry"])] {
        let mut game = start.clone();
        game.roll(GERMANY, "1 die at 5+", face);
        assert_eq!([GERMANY, TURKEY].map(|state| game.army(state, "Prussia")), left);
        assert_eq!((game.nation(RUSSIA).warheads, game.has(RUSSIA, Uranium)), (0, 1));
    }
}

#[test]
fn airstrikes_agree_with_the_exact_odds() {
    let raiders = "4 bombers, 1 fighter, 1 cruise missile";
    let defenders = "1 tank, 1 AA gun, 1 RADAR, 2 fighters";
    let start = scene(&format!(
        "Add {raiders} of Russia to Livonia. Add {defenders} of Germany to Prussia."
    ));
    let counts = tally(&start, "Prussia", |game| {
        game.orders(RUSSIA, "All units in Livonia strike Prussia")
    });
    assert_agrees(counts[1], FIGHTS, exact_odds(raiders, defenders)[1]);
}

#[test]
fn on_a_map_of_the_world_planes_reach_two_spaces_and_missiles_one() {
    let setup = setup(&format!("scale = \"world\"\n{EUROPE}"), 3, true);
    let mut game = Game::new(&setup, crate::run::Chance::of_game(0, 0).stream(), None);
    game.correct(
        "Add 1 bomber, 1 cruise missile of Russia to Moscow. Add 1 tank of Germany to Livonia.
        Add 1 tank of Germany to Prussia. Add 1 tank of Germany to Berlin.",
    )
    .unwrap();
    game.refuses(RUSSIA, "1 bomber in Moscow strikes Berlin", "out of range");
    game.refuses(RUSSIA, "1 cruise missile in Moscow strikes Prussia", "out of range");
    game.clone().orders(RUSSIA, "1 bomber in Moscow strikes Prussia");
    game.orders(RUSSIA, "1 cruise missile in Moscow strikes Livonia");
}
