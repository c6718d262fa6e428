//! The wargame, fought with dice straight from the rulebook and our rulings. It shares nothing with the engine.

use rand::RngExt;
use rand_xoshiro::Xoshiro128PlusPlus;

/// In the usual order of loss, but for ships with cargo.
pub const NAMES: [&str; 12] = [
    "RADAR Unit",
    "Infantry",
    "Anti-Aircraft Gun",
    "Artillery",
    "Tank",
    "Transport",
    "Carrier",
    "Submarine",
    "Destroyer",
    "Battleship",
    "Fighter",
    "Bomber",
];
const ATTACKS: [u32; 12] = [7, 6, 5, 5, 4, 7, 7, 5, 5, 3, 5, 3];
/// So many rounds without a loss are taken for one.
const STALEMATE: usize = 200;
const RADAR: usize = 0;
const INFANTRY: usize = 1;
const GUN: usize = 2;
const TANK: usize = 4;
const TRANSPORT: usize = 5;
const CARRIER: usize = 6;
const SUBMARINE: usize = 7;
const DESTROYER: usize = 8;
const BATTLESHIP: usize = 9;
const FIGHTER: usize = 10;
const BOMBER: usize = 11;

#[derive(Clone, Copy, Default)]
pub struct Side {
    pub units: [usize; 12],
    pub heat: bool,
    pub sonar: bool,
    pub projector: bool,
    pub aims_at_aircraft: bool,
    pub retreat_at: usize,
}

impl Side {
    /// From a list such as `3 Infantry, HEAT`.
    pub fn of(list: &str) -> Self {
        let count = |name| {
            list.split(", ")
                .find_map(|item| item.strip_suffix(name)?.trim().parse().ok())
                .unwrap_or(0)
        };
        let [heat, sonar, projector] = ["HEAT", "Sonar", "Projector"].map(|name| list.contains(name));
        Self {
            units: NAMES.map(count),
            heat,
            sonar,
            projector,
            ..Self::default()
        }
    }

    fn lose(&mut self, kinds: impl IntoIterator<Item = (usize, usize)>, mut hits: usize) {
        for (kind, spared) in kinds {
            let needed = if kind == CARRIER || kind == BATTLESHIP { 2 } else { 1 };
            while hits >= needed && self.units[kind] > spared {
                self.units[kind] -= 1;
                hits -= needed;
            }
        }
    }

    fn lose_any(&mut self, kinds: impl IntoIterator<Item = usize>, hits: usize) {
        self.lose(kinds.into_iter().map(|kind| (kind, 0)), hits);
    }

    fn count(&self, kinds: std::ops::RangeInclusive<usize>) -> usize {
        self.units[kinds].iter().sum()
    }
}

fn hits(count: usize, roll: u32, dice: &mut Xoshiro128PlusPlus) -> usize {
    (0..count).map(|_| usize::from(dice.random_range(1..=6) >= roll)).sum()
}

/// Whether each side holds the field, what it has once submarines have returned, and the rounds fought.
pub fn fight(mut sides: [Side; 2], at_sea: bool, dice: &mut Xoshiro128PlusPlus) -> ([bool; 2], [Side; 2], usize) {
    let surface = if at_sea { TRANSPORT..=BATTLESHIP } else { RADAR..=TANK };
    let mut rounds = 0;
    if !at_sea {
        let shells = hits(sides[0].units[BATTLESHIP].min(sides[0].count(RADAR..=TANK)), 3, dice);
        sides[1].lose_any(RADAR..=TANK, shells);
    }
    let (shooter, target) = if at_sea {
        (DESTROYER, SUBMARINE)
    } else {
        (INFANTRY, TANK)
    };
    let first = sides.map(|it| {
        if at_sea && it.projector || !at_sea && it.heat {
            hits(it.units[shooter], 5, dice)
        } else {
            0
        }
    });
    (0..2).for_each(|side| sides[side].lose_any([target], first[1 - side]));
    let submarines = sides.map(|it| it.units[SUBMARINE]);
    let mut holds = sides.map(|it| it.count(surface.clone()) > 0);
    let mut last_loss = 0;
    while holds == [true; 2] {
        if rounds == last_loss + STALEMATE {
            rounds = last_loss;
            break;
        }
        let mut scored = [[0; 2]; 2];
        let before = sides.map(|it| it.units);
        for (side, kind) in
            (0..2).flat_map(|side| surface.clone().chain([FIGHTER, BOMBER]).map(move |kind| (side, kind)))
        {
            let own = &sides[side];
            let sees_aircraft = sides[1 - side].count(FIGHTER..=BOMBER) > 0;
            let aims_up = kind == GUN || kind == FIGHTER || kind == DESTROYER && own.aims_at_aircraft && sees_aircraft;
            scored[side][usize::from(aims_up)] += hits(
                own.units[kind],
                if kind == GUN && own.units[RADAR] > 0 {
                    4
                } else {
                    ATTACKS[kind]
                },
                dice,
            );
        }
        for (own, [plain, anti_air]) in sides.iter_mut().zip([scored[1], scored[0]]) {
            own.lose_any([FIGHTER, BOMBER], anti_air);
            if at_sea {
                let troops = own.count(RADAR..=TANK);
                let aircraft = own.count(FIGHTER..=BOMBER);
                let ships = [(TRANSPORT, troops.div_ceil(6)), (CARRIER, aircraft.div_ceil(6))];
                own.lose(
                    ships
                        .into_iter()
                        .chain([SUBMARINE, DESTROYER, BATTLESHIP, TRANSPORT, CARRIER].map(|it| (it, 0))),
                    plain,
                );
                own.lose_any(RADAR..=TANK, troops.saturating_sub(6 * own.units[TRANSPORT]));
                own.lose_any([FIGHTER, BOMBER], aircraft.saturating_sub(6 * own.units[CARRIER]));
            } else {
                own.lose_any(RADAR..=TANK, plain);
            }
        }
        rounds += 1;
        holds = sides.map(|it| it.count(surface.clone()) > 0);
        last_loss = if sides.map(|it| it.units) == before {
            last_loss
        } else {
            rounds
        };
        let is_beaten = |&side: &usize| {
            holds == [true; 2]
                && sides[side].count(surface.clone()) + sides[side].count(FIGHTER..=BOMBER) <= sides[side].retreat_at
        };
        (0..2).find(is_beaten).into_iter().for_each(|side| holds[side] = false);
    }
    for side in 0..2 {
        sides[side].units[SUBMARINE] += hits(
            submarines[side] - sides[side].units[SUBMARINE],
            if sides[1 - side].sonar { 5 } else { 4 },
            dice,
        );
    }
    (holds, sides, rounds)
}
