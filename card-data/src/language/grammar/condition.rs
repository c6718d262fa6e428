//! Parses the conditions after "if" and "while". Those about what a player has are in `player_condition.rs`.

use super::{
    mention::{MentionedCards, Source},
    *,
};

pub(super) fn joined(mut parts: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

/// Makes a condition on the attacking unit's role. It holds even once that unit has been destroyed.
fn attacker_is(role: Role) -> Condition {
    Condition::Is(Referent::Attacker, Filter::having(Quality::Role(role)))
}

fn attacks(who: Who, role: Role) -> Condition {
    Condition::All(vec![Condition::Acting(who), attacker_is(role)])
}

impl Cursor<'_, '_> {
    pub(super) fn condition(&mut self) -> Option<Condition> {
        let all = |p: &mut Self| {
            p.separated(&[",? and"], Self::simple_condition)
                .map(|parts| joined(parts, Condition::All))
        };
        self.separated(&["or"], all).map(|parts| joined(parts, Condition::Any))
    }

    fn simple_condition(&mut self) -> Option<Condition> {
        self.expect("a condition, such as \"you have a ready unit\"", |p| {
            p.first(&[
                Self::about_modified_roll,
                Self::about_roll,
                Self::about_value,
                Self::about_sector,
                Self::about_action,
                Self::about_only_card,
                Self::about_own_damage,
                Self::about_card,
                Self::about_player,
                Self::about_both_players,
                Self::about_board,
                Self::about_moment,
                Self::about_unnamed_card,
            ])
        })
    }

    /// Reads words such as `its armor is 3 or less`.
    fn about_value(&mut self) -> Option<Condition> {
        let left = self.value_without_roll()?;
        require(left.of != Quantity::Nothing)?;
        let is_past = self.next_is("was");
        self.need_any(&["is|was", "equal to?"])?;
        let negated = self.eat("not");
        if self.next_is("a 0|1|2|3|4|5|6|odd|even")
            || self.next_is("0|1|2|3|4|5 or 1|2|3|4|5|6 ,")
            || self.next_is("odd|even")
        {
            require(!is_past || matches!(left.of, Quantity::Stat(_, Stat::Die)))?;
            return Some(self.range_of(&left)?.negated_if(negated));
        }
        let (comparison, right) = self.comparison()?;
        let condition = match left {
            Amount {
                times: 1,
                of: Quantity::Stat(card, stat),
                plus: 0,
            } if is_past && self.was_changed(card) => {
                Condition::Was(card, Filter::having(Quality::Stat(stat, comparison, right)))
            }
            _ => Condition::Compare(left, comparison, right),
        };
        Some(condition.negated_if(negated))
    }

    fn was_changed(&self, card: Referent) -> bool {
        self.context
            .mentions
            .get(card)
            .is_some_and(|mentioned| mentioned.done.overlaps(self.context.done))
    }

    /// Reads words such as `at a forest sector`, `this is a city sector`.
    pub(super) fn about_sector(&mut self) -> Option<Condition> {
        let names_sector = self.eat_any(&["this sector? is", "the current? sector is"]);
        if !names_sector {
            self.eat_any(&["this unit|asset|card|battle is", "you|it is", "the battle is"]);
        }
        let negated = self.eat("not");
        require(self.eat("fighting? at|in|on") || names_sector)?;
        Some(self.attempt_quietly(Self::kind_of_sector)?.negated_if(negated))
    }

    /// Reads words such as `this BA is an enemy assault`, `this is your first BA`, `you are shooting`.
    fn about_action(&mut self) -> Option<Condition> {
        if let Some(who) = self.before(Self::player, "is") {
            if let Some(role) = self.pick(&[("shooting", Role::Shooting), ("assaulting", Role::Assaulting)]) {
                return Some(attacks(who, role));
            }
            return Some(attacks(who.other(), self.being_attacked()?));
        }
        self.need_any(&["this|the ba is", "this|it is"])?;
        let negated = self.eat("not");
        // "It is shooting" speaks of a card.
        require(self.word_before(2 + usize::from(negated)) != "it" || self.next_is("a|your"))?;
        let condition = self.first(&[Self::whose_action, Self::kind_of_attack])?;
        Some(condition.negated_if(negated))
    }

    /// Reads words such as `your first BA`, `your enemy's BA`.
    pub(super) fn whose_action(&mut self) -> Option<Condition> {
        self.eat("1|any of");
        let who = self
            .attempt(Self::possessive)
            .or_else(|| self.pick(&[("a? enemy", Who::Enemy)]))?;
        let earlier = self.pick(&[("first", 0), ("second", 1), ("third", 2)]);
        self.need("ba")?;
        let Some(earlier) = earlier else {
            return Some(Condition::Acting(who));
        };
        self.eat("of|in the|this battle");
        let taken = Amount::of(Quantity::ActionsTaken(who));
        let is_that_one = Condition::Compare(taken, Comparison::Equal, Amount::fixed(earlier));
        Some(Condition::All(vec![Condition::Acting(who), is_that_one]))
    }

    /// Reads words such as `an enemy assault`, `a shooting attack`.
    pub(super) fn kind_of_attack(&mut self) -> Option<Condition> {
        let owners = [
            ("a? enemy 's?", Who::Enemy),
            ("1? of? your enemy 's", Who::Enemy),
            ("1? of? your", Who::You),
        ];
        let who = self.pick(&owners);
        self.eat("a");
        let role = self.pick(&[
            ("shooting|shot attack? or a? assault", Role::Attacking),
            ("assault or a? shooting|shot attack?", Role::Attacking),
            ("shooting|shot attack?", Role::Shooting),
            ("assault", Role::Assaulting),
            ("attack", Role::Attacking),
        ])?;
        require(!self.next_is("unit|card|infantry|vehicle"))?;
        Some(who.map_or(attacker_is(role), |who| attacks(who, role)))
    }

    /// Reads words such as `this unit is charging`, `it had armor 3 or less`.
    fn about_card(&mut self) -> Option<Condition> {
        let card = self.referent()?;
        let is_past = self.next_is("was|had|did") && self.was_changed(card);
        let fits = if is_past { Condition::Was } else { Condition::Is };
        if let Some(negated) = self.pick(&[("have|had", false), ("do|did not have", true)]) {
            return Some(fits(card, Filter::having(self.possessions()?)).negated_if(negated));
        }
        let fates = [
            ("is|was destroyed", false),
            ("is|was not destroyed", true),
            ("survive|survived", true),
        ];
        if let Some(negated) = self.pick(&fates) {
            self.eat_any(&["in? this|that way", "during|in? this ba|attack"]);
            return Some(Condition::Destroyed(card).negated_if(negated));
        }
        self.need("is|was still?")?;
        if let Some(role) = self.being_attacked() {
            let mut parts = vec![
                fits(card, Filter::having(Quality::Role(Role::Defending))),
                attacker_is(role),
            ];
            parts.extend(self.after("by a|any?", |p| p.opponent(Referent::Attacker)));
            return Some(Condition::All(parts));
        }
        if let Some(negated) = self.pick(&[("blocked", false), ("not blocked", true), ("unblocked", true)]) {
            return Some(fits(card, Filter::having(quality::fighting(Role::Blocking))).negated_if(negated));
        }
        let filter = self.first(&[
            |p| p.need("yours").map(|()| Filter::cards(Zone::Play, Some(Who::You))),
            |p| {
                p.need_any(&["a", "1 of"])?;
                let filter = p.filter(Zone::Play)?;
                require(filter.zone == Zone::Play && !p.sees(|p| p.after("or a", Self::lone_filter)))?;
                Some(filter)
            },
            |p| p.description().map(Filter::having),
        ])?;
        Some(self.with_opponent(fits(card, filter)))
    }

    /// Reads words such as `this is your only unit`.
    fn about_only_card(&mut self) -> Option<Condition> {
        let start = self.at;
        self.need("this unit|asset|card? is")?;
        let owner = self.pick(&[("your only", Some(Who::You)), ("the only", None)])?;
        let mut others = self.counted_cards()?;
        if others.zone == Zone::Play {
            self.this(start)?;
        }
        others.owner = others.owner.or(owner);
        others.qualities.push(Quality::Other);
        Some(Condition::any_card(others).negated_if(true))
    }

    /// Reads words such as `this destroys the unit`, after damage that the ability has dealt.
    fn about_own_damage(&mut self) -> Option<Condition> {
        require(self.context.done.contains(Verb::Destroy))?;
        self.after("this|that|the damage? destroy", Self::reference)
            .map(Condition::Destroyed)
    }

    /// Cards that are not the subject of a next clause.
    fn lone_filter(&mut self) -> Option<Filter> {
        let filter = self.filter(Zone::Play)?;
        require(!self.next_is("is|get|gain|have|lose|cannot"))?;
        Some(filter)
    }

    /// Reads words such as `charging`, `blocking a vehicle`, said of the card last spoken of.
    fn about_unnamed_card(&mut self) -> Option<Condition> {
        let start = self.at;
        let state = match self.versus() {
            Some(opponent) => Quality::Fighting(Box::new(opponent)),
            None => self.bare_state()?,
        };
        let in_play = self.context.mentions.latest_first().find(|mentioned| mentioned.in_play);
        let card = match in_play.map(|mentioned| mentioned.referent) {
            _ if self.context.in_static => Referent::Named(Mention::SUBJECT),
            Some(card) => card,
            None => self.this(start)?,
        };
        Some(self.with_opponent(Condition::Is(card, Filter::having(state))))
    }

    /// Adds the "a vehicle" of "…attacking a vehicle" to a condition that has just been read.
    fn with_opponent(&mut self, condition: Condition) -> Condition {
        let other = match (self.word_before(2), self.word_before(1)) {
            ("not" | "or", _) => return condition,
            (_, "attacking" | "shooting" | "assaulting") => Referent::Defender,
            (_, "blocking") => Referent::Attacker,
            ("being", _) if self.next_is("by") => Referent::Attacker,
            _ => return condition,
        };
        match self.after("at|by? a|any?", |p| p.opponent(other)) {
            Some(opponent) => Condition::All(vec![condition, opponent]),
            None => condition,
        }
    }

    fn opponent(&mut self, card: Referent) -> Option<Condition> {
        let start = self.at;
        // In "While attacking, your units get…" without its comma, the cards are the next clause's subject.
        let filter = self.lone_filter()?;
        // "That unit" may now mean the opponent, but "it" is still the card that fights it.
        let subject = self
            .context
            .mentions
            .latest_first()
            .next()
            .map(|mentioned| mentioned.referent);
        self.context.mentions.note(MentionedCards::new(
            card,
            Source::Description,
            filter.clone(),
            start..self.at,
        ));
        if let Some(subject) = subject {
            self.context.mentions.recall(subject);
        }
        Some(Condition::Is(card, filter))
    }

    /// Reads words such as `during an assault`, `it is turn 3 or later`.
    fn about_moment(&mut self) -> Option<Condition> {
        if self.eat_any(&["it is turn", "during|on turn"]) {
            let (comparison, turn) = self.comparison()?;
            return Some(Condition::Compare(Amount::of(Quantity::Turn), comparison, turn));
        }
        self.after("during|as|on", Self::whose_action)
            .or_else(|| self.during_attack_of_kind())
    }

    /// Reads words such as `during an assault`, `in a shooting attack`.
    pub(super) fn during_attack_of_kind(&mut self) -> Option<Condition> {
        self.after("during|in", Self::kind_of_attack)
    }
}
