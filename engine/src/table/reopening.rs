//! Opens a game that may have been saved under other rules.
//!
//! A stored choice is a place in a list of actions, and a newly understood ability or a changed rule shifts the lists.
//! The stored log says what really happened. So where the two disagree, a search first leaves out abilities that the
//! log never shows, and failing that amends a choice. It keeps whatever tells most of the log again.

use super::{
    GameRecord, TableError,
    abilities::{Understood, Unplayed},
    agreement::{Agreement, Mismatch},
    record::Prepared,
    step::Step,
};
use crate::{
    Line,
    lab::{AbilityRef, Experiment, Reading},
};
use std::sync::Arc;

/// The most sets of abilities that one search leaves out. Each has the cards read again.
const MAX_READINGS: usize = 400;
/// The most amended lists of choices that one search plays.
const MAX_AMENDMENTS: usize = 5_000;

/// A saved game, as today's rules play it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reopened {
    /// As much of the game as agrees with its log.
    pub record: GameRecord,
    /// `None` if that is all of it.
    pub divergence: Option<Divergence>,
}

/// For a game that today's rules have just played, and that so needs no check.
impl From<GameRecord> for Reopened {
    fn from(record: GameRecord) -> Self {
        Self {
            record,
            divergence: None,
        }
    }
}

/// The place where a game goes differently under today's rules than its log says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The decisions made before it.
    pub step: usize,
    /// The first line of the log that is not told again.
    pub stored: Option<Line>,
    /// What is told in its place.
    pub today: Option<Line>,
}

impl GameRecord {
    /// Checks a stored game against `log`, which is that of its last open [`Self::board`].
    pub fn reopen(&self, log: &[Line]) -> Result<Reopened, TableError> {
        let mut record = Self {
            plan: self.plan.clone().for_this_engine(),
            ..self.clone()
        };
        let mut experiment = record.read_cards()?;
        if !record.unplayed.is_empty() && record.unplayed != Unplayed::all_in(&experiment) {
            // Another grammar read these cards, so the places of their abilities are found again by their text.
            let mut abilities = Understood::all_in(&experiment);
            abilities.retain(|ability| record.unplayed.iter().any(|text| text.covers(ability)));
            record.reading.left_out = abilities.into_iter().map(|ability| ability.at).collect();
            experiment = record.read_cards()?;
        }
        if record.reading.first_tree_only {
            let mut played = Understood::all_in(&experiment);
            let unplayed = Unplayed::all_in(&experiment);
            played.retain(|ability| ability.is_played_in(log) && unplayed.iter().any(|text| text.covers(ability)));
            if !played.is_empty() {
                record.reading.kept.extend(played.into_iter().map(|ability| ability.at));
                experiment = record.read_cards()?;
            }
        }
        let agreement = Agreement::of(&record, &record.choices, &experiment, log)?;
        let mut search = Search {
            record,
            experiment,
            agreement,
            log,
            readings: 0,
            amendments: 0,
        };
        search.run();
        Ok(search.finish())
    }
}

/// The best that has been found so far.
struct Search<'l> {
    record: GameRecord,
    experiment: Experiment,
    agreement: Agreement,
    log: &'l [Line],
    /// How many of each have been tried.
    readings: usize,
    amendments: usize,
}

impl Search<'_> {
    fn run(&mut self) {
        if self.agreement.is_whole() {
            return;
        }
        let mut never_played = Understood::all_in(&self.experiment);
        never_played.retain(|ability| !ability.is_played_in(self.log));
        let never_played: Vec<AbilityRef> = never_played.into_iter().map(|ability| ability.at).collect();
        while let Some(mismatch) = &self.agreement.mismatch {
            let suspects = Suspects::of(mismatch, &never_played, &self.record.reading);
            let amended = amended(&self.record.choices, mismatch);
            let went_further =
                self.leave_out(suspects.singly()) || self.leave_out(suspects.in_pairs()) || self.amend(amended);
            if !went_further {
                return;
            }
        }
    }

    /// Leaves out the set that takes the game furthest, and says whether any took it further.
    fn leave_out(&mut self, sets: Vec<Vec<AbilityRef>>) -> bool {
        let before = self.record.reading.clone();
        for set in sets {
            if self.agreement.is_whole() || self.readings == MAX_READINGS {
                break;
            }
            self.readings += 1;
            let mut reading = before.clone();
            reading.left_out.extend(set);
            let Ok(experiment) = Experiment::with_reading(self.record.plan.clone(), &reading) else {
                continue;
            };
            let Ok(agreement) = Agreement::of(&self.record, &self.record.choices, &experiment, self.log) else {
                continue;
            };
            if agreement.goes_further_than(&self.agreement) {
                self.record.reading = reading;
                self.experiment = experiment;
                self.agreement = agreement;
            }
        }
        self.record.reading != before
    }

    /// Takes the list of choices that goes furthest, and says whether any went further.
    fn amend(&mut self, lists: Vec<Vec<Step>>) -> bool {
        let mut went_further = false;
        for choices in lists {
            if self.agreement.is_whole() || self.amendments == MAX_AMENDMENTS {
                break;
            }
            self.amendments += 1;
            let Ok(agreement) = Agreement::of(&self.record, &choices, &self.experiment, self.log) else {
                continue;
            };
            if agreement.goes_further_than(&self.agreement) {
                self.record.choices = choices;
                self.agreement = agreement;
                went_further = true;
            }
        }
        went_further
    }

    fn finish(mut self) -> Reopened {
        self.record.unplayed = Unplayed::all_in(&self.experiment);
        self.record.prepared = Prepared(Some(Arc::new(self.experiment)));
        let Some(mismatch) = self.agreement.mismatch else {
            return Reopened {
                record: self.record,
                divergence: None,
            };
        };
        self.record.choices.truncate(mismatch.confirmed);
        let stored = self.log.get(self.agreement.lines).cloned();
        let divergence = Divergence {
            step: mismatch.confirmed,
            stored,
            today: mismatch.told,
        };
        Reopened {
            record: self.record,
            divergence: Some(divergence),
        }
    }
}

/// The abilities that may have caused a mismatch.
struct Suspects {
    /// Of cards that were on offer just before it.
    offered: Vec<AbilityRef>,
    others: Vec<AbilityRef>,
}

impl Suspects {
    fn of(mismatch: &Mismatch, never_played: &[AbilityRef], reading: &Reading) -> Self {
        let was_offered = |it: &AbilityRef| mismatch.decisions.iter().any(|last| last.offered.contains(&it.card));
        let in_use = never_played.iter().filter(|it| !reading.left_out.contains(it));
        let at_hand = in_use.filter(|it| mismatch.cards_at_hand.contains(&it.card));
        let (offered, others) = at_hand.cloned().partition(was_offered);
        Self { offered, others }
    }

    fn singly(&self) -> Vec<Vec<AbilityRef>> {
        self.offered
            .iter()
            .chain(&self.others)
            .map(|ability| vec![ability.clone()])
            .collect()
    }

    /// Two that are new to one list shift it until both are left out.
    fn in_pairs(&self) -> Vec<Vec<AbilityRef>> {
        let mut pairs = Vec::new();
        for (place, one) in self.offered.iter().enumerate() {
            pairs.extend(
                self.offered[..place]
                    .iter()
                    .map(|other| vec![one.clone(), other.clone()]),
            );
        }
        pairs
    }
}

/// Every list that differs from `choices` at one of the last decisions: by another answer, by an answer to a question
/// that was not asked then, or by the lack of one to a question that is not asked now.
fn amended(choices: &[Step], mismatch: &Mismatch) -> Vec<Vec<Step>> {
    let mut lists = Vec::new();
    for decision in &mismatch.decisions {
        let (before, after) = choices.split_at(decision.step);
        for answer in 0..decision.answers as u16 {
            if let [_, rest @ ..] = after {
                lists.push([before, &[Step::Choice(answer)], rest].concat());
            }
            lists.push([before, &[Step::Choice(answer)], after].concat());
        }
        if let [_, rest @ ..] = after {
            lists.push([before, rest].concat());
        }
    }
    lists
}
