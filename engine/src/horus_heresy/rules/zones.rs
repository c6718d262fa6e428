//! Where cards are, and the only ways in which they move.

use super::{
    Game, SectorRef,
    destruction::{Cause, Destruction},
    events::Event,
};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, Player},
        matchup::Mechanism,
    },
    log::{Entry, Zone},
};
use muster_card_data::language::tree::{DeckPlace, Deed, Kind, LabelId, Manner};
use rand::seq::SliceRandom;

impl<const W: usize> Game<'_, W> {
    /// The cards at the current sector.
    pub(super) fn here(&self) -> CardSet<W> {
        self.sectors[self.battle.sector]
    }

    /// The cards that take part in this battle: the sector's and the fleets'.
    pub(super) fn in_play(&self) -> CardSet<W> {
        self.here() | self.fleet
    }

    /// The cards at the other sectors.
    pub(super) fn elsewhere(&self) -> CardSet<W> {
        let [left, middle, right] = self.sectors.0;
        (left | middle | right) - self.here()
    }

    /// The enemy's cards, in hand or face down, that `viewer` has not been shown.
    pub(super) fn hidden_from(&self, viewer: Player) -> CardSet<W> {
        (self.hand | self.face_down).of(!viewer) - self.shown
    }

    pub(super) fn is_in_play(&self, card: CardRef) -> bool {
        self.sectors[self.battle.sector].contains(card) || self.fleet.contains(card)
    }

    pub(super) fn units(&self, player: Player) -> CardSet<W> {
        self.here().of(player) & self.matchup.of_kind(Kind::Unit)
    }

    pub(super) fn deck(&self, player: Player) -> CardSet<W> {
        self.decks[player]
            .iter()
            .map(|&number| CardRef::new(player, number))
            .collect()
    }

    pub(super) fn top_of_deck(&self, player: Player, count: i32) -> CardSet<W> {
        let numbers = self.decks[player].iter().rev().take(count.max(0) as usize);
        numbers.map(|&number| CardRef::new(player, number)).collect()
    }

    /// The open sectors that a card could be sent to from this one.
    pub(super) fn other_sectors(&self) -> impl Iterator<Item = SectorRef> {
        self.matchup
            .sectors()
            .filter(|&sector| sector != self.battle.sector && self.taken_by[sector].is_none())
    }

    pub(super) fn open_sectors(&self) -> impl Iterator<Item = SectorRef> {
        SectorRef::ALL
            .into_iter()
            .filter(|&sector| self.taken_by[sector].is_none())
    }

    pub(super) fn shuffle(&mut self, player: Player) {
        self.decks[player].shuffle(&mut self.shufflers[player]);
        self.note(|| self.shuffle_entry(player));
        if !self.shown.is_empty() {
            self.shown -= self.deck(player);
        }
    }

    /// If the deck is empty, shuffles the discard pile into a new one.
    #[inline(always)]
    pub(super) fn renew_empty_deck(&mut self, player: Player) {
        if self.decks[player].is_empty() {
            self.reshuffle(player);
        }
    }

    #[cold]
    fn reshuffle(&mut self, player: Player) {
        let pile = self.discard.of(player);
        self.discard -= pile;
        if self.matchup.has(Mechanism::Restrictions) {
            self.remember_abilities(pile);
        }
        self.forget_moved_cards(pile);
        self.note_move(pile, Zone::Deck);
        self.decks[player].extend(pile.into_iter().map(CardRef::number));
        self.shuffle(player);
    }

    /// Takes the top card of the deck, renewed if need be. The caller must place it in `to`.
    pub(super) fn take_top(&mut self, player: Player, to: Zone) -> Option<CardRef> {
        self.renew_empty_deck(player);
        let card = self.decks[player].pop().map(|number| CardRef::new(player, number));
        self.note_move(card.into(), to);
        card
    }

    /// Returns the cards drawn.
    pub(super) fn draw(&mut self, player: Player, count: i32) -> CardSet<W> {
        let drawn: CardSet<W> = (0..count).map_while(|_| self.take_top(player, Zone::Hand)).collect();
        self.hand |= drawn;
        drawn
    }

    /// Takes cards from wherever they are. The caller must place them in `to`.
    pub(super) fn take_from_zones(&mut self, cards: CardSet<W>, to: Zone) {
        self.face_down -= cards;
        self.take_from_zones_unturned(cards, to);
    }

    #[inline(always)]
    pub(super) fn take_from_zones_unturned(&mut self, cards: CardSet<W>, to: Zone) {
        if self.matchup.has(Mechanism::Restrictions) {
            self.remember_abilities(cards);
        }
        self.note_move(cards, to);
        let [left, middle, right] = &mut self.sectors.0;
        let in_decks = cards - (self.hand | self.discard | self.table | self.fleet | *left | *middle | *right);
        for zone in [
            &mut self.hand,
            &mut self.discard,
            &mut self.table,
            &mut self.fleet,
            left,
            middle,
            right,
        ] {
            *zone -= cards;
        }
        if !in_decks.is_empty() {
            self.search_out(in_decks);
        }
        self.forget_moved_cards(cards);
    }

    #[cold]
    fn search_out(&mut self, cards: CardSet<W>) {
        self.take_out_of_decks(cards);
        self.shuffle_decks_of(cards - self.looked_at());
    }

    fn take_out_of_decks(&mut self, cards: CardSet<W>) {
        for player in Player::BOTH {
            self.decks[player].retain(|number| !cards.contains(CardRef::new(player, *number)));
        }
    }

    /// The cards that the ability under way has seen on top of a deck. Taking one of those is no search.
    fn looked_at(&self) -> CardSet<W> {
        self.plays
            .last()
            .and_then(|play| Some(play.cards_of(play.script.looked_at?)))
            .unwrap_or_default()
    }

    fn shuffle_decks_of(&mut self, cards: CardSet<W>) {
        for player in Player::BOTH {
            if !cards.of(player).is_empty() {
                self.shuffle(player);
            }
        }
    }

    /// Removes moved cards from every bonus, attack and ability that referred to them.
    pub(super) fn forget_moved_cards(&mut self, cards: CardSet<W>) {
        self.bonuses.iter_mut().for_each(|bonus| bonus.cards -= cards);
        self.plays.iter_mut().for_each(|play| play.forget(cards));
        self.shown -= cards;
        if self.may_have_outstanding() {
            self.notice_escape(cards);
            self.outstanding.forget(cards);
        }
        if let Some(attack) = &mut self.attack {
            attack.attacker_gone |= cards.contains(attack.attacker);
            attack.defender_gone |= attack.defender.is_some_and(|defender| cards.contains(defender));
        }
    }

    pub(super) fn move_to_discard(&mut self, cards: CardSet<W>) {
        self.take_from_zones(cards, Zone::Discard);
        self.discard |= cards;
    }

    pub(super) fn move_to_hand(&mut self, cards: CardSet<W>) {
        self.take_from_zones(cards, Zone::Hand);
        self.hand |= cards;
    }

    /// A deck that was searched for the cards is shuffled before they are placed.
    pub(super) fn move_to_deck(&mut self, cards: CardSet<W>, place: DeckPlace) {
        let in_decks = cards & (self.deck(Player::First) | self.deck(Player::Second));
        let shown = cards & self.shown;
        self.shuffle_decks_of(in_decks - self.looked_at());
        self.take_out_of_decks(in_decks);
        self.forget_moved_cards(in_decks);
        for card in cards {
            let on_top = place != DeckPlace::Bottom;
            self.note(|| Entry::ToDeck {
                card: card.piece(),
                on_top,
                shuffled: place == DeckPlace::Shuffled,
            });
            if !in_decks.contains(card) {
                self.take_from_zones(Some(card).into(), Zone::Deck);
            }
            let deck = &mut self.decks[card.owner()];
            deck.insert(if on_top { deck.len() } else { 0 }, card.number());
        }
        self.shown |= shown;
        if place == DeckPlace::Shuffled {
            self.shuffle_decks_of(cards);
        }
    }

    pub(super) fn move_to_sector(&mut self, cards: CardSet<W>, sector: SectorRef, face_down: bool, cause: &Cause) {
        let cards = cards - self.sectors[sector];
        let leaving = cards & self.here();
        self.face_down = if face_down {
            self.face_down | cards
        } else {
            self.face_down - cards
        };
        self.take_from_zones_unturned(cards, sector.into());
        self.make_ready(cards);
        self.sectors[sector] |= cards;
        leaving
            .into_iter()
            .for_each(|card| self.announce(cause.event_of_one(Deed::Leave, card)));
    }

    pub(super) fn make_ready(&mut self, cards: CardSet<W>) {
        self.locked -= cards;
        self.charging -= cards;
    }

    pub(super) fn lock(&mut self, cards: CardSet<W>) {
        self.locked |= cards;
        self.charging -= cards;
    }

    /// Sends a card that has been taken from its zone to the current sector, or a ship to the fleet.
    pub(super) fn infiltrate(&mut self, card: CardRef, from_hand: bool) {
        self.make_ready(Some(card).into());
        if self.matchup.face(card).kind == Kind::Ship {
            self.join_fleet(card);
        } else {
            let old = self.copies_of_unique(card, self.here());
            self.sectors[self.battle.sector].insert(card);
            self.note_move(Some(card).into(), self.battle.sector.into());
            self.destroy(&[Destruction {
                cards: old,
                cause: Cause::rule(card.owner()),
            }]);
        }
        self.announce(Event::of_one(Deed::Infiltrate, card.owner(), card).with(from_hand.then_some(Manner::FromHand)));
    }

    /// Adds a ship that has been taken from its zone to its fleet.
    pub(super) fn join_fleet(&mut self, ship: CardRef) {
        let old = self.copies_of_unique(ship, self.fleet.of(ship.owner()));
        self.fleet.insert(ship);
        self.note_move(Some(ship).into(), Zone::Fleet);
        self.destroy(&[Destruction {
            cards: old,
            cause: Cause::rule(ship.owner()),
        }]);
    }

    pub(super) fn uniques(&self) -> CardSet<W> {
        self.matchup.labelled(LabelId::UNIQUE)
    }

    /// The unique cards `among` these that count as the same card as `card`, if it is unique.
    pub(super) fn copies_of_unique(&self, card: CardRef, among: CardSet<W>) -> CardSet<W> {
        if !self.uniques().contains(card) {
            return CardSet::EMPTY;
        }
        let name = self.matchup.face(card).unique_name;
        (among & self.uniques()).filtered(|other| self.matchup.face(other).unique_name == name)
    }
}
