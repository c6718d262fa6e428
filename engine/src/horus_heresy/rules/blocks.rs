//! Who may block an attack, and what a block does.

use super::{Attack, AttackKind, Flow, Game, Scope, events::Event, task::Task};
use crate::horus_heresy::{
    cards::{CardRef, CardSet},
    matchup::Mechanism,
};
use muster_card_data::language::tree::{Ban, Deed, Manner, Obstacle, Stat};

impl<const W: usize> Game<'_, W> {
    pub(super) fn offer_block(&mut self) -> Flow {
        let Some(attack) = self.attack.filter(|attack| !attack.blocked && !attack.is_broken()) else {
            return Flow::Go;
        };
        if attack.kind == AttackKind::Shot && !self.rolling_cards().is_empty() {
            let unlocked = self.allowed_to_block(&attack, self.units(!attack.attacker.owner()) - self.locked);
            let racing = if unlocked.is_empty() {
                unlocked
            } else {
                unlocked | Some(attack.attacker).into()
            };
            if self.rolls_first(racing.into_iter().map(|unit| (unit, Stat::Speed)), Task::Block) {
                return Flow::Go;
            }
        }
        Flow::ask_if(!self.blockers_of(&attack).is_empty())
    }

    pub(super) fn blockers(&self) -> CardSet<W> {
        self.attack.map(|attack| self.blockers_of(&attack)).unwrap_or_default()
    }

    pub(super) fn blockers_of(&self, attack: &Attack) -> CardSet<W> {
        let units = self.units(!attack.attacker.owner());
        if self.matchup.has(Mechanism::MayBlock) {
            return self
                .allowed_to_block(attack, units)
                .filtered(|unit| self.overcomes_obstacles(unit, attack));
        }
        let unlocked = units - self.locked - attack.defender.into();
        let able = match attack.kind {
            _ if unlocked.is_empty() => return unlocked,
            AttackKind::Assault => unlocked & self.charging,
            AttackKind::Shot => self.faster_than_shooter(attack, unlocked),
        };
        if able.is_empty() {
            able
        } else {
            self.allowed_to_block(attack, able)
        }
    }

    #[inline(always)]
    fn faster_than_shooter(&self, attack: &Attack, units: CardSet<W>) -> CardSet<W> {
        if self.matchup.has(Mechanism::VersusSpeed) {
            return units.filtered(|unit| {
                let [blocker_speed, attacker_speed] = self.speeds_for_block(unit, attack);
                blocker_speed > attacker_speed
            });
        }
        let scope = Scope {
            hypothetical_attack: Some(*attack),
            ..Scope::new(attack.attacker.owner(), None)
        };
        let speed = self.stats(Stat::Speed, &scope);
        let to_beat = speed(attack.attacker);
        units.filtered(|unit| speed(unit) > to_beat)
    }

    /// The speeds of a blocker and of the attacker. A versus bonus holds between those two.
    #[inline(never)]
    pub(super) fn speeds_for_block(&self, blocker: CardRef, attack: &Attack) -> [i32; 2] {
        let defender = if self.matchup.has(Mechanism::VersusSpeed) {
            Some(blocker)
        } else {
            attack.defender
        };
        let scope = Scope {
            hypothetical_attack: Some(Attack { defender, ..*attack }),
            ..Scope::new(attack.attacker.owner(), None)
        };
        [blocker, attack.attacker].map(self.stats(Stat::Speed, &scope))
    }

    #[inline(never)]
    fn overcomes_obstacles(&self, unit: CardRef, attack: &Attack) -> bool {
        let is_locked = self.locked.contains(unit);
        let is_shot = attack.kind == AttackKind::Shot;
        let obstacles = [
            (Obstacle::Locked, is_locked),
            (
                Obstacle::NotCharging,
                !is_shot && !is_locked && !self.charging.contains(unit),
            ),
            (
                Obstacle::Speed,
                is_shot && self.faster_than_shooter(attack, Some(unit).into()).is_empty(),
            ),
        ];
        obstacles
            .into_iter()
            .all(|(obstacle, stands)| !stands || self.may_block_despite(unit, obstacle, attack.defender))
    }

    /// Those of `units` that are on the defending side, are not the target, and are under no ban.
    pub(super) fn allowed_to_block(&self, attack: &Attack, units: CardSet<W>) -> CardSet<W> {
        if self.free_to(Ban::BeBlocked, Some(attack.attacker).into()).is_empty() {
            return CardSet::EMPTY;
        }
        let units = self.free_to(Ban::Block, units.of(!attack.attacker.owner()) - attack.defender.into());
        self.free_to_meet(attack.attacker, [Ban::BeBlocked, Ban::Block], units)
    }

    pub(super) fn block(&mut self, blocker: CardRef) {
        let Some(attack) = self.attack else { return };
        self.note(|| self.block_entry(blocker, &attack));
        let unchanged = self.locked.contains(blocker).then_some(Manner::WithoutLocking);
        self.lock(Some(blocker).into());
        self.battle.former_target = attack.defender;
        self.attack = Some(Attack {
            defender: Some(blocker),
            blocked: true,
            ..attack
        });
        self.announce(attack.declaration(Some(blocker)).with(Some(Manner::Redirected)));
        let block = Event::between(Deed::Block, blocker, Some(attack.attacker));
        self.announce(block.with(Some(attack.kind.manner())).with(unchanged));
    }
}
