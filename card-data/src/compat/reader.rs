//! The reader of release 1, as a wrapper around the present one.

use super::{
    convert,
    describe::Describer,
    tree::{Ability, Effect, Grant},
};
use crate::{
    Card, Pool,
    ability::{Misread, Place},
    language::{self, RemarkKind},
};
use std::{fmt, ops::Range};

/// Why an ability that the present reader understands is reported as not understood.
#[derive(Debug, thiserror::Error)]
enum ConversionError {
    #[error("The text has a typing slip. {correction}")]
    Typo { correction: String },
    #[error("Muster plays this ability, but the tree in `ability::tree` cannot express it.")]
    Inexpressible,
}

/// The result of reading one text box.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[deprecated(note = "is given only by the deprecated `Reader`")]
pub struct Reading {
    pub abilities: Vec<Ability>,
    pub misread: Vec<Misread>,
    /// Words taken for keywords although no card has them: typing errors, perhaps.
    pub unheard_keywords: Vec<String>,
}

/// A keyword, a side or a name that an ability can test a card for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[deprecated(note = "is given only by the deprecated `Reader`")]
pub enum Label {
    Keyword(String),
    Side(String),
    Name(String),
}

impl Label {
    /// Every label that a card has as printed, or as reworded for play.
    pub fn all_on(card: &Card) -> Vec<Self> {
        language::Label::all_on(card).iter().map(Self::of).collect()
    }

    /// No converted tree refers to a part of a name. It is listed only so that the other labels keep their places.
    fn of(label: &language::Label) -> Self {
        match label {
            language::Label::Keyword(keyword) => Self::Keyword(keyword.clone()),
            language::Label::Side(side) => Self::Side(side.clone()),
            language::Label::Name(name) | language::Label::PartOfName(name) => Self::Name(name.clone()),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Keyword(text) | Self::Side(text) | Self::Name(text)) = self;
        text.fmt(f)
    }
}

/// Reads cards' text boxes, and keeps the keywords and names that they mention.
#[derive(Clone, Debug)]
#[deprecated(
    note = "reports newer abilities as not understood; use `TraitReader`, or `Muster::reading` in muster-service"
)]
pub struct Reader {
    inner: language::Reader,
    /// The labels of `inner`, converted, in the same order.
    labels: Vec<Label>,
}

impl Default for Reader {
    /// Knows just the keywords that the rulebook mentions.
    fn default() -> Self {
        Self::around(language::Reader::default())
    }
}

impl Reader {
    /// Knows the keywords of every card in `pool` too.
    pub fn new(pool: &Pool) -> Self {
        Self::around(language::Reader::new(pool))
    }

    fn around(inner: language::Reader) -> Self {
        Self {
            labels: inner.labels().iter().map(Label::of).collect(),
            inner,
        }
    }

    pub fn read(&mut self, card: &Card, place: Place) -> Reading {
        self.read_text(
            place.text_of(card).unwrap_or_default(),
            place,
            card.kind() == Some("sector"),
        )
    }

    pub fn read_text(&mut self, text: &str, place: Place, on_sector: bool) -> Reading {
        let read = self.inner.read_text(text, place, on_sector);
        self.labels = self.inner.labels().iter().map(Label::of).collect();

        let converted: Vec<Result<Ability, ConversionError>> = (0..read.abilities.len())
            .map(|index| self.converted(&read, index))
            .collect();
        let mut refused: Vec<Range<usize>> = Vec::new();
        let mut misread = read.misread;
        for (result, span) in converted.iter().zip(&read.spans) {
            if let Err(error) = result
                && !refused.contains(span)
            {
                refused.push(span.clone());
                misread.push(Misread {
                    text: text[span.clone()].to_owned(),
                    at: 0,
                    message: error.to_string(),
                });
            }
        }
        misread.sort_by_key(|misread| text.find(&misread.text));

        // Two abilities that come of one sentence are understood together or not at all.
        let kept = converted
            .into_iter()
            .zip(&read.spans)
            .filter(|(_, span)| !refused.contains(span));
        let abilities = kept.filter_map(|(result, _)| result.ok()).collect();
        Reading {
            abilities,
            misread,
            unheard_keywords: read.unheard_keywords,
        }
    }

    /// One ability of a reading, or why it is reported as not understood.
    fn converted(&self, read: &language::Reading, index: usize) -> Result<Ability, ConversionError> {
        // A `Reading` has no field in which to report a correction, and a text is never corrected without saying so.
        let correction = read
            .remarks
            .iter()
            .find(|remark| remark.ability == index && remark.kind == RemarkKind::Correction);
        if let Some(correction) = correction {
            return Err(ConversionError::Typo {
                correction: correction.message.clone(),
            });
        }
        convert::ability(self.inner.labels(), &read.abilities[index]).ok_or(ConversionError::Inexpressible)
    }

    /// Every label that the trees read so far refer to.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Describes an ability in plain English. It must have come from this reader.
    pub fn describe(&self, ability: &Ability) -> String {
        self.describer().ability(ability)
    }

    /// Part of an ability, as a phrase: `draw 2 cards; lock one enemy unit`.
    pub fn describe_effects(&self, effects: &[Effect]) -> String {
        self.describer().effects(effects)
    }

    /// Describes a grant in a phrase, such as `+2 firepower`.
    pub fn describe_grant(&self, grant: &Grant) -> String {
        self.describer().grant(grant)
    }

    fn describer(&self) -> Describer<'_> {
        Describer {
            labels: self.inner.labels(),
        }
    }
}
