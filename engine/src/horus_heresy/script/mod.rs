//! An ability's tree, laid out as numbered steps so that play can stop at any choice and go on later.
//!
//! The order is the rulebook's: make the choices, pay the costs as printed, let tactics be played, do what the
//! card says.

mod announcing;
mod inputs;
mod writer;

pub use inputs::{Inputs, other_cards};

use super::matchup::{Needs, ScriptId};
use enumset::EnumSetType;
use muster_card_data::{ability::Place, language::tree::*};
use std::ops::Range;
use writer::Writer;

/// When an ability can be played.
#[derive(Debug, EnumSetType)]
pub enum Moment {
    BattleAction,
    Tactic,
    Reaction,
    Modifier,
    SpecialAssault,
    Event,
    SetUp,
}

impl Moment {
    pub const COUNT: usize = 7;

    pub fn of(timing: &Timing) -> Self {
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

    /// As the log has it.
    pub fn name(self) -> &'static str {
        [
            "battle_action",
            "tactic",
            "reaction",
            "modifier",
            "special_assault",
            "event",
            "set_up",
        ][self as usize]
    }
}

#[derive(Debug)]
pub struct Script {
    pub ability: Timed,
    pub moment: Moment,
    pub place: Place,
    pub steps: Vec<Step>,
    /// The player decides whether to play it.
    pub is_optional: bool,
    /// A cost is paid with the card itself, so no other cost can be.
    pub spends_itself: bool,
    /// How many of the first steps decide whether it can be played.
    pub checked: usize,
    /// A quicker test of whether it can be played, if there is one. The matchup fills it in.
    pub needs: Option<Needs>,
    /// In place of `needs`, in a game that has restrictions. It holds only while none of them is in force.
    pub needs_while_unrestricted: Option<Needs>,
    /// The step at which a failed test goes on.
    pub on_failure: Option<usize>,
    /// The verb that "this way" asks about.
    pub counted_verb: Option<Verb>,
    /// It may ask how a card stood before it changed that card.
    pub looks_back: bool,
    /// The cards that it looks at on top of a deck.
    pub looked_at: Option<Mention>,
    pub gives_actions: bool,
    /// Whatever else happens, its player takes the next battle action too.
    pub keeps_turn: bool,
    /// Its payments and then its effects, if a later one hangs on the cards of an earlier. Agents weigh those together.
    pub linked: Option<Vec<Effect>>,
    /// What it brings depends on whether cards are ready, charging or locked.
    pub reads_positions: bool,
    /// It has a limit on its use that is not the rulebook's own.
    pub has_use_limit: bool,
    /// The card has it only while some ability grants it.
    pub is_granted: bool,
    /// Its effects alone, if some ability in the game can copy them.
    pub copy: Option<ScriptId>,
}

#[derive(Debug)]
pub enum Step {
    ChooseX,
    SetX(Amount),
    Pick(Pick),
    /// Takes every card that fits.
    Select {
        filter: Filter,
        apart: bool,
        /// The cards are to be turned face up, so the enemy's face-down cards are within reach.
        uncovers: bool,
        mention: Mention,
    },
    /// The ability cannot be played unless another sector is open.
    NeedSector,
    /// Nobody is asked if the sector is only for `cards`, and there are none.
    PickSector {
        chooser: Who,
        cards: Option<Referent>,
    },
    Roll(Roll),
    /// Pays a cost or brings about an effect.
    Do(Act),
    /// Sets two stats of the same cards, having read both amounts first.
    SetBoth(Box<[Act; 2]>),
    /// The choices are made and the costs are paid. Tactics come next.
    Commit,
    SkipUnless(Condition, usize),
    Offer(Offer),
    Skip(usize),
    /// What follows counts towards an "if you do".
    BeginAttempt,
    /// The costs' cards do not count towards "this way".
    ForgetChanged,
    BeginLoop(Referent),
    /// Takes the loop's next card, or goes to `end`.
    NextCard {
        card: Mention,
        order: Who,
        end: usize,
    },
    /// The steps before `end` wait. They need all the cards of `kept`, and only the first of any other mention.
    Delay {
        delay: Delay,
        kept: Option<Mention>,
        end: usize,
    },
    SwapSides,
    /// Waits while the player carries out text that Muster cannot read.
    ByHand,
    End,
}

#[derive(Debug)]
pub struct Act {
    pub effect: Effect,
    pub cost: bool,
    /// The effect's amount, or what it holds against, is worked out for each of these cards in turn.
    pub for_each: Option<Mention>,
}

/// The player takes the first option, or goes to the step given for the second.
#[derive(Debug)]
pub struct Offer {
    pub chooser: Who,
    pub options: [Vec<Effect>; 2],
    pub second: usize,
    /// Whether each option is open only to a player who can do all of it.
    pub is_payment: [bool; 2],
}

#[derive(Debug)]
pub enum Roll {
    Test(Amount),
    D6,
    Variable(Who),
}

#[derive(Debug)]
pub struct Pick {
    pub choice: Choice,
    pub mention: Mention,
    /// The timing of its ability.
    pub moment: Moment,
    /// The ability cannot be played unless the whole count can be picked.
    pub required: bool,
    pub cost: bool,
    /// Whether a later choice or cost may be impossible, depending on this one.
    pub binds: bool,
    /// "Another": not a card that the ability has already named.
    pub apart: bool,
    /// A description cannot say which cards its change could be made to, so the rules must be asked.
    pub takes_only_changeable: bool,
    /// The effect that the cards are for, and any later ones that may hang on them, for agents to weigh.
    pub purpose: Vec<Effect>,
}

impl Offer {
    /// The steps of each option, given the offer's own place among `steps`.
    pub fn branches(&self, steps: &[Step], place: usize) -> [Range<usize>; 2] {
        let join = self.second - 1;
        let Step::Skip(end) = steps[join] else {
            unreachable!("the first option ends by skipping the second")
        };
        [place + 1..join, self.second..end]
    }
}

impl Pick {
    /// Whether a card picked here is no longer there to pay a cost or to be played from the hand.
    pub fn uses_up(&self) -> bool {
        self.cost || !matches!(self.choice.filter.zone, Zone::Play | Zone::Among(_))
    }

    /// The first thing that is done to the cards.
    pub fn change(&self) -> Option<&Change> {
        if let Effect::Change(_, change) = &self.purpose[0] {
            Some(change)
        } else {
            None
        }
    }

    /// How many cards must be picked before the player may stop.
    pub fn least(&self) -> usize {
        if let Some(Limit::AtLeast(least)) = self.choice.limit {
            least.into()
        } else {
            0
        }
    }
}

impl Script {
    pub fn new(ability: Timed, place: Place) -> Self {
        let is_optional = !matches!(
            ability.timing,
            Timing::Event | Timing::SetUp | Timing::Reaction { optional: false, .. }
        );
        Self::written(ability, place, is_optional)
    }

    /// An ability of which only the timing and perhaps the costs are understood.
    pub fn by_hand(ability: Timed, place: Place) -> Self {
        let mut script = Self::new(ability, place);
        script.steps.push(Step::ByHand);
        script
    }

    pub fn is_by_hand(&self) -> bool {
        matches!(self.steps.last(), Some(Step::ByHand))
    }

    /// Effects that the rules call for in the middle of something else. They do as much as they can.
    pub fn of_effects(effects: Vec<Effect>, x: X) -> Self {
        Self::new(
            Timed {
                x,
                ..Timed::new(Timing::SetUp, effects)
            },
            Place::Ability,
        )
    }

    /// A payment that the rules call for in the middle of something else.
    pub fn of_payment(payment: &[Effect]) -> Self {
        let costs = payment.iter().cloned().map(Cost::Pay).collect();
        Self::new(
            Timed {
                costs,
                ..Timed::new(Timing::SetUp, Vec::new())
            },
            Place::Ability,
        )
    }

    /// Whether a player could take it as every one of their battle actions, and be no worse off.
    pub fn is_free_to_repeat(&self) -> bool {
        let is_free = self.ability.payments().next().is_none() && !self.has_use_limit;
        is_free && self.moment == Moment::BattleAction && self.place == Place::Ability
    }

    fn written(ability: Timed, place: Place, is_optional: bool) -> Self {
        let inputs = Inputs::of_ability(&ability);
        let (steps, on_failure) = Writer::write(&ability, inputs, is_optional);
        let may_fail = |step: &Step| {
            matches!(
                step,
                Step::Pick(Pick { required: true, .. }) | Step::Do(Act { cost: true, .. }) | Step::NeedSector
            )
        };
        let announced = steps.iter().take_while(|step| !matches!(step, Step::Commit)).count();
        let effects = ability.all_effects();
        let removes_cards = effects
            .iter()
            .any(|effect| matches!(effect.verb(), Some(Verb::Destroy | Verb::Move | Verb::Return)));
        let looked_at = effects
            .iter()
            .find(|effect| matches!(effect, Effect::LookAtDeck(..)))
            .and_then(|effect| effect.mention());
        let gives_actions = effects
            .iter()
            .any(|effect| matches!(effect, Effect::ExtraActions(Who::You, _)));
        let keeps_turn = ability.effects.iter().any(|effect| {
            matches!(
                effect,
                Effect::ExtraActions(Who::You, _) | Effect::SkipActions(Who::Enemy, _)
            )
        });
        let has_use_limit = matches!(ability.frequency, Frequency::OncePer(_))
            || effects.iter().any(|effect| matches!(effect, Effect::NoFurtherUse(_)));
        let spends_itself = ability
            .payments()
            .any(|payment| matches!(payment, Effect::Change(Target::Known(Referent::This), _)));
        Self {
            checked: steps[..announced].iter().rposition(may_fail).map_or(0, |last| last + 1),
            moment: Moment::of(&ability.timing),
            needs: None,
            needs_while_unrestricted: None,
            counted_verb: inputs.changed,
            looks_back: inputs.past || inputs.stats && removes_cards,
            linked: inputs
                .links_cards()
                .then(|| ability.payments().chain(&ability.effects).cloned().collect()),
            reads_positions: inputs.positions || spends_itself,
            is_granted: false,
            copy: None,
            steps,
            on_failure,
            looked_at,
            gives_actions,
            keeps_turn,
            has_use_limit,
            is_optional,
            spends_itself,
            place,
            ability,
        }
    }
}
