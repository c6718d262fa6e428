//! Parses events that start with a player: "your enemy fails a test", "you lock a unit to shoot".

use super::{
    trigger::{DECLARATIONS, EventDraft},
    *,
};
use enumset::{EnumSet, enum_set};

pub(super) const PLAYS: EnumSet<Deed> = enum_set!(
    Deed::PlayBattleAction | Deed::PlayTactic | Deed::PlayReaction | Deed::PlayModifier | Deed::PlaySpecialAssault
);

impl Cursor<'_, '_> {
    pub(super) fn player_event(&mut self) -> Option<EventDraft> {
        let by = if self.eat("a|any|either player") {
            None
        } else {
            Some(self.player()?)
        };
        self.eat("have|successfully");
        let event_draft = self.first(&[
            Self::roll_event,
            Self::ability_deed_event,
            Self::play_event,
            Self::hand_event,
            Self::targeting_event,
            Self::declaration_event,
            Self::move_event,
            Self::deed_event,
        ]);
        let mut event_draft = event_draft.or_else(|| self.lock_event(by))?;
        event_draft.trigger.by = by;
        Some(event_draft)
    }

    /// Reads words such as `shooting with this unit`, which follows "after".
    pub(super) fn own_action(&mut self) -> Option<EventDraft> {
        let deed = self.pick(&[
            ("charging", Deed::Charge),
            ("destroying", Deed::Destroy),
            ("infiltrating", Deed::Infiltrate),
            ("rallying", Deed::Rally),
        ]);
        let mut event_draft = match deed {
            Some(deed) => EventDraft::of(deed.into()),
            None => {
                require(self.next_is("shooting|assaulting|attacking|blocking"))?;
                EventDraft::of(self.deeds(Self::declared_verb)?)
            }
        };
        event_draft.victim = self.attempt(Self::party);
        self.manner(&mut event_draft.trigger);
        event_draft.doer = self.after("with", Self::party);
        // With no "with", it could be you or this card that destroys or attacks.
        let has_one_card = matches!(deed, Some(Deed::Charge | Deed::Infiltrate | Deed::Rally));
        require(event_draft.doer.is_some() || has_one_card && event_draft.victim.is_some())?;
        event_draft.trigger.by = Some(Who::You);
        Some(event_draft)
    }

    /// Reads words such as `at the end of your enemy's BA`.
    pub(super) fn end_of_action(&mut self) -> Option<EventDraft> {
        self.need("at the end of")?;
        self.eat_any(&["each|any|1 of", "each|every|any|a"]);
        let mut event_draft = EventDraft::of(Deed::TakeAction.into());
        event_draft.trigger.by = self.attempt(Self::possessive);
        self.need("ba")?;
        Some(event_draft)
    }

    /// Reads words such as `any roll`, `a test is failed`.
    pub(super) fn anyones_roll(&mut self) -> Option<EventDraft> {
        let deed = self.pick(&[
            ("a|any test is? fail|failed", Deed::FailTest),
            ("a|any test is? pass|passed|succeed|successful", Deed::PassTest),
            ("a|any die? roll is? made?", Deed::Roll),
        ])?;
        Some(EventDraft::of(deed.into()))
    }

    /// Reads words such as `passes a test`, `rolls a 5+`.
    fn roll_event(&mut self) -> Option<EventDraft> {
        let tests = [
            ("pass|passed a|any test roll?", Deed::PassTest.into()),
            ("succeed in|at|on? a|any test roll?", Deed::PassTest.into()),
            ("make a successful test roll?", Deed::PassTest.into()),
            ("fail|failed a|any test roll?", Deed::FailTest.into()),
            ("make|take a|any test roll?", Deed::PassTest | Deed::FailTest),
        ];
        if let Some(deeds) = self.pick(&tests) {
            return Some(EventDraft::of(deeds));
        }
        self.need_any(&["roll|rolled", "make a|any roll of?"])?;
        let mut event_draft = EventDraft::of(Deed::Roll.into());
        if self.eat("a die|d6") {
            return Some(event_draft);
        }
        if self.next_is("a? 1|2|3|4|5 or|,|- 2|3|4|5|6") {
            event_draft.numbers = Some(self.range_of(&Amount::of(Quantity::OfEvent))?);
        } else {
            event_draft.trigger.number = self.after("a?", Self::event_number);
        }
        if self.eat("for|on a|any test") {
            event_draft.trigger.deeds = Deed::PassTest | Deed::FailTest;
        } else {
            self.eat("for|on a|any die? roll");
        }
        Some(event_draft)
    }

    /// Reads words such as `plays a BA card`, `plays a card or ability that grants extra BAs`.
    fn play_event(&mut self) -> Option<EventDraft> {
        if self.eat("modify a|any roll") {
            return Some(EventDraft::of(Deed::PlayModifier.into()));
        }
        self.need("play|played|use|take|announce|finish|complete a|any")?;
        let kinds = self.attempt(Self::ability_kinds);
        let names_source = self.next_is("card|ability|command|from");
        let source = self.ability_source();
        require(kinds.is_some() || names_source)?;
        let deed = |kind| match kind {
            AbilityKind::BattleAction => Some(Deed::PlayBattleAction),
            AbilityKind::Tactic => Some(Deed::PlayTactic),
            AbilityKind::Reaction => Some(Deed::PlayReaction),
            AbilityKind::Modifier => Some(Deed::PlayModifier),
            AbilityKind::SpecialAssault => Some(Deed::PlaySpecialAssault),
            AbilityKind::Event => None,
        };
        let deeds = kinds.map_or(Some(PLAYS), |kinds| kinds.iter().map(deed).collect())?;
        let mut event_draft = EventDraft::of(deeds);
        let trigger = &mut event_draft.trigger;
        match source {
            Some(Place::Command) => trigger.only = Manner::FromHand.into(),
            Some(Place::Ability) => trigger.except = Manner::FromHand.into(),
            None => {}
        }
        if self.eat("that|which grant|give them|you? a|1? or? more? extra|additional|another? ba") {
            require(trigger.only.is_empty())?;
            trigger.only = Manner::GivingActions.into();
        } else if deeds == Deed::PlayBattleAction && !names_source {
            trigger.deeds = Deed::TakeAction.into();
            if self.eat_any(&["that|which is not a?", "other than a?"]) {
                let attacks = self.separated(&["or|nor a?"], Self::kind_of_declaration)?;
                let manner = |deed| {
                    if deed == Deed::Shoot {
                        Manner::Shooting
                    } else {
                        Manner::Assaulting
                    }
                };
                trigger.except = attacks.into_iter().flatten().map(manner).collect();
            }
        }
        Some(event_draft)
    }

    /// Reads words such as `plays a card or ability that locks this unit`.
    fn ability_deed_event(&mut self) -> Option<EventDraft> {
        self.need("play|use a|any")?;
        self.need_any(&["card or ability", "ability or card"])?;
        let deeds = [
            ("lock", Deed::Lock),
            ("rally", Deed::Rally),
            ("destroy", Deed::Destroy),
            ("move", Deed::Leave),
        ];
        let deed = self.after("that|which|to", |p| p.pick(&deeds))?;
        let mut event_draft = EventDraft {
            victim: Some(self.party()?),
            ..EventDraft::of(deed.into())
        };
        event_draft.trigger.by_ability = true;
        if deed == Deed::Destroy {
            event_draft.trigger.except = Manner::Shooting | Manner::Assaulting | Manner::Counterattacking;
        }
        Some(event_draft)
    }

    /// Reads words such as `draws one or more cards`, `discards an asset`.
    fn hand_event(&mut self) -> Option<EventDraft> {
        if self.eat("draw|drew") {
            let mut event_draft = EventDraft::of(Deed::Draw.into());
            if !self.eat_any(&["1 or more", "a|any"]) {
                event_draft.trigger.number = self.attempt(Self::event_number);
            }
            self.need("command? card")?;
            return Some(event_draft);
        }
        let start = self.at;
        let mut victim = self.after("discard|discarded", Self::party)?;
        if let Party::Any(filter) = &mut victim.party
            && !self.has_read(start, "unit|asset|ship")
        {
            filter.kinds = EnumSet::all();
        }
        Some(EventDraft {
            victim: Some(victim),
            ..EventDraft::of(Deed::Discard.into())
        })
    }

    /// Reads words such as `chooses one of your units as the target of a shooting attack`.
    fn targeting_event(&mut self) -> Option<EventDraft> {
        let victim = self.after("choose|target|pick|declare", Self::party)?;
        self.need_any(&["as the|a target of|for a", "with|for a"])?;
        let deeds = self.kind_of_declaration()?;
        Some(EventDraft {
            victim: Some(victim),
            is_declaration: true,
            ..EventDraft::of(deeds)
        })
    }

    /// Reads words such as `declares an assault against one of your units`.
    fn declaration_event(&mut self) -> Option<EventDraft> {
        let deeds = self.after("declare|announce a", Self::kind_of_declaration)?;
        let victim = self.after("vs|on|at", Self::party);
        let doer = self.after("with", Self::party);
        Some(EventDraft {
            doer,
            victim,
            is_declaration: true,
            ..EventDraft::of(deeds)
        })
    }

    /// Reads words such as `moves a unit out of this sector`.
    fn move_event(&mut self) -> Option<EventDraft> {
        let victim = self.after("move|moved", Self::party)?;
        self.eat_any(&["out|away of|from this sector", "from this sector", "to another sector"]);
        Some(EventDraft {
            victim: Some(victim),
            ..EventDraft::of(Deed::Leave.into())
        })
    }

    /// Reads words such as `destroys a unit by shooting`, `assaults with a vehicle`.
    fn deed_event(&mut self) -> Option<EventDraft> {
        let mut event_draft = EventDraft::of(self.deeds(Self::active_verb)?);
        event_draft.victim = self.attempt(Self::party);
        self.manner(&mut event_draft.trigger);
        event_draft.doer = self.after("with", Self::party);
        Some(event_draft)
    }

    /// Reads words such as `locks a unit to shoot with it`, `locks one of their units`.
    fn lock_event(&mut self, by: Option<Who>) -> Option<EventDraft> {
        self.need("lock|locked")?;
        if let Some(deeds) = self.after("to", |p| p.deeds(Self::declared_verb)) {
            return Some(EventDraft::locking(deeds, self.after("with", Self::party)?));
        }
        let card = self.party()?;
        let owner = match &card.party {
            Party::This => Some(Who::You),
            Party::Any(filter) => filter.owner,
        };
        let any_way = DECLARATIONS | Deed::Lock;
        let deeds = if self.eat_any(&[
            "to do anything other than",
            "to do anything but|except",
            "other than to",
        ]) {
            any_way - self.deeds(Self::declared_verb)?
        } else if let Some(deeds) = self.after("to", |p| p.deeds(Self::declared_verb)) {
            self.eat("with it");
            deeds
        } else if owner.is_some() && owner == by {
            any_way
        } else {
            return Some(EventDraft {
                victim: Some(card),
                ..EventDraft::of(Deed::Lock.into())
            });
        };
        Some(EventDraft::locking(deeds, card))
    }
}
