//! Parses the bonuses, keywords and abilities that cards are given.

use super::{amount::loss, context::Context, *};

pub(super) type Grants = Option<Vec<Grant>>;

impl Cursor<'_, '_> {
    /// Reads a grant with the rule `first`, and then any that "and" adds to it.
    pub(super) fn grants(&mut self, first: fn(&mut Self) -> Grants) -> Grants {
        let mut grants = self.expect("what the card gets, such as \"gets +1 armor\"", first)?;
        loop {
            let start = self.at;
            let joints = [",? and|but", ",", "/"];
            let Some(more) = joints.iter().find_map(|joint| self.after(joint, Self::further_grant)) else {
                break;
            };
            // In "+1 firepower and +1 armor for each enemy unit", both are multiplied.
            let has_verb = self.has_read(start, "get|gain|lose|but");
            if let Some(Grant::Bonus { amount: last, .. }) = more.last()
                && self.has_read(start, "each|every|per")
                && !has_verb
                && !self.has_read(start, "maximum|max")
            {
                multiply(&mut grants, &last.of);
            }
            grants.extend(more);
        }
        // In "+1 firepower and +1 assault vs. infantry", the "vs." holds for both.
        if let Some(Grant::Bonus { versus: Some(last), .. } | Grant::Gain { versus: Some(last), .. }) =
            grants.last().cloned()
        {
            for grant in &mut grants {
                if let Grant::Bonus { versus, .. } | Grant::Gain { versus, .. } = grant {
                    versus.get_or_insert_with(|| last.clone());
                }
            }
        }
        if let Some(Grant::Bonus {
            minimum: Some(last), ..
        }) = grants.last().cloned()
        {
            apply_minimum(&mut grants, last);
        }
        Some(grants)
    }

    pub(super) fn further_grant(&mut self) -> Grants {
        // "…and gain 1 flag" is the player's, not the card's.
        let is_order = !self.peek()?.plural && self.sees(|p| p.after("gain|lose", |p| p.before(Self::count, "flag")));
        require(!is_order || self.context.in_static)?;
        self.first(&[
            Self::predicate,
            |p| {
                require(p.next_is("+|-|\""))?;
                p.grant_object(false)
            },
            |p| {
                let keyword = p.known_keyword()?;
                require(!p.next_is("unit|card|get"))?;
                Some(vec![Grant::Gain {
                    keyword,
                    versus: p.versus(),
                }])
            },
        ])
    }

    /// A verb with its object: `gets +1 armor`, `loses counterattack`, `cannot block`.
    pub(super) fn predicate(&mut self) -> Grants {
        if let Some(grants) = self.first(&[Self::bans, Self::permission, Self::counts_as, Self::uses_other_stat]) {
            return Some(grants);
        }
        if self.eat_any(&["lose all? of? its|their? ability", "have no ability"]) {
            return Some(vec![Grant::LoseAbilities]);
        }
        if let Some(grants) = self.after("each|also? have", |p| p.first(&[Self::stats_adjusted, Self::stats_had])) {
            return Some(grants);
        }
        if let Some(flags) = self.after("is worth", |p| p.before(Self::number, "flag")) {
            return Some(vec![Grant::Set {
                stat: Stat::Flags,
                amount: Amount::fixed(flags),
                only_lowers: false,
            }]);
        }
        let lose = self.pick(&[("each|also? get|gain|have|receive", false), ("each|also? lose", true)])?;
        if lose && self.eat("all? of? its|their flag") {
            return Some(vec![Grant::Set {
                stat: Stat::Flags,
                amount: Amount::fixed(0),
                only_lowers: true,
            }]);
        }
        let is_choice = !self.context.in_static && self.eat("either");
        let grants = self.grant_object(lose)?;
        require(!is_choice || self.next_is(",? or"))?;
        Some(grants)
    }

    /// Reads words such as `counts as a vehicle`.
    fn counts_as(&mut self) -> Grants {
        self.need_any(&["also? count as a?", "is also|considered a?"])?;
        let keyword = self.before(Self::known_keyword, "unit?")?;
        Some(vec![Grant::Gain { keyword, versus: None }])
    }

    /// Reads words such as `uses its speed instead of its armor`.
    fn uses_other_stat(&mut self) -> Grants {
        let used = self.after("use its|their", Self::stat)?;
        self.need_any(&["instead of", "in place of", "as"])?;
        let stat = self.after("its|their?", Self::boostable_stat)?;
        let amount = Amount::of(Quantity::Stat(self.context.receiver?, used));
        Some(vec![Grant::Set {
            stat,
            amount,
            only_lowers: false,
        }])
    }

    /// Reads words such as `0 firepower`, `an armor of 5`, which follow "has".
    fn stats_had(&mut self) -> Grants {
        if let Some(stats) = self.after("a?", Self::stats) {
            self.eat_any(&["equal to", "of"]);
            return self.set_to(&stats, false);
        }
        let amount = if self.eat("no") {
            Amount::fixed(0)
        } else {
            self.count()?
        };
        let stat = self.boostable_stat()?;
        Some(vec![Grant::Set {
            stat,
            amount,
            only_lowers: false,
        }])
    }

    /// Reads words such as `+1 firepower and assault vs. vehicles`, a keyword, or an ability in quotes.
    pub(super) fn grant_object(&mut self, lose: bool) -> Grants {
        self.expect("a bonus, such as \"+1 armor\", or a keyword", |p| {
            if let Some(bonuses) = p.attempt(|p| p.bonus(lose)) {
                return Some(bonuses);
            }
            if !lose && let Some(ability) = p.attempt(Self::quoted_ability) {
                return Some(vec![Grant::Ability(Box::new(ability))]);
            }
            let keyword = p.granted_keyword()?;
            Some(vec![if lose {
                Grant::Lose(keyword)
            } else {
                Grant::Gain {
                    keyword,
                    versus: p.versus(),
                }
            }])
        })
    }

    /// An ability in quotes, read as if it were printed alone on a unit.
    fn quoted_ability(&mut self) -> Option<Timed> {
        self.need("the? following? ability? :? \"")?;
        require(!self.context.in_quote)?;
        let tokens = self.tokens;
        let end = self.at + tokens[self.at..].iter().position(|token| token.stem == "\"")?;
        let inner = Context {
            in_quote: true,
            notes: self.context.notes.clone(),
            ..Context::default()
        };
        let outer = std::mem::replace(&mut self.context, inner);
        self.tokens = &tokens[..end];
        self.place = Place::Ability;
        self.on_sector = false;
        let ability = self.timed();
        self.tokens = tokens;
        self.place = self.text_box.place;
        self.on_sector = self.text_box.on_sector;
        self.context = Context {
            notes: self.context.notes.clone(),
            ..outer
        };
        require(self.at == end)?;
        self.at += 1;
        ability
    }

    fn bonus(&mut self, lose: bool) -> Grants {
        let start = self.at;
        let equal_to = self.attempt(|p| {
            let stat = p.after("a? bonus|extra? to? its?", Self::boostable_stat)?;
            let is_penalty = p.eat("penalty");
            let amount = p.after("bonus? equal to", Self::value)?;
            Some((if is_penalty { amount.negated() } else { amount }, vec![stat]))
        });
        let (amount, stats) = match equal_to {
            Some(bonus) => bonus,
            None => {
                self.eat("a additional|extra");
                let amount = self.after("a?", Self::signed).or_else(|| self.count())?;
                let stats = self.after("extra|additional|more? bonus? to? its|their?", Self::stats)?;
                if self.next_is("each .|,|until") {
                    self.eat("each");
                }
                (self.scaled(amount)?, stats)
            }
        };
        if amount.of == Quantity::D6 && stats.len() > 1 {
            return self.refuse(start, "give each stat its own d6, or use X");
        }
        let amount = if lose { loss(amount) } else { amount };
        let minimum = self.minimum(&amount);
        let versus = self.versus();
        let minimum = minimum.or_else(|| self.minimum(&amount));
        let bonus = |stat| Grant::Bonus {
            stat,
            amount: amount.clone(),
            versus: versus.clone(),
            minimum,
        };
        Some(stats.into_iter().map(bonus).collect())
    }

    /// Reads words such as `to a minimum of 1`, after a penalty.
    pub(super) fn minimum(&mut self, amount: &Amount) -> Option<i32> {
        require(amount.is_negative())?;
        self.after(",? down? to|with a minimum of", Self::number)
            .or_else(|| self.after(",? but not below", Self::number))
            .or_else(|| self.after("( to? a? minimum of?", |p| p.before(Self::number, ")")))
    }

    /// Reads words such as `vs. vehicles`, `vs. shooting attacks`.
    pub(super) fn versus(&mut self) -> Option<Filter> {
        require(!self.next_is("vs this attack"))?;
        self.after("vs", Self::party_or_kind)
    }

    pub(super) fn duration(&mut self) -> Duration {
        self.stated_duration().unwrap_or(Duration::Action)
    }

    pub(super) fn stated_duration(&mut self) -> Option<Duration> {
        require(!self.context.in_static)?;
        self.pick(&[
            ("until the? end of the|this? ba|attack|action", Duration::Action),
            ("for the rest|remainder of the|this ba|attack|action", Duration::Action),
            ("for|during|in|vs? this ba|attack|action", Duration::Action),
            ("until the? end of the|this? battle|turn", Duration::Battle),
            ("for the rest|remainder of the|this battle|turn", Duration::Battle),
            ("for|during? this battle|turn", Duration::Battle),
        ])
    }
}

/// Gives each penalty the minimum that ends the sentence.
fn apply_minimum(grants: &mut [Grant], last: i32) {
    for grant in grants {
        if let Grant::Bonus { amount, minimum, .. } = grant
            && amount.is_negative()
        {
            minimum.get_or_insert(last);
        }
    }
}

/// Multiplies each bonus that is a plain number.
fn multiply(grants: &mut [Grant], by: &Quantity) {
    for grant in grants {
        if let Grant::Bonus { amount, .. } = grant
            && amount.of == Quantity::Nothing
        {
            *amount = Amount {
                times: amount.plus,
                of: by.clone(),
                plus: 0,
            };
        }
    }
}
