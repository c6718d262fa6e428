//! The form for Iron Sky's combat odds.

use crate::{Failure, decks::DeckKey, lab::number};
use muster_card_data::Deck;
use muster_engine::iron_sky::{
    Faction,
    odds::{Combat, Laid},
};
use serde::{Deserialize, Serialize};

/// As it is typed. In each pair the Reich comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CombatForm {
    pub attacker: String,
    pub units: [String; 2],
    pub laid: [String; 2],
    /// Keys, or nothing for all of a faction's cards.
    pub decks: [String; 2],
    /// Those of [`Self::EXTRAS`] that apply.
    pub extras: Vec<String>,
}

impl CombatForm {
    pub const EXTRAS: [&str; 4] = ["Elite Operation", "Fortifications", "Initiative", "Black Ops"];

    pub fn combat(&self, open: impl Fn(DeckKey) -> Result<Deck, Failure>) -> Result<Combat, Failure> {
        let attacker: Faction = self.attacker.parse().map_err(Failure::bad_input)?;
        let mut combat = Combat::new([0; 2]);
        for (role, side) in [attacker as usize, !attacker as usize].into_iter().enumerate() {
            let Ok(key) = self.decks[side].parse();
            combat.units[role] = number(&self.units[side], "the number of units", 0)?;
            combat.laid[role] = Laid::read(&self.laid[side]);
            combat.decks[role] = (!self.decks[side].is_empty()).then(|| open(key)).transpose()?;
        }
        [combat.elite, combat.fortifications, combat.initiative, combat.black_ops] =
            Self::EXTRAS.map(|extra| self.extras.iter().any(|it| it == extra));
        combat.attacker = Some(attacker);
        Ok(combat)
    }
}
