//! A toy game for three players, which gets simulations, a log, undo and replay only by being in the registry.
//!
//! Each player races along a track that has a space for each card of their deck. In turn, they either walk one space,
//! or dash: a coin toss moves them three spaces or none. The first to finish wins.

use crate::{
    Agent, Features, Level, Unplayable,
    lab::{Opponent, Reading, Seating, Studies, StudyKind},
    log::{Entry, EventLog, Seat},
    rules::{Ending, Rules, Team},
    run::{Chance, Random},
    table::{Board, Choice, Prompt, TableRules, Viewpoint},
};
use muster_card_data::{Deck, DeckEntry, Game, GameId, Pool};
use rand::RngExt;

pub const ID: &str = "race";
pub const FEATURES: Features = Features {
    studies: &[StudyKind::Sim, StudyKind::Gauntlet],
    agents: &[Agent::Heuristic, Agent::Random],
    has_table: true,
    ..Features::NONE
};

pub struct Race;

pub struct State<'p> {
    spaces_left: [u32; 3],
    moves: u8,
    coin: Random,
    log: Option<&'p EventLog>,
}

#[derive(Clone, Copy, strum::Display)]
pub enum Action {
    #[strum(serialize = "walks")]
    Walk,
    #[strum(serialize = "dashes")]
    Dash,
}

impl Rules for Race {
    /// The length of each seat's track.
    type Pairing = [u32; 3];
    type State<'p> = State<'p>;
    type View<'s> = ();
    type Action = Action;
    type Actions = Vec<Action>;

    fn teams(_: &[u32; 3]) -> &[Team] {
        &[0, 1, 2]
    }

    fn new_game<'p>(tracks: &'p [u32; 3], chance: &mut Chance, log: Option<&'p EventLog>) -> State<'p> {
        State {
            spaces_left: *tracks,
            moves: 0,
            coin: chance.stream(),
            log,
        }
    }

    fn ending(state: &State) -> Option<Ending> {
        let winner = state.spaces_left.iter().position(|&left| left == 0)?;
        Some(Ending {
            winner: Some(winner as Team),
            turn: state.moves.div_ceil(3),
            ..Ending::default()
        })
    }

    fn to_act(state: &State) -> Seat {
        state.moves % 3
    }

    fn list_actions(state: &State, actions: &mut Vec<Action>) {
        *actions = if Self::ending(state).is_some() {
            Vec::new()
        } else {
            vec![Action::Walk, Action::Dash]
        };
    }

    fn apply(state: &mut State, action: Action) {
        let seat = Self::to_act(state);
        let spaces = match action {
            Action::Walk => 1,
            Action::Dash => 3 * u32::from(state.coin.random::<bool>()),
        };
        let left = state.spaces_left[usize::from(seat)].saturating_sub(spaces);
        state.spaces_left[usize::from(seat)] = left;
        state.moves += 1;
        if let Some(log) = state.log {
            log.tell(Level::Detail, Some(seat), format!("{seat} {action}"));
            if left == 0 {
                log.push(Entry::End { winner: Some(seat) });
            }
        }
    }

    fn view(_: &State, _: Seat) {}

    /// The heuristic always walks.
    fn choose(agent: Agent, _: (), legal: &[Action], random: &mut Random) -> usize {
        if agent == Agent::Random {
            random.random_range(0..legal.len())
        } else {
            0
        }
    }
}

impl Studies for Race {
    const VERSION: u32 = 1;

    fn pair(_: &Pool, seating: &Seating, _: &Reading) -> Result<[u32; 3], Unplayable> {
        let Opponent::Deck(other) = seating.opponent else {
            return Err(Unplayable::because("a race needs rivals"));
        };
        Ok([seating.deck.size(), other.size(), other.size()])
    }
}

impl TableRules for Race {
    fn lay_out(state: &State, legal: &[Action], _: &Viewpoint) -> Board {
        let choices = legal
            .iter()
            .map(|action| Choice {
                label: action.to_string(),
                ..Choice::default()
            })
            .collect();
        let prompt = Prompt {
            player: Self::to_act(state),
            choices,
            ..Prompt::default()
        };
        Board {
            prompt: if legal.is_empty() { None } else { Some(prompt) },
            ..Board::default()
        }
    }
}

pub fn pool() -> Pool {
    Pool::new(Game::new(GameId::new(ID)).unwrap(), Vec::new())
}

pub fn deck(cards: u32) -> Deck {
    let mut deck = Deck::new(format!("Track of {cards}"), GameId::new(ID));
    deck.entries.push(DeckEntry::named("Space", cards, "Deck"));
    deck
}
