//! Looking at, revealing, searching and shuffling hands and decks.

use super::{context::Seen, target::Defaults, *};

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
            return Some(if self.context.has_searched_deck { Vec::new() } else { vec![Effect::Shuffle(owner)] });
        }
        let start = self.at;
        let (owner, count) = self.after("infiltrate", Self::top_of_deck)?;
        require(owner == who)?;
        let mention = self.hidden_mention(Zone::Deck, owner, &count, start + 1)?;
        let effect = Effect::InfiltrateFromDeck(count, mention);
        Some(vec![if who == Who::You { effect } else { Effect::AsEnemy(vec![effect]) }])
    }

    fn look(&mut self, who: Who, reveals: bool) -> Effects {
        let start = self.at;
        if let Some(owner) = self.before(Self::possessive, "command? hand") {
            require(reveals || owner != who)?;
            self.eat_any(&["to you", "to your enemy"]);
            self.context.seen = Some(Seen { zone: Zone::Hand, owner: Some(owner), at: self.at });
            return Some(vec![Effect::ShowHand(owner)]);
        }
        if let Some((owner, count)) = self.attempt(Self::top_of_deck) {
            require(reveals || who == Who::You)?;
            let mention = self.hidden_mention(Zone::Deck, owner, &count, start)?;
            let cards = Referent::Named(mention);
            self.context.seen = Some(Seen { zone: Zone::Among(cards), owner: None, at: self.at });
            let mut effects = vec![Effect::LookAtDeck(owner, count, mention)];
            if reveals {
                effects.push(Effect::Change(Target::Known(cards), Change::Show));
            }
            return Some(effects);
        }
        require(reveals)?;
        let target = self.target_with(Defaults::own(Zone::Hand, who))?;
        Some(vec![Effect::Change(target, Change::Show)])
    }

    /// `your deck for a ship`.
    fn search(&mut self, who: Who) -> Effects {
        let owner = self.after("through?", Self::possessive)?;
        let zone = self.before(Self::pile, "for")?;
        require(zone != Zone::Play)?;
        self.context.has_searched_deck |= zone == Zone::Deck;
        self.context.seen = Some(Seen { zone, owner: Some(owner), at: 0 });
        let target = self.target_with(Defaults { zone, owner: Some(owner), chooser: who })?;
        self.context.seen = None;
        Some(vec![Effect::Choose(target)])
    }

    /// `the top 2 cards of your deck`, `a card from the top of their deck`.
    pub(super) fn top_of_deck(&mut self) -> Option<(Who, Amount)> {
        let count = if self.eat("the top") {
            let count = self.attempt(Self::count).unwrap_or(Amount::fixed(1));
            self.need("card of|from|on")?;
            count
        } else {
            self.before(Self::count, "card from|off the? top? of?")?
        };
        let owner = self.before(Self::possessive, "deck")?;
        Some((owner, self.scaled(count)?))
    }

    /// The cards that were looked at or revealed, as the place for a choice.
    pub(super) fn cards_seen(&self) -> Option<Defaults> {
        self.context.seen.map(|seen| Defaults { zone: seen.zone, owner: seen.owner, chooser: Who::You })
    }

    /// The same, if that was in this sentence, or if they are off the top of a deck.
    pub(super) fn cards_just_seen(&self) -> Option<Defaults> {
        let seen = self.context.seen?;
        require(matches!(seen.zone, Zone::Among(_)) || !self.has_read(seen.at, ".|;"))?;
        self.cards_seen()
    }
}
