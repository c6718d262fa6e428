//! The whole product from outside: the binary, HTTP, and a real browser.

mod api;
mod browser;
mod cli;
mod http;
mod keeping;
mod limits;
mod load;
mod real_files;
mod security;
mod serving;
mod support;
