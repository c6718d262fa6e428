//! What a card does, in a few words, for searching and counting.

use super::{Place, Reader, tree::*};
use crate::{Card, Game, GameId, Pool};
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
    /// As a query writes it.
    pub fn word(self) -> &'static str {
        ["ba", "t", "r", "m", "a", "e", "setup", "static"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Battle action", "Tactic", "Reaction", "Modifier", "Special assault", "Event", "Set-up", "Static"]
            [self as usize]
    }

    /// By its word or its label.
    pub fn named(name: &str) -> Option<Self> {
        let letters = |text: &str| text.replace(['-', '_', ' '], "").to_lowercase();
        EnumSet::all().iter().find(|when: &Self| [when.word(), when.label()].map(letters).contains(&letters(name)))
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

/// A kind of effect. What an ability costs is not something that it does.
#[derive(Debug, EnumSetType)]
#[non_exhaustive]
pub enum Does {
    Destroy,
    Damage,
    Lock,
    Rally,
    Charge,
    Draw,
    Discard,
    Return,
    Infiltrate,
    Flags,
    Firepower,
    Assault,
    Speed,
    Armor,
    Keyword,
    Forbid,
    Roll,
    Requirement,
}

/// A rule that a card's text calls on.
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

impl Does {
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Is {
    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traits {
    /// Of the ability box and the command line together.
    pub timings: EnumSet<When>,
    pub command_timings: EnumSet<When>,
    pub does: EnumSet<Does>,
    pub is: EnumSet<Is>,
    /// The number to roll in each test that has a fixed one, and the box that it is in.
    pub tests: Vec<(Place, i32)>,
}

/// Whether a game's cards are written in the ability language.
pub fn is_read_in(game: &Game) -> bool {
    game.id == GameId::horus_heresy()
}

/// Works out cards' traits, reading each distinct text once.
pub struct TraitReader<'a> {
    reader: Reader,
    known: HashMap<(&'a str, bool, bool), Traits>,
}

impl<'a> TraitReader<'a> {
    pub fn new(pool: &Pool) -> Self {
        Self { reader: Reader::new(pool), known: HashMap::new() }
    }

    pub fn read(&mut self, card: &'a Card) -> Traits {
        let mut traits = Traits::default();
        for place in Place::BOTH {
            let key = (place.text_of(card).unwrap_or_default(), place == Place::Command, card.kind() == Some("sector"));
            let own = self.known.entry(key).or_insert_with(|| Traits::of_box(&mut self.reader, card, place));
            traits.timings |= own.timings;
            traits.command_timings |= own.command_timings;
            traits.does |= own.does;
            traits.is |= own.is;
            traits.tests.extend(&own.tests);
        }
        for keyword in card.list("keywords") {
            let boxed = (Is::Unique | Is::Counterattack).iter();
            traits.is.extend(boxed.filter(|is| keyword.eq_ignore_ascii_case(&is.word())));
        }
        traits
    }
}

impl Traits {
    fn of_box(reader: &mut Reader, card: &Card, place: Place) -> Self {
        let (reading, mut traits) = (reader.read(card, place), Self::default());
        traits.is.extend((!reading.misread.is_empty()).then_some(Is::Unplayable));
        for ability in &reading.abilities {
            match ability {
                Ability::Keyword(LabelId::UNIQUE) => traits.is |= Is::Unique,
                Ability::Keyword(LabelId::COUNTERATTACK) => traits.is |= Is::Counterattack,
                Ability::Keyword(_) => {}
                Ability::Static(ability) => {
                    traits.timings |= When::Static;
                    ability.grants.iter().for_each(|grant| traits.note_grant(grant));
                }
                Ability::Timed(ability) => {
                    traits.timings |= When::of(&ability.timing);
                    traits.is.extend(ability.unlimited.then_some(Is::Unlimited));
                    traits.tests.extend(ability.costs.iter().filter_map(|cost| match cost {
                        Cost::Test(Amount { of: Quantity::Nothing, plus, .. }) => Some((place, *plus)),
                        _ => None,
                    }));
                    ability.effects.iter().for_each(|effect| traits.note(effect));
                }
            }
        }
        if place == Place::Command {
            traits.command_timings = traits.timings;
        }
        traits
    }

    fn note(&mut self, effect: &Effect) {
        self.does |= match effect {
            Effect::Choose(_) | Effect::Roll => return,
            Effect::If { then: one, otherwise: other, .. } | Effect::Either(one, other) => {
                return one.iter().chain(other).for_each(|effect| self.note(effect));
            }
            Effect::Change(_, Change::Grant(grant, _)) => return self.note_grant(grant),
            Effect::Change(_, Change::Destroy) => Does::Destroy,
            Effect::Change(_, Change::Damage(_)) => Does::Damage,
            Effect::Change(_, Change::Lock) => Does::Lock,
            Effect::Change(_, Change::Rally) => Does::Rally,
            Effect::Change(_, Change::Charge) => Does::Charge,
            Effect::Change(_, Change::ToHand) => Does::Return,
            Effect::Change(_, Change::Discard) | Effect::DiscardAtRandom(..) | Effect::DiscardFromDeck(..) => {
                Does::Discard
            }
            Effect::Change(_, Change::Infiltrate) | Effect::InfiltrateFromDeck(_) => Does::Infiltrate,
            Effect::Draw(..) => Does::Draw,
            Effect::Flags(..) => Does::Flags,
            Effect::Requirement(_) => Does::Requirement,
            Effect::AddToRoll(_) | Effect::SetRoll(_) | Effect::Reroll => Does::Roll,
        };
    }

    fn note_grant(&mut self, grant: &Grant) {
        self.is.extend(matches!(grant, Grant::Bonus { versus: Some(_), .. }).then_some(Is::Versus));
        self.does |= match grant {
            Grant::Bonus { stat: Stat::Flags, .. } => Does::Flags,
            Grant::Bonus { stat: Stat::Firepower, .. } => Does::Firepower,
            Grant::Bonus { stat: Stat::Assault, .. } => Does::Assault,
            Grant::Bonus { stat: Stat::Speed, .. } => Does::Speed,
            Grant::Bonus { stat: Stat::Armor, .. } => Does::Armor,
            Grant::Bonus { stat: Stat::Die, .. } => Does::Roll,
            Grant::Gain(_) | Grant::Lose(_) => Does::Keyword,
            Grant::Forbid(_) => Does::Forbid,
        };
    }
}
