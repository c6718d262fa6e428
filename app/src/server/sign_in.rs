//! With a password, everything but the health route needs a session.
//!
//! The form is shown at whatever address was asked for, and posts back to it, so a link to a deck survives signing in.

use super::{attempts::Attempts, limits::PATIENCE, refusal::Sender};
use crate::password::Password;
use axum::{
    Form,
    extract::{ConnectInfo, FromRequest, Request, State},
    http::{HeaderMap, Method, StatusCode, header},
    middleware::Next,
    response::{Html, IntoResponse, Redirect, Response},
};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use muster_card_data::text::counted;
use serde::Deserialize;
use std::{
    collections::HashMap,
    net::SocketAddr,
    sync::Arc,
    time::{Duration, Instant},
};
use tokio::{sync::Mutex, time::timeout};

const SESSION_LIFE: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const MAX_FORM_BYTES: usize = 4 << 10;

pub struct Door {
    password: Password,
    /// Browsers share cookies between ports, so it is named for this one.
    cookie: String,
    assets: String,
    /// When each began. They end with the server.
    sessions: Mutex<HashMap<String, Instant>>,
    attempts: Mutex<Attempts>,
}

#[derive(Deserialize)]
struct SignIn {
    password: String,
}

pub async fn members_only(
    State(door): State<Arc<Door>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let (path, sender) = (request.uri().path(), Sender::of(request.uri().path()));
    if sender == Sender::Browser && request.method() == Method::POST {
        door.sign_in(peer, request).await
    } else if door.is_open(path) || door.knows(request.headers()).await {
        next.run(request).await
    } else if sender == Sender::Browser {
        door.form(StatusCode::UNAUTHORIZED, "")
    } else if sender == Sender::Page {
        sender.refuse(StatusCode::UNAUTHORIZED, "you are signed out. Reload the page to sign in again")
    } else {
        sender
            .refuse(StatusCode::UNAUTHORIZED, "sign in first: post the form field `password` to /, and keep the cookie")
    }
}

impl Door {
    pub fn new(password: Password, port: u16, assets: String) -> Self {
        let (sessions, attempts) = Default::default();
        Self { password, cookie: format!("muster-{port}"), assets, sessions, attempts }
    }

    /// What the form itself needs, and the health route.
    fn is_open(&self, path: &str) -> bool {
        matches!(path, "/health" | "/assets/icon.svg") || path == format!("/{}/muster.css", self.assets)
    }

    async fn knows(&self, headers: &HeaderMap) -> bool {
        let sessions = self.sessions.lock().await;
        let lines = headers.get_all(header::COOKIE).into_iter().filter_map(|line| line.to_str().ok());
        lines.flat_map(|line| line.split(';')).filter_map(|cookie| cookie.trim().split_once('=')).any(
            |(name, token)| {
                name == self.cookie && sessions.get(token).is_some_and(|began| began.elapsed() < SESSION_LIFE)
            },
        )
    }

    async fn sign_in(self: Arc<Self>, peer: SocketAddr, mut request: Request) -> Response {
        // With two slashes in front, it would be another site's address.
        let asked = request.uri().path_and_query().map_or("", |it| it.as_str());
        let back = format!("/{}", asked.trim_start_matches(['/', '\\']));
        axum::extract::DefaultBodyLimit::max(MAX_FORM_BYTES).apply(&mut request);
        let Ok(Ok(Form(SignIn { password }))) = timeout(PATIENCE, Form::from_request(request, &())).await else {
            return self.form(StatusCode::BAD_REQUEST, "Type the password.");
        };
        if let Err(wait) = self.attempts.lock().await.admit(peer.ip(), Instant::now()) {
            let minutes = counted(wait.as_secs().div_ceil(60).max(1), "minute");
            let form = self.form(StatusCode::TOO_MANY_REQUESTS, &format!("Too many attempts. Try again in {minutes}."));
            return ([(header::RETRY_AFTER, wait.as_secs() + 1)], form).into_response();
        }
        let door = self.clone();
        if !tokio::task::spawn_blocking(move || door.password.is(&password)).await.unwrap_or(false) {
            return self.form(StatusCode::UNAUTHORIZED, "That is not the password.");
        }
        self.attempts.lock().await.forgive(peer.ip());
        let mut random = [0; 32];
        if getrandom::fill(&mut random).is_err() {
            return self.form(StatusCode::SERVICE_UNAVAILABLE, "The computer gave no random numbers. Try again.");
        }
        let (token, mut sessions) = (BASE64_URL_SAFE_NO_PAD.encode(random), self.sessions.lock().await);
        let cookie =
            format!("{}={token}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax", self.cookie, SESSION_LIFE.as_secs());
        sessions.retain(|_, began| began.elapsed() < SESSION_LIFE);
        sessions.insert(token, Instant::now());
        ([(header::SET_COOKIE, cookie)], Redirect::to(&back)).into_response()
    }

    /// The `alert` is never the visitor's own text.
    fn form(&self, status: StatusCode, alert: &str) -> Response {
        let alert =
            if alert.is_empty() { String::new() } else { format!(r#"<p class="notice bad" role="alert">{alert}</p>"#) };
        (status, Html(format!(include_str!("../../assets/sign-in.html"), assets = self.assets, alert = alert)))
            .into_response()
    }
}
