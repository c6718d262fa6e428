//! What a game must add to its rules to be played at the table.

use super::{Board, EditError, Hint, Sight};
use crate::{
    Agent,
    lab::Experiment,
    log::{Edit, Entry, EventLog, Seat},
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

    /// Makes a move by hand for the seat that is to choose.
    fn edit(_state: &mut Self::State<'_>, _edit: &Edit) -> Result<(), EditError> {
        Err(EditError::NotInThisGame)
    }

    /// Whether only a person can take the action, because it leads to moves by hand.
    fn needs_a_person(_state: &Self::State<'_>, _action: Self::Action) -> bool {
        false
    }

    /// The place of the action that passes, if the question is whether to respond to something.
    fn pass_of_response(_state: &Self::State<'_>, _legal: &[Self::Action]) -> Option<usize> {
        None
    }

    /// The place of the action that passes, if no other action would gain anything. The abilities whose wordings are
    /// `ignored` do not count.
    fn idle_pass(_state: &Self::State<'_>, _legal: &[Self::Action], _ignored: &[String]) -> Option<usize> {
        None
    }

    /// Whether the question is part of an action that has begun, such as whether to block an attack.
    fn is_within_action(_state: &Self::State<'_>) -> bool {
        false
    }

    /// Says why the action at `choice` is a good one, from what its player can see.
    fn reasons(
        _state: &Self::State<'_>,
        _legal: &[Self::Action],
        _choice: usize,
        _viewpoint: &Viewpoint,
        _random: &mut Random,
    ) -> Vec<String> {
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
    pub sight: Sight,
}

/// A game in play with its legal actions, whatever its rules. An action is known by its place in their list.
pub(crate) trait Position {
    /// `None` once the game is over.
    fn to_act(&self) -> Option<Seat>;
    /// It is 0 once the game is over.
    fn action_count(&self) -> usize;
    fn apply(&mut self, action: usize);
    fn ask(&self, agent: Agent, random: &mut Random) -> Option<usize>;
    fn hint(&self, agent: Agent, viewpoint: &Viewpoint, random: &mut Random) -> Option<Hint>;
    fn edit(&mut self, edit: &Edit) -> Result<(), EditError>;
    fn pass_of_response(&self) -> Option<usize>;
    fn idle_pass(&self, ignored: &[String]) -> Option<usize>;
    fn is_within_action(&self) -> bool;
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
        let view = R::view(&self.state, self.to_act()?);
        let is_for_agents = |place: &usize| !R::needs_a_person(&self.state, self.actions[*place]);
        let places: Vec<usize> = (0..self.actions.len()).filter(is_for_agents).collect();
        if let [only] = places[..] {
            return Some(only);
        }
        let actions: Vec<R::Action> = places.iter().map(|&place| self.actions[place]).collect();
        Some(places[R::choose(agent, view, &actions, random)])
    }

    fn hint(&self, agent: Agent, viewpoint: &Viewpoint, random: &mut Random) -> Option<Hint> {
        let choice = self.ask(agent, random)?;
        let reasons = R::reasons(&self.state, &self.actions, choice, viewpoint, random);
        Some(Hint { choice, reasons })
    }

    fn edit(&mut self, edit: &Edit) -> Result<(), EditError> {
        R::edit(&mut self.state, edit)?;
        R::list_actions(&self.state, &mut self.actions);
        Ok(())
    }

    fn pass_of_response(&self) -> Option<usize> {
        R::pass_of_response(&self.state, &self.actions)
    }

    fn idle_pass(&self, ignored: &[String]) -> Option<usize> {
        R::idle_pass(&self.state, &self.actions, ignored)
    }

    fn is_within_action(&self) -> bool {
        R::is_within_action(&self.state)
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
