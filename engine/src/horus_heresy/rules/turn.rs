//! The opening, deployment, the end phase, and who wins the game.

use super::{Flow, Game, Outcome, SectorRef, logging::pieces, state::LAST_TURN, task::Task};
use crate::{
    horus_heresy::{
        Role,
        cards::{ByPlayer, CardRef, MAX_DECK, Player},
        matchup::{LoneBattle, Matchup},
    },
    log::{Entry, EventLog, Zone},
    run::{Chance, scrambled},
};
use muster_card_data::language::tree::{Period, Stat};
use rand::RngExt;
use std::cmp::Ordering;

pub(super) const HAND: i32 = 6;
const REGULAR_TURNS: u8 = 4;

impl<'m, const W: usize> Game<'m, W> {
    #[cfg(test)]
    pub fn new(matchup: &'m Matchup, chance: &mut Chance, log: Option<&'m EventLog>) -> Self {
        let mut game = Self::unstarted(matchup, chance, log);
        game.start(chance);
        game
    }

    /// A game that [`Self::start`] must then deal. Making it in two steps spares a simulation a copy of the state.
    #[inline(always)]
    pub fn unstarted(matchup: &'m Matchup, chance: &mut Chance, log: Option<&'m EventLog>) -> Self {
        Self::unshuffled(matchup, ByPlayer([chance.stream(), chance.stream()]), log)
    }

    pub fn start(&mut self, chance: &mut Chance) {
        self.skips_forced_passes = true;
        Player::BOTH.into_iter().for_each(|player| self.first_shuffle(player));
        let wins_the_toss = Player::BOTH[usize::from(chance.stream().random::<bool>())];
        match &self.matchup.lone_battle {
            Some(battle) => self.open_lone_battle(battle),
            None => self.open(wins_the_toss),
        }
    }

    #[cold]
    fn open_lone_battle(&mut self, battle: &LoneBattle) {
        self.take_role(Player::First, self.matchup.role.unwrap_or(Role::Attacker));
        self.note(|| self.planet_entry());
        self.turn = 1;
        let placed = battle.placed.narrowed();
        self.take_from_zones(placed, Zone::Left);
        self.sectors[SectorRef::Left] = placed;
        self.then([Task::EndLoneBattle]);
        self.set_up(battle.first, SectorRef::Left);
        self.advance();
    }

    /// Under one seed, the cards that two versions of a deck share come in the same order, which makes the versions
    /// easier to compare.
    fn first_shuffle(&mut self, player: Player) {
        let salt: u64 = self.shufflers[player].random();
        let keys = &self.matchup.shuffle_keys[player];
        let mut room = [0; MAX_DECK];
        let order = &mut room[..keys.len()];
        for (number, (place, key)) in order.iter_mut().zip(keys).enumerate() {
            *place = scrambled(salt ^ key) << 8 | number as u64;
        }
        order.sort_unstable();
        self.decks[player]
            .iter_mut()
            .zip(order)
            .for_each(|(card, key)| *card = *key as u8);
        self.note(|| self.shuffle_entry(player));
    }

    /// The lower die number on top of the decks chooses a role. The cards stay where they are.
    pub(super) fn open(&mut self, wins_the_toss: Player) {
        self.then([Task::ChoosePlanet, Task::StartTurn]);
        let tops = Player::BOTH.map(|player| self.decks[player].last().map(|&number| CardRef::new(player, number)));
        let [first, second] = tops.map(|top| top.map_or(i32::MAX, |card| self.matchup.face(card).stat(Stat::Die)));
        if self.matchup.role.is_none() {
            self.note(|| Entry::Reveal {
                cards: pieces(tops.into_iter().flatten()),
            });
        }
        match (self.matchup.role, first.cmp(&second)) {
            (Some(role), _) => self.take_role(Player::First, role),
            (None, Ordering::Less) => self.then([Task::ChooseRole(Player::First)]),
            (None, Ordering::Greater) => self.then([Task::ChooseRole(Player::Second)]),
            (None, Ordering::Equal) => self.then([Task::ChooseRole(wins_the_toss)]),
        }
    }

    pub(super) fn take_role(&mut self, player: Player, role: Role) {
        self.attacker = if role == Role::Attacker { player } else { !player };
        self.note(|| Entry::Roles {
            attacker: self.attacker.seat(),
        });
    }

    pub(super) fn start_turn(&mut self) {
        self.turn += 1;
        self.note(|| Entry::Turn { turn: self.turn });
        self.first_wave_sent = ByPlayer::default();
        self.fought_over = None;
        let attacker = self.attacker;
        let defender = !self.attacker;
        self.then([
            Task::FirstWave(defender),
            Task::ChooseBattle(attacker),
            Task::ChooseBattle(defender),
            Task::EndTurn,
        ]);
    }

    pub(super) fn awaiting_first_wave(&self, player: Player) -> impl Iterator<Item = SectorRef> {
        self.open_sectors()
            .filter(move |&sector| !self.first_wave_sent[player][sector])
    }

    /// Flips the next card of the first wave or, once that is over, begins regular deployment.
    pub(super) fn first_wave(&mut self, next: Player) {
        for player in [next, !next] {
            if self.awaiting_first_wave(player).next().is_some()
                && let Some(card) = self.take_top(player, Zone::Table)
            {
                self.table.insert(card);
                return self.then([Task::PlaceFirstWave(player, card), Task::FirstWave(!player)]);
            }
        }
        for player in Player::BOTH {
            self.draw(player, HAND);
        }
        self.then([Task::Deploy(!self.attacker)]);
    }

    pub(super) fn deploy_face_up(&mut self, card: CardRef, sector: SectorRef) {
        self.table.remove(card);
        self.first_wave_sent[card.owner()][sector] = true;
        self.place_at_sector(card, sector);
    }

    pub(super) fn next_deployment(&mut self, player: Player) -> Flow {
        let has_cards = !self.hand.of(player).is_empty();
        if !has_cards && !self.hand.is_empty() {
            self.then([Task::Deploy(!player)]);
        }
        Flow::ask_if(has_cards)
    }

    pub(super) fn deploy_face_down(&mut self, card: CardRef, sector: SectorRef) {
        self.hand.remove(card);
        self.face_down.insert(card);
        self.place_at_sector(card, sector);
        self.then([Task::Deploy(!card.owner())]);
    }

    fn place_at_sector(&mut self, card: CardRef, sector: SectorRef) {
        self.sectors[sector].insert(card);
        self.usage_of_cards.deployed.insert(card);
        self.locked.remove(card);
        self.charging.remove(card);
        self.note_move(Some(card).into(), sector.into());
    }

    /// The sectors at which `player` may start a battle.
    pub(super) fn battlefields(&self, player: Player) -> impl Iterator<Item = SectorRef> {
        self.open_sectors()
            .filter(move |&sector| self.fought_over != Some(sector) && !self.sectors[sector].of(player).is_empty())
    }

    pub(super) fn sectors_of(&self, player: Player) -> impl Iterator<Item = SectorRef> {
        SectorRef::ALL
            .into_iter()
            .filter(move |&sector| self.taken_by[sector] == Some(player))
    }

    pub(super) fn end_turn(&mut self) {
        self.make_ready(self.fleet);
        self.outstanding.end(Period::Turn);
        // With two sectors a player has won already, so each has one requirement to show at most.
        let [first, second] =
            Player::BOTH.map(|player| self.sectors_of(player).map(|held| self.sector(held).requirement).max());
        match first.cmp(&second) {
            Ordering::Greater if self.turn >= REGULAR_TURNS => self.end(Outcome::Won(Player::First)),
            Ordering::Less if self.turn >= REGULAR_TURNS => self.end(Outcome::Won(Player::Second)),
            _ if self.turn >= LAST_TURN => {
                self.limits.turns += 1;
                self.end(Outcome::Draw);
            }
            _ => self.then([Task::StartTurn]),
        }
    }

    pub(super) fn end(&mut self, outcome: Outcome) {
        self.outcome = Some(outcome);
        self.note(|| Entry::End {
            winner: if let Outcome::Won(winner) = outcome {
                Some(winner.seat())
            } else {
                None
            },
        });
        self.tasks.clear();
    }
}
