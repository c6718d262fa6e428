//! Makes photographs out of scans, with perspective, tilt, sleeves, glare, uneven light, blur and noise.

use image::{Rgb, RgbImage, codecs::jpeg::JpegEncoder, imageops};
use imageproc::{
    drawing::draw_filled_rect_mut,
    filter::gaussian_blur_f32,
    geometric_transformations::{Border, Interpolation, Projection, warp_into},
    noise::gaussian_noise,
    rect::Rect,
};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const CARD: (u32, u32) = (504, 704);
const TABLES: [[u8; 3]; 4] = [[28, 24, 22], [226, 220, 208], [128, 88, 52], [40, 70, 48]];

/// A JPEG of the cards in rows of three. The seed chooses the table, and whether they lie in a binder page.
pub fn photograph(cards: &[RgbImage], seed: u64) -> Vec<u8> {
    let mut random = Random::seed_from_u64(seed);
    let table = Rgb(TABLES[seed as usize % 4]);
    let is_in_binder = seed / 4 % 3 != 2;
    let gap = if is_in_binder { random.random_range(30..56) } else { 90 };
    let [columns, rows] = [cards.len().min(3), cards.len().div_ceil(3)].map(|count| count as u32);
    let mut page = RgbImage::from_pixel(columns * (CARD.0 + gap) + gap, rows * (CARD.1 + gap) + gap, table);
    if is_in_binder && seed / 4 % 3 == 1 {
        page.pixels_mut().for_each(|pixel| *pixel = Rgb([18, 18, 20]));
    }
    for (card, place) in cards.iter().zip(0..) {
        let [x, y] = [gap + place % 3 * (CARD.0 + gap), gap + place / 3 * (CARD.1 + gap)]
            .map(|at| at as i32 + random.random_range(-6..=6));
        if is_in_binder {
            let sleeve = Rgb(page
                .get_pixel(0, 0)
                .0
                .map(|value| (0.88 * f32::from(value) + 26.0) as u8));
            draw_filled_rect_mut(
                &mut page,
                Rect::at(x - 9, y - 12).of_size(CARD.0 + 18, CARD.1 + 20),
                sleeve,
            );
        }
        imageops::overlay(
            &mut page,
            &imageops::resize(card, CARD.0, CARD.1, imageops::FilterType::CatmullRom),
            x.into(),
            y.into(),
        );
    }

    let (width, height) = (page.width() as f32, page.height() as f32);
    let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
    let tilt = Projection::rotate(random.random_range(-0.08..0.08));
    let seen = corners.map(|(x, y)| {
        let (x, y) = tilt * (x - width / 2.0, y - height / 2.0);
        (
            x + width * (0.65 + random.random_range(-0.05..0.05)),
            y + height * (0.62 + random.random_range(-0.04..0.04)),
        )
    });
    let mut picture = RgbImage::new((1.3 * width) as u32, (1.24 * height) as u32);
    warp_into(
        &page,
        Projection::from_control_points(corners, seen).unwrap(),
        Interpolation::Bilinear,
        Border::Constant(table),
        &mut picture,
    );
    let glare = (
        width * random.random_range(0.3..1.0),
        height * random.random_range(0.3..1.0),
    );
    let slope = random.random_range(-0.2..0.2);
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let shine = 0.7 * (-((x as f32 - glare.0) / 130.0).powi(2) - ((y as f32 - glare.1) / 260.0).powi(2)).exp();
        let light = 0.9 + slope * (x as f32 / width - 0.6);
        pixel.0 = pixel
            .0
            .map(|value| (light * f32::from(value) * (1.0 - shine) + 255.0 * shine) as u8);
    }
    let picture = gaussian_noise(
        &gaussian_blur_f32(&picture, random.random_range(0.6..1.5)),
        0.0,
        3.0,
        seed,
    );
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 85)
        .encode_image(&picture)
        .unwrap();
    bytes
}
