//! Who does something, and what players do with their own cards and flags: draw, discard, gain, lose.

use super::{Cursor, amount::loss, effect::Effects, joining::either};
use crate::ability::tree::*;

const MAX_OPTIONAL_DRAW: i32 = 10;

impl Cursor<'_> {
    /// An order to you, or what a named player does.
    pub(super) fn player_action(&mut self) -> Effects {
        // Both players resolve a sector's events and set-up abilities, so each does their own part.
        let own_part = self.on_sector && self.context.automatic;
        let plural = self.sees(|p| p.need("both|all"));
        if self.eat_any(&["each player", "both|all player"]) {
            return self.deeds_of(if own_part { &[Who::You] } else { &[Who::You, Who::Enemy] }, plural);
        }
        if let Some(attacker) = self.attempt(Self::player_by_role) {
            let start = self.at;
            let then = self.deeds_of(&[Who::You], false)?;
            self.at = start;
            let theirs = self.deeds_of(&[Who::Enemy], false)?;
            let otherwise = if own_part { Vec::new() } else { theirs };
            return Some(vec![Effect::If { condition: Condition::Attacker(attacker), then, otherwise }]);
        }
        let forced = self.attempt(|p| p.need("force|make").and_then(|()| p.player()).inspect(|_| _ = p.eat("to")));
        match forced.or_else(|| self.attempt(Self::player)) {
            Some(Who::Enemy) => self.deeds_of(&[Who::Enemy], forced.is_some()),
            // "Discards" is somebody else's verb.
            _ if self.peek()?.plural => None,
            _ => self.deed_of(Who::You, false),
        }
    }

    /// `the attacking player`: who is the attacker if these words mean you.
    fn player_by_role(&mut self) -> Option<Who> {
        self.pick(&[("the attacking player", Who::You), ("the defending player", Who::Enemy)]).or_else(|| {
            let who = self.pick(&[("the attacker", Who::You), ("the defender", Who::Enemy)])?;
            // Where an attack may be under way, "the attacker gets…" is about a unit.
            (self.context.automatic || self.sees(|p| p.need("must? draw|discard"))).then_some(who)
        })
    }

    /// All the verbs of one subject. They end in "s", as in "discards 1 card and loses 1 flag", unless `bare`.
    fn deeds_of(&mut self, players: &[Who], bare: bool) -> Effects {
        let bare = bare || self.sees(|p| p.need("must"));
        let each = |p: &mut Self| {
            let start = p.at;
            let deeds = players.iter().map(|&who| {
                p.at = start;
                p.deed_of(who, true)
            });
            Some(deeds.collect::<Option<Vec<_>>>()?.concat())
        };
        let theirs =
            |p: &mut Self, joints: &[&str]| p.eat_any(joints) && p.peek().is_some_and(|verb| bare || verb.plural);
        let mut effects = each(self)?;
        while let Some(more) = self.attempt(|p| theirs(p, &[",? and then?", ",? then", ","]).then(|| each(p))?) {
            effects.extend(more);
        }
        if self.sees(|p| theirs(p, &[",? or"]).then(|| each(p))?) {
            return self.refuse(self.at, "only the player of an ability can choose between its effects");
        }
        Some(effects)
    }

    pub(super) fn player(&mut self) -> Option<Who> {
        let who = self
            .pick(&[("your|the enemy", Who::Enemy), ("enemy player?", Who::Enemy), ("you", Who::You)])
            .or_else(|| self.context.they.filter(|_| self.eat("they")))?;
        if who == Who::Enemy {
            self.context.they = Some(who);
        }
        Some(who)
    }

    /// A player who is `named` does it to their own cards, unless the words say whose.
    fn deed_of(&mut self, who: Who, named: bool) -> Effects {
        self.eat("must");
        if let Some(effects) = self.attempt(|p| p.draw_up_to().filter(|_| !named)) {
            return Some(effects);
        }
        let outer = self.context.they.replace(who);
        let effect = self
            .attempt(|p| p.draw(who))
            .or_else(|| self.attempt(|p| p.discard(who)))
            .or_else(|| self.attempt(|p| p.flags(who)))
            .map(|effect| vec![effect])
            .or_else(|| self.attempt(|p| p.order(who, named)));
        if who == Who::You {
            self.context.they = outer;
        }
        effect
    }

    fn draw(&mut self, who: Who) -> Option<Effect> {
        self.need("draw")?;
        Some(Effect::Draw(who, self.cards()?))
    }

    /// A choice of every number down to none.
    fn draw_up_to(&mut self) -> Effects {
        let most = self.need("draw up to").and_then(|()| self.number()).filter(|most| *most <= MAX_OPTIONAL_DRAW)?;
        self.need("card")?;
        let draws = (1..=most).rev().map(|count| vec![Effect::Draw(Who::You, Amount::fixed(count))]);
        either(draws.chain([Vec::new()]).collect())
    }

    /// `2 cards`, `a card for each of your ships`, `cards equal to its speed`.
    fn cards(&mut self) -> Option<Amount> {
        if self.eat_any(&["card equal to", "a number of card equal to"]) {
            return self.value();
        }
        if self.context.has_rolled && self.eat("that many card") {
            return self.rolled().map(Amount::of);
        }
        let count = if self.eat("another") { Amount::fixed(1) } else { self.expect("a number of cards", Self::count)? };
        self.need("extra|additional|more? card")?;
        self.scaled(count)
    }

    fn discard(&mut self, who: Who) -> Option<Effect> {
        let randomly = self.eat("randomly");
        self.need("discard").or_else(|| self.need("choose and discard"))?;
        if let Some((owner, count)) = self.attempt(Self::top_of_deck) {
            return Some(Effect::DiscardFromDeck(owner, count));
        }
        if self.eat("your|their entire|whole? command? hand") {
            return Some(Effect::Change(Target::All(Filter::cards(Zone::Hand, Some(who))), Change::Discard));
        }
        let random = self.attempt(|p| {
            let count = p.count()?;
            p.eat_any(&["random card", "card at random", "card randomly"]).then_some(count)
        });
        let random = if randomly { Some(random.or_else(|| self.cards())?) } else { random };
        if let Some(count) = random {
            self.eat("from your|their command? hand");
            return Some(Effect::DiscardAtRandom(who, count));
        }
        let (start, context) = (self.at, self.context.clone());
        let target = self.target_in(Zone::Hand, who)?;
        // A discarded card is "that card" only when the ability speaks of no other.
        if context.has_that {
            self.context.it = context.it;
        }
        match &target {
            Target::All(filter) | Target::Chosen(Choice { filter, .. })
                if filter.zone == Zone::Hand && filter.owner == Some(who) =>
            {
                Some(Effect::Change(target, Change::Discard))
            }
            _ => self
                .refuse(start, "players discard from their own hand or the top of a deck; cards in play are destroyed"),
        }
    }

    /// `the top 2 cards of your deck`, `a card from the top of their deck`.
    pub(super) fn top_of_deck(&mut self) -> Option<(Who, Amount)> {
        let count = if self.eat("the top") {
            let count = self.attempt(Self::count).unwrap_or(Amount::fixed(1));
            self.need("card of|from").map(|()| count)?
        } else {
            let count = self.count()?;
            self.need("card from|off the? top? of?").map(|()| count)?
        };
        let owner = self.possessive()?;
        self.need("deck").map(|()| (owner, count))
    }

    fn flags(&mut self, who: Who) -> Option<Effect> {
        if let Some(sign) = self.pick(&[("add", 1), ("subtract", -1)]) {
            let count = self.count()?;
            self.need("flag? to|from")?;
            let owner = self.possessive()?;
            self.need("flag? total").or_else(|| self.need("flag"))?;
            let count = self.scaled(count)?;
            return Some(Effect::Flags(owner, if sign < 0 { count.negated() } else { count }));
        }
        let verb = self.pick(&[("gain|get|score", false), ("lose", true)]);
        let amount = if verb.is_some() && self.eat("flag equal to") {
            self.value()?
        } else {
            // With no verb, "+1 flag" is an event's shorthand.
            let bare = self.context.automatic;
            let count = self
                .attempt(Self::signed)
                .filter(|_| verb.is_some() || bare)
                .or_else(|| verb.and_then(|_| self.count()))?;
            self.need("extra|additional|more? flag")?;
            self.eat_any(&["at|in this sector|battle", "here"]);
            self.scaled(count)?
        };
        Some(Effect::Flags(who, if verb == Some(true) { loss(amount) } else { amount }))
    }
}
