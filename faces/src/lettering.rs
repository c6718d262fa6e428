//! Wraps and draws text in an area, at the largest size that fits.

use crate::canvas::{Area, Canvas, Colour};
use ab_glyph::{Font, FontRef, ScaleFont};
use std::collections::HashMap;

const SMALLEST: i32 = 11;
/// More than fit on a card at the smallest size.
const MAX_LETTERS: usize = 4_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

type Letter = (char, Weight);

/// Paragraphs of text, with their size, colour and alignment.
pub(crate) struct Text {
    letters: Vec<Letter>,
    /// The height of a line in pixels, if there is room.
    size: i32,
    colour: Colour,
    is_centred: bool,
}

impl Text {
    pub fn new(size: i32, colour: Colour) -> Self {
        Self {
            letters: Vec::new(),
            size,
            colour,
            is_centred: false,
        }
    }

    pub fn centred(self) -> Self {
        Self {
            is_centred: true,
            ..self
        }
    }

    pub fn with(mut self, weight: Weight, words: &str) -> Self {
        let room = MAX_LETTERS - self.letters.len();
        let plain = |letter: char| {
            if letter != '\n' && letter.is_whitespace() {
                ' '
            } else {
                letter
            }
        };
        self.letters
            .extend(words.chars().take(room).map(|letter| (plain(letter), weight)));
        self
    }
}

struct Line {
    top: i32,
    letters: Vec<Letter>,
}

struct Glyph {
    advance: f32,
    /// Each inked pixel, from the pen and the top of the line, and how much of it is covered.
    pixels: Vec<(i32, i32, f32)>,
}

pub(crate) struct Lettering {
    regular: FontRef<'static>,
    bold: FontRef<'static>,
    glyphs: HashMap<(Letter, i32), Glyph>,
}

impl Lettering {
    pub fn new() -> Self {
        let font = |bytes| FontRef::try_from_slice(bytes).expect("the built-in font is whole");
        Self {
            regular: font(dejavu::sans_condensed::regular()),
            bold: font(dejavu::sans_condensed::bold()),
            glyphs: HashMap::new(),
        }
    }

    /// Draws `text` in `area`. If it does not fit even at the smallest size, it ends in an ellipsis.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Area, text: &Text) {
        let height = |lines: &[Line], size| lines.last().map_or(0, |line| line.top + size);
        let mut size = text.size;
        let mut lines = self.wrap(&text.letters, size, area.width);
        while size > SMALLEST && height(&lines, size) > area.height {
            size -= 1;
            lines = self.wrap(&text.letters, size, area.width);
        }
        if height(&lines, size) > area.height {
            lines.retain(|line| line.top + size <= area.height);
            if let Some(last) = lines.last_mut() {
                last.letters.truncate(last.letters.len().saturating_sub(2));
                last.letters.push(('…', Weight::Regular));
            }
        }
        let top = area.top
            + if text.is_centred {
                (area.height - height(&lines, size)) / 2
            } else {
                0
            };
        for line in lines {
            let mut pen = area.left as f32;
            if text.is_centred {
                pen += (area.width as f32 - self.width(&line.letters, size)) / 2.0;
            }
            for letter in line.letters {
                let glyph = self.glyph(letter, size);
                let left = pen.round() as i32;
                for &(x, y, cover) in &glyph.pixels {
                    canvas.blend(left + x, top + line.top + y, text.colour, cover);
                }
                pen += glyph.advance;
            }
        }
    }

    fn wrap(&mut self, letters: &[Letter], size: i32, width: i32) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut top = 0;
        for mut rest in letters
            .split(|(letter, _)| *letter == '\n')
            .filter(|paragraph| !paragraph.is_empty())
        {
            while !rest.is_empty() {
                let (line, after) = rest.split_at(self.line_length(rest, size, width));
                lines.push(Line {
                    top,
                    letters: line.to_vec(),
                });
                top += size + 1;
                rest = &after[after.iter().take_while(|(letter, _)| *letter == ' ').count()..];
            }
            top += size / 2;
        }
        lines
    }

    /// How many letters go on the next line: whole words if one fits, and never none.
    fn line_length(&mut self, letters: &[Letter], size: i32, width: i32) -> usize {
        let mut pen = 0.0;
        let mut last_space = None;
        for (at, &letter) in letters.iter().enumerate() {
            if letter.0 == ' ' {
                last_space = Some(at);
            }
            pen += self.glyph(letter, size).advance;
            if pen > width as f32 {
                return last_space.unwrap_or(at).max(1);
            }
        }
        letters.len()
    }

    fn width(&mut self, letters: &[Letter], size: i32) -> f32 {
        letters.iter().map(|&letter| self.glyph(letter, size).advance).sum()
    }

    /// Rasterises a letter, or finds it in the cache. A letter that the font lacks is drawn as an empty box.
    fn glyph(&mut self, letter: Letter, size: i32) -> &Glyph {
        let font = if letter.1 == Weight::Bold {
            &self.bold
        } else {
            &self.regular
        };
        self.glyphs.entry((letter, size)).or_insert_with(|| {
            let font = font.as_scaled(size as f32);
            let mut glyph = font.scaled_glyph(letter.0);
            glyph.position.y = font.ascent().round();
            let advance = font.h_advance(glyph.id);
            let mut pixels = Vec::new();
            if let Some(outline) = font.font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    if cover > 0.01 {
                        pixels.push((corner.x as i32 + x as i32, corner.y as i32 + y as i32, cover.min(1.0)));
                    }
                });
            }
            Glyph { advance, pixels }
        })
    }
}
