//! Signing in. When the server asks for a password, every route needs a session, except `/health`, the program's own
//! files, and the routes of a seat, which check its token.
//!
//! The form is shown at whatever address was asked for, and posts back to it, so a link to a deck survives signing in.

use super::{attempts::Attempts, limits::BODY_TIMEOUT, refusal::Sender, seats};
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

const SESSION_LIFETIME: Duration = Duration::from_secs(30 * 24 * 60 * 60);
const MAX_FORM_BYTES: usize = 4 << 10;

/// Checks passwords, and remembers who has signed in.
pub struct Authenticator {
    password: Password,
    /// The name includes the port, because browsers share cookies between the ports of a host.
    cookie_name: String,
    asset_folder: String,
    /// When each session began, by its token. Sessions are not stored, so they end when the server stops.
    sessions: Mutex<HashMap<String, Instant>>,
    attempts: Mutex<Attempts>,
}

#[derive(Deserialize)]
struct SignIn {
    password: String,
}

/// Middleware that passes on a request with a session, handles the sign-in form, and refuses everything else.
pub async fn require_session(
    State(authenticator): State<Arc<Authenticator>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    request: Request,
    next: Next,
) -> Response {
    let path = request.uri().path();
    let sender = Sender::of(path);
    if sender == Sender::Browser && request.method() == Method::POST {
        authenticator.sign_in(peer, request).await
    } else if authenticator.is_public(path) || authenticator.has_session(request.headers()).await {
        next.run(request).await
    } else if sender == Sender::Browser {
        authenticator.form(StatusCode::UNAUTHORIZED, "")
    } else if sender == Sender::Page {
        sender.refuse(
            StatusCode::UNAUTHORIZED,
            "you are signed out. Reload the page to sign in again",
        )
    } else {
        sender.refuse(
            StatusCode::UNAUTHORIZED,
            "sign in first: post the form field `password` to /, and keep the cookie",
        )
    }
}

impl Authenticator {
    pub fn new(password: Password, port: u16, asset_folder: String) -> Self {
        Self {
            password,
            cookie_name: format!("muster-{port}"),
            asset_folder,
            sessions: Mutex::default(),
            attempts: Mutex::default(),
        }
    }

    /// Whether `path` is served without a session.
    fn is_public(&self, path: &str) -> bool {
        let file = path.strip_prefix(&format!("/{}/", self.asset_folder));
        matches!(path, "/health" | "/assets/icon.svg")
            || matches!(
                file,
                Some("muster.css" | "muster.js" | "muster.wasm" | "muster_bg.wasm")
            )
            || seats::is_for_a_seat(path)
    }

    async fn has_session(&self, headers: &HeaderMap) -> bool {
        let sessions = self.sessions.lock().await;
        let is_current = |token: &str| {
            sessions
                .get(token)
                .is_some_and(|began| began.elapsed() < SESSION_LIFETIME)
        };
        let lines = headers
            .get_all(header::COOKIE)
            .into_iter()
            .filter_map(|line| line.to_str().ok());
        let mut cookies = lines
            .flat_map(|line| line.split(';'))
            .filter_map(|cookie| cookie.trim().split_once('='));
        cookies.any(|(name, token)| name == self.cookie_name && is_current(token))
    }

    async fn sign_in(self: Arc<Self>, peer: SocketAddr, mut request: Request) -> Response {
        // A path that begins with two slashes would redirect to another site.
        let asked = request.uri().path_and_query().map_or("", |path| path.as_str());
        let return_path = format!("/{}", asked.trim_start_matches(['/', '\\']));
        axum::extract::DefaultBodyLimit::max(MAX_FORM_BYTES).apply(&mut request);
        let Ok(Ok(Form(SignIn { password }))) = timeout(BODY_TIMEOUT, Form::from_request(request, &())).await else {
            return self.form(StatusCode::BAD_REQUEST, "Type the password.");
        };
        if let Err(wait) = self.attempts.lock().await.admit(peer.ip(), Instant::now()) {
            let minutes = counted(wait.as_secs().div_ceil(60).max(1), "minute");
            let form = self.form(
                StatusCode::TOO_MANY_REQUESTS,
                &format!("Too many attempts. Try again in {minutes}."),
            );
            return ([(header::RETRY_AFTER, wait.as_secs() + 1)], form).into_response();
        }
        let authenticator = self.clone();
        if !tokio::task::spawn_blocking(move || authenticator.password.matches(&password))
            .await
            .unwrap_or(false)
        {
            return self.form(StatusCode::UNAUTHORIZED, "That is not the password.");
        }
        self.attempts.lock().await.forget(peer.ip());
        let mut random = [0; 32];
        if getrandom::fill(&mut random).is_err() {
            return self.form(
                StatusCode::SERVICE_UNAVAILABLE,
                "The computer gave no random numbers. Try again.",
            );
        }
        let token = BASE64_URL_SAFE_NO_PAD.encode(random);
        let mut sessions = self.sessions.lock().await;
        let cookie = format!(
            "{}={token}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax",
            self.cookie_name,
            SESSION_LIFETIME.as_secs()
        );
        sessions.retain(|_, began| began.elapsed() < SESSION_LIFETIME);
        sessions.insert(token, Instant::now());
        ([(header::SET_COOKIE, cookie)], Redirect::to(&return_path)).into_response()
    }

    /// The sign-in page. `alert` is not escaped, so it must never hold text that came from the visitor.
    fn form(&self, status: StatusCode, alert: &str) -> Response {
        let alert = if alert.is_empty() {
            String::new()
        } else {
            format!(r#"<p class="notice bad" role="alert">{alert}</p>"#)
        };
        (
            status,
            Html(format!(
                include_str!("../../assets/sign-in.html"),
                assets = self.asset_folder,
                alert = alert
            )),
        )
            .into_response()
    }
}
