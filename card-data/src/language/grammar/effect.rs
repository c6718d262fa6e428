//! Parses a single effect. The effects that start with the cards or the number that they change are also here.

use super::{reshape::either, *};

impl Cursor<'_, '_> {
    /// One verb with all that belongs to it.
    pub(super) fn action(&mut self) -> Effects {
        self.expect("an effect, such as \"Draw 1 card\"", |p| {
            let effects = p.first(&[
                Self::roll_change,
                Self::imposed_rule,
                Self::interruption,
                Self::granted_effects,
                Self::player_action,
                Self::sector_requirement,
                Self::damage,
                Self::card_as_subject,
                |p| {
                    p.need_any(&[
                        "nothing happen",
                        "there? is? no further|additional? effect",
                        "do nothing",
                    ])
                    .map(|()| Vec::new())
                },
            ])?;
            let effects = p.after_pending_choices(effects);
            p.record(&effects);
            match p.attempt(Self::delay) {
                Some(delay) => Some(reshape::delayed(delay, effects)),
                None => Some(effects),
            }
        })
    }

    /// Returns `effects`, after the choices that must be made first.
    pub(super) fn after_pending_choices(&mut self, effects: Vec<Effect>) -> Vec<Effect> {
        [std::mem::take(&mut self.context.pending_choices), effects].concat()
    }

    pub(super) fn delay(&mut self) -> Option<Delay> {
        require(!self.context.automatic)?;
        self.pick(&[
            ("at the end of the|this|that? ba|action|attack", Delay::EndOfAction),
            ("after the|this ba end?", Delay::EndOfAction),
            ("at the end of the|this? battle", Delay::EndOfBattle),
        ])
    }

    /// What stops an ability, an attack, a destruction or a run of rolls.
    fn interruption(&mut self) -> Effects {
        let ends_attack = [
            "end|cancel|stop the|this|that current? attack|assault|shooting|shot attack?",
            "the|this|that attack|assault|shot end",
            "the|this|that attack|assault|shot is cancelled|canceled",
        ];
        let cancels = [
            "cancel|negate it",
            "cancel|negate its effect",
            "cancel|negate the|that card|ability|tactic|ba|reaction|modifier|effect",
            "it|that|the card|ability|tactic|reaction|modifier? have no effect",
            "it|that|the card|ability|tactic|reaction|modifier? is cancelled|canceled",
        ];
        let start = self.at;
        let effect = if self.eat_any(&ends_attack) {
            self.during_attack(start)?;
            self.eat("without damage");
            Effect::EndAttack
        } else if self.eat_any(&cancels) {
            if self.context.event.is_disjoint(player_event::PLAYS | Deed::TakeAction) {
                return self.refuse(
                    start,
                    "only a reaction to a card or ability that is played can cancel it",
                );
            }
            Effect::Cancel
        } else if self.eat_any(&[
            "prevent its|the|that destruction",
            "it|that|this unit|asset|card? is not destroyed",
        ]) {
            require(self.context.event == Deed::WouldDestroy)?;
            Effect::PreventDestruction
        } else if self.eat_any(&["stop rolling", "you|they? stop rolling"]) {
            Effect::Stop
        } else {
            self.need_any(&[
                "you cannot use|play this ability again",
                "this ability cannot be used|played again",
            ])?;
            self.eat_any(&["for the rest of", "for|during|in"]);
            Effect::NoFurtherUse(self.after("this|the", Self::period)?)
        };
        Some(vec![effect])
    }

    pub(super) fn period(&mut self) -> Option<Period> {
        self.pick(&[
            ("ba|action|attack", Period::Action),
            ("battle", Period::Battle),
            ("turn", Period::Turn),
            ("game", Period::Game),
        ])
    }

    fn sector_requirement(&mut self) -> Effects {
        let (count, lower) = if self.eat("this|the sector require") {
            (
                self.count()?,
                self.pick(&[("more|extra|additional flag", false), ("fewer|less flag", true)])?,
            )
        } else {
            let verb = self.pick(&[("increase|raise", false), ("reduce|decrease|lower", true)]);
            self.flag_requirement()?;
            let passives = [("is increased|raised", false), ("is reduced|decreased|lowered", true)];
            let lower = verb.or_else(|| self.pick(&passives))?;
            (self.after("by", Self::value)?, lower)
        };
        let count = self.scaled(count)?;
        Some(vec![Effect::Requirement(if lower { count.negated() } else { count })])
    }

    /// Grants whose sentence does not start with the cards that get them.
    fn granted_effects(&mut self) -> Effects {
        let (target, grants) = self.inverted_grants()?;
        let duration = self.duration();
        Some(chained(
            target,
            grants.into_iter().map(|grant| Change::Grant(grant, duration)),
        ))
    }

    /// Cards first, then what happens to them.
    fn card_as_subject(&mut self) -> Effects {
        if self.next_is("+|-") {
            // "+1 firepower to any unit", or with nobody named, to this one.
            let start = self.at;
            let mut grants = self.grants(|p| p.grant_object(false))?;
            let target = if self.eat("to|for") {
                self.bonus_target(&mut grants)?
            } else {
                Target::Known(self.this(start)?)
            };
            let duration = self.duration();
            return Some(chained(
                target,
                grants.into_iter().map(|grant| Change::Grant(grant, duration)),
            ));
        }
        let target = self.target()?;
        require(
            target
                .filter()
                .is_none_or(|filter| matches!(filter.zone, Zone::Play | Zone::Among(_))),
        )?;
        let change = self.pick(&[
            ("is destroyed", Change::Destroy),
            ("is|become locked", Change::Lock),
            ("rally", Change::Rally),
            ("is rallied", Change::Rally),
            ("charge", Change::Charge),
            ("is charged", Change::Charge),
            ("immediately? shoot again?", Change::Shoot),
            ("immediately? assault again?", Change::Assault),
            ("return to its|their owner 's? hand", Change::ToHand),
        ]);
        let change = change.or_else(|| self.attempt(|p| p.starting_position(&target)));
        let change = change.or_else(|| self.after("take|suffer", |p| p.for_cards(&target, Self::damage_taken)));
        match change {
            Some(change) => Some(chained(target, [change])),
            None => self.bonuses_for(target, Self::predicate),
        }
    }

    /// Reads words such as `enters play locked`, `begins the battle charging`.
    fn starting_position(&mut self, target: &Target) -> Option<Change> {
        let has_arrived = self
            .context
            .mentions
            .get(target.referent())?
            .done
            .contains(Verb::Infiltrate);
        if has_arrived {
            self.need_any(&["enter play", "come into play", "arrive"])?;
        } else {
            require(self.context.automatic)?;
            self.need("begin|start the|each battle")?;
        }
        self.arrival()
    }

    /// The cards of "+1 armor to any unit for each of your assets", whose "for each" belongs to the bonuses.
    fn bonus_target(&mut self, grants: &mut [Grant]) -> Option<Target> {
        let target = self.target_of_amount()?;
        let multiplier = self.at;
        for grant in grants {
            if let Grant::Bonus { amount, .. } = grant {
                self.at = multiplier;
                *amount = self.for_cards(&target, |p| p.scaled(amount.clone()))?;
            }
        }
        Some(target)
    }

    /// A target that follows an amount, and leaves any "for each" to that.
    pub(super) fn target_of_amount(&mut self) -> Option<Target> {
        self.for_cards(&Target::Known(Referent::This), Self::target)
    }

    /// Reads an amount or a grant that is for `target`.
    pub(super) fn for_cards<T>(&mut self, target: &Target, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let outer = self.context.receiver.replace(target.referent());
        let result = rule(self);
        self.context.receiver = outer;
        result
    }

    /// What `target` gets: several things joined by "and", or a choice joined by "or".
    pub(super) fn bonuses_for(&mut self, target: Target, first: fn(&mut Self) -> Option<Vec<Grant>>) -> Effects {
        let options = self.for_cards(&target, |p| {
            let mut options = vec![p.grants(first)?];
            while let Some(grants) = p.after(",? or", |p| p.grants(Self::further_grant)) {
                options.push(grants);
            }
            Some(options)
        })?;
        let duration = self.duration();
        let changes = |grants: Vec<Grant>| grants.into_iter().map(move |grant| Change::Grant(grant, duration));
        if options.len() == 1 {
            return Some(chained(target, changes(options.concat())));
        }
        Some(one_of(
            target,
            options.into_iter().map(|grants| changes(grants).collect()),
        ))
    }
}

/// Adjusts a charge to its target: a card that is named, or described as locked, is charged even if it is locked.
fn adjusted_for_target(change: Change, target: &Target) -> Change {
    let says_locked = |quality: &Quality| match quality {
        Quality::Any(options) => options.contains(&Quality::Position(Position::Locked)),
        _ => *quality == Quality::Position(Position::Locked),
    };
    if change == Change::Charge
        && target
            .filter()
            .is_none_or(|filter| filter.qualities.iter().any(says_locked))
    {
        return Change::ChargeEvenIfLocked;
    }
    change
}

/// Several changes to the same cards.
pub(super) fn chained(target: Target, changes: impl IntoIterator<Item = Change>) -> Vec<Effect> {
    let changes: Vec<Change> = changes
        .into_iter()
        .map(|change| adjusted_for_target(change, &target))
        .collect();
    let same = Target::Known(target.referent());
    let targets = std::iter::once(target).chain(std::iter::repeat(same));
    targets
        .zip(changes)
        .map(|(target, change)| Effect::Change(target, change))
        .collect()
}

/// A choice between sets of changes to the same cards.
pub(super) fn one_of(target: Target, options: impl Iterator<Item = Vec<Change>>) -> Vec<Effect> {
    let effect = |change| Effect::Change(Target::Known(target.referent()), adjusted_for_target(change, &target));
    let options = options
        .map(|changes| changes.into_iter().map(effect).collect())
        .collect();
    [vec![Effect::Choose(target)], either(Who::You, options)].concat()
}
