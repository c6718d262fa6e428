//! The forms that set up a game at the table or a sector battle.

use crate::{
    Failure,
    decks::DeckKey,
    settings::{SettingsRequest, chosen, typed_number},
    testing::Listed,
};
use muster_engine::{
    Agent,
    lab::{Settings, Sought},
};
use serde::{Deserialize, Serialize};

/// The opponents that the player can choose, each with a label. The last two cannot play a sector battle.
pub const OPPONENTS: [(&str, &str); 6] = [
    ("heuristic", "Computer: heuristic"),
    ("search", "Computer: search (stronger)"),
    ("random", "Computer: random"),
    ("person", "A friend at this screen"),
    ("dummy", "A Dummy that never acts"),
    ("nobody", "Nobody"),
];

/// The opponent who plays through a seat's link. Their deck may be left empty, for them to bring.
pub const FRIEND_ELSEWHERE: &str = "friend";

/// Who sits opposite the player. It is one of [`OPPONENTS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    Computer(Agent),
    Person,
    Dummy,
    Nobody,
}

/// What the forms offer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayChoices {
    /// Each deck's key, its name, and the names of its cards.
    pub decks: Vec<(String, String, Vec<String>)>,
    pub planets: Vec<String>,
    /// Each sector's name, and a label that adds its requirement.
    pub sectors: Vec<(String, String)>,
}

pub type SavedGames = Vec<Listed>;

/// A game of a stored result: its id at the table, or its log if the game has no table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Replay {
    Table(u32),
    Told(Vec<muster_engine::Line>),
}

/// The form as it is typed. An empty field gets its default value. In each pair the player's own comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayForm {
    /// The keys of the two decks.
    pub decks: [String; 2],
    /// One of [`OPPONENTS`].
    pub opponent: String,
    pub planet: String,
    pub role: String,
    pub seed: String,
    /// The sector's name. This and the fields after it are filled in only for a sector battle.
    pub sector: String,
    /// Typed lists of the cards at the sector.
    pub forces: [String; 2],
    pub opponent_starts: bool,
    pub games: String,
}

impl PlayForm {
    pub const USUAL_BATTLES: u64 = 10_000;

    pub fn deck(&self, seat: usize) -> Option<DeckKey> {
        chosen(&self.decks[seat]).unwrap_or_default()
    }

    pub fn opponent(&self) -> Result<Opponent, Failure> {
        Ok(match self.opponent.as_str() {
            "person" => Opponent::Person,
            "dummy" => Opponent::Dummy,
            "nobody" => Opponent::Nobody,
            agent => Opponent::Computer(chosen(agent)?.unwrap_or_default()),
        })
    }

    pub fn settings(&self, usual_seed: u64) -> Result<Settings, Failure> {
        let mut request = SettingsRequest {
            games: typed_number(&self.games, "the number of battles")?,
            seed: typed_number(&self.seed, "the seed")?.or(Some(usual_seed)),
            planet: chosen(&self.planet)?,
            role: chosen(&self.role)?,
            ..SettingsRequest::default()
        };
        if let Opponent::Computer(agent) = self.opponent()? {
            request.opposing_agent = Some(agent);
        }
        Ok(request.resolve(Self::USUAL_BATTLES, None))
    }
}

/// Adds one copy of a card to a typed list.
pub fn with_one_more(list: &str, name: &str) -> String {
    let count_in = |line: &str| {
        line.trim()
            .split_once(' ')
            .filter(|(_, rest)| *rest == name)?
            .0
            .parse::<u32>()
            .ok()
    };
    let mut lines: Vec<String> = list
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(str::to_owned)
        .collect();
    match lines.iter_mut().find_map(|line| Some((count_in(line)?, line))) {
        Some((count, line)) => *line = format!("{} {name}", count.saturating_add(1)),
        None => lines.push(format!("1 {name}")),
    }
    lines.join("\n")
}

/// Parses a typed game number, and passes it to `kind` to say which game is sought.
pub fn sought(kind: fn(u64) -> Sought, typed: &str) -> Result<Sought, Failure> {
    Ok(kind(typed_number(typed, "the game's number")?.unwrap_or(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_more_raises_a_count_or_adds_a_line_and_leaves_the_rest() {
        assert_eq!(with_one_more("", "Imp"), "1 Imp");
        assert_eq!(with_one_more("Big Imp x2\n9 Imp\n\n", "Imp"), "Big Imp x2\n10 Imp");
        assert_eq!(with_one_more("2 Big Imp", "Imp"), "2 Big Imp\n1 Imp");
    }
}
