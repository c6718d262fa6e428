//! Finds the outlines of the cards in a photograph.
//!
//! The picture is split into foreground and background in many ways, and each shape that is nearly a card's is a
//! candidate. The candidates that many of the splits agree on are the cards.

use crate::picture::{Outline, Point, distance};
use image::{GrayImage, Luma, Rgb, RgbImage, imageops};
use imageproc::{
    contours::find_contours,
    distance_transform::Norm,
    filter::gaussian_blur_f32,
    geometry::{contour_area, convex_hull},
    gradients::sobel_gradients,
    morphology::{close, open},
};
use rayon::prelude::*;
use std::ops::RangeInclusive;

/// The search is made in a copy with this many pixels on its longer side.
const WORKING_SIDE: f32 = 720.0;
/// A card's shorter side over its longer. It is 0.72, but perspective changes that.
const CARD_SHAPE: RangeInclusive<f32> = 0.58..=0.86;
/// The same for a scan that is cropped to its card.
const SCAN_SHAPE: RangeInclusive<f32> = 0.64..=0.79;
/// The share of a photograph that one card may take.
const CARD_SHARE: RangeInclusive<f32> = 0.012..=0.8;

/// The greatest share of a table's pixels that lie on a sharp edge.
const MAX_DETAIL_OF_SURFACE: f32 = 0.12;

#[derive(Clone, Copy)]
struct Candidate {
    outline: Outline,
    area: f32,
    /// How many splits gave about this outline.
    votes: usize,
}

/// In reading order. A picture that is cropped to one card gives its own outline.
pub(crate) fn find_cards(image: &RgbImage) -> Vec<Outline> {
    let scale = WORKING_SIDE / image.width().max(image.height()) as f32;
    let [width, height] = [image.width(), image.height()].map(|side| ((side as f32 * scale) as u32).max(1));
    let small = gaussian_blur_f32(
        &imageops::resize(image, width, height, imageops::FilterType::Triangle),
        0.8,
    );
    let edges = sobel_gradients(&imageops::grayscale(&small));
    let outlines: Vec<Outline> = splits(&small).par_iter().flat_map(outlines_in).collect();
    let mut cards = choose(&with_votes(&outlines));

    let whole = Outline::of_whole(image);
    if SCAN_SHAPE.contains(&shape(whole)) && cards.len() < 3 {
        // Around a card in a photograph there is a plain surface. Around a part of a card there is more of the card.
        let [mut inside, mut outside] = [Vec::new(), Vec::new()];
        for (x, y, Luma([strength])) in edges.enumerate_pixels() {
            let is_inside = cards
                .iter()
                .any(|card| holds(enlarged(*card, 1.1), (x as f32, y as f32)));
            if is_inside { &mut inside } else { &mut outside }.push(f32::from(*strength > 100));
        }
        let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len().max(1) as f32;
        if cards.is_empty() || mean(&outside) > MAX_DETAIL_OF_SURFACE.min(0.4 * mean(&inside)) {
            return vec![whole];
        }
    }
    cards
        .iter_mut()
        .for_each(|card| card.0 = card.0.map(|(x, y)| ((x + 0.5) / scale, (y + 0.5) / scale)));
    in_reading_order(cards)
}

pub(crate) fn in_reading_order(mut cards: Vec<Outline>) -> Vec<Outline> {
    cards.sort_by(|one, other| one.centre().1.total_cmp(&other.centre().1));
    let is_same_row =
        |one: &Outline, other: &Outline| other.centre().1 - one.centre().1 < 0.45 * one.size().0.min(one.size().1);
    for row in cards.chunk_by_mut(is_same_row) {
        row.sort_by(|one, other| one.centre().0.total_cmp(&other.centre().0));
    }
    cards
}

/// Splits a picture by brightness, by difference from the colour at its edge, and by where it has detail.
fn splits(image: &RgbImage) -> Vec<GrayImage> {
    let (width, height) = image.dimensions();
    let mask = |is_set: &dyn Fn(u32, u32) -> bool| {
        GrayImage::from_fn(width, height, |x, y| Luma([255 * u8::from(is_set(x, y))]))
    };
    let brightness = |x, y| image.get_pixel(x, y).0.into_iter().max().unwrap_or(0);
    let Rgb(surface) = colour_at_edge(image);
    let difference = |x, y| {
        (0..3)
            .map(|channel| image.get_pixel(x, y)[channel].abs_diff(surface[channel]))
            .max()
            .unwrap_or(0)
    };
    let edges = sobel_gradients(&imageops::grayscale(image));
    let mut masks = Vec::new();
    for level in [25, 40, 60, 85, 115, 150, 190] {
        masks.extend([
            mask(&|x, y| brightness(x, y) > level),
            mask(&|x, y| brightness(x, y) <= level),
        ]);
    }
    masks.extend([10, 18, 30, 50, 80].map(|level| mask(&|x, y| difference(x, y) > level)));
    masks.extend([25, 45, 80, 140].map(|level| mask(&|x, y| edges.get_pixel(x, y)[0] > level)));
    let tidied = |mask: GrayImage| {
        let [fine, coarse] = [1, 3].map(|gap| open(&close(&mask, Norm::LInf, gap), Norm::LInf, 2));
        [mask, fine, coarse]
    };
    masks.into_par_iter().flat_map(tidied).collect()
}

fn colour_at_edge(image: &RgbImage) -> Rgb<u8> {
    let is_at_edge = |x, y| x == 0 || y == 0 || x + 1 == image.width() || y + 1 == image.height();
    Rgb([0, 1, 2].map(|channel| {
        let mut values: Vec<u8> = image
            .enumerate_pixels()
            .filter(|(x, y, _)| is_at_edge(*x, *y))
            .map(|(.., pixel)| pixel[channel])
            .collect();
        values.sort_unstable();
        values[values.len() / 2]
    }))
}

fn outlines_in(mask: &GrayImage) -> Vec<Outline> {
    let picture_area = (mask.width() * mask.height()) as f32;
    let outline = |points: Vec<imageproc::point::Point<i32>>| {
        let area = contour_area(&points) as f32;
        if area < 0.7 * CARD_SHARE.start() * picture_area {
            return None;
        }
        let hull = convex_hull(points);
        let outline = enclosing_quadrilateral(hull.iter().map(|point| (point.x as f32, point.y as f32)).collect())?;
        let [top, right, bottom, left] = outline.sides();
        let diagonals = [0, 1].map(|corner| distance(outline.0[corner], outline.0[corner + 2]));
        let is_regular = [[top, bottom], [left, right], diagonals]
            .iter()
            .all(|[one, other]| one.min(*other) > 0.8 * one.max(*other));
        let own_area = area_of(&outline.0);
        let is_filled = area > 0.75 * own_area && contour_area(&hull) as f32 > 0.93 * own_area;
        let fits = CARD_SHAPE.contains(&shape(outline)) && CARD_SHARE.contains(&(own_area / picture_area));
        (is_regular && is_filled && fits).then_some(outline)
    };
    find_contours(mask)
        .into_iter()
        .filter(|contour| contour.points.len() > 100)
        .filter_map(|contour| outline(contour.points))
        .collect()
}

fn cross(origin: Point, one: Point, other: Point) -> f32 {
    (one.0 - origin.0) * (other.1 - origin.1) - (one.1 - origin.1) * (other.0 - origin.0)
}

/// It is positive if the corners go clockwise on the screen.
fn signed_area(corners: &[Point]) -> f32 {
    corners
        .windows(2)
        .map(|pair| cross(corners[0], pair[0], pair[1]))
        .sum::<f32>()
        / 2.0
}

fn area_of(corners: &[Point]) -> f32 {
    signed_area(corners).abs()
}

fn shape(outline: Outline) -> f32 {
    let (width, height) = outline.size();
    width.min(height) / width.max(height)
}

pub(crate) fn holds(outline: Outline, point: Point) -> bool {
    (0..4).all(|corner| cross(outline.0[corner], outline.0[(corner + 1) % 4], point) >= 0.0)
}

fn enlarged(outline: Outline, factor: f32) -> Outline {
    let centre = outline.centre();
    Outline(
        outline
            .0
            .map(|(x, y)| (centre.0 + factor * (x - centre.0), centre.1 + factor * (y - centre.1))),
    )
}

/// Removes the sides of a convex polygon one by one, by extending their neighbours, until four are left. So a rounded
/// corner becomes the point where its sides would meet.
fn enclosing_quadrilateral(mut corners: Vec<Point>) -> Option<Outline> {
    if signed_area(&corners) < 0.0 {
        corners.reverse();
    }
    while corners.len() > 4 {
        let count = corners.len();
        let removal = |side: usize| {
            let [before, start, end, after] = [count - 1, 0, 1, 2].map(|offset| corners[(side + offset) % count]);
            let [into, out] = [
                (start.0 - before.0, start.1 - before.1),
                (after.0 - end.0, after.1 - end.1),
            ];
            let turn = cross((0.0, 0.0), into, out);
            let along = cross((0.0, 0.0), (end.0 - start.0, end.1 - start.1), out) / turn;
            let meeting = (start.0 + along * into.0, start.1 + along * into.1);
            (turn > 0.0).then(|| (area_of(&[start, meeting, end]), side, meeting))
        };
        let (_, side, meeting) = (0..count)
            .filter_map(removal)
            .min_by(|one, other| one.0.total_cmp(&other.0))?;
        corners[side] = meeting;
        corners.remove((side + 1) % count);
    }
    let outline = Outline(corners.try_into().ok()?);
    let top_left = (0..4).min_by(|&one, &other| {
        (outline.0[one].0 + outline.0[one].1).total_cmp(&(outline.0[other].0 + outline.0[other].1))
    })?;
    Some(outline.turned(top_left))
}

fn with_votes(outlines: &[Outline]) -> Vec<Candidate> {
    let candidate = |&outline: &Outline| {
        let area = area_of(&outline.0);
        let is_near =
            |other: &&Outline| (0..4).all(|corner| distance(outline.0[corner], other.0[corner]) < 0.06 * area.sqrt());
        Candidate {
            outline,
            area,
            votes: outlines.iter().filter(is_near).count(),
        }
    };
    outlines.iter().map(candidate).collect()
}

/// The candidates of about one size that do not overlap, the better supported first.
fn apart(candidates: &[Candidate], area: f32) -> Vec<Candidate> {
    let mut fitting: Vec<Candidate> = candidates
        .iter()
        .copied()
        .filter(|own| (0.68..1.47).contains(&(own.area / area)))
        .collect();
    fitting.sort_by(|one, other| {
        (other.votes as f32 * other.area.powi(2)).total_cmp(&(one.votes as f32 * one.area.powi(2)))
    });
    let mut chosen: Vec<Candidate> = Vec::new();
    for candidate in fitting {
        let overlaps = |other: &Candidate| {
            enlarged(candidate.outline, 0.7)
                .0
                .into_iter()
                .chain([candidate.outline.centre()])
                .any(|point| holds(other.outline, point))
        };
        if !chosen.iter().any(overlaps) {
            chosen.push(candidate);
        }
    }
    chosen
}

/// The cards in one photograph are of about one size. A whole binder page, or two cards side by side, has a card's shape
/// too, and so has many a picture on a card. The size is taken whose candidates are many, large and well supported.
fn choose(candidates: &[Candidate]) -> Vec<Outline> {
    let worth = |set: &Vec<Candidate>| {
        set.iter()
            .map(|card| card.area.powf(0.7) * (card.votes.min(6) as f32).sqrt())
            .sum::<f32>()
    };
    let sets = candidates.iter().map(|candidate| apart(candidates, candidate.area));
    let best = sets.max_by(|one, other| worth(one).total_cmp(&worth(other)));
    best.unwrap_or_default().into_iter().map(|card| card.outline).collect()
}

/// Places where the rows and columns of `cards` suggest that another may lie.
pub(crate) fn gaps(cards: &[Outline], image: &RgbImage) -> Vec<Outline> {
    let are_neighbours = |one: &Outline, other: &Outline| {
        let apart = distance(one.centre(), other.centre());
        apart > 0.0 && apart < 1.25 * one.size().0.max(one.size().1)
    };
    let mut places: Vec<Outline> = Vec::new();
    for (from, to) in cards
        .iter()
        .flat_map(|from| cards.iter().map(move |to| (from, to)))
        .filter(|(from, to)| are_neighbours(from, to))
    {
        for card in cards
            .iter()
            .filter(|card| *card == to || (are_neighbours(card, from) && *card != from))
        {
            let step = (to.centre().0 - from.centre().0, to.centre().1 - from.centre().1);
            let place = Outline(card.0.map(|(x, y)| (x + step.0, y + step.1)));
            let is_in_picture = enlarged(place, 0.85)
                .0
                .into_iter()
                .all(|corner| holds(Outline::of_whole(image), corner));
            if is_in_picture && !cards.iter().chain(&places).any(|other| holds(*other, place.centre())) {
                places.push(place);
            }
        }
    }
    places
}
