//! The map or scenario that each game is played on: the bundled one, or the player's own in its place.

use crate::{
    CardFiles, CardFormat, File, Muster, database_failure,
    import::{changes_of_import, with_changes},
    pool_of, refusal_to_play,
};
use muster_card_data::{Game, GameId, Pool, packs, text::listed};
use muster_engine::{
    Features, Unplayable,
    map_game::{MapPlan, Offer},
};
use muster_model::{Failure, import::ImportOptions};

/// A map as a file that can be corrected and imported.
pub struct MapFile {
    pub extension: &'static str,
    pub text: String,
}

/// The setting that holds the text of the player's own map. It is empty if they have none.
fn setting_of(game: &GameId) -> String {
    format!("map of {game}")
}

fn refusal_of(file: &File, faults: impl IntoIterator<Item = String>) -> Failure {
    let lines: Vec<String> = faults.into_iter().map(|fault| format!("\n  {fault}")).collect();
    Failure::bad_input(format!("{} was not imported:{}", file.name, lines.concat()))
}

fn faults_in(file: &File) -> impl Fn(Unplayable) -> Failure {
    |refusal| refusal_of(file, refusal.faults().iter().cloned())
}

/// The type of the cards that make up a game's map, if it is made of cards.
fn map_card_type(game: &GameId) -> Result<Option<&'static str>, Failure> {
    match packs::of(game) {
        Some(pack) if Features::of(game).has_map => Ok(MapPlan::new(&pack.pool, 0)
            .offer()
            .map_err(refusal_to_play)?
            .map_card_type),
        _ => {
            let all = packs::all().iter().map(|pack| &pack.pool.game().id);
            let ids: Vec<&str> = all.filter(|id| Features::of(id).has_map).map(GameId::as_str).collect();
            Err(Failure::bad_input(format!(
                "{game} is not played on a map; the games that are have the ids {}",
                listed(&ids, "and")
            )))
        }
    }
}

impl Muster {
    pub fn games_on_maps(&self) -> Result<Vec<Game>, Failure> {
        let games = self.overview()?.games.into_iter();
        Ok(games.filter(|game| Features::of(&game.id).has_map).collect())
    }

    fn own_map(&self, game: &GameId) -> Result<Option<String>, Failure> {
        let stored = self.store.setting(&setting_of(game)).map_err(database_failure)?;
        Ok(stored.filter(|text| !text.is_empty()))
    }

    pub fn has_own_map(&self, game: &GameId) -> Result<bool, Failure> {
        Ok(self.own_map(game)?.is_some())
    }

    /// A plan with the player's own map if they have one, and with no seats yet.
    pub(crate) fn map_plan(&self, pool: &Pool, seed: u64) -> Result<MapPlan, Failure> {
        let mut plan = MapPlan::new(pool, seed);
        if let Some(own) = self.own_map(&pool.game().id)? {
            plan.map = own;
        }
        Ok(plan)
    }

    /// What can be chosen before a game.
    pub fn map_offer(&self, game: &GameId) -> Result<Offer, Failure> {
        self.map_plan(pool_of(&*self.catalog()?, game)?, 0)?
            .offer()
            .map_err(refusal_to_play)
    }

    pub fn export_map(&self, game: &GameId) -> Result<MapFile, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        Ok(match map_card_type(game)? {
            Some(kind) => {
                let cards = pool.cards().iter().filter(|card| card.kind() == Some(kind));
                MapFile {
                    extension: "csv",
                    text: CardFiles::new(pool.game(), cards, CardFormat::Csv, false).text(),
                }
            }
            None => MapFile {
                extension: "toml",
                text: self.map_plan(pool, 0)?.map,
            },
        })
    }

    /// Checks a map, and uses it for all new games. Games that have begun keep theirs.
    pub fn import_map(&self, game: &GameId, file: &File) -> Result<Offer, Failure> {
        let catalog = self.catalog()?;
        let pool = pool_of(&catalog, game)?;
        if map_card_type(game)?.is_some() {
            return self.import_map_cards(pool, file);
        }
        let mut plan = MapPlan::new(pool, 0);
        plan.map = file.text().map_err(|fault| refusal_of(file, [fault.to_string()]))?;
        let offer = plan.offer().map_err(faults_in(file))?;
        self.store.set(&setting_of(game), &plan.map).map_err(database_failure)?;
        Ok(offer)
    }

    /// It is an import of cards, which is made only if the map that it leads to has no fault.
    fn import_map_cards(&self, pool: &Pool, file: &File) -> Result<Offer, Failure> {
        let files = std::slice::from_ref(file);
        let options = ImportOptions::default();
        let (edit, report) = changes_of_import(pool, files, &options)?;
        if !report.problems.is_empty() {
            let problems = report.problems.iter();
            return Err(refusal_of(
                file,
                problems.map(|problem| format!("line {}: {}", problem.line, problem.message)),
            ));
        }
        let offer = MapPlan::new(&with_changes(pool, edit), 0)
            .offer()
            .map_err(faults_in(file))?;
        self.import_cards(&pool.game().id, files, &options)?;
        Ok(offer)
    }

    /// Goes back to the bundled map.
    pub fn reset_map(&self, game: &GameId) -> Result<(), Failure> {
        if map_card_type(game)?.is_some() {
            return Err(Failure::bad_input(
                "this game's map is made of cards, so undo their import instead",
            ));
        }
        self.store.set(&setting_of(game), "").map_err(database_failure)
    }
}
