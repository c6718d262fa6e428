//! The tasks on a game's stack. Each is one thing that remains to be done.

use super::{Action, AttackKind, Use, demands::Attempt, windows::Window};
use crate::horus_heresy::{
    cards::{CardRef, Player},
    script::Moment,
};

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Task {
    ChooseRole(Player),
    ChoosePlanet,

    StartTurn,
    FirstWave(Player),
    PlaceFirstWave(Player, CardRef),
    Deploy(Player),
    ChooseBattle(Player),
    EndTurn,
    /// The game was one battle, and goes to whoever took the sector.
    EndLoneBattle,

    KeepUnique(Player),
    ResolveUniqueConflicts,
    /// Notes which of a player's cards have set-up abilities or events.
    GatherDue(Player, Moment),
    /// The player chooses which of them resolves next.
    ResolveDue(Player, Moment),
    Resolve(Player, Use),
    /// Ships go to the fleets.
    LaunchShips,
    /// Hands are drawn. This player will act first.
    JoinBattle(Player),
    /// The battle step begins.
    Fight(Player),
    BattleAction(Player),
    /// The taxes on an attempt are paid, from this one on.
    PayTax {
        payer: Player,
        attempt: Attempt,
        number: u8,
    },
    AfterTaxes(Player, Action),
    /// An ability has told the unit to attack.
    FurtherAttack(CardRef, AttackKind),
    EndAction(Player),
    /// The battle is ending, so no effect waits any longer.
    ResumeDelayed,
    Victory,

    ChooseTarget,
    Block,
    Damage,
    /// The last of the destructions that wait for reactions happen.
    Destroy {
        destructions: u8,
    },
    /// An assault has damage left. See `Game::spent_before_sweep`.
    Aftermath {
        spent: i16,
        may_sweep: bool,
    },

    /// Players take turns at tactics, reactions or modifiers.
    Window(Window),
    /// Goes on with the ability played last.
    Run,
    TurnOverRoll,
    ApplyRoll,
}
