//! Shots and assaults: targets, damage, counterattacks and sweeping advances.

use super::{
    Action, Actions, Flow, Game, Scope, clamp_amount,
    destruction::{Cause, Destruction},
    events::Event,
    scope::Nesting,
    task::Task,
    windows::Window,
};
use crate::{
    horus_heresy::{
        cards::{CardRef, CardSet, Player},
        matchup::Aspect,
    },
    log::Entry,
};
use muster_card_data::language::tree::{Ban, Deed, Kind, LabelId, Manner, Role, Stat};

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

    pub(super) fn manner(self) -> Manner {
        match self {
            Self::Shot => Manner::Shooting,
            Self::Assault => Manner::Assaulting,
        }
    }

    /// The ban on making such an attack, and on being its target.
    fn bans(self) -> [Ban; 2] {
        match self {
            Self::Shot => [Ban::Shoot, Ban::BeShot],
            Self::Assault => [Ban::Assault, Ban::BeAssaulted],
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
    /// Declaring it locked the attacker, which a sweep or an attack by a locked unit does not.
    pub has_locked: bool,
    /// A special assault waits to be resolved.
    pub special: bool,
    /// In a sweeping advance, the assault that the first defender has used up.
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
            has_locked: false,
            special: false,
            spent: None,
            attacker_gone: false,
            defender_gone: false,
        }
    }

    pub(super) fn in_role(&self, role: Role) -> Option<CardRef> {
        match role {
            Role::Attacking => Some(self.attacker),
            Role::Shooting => (self.kind == AttackKind::Shot).then_some(self.attacker),
            Role::Assaulting => (self.kind == AttackKind::Assault).then_some(self.attacker),
            Role::Defending => self.defender,
            Role::Blocking if self.blocked => self.defender,
            Role::Blocking => None,
        }
    }

    /// The attacker or the defender has left play, which ends the attack without damage.
    pub(super) fn is_broken(&self) -> bool {
        self.attacker_gone || self.defender_gone
    }

    /// The event that this attack is declared against `target`.
    pub(super) fn declaration(&self, target: Option<CardRef>) -> Event {
        let deed = if self.kind == AttackKind::Shot {
            Deed::Shoot
        } else {
            Deed::Assault
        };
        let event = Event::between(deed, self.attacker, target).with(Some(self.kind.manner()));
        event
            .with(self.spent.map(|_| Manner::Sweeping))
            .with((!self.has_locked).then_some(Manner::WithoutLocking))
    }

    /// The card that `card` is fighting, if it is in this attack.
    pub(super) fn opponent_of(&self, card: CardRef) -> Option<CardRef> {
        if card == self.attacker {
            self.defender
        } else {
            (self.defender == Some(card)).then_some(self.attacker)
        }
    }
}

/// Even armor 0 takes one damage to destroy.
pub fn destroys(damage: i32, armor: i32) -> bool {
    damage >= armor.max(1)
}

impl<const W: usize> Game<'_, W> {
    /// The cards that any unit of `player` may attack, ignoring bans that apply only between certain cards.
    pub(super) fn targets(&self, player: Player, kind: AttackKind) -> CardSet<W> {
        self.free_to(kind.bans()[1], self.here().of(!player))
    }

    pub(super) fn targets_of(&self, unit: CardRef, kind: AttackKind) -> CardSet<W> {
        self.free_to_meet(unit, kind.bans(), self.targets(unit.owner(), kind))
    }

    pub(super) fn targets_of_attack(&self) -> CardSet<W> {
        self.attack
            .map(|attack| self.targets_of(attack.attacker, attack.kind))
            .unwrap_or_default()
    }

    /// The unit is locked once its target is chosen.
    pub(super) fn begin_attack(&mut self, unit: CardRef, kind: AttackKind) {
        self.attack = Some(Attack::new(kind, unit, None));
        if self.targets_of(unit, kind).is_empty() {
            // Some ability protects every target for as long as an attack is under way.
            return self.lock(Some(unit).into());
        }
        self.then([Task::ChooseTarget]);
    }

    pub(super) fn begin_special_assault(&mut self, unit: CardRef) {
        self.attack = Some(Attack {
            special: true,
            ..Attack::new(AttackKind::Assault, unit, None)
        });
        self.declare(None);
    }

    pub(super) fn declare(&mut self, target: Option<CardRef>) {
        let Some(attack) = self.attack else { return };
        let is_sweep = attack.spent.is_some();
        let has_locked = !is_sweep && !self.locked.contains(attack.attacker);
        let attack = Attack {
            defender: target,
            defender_gone: false,
            blocked: false,
            has_locked,
            ..attack
        };
        self.attack = Some(attack);
        self.battle.defender_spared = false;
        self.note(|| Self::attack_entry(attack.kind, attack.attacker, target, is_sweep));
        if !is_sweep || self.matchup.is_from_release_1 {
            self.lock(Some(attack.attacker).into());
        }
        self.then([
            Task::Block,
            Task::Window(Window::tactics(attack.attacker.owner())),
            Task::Damage,
        ]);
        self.announce(attack.declaration(target));
    }

    pub(super) fn attack_is_broken(&self) -> bool {
        self.attack.is_some_and(|attack| attack.is_broken())
    }

    /// The attack under way, if its damage is yet to be dealt.
    pub(super) fn pending_attack(&self) -> Option<Attack> {
        self.attack
            .filter(|attack| !attack.is_broken() && self.tasks.contains(&Task::Damage))
    }

    /// Returns whether there was an attack to end.
    pub(super) fn end_attack(&mut self) -> bool {
        let Some(attack) = self.pending_attack() else {
            return false;
        };
        self.note(|| Entry::AttackEnded {
            attacker: attack.attacker.piece(),
        });
        self.attack = Some(Attack {
            defender_gone: true,
            ..attack
        });
        true
    }

    #[inline(never)]
    pub(super) fn deal_damage(&mut self) {
        let Some(attack) = self.attack else { return };
        if attack.is_broken() {
            return self.abandon_special_assault();
        }
        let Attack {
            attacker,
            defender: Some(defender),
            kind,
            ..
        } = attack
        else {
            return;
        };
        if !self.rolling_cards().is_empty() && self.rolls_for_damage_first(attacker, defender, kind) {
            return;
        }
        let damage = self.damage_taken(defender, self.stat(attacker, kind.stat()));
        let armor = self.stat(defender, Stat::Armor);
        self.note(|| self.damage_entry(Some(attacker), defender, damage));
        let mut lethal = if destroys(damage, armor) {
            Some(defender).into()
        } else {
            CardSet::EMPTY
        };

        let mut return_damage = 0;
        if damage >= 1 && self.has_label(defender, LabelId::COUNTERATTACK) {
            return_damage = self.damage_taken(attacker, self.stat(defender, kind.stat()));
            self.note(|| self.damage_entry(Some(defender), attacker, return_damage));
            if destroys(return_damage, self.stat(attacker, Stat::Armor)) {
                lethal.insert(attacker);
            }
        }
        let fallen = self.destructible(lethal);

        if kind == AttackKind::Assault && attack.spent.is_none() && damage > armor {
            let may_sweep = fallen.contains(defender) && self.matchup.face(defender).kind == Kind::Unit;
            self.then([Task::Aftermath {
                spent: clamp_amount(armor - self.static_assault(attacker)),
                may_sweep,
            }]);
        } else {
            self.abandon_special_assault();
        }
        let by = |card: CardRef, manner| Cause {
            doer: Some(card),
            manner: Some(manner),
            ..Cause::rule(card.owner())
        };
        let blow = by(attacker, kind.manner());
        let counterattack = by(defender, Manner::Counterattacking);
        // Both fall at one moment, so neither sees the other's end.
        if !fallen.is_empty() {
            self.begin_destruction(&[
                Destruction {
                    cards: fallen.of(attacker.owner()),
                    cause: counterattack,
                },
                Destruction {
                    cards: fallen.of(defender.owner()),
                    cause: blow,
                },
            ]);
        }
        self.announce_damage(attacker, return_damage, &counterattack);
        self.announce_damage(defender, damage, &blow);
    }

    #[inline(never)]
    fn rolls_for_damage_first(&mut self, attacker: CardRef, defender: CardRef, kind: AttackKind) -> bool {
        if self.rolls_first([(attacker, kind.stat()), (defender, Stat::Armor)], Task::Damage) {
            return true;
        }
        let strikes_back = self.stat(attacker, kind.stat()) >= 1 && self.has_label(defender, LabelId::COUNTERATTACK);
        strikes_back && self.rolls_first([(defender, kind.stat()), (attacker, Stat::Armor)], Task::Damage)
    }

    /// What static abilities add to the assault of `unit`, whomever it fights.
    #[inline(never)]
    fn static_assault(&self, unit: CardRef) -> i32 {
        if !self.possibly_changed(Aspect::Stat(Stat::Assault)).contains(unit) {
            return 0;
        }
        let hypothetical_attack = Some(Attack::new(AttackKind::Assault, unit, None));
        let scope = Scope {
            hypothetical_attack,
            ..Scope::new(unit.owner(), None)
        };
        let without_statics = Scope {
            nesting: Nesting::Innermost,
            ..scope
        };
        self.stat_sum(unit, Stat::Assault, &scope) - self.stat_sum(unit, Stat::Assault, &without_statics)
    }

    /// A sweep deals the damage that remains, even if the defender's fall has changed what static abilities give. So
    /// [`Task::Aftermath`] leaves their part out of `spent`, and it is put back here as it now stands.
    pub(super) fn spent_before_sweep(&self, spent: i16) -> i16 {
        clamp_amount(i32::from(spent) + self.attack.map_or(0, |attack| self.static_assault(attack.attacker)))
    }

    pub(super) fn sweep_targets(&self, may_sweep: bool) -> CardSet<W> {
        let Some(Attack { attacker, .. }) = self.attack else {
            return CardSet::EMPTY;
        };
        if !may_sweep || self.battle.defender_spared || self.free_to(Ban::Sweep, Some(attacker).into()).is_empty() {
            return CardSet::EMPTY;
        }
        self.targets_of_attack() & self.matchup.of_kind(Kind::Unit)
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
        if self.attack.is_some_and(|attack| attack.special) {
            actions.push(Action::Accept);
        }
        actions.push(Action::Pass);
    }

    /// Sweeps, resolves the special assault (whose play is waiting next on the stack), or stops.
    pub(super) fn follow_up(&mut self, spent: i16, action: Action) {
        if action != Action::Accept {
            self.abandon_special_assault();
        }
        if let (Action::Choose(target), Some(attack)) = (action, self.attack) {
            self.battle.before_sweep = Some(attack);
            self.attack = Some(Attack {
                spent: Some(self.spent_before_sweep(spent)),
                ..attack
            });
            self.declare(Some(target));
        }
    }

    fn abandon_special_assault(&mut self) {
        if let Some(attack) = self.attack.as_mut().filter(|attack| attack.special) {
            attack.special = false;
            self.play_mut().abandon();
        }
    }
}
