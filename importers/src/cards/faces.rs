//! Adds the other faces of a card, such as its back, to the card's row as extra cells.

use super::headers::compact_key;
use muster_card_data::Cells;

const ALSO_CALLED: &str = "Also Called";

/// The face's name goes under `Also Called`, and its `Text` under `Back Text`. What the front says too is left out.
pub(super) fn add(card: &mut Cells, face: Cells) {
    for (header, cell) in face {
        if !has_room(card) {
            return;
        }
        if cell.is_empty() || card.iter().any(|(own, value)| *own == header && *value == cell) {
            continue;
        }
        if compact_key(&header) == "name" {
            append(card, ALSO_CALLED.to_owned(), cell, "; ");
        } else {
            append(card, format!("Back {header}"), cell, "\n");
        }
    }
}

/// Fills a card's row from its front face, for formats in which the row itself has only what the faces share.
pub(super) fn add_front(card: &mut Cells, face: Cells) {
    for (header, cell) in face {
        if !has_room(card) {
            return;
        }
        match card.iter_mut().find(|(own, _)| *own == header) {
            Some((_, own)) if header == "name" && *own != cell => append(card, ALSO_CALLED.to_owned(), cell, "; "),
            Some(_) => {}
            None => card.push((header, cell)),
        }
    }
}

/// Adds to the cell under `header`, or starts one.
pub(super) fn append(card: &mut Cells, header: String, cell: String, separator: &str) {
    match card.iter_mut().find(|(own, _)| *own == header) {
        Some((_, own)) if own.is_empty() => *own = cell,
        Some((_, own)) => own.extend([separator, &cell]),
        None => card.push((header, cell)),
    }
}

/// Returns whether the row may grow. Each new cell is compared with all the others, so a row stops growing once it is
/// too wide for any table.
pub(super) fn has_room(card: &Cells) -> bool {
    card.len() <= crate::limits::MAX_COLUMNS
}
