//! What a game must add to its rules to be played at the table.

use super::Board;
use crate::{
    Agent,
    lab::Experiment,
    log::{Entry, EventLog, Seat},
    rules::Rules,
    run::{Chance, Random},
};
use muster_card_data::CardId;

pub(crate) trait TableRules: Rules {
    /// Draws the pieces and the prompt, and leaves out all that the viewer may not see. The prompt has one choice for
    /// each legal action, in order. The table adds the players' names, the log and the count of steps.
    fn lay_out(state: &Self::State<'_>, legal: &[Self::Action], viewpoint: &Viewpoint) -> Board;

    /// The cards whose abilities are among `legal`. If a saved game no longer agrees with its log, these are the first
    /// to be suspected of being read differently.
    fn offered_cards(_state: &Self::State<'_>, _legal: &[Self::Action]) -> Vec<CardId> {
        Vec::new()
    }

    /// Every card whose text can affect the game as it stands. These are suspected next.
    fn cards_at_hand(_state: &Self::State<'_>) -> Vec<CardId> {
        Vec::new()
    }
}

/// Who looks at a board, and what has happened so far.
pub(crate) struct Viewpoint<'a> {
    pub experiment: &'a Experiment,
    /// What happened before the first choice, and after each.
    pub entries: &'a [Vec<Entry>],
    /// With `None`, nothing is hidden.
    pub viewer: Option<Seat>,
}

/// A game in play with its legal actions, whatever its rules. An action is known by its place in their list.
pub(crate) trait Position {
    /// `None` once the game is over.
    fn to_act(&self) -> Option<Seat>;
    /// It is 0 once the game is over.
    fn action_count(&self) -> usize;
    fn apply(&mut self, action: usize);
    fn ask(&self, agent: Agent, random: &mut Random) -> Option<usize>;
    fn lay_out(&self, viewpoint: &Viewpoint) -> Board;
    fn offered_cards(&self) -> Vec<CardId>;
    fn cards_at_hand(&self) -> Vec<CardId>;
}

struct PositionOf<'p, R: TableRules> {
    state: R::State<'p>,
    actions: R::Actions,
}

pub(crate) fn start_position<'p, R: TableRules>(
    pairing: &'p R::Pairing,
    chance: &mut Chance,
    log: &'p EventLog,
) -> Box<dyn Position + 'p> {
    let mut position = PositionOf::<R> {
        state: R::new_game(pairing, chance, Some(log)),
        actions: Default::default(),
    };
    R::start(&mut position.state, chance);
    R::list_actions(&position.state, &mut position.actions);
    Box::new(position)
}

impl<R: TableRules> Position for PositionOf<'_, R> {
    fn to_act(&self) -> Option<Seat> {
        if R::ending(&self.state).is_some() {
            None
        } else {
            Some(R::to_act(&self.state))
        }
    }

    fn action_count(&self) -> usize {
        self.actions.len()
    }

    fn apply(&mut self, action: usize) {
        R::apply(&mut self.state, self.actions[action]);
        R::list_actions(&self.state, &mut self.actions);
    }

    fn ask(&self, agent: Agent, random: &mut Random) -> Option<usize> {
        Some(R::choose(
            agent,
            R::view(&self.state, self.to_act()?),
            &self.actions,
            random,
        ))
    }

    fn lay_out(&self, viewpoint: &Viewpoint) -> Board {
        R::lay_out(&self.state, &self.actions, viewpoint)
    }

    fn offered_cards(&self) -> Vec<CardId> {
        R::offered_cards(&self.state, &self.actions)
    }

    fn cards_at_hand(&self) -> Vec<CardId> {
        R::cards_at_hand(&self.state)
    }
}
