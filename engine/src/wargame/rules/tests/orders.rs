use super::scene::*;

#[test]
fn example_a_set_of_land_orders_costs_one_oil() {
    let mut game = scene(
        "Add 4 infantry, 1 tank of Russia to Moscow. Add 2 tanks of Russia to St. Petersburg.
        Add 1 transport of Russia to Barents Sea. Add 1 artillery, 1 fighter of Russia to Sevastapol.",
    );
    game.orders(
        RUSSIA,
        "3 infantry, 1 tank in Moscow move to Livonia.
        2 tanks in St. Petersburg board transports in Barents Sea.
        All units in Sevastapol move to Armenia.",
    );
    assert_eq!(
        ["Moscow", "Livonia", "Barents Sea", "Armenia"].map(|space| game.army(RUSSIA, space)),
        [
            "1 Infantry",
            "3 Infantry and 1 Tank",
            "2 Tanks and 1 Transport",
            "1 Artillery and 1 Fighter"
        ]
    );
    assert_eq!((game.has(RUSSIA, Oil), game.holder("Livonia")), (4, Some(RUSSIA)));
    game.orders(RUSSIA, "1 infantry in Moscow moves to Sevastapol");
    assert_eq!(game.has(RUSSIA, Oil), 3);
}

#[test]
fn example_a_set_of_sea_orders_costs_one_oil_and_goes_any_distance() {
    let mut game = scene(
        "Add 4 destroyers, 1 battleship, 1 submarine of Russia to North Sea.
        Add 1 transport, 2 infantry of Russia to Barents Sea.",
    );
    game.orders(RUSSIA, "1 destroyer, 1 sub in North Sea form Battle Group A.");
    game.orders(
        RUSSIA,
        "3 Destroyers, 1 Battleship in North Sea move to Western Medditerranean.
        All units in Barents Sea move to Norwegian Sea.
        Battle Group A in North Sea moves to Gulf of Lyon.",
    );
    assert_eq!(
        ["Western Medditerranean", "Norwegian Sea", "Gulf of Lyon", "North Sea"].map(|space| game.army(RUSSIA, space)),
        [
            "3 Destroyers and 1 Battleship",
            "2 Infantry and 1 Transport",
            "1 Destroyer and 1 Submarine",
            ""
        ]
    );
    assert_eq!(game.has(RUSSIA, Oil), 4);
}

#[test]
fn land_and_sea_orders_each_cost_an_oil_and_are_refused_without_it() {
    let mut game = scene(
        "Add 2 tanks of Russia to Moscow. Add 1 sub of Russia to Black Sea. Add 1 sub of Russia to Atlantic. Set Russia's oil to 2.",
    );
    game.orders(
        RUSSIA,
        "1 tank in Moscow moves to Livonia. 1 sub in Atlantic moves to North Sea.",
    );
    assert_eq!(game.has(RUSSIA, Oil), 0);
    game.refuses(RUSSIA, "1 tank in Moscow moves to Livonia", "Russia has 0 oil left");
    assert!(
        !game
            .actions()
            .iter()
            .any(|action| matches!(action, Action::Move { .. }))
    );
}

#[test]
fn orders_may_be_typed_in_many_ways() {
    let start = scene("Add 3 infantry, 1 tank of Russia to St. Petersburg.");
    for text in [
        "3 infantry, 1 tank in St. Petersburg move to Livonia.",
        "\u{feff}THREE INFANTRY AND A TANK IN ST PETERSBURG MOVE TO LIVONIA\r\n\r\n",
        "1) 3x infantry in st. petersburg go to Livonia;\r2. 1 tank at St.Petersburg → moves to Livonia",
        "- Move 2 infantry,\u{a0}1 tank, and 1 infantry from St. Petersburg to Livonia",
        "• All infantry in St. Petersburg move to Livonia. All tanks in St. Petersburg invade Livonia!",
    ] {
        let mut game = start.clone();
        game.orders(RUSSIA, text);
        assert_eq!(game.army(RUSSIA, "Livonia"), "3 Infantry and 1 Tank", "{text}");
    }
}

#[test]
fn each_fault_names_its_order_and_its_cause() {
    let game = scene("Add 2 infantry of Russia to Moscow. Add 1 destroyer of Russia to Barents Sea.");
    for (text, cause) in [
        (
            "2 infantry in Moscow move to Berlin",
            "Moscow does not border Berlin; it borders Livonia, Sevastapol and St. Petersburg",
        ),
        (
            "3 infantry in Moscow move to Livonia",
            "Russia has 2 Infantry in Moscow",
        ),
        (
            "2 infantry in Moskow move to Livonia",
            "no space is called “moskow”; the nearest is Moscow",
        ),
        (
            "2 infantri in Moscow move to Livonia",
            "no unit is called “infantri”; the nearest is Infantry",
        ),
        ("infantry in Moscow move to Livonia", "say how many"),
        ("0 infantry in Moscow move to Livonia", "1 or more"),
        ("99999999999 infantry in Moscow move to Livonia", "9999 at most"),
        ("2 infantry in Moscow", "is missing at the end"),
        (
            "2 infantry in Moscow move to Livonia at dawn",
            "“at dawn” is not understood",
        ),
        ("2 infantry in Moscow move to Moscow", "there already"),
        (
            "1 destroyer in Barents Sea moves to St. Petersburg",
            "ships cannot go on land",
        ),
        (
            "Battle Group B in Barents Sea moves to North Sea",
            "no such battle group",
        ),
        ("End turn. Develop.", "after the end of the turn"),
        (" . ", "nothing is written"),
    ] {
        game.refuses(RUSSIA, text, cause);
    }
    let faults = game
        .clone()
        .write("Develop.\nBuild 1 zeppelin in Moscow.\n\nResearch Magic.")
        .unwrap_err();
    assert!(
        faults[0].starts_with("Line 2, “Build 1 zeppelin in Moscow”") && faults[1].starts_with("Line 4, "),
        "{faults:?}"
    );
}

#[test]
fn a_land_unit_moves_once_in_a_turn_but_aircraft_cross_friendly_land_freely() {
    let mut game = scene("Add 1 tank, 1 bomber of Russia to St. Petersburg.");
    game.orders(RUSSIA, "All units in St. Petersburg move to Moscow.");
    game.refuses(RUSSIA, "1 tank in Moscow moves to Livonia", "moves only once in a turn");
    game.refuses(
        RUSSIA,
        "1 bomber in Moscow moves to Istanbul",
        "cross only friendly territories",
    );
    game.orders(RUSSIA, "1 bomber in Moscow moves to Armenia.");
    assert_eq!(
        (game.army(RUSSIA, "Armenia"), game.holder("Armenia")),
        ("1 Bomber".to_owned(), None)
    );
    game.end_orders();
    game.orders(RUSSIA, "1 tank in Moscow moves to Livonia");
}

#[test]
fn a_transport_carries_six_land_units_and_a_carrier_six_planes_with_two_cruise_missiles_as_one() {
    let mut game = scene(
        "Add 7 infantry, 6 fighters, 3 cruise missiles of Russia to St. Petersburg. Add 1 transport, 1 carrier of Russia to Barents Sea.",
    );
    game.refuses(
        RUSSIA,
        "7 infantry in St. Petersburg board transports in Barents Sea",
        "room for 6, and the units aboard would need room for 7",
    );
    game.refuses(
        RUSSIA,
        "5 fighters, 3 cruise missiles in St. Petersburg board carriers in Barents Sea",
        "need room for 7",
    );
    game.orders(
        RUSSIA,
        "6 infantry, 5 fighters, 2 cruise missiles in St. Petersburg move to Barents Sea.",
    );
    game.refuses(
        RUSSIA,
        "1 infantry in Barents Sea moves to North Sea",
        "only with their transports",
    );
    game.orders(RUSSIA, "1 transport in Barents Sea moves to North Sea.");
    assert_eq!(game.army(RUSSIA, "North Sea"), "6 Infantry and 1 Transport");
    game.refuses(
        RUSSIA,
        "6 infantry in North Sea land in Kiel",
        "moves only once in a turn",
    );
    game.end_orders();
    game.orders(RUSSIA, "6 infantry in North Sea land in Kiel.");
    assert_eq!(game.holder("Kiel"), Some(RUSSIA));
}

#[test]
fn ships_need_permission_to_pass_other_ships_and_canals_but_not_to_attack() {
    let mut game = scene("Add 2 subs of Russia to Black Sea. Add 1 destroyer of Germany to Atlantic.");
    game.refuses(
        RUSSIA,
        "1 sub in Black Sea moves to Aegean Sea",
        "canal in Istanbul, so Turkey must first write “Allow Russia to pass”",
    );
    game.orders(TURKEY, "Allow Russia to pass.");
    game.refuses(
        RUSSIA,
        "1 sub in Black Sea moves to North Sea",
        "ships of Germany are in Atlantic",
    );
    game.clone().orders(RUSSIA, "1 sub in Black Sea moves to Atlantic");
    game.orders(GERMANY, "Allow Russia to pass.");
    game.orders(RUSSIA, "1 sub in Black Sea moves to North Sea.");
    game.orders(TURKEY, "Forbid Russia to pass.");
    game.refuses(RUSSIA, "1 sub in Black Sea moves to Aegean Sea", "canal in Istanbul");
    game.correct("Give Istanbul to Russia").unwrap();
    game.orders(RUSSIA, "1 sub in Black Sea moves to Aegean Sea");
}

#[test]
fn a_guest_takes_a_territory_only_by_claiming_it_or_being_given_it() {
    let mut game = scene("Add 2 tanks of Russia to Livonia. Add 1 infantry of Germany to Prussia.");
    game.orders(GERMANY, "Allow Russia to pass.");
    game.refuses(GERMANY, "Give Prussia to Russia", "must have a unit in Prussia");
    game.orders(RUSSIA, "Allow Germany to pass. 2 tanks in Livonia move to Prussia.");
    game.refuses(RUSSIA, "Claim Prussia", "must give the territory itself");
    game.clone().orders(GERMANY, "Give Prussia to Russia");
    game.orders(GERMANY, "1 infantry in Prussia moves to Berlin.");
    game.end_orders();
    assert_eq!((game.turn, game.holder("Prussia")), (2, Some(GERMANY)));
    game.orders(RUSSIA, "Claim Prussia.");
    assert_eq!(game.holder("Prussia"), Some(RUSSIA));
}

#[test]
fn two_orders_do_not_take_ships_or_aircraft_past_what_stops_one() {
    let mut game = scene(
        "Add 1 destroyer of Russia to North Sea. Add 1 destroyer of Germany to Atlantic. Add 1 bomber of Russia to Moscow.",
    );
    game.orders(
        RUSSIA,
        "1 destroyer in North Sea moves to Atlantic. 1 bomber in Moscow moves to Livonia.",
    );
    game.refuses(RUSSIA, "1 destroyer in Atlantic moves to Gulf of Lyon.", "stop there");
    game.refuses(RUSSIA, "1 bomber in Livonia moves to Prussia.", "stop there");
}

#[test]
fn hostile_land_units_stop_a_centre_but_aircraft_alone_do_not() {
    let mut game = scene("Add 1 fighter of Germany to Moscow. Add 1 tank of Germany to St. Petersburg.");
    game.refuses(RUSSIA, "Build 1 tank in St. Petersburg.", "hostile units of Germany");
    game.orders(RUSSIA, "Build 1 tank in Moscow.");
    assert_eq!(game.army(RUSSIA, "Moscow"), "1 Tank");
}

#[test]
fn a_guest_is_offered_the_claim_as_a_choice() {
    let mut game = scene("Add 1 tank of Russia to Livonia.");
    game.orders(GERMANY, "Allow Russia to pass.");
    game.orders(RUSSIA, "1 tank in Livonia moves to Prussia.");
    game.take(RUSSIA, Action::Claim(game.space("Prussia")));
    assert_eq!(game.holder("Prussia"), Some(RUSSIA));
}
