//! What follows "if" and "while".

use super::Cursor;
use crate::ability::tree::*;

impl Cursor<'_> {
    pub(super) fn condition(&mut self) -> Option<Condition> {
        let all = |p: &mut Self| p.separated(&["and"], Self::fact).map(|parts| joined(parts, Condition::All));
        self.separated(&["or"], all).map(|parts| joined(parts, Condition::Any))
    }

    fn fact(&mut self) -> Option<Condition> {
        self.expect("a condition, such as \"you have a ready unit\"", |p| {
            p.first(&[
                Self::about_roll,
                Self::about_value,
                Self::about_card,
                Self::about_player,
                Self::about_board,
                Self::about_moment,
            ])
        })
    }

    fn about_roll(&mut self) -> Option<Condition> {
        if self.eat("you roll|rolled") {
            self.rolled_by(Some(Who::You))?;
        } else {
            self.need("the die? roll|result is|was")?;
        }
        self.roll_range()
    }

    /// `its armor is 3 or less`.
    fn about_value(&mut self) -> Option<Condition> {
        let left = self.undiced_value().filter(|value| value.of != Quantity::Nothing)?;
        self.need("is")?;
        let negated = self.eat("not");
        let (comparison, right) = self.comparison()?;
        Some(Condition::Compare(left, comparison, right).negated_if(negated))
    }

    /// `this unit is charging`, `it has armor 3 or less`.
    fn about_card(&mut self) -> Option<Condition> {
        let referent = self.referent()?;
        if let Some(negated) = self.pick(&[("have", false), ("do not have", true)]) {
            return Some(Condition::Is(referent, Filter::having(self.possessions()?)).negated_if(negated));
        }
        self.need("is|was")?;
        if let Some(role) = self.pick(&[("being shot at?", Role::Shooting), ("being assaulted", Role::Assaulting)]) {
            let defends = Condition::Is(referent, Filter::having(Quality::Role(Role::Defending)));
            return Some(Condition::All(vec![defends, attacker_is(role)]));
        }
        let filter = self.first(&[
            |p| p.need("yours").map(|()| Filter::cards(Zone::Play, Some(Who::You))),
            |p| p.eat_any(&["a", "1 of"]).then(|| p.filter(Zone::Play))?,
            |p| p.description().map(Filter::having),
        ])?;
        Some(self.with_opponent(Condition::Is(referent, filter)))
    }

    /// Adds the "a vehicle" of "…attacking a vehicle" to a condition that has just been read.
    pub(super) fn with_opponent(&mut self, condition: Condition) -> Condition {
        let earlier = |back: usize| self.at.checked_sub(back).map_or("", |at| self.tokens[at].stem.as_str());
        let other = match (earlier(2), earlier(1)) {
            ("not" | "or", _) => return condition,
            (_, "attacking" | "shooting" | "assaulting") => Referent::Defender,
            (_, "blocking") => Referent::Attacker,
            ("being", _) if self.sees(|p| p.need("by")) => Referent::Attacker,
            _ => return condition,
        };
        let opponent = self.attempt(|p| {
            p.eat("at|by? a|any?");
            // In "While attacking, your units get…" without its comma, the cards are the next clause's subject.
            p.filter(Zone::Play).filter(|_| !p.sees(|p| p.need("get|gain|have|lose|cannot")))
        });
        match opponent {
            Some(filter) => Condition::All(vec![condition, Condition::Is(other, filter)]),
            None => condition,
        }
    }

    fn about_player(&mut self) -> Option<Condition> {
        let who = self.player()?;
        let negated = self.eat_any(&["do not", "is not"]);
        let role = self.pick(&[
            ("is? the attacker", who),
            ("is? the attacking player", who),
            ("is? the defender", who.other()),
            ("is? the defending player", who.other()),
        ]);
        let condition = if let Some(attacker) = role {
            Condition::Attacker(attacker)
        } else if self.eat("is? outnumbered") {
            let units =
                |owner| Amount::count(Filter { kinds: Kind::Unit.into(), ..Filter::cards(Zone::Play, Some(owner)) });
            Condition::Compare(units(who), Comparison::Less, units(who.other()))
        } else if self.eat("have|control|hold") {
            // "A ship and an asset": "or" binds more loosely, as it does between whole conditions.
            let all = |p: &mut Self| {
                p.separated(&["and"], |p| p.holdings(who).filter(|_| !p.sees(|p| p.need("is"))))
                    .map(|all| joined(all, Condition::All))
            };
            joined(self.separated(&["or"], all)?, Condition::Any)
        } else if who == Who::You && (self.eat("do") || negated && self.tokens[self.at - 2].stem == "do") {
            Condition::Did
        } else {
            return None;
        };
        Some(condition.negated_if(negated))
    }

    /// What follows "you have".
    fn holdings(&mut self, who: Who) -> Option<Condition> {
        let compared = self.attempt(|p| {
            let lead = p.attempt(|p| p.need("at? least?").and_then(|()| p.number()));
            let comparison = p.more_or_less()?;
            let start = p.at;
            let own = p.holding(who)?;
            p.at = start;
            let other = p.holding(who.other())?;
            p.need("than")?;
            p.player().filter(|&named| named != who)?;
            p.eat("do|have|control");
            let (larger, smaller) = if comparison == Comparison::More { (&own, &other) } else { (&other, &own) };
            Some(match lead {
                Some(plus) => {
                    Condition::Compare(larger.clone(), Comparison::AtLeast, Amount { plus, ..smaller.clone() })
                }
                None => Condition::Compare(own, comparison, other),
            })
        });
        compared.or_else(|| {
            let negated = self.eat("not");
            self.eat("taken|won");
            let (comparison, amount, other) = self.how_many_cards()?;
            let mut held = self.holding(who)?;
            if let (Quantity::Count(filter), true) = (&mut held.of, other) {
                filter.qualities.push(Quality::Other);
            }
            Some(Condition::Compare(held, comparison, amount).negated_if(negated))
        })
    }

    /// "Two units" is met by three as well, unless it says "exactly". The flag is set by "another".
    fn how_many_cards(&mut self) -> Option<(Comparison, Amount, bool)> {
        if self.eat("another") {
            return Some((Comparison::AtLeast, Amount::fixed(1), true));
        }
        let exact = self.sees(|p| p.need("exactly|no|0"));
        let (comparison, amount) = self.how_many()?;
        Some((if comparison == Comparison::Equal && !exact { Comparison::AtLeast } else { comparison }, amount, false))
    }

    fn holding(&mut self, who: Who) -> Option<Amount> {
        if let Some(filter) = self.attempt(|p| p.filter(Zone::Play)) {
            return Some(Amount::count(Filter { owner: Some(who), ..filter }));
        }
        let quantity = self.pick(&[("flag", Quantity::Flags(who)), ("sector", Quantity::SectorsTaken(who))])?;
        self.eat_any(&["at|in this sector", "here"]);
        Some(Amount::of(quantity))
    }

    /// `there are no enemy assets`, `an enemy unit is charging`, `your hand is empty`.
    fn about_board(&mut self) -> Option<Condition> {
        if let Some(owner) = self.attempt(|p| p.possessive().filter(|_| p.eat("command? hand is empty"))) {
            return Some(Condition::any_card(Filter::cards(Zone::Hand, Some(owner))).negated_if(true));
        }
        let there = self.eat("there is");
        let every = !there && self.eat("all of?");
        let (comparison, amount, other) =
            if every { (Comparison::Equal, Amount::fixed(0), false) } else { self.how_many_cards()? };
        self.eat("of");
        let mut filter = self.filter(Zone::Play)?;
        filter.qualities.extend(other.then_some(Quality::Other));
        if !there {
            self.need("is")?;
            if every || !self.eat_any(&["in play", "at|in this sector", "here"]) {
                let quality = self.description()?;
                filter.qualities.push(if every { quality.negated() } else { quality });
            }
        }
        Some(Condition::Compare(Amount::count(filter), comparison, amount))
    }

    /// `during an assault`, `it is turn 3 or later`.
    fn about_moment(&mut self) -> Option<Condition> {
        if self.eat_any(&["it is turn", "during|on turn"]) {
            let (comparison, turn) = self.comparison()?;
            return Some(Condition::Compare(Amount::of(Quantity::Turn), comparison, turn));
        }
        self.sees(|p| p.need("during")).then(|| self.during_attack_of_kind())?
    }

    /// `during an assault`, `in a shooting attack`.
    pub(super) fn during_attack_of_kind(&mut self) -> Option<Condition> {
        self.need("during|in a?")?;
        let role = self.pick(&[
            ("shooting|shot attack?", Role::Shooting),
            ("assault", Role::Assaulting),
            ("attack", Role::Attacking),
        ])?;
        Some(attacker_is(role))
    }
}

fn joined(mut parts: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

/// Holds even once the attacking unit has been destroyed.
fn attacker_is(role: Role) -> Condition {
    Condition::Is(Referent::Attacker, Filter::having(Quality::Role(role)))
}
