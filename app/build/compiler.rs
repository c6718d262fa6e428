//! Finds a Rust compiler that can build for the browser, and installs one if it must and may.

use crate::{TARGET, path_from_env};
use anyhow::{Context, Result, ensure};
use std::{
    env, io,
    path::{Path, PathBuf},
    process::Command,
};

/// conda-forge has both the compiler and its WebAssembly library in this version. `.ci/run` names it too.
const CONDA_VERSION: &str = "1.96.0";

/// If this variable is set to anything but `0` or nothing, the build runs neither rustup nor micromamba.
const NO_INSTALL_VARIABLE: &str = "MUSTER_NO_INSTALL";

/// Returns the path of a `rustc` that has the WebAssembly target.
pub fn find() -> Result<PathBuf> {
    println!("cargo::rerun-if-env-changed=MUSTER_WASM_RUSTC");
    if let Ok(chosen) = path_from_env("MUSTER_WASM_RUSTC") {
        return Ok(chosen);
    }
    let current = path_from_env("RUSTC")?;
    let may_install = env::var_os(NO_INSTALL_VARIABLE).is_none_or(|value| value.is_empty() || value == "0");
    if may_install && !has_target(&current) {
        install_with_rustup();
    }
    if has_target(&current) {
        return Ok(current);
    }

    // This is for machines on which rustup cannot download.
    let prefix = conda_prefix().with_context(|| missing_target(may_install))?;
    let from_conda = prefix.join("bin").join("rustc");
    if may_install && !has_target(&from_conda) {
        install_with_micromamba(&prefix);
    }
    ensure!(has_target(&from_conda), missing_target(may_install));
    Ok(from_conda)
}

fn missing_target(may_install: bool) -> String {
    let reason = if may_install {
        "it could not be installed".to_owned()
    } else {
        format!("{NO_INSTALL_VARIABLE} forbids installing it")
    };
    format!(
        "Muster's pages need Rust's {TARGET} target, and {reason}.\n\
         Run `rustup target add {TARGET}`, or point MUSTER_WASM_RUSTC at a rustc that has it."
    )
}

fn has_target(rustc: &Path) -> bool {
    let answer = Command::new(rustc)
        .args(["--target", TARGET, "--print", "target-libdir"])
        .output();
    answer.is_ok_and(|answer| Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir())
}

fn install_with_rustup() {
    if env::var_os("RUSTUP_AUTO_INSTALL").is_some_and(|allowed| allowed == "0") {
        return;
    }
    // A failure shows afterwards, as a target that is still missing.
    let _ = Command::new("rustup")
        .args(["target", "add", TARGET])
        .stdout(io::stderr())
        .status();
}

/// The folder in the user's cache that holds, or will hold, conda-forge's compiler.
fn conda_prefix() -> Option<PathBuf> {
    let cache = path_from_env("XDG_CACHE_HOME")
        .ok()
        .or_else(|| Some(env::home_dir()?.join(".cache")))?;
    Some(cache.join("muster").join(format!("rust-wasm-{CONDA_VERSION}")))
}

fn install_with_micromamba(prefix: &Path) {
    let status = Command::new("micromamba")
        .args([
            "create",
            "--yes",
            "--override-channels",
            "--channel",
            "conda-forge",
            "--prefix",
        ])
        .arg(prefix)
        .args([
            format!("rust={CONDA_VERSION}"),
            format!("rust-std-{TARGET}={CONDA_VERSION}"),
        ])
        .stdout(io::stderr())
        .status();
    if status.is_ok() {
        println!(
            "cargo::warning=asked micromamba for Rust {CONDA_VERSION} in {}",
            prefix.display()
        );
    }
}
