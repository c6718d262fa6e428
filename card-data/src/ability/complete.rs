//! Finishes the sentence that a player is typing, from the sentences on cards that are known.

use crate::text::fold;
use std::{cmp::Reverse, collections::HashMap};

/// Up to `limit` ways to go on with `typed`, each as the whole new text. Sentences that start as the typed one does
/// come first, then those that share its last words; among equals, the commoner.
pub fn completions<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>, limit: usize) -> Vec<String> {
    let sentence = typed
        .rfind(". ")
        .filter(|&at| !typed[..at].to_lowercase().ends_with("vs"))
        .map_or(typed, |at| &typed[at + 2..]);
    let words: Vec<String> = sentence.split_whitespace().map(fold).collect();
    let finished_word = typed.ends_with(char::is_whitespace);
    if words.is_empty() || sentence.trim_end().ends_with('.') && !sentence.trim_end().ends_with("vs.") {
        return Vec::new();
    }
    let stem = if finished_word { typed } else { typed.trim_end_matches(|letter: char| !letter.is_whitespace()) };

    // For each continuation: the most typed words that led to it, and how often it was seen.
    let mut found: HashMap<String, (usize, u32)> = HashMap::new();
    for text in known {
        let printed: Vec<&str> = text.split_whitespace().collect();
        let folded: Vec<String> = printed.iter().map(|word| fold(word)).collect();
        let ends_sentence = |index: usize| printed[index].ends_with('.') && folded[index] != "vs.";
        for last in 0..printed.len() {
            let fits = |(back, word): (usize, &String)| {
                last.checked_sub(back).is_some_and(|index| {
                    if back == 0 && !finished_word { folded[index].starts_with(word) } else { folded[index] == *word }
                })
            };
            let shared = words.iter().rev().enumerate().take_while(|&pair| fits(pair)).count();
            let from = last + usize::from(finished_word);
            let from_the_start = shared == words.len() && (last + 1 == shared || ends_sentence(last - shared));
            if (from_the_start || shared >= 2) && from < printed.len() {
                let to = (from..printed.len()).find(|&index| ends_sentence(index)).unwrap_or(printed.len() - 1);
                let (best, seen) = found.entry(format!("{stem}{}", printed[from..=to].join(" "))).or_default();
                (*best, *seen) = ((*best).max(shared + usize::from(from_the_start)), *seen + 1);
            }
        }
    }
    let mut ranked: Vec<_> =
        found.into_iter().filter(|(text, _)| text != typed).map(|(text, rank)| (Reverse(rank), text)).collect();
    ranked.sort_unstable();
    ranked.into_iter().take(limit).map(|(_, text)| text).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: [&str; 4] = [
        "T: Any unit gets +1 armor.",
        "T: Any unit gets +1 armor.",
        "T: Any blocking unit gets +2 armor.",
        "Unique. +2 firepower vs. infantry units.",
    ];

    #[test]
    fn a_sentence_is_finished_from_its_start_or_from_its_last_words() {
        assert_eq!(
            completions("t: any", KNOWN, 5),
            ["t: Any unit gets +1 armor.", "t: Any blocking unit gets +2 armor."]
        );
        assert_eq!(
            completions("Counterattack. +2 firepower vs. ", KNOWN, 5),
            ["Counterattack. +2 firepower vs. infantry units."]
        );
        assert_eq!(completions("BA: One enemy unit gets +2 a", KNOWN, 5), ["BA: One enemy unit gets +2 armor."]);
        assert!(completions("T: Any unit gets +1 armor.", KNOWN, 5).is_empty() && completions("", KNOWN, 5).is_empty());
    }
}
