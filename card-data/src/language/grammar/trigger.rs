//! What a reaction waits for: the words after "when" or "after". Events that start with a card are here.

use super::{
    context::Many,
    mention::{Noted, Source},
    *,
};
use enumset::{EnumSet, enum_set};
use std::ops::Range;

pub(super) const ATTACKS: EnumSet<Deed> = enum_set!(Deed::Shoot | Deed::Assault);
pub(super) const DECLARATIONS: EnumSet<Deed> = enum_set!(Deed::Shoot | Deed::Assault | Deed::Block);

/// A trigger, with what its words say beyond it.
pub(super) struct Event {
    pub trigger: Trigger,
    /// "After it shoots": the reaction may wait for the attack to be over.
    pub may_wait: bool,
    /// "One or more units": one reaction answers them all.
    pub is_batch: bool,
    /// "For each point of damage": the effect is multiplied.
    pub is_per_point: bool,
    pub requires: Vec<Condition>,
}

/// A card of an event, and the words for it.
pub(super) struct Named {
    pub party: Party,
    words: Range<usize>,
}

/// An event as it is being read.
pub(super) struct Happening {
    /// Its `doer` and `victim` are filled in last.
    pub trigger: Trigger,
    pub doer: Option<Named>,
    pub victim: Option<Named>,
    /// Where nothing else decides, "it" is the victim.
    pub victim_is_it: bool,
    /// The words name the first step of an attack: "locks to shoot".
    pub is_declaration: bool,
}

impl Happening {
    pub fn of(deeds: EnumSet<Deed>) -> Self {
        Self { trigger: Trigger::of(deeds), doer: None, victim: None, victim_is_it: false, is_declaration: false }
    }

    /// A unit is locked to do these. A sweep locks nothing.
    pub fn locking(deeds: EnumSet<Deed>, doer: Named) -> Self {
        let mut happening = Self { is_declaration: true, doer: Some(doer), ..Self::of(deeds) };
        if deeds.contains(Deed::Assault) {
            happening.trigger.except = Manner::Sweeping.into();
        }
        happening
    }
}

impl Cursor<'_, '_> {
    /// An event, with the "when" or "after" before it.
    pub(super) fn event(&mut self) -> Option<Event> {
        let after = self.pick(&[("immediately|right? after", true), ("when|if", false), ("each|every time", false)])?;
        let start = self.at;
        let happening = self.expect("an event, such as \"an enemy unit charges\"", |p| {
            p.first(&[Self::card_event, Self::player_event, Self::own_action])
        })?;
        let mut cards = happening.doer.iter().chain(&happening.victim);
        let is_batch = cards.any(|card| card.words.start >= start && self.word(card.words.start + 2) == "more");
        let mut event = Event { is_batch, ..self.announce(happening, after) };
        event.requires.extend(self.attempt(Self::during_attack_of_kind));
        event.requires.extend(self.attempt(Self::about_sector));
        event.requires.extend(self.after("and|while|but", Self::condition));
        Some(event)
    }

    /// `For each point of damage this unit takes`.
    pub(super) fn damage_event(&mut self) -> Option<Event> {
        self.need("for each|every point? of? damage that?")?;
        let victim = self.before(Self::party, "take").or_else(|| self.after("dealt to", Self::party))?;
        let happening = Happening { victim: Some(victim), ..Happening::of(Deed::TakeDamage.into()) };
        self.context.multiplier = Some(Quantity::OfEvent);
        Some(Event { is_per_point: true, ..self.announce(happening, false) })
    }

    /// Makes the event's cards and number known to the words that follow.
    fn announce(&mut self, happening: Happening, after: bool) -> Event {
        let Happening { mut trigger, doer, victim, victim_is_it, is_declaration } = happening;
        let may_wait = after && !is_declaration && !trigger.deeds.is_disjoint(DECLARATIONS);
        let mut cards = Vec::new();
        cards.extend(victim.as_ref().map(|victim| noted_victim(&trigger, victim)));
        cards.extend(noted_doer(&trigger, doer.as_ref(), victim.is_some(), may_wait));
        if victim_is_it {
            cards.reverse();
        }
        for card in cards {
            self.context.mentions.note(card);
        }
        self.context.event = trigger.deeds;
        if !trigger.deeds.is_disjoint(Deed::TakeDamage | Deed::Draw | Deed::Roll | Deed::PassTest | Deed::FailTest) {
            self.context.that_many = Some(Many::Event);
        }
        trigger.doer = doer.map(|named| named.party);
        trigger.victim = victim.map(|named| named.party);
        Event { trigger, may_wait, is_batch: false, is_per_point: false, requires: Vec::new() }
    }

    pub(super) fn party(&mut self) -> Option<Named> {
        let start = self.at;
        if self.eat("this unit|asset|ship|card") {
            self.this(start)?;
            return Some(Named { party: Party::This, words: start..self.at });
        }
        let other = self.eat("another of?");
        if !other {
            self.need_any(&["1 or more of?", "a|any|1 of?"])?;
        }
        let mut filter = self.filter(Zone::Play)?;
        require(filter.zone == Zone::Play && self.context.prelude.is_empty())?;
        if other {
            filter.qualities.push(Quality::Other);
        }
        Some(Named { party: Party::Any(filter), words: start..self.at })
    }

    /// `this unit is destroyed`, `an enemy unit shoots or assaults one of your assets`.
    fn card_event(&mut self) -> Option<Happening> {
        let subject = self.party()?;
        if self.eat_any(&["take|suffer", "is dealt"]) {
            let mut happening = Happening { victim: Some(subject), ..Happening::of(Deed::TakeDamage.into()) };
            happening.trigger.number = self.attempt(Self::event_number);
            self.need("any? point? of? damage")?;
            self.manner(&mut happening.trigger);
            return Some(happening);
        }
        if let Some(deeds) = self.after("is? lock|locked to", |p| p.deeds(Self::declared_verb)) {
            return Some(Happening::locking(deeds, subject));
        }
        if self.eat_any(&["would be destroyed", "is about to be destroyed"]) {
            return Some(self.passive(subject, Deed::WouldDestroy.into()));
        }
        if self.eat("is|become|get|was") {
            let is_declaration = self.next_is("targeted|the|chosen");
            let deeds = self.deeds(Self::passive_verb)?;
            return Some(Happening { is_declaration, ..self.passive(subject, deeds) });
        }
        let mut happening = Happening { doer: Some(subject), ..Happening::of(self.deeds(Self::active_verb)?) };
        if happening.trigger.deeds.is_subset(DECLARATIONS | Deed::Destroy) {
            happening.victim = self.attempt(Self::party);
        }
        self.manner(&mut happening.trigger);
        Some(happening)
    }

    /// What follows "is destroyed": how, and by whom.
    fn passive(&mut self, subject: Named, deeds: EnumSet<Deed>) -> Happening {
        let mut happening = Happening::of(deeds);
        self.manner(&mut happening.trigger);
        if deeds.is_subset(DECLARATIONS | Deed::Destroy | Deed::WouldDestroy) {
            happening.doer = self.after("by", Self::party);
        }
        if happening.doer.is_none() {
            happening.trigger.by = self.after("by", Self::player);
        }
        happening.victim_is_it = subject.party != Party::This || happening.doer.is_none();
        happening.victim = Some(subject);
        happening
    }

    /// `by shooting it`, `with an assault`: how a card is destroyed or damaged.
    pub(super) fn manner(&mut self, trigger: &mut Trigger) {
        if !trigger.deeds.is_subset(Deed::Destroy | Deed::WouldDestroy | Deed::TakeDamage) {
            return;
        }
        let manner = |p: &mut Self| {
            let manner = p.pick(&[
                ("by|with? a? shooting|shot attack? at? it?", Manner::Shooting.into()),
                ("by|with? a? assault|assaulting it?", Manner::Assaulting.into()),
                ("by|with? a? counterattack|counterattacking it?", Manner::Counterattacking.into()),
                ("by|with? a? attack|attacking it?", Manner::Shooting | Manner::Assaulting),
            ])?;
            require(!p.next_is("unit|card|enemy|with|infantry|vehicle"))?;
            Some(manner)
        };
        if let Some(manners) = self.after("by|with|from|through|while", |p| p.separated(&["or"], manner)) {
            trigger.only = manners.into_iter().collect();
        }
    }

    /// `2 or more`, `5+`.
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
            ("locked", Deed::Lock.into()),
            ("rallied", Deed::Rally.into()),
            ("charged", Deed::Charge.into()),
            ("infiltrated", Deed::Infiltrate.into()),
            ("moved out|away of|from this sector", Deed::Leave.into()),
            ("moved to another sector", Deed::Leave.into()),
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

fn noted(named: &Named, mention: Mention) -> Noted {
    match &named.party {
        Party::This => Noted::this(Source::Event, named.words.clone()),
        Party::Any(filter) => Noted::new(Referent::Named(mention), Source::Event, filter.clone(), named.words.clone()),
    }
}

fn noted_victim(trigger: &Trigger, victim: &Named) -> Noted {
    let mut card = noted(victim, Mention::OBJECT);
    let verbs = [
        (Deed::Destroy, Verb::Destroy),
        (Deed::Discard, Verb::Discard),
        (Deed::Lock, Verb::Lock),
        (Deed::Rally, Verb::Rally),
        (Deed::Charge, Verb::Charge),
        (Deed::Infiltrate, Verb::Infiltrate),
        (Deed::Leave, Verb::Move),
    ];
    for (deed, verb) in verbs {
        if trigger.deeds == deed {
            card.done.insert(verb);
        }
    }
    card.in_play = !trigger.deeds.is_subset(Deed::Destroy | Deed::Discard);
    if trigger.deeds == Deed::Charge {
        card.parts.push(Quality::Position(Position::Charging));
    }
    card
}

/// The card that does the deed. It is known even where no words name it, as in "after you assault".
fn noted_doer(trigger: &Trigger, doer: Option<&Named>, has_victim: bool, may_wait: bool) -> Option<Noted> {
    let attacks =
        [(Deed::Shoot, Manner::Shooting, Role::Shooting), (Deed::Assault, Manner::Assaulting, Role::Assaulting)];
    let mut roles = Vec::new();
    for (deed, manner, role) in attacks {
        if may_wait && trigger.deeds.contains(deed) || trigger.only.contains(manner) {
            roles.extend([role, Role::Attacking]);
        }
    }
    if may_wait && trigger.deeds.contains(Deed::Block) {
        roles.push(Role::Blocking);
    }
    let mut card = match doer {
        Some(named) => noted(named, Mention::SUBJECT),
        None if has_victim && roles.is_empty() => return None,
        None => {
            let cardless = Deed::Draw | Deed::Roll | Deed::PassTest | Deed::FailTest | Deed::TakeAction;
            require(trigger.deeds.is_disjoint(cardless))?;
            Noted::new(Referent::Named(Mention::SUBJECT), Source::Event, Filter::cards(Zone::Play, trigger.by), 0..0)
        }
    };
    if trigger.deeds.is_subset(DECLARATIONS) {
        card.filter.owner = card.filter.owner.or(trigger.by);
    }
    card.parts = roles.into_iter().map(Quality::Role).collect();
    if trigger.deeds == Deed::Charge {
        card.parts.push(Quality::Position(Position::Charging));
    }
    Some(card)
}
