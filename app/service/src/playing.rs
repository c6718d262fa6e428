//! Games at the table: starting one, playing it, and looking back over it.

use crate::{
    Entrant, File, Muster, Test, is_horus_heresy, pool_of,
    reopening::{explain, show_whole_log, to_play_on},
    stored,
};
use muster_card_data::{Deck, GameId};
use muster_engine::{
    Line,
    horus_heresy::{
        self, SectorBattle,
        sitting::{Board, Reopened, Sitting, SittingError},
    },
    lab::{Plan, Sought, Study},
};
use muster_model::{Failure, FailureKind, play::*, table::*, testing::*};
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, RandomState};

const MAX_LISTED: u32 = 100;
const OLD_RESULT: &str = "an earlier version of Muster made this result; today's rules and agents played this game, so it may not be the one that was counted";
const PLAYED_ON: &str =
    "this game went on under changed rules; the game as it was first played is among your saved games";

/// A game as it is stored.
#[derive(Serialize, Deserialize)]
struct Saved {
    title: String,
    notes: Vec<String>,
    sitting: Sitting,
    /// What happened, with nothing hidden. The choices are checked against it whenever the game is opened.
    log: Vec<Line>,
}

impl Saved {
    /// Brings the log up to date, and returns a line for the list of games.
    fn sum_up(&mut self) -> Result<String, Failure> {
        let Board { log, stage, prompt, .. } = self.sitting.board(true).map_err(Failure::bad_input)?;
        let state = match (prompt, log.last()) {
            (None, Some(last)) => last.text.clone(),
            _ => stage,
        };
        self.log = log;
        Ok(format!("{}. {state}", self.title))
    }
}

impl Muster {
    pub fn play_choices(&self) -> Result<PlayChoices, Failure> {
        let (catalog, decks) = (self.catalog()?, self.all_decks()?);
        let pool = pool_of(&catalog, &GameId::horus_heresy())?;
        let names =
            |deck: &Deck| deck.counted().filter_map(|it| Some(pool.unambiguous_name(pool.card_of(it)?))).collect();
        let decks = decks.iter().filter(|(_, deck)| is_horus_heresy(&deck.game));
        let mut sectors: Vec<_> = horus_heresy::sectors(pool).collect();
        sectors.sort_by_key(|sector| sector.number("requirement"));
        let sectors = sectors.into_iter().map(|sector| {
            let requirement = sector.number("requirement").unwrap_or_default();
            (sector.name.clone(), format!("{} (needs {requirement})", sector.name))
        });
        Ok(PlayChoices {
            decks: decks.map(|(key, deck)| (key.to_string(), deck.name.clone(), names(deck))).collect(),
            planets: horus_heresy::planets(pool),
            sectors: sectors.collect(),
        })
    }

    fn prepare_game(&self, form: &PlayForm, usual_seed: u64) -> Result<Test, Failure> {
        let deck = |seat| match form.deck(seat) {
            Some(key) => self.deck_for_editing(&key).map(Entrant::from),
            None => Ok(Deck::new("No deck", GameId::horus_heresy()).into()),
        };
        let study = match form.opponent.as_str() {
            _ if !form.sector.is_empty() => {
                let forces =
                    [self.force("Your force", &form.forces[0])?, self.force("The enemy force", &form.forces[1])?];
                let mut battle = SectorBattle::new(form.sector.clone(), forces, [deck(0)?, deck(1)?]);
                battle.opponent_starts = form.opponent_starts;
                Study::Battle(battle)
            }
            "nobody" => Study::Goldfish { deck: deck(0)?, dummy: None },
            "dummy" => Study::Goldfish { deck: deck(0)?, dummy: Some(deck(1)?) },
            _ => Study::Sim { deck: deck(0)?, opponent: deck(1)? },
        };
        self.prepare_test(study, form.settings(usual_seed)?)
    }

    fn force(&self, name: &str, list: &str) -> Result<Entrant, Failure> {
        if list.trim().is_empty() {
            return Err(Failure::bad_input(format!("{name} has no cards: add some from its deck, or type a list")));
        }
        let (mut deck, _) = self.read_deck(&GameId::horus_heresy(), &File::new(name, list.as_bytes().to_vec()))?;
        deck.name = name.to_owned();
        Ok(deck.into())
    }

    /// The odds of the form's sector battle, as a test like any other.
    pub fn start_battle_test(&self, form: &PlayForm) -> Result<JobId, Failure> {
        self.start(self.prepare_game(form, 1)?, true)
    }

    /// Returns the game's id.
    pub fn start_game(&self, form: &PlayForm) -> Result<u32, Failure> {
        // Short enough to type again.
        let test = self.prepare_game(form, RandomState::new().hash_one(()) % 1_000_000)?;
        let plan = test.experiment.plan();
        let sitting = Sitting::new(plan.clone(), [true, form.opponent == "person"]).map_err(Failure::bad_input)?;
        self.keep_game(format!("{}, seed {}", test.heading.title, plan.settings.seed), test.heading.warnings, sitting)
    }

    /// Opens one game of a stored result.
    pub fn start_replay(&self, result: u32, pairing: usize, sought: Sought) -> Result<Replay, Failure> {
        let plan: Plan = self.store.result_plan(result).map_err(stored)?;
        let refuse = |refusal: muster_engine::Unplayable| Failure::bad_input(refusal.faults().join("; "));
        if plan.is_of_iron_sky() {
            return plan.retell(pairing, sought).map(Replay::Told).map_err(refuse);
        }
        let (sitting, number) = plan.replay(pairing, sought).map_err(refuse)?;
        let title = format!("{}, game {number} of result {result}", plan.pairings()[pairing]);
        let notes = if plan.gives_the_same_games() { Vec::new() } else { vec![OLD_RESULT.to_owned()] };
        self.keep_game(title, notes, sitting).map(Replay::Table)
    }

    /// Starts a new game from a step of an old one, and returns its id.
    pub fn take_over(&self, id: u32, step: usize, people: [bool; 2]) -> Result<u32, Failure> {
        let (_, Saved { title, notes, sitting, log }) = self.store.sitting(id).map_err(stored)?;
        let title = title.split(", taken over").next().unwrap_or_default().to_owned();
        let reopened = self.reopened.reopen(&sitting, &log)?;
        let sitting = reopened.sitting.taken_over(step, people).map_err(Failure::bad_input)?;
        self.keep_game(format!("{title}, taken over at step {step}"), notes, sitting)
    }

    fn keep_game(&self, title: String, notes: Vec<String>, sitting: Sitting) -> Result<u32, Failure> {
        let mut saved = Saved { title, notes, sitting, log: Vec::new() };
        self.store.add_sitting(&saved.sum_up()?, &saved).map_err(stored)
    }

    /// The game as it stands; with `open`, nothing is hidden.
    pub fn tabletop(&self, id: u32, open: bool) -> Result<Tabletop, Failure> {
        self.lay_out(id, |reopened, log| {
            let sitting = to_play_on(reopened)?;
            let mut board = sitting.board(open)?;
            if reopened.parting.is_some() {
                show_whole_log(&mut board, &sitting, log)?;
            }
            Ok(board)
        })
    }

    pub fn review(&self, id: u32, step: usize) -> Result<Tabletop, Failure> {
        self.lay_out(id, |reopened, log| {
            let mut board = reopened.sitting.review(step)?;
            if reopened.parting.is_some() && board.step == board.steps {
                show_whole_log(&mut board, &reopened.sitting, log)?;
            }
            Ok(board)
        })
    }

    /// `draw` is given the game and its stored log.
    fn lay_out(
        &self,
        id: u32,
        draw: impl FnOnce(&Reopened, &[Line]) -> Result<Board, SittingError>,
    ) -> Result<Tabletop, Failure> {
        let (revision, Saved { title, notes: kept_notes, sitting, log }) = self.store.sitting(id).map_err(stored)?;
        let mut board = Board::default();
        // What has become of the game comes first, because a page folds away all but the first few notes.
        let mut notes = Vec::new();
        match self.reopened.reopen(&sitting, &log) {
            Ok(reopened) => {
                board = draw(&reopened, &log).map_err(Failure::bad_input)?;
                notes.extend(reopened.parting.iter().flat_map(explain));
            }
            Err(refusal) => {
                board.news = log.len();
                board.log = log;
                notes.push(format!("this version of Muster can show only the log of this game: {}", refusal.message));
            }
        }
        notes.extend(kept_notes);
        let game = pool_of(&*self.catalog()?, &GameId::horus_heresy())?.game().clone();
        let mut top = Tabletop { id, revision, title, notes, game, board };
        top.notes.extend(top.unplayed());
        Ok(top)
    }

    /// If today's rules part from the game's log, the game as it was is first kept as a saved game of its own.
    pub fn make_move(&self, id: u32, revision: u32, step: Move) -> Result<(), Failure> {
        let mut saved = self.saved_at(id, revision)?;
        let reopened = self.reopened.reopen(&saved.sitting, &saved.log)?;
        saved.sitting = to_play_on(&reopened).map_err(Failure::bad_input)?;
        let made = match step {
            Move::Choose(choice) => saved.sitting.choose(choice),
            Move::Undo => saved.sitting.undo(),
        };
        made.map_err(Failure::bad_input)?;
        if reopened.parting.is_some() {
            self.keep_copy(id, &saved.title)?;
            saved.notes.insert(0, PLAYED_ON.to_owned());
        }
        self.store.update_sitting(id, revision, &saved.sum_up()?, &saved).map_err(stored)?;
        self.reopened.note_played(saved.sitting, saved.log);
        Ok(())
    }

    /// A game, unless it has moved on from `revision`.
    fn saved_at(&self, id: u32, revision: u32) -> Result<Saved, Failure> {
        let (current, saved) = self.store.sitting(id).map_err(stored)?;
        if current != revision {
            return Err(Failure::new(FailureKind::Conflict, muster_db::Error::SittingMovedOn));
        }
        Ok(saved)
    }

    /// Copies all that a game's row holds, whichever version of Muster wrote it.
    fn keep_copy(&self, id: u32, title: &str) -> Result<(), Failure> {
        let (_, row): (u32, serde_json::Value) = self.store.sitting(id).map_err(stored)?;
        // The store keeps equal games once. With the id in its summary, a copy never equals the row that it is of.
        let summary = format!("{title}. Game {id} as it was first played");
        self.store.add_sitting(&summary, &row).map_err(stored)?;
        Ok(())
    }

    pub fn hint(&self, id: u32) -> Result<usize, Failure> {
        self.hint_in(&self.store.sitting(id).map_err(stored)?.1)
    }

    /// As [`Self::hint`], but it is refused if the game has moved on from `revision`.
    pub fn hint_at(&self, id: u32, revision: u32) -> Result<usize, Failure> {
        self.hint_in(&self.saved_at(id, revision)?)
    }

    fn hint_in(&self, saved: &Saved) -> Result<usize, Failure> {
        let reopened = self.reopened.reopen(&saved.sitting, &saved.log)?;
        to_play_on(&reopened).and_then(|sitting| sitting.hint()).map_err(Failure::bad_input)
    }

    pub fn saved_games(&self) -> Result<SavedGames, Failure> {
        Ok(self.store.sittings(MAX_LISTED).map_err(stored)?.into_iter().map(crate::results::listed).collect())
    }

    pub fn delete_game(&self, id: u32) -> Result<(), Failure> {
        self.store.delete_sitting(id).map_err(stored)
    }
}
