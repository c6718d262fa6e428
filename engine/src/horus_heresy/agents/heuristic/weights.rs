//! The numbers behind the heuristic's rules of thumb.
//!
//! They were fitted together by SPSA, over 1.6 million games of self-play between the sample decks. Those for the rarer
//! effects, such as extra battle actions and moves, are estimates. The fitting program is not in the project.

// What a card in play is worth: in itself, for each flag and point of armor or speed, and for having abilities.
pub const CARD: f32 = 0.23;
pub const CARD_FLAG: f32 = 1.61;
pub const CARD_ARMOR: f32 = 0.47;
pub const CARD_SPEED: f32 = 0.03;
pub const CARD_ABILITIES: f32 = 0.58;
pub const FLEET_SHIP: f32 = 5.91;
/// What assault counts for beside firepower, in a unit that has yet to charge.
pub const ASSAULT: f32 = 0.64;
// What an unlocked card can still do in this battle.
pub const THREAT: f32 = 1.24;
pub const THREAT_FLOOR: f32 = 0.4;
pub const THREAT_ABILITIES: f32 = 0.36;

/// What an action must gain to be better than passing.
pub const MIN_GAIN: f32 = 0.01;
/// What an action must gain if a pass would end a battle that is being won.
pub const MIN_GAIN_WHEN_WINNING: f32 = 0.51;
pub const SPECIAL_ASSAULT: f32 = 0.77;
pub const SWEEP: f32 = 1.7;
/// The part of a gain that is counted on if tactics must make up the damage, and their cost for each point.
pub const WITH_TACTICS: f32 = 0.61;
pub const TACTIC_POINT: f32 = 0.76;
/// How much more pressing an attack is if the unit may not live to make it later.
pub const URGENCY: f32 = 0.37;
/// How much less an attack is worth if it can be blocked.
pub const BLOCKABLE: f32 = 0.38;
// A charge is worth this part of the assault that it leads to, if that beats the unit's shot by the margin.
pub const CHARGE: f32 = 0.51;
pub const CHARGE_MARGIN: f32 = 2.08;
pub const BLOCKER_SPENT: f32 = 1.02;
pub const BLOCK_WITH_TACTICS: f32 = 0.28;

/// How the gain of an ability compares with that of an attack, in deciding which comes first.
pub const ABILITY: f32 = 1.69;
pub const COMMAND_SPENT: f32 = 0.1;
pub const FLAG: f32 = 1.06;
pub const CARD_IN_HAND: f32 = 0.54;
pub const EVENT_IN_HAND: f32 = 1.4;
pub const LOCK: f32 = 0.81;
pub const RALLY: f32 = 0.42;
pub const FREE_CHARGE: f32 = 2.08;
pub const INFILTRATE: f32 = 0.24;
pub const LASTING_POINT: f32 = 0.63;
/// A bonus that is not enough alone, but may be with others.
pub const FIRST_BONUS: f32 = 0.09;
/// What the result of a test is taken to be worth, when a modifier is scored.
pub const TEST: f32 = 3.71;

// From here to the next heading, the numbers are estimates that have not been tuned.
/// Acting once more before the enemy does.
pub const TEMPO: f32 = 0.8;
/// What a useful ability gains by coming first, if its player then acts again and so loses nothing by it.
pub const TURN_KEPT: f32 = 20.0;
/// The share of a modifier's effect on the chance of a test that the agent relies on.
pub const WITH_MODIFIER: f32 = 0.6;
/// The part of a card's worth that it has at another sector.
pub const ELSEWHERE: f32 = 0.35;
/// The share of a card's worth, apart from its flags, that it keeps once the fighting here is over.
pub const AFTER_FIGHTING: f32 = 0.1;
/// The part of an effect's gain that is counted on if it comes later.
pub const LATER: f32 = 0.9;
/// A point of die number on top of a deck.
pub const DIE_ON_TOP: f32 = 0.1;
pub const CANCEL: f32 = 1.5;
/// A rule laid on a player, for the battle and for one battle action.
pub const LASTING_RULE: f32 = 0.8;
pub const PASSING_RULE: f32 = 0.2;
pub const GRANTED_ABILITY: f32 = 0.6;
/// A bonus on a card that it can do nothing for.
pub const WASTED_BONUS: f32 = 0.2;
/// How what my events would bring compares with the gain of an attack that forfeits it.
pub const EVENTS_LOST: f32 = 2.0;
/// What the attacker gains in any case by picking the first battle, in flags over the whole deck.
pub const ATTACKING: f32 = 2.0;

// A force at a sector: what a face-down card is taken to be, and what ships and abilities add.
pub const UNSEEN_FLAGS: f32 = 2.29;
pub const UNSEEN_STRENGTH: f32 = 1.67;
pub const UNSEEN_ARMOR: f32 = 3.62;
pub const SHIP_STRENGTH: f32 = 2.97;
pub const ABILITY_STRENGTH: f32 = 0.59;
pub const FORCE_ASSAULT: f32 = 0.88;
/// What a lead in attack strength adds to a lead in flags.
pub const STRENGTH_LEAD: f32 = 0.12;
/// The part of a force's flags that an equal enemy destroys.
pub const LOSSES: f32 = 0.42;
// How a lead in flags, and a surplus over the requirement, turn into a chance of taking the sector.
pub const LEAD_SLOPE: f32 = 0.16;
pub const LEAD_NEEDED: f32 = 0.33;
pub const SURPLUS_SLOPE: f32 = 0.12;
pub const SURPLUS_SLACK: f32 = 1.01;
/// The share of the enemy's hand that goes to a sector grows with its face-down cards, starting from this.
pub const ENEMY_SHARE_BASE: f32 = 0.1;
// What each of this turn's battles and each sector is worth, and how much more for a player who has one already.
pub const MY_BATTLE: f32 = 0.4;
pub const THEIR_BATTLE: f32 = 0.59;
pub const MY_SECTORS: f32 = 0.06;
pub const THEIR_SECTORS: f32 = 1.09;
pub const MY_SECOND: f32 = 4.65;
pub const THEIR_SECOND: f32 = 4.06;
// In choosing a battle: having more attack strength there, and how near the enemy is to taking it.
pub const UPPER_HAND: f32 = 0.72;
pub const CONTEST: f32 = 0.54;
