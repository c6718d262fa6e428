//! Describes cards as noun phrases: `up to 2 enemy charging infantry units with armor 3 or less`.

use super::{
    Describer,
    clause::with_article,
    join_words,
    mentions::{Name, is_several, this_way},
    players::{ENEMY, YOU},
    stat_name,
};
use crate::{
    language::{Label, tree::*},
    text::listed,
};
use enumset::EnumSet;

/// How many of the cards that fit a description are meant.
pub(super) enum Quantifier {
    /// `an enemy unit`, `one of your units`.
    A,
    /// `each enemy unit`, `each of your units`.
    Each,
    /// `enemy units`, `your units`.
    Plural,
    /// `up to 2 enemy units`, `up to 2 of your units`.
    Counted { words: String, plural: bool },
}

impl Describer<'_> {
    pub(super) fn target(&self, target: &Target) -> Name {
        match target {
            Target::Known(referent) => self.name(*referent),
            Target::All(filter, _) => Name::one(self.cards(filter, &Quantifier::Each)),
            Target::Chosen(choice, _) => {
                let chooser = self.chooser(choice);
                Name {
                    words: self.choice(choice, &chooser),
                    plural: is_several(target),
                }
            }
        }
    }

    /// Says who makes a choice. It is empty where players choose among their own cards.
    fn chooser(&self, choice: &Choice) -> String {
        let is_own = choice.filter.owner == Some(choice.chooser);
        let is_acting = self.player(choice.chooser) == YOU || self.players.acting == Some(choice.chooser);
        if is_own && is_acting {
            String::new()
        } else {
            format!("of {} choice", self.whose(choice.chooser))
        }
    }

    /// Describes a choice of cards, with the words in `chooser` straight after the noun.
    pub(super) fn choice(&self, choice: &Choice, chooser: &str) -> String {
        let is_one = choice.count == Amount::fixed(1);
        let mut how_many = String::new();
        let words = if choice.count == Amount::fixed(Choice::ANY_NUMBER) {
            "any number".to_owned()
        } else {
            let count = if is_one {
                Some("one".to_owned())
            } else {
                self.short_amount(&choice.count)
            };
            match (count, choice.up_to) {
                (Some(count), true) => format!("up to {count}"),
                (Some(count), false) => count,
                (None, up_to) => {
                    how_many = format!(
                        "{} {}",
                        if up_to { "up to" } else { "equal to" },
                        self.value(&choice.count)
                    );
                    "a number".to_owned()
                }
            }
        };
        let cards = self.cards_with(&choice.filter, &Quantifier::Counted { words, plural: !is_one }, chooser);
        let limit = match &choice.limit {
            None => String::new(),
            Some(Limit::SameName) => "that all have the same name".to_owned(),
            Some(Limit::TotalAtMost(stat, most)) => {
                format!(
                    "whose total {} is {}",
                    stat_name(*stat),
                    self.compared_amount(Comparison::AtMost, most)
                )
            }
            Some(Limit::AtLeast(least)) => format!("(at least {least})"),
        };
        join_words(&[&cards, &how_many, &limit])
    }

    pub(super) fn cards(&self, filter: &Filter, number: &Quantifier) -> String {
        self.cards_with(filter, number, "")
    }

    fn cards_with(&self, filter: &Filter, number: &Quantifier, after_noun: &str) -> String {
        let owner = if is_pile(filter.zone) { None } else { filter.owner };
        let is_enemy = owner.is_some_and(|who| self.player(who) == ENEMY && self.players.acting != Some(who));
        let possessive = if is_enemy {
            None
        } else {
            owner.map(|who| self.whose(who))
        };
        let plural =
            possessive.is_some() || matches!(number, Quantifier::Plural | Quantifier::Counted { plural: true, .. });

        let (adjectives, further) = self.qualities(filter, plural);
        let noun = join_words(&[
            if is_enemy { "enemy" } else { "" },
            &adjectives,
            &kind_names(filter.kinds, plural),
        ]);
        let counted = match (number, possessive) {
            (Quantifier::A, Some(whose)) => format!("one of {whose} {noun}"),
            (Quantifier::A, None) => with_article(&noun),
            (Quantifier::Each, Some(whose)) => format!("each of {whose} {noun}"),
            (Quantifier::Each, None) => format!("each {noun}"),
            (Quantifier::Plural, Some(whose)) => format!("{whose} {noun}"),
            (Quantifier::Plural, None) => noun,
            (Quantifier::Counted { words, .. }, Some(whose)) => format!("{words} of {whose} {noun}"),
            (Quantifier::Counted { words, .. }, None) if words.ends_with("number") => format!("{words} of {noun}"),
            (Quantifier::Counted { words, .. }, None) => format!("{words} {noun}"),
        };
        join_words(&[&counted, after_noun, &self.place(filter), &further])
    }

    /// Describes cards without their owner, for a sentence that has already named one: "you have…".
    pub(super) fn held_cards(&self, filter: &Filter, number: &Quantifier) -> String {
        let mut describer = self.clone();
        describer.players.acting = filter.owner;
        if is_pile(filter.zone) {
            describer.cards(filter, number)
        } else {
            self.cards(
                &Filter {
                    owner: None,
                    ..filter.clone()
                },
                number,
            )
        }
    }

    fn place(&self, filter: &Filter) -> String {
        let pile = |name: &str| match filter.owner {
            Some(who) => format!("in {} {name}", self.whose(who)),
            None => format!("in either player's {name}"),
        };
        match filter.zone {
            Zone::Play => String::new(),
            Zone::OtherSectors => "at another sector".to_owned(),
            Zone::AllSectors => "at any sector".to_owned(),
            Zone::ChosenSector => "at the chosen sector".to_owned(),
            Zone::Hand => pile("hand"),
            Zone::DiscardPile => pile("discard pile"),
            Zone::Deck => pile("deck"),
            Zone::Among(Referent::Changed(verb)) => this_way(verb).to_owned(),
            Zone::Among(referent) => format!("among {}", self.name(referent).words),
        }
    }

    /// A keyword or side as it stands, and a name in quotation marks.
    pub(super) fn label(&self, label: LabelId) -> String {
        match self.reader.label(label) {
            Label::Keyword(words) => self.reader.spellings.get(words).unwrap_or(words).clone(),
            Label::Side(words) => words.clone(),
            Label::Name(words) | Label::PartOfName(words) => format!("\"{words}\""),
        }
    }
}

fn is_pile(zone: Zone) -> bool {
    matches!(zone, Zone::Hand | Zone::DiscardPile | Zone::Deck)
}

/// One word for the cards that fit.
pub(super) fn noun_of(filter: &Filter, plural: bool) -> String {
    kind_names(
        if filter.kinds.len() == 1 {
            filter.kinds
        } else {
            EnumSet::all()
        },
        plural,
    )
}

pub(super) fn kind_names(kinds: EnumSet<Kind>, plural: bool) -> String {
    let ending = if plural { "s" } else { "" };
    if kinds == EnumSet::all() {
        return format!("card{ending}");
    }
    let name = |kind| match kind {
        Kind::Unit => format!("unit{ending}"),
        Kind::Asset => format!("asset{ending}"),
        Kind::Ship => format!("ship{ending}"),
    };
    listed(&kinds.iter().map(name).collect::<Vec<_>>(), "or")
}
