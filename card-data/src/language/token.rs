//! Splits ability text into words, numbers and punctuation, and normalises case, spacing, spelling and plurals.

use crate::text::{ascii_punctuation, fold};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Token {
    /// A singular word in lower case, a mark, or a number's digits.
    pub stem: String,
    pub number: Option<i32>,
    /// The word ended in a plural `s`.
    pub plural: bool,
    pub starts_line: bool,
    pub span: Range<usize>,
}

impl Token {
    /// A word or mark that was not typed, at a place in the text.
    pub fn implied(stem: &str, at: usize) -> Self {
        Self {
            stem: stem.to_owned(),
            number: None,
            plural: false,
            starts_line: false,
            span: at..at,
        }
    }

    pub fn is_word(&self) -> bool {
        self.number.is_none() && self.stem.starts_with(char::is_alphabetic)
    }
}

const NUMBER_WORDS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// Words that people write apart or together.
const COMPOUNDS: [(&str, &str, &str); 10] = [
    ("battle", "action", "ba"),
    ("face", "up", "faceup"),
    ("face", "down", "facedown"),
    ("counter", "attack", "counterattack"),
    ("fire", "power", "firepower"),
    ("re", "roll", "reroll"),
    ("set", "up", "setup"),
    ("d", "6", "d6"),
    ("can", "not", "cannot"),
    ("may", "not", "cannot"),
];

pub(super) fn tokenize(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut starts_line = true;
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let length = piece_length(&text[start..], first);
        let span = start..start + length;
        start = span.end;
        if first.is_whitespace() {
            starts_line |= first == '\n';
            continue;
        }
        let piece = fold(&text[span.clone()]);
        let after_word = tokens
            .last()
            .filter(|last| last.is_word() && last.span.end == span.start);
        let skipped = match piece.as_str() {
            "" | "*" | "_" => true,
            "-" => after_word.is_some() && text[span.end..].starts_with(char::is_alphabetic),
            "." => tokens.last().is_some_and(|last| last.stem == "vs"),
            _ => false,
        };
        if skipped {
            continue;
        }
        if starts_line && starts_sentence(&text[span.start..], &piece) {
            end_sentence(&mut tokens);
        }
        for word in spelled_out(&piece) {
            push(&mut tokens, word, span.clone(), std::mem::take(&mut starts_line));
        }
    }
    tokens
}

/// Whether a line that starts so is a new sentence, rather than the rest of one that was wrapped.
fn starts_sentence(line: &str, first: &str) -> bool {
    const OPENERS: [&str; 20] = [
        "a",
        "after",
        "all",
        "ba",
        "counterattack",
        "e",
        "enemy",
        "for",
        "if",
        "m",
        "no",
        "on",
        "once",
        "only",
        "r",
        "t",
        "this",
        "when",
        "while",
        "your",
    ];
    let is_row = line.starts_with(|c: char| c.is_ascii_digit()) && line.chars().take(12).any(|c| c == ':');
    is_row || line.starts_with(char::is_uppercase) && OPENERS.contains(&first)
}

/// Whether more of the same sentence must follow a word or mark.
pub(super) fn leaves_sentence_open(token: &Token) -> bool {
    const OPEN: [&str; 30] = [
        ",", ":", "(", "+", "-", "a", "after", "all", "and", "any", "at", "by", "each", "for", "from", "gain", "get",
        "if", "in", "is", "of", "or", "per", "the", "to", "unless", "vs", "when", "while", "your",
    ];
    OPEN.contains(&token.stem.as_str())
}

/// Supplies the full stop that was left out at the end of a line.
fn end_sentence(tokens: &mut Vec<Token>) {
    if let Some(last) = tokens.last()
        && !matches!(last.stem.as_str(), "." | ";" | "/")
        && !leaves_sentence_open(last)
    {
        tokens.push(Token::implied(".", last.span.end));
    }
}

/// A run of digits, a word with any apostrophes inside it, or one mark.
fn piece_length(rest: &str, first: char) -> usize {
    let in_word = |c: char| {
        c.is_alphabetic() || ascii_punctuation(c) == '\'' || unicode_normalization::char::is_combining_mark(c)
    };
    let end = if first.is_ascii_digit() {
        rest.find(|c: char| !c.is_ascii_digit())
    } else if first.is_alphabetic() {
        rest.find(|c| !in_word(c))
    } else {
        Some(first.len_utf8())
    };
    end.unwrap_or(rest.len())
}

fn spelled_out(piece: &str) -> Vec<&str> {
    match piece {
        "can't" => vec!["cannot"],
        "isn't" | "aren't" => vec!["is", "not"],
        "don't" | "doesn't" => vec!["do", "not"],
        "it's" | "they're" => vec!["it", "is"],
        "you're" => vec!["you", "is"],
        "didn't" => vec!["did", "not"],
        "wasn't" | "weren't" => vec!["was", "not"],
        "ba's" => vec!["bas"],
        "nonflag" => vec!["non", "flag"],
        "upto" => vec!["up", "to"],
        _ => match piece.strip_suffix("'s").or_else(|| piece.strip_suffix('\'')) {
            Some(owner) if !owner.is_empty() => vec![owner, "'s"],
            _ => vec![piece],
        },
    }
}

fn push(tokens: &mut Vec<Token>, word: &str, span: Range<usize>, starts_line: bool) {
    let singular = singular(word);
    let plural = singular != word;
    let stem = synonym(&singular).to_owned();
    if let Some(last) = tokens.last_mut()
        && let Some((.., whole)) = COMPOUNDS.iter().find(|(one, two, _)| last.stem == *one && stem == *two)
    {
        (*whole).clone_into(&mut last.stem);
        last.span.end = span.end;
        return;
    }
    let spelled = NUMBER_WORDS
        .iter()
        .zip(0..)
        .find(|(name, _)| **name == word)
        .map(|(_, number)| number);
    let number = spelled.or_else(|| word.parse().ok());
    let stem = number.map_or(stem, |number: i32| number.to_string());
    tokens.push(Token {
        stem,
        number,
        plural,
        starts_line,
        span,
    });
}

/// Takes the `s` off plurals and verbs. It need only treat both forms of a word alike.
fn singular(word: &str) -> String {
    if word.len() <= 3 || word.ends_with("ss") || word.ends_with("us") || matches!(word, "this" | "does" | "yours") {
        word.to_owned()
    } else if let Some(stem) = word.strip_suffix("ies").filter(|stem| stem.len() > 1) {
        format!("{stem}y")
    } else if ["sses", "xes", "ches", "shes", "oes"]
        .iter()
        .any(|ending| word.ends_with(ending))
    {
        word[..word.len() - 2].to_owned()
    } else {
        word.strip_suffix('s').unwrap_or(word).to_owned()
    }
}

fn synonym(word: &str) -> &str {
    match word {
        "armour" => "armor",
        "armoured" => "armored",
        "opponent" | "opposing" => "enemy",
        "versus" | "against" => "vs",
        "an" => "a",
        "are" => "is",
        "has" => "have",
        "does" => "do",
        "were" => "was",
        "bas" => "ba",
        "usable" | "useable" => "playable",
        "dice" => "die",
        "fp" => "firepower",
        "his" | "her" => "their",
        "he" | "she" => "they",
        "whenever" => "when",
        "whilst" => "while",
        "!" => ".",
        "|" | "•" => ";",
        "&" => "and",
        other => other,
    }
}

/// Returns the synonyms of the language's words, which a typo may also have been meant as.
pub(super) fn other_spellings() -> impl Iterator<Item = &'static str> {
    [
        "opponent",
        "against",
        "versus",
        "usable",
        "whenever",
        "character",
        "fortification",
    ]
    .into_iter()
}

/// The plural of a word, as [`singular`] would undo it.
pub(super) fn plural(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o']) => format!("{stem}ies"),
        _ if word.ends_with(['s', 'x']) || word.ends_with("ch") => format!("{word}es"),
        _ => format!("{word}s"),
    }
}

/// A keyword or name in the form in which it is compared.
pub(super) fn normal_form(text: &str) -> String {
    joined(&tokenize(text))
}

pub(super) fn joined(tokens: &[Token]) -> String {
    tokens
        .iter()
        .map(|token| token.stem.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}
