//! Parses what cards may not do, and when they may block although the rules say otherwise.

use super::{grant::Grants, stat::Granted, target::Defaults, trigger::ATTACKS, *};
use enumset::{EnumSet, enum_set};

/// The bans that can be narrowed to some opponents.
const IN_ATTACKS: EnumSet<Ban> =
    enum_set!(Ban::Shoot | Ban::Assault | Ban::Block | Ban::BeBlocked | Ban::BeShot | Ban::BeAssaulted);

impl Cursor<'_, '_> {
    /// Reads words such as `cannot block or shoot`, `may only shoot at vehicles`, `takes no damage`.
    pub(super) fn bans(&mut self) -> Grants {
        if self.eat("take no damage") {
            return Some(vec![Grant::Forbid(Ban::BeDamaged.into())]);
        }
        if let Some(bans) = self.after("may|can only", Self::banned_deeds) {
            return self.only_against(bans);
        }
        if let Some(bans) = self.after("may|can", |p| p.before(Self::banned_deeds, "only")) {
            return self.only_against(bans);
        }
        let bans = self.after("cannot", Self::banned_deeds)?;
        if bans.is_subset(IN_ATTACKS) {
            if self.eat("except") {
                return self.only_against(bans);
            }
            if let Some(opponents) = self.after("at|by?", Self::party_or_kind) {
                return Some(vec![Grant::ForbidAgainst(bans, opponents)]);
            }
        }
        Some(vec![Grant::Forbid(bans)])
    }

    /// A ban against all but the cards that come next.
    fn only_against(&mut self, bans: EnumSet<Ban>) -> Grants {
        require(bans.is_subset(IN_ATTACKS))?;
        let mut allowed = self.after("at|by?", Self::party_or_kind)?;
        if allowed.kinds != Kind::Unit | Kind::Asset {
            allowed.qualities.push(Quality::Kind(allowed.kinds));
        }
        Some(vec![Grant::ForbidAgainst(
            bans,
            Filter::having(Quality::All(allowed.qualities).negated()),
        )])
    }

    pub(super) fn banned_deeds(&mut self) -> Option<EnumSet<Ban>> {
        let bans = self.separated(&[",? or|and|nor", ","], |p| {
            let follows_joint = p.word_before(1) != "cannot";
            let bans = p.pick(&[
                ("shoot", Ban::Shoot.into()),
                ("assault", Ban::Assault.into()),
                ("attack", Ban::Shoot | Ban::Assault),
                ("charge", Ban::Charge.into()),
                ("block", Ban::Block.into()),
                ("rally", Ban::Rally.into()),
                ("move to another sector", Ban::BeMoved.into()),
                ("move", Ban::BeMoved.into()),
                ("sweep", Ban::Sweep.into()),
                ("make a? sweeping advance", Ban::Sweep.into()),
                ("take damage", Ban::BeDamaged.into()),
                ("be? the target of a? shooting|shot attack?", Ban::BeShot.into()),
                ("be? targeted by a? shooting|shot attack?", Ban::BeShot.into()),
                ("be? the target of a? assault", Ban::BeAssaulted.into()),
                ("be? targeted by a? assault", Ban::BeAssaulted.into()),
                ("be? the target of a? attack", Ban::BeShot | Ban::BeAssaulted),
                ("be? targeted by a? attack", Ban::BeShot | Ban::BeAssaulted),
                (
                    "be? the target of your? enemy 's? card? or|and? ability?",
                    Ban::BeChosen.into(),
                ),
                ("be? blocked", Ban::BeBlocked.into()),
                ("be? shot at?", Ban::BeShot.into()),
                ("be? assaulted", Ban::BeAssaulted.into()),
                ("be? attacked", Ban::BeShot | Ban::BeAssaulted),
                ("be? charged", Ban::Charge.into()),
                ("be? rallied", Ban::Rally.into()),
                ("be? locked", Ban::BeLocked.into()),
                ("be? moved to another sector", Ban::BeMoved.into()),
                ("be? moved", Ban::BeMoved.into()),
                ("be? damaged", Ban::BeDamaged.into()),
                ("be? destroyed", Ban::BeDestroyed.into()),
                (
                    "be? chosen|targeted by your? enemy 's? card? or|and? ability?",
                    Ban::BeChosen.into(),
                ),
            ])?;
            // In "…cannot block, and rally one of your units" the verb starts an order.
            require(!follows_joint || bans.is_subset(IN_ATTACKS) || !p.sees(Self::target))?;
            Some(bans)
        })?;
        Some(bans.into_iter().collect())
    }

    /// Bans whose sentence starts with a player, an attack, the damage, or "no".
    pub(super) fn ban_sentence(&mut self) -> Granted {
        let (target, bans) = self.first(&[
            Self::player_cannot,
            Self::no_card_may,
            Self::attack_cannot_be_blocked,
            Self::damage_is_prevented,
        ])?;
        Some((target, vec![Grant::Forbid(bans)]))
    }

    /// Reads words such as `Your enemy cannot shoot at your ready units`, `You cannot assault with this unit`.
    fn player_cannot(&mut self) -> Option<(Target, EnumSet<Ban>)> {
        let who = self.before(Self::player, "cannot")?;
        self.eat("choose to");
        let with_own = [
            ("shoot with", Ban::Shoot.into()),
            ("assault with", Ban::Assault.into()),
            ("attack with", Ban::Shoot | Ban::Assault),
            ("block with", Ban::Block.into()),
            ("charge with?", Ban::Charge.into()),
            ("rally", Ban::Rally.into()),
        ];
        let at_other = [
            ("shoot at?", Ban::BeShot.into()),
            ("assault", Ban::BeAssaulted.into()),
            ("attack", Ban::BeShot | Ban::BeAssaulted),
            ("block", Ban::BeBlocked.into()),
        ];
        let (bans, owner) = match self.separated(&["or"], |p| p.pick(&with_own)) {
            Some(bans) => (bans, who),
            None => (self.separated(&["or"], |p| p.pick(&at_other))?, who.other()),
        };
        let bans = bans.into_iter().collect();
        let start = self.at;
        let known = if self.next_is("this unit 's") {
            None
        } else {
            self.attempt(Self::reference)
        };
        let target = match known {
            Some(card) => Target::Known(card),
            None => {
                let filter = self.party_or_kind()?;
                require(filter.owner.is_none_or(|named| named == owner))?;
                self.all(
                    Filter {
                        owner: Some(owner),
                        ..filter
                    },
                    start,
                )?
            }
        };
        Some((target, bans))
    }

    /// Reads words such as `No units or assets may rally`.
    fn no_card_may(&mut self) -> Option<(Target, EnumSet<Ban>)> {
        let start = self.at;
        let filter = self.after("no", Self::party_or_kind)?;
        Some((self.all(filter, start)?, self.after("may|can", Self::banned_deeds)?))
    }

    /// Reads words such as `Shooting attacks cannot be blocked`.
    fn attack_cannot_be_blocked(&mut self) -> Option<(Target, EnumSet<Ban>)> {
        let start = self.at;
        if !self.context.in_static && !self.next_is("this unit") {
            self.eat("this|that|the");
        }
        let filter = self.before(Self::makers_of_attacks, "cannot be blocked")?;
        if let Some(attacker) = self.context.attacks_with {
            return Some((Target::Known(attacker), Ban::BeBlocked.into()));
        }
        Some((self.all(filter, start)?, Ban::BeBlocked.into()))
    }

    /// Reads words such as `All damage dealt to your units is reduced to zero`.
    fn damage_is_prevented(&mut self) -> Option<(Target, EnumSet<Ban>)> {
        let is_order = self.eat("prevent|ignore");
        let target = self.after("all|any? damage dealt|done? to", Self::target)?;
        require(is_order || self.eat_any(&["is reduced to 0", "is prevented|ignored"]))?;
        Some((target, Ban::BeDamaged.into()))
    }

    /// Reads words such as `may block shooting attacks against your infantry, regardless of speed`.
    pub(super) fn permission(&mut self) -> Grants {
        self.need("may|can block")?;
        let attacks = self.attacks_to_block();
        let target = self.after("vs|on|for", Self::party_or_kind);
        let start = self.at;
        let despite = self.obstacles()?;
        // Any ready unit may block a shot, so "while ready" adds a permission only where assaults are named.
        require(attacks == Deed::Assault || !self.has_read(start, "ready"))?;
        require(affects_only(despite, attacks))?;
        Some(vec![Grant::MayBlock { despite, target }])
    }

    /// Reads words such as `enemy shooting attacks`. With no such words, attacks of both kinds are meant.
    fn attacks_to_block(&mut self) -> EnumSet<Deed> {
        self.after("any|a|all? enemy?", Self::kind_of_declaration)
            .unwrap_or(ATTACKS)
    }

    pub(super) fn obstacles(&mut self) -> Option<EnumSet<Obstacle>> {
        let obstacles = self.separated(&[",? and?"], |p| {
            p.eat(",");
            p.pick(&[
                ("regardless of its|their? speed", Obstacle::Speed),
                ("whatever its|their speed", Obstacle::Speed),
                ("even? if|while|when it|they? is? locked", Obstacle::Locked),
                ("even if|while|when it|they? is? not charging", Obstacle::NotCharging),
                ("even? if|while|when it|they? is? ready", Obstacle::NotCharging),
                ("without charging", Obstacle::NotCharging),
            ])
        })?;
        Some(obstacles.into_iter().collect())
    }

    /// Reads words such as `You may block with any of your ready units regardless of speed`.
    pub(super) fn block_permission(&mut self) -> Granted {
        self.need("you may|can block")?;
        let attacks = self.attacks_to_block();
        self.need("with")?;
        let start = self.at;
        let (filter, mention) = match self.target_with(Defaults::own(Zone::Play, Who::You))? {
            Target::All(filter, mention) | Target::Chosen(Choice { filter, .. }, mention) => (filter, mention),
            known => {
                let despite = self.obstacles()?;
                require(affects_only(despite, attacks))?;
                return Some((known, vec![Grant::MayBlock { despite, target: None }]));
            }
        };
        let mut despite = self.attempt(Self::obstacles).unwrap_or_default();
        if self.has_read(start, "locked") {
            despite |= Obstacle::Locked;
        }
        if !despite.contains(Obstacle::Speed) {
            // The rulebook asks this of every blocker.
            self.eat_any(&["if it have enough speed", "if it is fast enough"]);
        }
        require(!despite.is_empty() && affects_only(despite, attacks))?;
        Some((
            Target::All(filter, mention),
            vec![Grant::MayBlock { despite, target: None }],
        ))
    }
}

/// Whether ignoring these obstacles affects only these kinds of attack. Being locked stops blocks of both kinds.
fn affects_only(obstacles: EnumSet<Obstacle>, attacks: EnumSet<Deed>) -> bool {
    obstacles.iter().all(|obstacle| match obstacle {
        Obstacle::Speed => attacks.contains(Deed::Shoot),
        Obstacle::NotCharging => attacks.contains(Deed::Assault),
        Obstacle::Locked => attacks == ATTACKS,
    })
}
