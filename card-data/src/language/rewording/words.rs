//! A text's words and sentences, and how to change some of them while the rest stays as the player typed it.

use crate::text::{capitalized, fold};
use std::ops::Range;

pub(super) struct Word {
    pub folded: String,
    pub span: Range<usize>,
}

pub(super) fn words(text: &str) -> Vec<Word> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (at, letter) in text.char_indices() {
        if !letter.is_alphanumeric() && !matches!(letter, '\'' | '’' | '-' | '+') {
            continue;
        }
        match spans.last_mut() {
            Some(span) if span.end == at => span.end += letter.len_utf8(),
            _ => spans.push(at..at + letter.len_utf8()),
        }
    }
    spans
        .into_iter()
        .map(|span| Word {
            folded: fold(&text[span.clone()]),
            span,
        })
        .collect()
}

/// Returns the span of each sentence, from its first letter through its full stop.
pub(super) fn sentences(text: &str) -> Vec<Range<usize>> {
    let mut sentences = Vec::new();
    let mut start = None;
    for (at, letter) in text.char_indices() {
        if start.is_none() && !letter.is_whitespace() {
            start = Some(at);
        }
        let after_vs = at
            .checked_sub(2)
            .and_then(|from| text.get(from..at))
            .is_some_and(|two| two.eq_ignore_ascii_case("vs"));
        if letter == '.' && !after_vs {
            sentences.extend(start.take().map(|start| start..at + 1));
        }
    }
    sentences.extend(start.map(|start| start..text.trim_end().len()));
    sentences
}

/// Puts `new` in place of `span`, with the capitals that stood there.
pub(super) fn replaced(text: &str, span: Range<usize>, new: &str) -> String {
    let old = &text[span.clone()];
    let new = if old.len() > 2 && !old.contains(char::is_lowercase) && old.contains(char::is_uppercase) {
        new.to_uppercase()
    } else if old.starts_with(char::is_uppercase) {
        capitalized(new)
    } else {
        new.to_owned()
    };
    format!("{}{new}{}", &text[..span.start], &text[span.end..])
}

/// Takes `span` out, and mends the spaces, commas and capital around the gap.
pub(super) fn without(text: &str, span: Range<usize>) -> String {
    let mut before = text[..span.start].trim_end();
    let mut after = text[span.end..].trim_start();
    let starts_sentence = before.is_empty() || before.ends_with(['.', ':']);
    if starts_sentence {
        after = after.trim_start_matches([',', ':', ' ']);
    }
    let at_mark = after.is_empty() || after.starts_with(['.', ',', ':', ';', ')']);
    if at_mark {
        before = before.trim_end_matches(',');
    }
    let had_capital = starts_sentence && text[span].starts_with(char::is_uppercase);
    let after = if had_capital {
        capitalized(after)
    } else {
        after.to_owned()
    };
    let gap = if at_mark || before.is_empty() { "" } else { " " };
    format!("{before}{gap}{after}")
}
