//! What a game must add to its rules to be played on a map.

use super::{MapPlan, MapPrompt, MapScene, Offer, Writing};
use crate::{Unplayable, log::Seat, rules::Rules};
use muster_card_data::Pool;
use serde::{Serialize, de::DeserializeOwned};

/// A saved game stores its actions as JSON, so their names and fields must not change once they are released.
pub(crate) trait MapRules: Rules<Action: PartialEq + Serialize + DeserializeOwned> + Sync {
    const HAS_GAME_MASTER: bool = false;

    /// Reads the map, and says either what it offers or all that is wrong with it.
    fn offer(pool: &Pool, map: &str) -> Result<Offer, Unplayable>;

    /// The plan's number of seats is among those on offer.
    fn set_up(pool: &Pool, plan: &MapPlan) -> Result<Self::Pairing, Unplayable>;

    fn team_names(pairing: &Self::Pairing) -> Vec<String>;

    /// What the game calls each seat.
    fn seat_names(state: &Self::State<'_>) -> Vec<String>;

    /// Leaves out all that the viewer may not see.
    fn lay_out(state: &Self::State<'_>, viewer: Viewer) -> MapScene;

    /// The question for the seat that is to act. It may use only what that seat knows.
    fn prompt(state: &Self::State<'_>, legal: &[Self::Action]) -> MapPrompt;

    /// Makes `seat` the one to act, if the rules let it act at the same time as others.
    fn turn_to(_state: &mut Self::State<'_>, _seat: Seat) {}

    /// Whether the seat that is to act may type something. If so, it is asked even when it has only one action.
    fn takes_writing(_state: &Self::State<'_>) -> bool {
        false
    }

    /// Carries out what the seat that is to act has typed. After a fault the state is thrown away.
    fn write(_state: &mut Self::State<'_>, _text: &str) -> Result<(), Vec<String>> {
        Err(vec!["this game takes no written orders".to_owned()])
    }

    /// The box in which a seat writes orders. It is shown between its turns too, so that nothing typed is lost.
    fn order_box(_state: &Self::State<'_>, _seat: Seat) -> Option<Writing> {
        None
    }

    /// The box in which a game master types corrections.
    fn correcting(_state: &Self::State<'_>) -> Option<Writing> {
        None
    }

    /// Carries out a game master's corrections. After a fault the state is thrown away.
    fn correct(_state: &mut Self::State<'_>, _text: &str) -> Result<(), Vec<String>> {
        Err(vec!["this game has no game master".to_owned()])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Viewer {
    /// Sees only what is open to all.
    Public,
    Seat(Seat),
    /// Nothing is hidden.
    All,
}

impl Viewer {
    pub fn sees_secrets_of(self, seat: Seat) -> bool {
        self == Self::All || self == Self::Seat(seat)
    }
}
