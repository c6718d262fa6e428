//! Describes the events that trigger reactions, and the rolls that modifiers apply to.

use super::{
    Describer,
    cards::{Quantifier, noun_of},
    clause::{Subject, conjugated, with_article},
    join_words,
    mentions::Name,
};
use crate::{language::tree::*, text::listed};
use enumset::EnumSet;

/// The words for one kind of event. Verbs are in their plain form.
enum EventWording {
    /// One card does it to another.
    Between {
        active: &'static str,
        /// What comes before the victim.
        connector: &'static str,
        passive: &'static str,
        /// This and `suffered` finish "the unit that…", for the doer and for the victim.
        did: &'static str,
        suffered: &'static str,
    },
    /// It happens to one card.
    Card {
        verb: &'static str,
        /// Where a player does it: the words before the card, and those after.
        done_to: [&'static str; 2],
        did: &'static str,
    },
    Player(&'static str),
}

impl Describer<'_> {
    /// Writes what follows "when". The event's cards are named from here on.
    pub(super) fn trigger(&mut self, trigger: &Trigger) -> String {
        let mut words = self.locking(trigger).unwrap_or_else(|| self.events(trigger));
        self.event_number = number_name(trigger.deeds);
        if let Some((comparison, number)) = trigger.number {
            words += &format!(
                " and {} is {}",
                self.event_number,
                self.compared_amount(comparison, &Amount::fixed(number))
            );
        }
        self.name_parties(trigger);
        words
    }

    /// Writes words such as `a unit becomes locked`, `your enemy locks a unit to shoot or assault`.
    fn locking(&self, trigger: &Trigger) -> Option<String> {
        let purposes = [
            (Deed::Shoot, "to shoot"),
            (Deed::Assault, "to assault"),
            (Deed::Block, "to block"),
        ];
        let ways = purposes.into_iter().chain([(Deed::Lock, "by an ability")]);
        let ways: Vec<&str> = ways
            .filter(|(deed, _)| trigger.deeds.contains(*deed))
            .map(|(_, way)| way)
            .collect();
        let is_plain = trigger.except == Manner::WithoutLocking && trigger.only.is_empty() && trigger.victim.is_none();
        if !is_plain || ways.len() != trigger.deeds.len() {
            return None;
        }
        let card = self.party(trigger.doer.as_ref()?);
        let how = if ways.len() > purposes.len() {
            "in any way".to_owned()
        } else {
            listed(&ways, "or")
        };
        let (subject, verb) = match trigger.by {
            Some(_) => self.by_player(trigger.by, &format!("lock {card}")),
            None => (card, "becomes locked".to_owned()),
        };
        Some(format!("{subject} {verb} {how}"))
    }

    fn events(&self, trigger: &Trigger) -> String {
        let mut events: Vec<(String, Vec<String>)> = Vec::new();
        for deed in trigger.deeds {
            let (subject, verb) = self.event(trigger, deed);
            match events.last_mut() {
                Some((same, verbs)) if *same == subject => verbs.push(verb),
                _ => events.push((subject, vec![verb])),
            }
        }
        let events: Vec<String> = events
            .iter()
            .map(|(subject, verbs)| format!("{subject} {}", listed(verbs, "or")))
            .collect();
        let mut words = join_words(&[&events.join(", or "), &manners(trigger.only)]);
        if !trigger.except.is_empty() {
            words += &format!(", but not {}", manners(trigger.except));
        }
        words
    }

    /// The subject of one deed, and the rest of its clause.
    fn event(&self, trigger: &Trigger, deed: Deed) -> (String, String) {
        let doer = trigger.doer.as_ref().map(|party| self.party(party));
        let victim = trigger.victim.as_ref().map(|party| self.party(party));
        let with = |card: Option<String>| card.map(|card| format!("with {card}")).unwrap_or_default();
        let (subject, verb) = match event_wording(deed) {
            EventWording::Between {
                active,
                connector,
                passive,
                ..
            } => {
                let object = match &victim {
                    Some(victim) => join_words(&[connector, victim]),
                    None if needs_object(deed) => join_words(&[connector, "a card"]),
                    None => String::new(),
                };
                match (trigger.by, doer) {
                    (Some(who), doer) => {
                        return self.by_cause(trigger, who, &join_words(&[active, &object, &with(doer)]));
                    }
                    (None, Some(doer)) => (doer, join_words(&[active, &object])),
                    (None, None) => (victim.unwrap_or_else(|| "a card".to_owned()), passive.to_owned()),
                }
            }
            EventWording::Card {
                verb,
                done_to: [before, after],
                ..
            } => {
                let card = match (doer, victim) {
                    (Some(doer), Some(victim)) if doer != victim => format!("{doer} that is {victim}"),
                    (doer, victim) => doer.or(victim).unwrap_or_else(|| "a card".to_owned()),
                };
                match trigger.by {
                    Some(who) if trigger.by_ability && deed == Deed::Lock => {
                        return self.by_cause(trigger, who, &join_words(&[before, &card]));
                    }
                    Some(who) => return self.by_cause(trigger, who, &join_words(&[before, &card, after])),
                    None => (card, verb.to_owned()),
                }
            }
            EventWording::Player(verb) => {
                return self.by_player(trigger.by, &join_words(&[verb, &with(doer.or(victim))]));
            }
        };
        (subject, conjugated(&verb, false))
    }

    /// The subject is the player, or the player's ability.
    fn by_cause(&self, trigger: &Trigger, who: Who, verb: &str) -> (String, String) {
        if trigger.by_ability {
            (format!("one of {} abilities", self.whose(who)), conjugated(verb, false))
        } else {
            self.by_player(Some(who), verb)
        }
    }

    fn by_player(&self, who: Option<Who>, verb: &str) -> (String, String) {
        let name = who.map_or("either player", |who| self.player(who));
        let plural = matches!(Subject::player(name), Subject::Named { plural: true, .. });
        (name.to_owned(), conjugated(verb, plural))
    }

    fn name_parties(&mut self, trigger: &Trigger) {
        let has_two_cards = trigger
            .deeds
            .iter()
            .any(|deed| matches!(event_wording(deed), EventWording::Between { .. }));
        let sides = [
            (Mention::SUBJECT, &trigger.doer, &trigger.victim),
            (Mention::OBJECT, &trigger.victim, &trigger.doer),
        ];
        for (mention, own, other) in sides {
            self.mentions.described_by_event[mention.index()] = matches!(own, Some(Party::Any(_)));
            let party = if has_two_cards {
                own.as_ref()
            } else {
                own.as_ref().or(other.as_ref())
            };
            let noun = match party {
                Some(Party::This) => {
                    self.mentions.set(mention, Name::one("this card"));
                    continue;
                }
                Some(Party::Any(filter)) => noun_of(filter, false),
                None => "card".to_owned(),
            };
            let past = |deed| match event_wording(deed) {
                EventWording::Between { suffered, .. } if mention == Mention::OBJECT => suffered,
                EventWording::Between { did, .. } | EventWording::Card { did, .. } => did,
                EventWording::Player(_) => "was used",
            };
            let mut deeds: Vec<&str> = trigger.deeds.iter().map(past).collect();
            deeds.dedup();
            self.mentions
                .set(mention, Name::one(format!("the {noun} that {}", listed(&deeds, "or"))));
        }
    }

    pub(super) fn party(&self, party: &Party) -> String {
        match party {
            Party::This => "this card".to_owned(),
            Party::Any(filter) => self.cards(filter, &Quantifier::A),
        }
    }

    /// Writes words such as `a failing test of yours`, `a roll by either player`.
    pub(super) fn roll_kind(&self, roll: &RollFilter) -> String {
        let kind = match (roll.test, roll.passing) {
            (_, Some(true)) => "passing test",
            (_, Some(false)) => "failing test",
            (Some(true), None) => "test",
            (Some(false), None) => "roll (not a test)",
            (None, None) => "roll",
        };
        format!(
            "{} by {}",
            with_article(kind),
            roll.roller.map_or("either player", |who| self.player(who))
        )
    }
}

fn needs_object(deed: Deed) -> bool {
    matches!(deed, Deed::Destroy | Deed::WouldDestroy)
}

fn event_wording(deed: Deed) -> EventWording {
    let between = |active, connector, passive, did, suffered| EventWording::Between {
        active,
        connector,
        passive,
        did,
        suffered,
    };
    let card = |verb, done_to, did| EventWording::Card { verb, done_to, did };
    match deed {
        Deed::Shoot => between(
            "declare a shot",
            "at",
            "become the target of a shot",
            "shot",
            "was shot at",
        ),
        Deed::Assault => between(
            "declare an assault",
            "on",
            "become the target of an assault",
            "assaulted",
            "was assaulted",
        ),
        Deed::Block => between("declare a block", "against", "be blocked", "blocked", "was blocked"),
        Deed::HaveShot => between(
            "have finished shooting",
            "at",
            "have been shot at",
            "shot",
            "was shot at",
        ),
        Deed::HaveAssaulted => between(
            "have finished assaulting",
            "",
            "have been assaulted",
            "assaulted",
            "was assaulted",
        ),
        Deed::HaveBlocked => between(
            "have finished blocking",
            "",
            "have finished a blocked attack",
            "blocked",
            "was blocked",
        ),
        Deed::TakeDamage => between(
            "deal damage",
            "to",
            "take damage",
            "dealt the damage",
            "took the damage",
        ),
        Deed::WouldDestroy => between(
            "would destroy",
            "",
            "would be destroyed",
            "would destroy it",
            "would be destroyed",
        ),
        Deed::Destroy => between("destroy", "", "be destroyed", "destroyed it", "was destroyed"),
        Deed::Charge => card("charge", ["charge", ""], "charged"),
        Deed::Lock => card("be locked by an ability", ["lock", "by an ability"], "was locked"),
        Deed::Rally => card("rally", ["rally", ""], "rallied"),
        Deed::Infiltrate => card("be infiltrated", ["infiltrate", ""], "was infiltrated"),
        Deed::Leave => card(
            "leave for another sector",
            ["move", "from here to another sector"],
            "left",
        ),
        Deed::Discard => card("be discarded by an ability", ["discard", ""], "was discarded"),
        Deed::Draw => EventWording::Player("draw cards"),
        Deed::Roll => EventWording::Player("roll"),
        Deed::PassTest => EventWording::Player("pass a test"),
        Deed::FailTest => EventWording::Player("fail a test"),
        Deed::PlayTactic => EventWording::Player("have played a tactic"),
        Deed::PlayBattleAction => EventWording::Player("have played a BA ability"),
        Deed::PlayReaction => EventWording::Player("have played a reaction"),
        Deed::PlayModifier => EventWording::Player("have played a modifier"),
        Deed::PlaySpecialAssault => EventWording::Player("have played a special assault"),
        Deed::Announce => EventWording::Player("announce an ability"),
        Deed::TakeAction => EventWording::Player("have taken a battle action"),
    }
}

fn manners(manners: EnumSet<Manner>) -> String {
    let words = |manner| match manner {
        Manner::Shooting => "by shooting",
        Manner::Assaulting => "by assaulting",
        Manner::Counterattacking => "by counterattacking",
        Manner::Sweeping => "in a sweeping advance",
        Manner::WithoutLocking => "without becoming locked",
        Manner::Compelled => "on the other player's orders",
        Manner::CommandHand => "for the command hand",
        Manner::Redirected => "as the result of a block",
        Manner::FromHand => "from the hand",
        Manner::GivingActions => "that gives extra battle actions",
        Manner::BattleAction => "as a battle action",
        Manner::Tactic => "as a tactic",
        Manner::Reaction => "as a reaction",
        Manner::Modifier => "as a modifier",
    };
    listed(&manners.iter().map(words).collect::<Vec<_>>(), "or")
}

fn number_name(deeds: EnumSet<Deed>) -> &'static str {
    if deeds.contains(Deed::TakeDamage) {
        "the damage"
    } else if deeds.contains(Deed::Draw) {
        "the number of cards drawn"
    } else {
        "the number rolled"
    }
}
