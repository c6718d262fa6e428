//! Parses looking at, revealing, searching and shuffling hands and decks.

use super::{context::Seen, mention::Source, target::Defaults, *};

impl Cursor<'_, '_> {
    pub(super) fn hidden_cards(&mut self, who: Who) -> Effects {
        if let Some(reveals) = self.pick(&[("look at", false), ("reveal|show you?", true)]) {
            return self.look(who, reveals);
        }
        if self.eat("search") {
            return self.search(who);
        }
        if let Some(owner) = self.after("shuffle|reshuffle", |p| p.before(Self::possessive, "deck")) {
            self.eat("afterward");
            // A deck that has been searched is shuffled whether or not the card says so.
            return Some(if self.context.has_searched_deck {
                Vec::new()
            } else {
                vec![Effect::Shuffle(owner)]
            });
        }
        if self.context.has_searched_deck && self.eat_any(&["shuffle|reshuffle afterward", "reshuffle"]) {
            return Some(Vec::new());
        }
        let start = self.at;
        let (owner, count) = self.after("infiltrate", Self::top_of_deck)?;
        require(owner == who)?;
        let mention = self.hidden_mention(Zone::Deck, owner, &count, start + 1)?;
        let effect = Effect::InfiltrateFromDeck(count, mention);
        Some(vec![if who == Who::You {
            effect
        } else {
            Effect::AsEnemy(vec![effect])
        }])
    }

    fn look(&mut self, who: Who, reveals: bool) -> Effects {
        let start = self.at;
        if let Some(owner) = self.before(Self::possessive, "command? hand") {
            require(reveals || owner != who)?;
            self.eat_any(&["to you", "to your enemy"]);
            if owner == Who::Enemy {
                self.context.they = Some(owner);
            }
            self.context.seen = Some(Seen {
                zone: Zone::Hand,
                owner: Some(owner),
                at: self.at,
            });
            return Some(vec![Effect::ShowHand(owner)]);
        }
        if let Some((owner, count)) = self.attempt(Self::top_of_deck) {
            require(reveals || who == Who::You)?;
            let mention = self.hidden_mention(Zone::Deck, owner, &count, start)?;
            let cards = Referent::Named(mention);
            self.context.seen = Some(Seen {
                zone: Zone::Among(cards),
                owner: None,
                at: self.at,
            });
            let mut effects = vec![Effect::LookAtDeck(owner, count, mention)];
            if reveals {
                effects.push(Effect::Change(Target::Known(cards), Change::Show));
            }
            return Some(effects);
        }
        if !reveals {
            require(who == Who::You)?;
            return self.top_of_either_deck();
        }
        let target = self.target_with(Defaults::own(Zone::Hand, who))?;
        self.eat_any(&["to your enemy", "to you"]);
        Some(vec![Effect::Change(target, Change::Show)])
    }

    /// Reads words such as `the top 2 cards of any deck`.
    fn top_of_either_deck(&mut self) -> Effects {
        let start = self.at;
        let count = self.top_cards()?;
        self.need_any(&["any|either|a|1 player 's deck", "any|either deck"])?;
        let mention = self.mention(
            Source::Description,
            &Filter::cards(Zone::Deck, None),
            count != Amount::fixed(1),
            start,
        )?;
        self.context.seen = Some(Seen {
            zone: Zone::Among(Referent::Named(mention)),
            owner: None,
            at: self.at,
        });
        let [own, other] = [Who::You, Who::Enemy].map(|owner| vec![Effect::LookAtDeck(owner, count.clone(), mention)]);
        Some(vec![Effect::Either(Who::You, own, other)])
    }

    /// Reads words such as `your deck for a ship`, `your deck or discard pile for a ship`.
    fn search(&mut self, who: Who) -> Effects {
        let owner = self.after("through?", Self::possessive)?;
        let zones = self.before(|p| p.separated(&["or"], Self::pile), "for")?;
        let start = self.at;
        let before = self.context.mentions.clone();
        let mut options = Vec::new();
        for zone in zones {
            self.at = start;
            options.push(self.option(&before, |p| p.found_in(zone, owner, who))?);
        }
        Some(reshape::either(who, options))
    }

    fn found_in(&mut self, zone: Zone, owner: Who, who: Who) -> Effects {
        require(zone != Zone::Play)?;
        self.context.has_searched_deck |= zone == Zone::Deck;
        self.context.seen = Some(Seen {
            zone,
            owner: Some(owner),
            at: 0,
        });
        let target = self.target_with(Defaults {
            zone,
            owner: Some(owner),
            chooser: who,
        })?;
        self.context.seen = None;
        Some(vec![Effect::Choose(target)])
    }

    /// Reads words such as `the top 2 cards of your deck`, `a card from the top of their deck`.
    pub(super) fn top_of_deck(&mut self) -> Option<(Who, Amount)> {
        let count = self.top_cards()?;
        let owner = self.before(Self::possessive, "deck")?;
        Some((owner, self.scaled(count)?))
    }

    /// How many cards the words before a deck take from its top.
    fn top_cards(&mut self) -> Option<Amount> {
        if !self.eat("the top") {
            return self.before(Self::count, "card from|off the? top? of?");
        }
        let count = self.attempt(Self::count).unwrap_or(Amount::fixed(1));
        self.need("card of|from|on")?;
        Some(count)
    }

    /// The cards that were looked at or revealed, as the place for a choice.
    pub(super) fn cards_seen(&self) -> Option<Defaults> {
        self.context.seen.map(|seen| Defaults {
            zone: seen.zone,
            owner: seen.owner,
            chooser: Who::You,
        })
    }

    /// The enemy's hand, where an earlier sentence showed it and the words that come next name no other.
    pub(super) fn hand_seen_earlier(&mut self) -> Option<Defaults> {
        let seen = self
            .cards_seen()
            .filter(|seen| seen.zone == Zone::Hand && seen.owner == Some(Who::Enemy))?;
        let mut sentence = self.tokens[self.at..].iter().take_while(|token| token.stem != ".");
        if !sentence.any(|token| cursor::is_among(&token.stem, "hand|it|that|them")) {
            self.remark_other_reading(
                "The discard was taken to be from the hand that you saw. It could be from yours.".to_owned(),
            );
        }
        Some(seen)
    }

    /// Returns the cards that were seen, but only if that was in this sentence or they are off the top of a deck.
    pub(super) fn cards_just_seen(&self) -> Option<Defaults> {
        let seen = self.context.seen?;
        require(matches!(seen.zone, Zone::Among(_)) || !self.has_read(seen.at, ".|;"))?;
        self.cards_seen()
    }
}
