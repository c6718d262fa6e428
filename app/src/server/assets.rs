//! The browser's code, style sheet and icon, built into the binary.

use axum::{
    Router,
    http::{HeaderMap, header},
    response::AppendHeaders,
    routing::get,
};
use std::hash::{DefaultHasher, Hash, Hasher};

/// A file in each encoding that the build made of it, the smallest first and the plain one last.
type Encoded = &'static [(&'static str, &'static [u8])];

macro_rules! built {
    ($name:literal) => {
        &[
            ("br", include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".br"))),
            ("gzip", include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".gz"))),
            ("", include_bytes!(concat!(env!("OUT_DIR"), "/", $name))),
        ]
    };
}

static SCRIPT: Encoded = built!("muster.js");
static MODULE: Encoded = built!("muster_bg.wasm");
static STYLE: Encoded = built!("muster.css");
static ICON: Encoded = &[("", include_bytes!("../../assets/icon.svg"))];

/// Where the files are served. It is named for their contents, so a browser may keep them for ever.
pub fn folder() -> String {
    let mut hasher = DefaultHasher::new();
    [SCRIPT, MODULE, STYLE].map(|file| file[0].1).hash(&mut hasher);
    format!("assets/{:x}", hasher.finish())
}

pub fn routes<State: Clone + Send + Sync + 'static>(folder: &str) -> Router<State> {
    const FOR_EVER: &str = "public, max-age=31536000, immutable";
    let files = [
        (format!("/{folder}/muster.js"), "text/javascript", SCRIPT, FOR_EVER),
        (format!("/{folder}/muster_bg.wasm"), "application/wasm", MODULE, FOR_EVER),
        // Leptos asks for this name instead if LEPTOS_OUTPUT_NAME was set when it was compiled.
        (format!("/{folder}/muster.wasm"), "application/wasm", MODULE, FOR_EVER),
        (format!("/{folder}/muster.css"), "text/css", STYLE, FOR_EVER),
        ("/assets/icon.svg".to_owned(), "image/svg+xml", ICON, "public, max-age=86400"),
    ];
    files.into_iter().fold(Router::new(), |router, (path, kind, file, keep)| {
        let answer = move |request: HeaderMap| async move {
            let &(encoding, bytes) =
                file.iter().find(|(encoding, _)| accepts(&request, encoding)).unwrap_or(&file[file.len() - 1]);
            let headers =
                [(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, keep), (header::VARY, "accept-encoding")];
            (headers, AppendHeaders((!encoding.is_empty()).then_some((header::CONTENT_ENCODING, encoding))), bytes)
        };
        router.route(&path, get(answer))
    })
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    let offers = request.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok()).unwrap_or_default();
    offers.split(',').any(|offer| {
        let (name, weight) = offer.split_once(';').unwrap_or((offer, ""));
        name.trim() == encoding && weight.trim().trim_start_matches("q=").parse() != Ok(0.0_f32)
    })
}
