//! What an ability does, and the words that join effects: and, then, or, if, may.

use super::Cursor;
use crate::ability::tree::*;

type Effects = Option<Vec<Effect>>;

impl Cursor<'_> {
    /// A sentence's worth of effects.
    pub(super) fn effects(&mut self) -> Effects {
        self.eat("then ,?");
        let leading = self.first(&[|p| p.need("if").and_then(|()| p.condition()), |p| p.roll_row()]);
        if let Some(condition) = leading {
            self.eat(",|:|=|-? then?");
            let then = self.effects()?;
            let otherwise = self.attempt(|p| p.need(",? otherwise ,?").and_then(|()| p.effects())).unwrap_or_default();
            return Some(vec![Effect::If { condition, then, otherwise }]);
        }
        let mut effects = self.conditional()?;
        let after_roll = effects.last() == Some(&Effect::Roll);
        let rest = self.attempt(|p| (p.eat(",? and? then") || after_roll && p.eat(":|,|and")).then(|| p.effects())?);
        effects.extend(rest.unwrap_or_default());
        Some(effects)
    }

    /// Effects with any "if" that trails them.
    fn conditional(&mut self) -> Effects {
        let mut then = self.alternatives()?;
        let trailing = self.attempt(|p| {
            let unless = p.pick(&[(",? if", false), (",? unless", true)])?;
            Some(p.condition()?.negated_if(unless))
        });
        let Some(condition) = trailing else { return Some(then) };
        // The condition may look at the roll or the card that its own sentence brings up.
        let mut effects: Vec<Effect> = Vec::new();
        while matches!(then.first(), Some(Effect::Roll | Effect::Choose(_))) {
            effects.push(then.remove(0));
        }
        if speaks_of_that(&condition) {
            effects.extend(lift_target(&mut then));
        }
        effects.push(Effect::If { condition, then, otherwise: Vec::new() });
        Some(effects)
    }

    fn alternatives(&mut self) -> Effects {
        self.eat("either");
        let options = self.separated(&[",? or"], |p| {
            let optional = p.eat("you may");
            let effects = p.separated(&[",? and", ","], Self::action)?.concat();
            Some(if optional { vec![Effect::Either(effects, Vec::new())] } else { effects })
        })?;
        options.into_iter().rev().reduce(|second, first| vec![Effect::Either(first, second)])
    }

    /// One verb with all that belongs to it.
    pub(super) fn action(&mut self) -> Effects {
        self.expect("an effect, such as \"Draw 1 card\"", |p| {
            p.first(&[
                Self::roll_effect,
                Self::player_action,
                Self::sector_requirement,
                Self::damage,
                Self::card_as_subject,
                |p| p.eat_any(&["nothing happen", "no effect", "do nothing"]).then(Vec::new),
            ])
        })
    }

    /// An order to you, or what a named player does.
    fn player_action(&mut self) -> Effects {
        if self.eat_any(&["each player", "both|all player"]) {
            let start = self.at;
            let mut effects = self.deed_of(Who::You)?;
            // Both players resolve a sector's events and set-up abilities, so each does it once already.
            if !(self.on_sector && self.context.automatic) {
                self.at = start;
                effects.extend(self.deed_of(Who::Enemy)?);
            }
            return Some(effects);
        }
        let forced = self.attempt(|p| p.need("force|make").and_then(|()| p.player()).inspect(|_| _ = p.eat("to")));
        let who = forced.or_else(|| self.attempt(Self::player)).unwrap_or(Who::You);
        let mut effects = self.deed_of(who)?;
        // In "Your enemy discards 1 card and loses 1 flag" the second verb's ending shows that it is theirs too.
        let theirs =
            |p: &mut Self| p.eat_any(&[",? and then?", ",? then", ","]) && p.peek().is_some_and(|verb| verb.plural);
        while let Some(more) = self.attempt(|p| (who == Who::Enemy && theirs(p)).then(|| p.deed_of(who))?) {
            effects.extend(more);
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

    fn deed_of(&mut self, who: Who) -> Effects {
        self.eat("must");
        let outer = self.context.they.replace(who);
        let effect = self
            .attempt(|p| p.draw(who))
            .or_else(|| self.attempt(|p| p.discard(who)))
            .or_else(|| self.attempt(|p| p.flags(who)))
            .map(|effect| vec![effect])
            .or_else(|| self.attempt(|p| p.order(who)));
        if who == Who::You {
            self.context.they = outer;
        }
        effect
    }

    fn draw(&mut self, who: Who) -> Option<Effect> {
        self.need("draw")?;
        Some(Effect::Draw(who, self.cards()?))
    }

    /// `2 cards`, `a card for each of your ships`, `cards equal to its speed`.
    fn cards(&mut self) -> Option<Amount> {
        if self.eat_any(&["card equal to", "a number of card equal to"]) {
            return self.value();
        }
        let count = self.expect("a number of cards", Self::count)?;
        self.need("extra|additional|more? card")?;
        self.scaled(count)
    }

    fn discard(&mut self, who: Who) -> Option<Effect> {
        self.need("discard")?;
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
    fn top_of_deck(&mut self) -> Option<(Who, Amount)> {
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
        Some(Effect::Flags(who, if verb == Some(true) { amount.negated() } else { amount }))
    }

    /// A verb, then the cards that it is done to.
    fn order(&mut self, who: Who) -> Effects {
        if self.eat("choose|target|select|pick") {
            return Some(vec![Effect::Choose(self.target_in(Zone::Play, who)?)]);
        }
        if self.eat("give") {
            let target = self.target_in(Zone::Play, who)?;
            return self.bonuses_for(target, |p| p.grant_object(false));
        }
        if self.eat("search your deck for") {
            return Some(vec![Effect::Choose(self.target_in(Zone::Deck, who)?)]);
        }
        if self.eat("shuffle your deck") {
            // A deck is shuffled whenever a card is taken out of it; at other times its order is unknown anyway.
            return Some(Vec::new());
        }
        if let Some(count) =
            self.attempt(|p| p.need("infiltrate").and_then(|()| p.top_of_deck()).filter(|top| top.0 == Who::You))
        {
            return Some(vec![Effect::InfiltrateFromDeck(count.1)]);
        }
        let changes = self.separated(&["and"], |p| {
            p.pick(&[
                ("destroy", Change::Destroy),
                ("lock", Change::Lock),
                ("rally|ready|unlock", Change::Rally),
                ("charge with?", Change::Charge),
                ("infiltrate", Change::Infiltrate),
                ("return|put|add", Change::ToHand),
            ])
        })?;
        let start = self.at;
        let targets = self.separated(&[",? and"], |p| p.object(who))?;
        let mut effects = Vec::new();
        for target in targets {
            if let Err(reason) = changes.iter().try_for_each(|change| suits(change, &target)) {
                return self.refuse(start, reason);
            }
            effects.extend(chained(target, changes.iter().cloned()));
        }
        if changes.contains(&Change::ToHand) {
            self.need("to|into|in")?;
            self.eat_any(&["its|their owner 's", "your enemy 's", "your|their"]).then_some(())?;
            self.need("command? hand")?;
        } else if changes.contains(&Change::Infiltrate) {
            self.eat_any(&["to|at|into this|the current? sector", "to|into your fleet"]);
        }
        Some(effects)
    }

    /// A target that is not the subject of a next clause, as it is in "…and your units get +1 armor".
    fn object(&mut self, who: Who) -> Option<Target> {
        let target = self.target_in(Zone::Play, who)?;
        (!self.sees(|p| p.need("get|gain|lose|cannot|is|take"))).then_some(target)
    }

    fn damage(&mut self) -> Effects {
        self.eat("this unit|ship|asset|card");
        self.need("deal|do")?;
        let amount = if self.eat("damage equal to") {
            self.value()?
        } else {
            let count = self.count()?;
            self.need("damage").map(|()| count)?
        };
        self.need("to")?;
        let target = self.target()?;
        Some(vec![Effect::Change(target, Change::Damage(self.scaled(amount)?))])
    }

    fn sector_requirement(&mut self) -> Effects {
        const REQUIREMENT: &str = "this|the sector? 's? flag? requirement";
        let amount = if self.eat("this|the sector require") {
            let count = self.count()?;
            let fewer = self.pick(&[("more|extra|additional flag", false), ("fewer|less flag", true)])?;
            if fewer { count.negated() } else { count }
        } else {
            let lower = self.pick(&[("increase|raise", false), ("reduce|decrease|lower", true)])?;
            self.need(REQUIREMENT)?;
            self.need("by")?;
            let count = self.count()?;
            if lower { count.negated() } else { count }
        };
        Some(vec![Effect::Requirement(amount)])
    }

    /// Cards first, then what happens to them.
    fn card_as_subject(&mut self) -> Effects {
        if let Some(effects) = self.attempt(Self::stat_adjustment) {
            return Some(effects);
        }
        if self.sees(|p| p.need("+|-")) {
            // "+1 firepower to any unit", or with nobody named, to this one.
            let start = self.at;
            let grants = self.separated(&[",? and", ","], |p| p.grant_object(false))?.concat();
            let target = if self.eat("to|for") { self.target()? } else { self.this(start).map(Target::Known)? };
            let duration = self.duration();
            return Some(chained(target, grants.into_iter().map(|grant| Change::Grant(grant, duration))));
        }
        let target = self.target()?;
        let change = self.pick(&[
            ("is destroyed", Change::Destroy),
            ("is|become locked", Change::Lock),
            ("rally", Change::Rally),
            ("is rallied", Change::Rally),
            ("charge", Change::Charge),
        ]);
        let change = change.or_else(|| {
            self.attempt(|p| {
                let count = p.need("take").and_then(|()| p.count())?;
                p.need("damage").map(|()| Change::Damage(count))
            })
        });
        match change {
            Some(change) => Some(vec![Effect::Change(target, change)]),
            None => self.bonuses_for(target, Self::predicate),
        }
    }

    /// `Reduce an enemy unit's armor by 2`, `Increase the speed of any unit by 1`.
    fn stat_adjustment(&mut self) -> Effects {
        let lower = self.pick(&[("increase|raise", false), ("reduce|decrease|lower", true)])?;
        let (target, stat) = self.first(&[
            |p| {
                let stat = p.need("the").and_then(|()| p.boostable_stat())?;
                Some((p.need("of").and_then(|()| p.target())?, stat))
            },
            |p| Some((p.target().filter(|_| p.eat("'s"))?, p.boostable_stat()?)),
        ])?;
        let count = self.need("by").and_then(|()| self.count())?;
        let bonus = Grant::Bonus { stat, amount: if lower { count.negated() } else { count }, versus: None };
        Some(vec![Effect::Change(target, Change::Grant(bonus, self.duration()))])
    }

    /// What `target` gets: several things joined by "and", or a choice joined by "or".
    fn bonuses_for(&mut self, target: Target, first: fn(&mut Self) -> Option<Vec<Grant>>) -> Effects {
        let mut options = vec![self.grants(first)?];
        while let Some(grants) = self.attempt(|p| p.need(",? or").and_then(|()| p.grants(Self::further_grant))) {
            options.push(grants);
        }
        let duration = self.duration();
        let changes = |grants: Vec<Grant>| grants.into_iter().map(move |grant| Change::Grant(grant, duration));
        if options.len() == 1 {
            return Some(chained(target, changes(options.concat())));
        }
        let same = again(&target);
        let options = options.into_iter().rev().map(|grants| chained(same.clone(), changes(grants)));
        let choice = options.reduce(|second, first| vec![Effect::Either(first, second)])?;
        Some([vec![Effect::Choose(target)], choice].concat())
    }
}

/// Why a change cannot be made to cards in the target's zone.
fn suits(change: &Change, target: &Target) -> Result<(), &'static str> {
    let (Target::All(filter) | Target::Chosen(Choice { filter, .. })) = target else { return Ok(()) };
    match (change, filter.zone) {
        (Change::Infiltrate, Zone::Play) => Err("say where the card comes from, as in \"from your discard pile\""),
        (Change::Infiltrate, _) if filter.owner != Some(Who::You) => Err("you can infiltrate only your own cards"),
        (Change::ToHand, Zone::Hand) => Err("the card is in the hand already"),
        (Change::Infiltrate | Change::ToHand, _) | (_, Zone::Play) => Ok(()),
        _ => Err("this can be done only to cards at this sector or in a fleet"),
    }
}

/// A way to name the same cards a second time.
fn again(target: &Target) -> Target {
    match target {
        Target::Known(referent) => Target::Known(*referent),
        _ => Target::Known(Referent::That),
    }
}

/// Several changes to the same cards.
fn chained(target: Target, changes: impl Iterator<Item = Change>) -> Vec<Effect> {
    let same = again(&target);
    let targets = std::iter::once(target).chain(std::iter::repeat(same));
    targets.zip(changes).map(|(target, change)| Effect::Change(target, change)).collect()
}

/// Turns "destroy a unit" into "choose a unit" and "destroy it".
fn lift_target(effects: &mut [Effect]) -> Option<Effect> {
    match effects.first_mut()? {
        Effect::Change(target @ Target::Chosen(_), _) => {
            Some(Effect::Choose(std::mem::replace(target, Target::Known(Referent::That))))
        }
        _ => None,
    }
}

fn speaks_of_that(condition: &Condition) -> bool {
    match condition {
        Condition::Is(referent, _) => *referent == Referent::That,
        Condition::Compare(left, _, right) => left.is_of_that() || right.is_of_that(),
        Condition::Not(inner) => speaks_of_that(inner),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(speaks_of_that),
        Condition::Attacker(_) | Condition::Did => false,
    }
}
