//! Reads from a game's log the facts that may show why a deck loses.

use crate::log::{Entry, Piece, Printed, Seat, Strike, Zone};
use muster_card_data::ability::Place;

/// The seat of the deck under test, and that of its opponent.
pub const MINE: Seat = 0;
pub const THEIRS: Seat = 1;

/// What happened in one game. Each list has the cards of both players, and a card once for each time.
#[derive(Default)]
pub struct GameFacts<'c> {
    /// Its place among the games of the study, from 0.
    pub index: u64,
    pub opponent: usize,
    pub winner: Option<Seat>,
    pub attacker: Seat,
    pub turns: u8,
    /// Each with the turn on which it was deployed.
    pub deployed: Vec<(&'c Printed, u8)>,
    /// The cards that were at a sector when its fighting began.
    pub fought: Vec<&'c Printed>,
    /// The cards that their owner's enemy destroyed at the sector of a battle.
    pub losses: Vec<Loss<'c>>,
    /// The cards that were in a command hand, and those of them that were played.
    pub drawn: Vec<&'c Printed>,
    pub commanded: Vec<&'c Printed>,
    /// Each card whose ability took a test, and whether it passed.
    pub tests: Vec<(&'c Printed, bool)>,
    /// The unique cards that left a battle because another copy was there.
    pub duplicates: Vec<&'c Printed>,
    pub counts: Vec<FlagCount>,
}

pub struct Loss<'c> {
    pub card: &'c Printed,
    pub killer: &'c Printed,
    /// `None` if an ability destroyed it.
    pub strike: Option<Strike>,
}

/// The end of a battle.
pub struct FlagCount {
    pub flags: [i32; 2],
    pub requirement: i32,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Deployment,
    /// The start of a battle, before any ability has been played.
    UniqueCards,
    Battle,
}

impl<'c> GameFacts<'c> {
    /// `cards` are in the order of [`Printed::id`].
    pub fn read(index: u64, opponent: usize, cards: &'c [Printed], log: &[Entry]) -> Self {
        let mut reader = Reader {
            facts: Self {
                index,
                opponent,
                ..Self::default()
            },
            cards,
            zones: vec![Zone::Deck; cards.len()],
            step: Step::Deployment,
            sector: Zone::Left,
            strike: Strike::Shot,
            last_played: None,
            tested: None,
            strikes: Vec::new(),
        };
        for entry in log {
            reader.read(entry);
        }
        reader.facts
    }

    pub fn is_won(&self) -> bool {
        self.winner == Some(MINE)
    }
}

struct Reader<'c> {
    facts: GameFacts<'c>,
    cards: &'c [Printed],
    /// Where each of `cards` is.
    zones: Vec<Zone>,
    step: Step,
    /// The sector of the battle, and the kind of its latest attack.
    sector: Zone,
    strike: Strike,
    last_played: Option<&'c Printed>,
    /// The card whose test is under way.
    tested: Option<&'c Printed>,
    /// The source and the target of each attack's damage in this battle action.
    strikes: Vec<(&'c Printed, &'c Printed)>,
}

impl<'c> Reader<'c> {
    fn place_of(&self, piece: Piece) -> usize {
        self.cards.partition_point(|card| card.id < piece)
    }

    fn card(&self, piece: Piece) -> &'c Printed {
        &self.cards[self.place_of(piece)]
    }

    fn read(&mut self, entry: &Entry) {
        match *entry {
            Entry::Roles { attacker } => self.facts.attacker = attacker,
            Entry::Turn { turn } => {
                self.facts.turns = turn;
                self.step = Step::Deployment;
            }
            Entry::Battle { sector, .. } => {
                self.sector = sector;
                self.step = Step::UniqueCards;
            }
            Entry::Fight { .. } => {
                self.step = Step::Battle;
                let here = self
                    .cards
                    .iter()
                    .zip(&self.zones)
                    .filter(|(_, zone)| **zone == self.sector);
                self.facts.fought.extend(here.map(|(card, _)| card));
            }
            Entry::Move { card, from, to, .. } => self.read_move(card, from, to),
            Entry::Action { .. } => {
                self.strikes.clear();
                self.last_played = None;
            }
            Entry::Attack { kind, .. } => self.strike = kind,
            Entry::Play { card, field, .. } => {
                self.step = Step::Battle;
                self.last_played = card.map(|card| self.card(card));
                if field == Place::Command {
                    self.facts.commanded.extend(self.last_played);
                }
            }
            Entry::Test { .. } => self.tested = self.last_played,
            Entry::Result {
                needed: Some(_),
                passed,
                ..
            } => {
                self.facts.tests.extend(self.tested.take().map(|card| (card, passed)));
            }
            Entry::Damage {
                source: Some(source),
                target,
                ..
            } => {
                self.strikes.push((self.card(source), self.card(target)));
            }
            Entry::Destroy { card } => self.read_destruction(card),
            Entry::Count { flags, requirement, .. } => self.facts.counts.push(FlagCount { flags, requirement }),
            Entry::End { winner } => self.facts.winner = winner,
            _ => {}
        }
    }

    fn read_move(&mut self, piece: Piece, from: Zone, to: Zone) {
        let card = self.card(piece);
        let place = self.place_of(piece);
        self.zones[place] = to;
        match (self.step, to) {
            (Step::Deployment, Zone::Left | Zone::Middle | Zone::Right) => {
                self.facts.deployed.push((card, self.facts.turns))
            }
            (Step::UniqueCards | Step::Battle, Zone::Hand) => {
                self.facts.drawn.push(card);
                if self.step == Step::UniqueCards && from == self.sector {
                    self.facts.duplicates.push(card);
                }
            }
            _ => {}
        }
    }

    fn read_destruction(&mut self, piece: Piece) {
        let card = self.card(piece);
        let attack = self.strikes.iter().rev().find(|(_, target)| target.id == piece);
        let cause = match attack {
            Some(&(source, _)) => Some((source, Some(self.strike))),
            None => self.last_played.map(|played| (played, None)),
        };
        if let Some((killer, strike)) = cause
            && killer.owner != card.owner
            && self.zones[self.place_of(piece)] == self.sector
        {
            self.facts.losses.push(Loss { card, killer, strike });
        }
    }
}
