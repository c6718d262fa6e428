//! Where to send cards and where to fight, from a rough forecast of each sector's battle.

use super::{fast_max, weights};
use crate::horus_heresy::{
    agents::place_of,
    cards::{CardRef, CardSet},
    rules::{Action, SectorRef, View},
};
use arrayvec::ArrayVec;
use muster_card_data::language::tree::{Kind, LabelId, Stat};
use std::ops::{Add, Mul};

const HAND: usize = 6;

#[derive(Clone, Copy, Default)]
struct Force {
    flags: f32,
    strength: f32,
    armor: f32,
}

impl Add for Force {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            flags: self.flags + other.flags,
            strength: self.strength + other.strength,
            armor: self.armor + other.armor,
        }
    }
}

impl Mul<f32> for Force {
    type Output = Self;

    fn mul(self, times: f32) -> Self {
        Self {
            flags: self.flags * times,
            strength: self.strength * times,
            armor: self.armor * times,
        }
    }
}

impl Force {
    fn of<const W: usize>(view: View<W>, card: CardRef) -> Self {
        let face = view.face(card);
        let stat = |stat| face.stat(stat) as f32;
        if face.kind == Kind::Ship {
            return Self {
                strength: weights::ship_strength(),
                ..Self::default()
            };
        }
        let abilities = if face.text.has_abilities {
            weights::ability_strength()
        } else {
            0.0
        };
        let strength = fast_max(stat(Stat::Firepower), weights::force_assault() * stat(Stat::Assault)) + abilities;
        Self {
            flags: stat(Stat::Flags),
            strength,
            armor: stat(Stat::Armor),
        }
    }

    fn of_all<const W: usize>(view: View<W>, cards: CardSet<W>) -> Self {
        cards
            .into_iter()
            .fold(Self::default(), |sum, card| sum + Self::of(view, card))
    }

    /// The flags likely to be left after fighting `enemy`.
    fn flags_after(self, enemy: Self) -> f32 {
        if enemy.armor == 0.0 {
            return self.flags;
        }
        self.flags * fast_max(1.0 - weights::losses() * enemy.strength / (self.armor + 0.5), 0.0)
    }
}

/// An S-curve from 0 to 1, made of arithmetic that is the same on every machine.
pub fn likelihood(margin: f32) -> f32 {
    0.5 + 0.5 * margin / (1.0 + margin * margin).sqrt()
}

/// One sector. Nothing can be gained or lost at one that is taken.
#[derive(Clone, Copy, Default)]
struct SectorForecast {
    is_open: bool,
    requirement: f32,
    mine: Force,
    theirs: Force,
}

/// What I stand to gain at a sector, and to lose.
type Stakes = [f32; 2];

impl SectorForecast {
    fn stakes(&self, extra: Force) -> Stakes {
        if !self.is_open {
            return [0.0; 2];
        }
        let mine = self.mine + extra;
        let my_flags = mine.flags_after(self.theirs);
        let their_flags = self.theirs.flags_after(mine);
        // With nobody to fight, the flags that are sent are the flags that count.
        let slope = if self.theirs.armor == 0.0 {
            1.0
        } else {
            weights::surplus_slope()
        };
        let chance = |own: f32, lead: f32| {
            likelihood(weights::lead_slope() * (lead - weights::lead_needed()))
                * likelihood(slope * (own - self.requirement + weights::surplus_slack()))
        };
        let lead = my_flags - their_flags + weights::strength_lead() * (mine.strength - self.theirs.strength);
        [chance(my_flags, lead), chance(their_flags, -lead)]
    }
}

/// What an enemy card that I cannot see is taken to be: a usual card, corrected towards the `count` that I can see.
fn typical_card(seen: [Force; 3], count: usize) -> Force {
    let usual = Force {
        flags: weights::unseen_flags(),
        strength: weights::unseen_strength(),
        armor: weights::unseen_armor(),
    };
    let total = usual * weights::usual_cards() + seen[0] + seen[1] + seen[2];
    total * (1.0 / (weights::usual_cards() + count as f32))
}

struct Forecast {
    by_sector: [SectorForecast; 3],
    /// More than 1 for a player whom a sector would give the game: for me, and for the enemy.
    urgency: [f32; 2],
}

impl Forecast {
    fn new<const W: usize>(view: View<W>) -> Self {
        let me = view.me;
        // The cards still in the enemy's hand will probably follow those that have gone before.
        let unseen =
            SectorRef::ALL.map(|sector| view.taken_by(sector).is_none().then(|| view.unseen_at(sector) as f32));
        let per_pull = view.hand_size(!me) as f32
            / unseen
                .iter()
                .flatten()
                .map(|cards| cards + weights::enemy_share_base())
                .sum::<f32>();
        // A player's fleet and command hand take part in a battle at any sector.
        let [my_fleet, their_fleet] = [me, !me].map(|player| Force::of_all(view, view.fleet().of(player)));
        let commands = view.my_command_mix();
        let my_support = my_fleet
            + Force {
                flags: weights::command_flags() * commands.flags,
                strength: weights::command_strength() * commands.removal,
                armor: 0.0,
            };
        let their_support = their_fleet
            + Force {
                strength: weights::unseen_commands(),
                ..Force::default()
            };
        let their_seen = SectorRef::ALL.map(|sector| view.seen_at(sector).of(!me));
        let their_forces = their_seen.map(|cards| Force::of_all(view, cards));
        let typical = typical_card(their_forces, their_seen.iter().map(CardSet::len).sum());
        let sector_forecast = |sector: SectorRef| {
            let seen = view.seen_at(sector);
            let unseen = unseen[sector as usize]?;
            Some(SectorForecast {
                is_open: true,
                requirement: view.planet().sectors[sector as usize].requirement.into(),
                mine: Force::of_all(view, seen.of(me)) + my_support,
                theirs: their_forces[sector as usize]
                    + their_support
                    + typical * (unseen + per_pull * (unseen + weights::enemy_share_base())),
            })
        };
        let urgency = [(me, weights::my_second()), (!me, weights::their_second())].map(|(player, second)| {
            if SectorRef::ALL
                .into_iter()
                .any(|sector| view.taken_by(sector) == Some(player))
            {
                second
            } else {
                1.0
            }
        });
        Self {
            by_sector: SectorRef::ALL.map(|sector| sector_forecast(sector).unwrap_or_default()),
            urgency,
        }
    }

    /// Each player picks one battle this turn; the other sectors count for later.
    fn total_worth(&self, stakes: [Stakes; 3]) -> f32 {
        let side = |side: usize, battle: f32, sectors: f32| {
            let [a, b, c] = stakes.map(|stakes| stakes[side]);
            battle * self.urgency[side] * fast_max(a, fast_max(b, c)) + sectors * (a + b + c)
        };
        side(0, weights::my_battle(), weights::my_sectors())
            - side(1, weights::their_battle(), weights::their_sectors())
    }
}

/// Where each card in hand would go.
#[derive(Clone)]
struct Plan {
    destinations: [usize; HAND],
    extra: [Force; 3],
    stakes: [Stakes; 3],
    worth: f32,
}

/// The cards to deploy, and what each would add at each sector that it may go to.
struct Hand {
    forecast: Forecast,
    cards: ArrayVec<(CardRef, [Force; 3]), HAND>,
    allowed: ArrayVec<usize, 3>,
}

impl Hand {
    fn new<const W: usize>(view: View<W>, actions: &[Action]) -> Self {
        let mut hand = Self {
            forecast: Forecast::new(view),
            cards: ArrayVec::new(),
            allowed: ArrayVec::new(),
        };
        let uniques = view.with_label(view.all_seen().of(view.me), LabelId::UNIQUE);
        for &action in actions {
            let Action::Deploy(card, sector) = action else { continue };
            if hand.cards.last().is_none_or(|(last, _)| *last != card) && !hand.cards.is_full() {
                // A second copy of a unique card would only go back to the hand.
                let is_twin = |other| view.face(other).unique_name == view.face(card).unique_name;
                let is_wasted = |at| uniques.contains(card) && (uniques & view.seen_at(at)).into_iter().any(is_twin);
                let force = Force::of(view, card);
                hand.cards.push((
                    card,
                    SectorRef::ALL.map(|at| if is_wasted(at) { Force::default() } else { force }),
                ));
            }
            if hand.cards.len() == 1 {
                hand.allowed.push(sector as usize);
            }
        }
        hand
    }

    /// Starts with every card at one sector, and moves each in turn to where it does most.
    fn plan_from(&self, start: usize) -> Plan {
        let forecast = &self.forecast;
        let mut extra = [Force::default(); 3];
        extra[start] = self
            .cards
            .iter()
            .fold(Force::default(), |sum, (_, forces)| sum + forces[start]);
        let stakes = [0, 1, 2].map(|at| forecast.by_sector[at].stakes(extra[at]));
        let mut plan = Plan {
            destinations: [start; HAND],
            extra,
            stakes,
            worth: forecast.total_worth(stakes),
        };
        for (card, (_, forces)) in self.cards.iter().enumerate() {
            let before = plan.clone();
            let rest = plan.extra[start] + forces[start] * -1.0;
            let without = forecast.by_sector[start].stakes(rest);
            for &to in self.allowed.iter().filter(|&&to| to != start) {
                let mut stakes = before.stakes;
                let more = before.extra[to] + forces[to];
                stakes[start] = without;
                stakes[to] = forecast.by_sector[to].stakes(more);
                let worth = forecast.total_worth(stakes);
                if worth > plan.worth {
                    plan = Plan {
                        stakes,
                        worth,
                        ..before.clone()
                    };
                    plan.destinations[card] = to;
                    plan.extra[start] = rest;
                    plan.extra[to] = more;
                }
            }
        }
        plan
    }

    /// The card that tells the enemy least about my plan. It is deployed first.
    fn least_revealing_card(&self) -> usize {
        let weight = |card: &usize| {
            self.cards[*card]
                .1
                .iter()
                .map(|added| 2.0 * added.flags + added.strength)
                .fold(0.0, fast_max)
        };
        (0..self.cards.len())
            .min_by(|a, b| weight(a).total_cmp(&weight(b)))
            .unwrap_or(0)
    }
}

/// Plans for the whole hand, gathered at each sector in turn, and sends one card as the best plan says.
pub fn deploy<const W: usize>(view: View<W>, actions: &[Action]) -> usize {
    let hand = Hand::new(view, actions);
    let plans = hand.allowed.iter().map(|&start| hand.plan_from(start));
    let best = plans.reduce(|best, next| if next.worth > best.worth { next } else { best });
    let card = hand.least_revealing_card();
    best.and_then(|plan| {
        place_of(
            Action::Deploy(hand.cards[card].0, SectorRef::ALL[plan.destinations[card]]),
            actions,
        )
    })
    .unwrap_or(0)
}

pub fn score_battles<const W: usize>(view: View<W>, actions: &[Action], mut scored: impl FnMut(usize, f32)) {
    let Forecast { by_sector, urgency } = Forecast::new(view);
    for (place, action) in actions.iter().enumerate() {
        if let Action::Fight(sector) = *action {
            let sector_forecast = &by_sector[sector as usize];
            let [gain, loss] = sector_forecast.stakes(Force::default());
            let upper_hand = likelihood(0.1 * (sector_forecast.mine.strength - sector_forecast.theirs.strength));
            scored(
                place,
                urgency[0] * gain + weights::contest() * urgency[1] * loss + weights::upper_hand() * upper_hand,
            );
        }
    }
}

/// How the open sectors would stand for me if `cards` were sent to one of them.
pub fn standing_with<const W: usize>(view: View<W>, cards: CardSet<W>, sector: SectorRef) -> f32 {
    let mut forecast = Forecast::new(view);
    let sector_forecast = &mut forecast.by_sector[sector as usize];
    sector_forecast.mine = sector_forecast.mine + Force::of_all(view, cards.of(view.me));
    sector_forecast.theirs = sector_forecast.theirs + Force::of_all(view, cards.of(!view.me));
    forecast.total_worth(
        forecast
            .by_sector
            .map(|sector_forecast| sector_forecast.stakes(Force::default())),
    )
}

/// How the open sectors stand for me: above 0 if well.
pub fn standing<const W: usize>(view: View<W>) -> f32 {
    let forecast = Forecast::new(view);
    forecast.total_worth(
        forecast
            .by_sector
            .map(|sector_forecast| sector_forecast.stakes(Force::default())),
    )
}
