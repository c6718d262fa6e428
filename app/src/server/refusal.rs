//! Refuses a request in the format that its sender can read.

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use muster_model::sentence;
use serde_json::json;

/// Who sent a request, judging by its path.
#[derive(Clone, Copy, PartialEq)]
pub enum Sender {
    /// A program that uses the JSON API.
    Program,
    /// The code of one of Muster's pages.
    Page,
    /// A browser that asks for a page or a file.
    Browser,
}

impl Sender {
    pub fn of(path: &str) -> Self {
        match path.strip_prefix("/internal/") {
            Some(call) if !call.contains('/') => Self::Page,
            None if path.starts_with("/api/") => Self::Program,
            _ => Self::Browser,
        }
    }

    pub fn refuse(self, status: StatusCode, reason: &str) -> Response {
        match self {
            Self::Program => (status, Json(json!({ "error": reason }))).into_response(),
            Self::Browser => (status, sentence(reason)).into_response(),
            // This is how Leptos writes an error that it can read back.
            Self::Page => (status, format!("MiddlewareError|{reason}")).into_response(),
        }
    }
}
