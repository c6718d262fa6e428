//! The times when players take turns at tactics, reactions or modifiers until both pass.

use super::{
    Action, Actions, Flow, Game, Scope, Use,
    events::Event,
    state::{MAX_NESTING, MAX_RESPONSES, MAX_TACTICS, MAX_TASKS},
    task::Task,
};
use crate::horus_heresy::{
    cards::{ByPlayer, Player},
    matchup::Mechanism,
    script::Moment,
};
use muster_card_data::{
    ability::Place,
    language::tree::{Frequency, Party, Timing, Trigger},
};

/// Tasks kept free for the abilities under way, so that waiting reactions cannot crowd them out.
const TASK_RESERVE: usize = 72;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion {
    Tactics {
        played: u8,
    },
    Event(Event),
    /// The roll of the ability played last.
    Roll {
        before: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub occasion: Occasion,
    pub player: Player,
    /// The other player has just passed.
    after_pass: bool,
    /// Where this window's entries in `Game::used` begin.
    used_from: u8,
}

impl Window {
    /// A tactic in play is spent for the whole battle action, so this window sees every entry.
    pub fn tactics(first: Player) -> Self {
        Self {
            occasion: Occasion::Tactics { played: 0 },
            player: first,
            after_pass: false,
            used_from: 0,
        }
    }

    pub fn event(&self) -> Option<&Event> {
        if let Occasion::Event(event) = &self.occasion {
            Some(event)
        } else {
            None
        }
    }
}

impl<const W: usize> Game<'_, W> {
    pub(super) fn is_task_stack_nearly_full(&self) -> bool {
        self.tasks.len() >= MAX_TASKS - TASK_RESERVE
    }

    /// For each player, false if they can only pass.
    #[inline(always)]
    fn may_respond(&self, occasion: Occasion) -> ByPlayer<bool> {
        let (holders, moment) = match occasion {
            Occasion::Tactics { .. } => (self.holders(Moment::Tactic), Moment::Tactic),
            Occasion::Roll { .. } => (self.holders(Moment::Modifier), Moment::Modifier),
            Occasion::Event(Event { deed, victim, .. }) => {
                let in_play = (self.in_play() | victim.into()) & self.matchup.awaiting(deed, Place::Ability);
                (
                    in_play | self.hand & self.matchup.awaiting(deed, Place::Command),
                    Moment::Reaction,
                )
            }
        };
        let is_for_both = self.field.text.moments.contains(moment)
            || self.matchup.has(Mechanism::EitherPlayer) && !(holders & self.matchup.shared()).is_empty();
        ByPlayer([
            is_for_both || !holders.of(Player::First).is_empty(),
            is_for_both || !holders.of(Player::Second).is_empty(),
        ])
    }

    /// Opens a window if either player has something that fits the occasion.
    #[inline(always)]
    pub(super) fn offer(&mut self, occasion: Occasion, first: Player) {
        let may_respond = self.may_respond(occasion);
        if may_respond.0 != [false; 2] {
            self.open_window(occasion, first, may_respond);
        }
    }

    fn open_window(&mut self, occasion: Occasion, first: Player, may_respond: ByPlayer<bool>) {
        let window = Window {
            occasion,
            player: first,
            after_pass: false,
            used_from: self.used.len() as u8,
        };
        let has_use = |player| self.fitting_uses(Window { player, ..window }).next().is_some();
        let wanted = Player::BOTH
            .into_iter()
            .any(|player| may_respond[player] && has_use(player));
        if wanted && !self.is_task_stack_nearly_full() {
            self.tasks.push(Task::Window(window));
        } else if wanted {
            self.limits.responses += 1;
        }
    }

    #[inline(always)]
    pub(super) fn keep_open(&mut self, window: Window) -> Flow {
        match window.occasion {
            Occasion::Tactics { .. } if self.attack_is_broken() => {}
            Occasion::Tactics { played: MAX_TACTICS.. } => self.limits.tactics += 1,
            Occasion::Event(_) | Occasion::Roll { .. }
                if self.battle.responses >= MAX_RESPONSES || self.plays.len() >= MAX_NESTING =>
            {
                self.limits.responses += 1;
            }
            _ => {
                let may_respond = self.may_respond(window.occasion);
                if !self.skips_forced_passes || may_respond[window.player] {
                    return Flow::Ask;
                }
                if !window.after_pass && may_respond[!window.player] {
                    self.then([Task::Window(Window {
                        player: !window.player,
                        after_pass: true,
                        ..window
                    })]);
                    return Flow::Go;
                }
            }
        }
        self.close(window);
        Flow::Go
    }

    fn close(&mut self, window: Window) {
        if !matches!(window.occasion, Occasion::Tactics { .. }) {
            self.used.truncate(window.used_from.into());
        }
    }

    /// The abilities of the window's player that are meant for its occasion.
    #[inline(always)]
    fn fitting_uses(&self, window: Window) -> impl Iterator<Item = Use> {
        let (moment, fallen) = match window.occasion {
            Occasion::Tactics { .. } => (Moment::Tactic, None),
            Occasion::Roll { .. } => (Moment::Modifier, None),
            Occasion::Event(event) => (Moment::Reaction, self.removed_by_event(&event)),
        };
        self.uses(window.player, moment, fallen.into()).filter(move |used| {
            let script = self.matchup.script(used.script);
            let fits = match (&window.occasion, &script.ability.timing) {
                (Occasion::Event(event), Timing::Reaction { trigger, .. }) => {
                    let is_able = fallen.is_none() || used.card != fallen || is_about_itself(trigger, event);
                    is_able && self.is_awaited(trigger, event, window.player, used.card)
                }
                (Occasion::Roll { before }, Timing::Modifier(filter)) => {
                    filter.before == *before && self.play().roll.fits(filter, &Scope::new(window.player, None))
                }
                _ => true,
            };
            // Outside the battle step nothing optional is played.
            fits && (self.battle.fighting || !script.is_optional)
                && (!self.matchup.has(Mechanism::Restrictions) || self.is_allowed(window.player, *used))
        })
    }

    pub(super) fn list_responses(&self, window: Window, actions: &mut Actions) {
        let is_spent = |used| self.used[window.used_from.into()..].contains(&(window.player, used));
        if let Occasion::Tactics { .. } = window.occasion {
            self.list_plays(window.player, Moment::Tactic, |used| !is_spent(used), actions);
            if self.matchup.has(Mechanism::Taxes) {
                self.keep_permitted(window.player, actions);
            }
            return actions.push(Action::Pass);
        }
        self.list_reactions(window, is_spent, actions);
    }

    #[inline(never)]
    fn list_reactions(&self, window: Window, is_spent: impl Fn(Use) -> bool, actions: &mut Actions) {
        let mut may_pass = true;
        self.fitting_uses(window).for_each(|used| {
            if !is_spent(used) && self.is_playable(window.player, used, window.event()) {
                may_pass &= self.matchup.script(used.script).is_optional;
                actions.push(Action::Play(used));
            }
        });
        if may_pass {
            actions.push(Action::Pass);
        }
    }

    pub(super) fn respond(&mut self, window: Window, action: Action) {
        let mut next = Window {
            player: !window.player,
            after_pass: action == Action::Pass,
            ..window
        };
        let Action::Play(used) = action else {
            return if window.after_pass {
                self.close(window)
            } else {
                self.then([Task::Window(next)])
            };
        };
        match &mut next.occasion {
            Occasion::Tactics { played } => *played += 1,
            _ => self.battle.responses += 1,
        }
        let script = self.matchup.script(used.script);
        let is_limited = script.place == Place::Ability && script.ability.frequency != Frequency::Unlimited;
        if is_limited && self.used.try_push((window.player, used)).is_err() {
            self.limits.tactics += 1;
            return self.close(window);
        }
        self.then([Task::Window(next)]);
        let is_taxable = self.matchup.has(Mechanism::Taxes) && script.moment == Moment::Tactic;
        if !(is_taxable && self.pays_first(window.player, action)) {
            self.start_play(window.player, used, window.event());
        }
    }
}

/// Whether the trigger is about something that happens to its own card.
fn is_about_itself(trigger: &Trigger, event: &Event) -> bool {
    trigger.victim == Some(Party::This) || event.doer == event.victim && trigger.doer == Some(Party::This)
}
