//! A grid of pixels to draw on, which can be encoded as a JPEG file.

use jpeg_encoder::{ColorType, Encoder};

/// Red, green and blue.
pub type Colour = [u8; 3];

/// Every picture has these bytes in a JPEG segment near its start, by which [`is_drawn`] knows it.
const MARK: &[u8] = b"Drawn by Muster\0";
const QUALITY: u8 = 70;

/// Whether this crate drew the picture.
pub fn is_drawn(picture: &[u8]) -> bool {
    picture.windows(MARK.len()).take(64).any(|bytes| bytes == MARK)
}

#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn inset(self, by: i32) -> Self {
        Self {
            left: self.left + by,
            top: self.top + by,
            width: self.width - 2 * by,
            height: self.height - 2 * by,
        }
    }

    /// Takes a strip off the top.
    pub fn cut_top(&mut self, height: i32) -> Self {
        let strip = Self { height, ..*self };
        self.top += height;
        self.height -= height;
        strip
    }

    pub fn cut_bottom(&mut self, height: i32) -> Self {
        self.height -= height;
        Self {
            top: self.top + self.height,
            height,
            ..*self
        }
    }

    pub fn cut_right(&mut self, width: i32) -> Self {
        self.width -= width;
        Self {
            left: self.left + self.width,
            width,
            ..*self
        }
    }
}

pub(crate) struct Canvas {
    width: u16,
    height: u16,
    pixels: Vec<Colour>,
}

impl Canvas {
    pub fn new(width: u16, height: u16, colour: Colour) -> Self {
        Self {
            width,
            height,
            pixels: vec![colour; usize::from(width) * usize::from(height)],
        }
    }

    pub fn area(&self) -> Area {
        Area {
            left: 0,
            top: 0,
            width: self.width.into(),
            height: self.height.into(),
        }
    }

    /// The area must lie within the canvas.
    pub fn fill(&mut self, area: Area, colour: Colour) {
        for row in self
            .pixels
            .chunks_mut(self.width.into())
            .skip(area.top as usize)
            .take(area.height as usize)
        {
            row[area.left as usize..][..area.width as usize].fill(colour);
        }
    }

    /// Mixes `colour` into one pixel, in the proportion `cover` from 0 to 1. A point off the canvas is ignored.
    pub fn blend(&mut self, x: i32, y: i32, colour: Colour, cover: f32) {
        if !(0..self.width.into()).contains(&x) || !(0..self.height.into()).contains(&y) {
            return;
        }
        let pixel = &mut self.pixels[y as usize * usize::from(self.width) + x as usize];
        for (old, new) in pixel.iter_mut().zip(colour) {
            *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover) as u8;
        }
    }

    pub fn jpeg(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, QUALITY);
        encoder.add_app_segment(15, MARK.to_vec()).expect("the mark is short");
        encoder
            .encode(self.pixels.as_flattened(), self.width, self.height, ColorType::Rgb)
            .expect("the pixels fill the picture");
        bytes
    }
}
