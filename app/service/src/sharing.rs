//! Shares a deck as a code, which is a piece of text that anyone's Muster can open.

use crate::{File, Muster, is_as_bundled, pool_of};
use muster_card_data::{Card, Deck, Game, Outcome, Pool};
use muster_importers::DeckCode;
use muster_model::{
    Failure,
    decks::{DeckKey, Shared},
    import::{ImportOptions, ImportReport},
};

pub(crate) fn read_code(code: &str) -> Result<DeckCode, Failure> {
    let read = DeckCode::read(code)
        .ok_or_else(|| Failure::bad_input("this is not a deck code, which starts with muster1."))?;
    read.map_err(Failure::bad_input)
}

impl Muster {
    pub fn is_deck_code(text: &str) -> bool {
        DeckCode::read(text).is_some()
    }

    /// Makes a deck's code. It includes any of the deck's cards that differ from the bundled ones, but no owned counts
    /// or scans.
    pub fn deck_code(&self, deck: &Deck) -> Result<String, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, &deck.game)?;
        let mut carried: Vec<Card> = deck
            .entries
            .iter()
            .filter_map(|entry| pool.card_of(entry))
            .filter(|card| !is_as_bundled(card))
            .cloned()
            .collect();
        carried.sort_by(|a, b| a.id.cmp(&b.id));
        carried.dedup();
        Ok(DeckCode::write(pool, deck, &carried))
    }

    /// What [`Self::save_shared`] would save.
    pub fn preview_shared(&self, text: &str) -> Result<Shared, Failure> {
        let code = read_code(text)?;
        let catalog = self.catalog()?;
        let game = catalog
            .pool(&code.game())
            .map_or_else(|| Game::new(code.game()), |pool| Ok(pool.game().clone()));
        let pool = Pool::new(game.map_err(Failure::bad_input)?, Vec::new());
        let (deck, _) =
            muster_importers::read_deck(&pool, &File::new("Shared deck", text)).map_err(Failure::bad_input)?;
        let rows = self.import_shared_cards(&code, true)?.preview;
        let [added, updated] = [Outcome::Added, Outcome::Updated].map(|outcome| {
            let mut names: Vec<String> = rows
                .iter()
                .filter(|row| row.outcome == outcome)
                .map(|row| row.name.clone())
                .collect();
            names.dedup();
            names
        });
        Ok(Shared {
            deck,
            game_name: match code.game_name() {
                Some(name) if catalog.pool(&code.game()).is_none() => name.to_owned(),
                _ => pool.game().name.clone(),
            },
            added,
            updated,
        })
    }

    /// Saves the deck as a new one. Its cards come in as an import that can be undone, and that leaves alone every
    /// value that the player gave.
    pub fn save_shared(&self, text: &str, with_cards: bool) -> Result<DeckKey, Failure> {
        let code = read_code(text)?;
        if with_cards {
            self.import_shared_cards(&code, false)?;
        }
        self.create_deck(&self.read_deck(&code.game(), &File::new("Shared deck", text))?.0)
    }

    fn import_shared_cards(&self, code: &DeckCode, dry_run: bool) -> Result<ImportReport, Failure> {
        let Some(cards) = code.cards() else {
            return Ok(ImportReport::default());
        };
        let mut options = options_for_carried_cards();
        options.dry_run = dry_run;
        let report = self.import_cards(&code.game(), &[cards], &options)?;
        check_carried_cards(&report)?;
        Ok(report)
    }
}

/// The cards in a code leave alone every value that the player gave, and their owned counts.
pub(crate) fn options_for_carried_cards() -> ImportOptions {
    let mut options = ImportOptions::default();
    options.merge.keep_mine = true;
    options.merge.owned = muster_card_data::OwnedCounts::Ignore;
    options
}

pub(crate) fn check_carried_cards(report: &ImportReport) -> Result<(), Failure> {
    match report.problems.first() {
        Some(problem) => Err(Failure::bad_input(format!(
            "the cards in this code cannot be read: {}",
            problem.message
        ))),
        None => Ok(()),
    }
}
