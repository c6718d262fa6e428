//! The interface that every game's rules implement, and the one loop that plays a whole game through it.

use crate::{
    Agent,
    lab::Limits,
    log::{EventLog, Seat},
    run::{Chance, Random},
};
use arrayvec::ArrayVec;
use std::{
    ops::Deref,
    panic::{RefUnwindSafe, UnwindSafe},
};

/// The seats that win or lose together. Teams are numbered from 0, without gaps.
pub(crate) type Team = u8;

/// The team that plays the deck under test.
pub(crate) const TESTED_TEAM: Team = 0;

const MAX_TEAMS: usize = 8;

/// How one game is played. A game implements this for a type that has no fields.
///
/// Code that uses it is compiled for each game, so playing makes no dynamic call.
pub(crate) trait Rules: Sized + 'static {
    /// Decks that are ready to be played against each other any number of times. It never changes during a game.
    type Pairing: Send + Sync + UnwindSafe + RefUnwindSafe;
    /// Everything that changes during a game, including the rules' own random numbers.
    type State<'p>;
    /// What one seat may know. An agent is given nothing else.
    type View<'s>;
    type Action: Copy;
    /// A list of actions, which is made once for a game and filled again at each step.
    type Actions: Default + Deref<Target = [Self::Action]>;

    /// The team of each seat.
    fn teams(pairing: &Self::Pairing) -> &[Team];

    /// A new game, which writes all that happens to `log`. Its last entry is [`crate::log::Entry::End`].
    fn new_game<'p>(pairing: &'p Self::Pairing, chance: &mut Chance, log: Option<&'p EventLog>) -> Self::State<'p>;

    /// Is called once, straight after [`Self::new_game`]. A game with a large state can shuffle and deal here, which
    /// spares a copy of the state.
    fn start(_state: &mut Self::State<'_>, _chance: &mut Chance) {}

    /// `None` until the game is over.
    fn ending(state: &Self::State<'_>) -> Option<Ending>;

    /// The seat that must decide, in a game that is not over.
    fn to_act(state: &Self::State<'_>) -> Seat;

    /// Replaces `actions` with the legal ones. There is at least one until the game is over, and then none.
    ///
    /// A saved game stores places in this list, so a change to the rules should keep the order of existing actions.
    fn list_actions(state: &Self::State<'_>, actions: &mut Self::Actions);

    /// `action` must be among those just listed.
    fn apply(state: &mut Self::State<'_>, action: Self::Action);

    fn view<'s>(state: &'s Self::State<'_>, seat: Seat) -> Self::View<'s>;

    /// The place in `legal` of the action that `agent` takes. It is asked only if there are two or more.
    fn choose(agent: Agent, view: Self::View<'_>, legal: &[Self::Action], random: &mut Random) -> usize;
}

/// The place of the highest score. Of equal ones it is the first.
pub(crate) fn place_of_best<Score: PartialOrd>(scores: impl Iterator<Item = Score>) -> usize {
    let best = scores
        .enumerate()
        .reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map_or(0, |(place, _)| place)
}

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ending {
    /// `None` for a draw.
    pub winner: Option<Team>,
    /// The last turn or round, counted from 1.
    pub turn: u8,
    /// Whether the deck under test was the defender, in a game that has roles.
    pub defended: bool,
    pub limits: Limits,
}

/// A whole game between agents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Played {
    pub ending: Ending,
    /// Choices among two or more actions, by all seats.
    pub decisions: u64,
}

impl Played {
    /// 1 if the deck under test won, and otherwise 0.
    pub fn wins(&self) -> i64 {
        (self.ending.winner == Some(TESTED_TEAM)).into()
    }
}

/// Who plays the deck under test, and who plays every other team.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Agents {
    pub tested: Agent,
    pub opposing: Agent,
}

impl Agents {
    pub fn both(agent: Agent) -> Self {
        Self {
            tested: agent,
            opposing: agent,
        }
    }

    #[inline(always)]
    pub fn of(self, team: Team) -> Agent {
        if team == TESTED_TEAM {
            self.tested
        } else {
            self.opposing
        }
    }
}

/// Says which agent plays each seat.
pub(crate) trait Lineup: Copy {
    fn agent(self, seat: Seat, team: Team) -> Agent;
}

impl Lineup for Agents {
    #[inline(always)]
    fn agent(self, _: Seat, team: Team) -> Agent {
        self.of(team)
    }
}

impl Lineup for &[Agent] {
    fn agent(self, seat: Seat, _: Team) -> Agent {
        self[usize::from(seat)]
    }
}

/// The random numbers of each team's agent.
pub(crate) type TeamRandoms = ArrayVec<Random, MAX_TEAMS>;

/// Draws a stream for each team. The rules have drawn theirs before this.
#[inline(always)]
pub(crate) fn team_randoms(teams: &[Team], chance: &mut Chance) -> TeamRandoms {
    let last_team = teams.iter().copied().max().unwrap_or(TESTED_TEAM);
    let mut randoms = TeamRandoms::new();
    for _ in 0..=last_team {
        randoms.push(chance.stream());
    }
    randoms
}

/// Plays one game to its end. `watch` is shown the game before each step, and once more when it is over.
#[inline(always)]
pub(crate) fn play<'p, R: Rules>(
    pairing: &'p R::Pairing,
    agents: impl Lineup,
    mut chance: Chance,
    log: Option<&'p EventLog>,
    mut watch: impl FnMut(&mut R::State<'p>),
) -> Played {
    let mut state = R::new_game(pairing, &mut chance, log);
    R::start(&mut state, &mut chance);
    let teams = R::teams(pairing);
    let mut randoms = team_randoms(teams, &mut chance);
    let mut actions = R::Actions::default();
    let mut decisions = 0;
    loop {
        watch(&mut state);
        if let Some(ending) = R::ending(&state) {
            return Played { ending, decisions };
        }
        R::list_actions(&state, &mut actions);
        let action = if let [only] = *actions {
            only
        } else {
            decisions += 1;
            let seat = R::to_act(&state);
            let team = teams[usize::from(seat)];
            let random = &mut randoms[usize::from(team)];
            actions[R::choose(agents.agent(seat, team), R::view(&state, seat), &actions, random)]
        };
        R::apply(&mut state, action);
    }
}
