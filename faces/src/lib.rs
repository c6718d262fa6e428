//! Draws a card's words and numbers as a JPEG picture, for cards that have no scan. It knows no particular game.
//!
//! The items on this page are for callers: describe a card as a [`Face`], and draw it with a [`Painter`].
//! [`is_drawn`] tells such a picture from a real scan.
//!
//! This is a crate of its own so that a debug build can optimise it, with the encoder's generic code.
//!
//! # Example
//!
//! ```
//! use muster_faces::{Face, Painter, is_drawn};
//!
//! let face = Face {
//!     name: "Lighthouse".to_owned(),
//!     colour: [30, 64, 120],
//!     numbers: vec![("Cost".to_owned(), "5".to_owned())],
//!     ..Face::default()
//! };
//! let jpeg = Painter::default().face(&face);
//! assert!(is_drawn(&jpeg));
//! ```

mod canvas;
mod lettering;

pub use canvas::{Colour, is_drawn};

use canvas::{Area, Canvas};
use lettering::{
    Lettering, Text,
    Weight::{Bold, Regular},
};

/// The picture's size in pixels, in the proportions of a card of 63 by 88 mm.
const WIDTH: u16 = 372;
const HEIGHT: u16 = 520;
const INK: Colour = [24, 24, 28];
const PAPER: Colour = [250, 248, 242];
const SHADE: Colour = [228, 225, 216];
const WHITE: Colour = [255, 255, 255];
const WARNING: Colour = [255, 214, 102];

/// What a card shows. Whatever is empty takes no room.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Face {
    pub name: String,
    /// The colour of the frame. It should be dark, because white text is drawn on it.
    pub colour: Colour,
    pub die: Option<String>,
    pub type_line: String,
    /// Pairs of a label and a number. The first ten are drawn in boxes, and any others as paragraphs.
    pub numbers: Vec<(String, String)>,
    pub keywords: String,
    /// Pairs of a label, which may be empty, and a text.
    pub paragraphs: Vec<(String, String)>,
    pub warning: String,
    pub footer: String,
}

impl Face {
    const MAX_NUMBERS: usize = 10;
    const NUMBERS_IN_A_ROW: usize = 5;
}

/// Draws pictures. It caches the letters that it has drawn, so use one painter for many cards.
pub struct Painter {
    lettering: Lettering,
}

impl Default for Painter {
    fn default() -> Self {
        Self {
            lettering: Lettering::new(),
        }
    }
}

impl Painter {
    /// Draws the front of a card, and returns it as a JPEG file.
    pub fn face(&mut self, face: &Face) -> Vec<u8> {
        let mut canvas = Canvas::new(WIDTH, HEIGHT, face.colour);
        let mut rest = canvas.area().inset(12);
        self.heading(&mut canvas, rest.cut_top(62), face);
        self.lettering.draw(
            &mut canvas,
            rest.cut_top(28),
            &Text::new(20, WHITE).centred().with(Regular, &face.type_line),
        );
        let footer = Text::new(15, WHITE).centred().with(Regular, &face.footer);
        self.lettering.draw(&mut canvas, rest.cut_bottom(20), &footer);
        canvas.fill(rest, PAPER);
        if !face.warning.is_empty() {
            let strip = rest.cut_bottom(26);
            canvas.fill(strip, WARNING);
            self.lettering.draw(
                &mut canvas,
                strip,
                &Text::new(17, INK).centred().with(Bold, &face.warning),
            );
        }

        let (boxed, unboxed) = face.numbers.split_at(face.numbers.len().min(Face::MAX_NUMBERS));
        for row in boxed.chunks(Face::NUMBERS_IN_A_ROW) {
            self.numbers(&mut canvas, rest.cut_top(76).inset(3), row);
        }
        let mut text = Text::new(25, INK).with(Bold, &face.keywords);
        for (label, words) in face.paragraphs.iter().chain(unboxed) {
            text = text.with(Regular, "\n");
            if !label.is_empty() {
                text = text.with(Bold, label).with(Bold, ": ");
            }
            text = text.with(Regular, words);
        }
        self.lettering.draw(&mut canvas, rest.inset(10), &text);
        canvas.jpeg()
    }

    /// Draws the back that all of a game's cards share, and returns it as a JPEG file.
    pub fn back(&mut self, title: &str, colour: Colour) -> Vec<u8> {
        let mut canvas = Canvas::new(WIDTH, HEIGHT, colour);
        let whole = canvas.area();
        canvas.fill(whole.inset(20), SHADE);
        canvas.fill(whole.inset(24), colour);
        self.lettering.draw(
            &mut canvas,
            whole.inset(40),
            &Text::new(56, SHADE).centred().with(Bold, title),
        );
        canvas.jpeg()
    }

    /// A small square of one colour, for an icon or a table top.
    pub fn swatch(colour: Colour) -> Vec<u8> {
        Canvas::new(32, 32, colour).jpeg()
    }

    fn heading(&mut self, canvas: &mut Canvas, mut area: Area, face: &Face) {
        if let Some(die) = &face.die {
            let mut square = area.cut_right(area.height).inset(3);
            canvas.fill(square, WHITE);
            self.lettering.draw(
                canvas,
                square.cut_bottom(17),
                &Text::new(14, INK).centred().with(Regular, "Die"),
            );
            self.lettering
                .draw(canvas, square, &Text::new(38, INK).centred().with(Bold, die));
        }
        self.lettering.draw(
            canvas,
            area.inset(2),
            &Text::new(32, WHITE).centred().with(Bold, &face.name),
        );
    }

    fn numbers(&mut self, canvas: &mut Canvas, mut row: Area, numbers: &[(String, String)]) {
        let width = row.width / numbers.len() as i32;
        for (label, number) in numbers.iter().rev() {
            let mut cell = row.cut_right(width).inset(1);
            canvas.fill(cell, SHADE);
            self.lettering.draw(
                canvas,
                cell.cut_bottom(25),
                &Text::new(15, INK).centred().with(Regular, label),
            );
            self.lettering
                .draw(canvas, cell, &Text::new(38, INK).centred().with(Bold, number));
        }
    }
}
