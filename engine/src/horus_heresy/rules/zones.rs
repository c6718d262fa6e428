//! Where cards are, and the only ways in which they move.

use super::{Game, SectorRef, windows::Event};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    log::{Entry, Zone},
};
use muster_card_data::ability::tree::{Deed, Kind, LabelId};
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

    pub(super) fn is_in_play(&self, card: CardRef) -> bool {
        self.sectors[self.battle.sector].contains(card) || self.fleet.contains(card)
    }

    pub(super) fn units(&self, player: Player) -> CardSet<W> {
        self.here().of(player) & self.matchup.of_kind(Kind::Unit)
    }

    pub(super) fn deck(&self, player: Player) -> CardSet<W> {
        self.decks[player].iter().map(|&number| CardRef::new(player, number)).collect()
    }

    pub(super) fn open_sectors(&self) -> impl Iterator<Item = SectorRef> {
        SectorRef::ALL.into_iter().filter(|&sector| self.taken_by[sector].is_none())
    }

    pub(super) fn shuffle(&mut self, player: Player) {
        self.decks[player].shuffle(&mut self.shufflers[player]);
        self.note(|| self.shuffle_entry(player));
    }

    /// Takes the top card, first shuffling the discard pile into a new deck if need be. The caller must place it in
    /// `to`.
    pub(super) fn take_top(&mut self, player: Player, to: Zone) -> Option<CardRef> {
        if self.decks[player].is_empty() {
            let pile = self.discard.of(player);
            self.discard -= pile;
            self.lose_track_of(pile);
            self.note_move(pile, Zone::Deck);
            self.decks[player].extend(pile.into_iter().map(CardRef::number));
            self.shuffle(player);
        }
        let card = self.decks[player].pop().map(|number| CardRef::new(player, number));
        self.note_move(card.into(), to);
        card
    }

    /// Returns whether any card was drawn.
    pub(super) fn draw(&mut self, player: Player, count: i32) -> bool {
        let drawn: CardSet<W> = (0..count).map_while(|_| self.take_top(player, Zone::Hand)).collect();
        self.hand |= drawn;
        !drawn.is_empty()
    }

    /// Takes cards from wherever they are. The caller must place them in `to`.
    pub(super) fn lift(&mut self, cards: CardSet<W>, to: Zone) {
        self.face_down -= cards;
        self.note_move(cards, to);
        let [left, middle, right] = &mut self.sectors.0;
        let in_decks = cards - (self.hand | self.discard | self.table | self.fleet | *left | *middle | *right);
        for zone in [&mut self.hand, &mut self.discard, &mut self.table, &mut self.fleet, left, middle, right] {
            *zone -= cards;
        }
        if !in_decks.is_empty() {
            self.search_out(in_decks);
        }
        self.lose_track_of(cards);
    }

    #[cold]
    fn search_out(&mut self, cards: CardSet<W>) {
        for player in Player::BOTH.into_iter().filter(|&player| !cards.of(player).is_empty()) {
            self.decks[player].retain(|number| !cards.contains(CardRef::new(player, *number)));
            self.shuffle(player);
        }
    }

    /// A card that has moved is a new card to every bonus, attack and ability that had it in view.
    pub(super) fn lose_track_of(&mut self, cards: CardSet<W>) {
        self.bonuses.iter_mut().for_each(|bonus| bonus.cards -= cards);
        self.plays.iter_mut().for_each(|play| play.forget(cards));
        if let Some(attack) = &mut self.attack {
            attack.attacker_gone |= cards.contains(attack.attacker);
            attack.defender_gone |= attack.defender.is_some_and(|defender| cards.contains(defender));
        }
    }

    pub(super) fn move_to_discard(&mut self, cards: CardSet<W>) {
        self.lift(cards, Zone::Discard);
        self.discard |= cards;
    }

    pub(super) fn move_to_hand(&mut self, cards: CardSet<W>) {
        self.lift(cards, Zone::Hand);
        self.hand |= cards;
    }

    pub(super) fn make_ready(&mut self, cards: CardSet<W>) {
        self.locked -= cards;
        self.charging -= cards;
    }

    pub(super) fn lock(&mut self, cards: CardSet<W>) {
        self.locked |= cards;
        self.charging -= cards;
    }

    /// Destroys cards at one moment. Reactions come once all are gone.
    pub(super) fn destroy(&mut self, cards: CardSet<W>, by: Player, doer: Option<CardRef>) {
        self.note_each(cards, |card| Entry::Destroy { card: card.piece() });
        self.move_to_discard(cards);
        for victim in cards {
            self.announce(Event { deed: Deed::Destroy, by, doer, victim: Some(victim) });
        }
    }

    /// Sends a lifted card to the current sector, or a ship to the fleet.
    pub(super) fn infiltrate(&mut self, card: CardRef) {
        self.make_ready(Some(card).into());
        if self.matchup.face(card).kind == Kind::Ship {
            self.join_fleet(card);
        } else {
            let old = self.copies_of_unique(card, self.here());
            self.sectors[self.battle.sector].insert(card);
            self.note_move(Some(card).into(), self.battle.sector.into());
            self.destroy(old, card.owner(), None);
        }
        self.announce(Event::of_one(Deed::Infiltrate, card.owner(), card));
    }

    /// Adds a lifted ship to its fleet.
    pub(super) fn join_fleet(&mut self, ship: CardRef) {
        let old = self.copies_of_unique(ship, self.fleet.of(ship.owner()));
        self.fleet.insert(ship);
        self.note_move(Some(ship).into(), Zone::Fleet);
        self.destroy(old, ship.owner(), None);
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
        (among & self.uniques()).such_that(|other| self.matchup.face(other).unique_name == name)
    }
}
