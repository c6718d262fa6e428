//! Turns costs and effects into steps.

use super::{Act, Inputs, Moment, Offer, Pick, Roll, Step, announcing::is_among_hidden_cards};
use muster_card_data::language::tree::*;

pub(super) struct Writer<'a> {
    pub ability: &'a Timed,
    pub is_optional: bool,
    pub steps: Vec<Step>,
    /// A bit for each mention that has its cards by now.
    pub named: u8,
    /// Otherwise X is worked out whenever it is needed.
    pub x_is_set: bool,
    /// The inputs of the whole ability.
    inputs: Inputs,
    /// The steps that leave the loop being written.
    stops: Vec<usize>,
    /// Whether the steps being written are those of an option.
    in_offer: bool,
}

/// What an effect is to the ability.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Effect,
    /// A cost, or what averts an "unless".
    Payment,
}

impl<'a> Writer<'a> {
    /// The steps, and the one at which a failed test goes on.
    pub fn write(ability: &'a Timed, inputs: Inputs, is_optional: bool) -> (Vec<Step>, Option<usize>) {
        let named = 1 << Mention::SUBJECT.index() | 1 << Mention::OBJECT.index();
        let mut writer = Self {
            ability,
            is_optional,
            steps: Vec::new(),
            named,
            x_is_set: false,
            inputs,
            stops: Vec::new(),
            in_offer: false,
        };
        let picked = writer.announce();
        for (cost, is_picked) in ability.costs.iter().zip(picked.costs) {
            match cost {
                Cost::Test(needed) => {
                    writer.work_out_x(Inputs::of_amount(needed));
                    writer.steps.push(Step::Roll(Roll::Test(needed.clone())));
                }
                Cost::Pay(effect) => writer.effect(std::slice::from_ref(effect), is_picked, Part::Payment),
            }
        }
        writer.steps.push(Step::Commit);
        let is_counted = |effect: &Effect| inputs.changed.is_some() && effect.verb() == inputs.changed;
        if ability.payments().any(is_counted) && ability.effects.iter().any(|effect| effect.any_part(&is_counted)) {
            writer.steps.push(Step::ForgetChanged);
        }
        writer.effects_after_picks(&ability.effects, &picked.effects, Part::Effect);
        if ability.on_failure.is_empty() {
            return (writer.steps, None);
        }
        writer.steps.push(Step::End);
        let on_failure = writer.steps.len();
        writer.effects(&ability.on_failure, Part::Effect);
        (writer.steps, Some(on_failure))
    }

    pub fn roll_for(&mut self, amount: &Amount) {
        if amount.of == Quantity::D6 {
            self.steps.push(Step::Roll(Roll::D6));
        }
    }

    fn work_out_x(&mut self, inputs: Inputs) {
        if let X::Defined(x) = &self.ability.x
            && inputs.x
            && !self.x_is_set
        {
            self.steps.push(Step::SetX(x.clone()));
        }
    }

    /// Writes the choice that the first of `effects` has.
    pub fn pick(&mut self, effects: &[Effect], required: bool, cost: bool) {
        let Some(Target::Chosen(choice, mention)) = effects[0].target() else {
            return;
        };
        let mut choice = narrowed(choice, &effects[0]);
        let apart = take_another(&mut choice.filter);
        self.work_out_x(Inputs::of_choice(&choice));
        self.roll_for(&choice.count);
        if choice.filter.zone == Zone::Hand && is_among_hidden_cards(&choice) {
            let effect = Effect::ShowHand(choice.chooser.other());
            let is_shown = matches!(self.steps.last(), Some(Step::Do(last)) if last.effect == effect);
            if !is_shown {
                self.steps.push(Step::Do(Act {
                    effect,
                    cost: false,
                    for_each: None,
                }));
            }
        }
        let required = required && (!choice.up_to || matches!(choice.limit, Some(Limit::AtLeast(_))));
        let purpose = match self.inputs.links_cards() {
            true if cost && !self.in_offer => [effects, &self.ability.effects].concat(),
            true => effects.to_vec(),
            false => effects[..1].to_vec(),
        };
        self.named |= 1 << mention.index();
        self.steps.push(Step::Pick(Pick {
            required,
            choice,
            mention: *mention,
            moment: Moment::of(&self.ability.timing),
            cost,
            binds: false,
            apart,
            takes_only_changeable: is_for_some_cards_only(&effects[0]),
            purpose,
        }));
    }

    fn effects(&mut self, effects: &[Effect], part: Part) {
        self.effects_after_picks(effects, &vec![false; effects.len()], part);
    }

    /// `picked` says which of them had their cards picked beforehand.
    fn effects_after_picks(&mut self, effects: &[Effect], picked: &[bool], part: Part) {
        let mut index = 0;
        while index < effects.len() {
            let rest = &effects[index..];
            if rest
                .iter()
                .enumerate()
                .any(|(distance, later)| distance > 0 && attempt_length(later) == distance)
            {
                self.steps.push(Step::BeginAttempt);
            }
            if let [first, second, ..] = rest
                && are_set_together(first, second)
            {
                self.name_cards(rest, picked[index], part);
                let acts = [first, second].map(|effect| self.act(effect, part));
                self.steps.push(Step::SetBoth(Box::new(acts)));
                index += 2;
            } else {
                self.effect(rest, picked[index], part);
                index += 1;
            }
        }
    }

    /// Writes the first of `effects`.
    fn effect(&mut self, effects: &[Effect], is_picked: bool, part: Part) {
        let effect = &effects[0];
        self.name_cards(effects, is_picked, part);
        match effect {
            Effect::Choose(_) => {}
            Effect::ChooseSector(chooser) => self.steps.push(Step::PickSector {
                chooser: *chooser,
                cards: None,
            }),
            Effect::Roll(roller) => self.steps.push(Step::Roll(Roll::Variable(*roller))),
            Effect::If {
                condition,
                then,
                otherwise,
            } => {
                self.work_out_x(Inputs::of_condition(condition));
                self.branch([then, otherwise], [part; 2], |second| {
                    Step::SkipUnless(condition.clone(), second)
                });
            }
            Effect::Either(chooser, first, second) => self.offer(*chooser, [first, second], [part; 2]),
            Effect::Unless { payer, payment, then } => {
                self.offer(*payer, [payment, then], [Part::Payment, Part::Effect]);
            }
            Effect::ForEach {
                cards,
                card,
                order,
                effects,
            } => self.each(cards.referent(), *card, *order, effects),
            Effect::Stop => {
                self.stops.push(self.steps.len());
                self.steps.push(Step::End);
            }
            Effect::Later(delay, effects) => self.later(*delay, effects),
            Effect::AsEnemy(effects) => {
                self.steps.push(Step::SwapSides);
                self.effects(effects, part);
                self.steps.push(Step::SwapSides);
            }
            _ => {
                if let Effect::Change(
                    target,
                    Change::Move {
                        to: Destination::Another(chooser),
                        ..
                    },
                ) = effect
                {
                    let cards = if self.inputs.sector {
                        None
                    } else {
                        Some(target.referent())
                    };
                    self.steps.push(Step::PickSector {
                        chooser: *chooser,
                        cards,
                    });
                }
                let act = self.act(effect, part);
                self.steps.push(Step::Do(act));
            }
        }
    }

    /// Finds the cards of the first of `effects`, if it describes any.
    fn name_cards(&mut self, effects: &[Effect], is_picked: bool, part: Part) {
        match effects[0].target() {
            Some(Target::All(filter, mention)) => {
                let mut filter = filter.clone();
                let apart = take_another(&mut filter);
                self.work_out_x(Inputs::of_filter(&filter));
                let uncovers = matches!(effects[0], Effect::Change(_, Change::Turn { face_down: false }));
                self.steps.push(Step::Select {
                    filter,
                    apart,
                    uncovers,
                    mention: *mention,
                });
            }
            Some(Target::Chosen(..)) if !is_picked => {
                // A number that is yet to be rolled cannot keep the ability from being played.
                let is_rolled = Inputs::of_effects(&effects[..1]).roll;
                let is_payment = part == Part::Payment;
                self.pick(effects, is_payment && !is_rolled && self.in_offer, is_payment);
            }
            _ => {}
        }
        if let Some(mention) = effects[0].mention() {
            self.named |= 1 << mention.index();
        }
    }

    /// Writes what the effect's amount needs, and returns the rest.
    fn act(&mut self, effect: &Effect, part: Part) -> Act {
        let inputs = Inputs::of_change(effect);
        self.work_out_x(inputs);
        if let Some(amount) = effect.amount() {
            self.roll_for(amount);
        }
        let for_each = match effect.target().map(Target::referent) {
            Some(Referent::Named(mention)) if inputs.names(mention) => Some(mention),
            _ => None,
        };
        Act {
            effect: effect.clone(),
            cost: part == Part::Payment,
            for_each,
        }
    }

    fn offer(&mut self, chooser: Who, branches: [&[Effect]; 2], parts: [Part; 2]) {
        let options = branches.map(<[Effect]>::to_vec);
        let is_payment = parts.map(|part| part == Part::Payment);
        let was_in_offer = std::mem::replace(&mut self.in_offer, true);
        self.branch(branches, parts, |second| {
            Step::Offer(Offer {
                chooser,
                options,
                second,
                is_payment,
            })
        });
        self.in_offer = was_in_offer;
    }

    fn branch(&mut self, branches: [&[Effect]; 2], parts: [Part; 2], fork: impl FnOnce(usize) -> Step) {
        let fork_at = self.placeholder();
        self.effects(branches[0], parts[0]);
        let join_at = self.placeholder();
        self.effects(branches[1], parts[1]);
        self.steps[fork_at] = fork(join_at + 1);
        self.steps[join_at] = Step::Skip(self.steps.len());
    }

    fn each(&mut self, cards: Referent, card: Mention, order: Who, effects: &[Effect]) {
        self.steps.push(Step::BeginLoop(cards));
        let start = self.placeholder();
        self.named |= 1 << card.index();
        self.effects(effects, Part::Effect);
        self.steps.push(Step::Skip(start));
        let end = self.steps.len();
        self.steps[start] = Step::NextCard { card, order, end };
        for stop in std::mem::take(&mut self.stops) {
            self.steps[stop] = Step::Skip(end);
        }
    }

    fn later(&mut self, delay: Delay, effects: &[Effect]) {
        let earlier = Inputs::of_effects(effects).mentions & self.named;
        let kept = earlier.checked_ilog2().map(|highest| Mention(highest as u8));
        let start = self.placeholder();
        self.effects(effects, Part::Effect);
        self.steps.push(Step::End);
        self.steps[start] = Step::Delay {
            delay,
            kept,
            end: self.steps.len(),
        };
    }

    /// A step that is filled in once it is known where it leads.
    fn placeholder(&mut self) -> usize {
        self.steps.push(Step::End);
        self.steps.len() - 1
    }
}

/// How many effects before this one its "if you do" asks about.
fn attempt_length(effect: &Effect) -> usize {
    let Effect::If { condition, .. } = effect else { return 0 };
    (1..=u8::MAX)
        .find(|&length| condition.any_part(&|part| *part == Condition::Did(length)))
        .map_or(0, usize::from)
}

fn are_set_together(first: &Effect, second: &Effect) -> bool {
    let sets = |effect: &Effect| matches!(effect, Effect::Change(_, Change::Grant(Grant::Set { .. }, _)));
    let is_rolled = |effect: &Effect| effect.amount().is_some_and(|amount| amount.of == Quantity::D6);
    sets(first)
        && sets(second)
        && !is_rolled(second)
        && first.target().map(|target| Target::Known(target.referent())).as_ref() == second.target()
}

/// Takes "another" out of a filter, and returns whether it was there.
fn take_another(filter: &mut Filter) -> bool {
    let had_it = filter.qualities.contains(&Quality::Another);
    filter.qualities.retain(|quality| *quality != Quality::Another);
    had_it
}

fn is_for_some_cards_only(effect: &Effect) -> bool {
    use Change::*;
    let Effect::Change(_, change) = effect else {
        return false;
    };
    matches!(
        change,
        Charge | ChargeEvenIfLocked | Move { .. } | Turn { .. } | Shoot | Assault | Block | Copy(_)
    )
}

/// A choice narrowed to the cards that the change can be made to.
fn narrowed(choice: &Choice, effect: &Effect) -> Choice {
    let mut choice = choice.clone();
    let Effect::Change(_, change) = effect else {
        return choice;
    };
    let position = match change {
        Change::Lock => Quality::Position(Position::Locked).negated(),
        Change::Rally => Quality::Position(Position::Ready).negated(),
        Change::Charge => Quality::Position(Position::Ready),
        Change::ChargeEvenIfLocked => Quality::Position(Position::Charging).negated(),
        _ => return choice,
    };
    if effect.verb() == Some(Verb::Charge) {
        choice.filter.kinds &= Kind::Unit;
    }
    choice.filter.qualities.insert(0, position);
    choice
}
