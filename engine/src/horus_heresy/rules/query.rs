//! Reads the table for an ability: which cards fit, what an amount comes to, whether a condition holds.

use super::{Attack, Game, SectorRef};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::Text,
};
use muster_card_data::ability::tree::*;

/// Amounts stay within this, either way, so that sums of them cannot overflow.
const MAX_AMOUNT: i32 = 9_999;

/// What an ability's words refer to.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub you: Player,
    pub this: Option<CardRef>,
    pub that: Option<CardRef>,
    pub x: i32,
    pub d6: i32,
    pub rolled: i32,
    pub modified_roll: i32,
    pub did: bool,
    /// Inside a static ability, which does not see what other static abilities give.
    pub plain: bool,
    /// An attack that is only being considered.
    pub imagined: Option<Attack>,
}

impl Scope {
    pub fn new(you: Player, this: Option<CardRef>) -> Self {
        Self {
            you,
            this,
            that: None,
            x: 0,
            d6: 0,
            rolled: 0,
            modified_roll: 0,
            did: false,
            plain: false,
            imagined: None,
        }
    }

    pub fn about(self, that: Option<CardRef>) -> Self {
        Self { that, ..self }
    }

    pub fn player(&self, who: Who) -> Player {
        if who == Who::You { self.you } else { !self.you }
    }
}

impl<'m, const W: usize> Game<'m, W> {
    /// A card's abilities, or with `None` the current sector's.
    pub(super) fn text_of(&self, card: Option<CardRef>) -> &'m Text {
        card.map_or(&self.field.text, |card| &self.matchup.face(card).text)
    }

    pub(super) fn attack_in<'a>(&'a self, scope: &'a Scope) -> Option<&'a Attack> {
        scope.imagined.as_ref().or(self.attack.as_ref())
    }

    pub(super) fn referent(&self, referent: Referent, scope: &Scope) -> Option<CardRef> {
        match referent {
            Referent::This => scope.this,
            Referent::That => scope.that,
            Referent::Attacker => self.attack_in(scope).map(|attack| attack.attacker),
            Referent::Defender => self.attack_in(scope)?.defender,
        }
    }

    pub(super) fn select(&self, filter: &Filter, scope: &Scope) -> CardSet<W> {
        let zone = match filter.zone {
            Zone::Play => self.in_play(),
            // A command card is out of the hand by the time it counts or chooses cards there.
            Zone::Hand => self.hand - scope.this.into(),
            Zone::DiscardPile => self.discard,
            Zone::Deck => self.deck(Player::First) | self.deck(Player::Second),
            Zone::OtherSectors => {
                let all = SectorRef::ALL.into_iter().fold(CardSet::EMPTY, |all, sector| all | self.sectors[sector]);
                all - self.here() - self.face_down.of(!scope.you)
            }
        };
        self.fitting(filter, zone, scope)
    }

    /// Whether a card fits a filter, wherever it is.
    pub(super) fn fits(&self, filter: &Filter, card: CardRef, scope: &Scope) -> bool {
        !self.fitting(filter, Some(card).into(), scope).is_empty()
    }

    #[inline(always)]
    fn fitting(&self, filter: &Filter, cards: CardSet<W>, scope: &Scope) -> CardSet<W> {
        let owned = filter.owner.map_or(cards, |who| cards.of(scope.player(who)));
        self.having_all(&filter.qualities, owned & self.matchup.of_kinds(filter.kinds), scope)
    }

    #[inline(always)]
    fn having_all(&self, qualities: &[Quality], mut cards: CardSet<W>, scope: &Scope) -> CardSet<W> {
        for quality in qualities {
            if cards.is_empty() {
                break;
            }
            cards = match quality {
                Quality::Position(Position::Locked) => cards & self.locked,
                Quality::Position(Position::Charging) => (cards - self.locked) & self.charging,
                Quality::Position(Position::Ready) => cards - self.locked - self.charging,
                Quality::Role(role) => cards & self.attack_in(scope).and_then(|attack| attack.in_role(*role)).into(),
                _ => self.having(quality, cards, scope),
            };
        }
        cards
    }

    /// The rarer qualities, which are kept out of line.
    fn having(&self, quality: &Quality, cards: CardSet<W>, scope: &Scope) -> CardSet<W> {
        let with = |part, cards| self.having_all(std::slice::from_ref(part), cards, scope);
        match quality {
            Quality::Kind(kinds) => cards & self.matchup.of_kinds(*kinds),
            Quality::Label(label) => self.labelled(cards, *label, scope),
            Quality::Stat(stat, comparison, amount) => {
                let amount = self.amount(amount, scope);
                let stat_of = self.stats(*stat, scope);
                cards.such_that(|card| comparison.holds(stat_of(card), amount))
            }
            Quality::Other => cards - scope.this.into(),
            Quality::Not(inner) => cards - with(inner, cards),
            Quality::All(parts) => self.having_all(parts, cards, scope),
            Quality::Any(parts) => parts.iter().fold(CardSet::EMPTY, |found, part| found | with(part, cards - found)),
            Quality::Position(_) | Quality::Role(_) => with(quality, cards),
        }
    }

    pub(super) fn position(&self, card: CardRef) -> Position {
        if self.locked.contains(card) {
            Position::Locked
        } else if self.charging.contains(card) {
            Position::Charging
        } else {
            Position::Ready
        }
    }

    #[inline(always)]
    pub(super) fn amount(&self, amount: &Amount, scope: &Scope) -> i32 {
        if matches!(amount.of, Quantity::Nothing) { amount.plus } else { self.worked_out(amount, scope) }
    }

    fn worked_out(&self, amount: &Amount, scope: &Scope) -> i32 {
        let quantity = match &amount.of {
            Quantity::Nothing => return amount.plus,
            Quantity::X => scope.x,
            Quantity::D6 => scope.d6,
            Quantity::Rolled => scope.rolled,
            Quantity::ModifiedRoll => scope.modified_roll,
            Quantity::Stat(referent, stat) => {
                self.referent(*referent, scope).map_or(0, |card| self.stat_within(card, *stat, scope))
            }
            Quantity::Count(filter) => self.select(filter, scope).len() as i32,
            Quantity::Flags(who) => self.flag_total(scope.player(*who), self.stats(Stat::Flags, scope)),
            Quantity::SectorsTaken(who) => self.sectors_of(scope.player(*who)).count() as i32,
            Quantity::Turn => self.turn.into(),
        };
        let total = (amount.times * quantity.min(MAX_AMOUNT) + amount.plus).clamp(-MAX_AMOUNT, MAX_AMOUNT);
        // "d6-3" is never less than nothing, and "-(d6-3)" never more.
        if amount.times < 0 { total.min(0) } else { total.max(0) }
    }

    pub(super) fn holds(&self, condition: &Condition, scope: &Scope) -> bool {
        match condition {
            Condition::Compare(left, comparison, right) => {
                comparison.holds(self.amount(left, scope), self.amount(right, scope))
            }
            Condition::Is(referent, filter) => {
                self.referent(*referent, scope).is_some_and(|card| self.fits(filter, card, scope))
            }
            Condition::Attacker(who) => scope.player(*who) == self.attacker,
            Condition::Did => scope.did,
            Condition::Not(inner) => !self.holds(inner, scope),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part, scope)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part, scope)),
        }
    }
}
