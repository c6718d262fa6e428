//! The build script. It compiles the pages to WebAssembly, which is called the browser half, and leaves the files
//! for the browser in `OUT_DIR`. The binary embeds them from there.

mod compiler;
mod packing;
mod symbols;

use anyhow::{Context, Result, ensure};
use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

const TARGET: &str = "wasm32-unknown-unknown";

/// If this variable is set, a debug build gets the bundle of a release build.
const OPTIMISE_VARIABLE: &str = "MUSTER_OPTIMISED_BUNDLE";

const SERVED_FILES: [&str; 3] = ["muster.js", "muster_bg.wasm", "muster.css"];

/// Everything that the bundle is made from, relative to the workspace.
const SOURCES: [&str; 8] = [
    "Cargo.toml",
    "Cargo.lock",
    "card-data",
    "engine/src",
    "app/model",
    "app/ui",
    "app/client",
    "app/assets/styles",
];

fn main() {
    if let Err(error) = bundle() {
        for line in format!("{error:#}").lines() {
            println!("cargo::error={line}");
        }
    }
}

fn bundle() -> Result<()> {
    let out_dir = path_from_env("OUT_DIR")?;
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    if env::var_os("CLIPPY_ARGS").is_some() {
        // A lint run links nothing: the files need only exist.
        for name in SERVED_FILES {
            fs::write(out_dir.join(name), [])?;
        }
        return packing::compress(&out_dir, &SERVED_FILES, false);
    }

    let workspace = path_from_env("CARGO_MANIFEST_DIR")?.join("..");
    for source in SOURCES {
        println!("cargo::rerun-if-changed={}", workspace.join(source).display());
    }
    println!("cargo::rerun-if-env-changed={OPTIMISE_VARIABLE}");
    let optimised = env::var("PROFILE")? == "release" || env::var_os(OPTIMISE_VARIABLE).is_some();
    let module = compile(&workspace, &out_dir, if optimised { "browser" } else { "browser-dev" })?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen
        .input_module("muster", packing::pruned(&module, !optimised)?)
        .web(true)?
        .typescript(false)
        .generate(&out_dir)?;
    packing::join_styles(&workspace.join("app/assets/styles"), &out_dir.join("muster.css"))?;
    packing::compress(&out_dir, &SERVED_FILES, optimised)
}

/// Runs a second cargo for the browser's target, and returns the module that it made.
fn compile(workspace: &Path, out_dir: &Path, profile: &str) -> Result<PathBuf> {
    // The outer cargo has locked its own folder, so this one builds in another, beside `debug` and `release`.
    let folder = out_dir.ancestors().nth(4).unwrap_or(out_dir).join("browser-half");
    let mut cargo = Command::new(path_from_env("CARGO")?);
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(describes_the_native_build) {
            cargo.env_remove(name);
        }
    }
    // With this setting Leptos writes a marker after each list of children, and expects one when it hydrates. So the
    // browser half has it exactly when the server has it.
    let flags = if env::var_os("CARGO_CFG_ERASE_COMPONENTS").is_some() {
        "--cfg=erase_components"
    } else {
        ""
    };
    let status = cargo
        .args([
            "build",
            "--locked",
            "--package",
            "muster-client",
            "--target",
            TARGET,
            "--profile",
            profile,
        ])
        .current_dir(workspace)
        .env("RUSTC", compiler::find()?)
        .env("CARGO_ENCODED_RUSTFLAGS", flags)
        .envs([("CARGO_TARGET_DIR", &folder), ("CARGO_BUILD_BUILD_DIR", &folder)])
        .stdout(io::stderr())
        .status()
        .context("could not start cargo for the browser half")?;
    ensure!(
        status.success(),
        "the browser half did not compile; its errors are printed below"
    );
    Ok(folder.join(TARGET).join(profile).join("muster_client.wasm"))
}

fn describes_the_native_build(variable: &str) -> bool {
    matches!(
        variable,
        "OUT_DIR" | "RUSTFLAGS" | "RUSTC_WORKSPACE_WRAPPER" | "CARGO_BUILD_TARGET"
    ) || variable
        .strip_prefix("CARGO_")
        .is_some_and(|rest| matches!(rest.split('_').next(), Some("CFG" | "FEATURE" | "PKG")))
}

fn path_from_env(variable: &str) -> Result<PathBuf> {
    env::var_os(variable)
        .map(PathBuf::from)
        .with_context(|| format!("cargo did not set {variable}"))
}
