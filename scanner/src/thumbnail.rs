//! Small grey copies of cards, which keep only their local contrast. They serve to line a card up with a frame, and to
//! compare it with known cards, whatever the light.

use crate::{
    CardPicture, Error, Photograph,
    picture::{Outline, UNIT_SQUARE},
};
use image::{ImageBuffer, Luma, RgbImage};
use imageproc::filter::gaussian_blur_f32;
use serde::{Deserialize, Serialize};

type Plane = ImageBuffer<Luma<f32>, Vec<f32>>;

const SIZE: (u32, u32) = (50, 70);
/// How far around its outline a card is looked for, as a fraction of its size.
const MARGIN: f32 = 0.2;
/// A corner is moved by each of these in turn, as fractions of the card's size.
const STEPS: [f32; 5] = [0.03, 0.015, 0.008, 0.004, 0.002];
/// Contrast is stored in units of one part in this many.
const PRECISION: f32 = 40.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thumbnail {
    is_wide: bool,
    pixels: Vec<i8>,
}

/// A card and its surroundings, in the same form as a thumbnail.
pub(crate) struct Surroundings {
    outline: Outline,
    plane: Plane,
}

/// Where a card lies if it is what a thumbnail shows.
#[derive(Clone, Copy)]
pub(crate) struct Fit {
    pub outline: Outline,
    /// The correlation, from -1 to 1.
    pub likeness: f32,
}

fn size(is_wide: bool) -> (u32, u32) {
    if is_wide { (SIZE.1, SIZE.0) } else { SIZE }
}

fn local_contrast(image: &RgbImage) -> Plane {
    /// Less contrast than this is noise, and is not magnified.
    const LEAST_CONTRAST: f32 = 6.0;
    let grey = Plane::from_fn(image.width(), image.height(), |x, y| {
        Luma([image.get_pixel(x, y).0.map(f32::from).iter().sum::<f32>() / 3.0])
    });
    let [fine, coarse] = [0.6, 3.0].map(|sigma| gaussian_blur_f32(&grey, sigma));
    let detail = |x, y| fine.get_pixel(x, y)[0] - coarse.get_pixel(x, y)[0];
    let strength = gaussian_blur_f32(
        &Plane::from_fn(image.width(), image.height(), |x, y| Luma([detail(x, y).abs()])),
        4.0,
    );
    Plane::from_fn(image.width(), image.height(), |x, y| {
        Luma([detail(x, y) / (strength.get_pixel(x, y)[0] + LEAST_CONTRAST)])
    })
}

fn correlation(pairs: impl Iterator<Item = (f32, f32)>) -> f32 {
    let (product, first, second) = pairs.fold((0.0, 0.0, 0.0), |sums, (one, other)| {
        (sums.0 + one * other, sums.1 + one * one, sums.2 + other * other)
    });
    product / f32::sqrt(first * second).max(f32::EPSILON)
}

impl Thumbnail {
    pub fn of(card: &CardPicture) -> Self {
        Surroundings::of(&card.0, Outline::of_whole(&card.0)).thumbnail()
    }

    /// Takes the whole of a picture's file to be one card.
    pub fn of_scan(bytes: &[u8]) -> Result<Self, Error> {
        let Photograph(image) = Photograph::decode(bytes)?;
        Ok(Surroundings::of(&image, Outline::of_whole(&image)).thumbnail())
    }

    /// What cards have in common, which is their frame. Those that lie otherwise than the first are left out.
    pub(crate) fn mean<'a>(cards: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut cards: Vec<&Self> = cards.into_iter().collect();
        let first = *cards.first()?;
        cards.retain(|card| card.is_wide == first.is_wide);
        let mean = |place: usize| {
            (cards.iter().map(|card| i32::from(card.pixels[place])).sum::<i32>() / cards.len() as i32) as i8
        };
        Some(Self {
            is_wide: first.is_wide,
            pixels: (0..first.pixels.len()).map(mean).collect(),
        })
    }

    pub(crate) fn likeness(&self, other: &Self) -> f32 {
        let pairs = self
            .pixels
            .iter()
            .zip(&other.pixels)
            .map(|(&one, &other)| (one.into(), other.into()));
        if self.is_wide == other.is_wide {
            correlation(pairs)
        } else {
            0.0
        }
    }
}

impl Surroundings {
    pub fn of(image: &RgbImage, outline: Outline) -> Self {
        let (width, height) = size(outline.is_wide());
        let with_margin = |side: u32| (side as f32 * (1.0 + 2.0 * MARGIN)).round() as u32;
        Self {
            outline,
            plane: local_contrast(&outline.cut(image, MARGIN, (with_margin(width), with_margin(height)))),
        }
    }

    pub fn thumbnail(&self) -> Thumbnail {
        Thumbnail {
            is_wide: self.outline.is_wide(),
            pixels: self
                .samples(UNIT_SQUARE)
                .map(|value| (PRECISION * value) as i8)
                .collect(),
        }
    }

    /// The pixels of a thumbnail of `part`, whose corners are fractions of the card.
    fn samples(&self, Outline([top_left, top_right, bottom_right, bottom_left]): Outline) -> impl Iterator<Item = f32> {
        let (width, height) = size(self.outline.is_wide());
        let between = |one: f32, other: f32, share: f32| one + share * (other - one);
        let to_pixel = |fraction: f32, side: u32| {
            ((fraction + MARGIN) / (1.0 + 2.0 * MARGIN) * side as f32 - 0.5).clamp(0.0, side as f32 - 1.001)
        };
        (0..width * height).map(move |place| {
            let [across, down] = [
                ((place % width) as f32 + 0.5) / width as f32,
                ((place / width) as f32 + 0.5) / height as f32,
            ];
            let x = between(
                between(top_left.0, top_right.0, across),
                between(bottom_left.0, bottom_right.0, across),
                down,
            );
            let y = between(
                between(top_left.1, top_right.1, across),
                between(bottom_left.1, bottom_right.1, across),
                down,
            );
            let [x, y] = [to_pixel(x, self.plane.width()), to_pixel(y, self.plane.height())];
            let at = |right: u32, below: u32| self.plane.get_pixel(x as u32 + right, y as u32 + below)[0];
            let [right, below] = [x - x as u32 as f32, y - y as u32 as f32];
            between(
                between(at(0, 0), at(1, 0), right),
                between(at(0, 1), at(1, 1), right),
                below,
            )
        })
    }

    /// Moves the outline's sides and corners for as long as that makes the card more like `wanted`.
    pub fn fit(&self, wanted: &Thumbnail) -> Fit {
        /// A card's border may be lost against a dark table, and a sleeve may be taken for its edge.
        const STARTING_MARGINS: [f32; 4] = [-0.04, 0.0, 0.035, 0.07];
        const CORNERS_MOVED: [&[usize]; 9] = [
            &[0, 1, 2, 3],
            &[0, 1],
            &[1, 2],
            &[2, 3],
            &[3, 0],
            &[0],
            &[1],
            &[2],
            &[3],
        ];
        const MAX_ROUNDS: usize = 3;
        if wanted.is_wide != self.outline.is_wide() {
            return Fit {
                outline: self.outline,
                likeness: 0.0,
            };
        }
        let tried = |part| {
            (
                part,
                correlation(self.samples(part).zip(wanted.pixels.iter().map(|&value| value.into()))),
            )
        };
        let with_margin = |margin: f32| {
            Outline(
                UNIT_SQUARE
                    .0
                    .map(|(x, y)| (x + margin * (2.0 * x - 1.0), y + 0.72 * margin * (2.0 * y - 1.0))),
            )
        };
        let starts = STARTING_MARGINS.map(with_margin).map(tried);
        let mut best = starts
            .into_iter()
            .fold(starts[0], |best, other| if other.1 > best.1 { other } else { best });
        for step in STEPS {
            for _ in 0..MAX_ROUNDS {
                let before = best.1;
                for corners in CORNERS_MOVED {
                    for (right, down) in [(step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)] {
                        let mut part = best.0;
                        corners
                            .iter()
                            .for_each(|&corner| part.0[corner] = (part.0[corner].0 + right, part.0[corner].1 + down));
                        best = Some(tried(part)).filter(|other| other.1 > best.1).unwrap_or(best);
                    }
                }
                if best.1 == before {
                    break;
                }
            }
        }
        let projection = self.outline.projection();
        Fit {
            outline: Outline(best.0.0.map(|corner| projection * corner)),
            likeness: best.1,
        }
    }
}
