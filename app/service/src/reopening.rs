//! Opens a saved game under today's rules, and tells the player if it now goes differently than its log says.

use muster_engine::{
    Line,
    table::{Board, Divergence, GameRecord, Reopened, TableError},
};
use muster_model::Failure;
use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

const MAX_CACHED_GAMES: usize = 8;

/// A cache of the games that were opened last. Opening a game can be slow, and a replay opens its game at every step.
#[derive(Default)]
pub(crate) struct RecentGames(Mutex<VecDeque<CachedGame>>);

/// One game in the cache. Its key is the whole record and log, because a restore can give another game the same id and
/// revision.
struct CachedGame {
    stored: GameRecord,
    log: Vec<Line>,
    reopened: Arc<Reopened>,
}

impl RecentGames {
    pub fn reopen(&self, stored: &GameRecord, log: &[Line]) -> Result<Arc<Reopened>, Failure> {
        if let Some(known) = self
            .cached_games()
            .iter()
            .find(|cached| cached.log == log && cached.stored == *stored)
        {
            return Ok(known.reopened.clone());
        }
        let reopened = Arc::new(stored.reopen(log).map_err(Failure::bad_input)?);
        self.add(CachedGame {
            stored: stored.clone(),
            log: log.to_vec(),
            reopened: reopened.clone(),
        });
        Ok(reopened)
    }

    /// Caches a game in which a move has just been made, since that need not be checked against its log.
    pub fn note_played(&self, stored: GameRecord, log: Vec<Line>) {
        self.add(CachedGame {
            reopened: Arc::new(stored.clone().into()),
            stored,
            log,
        });
    }

    fn add(&self, game: CachedGame) {
        let mut cached_games = self.cached_games();
        cached_games.push_front(game);
        cached_games.truncate(MAX_CACHED_GAMES);
    }

    fn cached_games(&self) -> MutexGuard<'_, VecDeque<CachedGame>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The game that the table shows, and that a move is made in.
pub(crate) fn playable_record(reopened: &Reopened) -> Result<GameRecord, TableError> {
    match reopened.divergence {
        Some(_) => reopened.record.with_a_person_to_choose(),
        None => Ok(reopened.record.clone()),
    }
}

/// Adds to a board of `record` the stored lines that come after it, marked as news.
pub(crate) fn show_whole_log(board: &mut Board, record: &GameRecord, stored: &[Line]) -> Result<(), TableError> {
    let told = record.board(true)?.log;
    let rest = match stored.strip_prefix(told.as_slice()) {
        Some(rest) => rest,
        None => {
            board.log.clear();
            stored
        }
    };
    board.news = board.log.len();
    board.log.extend_from_slice(rest);
    Ok(())
}

/// Says why the board ends before the log does, and what the player can do about it.
pub(crate) fn explain(divergence: &Divergence) -> [String; 2] {
    let difference = match (&divergence.stored, &divergence.today) {
        (Some(stored), Some(today)) => {
            format!(
                "its log has “{}” where the same choices now lead to “{}”",
                stored.text, today.text
            )
        }
        (Some(stored), None) => format!("the same choices no longer lead to “{}”", stored.text),
        (None, Some(today)) => format!("the same choices now go on to “{}”", today.text),
        (None, None) => "the same choices no longer lead to where it stopped".to_owned(),
    };
    [
        format!(
            "a rule or the reading of a card has changed since this game was saved, and it goes differently after \
            step {}: {difference}",
            divergence.step
        ),
        "the board stops before that, and the log goes on as the game was played. You can play on from the board, \
        and the game as it was will be kept too"
            .to_owned(),
    ]
}
