//! Describes an ability's tree in plain English, so that a player can check how their text was understood.
//!
//! In a description, an "if", a "may" or an "unless" applies up to the end of its sentence. Where it applies to less,
//! it is put in brackets.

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
    /// Describes an ability in plain English. It must have come from this reader.
    pub fn describe(&self, ability: &Ability) -> String {
        Describer::new(self).ability(ability)
    }

    /// Part of an ability, as a phrase: `draw 2 cards, then lock this card`.
    pub fn describe_effects(&self, effects: &[Effect]) -> String {
        Describer::new(self).phrase(effects)
    }

    /// Writes what follows "gets", such as `+2 firepower`.
    pub fn describe_grant(&self, grant: &Grant) -> String {
        Describer::new(self).grant_phrase(grant)
    }

    /// A sentence without its capital and full stop, such as `no player can play tactics`.
    pub fn describe_rule(&self, rule: &Rule) -> String {
        Describer::new(self).rule(rule)
    }
}

/// Describes one ability from start to end, and remembers what it has called the cards and the players.
#[derive(Clone)]
struct Describer<'a> {
    reader: &'a Reader,
    mentions: Mentions,
    players: Players,
    /// The cards that the current clause changes. Their stats are called "its own".
    changing: Option<Referent>,
    /// What the number of a reaction's event is called.
    event_number: &'static str,
    /// Whether the ability is a modifier, where "the roll" alone could be its own or the one that it is played on.
    is_modifier: bool,
    /// Whether the modifier is played before the roll. A roll whose result is set beforehand is never made.
    is_before_roll: bool,
    /// Whether the ability works at set-up or in the victory step, when there is no battle action for a bonus to end
    /// with.
    is_outside_fighting: bool,
}

impl<'a> Describer<'a> {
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
fn join_words(parts: &[&str]) -> String {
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
