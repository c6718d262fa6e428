//! Damage that an ability deals.

use super::*;

impl Cursor<'_, '_> {
    pub(super) fn damage(&mut self) -> Effects {
        let start = self.at;
        let dealer = if self.next_is("deal|do|divide|inflict") {
            None
        } else if self.eat("this unit|ship|asset|card") {
            // A command line deals its damage too, although it is not in play.
            self.attempt(|p| p.this(start))
        } else {
            Some(self.reference()?)
        };
        if let Some(amount) = self.after("divide", Self::damage_amount) {
            return self.divided(amount);
        }
        self.need("deal|do|inflict")?;
        if self.eat("a? amount? of? damage to") {
            return self.damage_after_target(dealer);
        }
        let amount = self.damage_amount()?;
        if self.eat(",? divided|split") {
            return self.divided(amount);
        }
        let targets = self.after("to|on", |p| p.separated(&["and to?"], Self::damaged_cards))?;
        let amount = self.for_cards(&targets[0], |p| p.scaled(amount))?;
        require(targets.len() == 1 || amount.of != Quantity::D6)?;
        Some(targets.into_iter().map(|target| Effect::Change(target, Change::Damage(amount.clone()))).collect())
    }

    fn damaged_cards(&mut self) -> Option<Target> {
        let target = self.target_of_amount()?;
        require(!self.next_is("get|gain|lose|cannot|is|take"))?;
        require(target.filter().is_none_or(|filter| matches!(filter.zone, Zone::Play | Zone::Among(_))))?;
        Some(target)
    }

    /// `3 damage`, `damage equal to its speed`.
    fn damage_amount(&mut self) -> Option<Amount> {
        self.after("a? amount? of? damage equal to", Self::value)
            .or_else(|| self.before(Self::count, "point? of? damage"))
    }

    /// What follows "takes".
    pub(super) fn damage_taken(&mut self) -> Option<Change> {
        let amount = self.damage_amount()?;
        self.scaled(amount).map(Change::Damage)
    }

    /// `among up to three enemy units`.
    fn divided(&mut self, amount: Amount) -> Effects {
        const FREELY: [&str; 2] = ["as you choose|like|wish", "in? any way you choose|like|wish"];
        self.eat_any(&FREELY);
        self.need("among|amongst|between")?;
        let start = self.at;
        let target = match self.damaged_cards()? {
            Target::All(filter, mention) if !self.has_read(start, "all") => {
                let count = Amount::fixed(Choice::ANY_NUMBER);
                Target::Chosen(Choice { count, up_to: true, ..Choice::one(Who::You, filter) }, mention)
            }
            target => target,
        };
        self.eat_any(&FREELY);
        Some(vec![Effect::Change(target, Change::DividedDamage(amount))])
    }

    /// `one enemy unit equal to its speed`, where "its" may be the target's or an earlier card's.
    fn damage_after_target(&mut self, dealer: Option<Referent>) -> Effects {
        let spoken_of = self.context.mentions.latest_first().next();
        let earlier = spoken_of.filter(|noted| !noted.is_implied() && !noted.done.contains(Verb::Discard)).cloned();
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
