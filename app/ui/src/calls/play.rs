//! The server calls that start, play and replay games at the table.

use super::*;
use muster_engine::lab::Sought;
use muster_model::{play::*, table::*};

/// Returns what the play forms offer, and the set-up of the stored sector battle `result` if one is given.
#[server(name = PlayChoicesCall, prefix = "/internal", endpoint = "play-choices", input = Json)]
pub async fn play_choices(result: Option<u32>) -> Result<Answer<(PlayChoices, Option<PlayForm>)>, ServerFnError> {
    serve(move |muster| {
        Ok((
            muster.play_choices()?,
            result.map(|id| muster.battle_form(id)).transpose()?,
        ))
    })
    .await
}

#[server(name = SavedGamesCall, prefix = "/internal", endpoint = "saved-games", input = Json)]
pub async fn saved_games() -> Result<Answer<SavedGames>, ServerFnError> {
    serve(move |muster| muster.saved_games()).await
}

#[server(prefix = "/internal", endpoint = "start-game", input = Json)]
pub async fn start_game(form: PlayForm) -> Result<Answer<u32>, ServerFnError> {
    serve(move |muster| muster.start_game(&form)).await
}

#[server(prefix = "/internal", endpoint = "start-replay", input = Json)]
pub async fn start_replay(result: u32, pairing: usize, sought: Sought) -> Result<Answer<Replay>, ServerFnError> {
    serve(move |muster| muster.start_replay(result, pairing, sought)).await
}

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

#[server(prefix = "/internal", endpoint = "delete-game", input = Json)]
pub async fn delete_game(id: u32) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.delete_game(id)).await
}
