//! Games at the table: starting one, playing it, and looking back over it.

use crate::{Entrant, File, Muster, Test, is_horus_heresy, pool_of, stored};
use muster_card_data::{Deck, GameId};
use muster_engine::{
    Line,
    horus_heresy::{
        self, SectorBattle,
        sitting::{Board, Sitting},
    },
    lab::{Plan, Sought, Study},
};
use muster_model::{Failure, FailureKind, play::*, table::*, testing::*};
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, RandomState};

const MAX_LISTED: u32 = 100;

/// A game as it is stored.
#[derive(Serialize, Deserialize)]
struct Saved {
    title: String,
    notes: Vec<String>,
    sitting: Sitting,
    /// What remains of it for a version of Muster that plays by other rules.
    log: Vec<Line>,
}

impl Saved {
    /// Brings the log up to date, and returns a line for the list of games.
    fn sum_up(&mut self) -> Result<String, Failure> {
        let Board { log, stage, prompt, .. } = self.sitting.board(true).map_err(Failure::bad_input)?;
        let state = log.last().filter(|_| prompt.is_none()).map_or(stage, |last| last.text.clone());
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
            Some(key) => self.open_deck(&key).map(Entrant::from),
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
        self.keep_game(title, Vec::new(), sitting).map(Replay::Table)
    }

    /// Starts a new game from a step of an old one, and returns its id.
    pub fn take_over(&self, id: u32, step: usize, people: [bool; 2]) -> Result<u32, Failure> {
        let (_, Saved { title, notes, sitting, .. }) = self.store.sitting(id).map_err(stored)?;
        let title = title.split(", taken over").next().unwrap_or_default().to_owned();
        let sitting = sitting.taken_over(step, people).map_err(Failure::bad_input)?;
        self.keep_game(format!("{title}, taken over at step {step}"), notes, sitting)
    }

    fn keep_game(&self, title: String, notes: Vec<String>, sitting: Sitting) -> Result<u32, Failure> {
        let mut saved = Saved { title, notes, sitting, log: Vec::new() };
        self.store.add_sitting(&saved.sum_up()?, &saved).map_err(stored)
    }

    /// The game as it stands; with `open`, nothing is hidden.
    pub fn tabletop(&self, id: u32, open: bool) -> Result<Tabletop, Failure> {
        self.lay_out(id, |sitting| sitting.board(open).map_err(Failure::bad_input))
    }

    pub fn review(&self, id: u32, step: usize) -> Result<Tabletop, Failure> {
        self.lay_out(id, |sitting| sitting.review(step).map_err(Failure::bad_input))
    }

    fn lay_out(&self, id: u32, draw: impl FnOnce(&Sitting) -> Result<Board, Failure>) -> Result<Tabletop, Failure> {
        let (revision, Saved { title, mut notes, sitting, log }) = self.store.sitting(id).map_err(stored)?;
        let mut board = Board::default();
        if sitting.is_playable() {
            board = draw(&sitting)?;
        } else {
            (board.news, board.log) = (log.len(), log);
            notes.push("another version of Muster played this game, so only its log can be shown".to_owned());
        }
        notes.extend(board.ignored.iter().map(|text| match text.strip_suffix(": ?") {
            Some(name) => format!("{name} plays without the text that has not been entered"),
            None => format!("played without this text: {text}"),
        }));
        let game = pool_of(&*self.catalog()?, &GameId::horus_heresy())?.game().clone();
        Ok(Tabletop { id, revision, title, notes, game, board })
    }

    pub fn make_move(&self, id: u32, revision: u32, step: Move) -> Result<(), Failure> {
        let (current, mut saved): (u32, Saved) = self.store.sitting(id).map_err(stored)?;
        if current != revision {
            return Err(Failure::new(FailureKind::Conflict, muster_db::Error::SittingMovedOn));
        }
        let made = match step {
            Move::Choose(choice) => saved.sitting.choose(choice),
            Move::Undo => saved.sitting.undo(),
        };
        made.map_err(Failure::bad_input)?;
        self.store.update_sitting(id, revision, &saved.sum_up()?, &saved).map_err(stored)
    }

    pub fn hint(&self, id: u32) -> Result<usize, Failure> {
        self.store.sitting::<Saved>(id).map_err(stored)?.1.sitting.hint().map_err(Failure::bad_input)
    }

    pub fn saved_games(&self) -> Result<SavedGames, Failure> {
        Ok(self.store.sittings(MAX_LISTED).map_err(stored)?.into_iter().map(crate::results::listed).collect())
    }

    pub fn delete_game(&self, id: u32) -> Result<(), Failure> {
        self.store.delete_sitting(id).map_err(stored)
    }
}
