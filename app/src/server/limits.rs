//! How large a request may be, and how many costly ones are worked on at once.

use super::refusal::Sender;
use axum::{
    body::{Body, HttpBody, to_bytes},
    extract::Request,
    http::StatusCode,
    middleware::Next,
    response::{IntoResponse, Response},
};
use futures_util::StreamExt;
use muster_service::File;
use std::time::Duration;
use tokio::{sync::Semaphore, time::timeout};

const MAX_BYTES: usize = 8 << 20;
/// Files travel as Base64, which is a third longer.
const MAX_UPLOAD_BYTES: usize = File::MAX_BYTES * 3 / 2;
const UPLOADS: [&str; 4] = ["import-cards", "set-scan", "import-deck", "additions"];
/// These may take seconds, and much memory.
const COSTLY: [&str; 7] =
    ["import-cards", "calculate", "start-replay", "repair", "restore", "restore-backup", "download/backup"];
/// For a body to arrive.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// The others wait their turn.
static AT_ONCE: Semaphore = Semaphore::const_new(3);

/// Leptos reads a call's body whatever its size, so every body but a backup's is read here first.
pub async fn within_limits(request: Request, next: Next) -> Response {
    let (sender, call) = (Sender::of(request.uri().path()), request.uri().path().strip_prefix("/internal/"));
    let is_among = |calls: &[&str]| call.is_some_and(|call| calls.contains(&call));
    let (most, is_costly) = (if is_among(&UPLOADS) { MAX_UPLOAD_BYTES } else { MAX_BYTES }, is_among(&COSTLY));
    let is_streamed = is_among(&["restore"]);
    let turn = if is_costly { AT_ONCE.acquire().await.ok() } else { None };
    let request = if is_streamed {
        request
    } else {
        let (head, body) = request.into_parts();
        let too_large =
            || sender.refuse(StatusCode::PAYLOAD_TOO_LARGE, &format!("a request is {} MB at most", most >> 20));
        if body.size_hint().lower() > most as u64 {
            // A sender that is cut off in mid-flow may never read the refusal.
            if !head.headers.contains_key("expect") {
                tokio::spawn(timeout(
                    Duration::from_secs(5),
                    body.into_data_stream().take_while(|it| std::future::ready(it.is_ok())).count(),
                ));
            }
            return too_large();
        }
        match timeout(PATIENCE, to_bytes(body, most)).await {
            Ok(Ok(bytes)) => Request::from_parts(head, Body::from(bytes)),
            Ok(Err(_)) => return too_large(),
            Err(_) => return sender.refuse(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive"),
        }
    };
    if turn.is_none() {
        return next.run(request).await;
    }
    // The work goes on if the sender hangs up, and so must keep its turn.
    let work = tokio::spawn(async move { (next.run(request).await, turn).0 });
    work.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
