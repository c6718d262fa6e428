//! A battle's set-up step, and the abilities that resolve by themselves there and in the victory step.

use super::{Action, Actions, Flow, Game, SectorRef, Use, logging::pieces, state::Battle, task::Task, turn::HAND};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, Player},
        matchup::Mechanism,
        script::Moment,
    },
    log::Entry,
};
use muster_card_data::{
    ability::Place,
    language::tree::{Kind, Manner},
};

impl<const W: usize> Game<'_, W> {
    /// `chooser` has picked the sector, and will take the first battle action.
    pub(super) fn set_up(&mut self, chooser: Player, sector: SectorRef) {
        self.battle = Battle::default();
        self.set_battle_sector(sector);
        self.fought_over = Some(sector);
        self.note(|| Entry::Battle {
            sector: sector.into(),
            chooser: chooser.seat(),
            turned_up: pieces(self.face_down & self.here()),
        });
        self.face_down -= self.here();
        let attacker = self.attacker;
        let defender = !self.attacker;
        self.then([
            Task::KeepUnique(attacker),
            Task::KeepUnique(defender),
            Task::ResolveUniqueConflicts,
            Task::GatherDue(attacker, Moment::SetUp),
            Task::GatherDue(defender, Moment::SetUp),
            Task::LaunchShips,
            Task::JoinBattle(chooser),
        ]);
    }

    /// The copies of one unique card of which `player` has too many here.
    pub(super) fn surplus_unique(&self, player: Player) -> CardSet<W> {
        let own = self.here().of(player) & self.uniques();
        own.into_iter()
            .map(|card| self.copies_of_unique(card, own))
            .find(|copies| copies.len() > 1)
            .unwrap_or_default()
    }

    /// Asks which copy stays only where the copies differ.
    pub(super) fn remove_surplus_uniques(&mut self, player: Player) -> Flow {
        let copies = self.surplus_unique(player);
        let Some(first) = copies.first() else { return Flow::Go };
        let differ = copies
            .into_iter()
            .any(|card| self.matchup.face(card).id != self.matchup.face(first).id);
        if !differ {
            self.keep_unique(player, first);
        }
        Flow::ask_if(differ)
    }

    pub(super) fn keep_unique(&mut self, player: Player, kept: CardRef) {
        self.move_to_hand(self.surplus_unique(player) - Some(kept).into());
        self.then([Task::KeepUnique(player)]);
    }

    pub(super) fn resolve_unique_conflicts(&mut self) {
        let here = self.here();
        let shared =
            (here & self.uniques()).filtered(|card| !self.copies_of_unique(card, here.of(!card.owner())).is_empty());
        self.move_to_hand(shared);
    }

    pub(super) fn launch_ships(&mut self) {
        for ship in self.here() & self.matchup.of_kind(Kind::Ship) {
            self.sectors[self.battle.sector].remove(ship);
            self.join_fleet(ship);
        }
    }

    pub(super) fn join_battle(&mut self, first: Player) {
        self.battle.responses = 0;
        if Player::BOTH.into_iter().any(|player| self.here().of(player).is_empty()) {
            return self.end_battle();
        }
        let hands = Player::BOTH.map(|player| self.draw(player, HAND));
        self.battle.joined = true;
        self.then([Task::Fight(first)]);
        for player in [!self.attacker, self.attacker] {
            self.announce_draw(player, hands[player as usize], Some(Manner::CommandHand));
        }
    }

    pub(super) fn fight(&mut self, first: Player) {
        self.battle.fighting = true;
        self.note(|| Entry::Fight { first: first.seat() });
        self.then([Task::BattleAction(first)]);
    }

    pub(super) fn gather_due(&mut self, player: Player, moment: Moment) {
        let hand = if self.battle.joined { self.hand } else { CardSet::EMPTY };
        self.battle.due = [(self.in_play(), Place::Ability), (hand, Place::Command)]
            .map(|(cards, place)| cards.of(player) & self.matchup.timed(moment, place));
        self.battle.sector_due = self.text_of(None).moments.contains(moment);
        if self.matchup.has(Mechanism::Restrictions) {
            self.drop_forbidden(player, moment);
        }
        self.then([Task::ResolveDue(player, moment)]);
    }

    #[inline(never)]
    fn drop_forbidden(&mut self, player: Player, moment: Moment) {
        let is_allowed = |card: Option<CardRef>, place| {
            self.text_of(card)
                .scripts_for(place, moment)
                .any(|script| self.is_allowed(player, Use { card, script }))
        };
        let due =
            Place::BOTH.map(|place| self.battle.due[place as usize].filtered(|card| is_allowed(Some(card), place)));
        self.battle.sector_due = is_allowed(None, Place::Ability);
        self.battle.due = due;
    }

    pub(super) fn is_anything_due(&self) -> bool {
        self.battle.sector_due || self.battle.due.iter().any(|cards| !cards.is_empty())
    }

    /// One action a card: if it has several such abilities, they resolve as printed.
    pub(super) fn list_due(&self, moment: Moment, actions: &mut Actions) {
        let cards = Place::BOTH.into_iter().flat_map(|place| {
            self.battle.due[place as usize]
                .into_iter()
                .map(move |card| (Some(card), place))
        });
        for (card, place) in cards.chain(self.battle.sector_due.then_some((None, Place::Ability))) {
            let first = self.text_of(card).scripts_for(place, moment).next();
            actions.extend(first.map(|script| Action::Play(Use { card, script })));
        }
    }

    pub(super) fn resolve_due(&mut self, player: Player, moment: Moment, card: Option<CardRef>) {
        let in_hand = card.is_some_and(|card| self.battle.due[Place::Command as usize].contains(card));
        let place = if in_hand { Place::Command } else { Place::Ability };
        self.battle.due[place as usize] -= card.into();
        self.battle.sector_due &= card.is_some();

        self.then([Task::ResolveDue(player, moment)]);
        let first = self.tasks.len();
        for script in self.text_of(card).scripts_for(place, moment) {
            self.tasks.insert(first, Task::Resolve(player, Use { card, script }));
        }
    }

    /// Resolves an ability that is not optional, unless its conditions or costs cannot be met.
    pub(super) fn resolve(&mut self, player: Player, used: Use) {
        let is_left_out = self.matchup.script(used.script).is_by_hand() && !self.matchup.plays_by_hand[player];
        if !is_left_out && self.is_playable(player, used, None) {
            self.start_play(player, used, None);
        }
    }
}
