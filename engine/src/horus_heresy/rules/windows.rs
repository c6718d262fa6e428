//! The times when players take turns at tactics, reactions or modifiers until both pass.

use super::{
    Action, Actions, Flow, Game, Scope, Use,
    state::{MAX_RESPONSES, MAX_TACTICS, MAX_TASKS},
    task::Task,
};
use crate::horus_heresy::{
    cards::{ByPlayer, CardRef, Player},
    script::Moment,
};
use muster_card_data::ability::{
    Place,
    tree::{Deed, Party, RollFilter, Timing, Trigger},
};

/// Tasks kept free for the abilities under way, so that waiting reactions cannot crowd them out.
const TASK_RESERVE: usize = 40;

/// Something that has happened, and may be reacted to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub deed: Deed,
    pub by: Player,
    pub doer: Option<CardRef>,
    pub victim: Option<CardRef>,
}

impl Event {
    pub fn of_one(deed: Deed, by: Player, card: CardRef) -> Self {
        Self { deed, by, doer: Some(card), victim: Some(card) }
    }

    pub fn of_player(deed: Deed, by: Player) -> Self {
        Self { deed, by, doer: None, victim: None }
    }
}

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
        Self { occasion: Occasion::Tactics { played: 0 }, player: first, after_pass: false, used_from: 0 }
    }

    /// The card that a reaction calls "that".
    pub fn cause(&self, timing: &Timing) -> Option<CardRef> {
        match (self.occasion, timing) {
            (Occasion::Event(event), Timing::Reaction { trigger, .. }) if trigger.that_is_doer => event.doer,
            (Occasion::Event(event), _) => event.victim,
            _ => None,
        }
    }
}

impl<const W: usize> Game<'_, W> {
    /// Lets players react to `event` before anything already scheduled.
    pub(super) fn announce(&mut self, event: Event) {
        self.offer(Occasion::Event(event), event.by);
    }

    /// For each player, false if they can only pass.
    #[inline(always)]
    fn may_respond(&self, occasion: Occasion) -> ByPlayer<bool> {
        let (holders, moment) = match occasion {
            Occasion::Tactics { .. } => (self.holders(Moment::Tactic), Moment::Tactic),
            Occasion::Roll { .. } => (self.holders(Moment::Modifier), Moment::Modifier),
            Occasion::Event(Event { deed, victim, .. }) => {
                let in_play = (self.in_play() | victim.into()) & self.matchup.awaiting(deed, Place::Ability);
                (in_play | self.hand & self.matchup.awaiting(deed, Place::Command), Moment::Reaction)
            }
        };
        let at_sector = self.field.text.moments.contains(moment);
        ByPlayer([
            at_sector || !holders.of(Player::First).is_empty(),
            at_sector || !holders.of(Player::Second).is_empty(),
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
        let window = Window { occasion, player: first, after_pass: false, used_from: self.used.len() as u8 };
        let wants = |player| may_respond[player] && self.fitting_uses(Window { player, ..window }).next().is_some();
        let wanted = wants(Player::First) || wants(Player::Second);
        if wanted && self.tasks.len() < MAX_TASKS - TASK_RESERVE {
            self.tasks.push(Task::Window(window));
        } else if wanted {
            self.limits.responses += 1;
        }
    }

    pub(super) fn keep_open(&mut self, window: Window) -> Flow {
        let may_respond = self.may_respond(window.occasion);
        match window.occasion {
            Occasion::Tactics { .. } if self.attack_is_broken() => {}
            Occasion::Tactics { played: MAX_TACTICS.. } => self.limits.tactics += 1,
            Occasion::Event(_) | Occasion::Roll { .. }
                if self.battle.responses >= MAX_RESPONSES || self.plays.is_full() =>
            {
                self.limits.responses += 1;
            }
            _ if self.hurried && !may_respond[window.player] => {
                if !window.after_pass && may_respond[!window.player] {
                    self.then([Task::Window(Window { player: !window.player, after_pass: true, ..window })]);
                    return Flow::Go;
                }
            }
            _ => return Flow::Ask,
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
            Occasion::Event(event) => (
                Moment::Reaction,
                event.victim.filter(|&card| event.deed == Deed::Destroy && self.discard.contains(card)),
            ),
        };
        self.uses(window.player, moment, fallen.into()).filter(move |used| {
            let script = self.matchup.script(used.script);
            let fits = match (window.occasion, &script.ability.timing) {
                (Occasion::Event(event), Timing::Reaction { trigger, .. }) => {
                    // A destroyed card may still react, but only to "this unit is destroyed".
                    let able = fallen.is_none() || used.card != fallen || trigger.victim == Some(Party::This);
                    able && self.is_awaited(trigger, event, window.player, used.card)
                }
                (Occasion::Roll { before }, Timing::Modifier(filter)) => {
                    filter.before == before && self.is_modifiable(filter, window.player)
                }
                _ => true,
            };
            // Outside the battle step nothing optional is played.
            let compulsory = matches!(script.ability.timing, Timing::Reaction { optional: false, .. });
            fits && (self.battle.fighting || compulsory)
        })
    }

    fn is_awaited(&self, trigger: &Trigger, event: Event, you: Player, this: Option<CardRef>) -> bool {
        let scope = Scope::new(you, this);
        let plays_part = |party: &Option<Party>, card: Option<CardRef>| match party {
            None => true,
            Some(Party::This) => card == this,
            Some(Party::Any(filter)) => card.is_some_and(|card| self.fits(filter, card, &scope)),
        };
        trigger.deeds.contains(event.deed)
            && trigger.by.is_none_or(|who| scope.player(who) == event.by)
            && plays_part(&trigger.doer, event.doer)
            && plays_part(&trigger.victim, event.victim)
    }

    fn is_modifiable(&self, filter: &RollFilter, you: Player) -> bool {
        self.plays.last().is_some_and(|play| {
            filter.roller.is_none_or(|who| Scope::new(you, None).player(who) == play.you)
                && filter.test.is_none_or(|test| test == play.roll.needed.is_some())
                && filter.passing.is_none_or(|passing| passing == play.roll.passes())
        })
    }

    pub(super) fn list_responses(&self, window: Window, actions: &mut Actions) {
        let is_spent = |used| self.used[window.used_from.into()..].contains(&(window.player, used));
        if let Occasion::Tactics { .. } = window.occasion {
            self.list_plays(window.player, Moment::Tactic, |used| !is_spent(used), actions);
            return actions.push(Action::Pass);
        }
        self.list_reactions(window, is_spent, actions);
    }

    #[inline(never)]
    fn list_reactions(&self, window: Window, is_spent: impl Fn(Use) -> bool, actions: &mut Actions) {
        let mut may_pass = true;
        self.fitting_uses(window).for_each(|used| {
            let timing = &self.matchup.script(used.script).ability.timing;
            if !is_spent(used) && self.is_playable(window.player, used, window.cause(timing)) {
                may_pass &= !matches!(timing, Timing::Reaction { optional: false, .. });
                actions.push(Action::Play(used));
            }
        });
        if may_pass {
            actions.push(Action::Pass);
        }
    }

    pub(super) fn respond(&mut self, window: Window, action: Action) {
        let mut next = Window { player: !window.player, after_pass: action == Action::Pass, ..window };
        let Action::Play(used) = action else {
            return if window.after_pass { self.close(window) } else { self.then([Task::Window(next)]) };
        };
        match &mut next.occasion {
            Occasion::Tactics { played } => *played += 1,
            _ => self.battle.responses += 1,
        }
        let script = self.matchup.script(used.script);
        if script.place == Place::Ability && !script.ability.unlimited {
            self.used.push((window.player, used));
        }
        self.then([Task::Window(next)]);
        self.start_play(window.player, used, window.cause(&script.ability.timing));
    }
}
