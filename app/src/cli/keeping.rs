//! `backup`, `restore`, `repair` and `password`.

use super::{Context, Output};
use crate::password::Password;
use anyhow::{Result, ensure};
use muster_service::Muster;
use serde_json::json;
use std::{
    io::{BufRead, IsTerminal, Read, stdin},
    path::Path,
};

pub fn backup(context: &Context, file: &Path) -> Result<Output> {
    ensure!(file != "-", "a backup is written to a file: give its name");
    context.muster.back_up(file)?;
    let name = file.display().to_string();
    Ok(Output::new(vec![format!("Backed up everything to {name}.")], json!({ "file": name })))
}

pub fn restore(folder: &Path, file: &Path) -> Result<Output> {
    let restored = Muster::restore_folder(folder, file)?;
    let mut lines = vec![format!("Restored {}, with {}.", file.display(), restored.summary)];
    lines.extend(restored.notes);
    Ok(Output::new(lines, json!({ "file": file.display().to_string(), "earlier": restored.earlier })))
}

pub fn repair(context: &Context) -> Result<Output> {
    let done = context.muster.repair()?;
    Ok(Output::new(done.clone(), json!({ "done": done })))
}

pub fn password(folder: &Path) -> Result<Output> {
    let mut text = String::new();
    if stdin().is_terminal() {
        text = rpassword::prompt_password("New password: ")?;
        ensure!(text == rpassword::prompt_password("And again: ")?, "the two differ, so nothing was changed");
    } else {
        stdin().lock().take(4 << 10).read_line(&mut text)?;
    }
    Password::new(text.trim_end_matches(['\r', '\n']))?.write(folder)?;
    let said = "The password is set. Start, or restart, `muster serve --listen 0.0.0.0:4030` to let other devices in.";
    Ok(Output::new(vec![said.to_owned()], json!({})))
}
