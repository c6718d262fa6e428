//! The abilities of a game's cards, and which of them it is played without.

use crate::{
    Line,
    lab::{AbilityRef, Experiment},
};
use muster_card_data::{
    ability::Place,
    language::{Reader, tree::Ability},
};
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
        let ignored = experiment.pairings.caveats().ignored_abilities;
        ignored
            .into_iter()
            .map(|ability| Self {
                name: ability.name,
                field: ability.field,
                text: ability.text,
            })
            .collect()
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
    /// As printed.
    text: String,
    /// What a log of release 1 may quote in its place: the whole box, or the read-back.
    other_wordings: Vec<String>,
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
                    let printed = field.text_of(card).unwrap_or_default();
                    let text = printed[reading.spans[index].clone()].to_owned();
                    let mut other_wordings: Vec<String> = reader.first_description(ability).into_iter().collect();
                    other_wordings.push(printed.to_owned());
                    let at = AbilityRef {
                        card: card.id.clone(),
                        field,
                        index,
                    };
                    all.push(Self {
                        at,
                        name: card.name.clone(),
                        text,
                        other_wordings,
                    });
                }
            }
        }
        all
    }

    /// Whether a line of the log quotes it as played.
    pub fn is_played_in(&self, log: &[Line]) -> bool {
        std::iter::once(&self.text).chain(&self.other_wordings).any(|wording| {
            let quoted = format!(" {}: {wording}", self.name);
            log.iter().any(|line| line.text.ends_with(&quoted))
        })
    }
}
