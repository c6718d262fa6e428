//! The calls of release 1 that no page makes now.

use super::*;
use muster_model::{calculator::*, decks::DeckKey, sheet::Presentation, table::*};

#[server(prefix = "/internal", endpoint = "take-over", input = Json)]
pub async fn take_over(id: u32, step: usize, people: [bool; 2]) -> Result<Answer<u32>, ServerFnError> {
    serve(move |muster| muster.take_over(id, step, people)).await
}

/// Returns a game's present position, or its position at `step` for a replay.
#[server(name = TabletopCall, prefix = "/internal", endpoint = "tabletop", input = Json)]
pub async fn tabletop(
    id: u32,
    step: Option<usize>,
    open: bool,
    log_lines: Option<usize>,
) -> Result<Answer<Tabletop>, ServerFnError> {
    serve(move |muster| {
        let mut top = step.map_or_else(|| muster.tabletop(id, open), |step| muster.review(id, step))?;
        top.shorten_log(log_lines.unwrap_or(usize::MAX));
        Ok(top)
    })
    .await
}

#[server(prefix = "/internal", endpoint = "make-move", input = Json)]
pub async fn make_move(id: u32, revision: u32, step: Move) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.make_move(id, revision, step)).await
}

#[server(prefix = "/internal", endpoint = "hint", input = Json)]
pub async fn hint(id: u32, revision: u32) -> Result<Answer<usize>, ServerFnError> {
    serve(move |muster| muster.hint_at(id, revision)).await
}

#[server(name = CalculatorCall, prefix = "/internal", endpoint = "calculator", input = Json)]
pub async fn calculator(id: String, deck: Option<DeckKey>) -> Result<Answer<Calculator>, ServerFnError> {
    serve(move |muster| muster.calculator(&id, deck.as_ref())).await
}

#[server(prefix = "/internal", endpoint = "calculate", input = Json)]
pub async fn calculate(id: String, entries: Entries) -> Result<Answer<Presentation>, ServerFnError> {
    serve(move |muster| muster.calculate_form(&id, &entries)).await
}
