//! The server calls that start, list and delete games at the table.

use super::*;
use muster_engine::lab::Sought;
use muster_model::play::*;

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
    serve(move |muster| muster.open_table_from(&form)).await
}

#[server(prefix = "/internal", endpoint = "start-replay", input = Json)]
pub async fn start_replay(result: u32, pairing: usize, sought: Sought) -> Result<Answer<u32>, ServerFnError> {
    serve(move |muster| muster.open_replay(result, pairing, sought)).await
}

#[server(prefix = "/internal", endpoint = "delete-game", input = Json)]
pub async fn delete_game(id: u32) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.delete_game(id)).await
}
