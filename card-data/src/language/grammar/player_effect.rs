//! Parses what players do with their own cards, flags and battle actions: draw, discard, gain, lose, take, skip.

use super::{amount::loss, context::ThatMany, mention::Source, reshape::either, target::Defaults, *};

const MAX_OPTIONAL_DRAW: i32 = 10;

fn hand_size(who: Who) -> Amount {
    Amount::count(Filter::cards(Zone::Hand, Some(who)))
}

fn excess(more: Amount, less: Amount) -> Amount {
    Amount::of(Quantity::Excess(Box::new([more, less])))
}

impl Cursor<'_, '_> {
    /// Reads one thing that `who` does. If the text `named` the player, the cards are that player's unless it says
    /// otherwise.
    pub(super) fn player_effect(&mut self, who: Who, named: bool) -> Effects {
        let outer = self.context.they;
        if named {
            self.context.they = Some(who);
        }
        self.eat("immediately|also");
        let effects = self
            .attempt(|p| p.draw(who))
            .or_else(|| self.attempt(|p| p.discard(who, named)))
            .or_else(|| self.attempt(|p| p.flags(who)))
            .or_else(|| self.attempt(|p| p.actions(who)))
            .or_else(|| self.attempt(|p| p.roll(who)))
            .or_else(|| self.attempt(|p| p.hidden_cards(who)))
            .or_else(|| self.attempt(|p| p.choose(who, named)))
            .or_else(|| self.attempt(|p| p.order(who, named)))?;
        if self.context.they == Some(Who::You) {
            self.context.they = outer;
        }
        let effects = self.after_pending_choices(effects);
        self.record(&effects);
        Some(effects)
    }

    fn draw(&mut self, who: Who) -> Effects {
        self.need("draw")?;
        if let Some(most) = self.after("up to", |p| p.before(Self::number, "command? card")) {
            require(most <= MAX_OPTIONAL_DRAW)?;
            let draws = (1..=most)
                .rev()
                .map(|count| vec![Effect::Draw(who, Amount::fixed(count))]);
            return Some(either(who, draws.chain([Vec::new()]).collect()));
        }
        let count = match self.attempt(|p| p.until_hand_holds(who)) {
            Some(size) => excess(size, hand_size(who)),
            None => self.cards()?,
        };
        Some(vec![Effect::Draw(who, count)])
    }

    /// The size in `cards until you have 6 cards in your hand`.
    fn until_hand_holds(&mut self, who: Who) -> Option<Amount> {
        const IN_HAND: &str = "card? in your|their? command? hand";
        // "Up to 3 cards" alone is a choice of how many.
        if self.eat_any(&["back? down to", "back up to"]) {
            return self.before(Self::number, "card").map(Amount::fixed);
        }
        self.need("card? until you|they have")?;
        if self.eat_any(&["the same number of card", "as many card"]) {
            self.eat(IN_HAND);
            require(self.after("as", Self::player)? != who)?;
            return Some(hand_size(who.other()));
        }
        let size = self.value_without_roll()?;
        self.need_any(&[IN_HAND, "card"])?;
        Some(size)
    }

    /// Reads words such as `2 cards`, `a card for each of your ships`, `cards equal to its speed`.
    fn cards(&mut self) -> Option<Amount> {
        if self.eat_any(&["card equal to", "a number|amount of card equal to", "as many card as"]) {
            return self.value();
        }
        let count = if self.eat("another") {
            Amount::fixed(1)
        } else {
            self.expect("a number of cards", Self::count)?
        };
        self.need("extra|additional|more|new? command? card")?;
        self.scaled(count)
    }

    fn discard(&mut self, who: Who, named: bool) -> Effects {
        let randomly = self.eat("randomly");
        self.need_any(&["discard", "choose and discard"])?;
        let start = self.at;
        if let Some((owner, count)) = self.attempt(Self::top_of_deck) {
            let mention = self.hidden_mention(Zone::Deck, owner, &count, start)?;
            return Some(vec![Effect::DiscardFromDeck(owner, count, mention)]);
        }
        if let Some(owner) = self.before(Self::possessive, "entire|whole? command? hand") {
            let hand = self.all(Filter::cards(Zone::Hand, Some(owner)), start)?;
            return Some(vec![Effect::Change(hand, Change::Discard)]);
        }
        if let Some((owner, count)) = self.attempt(Self::cards_from_hand_at_random) {
            let mention = self.hidden_mention(Zone::Hand, owner, &count, start)?;
            return Some(vec![Effect::DiscardAtRandom(owner, count, mention)]);
        }
        let random = self.attempt(Self::random_cards);
        let random = if randomly {
            Some(random.or_else(|| self.cards())?)
        } else {
            random
        };
        if let Some(count) = random {
            let owner = self
                .after("from", |p| p.before(Self::possessive, "command? hand"))
                .unwrap_or(who);
            let mention = self.hidden_mention(Zone::Hand, owner, &count, start)?;
            return Some(vec![Effect::DiscardAtRandom(owner, count, mention)]);
        }
        let target = match self.attempt(|p| p.share_of_hand(who)) {
            Some(count) => self.chosen(
                Choice {
                    count,
                    ..Choice::one(who, Filter::cards(Zone::Hand, Some(who)))
                },
                start,
            )?,
            None => {
                let seen = if named {
                    None
                } else {
                    self.cards_just_seen().or_else(|| self.hand_seen_earlier())
                };
                self.target_with(seen.unwrap_or(Defaults::own(Zone::Hand, who)))?
            }
        };
        let in_play = match &target {
            Target::Known(card) => self
                .context
                .mentions
                .get(*card)
                .is_none_or(|mentioned| mentioned.filter.zone == Zone::Play),
            _ => !matches!(
                target.filter()?.zone,
                Zone::Hand | Zone::Deck | Zone::OtherSectors | Zone::ChosenSector | Zone::Among(_)
            ),
        };
        if in_play {
            return self.refuse(start, "cards in play are destroyed, not discarded");
        }
        Some(vec![Effect::Change(target, Change::Discard)])
    }

    /// Reads words such as `half of their hand`, `down to 2 cards`: how many cards that is.
    fn share_of_hand(&mut self, who: Who) -> Option<Amount> {
        if let Some(owner) = self.after("half of? the? card? in?", |p| {
            p.before(Self::possessive, "command? hand")
        }) {
            require(owner == who)?;
            return Some(Amount::of(Quantity::Half {
                of: Box::new(hand_size(who)),
                rounded_up: self.rounding(),
            }));
        }
        Some(excess(hand_size(who), self.until_hand_holds(who)?))
    }

    /// Reads words such as `a card from their hand at random`.
    fn cards_from_hand_at_random(&mut self) -> Option<(Who, Amount)> {
        let count = self.before(Self::count, "card from")?;
        let owner = self.before(Self::possessive, "command? hand at random")?;
        Some((owner, self.scaled(count)?))
    }

    /// Reads words such as `2 random cards`.
    fn random_cards(&mut self) -> Option<Amount> {
        if self.eat("a number of random card equal to") {
            return self.value();
        }
        let count = self.count()?;
        self.need_any(&[
            "random command? card",
            "command? card at random",
            "command? card randomly",
        ])?;
        self.scaled(count)
    }

    /// Gives a mention to cards that nobody chooses, and that come from a hand or a deck.
    pub(super) fn hidden_mention(&mut self, zone: Zone, owner: Who, count: &Amount, start: usize) -> Option<Mention> {
        self.mention(
            Source::Description,
            &Filter::cards(zone, Some(owner)),
            *count != Amount::fixed(1),
            start,
        )
    }

    fn flags(&mut self, who: Who) -> Effects {
        if let Some(subtract) = self.pick(&[("add", false), ("subtract", true)]) {
            let count = self.count()?;
            let owner = self.after("flag? to|from", Self::possessive)?;
            self.need_any(&["flag? total", "flag"])?;
            let count = self.scaled(count)?;
            return Some(vec![Effect::Flags(
                owner,
                if subtract { count.negated() } else { count },
            )]);
        }
        let loses = self.pick(&[("gain|get|score", false), ("lose", true)]);
        let amount = if loses.is_some() && self.eat_any(&["flag equal to", "a number of flag equal to"]) {
            self.value()?
        } else {
            // With no verb, "+1 flag" is an event's shorthand.
            require(loses.is_some() || self.context.automatic && self.next_is("+|-"))?;
            let count = self.attempt(Self::signed).or_else(|| self.count())?;
            self.need("extra|additional|more? flag")?;
            self.eat_any(&["at|in|for this sector|battle", "here"]);
            self.scaled(count)?
        };
        Some(vec![Effect::Flags(
            who,
            if loses == Some(true) { loss(amount) } else { amount },
        )])
    }

    /// Reads words such as `take another BA`, `skips their next 2 BAs`.
    fn actions(&mut self, who: Who) -> Effects {
        let start = self.at;
        let skips = self.pick(&[
            ("take|get|gain|play", false),
            ("skip|lose|miss your|their? next?", true),
        ])?;
        if self.next_is("another 2|3|4") {
            self.eat("another");
        }
        let count = if self.eat("another") || skips && self.next_is("ba") {
            Amount::fixed(1)
        } else {
            self.count()?
        };
        self.need("more|extra|additional|further|consecutive? ba")?;
        self.eat_any(&["in a row", "immediately", "after this 1|ba"]);
        if self.context.automatic {
            return self.refuse(start, "no battle actions are being taken at that time");
        }
        let count = self.scaled(count)?;
        Some(vec![if skips {
            Effect::SkipActions(who, count)
        } else {
            Effect::ExtraActions(who, count)
        }])
    }

    /// The number that you choose is the ability's X.
    pub(super) fn choose_number(&mut self) {
        self.context.uses_x = true;
        self.context.has_chosen_number = true;
        self.context.that_many = Some(ThatMany::ChosenNumber);
    }

    /// Reads words such as `choose a number`, `choose another sector`, `choose an enemy unit`.
    fn choose(&mut self, who: Who, named: bool) -> Effects {
        require(!self.next_is("choose and"))?;
        if self.eat("take") {
            // "Take a card from your discard pile and put it…" only picks the card.
            let target = self.target_with(Defaults::in_play(who))?;
            require(target.filter()?.zone != Zone::Play && self.next_is("and put|add|place|shuffle|infiltrate"))?;
            return Some(vec![Effect::Choose(target)]);
        }
        self.need("choose|target|select|pick")?;
        if !self.next_is("a|any number of") && self.eat("a|any number") {
            require(who == Who::You)?;
            self.eat_any(&["from 1 to 6", "between 1 and 6"]);
            self.choose_number();
            return Some(Vec::new());
        }
        if self.eat_any(&["another sector", "a|any|1 other|different sector"]) {
            self.context.has_chosen_sector = true;
            return Some(vec![Effect::ChooseSector(who)]);
        }
        let is_card = self.next_is("a|1|2|3|any card");
        let seen = if is_card && !named {
            self.cards_seen()
        } else {
            self.cards_just_seen()
        };
        let defaults = Defaults {
            chooser: who,
            ..seen.unwrap_or(Defaults::in_play(who))
        };
        Some(vec![Effect::Choose(self.target_with(defaults)?)])
    }
}
