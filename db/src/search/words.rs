//! Splits text into the words that are indexed and searched for.

use muster_card_data::text::{fold, is_unspaced};
use regex::{Captures, Regex};
use std::{borrow::Cow, sync::LazyLock};
use tantivy::tokenizer::{Language, PreTokenizedString, SimpleTokenizer, Stemmer, TextAnalyzer, Token};
use unicode_normalization::UnicodeNormalization;

/// Matches HTML tags that format text, but not symbols such as `<Tap>`. The group captures a tag that separates words.
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let separating = "br|p|div|hr|img|ul|ol|li|table|tr|td|th|center|h[1-6]";
    let inline = "a|b|i|u|s|em|strong|span|font|sub|sup|small|big|color|size";
    let attributes = r#"(?:\s*[\w-]*\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*"#;
    Regex::new(&format!(r"(?i)</?(?:({separating})|{inline})\b{attributes}\s*/?>")).expect("it is a valid pattern")
});

pub fn analyzer() -> TextAnalyzer {
    TextAnalyzer::builder(SimpleTokenizer::default())
        .filter(Stemmer::new(Language::English))
        .build()
}

/// `text` without markup, case and accents. In a script that has no spaces, each character is made a word, so that any
/// part of the text is a phrase.
pub fn normalized(text: &str) -> String {
    let plain = fold(&without_markup(text)).replace('\'', "").replace("armour", "armor");
    if plain.is_ascii() {
        return plain;
    }
    let mut spaced = String::with_capacity(plain.len());
    for letter in plain.nfc() {
        if is_unspaced(letter) {
            spaced.extend([' ', letter, ' ']);
        } else {
            spaced.push(letter);
        }
    }
    spaced
}

fn without_markup(text: &str) -> Cow<'_, str> {
    if !text.contains(['<', '&']) {
        return text.into();
    }
    let untagged = TAG.replace_all(text, |tag: &Captures| if tag.get(1).is_some() { " " } else { "" });
    html_escape::decode_html_entities(&untagged).into_owned().into()
}

fn tokens(normalized: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    analyzer()
        .token_stream(normalized)
        .process(&mut |token| tokens.push(token.clone()));
    tokens
}

/// The words of `text` as the index knows them, with no signs.
pub fn stems(text: &str) -> Vec<String> {
    tokens(&normalized(text)).into_iter().map(|token| token.text).collect()
}

/// As [`stems`], but a number keeps its sign.
pub fn signed_stems(text: &str) -> Vec<String> {
    let text = normalized(text);
    tokens(&text)
        .into_iter()
        .map(|token| with_sign(&text, &token).unwrap_or(token.text))
        .collect()
}

/// The words of a prepared text, or `None` if it has no plus or minus. A number with a sign stands in its place twice,
/// with the sign and without, so that either finds it.
pub fn with_signs_too(normalized: &str) -> Option<PreTokenizedString> {
    if !normalized.contains(['+', '-']) {
        return None;
    }
    let mut all = Vec::new();
    for token in tokens(normalized) {
        if let Some(text) = with_sign(normalized, &token) {
            all.push(Token { text, ..token.clone() });
        }
        all.push(token);
    }
    Some(PreTokenizedString {
        text: String::new(),
        tokens: all,
    })
}

/// `-1` or `+d6`, if that is how the word stands in the text. A hyphen or a sum, as in `1-2` and `d6+1`, is no sign.
fn with_sign(normalized: &str, token: &Token) -> Option<String> {
    let is_number = token.text == "x"
        || token
            .text
            .trim_start_matches('d')
            .starts_with(|first: char| first.is_ascii_digit());
    let mut before = normalized[..token.offset_from].chars().rev();
    let sign = before.next().filter(|mark| matches!(mark, '+' | '-'))?;
    let follows_a_word = before.next().is_some_and(char::is_alphanumeric);
    if is_number && !follows_a_word {
        Some(format!("{sign}{}", token.text))
    } else {
        None
    }
}
