//! Shots and assaults: targets, blocks, damage, counterattacks and sweeping advances.

use super::{
    Action, Actions, Flow, Game, Scope,
    task::Task,
    windows::{Event, Window},
};
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    log::Entry,
};
use muster_card_data::ability::tree::{Ban, Deed, Kind, LabelId, Role, Stat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackKind {
    Shot,
    Assault,
}

impl AttackKind {
    /// The stat that deals the damage, for the attacker and for a counterattack.
    pub fn stat(self) -> Stat {
        match self {
            Self::Shot => Stat::Firepower,
            Self::Assault => Stat::Assault,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    pub kind: AttackKind,
    pub attacker: CardRef,
    /// `None` in a special assault that nobody has blocked.
    pub defender: Option<CardRef>,
    pub blocked: bool,
    /// A special assault waits to be resolved.
    pub special: bool,
    /// In a sweeping advance, the assault that the first defender's armor used up.
    pub spent: Option<i16>,
    pub attacker_gone: bool,
    pub defender_gone: bool,
}

impl Attack {
    pub fn new(kind: AttackKind, attacker: CardRef, defender: Option<CardRef>) -> Self {
        Self {
            kind,
            attacker,
            defender,
            blocked: false,
            special: false,
            spent: None,
            attacker_gone: false,
            defender_gone: false,
        }
    }

    pub(super) fn in_role(&self, role: Role) -> Option<CardRef> {
        match role {
            Role::Attacking => Some(self.attacker),
            Role::Shooting => Some(self.attacker).filter(|_| self.kind == AttackKind::Shot),
            Role::Assaulting => Some(self.attacker).filter(|_| self.kind == AttackKind::Assault),
            Role::Defending => self.defender,
            Role::Blocking => self.defender.filter(|_| self.blocked),
        }
    }

    /// The card that `card` is fighting, if it is in this attack.
    pub(super) fn opponent_of(&self, card: CardRef) -> Option<CardRef> {
        if card == self.attacker { self.defender } else { (self.defender == Some(card)).then_some(self.attacker) }
    }
}

/// Even armor 0 takes one damage to destroy.
pub fn destroys(damage: i32, armor: i32) -> bool {
    damage >= armor.max(1)
}

impl<const W: usize> Game<'_, W> {
    pub(super) fn targets(&self, player: Player, kind: AttackKind) -> CardSet<W> {
        self.free_to(if kind == AttackKind::Shot { Ban::BeShot } else { Ban::BeAssaulted }, self.here().of(!player))
    }

    pub(super) fn targets_of_attack(&self) -> CardSet<W> {
        self.attack.map(|attack| self.targets(attack.attacker.owner(), attack.kind)).unwrap_or_default()
    }

    /// The unit is locked once its target is chosen.
    pub(super) fn begin_attack(&mut self, unit: CardRef, kind: AttackKind) {
        self.attack = Some(Attack::new(kind, unit, None));
        if self.targets_of_attack().is_empty() {
            // Some ability protects every target for as long as an attack is under way.
            return self.lock(Some(unit).into());
        }
        self.then([Task::ChooseTarget]);
    }

    pub(super) fn begin_special_assault(&mut self, unit: CardRef) {
        self.attack = Some(Attack { special: true, ..Attack::new(AttackKind::Assault, unit, None) });
        self.declare(None);
    }

    pub(super) fn declare(&mut self, target: Option<CardRef>) {
        let Some(attack) = &mut self.attack else { return };
        (attack.defender, attack.defender_gone, attack.blocked) = (target, false, false);
        let Attack { attacker, kind, spent, .. } = *attack;
        self.note(|| Self::attack_entry(kind, attacker, target, spent.is_some()));
        let player = attacker.owner();
        self.lock(Some(attacker).into());
        self.then([Task::Block, Task::Window(Window::tactics(player)), Task::Damage]);
        let deed = if kind == AttackKind::Shot { Deed::Shoot } else { Deed::Assault };
        self.announce(Event { deed, by: player, doer: Some(attacker), victim: target });
    }

    /// The attacker or the defender has left play, which ends the attack without damage.
    pub(super) fn attack_is_broken(&self) -> bool {
        self.attack.is_some_and(|attack| attack.attacker_gone || attack.defender_gone)
    }

    pub(super) fn blockers(&self) -> CardSet<W> {
        self.attack.map(|attack| self.blockers_of(&attack)).unwrap_or_default()
    }

    pub(super) fn blockers_of(&self, attack: &Attack) -> CardSet<W> {
        let able = self.units(!attack.attacker.owner()) - self.locked - attack.defender.into();
        let able = if attack.kind == AttackKind::Assault { able & self.charging } else { able };
        if able.is_empty() || self.free_to(Ban::BeBlocked, Some(attack.attacker).into()).is_empty() {
            return CardSet::EMPTY;
        }
        let fast_enough = if attack.kind == AttackKind::Shot {
            let (to_beat, scope) =
                (self.stat_in(Some(attack), attack.attacker, Stat::Speed), Scope::new(attack.attacker.owner(), None));
            let speed = self.stats(Stat::Speed, &scope);
            able.such_that(|unit| speed(unit) > to_beat)
        } else {
            able
        };
        self.free_to(Ban::Block, fast_enough)
    }

    pub(super) fn block(&mut self, blocker: CardRef) {
        self.note_each(self.attack.map(|attack| attack.attacker).into(), |attacker| {
            self.block_entry(blocker, attacker)
        });
        self.lock(Some(blocker).into());
        let Some(attack) = &mut self.attack else { return };
        (attack.defender, attack.blocked) = (Some(blocker), true);
        let victim = Some(attack.attacker);
        self.announce(Event { deed: Deed::Block, by: blocker.owner(), doer: Some(blocker), victim });
    }

    #[inline(never)]
    pub(super) fn deal_damage(&mut self) {
        let Some(attack) = self.attack else { return };
        if self.attack_is_broken() {
            return self.abandon_special_assault();
        }
        let (attacker, Some(defender)) = (attack.attacker, attack.defender) else { return };
        let (damage, armor) = (self.stat(attacker, attack.kind.stat()), self.stat(defender, Stat::Armor));
        let strikes_back = damage >= 1 && self.has_label(defender, LabelId::COUNTERATTACK);
        let attacker_falls =
            strikes_back && destroys(self.stat(defender, attack.kind.stat()), self.stat(attacker, Stat::Armor));
        self.note(|| self.damage_entry(Some(attacker), defender, damage));
        if strikes_back {
            self.note(|| self.damage_entry(Some(defender), attacker, self.stat(defender, attack.kind.stat())));
        }

        if attack.kind == AttackKind::Assault && attack.spent.is_none() && damage > armor && !attacker_falls {
            let may_sweep = self.matchup.face(defender).kind == Kind::Unit;
            self.then([Task::Aftermath { spent: armor as i16, may_sweep }]);
        } else {
            self.abandon_special_assault();
        }
        // Both fall at one moment, so neither sees the other's end.
        let fallen = [(attacker_falls, attacker, defender), (destroys(damage, armor), defender, attacker)];
        if fallen.iter().any(|fall| fall.0) {
            let cards = fallen.iter().filter(|fall| fall.0).map(|fall| fall.1).collect();
            self.note_each(cards, |card| Entry::Destroy { card: card.piece() });
            self.move_to_discard(cards);
        }
        for (_, victim, doer) in fallen.into_iter().filter(|fall| fall.0) {
            self.announce(Event { deed: Deed::Destroy, by: doer.owner(), doer: Some(doer), victim: Some(victim) });
        }
    }

    pub(super) fn sweep_targets(&self, may_sweep: bool) -> CardSet<W> {
        if may_sweep { self.targets_of_attack() & self.matchup.of_kind(Kind::Unit) } else { CardSet::EMPTY }
    }

    pub(super) fn aftermath(&mut self, may_sweep: bool) -> Flow {
        let Some(attack) = self.attack.filter(|attack| !attack.attacker_gone) else {
            self.abandon_special_assault();
            return Flow::Go;
        };
        Flow::ask_if(attack.special || !self.sweep_targets(may_sweep).is_empty())
    }

    pub(super) fn list_aftermath(&self, may_sweep: bool, actions: &mut Actions) {
        actions.extend(self.sweep_targets(may_sweep).into_iter().map(Action::Choose));
        actions.extend(self.attack.filter(|attack| attack.special).map(|_| Action::Accept));
        actions.push(Action::Pass);
    }

    /// Sweeps, resolves the special assault (whose play is waiting next on the stack), or stops.
    pub(super) fn follow_up(&mut self, spent: i16, action: Action) {
        if action != Action::Accept {
            self.abandon_special_assault();
        }
        if let (Action::Choose(target), Some(attack)) = (action, &mut self.attack) {
            attack.spent = Some(spent);
            self.declare(Some(target));
        }
    }

    fn abandon_special_assault(&mut self) {
        if let Some(attack) = self.attack.as_mut().filter(|attack| attack.special) {
            attack.special = false;
            self.abandon_play();
        }
    }
}
