//! Parses rules that bind a player: bonuses to all rolls, bans on playing or drawing, and taxes (extra costs).

use super::*;
use enumset::EnumSet;

impl Cursor<'_, '_> {
    /// A rule that a played ability lays down for a time.
    pub(super) fn imposed_rule(&mut self) -> Effects {
        let rule = self.rule()?;
        let lasts = self.stated_duration();
        let bans_events =
            matches!(&rule.demand, Demand::Forbid(Activity::Play { kinds, .. }) if *kinds == AbilityKind::Event);
        let usual = if bans_events {
            Duration::Battle
        } else {
            Duration::Action
        };
        Some(vec![Effect::Impose(rule, lasts.unwrap_or(usual))])
    }

    pub(super) fn rule(&mut self) -> Option<Rule> {
        self.first(&[
            Self::standing_roll_bonus,
            Self::rolls_from_other_deck,
            Self::events_do_not_resolve,
            Self::cannot_be_played,
            Self::cannot_infiltrate,
            Self::tax,
            Self::player_ban,
        ])
    }

    /// Whom a rule binds. `None` is both players.
    fn bound_player(&mut self) -> Option<Option<Who>> {
        if self.eat("each|both|all|a|any? player") {
            Some(None)
        } else {
            self.player().map(Some)
        }
    }

    /// Reads words such as `All of your enemy's rolls get -1`, `You get +1 to all your tests`.
    fn standing_roll_bonus(&mut self) -> Option<Rule> {
        let rolls = |p: &mut Self| {
            let all = p.eat("all|every|each of?");
            let rolls = p.rolls()?;
            let is_general = all || p.tokens[p.at - 1].plural || p.word_before(1) == "make";
            require(is_general && rolls.passing.is_none())?;
            Some(rolls)
        };
        let (rolls, amount) = match self.attempt(rolls) {
            Some(rolls) => (rolls, self.after("get|gain", Self::signed)?),
            None => {
                let player = self.before(Self::player, "get");
                let amount = match self.pick(&[("add +?", false), ("subtract", true)]) {
                    Some(true) => self.count()?.negated(),
                    Some(false) => self.count()?,
                    None => self.signed()?,
                };
                let rolls = self.after("to|on|from", rolls)?;
                (
                    RollFilter {
                        roller: rolls.roller.or(player),
                        ..rolls
                    },
                    amount,
                )
            }
        };
        require(amount.of != Quantity::D6)?;
        Some(Rule {
            player: rolls.roller,
            demand: Demand::RollBonus {
                test: rolls.test,
                amount: self.scaled(amount)?,
            },
        })
    }

    /// Reads words such as `You make all of your rolls from your enemy's deck`.
    fn rolls_from_other_deck(&mut self) -> Option<Rule> {
        let who = self.player()?;
        self.need_any(&["make all? of? your|their? roll from", "roll from"])?;
        require(self.before(Self::possessive, "deck")? != who)?;
        Some(Rule {
            player: Some(who),
            demand: Demand::RollFromOtherDeck,
        })
    }

    fn events_do_not_resolve(&mut self) -> Option<Rule> {
        let player = self
            .attempt(Self::possessive)
            .or_else(|| self.pick(&[("enemy", Who::Enemy)]));
        self.need_any(&[
            "event do not resolve",
            "event cannot resolve",
            "event have no effect",
            "no event resolve",
        ])?;
        self.eat("at the end of this|the battle");
        Some(Rule {
            player,
            demand: Demand::Forbid(Activity::Play {
                kinds: AbilityKind::Event.into(),
                from: None,
            }),
        })
    }

    /// Reads words such as `No more tactics can be played`, `Modifiers cannot be played`.
    fn cannot_be_played(&mut self) -> Option<Rule> {
        let none = self.eat("no more|further|other?");
        let activity = self.plays()?;
        self.need(if none {
            "may|can be played|used"
        } else {
            "cannot be played|used"
        })?;
        let player = self.after("by", Self::player);
        Some(Rule {
            player,
            demand: Demand::Forbid(activity),
        })
    }

    /// Reads words such as `Enemy vehicles cannot infiltrate`, `No units may be infiltrated`.
    fn cannot_infiltrate(&mut self) -> Option<Rule> {
        let none = self.eat("no");
        require(!self.next_is("this|a|any|1"))?;
        let filter = self.party_or_kind()?;
        self.need(if none { "may|can" } else { "cannot" })?;
        self.need_any(&["infiltrate", "be infiltrated"])?;
        self.eat("to|at|into this sector");
        Some(Rule {
            player: filter.owner,
            demand: Demand::Forbid(Activity::Infiltrate(filter)),
        })
    }

    /// Reads words such as `Your enemy cannot play tactics`, `No player may draw cards`.
    fn player_ban(&mut self) -> Option<Rule> {
        let player = if self.eat("no|neither player may|can") {
            None
        } else {
            self.before(Self::bound_player, "cannot")?
        };
        let activity = self.activity()?;
        require(!matches!(
            activity,
            Activity::Charge(_) | Activity::Shoot(_) | Activity::Assault(_)
        ))?;
        require(!self.sees(|p| p.after("unless", Self::payer)))?;
        Some(Rule {
            player,
            demand: Demand::Forbid(activity),
        })
    }

    fn payer(&mut self) -> Option<()> {
        self.need("you|they discard|destroy|lock|lose|first")
    }

    /// Reads words such as `Your enemy must discard a card to charge a unit`, `You cannot assault unless you discard a
    /// card`.
    fn tax(&mut self) -> Option<Rule> {
        let start = self.at;
        let player = self.bound_player()?;
        let activities = |p: &mut Self| Some(p.separated(&[",? or to?", ","], Self::taxed)?.concat());
        let (payment, activities) = if self.eat("must first?") {
            (self.tax_payment()?, self.after("in? order? to", activities)?)
        } else {
            let activities = self.after("cannot", activities)?;
            self.need(if player == Some(Who::You) {
                "unless you first?"
            } else {
                "unless they first?"
            })?;
            (self.tax_payment()?, activities)
        };
        let taxable = AbilityKind::BattleAction | AbilityKind::Tactic;
        let is_untaxable = |activity: &Activity| match activity {
            Activity::Play { kinds, .. } => !kinds.is_subset(taxable),
            Activity::Draw | Activity::Withdraw => true,
            _ => false,
        };
        if activities.iter().any(is_untaxable) {
            return self.refuse(
                start,
                "only battle actions, tactics and infiltrating can be made to cost more",
            );
        }
        Some(Rule {
            player,
            demand: Demand::Tax { activities, payment },
        })
    }

    /// Reads the payment of a tax. Within it, "you" is whoever pays.
    fn tax_payment(&mut self) -> Effects {
        let payer = context::Context {
            they: Some(Who::You),
            notes: self.context.notes.clone(),
            ..Default::default()
        };
        let outer = std::mem::replace(&mut self.context, payer);
        let start = self.at;
        let effects = self.player_effect(Who::You, true)?;
        let payment = self.as_payment(effects, start)?;
        require(!self.context.uses_x)?;
        self.context = context::Context {
            notes: self.context.notes.clone(),
            ..outer
        };
        Some(payment)
    }

    fn taxed(&mut self) -> Option<Vec<Activity>> {
        if !self.eat("attack") {
            return self.activity().map(|activity| vec![activity]);
        }
        let party = self.acting_party()?;
        Some(vec![Activity::Shoot(party.clone()), Activity::Assault(party)])
    }

    fn activity(&mut self) -> Option<Activity> {
        if self.eat("play|use") {
            self.eat("a|any? more?");
            return self.plays();
        }
        if self.eat("draw a|any? more? command? card?") {
            return Some(Activity::Draw);
        }
        if self.eat("modify any? roll") {
            return Some(Activity::Play {
                kinds: AbilityKind::Modifier.into(),
                from: None,
            });
        }
        if self.eat("withdraw") {
            return Some(Activity::Withdraw);
        }
        if self.eat("infiltrate a|any?") {
            let start = self.at;
            let mut filter = self
                .attempt(|p| p.filter(Zone::Play))
                .unwrap_or(Filter::cards(Zone::Play, None));
            if filter.zone == Zone::Play && !self.has_read(start, "unit|asset") && filter.qualities.is_empty() {
                filter.kinds = EnumSet::all();
            }
            return Some(Activity::Infiltrate(filter));
        }
        if self.eat("charge") {
            return self
                .attempt(Self::described_party)
                .or_else(|| self.acting_party())
                .map(Activity::Charge);
        }
        let shoots = self.pick(&[("shoot", true), ("assault", false)])?;
        let party = self.acting_party()?;
        Some(if shoots {
            Activity::Shoot(party)
        } else {
            Activity::Assault(party)
        })
    }

    /// Reads words such as `with a vehicle`, or any unit if nothing is said.
    fn acting_party(&mut self) -> Option<Party> {
        if self.eat("with") {
            return self.described_party();
        }
        Some(Party::Any(Filter {
            kinds: Kind::Unit.into(),
            ..Filter::cards(Zone::Play, None)
        }))
    }

    fn described_party(&mut self) -> Option<Party> {
        self.attempt(Self::party)
            .map(|named| named.party)
            .or_else(|| self.party_or_kind().map(Party::Any))
    }

    /// Reads words such as `tactics`, `"M" cards or abilities`, `BA card from their hand`, `command cards`.
    fn plays(&mut self) -> Option<Activity> {
        let kinds = self.attempt(Self::ability_kinds);
        let start = self.at;
        let from = self.ability_source();
        require(kinds.is_some() || self.at > start)?;
        // "A BA" alone is any battle action, which no rule can ban or tax.
        require(self.at > start || kinds.is_none_or(|kinds| !kinds.contains(AbilityKind::BattleAction)))?;
        let optional = AbilityKind::BattleAction | AbilityKind::Tactic | AbilityKind::Reaction | AbilityKind::Modifier;
        Some(Activity::Play {
            kinds: kinds.unwrap_or(optional),
            from,
        })
    }

    pub(super) fn ability_kinds(&mut self) -> Option<EnumSet<AbilityKind>> {
        let kinds = self.separated(&[",? or|and a?", ","], |p| {
            p.pick(&[
                ("\"? ba \"?", AbilityKind::BattleAction),
                ("\"? tactic|t \"?", AbilityKind::Tactic),
                ("\"? reaction|r \"?", AbilityKind::Reaction),
                ("\"? modifier|m \"?", AbilityKind::Modifier),
                ("special assault", AbilityKind::SpecialAssault),
                ("\" a \"", AbilityKind::SpecialAssault),
                ("\"? event|e \"?", AbilityKind::Event),
            ])
        })?;
        Some(kinds.into_iter().collect())
    }

    /// Which text box the words after a kind of ability limit it to, if they do.
    pub(super) fn ability_source(&mut self) -> Option<Place> {
        if self.eat_any(&["command? card or|and ability", "ability or|and command? card"]) {
            return None;
        }
        if self.eat("ability") {
            self.eat("on|of a? card in play");
            return Some(Place::Ability);
        }
        let is_card = self.eat("command? card");
        let from_hand = self.eat("from your|their? command? hand");
        require(is_card || from_hand)?;
        Some(Place::Command)
    }
}
