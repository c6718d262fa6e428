//! A line on standard error for each request.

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

/// A thread of its own does the writing, and lines are dropped if it falls behind: so a terminal that is paused, or a
/// pipe that nobody reads, never holds up a request.
#[derive(Clone)]
pub struct Log {
    lines: SyncSender<String>,
    /// Only the requests that the server failed.
    is_quiet: bool,
}

impl Log {
    pub fn start(is_quiet: bool) -> Self {
        let (lines, written) = mpsc::sync_channel::<String>(1_024);
        std::thread::spawn(move || {
            written.into_iter().try_for_each(|line| std::io::stderr().write_all(line.as_bytes()))
        });
        Self { lines, is_quiet }
    }

    pub fn say(&self, message: impl Display) {
        let _ = self.lines.try_send(format!("{} {message}\n", humantime::format_rfc3339_seconds(SystemTime::now())));
    }
}

/// What a player searched for or typed is in the query or the body, and is left out.
pub async fn each_request(
    State(log): State<Log>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let path: String = request.uri().path().escape_default().take(200).collect();
    let (method, started) = (request.method().clone(), Instant::now());
    let response = next.run(request).await;
    if !log.is_quiet || response.status().is_server_error() {
        let (status, taken) = (response.status().as_u16(), started.elapsed().as_millis());
        log.say(format_args!("{} {method} {path} {status} {taken} ms", peer.ip()));
    }
    response
}
