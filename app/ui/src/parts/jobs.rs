//! Following a test that the server is running.

use super::pause;
use crate::calls::{self, Answer, ask};
use muster_model::{sheet::Presentation, testing::*};

/// Waits for a test's result. `is_wanted` is told the games played and planned; once it says no, the test is cancelled.
pub async fn follow(job: Answer<JobId>, is_wanted: &dyn Fn(u64, u64) -> bool) -> Answer<Presentation> {
    let job = job?;
    loop {
        match ask(calls::test_status(job)).await? {
            JobStatus::Finished(report) => return *report,
            JobStatus::Running { played, planned } if !is_wanted(played, planned) => {
                ask(calls::cancel_test(job)).await?
            }
            JobStatus::Running { .. } => {}
        }
        pause(100).await;
    }
}
