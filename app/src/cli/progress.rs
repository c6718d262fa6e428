//! Shows the progress of long work on standard error.

use super::tell;
use indicatif::{ProgressBar, ProgressStyle};
use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

const STEPS: f64 = 1_000.0;

/// Runs `work`, and meanwhile shows `share_done`: as a bar on a terminal, and elsewhere as a line every few seconds.
pub fn show<T>(label: &'static str, share_done: impl Fn() -> f64 + Send, work: impl FnOnce() -> T) -> T {
    let (running, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%, {eta} left");
            let bar = ProgressBar::new(STEPS as u64).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let bar = bar.with_message(label);
            let mut last_line = Instant::now();
            let mut last_shown = String::new();
            while finished.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((STEPS * share_done()) as u64);
                let share = format!("{:.0}%", 100.0 * share_done());
                if bar.is_hidden() && last_line.elapsed().as_secs() >= 2 && share != last_shown {
                    tell("progress", &share);
                    last_line = Instant::now();
                    last_shown = share;
                }
            }
            bar.finish_and_clear();
        });
        // Dropping the sender, when the work ends or panics, stops the thread above.
        let _running = running;
        work()
    })
}
