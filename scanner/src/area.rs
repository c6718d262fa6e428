//! A rectangle on a card.

use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};
use serde::{Deserialize, Serialize};

/// Its edges are fractions of the card's width and height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    pub fn around((x, y): (f32, f32), width: f32, height: f32) -> Self {
        Self {
            left: x - width / 2.0,
            top: y - height / 2.0,
            right: x + width / 2.0,
            bottom: y + height / 2.0,
        }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> (f32, f32) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    pub(crate) fn contains(self, (x, y): (f32, f32)) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Adds a margin at each edge.
    pub(crate) fn padded(self, x: f32, y: f32) -> Self {
        Self::around(self.centre(), self.width() + 2.0 * x, self.height() + 2.0 * y)
    }
}

/// Each connected shape of a mask, with its number of pixels.
pub(crate) fn shapes_in(mask: &GrayImage) -> Vec<(Area, usize)> {
    let (width, height) = (mask.width() as f32, mask.height() as f32);
    let mut shapes: Vec<Option<(Area, usize)>> = Vec::new();
    for (x, y, Luma([label])) in connected_components(mask, Connectivity::Eight, Luma([0])).enumerate_pixels() {
        let Some(index) = (*label as usize).checked_sub(1) else {
            continue;
        };
        shapes.resize(shapes.len().max(index + 1), None);
        let pixel = Area::around(
            ((x as f32 + 0.5) / width, (y as f32 + 0.5) / height),
            1.0 / width,
            1.0 / height,
        );
        let (area, count) = shapes[index].get_or_insert((pixel, 0));
        (*area, *count) = (area.union(pixel), *count + 1);
    }
    shapes.into_iter().flatten().collect()
}
