//! The browser's code, style sheet and icon, built into the binary.

use axum::{
    Router,
    http::{HeaderMap, StatusCode, header},
    response::IntoResponse,
    routing::get,
};
use std::hash::{DefaultHasher, Hasher};

const SCRIPT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/muster.js"));
static MODULE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/muster_bg.wasm"));
const STYLE: &str = concat!(
    include_str!("../../assets/styles/base.css"),
    include_str!("../../assets/styles/cards.css"),
    include_str!("../../assets/styles/decks.css"),
    include_str!("../../assets/styles/entry.css"),
    include_str!("../../assets/styles/reports.css"),
);

pub fn routes<State: Clone + Send + Sync + 'static>() -> Router<State> {
    let files = [
        ("/assets/muster.js", "text/javascript", SCRIPT),
        ("/assets/muster_bg.wasm", "application/wasm", MODULE),
        // Leptos asks for this name instead if LEPTOS_OUTPUT_NAME was set when it was compiled.
        ("/assets/muster.wasm", "application/wasm", MODULE),
        ("/assets/muster.css", "text/css", STYLE.as_bytes()),
        ("/assets/icon.svg", "image/svg+xml", include_bytes!("../../assets/icon.svg")),
    ];
    files.into_iter().fold(Router::new(), |router, (path, kind, bytes)| {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        let tag = format!("\"{:x}\"", hasher.finish());
        let answer = move |request: HeaderMap| async move {
            let unchanged = request.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag);
            let headers = [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, "no-cache"), (header::ETAG, &tag)];
            if unchanged {
                (StatusCode::NOT_MODIFIED, headers).into_response()
            } else {
                (headers, bytes).into_response()
            }
        };
        router.route(path, get(answer))
    })
}
