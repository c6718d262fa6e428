//! Tables for games on a map: opening one, what a seat or the game master is shown, their moves, and replays.

use super::{
    Company, Looking, NewTable, Sitter,
    dealing::{SeatDeck, Waiting},
    opening::secret_seed,
    saved::{Contents, SavedGame},
    seats::OpenTable,
};
use crate::{Muster, playing::STILL_SECRET, refusal_to_play};
use muster_card_data::{Deck, GameId, Pool, check, text::counted};
use muster_engine::{
    Agent, Line,
    lab::Settings,
    log::Seat,
    map_game::{MapRecord, MapSeat, MapView, Onlooker},
};
use muster_model::Failure;
use serde::{Deserialize, Serialize};

const RULES_HAVE_CHANGED: &str = "a rule has changed since this game was saved, so the map stops where the game would now go differently. You can play on from there, and the game as it was will be kept too";

pub struct NewMapTable {
    pub game: GameId,
    /// By default, a secret one.
    pub seed: Option<u64>,
    pub seats: Vec<NewMapSeat>,
    /// By default, the game's usual ones.
    pub options: Option<Vec<String>>,
    /// Whether the people take turns at the owner's screen. Otherwise each has a link.
    pub shares_screen: bool,
    pub is_companion: bool,
}

pub struct NewMapSeat {
    pub sitter: Sitter,
    pub deck: SeatsDeck,
}

pub enum SeatsDeck {
    /// The game deals one, or is played without decks.
    Dealt,
    Chosen(Box<Deck>),
    /// The holder of the seat's link brings one.
    Brought,
}

impl From<NewTable> for NewMapTable {
    fn from(new: NewTable) -> Self {
        let seats = new.seats.into_iter().map(|seat| NewMapSeat {
            sitter: seat.sitter,
            deck: seat
                .deck
                .map_or(SeatsDeck::Dealt, |deck| SeatsDeck::Chosen(Box::new(deck))),
        });
        Self {
            game: new.game,
            seed: new.seed,
            seats: seats.collect(),
            options: None,
            shares_screen: false,
            is_companion: false,
        }
    }
}

/// What a table that waits for a deck remembers of its game on a map.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MapTerms {
    /// By seat, and `None` for a person.
    agents: Vec<Option<Agent>>,
    options: Vec<String>,
    is_companion: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MapMove {
    /// One of the prompt's choices.
    Choose(usize),
    /// Written orders, or dice.
    Write(String),
    /// Only a game master may send this.
    Correct(String),
}

#[derive(Clone, Debug)]
pub struct MapTable {
    pub game: GameId,
    pub view: MapView,
    /// For each seat, whether a person sits there.
    pub people: Vec<bool>,
    pub has_game_master: bool,
    /// Whether the viewer is that.
    pub is_game_master: bool,
    pub is_companion: bool,
    pub can_undo: bool,
    /// Why a game from an earlier version no longer follows its log.
    pub warning: Option<String>,
}

impl MapTable {
    fn new(record: &MapRecord, view: MapView) -> Self {
        Self {
            game: record.plan().game().id.clone(),
            view,
            people: record.plan().people(),
            has_game_master: record.plan().has_game_master(),
            is_game_master: false,
            is_companion: record.plan().is_companion,
            can_undo: false,
            warning: None,
        }
    }
}

/// `None` if today's rules give the whole stored log.
pub(super) fn part_that_agrees(record: &MapRecord, log: &[Line]) -> Result<Option<MapRecord>, Failure> {
    record.part_that_agrees(log).map_err(Failure::bad_input)
}

/// The game as far as today's rules agree with its log.
pub(super) fn playable_part(record: &MapRecord, log: &[Line]) -> Result<MapRecord, Failure> {
    Ok(part_that_agrees(record, log)?.unwrap_or_else(|| record.clone()))
}

pub(super) fn make_on_map(
    record: &mut MapRecord,
    seat: Seat,
    made: MapMove,
    is_game_master: bool,
) -> Result<(), Failure> {
    let result = match made {
        MapMove::Choose(choice) => record.choose(seat, choice),
        MapMove::Write(text) => record.write(seat, &text),
        MapMove::Correct(text) if is_game_master => record.correct(&text),
        MapMove::Correct(_) => return Err(Failure::bad_input("only a game master can correct a game")),
    };
    result.map_err(Failure::bad_input)
}

impl SavedGame {
    fn has_game_master(&self) -> bool {
        matches!(&self.contents, Contents::Map(record) if record.plan().has_game_master())
    }
}

impl OpenTable {
    /// In a game that has a game master, the owner is that.
    pub fn is_game_master(&self) -> bool {
        self.is_owner && self.saved.has_game_master()
    }

    /// The viewer's own seat, unless they are the game master and have named that of another team.
    pub fn seat_or(&self, named: Option<Seat>) -> Seat {
        match named {
            Some(seat) if self.is_game_master() && usize::from(seat) < self.saved.people().len() => seat,
            _ => self.seat,
        }
    }

    pub fn map_table(&self, stored: &MapRecord, seat: Seat, looking: Looking) -> Result<MapTable, Failure> {
        let part = part_that_agrees(stored, &self.saved.log)?;
        let record = part.as_ref().unwrap_or(stored);
        let is_game_master = self.is_game_master();
        let onlooker = Onlooker {
            seat: Some(seat),
            sees_all: is_game_master || looking.at_all_cards && self.may_know_all(),
            wants_hint: looking.for_hint,
        };
        let mut view = record.view(onlooker).map_err(Failure::bad_input)?;
        if part.is_some() && (is_game_master || self.may_know_all()) {
            view.log.clone_from(&self.saved.log);
        }
        let undoes_own_moves = self.company() == Company::Elsewhere && !is_game_master;
        Ok(MapTable {
            is_game_master,
            can_undo: record.can_undo(if undoes_own_moves { Some(seat) } else { None }),
            warning: part.is_some().then(|| RULES_HAVE_CHANGED.to_owned()),
            ..MapTable::new(record, view)
        })
    }
}

impl Muster {
    /// Returns the table's id.
    pub fn open_map_table(&self, new: NewMapTable) -> Result<u32, Failure> {
        let offer = self.map_offer(&new.game)?;
        let shares_screen = new.is_companion || new.shares_screen && !offer.has_game_master;
        let mut agents = Vec::new();
        let mut decks = Vec::new();
        for seat in new.seats {
            agents.push(match seat.sitter {
                Sitter::Person => None,
                Sitter::Computer(agent) => Some(agent),
            });
            decks.push(match seat.deck {
                SeatsDeck::Dealt => Some(SeatDeck::Dealt),
                SeatsDeck::Chosen(deck) => Some(SeatDeck::Chosen(*deck)),
                SeatsDeck::Brought if seat.sitter == Sitter::Person && !shares_screen => None,
                SeatsDeck::Brought => {
                    return Err(Failure::bad_input(
                        "only a person with a link of their own can bring a deck",
                    ));
                }
            });
        }
        let mut saved = self.deal_or_wait(Waiting {
            game: new.game,
            settings: Settings::new(1, new.seed.map_or_else(secret_seed, Ok)?),
            people: agents.iter().map(Option::is_none).collect(),
            decks,
            on_map: Some(MapTerms {
                agents,
                options: new.options.unwrap_or_else(|| offer.usual_options()),
                is_companion: new.is_companion,
            }),
        })?;
        if !shares_screen || saved.seats_of_people().len() == 1 {
            saved.give_links()?;
        }
        self.add_table(saved)
    }

    /// Checks the decks that are there, and begins the game if none is missing. `decks` is by seat.
    pub(super) fn deal_on_map(
        &self,
        waiting: &Waiting,
        terms: &MapTerms,
        pool: &Pool,
        decks: Vec<Option<Deck>>,
    ) -> Result<SavedGame, Failure> {
        let illegal = decks
            .iter()
            .flatten()
            .filter(|deck| !check(pool, deck).violations.is_empty());
        let notes = illegal
            .map(|deck| format!("{} is not a legal deck", deck.name))
            .collect();
        let mut plan = self.map_plan(pool, waiting.settings.seed)?;
        plan.seats = terms
            .agents
            .iter()
            .zip(decks)
            .map(|(&agent, deck)| MapSeat { agent, deck })
            .collect();
        plan.options.clone_from(&terms.options);
        plan.is_companion = terms.is_companion;
        plan.check().map_err(refusal_to_play)?;
        let players = counted(plan.seats.len() as u64, "player");
        let place = if terms.is_companion { " on a real board" } else { "" };
        let title = format!("{}{place}, {players}", pool.game().name);
        let record = MapRecord::new(plan).map_err(Failure::bad_input)?;
        let contents = if waiting.decks.iter().all(Option::is_some) {
            Contents::Map(Box::new(record))
        } else {
            Contents::Waiting(Box::new(waiting.clone()))
        };
        Ok(SavedGame::new(title, notes, contents))
    }

    /// Loads a game on a map for a use that shows all its secrets. It is `None` for any other game.
    fn map_without_secrets(&self, id: u32) -> Result<Option<(SavedGame, MapRecord)>, Failure> {
        let (_, saved) = self.load_table(id)?;
        let Contents::Map(stored) = &saved.contents else {
            return Ok(None);
        };
        let record = playable_part(stored, &saved.log)?;
        if saved.seating.is_remote && !saved.has_game_master() && record.to_act().map_err(Failure::bad_input)?.is_some()
        {
            return Err(Failure::bad_input(STILL_SECRET));
        }
        Ok(Some((saved, record)))
    }

    /// The title of a game on a map, and the game after so many steps. It is `None` for any other game.
    pub fn review_on_map(&self, id: u32, step: usize) -> Result<Option<(String, MapTable)>, Failure> {
        let Some((saved, record)) = self.map_without_secrets(id)? else {
            return Ok(None);
        };
        let view = record.review(step).map_err(Failure::bad_input)?;
        Ok(Some((saved.title, MapTable::new(&record, view))))
    }

    /// Starts a new game from a step of an old one, with the owner in `seat`, and returns its id.
    pub fn take_over_on_map(&self, id: u32, step: usize, seat: Seat) -> Result<u32, Failure> {
        let (saved, record) = self
            .map_without_secrets(id)?
            .ok_or_else(|| Failure::bad_input("this game is not played on a map"))?;
        let title = saved.title.split(", taken over").next().unwrap_or_default();
        let record = record.taken_over(step, seat).map_err(Failure::bad_input)?;
        self.add_table(SavedGame::new(
            format!("{title}, taken over at step {step}"),
            saved.notes,
            Contents::Map(Box::new(record)),
        ))
    }

    /// The key and name of each deck of a game.
    pub fn decks_of(&self, game: &GameId) -> Result<Vec<(String, String)>, Failure> {
        let own = self.all_decks()?.into_iter().filter(|(_, deck)| deck.game == *game);
        Ok(own.map(|(key, deck)| (key.to_string(), deck.name)).collect())
    }
}
