//! Suggests wordings that the parser understands, in place of one that it does not.
//!
//! The search tries small edits around the place where reading stopped, the cheapest first. An edit that only gets
//! the reader further is edited again.

mod edits;
mod similar_sentences;
mod usefulness;
mod words;

use super::{Reader, tree::Ability};
use crate::ability::{Misread, Place};
use similar_sentences::KnownSentences;
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

/// The most text that one search hands to the reader, in bytes.
const READING_BUDGET: usize = 40_000;
const MAX_EDITS: u8 = 3;
/// A wording is not offered if it costs this much more than the cheapest one found.
const MAX_COST_SPREAD: u32 = 12;

/// A changed text, and how far it is from what the player wrote.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Edit {
    cost: u32,
    text: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: u32,
    /// Of two that cost the same, the one proposed first is tried first.
    serial: usize,
    text: String,
    edits_made: u8,
    /// How many bytes were left unread before the last edit.
    unread_before: usize,
}

/// Up to `limit` wordings that could each replace `misread.text`, nearest first. Each is understood without a remark,
/// and no two mean the same. `known` are the texts of the player's other cards.
pub fn rewordings<'a>(
    reader: &Reader,
    misread: &Misread,
    place: Place,
    on_sector: bool,
    known: impl IntoIterator<Item = &'a str>,
    limit: usize,
) -> Vec<String> {
    let known = KnownSentences::new(known);
    let mut reader = reader.clone();
    let mut queue = Queue::default();
    let unread = misread.text.len().saturating_sub(misread.at);
    queue.add(edits::around(&misread.text, misread.at, &known), 0, 1, unread);
    queue.add(known.nearest(&misread.text, misread.at), 0, MAX_EDITS, unread);

    let mut found: Vec<String> = Vec::new();
    let mut meanings: Vec<Vec<Ability>> = Vec::new();
    let mut max_cost = u32::MAX;
    let mut bytes_read = 0;
    while let Some(Reverse(candidate)) = queue.waiting.pop() {
        bytes_read += candidate.text.len();
        if found.len() == limit || candidate.cost > max_cost || bytes_read > READING_BUDGET {
            break;
        }
        let reading = reader.read_text(&candidate.text, place, on_sector);
        if let Some(misread) = reading.misread.first() {
            let stop = candidate.text.find(&misread.text).unwrap_or_default() + misread.at;
            let unread = candidate.text.len().saturating_sub(stop);
            if candidate.edits_made < MAX_EDITS && unread < candidate.unread_before {
                let further = edits::around(&candidate.text, stop, &known);
                queue.add(further, candidate.cost, candidate.edits_made + 1, unread);
            }
            continue;
        }
        let is_new = !reading.abilities.is_empty() && !meanings.contains(&reading.abilities);
        if is_new && reading.remarks.is_empty() && usefulness::is_worth_offering(&candidate.text, &misread.text) {
            max_cost = max_cost.min(candidate.cost + MAX_COST_SPREAD);
            meanings.push(reading.abilities);
            found.push(candidate.text);
        }
    }
    found
}

#[derive(Default)]
struct Queue {
    waiting: BinaryHeap<Reverse<Candidate>>,
    proposed: HashSet<String>,
}

impl Queue {
    fn add(&mut self, mut edits: Vec<Edit>, cost_so_far: u32, edits_made: u8, unread_before: usize) {
        edits.sort_by_key(|edit| edit.cost);
        for Edit { cost, text } in edits {
            if self.proposed.insert(text.clone()) {
                let serial = self.proposed.len();
                self.waiting.push(Reverse(Candidate {
                    cost: cost_so_far + cost,
                    serial,
                    text,
                    edits_made,
                    unread_before,
                }));
            }
        }
    }
}
