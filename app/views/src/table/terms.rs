//! Marks the game's terms in a text, so that each explains itself when it is pointed at or tapped.

use leptos::prelude::*;
use muster_service::tables::TABLE_TERMS;
use std::{collections::BTreeSet, ops::Range};

/// Remembers which terms have been explained, since each is marked only where it first stands.
#[derive(Default)]
pub struct Terms(BTreeSet<&'static str>);

impl Terms {
    pub fn explain(&mut self, text: &str) -> AnyView {
        let mut parts = Vec::new();
        let mut done = 0;
        for (place, meaning) in self.find(text) {
            parts.push(text[done..place.start].to_owned().into_any());
            done = place.end;
            let term = text[place].to_owned();
            parts.push(
                view! {
                    <span class="term" tabindex="0">
                        {term}
                        <span role="tooltip">{meaning}</span>
                    </span>
                }
                .into_any(),
            );
        }
        parts.push(text[done..].to_owned().into_any());
        parts.into_any()
    }

    /// The place of each new term in `text` with its meaning, in order.
    fn find(&mut self, text: &str) -> Vec<(Range<usize>, &'static str)> {
        let lower = text.to_ascii_lowercase();
        let is_whole = |place: &Range<usize>| {
            !lower[..place.start].ends_with(char::is_alphabetic) && !lower[place.end..].starts_with(char::is_alphabetic)
        };
        let mut found: Vec<(Range<usize>, &'static str)> = Vec::new();
        for &(forms, meaning) in TABLE_TERMS {
            let places = forms
                .iter()
                .flat_map(|form| lower.match_indices(form))
                .map(|(start, form)| start..start + form.len());
            let is_free = |place: &Range<usize>| {
                found
                    .iter()
                    .all(|(taken, _)| taken.end <= place.start || place.end <= taken.start)
            };
            if let Some(first) = places.filter(is_whole).filter(is_free).min_by_key(|place| place.start)
                && self.0.insert(meaning)
            {
                found.push((first, meaning));
            }
        }
        found.sort_by_key(|(place, _)| place.start);
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_marked_once_and_only_as_a_whole_word() {
        let mut terms = Terms::default();
        let mut marked =
            |text: &'static str| Vec::from_iter(terms.find(text).into_iter().map(|(place, _)| &text[place]));
        assert_eq!(
            marked("É: a Special assault, or a protest. Shoot, and shoot again."),
            ["Special assault", "Shoot"]
        );
        assert_eq!(marked("It shoots at a blocker."), ["blocker"]);
    }
}
