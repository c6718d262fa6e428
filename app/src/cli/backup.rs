//! The `backup`, `restore` and `repair` commands.

use super::{Context, Output};
use anyhow::{Result, ensure};
use muster_service::Muster;
use serde_json::json;
use std::path::Path;

pub fn backup(context: &Context, file: &Path) -> Result<Output> {
    ensure!(file != "-", "a backup is written to a file: give its name");
    context.muster.back_up(file)?;
    let name = file.display().to_string();
    Ok(Output::new(
        vec![format!("Backed up everything to {name}.")],
        json!({ "file": name }),
    ))
}

pub fn restore(folder: &Path, file: &Path) -> Result<Output> {
    let restored = Muster::restore_folder(folder, file)?;
    let mut lines = vec![format!("Restored {}, with {}.", file.display(), restored.summary)];
    lines.extend(restored.notes);
    Ok(Output::new(
        lines,
        json!({ "file": file.display().to_string(), "earlier": restored.earlier }),
    ))
}

pub fn repair(context: &Context) -> Result<Output> {
    let done = context.muster.repair()?;
    Ok(Output::new(done.clone(), json!({ "done": done })))
}
