//! Proposes small edits that may make a text understood. Each has a cost, and changing one word costs about 2 or 3.

use super::{
    Edit,
    similar_sentences::KnownSentences,
    words::{Word, replaced, sentences, without, words},
};

/// What players write, and what the language calls it.
const SYNONYMS: &str = include_str!("synonyms.txt");
/// The words that a misspelling is compared with, beside those on the player's cards.
const COMMON_WORDS: &str = "ability action another armor assault assaulting asset attack attacker attacking battle \
    block blocking cannot card charge charging choose counterattack damage deal deck defender defending destroy \
    destroyed discard draw each enemy firepower flag friendly from gain hand infantry infiltrate less lock locked lose \
    more move only other pile playable rally random ready reroll return roll sector ship shoot shooting speed subtract \
    tactic test their this unique unit unless unlimited vehicle when while with your";
const MAX_DROPPED_WORDS: usize = 6;
/// Without one of these, a sentence is likely to mean the opposite of what it did.
const ESSENTIAL_WORDS: [&str; 9] = [
    "not", "no", "cannot", "can't", "unless", "except", "without", "enemy", "your",
];

/// The edits of `text`, in which reading stopped at byte `stop`.
pub(super) fn around(text: &str, stop: usize, known: &KnownSentences) -> Vec<Edit> {
    let words = words(text);
    let stop_word = words.iter().take_while(|word| word.span.end <= stop).count();
    let mut edits = synonyms(text, &words, stop_word);
    edits.extend(respellings(text, &words, stop_word, known));
    edits.extend(missing_nouns(text, &words, stop_word));
    edits.extend(timing_edits(text, &words));
    edits.extend(dropped_words(text, &words, stop_word));
    edits.extend(dropped_brackets(text, stop));
    edits.extend(dropped_endings(text, &words, stop));
    edits
}

fn synonyms(text: &str, words: &[Word], stop_word: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (written, meant) in SYNONYMS.lines().filter_map(|line| line.split_once(" = ")) {
        for phrase in written.split(", ") {
            let length = phrase.split(' ').count();
            for (first, run) in words.windows(length).enumerate() {
                let Some(ending) = ending_after(run, phrase) else {
                    continue;
                };
                let span = run[0].span.start..run[length - 1].span.end;
                let cost = if first.abs_diff(stop_word) <= length + 1 { 1 } else { 3 };
                for new in meant.split(", ") {
                    edits.push(Edit {
                        cost,
                        text: replaced(text, span.clone(), &inflected(new, ending)),
                    });
                }
            }
        }
    }
    edits
}

/// If `run` is `phrase`, the ending that it adds. Only a phrase of one word takes an ending.
fn ending_after(run: &[Word], phrase: &str) -> Option<&'static str> {
    match run {
        [word] => match word.folded.strip_prefix(phrase)? {
            "" => Some(""),
            "s" | "es" => Some("s"),
            "d" | "ed" | "ped" => Some("ed"),
            _ => None,
        },
        _ => run
            .iter()
            .map(|word| word.folded.as_str())
            .eq(phrase.split(' '))
            .then_some(""),
    }
}

fn inflected(word: &str, ending: &str) -> String {
    match (word, ending) {
        ("rally", "s") => "rallies".to_owned(),
        ("rally", "ed") => "rallied".to_owned(),
        (_, "ed") => format!("{}ed", word.trim_end_matches('e')),
        _ => format!("{word}{ending}"),
    }
}

fn respellings(text: &str, words: &[Word], stop_word: usize, known: &KnownSentences) -> Vec<Edit> {
    let mut edits = Vec::new();
    for word in words.iter().take(stop_word + 2).skip(stop_word.saturating_sub(2)) {
        let is_common = COMMON_WORDS
            .split(' ')
            .any(|common| word.folded.strip_suffix('s').unwrap_or(&word.folded) == common);
        if is_common || word.folded.len() < 3 {
            continue;
        }
        let most_typos = if word.folded.len() < 6 { 1 } else { 2 };
        for other in COMMON_WORDS.split(' ').chain(known.vocabulary()) {
            if other.len().abs_diff(word.folded.len()) > most_typos {
                continue;
            }
            let typos = strsim::osa_distance(&word.folded, other);
            if (1..=most_typos).contains(&typos) {
                edits.push(Edit {
                    cost: 1 + typos as u32,
                    text: replaced(text, word.span.clone(), other),
                });
            }
        }
    }
    edits
}

/// Puts a noun before the word at which reading stopped, or before the next.
fn missing_nouns(text: &str, words: &[Word], stop_word: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    for before in words.iter().take(stop_word + 1).skip(stop_word.saturating_sub(1)) {
        let (start, rest) = text.split_at(before.span.end);
        edits.extend(["card", "unit"].map(|noun| Edit {
            cost: 3,
            text: format!("{start} {noun}{rest}"),
        }));
    }
    edits
}

/// Adds the timing or the colon that a text lacks, or tries another timing.
fn timing_edits(text: &str, words: &[Word]) -> Vec<Edit> {
    let Some(first) = words.first() else { return Vec::new() };
    let has_colon = text.contains(':');
    // "A unit gets…" starts with an article.
    let has_timing = matches!(first.folded.as_str(), "ba" | "t" | "r" | "m" | "e") || first.folded == "a" && has_colon;
    // A bonus lasts for one battle action, so it is of most use as a tactic.
    let timings = if text.contains(['+', '-']) {
        ["T", "BA", "M", "R", "E"]
    } else {
        ["BA", "T", "E", "M", "R"]
    };
    let mut edits = Vec::new();
    for (timing, rank) in timings.into_iter().zip(0..) {
        if has_timing {
            edits.push(Edit {
                cost: 7 + rank,
                text: format!("{timing}{}", &text[first.span.end..]),
            });
        } else if let Some((_, effects)) = text.split_once(':') {
            edits.push(Edit {
                cost: 2 + rank,
                text: format!("{timing} {text}"),
            });
            edits.push(Edit {
                cost: 5 + rank,
                text: format!("{timing}:{effects}"),
            });
        } else {
            edits.push(Edit {
                cost: 2 + rank,
                text: format!("{timing}: {text}"),
            });
        }
    }
    if has_timing && !has_colon {
        for pair in words.windows(2).take(12) {
            let head = text[..pair[1].span.start].trim_end_matches([' ', ',', '.', ';', '-', '(']);
            edits.push(Edit {
                cost: 1,
                text: format!("{head}: {}", &text[pair[1].span.start..]),
            });
        }
    }
    edits
}

fn cost_of_dropping(words: &[Word]) -> u32 {
    let cost = |word: &Word| {
        if ESSENTIAL_WORDS.contains(&word.folded.as_str()) {
            6
        } else {
            2
        }
    };
    2 + words.iter().map(cost).sum::<u32>()
}

/// Drops each short run of words at or just before the word where reading stopped.
fn dropped_words(text: &str, words: &[Word], stop_word: usize) -> Vec<Edit> {
    let mut edits = Vec::new();
    for length in 1..=MAX_DROPPED_WORDS {
        for first in stop_word.saturating_sub(length)..=stop_word {
            let Some(run) = words.get(first..first + length) else {
                continue;
            };
            let span = run[0].span.start..run[length - 1].span.end;
            if !text[span.clone()].contains([':', '.', '(', ')']) {
                edits.push(Edit {
                    cost: cost_of_dropping(run),
                    text: without(text, span),
                });
            }
        }
    }
    edits
}

/// Drops the brackets in which reading stopped, unless they are among the costs.
fn dropped_brackets(text: &str, stop: usize) -> Option<Edit> {
    let (open, _) = text.match_indices('(').rfind(|(open, _)| *open <= stop)?;
    let close = open + text[open..].find(')')?;
    if close < stop || text[close..].contains(':') {
        return None;
    }
    Some(Edit {
        cost: 4,
        text: without(text, open..close + 1),
    })
}

/// Drops the sentence in which reading stopped, or the end of it. What is left is still a whole sentence, so these
/// edits cost less for each word.
fn dropped_endings(text: &str, words: &[Word], stop: usize) -> Vec<Edit> {
    let sentences = sentences(text);
    let Some(sentence) = sentences.iter().rfind(|sentence| sentence.start <= stop) else {
        return Vec::new();
    };
    let own: Vec<&Word> = words
        .iter()
        .filter(|word| sentence.contains(&word.span.start))
        .collect();
    let Some(last) = own.last() else { return Vec::new() };
    let mut edits = Vec::new();
    if sentence.start > 0 {
        edits.push(Edit {
            cost: 6 + own.len() as u32,
            text: without(text, sentence.clone()),
        });
    } else if let Some(colon) = text[sentence.clone()].find(':')
        && let Some(next) = sentences.get(1)
    {
        edits.push(Edit {
            cost: 8 + own.len() as u32,
            text: format!("{} {}", &text[..=colon], &text[next.start..]),
        });
    }
    let read = own.iter().take_while(|word| word.span.start <= stop).count();
    for first in read.saturating_sub(4).max(1)..read {
        let cost = 6 + (own.len() - first) as u32;
        edits.push(Edit {
            cost,
            text: without(text, own[first].span.start..last.span.end),
        });
    }
    edits
}
