//! Parses a verb followed by the cards that it is done to: "Lock one enemy unit".

use super::{
    effect::{chained, one_of},
    reshape::either,
    target::{Defaults, filter_of},
    *,
};

impl Cursor<'_, '_> {
    /// Reads an order to `who`. If `own` is set, cards whose owner is not given are that player's.
    pub(super) fn order(&mut self, who: Who, own: bool) -> Effects {
        let defaults = Defaults {
            owner: own.then_some(who),
            ..Defaults::in_play(who)
        };
        if self.eat("give") {
            let target = self.target_with(Defaults::in_play(who))?;
            return self.bonuses_for(target, |p| p.grant_object(false));
        }
        self.eat("choose and");
        self.attempt(|p| p.attack_order(who))
            .or_else(|| self.attempt(|p| p.turning(defaults)))
            .or_else(|| self.attempt(Self::copying))
            .or_else(|| self.attempt(Self::reordering))
            .or_else(|| self.attempt(|p| p.sending(defaults)))
            .or_else(|| self.attempt(|p| p.choice_of_verbs(defaults)))
            .or_else(|| self.attempt(|p| p.changing(defaults)))
            .or_else(|| self.bare_order(who))
    }

    fn verb(&mut self) -> Option<Change> {
        self.pick(&[
            ("destroy", Change::Destroy),
            ("lock", Change::Lock),
            ("rally|ready|unlock", Change::Rally),
            ("charge with?", Change::Charge),
            ("infiltrate", Change::Infiltrate),
        ])
    }

    /// A verb alone, which is done to this card. `Charge` and `Destroy` stand so only as costs.
    fn bare_order(&mut self, who: Who) -> Effects {
        let change = self.pick(&[
            ("lock", Change::Lock),
            ("rally", Change::Rally),
            ("charge", Change::ChargeEvenIfLocked),
            ("destroy", Change::Destroy),
        ])?;
        require(matches!(change, Change::Lock | Change::Rally) || self.next_is(",|:|("))?;
        require(who == Who::You && (self.peek().is_none() || self.next_is(".|;|,|:|(|)|to|and|then|if|unless")))?;
        Some(vec![Effect::Change(Target::Known(self.this(self.at)?), change)])
    }

    /// Reads words such as `Lock or rally any unit`.
    fn choice_of_verbs(&mut self, defaults: Defaults) -> Effects {
        let changes = self.separated(&[",? or", ","], Self::verb)?;
        require(changes.len() > 1 && !changes.contains(&Change::Infiltrate) && defaults.chooser == Who::You)?;
        require(self.word_before(2) == "or" || self.word_before(3) == "or")?;
        let target = self.target_with(defaults)?;
        require(target.filter().is_none_or(|filter| filter.zone == Zone::Play))?;
        Some(one_of(target, changes.into_iter().map(|change| vec![change])))
    }

    /// Reads words such as `Rally and charge this unit`, `Infiltrate a unit from your hand or discard pile`.
    fn changing(&mut self, defaults: Defaults) -> Effects {
        let mut changes = self.separated(&["and"], Self::verb)?;
        let start = self.at;
        let infiltrates = changes[0] == Change::Infiltrate;
        let seen = if infiltrates { self.cards_just_seen() } else { None };
        let (targets, is_choice) = self.objects(seen.unwrap_or(defaults))?;
        if infiltrates {
            self.eat_any(&["to|at|into this|the current? sector", "to|into your fleet"]);
            changes.extend(self.attempt(Self::arrival));
        }
        let owner = if infiltrates { Some(defaults.chooser) } else { None };
        self.applied(targets, is_choice, &changes, owner, start)
    }

    /// The cards after a verb, and whether they are options joined by "or".
    pub(super) fn objects(&mut self, defaults: Defaults) -> Option<(Vec<Target>, bool)> {
        let before = self.context.mentions.clone();
        if !self.next_is("either 1|2|3 or") {
            self.eat("either");
        }
        let mut targets = self.separated(&[",? and"], |p| p.object(defaults))?;
        if targets.len() > 1 {
            self.context.mentions.several = true;
            return Some((targets, false));
        }
        if defaults.chooser != Who::You {
            return Some((targets, false));
        }
        let elsewhere = [("or from another sector", Zone::OtherSectors)];
        // In "…or discard a card" the word is a verb.
        let is_verb = self.next_is("or discard") && !self.next_is("or discard pile|.");
        let pile = if is_verb {
            None
        } else {
            self.after("or from? your?", Self::pile)
        };
        if let Some(zone) = pile.or_else(|| self.pick(&elsewhere)) {
            let mut other = targets[0].clone();
            let filter = filter_of(&mut other)?;
            require(zone != Zone::Play && filter.zone != Zone::Play && filter.owner == Some(Who::You))?;
            filter.zone = zone;
            targets.push(other);
        }
        while let Some(other) = self.after(",? or", |p| p.option(&before, |p| p.object(defaults))) {
            targets.push(other);
        }
        let is_choice = targets.len() > 1;
        Some((targets, is_choice))
    }

    /// A target that is not the subject of a next clause, as it is in "…and your units get +1 armor".
    fn object(&mut self, defaults: Defaults) -> Option<Target> {
        if let Some(pile) = self.attempt(Self::whole_pile) {
            return Some(pile);
        }
        let target = self.target_with(defaults)?;
        require(!self.next_is("get|gain|lose|cannot|is|take|charge|rally|'s"))?;
        Some(target)
    }

    /// Makes the changes to each target, whose cards must be `owner`'s if that is given.
    pub(super) fn applied(
        &mut self,
        targets: Vec<Target>,
        is_choice: bool,
        changes: &[Change],
        owner: Option<Who>,
        start: usize,
    ) -> Effects {
        let mut effects = Vec::new();
        for mut target in targets {
            let known = self
                .context
                .mentions
                .get(target.referent())
                .and_then(|mentioned| mentioned.filter.owner);
            let stated = target.filter().map_or(known, |filter| filter.owner);
            if owner.zip(stated).is_some_and(|(wanted, stated)| wanted != stated) {
                let reason = if changes[0] == Change::Infiltrate {
                    "a player can infiltrate only their own cards"
                } else {
                    "a card can go only to its owner's hand or deck"
                };
                return self.refuse(start, reason);
            }
            if let Some(filter) = filter_of(&mut target) {
                if !matches!(filter.zone, Zone::Among(_)) {
                    filter.owner = filter.owner.or(owner);
                }
                // What follows an infiltration is done to a card in play.
                let checked = if changes[0] == Change::Infiltrate {
                    &changes[..1]
                } else {
                    changes
                };
                if let Err(reason) = checked.iter().try_for_each(|change| check_zone(change, filter)) {
                    return self.refuse(start, reason);
                }
            }
            effects.push(chained(target, changes.iter().cloned()));
        }
        Some(if is_choice {
            either(Who::You, effects)
        } else {
            effects.concat()
        })
    }

    /// The position in which an infiltrated card arrives, if it is not ready.
    pub(super) fn arrival(&mut self) -> Option<Change> {
        self.eat(",? in|as? the|a?");
        let change = self.pick(&[("charging", Change::ChargeEvenIfLocked), ("locked", Change::Lock)])?;
        require(self.eat("position|unit") || self.sees(Self::full_stop))?;
        Some(change)
    }

    /// Reads words such as `Turn all your cards there face up`.
    fn turning(&mut self, defaults: Defaults) -> Effects {
        self.need("turn|flip")?;
        let faces = [("faceup", false), ("facedown", true)];
        let face_down = self.pick(&faces);
        let start = self.at;
        let target = self.target_with(defaults)?;
        let face_down = face_down.or_else(|| self.pick(&faces))?;
        if target.filter().is_some_and(|filter| filter.zone == Zone::Play) {
            return self.refuse(start, "only cards at other sectors can be turned over");
        }
        Some(vec![Effect::Change(target, Change::Turn { face_down })])
    }

    /// Reads words such as `Assault with one of your ready units without charging it`.
    fn attack_order(&mut self, who: Who) -> Effects {
        let start = self.at;
        let verbs = [
            ("make a shooting attack", Change::Shoot),
            ("make a assault", Change::Assault),
            ("shoot", Change::Shoot),
            ("assault", Change::Assault),
            ("block", Change::Block),
        ];
        let change = self.pick(&verbs)?;
        if change == Change::Block {
            self.blocked_attack()?;
        }
        let target = self.after("again? with", |p| p.target_with(Defaults::own(Zone::Play, who)))?;
        self.during_attack(start)?;
        require(target.filter().is_none_or(|filter| filter.zone == Zone::Play))?;
        if change == Change::Block {
            self.attempt(Self::obstacles);
        }
        self.eat_any(&[
            ",? without charging it? first?",
            "as if|though it was charging|ready",
            "again",
            "immediately",
            "even if|though it is locked",
        ]);
        Some(vec![Effect::Change(target, change)])
    }

    /// Reads words such as `that attack`, `a shooting attack`. Its kind must be one that the reaction waits for.
    fn blocked_attack(&mut self) -> Option<()> {
        if self.eat_any(&["it", "the|that|this attack"]) {
            return Some(());
        }
        let kind = self.after("a|the|that|this|any enemy?", Self::kind_of_declaration);
        require(kind.is_none_or(|deeds| deeds == self.context.event))
    }

    /// Reads words such as `Copy the ability of an enemy unit`, `Use the command line of a card in your discard pile`.
    fn copying(&mut self) -> Effects {
        const PLACES: [(&str, Place); 2] = [("command line|ability", Place::Command), ("ability", Place::Ability)];
        self.need("copy|use|play")?;
        let (place, target) = match self.after("the", |p| p.pick(&PLACES)) {
            Some(place) => (place, self.after("of|on", Self::target)?),
            None => {
                let target = self.before(Self::target, "'s")?;
                (self.pick(&PLACES)?, target)
            }
        };
        Some(vec![Effect::Change(target, Change::Copy(place))])
    }
}

/// Checks that a change can be made to cards in the filter's zone.
fn check_zone(change: &Change, filter: &Filter) -> Result<(), &'static str> {
    let at_sectors = matches!(filter.zone, Zone::OtherSectors | Zone::AllSectors | Zone::ChosenSector);
    match (change, filter.zone) {
        (Change::Infiltrate, Zone::Play) => Err("say where the card comes from, as in \"from your discard pile\""),
        (Change::ToHand, Zone::Hand) => Err("the card is in the hand already"),
        (Change::Move { .. }, _) if filter.kinds == Kind::Ship && filter.zone == Zone::Play => Err("ships never move"),
        (Change::Infiltrate | Change::ToHand | Change::ToDeck(_) | Change::Move { .. } | Change::Discard, _) => Ok(()),
        (_, Zone::Play | Zone::Among(_)) => Ok(()),
        (Change::Destroy, _) if at_sectors => Ok(()),
        _ => Err("this can be done only to cards at this sector or in a fleet"),
    }
}
