//! Where to send cards and where to fight, from a rough forecast of each sector's battle.

use super::best;
use crate::horus_heresy::{
    cards::{CardRef, CardSet},
    rules::{Action, SectorRef, View},
};
use arrayvec::ArrayVec;
use muster_card_data::ability::tree::{Kind, Stat};
use std::ops::{Add, Mul};

#[derive(Clone, Copy, Default)]
struct Force {
    flags: f32,
    punch: f32,
    armor: f32,
}

/// What a face-down card is taken to be.
const UNSEEN: Force = Force { flags: 1.0, punch: 2.4, armor: 2.8 };
const SHIP: Force = Force { flags: 0.0, punch: 2.5, armor: 0.0 };

impl Add for Force {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { flags: self.flags + other.flags, punch: self.punch + other.punch, armor: self.armor + other.armor }
    }
}

impl Mul<f32> for Force {
    type Output = Self;

    fn mul(self, times: f32) -> Self {
        Self { flags: self.flags * times, punch: self.punch * times, armor: self.armor * times }
    }
}

impl Force {
    fn of<const W: usize>(view: View<W>, card: CardRef) -> Self {
        let face = view.face(card);
        let stat = |stat| face.stat(stat) as f32;
        if face.kind == Kind::Ship {
            return SHIP;
        }
        let punch =
            stat(Stat::Firepower).max(0.8 * stat(Stat::Assault)) + if face.text.has_abilities() { 0.4 } else { 0.0 };
        Self { flags: stat(Stat::Flags), punch, armor: stat(Stat::Armor) }
    }

    fn of_all<const W: usize>(view: View<W>, cards: CardSet<W>) -> Self {
        cards.into_iter().fold(Self::default(), |sum, card| sum + Self::of(view, card))
    }

    /// The flags likely to be left after fighting `enemy`, who also has a command hand.
    fn flags_after(self, enemy: Self) -> f32 {
        if enemy.armor == 0.0 {
            return self.flags;
        }
        self.flags * (1.0 - 0.55 * (enemy.punch + 2.0) / (self.armor + 2.0)).max(0.0)
    }
}

/// An S-curve from 0 to 1, made of arithmetic that is the same on every machine.
fn likelihood(margin: f32) -> f32 {
    0.5 + 0.5 * margin / (1.0 + margin * margin).sqrt()
}

/// One open sector.
#[derive(Clone, Copy)]
struct Front {
    sector: SectorRef,
    requirement: f32,
    mine: Force,
    theirs: Force,
}

impl Front {
    /// My chance of taking it, and the enemy's.
    fn chances(&self, extra: Force) -> (f32, f32) {
        let mine = self.mine + extra;
        let (my_flags, their_flags) = (mine.flags_after(self.theirs), self.theirs.flags_after(mine));
        let chance = |own: f32, other: f32| {
            likelihood(0.8 * (own - other - 0.5)) * likelihood(0.8 * (own - self.requirement + 0.5))
        };
        (chance(my_flags, their_flags), chance(their_flags, my_flags))
    }
}

struct Forecast {
    fronts: ArrayVec<Front, 3>,
    /// What a sector is worth to me, and what losing one costs: more when it would end the game.
    stakes: (f32, f32),
}

impl Forecast {
    fn new<const W: usize>(view: View<W>) -> Self {
        let me = view.me;
        let open = || SectorRef::ALL.into_iter().filter(|&sector| view.taken_by(sector).is_none());
        // The cards still in the enemy's hand will probably follow those that have gone before.
        let pull = |sector| view.unseen_at(sector) as f32 + 0.5;
        let per_pull = view.hand_size(!me) as f32 / open().map(pull).sum::<f32>();
        let fleet = |player| SHIP * view.fleet().of(player).len() as f32;
        let front = |sector| Front {
            sector,
            requirement: view.planet().sectors[sector as usize].requirement.into(),
            mine: Force::of_all(view, view.seen_at(sector).of(me)) + fleet(me),
            theirs: Force::of_all(view, view.seen_at(sector).of(!me))
                + fleet(!me)
                + UNSEEN * (view.unseen_at(sector) as f32 + per_pull * pull(sector)),
        };
        let stake = |player| {
            if SectorRef::ALL.into_iter().any(|sector| view.taken_by(sector) == Some(player)) { 1.6 } else { 1.0 }
        };
        Self { fronts: open().map(front).collect(), stakes: (stake(me), stake(!me)) }
    }

    /// How things would stand with each of `cards` at the front that `plan` gives it.
    fn outlook(&self, cards: &[Force], plan: &[usize]) -> f32 {
        let mut extra = [Force::default(); 3];
        cards.iter().zip(plan).for_each(|(&card, &front)| extra[front] = extra[front] + card);
        let (mut best_gain, mut worst_loss, mut total) = (0.0_f32, 0.0_f32, 0.0);
        for (front, extra) in self.fronts.iter().zip(extra) {
            let (mine, theirs) = front.chances(extra);
            (best_gain, worst_loss) = (best_gain.max(mine), worst_loss.max(theirs));
            total += mine - theirs;
        }
        // Each player picks one battle this turn; the other sectors count for later.
        self.stakes.0 * best_gain - self.stakes.1 * worst_loss + 0.5 * total
    }
}

/// Plans for the whole hand, then sends the card that gives least away.
pub fn deploy<const W: usize>(view: View<W>, actions: &[Action]) -> Action {
    let forecast = Forecast::new(view);
    let mut cards: ArrayVec<CardRef, 6> = view.hand().into_iter().take(6).collect();
    let first_wave = cards.is_empty();
    if let (true, Action::Deploy(card, _)) = (first_wave, actions[0]) {
        cards.push(card);
    }
    let forces: ArrayVec<Force, 6> = cards.iter().map(|&card| Force::of(view, card)).collect();
    let allowed = |front: &usize| actions.contains(&Action::Deploy(cards[0], forecast.fronts[*front].sector));
    let fronts: ArrayVec<usize, 3> = (0..forecast.fronts.len()).filter(allowed).collect();

    let improved = |start: usize| {
        let mut plan = [start; 6];
        for card in 0..cards.len() {
            plan[card] = best(&fronts, |front| {
                let mut trial = plan;
                trial[card] = front;
                forecast.outlook(&forces, &trial)
            });
        }
        plan
    };
    let plans: ArrayVec<[usize; 6], 3> = fronts.iter().map(|&start| improved(start)).collect();
    let plan = best(&plans, |plan| forecast.outlook(&forces, &plan));
    let places: ArrayVec<usize, 6> = (0..cards.len()).collect();
    let next = best(&places, |place| -(2.0 * forces[place].flags + forces[place].punch));
    Action::Deploy(cards[next], forecast.fronts[plan[next]].sector)
}

pub fn choose_battle<const W: usize>(view: View<W>, actions: &[Action]) -> Action {
    let forecast = Forecast::new(view);
    best(actions, |action| {
        let front = forecast.fronts.iter().find(|front| action == Action::Fight(front.sector));
        front.map_or(f32::MIN, |front| {
            let (mine, theirs) = front.chances(Force::default());
            let upper_hand = likelihood(0.1 * (front.mine.punch - front.theirs.punch));
            forecast.stakes.0 * mine - forecast.stakes.1 * theirs + 0.2 * upper_hand
        })
    })
}
