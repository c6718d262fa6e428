//! A state's sheet, which only its team and the game master see.

use crate::{
    map_game::{Section, Sheet},
    wargame::{
        catalogue::{Kind, Technology, count_kinds},
        orders::StateId,
        rules::{Game, Nation},
        scenario::Goal,
    },
};
use muster_card_data::text::{capitalized, counted, listed};

pub fn sheet(game: &Game, state: StateId) -> Sheet {
    let nation = game.nation(state);
    let (income, research) = game.income(state);
    let mut held: Vec<String> = nation
        .stock
        .amounts()
        .map(|(resource, amount)| format!("{amount} {resource}"))
        .collect();
    held.push(counted(nation.research_points, "research point"));
    if nation.warheads > 0 {
        held.push(counted(nation.warheads, "warhead"));
    }
    let summary = held.join(", ");
    let resources = vec![
        format!("Now: {summary}."),
        format!("Each turn: {income}, and {}.", counted(research, "research point")),
        format!(
            "Food needed at the end of each turn: {}. Each one missing costs 2 Victory Points.",
            game.food_needed(state)
        ),
    ];
    let goals = game.setup.scenario.states[usize::from(state)].goals.iter();
    let mut points = vec![format!("So far: {}.", nation.victory_points)];
    points.extend(goals.map(|goal| goal_in_words(game, state, goal)));
    points.push("Develop, once a turn: 1 for 3 steel and 1 oil.".to_owned());
    let technologies = game.catalogue().technologies.iter().zip(0..);
    let section = |title, lines| Section { title, lines };
    Sheet {
        seat: state,
        title: game.state_name(state).to_owned(),
        sections: vec![
            section("Victory Points", points),
            section("Resources", resources),
            section(
                "Territories",
                game.territories_of(state)
                    .map(|space| game.space_name(space).to_owned())
                    .collect(),
            ),
            section("Units", units(game, state)),
            section("Permission to pass", permissions(game, state)),
            section(
                "Research",
                technologies
                    .map(|(technology, id)| research_in_words(game, nation, technology, id))
                    .collect(),
            ),
            section(
                "Prices",
                game.catalogue()
                    .kinds
                    .iter()
                    .map(|kind| price_in_words(game, nation, kind))
                    .collect(),
            ),
        ],
        summary,
    }
}

fn goal_in_words(game: &Game, state: StateId, goal: &Goal) -> String {
    let given = [(goal.each_turn, "each turn"), (goal.at_end, "at the end")]
        .into_iter()
        .filter(|(points, _)| *points != 0);
    let parts: Vec<String> = given.map(|(points, when)| format!("{points} {when}")).collect();
    let held = if game.controller(goal.territory) == Some(state) {
        " (held)"
    } else {
        ""
    };
    format!(
        "Control {}{held}: {}.",
        game.space_name(goal.territory),
        listed(&parts, "and")
    )
}

fn units(game: &Game, state: StateId) -> Vec<String> {
    let nation = game.nation(state);
    let mut lines = Vec::new();
    for space in game.geography().all().filter(|&space| game.is_present(state, space)) {
        lines.push(format!(
            "{}: {}.",
            game.space_name(space),
            game.catalogue().in_words(&game.counts(state, space))
        ));
    }
    for (name, group) in nation.groups.iter().zip(0..) {
        let members = || nation.pieces.iter().filter(|piece| piece.group == Some(group));
        if let Some(first) = members().next() {
            let units = game
                .catalogue()
                .in_words(&count_kinds(members().map(|piece| piece.kind)));
            lines.push(format!("{name}, in {}: {units}.", game.space_name(first.at)));
        }
    }
    lines
}

fn permissions(game: &Game, state: StateId) -> Vec<String> {
    let mut lines = Vec::new();
    for other in game.states().filter(|&other| other != state) {
        if !game.is_hostile(other, state) {
            lines.push(format!("We allow {} to pass.", game.state_name(other)));
        }
        if !game.is_hostile(state, other) {
            lines.push(format!("{} allows us to pass.", game.state_name(other)));
        }
    }
    lines
}

fn research_in_words(game: &Game, nation: &Nation, technology: &Technology, id: u8) -> String {
    let points = if nation.known.has(id) {
        technology.cost
    } else {
        nation.progress[usize::from(id)]
    };
    let boxes = "☑".repeat(points.into()) + &"☐".repeat((technology.cost - points).into());
    let needs = match game.catalogue().missing(technology.requires, nation.known) {
        missing if missing.is_empty() => missing,
        missing => format!(" It requires {missing}."),
    };
    format!("{} {boxes} {}{needs}", technology.name, technology.effect)
}

fn price_in_words(game: &Game, nation: &Nation, kind: &Kind) -> String {
    let mut parts = vec![kind.price(nation.known).to_string()];
    parts.extend(kind.unit.attack.map(|roll| format!("hits on {roll}+")));
    if !nation.known.has_all(kind.requires) {
        parts.push(format!(
            "needs {}",
            game.catalogue().missing(kind.requires, nation.known)
        ));
    }
    format!("{}: {}.", capitalized(&kind.unit.name), parts.join("; "))
}
