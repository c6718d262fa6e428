//! Rejects the suggestions that parse but would not help a player, since the parser accepts bad English.

use super::words::{sentences, words};

pub(super) fn is_worth_offering(offer: &str, original: &str) -> bool {
    wrong_article_count(offer) <= wrong_article_count(original)
        && keeps_half_a_sentence(offer, original)
        && !ends_with_idle_choice(offer)
}

/// "Choose an enemy unit." does nothing unless more follows.
fn ends_with_idle_choice(offer: &str) -> bool {
    let Some(last) = sentences(offer).pop() else {
        return false;
    };
    let sentence = &offer[last];
    let own = words(sentence.split_once(':').map_or(sentence, |(_, effects)| effects));
    own.first().is_some_and(|word| word.folded == "choose") && own.iter().all(|word| word.folded != "and")
}

/// Counts such pairs as "an card" and "another sectors".
fn wrong_article_count(text: &str) -> usize {
    let words = words(text);
    // In "A: Destroy…" and "A Lock…:", the first word is a timing.
    let pairs = words.windows(2).skip(1);
    pairs
        .filter(|pair| is_wrong_article(&pair[0].folded, &pair[1].folded))
        .count()
}

fn is_wrong_article(article: &str, next: &str) -> bool {
    let is_plural = next.ends_with('s') && !["ss", "'s", "us", "os"].iter().any(|ending| next.ends_with(ending));
    match article {
        "a" | "another" => is_plural,
        "an" => is_plural || !next.starts_with(['a', 'e', 'i', 'o', 'u', 'x', '8']),
        _ => false,
    }
}

/// Whether half the words of some sentence are still there. Its timing and costs are not counted.
fn keeps_half_a_sentence(offer: &str, original: &str) -> bool {
    let offered: Vec<String> = words(offer).into_iter().map(|word| word.folded).collect();
    sentences(original).into_iter().any(|span| {
        let sentence = &original[span];
        let own = words(sentence.split_once(':').map_or(sentence, |(_, effects)| effects));
        let kept = own.iter().filter(|word| offered.contains(&word.folded)).count();
        2 * kept >= own.len()
    })
}
