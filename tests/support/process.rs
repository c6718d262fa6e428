//! Starts a server for a test.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

/// A server, which is ended when this is dropped.
pub struct Process {
    pub child: Child,
    /// What it printed after the words waited for.
    pub announced: String,
}

impl Process {
    pub fn start(command: &mut Command, words: &str) -> Self {
        Self::try_start(command, words).unwrap_or_else(|| panic!("{command:?} ended without printing {words}"))
    }

    pub fn try_start(command: &mut Command, words: &str) -> Option<Self> {
        let child = command
            .stdout(Stdio::piped())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
        let mut process = Self {
            child,
            announced: String::new(),
        };
        let mut output = BufReader::new(process.child.stdout.take().unwrap());
        while process.announced.is_empty() {
            let mut line = String::new();
            if output.read_line(&mut line).unwrap() == 0 {
                return None;
            }
            process.announced = line.split_once(words).map_or("", |(_, rest)| rest.trim()).to_owned();
        }
        std::thread::spawn(move || std::io::copy(&mut output, &mut std::io::sink()));
        Some(process)
    }

    /// Sends a signal, such as `INT`.
    #[cfg(unix)]
    pub fn signal(&self, signal: &str) {
        let command = format!("kill -s {signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    /// Sends a signal, and returns the exit status.
    #[cfg(unix)]
    pub fn stop(&mut self, signal: &str) -> Option<i32> {
        self.signal(signal);
        self.child.wait().unwrap().code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}
