//! Games at the table: starting one, playing it, and looking back over it.

use crate::{
    Muster, database_failure, pool_of, refusal_to_play,
    reopening::{explain, playable_record, show_whole_log},
    tables::saved::{Contents, SavedGame},
};
use muster_engine::{
    Line,
    lab::{Plan, Sought},
    map_game::MapRecord,
    table::{Board, GameRecord, Reopened, TableError},
};
use muster_model::{Failure, FailureKind, play::*, table::*};
use std::hash::{BuildHasher, RandomState};

const MAX_LISTED: u32 = 100;
const OLD_RESULT: &str = "an earlier version of Muster made this result; today's rules and agents played this game, so it may not be the one that was counted";
pub(crate) const STILL_SECRET: &str = "this would show your friend's hidden cards, so it opens once the game is over";
const PLAYED_ON: &str =
    "this game went on under changed rules; the game as it was first played is among your saved games";

impl Muster {
    /// Returns the game's id.
    pub fn start_game(&self, form: &PlayForm) -> Result<u32, Failure> {
        // Short enough to type again.
        let test = self.prepare_game(form, RandomState::new().hash_one(()) % 1_000_000)?;
        let plan = test.experiment.plan();
        let record =
            GameRecord::new(plan.clone(), &[true, form.opponent()? == Opponent::Person]).map_err(Failure::bad_input)?;
        self.save_new_game(
            format!("{}, seed {}", test.heading.title, plan.settings.seed),
            test.heading.warnings,
            record,
        )
    }

    /// Tells one game of a stored result in plain words.
    pub fn retell_game(
        &self,
        result: u32,
        pairing: usize,
        sought: Sought,
    ) -> Result<Vec<muster_engine::Line>, Failure> {
        let plan: Plan = self.store.result_plan(result).map_err(database_failure)?;
        plan.retell(pairing, sought).map_err(refusal_to_play)
    }

    /// Opens one game of a stored result as a replay.
    pub fn start_replay(&self, result: u32, pairing: usize, sought: Sought) -> Result<Replay, Failure> {
        let plan: Plan = self.store.result_plan(result).map_err(database_failure)?;
        if !plan.features().has_table {
            return self.retell_game(result, pairing, sought).map(Replay::Told);
        }
        let (record, number) = plan.replay_game(pairing, sought).map_err(refusal_to_play)?;
        self.save_replay(&plan, result, pairing, number, Contents::Ruled(Box::new(record)))
            .map(Replay::Table)
    }

    /// As [`Self::start_replay`], but a game on a map is opened at its table too. Returns the table's id.
    #[doc(hidden)]
    pub fn open_replay(&self, result: u32, pairing: usize, sought: Sought) -> Result<u32, Failure> {
        let plan: Plan = self.store.result_plan(result).map_err(database_failure)?;
        let (contents, number) = if plan.features().has_map {
            let (on_map, number) = plan.replay_on_map(pairing, sought).map_err(refusal_to_play)?;
            (
                Contents::Map(Box::new(MapRecord::new(on_map).map_err(Failure::bad_input)?)),
                number,
            )
        } else {
            let (record, number) = plan.replay_game(pairing, sought).map_err(refusal_to_play)?;
            (Contents::Ruled(Box::new(record)), number)
        };
        self.save_replay(&plan, result, pairing, number, contents)
    }

    fn save_replay(
        &self,
        plan: &Plan,
        result: u32,
        pairing: usize,
        number: u64,
        contents: Contents,
    ) -> Result<u32, Failure> {
        let title = format!("{}, game {number} of result {result}", plan.pairings()[pairing]);
        let notes = if plan.gives_the_same_games() {
            Vec::new()
        } else {
            vec![OLD_RESULT.to_owned()]
        };
        self.add_table(SavedGame::new(title, notes, contents))
    }

    /// Starts a new game from a step of an old one, and returns its id.
    pub fn take_over(&self, id: u32, step: usize, people: [bool; 2]) -> Result<u32, Failure> {
        let (_, saved) = self.load_without_secrets(id)?;
        let title = saved.title.split(", taken over").next().unwrap_or_default();
        let reopened = self.reopened.reopen(saved.record()?, &saved.log)?;
        let record = reopened.record.taken_over(step, &people).map_err(Failure::bad_input)?;
        self.save_new_game(format!("{title}, taken over at step {step}"), saved.notes, record)
    }

    fn save_new_game(&self, title: String, notes: Vec<String>, record: GameRecord) -> Result<u32, Failure> {
        self.add_table(SavedGame::new(title, notes, Contents::Ruled(Box::new(record))))
    }

    /// Lays out the game's present position. If `open` is true, hidden cards are shown too.
    pub fn tabletop(&self, id: u32, open: bool) -> Result<Tabletop, Failure> {
        self.lay_out(id, |reopened, log| {
            let record = playable_record(reopened)?;
            let mut board = record.board(open)?;
            if reopened.divergence.is_some() {
                show_whole_log(&mut board, &record, log)?;
            }
            Ok(board)
        })
    }

    pub fn review(&self, id: u32, step: usize) -> Result<Tabletop, Failure> {
        self.lay_out(id, |reopened, log| {
            let mut board = reopened.record.review(step)?;
            if reopened.divergence.is_some() && board.step == board.steps {
                show_whole_log(&mut board, &reopened.record, log)?;
            }
            Ok(board)
        })
    }

    /// Opens a saved game and lays it out for a page. `draw` makes the board from the game and its stored log.
    fn lay_out(
        &self,
        id: u32,
        draw: impl FnOnce(&Reopened, &[Line]) -> Result<Board, TableError>,
    ) -> Result<Tabletop, Failure> {
        let (revision, saved) = self.load_without_secrets(id)?;
        let record = saved.record()?.clone();
        let SavedGame {
            title,
            notes: kept_notes,
            log,
            ..
        } = saved;
        let mut board = Board::default();
        // What has become of the game comes first, because a page folds away all but the first few notes.
        let mut notes = Vec::new();
        match self.reopened.reopen(&record, &log) {
            Ok(reopened) => {
                board = draw(&reopened, &log).map_err(Failure::bad_input)?;
                notes.extend(reopened.divergence.iter().flat_map(explain));
            }
            Err(refusal) => {
                board.news = log.len();
                board.log = log;
                notes.push(format!(
                    "this version of Muster can show only the log of this game: {}",
                    refusal.message
                ));
            }
        }
        notes.extend(kept_notes);
        let game = pool_of(&*self.catalog()?, &record.plan().game().id)?.game().clone();
        let mut tabletop = Tabletop {
            id,
            revision,
            title,
            notes,
            game,
            board,
        };
        tabletop.notes.extend(tabletop.unplayed());
        Ok(tabletop)
    }

    /// Makes a move and saves the game. If today's rules disagree with the game's log, the game as it was is first
    /// saved as a separate copy.
    pub fn make_move(&self, id: u32, revision: u32, step: Move) -> Result<(), Failure> {
        let mut saved = self.saved_at(id, revision)?;
        let mut record = self.playable(&saved)?;
        let made = match step {
            Move::Choose(choice) => record.choose(choice),
            Move::Undo => record.undo(),
        };
        made.map_err(Failure::bad_input)?;
        self.keep_if_changed(id, &saved.record()?.clone(), &mut saved)?;
        saved.contents = Contents::Ruled(Box::new(record));
        saved.seating.advance();
        self.store_table(id, revision, saved)
    }

    /// The game as today's rules play it, ready for a move.
    pub(crate) fn playable(&self, saved: &SavedGame) -> Result<GameRecord, Failure> {
        playable_record(&*self.reopened.reopen(saved.record()?, &saved.log)?).map_err(Failure::bad_input)
    }

    /// Is called before a stored game is replaced. If today's rules disagree with its log, it is kept as a copy.
    pub(crate) fn keep_if_changed(&self, id: u32, stored: &GameRecord, saved: &mut SavedGame) -> Result<(), Failure> {
        if self.reopened.reopen(stored, &saved.log)?.divergence.is_some() {
            self.keep_as_first_played(id, saved)?;
        }
        Ok(())
    }

    /// Copies a game's row before the game goes on under changed rules, and notes that in it.
    pub(crate) fn keep_as_first_played(&self, id: u32, saved: &mut SavedGame) -> Result<(), Failure> {
        self.keep_copy(id, &saved.title)?;
        saved.notes.insert(0, PLAYED_ON.to_owned());
        Ok(())
    }

    /// Loads a game for a use that may show all its cards. That is refused while a friend elsewhere still plays it.
    fn load_without_secrets(&self, id: u32) -> Result<(u32, SavedGame), Failure> {
        let (revision, saved) = self.load_table(id)?;
        if saved.seating.is_remote && self.playable(&saved)?.to_act().map_err(Failure::bad_input)?.is_some() {
            return Err(Failure::bad_input(STILL_SECRET));
        }
        Ok((revision, saved))
    }

    /// Loads a saved game, and fails if it has changed since `revision`.
    fn saved_at(&self, id: u32, revision: u32) -> Result<SavedGame, Failure> {
        let (current, saved) = self.load_without_secrets(id)?;
        if current != revision {
            return Err(Failure::new(FailureKind::Conflict, muster_db::Error::SittingMovedOn));
        }
        Ok(saved)
    }

    /// Copies all that a game's row holds, whichever version of Muster wrote it.
    fn keep_copy(&self, id: u32, title: &str) -> Result<(), Failure> {
        let (_, mut row): (u32, serde_json::Map<String, serde_json::Value>) =
            self.store.saved_game(id).map_err(database_failure)?;
        // The seats' links stay with the game that goes on.
        if let Some(seats) = row.get_mut("seating").and_then(|seating| seating.get_mut("seats")) {
            *seats = serde_json::json!([]);
        }
        // The store keeps only one of two equal games. Putting the id in the summary makes the copy differ from the
        // original.
        let summary = format!("{title}. Game {id} as it was first played");
        self.store.add_saved_game(&summary, &row).map_err(database_failure)?;
        Ok(())
    }

    pub fn hint(&self, id: u32) -> Result<usize, Failure> {
        self.hint_in(&self.load_without_secrets(id)?.1)
    }

    /// As [`Self::hint`], but it is refused if the game has moved on from `revision`.
    pub fn hint_at(&self, id: u32, revision: u32) -> Result<usize, Failure> {
        self.hint_in(&self.saved_at(id, revision)?)
    }

    fn hint_in(&self, saved: &SavedGame) -> Result<usize, Failure> {
        self.playable(saved)?.hint().map_err(Failure::bad_input)
    }

    pub fn saved_games(&self) -> Result<SavedGames, Failure> {
        Ok(self
            .store
            .saved_games(MAX_LISTED)
            .map_err(database_failure)?
            .into_iter()
            .map(crate::results::listed)
            .collect())
    }

    pub fn delete_game(&self, id: u32) -> Result<(), Failure> {
        self.store.delete_saved_game(id).map_err(database_failure)
    }
}
