//! Parses what a reaction waits for, which is the words after "when" or "after".

use super::{
    context::ThatMany,
    mention::{MentionedCards, Source},
    *,
};
use enumset::{EnumSet, enum_set};
use std::ops::Range;

pub(super) const ATTACKS: EnumSet<Deed> = enum_set!(Deed::Shoot | Deed::Assault);
pub(super) const DECLARATIONS: EnumSet<Deed> = enum_set!(Deed::Shoot | Deed::Assault | Deed::Block);

/// A parsed trigger, with what its words say that a [`Trigger`] cannot hold.
pub(super) struct Event {
    pub trigger: Trigger,
    /// "After it shoots": the reaction may wait for the attack to be over.
    pub may_wait: bool,
    /// "One or more units": one reaction answers them all.
    pub is_batch: bool,
    /// "For each point of damage": the effect is multiplied.
    pub is_per_point: bool,
    /// It happens once in a battle, at a time when no reaction can be played.
    pub is_before_fighting: bool,
    pub requires: Vec<Condition>,
}

/// A card of an event, and the words for it.
pub(super) struct EventCard {
    pub party: Party,
    words: Range<usize>,
    /// The words end in "from your hand".
    from_hand: bool,
}

/// An event as it is being read.
pub(super) struct EventDraft {
    /// Its `doer` and `victim` are filled in last.
    pub trigger: Trigger,
    pub doer: Option<EventCard>,
    pub victim: Option<EventCard>,
    /// Where nothing else decides, "it" is the victim.
    pub victim_is_it: bool,
    /// The words name the first step of an attack: "locks to shoot".
    pub is_declaration: bool,
    /// "Survives an attack".
    pub is_survived: bool,
    /// "A 5 or 6", which is more than the trigger's own number can say.
    pub numbers: Option<Condition>,
}

impl EventDraft {
    pub fn of(deeds: EnumSet<Deed>) -> Self {
        Self {
            trigger: Trigger::of(deeds),
            doer: None,
            victim: None,
            victim_is_it: false,
            is_declaration: false,
            is_survived: false,
            numbers: None,
        }
    }

    /// A unit is locked to do these.
    pub fn locking(deeds: EnumSet<Deed>, doer: EventCard) -> Self {
        let mut event_draft = Self {
            is_declaration: true,
            doer: Some(doer),
            ..Self::of(deeds)
        };
        if !deeds.is_disjoint(DECLARATIONS) {
            event_draft.trigger.except = Manner::WithoutLocking.into();
        }
        event_draft
    }
}

impl Cursor<'_, '_> {
    /// An event, with the "when" or "after" before it.
    pub(super) fn event(&mut self) -> Option<Event> {
        if let Some(event_draft) = self.attempt(Self::end_of_action) {
            return Some(self.finish_event(event_draft, true));
        }
        let after = self.pick(&[
            ("immediately|right? after", true),
            ("when|if", false),
            ("each|every|any time", false),
        ])?;
        if let Some(event) = self.attempt(Self::command_hand_event) {
            return Some(event);
        }
        let start = self.at;
        let mut event_draft = self.expect("an event, such as \"an enemy unit charges\"", |p| {
            p.first(&[
                Self::card_event,
                Self::player_event,
                Self::own_action,
                Self::anyones_roll,
            ])
        })?;
        if event_draft
            .doer
            .iter()
            .chain(&event_draft.victim)
            .any(|card| card.from_hand)
        {
            require(event_draft.trigger.deeds == Deed::Infiltrate)?;
            event_draft.trigger.only = Manner::FromHand.into();
        }
        let blocked = if event_draft.trigger.deeds == Deed::Block {
            self.attempt(Self::kind_of_attack)
        } else {
            None
        };
        let survival = self.survival(&event_draft);
        let numbers = event_draft.numbers.take();
        let mut cards = event_draft.doer.iter().chain(&event_draft.victim);
        let is_batch = cards.any(|card| card.words.start >= start && self.word(card.words.start + 2) == "more");
        let mut event = Event {
            is_batch,
            ..self.finish_event(event_draft, after || survival.is_some())
        };
        event.requires.extend(numbers);
        event.requires.extend(blocked);
        event.requires.extend(survival);
        event.requires.extend(self.attempt(Self::during_attack_of_kind));
        event.requires.extend(self.after("during|in|on", Self::whose_action));
        event.requires.extend(self.attempt(Self::about_sector));
        event.requires.extend(self.after("and|while|but", Self::condition));
        Some(event)
    }

    /// Reads words such as `and destroys its target`. `And is not destroyed` is said of the card that the event's words
    /// began with.
    fn survival(&mut self, event_draft: &EventDraft) -> Option<Condition> {
        require(event_draft.trigger.deeds.is_subset(DECLARATIONS))?;
        let outcomes = [
            ("and destroy", false),
            ("and|but do not destroy", true),
            ("and|but fail to destroy", true),
            ("without destroying", true),
        ];
        let outcome = self.attempt(|p| {
            let survives = p.pick(&outcomes)?;
            require(p.eat("the|its target") || event_draft.victim.is_some() && p.eat("it"))?;
            Some(Condition::Destroyed(Referent::Named(Mention::OBJECT)).negated_if(survives))
        });
        if outcome.is_some() || event_draft.trigger.by.is_some() {
            return outcome;
        }
        let cards = [
            (&event_draft.doer, Mention::SUBJECT),
            (&event_draft.victim, Mention::OBJECT),
        ];
        let named = cards
            .into_iter()
            .filter_map(|(card, mention)| Some(event_card_mention(card.as_ref()?, mention)));
        let first = named.min_by_key(|card| card.words.start)?;
        require(event_draft.is_survived || self.eat_any(&["and|but is|was? not destroyed", "and|but survive"]))?;
        Some(Condition::Destroyed(first.referent).negated_if(true))
    }

    /// "Block a shooting attack with…" names no event, but can answer only one. No words are read.
    pub(super) fn event_implied_by_block(&mut self) -> Option<Event> {
        let deeds = self.look_ahead(|p| p.after("block a|any enemy?", Self::kind_of_declaration))?;
        let mut event_draft = EventDraft::of(deeds);
        event_draft.trigger.by = Some(Who::Enemy);
        Some(self.finish_event(event_draft, false))
    }

    /// Reads words such as `you draw your command hand`.
    fn command_hand_event(&mut self) -> Option<Event> {
        let who = self.before(Self::player, "draw your|their command hand")?;
        let mut event_draft = EventDraft::of(Deed::Draw.into());
        event_draft.trigger.by = Some(who);
        event_draft.trigger.only = Manner::CommandHand.into();
        Some(Event {
            is_before_fighting: true,
            ..self.finish_event(event_draft, false)
        })
    }

    /// Reads words such as `For each point of damage this unit takes`.
    pub(super) fn damage_event(&mut self) -> Option<Event> {
        self.need("for each|every point? of? damage that?")?;
        let victim = self
            .before(Self::party, "take")
            .or_else(|| self.after("dealt to", Self::party))?;
        let event_draft = EventDraft {
            victim: Some(victim),
            ..EventDraft::of(Deed::TakeDamage.into())
        };
        self.context.multiplier = Some(Quantity::OfEvent);
        Some(Event {
            is_per_point: true,
            ..self.finish_event(event_draft, false)
        })
    }

    /// Makes the event's cards and number known to the words that follow.
    fn finish_event(&mut self, event_draft: EventDraft, after: bool) -> Event {
        let EventDraft {
            mut trigger,
            doer,
            victim,
            victim_is_it,
            is_declaration,
            ..
        } = event_draft;
        let may_wait = after && !is_declaration && !trigger.deeds.is_disjoint(DECLARATIONS);
        let mut cards = Vec::new();
        cards.extend(victim.as_ref().map(|victim| victim_mention(&trigger, victim)));
        cards.extend(doer_mention(&trigger, doer.as_ref(), victim.is_some(), may_wait));
        if victim_is_it {
            cards.reverse();
        }
        for card in cards {
            self.context.mentions.note(card);
        }
        self.context.event = trigger.deeds;
        if !trigger
            .deeds
            .is_disjoint(Deed::TakeDamage | Deed::Draw | Deed::Roll | Deed::PassTest | Deed::FailTest)
        {
            self.context.that_many = Some(ThatMany::Event);
        }
        trigger.doer = doer.map(|named| named.party);
        trigger.victim = victim.map(|named| named.party);
        Event {
            trigger,
            may_wait,
            is_batch: false,
            is_per_point: false,
            is_before_fighting: false,
            requires: Vec::new(),
        }
    }

    pub(super) fn party(&mut self) -> Option<EventCard> {
        let start = self.at;
        // In "Rally this unit after it shoots", no other card has been named.
        let named: Vec<Referent> = self
            .context
            .mentions
            .latest_first()
            .map(|mentioned| mentioned.referent)
            .collect();
        let is_it = named == [Referent::This];
        if self.eat("this unit|asset|ship|card") || is_it && self.word_before(1) == "after" && self.eat("it") {
            self.this(start)?;
            let words = start..self.at;
            return Some(EventCard {
                party: Party::This,
                words,
                from_hand: self.eat("from your command? hand"),
            });
        }
        let other = self.eat("another 1? of?");
        if !other {
            self.need_any(&["1 or more of?", "a|any|1 of?"])?;
        }
        let mut filter = self.filter(Zone::Play)?;
        let from_hand = filter.zone == Zone::Hand && self.word(start.wrapping_sub(1)) == "infiltrate";
        if from_hand {
            filter.zone = Zone::Play;
        }
        require(filter.zone == Zone::Play && self.context.pending_choices.is_empty())?;
        if other {
            filter.qualities.push(Quality::Other);
        }
        Some(EventCard {
            party: Party::Any(filter),
            words: start..self.at,
            from_hand,
        })
    }
}

fn event_card_mention(named: &EventCard, mention: Mention) -> MentionedCards {
    match &named.party {
        Party::This => MentionedCards::this(Source::Event, named.words.clone()),
        Party::Any(filter) => MentionedCards::new(
            Referent::Named(mention),
            Source::Event,
            filter.clone(),
            named.words.clone(),
        ),
    }
}

fn victim_mention(trigger: &Trigger, victim: &EventCard) -> MentionedCards {
    let mut card = event_card_mention(victim, Mention::OBJECT);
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
fn doer_mention(
    trigger: &Trigger,
    doer: Option<&EventCard>,
    has_victim: bool,
    may_wait: bool,
) -> Option<MentionedCards> {
    let attacks = [
        (Deed::Shoot, Manner::Shooting, Role::Shooting),
        (Deed::Assault, Manner::Assaulting, Role::Assaulting),
    ];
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
        Some(named) => event_card_mention(named, Mention::SUBJECT),
        None if has_victim && roles.is_empty() => return None,
        None => {
            let cardless = Deed::Draw | Deed::Roll | Deed::PassTest | Deed::FailTest | Deed::TakeAction;
            require(trigger.deeds.is_disjoint(cardless))?;
            MentionedCards::new(
                Referent::Named(Mention::SUBJECT),
                Source::Event,
                Filter::cards(Zone::Play, trigger.by),
                0..0,
            )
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
