//! Makes the browser's files ready to serve.

use anyhow::Result;
use brotli::enc::BrotliEncoderParams;
use flate2::{Compression, read::GzEncoder};
use std::{
    fs::{self, File},
    io,
    path::Path,
};
use walrus::{FunctionKind, Module, ModuleConfig};

/// Leptos builds a second way to hydrate into every view, for lazily loaded routes. We have none, so those functions
/// are emptied, and all that only they call is dropped.
///
/// Only its entry points may be emptied. An optimised build merges functions that are alike under one of their names, so
/// a helper or a destructor that is named after it may be in use elsewhere.
pub fn pruned(module: &Path, keep_names: bool) -> Result<Module> {
    let mut module = ModuleConfig::new().strict_validate(false).generate_name_section(keep_names).parse_file(module)?;
    let is_unused = |name: &String| name.contains("8into_any13hydrate_async") && !name.contains("drop_in_place");
    let unused = module.funcs.iter_mut().filter(|function| function.name.as_ref().is_some_and(is_unused));
    for function in unused {
        if let FunctionKind::Local(function) = &mut function.kind {
            let mut body = function.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    Ok(module)
}

/// In the order of their names.
pub fn join_styles(folder: &Path, joined: &Path) -> Result<()> {
    let mut sheets = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    sheets.sort();
    Ok(fs::write(joined, sheets.iter().map(fs::read_to_string).collect::<io::Result<String>>()?)?)
}

/// Leaves a `.br` and a `.gz` beside each file.
pub fn compress(folder: &Path, names: &[&str], thoroughly: bool) -> Result<()> {
    let (quality, level) = if thoroughly { (11, Compression::best()) } else { (1, Compression::fast()) };
    for name in names {
        let plain = fs::read(folder.join(name))?;
        let packed = |ending: &str| File::create(folder.join(format!("{name}.{ending}")));
        brotli::BrotliCompress(
            &mut &*plain,
            &mut packed("br")?,
            &BrotliEncoderParams { quality, ..Default::default() },
        )?;
        io::copy(&mut GzEncoder::new(&*plain, level), &mut packed("gz")?)?;
    }
    Ok(())
}
