//! The question that a player is asked, and the words and odds of each choice.

use super::{effect, territory_in_words};
use crate::{
    map_game::{MapChoice, MapPrompt, SpaceId, percent},
    spheres::{
        conquest,
        rules::{ATTACKER, Action, Combat, DEFENDER, Game, Stage},
        setup::colour,
    },
};
use muster_card_data::text::counted;

pub fn prompt(game: &Game, legal: &[Action]) -> MapPrompt {
    let faction = game.view().faction();
    let name = colour(faction);
    let combat = &game.combat;
    let [from, to] = combat.spaces;
    let battlefield = game.setup.name_of(to);
    let (question, note) = match game.stage {
        Stage::Start => (
            format!("Where does {name} start?"),
            "Keep one of these two cards. The others learn of it once everyone has chosen.".to_owned(),
        ),
        Stage::Place { left } => (
            format!("{name} has {} to place", counted(left, "unit")),
            "Tap one of its territories. Use any special card before you place the last unit.".to_owned(),
        ),
        Stage::SeaBonus(_) => (
            format!("{name} has a bonus action at sea"),
            "The units in that sea zone may move to another, or attack it.".to_owned(),
        ),
        Stage::AfterAction => (format!("Another action for {name}?"), String::new()),
        Stage::CombatCards => (
            format!("Does {name} use a special card at {battlefield}?"),
            format!(
                "The attack has {}, and the defence has {}. \
                 So {} loses {} of {} attackers, and {} loses {} of {} defenders.",
                score(combat, ATTACKER),
                score(combat, DEFENDER),
                colour(combat.factions[ATTACKER]),
                combat.losses(ATTACKER),
                game.eligible(from),
                colour(combat.factions[DEFENDER]),
                combat.losses(DEFENDER),
                game.units_at(to),
            ),
        ),
        Stage::NextRound => (
            format!("Does {name} fight on at {battlefield}?"),
            format!(
                "{} can still attack, against {}.",
                counted(game.eligible(from), "unit"),
                game.units_at(to)
            ),
        ),
        Stage::Occupy { .. } => (
            format!("{name} has conquered {battlefield}. How many move in?"),
            String::new(),
        ),
        Stage::Act | Stage::Over => (
            format!("{name} takes an action"),
            "Tap the space to act from, and then the space to move to or attack.".to_owned(),
        ),
    };
    let focus = match (game.stage, legal.first()) {
        (_, Some(&Action::Keep(start))) => Some(start),
        (Stage::SeaBonus(sea), _) => Some(sea),
        (Stage::CombatCards | Stage::NextRound | Stage::Occupy { .. }, _) => Some(to),
        _ => game.spaces_of(faction).max_by_key(|&space| game.units_at(space)),
    };
    MapPrompt {
        question,
        notes: if note.is_empty() { Vec::new() } else { vec![note] },
        focus: focus.map(usize::from),
        choices: legal.iter().map(|&action| choice(game, action)).collect(),
        ..MapPrompt::default()
    }
}

fn choice(game: &Game, action: Action) -> MapChoice {
    let name = |space| game.setup.name_of(space);
    let facts = |space| territory_in_words(&game.setup.world, space);
    let army = |units: u16| counted(units, "unit");
    match action {
        Action::Keep(start) => MapChoice::new(format!("Start in {}", name(start)))
            .detail(facts(start))
            .at([start]),
        Action::Place { at, units } => MapChoice::new(format!("Place {} in {}", army(units), name(at))).at([at]),
        Action::Move { from, to, units } if game.would_annex(to) => {
            MapChoice::new(format!("Annex {} from {} with {}", name(to), name(from), army(units)))
                .detail(format!("It removes the {} there.", army(game.units_at(to))))
                .at([from, to])
        }
        Action::Move { from, to, units } => {
            MapChoice::new(format!("Move {} from {} to {}", army(units), name(from), name(to))).at([from, to])
        }
        Action::Attack { from, to, units } if game.stage == Stage::NextRound => {
            MapChoice::new(format!("Fight on with {}", army(units))).detail(odds(game, from, to, units))
        }
        Action::Attack { from, to, units } => {
            MapChoice::new(format!("Attack {} from {} with {}", name(to), name(from), army(units)))
                .detail(odds(game, from, to, units))
                .at([from, to])
        }
        Action::Occupy(units) => MapChoice::new(format!("Move {} in", army(units))),
        Action::Play(card) => MapChoice::new(format!("Play {card}")).detail(effect(card)),
        Action::Discard(card) if game.stage == Stage::CombatCards => {
            MapChoice::new(format!("Discard {card} for a special die"))
                .detail("It is equally likely to kill, to block or to do nothing.")
        }
        Action::Discard(card) => MapChoice::new(format!("Discard {card} for 1 more unit")),
        Action::Pass => MapChoice::pass(match game.stage {
            Stage::CombatCards => "Use no card",
            Stage::NextRound => "Break off the attack",
            Stage::AfterAction => "End the turn",
            _ => "Pass",
        }),
    }
}

fn odds(game: &Game, from: SpaceId, to: SpaceId, committed: u16) -> String {
    let attackers = game.eligible(from);
    let Some(prospect) = conquest::exact(game.special_dice(from, to), attackers, game.units_at(to), committed) else {
        return "These armies are too large for the odds to be shown here.".to_owned();
    };
    format!(
        "{} to conquer if you fight to the end, losing {:.1} on average.",
        percent(prospect.conquers),
        prospect.losses
    )
}

/// Such as `2 kills and 1 block`.
fn score(combat: &Combat, side: usize) -> String {
    let kills = counted(combat.kills[side], "kill");
    match combat.blocks[side] {
        0 => kills,
        blocks => format!("{kills} and {}", counted(blocks, "block")),
    }
}
