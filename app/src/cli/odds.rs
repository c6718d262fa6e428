//! The `odds` command, which runs one of the exact calculators.

use super::{Context, Output, input, lab::in_lines};
use anyhow::Result;
use muster_model::Failure;
use muster_service::{Calculation, DrawQuestion};

#[derive(clap::Subcommand)]
pub enum Odds {
    /// The chance of drawing the cards that you want, for a deck of any game
    Draw {
        /// A deck file, or the name of a saved or sample deck
        deck: String,
        #[command(flatten)]
        question: DrawQuestion,
    },
    #[command(flatten)]
    OfOneGame(Box<Calculation>),
}

pub fn run(context: &Context, odds: &Odds) -> Result<Output> {
    let calculation = match odds {
        Odds::OfOneGame(calculation) => calculation,
        Odds::Draw { deck, question } => {
            let (shown, json) = context.muster.draw_odds(&input::deck(context, deck)?, question)?;
            return Ok(Output::new(in_lines(shown), json));
        }
    };
    let (shown, json) = context.muster.calculate(calculation, &|game, deck| {
        let found = input::deck_of(context, game, deck);
        found.map_err(|error| {
            error
                .downcast()
                .unwrap_or_else(|error| Failure::bad_input(format!("{error:#}")))
        })
    })?;
    Ok(Output::new(in_lines(shown), json))
}
