//! The pages' calls to the service. They are private to the pages, which ship in the same binary.

use leptos::{prelude::*, server_fn::codec::Json};
use muster_card_data::{Card, CardId, Deck, Game, GameId, ScanId, ability::Place};
use muster_engine::{horus_heresy::DeckOdds, lab::Sought};
use muster_model::{
    Failure, FailureKind, backups::*, calculator::*, cards::*, decks::*, entry::*, history::*, import::*,
    lab::LabChoices, play::*, reading::*, search::*, sheet::Presentation, table::*, testing::*,
};
use serde::{Deserialize, Serialize};

pub type Answer<T> = Result<T, Failure>;

/// A refusal is an ordinary answer. The outer error means that no answer came.
type Reply<T> = Result<Answer<T>, ServerFnError>;

/// Waits for a call, and counts a server that does not answer as one more failure.
pub async fn ask<T>(call: impl Future<Output = Reply<T>>) -> Answer<T> {
    call.await.unwrap_or_else(|error| match error {
        // The server turned the call away before it reached the service.
        ServerFnError::MiddlewareError(reason) => Err(Failure::new(FailureKind::Unavailable, reason)),
        _ => Err(Failure::new(FailureKind::Unavailable, "Muster is not answering. Is it still running?")),
    })
}

/// Runs `work` off the async threads.
#[cfg(feature = "ssr")]
async fn serve<T: Send + 'static>(
    work: impl FnOnce(&muster_service::Muster) -> Answer<T> + Send + 'static,
) -> Reply<T> {
    let muster = use_context::<std::sync::Arc<muster_service::Muster>>()
        .ok_or_else(|| ServerFnError::new("the service is missing"))?;
    tokio::task::spawn_blocking(move || work(&muster)).await.map_err(ServerFnError::new)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    pub name: String,
    pub base64: String,
    /// It came with a whole folder.
    pub in_folder: bool,
}

impl Upload {
    pub fn new(name: String, bytes: &[u8]) -> Self {
        use base64::Engine;
        Self { name, base64: base64::prelude::BASE64_STANDARD.encode(bytes), in_folder: false }
    }

    #[cfg(feature = "ssr")]
    fn into_file(self) -> Answer<muster_service::File> {
        use base64::Engine;
        let bytes = base64::prelude::BASE64_STANDARD.decode(self.base64).map_err(Failure::bad_input)?;
        Ok(if self.in_folder {
            muster_service::File::in_folder(self.name, bytes)
        } else {
            muster_service::File::new(self.name, bytes)
        })
    }
}

#[server(name = OverviewCall, prefix = "/internal", endpoint = "overview", input = Json)]
pub async fn overview() -> Result<Answer<Overview>, ServerFnError> {
    serve(|muster| muster.overview()).await
}

#[server(prefix = "/internal", endpoint = "hide-practice", input = Json)]
pub async fn hide_practice(hidden: bool) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.hide_practice(hidden)).await
}

#[server(name = SearchCall, prefix = "/internal", endpoint = "search", input = Json)]
pub async fn search(search: Search) -> Result<Answer<Found>, ServerFnError> {
    serve(move |muster| muster.search(&search)).await
}

#[server(name = CardCall, prefix = "/internal", endpoint = "card", input = Json)]
pub async fn card(game: GameId, id: CardId) -> Result<Answer<CardDetails>, ServerFnError> {
    serve(move |muster| muster.card(&game, &id)).await
}

#[server(prefix = "/internal", endpoint = "import-cards", input = Json)]
pub async fn import_cards(
    game: GameId,
    uploads: Vec<Upload>,
    options: ImportOptions,
) -> Result<Answer<ImportReport>, ServerFnError> {
    serve(move |muster| {
        muster.import_cards(&game, &uploads.into_iter().map(Upload::into_file).collect::<Answer<Vec<_>>>()?, &options)
    })
    .await
}

#[server(prefix = "/internal", endpoint = "import-progress", input = Json)]
pub async fn import_progress() -> Result<Answer<f64>, ServerFnError> {
    serve(|muster| Ok(muster.import_progress())).await
}

#[server(prefix = "/internal", endpoint = "changes", input = Json)]
pub async fn changes() -> Result<Answer<Vec<Change>>, ServerFnError> {
    serve(|muster| muster.changes(200)).await
}

#[server(prefix = "/internal", endpoint = "undo", input = Json)]
pub async fn undo(change: u32) -> Result<Answer<Undone>, ServerFnError> {
    serve(move |muster| muster.undo(Some(change), None)).await
}

#[server(prefix = "/internal", endpoint = "preview-entry", input = Json)]
pub async fn preview_entry(entry: QuickEntry) -> Result<Answer<Entered>, ServerFnError> {
    serve(move |muster| muster.preview_entry(&entry)).await
}

#[server(prefix = "/internal", endpoint = "enter", input = Json)]
pub async fn enter(entry: QuickEntry) -> Result<Answer<Entered>, ServerFnError> {
    serve(move |muster| muster.enter(&entry)).await
}

#[server(prefix = "/internal", endpoint = "assist", input = Json)]
pub async fn assist(text: String, place: Place, on_sector: bool) -> Result<Answer<Assistance>, ServerFnError> {
    serve(move |muster| muster.assist(&text, place, on_sector)).await
}

#[server(prefix = "/internal", endpoint = "explain-text", input = Json)]
pub async fn explain_text(text: String, place: Place, on_sector: bool) -> Result<Answer<Explained>, ServerFnError> {
    serve(move |muster| muster.explain_text(&text, place, on_sector)).await
}

#[server(name = RewordCall, prefix = "/internal", endpoint = "reword", input = Json)]
pub async fn reword(request: Reword) -> Result<Answer<Reworded>, ServerFnError> {
    serve(move |muster| muster.reword(&request)).await
}

#[server(name = WorklistCall, prefix = "/internal", endpoint = "worklist", input = Json)]
pub async fn worklist(bookmark: Bookmark) -> Result<Answer<Worklist>, ServerFnError> {
    serve(move |muster| muster.worklist(&bookmark)).await
}

#[server(prefix = "/internal", endpoint = "text-tally", input = Json)]
pub async fn text_tally(deck: Deck) -> Result<Answer<Tally>, ServerFnError> {
    serve(move |muster| muster.text_tally(&deck)).await
}

#[server(prefix = "/internal", endpoint = "edit-card", input = Json)]
pub async fn edit_card(edit: CardEdit) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.edit_card(&edit)).await
}

#[server(prefix = "/internal", endpoint = "set-scan", input = Json)]
pub async fn set_scan(
    game: GameId,
    id: CardId,
    upload: Option<Upload>,
) -> Result<Answer<Option<ScanId>>, ServerFnError> {
    serve(move |muster| muster.set_scan(&game, &id, upload.map(Upload::into_file).transpose()?.map(|file| file.bytes)))
        .await
}

#[server(prefix = "/internal", endpoint = "merge-card", input = Json)]
pub async fn merge_card(game: GameId, id: CardId, into: String) -> Result<Answer<CardId>, ServerFnError> {
    serve(move |muster| muster.merge_card(&game, &id, &into)).await
}

#[server(prefix = "/internal", endpoint = "revert-card", input = Json)]
pub async fn revert_card(game: GameId, id: CardId) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.revert_card(&game, id.as_str())).await
}

#[server(prefix = "/internal", endpoint = "delete-card", input = Json)]
pub async fn delete_card(game: GameId, id: CardId) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.delete_card(&game, &id)).await
}

#[server(prefix = "/internal", endpoint = "set-game", input = Json)]
pub async fn set_game(game: Game) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.set_game(game)).await
}

#[server(prefix = "/internal", endpoint = "decks", input = Json)]
pub async fn decks() -> Result<Answer<Vec<DeckSummary>>, ServerFnError> {
    serve(|muster| muster.decks()).await
}

#[server(name = OpenDeckCall, prefix = "/internal", endpoint = "open-deck", input = Json)]
pub async fn open_deck(key: DeckKey) -> Result<Answer<OpenDeck>, ServerFnError> {
    serve(move |muster| muster.open_deck(&key)).await
}

#[server(prefix = "/internal", endpoint = "create-deck", input = Json)]
pub async fn create_deck(deck: Deck) -> Result<Answer<DeckKey>, ServerFnError> {
    serve(move |muster| muster.create_deck(&deck)).await
}

#[server(prefix = "/internal", endpoint = "import-deck", input = Json)]
pub async fn import_deck(game: GameId, upload: Upload, name: Option<String>) -> Result<Answer<DeckKey>, ServerFnError> {
    serve(move |muster| {
        let (mut deck, _) = muster.read_any_deck(&game, &upload.into_file()?)?;
        deck.name = name.filter(|name| !name.trim().is_empty()).unwrap_or(deck.name);
        muster.create_deck(&deck)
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
        true => muster.update_deck(&key, &base, &deck),
        // Its key may now be another deck's.
        false => Err(Failure::new(FailureKind::NotFound, "Muster holds other data than when this deck was opened")),
    })
    .await
}

#[server(prefix = "/internal", endpoint = "delete-deck", input = Json)]
pub async fn delete_deck(key: DeckKey) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.delete_deck(&key)).await
}

#[server(prefix = "/internal", endpoint = "start-test", input = Json)]
pub async fn start_test(request: TestRequest) -> Result<Answer<JobId>, ServerFnError> {
    serve(move |muster| muster.start_test(request)).await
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

#[server(prefix = "/internal", endpoint = "syntax", input = Json)]
pub async fn syntax() -> Result<Answer<(Vec<Example>, Vec<String>)>, ServerFnError> {
    serve(move |muster| muster.syntax()).await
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
    serve(move |muster| muster.diff(&muster.open_deck(&from)?.deck, &muster.open_deck(&to)?.deck)).await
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

#[server(prefix = "/internal", endpoint = "start-estimate", input = Json)]
pub async fn start_estimate(deck: Deck) -> Result<Answer<JobId>, ServerFnError> {
    serve(move |muster| muster.start_estimate(&deck)).await
}

#[server(prefix = "/internal", endpoint = "results", input = Json)]
pub async fn results(deck: Option<DeckKey>) -> Result<Answer<Vec<Listed>>, ServerFnError> {
    serve(move |muster| muster.results(deck.as_ref(), 100)).await
}

#[server(prefix = "/internal", endpoint = "stored-result", input = Json)]
pub async fn stored_result(id: u32) -> Result<Answer<Presentation>, ServerFnError> {
    serve(move |muster| Ok(muster.present(&muster.result(id)?))).await
}

#[server(prefix = "/internal", endpoint = "save-suggested", input = Json)]
pub async fn save_suggested(id: u32) -> Result<Answer<DeckKey>, ServerFnError> {
    serve(move |muster| muster.save_suggested(id)).await
}

#[server(name = LabChoicesCall, prefix = "/internal", endpoint = "lab-choices", input = Json)]
pub async fn lab_choices(key: DeckKey) -> Result<Answer<LabChoices>, ServerFnError> {
    serve(move |muster| muster.lab_choices(&key)).await
}

#[server(name = PlayChoicesCall, prefix = "/internal", endpoint = "play-choices", input = Json)]
pub async fn play_choices() -> Result<Answer<PlayChoices>, ServerFnError> {
    serve(move |muster| muster.play_choices()).await
}

#[server(name = SavedGamesCall, prefix = "/internal", endpoint = "saved-games", input = Json)]
pub async fn saved_games() -> Result<Answer<SavedGames>, ServerFnError> {
    serve(move |muster| muster.saved_games()).await
}

#[server(prefix = "/internal", endpoint = "start-game", input = Json)]
pub async fn start_game(form: PlayForm) -> Result<Answer<u32>, ServerFnError> {
    serve(move |muster| muster.start_game(&form)).await
}

#[server(prefix = "/internal", endpoint = "start-battle-test", input = Json)]
pub async fn start_battle_test(form: PlayForm) -> Result<Answer<JobId>, ServerFnError> {
    serve(move |muster| muster.start_battle_test(&form)).await
}

#[server(prefix = "/internal", endpoint = "start-replay", input = Json)]
pub async fn start_replay(result: u32, pairing: usize, sought: Sought) -> Result<Answer<Replay>, ServerFnError> {
    serve(move |muster| muster.start_replay(result, pairing, sought)).await
}

#[server(name = CalculatorCall, prefix = "/internal", endpoint = "calculator", input = Json)]
pub async fn calculator(id: String, deck: Option<DeckKey>) -> Result<Answer<Calculator>, ServerFnError> {
    serve(move |muster| muster.calculator(&id, deck.as_ref())).await
}

#[server(prefix = "/internal", endpoint = "calculate", input = Json)]
pub async fn calculate(id: String, entries: Entries) -> Result<Answer<Presentation>, ServerFnError> {
    serve(move |muster| muster.calculate_form(&id, &entries)).await
}

#[server(prefix = "/internal", endpoint = "take-over", input = Json)]
pub async fn take_over(id: u32, step: usize, people: [bool; 2]) -> Result<Answer<u32>, ServerFnError> {
    serve(move |muster| muster.take_over(id, step, people)).await
}

/// With a `step`, for a review.
#[server(name = TabletopCall, prefix = "/internal", endpoint = "tabletop", input = Json)]
pub async fn tabletop(id: u32, step: Option<usize>, open: bool) -> Result<Answer<Tabletop>, ServerFnError> {
    serve(move |muster| step.map_or_else(|| muster.tabletop(id, open), |step| muster.review(id, step))).await
}

#[server(prefix = "/internal", endpoint = "make-move", input = Json)]
pub async fn make_move(id: u32, revision: u32, step: Move) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.make_move(id, revision, step)).await
}

#[server(prefix = "/internal", endpoint = "hint", input = Json)]
pub async fn hint(id: u32) -> Result<Answer<usize>, ServerFnError> {
    serve(move |muster| muster.hint(id)).await
}

#[server(prefix = "/internal", endpoint = "delete-game", input = Json)]
pub async fn delete_game(id: u32) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.delete_game(id)).await
}

#[server(name = BackupsCall, prefix = "/internal", endpoint = "backups", input = Json)]
pub async fn backups() -> Result<Answer<Backups>, ServerFnError> {
    serve(move |muster| Ok(muster.backups())).await
}

#[server(prefix = "/internal", endpoint = "restore-backup", input = Json)]
pub async fn restore_backup(name: String) -> Result<Answer<Restored>, ServerFnError> {
    serve(move |muster| muster.restore(&muster.backup_named(&name)?)).await
}
