//! What an ability is likely to bring, read from its tree.

use super::{Judge, combat::Clash, greater, weights};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    rules::{AttackKind, Scope, Use, destroys},
    script::{Moment, Pick, Script, about_one_target},
};
use muster_card_data::ability::{Place, tree::*};

/// A d6 is taken to come up this before it is rolled.
const LIKELY_D6: i32 = 3;

impl<const W: usize> Judge<'_, '_, W> {
    pub(super) fn ability(&self, used: Use) -> f32 {
        let (script, scope) = (self.view.script(used), self.view.scope_of(used));
        let gain = match script.ability.x {
            X::Free => (1..=6).map(|x| self.ability_with_x(script, scope, x)).fold(f32::MIN, greater),
            _ => self.ability_with_x(script, scope, 0),
        };
        gain - if script.place == Place::Command { weights::COMMAND_SPENT } else { 0.0 }
    }

    pub(super) fn ability_with_x(&self, script: &Script, scope: Scope, x: i32) -> f32 {
        let scope = self.with_defined_x(script, Scope { x, d6: LIKELY_D6, ..scope });
        let paid = script.ability.costs.iter().map(|cost| match cost {
            Cost::Pay(effect) => self.effects(script, std::slice::from_ref(effect), scope, Weigh::Surely).min(0.0),
            Cost::Test(_) => 0.0,
        });
        paid.sum::<f32>() + self.effects(script, &script.ability.effects, scope, Weigh::ByTests)
    }

    pub(super) fn pick(&self, script: &Script, pick: &Pick, card: CardRef) -> f32 {
        let scope = self.view.scope();
        let scope = Scope { d6: if scope.d6 == 0 { LIKELY_D6 } else { scope.d6 }, ..scope };
        self.for_card(script, &pick.purpose, card, scope, if pick.cost { Weigh::Surely } else { Weigh::ByTests })
    }

    pub(super) fn option(&self, script: &Script, effects: &[Effect]) -> f32 {
        let scope = self.view.scope();
        let follow_up = script.ability.effects.iter().filter_map(|effect| match effect {
            Effect::If { condition: Condition::Did, then, .. } if !effects.is_empty() => {
                Some(self.effects(script, then, scope, Weigh::Surely))
            }
            _ => None,
        });
        follow_up.sum::<f32>() + self.effects(script, effects, scope, Weigh::Surely)
    }

    fn with_defined_x(&self, script: &Script, scope: Scope) -> Scope {
        match &script.ability.x {
            X::Defined(x) if x.of != Quantity::D6 || scope.x == 0 => Scope { x: self.view.amount(x, &scope), ..scope },
            _ => scope,
        }
    }

    fn roll_chances(&self, roller: Player) -> [f32; 6] {
        let work_out = || self.view.roll_chances(roller);
        if roller == self.view.me { *self.roll_chances.get_or_init(work_out) } else { work_out() }
    }

    fn chance_to_reach(&self, roller: Player, needed: i32) -> f32 {
        self.roll_chances(roller).iter().skip((needed - 1).max(0) as usize).sum()
    }

    fn chance(&self, script: &Script, scope: &Scope, weigh: Weigh) -> f32 {
        if script.ability.costs.is_empty() {
            return 1.0;
        }
        let tests = script.ability.costs.iter().filter_map(|cost| match cost {
            Cost::Test(needed) if weigh == Weigh::ByTests => {
                Some(self.chance_to_reach(scope.you, self.view.amount(needed, scope)))
            }
            _ => None,
        });
        tests.product()
    }

    fn effects(&self, script: &Script, mut effects: &[Effect], mut scope: Scope, weigh: Weigh) -> f32 {
        let mut gain = 0.0;
        while let Some(effect) = effects.first() {
            let mut taken = 1;
            gain += match (effect, effect.target()) {
                (Effect::Roll, _) => {
                    let outcomes = self.roll_chances(scope.you).into_iter().zip(1..);
                    let of = |rolled| {
                        self.effects(
                            script,
                            &effects[1..],
                            self.with_defined_x(script, Scope { rolled, ..scope }),
                            weigh,
                        )
                    };
                    return gain + outcomes.map(|(chance, rolled)| chance * of(rolled)).sum::<f32>();
                }
                (Effect::If { condition, then, otherwise }, _) => {
                    let branch =
                        if self.view.holds(condition, &Scope { did: true, ..scope }) { then } else { otherwise };
                    self.effects(script, branch, scope, weigh)
                }
                (Effect::Either(first, second), _) => {
                    self.effects(script, first, scope, weigh).max(self.effects(script, second, scope, weigh))
                }
                (Effect::Change(Target::Known(referent), change), _) => {
                    let card = self.view.referent(*referent, &scope);
                    card.map_or(0.0, |card| self.change(card, change, &scope)) * self.chance(script, &scope, weigh)
                }
                (_, Some(target)) => {
                    let run = about_one_target(effects);
                    taken = run.len();
                    let (gain, best) = self.for_target(script, target, run, scope, weigh);
                    scope = self.with_defined_x(script, scope.about(best.or(scope.that)));
                    gain
                }
                (_, None) => self.untargeted(effect, &scope) * self.chance(script, &scope, weigh),
            };
            effects = &effects[taken..];
        }
        gain
    }

    /// The gain from the cards that would be picked, and the first of them.
    fn for_target(
        &self,
        script: &Script,
        target: &Target,
        run: &[Effect],
        scope: Scope,
        weigh: Weigh,
    ) -> (f32, Option<CardRef>) {
        let (filter, count, up_to, chooser) = match target {
            Target::Chosen(choice) => {
                (&choice.filter, self.view.amount(&choice.count, &scope), choice.up_to, scope.player(choice.chooser))
            }
            Target::All(filter) => (filter, i32::MAX, false, self.view.me),
            Target::Known(_) => return (0.0, None),
        };
        if filter.zone == Zone::Hand && filter.owner.is_some_and(|who| scope.player(who) != self.view.me) {
            return (self.cards_in_hand(!self.view.me, -count) * self.chance(script, &scope, weigh), None);
        }
        let mut cards: CardSet<W> = self.view.select(filter, &scope);
        if let Effect::Change(_, change) = &run[0] {
            cards = self.view.changeable(cards, change);
        }
        let taste = if chooser == self.view.me { 1.0 } else { -1.0 };
        // What lasts only for this action does nothing to a card outside the attack, so one of those stands for all.
        let is_fleeting = |effect: &Effect| matches!(effect, Effect::Change(_, Change::Grant(_, Duration::Action)));
        if self.view.is_fighting() && run.iter().all(is_fleeting) {
            let fighters = self
                .pending()
                .map_or(CardSet::EMPTY, |(clash, _)| [clash.attack.attacker, clash.defender].into_iter().collect());
            cards = cards & fighters | (cards - fighters).first().into();
        }
        let gains = cards.into_iter().map(|card| (self.for_card(script, run, card, scope, weigh), card));
        if count == 1 {
            let best = gains.reduce(|best, next| if taste * next.0 > taste * best.0 { next } else { best });
            return (
                best.map(|(gain, _)| gain).filter(|gain| !up_to || taste * gain > 0.0).unwrap_or(0.0),
                best.map(|(_, card)| card),
            );
        }
        let mut gains: arrayvec::ArrayVec<(f32, CardRef), 64> = gains.take(64).collect();
        gains.sort_unstable_by(|a, b| (taste * b.0).total_cmp(&(taste * a.0)));
        let picked = gains.iter().take(count.max(0) as usize).filter(|(gain, _)| !up_to || taste * gain > 0.0);
        (picked.map(|(gain, _)| gain).sum(), gains.first().map(|(_, card)| *card))
    }

    fn for_card(&self, script: &Script, run: &[Effect], card: CardRef, scope: Scope, weigh: Weigh) -> f32 {
        let scope = self.with_defined_x(script, scope.about(Some(card)));
        let first = if let Effect::Change(_, change) = &run[0] { self.change(card, change, &scope) } else { 0.0 };
        let rest = if run.len() > 1 { self.effects(script, &run[1..], scope, weigh) } else { 0.0 };
        if first == 0.0 { rest } else { first * self.chance(script, &scope, weigh) + rest }
    }

    fn change(&self, card: CardRef, change: &Change, scope: &Scope) -> f32 {
        if self.view.changeable(Some(card).into(), change).is_empty() {
            return 0.0;
        }
        let sign = self.sign(card);
        match change {
            Change::Destroy => self.removal(card),
            Change::ToHand if (self.view.here() | self.view.fleet()).contains(card) => self.removal(card) + 0.3 * sign,
            Change::ToHand => self.cards_in_hand(card.owner(), 1),
            Change::Damage(amount) => {
                let lethal = destroys(self.view.amount(amount, scope), self.view.stat(None, card, Stat::Armor));
                if lethal { self.removal(card) } else { 0.0 }
            }
            Change::Lock => -sign * weights::LOCK * self.threat(card),
            Change::Rally if self.view.position(card) == Position::Locked => {
                sign * weights::RALLY * self.potential(card)
            }
            Change::Rally => -sign * 0.5,
            Change::Charge => {
                let face = self.view.face(card);
                sign * weights::FREE_CHARGE * (face.stat(Stat::Assault) - face.stat(Stat::Firepower)).max(0) as f32
            }
            Change::Discard => -self.command_worth(card),
            Change::Infiltrate => {
                sign * weights::INFILTRATE
                    * (self.lasting_worth(card) + self.potential(card))
                    * self.staying_power(card)
            }
            Change::Grant(grant, duration) => self.grant(card, grant, *duration, scope),
        }
    }

    /// A second copy of a unique card only replaces the first.
    fn staying_power(&self, card: CardRef) -> f32 {
        let name = self.view.face(card).unique_name;
        let mut own = (self.view.here() | self.view.fleet()).of(card.owner()).into_iter();
        if self.view.has_label(card, LabelId::UNIQUE) && own.any(|other| self.view.face(other).unique_name == name) {
            0.0
        } else {
            1.0
        }
    }

    /// Taking a card out of an attack ends the attack too.
    fn removal(&self, card: CardRef) -> f32 {
        let ended = self.pending().filter(|(clash, _)| card == clash.attack.attacker || card == clash.defender);
        let averted = ended.map_or(0.0, |(_, result)| *result);
        -self.sign(card) * self.worth(card) - averted
    }

    /// What a card in my hand is worth for its command line.
    fn command_worth(&self, card: CardRef) -> f32 {
        if self.view.has_command(card, Moment::Event) { weights::EVENT_IN_HAND } else { weights::CARD_IN_HAND }
    }

    /// My gain when a player's hand grows or shrinks.
    fn cards_in_hand(&self, player: Player, change: i32) -> f32 {
        let size = self.view.hand_size(player) as i32;
        let useful = |cards: i32| cards.clamp(0, 9) as f32;
        let gain = weights::CARD_IN_HAND * (useful(size.saturating_add(change)) - useful(size));
        if player == self.view.me { gain } else { -gain }
    }

    fn grant(&self, card: CardRef, grant: &Grant, duration: Duration, scope: &Scope) -> f32 {
        let lasts = duration == Duration::Battle || !self.view.is_fighting();
        let lasting = match grant {
            _ if !lasts => 0.0,
            Grant::Bonus { stat: Stat::Flags, amount, .. } => self.flags(card.owner(), self.view.amount(amount, scope)),
            Grant::Bonus { stat, amount, .. } => {
                let (now, change) = (self.view.stat(None, card, *stat), self.view.amount(amount, scope));
                weights::LASTING_POINT * self.sign(card) * ((now + change).clamp(0, 8) - now.min(8)) as f32
            }
            Grant::Gain(label) | Grant::Lose(label) => {
                let gains = matches!(grant, Grant::Gain(_));
                if self.view.has_label(card, *label) == gains {
                    0.0
                } else {
                    self.sign(card) * if gains { 0.3 } else { -0.3 }
                }
            }
            Grant::Forbid(bans) => {
                let new = *bans - self.view.bans(card);
                let helpful = new & (Ban::BeBlocked | Ban::BeShot | Ban::BeAssaulted);
                self.sign(card) * (0.6 * helpful.len() as f32 - 0.3 * (new - helpful).len() as f32 * self.threat(card))
            }
        };
        lasting + self.swing(card, grant, scope)
    }

    /// What a grant does to the attack under way.
    fn swing(&self, card: CardRef, grant: &Grant, scope: &Scope) -> f32 {
        let Some(&(clash, as_it_stands)) = self.pending() else { return 0.0 };
        let attacker = clash.attack.attacker;
        if card != attacker && card != clash.defender {
            return 0.0;
        }
        let gain = |after| self.result(&after) - as_it_stands;
        match grant {
            Grant::Bonus { stat, amount, versus } => {
                let other = if card == attacker { clash.defender } else { attacker };
                if versus.as_ref().is_some_and(|filter| !self.view.fits(filter, other, scope)) {
                    return 0.0;
                }
                let change = self.view.amount(amount, scope);
                let now = gain(clash.with(card, *stat, change));
                // A bonus that is not enough alone may be the first of several.
                let together = if now == 0.0 && change > 0 {
                    gain(clash.with(card, *stat, self.tactics_for(*stat).max(change)))
                } else {
                    0.0
                };
                let guards = *stat == Stat::Armor || clash.attack.kind == AttackKind::Shot || clash.shortfall() > 0;
                now + if guards { weights::FIRST_BONUS * together } else { 0.0 } - 0.01 * change.abs() as f32
            }
            Grant::Gain(LabelId::COUNTERATTACK) | Grant::Lose(LabelId::COUNTERATTACK) if card == clash.defender => {
                gain(Clash { counterattacks: matches!(grant, Grant::Gain(_)), ..clash })
            }
            _ => 0.0,
        }
    }

    /// My gain from a change to a player's flags. Flags far beyond what could matter are worth nothing.
    fn flags(&self, player: Player, change: i32) -> f32 {
        let (now, other) = (self.view.flags(player), self.view.flags(!player));
        let enough = other.max(self.view.requirement()) + 4;
        let gain = weights::FLAG * ((now + change).clamp(0, enough) - now.min(enough)) as f32;
        if player == self.view.me { gain } else { -gain }
    }

    fn untargeted(&self, effect: &Effect, scope: &Scope) -> f32 {
        let amount = effect.amount().map_or(0, |amount| self.view.amount(amount, scope));
        let me = self.view.me;
        match effect {
            Effect::Draw(who, _) => self.cards_in_hand(scope.player(*who), amount),
            Effect::DiscardAtRandom(who, _) => 1.2 * self.cards_in_hand(scope.player(*who), -amount),
            Effect::InfiltrateFromDeck(_) => 4.0 * amount as f32,
            Effect::Flags(who, _) => self.flags(scope.player(*who), amount),
            Effect::Requirement(_) => {
                let lead = self.view.flags(me) - self.view.flags(!me);
                let reachable = self.view.requirement() <= self.view.flags(me).max(self.view.flags(!me)) + 2;
                if reachable { -(lead.signum() * amount.max(-self.view.requirement())) as f32 } else { 0.0 }
            }
            Effect::AddToRoll(_) | Effect::SetRoll(_) | Effect::Reroll => self.modifier(effect, amount),
            _ => 0.0,
        }
    }

    fn modifier(&self, effect: &Effect, amount: i32) -> f32 {
        let Some((roller, roll)) = self.view.pending_roll() else { return 0.0 };
        let worth = |value: i32| {
            roll.needed
                .map_or(0.25 * value.clamp(0, 8) as f32, |needed| if value >= needed { weights::TEST } else { 0.0 })
        };
        let expected = |bonus: i32| {
            self.roll_chances(roller).into_iter().zip(1..).map(|(chance, die)| chance * worth(die + bonus)).sum::<f32>()
        };
        let gain = match effect {
            Effect::AddToRoll(_) if !roll.turned_over => expected(roll.value + amount) - expected(roll.value),
            Effect::AddToRoll(_) => worth(roll.value + amount) - worth(roll.value),
            Effect::SetRoll(_) => worth(amount) - worth(roll.value),
            _ => expected(0) - worth(roll.value),
        };
        if roller == self.view.me { gain } else { -gain }
    }
}

/// Whether an effect still depends on the ability's tests being passed.
#[derive(Clone, Copy, PartialEq)]
enum Weigh {
    ByTests,
    Surely,
}
