//! Takes a seat's move, and stores the table.

use super::{
    Access, Company, Looking, MapMove, Pace,
    handles::{renumber, with_own_number},
    on_map::{make_on_map, part_that_agrees},
    saved::{Contents, SavedGame},
    seats::OpenTable,
};
use crate::{Muster, database_failure, horus_heresy::lesson};
use muster_engine::{
    log::{Edit, Seat},
    playtest,
    table::{EditError, GameRecord, TableError},
};
use muster_model::{Failure, FailureKind};
use serde::{Deserialize, Serialize};

const USUAL_PREFERENCES: &str = "table_preferences";
/// How often a change is tried again, if another request stores the table first.
const MAX_ATTEMPTS: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableMove {
    /// One of the prompt's choices.
    Choose(usize),
    /// One of [`super::TableView::choices`].
    Listed(usize),
    PassUntilActionEnds,
    PassAndIgnoreUnread,
    /// It names a card by its handle.
    ByHand(Edit),
    Playtest(playtest::Move),
    /// A game master names the team for which it is made.
    OnMap(Option<Seat>, MapMove),
    /// A deck code, or the name of a sample deck.
    BringDeck(String),
    /// With a friend elsewhere, this only asks them.
    Undo,
    AllowUndo,
    /// The one who asked for the undo may send this too.
    RefuseUndo,
    /// Goes on with the guided battle as an ordinary game.
    LeaveLesson,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preferences {
    pub pace: Pace,
    /// Whether the player is asked even when nothing that they could play would gain anything.
    pub always_asks: bool,
}

fn conflict(message: &str) -> Failure {
    Failure::new(FailureKind::Conflict, message)
}

fn not_at_this_table() -> Failure {
    Failure::bad_input("that move cannot be made at this table")
}

impl Muster {
    /// Makes a move, unless the game has moved on from `step`.
    pub fn move_at_table(&self, access: &Access, step: u32, made: &TableMove) -> Result<(), Failure> {
        self.change_table(access, |table| {
            if table.saved.seating.step != step {
                return Err(conflict("the game has moved on, so that move was not made"));
            }
            self.make(table, made.clone())
        })
    }

    /// Loads a table, changes it and stores it.
    pub(super) fn change_table(
        &self,
        access: &Access,
        change: impl Fn(&mut OpenTable) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut attempts = 0;
        loop {
            let mut table = self.open_seat(access)?;
            let stored = match &mut table.saved.contents {
                Contents::Ruled(_) => {
                    let playable = Contents::Ruled(Box::new(self.playable(&table.saved)?));
                    Some(std::mem::replace(&mut table.saved.contents, playable))
                }
                _ => None,
            };
            let mut has_changed_rules = false;
            if let Contents::Map(record) = &mut table.saved.contents
                && let Some(part) = part_that_agrees(record, &table.saved.log)?
            {
                **record = part;
                has_changed_rules = true;
            }
            change(&mut table)?;
            if has_changed_rules {
                self.keep_as_first_played(table.id, &mut table.saved)?;
            }
            if let Some(Contents::Ruled(stored)) = stored {
                self.keep_if_changed(table.id, &stored, &mut table.saved)?;
            }
            attempts += 1;
            match self.store_table(table.id, table.revision, table.saved) {
                Err(failure) if failure.kind == FailureKind::Conflict && attempts < MAX_ATTEMPTS => {}
                stored => return stored,
            }
        }
    }

    fn make(&self, table: &mut OpenTable, made: TableMove) -> Result<(), Failure> {
        let seat = table.seat;
        let company = table.company();
        let sight = table.sight(true);
        let is_master = table.is_game_master();
        let people = table.saved.seats_of_people();
        let acting_seat = match made {
            TableMove::OnMap(named, _) => table.seat_or(named),
            _ => seat,
        };
        let saved = &mut table.saved;
        match (made, &mut saved.contents) {
            (TableMove::Listed(place), _) => {
                let mut choices = self.view_of(table, Looking::default())?.choices();
                if place >= choices.len() {
                    let reason = if choices.is_empty() {
                        "it is not your move"
                    } else {
                        "that is not among the choices"
                    };
                    return Err(Failure::bad_input(reason));
                }
                return self.make(table, choices.swap_remove(place).made);
            }
            (made, Contents::Ruled(record)) if saved.seating.lesson.is_some() => {
                saved.seating.lesson = lesson::follow(record, saved.seating.lesson.unwrap_or(0), &made)?;
            }
            (TableMove::Undo, Contents::Map(record)) if is_master || company != Company::Elsewhere => {
                record.undo(None).map_err(Failure::bad_input)?;
            }
            (TableMove::Undo, _) if company == Company::Elsewhere => {
                undone(&saved.contents, seat)?;
                saved.seating.ask_to_undo(Some(seat));
                return Ok(());
            }
            (TableMove::Undo, Contents::Ruled(record)) => record.undo().map_err(Failure::bad_input)?,
            (TableMove::Undo, contents) => *contents = undone(contents, seat)?,
            (TableMove::AllowUndo, contents) => {
                let asker = saved.seating.undo_asked_by.filter(|asker| is_master || *asker != seat);
                let asker = asker.ok_or_else(|| conflict("no other player is asking to undo"))?;
                let allowed_by = &mut saved.seating.undo_allowed_by;
                if !allowed_by.contains(&seat) {
                    allowed_by.push(seat);
                }
                if !is_master
                    && !people
                        .iter()
                        .all(|person| *person == asker || allowed_by.contains(person))
                {
                    return Ok(());
                }
                *contents = undone(contents, asker)?;
            }
            (TableMove::RefuseUndo, _) => {
                saved.seating.ask_to_undo(None);
                return Ok(());
            }
            (TableMove::OnMap(_, made), Contents::Map(record)) => make_on_map(record, acting_seat, made, is_master)?,
            (TableMove::BringDeck(text), Contents::Waiting(waiting)) => {
                waiting.bring(seat, text.trim())?;
                let dealt = self.deal_or_wait((**waiting).clone())?;
                *saved = SavedGame {
                    seating: saved.seating.clone(),
                    ..dealt
                };
            }
            (TableMove::Playtest(made), Contents::Playtest(playtest)) => {
                playtest.make(seat, made).map_err(Failure::bad_input)?;
            }
            (made, Contents::Ruled(record)) => {
                check_turn(record, seat)?;
                let result = match made {
                    TableMove::Choose(choice) => record.choose(choice),
                    TableMove::PassUntilActionEnds => record.pass_until_action_ends(),
                    TableMove::PassAndIgnoreUnread => record.pass_and_ignore_unread(),
                    TableMove::ByHand(edit) => record.seat_view(seat, sight, None).and_then(|mut view| {
                        let edit = with_own_number(edit, &renumber(&mut view.board));
                        record.edit(edit.ok_or(TableError::Edit(EditError::NoSuchCard))?)
                    }),
                    _ => return Err(not_at_this_table()),
                };
                result.map_err(Failure::bad_input)?;
            }
            _ => return Err(not_at_this_table()),
        }
        saved.seating.advance();
        Ok(())
    }

    /// The owner's become their usual ones too.
    pub fn set_table_preferences(&self, access: &Access, preferences: Preferences) -> Result<(), Failure> {
        self.change_table(access, |table| {
            table.saved.seating.of_mut(table.seat).pace = preferences.pace;
            if let Contents::Ruled(record) = &mut table.saved.contents {
                record.set_passes_when_idle(table.seat, !preferences.always_asks);
            }
            Ok(())
        })?;
        if matches!(access, Access::Owner(_)) {
            let text = serde_json::to_string(&preferences).map_err(Failure::bad_input)?;
            self.store.set(USUAL_PREFERENCES, &text).map_err(database_failure)?;
        }
        Ok(())
    }

    pub(super) fn usual_preferences(&self) -> Result<Preferences, Failure> {
        let stored = self.store.setting(USUAL_PREFERENCES).map_err(database_failure)?;
        Ok(stored
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default())
    }
}

fn check_turn(record: &GameRecord, seat: Seat) -> Result<(), Failure> {
    match record.to_act().map_err(Failure::bad_input)? {
        Some(to_act) if to_act == seat => Ok(()),
        Some(_) => Err(Failure::bad_input("it is not your move")),
        None => Err(Failure::bad_input(TableError::Over)),
    }
}

/// The game as it was before the last move of `seat`.
fn undone(contents: &Contents, seat: Seat) -> Result<Contents, Failure> {
    match contents {
        Contents::Ruled(record) => {
            let mut record = record.clone();
            record.undo_for(seat).map_err(Failure::bad_input)?;
            Ok(Contents::Ruled(record))
        }
        Contents::Map(record) => {
            let mut record = record.clone();
            record.undo(Some(seat)).map_err(Failure::bad_input)?;
            Ok(Contents::Map(record))
        }
        Contents::Playtest(playtest) => {
            let mut playtest = playtest.clone();
            playtest.undo_for(seat).map_err(Failure::bad_input)?;
            Ok(Contents::Playtest(playtest))
        }
        Contents::Waiting(_) => Err(Failure::bad_input(TableError::NothingToUndo)),
    }
}
