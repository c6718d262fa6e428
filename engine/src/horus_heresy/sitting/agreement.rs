//! Plays a game's choices under today's rules, and finds how far they agree with its stored log.

use super::{Host, Sitting};
use crate::{
    Line,
    horus_heresy::{
        cards::{CardRef, Player},
        log::{Narrator, Zone},
        rules::{Action, Chronicle},
    },
    lab::Experiment,
};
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
    pub fn of(sitting: &Sitting, choices: &[u16], experiment: &Experiment, log: &[Line]) -> Self {
        let chronicle = Chronicle::default();
        let mut host = Host::new(experiment, sitting.number, &chronicle);
        let mut narrator = Narrator::new(None);
        narrator.hear(&experiment.run_entry(sitting.people));
        let mut lines = 0;
        let mut confirmed = 0;
        let mut offers = Vec::new();
        let told = loop {
            let step = host.choices.len();
            host.entries[step].iter().for_each(|entry| narrator.hear(entry));
            let told = narrator.take();
            let agreeing = told.iter().zip(&log[lines..]).take_while(|(told, stored)| told == stored).count();
            lines += agreeing;
            if agreeing > 0 {
                confirmed = if agreeing == told.len() { step } else { step.saturating_sub(1) };
            }
            if agreeing < told.len() {
                break told.into_iter().nth(agreeing);
            }
            offers.push(host.actions());
            let Some(&choice) = choices.get(step) else {
                let awaits_no_agent = host.game.to_act().is_none_or(|player| sitting.people[player as usize]);
                if lines == log.len() && awaits_no_agent {
                    return Self { lines, mismatch: None };
                }
                break None;
            };
            if host.choose(choice.into()).is_err() {
                break None;
            }
        };
        let last_offers = offers.iter().enumerate().rev().take(LOOK_BACK);
        let decisions: Vec<Decision> = last_offers.map(|(step, actions)| Decision::of(&host, step, actions)).collect();
        let mut cards_at_hand = cards_at_hand(&host);
        cards_at_hand.extend(decisions.iter().flat_map(|decision| decision.offered.clone()));
        Self { lines, mismatch: Some(Mismatch { confirmed, told, decisions, cards_at_hand }) }
    }

    pub fn is_whole(&self) -> bool {
        self.mismatch.is_none()
    }

    pub fn goes_further_than(&self, other: &Self) -> bool {
        (self.lines, self.is_whole()) > (other.lines, other.is_whole())
    }
}

impl Decision {
    fn of(host: &Host, step: usize, actions: &[Action]) -> Self {
        let played = actions.iter().filter_map(|action| match action {
            Action::Play(used) => used.card,
            _ => None,
        });
        Self { step, answers: actions.len(), offered: played.map(|card| id_of(host, card)).collect() }
    }
}

fn id_of(host: &Host, card: CardRef) -> CardId {
    host.card(card).id.clone()
}

fn cards_at_hand(host: &Host) -> Vec<CardId> {
    let planet = host.game.view(Player::First).planet();
    let mut cards: Vec<CardId> = planet.sectors.iter().map(|sector| sector.card.clone()).collect();
    for zone in [Zone::Left, Zone::Middle, Zone::Right, Zone::Fleet, Zone::Hand, Zone::Table, Zone::Discard] {
        cards.extend(host.game.cards_in(zone).into_iter().map(|card| id_of(host, card)));
    }
    cards
}
