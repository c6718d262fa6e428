//! The server calls for tests of decks and their results.

use super::*;
use muster_card_data::{Deck, GameId};
use muster_model::{
    advice::BuildForm,
    decks::DeckKey,
    field::{Field, FieldChoices},
    lab::LabChoices,
    play::PlayForm,
    sheet::Presentation,
    testing::*,
};

/// Returns the deck's game, what the test form offers for the deck, and the game's field.
#[server(name = LabChoicesCall, prefix = "/internal", endpoint = "lab-choices", input = Json)]
pub async fn lab_choices(key: DeckKey) -> Result<Answer<(GameId, LabChoices, Field)>, ServerFnError> {
    serve(move |muster| {
        let game = muster.deck_for_editing(&key)?.deck.game;
        let has_field = muster_engine::Features::of(&game).has_simulator();
        let field = if has_field {
            muster.field(&game)?
        } else {
            Field::default()
        };
        Ok((game, muster.lab_choices(&key)?, field))
    })
    .await
}

#[server(name = FieldChoicesCall, prefix = "/internal", endpoint = "field-choices", input = Json)]
pub async fn field_choices() -> Result<Answer<Vec<FieldChoices>>, ServerFnError> {
    serve(move |muster| muster.field_choices()).await
}

/// Each deck comes with its weight as it was typed. With `None`, the sample decks become the field again.
#[server(prefix = "/internal", endpoint = "set-field", input = Json)]
pub async fn set_field(game: GameId, decks: Option<Vec<(DeckKey, String)>>) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| match decks {
        Some(decks) => muster.set_typed_field(decks).map(drop),
        None => muster.reset_field(&game).map(drop),
    })
    .await
}

#[server(prefix = "/internal", endpoint = "adopt-field", input = Json)]
pub async fn adopt_field(result: u32) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.adopt_field(&muster.result(result)?.findings).map(drop)).await
}

#[server(prefix = "/internal", endpoint = "start-build", input = Json)]
pub async fn start_build(form: BuildForm) -> Result<Answer<JobId>, ServerFnError> {
    serve(move |muster| muster.start_build(&form)).await
}

#[server(prefix = "/internal", endpoint = "start-explanation", input = Json)]
pub async fn start_explanation(result: u32) -> Result<Answer<JobId>, ServerFnError> {
    serve(move |muster| muster.start_explanation(result)).await
}

#[server(prefix = "/internal", endpoint = "follow-advice", input = Json)]
pub async fn follow_advice(result: u32, place: usize, undo: bool) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.follow_advice(result, place, undo).map(drop)).await
}

#[server(prefix = "/internal", endpoint = "save-advised", input = Json)]
pub async fn save_advised(result: u32, place: usize) -> Result<Answer<DeckKey>, ServerFnError> {
    serve(move |muster| muster.save_advised(result, place)).await
}

#[server(prefix = "/internal", endpoint = "start-test", input = Json)]
pub async fn start_test(request: TestRequest) -> Result<Answer<JobId>, ServerFnError> {
    serve(move |muster| muster.start_test(request)).await
}

#[server(prefix = "/internal", endpoint = "start-estimate", input = Json)]
pub async fn start_estimate(deck: Deck) -> Result<Answer<JobId>, ServerFnError> {
    serve(move |muster| muster.start_estimate(&deck)).await
}

#[server(prefix = "/internal", endpoint = "start-battle-test", input = Json)]
pub async fn start_battle_test(form: PlayForm) -> Result<Answer<JobId>, ServerFnError> {
    serve(move |muster| muster.start_battle_test(&form)).await
}

/// Returns a test's status, and what it has found so far.
#[server(prefix = "/internal", endpoint = "test-status", input = Json)]
pub async fn test_status(job: JobId) -> Result<Answer<(JobStatus<Presentation>, Option<Presentation>)>, ServerFnError> {
    serve(move |muster| {
        let status = muster.test_status(job)?.map(|report| muster.present(&report));
        Ok((status, muster.shown_so_far(job)))
    })
    .await
}

#[server(prefix = "/internal", endpoint = "cancel-test", input = Json)]
pub async fn cancel_test(job: JobId) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| {
        muster.cancel_test(job);
        Ok(())
    })
    .await
}

#[server(prefix = "/internal", endpoint = "results", input = Json)]
pub async fn results(deck: Option<DeckKey>) -> Result<Answer<Vec<Listed>>, ServerFnError> {
    serve(move |muster| muster.results(deck.as_ref(), 100)).await
}

#[server(prefix = "/internal", endpoint = "stored-result", input = Json)]
pub async fn stored_result(id: u32) -> Result<Answer<Presentation>, ServerFnError> {
    serve(move |muster| Ok(muster.present(&muster.result(id)?))).await
}

#[server(prefix = "/internal", endpoint = "is-result-current", input = Json)]
pub async fn is_result_current(id: u32) -> Result<Answer<bool>, ServerFnError> {
    serve(move |muster| muster.is_result_current(id)).await
}

#[server(prefix = "/internal", endpoint = "save-suggested", input = Json)]
pub async fn save_suggested(id: u32) -> Result<Answer<DeckKey>, ServerFnError> {
    serve(move |muster| muster.save_suggested(id)).await
}

#[server(prefix = "/internal", endpoint = "apply-suggested", input = Json)]
pub async fn apply_suggested(id: u32) -> Result<Answer<DeckKey>, ServerFnError> {
    serve(move |muster| muster.apply_suggested(id)).await
}
