//! What a reaction waits for: the words after "when" or "after".

use super::{Cursor, cursor::Pair};
use crate::ability::tree::*;
use enumset::EnumSet;

impl Cursor<'_> {
    pub(super) fn trigger(&mut self) -> Option<Trigger> {
        self.expect("an event, such as \"an enemy unit charges\"", |p| p.first(&[Self::card_event, Self::player_event]))
    }

    fn party(&mut self) -> Option<Party> {
        let start = self.at;
        if self.eat("this unit|asset|ship|card") {
            return self.this(start).map(|_| Party::This);
        }
        let other = self.eat("another of?");
        if !other {
            self.need("a|any|1 of?")?;
        }
        let mut filter = self.filter(Zone::Play).filter(|filter| filter.zone == Zone::Play)?;
        filter.qualities.extend(other.then_some(Quality::Other));
        Some(Party::Any(filter))
    }

    /// `this unit is destroyed`, `an enemy unit shoots or assaults one of your assets`.
    fn card_event(&mut self) -> Option<Trigger> {
        let subject = self.party()?;
        let passive = self.eat("is|become|get");
        let deeds = self.deeds(if passive { Self::passive_verb } else { Self::active_verb })?;
        let mut by = None;
        let object = if !passive {
            self.attempt(Self::party)
        } else if self.eat("by") {
            let party = self.attempt(Self::party);
            by = if party.is_none() { Some(self.player()?) } else { None };
            party
        } else {
            None
        };
        if object.is_some() && !deeds.is_subset(Deed::Shoot | Deed::Assault | Deed::Block | Deed::Destroy) {
            return None;
        }
        let about_this = subject == Party::This;
        let yours = |party: &Party| !matches!(party, Party::Any(filter) if filter.owner != Some(Who::You));
        self.context.pair = object.as_ref().filter(|object| yours(object) != yours(&subject)).map(|object| Pair {
            subject_is_yours: yours(&subject),
            has_this: about_this || *object == Party::This,
            other_is_gone: deeds == Deed::Destroy && yours(&subject) != passive,
        });
        // Where the verb gives no hint, "it" after "this unit destroys an enemy unit" is still this unit; after
        // "this unit is attacked by one", it is not.
        self.context.it =
            Some(if about_this && !(passive && object.is_some()) { Referent::This } else { Referent::That });
        self.context.has_that = true;
        let (doer, victim) = if passive { (object, Some(subject)) } else { (Some(subject), object) };
        Some(Trigger { deeds, by, doer, victim, that_is_doer: passive == about_this })
    }

    /// `you fail a test`, `your enemy plays a tactic`, `you destroy an enemy unit`.
    fn player_event(&mut self) -> Option<Trigger> {
        let by = if self.eat("a|any|either player") { None } else { Some(self.player()?) };
        let own_deed = self.pick(&[
            ("pass a test", Deed::PassTest),
            ("fail a test", Deed::FailTest),
            ("play|use a tactic|t card|ability?", Deed::PlayTactic),
            ("play|use a ba card|ability?", Deed::PlayBattleAction),
        ]);
        if let Some(deed) = own_deed {
            return Some(Trigger { deeds: deed.into(), by, doer: None, victim: None, that_is_doer: true });
        }
        let deeds = self.deeds(|p| p.pick(&[("lock", Deed::Lock.into())]).or_else(|| p.active_verb()))?;
        let with = self.eat("with");
        let party = self.attempt(Self::party);
        let that_is_doer = with || party.is_none();
        self.context.it = Some(if party == Some(Party::This) { Referent::This } else { Referent::That });
        self.context.has_that = true;
        let (doer, victim) = if with { (party, None) } else { (None, party) };
        Some(Trigger { deeds, by, doer, victim, that_is_doer })
    }

    fn deeds(&mut self, verb: fn(&mut Self) -> Option<EnumSet<Deed>>) -> Option<EnumSet<Deed>> {
        let deeds =
            self.expect("what happens, such as \"charges\" or \"is destroyed\"", |p| p.separated(&["or"], verb))?;
        Some(deeds.into_iter().collect())
    }

    fn active_verb(&mut self) -> Option<EnumSet<Deed>> {
        self.pick(&[
            ("charge", Deed::Charge.into()),
            ("shoot at?", Deed::Shoot.into()),
            ("assault", Deed::Assault.into()),
            ("attack", Deed::Shoot | Deed::Assault),
            ("block", Deed::Block.into()),
            ("destroy", Deed::Destroy.into()),
            ("rally", Deed::Rally.into()),
            ("infiltrate", Deed::Infiltrate.into()),
        ])
    }

    fn passive_verb(&mut self) -> Option<EnumSet<Deed>> {
        self.pick(&[
            ("targeted by a attack", Deed::Shoot | Deed::Assault),
            ("the target of a attack", Deed::Shoot | Deed::Assault),
            ("shot at?", Deed::Shoot.into()),
            ("assaulted", Deed::Assault.into()),
            ("attacked", Deed::Shoot | Deed::Assault),
            ("blocked", Deed::Block.into()),
            ("destroyed", Deed::Destroy.into()),
            ("locked", Deed::Lock.into()),
            ("rallied", Deed::Rally.into()),
            ("infiltrated", Deed::Infiltrate.into()),
        ])
    }
}
