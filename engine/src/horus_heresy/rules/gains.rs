//! Finds whether a tactic, reaction or modifier would gain its player anything, by trying it in copies of the game.
//!
//! Each try is played to the end of the battle action with the enemy passing, and compared with passing at once. If the
//! enemy does play something, the player gets another chance to respond, so nothing is lost by passing now.

use super::{Action, Actions, Decision, Game, Occasion, task::Task};
use crate::{
    horus_heresy::cards::{ByPlayer, CardRef, CardSet, Player},
    log::Zone,
};
use muster_card_data::language::tree::Stat;
use std::cmp::Reverse;

/// The most positions that are tried for one question. Past that, the player is asked.
const MAX_TRIES: u32 = 3_000;

/// If more cards than this leave a discard pile, it is taken to have been reshuffled.
const MAX_CARDS_PUT_BACK: usize = 5;

/// What a play would bring that passing would not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gain {
    Destroys(CardRef),
    Saves(CardRef),
    /// It changes something else, or Muster cannot tell that it does not.
    Other,
}

/// The game when the battle action is over, or when it has come to a choice that is no response.
struct Settled<'m> {
    game: Game<'m>,
    /// Whether each player could have made a sweeping advance.
    may_sweep: ByPlayer<bool>,
}

/// The numbers of the attack under way. A play that leaves them alone cannot help another play to change its result.
type AttackNumbers = Option<[i32; 4]>;

struct Trial<'m> {
    me: Player,
    /// The height of the task stack while the window that is asked about is on top.
    window_height: usize,
    after_passing: Settled<'m>,
    tries_left: u32,
    /// The positions from which further plays have been tried.
    continued: Vec<(AttackNumbers, CardSet, usize)>,
}

impl<'m> Game<'m> {
    /// What the player who is to respond could gain by any of `plays`, alone or with further plays of their own.
    pub fn gain_from(&self, plays: &[Action]) -> Option<Gain> {
        let me = self.to_act()?;
        // Nobody knows the order of the decks, so the rolls are taken at their best and at their worst.
        [true, false].into_iter().find_map(|is_lucky| {
            let game = self.with_stacked_decks(me, is_lucky);
            let mut trial = Trial {
                me,
                window_height: game.tasks.len(),
                after_passing: Settled::by_passing(game.after(Action::Pass)),
                tries_left: MAX_TRIES,
                continued: Vec::new(),
            };
            trial.try_each(&game, plays, game.attack_numbers())
        })
    }

    fn with_stacked_decks(&self, me: Player, is_lucky: bool) -> Self {
        let mut game = self.clone();
        game.log = None;
        for player in Player::BOTH {
            let die = |number: &u8| {
                (
                    self.matchup.face(CardRef::new(player, *number)).stat(Stat::Die),
                    *number,
                )
            };
            if is_lucky == (player == me) {
                game.decks[player].sort_by_key(die);
            } else {
                game.decks[player].sort_by_key(|number| Reverse(die(number)));
            }
        }
        game
    }

    fn after(&self, action: Action) -> Self {
        let mut game = self.clone();
        game.apply_listed(action);
        game
    }

    fn legal_actions(&self) -> Vec<Action> {
        let mut actions = Actions::new();
        self.list_actions(&mut actions);
        actions.to_vec()
    }

    fn attack_numbers(&self) -> AttackNumbers {
        let attack = self.pending_attack()?;
        let defender = attack.defender?;
        let strength = attack.kind.stat();
        Some([
            self.stat(attack.attacker, strength),
            self.stat(attack.attacker, Stat::Armor),
            self.stat(defender, strength),
            self.stat(defender, Stat::Armor),
        ])
    }
}

impl<'m> Settled<'m> {
    fn by_passing(mut game: Game<'m>) -> Self {
        let mut may_sweep = ByPlayer::default();
        while let Some(player) = game.to_act() {
            let actions = game.legal_actions();
            let action = match game.view(player).decision() {
                Decision::Response if actions.contains(&Action::Pass) => Action::Pass,
                Decision::Aftermath(_) => {
                    may_sweep[player] = true;
                    Action::Pass
                }
                Decision::BattleAction | Decision::Battle | Decision::Deploy => break,
                _ if actions.len() == 1 => actions[0],
                _ => break,
            };
            game.apply_listed(action);
        }
        Self { game, may_sweep }
    }

    /// What `me` has here and lacks in `other`. Costs and other losses are left aside.
    fn gain_over(&self, other: &Self, me: Player) -> Option<Gain> {
        let (with, without) = (&self.game, &other.game);
        if let Some(card) = (without.in_play() & with.discard).of(!me).first() {
            return Some(Gain::Destroys(card));
        }
        if let Some(card) = (with.in_play() & without.discard).of(me).first() {
            return Some(Gain::Saves(card));
        }
        let arrives_in = |zone| !(with.cards_in(zone) - without.cards_in(zone)).of(me).is_empty();
        let enemy_leaves = |zone| !(without.cards_in(zone) - with.cards_in(zone)).of(!me).is_empty();
        let zones = [Zone::Left, Zone::Middle, Zone::Right, Zone::Fleet, Zone::Hand];
        let in_both = with.in_play() & without.in_play();
        let turned_for_me = ((without.locked - with.locked) | (with.charging - without.charging)).of(me);
        let turned_against_enemy = ((with.locked - without.locked) | (without.charging - with.charging)).of(!me);
        let counters = |game: &Game| {
            let battle = &game.battle;
            (
                battle.extra_actions.0,
                battle.skips.0,
                battle.extra_flags.0,
                battle.extra_requirement,
            )
        };
        // A roll takes cards off a deck, and may run it out. Neither is a gain.
        let has_other_deck = |player: Player| {
            let is_reshuffled = (without.discard - with.discard).of(player).len() > MAX_CARDS_PUT_BACK;
            !is_reshuffled && !without.decks[player].starts_with(&with.decks[player])
        };
        let changes = [
            zones.into_iter().any(|zone| arrives_in(zone) || enemy_leaves(zone)),
            !((turned_for_me | turned_against_enemy) & in_both).is_empty(),
            self.may_sweep[me] && !other.may_sweep[me],
            other.may_sweep[!me] && !self.may_sweep[!me],
            with.lasting_bonuses() != without.lasting_bonuses(),
            with.outstanding.lasting_count() != without.outstanding.lasting_count(),
            counters(with) != counters(without),
            (with.shown, with.face_down) != (without.shown, without.face_down),
            Player::BOTH.into_iter().any(has_other_deck),
        ];
        changes.contains(&true).then_some(Gain::Other)
    }
}

impl<'m> Trial<'m> {
    /// `numbers` are those of the attack before the play that `actions` begin or belong to.
    fn try_each(&mut self, game: &Game<'m>, actions: &[Action], numbers: AttackNumbers) -> Option<Gain> {
        actions.iter().find_map(|&action| {
            if self.tries_left == 0 {
                return Some(Gain::Other);
            }
            self.tries_left -= 1;
            self.finish_play(game.after(action), numbers)
        })
    }

    /// Tries every way to finish the play under way.
    fn finish_play(&mut self, mut game: Game<'m>, numbers: AttackNumbers) -> Option<Gain> {
        while game.tasks.len() > self.window_height
            && let Some(player) = game.to_act()
        {
            let actions = game.legal_actions();
            let is_own_roll = matches!(game.occasion(), Some(Occasion::Roll { .. }));
            match game.view(player).decision() {
                // What it does, or lets the player see, is beyond this comparison.
                Decision::ByHand(_) => return Some(Gain::Other),
                _ if actions.len() == 1 => game.apply_listed(actions[0]),
                Decision::Response if actions.contains(&Action::Pass) && (player != self.me || is_own_roll) => {
                    game.apply_listed(Action::Pass);
                }
                _ => return self.try_each(&game, &actions, numbers),
            }
        }
        let gain = Settled::by_passing(game.clone()).gain_over(&self.after_passing, self.me);
        gain.or_else(|| self.try_further_plays(game, numbers))
    }

    /// Two bonuses may do together what neither does alone, and so may two modifiers.
    fn try_further_plays(&mut self, mut game: Game<'m>, before: AttackNumbers) -> Option<Gain> {
        let is_at_window =
            |game: &Game| game.tasks.len() == self.window_height && matches!(game.tasks.last(), Some(Task::Window(_)));
        let numbers = game.attack_numbers();
        if numbers == before && !matches!(game.occasion(), Some(Occasion::Roll { .. })) {
            return None;
        }
        if is_at_window(&game) && game.to_act() != Some(self.me) && game.legal_actions().contains(&Action::Pass) {
            game.apply_listed(Action::Pass);
        }
        let position = (numbers, game.hand, game.used.len());
        if !is_at_window(&game) || game.to_act() != Some(self.me) || self.continued.contains(&position) {
            return None;
        }
        self.continued.push(position);
        let mut plays = game.legal_actions();
        plays.retain(|action| *action != Action::Pass);
        self.try_each(&game, &plays, numbers)
    }
}
