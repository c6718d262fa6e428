//! Runs the service's blocking calls off the async threads, and gives each kind of failure an HTTP status.

use axum::http::StatusCode;
use muster_model::{Failure, FailureKind};
use muster_service::Muster;
use std::sync::Arc;

pub async fn blocking<T: Send + 'static>(
    muster: Arc<Muster>,
    work: impl FnOnce(&Muster) -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let result = tokio::task::spawn_blocking(move || work(&muster)).await;
    result.unwrap_or_else(|error| Err(Failure::new(FailureKind::Unavailable, error)))
}

pub fn status_of(failure: &Failure) -> StatusCode {
    match failure.kind {
        FailureKind::NotFound => StatusCode::NOT_FOUND,
        FailureKind::Conflict => StatusCode::CONFLICT,
        FailureKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::BAD_REQUEST,
    }
}
