//! The boxes for orders and corrections, with examples that use the scenario's own names.

use crate::{
    map_game::{SpaceId, Writing},
    wargame::{orders::StateId, rules::Game},
};

/// Names to use in the examples for one state.
struct Cast<'g> {
    home: &'g str,
    neighbour: &'g str,
    sea: &'g str,
    other_sea: &'g str,
    state: &'g str,
    other_state: &'g str,
}

impl<'g> Cast<'g> {
    fn of(game: &Game<'g>, state: StateId) -> Self {
        let geography = game.geography();
        let production = |&space: &SpaceId| {
            game.setup
                .scenario
                .territory(space)
                .map(|territory| territory.production)
        };
        let home = game.territories_of(state).max_by_key(production).unwrap_or(0);
        let beside =
            |space: SpaceId, is_sea: bool| geography.neighbours(space).find(|&next| game.is_sea(next) == is_sea);
        let sea = beside(home, true).or(geography.all().find(|&space| game.is_sea(space)));
        let name = |space: Option<SpaceId>, instead| space.map_or(instead, |space| game.space_name(space));
        Self {
            home: game.space_name(home),
            neighbour: name(beside(home, false), "Livonia"),
            sea: name(sea, "North Sea"),
            other_sea: name(sea.and_then(|sea| beside(sea, true)), "Norwegian Sea"),
            state: game.state_name(state),
            other_state: game.state_name((state + 1) % game.states().end),
        }
    }
}

pub fn orders(game: &Game, state: StateId) -> Writing {
    let Cast {
        home,
        neighbour,
        sea,
        other_sea,
        other_state,
        ..
    } = Cast::of(game, state);
    Writing {
        label: "Written orders",
        button: "Carry out",
        examples: vec![
            format!("2 infantry, 1 artillery in {home} move to {neighbour}."),
            format!("All units in {sea} move to {other_sea}."),
            format!("2 infantry in {home} board transports in {sea}."),
            format!("2 infantry in {sea} land in {home}."),
            format!("1 bomber, 1 fighter in {home} strike {other_sea} via {sea}."),
            format!("2 destroyers in {sea} form Battle Group A."),
            format!("Build 1 tank, 1 infantry in {home}."),
            format!("Disband 1 infantry in {home}."),
            "Research Sonar, Fission.".to_owned(),
            "Develop.".to_owned(),
            format!("Give 2 steel, HEAT, {neighbour} to {other_state}."),
            format!("Allow {other_state} to pass."),
            format!("Forbid {other_state} to pass."),
            format!("Claim {neighbour}."),
            "End turn.".to_owned(),
        ],
    }
}

pub fn corrections(game: &Game) -> Writing {
    let Cast {
        home,
        neighbour,
        state,
        other_state,
        ..
    } = Cast::of(game, 0);
    Writing {
        label: "Corrections",
        button: "Correct",
        examples: vec![
            format!("Set {state}'s oil to 5."),
            format!("Set {state}'s victory points to 12."),
            format!("Add 2 tanks of {state} to {home}."),
            format!("Remove 1 infantry of {state} from {home}."),
            format!("Move 1 fighter of {state} from {home} to {neighbour}."),
            format!("Give {neighbour} to {other_state}."),
            format!("Give {neighbour} to nobody."),
            format!("Give Sonar to {state}."),
            format!("Set {state}'s Sonar to 2."),
            format!("Reopen {state}'s turn."),
            "Set the last turn to 10.".to_owned(),
            "Note: anything for the log.".to_owned(),
        ],
    }
}
