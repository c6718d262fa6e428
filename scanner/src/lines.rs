//! Finds the lines of text on a card, and reads them.

use crate::{
    Area, CardPicture, Error, Model,
    area::shapes_in,
    model::{LINE_HEIGHT, Slice},
};
use image::{GrayImage, Luma, imageops};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

/// The size at which the detector sees an upright card.
const DETECTOR_SIZE: (u32, u32) = (512, 704);
/// These three are the detector's own usual settings.
const PIXEL_THRESHOLD: f32 = 0.3;
const LINE_THRESHOLD: f32 = 0.5;
const UNCLIP_RATIO: f32 = 1.6;
/// A picture with more lines than this is no card, and reading them all would take long.
const MAX_LINES: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    pub area: Area,
    pub letters: Vec<Letter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Letter {
    pub character: char,
    pub chance: f32,
    /// The next likeliest character.
    pub rival: Option<char>,
    /// How far along the line it stands, from 0 to 1.
    pub at: f32,
}

impl Line {
    pub fn text(&self) -> String {
        self.letters
            .iter()
            .map(|letter| letter.character)
            .collect::<String>()
            .trim()
            .to_owned()
    }

    pub fn confidence(&self) -> f32 {
        self.letters.iter().map(|letter| letter.chance).sum::<f32>() / self.letters.len().max(1) as f32
    }
}

/// Takes the likeliest character of each slice, and joins the slices that show the same one.
pub(crate) fn letters_of(slices: &[Slice]) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::new();
    let mut previous = None;
    for (place, slice) in slices.iter().enumerate() {
        let (best, chance) = slice.first().copied().unwrap_or_default();
        match (best, letters.last_mut()) {
            (Some(_), Some(last)) if best == previous => last.chance = last.chance.max(chance),
            (Some(character), _) => letters.push(Letter {
                character: plain(character),
                chance,
                rival: slice.iter().skip(1).find_map(|(other, _)| *other).map(plain),
                at: (place as f32 + 0.5) / slices.len() as f32,
            }),
            (None, _) => {}
        }
        previous = best;
    }
    letters
}

/// The reader knows Chinese too, and sometimes gives that script's forms of marks and digits.
pub(crate) fn plain(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(character as u32 - '！' as u32 + '!' as u32).unwrap_or(character),
        '。' => '.',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '−' => '-',
        // These Greek and Cyrillic capitals look just like Latin ones.
        other if let Some(place) = "ΑΒΕΗΙΚΜΝΟΡΤΧАВЕКМНОРСТХ".chars().position(|own| own == other) => {
            "ABEHIKMNOPTXABEKMHOPCTX".chars().nth(place).unwrap_or(other)
        }
        other => other,
    }
}

/// The areas of a card's lines, in reading order.
pub(crate) fn find_lines(model: &Model, card: &CardPicture) -> Result<Vec<Area>, Error> {
    let (short, long) = DETECTOR_SIZE;
    let (width, height) = if card.aspect() > 1.0 {
        (long, short)
    } else {
        (short, long)
    };
    let chances = model.mark_text(&imageops::resize(
        &card.0,
        width,
        height,
        imageops::FilterType::Triangle,
    ))?;
    let chance_at = |x: u32, y: u32| chances.get((y * width + x) as usize).copied().unwrap_or(0.0);
    let mask = GrayImage::from_fn(width, height, |x, y| {
        Luma([u8::from(chance_at(x, y) > PIXEL_THRESHOLD)])
    });
    let in_pixels = |area: Area| Area {
        left: area.left * width as f32,
        top: area.top * height as f32,
        right: area.right * width as f32,
        bottom: area.bottom * height as f32,
    };
    let is_text = |(core, count): &(Area, f32)| {
        let pixels = (core.top as u32..core.bottom as u32)
            .flat_map(|y| (core.left as u32..core.right as u32).map(move |x| (x, y)));
        let sum: f32 = pixels
            .map(|(x, y)| chance_at(x, y))
            .filter(|chance| *chance > PIXEL_THRESHOLD)
            .sum();
        core.width().min(core.height()) >= 3.0 && sum / count >= LINE_THRESHOLD
    };
    let cores = shapes_in(&mask)
        .into_iter()
        .map(|(area, count)| (in_pixels(area), count as f32));
    let whole_line = |(core, count): (Area, f32)| {
        let margin = count * UNCLIP_RATIO / (2.0 * (core.width() + core.height())) + 1.0;
        let Area {
            left,
            top,
            right,
            bottom,
        } = core.padded(margin, margin);
        Area {
            left: left / width as f32,
            top: top / height as f32,
            right: right / width as f32,
            bottom: bottom / height as f32,
        }
    };
    let mut areas: Vec<Area> = cores.filter(is_text).map(whole_line).take(MAX_LINES).collect();
    areas.sort_by(|one, other| one.centre().1.total_cmp(&other.centre().1));
    let is_same_row =
        |one: &Area, other: &Area| other.centre().1 - one.centre().1 < 0.3 * one.height().min(other.height());
    for row in areas.chunk_by_mut(is_same_row) {
        row.sort_by(|one, other| one.left.total_cmp(&other.left));
    }
    Ok(areas)
}

pub(crate) fn read_area(model: &Model, card: &CardPicture, area: Area) -> Result<Vec<Slice>, Error> {
    const WIDTHS: (f32, f32) = (16.0, 1_600.0);
    let width = (LINE_HEIGHT as f32 * card.aspect_of(area)).clamp(WIDTHS.0, WIDTHS.1) as u32;
    model.read(&card.part(area, width.next_multiple_of(8), LINE_HEIGHT))
}

/// Leaves out any area in which nothing can be read.
pub(crate) fn read_lines(model: &Model, card: &CardPicture, areas: &[Area]) -> Result<Vec<Line>, Error> {
    let read = |&area: &Area| {
        Ok(Line {
            area,
            letters: letters_of(&read_area(model, card, area)?),
        })
    };
    let mut lines: Vec<Line> = areas.par_iter().map(read).collect::<Result<_, Error>>()?;
    lines.retain(|line| !line.text().is_empty());
    Ok(lines)
}
