//! Chooses what a description calls the cards that the ability has already mentioned.

use super::{Describer, cards::noun_of};
use crate::language::tree::*;

#[derive(Clone, PartialEq)]
pub(super) struct Name {
    /// Such as "the unit you locked".
    pub words: String,
    pub plural: bool,
}

impl Name {
    pub fn one(words: impl Into<String>) -> Self {
        Self {
            words: words.into(),
            plural: false,
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Mentions {
    names: [Option<Name>; Mention::COUNT],
    /// Names for the cards that are referred to before they are chosen, as they may be in a test's number.
    later_choices: [Option<Name>; Mention::COUNT],
    /// Whether the reaction's event describes the card that acts, and the one that is acted on.
    pub described_by_event: [bool; 2],
}

impl Mentions {
    pub fn set(&mut self, mention: Mention, name: Name) {
        self.names[mention.index()] = Some(name);
    }

    pub fn name_later_choices(&mut self, ability: &Timed) {
        for target in ability.all_effects().into_iter().filter_map(Effect::target) {
            if let Target::Chosen(choice, mention) = target {
                let plural = is_several(target);
                let words = format!("the {} chosen for the effect", noun_of(&choice.filter, plural));
                self.later_choices[mention.index()] = Some(Name { words, plural });
            }
        }
    }

    /// Merges the names from an earlier option with those from the option just described. `before` holds the names from
    /// before either.
    pub fn merge(&mut self, earlier_option: Self, before: &Self) {
        for (index, earlier) in earlier_option.names.into_iter().enumerate() {
            let Some(earlier) = earlier else { continue };
            if before.names[index].as_ref() == Some(&earlier) {
                continue;
            }
            self.names[index] = Some(match self.names[index].take() {
                Some(later) if later != earlier => Name {
                    words: format!("{} or {}", earlier.words, later.words),
                    plural: later.plural,
                },
                _ => earlier,
            });
        }
    }

    /// Returns the names of the cards described so far that were chosen or reacted to.
    pub fn chosen(&self) -> Vec<String> {
        let is_chosen =
            |index: usize| self.described_by_event.get(index) == Some(&true) || self.later_choices[index].is_some();
        let indexes = (0..Mention::COUNT).filter(|&index| self.names[index].is_some() && is_chosen(index));
        let mut names: Vec<String> = indexes.map(|index| self.name(index).words).collect();
        names.dedup();
        names
    }

    /// Cards that would share a name are told apart as "the first…" and "the second…".
    fn name(&self, index: usize) -> Name {
        const ORDINALS: [&str; Mention::COUNT] = [
            "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth",
        ];
        let Some(name) = &self.names[index] else {
            return self.later_choices[index]
                .clone()
                .unwrap_or_else(|| Name::one("that card"));
        };
        let namesakes = |names: &[Option<Name>]| names.iter().flatten().filter(|other| *other == name).count();
        let is_of_event = index < Mention::FIRST.index();
        match name.words.strip_prefix("the ") {
            Some(rest) if !is_of_event && namesakes(&self.names) > 1 => Name {
                words: format!("the {} {rest}", ORDINALS[namesakes(&self.names[..index])]),
                plural: name.plural,
            },
            _ => name.clone(),
        }
    }
}

impl Describer<'_> {
    pub(super) fn name(&self, referent: Referent) -> Name {
        match referent {
            Referent::This => Name::one("this card"),
            Referent::Attacker => Name::one("the attacking unit"),
            Referent::Defender => Name::one("the defending card"),
            Referent::Named(mention) => self.mentions.name(mention.index()),
            Referent::Changed(verb) => Name {
                words: format!("the cards {}", this_way(verb)),
                plural: true,
            },
        }
    }

    /// Notes what a target's cards are called from now on. `done` is what was done to them, such as "you locked".
    pub(super) fn remember(&mut self, target: &Target, done: Option<&str>) {
        let Referent::Named(mention) = target.referent() else {
            return;
        };
        let Some(filter) = target.filter() else { return };
        let plural = is_several(target);
        let noun = noun_of(filter, plural);
        let words = match (done, target) {
            (Some(done), _) => format!("the {noun} {done}"),
            (None, Target::All(..)) => format!("the affected {noun}"),
            (None, _) => format!("the chosen {noun}"),
        };
        self.mentions.set(mention, Name { words, plural });
    }
}

/// Whether a target that describes its cards may come to more than one.
pub(super) fn is_several(target: &Target) -> bool {
    !matches!(target, Target::Chosen(choice, _) if choice.count == Amount::fixed(1))
}

pub(super) fn this_way(verb: Verb) -> &'static str {
    match verb {
        Verb::Destroy => "destroyed by this ability",
        Verb::Discard => "discarded by this ability",
        Verb::Lock => "locked by this ability",
        Verb::Rally => "rallied by this ability",
        Verb::Charge => "charged by this ability",
        Verb::Infiltrate => "infiltrated by this ability",
        Verb::Move => "moved by this ability",
        Verb::Return => "returned by this ability",
        Verb::Draw => "drawn by this ability",
    }
}
