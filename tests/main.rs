//! Tests of the whole product from outside: through the binary, over HTTP, and in a real browser.

mod api;
mod browser;
mod cli;
mod durability;
mod http;
mod layers;
#[cfg(unix)]
mod limits;
#[cfg(target_os = "linux")]
mod load;
mod openapi;
#[path = "../scanner/tests/photographs/mod.rs"]
mod photographs;
mod pictures;
mod real_files;
mod seats;
mod security;
mod serving;
mod support;
