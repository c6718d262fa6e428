//! Calls a server over HTTP.

use super::Process;
use serde_json::Value;
use ureq::http::{Request, Response};

pub fn agent() -> ureq::Agent {
    ureq::Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .proxy(None)
        .build()
        .into()
}

pub fn text(mut response: Response<ureq::Body>) -> (u16, String) {
    (
        response.status().as_u16(),
        response.body_mut().read_to_string().unwrap(),
    )
}

pub fn get(server: &Process, path: &str) -> (u16, String) {
    text(
        agent()
            .get(format!("http://{}{path}", server.announced))
            .call()
            .unwrap(),
    )
}

/// An error means that no whole answer came.
pub fn try_call(address: &str, method: &str, path: &str, body: &Value) -> Result<(u16, Value), ureq::Error> {
    let request = Request::builder().method(method).uri(format!("http://{address}{path}"));
    let mut answer = match body {
        Value::Null => agent().run(request.body(())?),
        body => agent().run(
            request
                .header("content-type", "application/json")
                .body(body.to_string())?,
        ),
    }?;
    let body = answer.body_mut().read_to_string()?;
    Ok((
        answer.status().as_u16(),
        serde_json::from_str(&body).unwrap_or(Value::Null),
    ))
}

/// A route of the JSON API.
pub fn call(server: &Process, method: &str, path: &str, body: Value) -> (u16, Value) {
    try_call(&server.announced, method, &format!("/api/v1{path}"), &body).unwrap()
}

/// One of the pages' own calls, which answers with `Ok` or `Err`.
pub fn page_call(server: &Process, name: &str, body: Value) -> Value {
    try_call(&server.announced, "POST", &format!("/internal/{name}"), &body)
        .unwrap()
        .1
}
