//! Parses ability text by recursive descent with backtracking. Each file holds the rules for one kind of phrase.
//!
//! A rule is a method of [`Cursor`], named for what it reads, and returns `None` if the next words do not match. A
//! caller that goes on after a failure wraps the rule in [`Cursor::attempt`]. In a closure, `p` is the cursor. Patterns
//! are written in the singular and in lower case, because `token.rs` normalises the text so.

mod always_on;
mod amount;
mod ban;
mod boundary;
mod card_event;
mod comparison;
mod condition;
mod context;
mod cursor;
mod damage;
mod deck;
mod draft;
mod effect;
mod filter;
mod grant;
mod inspect;
mod joining;
mod keyword;
mod mention;
mod modifier;
mod order;
mod player;
mod player_condition;
mod player_effect;
mod player_event;
mod quality;
mod reference;
mod reshape;
mod restriction;
mod roll;
mod rule;
mod sending;
mod stat;
mod target;
mod timed;
mod trigger;
mod typo;

use super::{Reader, Reading, Remark, RemarkKind, token::Token, tree::*};
use crate::ability::{Misread, Place};
use context::Note;
use cursor::{Cursor, Stop, TextBox};

const MAX_TEXT: usize = 2_000;
const COMMAND_LINE: &str = "a command line starts with BA, T, R, M or E and a colon";

type Effects = Option<Vec<Effect>>;

/// One ability that was understood.
struct ParsedAbility {
    ability: Ability,
    /// The first token after it.
    end: usize,
    notes: Vec<Note>,
}

pub(super) fn read(reader: &mut Reader, text: &str, place: Place, on_sector: bool) -> Reading {
    let mut reading = Reading::default();
    if text.len() > MAX_TEXT {
        let message = format!("The text is longer than {MAX_TEXT} characters.");
        reading.misread.push(Misread {
            text: text.to_owned(),
            at: 0,
            message,
        });
        return reading;
    }
    let mut tokens = reader.tokens(text);
    let mut text_box = TextBox {
        reader,
        text,
        place,
        on_sector,
        steps: 0,
        steps_on_typos: 0,
    };
    let mut start = 0;
    loop {
        while tokens
            .get(start)
            .is_some_and(|token| matches!(token.stem.as_str(), "." | ";" | "," | "/"))
        {
            start += 1;
        }
        if start == tokens.len() {
            return reading;
        }
        let outcome = if reading.abilities.len() < MAX_ABILITIES {
            text_box.read_correcting_typos(&mut tokens, start)
        } else {
            Err(Stop::refusing(start, "a text box holds eight abilities at most"))
        };
        match outcome {
            Ok(parsed) => {
                let end = parsed.end;
                add(&mut reading, parsed, &tokens[start..end]);
                start = end;
            }
            Err(stop) => {
                let mut cursor = Cursor::new(&mut text_box, &tokens, start);
                reading.misread.push(cursor.skip_misread_ability(&stop));
                start = cursor.at;
            }
        }
    }
}

fn add(reading: &mut Reading, parsed: ParsedAbility, tokens: &[Token]) {
    for note in parsed.notes {
        let remark = Remark {
            kind: note.kind,
            ability: reading.abilities.len(),
            message: note.message,
        };
        if !reading.remarks.contains(&remark) {
            reading
                .unheard_keywords
                .extend(note.unknown.map(|unknown| unknown.keyword));
            reading.remarks.push(remark);
        }
    }
    reading
        .spans
        .push(tokens[0].span.start..tokens[tokens.len() - 1].span.end);
    reading.abilities.push(parsed.ability);
}

/// Fails a rule unless `condition` holds.
fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Cursor<'_, '_> {
    /// Reads the ability that comes next, or says how far reading got.
    fn read_ability(&mut self) -> Result<ParsedAbility, Stop> {
        let start = self.at;
        let ability = self.expect(
            "BA, T, R, M, A or E with a colon, a keyword, or a static ability",
            Self::ability,
        );
        if self.text_box.is_out_of_steps() {
            return Err(Stop::refusing(start, "the text is too intricate; split it up"));
        }
        match ability {
            Some(ability) => Ok(ParsedAbility {
                ability,
                end: self.at,
                notes: self.context.notes.to_vec(),
            }),
            None => Err(self.stop.clone()),
        }
    }

    fn ability(&mut self) -> Option<Ability> {
        if let Some(timed) = self.attempt(Self::timed) {
            return Some(Ability::Timed(timed));
        }
        let start = self.at;
        let ability = self.always_on()?;
        match self.place {
            Place::Ability => Some(ability),
            Place::Command => self.refuse(start, COMMAND_LINE),
        }
    }
}
