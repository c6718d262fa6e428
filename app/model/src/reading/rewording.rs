//! Suggested rewordings of card text that the simulator does not understand, and the request that saves one.

use super::CardReading;
use muster_card_data::{CardId, ability::Place, text::fold};
use serde::{Deserialize, Serialize};

/// A suggested replacement for a text that is not understood. It is close to the original, and the simulator
/// understands it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rewording {
    /// The suggestion's number, counted from 1 across both text boxes of a card.
    pub number: usize,
    /// The place in [`crate::cards::Explained::misread`] of the text that it replaces.
    pub misread: usize,
    pub text: String,
    /// What `text` would do, in plain words.
    pub meanings: Vec<String>,
    /// The whole text box with `text` in its place.
    pub plays_as: String,
}

impl Rewording {
    /// Splits the text into words, each with the space after it and whether `original` lacks it.
    pub fn words(&self, original: &str) -> Vec<(&str, bool)> {
        compare_words(&self.text, original)
    }

    /// Returns the words of `original` that the rewording leaves out.
    pub fn dropped<'a>(&self, original: &'a str) -> Vec<&'a str> {
        let dropped = compare_words(original, &self.text)
            .into_iter()
            .filter(|(_, is_lacking)| *is_lacking);
        dropped.map(|(word, _)| without_punctuation(word)).collect()
    }
}

fn without_punctuation(word: &str) -> &str {
    word.trim().trim_end_matches(['.', ',', ';', ':'])
}

/// Splits `text` into words, each with whether `other` lacks it. Each word of `other` is matched at most once.
fn compare_words<'a>(text: &'a str, other: &str) -> Vec<(&'a str, bool)> {
    let mut unused: Vec<String> = other
        .split_whitespace()
        .map(|word| fold(without_punctuation(word)))
        .collect();
    let mut words = Vec::new();
    for word in text.split_inclusive(char::is_whitespace) {
        let folded = fold(without_punctuation(word));
        let matching = unused.iter().position(|known| *known == folded);
        if let Some(matching) = matching {
            unused.remove(matching);
        }
        words.push((word, matching.is_none() && !folded.is_empty()));
    }
    words
}

/// A request to have the simulator play other words in place of a text box. The printed text is kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reword {
    pub card: CardId,
    pub place: Place,
    /// The text that was being played when the player looked. If that has changed since, the request is refused.
    pub before: String,
    /// The new text of the whole box. If it is empty, the printed text is played again.
    pub plays_as: String,
}

impl Reword {
    pub fn new(card: CardId, place: Place, before: impl Into<String>, plays_as: impl Into<String>) -> Self {
        Self {
            card,
            place,
            before: before.into(),
            plays_as: plays_as.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reworded {
    /// The id of the change, for undoing it. It is `None` if the card already had this wording.
    pub change: Option<u32>,
    pub summary: String,
    /// The card as it now is.
    pub card: CardReading,
}

impl Reworded {
    pub fn new(change: Option<u32>, summary: String, card: CardReading) -> Self {
        Self { change, summary, card }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rewording_shows_the_words_that_it_adds_and_drops() {
        let rewording = Rewording {
            text: "BA: Destroy one unit.".to_owned(),
            ..Rewording::default()
        };
        let original = "ba: Smite one unit, one time.";
        let added: Vec<_> = rewording
            .words(original)
            .into_iter()
            .filter(|(_, is_new)| *is_new)
            .collect();
        assert_eq!(added, [("Destroy ", true)]);
        assert_eq!(rewording.dropped(original), ["Smite", "one", "time"]);
    }
}
