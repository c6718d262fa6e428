//! Serves the files that the pages link to: exported decks, cards and results, and scans of cards.

use super::work::{blocking, status_of};
use axum::{
    Router,
    body::Body,
    extract::{Path, Query, State},
    http::header,
    response::{IntoResponse, Response},
    routing::get,
};
use muster_card_data::{GameId, ScanId};
use muster_model::{Failure, FailureKind, import::ExportOptions};
use muster_service::{CardFiles, CardFormat, DeckFormat, Muster, Program, as_csv, as_json};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use std::{
    io::{self, Seek, Write},
    sync::Arc,
};
use tokio_util::io::ReaderStream;

/// Without this at its start, Excel reads a CSV file's accents wrongly.
const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn routes() -> Router<Arc<Muster>> {
    Router::new()
        .route("/internal/download/decks/{key}/{format}", get(deck))
        .route("/internal/download/cards", get(cards))
        .route("/internal/download/results/{id}/{format}", get(result))
        .route("/internal/download/maps/{game}", get(map))
        .route("/internal/scans/{id}", get(scan))
}

async fn answer(
    muster: Arc<Muster>,
    work: impl FnOnce(&Muster) -> Result<Response, Failure> + Send + 'static,
) -> Response {
    blocking(muster, work).await.unwrap_or_else(failure_response)
}

pub fn failure_response(failure: Failure) -> Response {
    (status_of(&failure), failure.sentence()).into_response()
}

fn disposition(name: &str, extension: &str) -> [(header::HeaderName, String); 1] {
    let name = utf8_percent_encode(name, NON_ALPHANUMERIC);
    [(
        header::CONTENT_DISPOSITION,
        format!("attachment; filename*=UTF-8''{name}.{extension}"),
    )]
}

fn attachment(name: &str, extension: &str, contents: impl Into<Vec<u8>>) -> Response {
    let mark = if extension == "csv" { BYTE_ORDER_MARK } else { "" };
    (
        disposition(name, extension),
        [mark.as_bytes(), &contents.into()].concat(),
    )
        .into_response()
}

async fn map(State(muster): State<Arc<Muster>>, Path(game): Path<GameId>) -> Response {
    answer(muster, move |muster| {
        let file = muster.export_map(&game)?;
        Ok(attachment(&format!("{game} map"), file.extension, file.text))
    })
    .await
}

/// Sends one table, or a zip of several if one would be too large to import. It is written to a temporary file first,
/// to save memory.
fn card_tables(name: &str, extension: &str, files: &CardFiles) -> io::Result<Response> {
    let mut file = tempfile::tempfile()?;
    let disposition = if files.count() > 1 {
        files.write_zip(&mut file)?;
        disposition(
            &format!("{name} in {} parts, to import one at a time", files.count()),
            "zip",
        )
    } else {
        if extension == "csv" {
            file.write_all(BYTE_ORDER_MARK.as_bytes())?;
        }
        files.write_whole(&mut file)?;
        disposition(name, extension)
    };
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (header::CONTENT_LENGTH, file.metadata()?.len().to_string()),
    ];
    file.rewind()?;
    let body = Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file)));
    Ok((disposition, headers, body).into_response())
}

async fn deck(State(muster): State<Arc<Muster>>, Path((key, format)): Path<(String, String)>) -> Response {
    answer(muster, move |muster| {
        let Ok(key) = key.parse();
        let format: DeckFormat = format.parse().map_err(Failure::bad_input)?;
        let deck = muster.deck_for_editing(&key)?.deck;
        Ok(attachment(
            &deck.name,
            format.extension(),
            muster.export_deck(&deck, format)?,
        ))
    })
    .await
}

async fn result(State(muster): State<Arc<Muster>>, Path((id, format)): Path<(u32, String)>) -> Response {
    answer(muster, move |muster| {
        let report = muster.result(id)?;
        let name = format!("result {id}");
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
        options.with_owned = export.owned.is_some();
        options.only_mine = export.mine.is_some();
        let game = &export.game;
        if export.format == "octgn-game" {
            let zip = muster.export_playable(game, Program::Octgn, options)?.zip;
            return Ok(attachment(&format!("{game} for OCTGN"), "zip", zip));
        }
        let format: CardFormat = export.format.parse().map_err(Failure::bad_input)?;
        if format == CardFormat::Lackey {
            return Ok(attachment(
                &format!("{game} plugin"),
                "zip",
                muster.export_plugin(game, options)?,
            ));
        }
        let name = if format == CardFormat::Octgn {
            "set"
        } else {
            game.as_str()
        };
        let response = muster.export_cards_with(game, format, options, |files| {
            card_tables(name, format.extension(), files)
        })?;
        response.map_err(|error| Failure::new(FailureKind::Unavailable, format!("cannot write the export: {error}")))
    })
    .await
}

async fn scan(State(muster): State<Arc<Muster>>, Path(id): Path<ScanId>) -> Response {
    answer(muster, move |muster| {
        let (kind, picture) = muster.scan(&id)?;
        Ok((
            [
                (header::CONTENT_TYPE, kind),
                (header::CACHE_CONTROL, "private, max-age=31536000, immutable"),
            ],
            picture,
        )
            .into_response())
    })
    .await
}
