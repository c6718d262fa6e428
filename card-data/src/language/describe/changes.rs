//! Describes each simple effect, which is one that contains no other effects, as a clause.

use super::{
    Describer,
    amounts::magnitude,
    clause::{Clause, Subject},
    join_words,
    mentions::{Name, is_several},
    period_name,
};
use crate::{ability::Place, language::tree::*};

impl Describer<'_> {
    /// Describes the first of `effects`, with any after it that belong in the same clause. Also returns how many it
    /// described.
    pub(super) fn clause(&mut self, effects: &[Effect]) -> (Clause, usize) {
        let described = match &effects[0] {
            Effect::Change(target, Change::Grant(_, duration)) => self.grants_on(target, *duration, effects),
            Effect::Choose(target) => self.choosing(target, effects.get(1)),
            Effect::Change(target, change) => (self.changing(target, change), 1),
            effect => (self.untargeted_effect(effect), 1),
        };
        self.players.acting = None;
        self.changing = None;
        described
    }

    fn grants_on(&mut self, target: &Target, duration: Duration, effects: &[Effect]) -> (Clause, usize) {
        let same_cards = Target::Known(target.referent());
        let mut grants = Vec::new();
        for effect in effects {
            match effect {
                Effect::Change(cards, Change::Grant(grant, lasts))
                    if *lasts == duration && (grants.is_empty() || *cards == same_cards) =>
                {
                    grants.push(grant);
                }
                _ => break,
            }
        }
        let cards = self.target(target);
        self.begin_change(target, &cards);
        let mut clause = self.granting(cards.words, cards.plural, &grants);
        for verb in &mut clause.verbs {
            let pause = if verb.contains(" for ") || verb.contains(',') {
                ","
            } else {
                ""
            };
            *verb = format!("{verb}{pause} {}", self.duration_words(duration));
        }
        self.remember(target, None);
        (clause, grants.len())
    }

    /// Names the cards that a change is made to, so that its amounts can refer to them.
    fn begin_change(&mut self, target: &Target, cards: &Name) {
        self.changing = Some(target.referent());
        if let Target::All(_, mention) | Target::Chosen(_, mention) = target {
            let words = if cards.plural { "those cards" } else { "that card" };
            self.mentions.set(
                *mention,
                Name {
                    words: words.to_owned(),
                    plural: cards.plural,
                },
            );
        }
    }

    /// Writes words such as `choose one enemy unit`, `choose one enemy unit and lock it`.
    fn choosing(&mut self, target: &Target, next: Option<&Effect>) -> (Clause, usize) {
        let subject = self.subject_for(target);
        let mut verb = match target {
            Target::Chosen(choice, _) => format!("choose {}", self.choice(choice, "")),
            Target::All(filter, _) if filter.zone == Zone::Deck => format!("search for {}", self.target(target).words),
            _ => format!("find {}", self.target(target).words),
        };
        self.remember(target, None);
        if matches!(target, Target::Chosen(..))
            && let Some(Effect::Change(Target::Known(referent), change)) = next
            && *referent == target.referent()
            && !matches!(change, Change::Grant(..))
        {
            self.changing = Some(*referent);
            let plural = is_several(target);
            let them = Name {
                words: if plural { "them" } else { "it" }.to_owned(),
                plural,
            };
            let deed = self.change(&them, change, stated_position(target));
            verb = format!(
                "{verb} and {}",
                super::clause::conjugated(&deed, subject == Subject::player("you"))
            );
            return (Clause::new(subject, verb), 2);
        }
        (Clause::new(subject, verb), 1)
    }

    /// Returns the clause's subject, which is the player who chooses the cards.
    fn subject_for(&mut self, target: &Target) -> Subject {
        match target {
            Target::Chosen(choice, _) => self.acting(choice.chooser),
            _ => Subject::Anyone,
        }
    }

    fn acting(&mut self, who: Who) -> Subject {
        self.players.acting = Some(who);
        self.subject(who)
    }

    fn changing(&mut self, target: &Target, change: &Change) -> Clause {
        let subject = self.subject_for(target);
        let cards = self.target(target);
        self.begin_change(target, &cards);
        let verb = self.change(&cards, change, stated_position(target));
        let doer = match target {
            Target::Chosen(choice, _) => self.player(choice.chooser),
            _ => "just",
        };
        let done = past_tense(change).map(|done| format!("{doer} {done}"));
        self.remember(target, done.as_deref());
        Clause::new(subject, verb)
    }

    /// Describes a change to the named cards. `position` is the one that their description already states, if any.
    fn change(&self, name: &Name, change: &Change, position: Option<Position>) -> String {
        let cards = &name.words;
        let owners = |pile: &str| {
            if name.plural {
                format!("their owner's {pile}")
            } else {
                format!("its owner's {pile}")
            }
        };
        let facing = |face_down: bool| if face_down { "face down" } else { "face up" };
        match change {
            Change::Destroy => format!("destroy {cards}"),
            Change::Lock => format!("lock {cards}"),
            Change::Rally => format!("rally {cards}"),
            Change::Charge if position == Some(Position::Ready) => format!("charge {cards}"),
            Change::ChargeEvenIfLocked if position == Some(Position::Locked) => format!("charge {cards}"),
            Change::Charge => format!("charge {cards} (if ready)"),
            Change::ChargeEvenIfLocked => format!("charge {cards} (even if locked)"),
            Change::Discard => format!("discard {cards}"),
            Change::ToHand => format!("put {cards} into {}", owners("hand")),
            Change::ToDeck(DeckPlace::Top) => format!("put {cards} on top of {}", owners("deck")),
            Change::ToDeck(DeckPlace::Bottom) => format!("put {cards} at the bottom of {}", owners("deck")),
            Change::ToDeck(DeckPlace::Shuffled) => format!("shuffle {cards} into {}", owners("deck")),
            Change::Infiltrate => format!("infiltrate {cards}"),
            Change::Move { to, face_down } => {
                let sector = match to {
                    Destination::Another(who) => format!("another sector of {} choice", self.whose(*who)),
                    Destination::Chosen => "the chosen sector".to_owned(),
                };
                format!("move {cards} to {sector}, {}", facing(*face_down))
            }
            Change::Turn { face_down } => format!("turn {cards} {}", facing(*face_down)),
            Change::Show => format!("reveal {cards}"),
            Change::Damage(amount) => {
                let each = if name.plural { "each of " } else { "" };
                format!("deal {}", self.damage(amount).around(&format!("to {each}{cards}")))
            }
            Change::DividedDamage(amount) => {
                format!(
                    "divide {} among {cards}, at least 1 to each (Muster shares out the rest)",
                    self.damage(amount).around("")
                )
            }
            Change::Shoot if position.is_some() => format!("make a shooting attack with {cards}"),
            Change::Assault if position.is_some() => format!("make an assault with {cards}"),
            Change::Block if position.is_some() => format!("block this attack with {cards} (at any speed)"),
            Change::Shoot => format!("make a shooting attack with {cards} (in any position)"),
            Change::Assault => format!("make an assault with {cards} (in any position)"),
            Change::Block => format!("block this attack with {cards} (at any speed and in any position)"),
            Change::Copy(place) => {
                let text_box = match place {
                    Place::Ability => "ability",
                    Place::Command => "command line",
                };
                format!("carry out the {text_box} of {cards} that has this timing, without paying its costs")
            }
            Change::Grant(grant, duration) => {
                format!(
                    "give {cards} {} {}",
                    self.grant_phrase(grant),
                    self.duration_words(*duration)
                )
            }
        }
    }

    /// Describes an effect that has no target.
    fn untargeted_effect(&mut self, effect: &Effect) -> Clause {
        let subject = match player_of(effect) {
            Some(who) => self.acting(who),
            None => Subject::Anyone,
        };
        let cards = |count: &Amount, between: &str| self.counted(count, "card").around(between);
        let from_deck = |who: Who| format!("from the top of {} deck", self.whose(who));
        let verb = match effect {
            Effect::ChooseSector(_) => "choose another sector".to_owned(),
            Effect::Draw(_, count) => format!("draw {}", cards(count, "")),
            Effect::DiscardAtRandom(who, count, _) => {
                format!(
                    "discard {}",
                    cards(count, &format!("at random from {} hand", self.whose(*who)))
                )
            }
            Effect::DiscardFromDeck(who, count, _) => format!("discard {}", cards(count, &from_deck(*who))),
            Effect::InfiltrateFromDeck(count, _) => format!("infiltrate {}", cards(count, &from_deck(Who::You))),
            Effect::LookAtDeck(who, count, _) => format!("look at {}", cards(count, &from_deck(*who))),
            Effect::ShowHand(who) => format!("show {} hand to {}", self.whose(*who), self.player(who.other())),
            Effect::Shuffle(who) => format!("shuffle {} deck", self.whose(*who)),
            Effect::Flags(_, change) => {
                let verb = if change.is_negative() { "lose" } else { "gain" };
                format!("{verb} {}", self.counted(&magnitude(change), "flag").around(""))
            }
            Effect::Requirement(change) => self.adjustment(change, "the flags that this sector requires"),
            Effect::ExtraActions(_, count) => format!("take {}", self.counted(count, "extra battle action").around("")),
            Effect::SkipActions(_, count) => format!("skip {}", self.counted(count, "battle action").around("")),
            Effect::Roll(_) => "roll a die".to_owned(),
            Effect::AddToRoll(change) => self.adjustment(change, "that roll"),
            Effect::SetRoll(value) if self.is_before_roll => {
                format!("set that roll to {}, with no card turned over", self.value(value))
            }
            Effect::SetRoll(value) => format!("set that roll to {}", self.value(value)),
            Effect::Reroll => "have that roll made again".to_owned(),
            Effect::SettleTest { passes } => {
                let verb = if *passes { "pass" } else { "fail" };
                let how = if self.is_before_roll {
                    "with no card turned over"
                } else {
                    "whatever was rolled"
                };
                return Clause::new(Subject::thing("that test"), format!("{verb} {how}"));
            }
            Effect::Impose(rule, duration) => return self.imposed(rule, *duration),
            Effect::NoFurtherUse(period) => {
                let verb = format!("cannot be used again in this {}", period_name(*period));
                return Clause::new(Subject::thing("this ability"), verb);
            }
            Effect::Cancel => "cancel that ability (its costs stay paid)".to_owned(),
            Effect::EndAttack => "end the attack without damage".to_owned(),
            Effect::PreventDestruction => "prevent that destruction".to_owned(),
            Effect::Stop => "stop, leaving out the remaining cards".to_owned(),
            Effect::Choose(_)
            | Effect::Change(..)
            | Effect::If { .. }
            | Effect::Either(..)
            | Effect::Unless { .. }
            | Effect::ForEach { .. }
            | Effect::Later(..)
            | Effect::AsEnemy(_) => self.enclosed(std::slice::from_ref(effect)),
        };
        self.remember_drawn(effect);
        Clause::new(subject, verb)
    }

    /// Names the cards that an effect takes without a choice.
    fn remember_drawn(&mut self, effect: &Effect) {
        let Some(mention) = effect.mention() else { return };
        let Some(who) = player_of(effect) else { return };
        let done = match effect {
            Effect::InfiltrateFromDeck(..) => "infiltrated",
            Effect::LookAtDeck(..) => "looked at",
            _ => "discarded",
        };
        let plural = effect.amount() != Some(&Amount::fixed(1));
        let words = join_words(&["the", if plural { "cards" } else { "card" }, self.player(who), done]);
        self.mentions.set(mention, Name { words, plural });
    }
}

fn stated_position(target: &Target) -> Option<Position> {
    target.filter()?.qualities.iter().find_map(|quality| match quality {
        Quality::Position(position) => Some(*position),
        _ => None,
    })
}

/// Who carries out an effect that has no target.
fn player_of(effect: &Effect) -> Option<Who> {
    match effect {
        Effect::ChooseSector(who)
        | Effect::Draw(who, _)
        | Effect::DiscardAtRandom(who, ..)
        | Effect::DiscardFromDeck(who, ..)
        | Effect::ShowHand(who)
        | Effect::Shuffle(who)
        | Effect::Flags(who, _)
        | Effect::ExtraActions(who, _)
        | Effect::SkipActions(who, _)
        | Effect::Roll(who) => Some(*who),
        Effect::InfiltrateFromDeck(..) | Effect::LookAtDeck(..) => Some(Who::You),
        _ => None,
    }
}

/// Returns the verb for a name such as "the unit you locked". Cards that undergo another change are called "the chosen"
/// ones.
fn past_tense(change: &Change) -> Option<&'static str> {
    Some(match change {
        Change::Destroy => "destroyed",
        Change::Lock => "locked",
        Change::Rally => "rallied",
        Change::Charge | Change::ChargeEvenIfLocked => "charged",
        Change::Discard => "discarded",
        Change::ToHand | Change::ToDeck(_) => "returned",
        Change::Infiltrate => "infiltrated",
        Change::Move { .. } => "moved",
        Change::Turn { .. } => "turned over",
        Change::Show => "revealed",
        Change::Damage(_) | Change::DividedDamage(_) => "damaged",
        Change::Shoot | Change::Assault | Change::Block | Change::Copy(_) | Change::Grant(..) => return None,
    })
}
