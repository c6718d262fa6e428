//! What one player can work out about abilities: what their words refer to, and what they would do.

use super::View;
use crate::horus_heresy::{
    cards::{CardRef, CardSet, Player},
    matchup::{CommandMix, Face, Mechanism, Text},
    rules::{Scope, Use, rolls::PendingRoll, task::Task, windows::Occasion},
    script::{Moment, Script, Step},
};
use enumset::EnumSet;
use muster_card_data::{
    ability::Place,
    language::tree::{Amount, Change, Condition, Effect, Filter, Grant, Referent, Rule, Static, Zone},
};

impl<'m, const W: usize> View<'_, 'm, W> {
    pub fn script(&self, used: Use) -> &'m Script {
        self.game.matchup.script(used.script)
    }

    /// Whether any ability in the game asks who is the attacker.
    pub fn do_roles_matter(&self) -> bool {
        self.game.matchup.has(Mechanism::Roles)
    }

    /// Every card of my deck list, wherever it is.
    pub fn my_list(&self) -> CardSet<W> {
        self.game.matchup.of_kinds(EnumSet::all()).of(self.me)
    }

    pub fn my_command_mix(&self) -> CommandMix {
        self.game.matchup.command_mixes[self.me]
    }

    pub fn my_faces(&self) -> impl Iterator<Item = &'m Face> + use<'m, W> {
        let matchup = self.game.matchup;
        matchup.cards_of(self.me).map(|card| matchup.face(card))
    }

    /// How many cards of my deck list could fit a filter of a sector's ability.
    pub fn listed_that_might_fit(&self, filter: &Filter) -> usize {
        self.game.matchup.might_fit_as_printed(filter).of(self.me).len()
    }

    pub fn scripts_in(&self, text: &'m Text) -> impl Iterator<Item = &'m Script> + use<'m, W> {
        self.game.matchup.scripts(text)
    }

    pub fn statics_in(&self, text: &Text) -> impl Iterator<Item = &'m Static> + use<'m, W> {
        self.game
            .matchup
            .statics(text)
            .iter()
            .map(|indexed_static| &indexed_static.ability)
    }

    /// The roll that a modifier is, or would be, played on.
    pub fn pending_roll(&self) -> Option<PendingRoll> {
        let play = self.game.plays.last()?;
        match self.game.tasks.last() {
            Some(Task::Window(window)) if matches!(window.occasion, Occasion::Roll { .. }) => Some(play.roll),
            _ if play.script.moment == Moment::Reaction => None,
            _ => self.game.modified_roll(&play.scope).copied(),
        }
    }

    /// What standing rules add to a player's tests.
    pub fn test_bonus(&self, roller: Player) -> i32 {
        self.game.roll_bonus(roller, true)
    }

    /// My abilities for a moment, whether or not they can be played just now.
    pub fn uses(&self, moment: Moment) -> impl Iterator<Item = Use> + use<'m, W> {
        self.game.uses(self.me, moment, CardSet::EMPTY)
    }

    /// Whether the card has the ability just now, and nothing forbids it.
    pub fn is_allowed(&self, used: Use) -> bool {
        self.script(used).needs.is_some() || self.game.is_allowed(self.me, used)
    }

    pub fn is_playable(&self, used: Use) -> bool {
        self.game.is_playable(self.me, used, None)
    }

    /// What an ability's words would refer to if I played it now.
    pub fn scope_of(&self, used: Use) -> Scope {
        let event = match self.game.tasks.last() {
            Some(Task::Window(window)) => window.event(),
            _ => None,
        };
        Scope {
            viewer: Some(self.me),
            ..self.game.scope_of(self.me, used, event)
        }
    }

    /// What the words of the ability under way refer to.
    pub fn scope(&self) -> Scope {
        Scope {
            viewer: Some(self.me),
            ..self.game.play().scope
        }
    }

    /// The cards taken so far in the choice under way.
    pub fn picked(&self) -> CardSet<W> {
        self.game.play().picks.so_far() - self.hidden()
    }

    /// The cards that will go to the sector being chosen.
    pub fn cards_to_move(&self) -> CardSet<W> {
        let play = self.game.play();
        let moved = play.script.steps[play.step..].iter().find_map(|step| match step {
            Step::Do(act) if matches!(act.effect, Effect::Change(_, Change::Move { .. })) => act.effect.target(),
            _ => None,
        });
        moved.map_or(CardSet::EMPTY, |target| {
            self.game.cards_meant(target.referent()) - self.hidden()
        })
    }

    /// The player whose ability a reaction would cancel.
    pub fn announcer(&self, scope: &Scope) -> Option<Player> {
        Some(self.game.plays.get(usize::from(scope.answered?))?.player)
    }

    pub fn is_imposed(&self, rule: &Rule, by: Player) -> bool {
        self.game.is_imposed(rule, by)
    }

    pub fn script_to_copy(&self, card: CardRef, place: Place, moment: Moment) -> Option<&'m Script> {
        Some(self.game.matchup.script(self.game.script_to_copy(card, place, moment)?))
    }

    /// The cards meant, of those I can see.
    pub fn referents(&self, referent: Referent, scope: &Scope) -> CardSet<W> {
        self.game.referents(referent, scope) - self.hidden()
    }

    /// The cards that fit, of those I can see or know to be in my deck.
    pub fn select(&self, filter: &Filter, scope: &Scope) -> CardSet<W> {
        let cards = self.game.select(filter, scope) - self.hidden();
        if filter.zone == Zone::Deck {
            cards.of(self.me)
        } else {
            cards
        }
    }

    /// The cards in play that would fit if they were in the right position, and had the right part in an attack.
    pub fn fitting_in_any_position(&self, filter: &Filter, scope: &Scope) -> CardSet<W> {
        self.game.fitting_in_any_position(filter, scope)
    }

    pub fn fits(&self, filter: &Filter, card: CardRef, scope: &Scope) -> bool {
        self.game.fits(filter, card, scope)
    }

    pub fn changeable(&self, cards: CardSet<W>, change: &Change) -> CardSet<W> {
        self.game.changeable(cards, change)
    }

    pub fn amount(&self, amount: &Amount, scope: &Scope) -> i32 {
        self.game.amount(amount, scope)
    }

    /// What a bonus, or the setting of a stat, would add to that stat of `card`.
    pub fn change_by(&self, grant: &Grant, card: CardRef, scope: &Scope) -> i32 {
        let amount = grant.amount().map_or(0, |amount| self.amount(amount, scope));
        self.game.change_by(grant, amount, card, scope)
    }

    pub fn holds(&self, condition: &Condition, scope: &Scope) -> bool {
        self.game.holds(condition, scope)
    }
}
