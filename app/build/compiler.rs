//! Finds a Rust compiler that can build for the browser, installing the target if it has to.

use crate::{TARGET, path_from};
use anyhow::{Context, Result};
use std::{
    env, io,
    path::{Path, PathBuf},
    process::Command,
};

/// conda-forge has both the compiler and its WebAssembly library in this version. `.ci/run` names it too.
const CONDA_VERSION: &str = "1.96.0";

pub fn find() -> Result<PathBuf> {
    println!("cargo::rerun-if-env-changed=MUSTER_WASM_RUSTC");
    if let Ok(chosen) = path_from("MUSTER_WASM_RUSTC") {
        return Ok(chosen);
    }
    let current = path_from("RUSTC")?;
    ready(&current).or_else(|| through_rustup(&current)).or_else(through_conda).with_context(|| {
        format!(
            "Muster's pages need Rust's {TARGET} target, and it could not be installed.\n\
             Run `rustup target add {TARGET}`, or point MUSTER_WASM_RUSTC at a rustc that has it."
        )
    })
}

/// `rustc`, if it has the target's standard library.
fn ready(rustc: &Path) -> Option<PathBuf> {
    let answer = Command::new(rustc).args(["--target", TARGET, "--print", "target-libdir"]).output().ok()?;
    let library = String::from_utf8(answer.stdout).ok()?;
    Path::new(library.trim()).is_dir().then(|| rustc.to_owned())
}

fn through_rustup(rustc: &Path) -> Option<PathBuf> {
    if env::var_os("RUSTUP_AUTO_INSTALL").is_some_and(|allowed| allowed == "0") {
        return None;
    }
    Command::new("rustup").args(["target", "add", TARGET]).stdout(io::stderr()).status().ok()?;
    ready(rustc)
}

/// For machines on which rustup cannot download.
fn through_conda() -> Option<PathBuf> {
    let cache = path_from("XDG_CACHE_HOME").ok().or_else(|| Some(env::home_dir()?.join(".cache")))?;
    let prefix = cache.join("muster").join(format!("rust-wasm-{CONDA_VERSION}"));
    let rustc = prefix.join("bin").join("rustc");
    ready(&rustc).or_else(|| {
        Command::new("micromamba")
            .args(["create", "--yes", "--override-channels", "--channel", "conda-forge", "--prefix"])
            .arg(&prefix)
            .args(["rust".to_owned(), format!("rust-std-{TARGET}")].map(|name| format!("{name}={CONDA_VERSION}")))
            .stdout(io::stderr())
            .status()
            .ok()?;
        println!("cargo::warning=asked micromamba for Rust {CONDA_VERSION} in {}", prefix.display());
        ready(&rustc)
    })
}
