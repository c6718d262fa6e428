//! A table as it is stored.

use super::{dealing::Waiting, moving::Preferences};
use crate::{Muster, database_failure};
use muster_card_data::text::counted;
use muster_engine::{
    Line,
    log::Seat,
    map_game::MapRecord,
    playtest::Playtest,
    table::{Board, GameRecord},
};
use muster_model::Failure;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(try_from = "Row")]
pub(crate) struct SavedGame {
    pub title: String,
    pub notes: Vec<String>,
    #[serde(flatten)]
    pub contents: Contents,
    /// What happened in a game with rules, with nothing hidden. The choices are checked against it whenever the game is
    /// opened.
    pub log: Vec<Line>,
    pub seating: Seating,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Contents {
    #[serde(rename = "sitting")]
    Ruled(Box<GameRecord>),
    Map(Box<MapRecord>),
    Playtest(Box<Playtest>),
    Waiting(Box<Waiting>),
}

/// Who sits at a table, and what they have asked for.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Seating {
    /// It goes up whenever the game changes, even by an undo. A move is sent with it, so that it is never taken for the
    /// answer to a later prompt.
    pub step: u32,
    /// Whether the people each have a device of their own, and so keep secrets from each other.
    pub is_remote: bool,
    /// By seat. It is shorter where the later seats have nothing to store.
    pub seats: Vec<SeatRecord>,
    pub undo_asked_by: Option<Seat>,
    /// The seats that have agreed to it so far.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undo_allowed_by: Vec<Seat>,
    /// In the guided battle, the place in its script of the next move.
    pub lesson: Option<usize>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SeatRecord {
    /// The secret part of the seat's link, unless it has none.
    pub secret: Option<String>,
    pub pace: Pace,
}

/// How long each of the enemy's actions is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// Until the player goes on.
    Manual,
    Slow,
    #[default]
    Normal,
    Fast,
    /// They are only told in the log.
    Skip,
}

/// The keys of a stored table. Release 1 stored only games with rules, and no seating.
#[derive(Deserialize)]
struct Row {
    title: String,
    notes: Vec<String>,
    sitting: Option<Box<GameRecord>>,
    map: Option<Box<MapRecord>>,
    playtest: Option<Box<Playtest>>,
    waiting: Option<Box<Waiting>>,
    log: Vec<Line>,
    #[serde(default)]
    seating: Seating,
}

impl TryFrom<Row> for SavedGame {
    type Error = &'static str;

    fn try_from(row: Row) -> Result<Self, Self::Error> {
        let contents = row.sitting.map(Contents::Ruled);
        let contents = contents
            .or(row.map.map(Contents::Map))
            .or(row.playtest.map(Contents::Playtest))
            .or(row.waiting.map(Contents::Waiting));
        Ok(Self {
            title: row.title,
            notes: row.notes,
            contents: contents.ok_or("it holds no game")?,
            log: row.log,
            seating: row.seating,
        })
    }
}

impl SavedGame {
    pub fn new(title: String, notes: Vec<String>, contents: Contents) -> Self {
        Self {
            title,
            notes,
            contents,
            log: Vec::new(),
            seating: Seating::default(),
        }
    }

    pub fn record(&self) -> Result<&GameRecord, Failure> {
        match &self.contents {
            Contents::Ruled(record) => Ok(record),
            Contents::Map(_) => Err(Failure::bad_input(
                "this game is played on a map, and not with a board of cards",
            )),
            Contents::Playtest(_) => Err(Failure::bad_input(
                "this is a playtest table, which has no rules to play by",
            )),
            Contents::Waiting(_) => Err(Failure::bad_input("this game has not begun, because a deck is missing")),
        }
    }

    /// For each seat, whether a person sits there.
    pub fn people(&self) -> Vec<bool> {
        match &self.contents {
            Contents::Ruled(_) if self.seating.lesson.is_some() => vec![true, false],
            Contents::Ruled(record) => record.people().to_vec(),
            Contents::Map(record) => record.plan().people(),
            Contents::Playtest(playtest) => vec![true; playtest.names().len()],
            Contents::Waiting(waiting) => waiting.people.clone(),
        }
    }

    /// Brings the log up to date, and returns a line for the list of games.
    pub fn update_log(&mut self) -> Result<String, Failure> {
        let state = match &self.contents {
            Contents::Ruled(record) => {
                let Board { log, stage, prompt, .. } = record.board(true).map_err(Failure::bad_input)?;
                self.log = log;
                match (prompt, self.log.last()) {
                    (None, Some(last)) => last.text.clone(),
                    _ => stage,
                }
            }
            Contents::Map(record) => {
                let (log, stage) = record.log_and_stage().map_err(Failure::bad_input)?;
                self.log = log;
                stage
            }
            Contents::Playtest(playtest) => counted(playtest.move_count() as u64, "move"),
            Contents::Waiting(_) => "Waiting for a deck".to_owned(),
        };
        Ok(format!("{}. {state}", self.title))
    }
}

impl Seating {
    pub fn of(&self, seat: Seat) -> SeatRecord {
        self.seats.get(usize::from(seat)).cloned().unwrap_or_default()
    }

    pub fn of_mut(&mut self, seat: Seat) -> &mut SeatRecord {
        let seat = usize::from(seat);
        if self.seats.len() <= seat {
            self.seats.resize(seat + 1, SeatRecord::default());
        }
        &mut self.seats[seat]
    }

    /// Notes that the game has changed, which also drops any request to undo.
    pub fn advance(&mut self) {
        self.step += 1;
        self.ask_to_undo(None);
    }

    /// With `None`, the request is dropped.
    pub fn ask_to_undo(&mut self, asker: Option<Seat>) {
        self.undo_asked_by = asker;
        self.undo_allowed_by.clear();
    }
}

impl Muster {
    /// Returns a table's revision and the table.
    pub(crate) fn load_table(&self, id: u32) -> Result<(u32, SavedGame), Failure> {
        self.store.saved_game(id).map_err(database_failure)
    }

    /// Returns the table's id.
    pub(crate) fn add_table(&self, mut saved: SavedGame) -> Result<u32, Failure> {
        self.store
            .add_saved_game(&saved.update_log()?, &saved)
            .map_err(database_failure)
    }

    /// As [`Self::add_table`], with the owner's usual preferences for the first seat.
    pub(crate) fn add_owners_table(&self, mut saved: SavedGame) -> Result<u32, Failure> {
        let Preferences { pace, always_asks } = self.usual_preferences()?;
        saved.seating.of_mut(0).pace = pace;
        if let Contents::Ruled(record) = &mut saved.contents {
            record.set_passes_when_idle(0, !always_asks);
        }
        self.add_table(saved)
    }

    /// Fails if the table has changed since `revision`.
    pub(crate) fn store_table(&self, id: u32, revision: u32, mut saved: SavedGame) -> Result<(), Failure> {
        self.store
            .update_saved_game(id, revision, &saved.update_log()?, &saved)
            .map_err(database_failure)?;
        if let Contents::Ruled(record) = saved.contents {
            self.reopened.note_played(*record, saved.log);
        }
        Ok(())
    }
}
