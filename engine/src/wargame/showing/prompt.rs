//! The question that a team is asked, and the words of each choice.

use crate::{
    map_game::{MapChoice, MapPrompt, SpaceId, Writing},
    wargame::{
        catalogue::{KindId, count_kinds},
        resources::Stock,
        rules::{Action, Aim, DEVELOPMENT, Game, Task},
    },
};
use muster_card_data::text::{capitalized, counted};

pub fn prompt(game: &Game, legal: &[Action]) -> MapPrompt {
    let state = game.deciding;
    let name = game.state_name(state);
    let choices = legal.iter().map(|&action| choice(game, action)).collect();
    match (game.tasks.last(), game.hits.first()) {
        (Some(Task::Stances), _) => {
            let at = game.battle.at;
            let army = |other| {
                format!(
                    "{}: {}.",
                    game.state_name(other),
                    game.catalogue().in_words(&game.counts(other, at))
                )
            };
            MapPrompt {
                question: format!(
                    "What does {name} do in {}, in round {}?",
                    game.space_name(at),
                    game.battle.rounds + 1
                ),
                notes: game.combatants(at).into_iter().map(army).collect(),
                focus: Some(at.into()),
                choices,
                ..MapPrompt::default()
            }
        }
        (Some(Task::Roll(volley)), _) => MapPrompt {
            question: format!("{name} {}", volley.in_words(game)),
            notes: vec![format!("Roll {}.", volley.dice_left())],
            choices,
            writing: Some(Writing {
                label: "The dice, in that order",
                button: "Use these dice",
                examples: Vec::new(),
            }),
            ..MapPrompt::default()
        },
        (Some(Task::Losses), Some(hits)) => {
            let question = match hits.aim {
                Aim::Bombs(_) => format!("Which unit of {} does {name} destroy?", game.state_name(hits.victim)),
                _ => format!("Which unit does {name} lose?"),
            };
            MapPrompt {
                question,
                notes: vec![format!(
                    "{} to assign, among {}.",
                    counted(hits.count, "hit"),
                    game.catalogue().in_words(&game.possible_losses())
                )],
                focus: Some(hits.at.into()),
                choices,
                ..MapPrompt::default()
            }
        }
        _ => MapPrompt {
            question: format!("{name}'s orders"),
            focus: game
                .territories_of(state)
                .max_by_key(|&space| game.pieces_at(state, space).count())
                .map(usize::from),
            choices,
            takes_orders: true,
            ..MapPrompt::default()
        },
    }
}

fn choice(game: &Game, action: Action) -> MapChoice {
    let state = game.deciding;
    let nation = game.nation(state);
    let space = |space| game.space_name(space);
    match action {
        Action::Move { kind, from, to } => move_choice(game, kind, from, to),
        Action::Strike { from, to, against } => {
            let planes = count_kinds(game.strikers(state, from, to).map(|piece| piece.kind));
            let oil = game.oil_for_planes(state, planes.iter().copied().map(u32::from).sum());
            MapChoice::new(format!(
                "Strike {} in {} from {}",
                game.state_name(against),
                space(to),
                space(from)
            ))
            .detail(format!("With {}, for {oil} oil.", game.catalogue().in_words(&planes)))
            .group("Airstrike")
            .at([from, to])
        }
        Action::Build { kind, at } => {
            let kind = game.kind(kind);
            let place = at.map(|at| format!(" in {}", space(at))).unwrap_or_default();
            MapChoice::new(format!("Build {}{place}", kind.counted(1_u32)))
                .detail(format!("For {}.", kind.price(nation.known)))
                .group("Build")
                .at(at)
        }
        Action::Research(id) => {
            let technology = game.catalogue().technology(id);
            let progress = nation.progress[usize::from(id)];
            MapChoice::new(format!("Research {}", technology.name))
                .detail(format!(
                    "{progress} of {} so far. {}",
                    technology.cost, technology.effect
                ))
                .group("Research")
        }
        Action::Develop => {
            MapChoice::new("Develop").detail(format!("1 Victory Point, for {}.", Stock::of(DEVELOPMENT)))
        }
        Action::Claim(territory) => MapChoice::new(format!("Claim {}", space(territory))).at([territory]),
        Action::EndTurn => MapChoice::pass(format!("End {}'s turn", game.state_name(state))),
        Action::Fire { at, at_aircraft: false } => MapChoice::new(format!("Fire one round at {}", game.state_name(at))),
        Action::Fire { at, .. } => MapChoice::new(format!(
            "Fire one round at {}, with ships aiming at aircraft",
            game.state_name(at)
        )),
        Action::FightToTheEnd(at) => MapChoice::new(format!("Fight {} to the end", game.state_name(at)))
            .detail("The weakest units are lost first."),
        Action::HoldFire => MapChoice::pass("Hold fire").detail("The units still fire back if they are fired at."),
        Action::Retreat(None) => {
            MapChoice::new("Retreat the way we came").detail("Units that have not moved in this turn stay.")
        }
        Action::Retreat(Some(to)) => MapChoice::new(format!("Retreat to {}", space(to)))
            .detail("Units that have moved in this turn go back the way they came.")
            .at([to]),
        Action::Lose(kind) => MapChoice::new(capitalized(&game.kind(kind).counted(1_u32))),
        Action::UsualLosses => {
            let first = game.usual_loss().map_or("", |kind| &game.kind(kind).plural);
            MapChoice::pass("Assign them in the usual order").detail(format!("{first} go first."))
        }
        Action::Die(face) => MapChoice::new(format!("The next die shows {face}")).group("Give the dice one by one"),
        Action::RollTheRest => MapChoice::pass("Let Muster roll them"),
    }
}

fn move_choice(game: &Game, kind: Option<KindId>, from: SpaceId, to: SpaceId) -> MapChoice {
    let state = game.deciding;
    let nation = game.nation(state);
    let is_by_sea = game.is_sea(from) && game.is_sea(to);
    let movers = game
        .movers(state, kind, from, is_by_sea)
        .map(|place| nation.pieces[place].kind);
    let units = game.catalogue().in_words(&count_kinds(movers));
    let mut details = Vec::new();
    match (is_by_sea, nation.this_turn.paid) {
        (true, paid) if !paid.sea => {
            details.push("It costs 1 oil, which covers this turn's other sea moves.".to_owned())
        }
        (false, paid) if !paid.land_and_air => {
            details.push("It costs 1 oil, which covers this turn's other land and air moves.".to_owned())
        }
        _ => {}
    }
    for enemy in game.enemies_in(state, to) {
        details.push(format!(
            "{} has {} there.",
            game.state_name(enemy),
            game.catalogue().in_words(&game.counts(enemy, to))
        ));
    }
    MapChoice::new(format!(
        "Move {units} from {} to {}",
        game.space_name(from),
        game.space_name(to)
    ))
    .detail(details.join(" "))
    .group("Move")
    .at([from, to])
}
