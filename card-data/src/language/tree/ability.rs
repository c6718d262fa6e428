//! Whole abilities: when they work, what they cost, and how often they may be used.

use super::*;

/// The most abilities that one text box may hold.
pub const MAX_ABILITIES: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Ability {
    /// `Unique` or `Counterattack`.
    Keyword(LabelId),
    Static(Static),
    Rule(StaticRule),
    Timed(Timed),
    /// "X = …" on its own, which gives the value of each stat that is printed as X.
    StatX(Amount),
}

/// An ability that is always on, and changes cards. [`Mention::SUBJECT`] is the card affected.
#[derive(Clone, Debug, PartialEq)]
pub struct Static {
    /// `None` for the card itself.
    pub subject: Option<Filter>,
    pub grants: Vec<Grant>,
    pub condition: Option<Condition>,
    pub x: Option<Amount>,
}

/// An ability that is always on, and changes what players may do.
#[derive(Clone, Debug, PartialEq)]
pub struct StaticRule {
    pub rule: Rule,
    pub condition: Option<Condition>,
}

/// An ability that is played or triggered at a certain time.
#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    pub timing: Timing,
    /// In printed order.
    pub costs: Vec<Cost>,
    /// "Only playable while…", and a condition before a reaction's event.
    pub requires: Vec<Condition>,
    pub x: X,
    pub effects: Vec<Effect>,
    /// What happens in place of `effects` if a test among the costs fails.
    pub on_failure: Vec<Effect>,
    /// "+1 to this roll for each…": added to each roll that the ability's player makes for it.
    pub roll_bonus: Option<Amount>,
    pub frequency: Frequency,
    /// "Any player may play this ability", on a battle action or a tactic in play. "You" is whoever plays it.
    pub for_either_player: bool,
}

impl Timed {
    /// Makes an ability with no costs, conditions or restrictions.
    pub fn new(timing: Timing, effects: Vec<Effect>) -> Self {
        Self {
            timing,
            costs: Vec::new(),
            requires: Vec::new(),
            x: X::Unused,
            effects,
            on_failure: Vec::new(),
            roll_bonus: None,
            frequency: Frequency::Usual,
            for_either_player: false,
        }
    }

    /// The costs other than tests.
    pub fn payments(&self) -> impl Iterator<Item = &Effect> {
        self.costs.iter().filter_map(|cost| match cost {
            Cost::Pay(effect) => Some(effect),
            Cost::Test(_) => None,
        })
    }

    /// Every payment and effect, with those that lie inside others.
    pub fn all_effects(&self) -> Vec<&Effect> {
        let mut all = Vec::new();
        for effect in self.payments().chain(&self.effects).chain(&self.on_failure) {
            effect.collect_into(&mut all);
        }
        all
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Timing {
    BattleAction,
    Tactic,
    /// `optional` is false for "When…" without an `R:`.
    Reaction {
        trigger: Trigger,
        optional: bool,
    },
    Modifier(RollFilter),
    SpecialAssault,
    Event,
    SetUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frequency {
    /// The rulebook's limit. For a tactic that is once in a battle action, whether or not it is printed.
    Usual,
    Unlimited,
    OncePer(Period),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Period {
    Action,
    Battle,
    Turn,
    Game,
}

/// How the X in an ability's text gets its value.
#[derive(Clone, Debug, PartialEq)]
pub enum X {
    Unused,
    /// The player picks it. "Choose a number" is this too.
    Free,
    Defined(Amount),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cost {
    Test(Amount),
    Pay(Effect),
}
