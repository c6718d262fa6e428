//! Following a test that the server is running.

use super::pause;
use crate::calls::{self, Answer, ask};
use muster_model::{sheet::Presentation, testing::*};

/// Waits for a test to end, and tells `on_progress` how many games are played and planned. The outer failure means that
/// its progress could not be fetched, and the inner one that the test failed.
pub async fn follow(job: JobId, on_progress: impl Fn(u64, u64)) -> Answer<Answer<Presentation>> {
    loop {
        match ask(calls::test_status(job)).await? {
            JobStatus::Finished(report) => return Ok(*report),
            JobStatus::Running { played, planned } => on_progress(played, planned),
        }
        pause(100).await;
    }
}
