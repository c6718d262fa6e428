//! The whole product from outside: the binary, HTTP, and a real browser.

mod api;
mod browser;
mod cli;
mod http;
mod real_files;
mod support;
