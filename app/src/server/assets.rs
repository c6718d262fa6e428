//! Serves the browser's code, style sheet and icon, which are embedded in the binary.

use axum::{
    Router,
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
    routing::get,
};
use std::hash::{DefaultHasher, Hash, Hasher};

/// One file's bytes in each content encoding, the smallest first. The last is uncompressed, and its name is empty.
type Encodings = &'static [(&'static str, &'static [u8])];

macro_rules! from_build {
    ($name:literal) => {
        &[
            ("br", include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".br"))),
            ("gzip", include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".gz"))),
            ("", include_bytes!(concat!(env!("OUT_DIR"), "/", $name))),
        ]
    };
}

static SCRIPT: Encodings = from_build!("muster.js");
static MODULE: Encodings = from_build!("muster_bg.wasm");
static STYLE: Encodings = from_build!("muster.css");
static ICON: Encodings = &[("", include_bytes!("../../assets/icon.svg"))];

/// The path under which the files are served. It holds a hash of their contents, so a browser may cache them for ever.
pub fn folder() -> String {
    let mut hasher = DefaultHasher::new();
    [SCRIPT, MODULE, STYLE].map(|file| file[0].1).hash(&mut hasher);
    format!("assets/{:x}", hasher.finish())
}

pub fn routes<State: Clone + Send + Sync + 'static>(folder: &str) -> Router<State> {
    const CACHE_FOR_EVER: &str = "public, max-age=31536000, immutable";
    let files = [
        (
            format!("/{folder}/muster.js"),
            "text/javascript",
            SCRIPT,
            CACHE_FOR_EVER,
        ),
        (
            format!("/{folder}/muster_bg.wasm"),
            "application/wasm",
            MODULE,
            CACHE_FOR_EVER,
        ),
        // Leptos asks for this name instead if LEPTOS_OUTPUT_NAME was set when it was compiled.
        (
            format!("/{folder}/muster.wasm"),
            "application/wasm",
            MODULE,
            CACHE_FOR_EVER,
        ),
        (format!("/{folder}/muster.css"), "text/css", STYLE, CACHE_FOR_EVER),
        (
            "/assets/icon.svg".to_owned(),
            "image/svg+xml",
            ICON,
            "public, max-age=86400",
        ),
    ];
    let mut router = Router::new();
    for (path, content_type, file, cache_control) in files {
        let handler = move |request: HeaderMap| async move { respond(&request, file, content_type, cache_control) };
        router = router.route(&path, get(handler));
    }
    router
}

fn respond(request: &HeaderMap, file: Encodings, content_type: &str, cache_control: &str) -> Response {
    let uncompressed = &file[file.len() - 1];
    let &(encoding, bytes) = file
        .iter()
        .find(|(encoding, _)| accepts(request, encoding))
        .unwrap_or(uncompressed);
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CACHE_CONTROL, cache_control),
        (header::VARY, "accept-encoding"),
    ];
    if encoding.is_empty() {
        (headers, bytes).into_response()
    } else {
        (headers, [(header::CONTENT_ENCODING, encoding)], bytes).into_response()
    }
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let offers = request
        .get(header::ACCEPT_ENCODING)
        .and_then(|value| value.to_str().ok())
        .unwrap_or_default();
    offers.split(',').any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        name.trim() == encoding && weight.trim().trim_start_matches("q=").parse() != Ok(0.0_f32)
    })
}
