//! A table with no rules, for trying out the decks of any game by hand.
//!
//! A [`Playtest`] holds its cards and the moves made, and makes them again whenever it is asked anything. A move names a
//! card by where its player sees it, so nothing that a player sends or is sent tells one hidden card from another.

mod draw_odds;
mod moves;
mod state;
mod view;

pub use draw_odds::chances_of_drawing;
pub use moves::{Area, Move, MoveError, Place, Spot};
pub use view::{PlaytestView, ShownArea, ShownCard, ShownSeat};

use crate::{Unplayable, log::Seat};
use muster_card_data::{Card, CardId, Deck, Game, Pool, Provenance};
use serde::{Deserialize, Serialize};
use state::State;

/// The most cards that one player brings.
pub const MAX_CARDS: u32 = 1_000;
pub const MAX_MOVES: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playtest {
    game: Game,
    seed: u64,
    /// Each card of every deck, once.
    cards: Vec<Card>,
    players: Vec<Player>,
    moves: Vec<(Seat, Move)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Player {
    name: String,
    piles: Vec<Pile>,
}

/// One section of a deck.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pile {
    name: String,
    /// For each copy, its place in [`Playtest::cards`].
    cards: Vec<usize>,
}

impl Player {
    /// The place among the piles of the largest, from which a hand is drawn.
    fn draw_pile(&self) -> usize {
        let places = (0..self.piles.len()).rev();
        places.max_by_key(|&place| self.piles[place].cards.len()).unwrap_or(0)
    }
}

impl Playtest {
    /// Shuffles each section of each deck into a pile. A card that `pool` lacks is played by its name alone.
    pub fn new(pool: &Pool, decks: &[Deck], seed: u64) -> Result<Self, Unplayable> {
        let mut playtest = Self {
            game: pool.game().clone(),
            seed,
            cards: Vec::new(),
            players: Vec::new(),
            moves: Vec::new(),
        };
        for (deck, number) in decks.iter().zip(1..) {
            if !(1..=MAX_CARDS).contains(&deck.size()) {
                let fault = format!(
                    "{} has {} cards, and a table takes from 1 to {MAX_CARDS}",
                    deck.name,
                    deck.size()
                );
                return Err(Unplayable::because(fault));
            }
            let is_name_shared = decks.iter().filter(|other| other.name == deck.name).count() > 1;
            let name = if is_name_shared {
                format!("{} {number}", deck.name)
            } else {
                deck.name.clone()
            };
            let piles = playtest.piles_of(pool, deck);
            playtest.players.push(Player { name, piles });
        }
        Ok(playtest)
    }

    fn piles_of(&mut self, pool: &Pool, deck: &Deck) -> Vec<Pile> {
        let mut piles: Vec<Pile> = Vec::new();
        for entry in deck.entries.iter().filter(|entry| !entry.is_aside()) {
            let mut card = pool.card_of(entry).cloned().unwrap_or_else(|| {
                Card::blank(CardId::new(&entry.name), pool.game(), &entry.name, Provenance::Entered)
            });
            card.printings.clear();
            let place = self
                .cards
                .iter()
                .position(|known| known.id == card.id)
                .unwrap_or(self.cards.len());
            if place == self.cards.len() {
                self.cards.push(card);
            }
            let copies = std::iter::repeat_n(place, entry.count as usize);
            match piles.iter_mut().find(|pile| pile.name == entry.section) {
                Some(pile) => pile.cards.extend(copies),
                None => piles.push(Pile {
                    name: entry.section.clone(),
                    cards: copies.collect(),
                }),
            }
        }
        piles
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn names(&self) -> Vec<String> {
        self.players.iter().map(|player| player.name.clone()).collect()
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    fn state(&self) -> Result<State<'_>, MoveError> {
        let mut state = State::dealt(self);
        for (seat, made) in &self.moves {
            state.apply(*seat, made)?;
        }
        Ok(state)
    }

    /// Any seat may move at any time.
    pub fn make(&mut self, seat: Seat, next: Move) -> Result<(), MoveError> {
        if self.moves.len() >= MAX_MOVES {
            return Err(MoveError::TooManyMoves);
        }
        self.state()?.apply(seat, &next)?;
        self.moves.push((seat, next));
        Ok(())
    }

    /// Takes back the last move of `seat`, and every move since.
    pub fn undo_for(&mut self, seat: Seat) -> Result<(), MoveError> {
        let last = self.moves.iter().rposition(|(mover, _)| *mover == seat);
        self.moves.truncate(last.ok_or(MoveError::NothingToUndo)?);
        Ok(())
    }
}
