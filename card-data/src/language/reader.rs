//! Reads cards' text boxes, and keeps the keywords and names that they mention.

use super::{
    grammar,
    token::{Token, normal_form, tokenize},
    tree::{Ability, Kind, LabelId},
};
use crate::{
    Card, Pool,
    ability::{Misread, Place},
};
use enumset::EnumSet;
use std::{
    collections::{BTreeSet, HashMap},
    fmt,
    ops::Range,
};

/// The result of reading one text box.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub abilities: Vec<Ability>,
    /// Where each of `abilities` stands in the text, in bytes. Two that come of one sentence share it.
    pub spans: Vec<Range<usize>>,
    pub misread: Vec<Misread>,
    /// What a player should know of how the abilities were read.
    pub remarks: Vec<Remark>,
    /// Words taken for keywords although no card has them. Each has a remark too.
    pub unheard_keywords: Vec<String>,
}

/// A note for the player on how an ability was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub kind: RemarkKind,
    /// The place in [`Reading::abilities`] of the ability that it is about.
    pub ability: usize,
    /// One or two sentences for a player.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemarkKind {
    /// A typo was corrected.
    Correction,
    /// The sentence has a second reading, which the message gives.
    OtherReading,
    /// A word was taken for a keyword that no card or sector has.
    UnknownKeyword,
}

/// A keyword, a side or a name that an ability can test a card for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Label {
    Keyword(String),
    Side(String),
    Name(String),
    /// The card's name has these words in it.
    PartOfName(String),
}

impl Label {
    /// Every label that a card has as printed, or as reworded for play.
    pub fn all_on(card: &Card) -> Vec<Self> {
        let in_box = Place::Ability
            .text_of(card)
            .map(crate::ability::box_keywords)
            .unwrap_or_default();
        let keywords = card.list("keywords").map(normal_form).chain(in_box).map(Self::Keyword);
        let side = card.text("side").map(|side| Self::Side(side.to_owned()));
        keywords
            .chain(side)
            .chain([Self::Name(normal_form(&card.name))])
            .collect()
    }

    /// Whether a card has this label, given what [`Self::all_on`] says of it.
    pub fn is_among(&self, own: &[Self]) -> bool {
        match self {
            Self::PartOfName(words) => own
                .iter()
                .any(|label| matches!(label, Self::Name(name) if format!(" {name} ").contains(&format!(" {words} ")))),
            _ => own.contains(self),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Keyword(text) | Self::Side(text) | Self::Name(text) | Self::PartOfName(text)) = self;
        text.fmt(f)
    }
}

/// Parses ability text. It knows the keywords in use, and numbers the labels that its trees refer to.
#[derive(Clone, Debug, PartialEq)]
pub struct Reader {
    /// The keywords in use, with the types of card that have them. These may stand in for a noun.
    pub(super) keywords: HashMap<String, EnumSet<Kind>>,
    pub(super) sector_keywords: BTreeSet<String>,
    /// Every word of every keyword, of cards and of sectors.
    pub(super) keyword_words: BTreeSet<String>,
    /// Each keyword in use as it is printed, in lower case: "space wolves" for "space wolve".
    pub(super) spellings: HashMap<String, String>,
    pub(super) labels: Vec<Label>,
}

impl Default for Reader {
    /// Knows just the keywords that the rulebook mentions.
    fn default() -> Self {
        let keywords = ["unique", "counterattack", "infantry", "vehicle", "dreadnought"].map(str::to_owned);
        Self {
            labels: keywords[..2].iter().cloned().map(Label::Keyword).collect(),
            sector_keywords: BTreeSet::new(),
            spellings: HashMap::new(),
            keyword_words: keywords.iter().cloned().collect(),
            keywords: keywords
                .into_iter()
                .map(|keyword| (keyword, Kind::Unit.into()))
                .collect(),
        }
    }
}

impl Reader {
    /// Knows the keywords of every card in `pool` too.
    pub fn new(pool: &Pool) -> Self {
        let mut reader = Self::default();
        for card in pool.first_with_each_keyword() {
            for printed in card.list("keywords") {
                let keyword = normal_form(printed);
                reader
                    .spellings
                    .entry(keyword.clone())
                    .or_insert_with(|| printed.to_lowercase());
                reader.keyword_words.extend(keyword.split(' ').map(str::to_owned));
                let kind = match card.kind() {
                    Some("sector") => {
                        reader.sector_keywords.insert(keyword);
                        continue;
                    }
                    Some("ship") => Kind::Ship,
                    Some("asset") => Kind::Asset,
                    _ => Kind::Unit,
                };
                *reader.keywords.entry(keyword).or_default() |= kind;
            }
        }
        reader
    }

    pub fn read(&mut self, card: &Card, place: Place) -> Reading {
        self.read_text(
            place.text_of(card).unwrap_or_default(),
            place,
            card.kind() == Some("sector"),
        )
    }

    pub fn read_text(&mut self, text: &str, place: Place, on_sector: bool) -> Reading {
        grammar::read(self, text, place, on_sector)
    }

    /// The words of a text. "Character" and "fortification" are older words for an asset, unless they are keywords.
    pub(super) fn tokens(&self, text: &str) -> Vec<Token> {
        let mut tokens = tokenize(text);
        for token in &mut tokens {
            if matches!(token.stem.as_str(), "character" | "fortification") && !self.keyword_words.contains(&token.stem)
            {
                "asset".clone_into(&mut token.stem);
            }
        }
        tokens
    }

    /// Every label that the trees read so far refer to.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    pub fn label(&self, id: LabelId) -> &Label {
        &self.labels[id.index()]
    }

    pub(crate) fn intern(&mut self, label: Label) -> LabelId {
        let index = self.labels.iter().position(|known| *known == label).unwrap_or_else(|| {
            self.labels.push(label);
            self.labels.len() - 1
        });
        LabelId(index as u32)
    }
}
