//! Finds the cards that a reference or a filter in an ability stands for.

use super::{Attack, Game, Scope};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::Text,
};
use enumset::EnumSet;
use muster_card_data::language::tree::*;

impl<'m, const W: usize> Game<'m, W> {
    /// A card's abilities, or with `None` the current sector's.
    pub(super) fn text_of(&self, card: Option<CardRef>) -> &'m Text {
        card.map_or(&self.field.text, |card| &self.matchup.face(card).text)
    }

    pub(super) fn attack_in<'a>(&'a self, scope: &'a Scope) -> Option<&'a Attack> {
        scope.hypothetical_attack.as_ref().or(self.attack.as_ref())
    }

    /// The card meant, or the first of them.
    pub(super) fn referent(&self, referent: Referent, scope: &Scope) -> Option<CardRef> {
        match referent {
            Referent::This => scope.this,
            Referent::Named(mention) => scope.named[mention.index()],
            Referent::Changed(_) => scope.assumed_changed.or_else(|| self.play_of(scope)?.changed.first()),
            Referent::Attacker => self.attack_in(scope).map(|attack| attack.attacker),
            Referent::Defender => self.attack_in(scope)?.defender,
        }
    }

    /// All the cards meant, wherever they are now.
    pub(super) fn referents(&self, referent: Referent, scope: &Scope) -> CardSet<W> {
        match (referent, self.play_of(scope)) {
            (Referent::Named(mention), Some(play)) if !play.cards_of(mention).is_empty() => play.cards_of(mention),
            (Referent::Changed(_), Some(play)) => play.changed | scope.assumed_changed.into(),
            _ => self.referent(referent, scope).into(),
        }
    }

    pub(super) fn select(&self, filter: &Filter, scope: &Scope) -> CardSet<W> {
        self.select_for(scope.you, filter, scope)
    }

    /// The cards that fit, of those that `looker` may choose or describe.
    pub(super) fn select_for(&self, looker: Player, filter: &Filter, scope: &Scope) -> CardSet<W> {
        let zone = if filter.zone == Zone::Play {
            self.in_play()
        } else {
            self.out_of_play(looker, filter, scope)
        };
        self.fitting(filter, zone, scope)
    }

    #[inline(never)]
    fn out_of_play(&self, looker: Player, filter: &Filter, scope: &Scope) -> CardSet<W> {
        let unseen = self.face_down.of(!looker);
        let cards = match filter.zone {
            Zone::Play => self.in_play(),
            // A command card is out of the hand by the time it counts or chooses cards there.
            Zone::Hand => self.hand - scope.this.into(),
            Zone::DiscardPile => self.discard,
            Zone::Deck => self.deck(Player::First) | self.deck(Player::Second),
            Zone::OtherSectors => self.elsewhere() - unseen,
            Zone::AllSectors => (self.elsewhere() | self.in_play()) - unseen,
            Zone::ChosenSector => scope
                .sector
                .map_or(CardSet::EMPTY, |sector| self.sectors[sector] - unseen),
            Zone::Among(referent) => self.referents(referent, scope),
        };
        // Anyone may count hidden cards, but not sort them.
        let sorts = !filter.qualities.is_empty() || filter.kinds != EnumSet::all();
        match scope.viewer {
            Some(viewer) if sorts && filter.zone == Zone::Deck => cards.of(viewer),
            Some(viewer) if sorts => cards - self.hidden_from(viewer),
            _ => cards,
        }
    }

    /// The cards that count towards an amount. Events resolve with the hands revealed, and so are still in them.
    pub(super) fn counted(&self, filter: &Filter, scope: &Scope) -> CardSet<W> {
        if matches!(filter.zone, Zone::Among(_)) {
            return self.counted_among(filter, scope);
        }
        let cards = self.select(filter, scope);
        if filter.zone != Zone::Hand || self.battle.fighting {
            return cards;
        }
        cards | self.fitting(filter, self.table | self.hand & scope.this.into(), scope)
    }

    /// Cards that the ability has taken out of play count as they were then.
    #[inline(never)]
    fn counted_among(&self, filter: &Filter, scope: &Scope) -> CardSet<W> {
        let cards = self.out_of_play(scope.you, filter, scope);
        let gone = (cards - self.in_play()).filtered(|card| self.snapshot(card, scope).is_some());
        self.fitting(filter, cards - gone, scope) | gone.filtered(|card| self.fitted(filter, card, scope))
    }

    /// Whether a card fits a filter, wherever it is.
    #[inline(always)]
    pub(super) fn fits(&self, filter: &Filter, card: CardRef, scope: &Scope) -> bool {
        let is_owned = filter.owner.is_none_or(|who| scope.player(who) == card.owner());
        if !is_owned || !filter.kinds.contains(self.matchup.face(card).kind) {
            return false;
        }
        match filter.qualities.as_slice() {
            [] => true,
            [Quality::Position(position)] if scope.assumed_locked.is_none() => self.position(card) == *position,
            [Quality::Role(role)] => self
                .attack_in(scope)
                .is_some_and(|attack| attack.in_role(*role) == Some(card)),
            _ => self.has_qualities(filter, card, scope),
        }
    }

    #[inline(never)]
    fn has_qualities(&self, filter: &Filter, card: CardRef, scope: &Scope) -> bool {
        match filter.qualities.as_slice() {
            [.., Quality::Highest(_) | Quality::Lowest(_)] => self
                .fitting(filter, self.in_play() | Some(card).into(), scope)
                .contains(card),
            [only] => !self.having(only, Some(card).into(), scope).is_empty(),
            qualities => !self.having_all(qualities, Some(card).into(), scope).is_empty(),
        }
    }

    /// The cards in play that would fit if they were in the right position, and had the right part in an attack.
    pub(super) fn fitting_in_any_position(&self, filter: &Filter, scope: &Scope) -> CardSet<W> {
        let is_passing = |part: &Quality| {
            matches!(
                part,
                Quality::Position(_) | Quality::Role(_) | Quality::Fighting(_) | Quality::ComparedToOpponent(..)
            )
        };
        let cards = self.in_play() & self.matchup.of_kinds(filter.kinds);
        let owned = filter.owner.map_or(cards, |who| cards.of(scope.player(who)));
        let lasting = filter.qualities.iter().filter(|quality| !quality.any_part(&is_passing));
        lasting.fold(owned, |cards, quality| self.having(quality, cards, scope))
    }

    #[inline(always)]
    fn fitting(&self, filter: &Filter, cards: CardSet<W>, scope: &Scope) -> CardSet<W> {
        let owned = filter.owner.map_or(cards, |who| cards.of(scope.player(who)));
        let cards = owned & self.matchup.of_kinds(filter.kinds);
        match filter.qualities.as_slice() {
            [] => cards,
            [only] => self.having(only, cards, scope),
            several => self.having_all(several, cards, scope),
        }
    }

    #[inline(never)]
    fn having_all(&self, qualities: &[Quality], mut cards: CardSet<W>, scope: &Scope) -> CardSet<W> {
        for quality in qualities {
            if cards.is_empty() {
                break;
            }
            cards = self.having(quality, cards, scope);
        }
        cards
    }

    /// The cards that have a quality. The slower cases are in separate functions, which are not inlined.
    #[inline(never)]
    pub(super) fn having(&self, quality: &Quality, cards: CardSet<W>, scope: &Scope) -> CardSet<W> {
        match quality {
            Quality::Kind(kinds) => cards & self.matchup.of_kinds(*kinds),
            Quality::Label(label) => self.labelled(cards, *label, scope),
            Quality::Position(position) => {
                let locked = self.locked | scope.assumed_locked.into();
                match position {
                    Position::Locked => cards & locked,
                    Position::Charging => (cards - locked) & self.charging,
                    Position::Ready => cards - locked - self.charging,
                }
            }
            Quality::Role(role) => cards & self.attack_in(scope).and_then(|attack| attack.in_role(*role)).into(),
            Quality::Stat(stat, comparison, amount) => self.having_stat(*stat, *comparison, amount, cards, scope),
            Quality::Other | Quality::Another => cards - scope.this.into(),
            Quality::All(parts) => self.having_all(parts, cards, scope),
            Quality::Any(parts) => self.having_any(parts, cards, scope),
            _ => self.having_rare(quality, cards, scope),
        }
    }

    #[inline(never)]
    fn having_any(&self, parts: &[Quality], cards: CardSet<W>, scope: &Scope) -> CardSet<W> {
        parts.iter().fold(CardSet::EMPTY, |found, part| {
            found | self.having(part, cards - found, scope)
        })
    }

    #[inline(never)]
    fn having_stat(
        &self,
        stat: Stat,
        comparison: Comparison,
        amount: &Amount,
        cards: CardSet<W>,
        scope: &Scope,
    ) -> CardSet<W> {
        let amount = self.amount(amount, scope);
        let stat_of = self.stats(stat, scope);
        cards.filtered(|card| comparison.holds(stat_of(card), amount))
    }

    #[inline(never)]
    fn having_rare(&self, quality: &Quality, cards: CardSet<W>, scope: &Scope) -> CardSet<W> {
        let opponent_of = |card| self.attack_in(scope)?.opponent_of(card);
        let stat_of = |card, stat| self.stat_within(card, stat, scope);
        match quality {
            Quality::Not(inner) => cards - self.having(inner, cards, scope),
            Quality::Is(referent) => cards & self.referent(*referent, scope).into(),
            Quality::CopyOf(referent) => self
                .referent(*referent, scope)
                .map_or(CardSet::EMPTY, |card| self.copies_of(card, cards)),
            Quality::FaceUp => cards - self.face_down,
            Quality::Fighting(filter) => {
                cards.filtered(|card| opponent_of(card).is_some_and(|other| self.fits(filter, other, scope)))
            }
            Quality::ComparedToOpponent(stat, comparison) => cards.filtered(|card| {
                opponent_of(card).is_some_and(|other| comparison.holds(stat_of(card, *stat), stat_of(other, *stat)))
            }),
            Quality::Highest(stat) | Quality::Lowest(stat) => {
                let values = cards.into_iter().map(|card| stat_of(card, *stat));
                let best = if matches!(quality, Quality::Highest(_)) {
                    values.max()
                } else {
                    values.min()
                };
                cards.filtered(|card| Some(stat_of(card, *stat)) == best)
            }
            _ => self.having(quality, cards, scope),
        }
    }

    /// The cards `among` these that have the same name as `card`.
    pub(super) fn copies_of(&self, card: CardRef, among: CardSet<W>) -> CardSet<W> {
        let name = self.matchup.face(card).name;
        among.filtered(|other| self.matchup.face(other).name == name)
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
}
