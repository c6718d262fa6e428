//! Parses events that start with a card: "this unit is destroyed", "an enemy unit shoots".

use super::{
    trigger::{ATTACKS, DECLARATIONS, EventCard, EventDraft},
    *,
};
use enumset::EnumSet;

impl Cursor<'_, '_> {
    /// Reads words such as `this unit is destroyed`, `an enemy unit shoots or assaults one of your assets`.
    pub(super) fn card_event(&mut self) -> Option<EventDraft> {
        let subject = self.party()?;
        if self.eat_any(&["take|suffer", "is dealt"]) {
            let mut event_draft = EventDraft {
                victim: Some(subject),
                ..EventDraft::of(Deed::TakeDamage.into())
            };
            event_draft.trigger.number = self.attempt(Self::event_number);
            self.need("any? point? of? damage")?;
            self.manner(&mut event_draft.trigger);
            return Some(event_draft);
        }
        if self.eat("counterattack") {
            let mut event_draft = EventDraft {
                doer: Some(subject),
                ..EventDraft::of(Deed::TakeDamage.into())
            };
            event_draft.trigger.only = Manner::Counterattacking.into();
            event_draft.victim = self.attempt(Self::party);
            return Some(event_draft);
        }
        if self.eat("deal|do any? damage") {
            let victim = self.after("to", Self::party);
            return Some(EventDraft {
                doer: Some(subject),
                victim,
                ..EventDraft::of(Deed::TakeDamage.into())
            });
        }
        if let Some(deeds) = self.after("survive a", Self::kind_of_declaration) {
            return Some(EventDraft {
                is_survived: true,
                ..self.passive(subject, deeds)
            });
        }
        if let Some(deeds) = self.after("is? lock|locked to", |p| p.deeds(Self::declared_verb)) {
            return Some(EventDraft::locking(deeds, subject));
        }
        if self.eat("become locked") || self.next_is("lock ,|.|:") && self.eat("lock") {
            return Some(EventDraft::locking(DECLARATIONS | Deed::Lock, subject));
        }
        if self.eat_any(&["would be destroyed", "is about to be destroyed"]) {
            return Some(self.passive(subject, Deed::WouldDestroy.into()));
        }
        if self.eat("become ready") {
            return Some(self.passive(subject, Deed::Rally.into()));
        }
        if self.eat_any(&["is|become|get|was ever?", "have been"]) {
            let is_declaration = self.next_is("targeted|the|chosen");
            let deeds = self.deeds(Self::passive_verb)?;
            return Some(EventDraft {
                is_declaration,
                ..self.passive(subject, deeds)
            });
        }
        let mut event_draft = EventDraft {
            doer: Some(subject),
            ..EventDraft::of(self.deeds(Self::active_verb)?)
        };
        if event_draft.trigger.deeds.is_subset(DECLARATIONS | Deed::Destroy) {
            event_draft.victim = self.attempt(Self::party);
        }
        self.manner(&mut event_draft.trigger);
        Some(event_draft)
    }

    /// Reads what follows "is destroyed": how, and by whom.
    fn passive(&mut self, subject: EventCard, deeds: EnumSet<Deed>) -> EventDraft {
        let mut event_draft = EventDraft::of(deeds);
        self.manner(&mut event_draft.trigger);
        if deeds.is_subset(DECLARATIONS | Deed::Destroy | Deed::WouldDestroy | Deed::TakeDamage) {
            event_draft.doer = self.after("by", Self::party);
        }
        if event_draft.doer.is_none() {
            event_draft.trigger.by = self.after("by", Self::player);
        }
        event_draft.victim_is_it = subject.party != Party::This || event_draft.doer.is_none();
        event_draft.victim = Some(subject);
        event_draft
    }

    /// Reads words such as `by shooting it`, `with an assault`, `from your hand`: how a card is destroyed, damaged or
    /// infiltrated.
    pub(super) fn manner(&mut self, trigger: &mut Trigger) {
        if trigger.deeds == Deed::Infiltrate && self.eat("from your|their? command? hand") {
            trigger.only = Manner::FromHand.into();
        }
        if !trigger
            .deeds
            .is_subset(Deed::Destroy | Deed::WouldDestroy | Deed::TakeDamage)
        {
            return;
        }
        let manner = |p: &mut Self| {
            let manner = p.pick(&[
                ("by|with? a? shooting|shot attack? at? it?", Manner::Shooting.into()),
                ("by|with? a? assault|assaulting it?", Manner::Assaulting.into()),
                (
                    "by|with? a? counterattack|counterattacking it?",
                    Manner::Counterattacking.into(),
                ),
                (
                    "by|with? a? attack|attacking it?",
                    Manner::Shooting | Manner::Assaulting,
                ),
            ])?;
            require(!p.next_is("unit|card|enemy|with|infantry|vehicle"))?;
            Some(manner)
        };
        if let Some(manners) = self.after("by|with|from|through|while", |p| p.separated(&["or"], manner)) {
            trigger.only = manners.into_iter().collect();
        }
    }

    /// Reads words such as `2 or more`, `5+`.
    pub(super) fn event_number(&mut self) -> Option<(Comparison, i32)> {
        let (comparison, amount) = self.comparison()?;
        require(amount.of == Quantity::Nothing)?;
        Some((comparison, amount.plus))
    }

    pub(super) fn deeds(&mut self, verb: fn(&mut Self) -> Option<EnumSet<Deed>>) -> Option<EnumSet<Deed>> {
        let listed = |p: &mut Self| {
            let follows_comma = p.word_before(1) == ",";
            let deeds = verb(p)?;
            // After a comma, a verb is one of the list only if "or" is still to come.
            require(!follows_comma || p.next_is(",|or"))?;
            Some(deeds)
        };
        let what = "what happens, such as \"charges\" or \"is destroyed\"";
        let deeds = self.expect(what, |p| p.separated(&[",? or", ","], listed))?;
        Some(deeds.into_iter().collect())
    }

    /// What a unit is locked to do.
    pub(super) fn declared_verb(&mut self) -> Option<EnumSet<Deed>> {
        self.pick(&[
            ("shoot|shooting", Deed::Shoot.into()),
            ("assault|assaulting", Deed::Assault.into()),
            ("attack|attacking", ATTACKS),
            ("block|blocking", Deed::Block.into()),
        ])
    }

    pub(super) fn active_verb(&mut self) -> Option<EnumSet<Deed>> {
        self.pick(&[
            ("charge|charged", Deed::Charge.into()),
            ("shoot|shot at?", Deed::Shoot.into()),
            ("assault|assaulted", Deed::Assault.into()),
            ("attack|attacked", ATTACKS),
            ("block|blocked", Deed::Block.into()),
            ("destroy|destroyed", Deed::Destroy.into()),
            ("rally|rallied", Deed::Rally.into()),
            ("infiltrate|infiltrated", Deed::Infiltrate.into()),
            ("move out|away of|from this sector", Deed::Leave.into()),
            ("move to another sector", Deed::Leave.into()),
            ("leave this sector", Deed::Leave.into()),
        ])
    }

    fn passive_verb(&mut self) -> Option<EnumSet<Deed>> {
        if self.eat_any(&["targeted by a", "chosen? as? the target of a"]) {
            return self.kind_of_declaration();
        }
        self.pick(&[
            ("shot at?", Deed::Shoot.into()),
            ("assaulted", Deed::Assault.into()),
            ("attacked", ATTACKS),
            ("blocked", Deed::Block.into()),
            ("destroyed", Deed::Destroy.into()),
            ("damaged", Deed::TakeDamage.into()),
            ("locked", Deed::Lock.into()),
            ("rallied", Deed::Rally.into()),
            ("charged", Deed::Charge.into()),
            ("infiltrated", Deed::Infiltrate.into()),
            ("moved out|away of|from this sector", Deed::Leave.into()),
            ("moved to another sector", Deed::Leave.into()),
            ("moved", Deed::Leave.into()),
        ])
    }

    pub(super) fn kind_of_declaration(&mut self) -> Option<EnumSet<Deed>> {
        self.pick(&[
            ("shooting|shot attack?", Deed::Shoot.into()),
            ("assault", Deed::Assault.into()),
            ("attack", ATTACKS),
        ])
    }
}
