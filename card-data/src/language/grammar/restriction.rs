//! Parses restrictions on when, how often or by whom an ability is played.

use super::{draft::Clause, mention::Source, *};

impl Cursor<'_, '_> {
    /// Reads a restriction that is added to the end of a sentence.
    pub(super) fn further_restriction(&mut self) -> Option<Clause> {
        self.after(",? and?", Self::restriction)
            .or_else(|| self.bracketed_restriction())
    }

    pub(super) fn bracketed_restriction(&mut self) -> Option<Clause> {
        self.after("(", |p| p.before(Self::restriction, ".? )"))
    }

    pub(super) fn restriction(&mut self) -> Option<Clause> {
        if self.eat("unlimited") {
            return Some(Clause::Frequency(Frequency::Unlimited));
        }
        if self.eat_any(&[
            "any|either player may|can play|use this ability|tactic|ba",
            "both player may|can play|use this ability|tactic|ba",
            "this ability may|can be played|used by any|either|both player",
            "playable by any|either|both player",
        ]) {
            return Some(Clause::ForEitherPlayer);
        }
        if let Some(frequency) = self.attempt(Self::frequency) {
            return Some(frequency);
        }
        self.first(&[Self::limit_on_cards, Self::requirement])
            .map(Clause::Requires)
    }

    /// Reads words such as `Only usable on a unit with armor 4 or more`, said of the cards that the ability last
    /// described.
    fn limit_on_cards(&mut self) -> Option<Condition> {
        let latest = self.context.mentions.latest_first().next()?;
        require(latest.source != Source::Event && latest.referent != Referent::This && !latest.is_implied())?;
        let cards = latest.referent;
        let quality = if let Some(exempt) = self.attempt(Self::exemption) {
            exempt.negated()
        } else if self.eat_any(&["only playable on", "playable only on"]) {
            self.kind_of_any_owner()?
        } else {
            self.need_any(&["not playable on", "this? ability? cannot be played|used on"])?;
            self.kind_of_any_owner()?.negated()
        };
        Some(Condition::Is(cards, Filter::having(quality)))
    }

    /// Reads words such as `This has no effect on vehicles`: what the cards that are left out are like.
    pub(super) fn exemption(&mut self) -> Option<Quality> {
        if self.eat_any(&["this ability? have no effect on", "this ability? do not affect"]) {
            return self.kind_of_any_owner();
        }
        let exempt = self.kind_of_any_owner()?;
        self.need_any(&["is not affected", "is unaffected"])?;
        self.eat("by this ability|effect?");
        Some(exempt)
    }

    fn kind_of_any_owner(&mut self) -> Option<Quality> {
        let filter = self.party_or_kind()?;
        require(filter.owner.is_none())?;
        Some(Quality::All(
            [vec![Quality::Kind(filter.kinds)], filter.qualities].concat(),
        ))
    }

    /// Reads words such as `Only usable once per BA`.
    pub(super) fn frequency(&mut self) -> Option<Clause> {
        self.eat_any(&[
            "you may|can? only? use|play this ability|card? only?",
            "this ability may|can only? be used|played only?",
            "this? ability? is? only? use|play|playable this? ability? only?",
            "only|limit :?",
        ]);
        self.need_any(&["once", "1 time|use"])?;
        let period = self.after("per|each|a|every", Self::period)?;
        self.eat("only");
        Some(Clause::Frequency(Frequency::OncePer(period)))
    }

    /// "Only usable while locked" speaks of the card that has the ability, whatever cards its effect names.
    pub(super) fn own_position(&mut self) -> Option<Referent> {
        require(self.place == Place::Ability && !self.on_sector && self.next_is("not? ready|locked|charging"))?;
        require(!self.sees(|p| p.filter(Zone::Play)))?;
        self.this(self.at)
    }

    fn requirement(&mut self) -> Option<Condition> {
        let negated = self.pick(&[
            ("this? ability|card? is? only playable", false),
            ("playable only", false),
            ("you? may|can? only play|use this? card|ability?", false),
            ("you? may|can? play|use this? card|ability? only", false),
            ("this? ability|card? may|can only be played|used", false),
            ("not playable", true),
            ("this? ability|card? cannot be played|used", true),
            ("you cannot play|use this card|ability", true),
            ("only", false),
        ])?;
        let unless = self.eat("unless");
        if !unless && !self.next_is("during|on|at|in|as|vs") {
            self.need("while|if|when")?;
        }
        self.attempt(Self::own_position);
        Some(self.condition()?.negated_if(negated != unless))
    }
}
