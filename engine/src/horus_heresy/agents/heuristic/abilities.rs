//! Estimates the gain from playing an ability, by going through its costs and effects.

use super::{Evaluator, deployment, fast_max, weights};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::LIKELY_D6,
    rules::{Scope, SectorRef, Use, clamp_amount},
    script::{Moment, Pick, Script},
};
use arrayvec::ArrayVec;
use muster_card_data::{ability::Place, language::tree::*};

/// The most candidate cards that are evaluated. Any more are ignored.
const MAX_CANDIDATES: usize = 64;
/// The deepest nesting of rolls and linked choices for which every outcome is tried.
const MAX_DEPTH: u8 = 3;
pub const MAX_EVENTS: usize = 8;

/// The ability whose effects are being weighed, and how.
#[derive(Clone, Copy)]
pub struct EvaluatedAbility<'s> {
    pub script: &'s Script,
    /// The effects still depend on the ability's tests being passed.
    by_tests: bool,
    /// The effects happen only after the current attack is over.
    pub is_later: bool,
    depth: u8,
}

impl<'s> EvaluatedAbility<'s> {
    fn if_every_test_passes(script: &'s Script) -> Self {
        Self {
            script,
            by_tests: false,
            is_later: false,
            depth: 0,
        }
    }

    fn by_chance_of_tests(script: &'s Script) -> Self {
        Self {
            by_tests: true,
            ..Self::if_every_test_passes(script)
        }
    }

    fn nested(self) -> Self {
        Self {
            depth: self.depth + 1,
            ..self
        }
    }
}

impl<const W: usize> Evaluator<'_, '_, W> {
    pub(super) fn ability(&self, used: Use) -> f32 {
        if let Some((last, gain)) = self.last_command.get()
            && last == used.script
        {
            return gain;
        }
        let script = self.view.script(used);
        let scope = self.view.scope_of(used);
        let mut gain = match script.ability.x {
            X::Free => (1..=6)
                .map(|x| self.ability_with_x(script, scope, x))
                .fold(f32::MIN, fast_max),
            _ => self.ability_with_x(script, scope, 0),
        };
        if script.place == Place::Command {
            gain -= weights::command_spent();
            self.last_command.set(Some((used.script, gain)));
        }
        gain
    }

    pub(super) fn ability_with_x(&self, script: &Script, mut scope: Scope, x: i16) -> f32 {
        scope.x = x;
        scope.d6 = LIKELY_D6 as i16;
        self.define_x(script, &mut scope);
        let by_tests = EvaluatedAbility::by_chance_of_tests(script);
        let mut gain = match &script.linked {
            Some(effects) => self.effects(effects, &scope, by_tests),
            None => {
                let paid = |cost| {
                    self.effects(
                        std::slice::from_ref(cost),
                        &scope,
                        EvaluatedAbility::if_every_test_passes(script),
                    )
                    .min(0.0)
                };
                script.ability.payments().map(paid).sum::<f32>()
                    + self.effects(&script.ability.effects, &scope, by_tests)
            }
        };
        if !script.ability.on_failure.is_empty() {
            let failure = self.effects(
                &script.ability.on_failure,
                &scope,
                EvaluatedAbility::if_every_test_passes(script),
            );
            gain += (1.0 - self.chance(&scope, by_tests)) * failure;
        }
        gain
    }

    fn scope_under_way(&self) -> Scope {
        let scope = self.view.scope();
        Scope {
            d6: if scope.d6 == 0 { LIKELY_D6 as i16 } else { scope.d6 },
            ..scope
        }
    }

    pub(super) fn pick(&self, script: &Script, pick: &Pick, card: CardRef) -> f32 {
        if !self.view.can_see(card) || self.changeable(Some(card).into(), &pick.purpose[0]).is_empty() {
            return 0.0;
        }
        if let Some(Change::DividedDamage(total)) = pick.change() {
            return self.share_of_damage(card, self.view.amount(total, &self.scope_under_way()));
        }
        let scope = self.scope_under_way();
        let weighing = if pick.cost {
            EvaluatedAbility::if_every_test_passes(script)
        } else {
            EvaluatedAbility::by_chance_of_tests(script)
        };
        let gain = self.for_card(&pick.purpose, Some(card), &scope, weighing);
        if pick.choice.up_to {
            gain - self.for_card(&pick.purpose, None, &scope, weighing)
        } else {
            gain
        }
    }

    pub(super) fn option(&self, script: &Script, effects: &[Effect]) -> f32 {
        let scope = self.scope_under_way();
        let weighing = EvaluatedAbility::if_every_test_passes(script);
        let follow_up = script.ability.effects.iter().filter_map(|effect| match effect {
            Effect::If {
                condition: Condition::Did(_),
                then,
                otherwise,
            } => Some(self.effects(if effects.is_empty() { otherwise } else { then }, &scope, weighing)),
            _ => None,
        });
        follow_up.sum::<f32>() + self.effects(effects, &scope, weighing)
    }

    pub(super) fn sector(&self, script: &Script, sector: SectorRef) -> f32 {
        let scope = Scope {
            sector: Some(sector),
            ..self.scope_under_way()
        };
        deployment::standing_with(self.view, self.view.cards_to_move(), sector)
            + self.effects(
                &script.ability.effects,
                &scope,
                EvaluatedAbility::if_every_test_passes(script),
            )
    }

    /// Those of my events that could resolve now, and whose gain depends on how cards stand.
    pub(super) fn events_by_position(&self) -> ArrayVec<(Use, f32), MAX_EVENTS> {
        let is_at_stake = |used: &Use| self.view.script(*used).reads_positions && self.view.is_playable(*used);
        let gains = self
            .view
            .uses(Moment::Event)
            .filter(is_at_stake)
            .map(|used| (used, self.event(used, None)));
        gains.filter(|(_, gain)| *gain > 0.0).take(MAX_EVENTS).collect()
    }

    /// What an event would bring if `locked` were locked by then.
    pub(super) fn event(&self, used: Use, locked: Option<CardRef>) -> f32 {
        let script = self.view.script(used);
        let scope = Scope {
            assumed_locked: locked,
            ..self.view.scope_of(used)
        };
        let cannot_pay = script.spends_itself && locked.is_some() && locked == used.card;
        if cannot_pay
            || !script
                .ability
                .requires
                .iter()
                .all(|condition| self.view.holds(condition, &scope))
        {
            return 0.0;
        }
        self.ability_with_x(script, scope, 1)
    }

    fn define_x(&self, script: &Script, scope: &mut Scope) {
        if let X::Defined(x) = &script.ability.x
            && (x.of != Quantity::D6 || scope.x == 0)
        {
            scope.x = clamp_amount(self.view.amount(x, scope));
        }
    }

    /// The chance that the effects happen at all.
    #[inline(always)]
    fn chance(&self, scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let ability = &weighing.script.ability;
        if weighing.by_tests && !ability.costs.is_empty() {
            self.chance_of_passing(ability, scope)
        } else {
            1.0
        }
    }

    pub(super) fn effects(&self, effects: &[Effect], scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let mut gain = 0.0;
        for (place, effect) in effects.iter().enumerate() {
            gain += match (effect, effect.target()) {
                (_, Some(target @ (Target::All(..) | Target::Chosen(..)))) if weighing.script.linked.is_some() => {
                    return gain + self.for_target(target, &effects[place..], scope, weighing.nested());
                }
                (_, Some(Target::Known(referent))) => self.for_known(*referent, effect, scope, weighing),
                (_, Some(target)) => self.for_target(target, &effects[place..=place], scope, weighing),
                (Effect::Roll(who), _) => {
                    return gain + self.after_roll(scope.player(*who), &effects[place + 1..], scope, weighing);
                }
                (Effect::ChooseSector(who), _) if scope.sector.is_none() => {
                    return gain + self.at_chosen_sector(scope.player(*who), &effects[place + 1..], scope, weighing);
                }
                _ => self.without_target(effect, scope, weighing),
            };
        }
        gain
    }

    #[inline(never)]
    fn for_known(&self, referent: Referent, effect: &Effect, scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let cards = self.changeable(self.view.referents(referent, scope), effect);
        cards
            .into_iter()
            .map(|card| self.on_card(effect, card, scope, weighing))
            .sum()
    }

    #[inline(never)]
    fn without_target(&self, effect: &Effect, scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let chosen_by = |who, first, second| {
            let [first, second] = [first, second].map(|effects| self.effects(effects, scope, weighing));
            if scope.player(who) == self.view.me {
                first.max(second)
            } else {
                first.min(second)
            }
        };
        match effect {
            Effect::If {
                condition,
                then,
                otherwise,
            } => {
                let holds = self.view.holds(condition, &Scope { did: true, ..*scope });
                self.effects(if holds { then } else { otherwise }, scope, weighing)
            }
            Effect::Either(who, first, second) => chosen_by(*who, first, second),
            Effect::Unless { payer, payment, then } => {
                // A payment that seems to cost nothing is one that cannot be made.
                let is_possible = self.effects(payment, scope, weighing) != 0.0;
                if is_possible {
                    chosen_by(*payer, payment, then)
                } else {
                    self.effects(then, scope, weighing)
                }
            }
            Effect::Later(_, effects) => {
                weights::later()
                    * self.effects(
                        effects,
                        scope,
                        EvaluatedAbility {
                            is_later: true,
                            ..weighing
                        },
                    )
            }
            Effect::AsEnemy(effects) => self.effects(
                effects,
                &Scope {
                    you: !scope.you,
                    ..*scope
                },
                weighing,
            ),
            _ => self.untargeted(effect, scope, weighing) * self.chance(scope, weighing),
        }
    }

    #[inline(never)]
    fn at_chosen_sector(&self, chooser: Player, effects: &[Effect], scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let gain_at = |sector| {
            let mut scope = *scope;
            scope.sector = Some(sector);
            self.effects(effects, &scope, weighing)
        };
        let best = if chooser == self.view.me { f32::max } else { f32::min };
        self.view.other_sectors().map(gain_at).reduce(best).unwrap_or(0.0)
    }

    #[inline(never)]
    fn after_roll(&self, roller: Player, effects: &[Effect], scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let if_rolled = |value| {
            let mut scope = scope.after_roll(roller, value);
            self.define_x(weighing.script, &mut scope);
            self.effects(effects, &scope, weighing.nested())
        };
        if weighing.depth >= MAX_DEPTH {
            return if_rolled(LIKELY_D6 as i16);
        }
        self.roll_chances(roller)
            .into_iter()
            .zip(1..)
            .map(|(chance, value)| chance * if_rolled(value))
            .sum()
    }

    /// The gain from `run`, whose first effect has `target`, with the cards that would be picked.
    fn for_target(&self, target: &Target, run: &[Effect], scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let (filter, mut count, up_to, chooser) = match target {
            Target::Chosen(choice, _) => (
                &choice.filter,
                self.view.amount(&choice.count, scope),
                choice.up_to,
                scope.player(choice.chooser),
            ),
            Target::All(filter, _) => (filter, i32::MAX, false, self.view.me),
            Target::Known(_) => return 0.0,
        };
        let with_none = || self.for_card(run, None, scope, weighing);
        if filter.zone == Zone::Hand && filter.owner.is_some_and(|who| scope.player(who) != self.view.me) {
            let loses_them = run[0].verb().is_some();
            let gain = if loses_them {
                self.cards_in_hand(!self.view.me, -count)
            } else {
                0.0
            };
            return gain * self.chance(scope, weighing) + with_none();
        }
        let mut cards = self.changeable(self.view.select(filter, scope), &run[0]);
        if let Effect::Change(_, Change::DividedDamage(total)) = &run[0] {
            count = count.min((self.view.amount(total, scope) / LIKELY_D6).max(1));
        }
        // What lasts only for this action does nothing to a card outside the attack, so one of those stands for all.
        if self.view.is_fighting() && run.iter().all(is_short_lived) {
            let fighters = self.pending().map_or(CardSet::EMPTY, |(attack_numbers, _)| {
                [attack_numbers.attack.attacker, attack_numbers.defender]
                    .into_iter()
                    .collect()
            });
            let has_choice = matches!(target, Target::Chosen(..)) && !up_to;
            cards = cards & fighters
                | if has_choice {
                    (cards - fighters).first().into()
                } else {
                    CardSet::EMPTY
                };
        }
        let taste = self.side(chooser);
        let most = if weighing.depth > MAX_DEPTH { 1 } else { MAX_CANDIDATES };
        let gains = cards
            .into_iter()
            .take(most)
            .map(|card| self.for_card(run, Some(card), scope, weighing));
        if count == 1 && !up_to {
            return gains
                .reduce(|best, next| if taste * next > taste * best { next } else { best })
                .unwrap_or_else(with_none);
        }
        let baseline = with_none();
        let mut gains: ArrayVec<f32, MAX_CANDIDATES> = gains.map(|gain| gain - baseline).collect();
        gains.sort_unstable_by(|a, b| (taste * b).total_cmp(&(taste * a)));
        let picked = gains
            .iter()
            .take(count.max(0) as usize)
            .filter(|&gain| !up_to || taste * gain > 0.0);
        baseline + picked.sum::<f32>()
    }

    fn changeable(&self, cards: CardSet<W>, effect: &Effect) -> CardSet<W> {
        if let Effect::Change(_, change) = effect {
            self.view.changeable(cards, change)
        } else {
            cards
        }
    }

    /// The gain from `run` if its first effect is for `card`, which it can change.
    #[inline(always)]
    fn for_card(&self, run: &[Effect], card: Option<CardRef>, scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        match card {
            _ if weighing.script.linked.is_some() => self.for_linked_card(run, card, scope, weighing),
            Some(card) => self.on_card(&run[0], card, scope, weighing),
            None => 0.0,
        }
    }

    fn for_linked_card(&self, run: &[Effect], card: Option<CardRef>, scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        let mut scope = run[0].mention().map_or(*scope, |mention| scope.naming(mention, card));
        self.define_x(weighing.script, &mut scope);
        let first = card.map_or(0.0, |card| self.on_card(&run[0], card, &scope, weighing));
        let may_survive = matches!(run[0], Effect::Change(_, Change::Damage(_))) && first == 0.0;
        if weighing.script.counted_verb == run[0].verb() && !may_survive {
            scope.assumed_changed = card;
            self.define_x(weighing.script, &mut scope);
        }
        first + self.effects(&run[1..], &scope, weighing)
    }

    fn on_card(&self, effect: &Effect, card: CardRef, scope: &Scope, weighing: EvaluatedAbility) -> f32 {
        match effect {
            Effect::Change(_, change) => match self.change(card, change, scope, weighing) {
                0.0 => 0.0,
                gain => gain * self.chance(scope, weighing),
            },
            Effect::ForEach {
                card: mention, effects, ..
            } => {
                let mut scope = scope.naming(*mention, Some(card));
                self.define_x(weighing.script, &mut scope);
                self.effects(effects, &scope, weighing)
            }
            _ => 0.0,
        }
    }

    pub(super) fn copied(&self, script: &Script, scope: &Scope) -> f32 {
        let mut scope = Scope {
            x: LIKELY_D6 as i16,
            ..*scope
        };
        scope.named[Mention::FIRST.index()..].fill(None);
        self.define_x(script, &mut scope);
        self.effects(
            &script.ability.effects,
            &scope,
            EvaluatedAbility::if_every_test_passes(script).nested(),
        )
    }
}

fn is_short_lived(effect: &Effect) -> bool {
    matches!(
        effect,
        Effect::Choose(_) | Effect::Change(_, Change::Grant(_, Duration::Action))
    )
}
