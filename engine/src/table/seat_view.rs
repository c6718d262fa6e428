//! What one seat is shown: the game as it stands, or first the battle actions that it has yet to see, one at a time.

use super::{Board, GameRecord, TableError, Token, replayer::Replayer};
use crate::{
    Line,
    log::{Deed, Entry, Piece, Seat, Strike},
};
use std::ops::Range;

/// What a viewer knows besides the cards that they can see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sight {
    /// The enemy's deck list is secret, and so is all that follows from it, such as the chances of their rolls.
    pub hides_lists: bool,
    /// The viewer is looking through their own deck.
    pub is_searching: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeatView {
    /// It has a prompt only if the choice is this seat's.
    pub board: Board,
    /// `None` once the game is over.
    pub to_act: Option<Seat>,
    pub winners: Vec<Seat>,
    /// If there is one, `board` is the game as it stood before this, with the cards that take part in it marked.
    pub past_action: Option<PastAction>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PastAction {
    pub lines: Vec<Line>,
    /// The step at which it was over.
    pub last_step: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Its place among the prompt's choices.
    pub choice: usize,
    pub reasons: Vec<String>,
}

impl GameRecord {
    /// The game as `seat` may see it. If they have `seen` it up to some step, it is the next action that they missed.
    pub fn seat_view(&self, seat: Seat, sight: Sight, seen: Option<usize>) -> Result<SeatView, TableError> {
        self.at(self.steps(), |now| {
            let to_act = now.position.to_act();
            let mut view = SeatView {
                board: Board::default(),
                to_act,
                winners: now.winners(),
                past_action: None,
            };
            if let Some(seen) = seen
                && let Some(steps) = now.next_action_to_show(seat, seen)
            {
                let before = seen.max(steps.start - 1);
                view.board = self.at(before, |then| Ok(then.board(Some(seat), sight)))?;
                view.board.prompt = None;
                let entries = now.entries_of_action(steps.clone());
                entries.iter().for_each(|entry| mark_cards(&mut view.board, entry));
                let mut narrator = now.narrator(Some(seat));
                now.entries[..steps.start]
                    .iter()
                    .for_each(|earlier| drop(narrator.lines_of(earlier)));
                view.past_action = Some(PastAction {
                    lines: narrator.lines_of(&entries),
                    last_step: steps.end - 1,
                });
            } else {
                view.board = now.board(Some(seat), sight);
                view.board.prompt.take_if(|prompt| prompt.player != seat);
            }
            view.board.can_undo = now.last_choice_where(|chooser| chooser == seat).is_some();
            Ok(view)
        })
    }
}

impl Replayer<'_> {
    fn winners(&self) -> Vec<Seat> {
        match self.entries.iter().flatten().next_back() {
            Some(Entry::End { winner: Some(team) }) => self.seats_of(*team),
            _ => Vec::new(),
        }
    }

    /// The steps of the first action that ends after `seen`, and that `seat` could not foresee.
    fn next_action_to_show(&self, seat: Seat, seen: usize) -> Option<Range<usize>> {
        let begins_action = |step: &usize| {
            self.entries[*step]
                .iter()
                .any(|entry| matches!(entry, Entry::Action { .. } | Entry::Battle { .. }))
        };
        let count = self.entries.len();
        let first_unseen = Some(seen.saturating_add(1)).filter(|step| *step < count)?;
        let mut start = (1..=first_unseen).rfind(begins_action).unwrap_or(first_unseen);
        loop {
            let next = (start + 1..count).find(begins_action);
            if next.is_none() && self.position.is_within_action() {
                return None;
            }
            // The steps after a flag count belong to the next battle or turn.
            let is_count = |step: &usize| {
                self.entries[*step]
                    .iter()
                    .any(|entry| matches!(entry, Entry::Count { .. }))
            };
            let end = next.unwrap_or(count);
            let end = (start..end).find(is_count).map_or(end, |last| last + 1);
            if end > first_unseen
                && self.entries[start..end]
                    .iter()
                    .flatten()
                    .any(|entry| is_news_to(seat, entry))
            {
                return Some(start..end);
            }
            start = next?;
        }
    }

    /// The entries of some steps, up to a count of flags.
    fn entries_of_action(&self, steps: Range<usize>) -> Vec<Entry> {
        let mut entries = self.entries[steps].concat();
        if let Some(count) = entries.iter().position(|entry| matches!(entry, Entry::Count { .. })) {
            entries.truncate(count + 1);
        }
        entries
    }
}

fn is_news_to(seat: Seat, entry: &Entry) -> bool {
    match *entry {
        Entry::Action { player, .. } | Entry::Play { player, .. } => player != seat,
        Entry::Block { .. } | Entry::Roll { .. } | Entry::Count { .. } => true,
        _ => false,
    }
}

/// Marks on the board the part that an entry gives to its cards.
fn mark_cards(board: &mut Board, entry: &Entry) {
    let mut mark = |card: Option<Piece>, part: &str| {
        let held = board
            .sides
            .iter_mut()
            .flat_map(|side| [&mut side.hand, &mut side.fleet]);
        let armies = board.fronts.iter_mut().flat_map(|front| &mut front.armies);
        let is_it = |token: &&mut Token| token.seen.is_some_and(|(piece, _)| Some(piece) == card);
        if let Some(token) = held.chain(armies).flatten().find(is_it) {
            part.clone_into(&mut token.part);
        }
    };
    match *entry {
        Entry::Action {
            action: Deed::Charge,
            card,
            ..
        } => mark(card, "charges"),
        Entry::Play { card, .. } => mark(card, "in use"),
        Entry::Attack {
            kind, attacker, target, ..
        } => {
            mark(
                Some(attacker),
                if kind == Strike::Shot { "shooting" } else { "assaulting" },
            );
            mark(target, "target");
        }
        Entry::Block { blocker, .. } => mark(Some(blocker), "blocking"),
        Entry::Destroy { card } => mark(Some(card), "destroyed"),
        _ => {}
    }
}
