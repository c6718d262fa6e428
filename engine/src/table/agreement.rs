//! Plays a game's choices under today's rules, and finds how far they agree with its stored log.

use super::{GameRecord, replayer::Replayer, step::Step};
use crate::{Line, Unplayable, lab::Experiment, log::EventLog};
use muster_card_data::CardId;

/// A wrong choice may not show in the log at once. Its cause is looked for among so many decisions before it shows.
const LOOK_BACK: usize = 10;

pub(super) struct Agreement {
    /// How many lines of the log were told again.
    pub lines: usize,
    /// `None` if the whole log was told again, and the game stands where it could have been saved.
    pub mismatch: Option<Mismatch>,
}

pub(super) struct Mismatch {
    /// How many choices the log bears out.
    pub confirmed: usize,
    /// What was told in place of the log's next line.
    pub told: Option<Line>,
    /// The last decisions, the latest first.
    pub decisions: Vec<Decision>,
    /// The sectors, the cards outside the decks, and those offered in `decisions`.
    pub cards_at_hand: Vec<CardId>,
}

pub(super) struct Decision {
    pub step: usize,
    pub answers: usize,
    /// The cards whose abilities were among the answers.
    pub offered: Vec<CardId>,
}

impl Agreement {
    pub fn of(
        record: &GameRecord,
        choices: &[Step],
        experiment: &Experiment,
        log: &[Line],
    ) -> Result<Self, Unplayable> {
        let event_log = EventLog::default();
        let mut replayer = Replayer::new(experiment, record.number, &record.people, &event_log)?;
        let mut narrator = replayer.narrator(None);
        let mut lines = 0;
        let mut confirmed = 0;
        let mut decisions = Vec::new();
        let told = loop {
            let step = replayer.choices.len();
            let told = narrator.lines_of(&replayer.entries[step]);
            let agreeing = told
                .iter()
                .zip(&log[lines..])
                .take_while(|(told, stored)| told == stored)
                .count();
            lines += agreeing;
            if agreeing > 0 {
                confirmed = if agreeing == told.len() {
                    step
                } else {
                    step.saturating_sub(1)
                };
            }
            if agreeing < told.len() {
                break told.into_iter().nth(agreeing);
            }
            let position = &replayer.position;
            decisions.push(Decision {
                step,
                answers: position.action_count(),
                offered: position.offered_cards(),
            });
            let Some(choice) = choices.get(step) else {
                if lines == log.len() && !replayer.awaits_an_agent() {
                    return Ok(Self { lines, mismatch: None });
                }
                break None;
            };
            if replayer.take(choice.clone()).is_err() {
                break None;
            }
        };
        decisions.reverse();
        decisions.truncate(LOOK_BACK);
        let mut cards_at_hand = replayer.position.cards_at_hand();
        cards_at_hand.extend(decisions.iter().flat_map(|decision| decision.offered.clone()));
        Ok(Self {
            lines,
            mismatch: Some(Mismatch {
                confirmed,
                told,
                decisions,
                cards_at_hand,
            }),
        })
    }

    pub fn is_whole(&self) -> bool {
        self.mismatch.is_none()
    }

    pub fn goes_further_than(&self, other: &Self) -> bool {
        (self.lines, self.is_whole()) > (other.lines, other.is_whole())
    }
}
