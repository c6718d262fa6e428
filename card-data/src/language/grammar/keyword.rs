//! Parses the keywords of cards and of sectors, and lists the words that are never taken for one.

use super::{context::UnknownKeyword, *};
use crate::language::{Label, token::joined};
use enumset::EnumSet;

/// The language's own words, and those that suggest a rule which it does not have.
const RESERVED: &str = "a active add adjacent after all also and another any armor as assault asset at attack attacked \
    ba be before being best block blocked both bottom but by cancel cannot card charge charged choose chosen closest command \
    copy current damage damaged deal deck deploy deployed destroy destroyed die different discard discarded do down \
    draw drawn each either else enemy equal every except extra face facedown faceup faster fastest fewer fewest firepower \
    first flag fleet flip for friendly from gain get give greater greatest hand have here highest if in infiltrate \
    infiltrated instead into is it its largest last least less lock look lose lowest many may more most move moved \
    much must named nearest new next no non not number of on once only or other otherwise own per pile play played \
    player put rallied rally random reduce remaining replace return returned reveal revealed roll same search sector \
    send ship shoot shot shuffle skip slower slowest smallest speed strongest surviving take target targeted than that the \
    their them then there these they this those to top total toughest turn unblocked unit unless unlimited unlocked \
    until up vs was weakest when where which while who whose with without worst wounded x you your";

const MAX_KEYWORD_WORDS: usize = 5;
const MAX_UNKNOWN_KEYWORD_WORDS: usize = 3;

pub(super) fn is_reserved(word: &str) -> bool {
    RESERVED
        .as_bytes()
        .split(|&byte| byte == b' ')
        .any(|reserved| reserved == word.as_bytes())
}

impl Cursor<'_, '_> {
    pub(super) fn label(&mut self, label: Label) -> LabelId {
        self.text_box.reader.intern(label)
    }

    /// The types of card that have a quality, if it is a keyword in use that can stand for a noun.
    pub(super) fn keyword_kinds(&self, quality: &Quality) -> Option<EnumSet<Kind>> {
        match quality {
            Quality::Not(inner) => self.keyword_kinds(inner),
            Quality::Label(id) => match self.text_box.reader.label(*id) {
                Label::Keyword(keyword) if !is_reserved(keyword) => self.text_box.reader.keywords.get(keyword).copied(),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn known_keyword(&mut self) -> Option<LabelId> {
        // A card may well carry the keyword "Ship" or "Command", but here the word is the language's own.
        let is_own_word =
            self.next_is("unit|asset|ship|card|enemy") || self.next_is("command card") || self.next_is("assault with");
        self.keyword_of_length(if is_own_word { 2 } else { 1 })
    }

    /// The longest keyword in use that comes next and has at least `least` words.
    pub(super) fn keyword_of_length(&mut self, least: usize) -> Option<LabelId> {
        let ahead = &self.tokens[self.at..];
        let reader = &self.text_box.reader;
        require(reader.keyword_words.contains(&ahead.first()?.stem))?;
        let mut lengths = (least..=MAX_KEYWORD_WORDS.min(ahead.len())).rev();
        let length = lengths.find(|&length| reader.keywords.contains_key(&joined(&ahead[..length])))?;
        self.at += length;
        Some(self.label(Label::Keyword(joined(&ahead[..length]))))
    }

    fn next_is_unreserved(&self) -> bool {
        self.peek()
            .is_some_and(|token| token.is_word() && !is_reserved(&token.stem))
    }

    fn sees_known_adjective(&mut self) -> bool {
        self.sees(Self::state) || self.sees(Self::known_keyword)
    }

    /// Words that no card has as a keyword, taken for one because a noun or an adjective follows them.
    pub(super) fn unknown_keyword(&mut self) -> Option<LabelId> {
        let start = self.at;
        while self.next_is_unreserved()
            && self.at - start < MAX_UNKNOWN_KEYWORD_WORDS
            && (self.at == start || !self.sees_known_adjective())
        {
            self.at += 1;
        }
        // "Assault" is a stat, but "assault unit" can only be a keyword.
        if self.at == start && !self.next_is("command card") {
            self.eat("assault|command");
        }
        require(self.at > start)?;
        require(self.next_is("unit|asset|ship|card|or|and|,") || self.sees_known_adjective())?;
        let message = format!("No card has the keyword \"{}\".", self.typed(start));
        Some(self.accept_unknown_keyword(start, message))
    }

    /// Takes the words since `start` for a keyword, with a remark.
    fn accept_unknown_keyword(&mut self, start: usize, message: String) -> LabelId {
        let keyword = joined(&self.tokens[start..self.at]);
        let unknown = UnknownKeyword {
            keyword: keyword.clone(),
            tokens: start..self.at,
        };
        self.remark(Note {
            kind: RemarkKind::UnknownKeyword,
            message,
            unknown: Some(unknown),
        });
        self.label(Label::Keyword(keyword))
    }

    /// A keyword on its own. One that no card has must be called a keyword: "the Veteran keyword".
    pub(super) fn granted_keyword(&mut self) -> Option<LabelId> {
        self.first(&[
            |p| {
                p.after("the? keyword? \"?", |p| {
                    p.before(Self::known_keyword, "\"? keyword|ability?")
                })
            },
            |p| p.attempt_quietly(|p| p.after("the? \"?", |p| p.before(Self::new_keyword, "\"? keyword"))),
            |p| p.after("the? keyword \"?", |p| p.before(Self::new_keyword, "\"?")),
        ])
    }

    /// Up to three words that are not the language's own.
    fn unreserved_words(&mut self) -> Option<()> {
        let start = self.at;
        while self.next_is_unreserved() && self.word(self.at) != "keyword" {
            self.at += 1;
        }
        require((1..=MAX_UNKNOWN_KEYWORD_WORDS).contains(&(self.at - start)))
    }

    fn new_keyword(&mut self) -> Option<LabelId> {
        let start = self.at;
        self.unreserved_words()?;
        let message = format!("No card is printed with the keyword \"{}\".", self.typed(start));
        Some(self.accept_unknown_keyword(start, message))
    }

    /// Reads words such as `a forest sector`, `a city or ruin sector`. The word "sector" may be left out after a kind
    /// that a sector has.
    pub(super) fn kind_of_sector(&mut self) -> Option<Condition> {
        let notes = self.context.notes.len();
        let kinds = self.separated(&[",? or", ","], |p| p.after("a|any?", Self::sector_keyword))?;
        require(self.eat("sector") || self.context.notes.len() == notes)?;
        Some(condition::joined(
            kinds.into_iter().map(Condition::SectorIs).collect(),
            Condition::Any,
        ))
    }

    fn sector_keyword(&mut self) -> Option<LabelId> {
        let start = self.at;
        self.unreserved_words()?;
        let keyword = joined(&self.tokens[start..self.at]);
        if self.text_box.reader.sector_keywords.contains(&keyword) {
            return Some(self.label(Label::Keyword(keyword)));
        }
        require(self.word(start - 1) != "," || self.next_is("sector|or|,"))?;
        let message = format!("No sector has the keyword \"{}\".", self.typed(start));
        Some(self.accept_unknown_keyword(start, message))
    }
}
