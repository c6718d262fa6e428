//! Sums up a card's abilities as the traits that a search asks for with `timing:`, `does:` and `is:`.

use super::{Does, Place};
use crate::{
    Card, Game, Pool,
    language::{Reader, tree::*},
};
use enumset::{EnumSet, EnumSetType};
use std::collections::HashMap;

/// When an ability works.
#[derive(Debug, EnumSetType)]
#[non_exhaustive]
pub enum When {
    BattleAction,
    Tactic,
    Reaction,
    Modifier,
    SpecialAssault,
    Event,
    SetUp,
    Static,
}

impl When {
    /// Returns the word that follows `timing:` in a search.
    pub fn word(self) -> &'static str {
        match self {
            Self::BattleAction => "ba",
            Self::Tactic => "t",
            Self::Reaction => "r",
            Self::Modifier => "m",
            Self::SpecialAssault => "a",
            Self::Event => "e",
            Self::SetUp => "setup",
            Self::Static => "static",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::BattleAction => "Battle action",
            Self::Tactic => "Tactic",
            Self::Reaction => "Reaction",
            Self::Modifier => "Modifier",
            Self::SpecialAssault => "Special assault",
            Self::Event => "Event",
            Self::SetUp => "Set-up",
            Self::Static => "Static",
        }
    }

    /// Finds a timing by its word or its label, ignoring case, spaces, hyphens and underscores.
    pub fn named(name: &str) -> Option<Self> {
        let letters = |text: &str| text.replace(['-', '_', ' '], "").to_lowercase();
        EnumSet::all()
            .iter()
            .find(|when: &Self| [when.word(), when.label()].map(letters).contains(&letters(name)))
    }

    fn of(timing: &Timing) -> Self {
        match timing {
            Timing::BattleAction => Self::BattleAction,
            Timing::Tactic => Self::Tactic,
            Timing::Reaction { .. } => Self::Reaction,
            Timing::Modifier(_) => Self::Modifier,
            Timing::SpecialAssault => Self::SpecialAssault,
            Timing::Event => Self::Event,
            Timing::SetUp => Self::SetUp,
        }
    }
}

/// A property of a card's text that a search can ask for with `is:`.
#[derive(Debug, EnumSetType)]
#[non_exhaustive]
pub enum Is {
    Unique,
    Counterattack,
    Unlimited,
    Versus,
    /// Some of its text is not understood.
    Unplayable,
}

impl Is {
    /// Returns the word that follows `is:` in a search.
    pub fn word(self) -> String {
        let word = match self {
            Self::Unique => "unique",
            Self::Counterattack => "counterattack",
            Self::Unlimited => "unlimited",
            Self::Versus => "versus",
            Self::Unplayable => "unplayable",
        };
        word.to_owned()
    }
}

/// What a card's abilities do, and when they work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traits {
    /// The timings in the ability box and the command line together.
    pub timings: EnumSet<When>,
    pub command_timings: EnumSet<When>,
    pub does: EnumSet<Does>,
    pub is: EnumSet<Is>,
    /// The number to roll in each test that has a fixed one, and the box that it is in.
    pub tests: Vec<(Place, i32)>,
}

/// Whether a game's cards are written in the ability language.
pub fn is_read_in(game: &Game) -> bool {
    crate::Conventions::of(&game.id).has_ability_text
}

/// Works out cards' traits, reading each distinct text once.
pub struct TraitReader<'a> {
    reader: Reader,
    known: HashMap<(&'a str, bool, bool), Traits>,
}

impl<'a> TraitReader<'a> {
    pub fn new(pool: &Pool) -> Self {
        Self {
            reader: Reader::new(pool),
            known: HashMap::new(),
        }
    }

    pub fn read(&mut self, card: &'a Card) -> Traits {
        let mut traits = Traits::default();
        for place in Place::BOTH {
            let key = (
                place.text_of(card).unwrap_or_default(),
                place == Place::Command,
                card.kind() == Some("sector"),
            );
            let own = self
                .known
                .entry(key)
                .or_insert_with(|| Traits::of_box(&mut self.reader, card, place));
            traits.timings |= own.timings;
            traits.command_timings |= own.command_timings;
            traits.does |= own.does;
            traits.is |= own.is;
            traits.tests.extend(&own.tests);
        }
        for keyword in card.list("keywords") {
            let text_box_keywords = (Is::Unique | Is::Counterattack).iter();
            traits
                .is
                .extend(text_box_keywords.filter(|is| keyword.eq_ignore_ascii_case(&is.word())));
        }
        traits
    }
}

impl Traits {
    fn of_box(reader: &mut Reader, card: &Card, place: Place) -> Self {
        let reading = reader.read(card, place);
        let mut traits = Self::default();
        if !reading.misread.is_empty() {
            traits.is |= Is::Unplayable;
        }
        for ability in &reading.abilities {
            match ability {
                Ability::Keyword(LabelId::UNIQUE) => traits.is |= Is::Unique,
                Ability::Keyword(LabelId::COUNTERATTACK) => traits.is |= Is::Counterattack,
                Ability::Keyword(_) => {}
                Ability::StatX(_) => traits.timings |= When::Static,
                Ability::Static(ability) => {
                    traits.timings |= When::Static;
                    for grant in &ability.grants {
                        traits.add_grant(grant);
                    }
                }
                Ability::Rule(ability) => {
                    traits.timings |= When::Static;
                    traits.does |= Does::of_rule(&ability.rule);
                }
                Ability::Timed(ability) => traits.add_timed(ability, place),
            }
        }
        if place == Place::Command {
            traits.command_timings = traits.timings;
        }
        traits
    }

    fn add_timed(&mut self, ability: &Timed, place: Place) {
        self.timings |= When::of(&ability.timing);
        if ability.frequency == Frequency::Unlimited {
            self.is |= Is::Unlimited;
        }
        for cost in &ability.costs {
            if let Cost::Test(Amount {
                of: Quantity::Nothing,
                plus,
                ..
            }) = cost
            {
                self.tests.push((place, *plus));
            }
        }
        for effect in ability.effects.iter().chain(&ability.on_failure) {
            self.add_effect(effect);
        }
    }

    fn add_effect(&mut self, effect: &Effect) {
        self.does.extend(Does::of_effect(effect));
        if let Effect::Change(_, Change::Grant(grant, _)) = effect {
            self.add_grant(grant);
        }
        for part in effect.parts() {
            self.add_effect(part);
        }
    }

    fn add_grant(&mut self, grant: &Grant) {
        if matches!(grant, Grant::Bonus { versus: Some(_), .. }) {
            self.is |= Is::Versus;
        }
        self.does |= Does::of_grant(grant);
    }
}
