//! Corrects typos in ability text. A correction is made only if all the corrections that parse give the same ability.

use super::{cursor::is_among, keyword::is_reserved, *};
use crate::language::token;
use std::{collections::BTreeSet, ops::Range};

const MAX_CORRECTIONS: usize = 2;
/// The work that one text box may spend on corrections.
const MAX_STEPS: u32 = 300_000;
/// How many words before the place where reading stopped may be at fault.
const WORDS_BEFORE_STOP: usize = 2;
/// How many words may lie between an abbreviation and its colon.
const LONGEST_COSTS: usize = 16;

/// Small words, each with one that people type in its place.
const CONFUSABLE: [(&str, &str); 9] = [
    ("or", "of"),
    ("of", "or"),
    ("you", "your"),
    ("your", "you"),
    ("you're", "your"),
    ("it's", "its"),
    ("its", "it's"),
    ("then", "than"),
    ("than", "then"),
];
/// Small words that people leave out.
const DROPPED: [&str; 2] = ["from", "of"];

/// The text with one typo corrected.
struct Correction {
    tokens: Vec<Token>,
    message: String,
}

/// The result of reading a corrected text.
struct Candidate {
    parsed: ParsedAbility,
    tokens: Vec<Token>,
    messages: Vec<String>,
}

fn unknown_keyword_spans(parsed: &ParsedAbility) -> impl Iterator<Item = Range<usize>> {
    parsed
        .notes
        .iter()
        .filter_map(|note| note.unknown.as_ref().map(|unknown| unknown.tokens.clone()))
}

/// Whether `typed` could be a typo for `meant`. Short words, and those that start differently, are other words.
fn is_near(typed: &str, meant: &str) -> bool {
    let allowed = if meant.len() >= 8 { 2 } else { 1 };
    meant.len() >= 4
        && typed.len() >= 3
        && typed.len().abs_diff(meant.len()) <= allowed
        && typed.chars().next() == meant.chars().next()
        && (1..=allowed).contains(&strsim::osa_distance(typed, meant))
}

impl TextBox<'_> {
    /// Reads the ability at `start`. If that takes corrections, they are made in `tokens`.
    pub(super) fn read_correcting_typos(
        &mut self,
        tokens: &mut Vec<Token>,
        start: usize,
    ) -> Result<ParsedAbility, Stop> {
        let labels = self.reader.labels.len();
        let plain = Cursor::new(self, tokens, start).read_ability();
        let is_doubtful = match &plain {
            Ok(parsed) => unknown_keyword_spans(parsed).next().is_some(),
            // Words that were read to the end of their sentence and then refused hold no typo.
            Err(stop) => stop.refusal.is_none() || tokens.get(stop.at).is_some_and(Token::is_word),
        };
        if !is_doubtful {
            return plain;
        }
        let steps = self.steps;
        let labels_of_plain = self.reader.labels.len();
        let mut candidates = Vec::new();
        self.collect_candidates(tokens, start, &plain, &[], &mut candidates);
        self.steps = steps;
        let fewest = candidates.iter().map(|candidate| candidate.messages.len()).min();
        candidates.retain(|candidate| Some(candidate.messages.len()) == fewest);
        let agree = candidates
            .windows(2)
            .all(|pair| pair[0].parsed.ability == pair[1].parsed.ability);
        if candidates.is_empty() || !agree || self.steps_on_typos > MAX_STEPS {
            self.reader.labels.truncate(labels_of_plain);
            return plain;
        }
        let Candidate {
            tokens: corrected,
            messages,
            ..
        } = candidates.swap_remove(0);
        *tokens = corrected;
        // The text is read once more, so that the reader keeps no keyword of a reading that was not taken.
        self.reader.labels.truncate(labels);
        let mut parsed = Cursor::new(self, tokens, start).read_ability()?;
        let corrections = messages.into_iter().map(|message| Note {
            kind: RemarkKind::Correction,
            message,
            unknown: None,
        });
        parsed.notes.splice(..0, corrections);
        Ok(parsed)
    }

    /// Adds each reading that a further correction leads to. `outcome` is the result of reading `tokens` as they are.
    fn collect_candidates(
        &mut self,
        tokens: &[Token],
        start: usize,
        outcome: &Result<ParsedAbility, Stop>,
        earlier: &[String],
        candidates: &mut Vec<Candidate>,
    ) {
        let corrections = match outcome {
            Ok(parsed) => unknown_keyword_spans(parsed)
                .flatten()
                .flat_map(|at| self.keyword_corrections(tokens, at))
                .collect(),
            Err(stop) => self.corrections(tokens, start, stop.at),
        };
        for Correction {
            tokens: corrected,
            message,
        } in corrections
        {
            if self.steps_on_typos > MAX_STEPS {
                return;
            }
            self.steps = 0;
            let next = Cursor::new(self, &corrected, start).read_ability();
            self.steps_on_typos = self.steps_on_typos.saturating_add(self.steps);
            let is_progress = match (outcome, &next) {
                (Ok(before), Ok(after)) => unknown_keyword_spans(after).count() < unknown_keyword_spans(before).count(),
                (Ok(_), Err(_)) => false,
                // The ability must take in the words at which reading stopped.
                (Err(before), Ok(after)) => after.end + 1 >= before.at,
                (Err(before), Err(after)) => after.at > before.at + 1 && after.refusal.is_none(),
            };
            if !is_progress {
                continue;
            }
            let messages = [earlier, &[message]].concat();
            let found = candidates.len();
            if messages.len() < MAX_CORRECTIONS {
                self.collect_candidates(&corrected, start, &next, &messages, candidates);
            }
            if let Ok(parsed) = next
                && candidates.len() == found
            {
                candidates.push(Candidate {
                    parsed,
                    tokens: corrected,
                    messages,
                });
            }
        }
    }

    fn corrections(&mut self, tokens: &[Token], start: usize, stop: usize) -> Vec<Correction> {
        self.steps = 0;
        let mut cursor = Cursor::new(self, tokens, start);
        cursor.missed = Some(Vec::new());
        cursor.ability();
        let missed = cursor.missed.unwrap_or_default();
        self.steps_on_typos = self.steps_on_typos.saturating_add(self.steps);
        let mut corrections = colon_corrections(self.text, tokens, start, stop);
        for at in stop.saturating_sub(WORDS_BEFORE_STOP).max(start)..tokens.len().min(stop + 1) {
            let slots = missed.iter().filter(|(place, _)| *place == at);
            let expected: BTreeSet<&str> = slots.flat_map(|(_, words)| words.split('|')).collect();
            let typed = crate::text::fold(&self.text[tokens[at].span.clone()]);
            for (_, meant) in CONFUSABLE.iter().filter(|(typo, _)| *typo == typed) {
                corrections.push(self.replaced(tokens, at, meant));
            }
            let may_lack_word = at + 1 >= stop && at > start && tokens[at].is_word();
            for word in DROPPED.iter().filter(|word| may_lack_word && expected.contains(*word)) {
                let message = format!(
                    "Read \"{word}\" before \"{}\", where it seems to be missing.",
                    &self.text[tokens[at].span.clone()]
                );
                corrections.push(Correction {
                    tokens: inserted(tokens, at, word),
                    message,
                });
            }
            if self.is_unknown(&tokens[at]) && !expected.contains(tokens[at].stem.as_str()) {
                let words = expected.iter().copied().chain(token::other_spellings());
                corrections.extend(self.respellings(tokens, at, words));
                corrections.extend(self.keyword_corrections(tokens, at));
            }
        }
        corrections
    }

    fn is_unknown(&self, token: &Token) -> bool {
        token.is_word() && !is_reserved(&token.stem) && !self.reader.keyword_words.contains(&token.stem)
    }

    fn keyword_corrections(&self, tokens: &[Token], at: usize) -> Vec<Correction> {
        if !self.is_unknown(&tokens[at]) {
            return Vec::new();
        }
        let own = [
            "ready",
            "charging",
            "locked",
            "enemy",
            "attacking",
            "defending",
            "blocking",
            "shooting",
            "other",
        ];
        self.respellings(
            tokens,
            at,
            self.reader.keyword_words.iter().map(String::as_str).chain(own),
        )
    }

    fn respellings<'w>(&self, tokens: &[Token], at: usize, words: impl Iterator<Item = &'w str>) -> Vec<Correction> {
        let token = &tokens[at];
        let spelled = |word: &str| {
            if token.plural {
                token::plural(word)
            } else {
                word.to_owned()
            }
        };
        words
            .filter(|word| is_near(&token.stem, word))
            .map(|word| self.replaced(tokens, at, &spelled(word)))
            .collect()
    }

    /// The word at `at`, which may have made several tokens, becomes `meant`.
    fn replaced(&self, tokens: &[Token], at: usize, meant: &str) -> Correction {
        let span = tokens[at].span.clone();
        let typed = &self.text[span.clone()];
        let is_possessive = tokens
            .get(at + 1)
            .is_some_and(|next| next.stem == "'s" && next.span == span);
        let meant = if is_possessive {
            format!("{meant}'s")
        } else {
            meant.to_owned()
        };
        let first = tokens.iter().position(|token| token.span == span).unwrap_or(at);
        let count = tokens[first..].iter().take_while(|token| token.span == span).count();
        let mut words = self.reader.tokens(&meant);
        for (place, word) in words.iter_mut().enumerate() {
            word.span = span.clone();
            word.starts_line = place == 0 && tokens[first].starts_line;
        }
        let tokens = [&tokens[..first], &words, &tokens[first + count..]].concat();
        Correction {
            tokens,
            message: format!("Read \"{typed}\" as \"{meant}\"."),
        }
    }
}

/// The tokens with one that was not typed put in before `at`.
fn inserted(tokens: &[Token], at: usize, stem: &str) -> Vec<Token> {
    let mut tokens = tokens.to_vec();
    tokens.insert(at, Token::implied(stem, tokens[at - 1].span.end));
    tokens
}

/// The abbreviation's colon may be missing, in the wrong place, or the first of two.
fn colon_corrections(text: &str, tokens: &[Token], start: usize, stop: usize) -> Vec<Correction> {
    let mut corrections = Vec::new();
    let is_article = tokens[start].stem == "a" && tokens.get(start + 1).is_none_or(|next| !is_among(&next.stem, ":|("));
    if !is_among(&tokens[start].stem, "ba|t|r|m|e|a") || is_article {
        return corrections;
    }
    let length = tokens[start..]
        .iter()
        .take_while(|token| !is_among(&token.stem, ".|;"))
        .count();
    let sentence = start..start + length;
    let colons: Vec<usize> = sentence.clone().filter(|&at| tokens[at].stem == ":").collect();
    let word = |at: usize| &text[tokens[at].span.clone()];
    let places = start + 1..sentence.end.min(start + LONGEST_COSTS);
    let has_own_cards = tokens[sentence.clone()]
        .iter()
        .any(|token| is_among(&token.stem, "your|this|("));
    let word_after_head = tokens.get(start + 1).map_or("", |token| token.stem.as_str());
    let goes_on = tokens.get(sentence.end + 1).is_some_and(|next| !next.starts_line);
    match colons[..] {
        // What is done to one's own cards, straight after the abbreviation, is more likely a cost than an effect.
        [] if has_own_cards && goes_on && is_among(word_after_head, "lock|rally|discard|destroy|(") => {
            let mut corrected = tokens.to_vec();
            ":".clone_into(&mut corrected[sentence.end].stem);
            let message = format!(
                "Read the full stop after \"{}\" as a colon, so that a cost ends there.",
                word(sentence.end - 1)
            );
            corrections.push(Correction {
                tokens: corrected,
                message,
            });
        }
        [] => corrections.extend(places.map(|at| Correction {
            tokens: inserted(tokens, at, ":"),
            message: format!("Read a colon after \"{}\", where it seems to be missing.", word(at - 1)),
        })),
        [colon, ..] if sentence.contains(&stop) => {
            let without = [&tokens[..colon], &tokens[colon + 1..]].concat();
            if colons.len() > 1 {
                let message = format!(
                    "Read past the colon after \"{}\", which seems to be stray.",
                    word(colon - 1)
                );
                corrections.push(Correction {
                    tokens: without,
                    message,
                });
            } else if tokens
                .get(colon + 1)
                .is_some_and(|next| is_among(&next.stem, "lock|rally|("))
            {
                corrections.extend(places.filter(|&at| at > colon).map(|at| Correction {
                    tokens: inserted(&without, at, ":"),
                    message: format!("Read the colon as coming after \"{}\".", word(at)),
                }));
            }
        }
        _ => {}
    }
    corrections
}
