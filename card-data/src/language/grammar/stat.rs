//! Parses sentences about a stat of some cards: "Reduce any unit's armor to 1", "Swap its firepower and assault".

use super::{target::Defaults, *};

/// Some cards, and what they are given.
pub(super) type Granted = Option<(Target, Vec<Grant>)>;

#[derive(Clone, Copy, PartialEq)]
enum Adjustment {
    Increase,
    Reduce,
    Set,
    Replace,
    Double,
    Halve,
}

fn stat_of(target: &Target, stat: Stat) -> Amount {
    Amount::of(Quantity::Stat(target.referent(), stat))
}

impl Cursor<'_, '_> {
    /// Grants whose sentence does not start with the cards that get them.
    pub(super) fn inverted_grants(&mut self) -> Granted {
        self.first(&[
            Self::stat_order,
            Self::addition,
            Self::swap,
            Self::stat_as_subject,
            Self::ban_sentence,
            Self::block_permission,
        ])
    }

    /// Reads words such as `Reduce an enemy unit's armor by 2`, `Double the speed of any unit`.
    fn stat_order(&mut self) -> Granted {
        require(!self.context.in_static || self.context.after_while)?;
        let adjustment = self.pick(&[
            ("increase|raise", Adjustment::Increase),
            ("reduce|decrease|lower", Adjustment::Reduce),
            ("set|change", Adjustment::Set),
            ("replace", Adjustment::Replace),
            ("double", Adjustment::Double),
            ("halve", Adjustment::Halve),
        ])?;
        let (target, stats) = self.stats_of_target()?;
        let grants = self.for_cards(&target, |p| p.adjusted(adjustment, &stats))?;
        Some((target, grants))
    }

    /// Reads words such as `Add this unit's speed to its armor`.
    fn addition(&mut self) -> Granted {
        require(!self.context.in_static)?;
        let subtracts = self.pick(&[("add", false), ("subtract", true)])?;
        let amount = self.after("+?", Self::value)?;
        let (target, stats) = self.after(if subtracts { "from" } else { "to" }, Self::stats_of_target)?;
        require(amount.of != Quantity::D6 || stats.len() == 1)?;
        let amount = self.for_cards(&target, |p| p.scaled(amount))?;
        let amount = if subtracts { amount.negated() } else { amount };
        let minimum = self.minimum(&amount);
        let bonus = |stat| Grant::Bonus {
            stat,
            amount: amount.clone(),
            versus: None,
            minimum,
        };
        Some((target, stats.into_iter().map(bonus).collect()))
    }

    /// Reads words such as `That unit's firepower is reduced to 0`.
    fn stat_as_subject(&mut self) -> Granted {
        let mut ahead = self.tokens[self.at..].iter().take_while(|token| token.stem != ".");
        require(ahead.any(|token| matches!(token.stem.as_str(), "is" | "become" | "equal")))?;
        let (target, stats) = self.stats_of_target()?;
        let grants = self.for_cards(&target, |p| {
            if let Some(adjustment) = p.after("is", Self::adjusted_how) {
                return p.adjusted(adjustment, &stats);
            }
            p.need_any(&["become|is equal to", "become|is|equal"])?;
            p.set_to(&stats, false)
        })?;
        Some((target, grants))
    }

    /// Reads words such as `their speed reduced to 1`, which follows "have".
    pub(super) fn stats_adjusted(&mut self) -> Option<Vec<Grant>> {
        let stats = self.after("its|their", Self::stats)?;
        let adjustment = self.adjusted_how()?;
        self.adjusted(adjustment, &stats)
    }

    fn adjusted_how(&mut self) -> Option<Adjustment> {
        self.pick(&[
            ("increased|raised", Adjustment::Increase),
            ("reduced|decreased|lowered", Adjustment::Reduce),
            ("set|changed", Adjustment::Set),
            ("replaced", Adjustment::Replace),
            ("doubled", Adjustment::Double),
            ("halved", Adjustment::Halve),
        ])
    }

    /// Reads what follows the stats: `by 2`, `to 1`, `with its speed`.
    fn adjusted(&mut self, adjustment: Adjustment, stats: &[Stat]) -> Option<Vec<Grant>> {
        if adjustment == Adjustment::Reduce && self.eat("by half") {
            return self.adjusted(Adjustment::Halve, stats);
        }
        let receiver = Target::Known(self.context.receiver?);
        let each = |grant: &dyn Fn(Stat) -> Grant| Some(stats.iter().copied().map(grant).collect());
        match adjustment {
            Adjustment::Double => {
                let versus = self.versus();
                each(&|stat| Grant::Bonus {
                    stat,
                    amount: stat_of(&receiver, stat),
                    versus: versus.clone(),
                    minimum: None,
                })
            }
            Adjustment::Halve => {
                let rounded_up = self.rounding();
                each(&|stat| {
                    let half = Quantity::Half {
                        of: Box::new(stat_of(&receiver, stat)),
                        rounded_up,
                    };
                    Grant::Set {
                        stat,
                        amount: Amount::of(half),
                        only_lowers: true,
                    }
                })
            }
            Adjustment::Replace => {
                self.need("with|by")?;
                if let [stat] = *stats
                    && let Some(other) = self.after("that of", |p| p.one_card(Defaults::in_play(Who::You)))
                {
                    let amount = Amount::of(Quantity::Stat(other, stat));
                    return Some(vec![Grant::Set {
                        stat,
                        amount,
                        only_lowers: false,
                    }]);
                }
                self.set_to(stats, false)
            }
            Adjustment::Increase if self.eat("to") => {
                let least = self.value_without_roll()?;
                each(&|stat| {
                    let greater = Quantity::Greater(Box::new([stat_of(&receiver, stat), least.clone()]));
                    Grant::Set {
                        stat,
                        amount: Amount::of(greater),
                        only_lowers: false,
                    }
                })
            }
            _ if self.eat("to") => self.set_to(stats, adjustment == Adjustment::Reduce),
            Adjustment::Set => None,
            Adjustment::Increase | Adjustment::Reduce => {
                let amount = self.after("by", Self::value)?;
                let amount = self.scaled(amount)?;
                require(amount.of != Quantity::D6 || stats.len() == 1)?;
                let amount = if adjustment == Adjustment::Reduce {
                    amount.negated()
                } else {
                    amount
                };
                let minimum = self.minimum(&amount);
                each(&|stat| Grant::Bonus {
                    stat,
                    amount: amount.clone(),
                    versus: None,
                    minimum,
                })
            }
        }
    }

    pub(super) fn set_to(&mut self, stats: &[Stat], only_lowers: bool) -> Option<Vec<Grant>> {
        let amount = self.value()?;
        require(amount.of != Quantity::D6 || stats.len() == 1)?;
        Some(
            stats
                .iter()
                .map(|&stat| Grant::Set {
                    stat,
                    amount: amount.clone(),
                    only_lowers,
                })
                .collect(),
        )
    }

    /// Reads words such as `Swap any unit's firepower and assault`.
    fn swap(&mut self) -> Granted {
        let (target, mut stats) = self.after("swap|switch|exchange", Self::stats_of_target)?;
        stats.extend(self.after("with|for|and its|their?", Self::boostable_stat));
        let [one, other] = stats[..] else { return None };
        let set = |stat, from| Grant::Set {
            stat,
            amount: stat_of(&target, from),
            only_lowers: false,
        };
        let grants = vec![set(one, other), set(other, one)];
        Some((target, grants))
    }

    pub(super) fn stats(&mut self) -> Option<Vec<Stat>> {
        self.separated(&[",? and", ","], |p| {
            let stat = p.boostable_stat()?;
            require(
                stat != Stat::Assault
                    || !p.next_is("with|unit")
                    || p.next_is("with its|their|that firepower|speed|armor|of"),
            )?;
            Some(stat)
        })
    }

    fn stats_of_target(&mut self) -> Option<(Target, Vec<Stat>)> {
        self.first(&[
            |p| {
                let stats = p.after("the", Self::stats)?;
                Some((p.after("of", Self::target)?, stats))
            },
            |p| {
                let target = p.target()?;
                require(p.eat("'s") || p.tokens[p.at - 1].plural)?;
                Some((target, p.stats()?))
            },
            |p| {
                let start = p.at;
                p.need("its|their")?;
                Some((Target::Known(p.it(start)?), p.stats()?))
            },
        ])
    }
}
