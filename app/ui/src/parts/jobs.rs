//! Following a test that the server is running.

use super::pause;
use crate::calls::{self, Answer, ask};
use leptos::prelude::*;
use muster_model::{sheet::Presentation, testing::*};

/// Waits for a test to end. It tells `on_progress` how many games are played and planned, and keeps in `so_far` what the
/// test has found. The outer failure means that its progress could not be fetched, and the inner one that the test failed.
pub async fn follow(
    job: JobId,
    on_progress: impl Fn(u64, u64),
    so_far: Option<RwSignal<Option<Presentation>>>,
) -> Answer<Answer<Presentation>> {
    let headline = |shown: &Option<Presentation>| Some(shown.as_ref()?.headline.as_ref()?.2.clone());
    loop {
        let (status, found) = ask(calls::test_status(job)).await?;
        match status {
            JobStatus::Finished(report) => return Ok(*report),
            JobStatus::Running { played, planned } => on_progress(played, planned),
        }
        // Drawing the same findings again would take away the player's focus.
        if let Some(so_far) = so_far
            && so_far.with_untracked(headline) != headline(&found)
        {
            so_far.set(found);
        }
        pause(100).await;
    }
}
