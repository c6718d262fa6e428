//! Runs the real binary on a data folder of its own.

mod client;
mod process;

pub use client::*;
pub use process::Process;

use serde_json::Value;
use std::{
    ffi::OsStr,
    fs,
    io::Write,
    path::PathBuf,
    process::{Command, Output, Stdio},
};
use tempfile::TempDir;

pub const HEADER: &str = "name,type,side,flags,firepower,assault,speed,armor,die,keywords,ability,command";

/// Fifteen complete loyalist units, `Levy 1` to `Levy 15`, each with this firepower and armor.
pub fn levies(strength: u32) -> String {
    let row = |number| {
        format!("Levy {number},unit,loyalist,1,{strength},2,2,{strength},4,Infantry,,T: Any unit gets +1 armor.\n")
    };
    format!("{HEADER}\n{}", (1..=15).map(row).collect::<String>())
}

pub fn four_of_each_levy() -> String {
    (1..=15).map(|number| format!("4 Levy {number}\n")).collect()
}

/// A picture of one pixel.
pub const DOT: &[u8] = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

/// `MUSTER_BIN` names another build to test, such as a release.
pub fn binary() -> PathBuf {
    std::env::var_os("MUSTER_BIN")
        .unwrap_or(env!("CARGO_BIN_EXE_muster").into())
        .into()
}

pub fn is_root() -> bool {
    Command::new("id")
        .arg("-u")
        .output()
        .is_ok_and(|output| output.stdout == b"0\n")
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(
            *name,
            zip::write::SimpleFileOptions::default().compression_level(Some(1)),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub struct Home(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    /// A process that a signal ended has the status -1.
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file that commands can name by `name` alone.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(binary());
        command.args(arguments);
        command
    }

    /// The command as a shell runs it, after `prelude`, which ends in `exec` or in a program that runs another.
    #[cfg(unix)]
    pub fn command_after(&self, prelude: &str, arguments: &[&str]) -> Command {
        let mut command = self.program("sh");
        command
            .args(["-c", &format!("{prelude} \"$@\""), "sh"])
            .arg(binary())
            .args(arguments);
        command
    }

    pub fn program(&self, name: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(name);
        command
            .current_dir(self.0.path())
            .env("MUSTER_DATA_DIR", self.path("data"));
        command
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The names in a folder, in order.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("data/muster.db")).unwrap()
    }

    /// By SQLite's own full check.
    #[track_caller]
    pub fn assert_sound(&self) {
        assert_eq!(
            self.database()
                .query_row("PRAGMA integrity_check", [], |row| row.get(0)),
            Ok("ok".to_owned())
        );
    }

    /// The names of the player's own decks.
    #[track_caller]
    pub fn decks(&self) -> Vec<String> {
        let mut decks = self.json(0, &["deck", "list"])["decks"].take();
        decks.as_array_mut().unwrap().retain(|deck| deck["sample"] == false);
        strings(&decks, "name")
    }

    #[track_caller]
    pub fn save(&self, name: &str, list: &str) {
        let ran = self.pipe(list, &["deck", "save", "-", "--name", name]);
        assert_eq!(ran.status, 0, "{ran:?}");
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, input: &str, arguments: &[&str]) -> Ran {
        let mut child = self
            .command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that has no use for its input may be gone already.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }

    /// Runs with `--json`, and expects this exit status.
    #[track_caller]
    pub fn json(&self, status: i32, arguments: &[&str]) -> Value {
        let ran = self.run(&[&["--json"], arguments].concat());
        assert_eq!(ran.status, status, "{ran:?}");
        serde_json::from_str(&ran.out).unwrap()
    }

    /// Expects exit status 2, and returns the message.
    #[track_caller]
    pub fn refusal(&self, arguments: &[&str]) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 2, "{ran:?}");
        ran.err
    }

    #[track_caller]
    pub fn import(&self, table: &str) -> Value {
        self.write("cards.csv", table);
        self.json(0, &["cards", "import", "cards.csv"])
    }

    /// The names that a query finds, in order.
    #[track_caller]
    pub fn found(&self, query: &str) -> Vec<String> {
        strings(
            &self.json(0, &["search", "--limit", "9999", "--", query])["cards"],
            "name",
        )
    }

    pub fn serve(&self) -> Process {
        self.serve_at("127.0.0.1:0")
    }

    pub fn serve_at(&self, address: &str) -> Process {
        Process::start(&mut self.command(&["serve", "--quiet", "--listen", address]), "http://")
    }
}

/// One key of each object in an array.
pub fn strings(array: &Value, key: &str) -> Vec<String> {
    array
        .as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].as_str().unwrap().to_owned())
        .collect()
}
