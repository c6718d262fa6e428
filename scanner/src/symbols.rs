//! Values that are shown by a symbol or a colour. A card's is that of the example which looks most like it there.

use crate::{Area, CardPicture};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// A box is compared at this many pixels a side.
const SIDE: u32 = 14;
/// The sizes of the boxes that are tried, as fractions of the card.
const SIZES: [(f32, f32); 3] = [(0.08, 0.056), (0.14, 0.1), (0.24, 0.07)];
/// Examples of different values must be so many times as far apart as those of one value.
const LEAST_SEPARATION: f32 = 2.0;
/// Pictures of the very same symbol differ by about this much, from 0 to 255.
const NOISE: f32 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Symbols {
    /// Each example's value, and how it looks.
    known: Vec<(String, Vec<u8>)>,
    /// The least difference between examples of different values.
    gap: f32,
}

fn look(card: &CardPicture, area: Area) -> Vec<u8> {
    card.part(area, SIDE, SIDE).into_raw()
}

/// The root mean square of the differences, apart from any in overall brightness.
fn difference(one: &[u8], other: &[u8]) -> f32 {
    let gaps = || {
        one.iter()
            .zip(other)
            .map(|(&one, &other)| f32::from(one) - f32::from(other))
    };
    let mean = gaps().sum::<f32>() / one.len() as f32;
    (gaps().map(|gap| (gap - mean).powi(2)).sum::<f32>() / one.len() as f32).sqrt()
}

impl Symbols {
    /// Also returns how well the box keeps the values apart. That is 0 unless two examples share a value and two differ.
    pub fn at(area: Area, examples: &[(&str, &CardPicture)]) -> (Self, f32) {
        let known: Vec<(String, Vec<u8>)> = examples
            .iter()
            .map(|(value, card)| ((*value).to_owned(), look(card, area)))
            .collect();
        let mut gap = f32::INFINITY;
        let mut spread: Option<f32> = None;
        for (place, (value, own)) in known.iter().enumerate() {
            let others = || {
                known
                    .iter()
                    .enumerate()
                    .filter(|(other, _)| *other != place)
                    .map(|(_, other)| other)
            };
            let nearest = |is_same: bool| {
                others()
                    .filter(|(other, _)| (other == value) == is_same)
                    .map(|(_, other)| difference(own, other))
                    .reduce(f32::min)
            };
            gap = gap.min(nearest(false).unwrap_or(f32::INFINITY));
            spread = spread.into_iter().chain(nearest(true)).reduce(f32::max);
        }
        let gap = if gap.is_finite() { gap } else { 0.0 };
        (Self { known, gap }, spread.map_or(0.0, |spread| gap / (spread + NOISE)))
    }

    /// Finds the box that best keeps the values apart, if any does.
    pub fn find(examples: &[(&str, &CardPicture)]) -> Option<(Area, Self)> {
        let has_pair = |is_same: bool| {
            (0..examples.len()).any(|one| (0..one).any(|other| (examples[one].0 == examples[other].0) == is_same))
        };
        if !has_pair(true) || !has_pair(false) {
            return None;
        }
        let boxes = SIZES.into_iter().flat_map(|(width, height)| {
            let centres = |size: f32| (1..(2.0 / size) as usize).map(move |step| step as f32 * size / 2.0);
            centres(width).flat_map(move |x| centres(height).map(move |y| Area::around((x, y), width, height)))
        });
        let scored = boxes
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(|area| (area, Self::at(area, examples)));
        let (area, (symbols, separation)) = scored.max_by(|(_, one), (_, other)| one.1.total_cmp(&other.1))?;
        // A wider box also holds the further dots or pips of a value that no example has.
        let wider = area.padded(0.3 * area.width(), 0.0);
        let (in_wider, its_separation) = Self::at(wider, examples);
        if its_separation >= LEAST_SEPARATION {
            Some((wider, in_wider))
        } else {
            (separation >= LEAST_SEPARATION).then_some((area, symbols))
        }
    }

    /// The value, and whether it is sure. It is not if the symbol may be one that no example has.
    pub fn read(&self, card: &CardPicture, area: Area) -> (String, bool) {
        const SHIFTS: [f32; 3] = [-0.005, 0.0, 0.005];
        let shifted = |right, down| {
            Area::around(
                (area.centre().0 + right, area.centre().1 + down),
                area.width(),
                area.height(),
            )
        };
        let looks: Vec<Vec<u8>> = SHIFTS
            .into_iter()
            .flat_map(|right| SHIFTS.map(|down| look(card, shifted(right, down))))
            .collect();
        let scored = self
            .known
            .iter()
            .flat_map(|(value, known)| looks.iter().map(move |own| (value, difference(own, known))));
        let nearest = scored.min_by(|one, other| one.1.total_cmp(&other.1));
        nearest
            .map(|(value, difference)| (value.clone(), difference < 0.4 * self.gap))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::{Rgb, RgbImage};
    use imageproc::{drawing::draw_filled_circle_mut, noise::gaussian_noise};

    /// A card with a row of dots at its foot, and a picture that differs with the seed.
    fn card(dots: i32, seed: u64) -> CardPicture {
        let mut image = RgbImage::from_pixel(630, 880, Rgb([220, 210, 190]));
        draw_filled_circle_mut(
            &mut image,
            (150 + 70 * seed as i32 % 350, 200 + 130 * seed as i32 % 300),
            140,
            Rgb([90, 20, 20]),
        );
        (0..dots).for_each(|dot| draw_filled_circle_mut(&mut image, (480 + 22 * dot, 830), 8, Rgb([0, 0, 0])));
        CardPicture(gaussian_noise(&image, 0.0, 6.0, seed))
    }

    #[test]
    fn taught_dots_are_found_and_read_and_a_new_number_of_them_is_doubted() {
        let cards = [(1, 0), (2, 1), (3, 2), (1, 3), (2, 4), (3, 5)].map(|(dots, seed)| card(dots, seed));
        let examples: Vec<_> = ["common", "uncommon", "rare"].into_iter().cycle().zip(&cards).collect();
        let (area, symbols) = Symbols::find(&examples).unwrap();
        assert!(area.contains((0.81, 0.943)), "{area:?}");
        assert_eq!(symbols.read(&card(2, 6), area), ("uncommon".to_owned(), true));
        assert!(!symbols.read(&card(4, 7), area).1);
        assert_eq!(Symbols::find(&examples[..3]), None);
    }
}
