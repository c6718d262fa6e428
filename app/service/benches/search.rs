//! Times a mix of queries beside SQLite's FTS5. With `MUSTER_BIN` naming the binary, it also serves the same cards
//! and reads the server's peak memory, on Linux. `docs/benchmarks.md` has the results.

mod invented;

use invented::{Result, table, word};
use muster_card_data::{Card, GameId};
use muster_model::{import::ImportOptions, search::Search};
use muster_service::Muster;
use rusqlite::Connection;
use std::{
    env, fs,
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

const PAGE: usize = 50;
const ROUNDS: usize = 30;
const FIELD_QUERIES: [&str; 12] = [
    "armor>=3",
    "side:traitor type:unit firepower>3",
    "keyword:infantry -side:loyalist",
    "(die=6 or die=5) flags>0",
    "destroy armor<3",
    "/gets \\+[3-9]/",
    "name:/^ka/",
    "timing:t",
    "does:destroy test<=3",
    "is:unique or is:unplayable",
    "destory",
    "enemy infiltr",
];

/// Ours, and the same for FTS5.
fn text_queries() -> Vec<(String, String)> {
    let common = [
        "unit",
        "enemy",
        "destroy",
        "rally",
        "infiltrate",
        "lock enemy",
        "draw cards",
        "\"any unit\"",
        "\"draw 2 cards\"",
    ];
    let names = (0..12).map(|n| {
        if n % 3 == 0 {
            format!("{} {}", word(3 * n), word(3 * n + 1))
        } else {
            word(3 * n)
        }
    });
    let same = common
        .map(str::to_owned)
        .into_iter()
        .chain(names)
        .map(|query| (query.clone(), query));
    let others = [
        ("lock or rally", "lock OR rally"),
        ("destroy -enemy", "destroy NOT enemy"),
        ("armor (blocking or charging)", "armor AND (blocking OR charging)"),
    ];
    same.chain(others.map(|(ours, theirs)| (ours.to_owned(), theirs.to_owned())))
        .collect()
}

fn fts5(muster: &Muster, file: &Path) -> Result<Connection> {
    let connection = Connection::open(file)?;
    connection.execute_batch(
        "PRAGMA cache_size = -200000; BEGIN; CREATE TABLE cards (id INTEGER PRIMARY KEY, card TEXT);
         CREATE VIRTUAL TABLE words USING fts5(name, ability, command, content = '', tokenize = 'porter unicode61')",
    )?;
    for (card, id) in muster
        .search(&Search::new("", Some(GameId::horus_heresy()), usize::MAX))?
        .cards
        .iter()
        .zip(1..)
    {
        connection.execute("INSERT INTO cards VALUES (?1, ?2)", (id, serde_json::to_string(card)?))?;
        let row = (id, &card.name, card.text("ability"), card.text("command"));
        connection.execute(
            "INSERT INTO words (rowid, name, ability, command) VALUES (?1, ?2, ?3, ?4)",
            row,
        )?;
    }
    connection.execute_batch("INSERT INTO words (words) VALUES ('optimize'); COMMIT")?;
    Ok(connection)
}

/// Does what a search does: counts the matches, ranks them and reads the first page.
fn ask_fts5(connection: &Connection, query: &str) -> Result<usize> {
    let total: u32 = connection
        .prepare_cached("SELECT count(*) FROM words(?1)")?
        .query_row([query], |row| row.get(0))?;
    let best = format!(
        "SELECT card FROM (SELECT rowid AS id FROM words(?1) ORDER BY bm25(words, 4, 1, 1) LIMIT {PAGE}) JOIN cards USING (id)"
    );
    for json in connection
        .prepare_cached(&best)?
        .query_map([query], |row| row.get::<_, String>(0))?
    {
        serde_json::from_str::<Card>(&json?)?;
    }
    Ok(total as usize)
}

/// Prints the median and the 95th percentile, after a round to warm up. Returns each query's total.
fn time(label: &str, queries: &[&str], ask: impl Fn(&str) -> Result<usize>) -> Result<Vec<usize>> {
    let totals = queries.iter().map(|query| ask(query)).collect::<Result<_>>()?;
    let mut times = Vec::new();
    for query in queries.iter().cycle().take(ROUNDS * queries.len()) {
        let started = Instant::now();
        ask(query)?;
        times.push(1e3 * started.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    println!(
        "  {label:34}{:>8.2} ms{:>8.2} ms",
        times[times.len() / 2],
        times[times.len() * 95 / 100]
    );
    Ok(totals)
}

fn peak_memory(binary: &Path, folder: &Path, queries: &[&str]) -> Result<String> {
    let mut server = Command::new(binary)
        .args(["serve", "--quiet", "--listen", "127.0.0.1:0", "--data-dir"])
        .arg(folder)
        .stdout(Stdio::piped())
        .spawn()?;
    let mut measure = || {
        let mut line = String::new();
        BufReader::new(server.stdout.take().ok_or("no output")?).read_line(&mut line)?;
        let address = line.trim().rsplit('/').next().unwrap_or_default();
        for query in queries.iter().cycle().take(5 * queries.len()) {
            let escaped: String = query.bytes().map(|byte| format!("%{byte:02x}")).collect();
            let mut page = String::new();
            let mut stream = TcpStream::connect(address)?;
            write!(stream, "GET /?q={escaped} HTTP/1.0\r\nHost: {address}\r\n\r\n")?;
            stream.read_to_string(&mut page)?;
            page.contains("class=\"total")
                .then_some(())
                .ok_or("the page has no results")?;
        }
        let status = fs::read_to_string(format!("/proc/{}/status", server.id()))?;
        Ok(status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:"))
            .ok_or("no figure")?
            .trim()
            .to_owned())
    };
    let peak = measure();
    server.kill().and_then(|()| server.wait())?;
    peak
}

fn main() -> Result<()> {
    let pairs = text_queries();
    let (ours, theirs): (Vec<&str>, Vec<&str>) = pairs
        .iter()
        .map(|(ours, theirs)| (ours.as_str(), theirs.as_str()))
        .unzip();
    let mix = [&ours[..], &FIELD_QUERIES].concat();
    for rows in [5_000, 50_000] {
        let folder = tempfile::tempdir()?;
        let muster = Muster::open(folder.path())?;
        muster.import_cards(&GameId::horus_heresy(), &[table(rows)?], &ImportOptions::default())?;
        let connection = fts5(&muster, &folder.path().join("fts5.db"))?;
        let ask = |query: &str, for_page| {
            let mut search = Search::new(query, Some(GameId::horus_heresy()), PAGE);
            search.for_page = for_page;
            Ok(muster.search(&search)?.total)
        };
        println!("{:36}{:>11}{:>11}", format!("{rows} cards"), "median", "95th");
        let found = [
            time("text queries", &ours, |query| ask(query, false))?,
            time("text queries, FTS5", &theirs, |query| ask_fts5(&connection, query))?,
        ];
        assert_eq!(found[0], found[1], "the two find different cards");
        time("the whole mix", &mix, |query| ask(query, false))?;
        time("the mix, with filters and marks", &mix, |query| ask(query, true))?;
        if let Some(binary) = env::var_os("MUSTER_BIN") {
            fs::remove_dir_all(folder.path().join("index"))?;
            println!(
                "  the server's peak memory: {}",
                peak_memory(binary.as_ref(), folder.path(), &mix)?
            );
        }
    }
    Ok(())
}
