//! Tests of starting and stopping the server, its request log, and the binary's version and completions.

use crate::support::*;
use serde_json::json;
use std::{fs, process::Stdio, thread, time::Duration};
#[cfg(unix)]
use std::{io::Write, net::TcpStream};

fn wait_for(home: &Home, file: &str, words: &str) -> String {
    for _ in 0..3_000 {
        match fs::read_to_string(home.path(file)) {
            Ok(text) if text.contains(words) => return text,
            _ => thread::sleep(Duration::from_millis(20)),
        }
    }
    panic!("{file} never held {words}");
}

#[test]
#[cfg(unix)]
fn the_server_stops_cleanly_with_a_simulation_running_and_a_request_half_sent() {
    for signal in ["INT", "TERM"] {
        let home = Home::new();
        let mut server = home.serve();
        let address = server.announced.clone();
        let long = json!({ "deck": "Iron Line", "vs": "Red Tide", "games": 1_000_000 });
        let simulation = thread::spawn(move || try_call(&address, "POST", "/api/v1/sim", &long));
        let mut stalled = TcpStream::connect(&server.announced).unwrap();
        stalled.write_all(b"GET / HT").unwrap();
        assert_eq!(call(&server, "POST", "/decks", json!({ "name": "Last words" })).0, 201);

        assert_eq!(server.stop(signal), Some(0));
        assert!(!simulation.join().unwrap().is_ok_and(|answer| answer.0 == 200));
        assert_eq!(
            home.list("data"),
            ["lock", "muster.db"],
            "the log is folded into the database"
        );
        assert_eq!(home.decks(), ["Last words"]);
    }
}

#[test]
fn a_busy_port_and_a_bad_address_are_explained() {
    let home = Home::new();
    let server = home.serve();
    let refusal = home.refusal(&["serve", "--listen", &server.announced]);
    assert!(
        refusal.contains(&format!("{} is in use", server.announced)) && refusal.contains("--listen"),
        "{refusal}"
    );
    assert!(
        home.refusal(&["serve", "--listen", "here"])
            .contains("such as 127.0.0.1:4030")
    );
}

#[test]
fn requests_are_logged_without_their_queries_and_health_is_reported() {
    let home = Home::new();
    let mut command = home.command(&["serve", "--listen", "localhost:0"]);
    let server = Process::start(command.stderr(fs::File::create(home.path("log")).unwrap()), "http://");
    let health = json!({ "status": "ok", "version": env!("CARGO_PKG_VERSION") });
    assert_eq!(
        try_call(&server.announced, "GET", "/health", &json!(null)).unwrap(),
        (200, health)
    );
    call(&server, "GET", "/search?q=secret:3", json!(null));
    let log = wait_for(&home, "log", " 127.0.0.1 GET /api/v1/search 400 ");
    assert!(log.contains("GET /health 200") && !log.contains("secret"), "{log}");

    home.database().execute_batch("DROP TABLE settings").unwrap();
    assert_eq!(get(&server, "/health").0, 503);
}

#[test]
fn a_log_that_nobody_reads_holds_nothing_up() {
    let home = Home::new();
    let server = Process::start(
        home.command(&["serve", "--listen", "127.0.0.1:0"])
            .stderr(Stdio::piped()),
        "http://",
    );
    let path = format!("/api/{}", "x".repeat(200));
    assert!((0..1_600).all(|_| get(&server, &path).0 == 404));
}

#[test]
#[cfg(unix)]
#[cfg(target_os = "linux")]
fn open_hands_the_address_to_the_browser() {
    let home = Home::new();
    home.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened");
    let prelude = "chmod +x bin/xdg-open; PATH=$PWD/bin:$PATH exec";
    let server = Process::start(
        &mut home.command_after(prelude, &["serve", "--open", "--listen", "127.0.0.1:0"]),
        "http://",
    );
    assert_eq!(
        wait_for(&home, "opened", "\n"),
        format!("http://{}\n", server.announced)
    );
}

#[test]
fn the_version_and_completions_need_no_data_folder() {
    let home = Home::new();
    assert_eq!(
        home.run(&["--version"]).out,
        format!("muster {}\n", env!("CARGO_PKG_VERSION"))
    );
    for shell in ["zsh", "fish", "powershell"] {
        assert!(home.run(&["completions", shell]).out.contains("goldfish"));
    }
    home.write("muster.bash", home.run(&["completions", "bash"]).out);
    let script =
        "source muster.bash; COMP_WORDS=(muster deck ch) COMP_CWORD=2; _muster muster ch deck; echo $COMPREPLY";
    assert_eq!(
        Ran::from(home.program("bash").args(["-c", script]).output().unwrap()).out,
        "check\n"
    );
    assert_eq!(home.list("."), ["muster.bash"]);
}
