//! Protects the server from other sites that are open in the same browser, and sets the security headers, which also keep
//! text in a page from running as a script.

use super::refusal::Sender;
use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, Method, StatusCode, header, uri::Authority},
    middleware::Next,
    response::Response,
};
use std::net::IpAddr;

const DEFAULT_HEADERS: [(&str, &str); 5] = [
    ("x-frame-options", "DENY"),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Which names the server accepts in a `Host` header.
#[derive(Clone, Copy)]
pub enum AllowedHosts {
    /// `localhost` and the loopback addresses.
    ThisComputer,
    /// Any name that another site cannot own: an IP address, a name with no dot, or one that ends in `.local`.
    Network,
}

/// A policy under which only scripts that carry `nonce` run. It allows style attributes, because charts set their sizes
/// in them.
pub fn content_security_policy(nonce: Option<&str>) -> HeaderValue {
    let scripts = nonce.map_or("'none'".to_owned(), |nonce| {
        format!("'self' 'nonce-{nonce}' 'wasm-unsafe-eval'")
    });
    let policy = format!(
        "default-src 'none'; script-src {scripts}; style-src 'self'; style-src-attr 'unsafe-inline'; img-src 'self'; \
        connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    );
    HeaderValue::try_from(policy).unwrap_or(HeaderValue::from_static("default-src 'none'"))
}

pub async fn refuse_other_sites(State(allowed_hosts): State<AllowedHosts>, request: Request, next: Next) -> Response {
    let mut response = if is_foreign(allowed_hosts, &request) {
        let reason = "Muster answers only its own pages, at the address that it printed";
        Sender::of(request.uri().path()).refuse(StatusCode::FORBIDDEN, reason)
    } else {
        next.run(request).await
    };
    let headers = response.headers_mut();
    for (name, value) in DEFAULT_HEADERS {
        headers
            .entry(HeaderName::from_static(name))
            .or_insert(HeaderValue::from_static(value));
    }
    headers
        .entry(header::CONTENT_SECURITY_POLICY)
        .or_insert_with(|| content_security_policy(None));
    response
}

/// A foreign `Host` means that another site's name was pointed at this computer; a foreign `Origin` or
/// `Sec-Fetch-Site`, that another site's page is calling. Such a page may link to one of Muster's, and no more.
fn is_foreign(allowed_hosts: AllowedHosts, request: &Request) -> bool {
    let value = |name| {
        request
            .headers()
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let host = value("host").unwrap_or_default();
    let path = request.uri().path();
    let is_link = request.method() == Method::GET
        && value("sec-fetch-dest") == Some("document")
        && !path.starts_with("/internal/");
    let has_other_origin = value("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    let is_from_other_site = matches!(value("sec-fetch-site"), Some("cross-site" | "same-site"));
    !allowed_hosts.includes(host) || has_other_origin || (is_from_other_site && !is_link)
}

impl AllowedHosts {
    fn includes(self, host: &str) -> bool {
        if host.contains('@') {
            return false;
        }
        let Ok(authority) = host.parse::<Authority>() else {
            return false;
        };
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
            assert_eq!(
                [AllowedHosts::ThisComputer, AllowedHosts::Network].map(|allowed| allowed.includes(host)),
                [here, network],
                "{host}"
            );
        }
    }
}
