//! The whole product from outside: the binary, HTTP, and a real browser.

mod api;
mod browser;
mod cli;
mod http;
mod keeping;
mod layers;
#[cfg(unix)]
mod limits;
#[cfg(target_os = "linux")]
mod load;
mod openapi;
mod real_files;
mod security;
mod serving;
mod support;
