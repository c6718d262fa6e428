//! Writes a line to standard error for each request.

use axum::{
    extract::{ConnectInfo, Request, State},
    middleware::Next,
    response::Response,
};
use std::{
    fmt::Display,
    io::Write,
    net::SocketAddr,
    sync::mpsc::{self, SyncSender},
    time::{Instant, SystemTime},
};

/// The log is written by a thread of its own, and lines are dropped if that falls behind. So a paused terminal, or a
/// pipe that nobody reads, never holds up a request.
#[derive(Clone)]
pub struct Log {
    lines: SyncSender<String>,
    /// Whether to log only the requests that end in a server error.
    is_quiet: bool,
}

impl Log {
    pub fn start(is_quiet: bool) -> Self {
        let (lines, written) = mpsc::sync_channel::<String>(1_024);
        std::thread::spawn(move || {
            written
                .into_iter()
                .try_for_each(|line| std::io::stderr().write_all(line.as_bytes()))
        });
        Self { lines, is_quiet }
    }

    pub fn write(&self, message: impl Display) {
        let _ = self.lines.try_send(format!(
            "{} {message}\n",
            humantime::format_rfc3339_seconds(SystemTime::now())
        ));
    }
}

/// Middleware that logs a request. It leaves out the query and the body, which hold what a player searched for or
/// typed, and a seat's token.
pub async fn log_request(
    State(log): State<Log>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let path: String = super::seats::without_token(request.uri().path())
        .escape_default()
        .take(200)
        .collect();
    let method = request.method().clone();
    let started = Instant::now();
    let response = next.run(request).await;
    if !log.is_quiet || response.status().is_server_error() {
        let status = response.status().as_u16();
        let taken = started.elapsed().as_millis();
        log.write(format_args!("{} {method} {path} {status} {taken} ms", peer.ip()));
    }
    response
}
