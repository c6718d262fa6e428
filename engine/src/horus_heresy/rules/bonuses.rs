//! Finds the bonuses, keywords and bans that cards have from played abilities and from static ones.

use super::{
    Game, Scope,
    scope::{Named, Nesting},
};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::{Aspect, IndexedStatic, Mechanism, Pattern},
    script::other_cards,
};
use muster_card_data::language::tree::{Duration, Grant, LabelId, Mention};

/// Something that a played ability has granted.
#[derive(Clone, Debug)]
pub struct Bonus<'m, const W: usize> {
    pub cards: CardSet<W>,
    pub duration: Duration,
    grant: &'m Grant,
    /// A bit for each aspect that it changes.
    aspects: u16,
    /// What it adds to a stat, even if it was worded as setting the stat.
    amount: i32,
    giver: Player,
    /// For a description of the cards that it holds against.
    named: Named,
}

/// One grant that a card has.
#[derive(Clone, Copy)]
pub(super) struct ActiveGrant<'a> {
    pub grant: &'a Grant,
    pub amount: i32,
    pub is_static: bool,
    /// The scope of the ability that gave it.
    pub scope: &'a Scope,
}

impl<'m, const W: usize> Game<'m, W> {
    /// `amount` is the grant's own, worked out.
    pub(super) fn grant(
        &mut self,
        cards: CardSet<W>,
        grant: &'m Grant,
        amount: i32,
        duration: Duration,
        scope: &Scope,
    ) {
        // Outside the battle step there is no battle action for a bonus to end with.
        let duration = if self.battle.fighting {
            duration
        } else {
            Duration::Battle
        };
        if !matches!(grant, Grant::Set { .. } | Grant::Bonus { minimum: Some(_), .. }) {
            self.note(|| self.bonus_entry(cards, grant, [amount; 2], duration));
            return self.add_bonus(cards, grant, amount, duration, scope);
        }
        for card in cards {
            let change = self.change_by(grant, amount, card, &Scope::new(card.owner(), None));
            self.note(|| self.bonus_entry(Some(card).into(), grant, [amount, change], duration));
            self.add_bonus(Some(card).into(), grant, change, duration, scope);
        }
    }

    /// What a grant that is played now adds to the stat of `card`.
    pub(super) fn change_by(&self, grant: &Grant, amount: i32, card: CardRef, scope: &Scope) -> i32 {
        match *grant {
            Grant::Bonus {
                stat,
                minimum: Some(minimum),
                ..
            } => amount.max((minimum - self.stat_within(card, stat, scope)).min(0)),
            Grant::Set { stat, only_lowers, .. } => {
                let now = self.stat_within(card, stat, scope);
                // Penalties may have taken the sum below 0, and must be made up for.
                let wanted = if only_lowers { amount.min(now) } else { amount };
                if wanted == now {
                    0
                } else {
                    wanted - self.stat_sum(card, stat, scope)
                }
            }
            _ => amount,
        }
    }

    fn add_bonus(&mut self, cards: CardSet<W>, grant: &'m Grant, amount: i32, duration: Duration, scope: &Scope) {
        let names_cards = other_cards(grant).is_some_and(|filter| !filter.qualities.is_empty());
        let named = if names_cards { scope.named } else { Named::default() };
        let giver = scope.you;
        let is_alike = |bonus: &&mut Bonus<W>| {
            std::ptr::eq(bonus.grant, grant)
                && bonus.duration == duration
                && bonus.giver == giver
                && bonus.named == named
        };
        for bonus in self.bonuses.iter_mut().filter(is_alike) {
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
        if self
            .bonuses
            .try_push(Bonus {
                cards,
                duration,
                grant,
                aspects,
                amount,
                giver,
                named,
            })
            .is_err()
        {
            self.limits.bonuses += 1;
        }
    }

    /// The cards on which `aspect` may differ from what is printed. On all others it does not.
    #[inline(always)]
    pub(super) fn possibly_changed(&self, aspect: Aspect) -> CardSet<W> {
        self.matchup.own_statics(aspect) | self.possibly_changed_by_others(aspect)
    }

    /// Like [`Self::possibly_changed`], but ignores static abilities that affect only their own card.
    #[inline(always)]
    pub(super) fn possibly_changed_by_others(&self, aspect: Aspect) -> CardSet<W> {
        let mut cards = self.field.reach[aspect.index()].narrowed();
        for source in self.matchup.statics_on_others(aspect) & self.in_play() {
            cards |= self.matchup.reach(source, aspect);
        }
        for bonus in self.bonuses.iter().filter(|bonus| aspect.is_among(bonus.aspects)) {
            cards |= bonus.cards;
        }
        cards
    }

    /// The cards and the amount of each bonus that is in force.
    pub(super) fn lasting_bonuses(&self) -> Vec<(CardSet<W>, i32)> {
        let in_force = self.bonuses.iter().filter(|bonus| !bonus.cards.is_empty());
        in_force.map(|bonus| (bonus.cards, bonus.amount)).collect()
    }

    /// Whether a played ability has changed `aspect` of any card.
    pub(super) fn has_played_bonus(&self, aspect: Aspect) -> bool {
        self.bonuses.iter().any(|bonus| aspect.is_among(bonus.aspects))
    }

    /// The cards against which a versus bonus of `card` might hold.
    pub(super) fn versus_opponents(&self, card: CardRef) -> CardSet<W> {
        let is_versus = |bonus: &Bonus<W>| Aspect::Versus.is_among(bonus.aspects) && bonus.cards.contains(card);
        if self.field.reach[Aspect::Versus.index()].contains(card) || self.bonuses.iter().any(is_versus) {
            return self.in_play();
        }
        let sources = self.static_sources(card, Aspect::Versus).into_iter();
        let reaching = sources.filter(|&source| self.matchup.reach::<W>(source, Aspect::Versus).contains(card));
        reaching.fold(CardSet::EMPTY, |cards, source| {
            cards | self.matchup.versus_opponents(source)
        })
    }

    pub(super) fn has_label(&self, card: CardRef, label: LabelId) -> bool {
        !self
            .labelled(Some(card).into(), label, &Scope::new(card.owner(), None))
            .is_empty()
    }

    /// Those of `cards` that have a label. Losing a keyword wins over gaining it.
    #[inline(always)]
    pub(super) fn labelled(&self, cards: CardSet<W>, label: LabelId, scope: &Scope) -> CardSet<W> {
        if self.matchup.changeable_labels.contains(&label) {
            self.labelled_now(cards, label, scope)
        } else {
            cards & self.matchup.labelled(label)
        }
    }

    #[inline(never)]
    fn labelled_now(&self, cards: CardSet<W>, label: LabelId, scope: &Scope) -> CardSet<W> {
        let printed = cards & self.matchup.labelled(label);
        let possibly_changed = cards & self.possibly_changed(Aspect::Keywords);
        let has_now = |card| {
            let mut has = printed.contains(card);
            let mut lost = false;
            self.each_grant(card, Aspect::Keywords, scope, |given| match given.grant {
                Grant::Gain { keyword, versus } if *keyword == label => {
                    let is_met =
                        |versus| scope.nesting == Nesting::Outside && self.is_fighting(card, versus, given.scope);
                    has |= versus.as_ref().is_none_or(is_met);
                }
                Grant::Lose(keyword) => lost |= *keyword == label,
                _ => {}
            });
            has && !lost
        };
        (printed - possibly_changed) | possibly_changed.filtered(has_now)
    }

    /// Calls `visit` with each grant that changes `aspect` of `card`.
    #[inline(always)]
    pub(super) fn each_grant(&self, card: CardRef, aspect: Aspect, asking: &Scope, visit: impl FnMut(ActiveGrant)) {
        let mut sources = self.static_sources(card, aspect);
        if self.matchup.has(Mechanism::LoseAbilities) && asking.nesting != Nesting::Innermost {
            sources -= self.without_abilities_within(sources, asking.nesting);
        }
        self.each_grant_from(sources, card, aspect, asking, visit);
    }

    #[inline(always)]
    fn static_sources(&self, card: CardRef, aspect: Aspect) -> CardSet<W> {
        self.matchup.statics_on_others(aspect) & self.in_play() | self.matchup.own_statics(aspect) & Some(card).into()
    }

    /// Those of `cards` whose own abilities do not work. An ability that takes abilities away always works itself.
    pub(super) fn without_abilities(&self, cards: CardSet<W>) -> CardSet<W> {
        self.without_abilities_within(cards, Nesting::Outside)
    }

    #[inline(never)]
    fn without_abilities_within(&self, cards: CardSet<W>, nesting: Nesting) -> CardSet<W> {
        (cards & self.possibly_changed(Aspect::Bans)).filtered(|card| {
            let sources = self.static_sources(card, Aspect::Bans);
            let mut has_lost = false;
            let mut asking = Scope::new(card.owner(), None);
            asking.nesting = nesting;
            self.each_grant_from(sources, card, Aspect::Bans, &asking, |given| {
                has_lost |= matches!(given.grant, Grant::LoseAbilities);
            });
            has_lost
        })
    }

    #[inline(always)]
    fn each_grant_from(
        &self,
        sources: CardSet<W>,
        card: CardRef,
        aspect: Aspect,
        asking: &Scope,
        mut visit: impl FnMut(ActiveGrant),
    ) {
        for bonus in self
            .bonuses
            .iter()
            .filter(|bonus| aspect.is_among(bonus.aspects) && bonus.cards.contains(card))
        {
            let scope = Scope {
                named: bonus.named,
                ..self.scope_of_giver(card, aspect, asking, (bonus.giver, None))
            };
            visit(ActiveGrant {
                grant: bonus.grant,
                amount: bonus.amount,
                is_static: false,
                scope: &scope,
            });
        }
        if !asking.nesting.sees_statics_on(card, aspect) || !self.is_in_play(card) {
            return;
        }
        for source in sources
            .into_iter()
            .filter(|&source| self.matchup.reach::<W>(source, aspect).contains(card))
        {
            for ability in self.matchup.statics(self.text_of(Some(source))) {
                self.apply_static(
                    ability,
                    card,
                    aspect,
                    asking,
                    (source.owner(), Some(source)),
                    &mut visit,
                );
            }
        }
        // A sector speaks to both players, but gives each card its bonus once.
        if self.field.reach[aspect.index()].contains(card) {
            for ability in self.matchup.statics(&self.field.text) {
                for you in [card.owner(), !card.owner()] {
                    if self.apply_static(ability, card, aspect, asking, (you, None), &mut visit) {
                        break;
                    }
                }
            }
        }
    }

    /// The scope of an ability that grants something to `aspect` of `card`.
    #[inline(always)]
    fn scope_of_giver(
        &self,
        card: CardRef,
        aspect: Aspect,
        asking: &Scope,
        (you, this): (Player, Option<CardRef>),
    ) -> Scope {
        // In release 1, no static ability saw what another gave.
        let is_outermost = asking.nesting == Nesting::Outside && !self.matchup.is_from_release_1;
        let nesting = if is_outermost {
            Nesting::Deciding(card, aspect)
        } else {
            Nesting::Innermost
        };
        Scope {
            nesting,
            hypothetical_attack: asking.hypothetical_attack,
            ..Scope::new(you, this)
        }
    }

    /// Returns whether it applies.
    #[inline(always)]
    fn apply_static(
        &self,
        indexed_static: &IndexedStatic,
        card: CardRef,
        aspect: Aspect,
        asking: &Scope,
        (you, this): (Player, Option<CardRef>),
        visit: &mut impl FnMut(ActiveGrant),
    ) -> bool {
        if !aspect.is_among(indexed_static.aspects) {
            return false;
        }
        let (Some(bonuses), Aspect::Stat(stat)) = (&indexed_static.fixed, aspect) else {
            return self.interpret_static(indexed_static, card, aspect, asking, (you, this), visit);
        };
        let attack = self.attack_in(asking);
        let fits = |pattern: &Pattern, card: CardRef| {
            pattern.cards[you].contains(card)
                && !(pattern.not_this && this == Some(card))
                && pattern.position.is_none_or(|position| self.position(card) == position)
                && pattern
                    .role
                    .is_none_or(|role| attack.is_some_and(|attack| attack.in_role(role) == Some(card)))
        };
        for bonus in bonuses.iter().filter(|bonus| bonus.stat == stat) {
            if bonus.is_own && this != Some(card) || !fits(&bonus.subject, card) {
                return false;
            }
            let opponent = || attack?.opponent_of(card);
            if bonus
                .versus
                .as_ref()
                .is_none_or(|versus| opponent().is_some_and(|other| fits(versus, other)))
            {
                visit(ActiveGrant {
                    grant: &bonus.grant,
                    amount: bonus.amount,
                    is_static: true,
                    scope: asking,
                });
            }
        }
        true
    }

    #[inline(never)]
    fn interpret_static(
        &self,
        IndexedStatic {
            ability,
            fixed_subjects,
            ..
        }: &IndexedStatic,
        card: CardRef,
        aspect: Aspect,
        asking: &Scope,
        (you, this): (Player, Option<CardRef>),
        visit: &mut impl FnMut(ActiveGrant),
    ) -> bool {
        let may_be_subject = match (&ability.subject, fixed_subjects) {
            (None, _) => this == Some(card),
            (_, Some(cards)) => cards[you].contains(card),
            (Some(_), None) => true,
        };
        if !may_be_subject {
            return false;
        }
        let mut scope = self
            .scope_of_giver(card, aspect, asking, (you, this))
            .naming(Mention::SUBJECT, Some(card));
        if let Some(x) = &ability.x {
            scope.x = super::clamp_amount(self.amount(x, &scope));
        }
        let is_subject = fixed_subjects.is_some()
            || ability
                .subject
                .as_ref()
                .is_none_or(|filter| self.fits(filter, card, &scope));
        if !is_subject
            || ability
                .condition
                .as_ref()
                .is_some_and(|condition| !self.holds(condition, &scope))
        {
            return false;
        }
        for grant in ability.grants.iter().filter(|grant| Aspect::of(grant) == aspect) {
            let amount = grant.amount().map_or(0, |amount| self.amount(amount, &scope));
            visit(ActiveGrant {
                grant,
                amount,
                is_static: true,
                scope: &scope,
            });
        }
        true
    }
}
