//! Which cards an effect applies to: this one, that one, all of a kind, or a choice.

use super::Cursor;
use crate::ability::{Place, tree::*};

/// Stands for "any number of": more than any zone can hold.
const ANY_NUMBER: i32 = 999;

enum Quantifier {
    All,
    Some { count: Amount, up_to: bool },
}

impl Cursor<'_> {
    pub(super) fn target(&mut self) -> Option<Target> {
        self.target_in(Zone::Play, Who::You)
    }

    /// Cards in `zone`, unless the words name another. `chooser` makes any choice.
    pub(super) fn target_in(&mut self, zone: Zone, chooser: Who) -> Option<Target> {
        self.expect("which cards, such as \"one enemy unit\"", |p| {
            if let Some(referent) = p.attempt(Self::pronoun) {
                return Some(Target::Known(referent));
            }
            let target = p.attempt(|p| p.described(zone, chooser))?;
            (p.context.it, p.context.has_that) = (Some(Referent::That), true);
            (p.context.several, p.context.pair) = (false, None);
            Some(target)
        })
    }

    fn described(&mut self, zone: Zone, chooser: Who) -> Option<Target> {
        let one = |filter| Target::Chosen(Choice { count: Amount::fixed(1), up_to: false, chooser, filter });
        let start = self.at;
        if let Some(filter) = self.attempt(Self::combatant) {
            self.during_attack(start)?;
            return Some(if self.context.in_static { Target::All(filter) } else { one(filter) });
        }
        let other = self.sees(|p| p.need("another"));
        let quantifier = self.attempt(Self::quantifier);
        let start = self.at;
        let mut filter = self.filter(zone)?;
        filter.qualities.extend(other.then_some(Quality::Other));
        if filter.zone != Zone::Play {
            filter.owner.get_or_insert(chooser);
        }
        match quantifier {
            Some(Quantifier::All) => Some(Target::All(filter)),
            Some(Quantifier::Some { count, up_to }) => {
                let count = if up_to || count.of != Quantity::Nothing { count } else { self.scaled(count)? };
                let chooser = if self.eat("of your? enemy 's choice") { Who::Enemy } else { chooser };
                self.eat("of your choice");
                if filter.owner != Some(chooser) && matches!(filter.zone, Zone::Hand | Zone::Deck) {
                    return self.refuse(start, "a player cannot choose among cards that are hidden from them");
                }
                Some(Target::Chosen(Choice { count, up_to, chooser, filter }))
            }
            None if self.tokens[start..self.at].iter().any(|token| token.plural || token.stem == "infantry") => {
                Some(Target::All(filter))
            }
            None => self.refuse(start, "say how many, as in \"one\", \"up to two\" or \"all\""),
        }
    }

    fn quantifier(&mut self) -> Option<Quantifier> {
        let some = |count, up_to| Some(Quantifier::Some { count, up_to });
        if self.eat("all|each|every of? the?") || self.context.in_static && self.eat("any") {
            return Some(Quantifier::All);
        }
        if self.eat("any number of") {
            return some(Amount::fixed(ANY_NUMBER), true);
        }
        let up_to = self.eat("up to");
        let any = self.eat("any|another|target");
        let count = self.attempt(Self::count).or(any.then_some(Amount::fixed(1)))?;
        self.eat("target? of? the?");
        some(count, up_to)
    }

    /// `the attacking unit`, `the blocker`.
    fn combatant(&mut self) -> Option<Filter> {
        let roles = [
            ("the attacker", Role::Attacking),
            ("the defender|target", Role::Defending),
            ("the blocker", Role::Blocking),
        ];
        if let Some(role) = self.pick(&roles) {
            return Some(Filter::having(Quality::Role(role)));
        }
        self.need("the?")?;
        let start = self.at;
        let definite = start > 0 && self.tokens[start - 1].stem == "the" || self.sees(|p| p.need("your"));
        let filter = self.filter(Zone::Play)?;
        let singular = !self.tokens[start..self.at].iter().any(|token| token.plural);
        (definite && singular && filter.qualities.iter().any(|quality| matches!(quality, Quality::Role(_))))
            .then_some(filter)
    }

    /// A word for cards that are already known.
    fn pronoun(&mut self) -> Option<Referent> {
        let start = self.at;
        if self.eat("this unit|asset|ship|card") {
            let movable =
                self.tokens[..start].last().is_some_and(|verb| matches!(verb.stem.as_str(), "infiltrate" | "return"));
            if movable {
                self.eat("from your command? hand|discard pile?");
                self.context.it = Some(Referent::This);
                return Some(Referent::This);
            }
            return self.this(start);
        }
        if self.context.several && self.sees(|p| p.need("them|those")) {
            return self.refuse(start, "say what happens to each of the cards in turn");
        }
        if self.eat("it|them") || self.context.they.is_none() && self.eat("they") {
            let survivor = self.context.pair.is_some_and(|pair| pair.other_is_gone).then_some(true);
            return self.one_of_pair(survivor.or(self.is_helped(start))).or_else(|| self.it(start));
        }
        let done = [("destroyed", Change::Destroy), ("discarded", Change::Discard), ("locked", Change::Lock)];
        let changed =
            self.attempt(|p| p.eat("the").then(|| p.pick(&done))?.filter(|_| p.eat("unit|asset|ship|card 's")));
        if changed.is_some() && self.context.has_that && !self.context.in_static {
            self.at -= 1;
            self.context.done_to_that = changed;
            return Some(Referent::That);
        }
        self.at = start;
        let target_is_known = self.context.has_that && self.eat("the target unit|card?");
        if !target_is_known {
            self.need("that|those|the chosen? enemy? unit|asset|ship|card")?;
        }
        let enemy = self.tokens[start..self.at].iter().any(|token| token.stem == "enemy");
        let yours =
            if enemy || self.context.pair.is_some_and(|it| it.has_this) { Some(false) } else { self.is_helped(start) };
        self.one_of_pair(yours).or_else(|| if self.context.has_that { Some(Referent::That) } else { self.it(start) })
    }

    /// Whether the words around the pronoun at `start` do its card good or harm, if they do either.
    fn is_helped(&self, start: usize) -> Option<bool> {
        let word = |at: usize| self.tokens.get(at).map_or("", |token| token.stem.as_str());
        match (word(start.wrapping_sub(1)), word(self.at), word(self.at + 1)) {
            ("destroy" | "lock", ..) | (_, "get", "-") | (_, "lose" | "take", _) | (_, "is", "destroyed") => {
                Some(false)
            }
            ("rally" | "charge" | "infiltrate", ..) | (_, "get" | "gain" | "rally" | "charge", _) => Some(true),
            ("to", ..) if word(start.wrapping_sub(2)) == "damage" => Some(false),
            ("return", "to", "your") => Some(true),
            (_, "cannot", next) => Some(next == "be"),
            _ => None,
        }
    }

    /// Your card of the two in an event, or the other one.
    fn one_of_pair(&mut self, yours: Option<bool>) -> Option<Referent> {
        let pair = self.context.pair?;
        if pair.has_this {
            return yours.map(|yours| if yours { Referent::This } else { Referent::That });
        }
        let is_object = yours.is_some_and(|yours| yours != pair.subject_is_yours);
        self.context.causes_named[usize::from(is_object)] = true;
        Some(Referent::That)
    }

    fn during_attack(&mut self, start: usize) -> Option<()> {
        if self.context.automatic { self.refuse(start, "no attack is under way at that time") } else { Some(()) }
    }

    pub(super) fn it(&mut self, start: usize) -> Option<Referent> {
        self.context.it.or_else(|| self.refuse(start, "no card has been mentioned that this could mean"))
    }

    /// The card that has the ability, where there is such a card in play.
    pub(super) fn this(&mut self, start: usize) -> Option<Referent> {
        if self.on_sector {
            return self.refuse(start, "a sector is not a unit; say which units are meant");
        }
        if self.place == Place::Command && self.context.it != Some(Referent::This) {
            return self.refuse(start, "a command line is played from the hand, so say which card in play is meant");
        }
        self.context.it = Some(Referent::This);
        Some(Referent::This)
    }

    /// One card that a condition or an amount looks at.
    pub(super) fn referent(&mut self) -> Option<Referent> {
        self.attempt(Self::pronoun).or_else(|| {
            let start = self.at;
            let combatant = self.pick(&[
                ("the attacking unit|card", Referent::Attacker),
                ("the attacker", Referent::Attacker),
                ("the defending|target unit|card", Referent::Defender),
                ("the defender|target", Referent::Defender),
            ])?;
            self.during_attack(start).map(|()| combatant)
        })
    }
}

pub(super) fn filter_of(target: &mut Target) -> Option<&mut Filter> {
    match target {
        Target::All(filter) | Target::Chosen(Choice { filter, .. }) => Some(filter),
        Target::Known(_) => None,
    }
}
