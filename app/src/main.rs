//! The `muster` binary: the command line, and the server that it starts.
#![recursion_limit = "256"]

mod cli;
mod password;
mod reports;
mod server;

fn main() -> std::process::ExitCode {
    cli::main()
}
