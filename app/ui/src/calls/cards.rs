//! The server calls that find, import, enter and change cards.

use super::*;
use muster_card_data::{CardId, Deck, Game, GameId, ScanId, ability::Place};
use muster_model::{cards::*, entry::*, import::*, reading::*, search::*};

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

#[server(prefix = "/internal", endpoint = "syntax", input = Json)]
pub async fn syntax() -> Result<Answer<(Vec<Example>, Vec<String>)>, ServerFnError> {
    serve(move |muster| muster.syntax()).await
}

#[server(name = CardCall, prefix = "/internal", endpoint = "card", input = Json)]
pub async fn card(game: GameId, id: CardId) -> Result<Answer<CardDetails>, ServerFnError> {
    serve(move |muster| muster.card(&game, &id)).await
}

/// Imports card tables. If `options` names a new game, `game` is ignored.
#[server(prefix = "/internal", endpoint = "import-cards", input = Json)]
pub async fn import_cards(
    game: GameId,
    uploads: Vec<Upload>,
    options: ImportOptions,
) -> Result<Answer<(GameId, ImportReport)>, ServerFnError> {
    serve(move |muster| {
        let game = match &options.new_game_name {
            Some(name) => muster.id_for_new_game(name)?,
            None => game,
        };
        let files = uploads.into_iter().map(Upload::into_file).collect::<Answer<Vec<_>>>()?;
        let report = muster.import_cards(&game, &files, &options)?;
        Ok((game, report))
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

#[server(prefix = "/internal", endpoint = "preview-undo", input = Json)]
pub async fn preview_undo(change: u32) -> Result<Answer<Consequences>, ServerFnError> {
    serve(move |muster| muster.preview_undo(change)).await
}

#[server(prefix = "/internal", endpoint = "undo", input = Json)]
pub async fn undo(change: u32) -> Result<Answer<Undone>, ServerFnError> {
    serve(move |muster| muster.undo(Some(change), None)).await
}

#[server(prefix = "/internal", endpoint = "redo", input = Json)]
pub async fn redo(change: u32) -> Result<Answer<String>, ServerFnError> {
    serve(move |muster| muster.redo(Some(change), None)).await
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

#[server(prefix = "/internal", endpoint = "unread-cards", input = Json)]
pub async fn unread_cards(deck: Deck) -> Result<Answer<Vec<CardId>>, ServerFnError> {
    serve(move |muster| muster.cards_with_unread_text(&deck)).await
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
    serve(move |muster| {
        muster.set_scan(
            &game,
            &id,
            upload.map(Upload::into_file).transpose()?.map(|file| file.bytes),
        )
    })
    .await
}

#[server(prefix = "/internal", endpoint = "merge-choices", input = Json)]
pub async fn merge_choices(
    game: GameId,
    id: CardId,
    name: String,
) -> Result<Answer<Vec<(CardId, String)>>, ServerFnError> {
    serve(move |muster| muster.merge_choices(&game, &id, &name)).await
}

#[server(prefix = "/internal", endpoint = "merge-card", input = Json)]
pub async fn merge_card(game: GameId, id: CardId, into: CardId) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.merge_card_into(&game, &id, &into)).await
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
pub async fn set_game(
    before: Game,
    game: Game,
    renamed_sections: Vec<(String, String)>,
) -> Result<Answer<()>, ServerFnError> {
    serve(move |muster| muster.edit_game(&before, game, &renamed_sections)).await
}

#[server(prefix = "/internal", endpoint = "rule-warnings", input = Json)]
pub async fn rule_warnings(game: Game) -> Result<Answer<Vec<String>>, ServerFnError> {
    serve(move |muster| muster.rule_warnings(&game)).await
}
