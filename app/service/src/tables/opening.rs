//! Opens a new table.

use super::{
    dealing::{SeatDeck, Waiting},
    saved::{Contents, SavedGame},
    seats::{new_secret, random_bytes},
};
use crate::Muster;
use muster_card_data::{Deck, GameId};
use muster_engine::{Agent, Features, lab::Settings, table::GameRecord};
use muster_model::{
    Failure,
    decks::DeckKey,
    play::{FRIEND_ELSEWHERE, Opponent, PlayForm},
};

/// A seed that is short enough to type again. It is used only where it need not be secret.
const SHORT_SEEDS: u64 = 1_000_000;

pub struct NewTable {
    pub game: GameId,
    /// By default, a secret one.
    pub seed: Option<u64>,
    pub seats: Vec<NewSeat>,
}

pub struct NewSeat {
    /// With `None`, the seat's holder brings a deck.
    pub deck: Option<Deck>,
    pub sitter: Sitter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sitter {
    Person,
    Computer(Agent),
}

impl std::str::FromStr for Sitter {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "person" {
            return Ok(Self::Person);
        }
        text.parse()
            .map(Self::Computer)
            .map_err(|fault| format!("{fault}; a player may also be \"person\""))
    }
}

pub(super) fn secret_seed() -> Result<u64, Failure> {
    random_bytes().map(u64::from_le_bytes)
}

impl Muster {
    /// Opens a table at which each person has a link to their seat, and returns its id. A game that Muster has no rules
    /// for gets a playtest table.
    pub fn open_table(&self, new: NewTable) -> Result<u32, Failure> {
        if Features::of(&new.game).has_map {
            return self.open_map_table(new.into());
        }
        let seed = new.seed.map_or_else(secret_seed, Ok)?;
        self.open_with_settings(new, Settings::new(1, seed))
    }

    fn open_with_settings(&self, new: NewTable, mut settings: Settings) -> Result<u32, Failure> {
        let game = self.game(&new.game)?;
        let people: Vec<bool> = new.seats.iter().map(|seat| seat.sitter == Sitter::Person).collect();
        if Features::of(&game.id).has_table {
            if people.len() != 2 {
                return Err(Failure::bad_input(format!("a game of {} has two seats", game.name)));
            }
        } else if !(1..=2).contains(&people.len()) || people.contains(&false) {
            let fault = format!("{} is played at a playtest table, by one person or two", game.name);
            return Err(Failure::bad_input(fault));
        }
        let mut decks = Vec::new();
        for (seat, agent) in new
            .seats
            .into_iter()
            .zip([&mut settings.agent, &mut settings.opposing_agent])
        {
            if let Sitter::Computer(own) = seat.sitter {
                *agent = own;
            }
            decks.push(match seat.deck {
                Some(deck) if deck.game != game.id => {
                    return Err(Failure::bad_input(format!(
                        "{} is not a deck for {}",
                        deck.name, game.name
                    )));
                }
                Some(deck) => Some(SeatDeck::Chosen(deck)),
                None if seat.sitter == Sitter::Person => None,
                None => return Err(Failure::bad_input("a seat that the computer takes needs a deck")),
            });
        }
        let mut saved = self.deal_or_wait(Waiting {
            game: game.id,
            settings,
            people,
            decks,
            on_map: None,
        })?;
        saved.give_links()?;
        self.add_owners_table(saved)
    }

    /// Opens the table that the form on the Play page asks for, and returns its id.
    pub fn open_table_from(&self, form: &PlayForm) -> Result<u32, Failure> {
        if form.opponent == FRIEND_ELSEWHERE {
            return self.open_for_friend(form);
        }
        let test = self.prepare_game(form, secret_seed()? % SHORT_SEEDS)?;
        let plan = test.experiment.plan();
        let is_at_one_screen = form.opponent()? == Opponent::Person;
        let record = GameRecord::assisted(plan.clone(), &[true, is_at_one_screen]).map_err(Failure::bad_input)?;
        let title = format!("{}, seed {}", test.heading.title, plan.settings.seed);
        let mut saved = SavedGame::new(title, test.heading.warnings, Contents::Ruled(Box::new(record)));
        if !is_at_one_screen {
            saved.seating.of_mut(0).secret = Some(new_secret()?);
        }
        self.add_owners_table(saved)
    }

    /// The key, name and game of each deck that is played at a playtest table.
    pub fn decks_to_playtest(&self) -> Result<Vec<(DeckKey, String, GameId)>, Failure> {
        let decks = self.all_decks()?.into_iter().filter(|(_, deck)| {
            let features = Features::of(&deck.game);
            !features.has_table && !features.has_map
        });
        Ok(decks.map(|(key, deck)| (key, deck.name, deck.game)).collect())
    }

    fn open_for_friend(&self, form: &PlayForm) -> Result<u32, Failure> {
        let form = PlayForm {
            opponent: "person".to_owned(),
            ..form.clone()
        };
        let mut seats = Vec::new();
        for seat in 0..2 {
            let deck = form.deck(seat).map(|key| self.deck_for_editing(&key)).transpose()?;
            seats.push(NewSeat {
                deck: deck.map(|open| open.deck),
                sitter: Sitter::Person,
            });
        }
        let own_deck = seats[0]
            .deck
            .as_ref()
            .ok_or_else(|| Failure::bad_input("choose your deck"))?;
        let game = own_deck.game.clone();
        let mut settings = form.settings(secret_seed()?)?;
        settings.games = 1;
        self.open_with_settings(
            NewTable {
                game,
                seed: None,
                seats,
            },
            settings,
        )
    }
}
