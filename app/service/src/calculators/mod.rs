//! The calculators of exact odds. Each declares its inputs once, as command-line flags, and the form on its page is
//! made from those.

pub mod controls;
mod draw;
mod form;
mod iron_sky;
mod spheres;
mod wargame;

pub use draw::DrawQuestion;

use crate::{Muster, pool_of};
use clap::Subcommand;
use muster_card_data::{Deck, GameId, Pool};
use muster_engine::Unplayable;
use muster_model::{Failure, sheet::Presentation};
use serde_json::Value;

#[derive(Subcommand)]
#[non_exhaustive]
pub enum Calculation {
    /// One combat in Iron Sky and, for a deck, what a Change of Strategy would gain
    IronSky(iron_sky::Combat),
    /// An attack in Spheres of Influence, or a chain of them
    Spheres(spheres::Attack),
    /// Turn order, mobilisation and the winner in Spheres of Influence
    SpheresTable(spheres::Totals),
    /// A land battle, sea battle or airstrike in the diplomacy wargame
    Wargame(wargame::Fight),
    /// The best wargame force for a budget, against a given enemy
    WargameForce(wargame::BestForce),
    /// The earliest turn for each wargame technology
    WargameResearch(wargame::Research),
}

/// Finds a deck of a game from what the player wrote.
type DeckLookup<'a> = &'a dyn Fn(&GameId, &str) -> Result<Deck, Failure>;

/// A calculator's result twice over: laid out for people to read, and as JSON for programs.
type Answer = Result<(Presentation, Value), Failure>;

fn refusal(refusal: Unplayable) -> Failure {
    Failure::bad_input(refusal.faults().join("; "))
}

fn exact_presentation(title: String) -> Presentation {
    let mut shown = Presentation::default();
    shown.title = title;
    shown.run = "exact".to_owned();
    shown
}

/// Splits a typed list at any of `separators`, and parses each item that is not blank.
fn items<T: std::str::FromStr<Err = String>>(list: &Option<String>, separators: &[char]) -> Result<Vec<T>, Failure> {
    let items = list
        .iter()
        .flat_map(|list| list.split(separators))
        .filter(|item| !item.trim().is_empty());
    items.map(|item| item.parse().map_err(Failure::bad_input)).collect()
}

impl Muster {
    pub fn calculate(&self, calculation: &Calculation, open: DeckLookup) -> Answer {
        let catalog = self.catalog()?;
        let pool = |game: GameId| -> Result<&Pool, Failure> { pool_of(&catalog, &game) };
        match calculation {
            Calculation::IronSky(combat) => combat.answer(pool(GameId::iron_sky())?, open),
            Calculation::Spheres(attack) => attack.answer(),
            Calculation::SpheresTable(totals) => totals.answer(pool(GameId::spheres())?),
            Calculation::Wargame(fight) => fight.answer(pool(GameId::wargame())?, open),
            Calculation::WargameForce(best_force) => best_force.answer(pool(GameId::wargame())?, open),
            Calculation::WargameResearch(research) => research.answer(pool(GameId::wargame())?),
        }
    }
}
