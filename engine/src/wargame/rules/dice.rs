//! A handful of dice, which Muster rolls or a team types in.

use super::{losses::Hits, state::*};
use crate::{
    map_game::SpaceId,
    wargame::{catalogue::KindId, chance::Roll, orders::StateId},
};
use muster_card_data::text::{counted, listed};
use rand::RngExt;

#[derive(Clone, Debug)]
pub struct Volley {
    pub by: StateId,
    /// Such as `fires at`. The name of the victim follows it.
    verb: &'static str,
    /// What each die needs, in rising order.
    pub needed: Vec<Roll>,
    pub rolled: Vec<u8>,
    effect: Effect,
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// Each success adds one to these hits.
    Hits(Hits),
    /// Each success brings a sunk unit back.
    Return { kind: KindId, to: SpaceId },
}

impl Volley {
    /// There is no task if there are no dice.
    pub fn task(by: StateId, verb: &'static str, mut needed: Vec<Roll>, effect: Effect) -> Option<Task> {
        if needed.is_empty() {
            return None;
        }
        needed.sort_unstable();
        Some(Task::Roll(Self {
            by,
            verb,
            needed,
            rolled: Vec::new(),
            effect,
        }))
    }

    pub fn is_rolled(&self) -> bool {
        self.rolled.len() == self.needed.len()
    }

    /// Such as `Ardany fires at Brevia`.
    pub fn in_words(&self, game: &Game) -> String {
        let object = match &self.effect {
            Effect::Hits(hits) => game.state_name(hits.victim),
            Effect::Return { kind, .. } => &game.kind(*kind).plural,
        };
        format!("{} {object}", self.verb)
    }

    /// The dice that are still to be rolled, such as `2 dice at 4+, then 1 die at 6+`.
    pub fn dice_left(&self) -> String {
        let groups = self.needed[self.rolled.len()..].chunk_by(|one, other| one == other);
        let parts: Vec<String> = groups
            .map(|group| format!("{} at {}+", dice(group.len()), group[0]))
            .collect();
        parts.join(", then ")
    }

    /// Such as `5 2 at 4+ and 6 at 6+`.
    fn dice_rolled(&self) -> String {
        let mut faces = self.rolled.iter().map(u8::to_string);
        let mut part = |group: &[Roll]| {
            format!(
                "{} at {}+",
                faces.by_ref().take(group.len()).collect::<Vec<_>>().join(" "),
                group[0]
            )
        };
        let parts: Vec<String> = self.needed.chunk_by(|one, other| one == other).map(&mut part).collect();
        listed(&parts, "and")
    }
}

fn dice(count: usize) -> String {
    format!("{count} {}", if count == 1 { "die" } else { "dice" })
}

impl Game<'_> {
    pub(super) fn type_die(&mut self, face: u8) {
        if let Some(Task::Roll(volley)) = self.tasks.last_mut() {
            volley.rolled.push(face);
        }
    }

    /// Takes the faces of all the dice that are left, with or without anything between them.
    pub(super) fn write_dice(&mut self, text: &str) -> Result<(), String> {
        let Some(Task::Roll(volley)) = self.tasks.last_mut() else {
            return Ok(());
        };
        let mut faces = Vec::new();
        for letter in text
            .chars()
            .filter(|letter| !letter.is_whitespace() && !",;.".contains(*letter))
        {
            match letter.to_digit(10) {
                Some(face @ 1..=6) => faces.push(face as u8),
                _ => return Err(format!("“{letter}” is not a face of a die; type numbers from 1 to 6")),
            }
        }
        if volley.rolled.len() + faces.len() != volley.needed.len() {
            return Err(format!(
                "that is {}, and these are needed: {}",
                dice(faces.len()),
                volley.dice_left()
            ));
        }
        volley.rolled.extend(faces);
        Ok(())
    }

    /// Rolls any dice that were not typed in, and applies the successes.
    pub(super) fn finish_volley(&mut self, mut volley: Volley) {
        let is_typed = !volley.rolled.is_empty();
        while !volley.is_rolled() {
            volley.rolled.push(self.random.random_range(1..=6));
        }
        let successes = volley
            .rolled
            .iter()
            .zip(&volley.needed)
            .filter(|(face, needed)| face >= needed)
            .count() as u32;
        self.tell(volley.by, |game| {
            let result = match volley.effect {
                Effect::Hits(_) => counted(successes, "hit"),
                Effect::Return { to, .. } => format!("{successes} back in {}", game.space_name(to)),
            };
            let source = if is_typed { " (typed in)" } else { "" };
            format!(
                "{}, rolling {}{source}: {result}",
                volley.in_words(game),
                volley.dice_rolled()
            )
        });
        match volley.effect {
            Effect::Hits(hits) => self.add_hits(hits, successes),
            Effect::Return { kind, to } => {
                let returning = std::iter::repeat_n(Piece::new(kind, to), successes as usize);
                self.nation_mut(volley.by).pieces.extend(returning);
            }
        }
    }
}
