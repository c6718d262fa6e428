//! The `password` command, which sets the password that other devices sign in with.

use super::Output;
use crate::password::Password;
use anyhow::{Result, ensure};
use serde_json::json;
use std::{
    io::{BufRead, IsTerminal, Read, stdin},
    path::Path,
};

pub fn set(folder: &Path) -> Result<Output> {
    let mut text = String::new();
    if stdin().is_terminal() {
        text = rpassword::prompt_password("New password: ")?;
        ensure!(
            text == rpassword::prompt_password("And again: ")?,
            "the two differ, so nothing was changed"
        );
    } else {
        stdin().lock().take(4 << 10).read_line(&mut text)?;
    }
    Password::new(text.trim_end_matches(['\r', '\n']))?.write(folder)?;
    let message =
        "The password is set. Start, or restart, `muster serve --listen 0.0.0.0:4030` to let other devices in.";
    Ok(Output::new(vec![message.to_owned()], json!({})))
}
