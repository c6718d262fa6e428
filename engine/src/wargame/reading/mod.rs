//! Reads written orders and corrections. It knows a scenario's names, and nothing of a game in play.

mod corrections;
mod orders;
mod vocabulary;
mod words;

pub use vocabulary::Vocabulary;
pub use words::Words;

/// The most sentences that are read at once.
const MAX_SENTENCES: usize = 100;

/// Calls `carry_out` with each sentence of a text, and returns every fault with its sentence.
pub fn for_each_sentence(
    vocabulary: &Vocabulary,
    text: &str,
    mut carry_out: impl FnMut(&str) -> Result<(), String>,
) -> Result<(), Vec<String>> {
    let sentences = sentences(vocabulary, text);
    if sentences.is_empty() {
        return Err(vec!["nothing is written".to_owned()]);
    }
    if sentences.len() > MAX_SENTENCES {
        return Err(vec![format!(
            "{MAX_SENTENCES} sentences can be sent at once, and no more"
        )]);
    }
    let mut faults = Vec::new();
    for (line, sentence) in sentences {
        if let Err(fault) = carry_out(sentence) {
            faults.push(format!("Line {line}, “{sentence}”: {fault}."));
        }
    }
    if faults.is_empty() { Ok(()) } else { Err(faults) }
}

/// Each sentence with the number of its line. A full stop within a name ends none, and a list's bullets are left out.
fn sentences<'t>(vocabulary: &Vocabulary, text: &'t str) -> Vec<(usize, &'t str)> {
    let mut found = Vec::new();
    for (line, number) in text
        .split_terminator('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .zip(1..)
    {
        let line = without_bullet(line);
        if corrections::is_note(line) {
            found.push((number, line));
            continue;
        }
        let mut start = 0;
        for (end, mark) in line.match_indices(['.', ';']) {
            let last_word = line[start..end].split_whitespace().next_back().unwrap_or_default();
            if mark == ";" || !vocabulary.is_abbreviation(last_word) {
                found.push((number, line[start..end].trim()));
                start = end + 1;
            }
        }
        found.push((number, line[start..].trim()));
    }
    found.retain(|(_, sentence)| sentence.contains(char::is_alphanumeric));
    found
}

/// Takes off a dash, a dot or a number such as `2)` or `2.` at the start of a line.
fn without_bullet(line: &str) -> &str {
    let line = line.trim_start_matches(|letter: char| letter.is_whitespace() || "\u{feff}-–*•".contains(letter));
    let after_number = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    after_number.strip_prefix([')', '.']).unwrap_or(line).trim()
}
