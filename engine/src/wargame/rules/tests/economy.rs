use super::scene::*;

#[test]
fn example_cruise_missiles_cannot_be_finished_before_turn_three_and_are_then_built_at_once() {
    let mut game = scene("");
    for _ in 0..2 {
        game.orders(RUSSIA, "Research Cruise Missiles.");
        game.refuses(RUSSIA, "Research Cruise Missiles", "one research point in a turn");
        game.refuses(
            RUSSIA,
            "Build 1 cruise missile in Moscow",
            "need the technology Cruise Missiles",
        );
        game.refuses(RUSSIA, "Research Ballistic Missiles", "requires Cruise Missiles");
        game.end_orders();
    }
    game.orders(
        RUSSIA,
        "Research Cruise Missiles, Ballistic Missiles. Build 2 cruise missiles in Moscow.",
    );
    assert_eq!(
        (game.turn, game.army(RUSSIA, "Moscow").as_str()),
        (3, "2 Cruise Missiles")
    );
    // The points that were not used in the first two turns are gone.
    game.refuses(RUSSIA, "Research Sonar", "no research point is left");
}

#[test]
fn units_cost_their_price_and_come_from_a_centre_with_production_to_spare() {
    let mut game = scene("Give Cruise Missiles to Russia. Add 1 tank of Germany to St. Petersburg.");
    game.refuses(RUSSIA, "Build 1 tank in Livonia", "does not control Livonia");
    game.refuses(RUSSIA, "Build 1 tank in St. Petersburg", "hostile units of Germany");
    game.refuses(RUSSIA, "Build 1 destroyer in Moscow", "placed in a sea");
    game.refuses(
        RUSSIA,
        "Build 1 destroyer in Black Sea",
        "none is in or beside Black Sea",
    );
    game.refuses(
        RUSSIA,
        "Build 6 bombers in Moscow",
        "it costs 6 population and 24 steel, and there is 20 steel left",
    );
    game.refuses(RUSSIA, "Build 4 infantry in Moscow", "3 units more can be produced");
    game.orders(
        RUSSIA,
        "Build 1 infantry in Moscow. Build 1 tank, 2 cruise missiles in Sevastapol.",
    );
    assert_eq!(
        [game.has(RUSSIA, Population), game.has(RUSSIA, Steel)],
        [20 - 2 - 1, 20 - 2 - 2]
    );
    game.refuses(RUSSIA, "Build 1 artillery in Moscow", "0 units more");
}

#[test]
fn escort_carriers_lower_the_price_and_disbanding_returns_the_population() {
    let mut game = scene("Add 1 infantry of Russia to Armenia. Add 1 infantry of Russia to Sevastapol.");
    game.orders(RUSSIA, "Build 1 carrier in Barents Sea.");
    game.correct("Give Escort Carriers to Russia.").unwrap();
    game.end_orders();
    game.orders(RUSSIA, "Build 1 carrier in Barents Sea.");
    assert_eq!(
        [game.has(RUSSIA, Population), game.has(RUSSIA, Steel)],
        [20 - 2 - 2, 20 - 4 + 2 - 2]
    );
    game.refuses(RUSSIA, "Disband 1 infantry in Armenia", "neither a production centre");
    game.orders(
        RUSSIA,
        "Disband 1 infantry in Sevastapol. Disband 1 carrier in Barents Sea.",
    );
    assert_eq!(game.has(RUSSIA, Population), 20);
}

#[test]
fn resources_and_finished_technologies_are_traded_but_not_population() {
    let mut game = scene("Give Sonar to Russia. Give Anti-Submarine Projector to Russia.");
    game.refuses(RUSSIA, "Give 2 population to Germany", "cannot be traded");
    game.refuses(RUSSIA, "Give 1 research point to Germany", "cannot be traded");
    game.refuses(RUSSIA, "Give 9 oil to Germany", "has 5 oil left");
    game.refuses(RUSSIA, "Give HEAT to Germany", "has not finished");
    game.orders(RUSSIA, "Give Anti-Submarine Projector to Germany");
    let refusal = game.lines().pop().unwrap();
    assert!(refusal.text.contains("cannot accept it without Sonar"));
    assert_eq!(refusal.secret_to, Some(vec![RUSSIA, GERMANY]));
    assert!(!game.knows(GERMANY, "Anti-Submarine Projector"));
    game.orders(RUSSIA, "Give 3 steel, Anti-Submarine Projector and Sonar to Germany.");
    assert_eq!([game.has(RUSSIA, Steel), game.has(GERMANY, Steel)], [17, 23]);
    assert!(game.knows(GERMANY, "Anti-Submarine Projector") && game.knows(RUSSIA, "Sonar"));
    assert!(
        game.lines()
            .iter()
            .all(|line| line.secret_to == Some(vec![RUSSIA, GERMANY]))
    );
}

#[test]
fn income_food_development_goals_and_uranium_make_up_the_score() {
    let mut game = scene("Give Synthetic Oils to Russia. Give Nuclear Power to Russia. Set Russia's uranium to 11.");
    game.orders(RUSSIA, "Develop.");
    game.refuses(RUSSIA, "Develop", "only once");
    game.end_orders();
    let points = |game: &Game| game.nation(RUSSIA).victory_points;
    assert_eq!(
        [Steel, Oil, Food].map(|resource| game.has(RUSSIA, resource)),
        [20 - 3 + 2, 5 - 1 + 1 + 1, 0]
    );
    assert_eq!(points(&game), 1);
    game.end_orders();
    assert_eq!(points(&game), 1 - 2);
    // Livonia gives its food only from the start of the next turn.
    game.correct("Give Livonia to Russia").unwrap();
    game.end_orders();
    assert_eq!(points(&game), -1 - 2 + 1);
    game.end_orders();
    assert_eq!(points(&game), -2 + 1 + 5 + 2);
    assert_eq!(game.ending.unwrap().winner, Some(RUSSIA));
}
