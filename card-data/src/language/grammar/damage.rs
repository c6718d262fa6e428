//! Parses the damage that an ability deals.

use super::*;

const FREELY: [&str; 2] = [
    "as|however you choose|like|wish|want",
    "in? any way you choose|like|wish|want",
];

impl Cursor<'_, '_> {
    pub(super) fn damage(&mut self) -> Effects {
        let start = self.at;
        let dealer = if self.next_is("deal|do|cause|divide|distribute|inflict") {
            None
        } else if self.eat("this unit|ship|asset|card") {
            // A command line deals its damage too, although it is not in play.
            self.attempt(|p| p.this(start))
        } else {
            Some(self.reference()?)
        };
        if let Some(amount) = self.after("divide|distribute", Self::damage_amount) {
            return self.divided(amount);
        }
        self.need("deal|do|cause|inflict")?;
        if self.eat("a? amount? of? damage to") {
            return self.damage_after_target(dealer);
        }
        if let Some(effects) = self.attempt(Self::damage_by_own_stat) {
            return Some(effects);
        }
        let amount = self.damage_amount()?;
        if self.eat(",? divided|split|distributed") {
            return self.divided(amount);
        }
        if let Some(effects) = self.after("to", |p| p.damage_shared_among(amount.clone(), true)) {
            return Some(effects);
        }
        let mut effects = self.dealt_to(amount)?;
        // "…and 1 damage to this unit" has its verb only once.
        let further = |p: &mut Self| {
            let amount = p.damage_amount()?;
            p.dealt_to(amount)
        };
        while let Some(more) = self.after(",? and", further) {
            effects.extend(more);
        }
        Some(effects)
    }

    fn dealt_to(&mut self, amount: Amount) -> Effects {
        let targets = self.after("each? to|on", |p| p.separated(&["and to?"], Self::damaged_cards))?;
        if self.next_is("each .") {
            self.eat("each");
        }
        let amount = self.for_cards(&targets[0], |p| p.scaled(amount))?;
        require(targets.len() == 1 || amount.of != Quantity::D6)?;
        Some(
            targets
                .into_iter()
                .map(|target| Effect::Change(target, Change::Damage(amount.clone())))
                .collect(),
        )
    }

    fn damaged_cards(&mut self) -> Option<Target> {
        let target = self.target_of_amount()?;
        require(!self.next_is("get|gain|lose|cannot|is|take"))?;
        require(
            target
                .filter()
                .is_none_or(|filter| matches!(filter.zone, Zone::Play | Zone::Among(_))),
        )?;
        Some(target)
    }

    /// Reads words such as `3 damage`, `damage equal to its speed`.
    fn damage_amount(&mut self) -> Option<Amount> {
        self.after("a? amount? of? damage equal to", Self::value)
            .or_else(|| self.before(Self::count, "point? of? damage"))
    }

    /// Reads what follows "takes".
    pub(super) fn damage_taken(&mut self) -> Option<Change> {
        let amount = self.damage_amount()?;
        self.scaled(amount).map(Change::Damage)
    }

    /// Reads words such as `among up to three enemy units`.
    fn divided(&mut self, amount: Amount) -> Effects {
        self.eat_any(&FREELY);
        self.after(",? among|amongst|between|to", |p| p.damage_shared_among(amount, false))
    }

    /// The cards that share the damage. If `says_so_after`, the word "divided" follows them.
    fn damage_shared_among(&mut self, amount: Amount, says_so_after: bool) -> Effects {
        let start = self.at;
        let target = match self.damaged_cards()? {
            Target::All(filter, mention) if !self.has_read(start, "all") => {
                let count = Amount::fixed(Choice::ANY_NUMBER);
                Target::Chosen(
                    Choice {
                        count,
                        up_to: true,
                        ..Choice::one(Who::You, filter)
                    },
                    mention,
                )
            }
            target => target,
        };
        require(!says_so_after || self.eat(",? divided|split|distributed"))?;
        self.eat_any(&FREELY);
        Some(vec![Effect::Change(target, Change::DividedDamage(amount))])
    }

    /// Reads words such as `damage equal to its speed to each enemy unit`, where no card has been named that "its"
    /// could mean.
    fn damage_by_own_stat(&mut self) -> Effects {
        require(self.context.mentions.latest_first().next().is_none())?;
        let stat = self.after("damage equal to its|their own?", Self::stat)?;
        let target = self.after("to", Self::damaged_cards)?;
        let amount = Amount::of(Quantity::Stat(target.referent(), stat));
        Some(vec![Effect::Change(target, Change::Damage(amount))])
    }

    /// Reads words such as `one enemy unit equal to its speed`, where "its" may be the target's or an earlier card's.
    fn damage_after_target(&mut self, dealer: Option<Referent>) -> Effects {
        let spoken_of = self.context.mentions.latest_first().next();
        let earlier = spoken_of
            .filter(|mentioned| !mentioned.is_implied() && !mentioned.done.contains(Verb::Discard))
            .cloned();
        let target = self.damaged_cards()?;
        self.need("equal to")?;
        let start = self.at;
        let damaged = self.context.mentions.get(target.referent())?.clone();
        let may_be_earlier = self.next_is("its") && (dealer.is_some() || !damaged.plural);
        let owner = earlier.filter(|earlier| may_be_earlier && earlier.referent != damaged.referent);
        if let Some(owner) = &owner {
            self.context.mentions.recall(owner.referent);
        }
        let amount = self.for_cards(&target, Self::value)?;
        if let Some(owner) = &owner {
            self.note_other_card(start, owner, &damaged);
            self.context.mentions.recall(damaged.referent);
        }
        Some(vec![Effect::Change(target, Change::Damage(amount))])
    }
}
