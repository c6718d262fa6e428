//! The pages' calls to the service. They are private to the pages, which ship in the same binary.

mod backups;
mod cards;
#[cfg(feature = "ssr")]
mod compat;
mod decks;
mod lab;
mod play;

pub use backups::*;
pub use cards::*;
pub use decks::*;
pub use lab::*;
pub use play::*;

use leptos::{prelude::*, server_fn::codec::Json};
use muster_model::{Failure, FailureKind};
use serde::{Deserialize, Serialize};

pub type Answer<T> = Result<T, Failure>;

/// What a server call returns. The inner error is the service's refusal, and the outer one means that no answer came.
type Reply<T> = Result<Answer<T>, ServerFnError>;

/// Waits for a call, and counts a server that does not answer as one more failure.
pub async fn ask<T>(call: impl Future<Output = Reply<T>>) -> Answer<T> {
    call.await.unwrap_or_else(|error| match error {
        // The server turned the call away before it reached the service.
        ServerFnError::MiddlewareError(reason) => Err(Failure::new(FailureKind::Unavailable, reason)),
        _ => Err(Failure::new(
            FailureKind::Unavailable,
            "Muster is not answering. Is it still running?",
        )),
    })
}

/// Whether asking again may give another answer.
pub fn is_unavailable<T>(answer: &Answer<T>) -> bool {
    answer
        .as_ref()
        .is_err_and(|failure| failure.kind == FailureKind::Unavailable)
}

/// Runs `work` off the async threads.
#[cfg(feature = "ssr")]
async fn serve<T: Send + 'static>(
    work: impl FnOnce(&muster_service::Muster) -> Answer<T> + Send + 'static,
) -> Reply<T> {
    let muster = use_context::<std::sync::Arc<muster_service::Muster>>()
        .ok_or_else(|| ServerFnError::new("the service is missing"))?;
    tokio::task::spawn_blocking(move || work(&muster))
        .await
        .map_err(ServerFnError::new)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    pub name: String,
    pub base64: String,
    /// Whether the file was chosen as part of a whole folder.
    pub in_folder: bool,
}

impl Upload {
    pub fn new(name: String, bytes: &[u8]) -> Self {
        use base64::Engine;
        Self {
            name,
            base64: base64::prelude::BASE64_STANDARD.encode(bytes),
            in_folder: false,
        }
    }

    #[cfg(feature = "ssr")]
    fn into_file(self) -> Answer<muster_service::File> {
        use base64::Engine;
        let bytes = base64::prelude::BASE64_STANDARD
            .decode(self.base64)
            .map_err(Failure::bad_input)?;
        Ok(if self.in_folder {
            muster_service::File::in_folder(self.name, bytes)
        } else {
            muster_service::File::new(self.name, bytes)
        })
    }
}
