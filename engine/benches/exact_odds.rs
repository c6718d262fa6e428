//! Times exact odds beside 20,000 battles fought with the tests' dice: `cargo bench -p muster-engine --bench exact_odds`.

#[path = "../tests/dice/spheres.rs"]
mod spheres_dice;
#[path = "../tests/dice/wargame.rs"]
mod wargame_dice;

use muster_card_data::{GameId, packs};
use muster_engine::{
    spheres::{self, Defence, Ground},
    wargame::{self, read_force},
};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use std::{error::Error, time::Instant};

const BATTLES: u32 = 20_000;

/// The median of nine runs in milliseconds, and the attacker's chance.
fn timed(mut run: impl FnMut() -> f64) -> String {
    let mut runs = [(); 9].map(|()| {
        let started = Instant::now();
        let chance = run();
        (started.elapsed().as_secs_f64(), chance)
    });
    runs.sort_by(|one, other| one.0.total_cmp(&other.0));
    format!("{:7.2} ms ({:.4})", 1e3 * runs[4].0, runs[4].1)
}

fn sampled(mut wins: impl FnMut(&mut Xoshiro128PlusPlus) -> bool) -> String {
    let mut dice = Xoshiro128PlusPlus::seed_from_u64(1);
    timed(|| (0..BATTLES).map(|_| f64::from(wins(&mut dice))).sum::<f64>() / f64::from(BATTLES))
}

fn main() -> Result<(), Box<dyn Error>> {
    let battle = spheres::Battle::new(
        100,
        Ground::Sea,
        vec![Defence {
            units: 100,
            ground: Ground::Sea,
        }],
    );
    let attack = spheres_dice::Attack {
        from_sea: true,
        at_sea: true,
        stop_at: 0,
        plays: &[],
    };
    let exact = timed(|| battle.odds().map_or(f64::NAN, |odds| odds.conquer));
    println!(
        "exact {exact}, sampled {}: Spheres, 100 against 100",
        sampled(|dice| matches!(spheres_dice::fight([100; 2], attack, dice).0, [(1..), 0]))
    );
    let pool = &packs::of(&GameId::wargame()).ok_or("the pack is missing")?.pool;
    for list in [
        "14 Infantry, 8 Artillery, 8 Tank",
        "12 Infantry, 7 Artillery, 8 Tank, 2 Anti-Aircraft Gun, 1 RADAR Unit, HEAT",
        "10 Infantry, 6 Artillery, 8 Tank, 2 Anti-Aircraft Gun, 2 Fighter, 2 Bomber",
    ] {
        let battle = wargame::Battle::new(read_force(pool, "", list)?, read_force(pool, "", list)?);
        let exact = timed(|| battle.odds(pool).map_or(f64::NAN, |odds| odds.attacker));
        let sides = [wargame_dice::Side::of(list); 2];
        println!(
            "exact {exact}, sampled {}: {list} each",
            sampled(|dice| wargame_dice::fight(sides, false, dice).0 == [true, false])
        );
    }
    Ok(())
}
