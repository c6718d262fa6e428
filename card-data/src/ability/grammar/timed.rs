//! Abilities with a timing: the abbreviation, the costs, and the sentences after the colon.

use super::{
    Cursor,
    joining::{add_otherwise, instead, names_cards, narrow, speaks_of_that},
};
use crate::ability::{Place, tree::*};

#[derive(Clone, Copy, PartialEq)]
enum Head {
    BattleAction,
    Tactic,
    Reaction,
    Modifier,
    SpecialAssault,
    Event,
    SetUp,
    /// "When…" with no abbreviation.
    Triggered,
}

const HEADS: [(&str, Head); 12] = [
    ("ba", Head::BattleAction),
    ("t", Head::Tactic),
    ("r", Head::Reaction),
    ("m", Head::Modifier),
    ("a", Head::SpecialAssault),
    ("e", Head::Event),
    ("battle action", Head::BattleAction),
    ("tactic", Head::Tactic),
    ("reaction", Head::Reaction),
    ("modifier", Head::Modifier),
    ("special assault", Head::SpecialAssault),
    ("event", Head::Event),
];

/// What one sentence adds to an ability.
enum Clause {
    Effects(Vec<Effect>),
    Otherwise(Vec<Effect>),
    Instead(Vec<Effect>),
    Requires(Condition),
    Trigger(Trigger),
    X(Amount),
    Unlimited,
}

#[derive(Default)]
struct Draft {
    costs: Vec<Cost>,
    requires: Vec<Condition>,
    trigger: Option<Trigger>,
    x: Option<Amount>,
    effects: Vec<Effect>,
    /// Where the last sentence's effects begin.
    last_sentence: usize,
    unlimited: bool,
}

impl Cursor<'_> {
    /// Whether an abbreviation comes next, with a colon later in its sentence.
    pub(super) fn at_head(&mut self) -> bool {
        self.sees(|p| {
            let article = p.pick(&HEADS)? == Head::SpecialAssault;
            if article && !p.sees(|p| p.need(":|(|,|lock|discard|destroy|return|rally|charge")) {
                return None;
            }
            p.tokens[p.at..]
                .iter()
                .find(|token| matches!(token.stem.as_str(), ":" | "." | ";"))
                .filter(|token| token.stem == ":")
        })
    }

    pub(super) fn timed(&mut self) -> Option<Timed> {
        let start = self.at;
        let mut draft = Draft::default();
        let head = self.head(&mut draft)?;
        if self.place == Place::Command && matches!(head, Head::SpecialAssault | Head::SetUp | Head::Triggered) {
            return self.refuse(start, "a command line starts with BA, T, R, M or E and a colon");
        }
        if self.on_sector && head == Head::SpecialAssault {
            return self.refuse(start, "only a unit can have a special assault");
        }
        self.context.automatic = matches!(head, Head::Event | Head::SetUp);
        loop {
            let sentence_start = self.at;
            for clause in self.attempt(|p| p.sentence(head))? {
                if let Err(reason) = draft.take(clause) {
                    return self.refuse(sentence_start, reason);
                }
            }
            if self.ability_ends(head, &draft) {
                return self.finish(head, draft, start);
            }
        }
    }

    fn head(&mut self, draft: &mut Draft) -> Option<Head> {
        if self.eat("when|after you setup your? army? ,|:?") {
            return Some(Head::SetUp);
        }
        if self.eat("at the end of the|this|a|each? battle ,|:?") {
            return Some(Head::Event);
        }
        if !self.at_head() {
            self.need("when|after")?;
            draft.trigger = Some(self.trigger()?);
            draft.requires.extend(self.attempt(Self::during_attack_of_kind));
            self.eat(",|:");
            return Some(Head::Triggered);
        }
        let head = self.pick(&HEADS)?;
        if head == Head::Modifier {
            self.context.modified_roll = Some(RollFilter::default());
        }
        while !self.eat(",? :") {
            self.eat(",? and?");
            if head == Head::Reaction && draft.trigger.is_none() && self.eat("when|after") {
                draft.trigger = Some(self.trigger()?);
                draft.requires.extend(self.attempt(Self::during_attack_of_kind));
            } else {
                draft
                    .costs
                    .extend(self.expect("a cost, such as \"Lock this unit\" or \"(4+)\", or a colon", Self::costs)?);
            }
        }
        Some(head)
    }

    /// A test, or one verb's worth of payments.
    fn costs(&mut self) -> Option<Vec<Cost>> {
        if self.eat("(") {
            let Some(needed) = self.attempt(|p| p.count().filter(|needed| needed.of != Quantity::D6)) else {
                return self.attempt(Self::costs).filter(|_| self.eat(")"));
            };
            self.need("+ )")?;
            self.context.has_rolled = true;
            return Some(vec![Cost::Test(needed)]);
        }
        let start = self.at;
        if self.sees(|p| p.need("lock :|,|(|)")) {
            self.at += 1;
            return Some(vec![Cost::Pay(Effect::Change(Target::Known(self.this(start)?), Change::Lock))]);
        }
        let (it, mut effects) = (self.context.it, self.action()?);
        for effect in &mut effects {
            match effect {
                Effect::Change(_, Change::Grant(..)) => return self.refuse(start, "a bonus cannot be a cost"),
                Effect::Change(Target::Chosen(choice), change) => {
                    // "Lock 1 unit" as a cost can only mean one of your own.
                    choice.filter.owner.get_or_insert(choice.chooser);
                    if *change == Change::Discard {
                        self.context.it = it;
                    }
                }
                Effect::Change(..)
                | Effect::DiscardAtRandom(..)
                | Effect::DiscardFromDeck(..)
                | Effect::Flags(..)
                | Effect::Draw(..) => {}
                _ => return self.refuse(start, "this cannot be a cost"),
            }
        }
        if effects.is_empty() {
            return self.refuse(start, "this cannot be a cost");
        }
        Some(effects.into_iter().map(Cost::Pay).collect())
    }

    fn sentence(&mut self, head: Head) -> Option<Vec<Clause>> {
        let reacts = head == Head::Reaction;
        let mut clauses = Vec::new();
        let announced = self.attempt(|p| {
            p.eat("only? play|use|playable|played this? card|ability|reaction|modifier? only?");
            match head {
                Head::Reaction if p.eat("immediately|right? when|after") => Some(Some(p.trigger()?)),
                Head::Modifier => p.roll_timing().map(|()| None),
                _ => None,
            }
        });
        if matches!(announced, Some(Some(_))) {
            clauses.extend(self.attempt(Self::during_attack_of_kind).map(Clause::Requires));
        }
        let goes_on = announced.is_none() || self.eat(",|:") || !self.sees(Self::full_stop);
        clauses.extend(announced.flatten().map(Clause::Trigger));
        if goes_on {
            clauses.push(self.expect("an effect, such as \"Draw 1 card\"", Self::clause)?);
        }
        if reacts && self.eat("when|after") {
            clauses.push(Clause::Trigger(self.trigger()?));
        }
        clauses.extend(self.attempt(|p| p.need(",? where").and_then(|()| p.x_definition())).map(Clause::X));
        if self.eat_any(&[",? unlimited", "( unlimited )"]) {
            clauses.push(Clause::Unlimited);
        }
        self.full_stop()?;
        Some(clauses)
    }

    fn clause(&mut self) -> Option<Clause> {
        self.first(&[
            |p| p.eat_any(&["unlimited", "( unlimited )"]).then_some(Clause::Unlimited),
            |p| p.x_definition().map(Clause::X),
            |p| p.requirement().map(Clause::Requires),
            |p| p.eat_any(&["otherwise ,?", "if not ,"]).then(|| p.effects())?.map(Clause::Otherwise),
            |p| {
                p.effects()
                    .map(|effects| if p.eat("instead") { Clause::Instead(effects) } else { Clause::Effects(effects) })
            },
        ])
    }

    fn requirement(&mut self) -> Option<Condition> {
        let negated = self.pick(&[
            ("only playable|usable", false),
            ("playable|usable only", false),
            ("only play|use this? card|ability?", false),
            ("play|use this? card|ability? only", false),
            ("not playable|usable", true),
            ("cannot be played|used", true),
        ])?;
        let unless = self.eat("unless");
        if !unless && !self.sees(|p| p.need("during|on")) {
            self.need("while|if|when")?;
        }
        let condition = self.first(&[Self::condition, |p| {
            let start = p.at;
            let state = p.bare_state()?;
            Some(Condition::Is(p.context.it.or_else(|| p.this(start))?, Filter::having(state)))
        }])?;
        Some(condition.negated_if(negated != unless))
    }

    /// A sentence that reads as a static ability starts a new ability, except where it could be a further bonus.
    fn ability_ends(&mut self, head: Head, draft: &Draft) -> bool {
        let Some(next) = self.peek() else { return true };
        if self.at_head() || self.sees(Self::keyword_ability) || self.sees(|p| p.need("when|after you setup")) {
            return true;
        }
        if draft.effects.is_empty() {
            return false;
        }
        let gives_bonuses = !matches!(head, Head::BattleAction | Head::SpecialAssault | Head::Modifier);
        let continues = gives_bonuses && !next.starts_line && next.stem != "+" && self.sees(|p| p.sentence(head));
        let triggered =
            (head != Head::Reaction || draft.trigger.is_some()) && self.sees(|p| p.head(&mut Draft::default()));
        let mut stands_alone = false;
        let always_on = self.sees(|p| {
            p.context = super::Context::default();
            // "Any unit…" asks for a choice, and a rider needs an ability to ride on.
            let chooses = next.stem == "any" && !next.starts_line;
            let ability = p.always_on().filter(|_| !chooses && !p.eat("unlimited|only|not|otherwise"))?;
            // Once the fighting is over only flags count, so any other bonus is no part of an event.
            let flags = |grant: &Grant| matches!(grant, Grant::Bonus { stat: Stat::Flags, .. });
            let bans = |grant: &Grant| matches!(grant, Grant::Forbid(_));
            stands_alone = matches!(ability, Ability::Static(Static { grants, .. })
                if head == Head::Event && !grants.iter().any(flags) || head == Head::SetUp && grants.iter().all(bans));
            Some(())
        });
        self.place == Place::Ability && (triggered || always_on && (stands_alone || !continues))
    }

    fn finish(&mut self, head: Head, draft: Draft, start: usize) -> Option<Timed> {
        let Draft { costs, mut requires, mut trigger, x, mut effects, unlimited, .. } = draft;
        if let (Some(trigger), [subject, true]) = (&mut trigger, self.context.causes_named) {
            if subject {
                return self.refuse(start, "a reaction can refer back to only one of its event's cards");
            }
            trigger.that_is_doer = !trigger.that_is_doer;
        }
        // A limit on the chosen card is a limit on the choice.
        if trigger.is_none() {
            for condition in requires.extract_if(.., |condition| speaks_of_that(condition)) {
                if !narrow(&mut effects, &condition) {
                    return self.refuse(start, "describe the card instead, as in \"any blocking unit\"");
                }
            }
        }
        let timing = match (head, trigger) {
            (Head::BattleAction, _) => Timing::BattleAction,
            (Head::Tactic, _) => Timing::Tactic,
            (Head::Modifier, _) => Timing::Modifier(self.context.modified_roll?),
            (Head::SpecialAssault, _) => Timing::SpecialAssault,
            (Head::Event, _) => Timing::Event,
            (Head::SetUp, _) => Timing::SetUp,
            (_, Some(trigger)) => Timing::Reaction { trigger, optional: head == Head::Reaction },
            (_, None) => {
                return self.refuse(
                    start,
                    "a reaction must say when it is played, as in \"Play after an enemy unit charges\"",
                );
            }
        };
        if effects.is_empty() {
            return self.refuse(self.at, "the ability has no effect");
        }
        let paid = costs.iter().filter_map(|cost| if let Cost::Pay(effect) = cost { Some(effect) } else { None });
        if paid.chain(&effects).filter(|effect| matches!(effect.target(), Some(Target::Chosen(_)))).count()
            > MAX_CHOICES
        {
            return self.refuse(start, "an ability chooses cards four times at most");
        }
        if self.context.done_to_that.as_ref().is_some_and(|done| !is_that(done, &costs, &effects, &timing, &x)) {
            return self.refuse(start, "it is unclear which card is meant; write \"that unit\" straight after it");
        }
        let discards = costs.iter().any(|cost| matches!(cost, Cost::Pay(Effect::Change(_, Change::Discard))));
        if self.context.x_is_die_in_play && discards && names_cards(&effects) {
            return self.refuse(start, "after a discard as a cost, X can be only the discarded card's die number");
        }
        let x = match x {
            Some(amount) => X::Defined(amount),
            None if self.context.uses_x => X::Free,
            None => X::Unused,
        };
        Some(Timed { timing, costs, requires, x, effects, unlimited })
    }
}

/// Whether "the destroyed unit", or the like, can only be the card that `That` stands for.
fn is_that(done: &Change, costs: &[Cost], effects: &[Effect], timing: &Timing, x: &Option<Amount>) -> bool {
    let paid = costs.iter().filter_map(|cost| if let Cost::Pay(effect) = cost { Some(effect) } else { None });
    if *done == Change::Discard && x.as_ref().is_some_and(|x| x.of == Quantity::Stat(Referent::That, Stat::Die)) {
        let mut chosen = paid.filter(|cost| matches!(cost.target(), Some(Target::Chosen(_))));
        return matches!((chosen.next(), chosen.next()), (Some(Effect::Change(_, Change::Discard)), None));
    }
    // Cards that are described by X come after the card that X is taken from.
    let is_x = |amount: &Amount| amount.of == Quantity::X;
    let by_x = |effect: &Effect| {
        matches!(effect.target(), Some(Target::Chosen(Choice { count, filter, .. }))
            if is_x(count) || filter.qualities.iter().any(|quality| quality.mentions(&is_x)))
    };
    let mut named = paid.chain(effects).filter(|effect| names_cards(std::slice::from_ref(effect)) && !by_x(effect));
    match (timing, named.next(), named.next()) {
        (Timing::Reaction { trigger, .. }, first, _) => {
            first.is_none() && *done == Change::Destroy && trigger.deeds == Deed::Destroy && !trigger.that_is_doer
        }
        (_, Some(Effect::Change(Target::Chosen(_), change)), None) => change == done,
        _ => false,
    }
}

impl Draft {
    fn take(&mut self, clause: Clause) -> Result<(), &'static str> {
        match clause {
            Clause::Effects(effects) => {
                self.last_sentence = self.effects.len();
                self.effects.extend(effects);
            }
            Clause::Otherwise(effects) => add_otherwise(&mut self.effects, effects)?,
            Clause::Instead(effects) => {
                let usual = self.effects.split_off(self.last_sentence);
                self.effects.extend(instead(usual, effects)?);
            }
            Clause::Requires(condition) => self.requires.push(condition),
            Clause::Trigger(_) if self.trigger.is_some() => return Err("a reaction waits for one event only"),
            Clause::Trigger(trigger) => self.trigger = Some(trigger),
            Clause::X(_) if self.x.is_some() => return Err("X is defined twice"),
            Clause::X(amount) => self.x = Some(amount),
            Clause::Unlimited => self.unlimited = true,
        }
        Ok(())
    }
}
