//! Works out a strategic airstrike. The defences fire first, and then the attackers that survive.

use super::{
    army::{Army, UnitCounts},
    chance::{Roll, hits},
    tally::{End, Tally},
    unit::{Class, Unit},
};

fn anti_air_rolls(army: &Army) -> impl Iterator<Item = (Roll, u16)> {
    // Land units aboard a ship do not fire, and neither does what stays behind when a strike sets out.
    let firing = army
        .each(&army.start)
        .filter(|(unit, _)| army.fights(unit) || army.surface == Class::Land);
    firing.filter_map(|(unit, count)| Some((army.aided(&army.start, unit, unit.anti_air?), count)))
}

/// `overflown` fires at the strike, but is not struck.
pub fn strike([attacker, defender]: &[Army; 2], overflown: &Army, tally: &mut Tally) {
    let is_target = |unit: &Unit| matches!(unit.class, Class::Aircraft | Class::Missile) && !unit.is_ballistic;
    let escort = hits(anti_air_rolls(attacker));
    let warheads = attacker.count(&attacker.start, |unit| unit.class == Class::Warhead);
    tally.rounds = 1.0;
    for (downed, flak_chance) in hits(anti_air_rolls(defender).chain(anti_air_rolls(overflown)))
        .into_iter()
        .enumerate()
    {
        let through = attacker.after(&attacker.start, downed, is_target);
        // The bombers that carry warheads are the last to be lost.
        let armed = warheads.min(attacker.count(&through, Unit::is_bomber));
        let home = |(unit, &count): (&Unit, &u16)| match unit.class {
            Class::Missile => 0,
            Class::Warhead => count.min(armed.saturating_sub(1)),
            _ => count,
        };
        let home: UnitCounts = attacker.units.iter().zip(&through).map(home).collect();
        if armed > 0 {
            tally.record(End::Attacker, [&home, &vec![0; defender.start.len()]], flak_chance);
            continue;
        }
        let at_sea = usize::from(defender.surface == Class::Sea);
        let bombs = hits(
            attacker
                .each(&through)
                .filter_map(|(unit, count)| Some((unit.strike[at_sea]?, count))),
        );
        for (fighters, escort_chance) in escort.iter().enumerate() {
            let covered = defender.after(&defender.start, fighters, Unit::is_fighter);
            for (successes, chance) in bombs.iter().enumerate() {
                let left = defender.after(&covered, successes, |unit| unit.class == defender.surface);
                let end = if defender.holds_field(&left) {
                    End::Defender
                } else {
                    End::Attacker
                };
                tally.record(end, [&home, &left], flak_chance * escort_chance * chance);
                tally.work += 100;
            }
        }
    }
}
