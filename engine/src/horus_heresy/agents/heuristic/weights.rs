//! The numbers behind the heuristic's rules of thumb.
//!
//! The program `examples/fit.rs` fits those in the list together, and writes them back into this file.
//! `docs/extending.md` says when and how to run it.

/// What an action must gain to be better than passing.
pub const MIN_GAIN: f32 = 0.01;
/// What a useful ability gains by coming first, if its player then acts again and so loses nothing by it.
pub const TURN_KEPT: f32 = 20.0;

/// Makes a function for each weight. It returns a constant, except in a build for fitting.
macro_rules! weights {
    ($($(#[$doc:meta])* $name:ident = $value:literal;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> f32 {
                #[cfg(feature = "fitting")]
                return super::fitting::weight_in_use(Place::$name as usize);
                #[cfg(not(feature = "fitting"))]
                $value
            }
        )*

        /// Each weight's name and value.
        #[cfg(feature = "fitting")]
        pub const ALL: &[(&str, f32)] = &[$((stringify!($name), $value)),*];

        /// Each weight's place in [`ALL`].
        #[cfg(feature = "fitting")]
        #[expect(non_camel_case_types, reason = "they are the names of the functions")]
        enum Place {
            $($name),*
        }
    };
}

weights! {
    // What a card in play is worth: in itself, for each flag and point of armor or speed, and for having abilities.
    card = 0.194;
    card_flag = 2.100;
    card_armor = 0.544;
    card_speed = 0.048;
    card_abilities = 0.406;
    fleet_ship = 6.686;
    /// What assault counts for beside firepower, in a unit that has yet to charge.
    assault = 0.608;
    // What an unlocked card can still do in this battle.
    threat = 1.825;
    threat_floor = 0.444;
    threat_abilities = 0.206;

    /// What an action must gain if a pass would end a battle that is being won.
    min_gain_when_winning = 0.393;
    special_assault = 1.683;
    sweep = 2.270;
    /// The part of a gain that is counted on if tactics must make up the damage, and their cost for each point.
    with_tactics = 0.636;
    tactic_point = 0.943;
    /// How much more pressing an attack is if the unit may not live to make it later.
    urgency = 0.243;
    /// How much less an attack is worth if it can be blocked.
    blockable = 0.436;
    // A charge is worth this part of the assault that it leads to, if that beats the unit's shot by the margin.
    charge = 0.470;
    charge_margin = 2.074;
    blocker_spent = 0.953;
    block_with_tactics = 0.289;

    /// How the gain of an ability compares with that of an attack, in deciding which comes first.
    ability = 1.320;
    command_spent = 0.070;
    flag = 1.236;
    card_in_hand = 0.452;
    event_in_hand = 1.155;
    lock = 0.844;
    rally = 0.351;
    free_charge = 1.984;
    infiltrate = 0.183;
    lasting_point = 0.512;
    /// A bonus that is not enough alone, but may be with others.
    first_bonus = 0.072;
    /// What the result of a test is taken to be worth, when a modifier is scored.
    test = 2.872;

    /// Acting once more before the enemy does.
    tempo = 0.978;
    /// The share of a modifier's effect on the chance of a test that the agent relies on.
    with_modifier = 0.844;
    /// The part of a card's worth that it has at another sector.
    elsewhere = 0.511;
    /// The share of a card's worth, apart from its flags, that it keeps once the fighting here is over.
    after_fighting = 0.086;
    /// The part of an effect's gain that is counted on if it comes later.
    later = 0.669;
    /// A point of die number on top of a deck.
    die_on_top = 0.092;
    cancel = 1.207;
    /// A rule laid on a player, for the battle and for one battle action.
    lasting_rule = 1.064;
    passing_rule = 0.226;
    granted_ability = 0.565;
    /// A bonus on a card that it can do nothing for.
    wasted_bonus = 0.183;
    /// How what my events would bring compares with the gain of an attack that forfeits it.
    events_lost = 1.195;
    /// What the attacker gains in any case by picking the first battle, in flags over the whole deck.
    attacking = 2.593;

    // A force at a sector: what a face-down card is taken to be, and what ships and abilities add.
    unseen_flags = 3.479;
    unseen_strength = 1.185;
    unseen_armor = 4.660;
    /// How many cards of the enemy's must be seen before they count for as much as those three figures.
    usual_cards = 3.639;
    ship_strength = 2.924;
    ability_strength = 1.272;
    // What my command hand adds if every card in my deck is of that kind, and the strength of the enemy's.
    command_flags = 3.534;
    command_strength = 8.535;
    unseen_commands = 1.066;
    force_assault = 0.795;
    /// What a lead in attack strength adds to a lead in flags.
    strength_lead = 0.131;
    /// The part of a force's flags that an equal enemy destroys.
    losses = 0.389;
    // How a lead in flags, and a surplus over the requirement, turn into a chance of taking the sector.
    lead_slope = 0.187;
    lead_needed = 0.284;
    surplus_slope = 0.080;
    surplus_slack = 0.663;
    /// The share of the enemy's hand that goes to a sector grows with its face-down cards, starting from this.
    enemy_share_base = 0.052;
    // What each of this turn's battles and each sector is worth, and how much more for a player who has one already.
    my_battle = 0.409;
    their_battle = 0.418;
    my_sectors = 0.049;
    their_sectors = 1.248;
    my_second = 6.953;
    their_second = 5.417;
    // In choosing a battle: having more attack strength there, and how near the enemy is to taking it.
    upper_hand = 0.756;
    contest = 0.475;

    // In choosing a planet. High requirements suit a deck that has more flags on a card than is usual, and a sector's bonus
    // suits one in which it reaches more than the usual share of the cards.
    usual_flags = 1.238;
    planet_requirement = 0.813;
    usual_share = 0.342;
    planet_bonus = 4.519;
    /// What it counts for that the deck's own abilities work better at a sector of some kind.
    planet_keyword = 0.084;
}
