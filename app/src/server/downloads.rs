//! Files that the pages link to: exported decks and cards, and scans.

use super::work::{blocking, status_of};
use axum::{
    Router,
    extract::{Path, Query, State},
    http::header,
    response::{IntoResponse, Response},
    routing::get,
};
use muster_card_data::{GameId, ScanId};
use muster_model::{Failure, import::ExportOptions};
use muster_service::{CardFormat, DeckFormat, Muster, as_csv, as_json};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use std::sync::Arc;

pub fn routes() -> Router<Arc<Muster>> {
    Router::new()
        .route("/internal/download/decks/{key}/{format}", get(deck))
        .route("/internal/download/cards", get(cards))
        .route("/internal/download/results/{id}/{format}", get(result))
        .route("/internal/scans/{id}", get(scan))
}

async fn answer(
    muster: Arc<Muster>,
    work: impl FnOnce(&Muster) -> Result<Response, Failure> + Send + 'static,
) -> Response {
    blocking(muster, work).await.unwrap_or_else(refused)
}

pub fn refused(failure: Failure) -> Response {
    (status_of(&failure), failure.sentence()).into_response()
}

fn attachment(name: &str, ending: &str, contents: impl Into<Vec<u8>>) -> Response {
    let disposition = format!("attachment; filename*=UTF-8''{}.{ending}", utf8_percent_encode(name, NON_ALPHANUMERIC));
    // Without the mark, Excel reads a CSV file's accents wrongly.
    let mark = if ending == "csv" { "\u{feff}" } else { "" };
    ([(header::CONTENT_DISPOSITION, disposition)], [mark.as_bytes(), &contents.into()].concat()).into_response()
}

async fn deck(State(muster): State<Arc<Muster>>, Path((key, format)): Path<(String, String)>) -> Response {
    answer(muster, move |muster| {
        let (Ok(key), format) = (key.parse(), format.parse::<DeckFormat>().map_err(Failure::bad_input)?);
        let deck = muster.deck_for_editing(&key)?.deck;
        Ok(attachment(&deck.name, format.extension(), muster.export_deck(&deck, format)?))
    })
    .await
}

async fn result(State(muster): State<Arc<Muster>>, Path((id, format)): Path<(u32, String)>) -> Response {
    answer(muster, move |muster| {
        let (report, name) = (muster.result(id)?, format!("result {id}"));
        Ok(if format == "csv" {
            attachment(&name, "csv", as_csv(&report))
        } else {
            attachment(&name, "json", format!("{:#}\n", as_json(&report)))
        })
    })
    .await
}

/// The export form. A checkbox is present if it is ticked.
#[derive(Deserialize)]
struct Export {
    game: GameId,
    format: String,
    owned: Option<String>,
    mine: Option<String>,
}

async fn cards(State(muster): State<Arc<Muster>>, Query(export): Query<Export>) -> Response {
    answer(muster, move |muster| {
        let mut options = ExportOptions::default();
        (options.with_owned, options.only_mine) = (export.owned.is_some(), export.mine.is_some());
        let (game, format) = (&export.game, export.format.parse().map_err(Failure::bad_input)?);
        Ok(match format {
            CardFormat::Lackey => attachment(&format!("{game} plugin"), "zip", muster.export_plugin(game, options)?),
            CardFormat::Octgn => attachment("set", "xml", muster.export_cards(game, format, options)?),
            _ => attachment(game.as_str(), &export.format.to_lowercase(), muster.export_cards(game, format, options)?),
        })
    })
    .await
}

async fn scan(State(muster): State<Arc<Muster>>, Path(id): Path<ScanId>) -> Response {
    answer(muster, move |muster| {
        let (kind, picture) = muster.scan(&id)?;
        Ok(([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "private, max-age=31536000, immutable")], picture)
            .into_response())
    })
    .await
}
