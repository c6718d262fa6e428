//! Keeps other sites that are open in the same browser from reading or changing anything, and keeps any text that
//! slipped into a page from running.

use super::refusal::Sender;
use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, Method, StatusCode, header, uri::Authority},
    middleware::Next,
    response::Response,
};
use std::net::IpAddr;

const ALWAYS: [(&str, &str); 5] = [
    ("x-frame-options", "DENY"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// The names by which the server may be called.
#[derive(Clone, Copy)]
pub enum Reach {
    ThisComputer,
    /// Any that no other site can own: an address, a name with no dot, or one that ends in `.local`.
    Network,
}

/// Only scripts that carry the `nonce` run. Charts set their sizes in style attributes.
pub fn content_policy(nonce: Option<&str>) -> HeaderValue {
    let scripts = nonce.map_or("'none'".to_owned(), |nonce| format!("'self' 'nonce-{nonce}' 'wasm-unsafe-eval'"));
    let policy = format!(
        "default-src 'none'; script-src {scripts}; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self'; \
        connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    );
    HeaderValue::try_from(policy).unwrap_or(HeaderValue::from_static("default-src 'none'"))
}

pub async fn own_pages_only(State(reach): State<Reach>, request: Request, next: Next) -> Response {
    let mut response = if is_foreign(reach, &request) {
        let reason = "Muster answers only its own pages, at the address that it printed";
        Sender::of(request.uri().path()).refuse(StatusCode::FORBIDDEN, reason)
    } else {
        next.run(request).await
    };
    let headers = response.headers_mut();
    for (name, value) in ALWAYS {
        headers.entry(HeaderName::from_static(name)).or_insert(HeaderValue::from_static(value));
    }
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert_with(|| content_policy(None));
    response
}

/// A foreign `Host` means that another site's name was pointed at this computer; a foreign `Origin` or
/// `Sec-Fetch-Site`, that another site's page is calling. Such a page may link to one of Muster's, and no more.
fn is_foreign(reach: Reach, request: &Request) -> bool {
    let value = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let (host, path) = (value("host").unwrap_or_default(), request.uri().path());
    let is_link = request.method() == Method::GET
        && value("sec-fetch-dest") == Some("document")
        && !path.starts_with("/internal/");
    !reach.includes(host)
        || value("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        || matches!(value("sec-fetch-site"), Some("cross-site" | "same-site")) && !is_link
}

impl Reach {
    fn includes(self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        let name = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
        match (self, name.parse::<IpAddr>()) {
            (Self::ThisComputer, Ok(address)) => address.is_loopback(),
            (Self::ThisComputer, Err(_)) => name == "localhost",
            (Self::Network, address) => address.is_ok() || !name.contains('.') || name.ends_with(".local"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_names_that_no_other_site_can_own_are_answered() {
        let cases = [
            ("127.0.0.1:4030", true, true),
            ("[::1]:4030", true, true),
            ("LOCALHOST", true, true),
            ("192.168.1.7:4030", false, true),
            ("laptop:4030", false, true),
            ("laptop.local:4030", false, true),
            ("127.0.0.1.example.invalid", false, false),
            ("localhost.example.invalid", false, false),
            ("example.invalid@127.0.0.1", false, false),
            ("", false, false),
        ];
        for (host, here, network) in cases {
            assert_eq!([Reach::ThisComputer, Reach::Network].map(|it| it.includes(host)), [here, network], "{host}");
        }
    }
}
