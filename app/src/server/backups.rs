//! Downloads and restores backups through the browser. They may be large, so they are streamed through files.

use super::{downloads::failure_response, work::blocking};
use axum::{
    Json, Router,
    body::{Body, HttpBody},
    extract::State,
    http::header,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use futures_util::StreamExt;
use muster_model::{Failure, FailureKind, backups::Restored};
use muster_service::Muster;
use std::{
    sync::Arc,
    time::{Duration, SystemTime},
};
use tokio::{fs::File, io::AsyncWriteExt, time::timeout};
use tokio_util::io::ReaderStream;

const MAX_BYTES: u64 = 4 << 30;
/// How long to wait for each chunk of an uploaded backup.
const CHUNK_TIMEOUT: Duration = Duration::from_secs(60);

pub fn routes() -> Router<Arc<Muster>> {
    let restore = async |State(muster), body| Json(restore(muster, body).await);
    Router::new()
        .route("/internal/download/backup", get(download))
        .route("/internal/restore", post(restore))
}

async fn download(State(muster): State<Arc<Muster>>) -> Response {
    blocking(muster, Muster::passing_backup)
        .await
        .map_or_else(failure_response, |file| {
            let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
            let headers = [
                (
                    header::CONTENT_DISPOSITION,
                    format!("attachment; filename=muster-{}.db", &now[..10]),
                ),
                (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
            ];
            // Given the length, the browser can tell that a download was cut short.
            let length = file
                .metadata()
                .ok()
                .map(|metadata| [(header::CONTENT_LENGTH, metadata.len())]);
            (
                headers,
                length,
                Body::from_stream(ReaderStream::new(File::from_std(file))),
            )
                .into_response()
        })
}

async fn restore(muster: Arc<Muster>, body: Body) -> Result<Restored, Failure> {
    let too_large = || {
        Failure::bad_input(format!(
            "that is more than {} GB; `muster restore` takes any size",
            MAX_BYTES >> 30
        ))
    };
    let upload_failed = |cause: &dyn std::fmt::Display| {
        Failure::new(
            FailureKind::Unavailable,
            format!("cannot take the file in: {cause}. Nothing was changed"),
        )
    };
    if body.size_hint().lower() > MAX_BYTES {
        return Err(too_large());
    }
    let (file, path) = blocking(muster.clone(), Muster::scratch_file).await?.into_parts();
    let mut file = File::from_std(file);
    let mut chunks = body.into_data_stream();
    let mut size = 0;
    while let Some(chunk) = timeout(CHUNK_TIMEOUT, chunks.next())
        .await
        .map_err(|error| upload_failed(&error))?
    {
        let chunk = chunk.map_err(|error| upload_failed(&error))?;
        size += chunk.len() as u64;
        if size > MAX_BYTES {
            return Err(too_large());
        }
        file.write_all(&chunk).await.map_err(|error| upload_failed(&error))?;
    }
    file.flush().await.map_err(|error| upload_failed(&error))?;
    blocking(muster, move |muster| muster.restore(&path)).await
}
