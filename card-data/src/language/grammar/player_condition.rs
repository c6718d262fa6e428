//! Parses conditions on what the players are and have, and on which cards are in play.

use super::{
    condition::joined,
    mention::{MentionedCards, Source},
    *,
};

/// How many cards there must be.
struct RequiredCount {
    comparison: Comparison,
    amount: Amount,
    /// "Another": the card with the ability does not count.
    other: bool,
}

impl RequiredCount {
    fn of(self, mut held: Amount) -> Condition {
        if self.other
            && let Quantity::Count(filter) = &mut held.of
        {
            filter.qualities.push(Quality::Other);
        }
        Condition::Compare(held, self.comparison, self.amount)
    }
}

impl Cursor<'_, '_> {
    pub(super) fn about_player(&mut self) -> Option<Condition> {
        let start = self.at;
        let who = self.player()?;
        let negated = self.eat_any(&["do|did not", "is not"]);
        let role = self.pick(&[
            ("is? the attacker", who),
            ("is? the attacking player", who),
            ("is? the defender", who.other()),
            ("is? the defending player", who.other()),
        ]);
        let condition = if let Some(attacker) = role {
            Condition::Attacker(attacker)
        } else if self.eat("is? outnumbered") {
            let units = |owner| {
                Amount::count(Filter {
                    kinds: Kind::Unit.into(),
                    ..Filter::cards(Zone::Play, Some(owner))
                })
            };
            Condition::Compare(units(who), Comparison::Less, units(who.other()))
        } else if self.eat_any(&["have|control|hold", "is holding"]) {
            // "A ship and an asset": "or" binds more loosely, as it does between whole conditions.
            let one = |p: &mut Self| {
                let holdings = p
                    .attempt(|p| p.comparison_with_other_player(who))
                    .or_else(|| p.holdings(who))?;
                require(!p.next_is("is"))?;
                Some(holdings)
            };
            let all = |p: &mut Self| p.separated(&["and"], one).map(|all| joined(all, Condition::All));
            joined(self.separated(&["or"], all)?, Condition::Any)
        } else if let Some(verb) = self.participle().or_else(|| self.plain_verb()) {
            let is_bare_number = self.peek()?.number.is_some() && !self.next_is("1|2|3|4|5|6 or|+");
            let mut required_count = self.required_count()?;
            let filter = self.filter(Zone::Play)?;
            require(filter.zone == Zone::Play)?;
            // "If they discard 1 card" tells one of a player's options from the others.
            if !self.eat("in? this|that way") && is_bare_number {
                required_count.comparison = Comparison::Equal;
            }
            self.changed_cards(filter, verb, required_count, start)?
        } else if self.eat("do|did so?") || negated && self.word_before(2) != "is" {
            Condition::Did(1)
        } else if self.eat("cannot") {
            Condition::Did(1).negated_if(true)
        } else {
            return None;
        };
        Some(condition.negated_if(negated))
    }

    /// Reads words such as `neither player has a ship`.
    pub(super) fn about_both_players(&mut self) -> Option<Condition> {
        let word = self.word(self.at);
        self.need("both|each|neither|no|either|any|a player have|control")?;
        let start = self.at;
        let yours = self.holdings(Who::You)?;
        self.at = start;
        let both = vec![yours, self.holdings(Who::Enemy)?];
        Some(match word {
            "both" | "each" => Condition::All(both),
            "neither" | "no" => Condition::Any(both).negated_if(true),
            _ => Condition::Any(both),
        })
    }

    /// Whether the ability has changed enough such cards. They are then "them".
    fn changed_cards(
        &mut self,
        mut filter: Filter,
        verb: Verb,
        required_count: RequiredCount,
        start: usize,
    ) -> Option<Condition> {
        let cards = self.changed(verb, start)?;
        if filter.qualities.is_empty() {
            let mentioned = MentionedCards::new(cards, Source::Description, filter.clone(), start..self.at);
            self.context.mentions.note(MentionedCards {
                plural: true,
                ..mentioned
            });
        }
        if !self.has_read(start, "unit|asset|ship") {
            filter.kinds = enumset::EnumSet::all();
        }
        filter.zone = Zone::Among(cards);
        Some(required_count.of(Amount::count(filter)))
    }

    /// Reads words such as `2 more units than your enemy`, `the same number of assets as you`.
    fn comparison_with_other_player(&mut self, who: Who) -> Option<Condition> {
        let lead = self.after("at? least?", Self::number);
        let levels = [
            ("the same number? of?", Comparison::Equal),
            ("at? least? as many|much", Comparison::AtLeast),
        ];
        let is_twice = lead.is_none() && self.eat("at? least? twice");
        let level = self.pick(&levels);
        require(!is_twice || level == Some(Comparison::AtLeast))?;
        let comparison = level.or_else(|| self.after("a?", Self::more_or_less))?;
        let [own, mut other] = self.holding_of_each(who)?;
        self.need(if level.is_some() { "as" } else { "than" })?;
        require(self.player()? != who)?;
        if self.eat("have|control") {
            other = self.attempt(|p| p.holding(who.other())).unwrap_or(other);
        } else {
            self.eat("do");
        }
        if is_twice {
            other.times = 2;
        }
        let Some(plus) = lead else {
            return Some(Condition::Compare(own, comparison, other));
        };
        match comparison {
            Comparison::More => Some(Condition::Compare(own, Comparison::AtLeast, Amount { plus, ..other })),
            Comparison::Less => Some(Condition::Compare(other, Comparison::AtLeast, Amount { plus, ..own })),
            _ => None,
        }
    }

    /// The same words read for `who`, and for the other player.
    pub(super) fn holding_of_each(&mut self, who: Who) -> Option<[Amount; 2]> {
        let start = self.at;
        let own = self.holding(who)?;
        self.at = start;
        Some([own, self.holding(who.other())?])
    }

    /// Reads what follows "you have".
    fn holdings(&mut self, who: Who) -> Option<Condition> {
        if let Some(comparison) = self.pick(&[("the most", Comparison::More), ("the fewest|least", Comparison::Less)]) {
            let [own, other] = self.holding_of_each(who)?;
            return Some(Condition::Compare(own, comparison, other));
        }
        let negated = self.eat("not");
        self.eat("taken|won");
        let Some(required_count) = self.attempt(Self::required_count) else {
            // "You have other units" asks for one at least.
            let filter = self.filter(Zone::Play)?;
            require(self.tokens[self.at - 1].plural)?;
            return Some(Condition::any_card(filter::owned_by(filter, who)?).negated_if(negated));
        };
        Some(required_count.of(self.holding(who)?).negated_if(negated))
    }

    /// Reads how many cards there must be. "Two units" is met by three as well, unless it says "exactly".
    fn required_count(&mut self) -> Option<RequiredCount> {
        if self.eat("another") {
            return Some(RequiredCount {
                comparison: Comparison::AtLeast,
                amount: Amount::fixed(1),
                other: true,
            });
        }
        let exact =
            self.eat("only") || self.next_is("exactly|0") || self.next_is("no") && !self.next_is("no more than");
        let (comparison, amount) = self.how_many()?;
        require(!exact || comparison == Comparison::Equal)?;
        let comparison = if comparison == Comparison::Equal && !exact {
            Comparison::AtLeast
        } else {
            comparison
        };
        Some(RequiredCount {
            comparison,
            amount,
            other: false,
        })
    }

    fn holding(&mut self, who: Who) -> Option<Amount> {
        if let Some(total) = self.attempt(|p| p.total_held(who)) {
            return Some(total);
        }
        let start = self.at;
        if let Some(filter) = self.attempt(|p| p.filter(Zone::Play)) {
            // "Your" is accepted for either player, because "more cards in your hand than your enemy" is read once for
            // each.
            require(who == Who::Enemy || !self.has_read(start, "enemy"))?;
            return Some(Amount::count(Filter {
                owner: Some(who),
                ..filter
            }));
        }
        let quantity = self.pick(&[
            ("total? flag", Quantity::Flags(who)),
            ("sector", Quantity::SectorsTaken(who)),
            ("ba", Quantity::ActionsTaken(who)),
        ])?;
        self.eat_any(&["at|in this sector|battle", "here"]);
        Some(Amount::of(quantity))
    }

    /// Reads words such as `total speed`, `die total on their units`.
    fn total_held(&mut self, who: Who) -> Option<Amount> {
        let stat = self
            .after("total|combined", Self::stat)
            .or_else(|| self.before(Self::stat, "total"))?;
        require(stat != Stat::Flags)?;
        let units = Filter {
            kinds: Kind::Unit.into(),
            ..Filter::cards(Zone::Play, None)
        };
        let filter = self
            .after("on|of|among all? of?", |p| p.filter(Zone::Play))
            .unwrap_or(units);
        if self.eat("'s") {
            require(self.stat()? == stat)?;
        }
        self.eat_any(&["at|in this sector|battle", "here"]);
        Some(Amount::of(Quantity::Total(
            Box::new(Filter {
                owner: Some(who),
                ..filter
            }),
            stat,
        )))
    }

    /// Reads words such as `there are no enemy assets`, `an enemy unit is charging`, `a unit was destroyed this way`.
    pub(super) fn about_board(&mut self) -> Option<Condition> {
        let start = self.at;
        if let Some(owner) = self.before(Self::possessive, "command? hand is empty") {
            return Some(Condition::any_card(Filter::cards(Zone::Hand, Some(owner))).negated_if(true));
        }
        if let Some(cards) = self.after("any of", |p| p.before(Self::reference, "is|was")) {
            let qualities = vec![self.description()?];
            return Some(Condition::any_card(Filter {
                qualities,
                ..Filter::cards(Zone::Among(cards), None)
            }));
        }
        let there = self.eat("there is");
        let every = !there && self.eat("all of?");
        let none = RequiredCount {
            comparison: Comparison::Equal,
            amount: Amount::fixed(0),
            other: false,
        };
        let required_count = if every || self.eat("none") {
            none
        } else {
            self.required_count()?
        };
        self.eat("of");
        let mut filter = self.filter(Zone::Play)?;
        if there {
            return Some(required_count.of(Amount::count(filter)));
        }
        if !every && let Some(verb) = self.after("is|was", |p| p.before(Self::participle, "in? this|that way")) {
            return self.changed_cards(filter, verb, required_count, start);
        }
        self.need("is")?;
        if every || !self.eat_any(&["in play", "at|in this sector|battle", "here"]) {
            let quality = self.description()?;
            filter.qualities.push(if every { quality.negated() } else { quality });
        }
        Some(required_count.of(Amount::count(filter)))
    }
}
