//! Prepares the browser's files for serving: prunes the WebAssembly, joins the style sheets, and compresses the results.

use crate::symbols::is_async_hydration;
use anyhow::{Result, ensure};
use brotli::enc::BrotliEncoderParams;
use flate2::{Compression, read::GzEncoder};
use std::{
    fs::{self, File},
    io,
    path::Path,
};
use walrus::{FunctionKind, Module, ModuleConfig};

/// Reads a WebAssembly module, and empties the functions that hydrate a view asynchronously.
///
/// Leptos compiles them into every view, but calls them only for lazily loaded routes, and Muster has none. Once they
/// are empty, wasm-bindgen drops all the code that only they called.
pub fn pruned(module: &Path, keep_names: bool) -> Result<Module> {
    let mut module = ModuleConfig::new()
        .strict_validate(false)
        .generate_name_section(keep_names)
        .parse_file(module)?;
    let mut emptied = 0;
    for function in module.funcs.iter_mut() {
        if function.name.as_deref().is_some_and(is_async_hydration)
            && let FunctionKind::Local(function) = &mut function.kind
        {
            let mut body = function.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
            emptied += 1;
        }
    }
    ensure!(
        emptied > 0,
        "the browser half has no `hydrate_async` function to prune. If Leptos or the compiler now names it \
         differently, update app/build/symbols.rs"
    );
    Ok(module)
}

/// Writes all the style sheets in `folder` to one file, in the order of their names.
pub fn join_styles(folder: &Path, joined: &Path) -> Result<()> {
    let mut sheets = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    sheets.sort();
    let styles = sheets.iter().map(fs::read_to_string).collect::<io::Result<String>>()?;
    Ok(fs::write(joined, styles)?)
}

/// Writes a Brotli copy (`.br`) and a gzip copy (`.gz`) beside each file.
pub fn compress(folder: &Path, names: &[&str], thoroughly: bool) -> Result<()> {
    let (quality, level) = if thoroughly {
        (11, Compression::best())
    } else {
        (1, Compression::fast())
    };
    for name in names {
        let plain = fs::read(folder.join(name))?;
        let packed = |ending: &str| File::create(folder.join(format!("{name}.{ending}")));
        brotli::BrotliCompress(
            &mut &*plain,
            &mut packed("br")?,
            &BrotliEncoderParams {
                quality,
                ..Default::default()
            },
        )?;
        io::copy(&mut GzEncoder::new(&*plain, level), &mut packed("gz")?)?;
    }
    Ok(())
}
