//! Implements the engine's [`Rules`] for Horus Heresy.

use super::{
    Matchup,
    cards::{NARROW, Player, WIDE},
    rules::{Action, Actions, Game, Outcome, View},
};
use crate::{
    Agent,
    log::{EventLog, Seat},
    rules::{self, Agents, Ending, Played, Rules, Team},
    run::{Chance, Random},
};

/// `W` is the number of machine words in a set of cards. [`NARROW`] sets are faster, but they hold decks of only 64 cards
/// and write no log.
pub struct HorusHeresy<const W: usize = WIDE>;

impl<const W: usize> Rules for HorusHeresy<W> {
    type Pairing = Matchup;
    type State<'p> = Game<'p, W>;
    type View<'s> = View<'s, 's, W>;
    type Action = Action;
    type Actions = Actions;

    #[inline(always)]
    fn teams(_: &Matchup) -> &[Team] {
        &[0, 1]
    }

    #[inline(always)]
    fn new_game<'p>(matchup: &'p Matchup, chance: &mut Chance, log: Option<&'p EventLog>) -> Game<'p, W> {
        Game::unstarted(matchup, chance, log)
    }

    #[inline(always)]
    fn start(game: &mut Game<W>, chance: &mut Chance) {
        game.start(chance);
    }

    #[inline(always)]
    fn ending(game: &Game<W>) -> Option<Ending> {
        let winner = match game.outcome()? {
            Outcome::Won(winner) => Some(winner.seat()),
            Outcome::Draw => None,
        };
        Some(Ending {
            winner,
            turn: game.turn(),
            defended: game.attacker() != Player::First,
            limits: game.limits(),
        })
    }

    #[inline(always)]
    fn to_act(game: &Game<W>) -> Seat {
        game.to_act().unwrap_or(Player::First).seat()
    }

    #[inline(always)]
    fn list_actions(game: &Game<W>, actions: &mut Actions) {
        game.list_actions(actions);
    }

    #[inline(always)]
    fn apply(game: &mut Game<W>, action: Action) {
        game.apply_listed(action);
    }

    #[inline(always)]
    fn view<'s>(game: &'s Game<W>, seat: Seat) -> View<'s, 's, W> {
        game.view(Player::of_seat(seat))
    }

    #[inline(always)]
    fn choose(agent: Agent, view: View<W>, legal: &[Action], random: &mut Random) -> usize {
        agent.choose(view, legal, random)
    }
}

/// Observes a game of either width before each step, and once more when it is over.
pub trait Watcher {
    fn observe<const W: usize>(&mut self, _game: &mut Game<W>) {}
}

impl Watcher for () {}

/// Plays one game with the narrowest sets that hold its decks.
pub fn play(matchup: &Matchup, agents: Agents, chance: Chance, watcher: &mut impl Watcher) -> Played {
    if matchup.is_narrow() {
        play_in::<NARROW>(matchup, agents, chance, watcher)
    } else {
        play_in::<WIDE>(matchup, agents, chance, watcher)
    }
}

fn play_in<const W: usize>(matchup: &Matchup, agents: Agents, chance: Chance, watcher: &mut impl Watcher) -> Played {
    rules::play::<HorusHeresy<W>>(matchup, agents, chance, None, |game| watcher.observe(game))
}
