//! The read-back: an ability's tree in plain English, so that a player can check how their text was taken.
//!
//! A full stop ends the reach of an "if", a "may" or an "unless". Within a sentence each reaches to the end, and is
//! put in brackets where it stops sooner.

mod abilities;
mod amounts;
mod cards;
mod changes;
mod clause;
mod conditions;
mod effects;
mod events;
mod grants;
mod mentions;
mod players;
mod qualities;
mod rules;

use super::{Reader, tree::*};
use mentions::Mentions;
use players::Players;

impl Reader {
    /// `ability` must have come from this reader.
    pub fn describe(&self, ability: &Ability) -> String {
        Teller::new(self).ability(ability)
    }

    /// Part of an ability, as a phrase: `draw 2 cards, then lock this card`.
    pub fn describe_effects(&self, effects: &[Effect]) -> String {
        Teller::new(self).phrase(effects)
    }

    /// What follows "gets", such as `+2 firepower`.
    pub fn describe_grant(&self, grant: &Grant) -> String {
        Teller::new(self).gift(grant)
    }

    /// A sentence without its capital and full stop, such as `no player can play tactics`.
    pub fn describe_rule(&self, rule: &Rule) -> String {
        Teller::new(self).rule(rule)
    }
}

/// Tells one ability from start to end, and remembers what it has called the cards and the players.
#[derive(Clone)]
struct Teller<'a> {
    reader: &'a Reader,
    mentions: Mentions,
    players: Players,
    /// The cards that the clause being told changes. Their stats are "its own".
    changing: Option<Referent>,
    /// What the number of a reaction's event is called.
    event_number: &'static str,
    /// In a modifier, "the roll" alone could be the ability's own or the one that it is played on.
    is_modifier: bool,
    /// A roll that is settled beforehand is not made.
    is_before_roll: bool,
    /// At set-up and in the victory step there is no battle action for a bonus to end with.
    is_outside_fighting: bool,
}

impl<'a> Teller<'a> {
    fn new(reader: &'a Reader) -> Self {
        Self {
            reader,
            mentions: Mentions::default(),
            players: Players::default(),
            changing: None,
            event_number: "the event's number",
            is_modifier: false,
            is_before_roll: false,
            is_outside_fighting: false,
        }
    }

    fn duration_words(&self, duration: Duration) -> &'static str {
        if duration == Duration::Battle || self.is_outside_fighting {
            "for the rest of the battle"
        } else {
            "for this battle action"
        }
    }
}

/// The parts that are not empty, with spaces between them.
fn spaced(parts: &[&str]) -> String {
    let words: Vec<&str> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    words.join(" ")
}

fn stat_name(stat: Stat) -> &'static str {
    match stat {
        Stat::Die => "die number",
        _ => stat.field(),
    }
}

fn period_name(period: Period) -> &'static str {
    match period {
        Period::Action => "battle action",
        Period::Battle => "battle",
        Period::Turn => "turn",
        Period::Game => "game",
    }
}
