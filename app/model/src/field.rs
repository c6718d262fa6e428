//! The field: the decks that a game's studies play against, unless the player names others.

use crate::{Failure, decks::DeckKey};
use muster_card_data::{Game, GameId};
use serde::{Deserialize, Serialize};

const LEAST_WEIGHT: f64 = 0.01;
const GREATEST_WEIGHT: f64 = 1_000.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    pub decks: Vec<FieldDeck>,
    /// Whether the player chose these. Otherwise they are the sample decks.
    pub is_own: bool,
    /// The decks that were chosen, but have since been deleted.
    pub deleted: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldDeck {
    pub key: DeckKey,
    pub name: String,
    /// The weight as it is shown, such as `2` or `0.5`.
    pub weight: String,
}

/// What the page of fields shows for one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FieldChoices {
    pub game: GameId,
    pub game_name: String,
    pub field: Field,
    /// The game's decks that are not in it.
    pub others: Vec<FieldDeck>,
}

impl FieldChoices {
    pub fn new(game: &Game, field: Field, mut decks: Vec<FieldDeck>) -> Self {
        decks.retain(|deck| field.decks.iter().all(|member| member.key != deck.key));
        Self {
            game: game.id.clone(),
            game_name: game.name.clone(),
            field,
            others: decks,
        }
    }
}

impl FieldDeck {
    pub fn new(key: DeckKey, name: String, weight: Weight) -> Self {
        let weight = weight.get().to_string();
        Self { key, name, weight }
    }
}

/// How often a deck is met, compared with the others of its field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Weight(f64);

impl Weight {
    pub const ONE: Self = Self(1.0);

    pub fn get(self) -> f64 {
        self.0
    }

    /// Reads a weight as it is typed: `2`, `0.5`, `0,5` or `25%`. Nothing at all means 1.
    pub fn typed(text: &str, deck: &str) -> Result<Self, Failure> {
        let number = text.trim().trim_end_matches('%').trim_end().replace(',', ".");
        if text.trim().is_empty() {
            return Ok(Self::ONE);
        }
        Self::try_from(number.parse().unwrap_or(f64::NAN))
            .map_err(|fault| Failure::bad_input(format!("{deck} has the weight \"{}\", but {fault}", text.trim())))
    }
}

impl TryFrom<f64> for Weight {
    type Error = String;

    fn try_from(weight: f64) -> Result<Self, String> {
        if (LEAST_WEIGHT..=GREATEST_WEIGHT).contains(&weight) {
            Ok(Self(weight))
        } else {
            Err(format!("a weight is a number from {LEAST_WEIGHT} to {GREATEST_WEIGHT}"))
        }
    }
}

impl From<Weight> for f64 {
    fn from(weight: Weight) -> Self {
        weight.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_weight_is_read_as_players_type_it() {
        let read = |text| Weight::typed(text, "Raiders").map(Weight::get);
        assert_eq!(["", " 2 ", "0,5", "25 %"].map(read), [1.0, 2.0, 0.5, 25.0].map(Ok));
        for text in ["0", "-1", "inf", "NaN", "often", "%", "1001"] {
            let message = read(text).unwrap_err().message;
            assert!(
                message.starts_with(&format!("Raiders has the weight \"{text}\"")),
                "{message}"
            );
        }
    }
}
