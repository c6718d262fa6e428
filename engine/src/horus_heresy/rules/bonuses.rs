//! A card's stats, keywords and bans as they stand: what is printed, what was granted, and static abilities.

use super::{Attack, Game, Scope};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::Aspect,
};
use enumset::EnumSet;
use muster_card_data::ability::tree::{Ban, Duration, Grant, Kind, LabelId, Stat, Static};

const MAX_STAT: i32 = 9_999;

/// Something that an ability has granted.
#[derive(Clone, Debug)]
pub struct Bonus<'m> {
    pub cards: CardSet,
    pub duration: Duration,
    grant: &'m Grant,
    amount: i32,
    giver: Player,
}

impl<'m> Game<'m> {
    pub(super) fn grant(&mut self, cards: CardSet, grant: &'m Grant, duration: Duration, scope: &Scope) {
        let amount = self.amount_of(grant, scope);
        // Outside the battle step there is no battle action for a bonus to end with.
        let duration = if self.battle.fighting { duration } else { Duration::Battle };
        let alike = |bonus: &&mut Bonus| {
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
        if self.bonuses.try_push(Bonus { cards, duration, grant, amount, giver: scope.you }).is_err() {
            self.limits.bonuses += 1;
        }
    }

    fn amount_of(&self, grant: &Grant, scope: &Scope) -> i32 {
        if let Grant::Bonus { amount, .. } = grant { self.amount(amount, scope) } else { 0 }
    }

    pub(super) fn stat(&self, card: CardRef, stat: Stat) -> i32 {
        self.stat_in(None, card, stat)
    }

    /// A stat as it would be in `attack`, or else in the attack under way.
    pub(super) fn stat_in(&self, attack: Option<&Attack>, card: CardRef, stat: Stat) -> i32 {
        self.stat_within(card, stat, &Scope { imagined: attack.copied(), ..Scope::new(card.owner(), None) })
    }

    pub(super) fn stat_within(&self, card: CardRef, stat: Stat, scope: &Scope) -> i32 {
        let face = self.matchup.face(card);
        if face.kind != Kind::Unit && !(face.kind == Kind::Asset && matches!(stat, Stat::Flags | Stat::Armor)) {
            return face.stat(stat);
        }
        let attack = scope.imagined.as_ref().or(self.attack.as_ref());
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
        let spent =
            attack.filter(|attack| stat == Stat::Assault && attack.attacker == card).and_then(|attack| attack.spent);
        value.saturating_sub(spent.unwrap_or(0).into()).clamp(0, MAX_STAT)
    }

    pub(super) fn has_label(&self, card: CardRef, label: LabelId) -> bool {
        self.label_within(card, label, &Scope::new(card.owner(), None))
    }

    /// Losing a keyword wins over gaining it.
    pub(super) fn label_within(&self, card: CardRef, label: LabelId, scope: &Scope) -> bool {
        let (mut has, mut lost) = (self.matchup.labelled[label.index()].contains(card), false);
        self.each_grant(card, Aspect::Keywords, scope, |grant, _, _| {
            has |= *grant == Grant::Gain(label);
            lost |= *grant == Grant::Lose(label);
        });
        has && !lost
    }

    pub(super) fn bans(&self, card: CardRef) -> EnumSet<Ban> {
        let mut bans = EnumSet::empty();
        self.each_grant(card, Aspect::Bans, &Scope::new(card.owner(), None), |grant, _, _| {
            if let Grant::Forbid(more) = grant {
                bans |= *more;
            }
        });
        bans
    }

    /// Calls `visit` with each grant that changes `aspect` of `card`, its amount, and its giver's scope.
    fn each_grant(&self, card: CardRef, aspect: Aspect, asking: &Scope, mut visit: impl FnMut(&Grant, i32, &Scope)) {
        let scope_of =
            |you, this| Scope { plain: true, imagined: asking.imagined, ..Scope::new(you, this) }.about(Some(card));
        for bonus in self.bonuses.iter().filter(|bonus| bonus.cards.contains(card) && Aspect::of(bonus.grant) == aspect)
        {
            visit(bonus.grant, bonus.amount, &scope_of(bonus.giver, None));
        }
        if asking.plain || !self.is_in_play(card) {
            return;
        }
        let mut apply = |ability: &Static, mut scope: Scope| {
            let mut grants = ability.grants.iter().filter(|grant| Aspect::of(grant) == aspect).peekable();
            if grants.peek().is_none() {
                return false;
            }
            scope.x = ability.x.as_ref().map_or(0, |x| self.amount(x, &scope));
            let applies =
                ability.subject.as_ref().map_or(scope.this == Some(card), |filter| self.fits(filter, card, &scope))
                    && ability.condition.as_ref().is_none_or(|condition| self.holds(condition, &scope));
            grants.filter(|_| applies).for_each(|grant| visit(grant, self.amount_of(grant, &scope), &scope));
            applies
        };
        let mut sources = self.matchup.auras[aspect.index()] & self.in_play();
        if self.matchup.own_statics[aspect.index()].contains(card) {
            sources.insert(card);
        }
        if !sources.is_empty() {
            for source in sources {
                for ability in self.matchup.statics(self.text_of(Some(source))) {
                    apply(ability, scope_of(source.owner(), Some(source)));
                }
            }
        }
        // A sector speaks to both players, but gives each card its bonus once.
        for ability in self.matchup.statics(self.text_of(None)) {
            _ = apply(ability, scope_of(card.owner(), None)) || apply(ability, scope_of(!card.owner(), None));
        }
    }
}
