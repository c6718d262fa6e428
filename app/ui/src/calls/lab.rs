//! The server calls for tests of decks, their results, and the odds calculators.

use super::*;
use muster_card_data::Deck;
use muster_model::{calculator::*, decks::DeckKey, lab::LabChoices, play::PlayForm, sheet::Presentation, testing::*};

/// Returns the deck's game, and what the test form offers for the deck.
#[server(name = LabChoicesCall, prefix = "/internal", endpoint = "lab-choices", input = Json)]
pub async fn lab_choices(key: DeckKey) -> Result<Answer<(muster_card_data::GameId, LabChoices)>, ServerFnError> {
    serve(move |muster| Ok((muster.deck_for_editing(&key)?.deck.game, muster.lab_choices(&key)?))).await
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

#[server(prefix = "/internal", endpoint = "test-status", input = Json)]
pub async fn test_status(job: JobId) -> Result<Answer<JobStatus<Presentation>>, ServerFnError> {
    serve(move |muster| Ok(muster.test_status(job)?.map(|report| muster.present(&report)))).await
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

#[server(name = CalculatorCall, prefix = "/internal", endpoint = "calculator", input = Json)]
pub async fn calculator(id: String, deck: Option<DeckKey>) -> Result<Answer<Calculator>, ServerFnError> {
    serve(move |muster| muster.calculator(&id, deck.as_ref())).await
}

#[server(prefix = "/internal", endpoint = "calculate", input = Json)]
pub async fn calculate(id: String, entries: Entries) -> Result<Answer<Presentation>, ServerFnError> {
    serve(move |muster| muster.calculate_form(&id, &entries)).await
}
