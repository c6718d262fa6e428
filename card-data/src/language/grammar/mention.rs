//! Tracks the cards that an ability has mentioned, so that later words can refer back to them.

use super::{context::Verbs, *};
use std::{ops::Range, rc::Rc};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Source {
    /// A card of a reaction's event.
    Event,
    /// Cards that a player chooses.
    Choice,
    Description,
}

/// The cards that you have drawn. No words name them, so "it" prefers a card that is named.
pub(super) const DRAWN: Referent = Referent::Changed(Verb::Draw);

/// What is known of the cards of one mention.
#[derive(Clone, Debug)]
pub(super) struct MentionedCards {
    pub referent: Referent,
    pub source: Source,
    pub filter: Filter,
    /// What an event says of the card: that it is assaulting, or charging.
    pub parts: Vec<Quality>,
    /// Its tokens. There are none for a card that is only implied, as the unit of "after you assault" is.
    pub words: Range<usize>,
    pub plural: bool,
    pub in_play: bool,
    pub done: Verbs,
    /// Later words have referred to it.
    pub recalled: bool,
}

impl MentionedCards {
    pub fn new(referent: Referent, source: Source, filter: Filter, words: Range<usize>) -> Self {
        Self {
            referent,
            source,
            in_play: filter.zone == Zone::Play,
            filter,
            parts: Vec::new(),
            words,
            plural: false,
            done: Verbs::default(),
            recalled: false,
        }
    }

    pub fn this(source: Source, words: Range<usize>) -> Self {
        Self::new(Referent::This, source, Filter::cards(Zone::Play, Some(Who::You)), words)
    }

    pub fn is_implied(&self) -> bool {
        self.words.is_empty()
    }

    pub fn is_yours(&self) -> bool {
        self.filter.owner == Some(Who::You)
    }

    /// Whether some of these cards could fit `filter`.
    pub fn overlaps(&self, filter: &Filter) -> bool {
        let same_owner = self
            .filter
            .owner
            .zip(filter.owner)
            .is_none_or(|(one, other)| one == other);
        same_owner && !self.filter.kinds.is_disjoint(filter.kinds)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mentions {
    /// The one that was last spoken of comes last.
    mentioned: Rc<Vec<MentionedCards>>,
    /// How many numbers have been given out.
    numbered: u8,
    /// The last verb had several objects, so "them" is unclear.
    pub several: bool,
}

impl Mentions {
    pub fn latest_first(&self) -> impl Iterator<Item = &MentionedCards> {
        self.mentioned.iter().rev()
    }

    pub fn get(&self, referent: Referent) -> Option<&MentionedCards> {
        self.mentioned.iter().find(|mentioned| mentioned.referent == referent)
    }

    pub fn is_plural(&self, referent: Referent) -> bool {
        self.get(referent).is_some_and(|mentioned| mentioned.plural)
    }

    pub fn get_mut(&mut self, referent: Referent) -> Option<&mut MentionedCards> {
        Rc::make_mut(&mut self.mentioned)
            .iter_mut()
            .find(|mentioned| mentioned.referent == referent)
    }

    pub fn note(&mut self, mentioned: MentionedCards) {
        let list = Rc::make_mut(&mut self.mentioned);
        list.retain(|earlier| earlier.referent != mentioned.referent);
        list.push(mentioned);
        self.several = false;
    }

    /// Makes a mention the one last spoken of.
    pub fn recall(&mut self, referent: Referent) {
        if let Some(mentioned) = self.get(referent) {
            self.note(MentionedCards {
                recalled: true,
                ..mentioned.clone()
            });
        }
    }

    /// Puts an event's cards after those of any costs.
    pub fn recall_event(&mut self) {
        Rc::make_mut(&mut self.mentioned).sort_by_key(|mentioned| mentioned.source == Source::Event);
    }

    /// Forgets the cards mentioned since `earlier`, but keeps their numbers taken.
    pub fn forget_since(&mut self, earlier: &Self) {
        self.mentioned = Rc::clone(&earlier.mentioned);
    }

    pub fn record(&mut self, effect: &Effect, verb: Verb) {
        if let Effect::Draw(Who::You, count) = effect {
            let drawn = MentionedCards::new(
                DRAWN,
                Source::Description,
                Filter::cards(Zone::Hand, Some(Who::You)),
                0..0,
            );
            let several = self.several;
            self.note(MentionedCards {
                plural: *count != Amount::fixed(1),
                ..drawn
            });
            self.several = several;
        }
        let referent = effect
            .target()
            .map(Target::referent)
            .or(effect.mention().map(Referent::Named));
        let Some(mentioned) = referent.and_then(|referent| self.get_mut(referent)) else {
            return;
        };
        if matches!(effect, Effect::Change(_, Change::Damage(_) | Change::DividedDamage(_))) {
            return;
        }
        mentioned.done.insert(verb);
        // What is done to a card that was known already may hang on a condition, so that card may still be in play.
        let first_mention = effect.mention().is_some();
        match verb {
            Verb::Infiltrate => mentioned.in_play = true,
            Verb::Destroy | Verb::Discard | Verb::Return if first_mention => mentioned.in_play = false,
            _ => {}
        }
    }

    /// Merges in the mentions of an earlier option. A number that both options used stands for the cards of either.
    fn merge(&mut self, option: &Self, before: &Self) {
        self.numbered = self.numbered.max(option.numbered);
        for earlier in option
            .mentioned
            .iter()
            .filter(|mentioned| before.get(mentioned.referent).is_none())
        {
            let Some(mentioned) = self.get_mut(earlier.referent) else {
                self.note(earlier.clone());
                continue;
            };
            if mentioned.filter.owner != earlier.filter.owner {
                mentioned.filter.owner = None;
            }
            mentioned.filter.kinds |= earlier.filter.kinds;
        }
    }
}

impl Cursor<'_, '_> {
    /// Gives a number to the cards described since `start`.
    pub(super) fn mention(&mut self, source: Source, filter: &Filter, plural: bool, start: usize) -> Option<Mention> {
        let mention = if self.context.in_static {
            Mention::SUBJECT
        } else {
            self.next_mention(start)?
        };
        let mentioned = MentionedCards::new(Referent::Named(mention), source, filter.clone(), start..self.at);
        self.context.mentions.note(MentionedCards { plural, ..mentioned });
        Some(mention)
    }

    fn next_mention(&mut self, start: usize) -> Option<Mention> {
        let number = Mention::FIRST.0 + self.context.mentions.numbered;
        if usize::from(number) >= Mention::COUNT {
            return self.refuse(start, "an ability names cards six times at most");
        }
        self.context.mentions.numbered += 1;
        Some(Mention(number))
    }

    /// Reads an option that excludes those read since `before`, and so cannot refer to their cards.
    pub(super) fn option<T>(&mut self, before: &Mentions, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let earlier = std::mem::replace(&mut self.context.mentions, before.clone());
        let result = rule(self)?;
        self.context.mentions.merge(&earlier, before);
        Some(result)
    }
}
