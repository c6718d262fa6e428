//! Runs the real binary on a data folder of its own.

use serde_json::Value;
use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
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

pub struct Home(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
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
        let mut command = Command::new(env!("CARGO_BIN_EXE_muster"));
        command.current_dir(self.0.path()).env("MUSTER_DATA_DIR", self.path("data")).args(arguments);
        command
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
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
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
        strings(&self.json(0, &["search", "--limit", "9999", "--", query])["cards"], "name")
    }

    pub fn serve(&self) -> Process {
        self.serve_at("127.0.0.1:0")
    }

    pub fn serve_at(&self, address: &str) -> Process {
        Process::start(&mut self.command(&["serve", "--listen", address]), "http://")
    }
}

/// One key of each object in an array.
pub fn strings(array: &Value, key: &str) -> Vec<String> {
    array.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().to_owned()).collect()
}

/// A server, which is ended when this is dropped.
pub struct Process {
    child: Child,
    /// What it printed after the words waited for.
    pub announced: String,
}

impl Process {
    pub fn start(command: &mut Command, words: &str) -> Self {
        let child =
            command.stdout(Stdio::piped()).spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let mut process = Self { child, announced: String::new() };
        let mut output = BufReader::new(process.child.stdout.take().unwrap());
        while process.announced.is_empty() {
            let mut line = String::new();
            assert_ne!(output.read_line(&mut line).unwrap(), 0, "{command:?} ended without printing {words}");
            process.announced = line.split_once(words).map_or("", |(_, rest)| rest.trim()).to_owned();
        }
        std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
        process
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}
