//! Finds the numbers on a card, and reads the number in a box.

use crate::{
    Area, CardPicture, Error, Model,
    area::shapes_in,
    lines::{Letter, Line, letters_of, plain, read_area},
    model::Slice,
};
use image::{GrayImage, Luma, imageops};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::RangeInclusive};

/// A digit's height, as a fraction of the card's.
const DIGIT_HEIGHT: RangeInclusive<f32> = 0.016..=0.09;
const MAX_SHAPES: usize = 150;

/// A number on an example's picture. Its area is that of the ink alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Numeral {
    pub text: String,
    pub area: Area,
}

pub(crate) fn is_number(value: &str) -> bool {
    value.len() <= 5
        && (value.contains(|character: char| character.is_ascii_digit()) || value == "X")
        && value
            .chars()
            .all(|character| as_in_number(character) == Some(character))
}

/// What a character stands for in a place where only a number, a roll or X can stand.
fn as_in_number(character: char) -> Option<char> {
    match plain(character) {
        own @ ('0'..='9' | '+' | '-' | 'd' | 'X') => Some(own),
        'O' | 'o' | '○' | '〇' | '口' => Some('0'),
        'I' | 'l' | '|' => Some('1'),
        'x' | '×' => Some('X'),
        _ => None,
    }
}

/// The number in some slices, and the chance of its least certain character.
fn number_in(slices: &[Slice]) -> (String, f32) {
    let restricted = |slice: &Slice| {
        let mut chances: BTreeMap<Option<char>, f32> = BTreeMap::new();
        for &(character, chance) in slice {
            if let Some(meant) = character.map_or(Some(None), |character| as_in_number(character).map(Some)) {
                *chances.entry(meant).or_default() += chance;
            }
        }
        let mut slice = Slice::from_iter(chances);
        slice.sort_by(|one, other| other.1.total_cmp(&one.1));
        slice
    };
    let letters = letters_of(&slices.iter().map(restricted).collect::<Vec<_>>());
    let text: String = letters.iter().map(|letter| letter.character).collect();
    let chance = letters.iter().map(|letter| letter.chance).fold(1.0, f32::min);
    if is_number(&text) {
        (text, chance)
    } else {
        (String::new(), 0.0)
    }
}

/// The box in which ink of this size is best read.
pub(crate) fn box_around(ink: Area, card: &CardPicture) -> Area {
    let height = 1.6 * ink.height();
    Area::around(
        ink.centre(),
        (ink.width() + 0.7 * ink.height() / card.aspect()).max(0.85 * height / card.aspect()),
        height,
    )
}

/// Reads a box once.
pub(crate) fn glance_at_number(model: &Model, card: &CardPicture, area: Area) -> Result<String, Error> {
    Ok(number_in(&read_area(model, card, area)?).0)
}

/// Reads a box at several sizes and offsets. Returns the likeliest number that `is_allowed`, and how sure that is.
pub(crate) fn read_number(
    model: &Model,
    card: &CardPicture,
    area: Area,
    is_allowed: impl Fn(&str) -> bool,
) -> Result<(String, f32), Error> {
    const TRIES: [(f32, f32, f32); 6] = [
        (1.0, 0.0, 0.0),
        (0.82, 0.0, 0.0),
        (1.25, 0.0, 0.0),
        (1.0, 0.12, 0.08),
        (1.0, -0.12, -0.08),
        (1.1, 0.0, 0.0),
    ];
    let read = |&(scale, right, down): &(f32, f32, f32)| {
        let centre = (
            area.centre().0 + right * area.width(),
            area.centre().1 + down * area.height(),
        );
        Ok(number_in(&read_area(
            model,
            card,
            Area::around(centre, scale * area.width(), scale * area.height()),
        )?))
    };
    let mut votes: BTreeMap<String, f32> = BTreeMap::new();
    for (text, chance) in TRIES.par_iter().map(read).collect::<Result<Vec<_>, Error>>()? {
        *votes.entry(text).or_default() += chance / TRIES.len() as f32;
    }
    let all: f32 = votes.values().sum();
    let best = votes
        .into_iter()
        .filter(|(text, _)| !text.is_empty() && is_allowed(text))
        .max_by(|one, other| one.1.total_cmp(&other.1));
    Ok(best
        .map(|(text, share)| (text, share - (all - share)))
        .unwrap_or_default())
}

/// Finds the numbers that stand alone on a card, and those in its short lines.
pub(crate) fn find_numerals(model: &Model, card: &CardPicture, lines: &[Line]) -> Result<Vec<Numeral>, Error> {
    const LONGEST_LABEL: usize = 14;
    const LEAST_CHANCE: f32 = 0.5;
    let (prose, labels): (Vec<&Line>, Vec<&Line>) = lines.iter().partition(|line| {
        line.letters
            .iter()
            .filter(|letter| letter.character.is_alphabetic())
            .count()
            > LONGEST_LABEL
    });
    let mut shapes = digit_shapes(card);
    shapes.retain(|shape| {
        !prose
            .iter()
            .any(|line| line.area.padded(-0.03, 0.0).contains(shape.centre()))
    });
    shapes.truncate(MAX_SHAPES);
    let read = |area: Area| {
        let (text, chance) = number_in(&read_area(model, card, box_around(area, card))?);
        Ok((chance >= LEAST_CHANCE).then_some(Numeral { text, area }))
    };
    let mut numerals: Vec<Numeral> = shapes
        .into_par_iter()
        .filter_map(|area| read(area).transpose())
        .collect::<Result<_, Error>>()?;
    for line in labels {
        let is_part = |letter: &Letter| letter.character.is_ascii_digit() || "+-dX".contains(letter.character);
        for run in line.letters.split(|letter| !is_part(letter)) {
            let text: String = run.iter().map(|letter| letter.character).collect();
            if let (Some(first), Some(last), true) = (run.first(), run.last(), is_number(&text)) {
                let [from, to] = [first, last].map(|letter| line.area.left + letter.at * line.area.width());
                let height = line.area.height() / 1.6;
                let area = Area::around(
                    (from.midpoint(to), line.area.centre().1),
                    to - from + 0.6 * height / card.aspect(),
                    height,
                );
                numerals.push(Numeral { text, area });
            }
        }
    }
    Ok(numerals)
}

/// The light and the dark shapes of about a digit's size. Those that keep their shape over more levels of grey come first.
fn digit_shapes(card: &CardPicture) -> Vec<Area> {
    let grey = imageops::grayscale(&card.0);
    let levels = (2..15)
        .flat_map(|level| [(16 * level, true), (16 * level, false)])
        .collect::<Vec<(u8, bool)>>();
    let at_level = |(level, is_light): (u8, bool)| {
        let mask = GrayImage::from_fn(grey.width(), grey.height(), |x, y| {
            Luma([u8::from((grey.get_pixel(x, y)[0] > level) == is_light)])
        });
        let is_like_a_digit =
            |area: &Area| DIGIT_HEIGHT.contains(&area.height()) && (0.1..=1.25).contains(&card.aspect_of(*area));
        shapes_in(&mask)
            .into_iter()
            .map(|(area, _)| area)
            .filter(is_like_a_digit)
            .collect::<Vec<_>>()
    };
    let mut counted: Vec<(Area, usize)> = Vec::new();
    for shape in levels.into_par_iter().flat_map(at_level).collect::<Vec<_>>() {
        let is_same = |(other, _): &&mut (Area, usize)| {
            let edges = [
                shape.left - other.left,
                shape.right - other.right,
                shape.top - other.top,
                shape.bottom - other.bottom,
            ];
            edges.iter().all(|shift| shift.abs() < 0.15 * shape.height())
        };
        match counted.iter_mut().find(is_same) {
            Some((_, count)) => *count += 1,
            None => counted.push((shape, 1)),
        }
    }
    counted.retain(|(_, count)| *count > 1);
    counted.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
    counted.into_iter().map(|(area, _)| area).collect()
}
