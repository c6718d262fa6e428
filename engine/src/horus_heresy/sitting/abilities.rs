//! The abilities of a game's cards, and which of them it is played without.

use crate::{Line, horus_heresy::AbilityRef, lab::Experiment};
use muster_card_data::ability::{Place, Reader, tree::Ability};
use serde::{Deserialize, Serialize};

/// Text that a game is played without. Unlike an [`AbilityRef`], it means the same to every grammar.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Unplayed {
    name: String,
    field: Place,
    text: String,
}

impl Unplayed {
    pub fn all_in(experiment: &Experiment) -> Vec<Self> {
        let ignored = experiment.matchups().iter().flat_map(|matchup| &matchup.ignored);
        ignored.map(|it| Self { name: it.name.clone(), field: it.field, text: it.text.clone() }).collect()
    }

    /// Another grammar may end an ability at another sentence, so either text may hold the other.
    pub fn covers(&self, ability: &Understood) -> bool {
        self.name == ability.name
            && self.field == ability.at.field
            && (self.text.contains(&ability.text) || ability.text.contains(&self.text))
    }
}

/// An ability that today's grammar reads.
pub(super) struct Understood {
    pub at: AbilityRef,
    /// Its card's.
    name: String,
    text: String,
}

impl Understood {
    /// Those of every card in the plan. A keyword is not among them, because it cannot be left out.
    pub fn all_in(experiment: &Experiment) -> Vec<Self> {
        let mut reader = Reader::new(&experiment.pool);
        let mut all = Vec::new();
        for card in experiment.pool.cards() {
            for field in Place::BOTH {
                let reading = reader.read(card, field);
                for (index, ability) in reading.abilities.iter().enumerate() {
                    if matches!(ability, Ability::Keyword(_)) {
                        continue;
                    }
                    let text = match reading.abilities.len() + reading.misread.len() {
                        1 => field.text_of(card).unwrap_or_default().to_owned(),
                        _ => reader.describe(ability),
                    };
                    let at = AbilityRef { card: card.id.clone(), field, index };
                    all.push(Self { at, name: card.name.clone(), text });
                }
            }
        }
        all
    }

    /// Whether a line of the log quotes it as played.
    pub fn is_played_in(&self, log: &[Line]) -> bool {
        let quoted = format!(" {}: {}", self.name, self.text);
        log.iter().any(|line| line.text.ends_with(&quoted))
    }
}
