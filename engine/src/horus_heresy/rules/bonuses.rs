//! A card's stats, keywords and bans as they stand: what is printed, what was granted, and static abilities.

use super::{Attack, Game, Scope};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::{Aspect, Standing},
};
use enumset::EnumSet;
use muster_card_data::ability::tree::{Ban, Duration, Grant, Kind, LabelId, Stat};

const MAX_STAT: i32 = 9_999;

/// Something that an ability has granted.
#[derive(Clone, Debug)]
pub struct Bonus<'m, const W: usize> {
    pub cards: CardSet<W>,
    pub duration: Duration,
    grant: &'m Grant,
    /// A bit for each aspect that it changes.
    aspects: u16,
    amount: i32,
    giver: Player,
}

impl<'m, const W: usize> Game<'m, W> {
    pub(super) fn grant(&mut self, cards: CardSet<W>, grant: &'m Grant, duration: Duration, scope: &Scope) {
        let amount = self.amount_of(grant, scope);
        // Outside the battle step there is no battle action for a bonus to end with.
        let duration = if self.battle.fighting { duration } else { Duration::Battle };
        self.note(|| self.bonus_entry(cards, grant, amount, duration));
        let alike = |bonus: &&mut Bonus<W>| {
            std::ptr::eq(bonus.grant, grant) && bonus.duration == duration && bonus.giver == scope.you
        };
        for bonus in self.bonuses.iter_mut().filter(alike) {
            if bonus.cards == cards {
                bonus.amount = bonus.amount.saturating_add(amount);
                return;
            }
            if bonus.amount == amount && (bonus.cards & cards).is_empty() {
                bonus.cards |= cards;
                return;
            }
        }
        let aspects = Aspect::bits(std::slice::from_ref(grant));
        if self.bonuses.try_push(Bonus { cards, duration, grant, aspects, amount, giver: scope.you }).is_err() {
            self.limits.bonuses += 1;
        }
    }

    fn amount_of(&self, grant: &Grant, scope: &Scope) -> i32 {
        if let Grant::Bonus { amount, .. } = grant { self.amount(amount, scope) } else { 0 }
    }

    /// The cards on which `aspect` may differ from what is printed. On all others it does not.
    #[inline(always)]
    pub(super) fn touched(&self, aspect: Aspect) -> CardSet<W> {
        let mut cards = self.matchup.own_statics(aspect) | self.field.reach[aspect.index()].narrowed();
        for source in self.matchup.auras(aspect) & self.in_play() {
            cards |= self.matchup.reach(source, aspect);
        }
        for bonus in self.bonuses.iter().filter(|bonus| aspect.is_among(bonus.aspects)) {
            cards |= bonus.cards;
        }
        cards
    }

    pub(super) fn stat(&self, card: CardRef, stat: Stat) -> i32 {
        self.stat_in(None, card, stat)
    }

    /// A stat as it would be in `attack`, or else in the attack under way.
    pub(super) fn stat_in(&self, attack: Option<&Attack>, card: CardRef, stat: Stat) -> i32 {
        self.stat_within(card, stat, &Scope { imagined: attack.copied(), ..Scope::new(card.owner(), None) })
    }

    pub(super) fn stat_within(&self, card: CardRef, stat: Stat, scope: &Scope) -> i32 {
        self.stats(stat, scope)(card)
    }

    /// Gives one stat of any card. It is cheaper to ask it of many than to ask afresh.
    #[inline(always)]
    pub(super) fn stats(&self, stat: Stat, scope: &Scope) -> impl Fn(CardRef) -> i32 {
        let mut touched = self.touched(Aspect::Stat(stat));
        if stat == Stat::Assault {
            touched |= self.attack_in(scope).filter(|attack| attack.spent.is_some()).map(|it| it.attacker).into();
        }
        move |card| {
            if touched.contains(card) {
                self.with_bonuses(card, stat, scope)
            } else {
                self.matchup.face(card).stat(stat)
            }
        }
    }

    #[inline(never)]
    fn with_bonuses(&self, card: CardRef, stat: Stat, scope: &Scope) -> i32 {
        let face = self.matchup.face(card);
        if face.kind != Kind::Unit && !(face.kind == Kind::Asset && matches!(stat, Stat::Flags | Stat::Armor)) {
            return face.stat(stat);
        }
        let attack = self.attack_in(scope);
        let mut value = face.stat(stat);
        self.each_grant(card, Aspect::Stat(stat), scope, |grant, amount, giver| {
            let applies = match grant {
                Grant::Bonus { versus: Some(filter), .. } => {
                    // A versus bonus that asks about stats sees none that themselves depend on the opponent.
                    let nested = scope.plain && filter.qualities.iter().any(|quality| quality.mentions(&|_| true));
                    !nested
                        && attack
                            .and_then(|attack| attack.opponent_of(card))
                            .is_some_and(|other| self.fits(filter, other, giver))
                }
                _ => true,
            };
            value = value.saturating_add(if applies { amount } else { 0 });
        });
        let spent = attack.filter(|it| stat == Stat::Assault && it.attacker == card).and_then(|attack| attack.spent);
        value.saturating_sub(spent.unwrap_or(0).into()).clamp(0, MAX_STAT)
    }

    pub(super) fn has_label(&self, card: CardRef, label: LabelId) -> bool {
        !self.labelled(Some(card).into(), label, &Scope::new(card.owner(), None)).is_empty()
    }

    /// Those of `cards` that have a label. Losing a keyword wins over gaining it.
    pub(super) fn labelled(&self, cards: CardSet<W>, label: LabelId, scope: &Scope) -> CardSet<W> {
        let (printed, touched) = (cards & self.matchup.labelled(label), cards & self.touched(Aspect::Keywords));
        let has_now = |card| {
            let (mut has, mut lost) = (printed.contains(card), false);
            self.each_grant(card, Aspect::Keywords, scope, |grant, _, _| {
                has |= *grant == Grant::Gain(label);
                lost |= *grant == Grant::Lose(label);
            });
            has && !lost
        };
        (printed - touched) | touched.such_that(has_now)
    }

    #[inline(never)]
    pub(super) fn bans(&self, card: CardRef) -> EnumSet<Ban> {
        let mut bans = EnumSet::empty();
        self.each_grant(card, Aspect::Bans, &Scope::new(card.owner(), None), |grant, _, _| {
            if let Grant::Forbid(more) = grant {
                bans |= *more;
            }
        });
        bans
    }

    /// Those of `cards` that are not under `ban`.
    #[inline(always)]
    pub(super) fn free_to(&self, ban: Ban, cards: CardSet<W>) -> CardSet<W> {
        if self.matchup.bans.contains(ban) { cards - self.under(ban, cards) } else { cards }
    }

    fn under(&self, ban: Ban, cards: CardSet<W>) -> CardSet<W> {
        (cards & self.touched(Aspect::Bans)).such_that(|card| self.bans(card).contains(ban))
    }

    /// Calls `visit` with each grant that changes `aspect` of `card`, its amount, and its giver's scope.
    #[inline(always)]
    fn each_grant(&self, card: CardRef, aspect: Aspect, asking: &Scope, mut visit: impl FnMut(&Grant, i32, &Scope)) {
        let scope_of =
            |you, this| Scope { plain: true, imagined: asking.imagined, ..Scope::new(you, this) }.about(Some(card));
        for bonus in self.bonuses.iter().filter(|bonus| aspect.is_among(bonus.aspects) && bonus.cards.contains(card)) {
            visit(bonus.grant, bonus.amount, &scope_of(bonus.giver, None));
        }
        if asking.plain || !self.is_in_play(card) {
            return;
        }
        let sources =
            self.matchup.auras(aspect) & self.in_play() | self.matchup.own_statics(aspect) & Some(card).into();
        for source in sources.into_iter().filter(|&source| self.matchup.reach::<W>(source, aspect).contains(card)) {
            for ability in self.matchup.statics(self.text_of(Some(source))) {
                self.apply_static(ability, card, aspect, scope_of(source.owner(), Some(source)), &mut visit);
            }
        }
        // A sector speaks to both players, but gives each card its bonus once.
        if self.field.reach[aspect.index()].contains(card) {
            for ability in self.matchup.statics(&self.field.text) {
                for you in [card.owner(), !card.owner()] {
                    if self.apply_static(ability, card, aspect, scope_of(you, None), &mut visit) {
                        break;
                    }
                }
            }
        }
    }

    /// Returns whether it applies.
    #[inline(always)]
    fn apply_static(
        &self,
        Standing { ability, aspects, sure }: &Standing,
        card: CardRef,
        aspect: Aspect,
        mut scope: Scope,
        visit: &mut impl FnMut(&Grant, i32, &Scope),
    ) -> bool {
        if !aspect.is_among(*aspects) {
            return false;
        }
        if let Some(x) = &ability.x {
            scope.x = self.amount(x, &scope);
        }
        let is_subject = match (&ability.subject, sure) {
            (None, _) => scope.this == Some(card),
            (_, Some(cards)) => cards[scope.you].contains(card),
            (Some(filter), None) => self.fits(filter, card, &scope),
        };
        let applies = is_subject && ability.condition.as_ref().is_none_or(|condition| self.holds(condition, &scope));
        for grant in ability.grants.iter().filter(|grant| applies && Aspect::of(grant) == aspect) {
            visit(grant, self.amount_of(grant, &scope), &scope);
        }
        applies
    }
}
