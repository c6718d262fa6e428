use super::scene::*;

fn secret(game: &mut Game, faction: Faction, fits: impl Fn(&SecretOperation) -> bool) -> i32 {
    let card = game.setup.team(faction).operations.iter().position(fits).unwrap();
    game.player_mut(seat(faction)).operation = Some(card as u16);
    game.scores(seat(faction))[3]
}

#[test]
fn each_territory_of_interest_gives_five_for_a_first_class_territory_and_four_for_a_second() {
    for faction in [Reich, Uwc] {
        for (number, points) in [(1, 4), (2, 5), (3, 5), (5, 4), (6, 4), (7, 5)] {
            let mut game = scene(2, &[SecretOperations]);
            for holder in [faction, !faction] {
                game.put(eu(number), !holder, 0);
                game.put(eu(number), holder, 1);
                assert_eq!(
                    secret(&mut game, faction, |operation| operation.targets.contains(&eu(number))),
                    if holder == faction { points } else { 0 }
                );
            }
        }
    }
}

#[test]
fn border_guard_counts_territories_with_white_routes_and_world_police_units_abroad() {
    let mut game = scene(4, &[SecretOperations]);
    assert_eq!(
        secret(&mut game, Uwc, |operation| operation.objective
            == Objective::BorderGuard),
        5
    );
    game.act_as(Uwc);
    game.put(eu(2), Uwc, 2);
    game.cast(Mobilization, march(eu(2), america(6), 2));
    assert_eq!(
        [Objective::BorderGuard, Objective::WorldPolice]
            .map(|objective| secret(&mut game, Uwc, |operation| operation.objective == objective)),
        [4, 2]
    );
    let for_two = samples(2, &[SecretOperations], [0, 0]);
    assert_eq!(
        [Reich, Uwc].map(|faction| for_two.team(faction).operations.len()),
        [8, 7]
    );
}

#[test]
fn mastery_of_space_counts_units_in_orbit_and_dominion_three_territories_in_a_row() {
    let mut game = scene(4, &[SecretOperations]);
    game.put(orbit(2), Reich, 3);
    assert_eq!(
        secret(&mut game, Reich, |operation| operation.objective
            == Objective::MasteryOfSpace),
        5
    );
    for (number, points) in [(1, 0), (2, 0), (7, 0), (5, 4)] {
        game.occupy(eu(number), 1);
        assert_eq!(
            secret(&mut game, Reich, |operation| operation.objective == Objective::Dominion),
            points
        );
    }
}

#[test]
fn headquarters_score_whatever_the_war_and_the_reich_keeps_its_furthest_step() {
    let mut game = scene(2, &[]);
    for number in [4, 1, 2] {
        game.occupy(eu(number), 1);
    }
    game.put(eu(4), Uwc, 3);
    game.put(eu(2), Reich, 0);
    game.player_mut(seat(Uwc)).trophies = 8;
    // The practice meter gives the Reich 5 at step 3, and the UWC 3 at step 2.
    assert_eq!(
        [Reich, Uwc].map(|faction| game.scores(seat(faction))),
        [[6, 5, 0, 0], [6, 3, 2, 0]]
    );
    // Even on points and on continents, so the 4-point territory decides.
    assert_eq!(game.leader(), Some(Reich));
    game.player_mut(seat(Uwc)).trophies = 9;
    assert_eq!((game.points(), game.leader()), ([11, 12], Some(Uwc)));
}

#[test]
fn even_points_go_to_the_faction_with_more_continents() {
    let mut game = scene(6, &[]);
    // The UWC starts on 13 + 5 everywhere. Three trophies are 9 points to the Reich, and 1 to the UWC.
    for (continent, trophies) in [(0, 7), (1, 7), (2, 4)] {
        game.player_mut(seat(Reich).at(continent)).trophies = trophies;
    }
    assert_eq!((game.points(), game.leader()), ([54, 54], Some(Reich)));
}
