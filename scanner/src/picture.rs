//! Decodes photographs, and cuts straight pictures of cards out of them.

use crate::{Area, Error};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage, codecs::jpeg::JpegEncoder, imageops};
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp_into};
use std::io::Cursor;

/// A photograph is reduced to this many pixels on its longer side. That leaves each of nine cards about its own size.
const MAX_SIDE: u32 = 3_000;
/// An upright card's size in pixels, at ten to the millimetre.
const CARD_SIZE: (u32, u32) = (630, 880);
const JPEG_QUALITY: u8 = 90;

pub(crate) type Point = (f32, f32);

/// A card's corners in a photograph, clockwise from its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outline(pub [Point; 4]);

pub(crate) const UNIT_SQUARE: Outline = Outline([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]);

pub(crate) fn distance(one: Point, other: Point) -> f32 {
    (one.0 - other.0).hypot(one.1 - other.1)
}

impl Outline {
    pub fn of_whole(image: &RgbImage) -> Self {
        Self(
            UNIT_SQUARE
                .0
                .map(|(x, y)| (x * image.width() as f32, y * image.height() as f32)),
        )
    }

    /// The lengths of the top, right, bottom and left sides.
    pub fn sides(self) -> [f32; 4] {
        [0, 1, 2, 3].map(|corner| distance(self.0[corner], self.0[(corner + 1) % 4]))
    }

    pub fn size(self) -> (f32, f32) {
        let [top, right, bottom, left] = self.sides();
        (top.midpoint(bottom), right.midpoint(left))
    }

    pub fn is_wide(self) -> bool {
        self.size().0 > self.size().1
    }

    pub fn centre(self) -> Point {
        self.0.iter().fold((0.0, 0.0), |sum, corner| {
            (sum.0 + corner.0 / 4.0, sum.1 + corner.1 / 4.0)
        })
    }

    /// The same card, with the corner so many places on as its top left.
    pub fn turned(mut self, quarters: usize) -> Self {
        self.0.rotate_left(quarters % 4);
        self
    }

    /// From fractions of the card to pixels of the photograph.
    pub fn projection(self) -> Projection {
        Projection::from_control_points(UNIT_SQUARE.0, self.0).unwrap_or(Projection::scale(1.0, 1.0))
    }

    /// Straightens the card, with a margin that is a fraction of its size, into a picture of `width` by `height`.
    pub fn cut(self, image: &RgbImage, margin: f32, (width, height): (u32, u32)) -> RgbImage {
        // Sampling a much larger picture would skip over thin strokes.
        let factor = (self.size().0 * (1.0 + 2.0 * margin) / width as f32)
            .round()
            .clamp(1.0, 4.0) as u32;
        let mut large = RgbImage::new(factor * width, factor * height);
        let span = 1.0 + 2.0 * margin;
        let to_pixels = Projection::scale(large.width() as f32 / span, large.height() as f32 / span);
        let projection = self
            .projection()
            .invert()
            .and_then(Projection::translate(margin, margin))
            .and_then(to_pixels);
        let interpolation = if factor == 1 {
            Interpolation::Bicubic
        } else {
            Interpolation::Bilinear
        };
        warp_into(image, projection, interpolation, Border::Replicate, &mut large);
        if factor == 1 {
            large
        } else {
            imageops::thumbnail(&large, width, height)
        }
    }
}

/// A picture that may hold several cards. It is upright as the camera was held, and has none of its file's metadata.
pub struct Photograph(pub(crate) RgbImage);

impl Photograph {
    pub const MAX_BYTES: usize = 40 << 20;
    pub const MAX_MEGAPIXELS: u64 = 64;

    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let mut decoder = Self::decoder(bytes)?;
        let orientation = decoder.orientation().map_err(not_a_picture)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(not_a_picture)?;
        if image.width().max(image.height()) > MAX_SIDE {
            image = image.thumbnail(MAX_SIDE, MAX_SIDE);
        }
        image.apply_orientation(orientation);
        Ok(Self(image.into_rgb8()))
    }

    /// Makes the checks that need only a file's header.
    pub fn check(bytes: &[u8]) -> Result<(), Error> {
        Self::decoder(bytes).map(drop)
    }

    fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, Error> {
        if matches!(
            bytes.get(4..12),
            Some(b"ftypheic" | b"ftypheix" | b"ftypmif1" | b"ftypmsf1" | b"ftyphevc")
        ) {
            return Err(Error::Heic);
        }
        let reader = ImageReader::new(Cursor::new(bytes))
            .with_guessed_format()
            .map_err(|error| not_a_picture(error.into()))?;
        let decoder = reader.into_decoder().map_err(not_a_picture)?;
        let (width, height) = decoder.dimensions();
        let is_too_large = u64::from(width) * u64::from(height) > Self::MAX_MEGAPIXELS * 1_000_000
            || decoder.total_bytes() > 4 * Self::MAX_MEGAPIXELS * 1_000_000;
        if is_too_large || bytes.len() > Self::MAX_BYTES {
            return Err(Error::TooLarge);
        }
        Ok(decoder)
    }

    pub fn to_jpeg(&self) -> Vec<u8> {
        jpeg(&self.0)
    }
}

fn not_a_picture(error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => Error::TooLarge,
        other => Error::NotAPicture(other.to_string().to_lowercase()),
    }
}

fn jpeg(image: &RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    // This fails only for a picture with no pixels or a side of over 65,535, and neither is ever made here.
    drop(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(image));
    bytes
}

/// One card, straight and at a fixed size.
#[derive(Clone)]
pub struct CardPicture(pub(crate) RgbImage);

impl CardPicture {
    pub(crate) fn cut(image: &RgbImage, outline: Outline) -> Self {
        let (short, long) = CARD_SIZE;
        Self(outline.cut(
            image,
            0.0,
            if outline.is_wide() {
                (long, short)
            } else {
                (short, long)
            },
        ))
    }

    /// Takes the whole of a picture to be the card.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let Photograph(image) = Photograph::decode(bytes)?;
        Ok(if image.dimensions() == CARD_SIZE {
            Self(image)
        } else {
            Self::cut(&image, Outline::of_whole(&image))
        })
    }

    pub fn to_jpeg(&self) -> Vec<u8> {
        jpeg(&self.0)
    }

    /// The card's width over its height.
    pub(crate) fn aspect(&self) -> f32 {
        self.0.width() as f32 / self.0.height() as f32
    }

    /// An area's own width over its height.
    pub(crate) fn aspect_of(&self, area: Area) -> f32 {
        self.aspect() * area.width() / area.height()
    }

    /// The part within `area`, scaled to a size.
    pub(crate) fn part(&self, area: Area, width: u32, height: u32) -> RgbImage {
        let corner = |(x, y): Point| {
            (
                (area.left + x * area.width()) * self.0.width() as f32,
                (area.top + y * area.height()) * self.0.height() as f32,
            )
        };
        Outline(UNIT_SQUARE.0.map(corner)).cut(&self.0, 0.0, (width.max(1), height))
    }
}
