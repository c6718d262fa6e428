//! Tests and other rolls, from before the card is turned over until the last modifier has been played.

use super::{
    Game, Scope, Use, clamp_amount, events::Event, outstanding::StatRoll, play::Purpose, task::Task, windows::Occasion,
};
use crate::{
    horus_heresy::{
        cards::{CardRef, Player},
        matchup::Mechanism,
        script::{Moment, Roll, Step},
    },
    log::{Entry, Zone},
};
use muster_card_data::language::tree::{Deed, Effect, RollFilter, Stat};

/// A roll that modifiers can still change.
#[derive(Clone, Copy, Debug)]
pub struct PendingRoll {
    pub roller: Player,
    /// Until the card is turned over, this is only what has been added beforehand.
    pub value: i32,
    /// What a test must reach.
    pub needed: Option<i32>,
    pub turned_over: bool,
    /// What it will come up, with no card turned over.
    pub fixed: Option<i16>,
    /// Whether the test passes, whatever its number.
    pub settled: Option<bool>,
}

impl PendingRoll {
    pub(super) fn new(roller: Player, needed: Option<i32>) -> Self {
        Self {
            roller,
            value: 0,
            needed,
            turned_over: false,
            fixed: None,
            settled: None,
        }
    }

    /// A roll is never below 0.
    pub fn shown(&self) -> i32 {
        self.value.max(0)
    }

    pub fn passes(&self) -> bool {
        self.needed
            .is_none_or(|needed| self.settled.unwrap_or(self.shown() >= needed))
    }

    pub(super) fn fits(&self, filter: &RollFilter, scope: &Scope) -> bool {
        filter.roller.is_none_or(|who| scope.player(who) == self.roller)
            && filter.test.is_none_or(|test| test == self.needed.is_some())
            && filter
                .passing
                .is_none_or(|passing| self.needed.is_some() && passing == self.passes())
    }
}

impl<const W: usize> Game<'_, W> {
    pub(super) fn modified_roll(&self, scope: &Scope) -> Option<&PendingRoll> {
        Some(&self.plays.get(usize::from(scope.answered?))?.roll)
    }

    pub(super) fn begin_roll(&mut self, roll: &Roll) {
        let scope = &self.play().scope;
        let roller = if let Roll::Variable(who) = roll {
            scope.player(*who)
        } else {
            scope.you
        };
        let needed = if let Roll::Test(needed) = roll {
            Some(self.amount(needed, scope))
        } else {
            None
        };
        if let Some(needed) = needed {
            self.note(|| Entry::Test {
                player: roller.seat(),
                needed,
            });
        }
        self.play_mut().roll = PendingRoll::new(roller, needed);
        self.then([Task::TurnOverRoll, Task::ApplyRoll, Task::Run]);
        self.offer(Occasion::Roll { before: true }, roller);
    }

    /// Discards the top card of a deck for its die number. With no card to turn over, the roll is 0.
    pub(super) fn roll(&mut self, player: Player) -> i32 {
        let card = self.take_top(self.deck_for_rolls(player), Zone::Discard);
        self.discard |= card.into();
        let die = card.map_or(0, |card| self.matchup.face(card).stat(Stat::Die));
        self.note(|| Entry::Roll {
            player: player.seat(),
            card: card.map(CardRef::piece),
            die,
        });
        die
    }

    /// What is added to the roll of the play at `place`, without any modifier being played.
    pub(super) fn standing_bonus(&self, place: usize) -> i32 {
        let play = &self.plays[place];
        let own = match &play.script.ability.roll_bonus {
            Some(bonus) if play.roll.roller == play.player => self.amount(bonus, &play.scope),
            _ => 0,
        };
        own + self.roll_bonus(play.roll.roller, play.roll.needed.is_some())
    }

    pub(super) fn turn_over_roll(&mut self) {
        let place = self.plays.len() - 1;
        let PendingRoll {
            roller,
            fixed,
            value: added,
            ..
        } = self.plays[place].roll;
        let die = match fixed {
            Some(die) => {
                self.note(|| Entry::FixedRoll {
                    player: roller.seat(),
                    die: die.into(),
                });
                die.into()
            }
            None => self.roll(roller),
        };
        self.plays[place].roll.turned_over = true;
        self.plays[place].roll.value = die;
        self.set_roll(place, die + added + self.standing_bonus(place));
        self.offer(Occasion::Roll { before: false }, roller);
    }

    pub(super) fn set_roll(&mut self, place: usize, value: i32) {
        let roll = self.plays[place].roll;
        self.plays[place].roll.value = value;
        if roll.turned_over && roll.value != value {
            self.note(|| Entry::RollChange {
                player: roll.roller.seat(),
                change: value - roll.value,
            });
        }
    }

    /// Returns whether there was a roll to modify.
    pub(super) fn modify_roll(&mut self, effect: &Effect, amount: i32, scope: &Scope) -> bool {
        let Some(place) = scope.answered.map(usize::from) else {
            return false;
        };
        let roll = self.plays[place].roll;
        match effect {
            Effect::AddToRoll(_) => self.set_roll(place, roll.value + amount),
            Effect::SetRoll(_) if roll.turned_over => self.set_roll(place, amount),
            Effect::SetRoll(_) => self.plays[place].roll.fixed = Some(clamp_amount(amount)),
            Effect::SettleTest { passes } if roll.needed.is_some() => {
                self.note(|| Entry::Settle {
                    player: roll.roller.seat(),
                    passed: *passes,
                });
                self.plays[place].roll.settled = Some(*passes);
                if !roll.turned_over {
                    let just_enough = roll.needed.unwrap_or(0).max(0);
                    self.plays[place].roll.fixed = Some(if *passes { clamp_amount(just_enough) } else { 0 });
                }
            }
            Effect::Reroll if roll.turned_over => {
                let die = self.roll(roll.roller);
                self.plays[place].roll = PendingRoll {
                    value: die,
                    settled: None,
                    ..roll
                };
                self.set_roll(place, die + self.standing_bonus(place));
            }
            _ => return false,
        }
        true
    }

    pub(super) fn apply_roll(&mut self) {
        if self.matchup.has(Mechanism::Outstanding)
            && let Some(waiting) = self.first_awaiting_roll()
        {
            self.then([Task::ApplyRoll]);
            return self.resume(waiting);
        }
        let play = self.play_mut();
        let roll = play.roll;
        let value = clamp_amount(roll.shown());
        if matches!(play.current(), Some(Step::Roll(Roll::D6))) {
            play.scope.d6 = value;
        }
        play.scope = play.scope.after_roll(roll.roller, value);
        play.step += 1;
        let player = roll.roller.seat();
        self.note(|| Entry::Result {
            player,
            value: value.into(),
            needed: roll.needed,
            passed: roll.passes(),
        });

        let event = |deed| Event {
            number: value,
            ..Event::of_player(deed, roll.roller)
        };
        if !roll.passes() {
            self.fail_test();
            self.announce(event(Deed::FailTest));
        } else if roll.needed.is_some() {
            self.announce(event(Deed::PassTest));
        }
        self.announce(event(Deed::Roll));
    }

    fn fail_test(&mut self) {
        let play = self.play_mut();
        play.abandon();
        if let Some(step) = play.script.on_failure {
            play.step = step;
            play.picks.release();
        }
        if play.script.moment == Moment::SpecialAssault {
            let unit = play.used.card;
            self.lock(unit.into());
        }
    }

    /// Whether a stat is printed as a d6, is yet to be rolled in this battle action, and can be.
    pub(super) fn can_roll_stat(&self, card: CardRef, stat: Stat) -> bool {
        self.awaits_roll(card, stat)
            && self.is_in_play(card)
            && !self.plays.is_full()
            && !self.outstanding.stat_rolls.is_full()
    }

    pub(super) fn roll_stat(&mut self, card: CardRef, stat: Stat) {
        self.note(|| Entry::StatRoll {
            card: card.piece(),
            stat: stat.field().to_owned(),
        });
        let used = Use {
            card: Some(card),
            script: self.matchup.stat_roll,
        };
        self.start_part(used, Purpose::StatRoll(stat), Scope::new(card.owner(), Some(card)));
    }

    pub(super) fn keep_stat_roll(&mut self, card: CardRef, stat: Stat, rolled: i16) {
        let value = clamp_amount((i32::from(rolled) + self.matchup.face(card).roll(stat).unwrap_or(0)).max(0));
        if self
            .outstanding
            .stat_rolls
            .try_push(StatRoll { card, stat, value })
            .is_err()
        {
            self.limits.bonuses += 1;
        }
    }

    /// If one of these stats must be rolled before `task`, schedules the roll and then the task, and returns true.
    #[inline(never)]
    pub(super) fn rolls_first(&mut self, needed: impl IntoIterator<Item = (CardRef, Stat)>, task: Task) -> bool {
        let Some((card, stat)) = needed.into_iter().find(|&(card, stat)| self.can_roll_stat(card, stat)) else {
            return false;
        };
        self.then([task]);
        self.roll_stat(card, stat);
        true
    }
}
