//! Fifty clients search and save for a minute, on loopback, while a simulation runs. With `--nocapture` it prints the
//! figures of `docs/benchmarks.md`.
#![cfg(target_os = "linux")]

use crate::support::*;
use serde_json::{Value, json};
use std::{
    fs, thread,
    time::{Duration, Instant},
};

const CLIENTS: usize = 50;
/// Each is shared by five clients, whose saves must be merged.
const DECKS: usize = 10;
const SECONDS: u64 = 60;
const QUERIES: [&str; 5] = [
    "lance",
    "type:unit+armor>=3",
    "/dr.w/",
    "does:destroy+-side:traitor",
    "infantri",
];

fn resident_megabytes(server: &Process) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.child.id())).unwrap();
    status
        .split("VmRSS:")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap()
        .parse::<f64>()
        .unwrap()
        / 1024.0
}

fn count_of(deck: &Value, client: usize) -> Option<u64> {
    deck["entries"]
        .as_array()?
        .iter()
        .find(|entry| entry["name"] == format!("Mark of {client}"))?["count"]
        .as_u64()
}

/// Adds one copy of the client's own card with each save. Returns how long each search and each save took.
fn client(server: &Process, number: usize, end: Instant) -> Vec<[Duration; 2]> {
    let path = format!("/decks/{}", 1 + number % DECKS);
    let mut times = Vec::new();
    let mut deck = call(server, "GET", &path, json!(null)).1;
    while Instant::now() < end {
        let started = Instant::now();
        let turn = number + times.len();
        let query = QUERIES[turn % QUERIES.len()].replace('>', "%3E");
        let route = if turn.is_multiple_of(10) { "/" } else { "/api/v1/search" };
        assert_eq!(get(server, &format!("{route}?q={query}")).0, 200);
        let searched = started.elapsed();

        deck["entries"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "name": format!("Mark of {number}"), "count": 1 }));
        let saved = call(
            server,
            "PUT",
            &path,
            json!({ "revision": deck["revision"], "entries": deck["entries"] }),
        );
        times.push([searched, started.elapsed() - searched]);
        assert_eq!(
            (saved.0, count_of(&saved.1, number)),
            (200, Some(times.len() as u64)),
            "{}",
            saved.1
        );
        deck = saved.1;
    }
    times
}

#[test]
#[ignore = "takes a minute"]
fn fifty_clients_get_no_error_lose_no_edit_and_leave_memory_flat() {
    let home = Home::new();
    home.import(&format!(
        "name\n{}",
        (0..CLIENTS)
            .map(|number| format!("Mark of {number}\n"))
            .collect::<String>()
    ));
    let mut server = home.serve();
    for _ in 0..DECKS {
        call(&server, "POST", "/decks", json!({}));
    }
    let end = Instant::now() + Duration::from_secs(SECONDS);
    let (times, games, memory) = thread::scope(|scope| {
        let server = &server;
        let simulation = scope.spawn(move || {
            let play = |_| {
                call(
                    server,
                    "POST",
                    "/sim",
                    json!({ "deck": "Iron Line", "vs": "Red Tide", "games": 500 }),
                )
            };
            let answers = (0..).take_while(|_| Instant::now() < end).map(play);
            answers
                .map(|(_, report)| report["games"].as_u64().unwrap())
                .sum::<u64>()
        });
        let clients: Vec<_> = (0..CLIENTS)
            .map(|number| scope.spawn(move || client(server, number, end)))
            .collect();
        let sample = |_| {
            thread::sleep(Duration::from_secs(1));
            resident_megabytes(server)
        };
        let memory: Vec<f64> = (0..SECONDS).map(sample).collect();
        (
            Vec::from_iter(clients.into_iter().map(|client| client.join().unwrap())),
            simulation.join().unwrap(),
            memory,
        )
    });
    server.stop("KILL");
    let server = home.serve();
    for (number, times) in times.iter().enumerate() {
        let deck = call(&server, "GET", &format!("/decks/{}", 1 + number % DECKS), json!(null)).1;
        assert_eq!(count_of(&deck, number), Some(times.len() as u64));
    }

    for (column, what) in ["searches", "saves"].into_iter().enumerate() {
        let mut all: Vec<Duration> = times.iter().flatten().map(|pair| pair[column]).collect();
        all.sort_unstable();
        println!(
            "{} {what}: median {:.0?}, 99th percentile {:.0?}",
            all.len(),
            all[all.len() / 2],
            all[all.len() * 99 / 100]
        );
    }
    let peaks: Vec<f64> = memory
        .chunks(20)
        .map(|third| third.iter().copied().fold(0.0, f64::max))
        .collect();
    println!("{games} games; peak memory in each third of the minute: {peaks:.0?} MB");
    assert!(peaks[2] < 1.25 * peaks[1], "memory is still growing: {peaks:?}");
}
