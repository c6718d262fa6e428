//! An ability's tree, laid out as numbered steps so that play can stop at any choice and go on later.
//!
//! The order is the rulebook's: make the choices, pay the costs as printed, let tactics be played, do what the
//! card says.

use super::matchup::Needs;
use enumset::EnumSetType;
use muster_card_data::ability::{Place, tree::*};

/// Where a play keeps the cards it has picked. Slot 0 holds a reaction's cause and any choice made on resolving.
pub type Slot = u8;
pub const SLOTS: usize = MAX_CHOICES + 1;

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

    /// As the log has it.
    pub fn name(self) -> &'static str {
        ["battle_action", "tactic", "reaction", "modifier", "special_assault", "event", "set_up"][self as usize]
    }

    /// Resolves by itself, outside the battle step.
    pub fn is_automatic(self) -> bool {
        matches!(self, Self::Event | Self::SetUp)
    }
}

#[derive(Debug)]
pub struct Script {
    pub ability: Timed,
    pub moment: Moment,
    pub place: Place,
    pub steps: Vec<Step>,
    /// A cost is paid with the card itself, so no other cost can be.
    pub spends_itself: bool,
    /// How many of the first steps have a say in whether it can be played.
    pub checked: usize,
    /// The same in short, where that is possible. The matchup fills it in.
    pub needs: Option<Needs>,
}

#[derive(Debug)]
pub enum Step {
    ChooseX,
    SetX(Amount),
    Pick(Pick),
    /// Takes every card that fits as the pick.
    Select {
        filter: Filter,
        apart: bool,
    },
    /// Puts the pick in a slot.
    Keep(Slot),
    /// Makes a slot "that card".
    Focus(Slot),
    Roll(Roll),
    /// Pays a cost or brings about an effect, on these cards if it changes cards.
    Do {
        effect: Effect,
        on: Cards,
        cost: bool,
    },
    /// Choices and costs are behind; tactics come next.
    Commit,
    SkipUnless(Condition, usize),
    /// The player takes the first option, or goes to the step given for the second.
    Offer {
        options: [Vec<Effect>; 2],
        second: usize,
    },
    Skip(usize),
}

#[derive(Debug)]
pub enum Roll {
    Test(Amount),
    D6,
    Variable,
}

#[derive(Clone, Copy, Debug)]
pub enum Cards {
    Known(Referent),
    Kept(Slot),
    Picked,
}

#[derive(Debug)]
pub struct Pick {
    pub choice: Choice,
    /// The ability cannot be played unless the whole count can be picked.
    pub required: bool,
    pub cost: bool,
    /// Whether a later choice or cost may be impossible, depending on this one.
    pub binds: bool,
    /// "Another": not a card that the ability has already named.
    pub apart: bool,
    /// What will happen to the cards, for agents to weigh.
    pub purpose: Vec<Effect>,
}

impl Pick {
    /// Whether a card picked here is no longer there to pay a cost or to be played from the hand.
    pub fn uses_up(&self) -> bool {
        self.cost || self.choice.filter.zone != Zone::Play
    }
}

impl Script {
    pub fn new(ability: Timed, place: Place) -> Self {
        let moment = match ability.timing {
            Timing::BattleAction => Moment::BattleAction,
            Timing::Tactic => Moment::Tactic,
            Timing::Reaction { .. } => Moment::Reaction,
            Timing::Modifier(_) => Moment::Modifier,
            Timing::SpecialAssault => Moment::SpecialAssault,
            Timing::Event => Moment::Event,
            Timing::SetUp => Moment::SetUp,
        };
        let spends = |cost: &Cost| matches!(cost, Cost::Pay(Effect::Change(Target::Known(Referent::This), _)));
        let mut writer = Writer {
            steps: Vec::new(),
            moment,
            optional: !moment.is_automatic() && !matches!(ability.timing, Timing::Reaction { optional: false, .. }),
            has_that: moment == Moment::Reaction,
            slots_used: 0,
            named: cause_of(&ability.timing).map(|filter| filter.owner).into_iter().collect(),
            late_x: None,
        };
        writer.ability(&ability);
        let may_fail =
            |step: &Step| matches!(step, Step::Pick(Pick { required: true, .. }) | Step::Do { cost: true, .. });
        let announced = writer.steps.iter().take_while(|step| !matches!(step, Step::Commit)).count();
        let checked = writer.steps[..announced].iter().rposition(may_fail).map_or(0, |last| last + 1);
        Self {
            checked,
            needs: None,
            spends_itself: ability.costs.iter().any(spends),
            steps: writer.steps,
            moment,
            place,
            ability,
        }
    }
}

/// The first effect, and those after it that go on about the same cards.
pub fn about_one_target(effects: &[Effect]) -> &[Effect] {
    fn follows(effect: &Effect) -> bool {
        match effect {
            Effect::Change(target, _) => *target == Target::Known(Referent::That),
            Effect::If { then: first, otherwise: second, .. } | Effect::Either(first, second) => {
                first.iter().chain(second).any(follows)
            }
            _ => false,
        }
    }
    &effects[..1 + effects[1..].iter().take_while(|effect| follows(effect)).count()]
}

/// A choice narrowed to the cards that the change can be made to.
pub fn narrowed(choice: &Choice, effect: &Effect) -> Choice {
    let mut choice = choice.clone();
    let position = Quality::Position;
    match effect {
        Effect::Change(_, Change::Lock) => choice.filter.qualities.insert(0, position(Position::Locked).negated()),
        Effect::Change(_, Change::Rally) => choice.filter.qualities.insert(0, position(Position::Ready).negated()),
        Effect::Change(_, Change::Charge) => {
            choice.filter.qualities.insert(0, position(Position::Ready));
            choice.filter.kinds &= Kind::Unit;
        }
        _ => {}
    }
    choice
}

/// The description of the card that sets a reaction off, if the event does not involve the card itself.
fn cause_of(timing: &Timing) -> Option<&Filter> {
    let Timing::Reaction { trigger: Trigger { doer, victim, that_is_doer, .. }, .. } = timing else { return None };
    match if *that_is_doer { (doer, victim) } else { (victim, doer) } {
        (Some(Party::Any(filter)), other) if *other != Some(Party::This) => Some(filter),
        _ => None,
    }
}

fn choice_of(effect: &Effect) -> Option<&Choice> {
    match effect.target()? {
        Target::Chosen(choice) => Some(choice),
        _ => None,
    }
}

fn mentions(choice: &Choice, test: impl Fn(&Amount) -> bool) -> bool {
    test(&choice.count) || choice.filter.qualities.iter().any(|quality| quality.mentions(&test))
}

fn is_x(amount: &Amount) -> bool {
    amount.of == Quantity::X
}

fn is_rolled(amount: &Amount) -> bool {
    matches!(amount.of, Quantity::D6 | Quantity::Rolled)
}

fn is_discard(effect: &Effect) -> bool {
    matches!(effect, Effect::Change(_, Change::Discard))
}

struct Writer {
    steps: Vec<Step>,
    moment: Moment,
    optional: bool,
    has_that: bool,
    slots_used: Slot,
    /// The owners of the cards named so far, for "another" to differ from.
    named: Vec<Option<Who>>,
    /// An X that waits for a card which is chosen only on resolving.
    late_x: Option<Amount>,
}

impl Writer {
    fn ability(&mut self, ability: &Timed) {
        let x_is_rolled = matches!(&ability.x, X::Defined(x) if is_rolled(x));
        let early = early_effects(&ability.effects, x_is_rolled);
        let defined = match &ability.x {
            X::Defined(x) => Some(x),
            _ => None,
        };
        // "X = the unit's armor" waits for that unit to be chosen.
        let independent = |index: &&usize| choice_of(&ability.effects[**index]).is_some_and(|it| !mentions(it, is_x));
        // A die number is that of a card discarded as a cost, if there is one.
        let of_discard = defined.is_some_and(|x| x.of == Quantity::Stat(Referent::That, Stat::Die))
            && ability.costs.iter().any(|cost| matches!(cost, Cost::Pay(effect) if is_discard(effect)));
        let of_that = defined.filter(|x| x.is_of_that());
        let x_follows = early.iter().rfind(independent).filter(|_| of_that.is_some() && !of_discard);
        let mut cost_slots = vec![None; ability.costs.len()];
        let mut effect_slots = vec![None; ability.effects.len()];

        self.pick_costs(ability, &mut cost_slots, |choice| !mentions(choice, is_x));
        self.late_x = of_that.filter(|_| x_follows.is_none() && !self.has_that).cloned();
        if ability.x == X::Free {
            self.steps.push(Step::ChooseX);
        }
        self.set_x(defined.filter(|x| x_follows.is_none() && x.of != Quantity::Rolled));
        for index in &early {
            effect_slots[*index] = self.pick_early(&ability.effects[*index..], false);
            self.steps.extend(effect_slots[*index].map(Step::Focus));
            self.set_x(defined.filter(|_| x_follows == Some(index)));
        }
        self.pick_costs(ability, &mut cost_slots, |choice| mentions(choice, is_x));
        self.mark_binding_picks(of_that.is_some());

        self.has_that = self.moment == Moment::Reaction;
        self.steps.extend((self.slots_used > 0).then_some(Step::Focus(0)));
        for (cost, slot) in ability.costs.iter().zip(cost_slots) {
            match cost {
                Cost::Test(needed) => self.steps.push(Step::Roll(Roll::Test(needed.clone()))),
                Cost::Pay(effect) => self.deed(std::slice::from_ref(effect), slot, true),
            }
        }
        let from_roll = defined.filter(|x| x.of == Quantity::Rolled);
        self.set_x(from_roll);
        self.steps.push(Step::Commit);
        for (index, slot) in effect_slots.into_iter().enumerate() {
            self.effect(&ability.effects[index..], slot);
            self.set_x(from_roll.filter(|_| ability.effects[index] == Effect::Roll));
        }
    }

    fn set_x(&mut self, x: Option<&Amount>) {
        self.roll_for(x);
        self.steps.extend(x.cloned().map(Step::SetX));
    }

    fn roll_for(&mut self, amount: Option<&Amount>) {
        self.steps.extend(amount.filter(|amount| amount.of == Quantity::D6).map(|_| Step::Roll(Roll::D6)));
    }

    fn pick_costs(&mut self, ability: &Timed, slots: &mut [Option<Slot>], now: impl Fn(&Choice) -> bool) {
        for (cost, slot) in ability.costs.iter().zip(slots) {
            if let Cost::Pay(effect) = cost
                && choice_of(effect).is_some_and(|choice| now(choice) && !mentions(choice, is_rolled))
            {
                *slot = self.pick_early(std::slice::from_ref(effect), true);
                let becomes_that = self.takes_focus(effect, true);
                self.steps.extend(slot.filter(|_| becomes_that).map(Step::Focus));
            }
        }
    }

    /// In a reaction "that card" is its cause, not its cost, and a discard never displaces another card.
    fn takes_focus(&mut self, effect: &Effect, cost: bool) -> bool {
        let yields = is_discard(effect) || cost && self.moment == Moment::Reaction;
        let takes = !(yields && self.has_that);
        self.has_that = true;
        takes
    }

    fn pick_early(&mut self, effects: &[Effect], cost: bool) -> Option<Slot> {
        self.pick(effects, cost || self.optional, cost)?;
        self.slots_used += 1;
        self.steps.push(Step::Keep(self.slots_used));
        Some(self.slots_used)
    }

    fn pick(&mut self, effects: &[Effect], required: bool, cost: bool) -> Option<()> {
        let mut choice = narrowed(choice_of(&effects[0])?, &effects[0]);
        let apart = self.sets_apart(&mut choice.filter);
        self.named.extend((!is_discard(&effects[0])).then_some(choice.filter.owner));
        self.roll_for(Some(&choice.count));
        let purpose = about_one_target(effects).to_vec();
        let required = required && !choice.up_to;
        self.steps.push(Step::Pick(Pick { required, choice, cost, binds: false, apart, purpose }));
        Some(())
    }

    /// After a card that it could include, "other" means other than that card rather than other than this one.
    fn sets_apart(&self, filter: &mut Filter) -> bool {
        let overlaps = |owner: &Option<Who>| owner.zip(filter.owner).is_none_or(|(one, two)| one == two);
        let apart = filter.qualities.contains(&Quality::Other) && self.named.iter().any(overlaps);
        filter.qualities.retain(|quality| !apart || *quality != Quality::Other);
        apart
    }

    fn mark_binding_picks(&mut self, x_is_of_that: bool) {
        let mut later: Vec<(bool, Zone, bool)> = Vec::new();
        for step in self.steps.iter_mut().rev() {
            let Step::Pick(pick) = step else { continue };
            let zone = pick.choice.filter.zone;
            let competes = |cost: bool, other: Zone| other == zone && (zone != Zone::Play || cost && pick.cost);
            pick.binds = later.iter().any(|&(cost, other, depends)| depends || competes(cost, other));
            let depends = mentions(&pick.choice, |amount| amount.is_of_that() || x_is_of_that && is_x(amount));
            later.push((pick.cost, zone, depends || pick.apart));
        }
    }

    fn effects(&mut self, effects: &[Effect]) {
        (0..effects.len()).for_each(|index| self.effect(&effects[index..], None));
    }

    /// Writes the first of `effects`. `slot` holds its cards if they were picked beforehand.
    fn effect(&mut self, effects: &[Effect], slot: Option<Slot>) {
        match &effects[0] {
            Effect::Roll => self.steps.push(Step::Roll(Roll::Variable)),
            Effect::If { condition, then, otherwise } => {
                self.branch(then, otherwise, |second| Step::SkipUnless(condition.clone(), second));
            }
            Effect::Either(first, other) => {
                self.branch(first, other, |second| Step::Offer { options: [first.clone(), other.clone()], second });
            }
            _ => self.deed(effects, slot, false),
        }
    }

    fn branch(&mut self, first: &[Effect], second: &[Effect], fork: impl FnOnce(usize) -> Step) {
        let fork_at = self.steps.len();
        self.steps.push(Step::Skip(0));
        self.effects(first);
        let join_at = self.steps.len();
        self.steps.push(Step::Skip(0));
        self.effects(second);
        self.steps[fork_at] = fork(join_at + 1);
        self.steps[join_at] = Step::Skip(self.steps.len());
    }

    fn deed(&mut self, effects: &[Effect], slot: Option<Slot>, cost: bool) {
        let effect = &effects[0];
        let on = match (effect.target(), slot) {
            (None, _) => Cards::Picked,
            (Some(Target::Known(referent)), _) => Cards::Known(*referent),
            (Some(_), Some(slot)) => {
                let becomes_that = self.takes_focus(effect, cost);
                self.steps.extend(becomes_that.then_some(Step::Focus(slot)));
                Cards::Kept(slot)
            }
            (Some(target), None) => {
                match target {
                    Target::All(filter) => {
                        let mut filter = filter.clone();
                        let apart = self.sets_apart(&mut filter);
                        self.steps.push(Step::Select { filter, apart });
                    }
                    _ => _ = self.pick(effects, false, cost),
                }
                if self.takes_focus(effect, cost) {
                    self.steps.extend([Step::Keep(0), Step::Focus(0)]);
                    let x = self.late_x.take_if(|_| choice_of(effect).is_some_and(|choice| !mentions(choice, is_x)));
                    self.set_x(x.as_ref());
                    Cards::Kept(0)
                } else {
                    Cards::Picked
                }
            }
        };
        self.roll_for(effect.amount());
        if !matches!(effect, Effect::Choose(_)) {
            self.steps.push(Step::Do { effect: effect.clone(), on, cost });
        }
    }
}

/// The effects whose cards are chosen when the ability is announced. The rest are chosen as they resolve: the
/// enemy's choices, discards, and choices that hang on a roll or on cards that the ability has yet to move.
fn early_effects(effects: &[Effect], x_is_rolled: bool) -> Vec<usize> {
    let mut cards_moved = false;
    let mut early = Vec::new();
    for (index, effect) in effects.iter().enumerate() {
        if let Some(choice) = choice_of(effect) {
            let unrolled = mentions(choice, |amount| is_rolled(amount) || x_is_rolled && is_x(amount));
            let unsettled = cards_moved && choice.filter.zone != Zone::Play;
            if choice.chooser == Who::You && !is_discard(effect) && !unrolled && !unsettled {
                early.push(index);
            }
        }
        cards_moved |= matches!(
            effect,
            Effect::Draw(..) | Effect::DiscardFromDeck(..) | Effect::Change(_, Change::ToHand | Change::Discard)
        );
    }
    early
}
