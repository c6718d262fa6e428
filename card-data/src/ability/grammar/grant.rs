//! Bonuses, keywords and bans that cards are given, and the static abilities made of them.

use super::{Cursor, amount::loss};
use crate::ability::tree::*;
use enumset::EnumSet;

type Grants = Option<Vec<Grant>>;

impl Cursor<'_> {
    pub(super) fn static_ability(&mut self) -> Option<Static> {
        const WHILE: [&str; 2] = ["while|if|when", "as long as"];
        let start = self.at;
        self.context.in_static = true;
        let leading = self.attempt(|p| {
            let condition = if p.eat_any(&WHILE) { p.static_condition()? } else { return None };
            p.eat(",");
            Some(condition)
        });
        let (subject, grants) = if self.sees(|p| p.need("+|-|cannot")) {
            self.this(start)?;
            (None, self.grants(Self::further_grant)?)
        } else {
            let subject = match self.target()? {
                Target::Known(Referent::This) => None,
                Target::All(filter) if filter.zone == Zone::Play => Some(filter),
                _ => return self.refuse(start, "an ability that makes a choice needs a timing, such as \"T:\""),
            };
            (subject, self.grants(Self::predicate)?)
        };
        let trailing = self.attempt(|p| {
            let unless = p.eat("unless");
            let introduced = unless || p.eat_any(&WHILE) || p.sees(|p| p.need("during"));
            introduced.then(|| p.static_condition())?.map(|condition| condition.negated_if(unless))
        });
        let x = self.attempt(|p| p.eat_any(&[",? where", "."]).then(|| p.x_definition())?);
        self.full_stop()?;
        if self.sees(|p| p.need("only|not playable|usable")) {
            return self.refuse(start, "an ability that is played needs a timing, such as \"T:\"");
        }
        if self.context.uses_x && x.is_none() {
            return self.refuse(start, "a static ability must say what X is");
        }
        let condition = match (leading, trailing) {
            (Some(leading), Some(trailing)) => Some(Condition::All(vec![leading, trailing])),
            (leading, trailing) => leading.or(trailing),
        };
        Some(Static { subject, grants, condition, x })
    }

    /// Any condition, or a bare state of the card affected: "while charging".
    fn static_condition(&mut self) -> Option<Condition> {
        self.first(&[Self::condition, |p| {
            let role = Condition::Is(Referent::That, Filter::having(p.bare_state()?));
            Some(p.with_opponent(role))
        }])
    }

    /// `charging`, `not attacking or blocking`.
    pub(super) fn bare_state(&mut self) -> Option<Quality> {
        let negated = self.eat("not");
        let states = Quality::Any(self.separated(&["or"], Self::state)?);
        Some(if negated { states.negated() } else { states })
    }

    /// `first`, and whatever "and" adds to it.
    pub(super) fn grants(&mut self, first: fn(&mut Self) -> Grants) -> Grants {
        let mut grants = self.expect("what the card gets, such as \"gets +1 armor\"", first)?;
        while let Some(more) = self.attempt(|p| p.eat_any(&[",? and|but", ",", "/"]).then(|| p.further_grant())?) {
            grants.extend(more);
        }
        // In "+1 firepower and +1 assault vs. infantry", the "vs." holds for both.
        if let Some(Grant::Bonus { versus: Some(last), .. }) = grants.last().cloned() {
            let bonuses = grants.iter_mut().filter_map(|grant| match grant {
                Grant::Bonus { versus, .. } => Some(versus),
                _ => None,
            });
            bonuses.for_each(|versus| _ = versus.get_or_insert_with(|| last.clone()));
        }
        Some(grants)
    }

    pub(super) fn further_grant(&mut self) -> Grants {
        // "…and gain 1 flag" is the player's, not the card's.
        if self.sees(|p| {
            p.need("gain|lose")
                .filter(|()| !p.tokens[p.at - 1].plural)
                .and_then(|()| p.count())
                .and_then(|_| p.need("flag"))
        }) {
            return None;
        }
        self.first(&[
            Self::predicate,
            |p| p.sees(|p| p.need("+|-")).then(|| p.grant_object(false))?,
            |p| p.known_keyword().map(|keyword| vec![Grant::Gain(keyword)]),
        ])
    }

    /// A verb with its object: `gets +1 armor`, `loses counterattack`, `cannot block`.
    pub(super) fn predicate(&mut self) -> Grants {
        if self.eat("cannot") {
            return Some(vec![Grant::Forbid(self.bans()?)]);
        }
        let start = self.at;
        let is_set = self.sees(|p| p.need("each|also? have").and_then(|()| p.count()).and_then(|_| p.boostable_stat()))
            || self.sees(|p| p.need("each|also? have a? firepower|assault|speed|armor|flag equal"));
        if is_set {
            return self.refuse(start, "a stat cannot be set to a number; write a bonus, as in \"gets +1 armor\"");
        }
        let lose = self.pick(&[("each|also? get|gain|have|receive", false), ("each|also? lose", true)])?;
        self.grant_object(lose)
    }

    fn bans(&mut self) -> Option<EnumSet<Ban>> {
        let bans = self.separated(&[",? or|and", ","], |p| {
            p.pick(&[
                ("shoot", Ban::Shoot.into()),
                ("assault", Ban::Assault.into()),
                ("attack", Ban::Shoot | Ban::Assault),
                ("charge", Ban::Charge.into()),
                ("block", Ban::Block.into()),
                ("be? blocked", Ban::BeBlocked.into()),
                ("be? shot at?", Ban::BeShot.into()),
                ("be? assaulted", Ban::BeAssaulted.into()),
                ("be? attacked", Ban::BeShot | Ban::BeAssaulted),
            ])
        })?;
        Some(bans.into_iter().collect())
    }

    /// `+1 firepower and assault vs. vehicles`, or a keyword.
    pub(super) fn grant_object(&mut self, lose: bool) -> Grants {
        self.expect("a bonus, such as \"+1 armor\", or a keyword", |p| {
            p.attempt(|p| p.bonus(lose)).or_else(|| {
                let keyword = p.granted_keyword()?;
                Some(vec![if lose { Grant::Lose(keyword) } else { Grant::Gain(keyword) }])
            })
        })
    }

    fn bonus(&mut self, lose: bool) -> Grants {
        let start = self.at;
        let equal_to = self.attempt(|p| {
            p.eat("a? bonus|extra to? its?");
            let stat = p.boostable_stat()?;
            p.need("equal to").and_then(|()| p.value()).map(|amount| (amount, vec![stat]))
        });
        let (amount, stats) = match equal_to {
            Some(bonus) => bonus,
            None => {
                self.eat("a additional|extra");
                let amount = self.first(&[|p| p.need("a?").and_then(|()| p.signed()), Self::count])?;
                self.eat("extra|additional|more? bonus? to? its|their?");
                let stats = self.separated(&[",? and", ","], Self::boostable_stat)?;
                (self.scaled(amount)?, stats)
            }
        };
        if amount.of == Quantity::D6 && stats.len() > 1 {
            return self.refuse(start, "give each stat its own d6, or use X");
        }
        let amount = if lose { loss(amount) } else { amount };
        let versus =
            if !self.sees(|p| p.need("vs this attack")) && self.eat("vs") { Some(self.opponents()?) } else { None };
        Some(
            stats
                .into_iter()
                .map(|stat| Grant::Bonus { stat, amount: amount.clone(), versus: versus.clone() })
                .collect(),
        )
    }

    /// What follows "vs.": a kind of card, or a kind of attack.
    fn opponents(&mut self) -> Option<Filter> {
        if let Some(filter) = self.attempt(|p| p.need("a|any|all?").and_then(|()| p.filter(Zone::Play))) {
            return Some(filter);
        }
        let role = self.pick(&[("shooting|shot attack?", Role::Shooting), ("assault", Role::Assaulting)])?;
        Some(Filter::having(Quality::Role(role)))
    }

    pub(super) fn duration(&mut self) -> Duration {
        const BATTLE: [&str; 3] = [
            "until the? end of the|this? battle|turn",
            "for the rest|remainder of the|this battle|turn",
            "for|during? this battle|turn",
        ];
        const ACTION: [&str; 4] = [
            "until the? end of the|this? ba|attack|action",
            "until the? end of the|this? battle action",
            "for|during|vs? this ba|attack|action",
            "for|during? this battle action",
        ];
        if !self.context.in_static && !self.eat_any(&ACTION) && self.eat_any(&BATTLE) {
            Duration::Battle
        } else {
            Duration::Action
        }
    }
}
