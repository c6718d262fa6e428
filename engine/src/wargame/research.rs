//! Works out the earliest turn on which each technology can be finished.

use super::unit::is_technology;
use crate::Unplayable;
use muster_card_data::{Card, CardId, Pool};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Discovery {
    pub name: String,
    /// Counting this turn as 1. It is 0 for one that is known.
    pub turn: u32,
    /// With its prerequisites.
    pub points: u32,
    /// Those still to be researched, in order.
    pub prerequisites: Vec<String>,
}

/// For each technology, the earliest turn on which it is finished if all research goes toward it.
pub fn research(pool: &Pool, income: u32, known: &[CardId]) -> Result<Vec<Discovery>, Unplayable> {
    Unplayable::of([(income == 0, "nothing is researched with an income of 0".to_owned())])?;
    let technologies = pool.cards().iter().filter(|card| is_technology(card));
    technologies.map(|card| discover(pool, card, income, known)).collect()
}

fn discover(pool: &Pool, goal: &Card, income: u32, known: &[CardId]) -> Result<Discovery, Unplayable> {
    let needs = |card: &Card| -> Result<Vec<&Card>, Unplayable> {
        let find = |name| {
            pool.named(name)
                .next()
                .ok_or_else(|| Unplayable::because(format!("{}: it requires \"{name}\", which is no card", card.name)))
        };
        card.list("requires").map(find).collect()
    };
    // Each technology on the way, with the points that it lacks.
    let mut open = Vec::<(&Card, u32)>::new();
    let mut waiting = vec![goal];
    while let Some(card) = waiting.pop() {
        if !known.contains(&card.id) && open.iter().all(|(other, _)| other.id != card.id) {
            open.push((
                card,
                card.number("research")
                    .ok_or_else(|| Unplayable::because(format!("{}: fill in its research", card.name)))?
                    as u32,
            ));
            waiting.extend(needs(card)?);
        }
    }
    let points = open.iter().map(|(_, points)| points).sum();
    let mut turn = 0;
    let mut finished = Vec::new();
    while !open.is_empty() {
        // A technology takes one point a turn, and may be begun in the turn that finishes its prerequisite.
        let mut served: Vec<&CardId> = Vec::new();
        while served.len() < income as usize {
            let is_ready = |card: &Card| {
                needs(card).is_ok_and(|all| {
                    all.iter()
                        .all(|needed| open.iter().all(|(other, _)| other.id != needed.id))
                })
            };
            let ready =
                (0..open.len()).filter(|&place| !served.contains(&&open[place].0.id) && is_ready(open[place].0));
            let Some(place) = ready.max_by_key(|&place| open[place].1) else {
                break;
            };
            served.push(&open[place].0.id);
            open[place].1 = open[place].1.saturating_sub(1);
            if open[place].1 == 0 {
                finished.push(open.remove(place).0.name.clone());
            }
        }
        if served.is_empty() {
            return Err(Unplayable::because(format!(
                "{}: its prerequisites go round in a circle",
                goal.name
            )));
        }
        turn += 1;
    }
    finished.pop();
    Ok(Discovery {
        name: goal.name.clone(),
        turn,
        points,
        prerequisites: finished,
    })
}
