//! Limits how large a request may be, and how many costly ones are worked on at once.

use super::{refusal::Sender, seats};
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
/// Anyone who can reach the server can send this much.
const MAX_SEAT_BYTES: usize = 1 << 20;
/// Files travel as Base64, which is a third longer.
const MAX_UPLOAD_BYTES: usize = File::MAX_BYTES * 3 / 2;
const UPLOAD_CALLS: [&str; 5] = [
    "send-photograph",
    "import-cards",
    "set-scan",
    "import-deck",
    "additions",
];
/// These calls may take seconds, and much memory.
const COSTLY_CALLS: [&str; 9] = [
    "send-photograph",
    "import-cards",
    "calculate",
    "odds-page",
    "start-replay",
    "repair",
    "restore",
    "restore-backup",
    "download/backup",
];
/// How long to wait for the whole of a request's body.
pub const BODY_TIMEOUT: Duration = Duration::from_secs(120);
/// How long to go on reading a body that has been refused.
const DISCARD_TIMEOUT: Duration = Duration::from_secs(5);

/// A costly call holds a permit while it runs, and waits if none is free.
static COSTLY_CALL_PERMITS: Semaphore = Semaphore::const_new(3);

/// Middleware that applies the limits. Leptos reads a call's body whatever its size, so every body but a backup's is
/// read here first.
pub async fn enforce(mut request: Request, next: Next) -> Response {
    let call = request.uri().path().strip_prefix("/internal/").unwrap_or_default();
    let max_bytes = if UPLOAD_CALLS.contains(&call) {
        MAX_UPLOAD_BYTES
    } else if seats::is_for_a_seat(request.uri().path()) {
        MAX_SEAT_BYTES
    } else {
        MAX_BYTES
    };
    let is_streamed = call == "restore";
    let is_costly = COSTLY_CALLS.contains(&call) || request.uri().path().starts_with("/odds");
    let permit = if is_costly {
        COSTLY_CALL_PERMITS.acquire().await.ok()
    } else {
        None
    };
    if !is_streamed {
        request = match with_body_in_memory(request, max_bytes).await {
            Ok(request) => request,
            Err(refusal) => return *refusal,
        };
    }
    if permit.is_none() {
        return next.run(request).await;
    }
    // The work goes on if the sender hangs up, so a task of its own holds the permit until the work is done.
    let work = tokio::spawn(async move {
        let response = next.run(request).await;
        drop(permit);
        response
    });
    work.await
        .unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}

/// Reads a request's body, or returns the refusal if it is too large or too slow to arrive.
async fn with_body_in_memory(request: Request, max_bytes: usize) -> Result<Request, Box<Response>> {
    let sender = Sender::of(request.uri().path());
    let refusal = |status, reason: &str| Box::new(sender.refuse(status, reason));
    let too_large = || {
        refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("a request is {} MB at most", max_bytes >> 20),
        )
    };
    let (head, body) = request.into_parts();
    if body.size_hint().lower() > max_bytes as u64 {
        // A sender that is cut off while it is still sending may never read the refusal.
        if !head.headers.contains_key("expect") {
            tokio::spawn(timeout(DISCARD_TIMEOUT, discard(body)));
        }
        return Err(too_large());
    }
    match timeout(BODY_TIMEOUT, to_bytes(body, max_bytes)).await {
        Ok(Ok(bytes)) => Ok(Request::from_parts(head, Body::from(bytes))),
        Ok(Err(_)) => Err(too_large()),
        Err(_) => Err(refusal(
            StatusCode::REQUEST_TIMEOUT,
            "the request took too long to arrive",
        )),
    }
}

async fn discard(body: Body) {
    let mut chunks = body.into_data_stream();
    while let Some(Ok(_)) = chunks.next().await {}
}
