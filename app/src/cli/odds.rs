//! The `odds` command, which runs one of the exact calculators.

use super::{Context, Output, input, lab::in_lines};
use anyhow::Result;
use muster_model::Failure;
use muster_service::Calculation;

pub fn run(context: &Context, calculation: &Calculation) -> Result<Output> {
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
