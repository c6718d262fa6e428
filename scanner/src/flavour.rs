//! Tells rules text from the flavour text that follows it, by how the lines of each looked on the examples.

use crate::{CardPicture, lines::Line, words::Vocabulary};
use image::imageops;
use imageproc::gradients::{horizontal_sobel, vertical_sobel};
use serde::{Deserialize, Serialize};

const DIRECTIONS: usize = 6;
/// A trait that varies less than this among the examples is not trusted to be so steady.
const LEAST_SPREAD: f32 = 0.02;
/// No one trait counts for more than this in a line's evidence.
const MAX_EVIDENCE: f32 = 3.0;

/// Some numbers that describe a line: its typeface, how well it was read, and whether its words are those of rules.
pub(crate) type Traits = Vec<f32>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flavour {
    pub rules: Vec<Traits>,
    pub flavour: Vec<Traits>,
}

pub(crate) fn traits(card: &CardPicture, line: &Line, rules_words: &Vocabulary) -> Traits {
    const HEIGHT: u32 = 32;
    let grey = imageops::grayscale(&card.part(line.area, (HEIGHT as f32 * card.aspect_of(line.area)) as u32, HEIGHT));
    let mut strokes = [f32::EPSILON; DIRECTIONS];
    for (across, down) in horizontal_sobel(&grey).iter().zip(vertical_sobel(&grey).iter()) {
        let [across, down] = [*across, *down].map(f32::from);
        let direction = (down.atan2(across) / std::f32::consts::PI + 1.0) * DIRECTIONS as f32 + 0.5;
        strokes[direction as usize % DIRECTIONS] += across * across + down * down;
    }
    let all: f32 = strokes.iter().sum();
    let text = line.text();
    let count = |is_counted: fn(char) -> bool| text.chars().filter(|character| is_counted(*character)).count() as f32;
    let mut traits: Traits = strokes.map(|energy| energy / all).into();
    traits.extend([
        10.0 * line.area.height(),
        20.0 * line.area.width() / line.letters.len() as f32,
        line.confidence(),
        count(char::is_uppercase) / count(char::is_alphabetic).max(1.0),
        rules_words.share_known(&text),
    ]);
    traits
}

/// The mean and spread of one trait.
fn distribution(lines: &[Traits], place: usize) -> (f32, f32) {
    let count = lines.len() as f32;
    let mean = lines.iter().map(|line| line[place]).sum::<f32>() / count;
    let variance = lines.iter().map(|line| (line[place] - mean).powi(2)).sum::<f32>() / count;
    (mean, variance.sqrt() + LEAST_SPREAD)
}

impl Flavour {
    /// It is positive if a line looks more like rules than like flavour.
    fn evidence(&self, line: &Line, traits: &Traits) -> f32 {
        let text = line.text();
        let is_quotation = text.starts_with(['"', '—']) && !text.contains(':');
        let has_rules_marks = text.contains([':', '+']) || text.contains(|character: char| character.is_ascii_digit());
        let by_marks = MAX_EVIDENCE * (f32::from(has_rules_marks) - f32::from(is_quotation));
        if self.rules.is_empty() || self.flavour.is_empty() {
            return 1.0 + by_marks;
        }
        let of_trait = |(place, value): (usize, &f32)| {
            let [as_rules, as_flavour] = [&self.rules, &self.flavour].map(|lines| {
                let (mean, spread) = distribution(lines, place);
                -0.5 * ((value - mean) / spread).powi(2) - spread.ln()
            });
            (as_rules - as_flavour).clamp(-MAX_EVIDENCE, MAX_EVIDENCE)
        };
        by_marks + traits.iter().enumerate().map(of_trait).sum::<f32>()
    }

    /// How many of the lines are rules, and whether that is clear.
    pub fn count_rules(&self, card: &CardPicture, lines: &[&Line], rules_words: &Vocabulary) -> (usize, bool) {
        const CLEAR: f32 = 1.0;
        let mut sum = 0.0;
        let mut scores = vec![0.0];
        for line in lines {
            sum += self.evidence(line, &traits(card, line, rules_words));
            // Rules end with a full stop, a number or a keyword, and not in the middle of a sentence.
            let is_cut_short =
                line.text().ends_with(|last: char| last.is_lowercase() || last == ',') && line.text().contains(' ');
            scores.push(
                sum - if is_cut_short && !self.flavour.is_empty() {
                    MAX_EVIDENCE
                } else {
                    0.0
                },
            );
        }
        let best = (0..scores.len())
            .max_by(|&one, &other| scores[one].total_cmp(&scores[other]))
            .unwrap_or(0);
        (
            best,
            (0..scores.len()).all(|other| other == best || scores[best] - scores[other] >= CLEAR),
        )
    }
}
