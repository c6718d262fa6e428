//! Writes what happens to the game's log, if it has one.

use super::{Action, Attack, AttackKind, Game, Scope, SectorRef, Use};
use crate::{
    horus_heresy::cards::{CardRef, CardSet, Player, WIDE},
    log::{Deed, Entry, EventLog, Ground, Piece, Seat, Stance, Strike, Zone},
};
use muster_card_data::language::tree::{Amount, Duration, Grant, Position, Rule, Stat};

impl<'m, const W: usize> Game<'m, W> {
    /// Only wide games are logged, so that narrow ones pay nothing for it.
    #[inline(always)]
    fn log(&self) -> Option<&'m EventLog> {
        if W == WIDE { self.log } else { None }
    }

    #[inline(always)]
    pub(super) fn note(&self, entry: impl FnOnce() -> Entry) {
        if let Some(log) = self.log() {
            self.note_positions();
            log.push(entry());
        }
    }

    #[inline(always)]
    pub(super) fn note_each(&self, cards: CardSet<W>, entry: impl Fn(CardRef) -> Entry) {
        if self.log().is_some() {
            cards.into_iter().for_each(|card| self.note(|| entry(card)));
        }
    }

    #[inline(always)]
    pub(super) fn note_move(&self, cards: CardSet<W>, to: Zone) {
        let Some(log) = self.log() else { return };
        for card in cards {
            self.note_positions();
            log.push_move(card.piece(), to, self.face_down.contains(card));
        }
    }

    /// Logs every change of position since the last entry. Many rules turn cards, so this compares positions instead of
    /// being told.
    #[inline(always)]
    pub(super) fn note_positions(&self) {
        let Some(log) = self.log() else { return };
        let sectors = SectorRef::ALL.map(|sector| (Zone::from(sector), self.sectors[sector]));
        for (zone, cards) in sectors.into_iter().chain([(Zone::Fleet, self.fleet)]) {
            for card in cards {
                log.push_position(card.piece(), zone, self.stance(card));
            }
        }
    }

    pub fn stance(&self, card: CardRef) -> Stance {
        match self.position(card) {
            Position::Ready => Stance::Ready,
            Position::Charging => Stance::Charging,
            Position::Locked => Stance::Locked,
        }
    }

    pub(super) fn shuffle_entry(&self, player: Player) -> Entry {
        let order = self.decks[player]
            .iter()
            .rev()
            .map(|&number| CardRef::new(player, number));
        Entry::Shuffle {
            player: player.seat(),
            order: pieces(order),
        }
    }

    pub(super) fn planet_entry(&self) -> Entry {
        let ground = |sector: SectorRef| {
            let sector = self.sector(sector);
            Ground {
                name: sector.name.clone(),
                requirement: sector.requirement,
                ability: sector.wording.clone(),
            }
        };
        Entry::Planet {
            name: self.planet.name.clone(),
            sectors: self.matchup.sectors().map(ground).collect(),
        }
    }

    pub(super) fn action_entry(player: Player, action: Action) -> Entry {
        let (action, card) = deed_of(action);
        Entry::Action {
            player: player.seat(),
            action,
            card,
        }
    }

    pub(super) fn further_attack_entry(player: Player, action: Action) -> Entry {
        let (action, card) = deed_of(action);
        Entry::FurtherAttack {
            player: player.seat(),
            action,
            card,
        }
    }

    pub(super) fn attack_entry(kind: AttackKind, attacker: CardRef, target: Option<CardRef>, sweep: bool) -> Entry {
        let kind = if kind == AttackKind::Shot {
            Strike::Shot
        } else {
            Strike::Assault
        };
        Entry::Attack {
            kind,
            attacker: attacker.piece(),
            target: target.map(CardRef::piece),
            sweep,
        }
    }

    pub(super) fn block_entry(&self, blocker: CardRef, attack: &Attack) -> Entry {
        let [blocker_speed, attacker_speed] = self.speeds_for_block(blocker, attack);
        Entry::Block {
            blocker: blocker.piece(),
            attacker: attack.attacker.piece(),
            blocker_speed,
            attacker_speed,
        }
    }

    pub(super) fn damage_entry(&self, source: Option<CardRef>, target: CardRef, damage: i32) -> Entry {
        let counterattack = source.is_some() && self.attack.is_some_and(|attack| attack.attacker == target);
        let armor = self.stat(target, Stat::Armor);
        Entry::Damage {
            source: source.map(CardRef::piece),
            target: target.piece(),
            damage,
            armor,
            counterattack,
        }
    }

    pub(super) fn play_entry(&self, player: Player, used: Use) -> Entry {
        let script = self.matchup.script(used.script);
        let text = self.matchup.wording(used.script).to_owned();
        let player = player.seat();
        let card = used.card.map(CardRef::piece);
        let timing = script.moment.name().to_owned();
        Entry::Play {
            player,
            card,
            field: script.place,
            timing,
            text,
        }
    }

    /// `worded` is the grant's own amount, and `change` what it adds to the stat.
    pub(super) fn bonus_entry(
        &self,
        cards: CardSet<W>,
        grant: &Grant,
        [worded, change]: [i32; 2],
        duration: Duration,
    ) -> Entry {
        let mut grant = grant.clone();
        let mut changed = None;
        if let Grant::Bonus { stat, amount, .. } | Grant::Set { stat, amount, .. } = &mut grant {
            *amount = Amount::fixed(worded);
            changed = Some(stat.field().to_owned());
        }
        Entry::Bonus {
            cards: pieces(cards),
            text: self.matchup.describe_grant(&grant),
            stat: changed,
            amount: change,
            versus: matches!(
                grant,
                Grant::Bonus { versus: Some(_), .. } | Grant::Gain { versus: Some(_), .. }
            ),
            for_battle: duration == Duration::Battle,
        }
    }

    pub(super) fn rule_entry(&self, rule: &Rule, duration: Duration, scope: &Scope) -> Entry {
        Entry::Rule {
            player: scope.you.seat(),
            binds: rule.player.map(|who| scope.player(who).seat()),
            text: self.matchup.reader.describe_rule(rule),
            for_battle: duration == Duration::Battle,
        }
    }

    pub(super) fn count_entry(&self, flags: [i32; 2], winner: Option<Player>) -> Entry {
        let own = |card: CardRef| {
            (
                card.piece(),
                self.stat_within(card, Stat::Flags, &Scope::new(card.owner(), None)),
            )
        };
        let sector = self.battle.sector.into();
        let cards = self.here().into_iter().map(own).collect();
        Entry::Count {
            sector,
            cards,
            flags,
            requirement: self.requirement(),
            winner: winner.map(Player::seat),
        }
    }
}

fn deed_of(action: Action) -> (Deed, Option<Piece>) {
    let (deed, card) = match action {
        Action::Shoot(unit) => (Deed::Shoot, Some(unit)),
        Action::Charge(unit) => (Deed::Charge, Some(unit)),
        Action::Assault(unit) => (Deed::Assault, Some(unit)),
        Action::Play(used) => (Deed::Play, used.card),
        Action::Withdraw => (Deed::Withdraw, None),
        _ => (Deed::Pass, None),
    };
    (deed, card.map(CardRef::piece))
}

impl CardRef {
    pub(in crate::horus_heresy) fn piece(self) -> Piece {
        self.index() as Piece
    }
}

impl Player {
    pub(in crate::horus_heresy) fn of_seat(seat: Seat) -> Self {
        if seat == 0 { Self::First } else { Self::Second }
    }

    pub(in crate::horus_heresy) fn seat(self) -> Seat {
        self as Seat
    }
}

pub(super) fn pieces(cards: impl IntoIterator<Item = CardRef>) -> Vec<Piece> {
    cards.into_iter().map(CardRef::piece).collect()
}

impl From<SectorRef> for Zone {
    fn from(sector: SectorRef) -> Self {
        [Self::Left, Self::Middle, Self::Right][sector as usize]
    }
}
