//! What to call the cards that an ability has already spoken of.

use super::{Teller, cards::noun_of};
use crate::language::tree::*;

#[derive(Clone, PartialEq)]
pub(super) struct Name {
    /// Such as "the unit you locked".
    pub words: String,
    pub plural: bool,
}

impl Name {
    pub fn one(words: impl Into<String>) -> Self {
        Self { words: words.into(), plural: false }
    }
}

#[derive(Clone, Default)]
pub(super) struct Mentions {
    told: [Option<Name>; Mention::COUNT],
    /// For words that come before the choice that they speak of, as a test's number may.
    foreseen: [Option<Name>; Mention::COUNT],
    /// Whether the reaction's event describes the card that acts, and the one that is acted on.
    pub described_by_event: [bool; 2],
}

impl Mentions {
    pub fn set(&mut self, mention: Mention, name: Name) {
        self.told[mention.index()] = Some(name);
    }

    pub fn foresee(&mut self, ability: &Timed) {
        for target in ability.all_effects().into_iter().filter_map(Effect::target) {
            if let Target::Chosen(choice, mention) = target {
                let plural = is_several(target);
                let words = format!("the {} chosen for the effect", noun_of(&choice.filter, plural));
                self.foreseen[mention.index()] = Some(Name { words, plural });
            }
        }
    }

    /// Takes in the names given in an option that excludes the one just told. `before` is from before either.
    pub fn merge(&mut self, earlier_option: Self, before: &Self) {
        for (index, earlier) in earlier_option.told.into_iter().enumerate() {
            let Some(earlier) = earlier else { continue };
            if before.told[index].as_ref() == Some(&earlier) {
                continue;
            }
            self.told[index] = Some(match self.told[index].take() {
                Some(later) if later != earlier => {
                    Name { words: format!("{} or {}", earlier.words, later.words), plural: later.plural }
                }
                _ => earlier,
            });
        }
    }

    /// The names of the cards told of so far that were chosen or reacted to.
    pub fn chosen(&self) -> Vec<String> {
        let is_chosen =
            |index: usize| self.described_by_event.get(index) == Some(&true) || self.foreseen[index].is_some();
        let told = (0..Mention::COUNT).filter(|&index| self.told[index].is_some() && is_chosen(index));
        let mut names: Vec<String> = told.map(|index| self.name(index).words).collect();
        names.dedup();
        names
    }

    /// Cards that would share a name are told apart as "the first…" and "the second…".
    fn name(&self, index: usize) -> Name {
        const ORDINALS: [&str; Mention::COUNT] =
            ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
        let Some(name) = &self.told[index] else {
            return self.foreseen[index].clone().unwrap_or_else(|| Name::one("that card"));
        };
        let namesakes = |names: &[Option<Name>]| names.iter().flatten().filter(|other| *other == name).count();
        let is_of_event = index < Mention::FIRST.index();
        match name.words.strip_prefix("the ") {
            Some(rest) if !is_of_event && namesakes(&self.told) > 1 => {
                Name { words: format!("the {} {rest}", ORDINALS[namesakes(&self.told[..index])]), plural: name.plural }
            }
            _ => name.clone(),
        }
    }
}

impl Teller<'_> {
    pub(super) fn name(&self, referent: Referent) -> Name {
        match referent {
            Referent::This => Name::one("this card"),
            Referent::Attacker => Name::one("the attacking unit"),
            Referent::Defender => Name::one("the defending card"),
            Referent::Named(mention) => self.mentions.name(mention.index()),
            Referent::Changed(verb) => Name { words: format!("the cards {}", this_way(verb)), plural: true },
        }
    }

    /// Notes what a target's cards are called from now on. `done` is what was done to them, such as "you locked".
    pub(super) fn remember(&mut self, target: &Target, done: Option<&str>) {
        let Referent::Named(mention) = target.referent() else { return };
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
