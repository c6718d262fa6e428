//! The server calls that make, save, compare and share decks.

use super::*;
use muster_card_data::{Card, Deck, GameId};
use muster_engine::horus_heresy::DeckOdds;
use muster_model::{collection::Shortfall, decks::*, history::*};

#[server(prefix = "/internal", endpoint = "decks", input = Json)]
pub async fn decks() -> Result<Answer<Vec<DeckSummary>>, ServerFnError> {
    serve(|muster| muster.decks()).await
}

#[server(name = OpenDeckCall, prefix = "/internal", endpoint = "open-deck", input = Json)]
pub async fn open_deck(key: DeckKey) -> Result<Answer<OpenDeck>, ServerFnError> {
    serve(move |muster| muster.deck_for_editing(&key)).await
}

#[server(prefix = "/internal", endpoint = "create-deck", input = Json)]
pub async fn create_deck(deck: Deck) -> Result<Answer<DeckKey>, ServerFnError> {
    serve(move |muster| muster.create_deck(&deck)).await
}

/// Returns the new deck, and what the player should know about the file.
#[server(prefix = "/internal", endpoint = "import-deck", input = Json)]
pub async fn import_deck(
    game: GameId,
    upload: Upload,
    name: String,
) -> Result<Answer<(DeckKey, Vec<String>)>, ServerFnError> {
    serve(move |muster| {
        let (mut deck, notices) = muster.read_any_deck(&game, &upload.into_file()?)?;
        if !name.trim().is_empty() {
            deck.name = name;
        }
        Ok((muster.create_deck(&deck)?, notices))
    })
    .await
}

#[server(prefix = "/internal", endpoint = "update-deck", input = Json)]
pub async fn update_deck(
    folder: String,
    key: DeckKey,
    base: Deck,
    deck: Deck,
) -> Result<Answer<OpenDeck>, ServerFnError> {
    serve(move |muster| match muster.folder_id()? == folder {
        true => muster.save_edits(&key, &base, &deck),
        // The server has another data folder open, in which this key may belong to a different deck.
        false => Err(Failure::new(
            FailureKind::NotFound,
            "Muster holds other data than when this deck was opened",
        )),
    })
    .await
}

#[server(prefix = "/internal", endpoint = "name-fault", input = Json)]
pub async fn name_fault(key: DeckKey, name: String) -> Result<Answer<Option<String>>, ServerFnError> {
    serve(move |muster| muster.name_fault(&key, &name)).await
}

#[server(prefix = "/internal", endpoint = "delete-deck", input = Json)]
pub async fn delete_deck(key: DeckKey) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.delete_deck(&key)).await
}

#[server(prefix = "/internal", endpoint = "complete-line", input = Json)]
pub async fn complete_line(
    game: GameId,
    line: String,
    within: String,
) -> Result<Answer<(u32, Vec<(String, Card)>)>, ServerFnError> {
    serve(move |muster| muster.complete_line(&game, &line, &within)).await
}

#[server(name = AdditionsCall, prefix = "/internal", endpoint = "additions", input = Json)]
pub async fn additions(game: GameId, upload: Upload) -> Result<Answer<Additions>, ServerFnError> {
    serve(move |muster| muster.additions(&game, &upload.into_file()?)).await
}

#[server(prefix = "/internal", endpoint = "shortfalls", input = Json)]
pub async fn shortfalls(deck: Deck) -> Result<Answer<Vec<Shortfall>>, ServerFnError> {
    serve(move |muster| muster.shortfalls(&deck)).await
}

#[server(name = DeckOddsCall, prefix = "/internal", endpoint = "deck-odds", input = Json)]
pub async fn deck_odds(deck: Deck) -> Result<Answer<DeckOdds>, ServerFnError> {
    serve(move |muster| muster.deck_odds(&deck)).await
}

#[server(prefix = "/internal", endpoint = "versions", input = Json)]
pub async fn versions(key: DeckKey, limit: u32) -> Result<Answer<Vec<Version>>, ServerFnError> {
    serve(move |muster| muster.versions(&key, limit)).await
}

#[server(prefix = "/internal", endpoint = "restore-version", input = Json)]
pub async fn restore_version(version: DeckKey) -> Result<Answer<DeckKey>, ServerFnError> {
    serve(move |muster| muster.restore_version(&version)).await
}

#[server(name = DiffCall, prefix = "/internal", endpoint = "diff", input = Json)]
pub async fn diff(from: DeckKey, to: DeckKey) -> Result<Answer<Diff>, ServerFnError> {
    serve(move |muster| {
        muster.diff(
            &muster.deck_for_editing(&from)?.deck,
            &muster.deck_for_editing(&to)?.deck,
        )
    })
    .await
}

#[server(prefix = "/internal", endpoint = "bin", input = Json)]
pub async fn bin() -> Result<Answer<Vec<DeckSummary>>, ServerFnError> {
    serve(move |muster| muster.bin()).await
}

#[server(prefix = "/internal", endpoint = "undelete-deck", input = Json)]
pub async fn undelete_deck(key: DeckKey) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.undelete_deck(&key)).await
}

#[server(prefix = "/internal", endpoint = "purge-deck", input = Json)]
pub async fn purge_deck(key: DeckKey) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.purge_deck(&key)).await
}

#[server(prefix = "/internal", endpoint = "deck-code", input = Json)]
pub async fn deck_code(deck: Deck) -> Result<Answer<String>, ServerFnError> {
    serve(move |muster| muster.deck_code(&deck)).await
}

#[server(prefix = "/internal", endpoint = "preview-shared", input = Json)]
pub async fn preview_shared(code: String) -> Result<Answer<Shared>, ServerFnError> {
    serve(move |muster| muster.preview_shared(&code)).await
}

#[server(prefix = "/internal", endpoint = "save-shared", input = Json)]
pub async fn save_shared(code: String, with_cards: bool) -> Result<Answer<DeckKey>, ServerFnError> {
    serve(move |muster| muster.save_shared(&code, with_cards)).await
}
