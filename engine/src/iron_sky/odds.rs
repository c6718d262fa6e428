//! The exact odds of one combat, and what a Change of Strategy would do to them.

use super::{
    Faction, Force, Squares, Tactic,
    clash::{CombatCard, Shift, attacker_score, best_shift, resolve},
    setup::CardReader,
};
use crate::Unplayable;
use muster_card_data::{Card, Deck, Pool};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MAX_UNITS: u32 = 1_000_000;
const MAX_CARDS: usize = 250;
const MAX_SWAPS: usize = 5;
const LEAST_GAIN: f64 = 0.001;

/// Which card of its deck a side lays. Of several, each is as likely as the others.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Laid {
    #[default]
    Any,
    Colour(Tactic),
    Squares(Squares),
    Named(String),
}

impl Laid {
    /// Squares, a colour, or else a card's name.
    pub fn read(text: &str) -> Self {
        match (text.trim(), text.parse(), Tactic::named(text.trim())) {
            ("" | "any", ..) => Self::Any,
            (_, Ok(squares), _) => Self::Squares(squares),
            (_, _, Some(tactic)) => Self::Colour(tactic),
            (name, ..) => Self::Named(name.to_owned()),
        }
    }
}

/// In each pair the attacker comes first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Combat {
    /// With `None`, the attacker is the faction that the decks imply, or else the Reich.
    pub attacker: Option<Faction>,
    pub units: [u32; 2],
    pub laid: [Laid; 2],
    /// With `None`, a side uses all its faction's Combat cards.
    pub decks: [Option<Deck>; 2],
    pub elite: bool,
    pub fortifications: bool,
    pub initiative: bool,
    /// It is with the UWC's army, besides its units.
    pub black_ops: bool,
}

impl Combat {
    pub fn new(units: [u32; 2]) -> Self {
        let (attacker, laid, decks) = Default::default();
        Self {
            attacker,
            units,
            laid,
            decks,
            elite: false,
            fortifications: false,
            initiative: false,
            black_ops: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    pub attackers: u32,
    pub defenders: u32,
    /// Whether Black Ops is left too.
    pub black_ops: bool,
    pub probability: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    pub attacker: Faction,
    /// The likeliest first.
    pub outcomes: Vec<Outcome>,
    /// The chances that only the attacker is left, only the defender, both, and neither.
    pub attacker_wins: f64,
    pub defender_wins: f64,
    pub both_survive: f64,
    pub both_destroyed: f64,
    pub advice: Vec<Advice>,
    /// Whether any square came from a practice card.
    pub practice_data: bool,
}

/// For one side's deck, the swaps in the order in which to make them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice {
    pub for_attack: bool,
    /// As at the table, where only the backs can be seen.
    pub by_colour: bool,
    /// The chance to destroy the enemy and survive; for the defence, to survive without Fortifications.
    pub before: f64,
    pub swaps: Vec<Swap>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Swap {
    pub remove: String,
    pub add: String,
    /// With this swap and all before it.
    pub after: f64,
}

/// What a side may lay: squares, and the card's place in its deck if it is there.
type Choices = Vec<(Squares, Option<usize>)>;

#[derive(Clone)]
struct CombatModel<'c> {
    combat: &'c Combat,
    is_fortified: bool,
    forces: [Force; 2],
    decks: [Vec<CombatCard>; 2],
    choices: [Choices; 2],
}

/// The decks must have been resolved against `pool`.
pub fn odds(pool: &Pool, combat: &Combat) -> Result<Odds, Unplayable> {
    let [own, other] = [0, 1].map(|role| match (&combat.decks[role], &combat.laid[role]) {
        (Some(deck), _) => Faction::of(pool, deck),
        (None, Laid::Named(name)) => pool.named(name).next()?.text("faction")?.parse().ok(),
        _ => None,
    });
    let attacker = combat
        .attacker
        .or(own)
        .or(other.map(|defender| !defender))
        .unwrap_or(Faction::Reich);
    let mut reading = CardReader::new(pool);
    let factions = [attacker, !attacker];
    let forces = [0, 1].map(|role| Force {
        units: combat.units[role],
        black_ops: combat.black_ops && factions[role] == Faction::Uwc,
    });
    if forces.iter().any(|force| force.is_empty() || force.units > MAX_UNITS) {
        reading.refuse(format!("each side must have from 1 to {MAX_UNITS} units"));
    }
    let decks = [0, 1].map(|role| {
        let is_needed = matches!(combat.laid[role], Laid::Any | Laid::Colour(_))
            || role == 1 && combat.fortifications
            || combat.decks[role].is_some();
        if is_needed {
            deck_of(&mut reading, combat.decks[role].as_ref(), factions[role])
        } else {
            Vec::new()
        }
    });
    let choices = [0, 1].map(|role| choices(&mut reading, &combat.laid[role], &decks[role], role, factions[role]));
    let banks = [0, 1].map(|role| {
        combat.decks[role]
            .as_ref()
            .map(|_| deck_of(&mut reading, None, factions[role]))
    });
    if !reading.faults.is_empty() {
        return Err(Unplayable(reading.faults));
    }
    let model = CombatModel {
        combat,
        is_fortified: combat.fortifications,
        forces,
        decks,
        choices,
    };
    let spread = model.spread(&model.choices[0], &model.choices[1]);
    let chance = |are_left: [bool; 2]| {
        spread
            .iter()
            .filter(|(left, _)| left.map(|force| !force.is_empty()) == are_left)
            .fold(0.0, |sum, (_, chance)| sum + chance)
    };
    let outcome = |(&[attackers, defenders], &probability): (&[Force; 2], &f64)| Outcome {
        attackers: attackers.units,
        defenders: defenders.units,
        black_ops: attackers.black_ops || defenders.black_ops,
        probability,
    };
    let mut outcomes: Vec<Outcome> = spread.iter().map(outcome).collect();
    outcomes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    Ok(Odds {
        attacker,
        outcomes,
        attacker_wins: chance([true, false]),
        defender_wins: chance([false, true]),
        both_survive: chance([true, true]),
        both_destroyed: chance([false, false]),
        advice: banks
            .iter()
            .enumerate()
            .filter_map(|(role, bank)| {
                Some(
                    CombatModel {
                        is_fortified: model.is_fortified && role == 0,
                        ..model.clone()
                    }
                    .advice(role, bank.as_ref()?),
                )
            })
            .flatten()
            .collect(),
        practice_data: !reading.practice.is_empty(),
    })
}

fn deck_of(reading: &mut CardReader, deck: Option<&Deck>, faction: Faction) -> Vec<CombatCard> {
    let mut cards: Vec<&Card> = if deck.is_none() {
        reading.bank(faction)
    } else {
        Vec::new()
    };
    for entry in deck.iter().flat_map(|deck| deck.counted()) {
        match reading.pool.card_of(entry) {
            Some(card) if card.kind() == Some("combat") => {
                cards.extend(std::iter::repeat_n(card, (entry.count as usize).min(MAX_CARDS + 1)))
            }
            Some(_) => {}
            None => reading.refuse(format!("{}: unknown card; import it or correct the name", entry.name)),
        }
    }
    let whose = deck.map_or(format!("the {faction}"), |deck| deck.name.clone());
    if !(1..=MAX_CARDS).contains(&cards.len()) {
        reading.refuse(format!("{whose} must have from 1 to {MAX_CARDS} Combat cards"));
    } else if deck.is_some_and(|deck| Faction::of(reading.pool, deck) != Some(faction)) {
        reading.refuse(format!("{whose} is not a deck of the {faction}"));
    }
    cards
        .into_iter()
        .take(MAX_CARDS)
        .filter_map(|card| reading.combat_card(card))
        .collect()
}

fn choices(reading: &mut CardReader, laid: &Laid, deck: &[CombatCard], role: usize, faction: Faction) -> Choices {
    let placed = deck
        .iter()
        .enumerate()
        .map(|(place, card)| (card.squares[role], Some(place)));
    match laid {
        Laid::Any => placed.collect(),
        Laid::Squares(squares) => vec![(*squares, None)],
        Laid::Colour(tactic) => {
            if !deck.is_empty() && deck.iter().all(|card| card.tactic != *tactic) {
                reading.refuse(format!(
                    "the {}'s deck has no {} card",
                    ["attacker", "defender"][role],
                    tactic.colour()
                ));
            }
            placed
                .zip(deck)
                .filter(|(_, card)| card.tactic == *tactic)
                .map(|(choice, _)| choice)
                .collect()
        }
        Laid::Named(name) => {
            let Some(card) = reading.pool.named(name).find(|card| card.kind() == Some("combat")) else {
                let fault = name.parse::<Squares>().err().unwrap_or_default();
                reading.refuse(format!("{fault}, nor a tactic, nor the name of a Combat card"));
                return Vec::new();
            };
            if card.text("faction").and_then(|text| text.parse().ok()) == Some(!faction) {
                reading.refuse(format!("{} is not a card of the {faction}", card.name));
            }
            Vec::from_iter(
                reading
                    .combat_card(card)
                    .map(|card| (card.squares[role], deck.iter().position(|own| *own == card))),
            )
        }
    }
}

impl CombatModel<'_> {
    fn fight(&self, squares: [Squares; 2]) -> [Force; 2] {
        let shift = if self.combat.initiative {
            best_shift(squares, self.forces, self.combat.elite)
        } else {
            Shift::None
        };
        resolve(squares, self.forces, self.combat.elite, shift)
    }

    fn spread(
        &self,
        attacks: &[(Squares, Option<usize>)],
        defences: &[(Squares, Option<usize>)],
    ) -> BTreeMap<[Force; 2], f64> {
        let mut chances = BTreeMap::new();
        let pair = 1.0 / (attacks.len() * defences.len()) as f64;
        for &(attack, _) in attacks {
            let redrawn = if self.is_fortified { &self.decks[1][..] } else { &[] };
            let behind: Vec<(Tactic, [Force; 2])> = redrawn
                .iter()
                .map(|card| (card.tactic, self.fight([attack, card.squares[1]])))
                .collect();
            for &(defence, place) in defences {
                let stands = self.fight([attack, defence]);
                let others = || {
                    behind
                        .iter()
                        .enumerate()
                        .filter(move |(own, _)| Some(*own) != place)
                        .map(|(_, card)| card)
                };
                // The defender sees the top card's colour, and changes if that colour does better on the whole.
                let changes = Tactic::ALL.map(|tactic| {
                    others()
                        .filter(|other| other.0 == tactic)
                        .map(|other| attacker_score(other.1) - attacker_score(stands))
                        .sum::<f64>()
                        < 0.0
                });
                let count = others().count();
                let ends = others()
                    .map(|&(tactic, instead)| if changes[tactic as usize] { instead } else { stands })
                    .chain((count == 0).then_some(stands));
                for end in ends {
                    *chances.entry(end).or_default() += pair / count.max(1) as f64;
                }
            }
        }
        chances
    }

    /// Without Fortifications the chance of success is the mean over the deck's cards, so the worst card for the best
    /// is the best swap.
    fn advice(&self, role: usize, bank: &[CombatCard]) -> [Advice; 2] {
        let deck = &self.decks[role];
        let success = |card: &CombatCard| {
            let own = [(card.squares[role], deck.iter().position(|listed| listed == card))];
            let spread = if role == 0 {
                self.spread(&own, &self.choices[1])
            } else {
                self.spread(&self.choices[0], &own)
            };
            let is_success = |left: &[Force; 2]| !left[role].is_empty() && (role == 1 || left[1].is_empty());
            spread
                .iter()
                .filter(|(left, _)| is_success(left))
                .fold(0.0, |sum, (_, chance)| sum + chance)
        };
        let rated = |cards: &mut dyn Iterator<Item = &CombatCard>| -> Vec<(CombatCard, f64)> {
            cards.map(|card| (card.clone(), success(card))).collect()
        };
        let piles = [
            rated(&mut deck.iter()),
            rated(&mut bank.iter().filter(|card| !deck.contains(card))),
        ];
        let before = piles[0].iter().map(|(_, chance)| chance).sum::<f64>() / deck.len() as f64;
        [true, false].map(|by_colour| {
            let [outs, ins] = piles.each_ref().map(|pile| {
                let seen = |(card, own): &(CombatCard, f64)| {
                    let alike = || {
                        pile.iter()
                            .filter(|(other, _)| other.tactic == card.tactic)
                            .map(|(_, chance)| chance)
                    };
                    match by_colour {
                        true => (
                            format!("any {} card", card.tactic.colour()),
                            alike().sum::<f64>() / alike().count() as f64,
                        ),
                        false => (format!("{} ({})", card.name, card.squares[role]), *own),
                    }
                };
                let mut cards: Vec<(String, f64)> = pile.iter().map(seen).collect();
                cards.sort_by(|a, b| a.1.total_cmp(&b.1));
                cards
            });
            let mut after = before;
            let pairs = outs
                .into_iter()
                .zip(ins.into_iter().rev())
                .take(MAX_SWAPS)
                .take_while(|(out, new)| (new.1 - out.1) / deck.len() as f64 > LEAST_GAIN);
            let swaps = pairs.map(|((remove, lost), (add, gained))| {
                after += (gained - lost) / deck.len() as f64;
                Swap { remove, add, after }
            });
            Advice {
                for_attack: role == 0,
                by_colour,
                before,
                swaps: swaps.collect(),
            }
        })
    }
}
