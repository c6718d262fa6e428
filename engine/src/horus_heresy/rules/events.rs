//! Announces events, and matches them against the triggers of reactions.

use super::{Game, Scope, windows::Occasion};
use crate::horus_heresy::cards::{CardRef, CardSet, Player};
use enumset::EnumSet;
use muster_card_data::language::tree::{Deed, Manner, Party, Trigger};

/// Something that has happened, and may be reacted to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub deed: Deed,
    pub by: Player,
    pub doer: Option<CardRef>,
    pub victim: Option<CardRef>,
    pub manners: EnumSet<Manner>,
    /// Its roll, damage or number of cards.
    pub number: i16,
}

impl Event {
    pub fn of_player(deed: Deed, by: Player) -> Self {
        Self {
            deed,
            by,
            doer: None,
            victim: None,
            manners: EnumSet::empty(),
            number: 0,
        }
    }

    pub fn of_one(deed: Deed, by: Player, card: CardRef) -> Self {
        Self {
            doer: Some(card),
            victim: Some(card),
            ..Self::of_player(deed, by)
        }
    }

    pub fn between(deed: Deed, doer: CardRef, victim: Option<CardRef>) -> Self {
        Self {
            doer: Some(doer),
            victim,
            ..Self::of_player(deed, doer.owner())
        }
    }

    pub fn with(mut self, manner: Option<Manner>) -> Self {
        self.manners.extend(manner);
        self
    }
}

impl<const W: usize> Game<'_, W> {
    /// Lets players react to `event` before anything already scheduled.
    #[inline(always)]
    pub(super) fn announce(&mut self, event: Event) {
        if self.matchup.awaits(event.deed) {
            self.offer_reactions(event);
        }
    }

    #[inline(never)]
    fn offer_reactions(&mut self, event: Event) {
        self.offer(Occasion::Event(event), event.by);
    }

    /// The card that the event has taken out of play. It may still react, but only to that.
    pub(super) fn removed_by_event(&self, event: &Event) -> Option<CardRef> {
        event.victim.filter(|&card| match event.deed {
            Deed::Destroy | Deed::Discard => self.discard.contains(card),
            Deed::Leave => self.elsewhere().contains(card),
            _ => false,
        })
    }

    /// The cards of an event that have since gone out of a reaction's reach.
    pub(super) fn gone_from(&self, event: &Event) -> CardSet<W> {
        let cards = CardSet::from(event.doer) | event.victim.into();
        cards - self.in_play() - self.discard - self.table - self.removed_by_event(event).into()
    }

    pub(super) fn is_awaited(&self, trigger: &Trigger, event: &Event, you: Player, this: Option<CardRef>) -> bool {
        if !trigger.deeds.contains(event.deed) {
            return false;
        }
        let scope = Scope::new(you, this);
        let plays_part = |party: &Option<Party>, card: Option<CardRef>| match party {
            None => true,
            Some(Party::This) => card == this,
            Some(Party::Any(filter)) => card.is_some_and(|card| self.fits(filter, card, &scope)),
        };
        // An attack is heard of again only by those who wait for its new target.
        let is_news = || {
            let is_of_victim_alone = trigger.doer.is_none() && trigger.by.is_none();
            trigger.victim.is_some() && (is_of_victim_alone || !plays_part(&trigger.victim, self.battle.former_target))
        };
        let by = if trigger.by_ability && event.manners.contains(Manner::Compelled) {
            !event.by
        } else {
            event.by
        };
        trigger.by.is_none_or(|who| scope.player(who) == by)
            && plays_part(&trigger.doer, event.doer)
            && plays_part(&trigger.victim, event.victim)
            && (trigger.only.is_empty() || !trigger.only.is_disjoint(event.manners))
            && trigger.except.is_disjoint(event.manners)
            && trigger
                .number
                .is_none_or(|(comparison, number)| comparison.holds(event.number.into(), number))
            && (!event.manners.contains(Manner::Redirected) || is_news())
            && (event.deed != Deed::WouldDestroy || event.victim.is_some_and(|card| self.awaits_destruction(card)))
    }
}
