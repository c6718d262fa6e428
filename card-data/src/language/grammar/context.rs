//! The parser's memory of the ability so far, which decides what later words such as "they" and "that many" mean.

use super::{mention::Mentions, *};
use std::{ops::Range, rc::Rc};

/// What the words read so far imply. It is restored on backtracking, so it must be cheap to clone.
#[derive(Clone, Debug, Default)]
pub(super) struct Context {
    pub in_static: bool,
    /// The static ability began "While…", so even an order in it is always on.
    pub after_while: bool,
    pub in_quote: bool,
    /// An event or set-up ability: one that each player resolves when it is on a sector.
    pub automatic: bool,
    pub mentions: Mentions,
    /// The cards that had been mentioned when a table's first row began.
    pub before_table: Option<Mentions>,
    /// What a table's rows compare, if that is not a roll.
    pub table_of: Option<Amount>,
    /// The cards whose bonus or damage is being read.
    pub receiver: Option<Referent>,
    /// Who "they" are.
    pub they: Option<Who>,
    /// What the costs and effects so far do to cards.
    pub done: Verbs,
    /// The verb of "this way".
    pub asked_about: Option<Verb>,
    pub that_many: Option<ThatMany>,
    /// The cards that were last looked at or revealed.
    pub seen: Option<Seen>,
    pub has_searched_deck: bool,
    pub has_chosen_sector: bool,
    pub has_chosen_number: bool,
    /// Choices that the effect being read needs first: the unit of "all copies of an enemy unit".
    pub pending_choices: Vec<Effect>,
    /// A "for each" that came before the number which it multiplies.
    pub multiplier: Option<Quantity>,
    /// How many of the effects just read follow a comma that sets them off from the rest.
    pub effects_set_off: Option<usize>,
    pub has_test: bool,
    /// Whether you, and your enemy, have made a variable or d6 roll.
    pub you_rolled: bool,
    pub enemy_rolled: bool,
    /// One sentence had both players roll, so "the roll" is unclear.
    pub rolled_together: bool,
    /// The unit that the ability has told to shoot or assault.
    pub attacks_with: Option<Referent>,
    /// The roll that a condition calls for: "unless your enemy rolls a 4+".
    pub implied_roll: Option<Who>,
    /// What a reaction's event is.
    pub event: enumset::EnumSet<Deed>,
    pub uses_x: bool,
    /// Set inside a modifier, and narrowed by each mention of the roll.
    pub modified_roll: Option<RollFilter>,
    pub notes: Rc<Vec<Note>>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Verbs(u16);

impl Verbs {
    pub fn insert(&mut self, verb: Verb) {
        self.0 |= 1 << verb as u16;
    }

    pub fn contains(self, verb: Verb) -> bool {
        self.0 & (1 << verb as u16) != 0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// What "that many" counts.
#[derive(Clone, Copy, Debug)]
pub(super) enum ThatMany {
    Cards(Verb),
    Roll,
    Event,
    ChosenNumber,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Seen {
    pub zone: Zone,
    pub owner: Option<Who>,
    /// The token after the words that showed them.
    pub at: usize,
}

/// A remark on the ability being read.
#[derive(Clone, Debug)]
pub(super) struct Note {
    pub kind: RemarkKind,
    pub message: String,
    pub unknown: Option<UnknownKeyword>,
}

/// A keyword that no card or sector has.
#[derive(Clone, Debug)]
pub(super) struct UnknownKeyword {
    pub keyword: String,
    pub tokens: Range<usize>,
}

impl Cursor<'_, '_> {
    pub(super) fn remark(&mut self, note: Note) {
        Rc::make_mut(&mut self.context.notes).push(note);
    }

    pub(super) fn remark_other_reading(&mut self, message: String) {
        self.remark(Note {
            kind: RemarkKind::OtherReading,
            message,
            unknown: None,
        });
    }

    /// Remembers what effects do, for "this way", "that many" and "the unit you locked".
    pub(super) fn record(&mut self, effects: &[Effect]) {
        for effect in effects {
            if let Some(verb) = effect.verb() {
                self.context.done.insert(verb);
                self.context.that_many = Some(ThatMany::Cards(verb));
                self.context.mentions.record(effect, verb);
            }
            if matches!(effect, Effect::Roll(_)) {
                self.context.that_many = Some(ThatMany::Roll);
            }
            if let Effect::Change(target, Change::Shoot | Change::Assault) = effect {
                self.context.attacks_with = Some(target.referent());
            }
            for part in effect.parts() {
                self.record(std::slice::from_ref(part));
            }
        }
    }

    /// The cards that the ability has changed in one way.
    pub(super) fn changed(&mut self, verb: Verb, start: usize) -> Option<Referent> {
        if !self.context.done.contains(verb) {
            return self.refuse(start, "no earlier part of the ability does that to any card");
        }
        if *self.context.asked_about.get_or_insert(verb) != verb {
            return self.refuse(
                start,
                "an ability can look back on only one of the things that it has done",
            );
        }
        Some(Referent::Changed(verb))
    }
}
