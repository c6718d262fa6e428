//! The choices that the ability under way asks for: cards, X, options and sectors.

use super::{Action, Actions, Game, task::Task};
use crate::{
    horus_heresy::{
        cards::{CardSet, Player},
        script::{Offer, Pick, Step},
    },
    log::Entry,
};
use muster_card_data::language::tree::{Filter, Who, Zone};

impl<const W: usize> Game<'_, W> {
    /// The player who answers the step at which the play has stopped.
    pub(super) fn chooser(&self) -> Player {
        let play = self.play();
        play.scope.player(match play.current() {
            Some(Step::Pick(pick)) => pick.choice.chooser,
            Some(Step::Offer(offer)) => offer.chooser,
            Some(Step::PickSector { chooser, .. } | Step::NextCard { order: chooser, .. }) => *chooser,
            _ => Who::You,
        })
    }

    /// Whether the chooser has a say in the next card. If not, the rest are picked here.
    pub(super) fn needs_picking(&mut self, pick: &Pick) -> bool {
        let play = self.play();
        let wanted = self.still_wanted(pick, &play.picks, &play.scope);
        if wanted == 0 {
            return false;
        }
        let candidates = self.candidates(pick, &play.picks, &play.scope);
        if pick.choice.filter.zone == Zone::Deck {
            self.shown |= candidates.of(!self.chooser());
        }
        let one_by_one = pick.choice.up_to || pick.choice.limit.is_some();
        if candidates.has_at_least(if one_by_one { 1 } else { wanted + 1 }) {
            return true;
        }
        let picks = &mut self.play_mut().picks;
        candidates.into_iter().for_each(|card| picks.add(pick, card));
        false
    }

    pub(super) fn finish_pick(&mut self, pick: &Pick) {
        let play = self.play();
        let lacking = if pick.choice.up_to {
            pick.least().saturating_sub(play.picks.count())
        } else {
            self.still_wanted(pick, &play.picks, &play.scope)
        };
        let asked = (play.picks.count() + lacking) as u16;
        let play = self.play_mut();
        let cards = play.picks.finish();
        play.name_some_of(pick.mention, cards, asked);
        play.step += 1;
        if cards.is_empty() && pick.choice.filter.zone == Zone::Deck {
            self.end_empty_search(&pick.choice.filter);
        }
    }

    /// A deck that has been searched is shuffled. If something was found, that happens as it is taken.
    #[cold]
    pub(super) fn end_empty_search(&mut self, wanted: &Filter) {
        let scope = self.play().scope;
        for who in [Who::You, Who::Enemy] {
            if wanted.owner.is_none_or(|owner| owner == who) {
                self.shuffle(scope.player(who));
            }
        }
    }

    /// Whether each option can be taken.
    pub(super) fn open_options(&self, offer: &Offer) -> [bool; 2] {
        let play = self.play();
        let branches = offer.branches(&play.script.steps, play.step);
        let is_open = |option: usize| {
            let steps = &play.script.steps[..branches[option].end];
            !offer.is_payment[option] || self.can_complete(steps, branches[option].start, play.picks, play.scope)
        };
        [is_open(0), is_open(1)]
    }

    pub(super) fn take_option(&mut self, offer: &Offer, first: bool) {
        let play = self.play_mut();
        if first {
            play.step += 1;
            // What a payment averts happens after all if the payment falls short.
            if offer.is_payment == [true, false] {
                play.on_unpaid = Some(offer.second as u16);
            }
        } else {
            play.step = offer.second;
            play.scope.did &= !offer.options[1].is_empty();
        }
    }

    #[inline(never)]
    pub(super) fn list_choices(&self, actions: &mut Actions) {
        let play = self.play();
        let steps = &play.script.steps;
        match &steps[play.step] {
            Step::Pick(pick) => {
                let candidates = self.candidates(pick, &play.picks, &play.scope);
                let is_safe = |card| self.can_complete_with(card, steps, play.step, play.picks, play.scope);
                let safe = if pick.binds {
                    candidates.filtered(is_safe)
                } else {
                    CardSet::EMPTY
                };
                for card in if safe.is_empty() { candidates } else { safe } {
                    actions.push(Action::Choose(card));
                }
                if pick.choice.up_to && play.picks.count() >= pick.least() {
                    actions.push(Action::Pass);
                }
            }
            Step::ChooseX => {
                let with = |x: u8| play.scope.with_x(x.into());
                actions.extend(
                    (1..=6)
                        .filter(|&x| self.can_complete(steps, play.step + 1, play.picks, with(x)))
                        .map(Action::X),
                );
                // A reaction or a roll may have changed things since the ability was announced.
                if actions.is_empty() {
                    actions.push(Action::X(1));
                }
            }
            Step::PickSector { .. } => actions.extend(self.other_sectors().map(Action::Sector)),
            Step::NextCard { .. } => actions.extend((play.looping - play.gone).into_iter().map(Action::Choose)),
            _ => actions.extend([Action::Accept, Action::Pass]),
        }
    }

    pub(super) fn take_choice(&mut self, action: Action) {
        self.then([Task::Run]);
        let player = || self.chooser().seat();
        match (self.play().current(), action) {
            (Some(Step::Pick(pick)), Action::Choose(card)) => {
                self.note(|| Entry::Pick {
                    player: player(),
                    card: card.piece(),
                });
                self.play_mut().picks.add(pick, card);
                return;
            }
            (Some(Step::Pick(pick)), _) => return self.finish_pick(pick),
            (Some(Step::Offer(offer)), _) => {
                let first = action == Action::Accept;
                self.note(|| Entry::Option {
                    player: player(),
                    first,
                });
                return self.take_option(offer, first);
            }
            (Some(Step::ByHand), Action::Pass) => return self.play_mut().abandon(),
            (Some(Step::ByHand), _) => {}
            (Some(Step::NextCard { card: mention, .. }), Action::Choose(card)) => self.take_next_card(*mention, card),
            (_, Action::Sector(sector)) => {
                self.note(|| Entry::Sector {
                    player: player(),
                    sector: sector.into(),
                });
                self.play_mut().scope.sector = Some(sector);
            }
            (_, Action::X(x)) => {
                self.note(|| Entry::X { player: player(), x });
                self.play_mut().scope.x = x.into();
            }
            (step, _) => unreachable!("{action:?} was listed for {step:?}"),
        }
        self.play_mut().step += 1;
    }
}
