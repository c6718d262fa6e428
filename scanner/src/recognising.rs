//! Decides whether a card is one that is known, by its picture or by its words.

use crate::{
    NAME, Reading, Scanner, Thumbnail,
    picture::Outline,
    thumbnail::{Fit, Surroundings},
    words::{bare, share_within, similarity},
};
use image::RgbImage;
use muster_card_data::{Card, FieldKind};

/// How many of the known pictures that seem most alike are lined up with a card.
const MAX_COMPARED: usize = 4;
/// Two pictures of one card have at least this likeness.
const SAME_PICTURE: f32 = 0.72;
/// It must pass the likeness of any other card, and of a bare frame, by this much.
const LEAST_LEAD: f32 = 0.13;

impl<'s> Scanner<'s> {
    /// `likeness_to_frame` is how well the card fits the frame that it has been lined up with.
    pub(crate) fn known_by_picture(
        &self,
        image: &RgbImage,
        outline: Outline,
        likeness_to_frame: f32,
    ) -> Option<(&'s Card, Fit)> {
        let surroundings = Surroundings::of(image, outline);
        let own: Thumbnail = surroundings.thumbnail();
        let mut ranked: Vec<_> = self
            .pictures
            .iter()
            .map(|(card, known)| (*card, known, own.likeness(known)))
            .collect();
        ranked.sort_by(|one, other| other.2.total_cmp(&one.2));
        let mut fits: Vec<(&Card, Fit)> = ranked
            .into_iter()
            .take(MAX_COMPARED)
            .map(|(card, known, _)| (card, surroundings.fit(known)))
            .collect();
        fits.sort_by(|one, other| other.1.likeness.total_cmp(&one.1.likeness));
        let (card, fit) = *fits.first()?;
        // With no rival to compare it with, a frame that two cards share could pass for the same picture.
        let rival = fits.get(1)?.1.likeness.max(likeness_to_frame.min(SAME_PICTURE));
        (fit.likeness >= SAME_PICTURE && fit.likeness - rival >= LEAST_LEAD).then_some((card, fit))
    }

    /// `all_text` is everything that was read on the card.
    pub(crate) fn known_by_words(&self, reading: &Reading, all_text: &str) -> Option<&'s Card> {
        /// A shorter text is on too many cards to tell one from another.
        const TELLING_LENGTH: usize = 25;
        const LEAST_LEAD: f32 = 0.05;
        let name = reading.values.get(NAME).map_or("", String::as_str);
        let score = |card: &Card| {
            let by_name = similarity(name, &card.name);
            if by_name < 0.6 {
                return None;
            }
            let rules = self.game.fields.iter().filter(|field| field.kind == FieldKind::Rules);
            let text: String = rules.filter_map(|field| card.text(&field.key)).collect();
            let by_text = share_within(&text, all_text);
            let is_contradicted = |(key, read): (&String, &String)| {
                let known = card
                    .values
                    .get(key)
                    .and_then(|value| value.to_string().parse::<i64>().ok());
                !reading.unsure.contains(key)
                    && known
                        .zip(read.parse::<i64>().ok())
                        .is_some_and(|(known, read)| known != read)
            };
            let contradictions = reading.values.iter().filter(|&value| is_contradicted(value)).count();
            // A name that was read for sure is not a misreading of another. Cards of one family may differ in little else.
            let may_be_misread =
                reading.unsure.contains(NAME) && digits(name) == digits(&card.name) && contradictions == 0;
            let is_it = if by_name == 1.0 {
                !self.game.namesakes || (by_text >= 0.5 && contradictions < 2)
            } else {
                may_be_misread
                    && by_text >= 0.85
                    && (by_name >= 0.85 || (by_name >= 0.7 && bare(&text).len() >= TELLING_LENGTH))
            };
            // A practice card's name may be a real card's too, so only the same text makes it the practice card.
            let is_mistaken = card.is_practice() && (by_text < 0.85 || contradictions > 0);
            (is_it && !is_mistaken)
                .then_some(by_name + by_text - 0.1 * (contradictions + usize::from(card.is_practice())) as f32)
        };
        let mut scored: Vec<(&Card, f32)> = self
            .cards
            .iter()
            .filter_map(|card| Some((card, score(card)?)))
            .collect();
        scored.sort_by(|one, other| other.1.total_cmp(&one.1));
        let (card, best) = *scored.first()?;
        scored
            .get(1)
            .is_none_or(|(_, second)| best - second >= LEAST_LEAD)
            .then_some(card)
    }
}

fn digits(text: &str) -> String {
    text.chars().filter(char::is_ascii_digit).collect()
}
