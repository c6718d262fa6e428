//! Parses who does something: you, your enemy, each player, or a player who depends on the state of the game.

use super::*;

/// The subject of a clause.
#[derive(Clone)]
pub(super) enum Subject {
    One(Who),
    Both,
    /// You if `yours` holds. Otherwise your enemy, provided that `enemy_condition` holds too.
    Depends {
        yours: Condition,
        enemy_condition: Option<Condition>,
    },
}

impl Cursor<'_, '_> {
    /// An order to you, or what a named player does.
    pub(super) fn player_action(&mut self) -> Effects {
        if let Some(rolls) = self.attempt(Self::owners_roll) {
            return Some(rolls);
        }
        let forced = self.after("force|make", |p| p.before(Self::subject, "to?"));
        let bare = forced.is_some() || self.next_is("both|all|they") || self.next_is("you and");
        match forced.or_else(|| self.attempt(Self::subject)) {
            Some(Subject::One(Who::You)) if self.next_is("must") => self.player_effects(&[Who::You], true, false),
            // "Discards" is somebody else's verb.
            None | Some(Subject::One(Who::You)) if self.peek()?.plural => None,
            None | Some(Subject::One(Who::You)) => self.player_effect(Who::You, false),
            Some(subject) => self.for_subject(subject, |p, players| p.player_effects(players, bare, true)),
        }
    }

    /// Reads a clause for its subject. If the state of the game decides who that is, the clause is read once for each
    /// player.
    pub(super) fn for_subject(&mut self, subject: Subject, clause: impl Fn(&mut Self, &[Who]) -> Effects) -> Effects {
        // Both players resolve a sector's events and set-up abilities, so each does their own part.
        let own_part = self.on_sector && self.context.automatic;
        match subject {
            Subject::One(who) => clause(self, &[who]),
            Subject::Both if own_part => clause(self, &[Who::You]),
            Subject::Both => clause(self, &[Who::You, Who::Enemy]),
            Subject::Depends { yours, enemy_condition } => {
                let start = self.at;
                let before = self.context.mentions.clone();
                let they = self.context.they;
                let then = clause(self, &[Who::You])?;
                self.at = start;
                let mut otherwise = self.option(&before, |p| clause(p, &[Who::Enemy]))?;
                self.context.they = they;
                if own_part {
                    otherwise.clear();
                } else if let Some(condition) = enemy_condition {
                    otherwise = vec![Effect::If {
                        condition,
                        then: otherwise,
                        otherwise: Vec::new(),
                    }];
                }
                Some(vec![Effect::If {
                    condition: yours,
                    then,
                    otherwise,
                }])
            }
        }
    }

    pub(super) fn subject(&mut self) -> Option<Subject> {
        if self.eat_any(&["each|every|both|all player", "both? you and your enemy each|both?"]) {
            return Some(Subject::Both);
        }
        self.first(&[
            Self::player_by_role,
            Self::player_by_roll,
            Self::player_by_holding,
            Self::controller,
            |p| p.player().map(Subject::One),
        ])
    }

    /// Reads words such as `the attacking player`.
    fn player_by_role(&mut self) -> Option<Subject> {
        let attacker = self.pick(&[("the attacking player", Who::You), ("the defending player", Who::Enemy)]);
        let attacker = attacker.or_else(|| {
            let who = self.pick(&[("the attacker", Who::You), ("the defender", Who::Enemy)])?;
            // Where an attack may be under way, "the attacker gets…" is about a unit.
            require(self.context.automatic || self.next_is("must|may? draw|discard"))?;
            Some(who)
        })?;
        Some(Subject::Depends {
            yours: Condition::Attacker(attacker),
            enemy_condition: None,
        })
    }

    /// Reads words such as `the player with the higher roll`. In a tie it is nobody.
    fn player_by_roll(&mut self) -> Option<Subject> {
        require(self.context.you_rolled && self.context.enemy_rolled)?;
        let comparison = self.pick(&[
            ("the player with the higher|highest roll", Comparison::More),
            ("the player with the lower|lowest roll", Comparison::Less),
            (
                "the? player? who|whoever roll|rolled the? higher|highest",
                Comparison::More,
            ),
            (
                "the? player? who|whoever roll|rolled the? lower|lowest",
                Comparison::Less,
            ),
        ])?;
        let [own, other] = [Who::You, Who::Enemy].map(|who| Amount::of(Quantity::RolledBy(who)));
        let yours = Condition::Compare(own.clone(), comparison, other.clone());
        Some(Subject::Depends {
            yours,
            enemy_condition: Some(Condition::Compare(other, comparison, own)),
        })
    }

    /// Reads words such as `the player with the fewest units`. In a tie it is nobody.
    fn player_by_holding(&mut self) -> Option<Subject> {
        self.need_any(&["the player with", "the player who have|control", "whoever have|control"])?;
        let extremes = [
            ("the? most|more|highest|higher", Comparison::More),
            ("the? fewest|fewer|least|lowest|lower", Comparison::Less),
        ];
        let comparison = self.pick(&extremes)?;
        let [own, other] = self.holding_of_each(Who::You)?;
        let yours = Condition::Compare(own.clone(), comparison, other.clone());
        Some(Subject::Depends {
            yours,
            enemy_condition: Some(Condition::Compare(other, comparison, own)),
        })
    }

    /// Reads words such as `its controller`, `the owner of that unit`.
    fn controller(&mut self) -> Option<Subject> {
        let card = self
            .after("the controller|owner of", Self::referent)
            .or_else(|| self.before(Self::possessor, "controller|owner"))?;
        if let Some(owner) = self
            .context
            .mentions
            .get(card)
            .and_then(|mentioned| mentioned.filter.owner)
        {
            return Some(Subject::One(owner));
        }
        let yours = Condition::Is(card, Filter::cards(Zone::Play, Some(Who::You)));
        Some(Subject::Depends {
            yours,
            enemy_condition: None,
        })
    }

    /// Reads words such as `its controller`, where the card is known to be one player's.
    fn known_controller(&mut self) -> Option<Who> {
        require(self.next_is("its controller|owner"))?;
        self.attempt(|p| match p.controller()? {
            Subject::One(who) => Some(who),
            _ => None,
        })
    }

    pub(super) fn player(&mut self) -> Option<Who> {
        let named = self.pick(&[
            ("your|the enemy", Who::Enemy),
            ("enemy player?", Who::Enemy),
            ("you", Who::You),
        ]);
        let named = named.or_else(|| self.known_controller());
        let who = named.or_else(|| {
            let they = self.context.they?;
            self.need_any(&["they or they", "they", "that player"])?;
            Some(they)
        })?;
        if who == Who::Enemy {
            self.context.they = Some(who);
        }
        Some(who)
    }

    /// All the verbs of one subject. They end in "s", as in "discards 1 card and loses 1 flag", unless `bare`.
    pub(super) fn player_effects(&mut self, players: &[Who], bare: bool, named: bool) -> Effects {
        if self.next_is("may") {
            return self.for_each_player(players, |p, who| {
                let effects = p.after("may also|then?", |p| p.player_effects(&[who], true, named))?;
                Some(vec![Effect::Either(who, effects, Vec::new())])
            });
        }
        let bare = self.eat("must") || bare;
        let deed = |p: &mut Self| p.for_each_player(players, |p, who| p.player_effect_or_else(who, bare, named));
        let mut effects = deed(self)?;
        loop {
            let joint = self.at;
            let joints = [",? and then?", ",? then", ","];
            let further = |p: &mut Self| {
                require(bare || p.peek()?.plural || p.next_is("must"))?;
                p.eat("must");
                deed(p)
            };
            let Some(more) = joints.iter().find_map(|words| self.after(words, further)) else {
                return Some(effects);
            };
            self.count_effects_after_joint(joint, self.context.effects_set_off, more.len());
            effects.extend(more);
        }
    }

    /// The same words, read once for each player.
    fn for_each_player(&mut self, players: &[Who], rule: impl Fn(&mut Self, Who) -> Effects) -> Effects {
        let start = self.at;
        let before = self.context.mentions.clone();
        let that_many = self.context.that_many;
        let mut effects = Vec::new();
        for &who in players {
            self.at = start;
            self.context.mentions.forget_since(&before);
            effects.extend(rule(self, who)?);
        }
        if players.len() > 1 {
            // One player's cards and numbers cannot be told from the other's.
            let looks_back =
                that_many.is_some() && self.has_read(start, "many|way") || before.several && self.has_read(start, "it");
            require(!looks_back && !effects.iter().any(|effect| matches!(effect, Effect::ForEach { .. })))?;
            self.context.rolled_together |= effects.contains(&Effect::Roll(Who::Enemy));
            self.context.mentions.several = effects.iter().any(|effect| effect.mention().is_some());
        }
        Some(effects)
    }

    /// Reads words such as `discards 1 card or loses 1 flag`. The player does the second unless they can and will do
    /// the first.
    fn player_effect_or_else(&mut self, who: Who, bare: bool, named: bool) -> Effects {
        self.eat("either");
        let before = self.context.mentions.clone();
        let first = self.player_effect(who, named)?;
        let second = self.after(",? or else?", |p| {
            require(bare || p.peek()?.plural)?;
            p.option(&before, |p| p.player_effect_or_else(who, bare, named))
        });
        Some(match second {
            Some(then) => vec![Effect::Unless {
                payer: who,
                payment: first,
                then,
            }],
            None => first,
        })
    }
}
