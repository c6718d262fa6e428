//! Comparing and phrasing text the way players expect.

use unicode_normalization::char::is_combining_mark;

/// `text` without case, accents, ligatures, shaped quotes or extra spaces: equal for equal names.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if !folded.is_empty() {
            folded.push(' ');
        }
        if word.is_ascii() {
            folded.extend(word.chars().map(|c| ascii_punctuation(c).to_ascii_lowercase()));
            continue;
        }
        let letters = decomposed(word.chars().map(ascii_punctuation).collect());
        for letter in letters.chars().flat_map(char::to_lowercase) {
            match letter {
                // With this mark, it is the Cyrillic letter й.
                '\u{306}' if folded.ends_with('и') => folded.push(letter),
                _ if is_accent(letter) => {}
                'æ' => folded.push_str("ae"),
                'œ' => folded.push_str("oe"),
                'ß' => folded.push_str("ss"),
                'ø' => folded.push('o'),
                'ł' => folded.push('l'),
                'đ' => folded.push('d'),
                '\u{200b}' | '\u{feff}' | '\u{ad}' => {}
                other => folded.push(other),
            }
        }
    }
    folded
}

/// Whether folding drops this mark. The vowels and tones of South and Southeast Asian scripts, and the voicing marks of
/// kana, are kept because they tell words apart.
fn is_accent(mark: char) -> bool {
    is_combining_mark(mark)
        && !matches!(mark, '\u{900}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3099}' | '\u{309a}')
}

/// Whether the letter's script has no spaces between words: Thai, Lao, Burmese, Khmer, kana, Chinese or Hangul.
pub fn is_unspaced(letter: char) -> bool {
    matches!(
        letter,
        '\u{e00}'..='\u{eff}'
            | '\u{1000}'..='\u{109f}'
            | '\u{1780}'..='\u{17ff}'
            | '\u{3005}'..='\u{30ff}'
            | '\u{3400}'..='\u{9fff}'
            | '\u{ac00}'..='\u{d7a3}'
            | '\u{f900}'..='\u{faff}'
            | '\u{20000}'..='\u{323af}'
    )
}

/// A key by which texts sort as people expect, with `A9` before `A10`.
pub fn natural_order(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let mut key = String::new();
    for run in letters.chunk_by(|one, other| one.is_ascii_digit() && other.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key += &"0".repeat(12_usize.saturating_sub(run.len()));
        }
        key.extend(run);
    }
    key
}

/// Whether both [`fold`] to the same text.
pub(crate) fn is_same(one: &str, other: &str) -> bool {
    let letters = |text| {
        str::chars(text)
            .filter(char::is_ascii_alphanumeric)
            .map(|letter| letter.to_ascii_lowercase())
    };
    let plainly_differ = one.is_ascii() && other.is_ascii() && letters(one).ne(letters(other));
    one == other || !plainly_differ && fold(one) == fold(other)
}

#[cfg(not(target_arch = "wasm32"))]
fn decomposed(text: String) -> String {
    unicode_normalization::UnicodeNormalization::nfkd(text.as_str()).collect()
}

/// Decomposes with the browser's own Unicode tables, because a second copy would be a twentieth of the bundle.
#[cfg(target_arch = "wasm32")]
fn decomposed(text: String) -> String {
    js_sys::JsString::from(text).normalize("NFKD").into()
}

/// Whether this is a control character other than white space. One in a card or a deck would make its export
/// unreadable.
pub fn is_control(letter: char) -> bool {
    letter.is_ascii_control() && !matches!(letter, '\n' | '\r' | '\t' | '\u{b}' | '\u{c}')
}

/// `text` with one space for each run of spaces, line ends and control characters.
pub fn one_line(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || is_control(letter));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Returns the ASCII form of a quotation mark or a dash.
pub(crate) fn ascii_punctuation(mark: char) -> char {
    match mark {
        '‘' | '’' | '‛' | 'ʼ' | '´' | '`' | '′' => '\'',
        '“' | '”' | '„' => '"',
        '‐' | '‑' | '‒' | '–' | '—' | '−' => '-',
        other => other,
    }
}

fn join_words(text: &str, separator: &str, keep: fn(char) -> bool) -> String {
    // Field names and ids are stored, and have no marks of any kind.
    let folded = fold(text).replace(|letter| letter == '\'' || is_combining_mark(letter), "");
    folded
        .split(|c| !keep(c))
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(separator)
}

/// A column header as a field name: `Unique Name` gives `unique_name`.
pub fn field_key(header: &str) -> String {
    if header.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return header.to_ascii_lowercase();
    }
    join_words(header, "_", char::is_alphanumeric)
}

/// A name as part of an address: `Captain’s Guard` gives `captains-guard`. It may be empty.
pub fn slug(name: &str) -> String {
    join_words(name, "-", |c| c.is_ascii_alphanumeric())
}

/// Reads a whole number, also as spreadsheets write it: `3.0`, `3,00` or `3E+00`. `3.000` might be three thousand, and
/// is refused.
pub fn whole_number(cell: &str) -> Option<i64> {
    if !cell.is_ascii() {
        return Some(fold(cell))
            .filter(|folded| folded.is_ascii())
            .and_then(|folded| whole_number(&folded));
    }
    match cell.split_once(['.', ',']) {
        _ if cell.contains("E+") => cell
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && number.abs() < 1e9)
            .map(|number| number as i64),
        Some((whole, "0" | "00")) => whole.parse().ok(),
        _ => cell.parse().ok(),
    }
}

/// Splits text such as `3 tanks`, `3x tanks`, `steel 20` or `steel: 20` into its number and its name.
pub fn number_and_name(text: &str) -> Option<(u32, &str)> {
    let text = text.trim();
    let is_gap = |letter: char| letter.is_whitespace() || ":=".contains(letter);
    let leading = text
        .split_once(is_gap)
        .and_then(|(number, name)| Some((number.trim_end_matches(['x', '×']).parse().ok()?, name)));
    let trailing = || {
        text.rsplit_once(is_gap)
            .and_then(|(name, number)| Some((number.trim_start_matches(['x', '×']).parse().ok()?, name)))
    };
    leading
        .or_else(trailing)
        .map(|(number, name)| (number, name.trim_matches(is_gap)))
}

/// Up to `limit` of `names` that look like `wanted`, nearest first.
pub fn nearest<'a>(wanted: &str, names: impl IntoIterator<Item = &'a str>, limit: usize) -> Vec<&'a str> {
    const NEAR: f64 = 0.7;
    let wanted = fold(wanted);
    let mut scored: Vec<(f64, &str)> = names
        .into_iter()
        .map(|name| (similarity(&wanted, &fold(name)), name))
        .collect();
    scored.retain(|&(score, _)| score >= NEAR);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
    scored.dedup_by_key(|&mut (_, name)| name);
    scored.into_iter().take(limit).map(|(_, name)| name).collect()
}

/// A bit for each pair of neighbouring letters. Names that look alike share most of their bits.
pub(crate) fn letter_pairs(name: &str) -> u128 {
    let spaced = format!(" {} ", fold(name).replace('-', " "));
    let bit = |pair: &[u8]| (u32::from(pair[0]) << 8 | u32::from(pair[1])).wrapping_mul(0x9e37_79b1) >> 25;
    spaced.as_bytes().windows(2).fold(0, |bits, pair| bits | 1 << bit(pair))
}

/// Scores how alike two names are, from 0 to 1. Words may be misspelt, cut short or in another order.
fn similarity(wanted: &str, name: &str) -> f64 {
    if wanted.is_empty() || wanted.len() > 2 * name.len() {
        return 0.0;
    }
    let best_for = |word: &str| {
        let against = |other: &str| {
            if other.starts_with(word) {
                1.0
            } else {
                strsim::normalized_damerau_levenshtein(word, other)
            }
        };
        name.split([' ', '-']).map(against).fold(0.0, f64::max)
    };
    let words: Vec<&str> = wanted.split([' ', '-']).collect();
    let by_word = words.iter().map(|word| best_for(word)).sum::<f64>() / words.len() as f64;
    strsim::normalized_damerau_levenshtein(wanted, name).max(0.95 * by_word)
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Writes a count with its noun in the right form: `1 card`, `2 cards`, `2 copies`.
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    match (
        count.into(),
        noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])),
    ) {
        (1, _) => format!("1 {noun}"),
        (count, Some(stem)) => format!("{count} {stem}ies"),
        (count, None) => format!("{count} {noun}s"),
    }
}

/// Writes a list such as `a, b and c`, with `last` as the final joining word.
pub fn listed(items: &[impl AsRef<str>], last: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_fold_whatever_their_case_accents_ligatures_and_apostrophes() {
        assert_eq!(fold("  Captain’s   GUARD "), "captain's guard");
        assert_eq!(fold("Vâro"), "varo");
        assert_eq!(fold("Va\u{302}ro"), "varo");
        assert_eq!(fold("Æther Riﬂes"), "aether rifles");
        assert_eq!(fold("Anti–Tank\u{a0}Squad"), "anti-tank squad");
    }

    #[test]
    fn near_names_allow_typos_prefixes_and_another_word_order() {
        let names = ["Tank Siege", "Ridge Wardens", "Bike Squad"];
        assert_eq!(nearest("Siege Tank", names, 3), ["Tank Siege"]);
        assert_eq!(nearest("Rigde Wardens", names, 3), ["Ridge Wardens"]);
        assert_eq!(nearest("ward", names, 3), ["Ridge Wardens"]);
        assert!(nearest("Orbital Lance", names, 3).is_empty());
    }

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!(counted(1_u32, "copy"), "1 copy");
        assert_eq!(counted(5_u32, "copy"), "5 copies");
        assert_eq!(listed(&["a", "b", "c"], "or"), "a, b or c");
    }
}
