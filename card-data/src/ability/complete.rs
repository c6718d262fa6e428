//! Finishes the sentence that a player is typing, from the sentences on cards that are known.

use super::Place;
use crate::{Card, Pool, text::fold};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

/// The most texts that are searched for completions, among those that contain the last words typed.
const MAX_TEXTS: usize = 300;

/// The distinct ability texts of a pool's cards. A player's rewording takes the place of the printed text.
#[derive(Clone, Debug, Default)]
pub(crate) struct KnownTexts(BTreeMap<String, KnownText>);

#[derive(Clone, Debug)]
struct KnownText {
    folded: String,
    /// How many text boxes hold it.
    uses: u32,
}

impl KnownTexts {
    pub fn add(&mut self, card: &Card) {
        for text in Place::BOTH.into_iter().filter_map(|place| place.text_of(card)) {
            self.0
                .entry(text.to_owned())
                .or_insert_with(|| KnownText {
                    folded: fold(text),
                    uses: 0,
                })
                .uses += 1;
        }
    }

    pub fn remove(&mut self, card: &Card) {
        for text in Place::BOTH.into_iter().filter_map(|place| place.text_of(card)) {
            match self.0.get_mut(text) {
                Some(known) if known.uses > 1 => known.uses -= 1,
                _ => {
                    self.0.remove(text);
                }
            }
        }
    }
}

/// Returns [`completions`] from the cards of `pool`. If very many of its texts match, it prefers those with a sentence
/// that starts as the typed one does, and then the most common.
pub fn completions_in(pool: &Pool, typed: &str, limit: usize) -> Vec<String> {
    let sentence = fold(last_sentence(typed));
    let after_another = format!(". {sentence}");
    let last_words = sentence
        .rmatch_indices(' ')
        .nth(1)
        .map_or(sentence.as_str(), |(at, _)| &sentence[at + 1..]);
    let mut matching = Vec::new();
    for (text, known) in pool
        .texts()
        .0
        .iter()
        .filter(|(_, known)| known.folded.contains(last_words))
    {
        let starts_alike = known.folded.starts_with(&sentence) || known.folded.contains(&after_another);
        matching.push((Reverse((starts_alike, known.uses)), matching.len(), text.as_str()));
    }
    if matching.len() > MAX_TEXTS {
        matching.select_nth_unstable(MAX_TEXTS);
        matching.truncate(MAX_TEXTS);
    }
    continuations(
        typed,
        matching.into_iter().map(|(Reverse((_, uses)), _, text)| (text, uses)),
        limit,
    )
}

/// Up to `limit` ways to go on with `typed`, each as the whole new text. Sentences that start as the typed one does
/// come first, then those that share its last words; among equals, the commoner.
pub fn completions<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>, limit: usize) -> Vec<String> {
    continuations(typed, known.into_iter().map(|text| (text, 1)), limit)
}

fn last_sentence(typed: &str) -> &str {
    typed
        .rfind(". ")
        .filter(|&at| !typed[..at].to_lowercase().ends_with("vs"))
        .map_or(typed, |at| &typed[at + 2..])
}

/// Ranks the ways to go on with `typed`. Each known text comes with the number of text boxes that hold it.
fn continuations<'a>(typed: &str, known: impl Iterator<Item = (&'a str, u32)>, limit: usize) -> Vec<String> {
    let sentence = last_sentence(typed);
    let words: Vec<String> = sentence.split_whitespace().map(fold).collect();
    let finished_word = typed.ends_with(char::is_whitespace);
    if words.is_empty() || sentence.trim_end().ends_with('.') && !sentence.trim_end().ends_with("vs.") {
        return Vec::new();
    }
    let stem = if finished_word {
        typed
    } else {
        typed.trim_end_matches(|letter: char| !letter.is_whitespace())
    };

    // For each continuation: the most typed words that led to it, and how often it was seen.
    let mut found: HashMap<String, (usize, u32)> = HashMap::new();
    for (text, uses) in known {
        let printed: Vec<&str> = text.split_whitespace().collect();
        let folded: Vec<String> = printed.iter().map(|word| fold(word)).collect();
        let ends_sentence = |index: usize| printed[index].ends_with('.') && folded[index] != "vs.";
        for last in 0..printed.len() {
            let fits = |(back, word): (usize, &String)| {
                last.checked_sub(back).is_some_and(|index| {
                    if back == 0 && !finished_word {
                        folded[index].starts_with(word)
                    } else {
                        folded[index] == *word
                    }
                })
            };
            let shared = words.iter().rev().enumerate().take_while(|&pair| fits(pair)).count();
            let from = last + usize::from(finished_word);
            let from_the_start = shared == words.len() && (last + 1 == shared || ends_sentence(last - shared));
            if (from_the_start || shared >= 2) && from < printed.len() {
                let to = (from..printed.len())
                    .find(|&index| ends_sentence(index))
                    .unwrap_or(printed.len() - 1);
                let (best, seen) = found
                    .entry(format!("{stem}{}", printed[from..=to].join(" ")))
                    .or_default();
                *best = (*best).max(shared + usize::from(from_the_start));
                *seen += uses;
            }
        }
    }
    let mut ranked: Vec<_> = found
        .into_iter()
        .filter(|(text, _)| text != typed)
        .map(|(text, rank)| (Reverse(rank), text))
        .collect();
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
        assert_eq!(
            completions("BA: One enemy unit gets +2 a", KNOWN, 5),
            ["BA: One enemy unit gets +2 armor."]
        );
        assert!(completions("T: Any unit gets +1 armor.", KNOWN, 5).is_empty() && completions("", KNOWN, 5).is_empty());
    }
}
