//! Builds a timed ability from its parsed sentences, and checks that they make sense together.

use super::{
    context::Context,
    inspect::{Contents, changes_roll},
    reshape::{self, Refusal},
    timed::Head,
    trigger::Event,
    *,
};
use enumset::EnumSet;

/// What one sentence, or one part of it, adds to an ability.
pub(super) enum Clause {
    Effects(Vec<Effect>),
    Otherwise(Vec<Effect>),
    Instead(Vec<Effect>),
    OnFailure(Vec<Effect>),
    /// "Your enemy may do the same".
    EnemyToo {
        is_optional: bool,
    },
    /// A payment that prevents the effects of the sentence before.
    PaymentToPrevent {
        payer: Who,
        payment: Vec<Effect>,
    },
    Requires(Condition),
    Event(Event),
    X(Amount),
    RollBonus(Amount),
    Frequency(Frequency),
    ForEitherPlayer,
    /// The clause only changed the parser's context, as a modifier's timing does.
    Nothing,
}

#[derive(Default)]
pub(super) struct Draft {
    pub costs: Vec<Cost>,
    pub requires: Vec<Condition>,
    pub event: Option<Event>,
    pub x: Option<Amount>,
    pub effects: Vec<Effect>,
    pub on_failure: Vec<Effect>,
    /// Where the last sentence's effects begin.
    last_sentence: usize,
    roll_bonus: Option<Amount>,
    frequency: Option<Frequency>,
    for_either_player: bool,
}

fn set_once<T>(slot: &mut Option<T>, value: T, reason: Refusal) -> Result<(), Refusal> {
    if slot.replace(value).is_some() {
        Err(reason)
    } else {
        Ok(())
    }
}

impl Draft {
    pub fn take(&mut self, clause: Clause) -> Result<(), Refusal> {
        match clause {
            Clause::Effects(effects) => {
                if self.asks_about_failed_test(&effects) {
                    self.on_failure.extend(effects.clone());
                }
                let previous = std::mem::replace(&mut self.last_sentence, self.effects.len());
                reshape::add_sentence(&mut self.effects, previous, effects)?;
                self.last_sentence = self.last_sentence.min(self.effects.len().saturating_sub(1));
            }
            Clause::Otherwise(effects) if self.depends_only_on_test() => self.on_failure.extend(effects),
            Clause::Otherwise(effects) => reshape::add_otherwise(&mut self.effects, effects)?,
            Clause::Instead(effects) => self.take_instead(effects)?,
            Clause::OnFailure(effects) => self.on_failure.extend(effects),
            Clause::EnemyToo { is_optional } => {
                let same = self.effects[self.last_sentence..].to_vec();
                let contents = Contents::of_effects(&same);
                let is_own = |card: &Referent| match card {
                    Referent::Named(mention) => same.iter().any(|effect| inspect::introduces(effect, *mention)),
                    _ => false,
                };
                if same.is_empty() || !contents.cards.iter().all(is_own) {
                    return Err("\"the same\" needs a sentence before it that either player could carry out");
                }
                let theirs = Effect::AsEnemy(same);
                self.effects.push(if is_optional {
                    Effect::Either(Who::Enemy, vec![theirs], Vec::new())
                } else {
                    theirs
                });
            }
            Clause::PaymentToPrevent { payer, payment } => {
                let mut then = self.effects.split_off(self.last_sentence);
                if then.is_empty() || self.last_sentence > 0 {
                    return Err("say what the payment prevents, as in \"… unless your enemy discards a card\"");
                }
                self.effects = reshape::lift_choices(&mut then, |choice| choice.filter.zone == Zone::Play);
                self.effects.push(Effect::Unless { payer, payment, then });
            }
            Clause::Requires(condition) => self.requires.push(condition),
            Clause::Event(event) => set_once(&mut self.event, event, "a reaction waits for one event only")?,
            Clause::X(amount) => set_once(&mut self.x, amount, "X is defined twice")?,
            Clause::RollBonus(amount) => set_once(&mut self.roll_bonus, amount, "a roll can have only one such bonus")?,
            Clause::Frequency(frequency) => set_once(&mut self.frequency, frequency, "it says twice how often")?,
            Clause::ForEitherPlayer => self.for_either_player = true,
            Clause::Nothing => {}
        }
        Ok(())
    }

    /// Whether a sentence such as "If you roll a 1, …" speaks of a number that fails the ability's test.
    fn asks_about_failed_test(&self, sentence: &[Effect]) -> bool {
        let Some(Cost::Test(needed)) = self.costs.iter().find(|cost| matches!(cost, Cost::Test(_))) else {
            return false;
        };
        let [Effect::If { condition, .. }] = sentence else {
            return false;
        };
        let has_roll = self
            .effects
            .iter()
            .any(|effect| effect.any_part(&|part| matches!(part, Effect::Roll(_))));
        if has_roll || Contents::of_effects(&self.effects).has_d6 {
            return false;
        }
        let least_to_pass = if needed.of == Quantity::Nothing { needed.plus } else { 2 };
        (1..least_to_pass).any(|roll| inspect::is_met_by_roll(condition, roll))
    }

    fn depends_only_on_test(&self) -> bool {
        let is_plain =
            |effect: &Effect| !matches!(effect, Effect::If { .. } | Effect::Either(..) | Effect::Unless { .. });
        self.costs.iter().any(|cost| matches!(cost, Cost::Test(_))) && self.effects.iter().all(is_plain)
    }

    /// Effects that take the place of the destruction that is reacted to, or else of the sentence before.
    fn take_instead(&mut self, mut effects: Vec<Effect>) -> Result<(), Refusal> {
        let is_first = self.effects.iter().all(|effect| matches!(effect, Effect::Roll(_)));
        if let Some(Event { trigger, .. }) = &mut self.event
            && is_first
            && trigger.deeds.is_subset(Deed::Destroy | Deed::WouldDestroy)
        {
            trigger.deeds = Deed::WouldDestroy.into();
            reshape::prevent_destruction(&mut effects);
            self.effects.extend(effects);
            return Ok(());
        }
        // A reaction to damage comes before the destruction that it causes, so a card that leaves escapes it.
        let answers_damage = self
            .event
            .as_ref()
            .is_some_and(|event| event.trigger.deeds == Deed::TakeDamage);
        if answers_damage && self.effects.is_empty() && reshape::takes_victim_away(&effects) {
            self.effects = effects;
            return Ok(());
        }
        let usual = self.effects.split_off(self.last_sentence);
        self.effects.extend(reshape::instead(usual, effects)?);
        Ok(())
    }

    pub fn finish(mut self, head: Head, context: &Context) -> Result<Timed, Refusal> {
        self.check_nothing_is_left(context)?;
        if let Some(event) = &mut self.event {
            self.requires.splice(..0, std::mem::take(&mut event.requires));
        }
        self.narrow_choices()?;
        let x_is_spelled_out = self.spell_out_x(context);
        self.check_single_cards(context)?;
        self.effects = reshape::gather_rolls(self.effects);
        reshape::choose_sectors_later(&mut self.effects);
        reshape::wait_for_attack(&mut self.effects);
        if head == Head::Tactic {
            reshape::wait_for_damage(&mut self.effects)?;
        }
        let is_batch = self.event.as_ref().is_some_and(|event| event.is_batch);
        let is_before_fighting = self.event.as_ref().is_some_and(|event| event.is_before_fighting);
        if is_before_fighting && head == Head::Reaction {
            return Err(
                "no reaction is played before the first battle action; leave out the \"R:\" and say \"you may\"",
            );
        }
        let timing = self.timing(head, context)?;
        reshape::check(&self.effects, false)?;
        reshape::check(&self.on_failure, false)?;
        if self.for_either_player && !matches!(head, Head::BattleAction | Head::Tactic) {
            return Err("only a battle action or a tactic can be open to either player");
        }
        let frequency = match self.frequency {
            Some(Frequency::OncePer(Period::Action)) if head == Head::Tactic => Frequency::Usual,
            Some(frequency) => frequency,
            None if is_batch => Frequency::OncePer(Period::Action),
            None => Frequency::Usual,
        };
        let x = match self.x {
            Some(_) if context.has_chosen_number => return Err("an ability cannot both choose a number and define X"),
            Some(amount) => X::Defined(amount),
            None if context.uses_x && !x_is_spelled_out => X::Free,
            None => X::Unused,
        };
        let Self {
            costs,
            requires,
            effects,
            on_failure,
            roll_bonus,
            for_either_player,
            ..
        } = self;
        Ok(Timed {
            timing,
            costs,
            requires,
            x,
            effects,
            on_failure,
            roll_bonus,
            frequency,
            for_either_player,
        })
    }

    /// Checks that the ability has an effect, and that no roll, choice or multiplier was read and then left unused.
    fn check_nothing_is_left(&self, context: &Context) -> Result<(), Refusal> {
        if self.effects.is_empty() && self.on_failure.is_empty() {
            return Err("the ability has no effect");
        }
        if context.implied_roll.is_some() {
            return Err("nothing has been rolled; start with \"Roll.\"");
        }
        if !context.pending_choices.is_empty() {
            return Err("choose the card in a sentence of its own, and then say \"that card\"");
        }
        let is_multiplied = self.event.as_ref().is_some_and(|event| event.is_per_point);
        if context.multiplier.is_some() || is_multiplied && self.effects.len() > 1 {
            return Err("\"for each\" needs one plain number to multiply");
        }
        Ok(())
    }

    /// In "Each of your units gets +X armor. X = its speed", each card has an X of its own. Says whether X is gone.
    fn spell_out_x(&mut self, context: &Context) -> bool {
        let Some(Amount {
            times: 1,
            of: stat @ Quantity::Stat(cards, _),
            plus: 0,
        }) = &self.x
        else {
            return false;
        };
        if !context.mentions.is_plural(*cards) || !self.costs.iter().all(is_free_of_x) {
            return false;
        }
        let mut effects = self.effects.clone();
        for effect in &mut effects {
            if let Effect::Change(target, Change::Grant(Grant::Bonus { amount, .. }, _) | Change::Damage(amount)) =
                effect
                && target.referent() == *cards
                && amount.of == Quantity::X
            {
                amount.of = stat.clone();
            }
        }
        if Contents::of_effects(&effects).has_x || Contents::of_effects(&self.on_failure).has_x {
            return false;
        }
        self.effects = effects;
        self.x = None;
        true
    }

    /// A stat or a condition is about one card, so it must not be asked of several.
    fn check_single_cards(&self, context: &Context) -> Result<(), Refusal> {
        let mut cards = Contents::of_effects(&self.effects).single_cards;
        if let Some(x) = &self.x {
            cards.extend(Contents::of_amount(x).single_cards);
        }
        if cards.into_iter().any(|card| context.mentions.is_plural(card)) {
            return Err("it is unclear which of several cards is meant; say \"their total armor\" or \"for each\"");
        }
        Ok(())
    }

    /// A requirement on a card that the ability chooses is a limit on that choice.
    fn narrow_choices(&mut self) -> Result<(), Refusal> {
        for condition in std::mem::take(&mut self.requires) {
            let own = Contents::of_condition(&condition)
                .mentions()
                .find(|card| card.0 >= Mention::FIRST.0);
            let Some(card) = own else {
                self.requires.push(condition);
                continue;
            };
            if !reshape::narrow(&mut self.effects, card, &condition) {
                return Err("describe the card instead, as in \"any blocking unit\"");
            }
        }
        Ok(())
    }

    fn timing(&mut self, head: Head, context: &Context) -> Result<Timing, Refusal> {
        Ok(match head {
            Head::BattleAction => Timing::BattleAction,
            Head::Tactic => Timing::Tactic,
            Head::Modifier => Timing::Modifier(self.modified_rolls(context.modified_roll.unwrap_or_default())?),
            Head::SpecialAssault => Timing::SpecialAssault,
            Head::Event => Timing::Event,
            Head::SetUp => Timing::SetUp,
            Head::Reaction | Head::Triggered => Timing::Reaction {
                trigger: self.trigger()?,
                optional: head == Head::Reaction,
            },
        })
    }

    fn trigger(&mut self) -> Result<Trigger, Refusal> {
        const UNSAID: &str = "a reaction must say when it is played, as in \"Play after an enemy unit charges\"";
        let Event {
            mut trigger, may_wait, ..
        } = self.event.take().ok_or(UNSAID)?;
        let asks_if_destroyed =
            |condition: &Condition| condition.any_part(&|part| matches!(part, Condition::Destroyed(_)));
        if may_wait && (self.requires.iter().any(asks_if_destroyed) || !self.effects.iter().all(only_changes_attack)) {
            let once_over = |deed| match deed {
                Deed::Shoot => Deed::HaveShot,
                Deed::Assault => Deed::HaveAssaulted,
                Deed::Block => Deed::HaveBlocked,
                other => other,
            };
            trigger.deeds = trigger.deeds.iter().map(once_over).collect();
        }
        if self
            .effects
            .iter()
            .any(|effect| effect.any_part(&|part| *part == Effect::Cancel))
        {
            trigger = announcement(trigger)?;
        }
        Ok(trigger)
    }

    /// Works out which rolls a modifier is for. A condition on the whole modifier narrows them. A condition on the
    /// outcome of a roll that it has changed is delayed until that outcome is known.
    fn modified_rolls(&mut self, mut rolls: RollFilter) -> Result<RollFilter, Refusal> {
        let first_change = self.effects.iter().position(changes_roll).unwrap_or(self.effects.len());
        let asks_outcome = |part: &Condition| matches!(part, Condition::RollIs(roll) if roll.passing.is_some());
        for effect in self.effects.iter_mut().skip(first_change + 1) {
            if matches!(effect, Effect::If { condition, .. } if condition.any_part(&asks_outcome)) {
                *effect = Effect::Later(Delay::RollSettled, vec![effect.clone()]);
            }
        }
        if let [
            Effect::If {
                condition,
                then,
                otherwise,
            },
            rest @ ..,
        ] = self.effects.as_slice()
            && otherwise.is_empty()
            && rest
                .iter()
                .all(|effect| matches!(effect, Effect::Later(Delay::RollSettled, _)))
            && let Some(narrower) = narrowed(rolls, condition)
        {
            rolls = narrower;
            self.effects = [then, rest].concat();
        }
        for condition in std::mem::take(&mut self.requires) {
            match narrowed(rolls, &condition) {
                Some(narrower) => rolls = narrower,
                None => self.requires.push(condition),
            }
        }
        if rolls.before && rolls.passing.is_some() {
            return Err("a test neither passes nor fails before it is rolled");
        }
        Ok(rolls)
    }
}

fn is_free_of_x(cost: &Cost) -> bool {
    match cost {
        Cost::Test(needed) => !Contents::of_amount(needed).has_x,
        Cost::Pay(effect) => !Contents::of_effects(std::slice::from_ref(effect)).has_x,
    }
}

/// The rolls that also fit `condition`, if it is only about which roll this is.
fn narrowed(rolls: RollFilter, condition: &Condition) -> Option<RollFilter> {
    fn both<T: PartialEq + Copy>(one: Option<T>, other: Option<T>) -> Option<Option<T>> {
        require(one.zip(other).is_none_or(|(one, other)| one == other))?;
        Some(one.or(other))
    }
    match condition {
        Condition::RollIs(asked) => Some(RollFilter {
            roller: both(rolls.roller, asked.roller)?,
            test: both(rolls.test, asked.test)?,
            passing: both(rolls.passing, asked.passing)?,
            before: rolls.before,
        }),
        Condition::All(parts) => parts.iter().try_fold(rolls, narrowed),
        _ => None,
    }
}

/// Whether an effect would come too late once the attack is over, or is only a step towards such an effect.
fn only_changes_attack(effect: &Effect) -> bool {
    match effect {
        Effect::Change(_, change) => matches!(change, Change::Grant(..) | Change::Block),
        Effect::EndAttack | Effect::Roll(_) | Effect::Choose(_) | Effect::Impose(..) => true,
        Effect::If { .. } | Effect::Either(..) => effect.parts().all(only_changes_attack),
        Effect::Unless { then, .. } => then.iter().all(only_changes_attack),
        _ => false,
    }
}

/// Moves a trigger to the moment when an ability is announced, which is when it can be cancelled.
fn announcement(trigger: Trigger) -> Result<Trigger, Refusal> {
    let timings = [
        (Deed::PlayBattleAction, Manner::BattleAction),
        (Deed::PlayTactic, Manner::Tactic),
        (Deed::PlayReaction, Manner::Reaction),
        (Deed::PlayModifier, Manner::Modifier),
    ];
    let all: EnumSet<Manner> = timings.iter().map(|(_, manner)| *manner).collect();
    let named = timings.iter().filter(|(deed, _)| trigger.deeds.contains(*deed));
    let named: EnumSet<Manner> = named.map(|(_, manner)| *manner).collect();
    if named.is_empty() {
        return Err("say \"a BA card or ability\": only those can be cancelled");
    }
    let mut announced = Trigger {
        deeds: Deed::Announce.into(),
        ..trigger
    };
    if announced.only.is_empty() {
        announced.only = named;
    } else {
        announced.except |= all - named;
    }
    Ok(announced)
}
