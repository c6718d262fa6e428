//! A headless browser, with waiting built into every step.

use crate::support::{Process, is_root};
use fantoccini::{Client, ClientBuilder, Locator, elements::Element};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use std::{
    path::Path,
    process::Command,
    time::{Duration, Instant},
};
use tokio::runtime::Runtime;

pub const ENTER: &str = "\u{e007}";
pub const TAB: &str = "\u{e004}";
pub const RIGHT: &str = "\u{e014}";
pub const DOWN: &str = "\u{e015}";
pub const SHIFT: &str = "\u{e008}";
pub const ALT: &str = "\u{e00a}";
pub const CONTROL: &str = "\u{e009}";
pub const RELEASE: &str = "\u{e000}";
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Page {
    client: Client,
    runtime: Runtime,
    site: String,
    session: String,
    _driver: Process,
}

impl Page {
    pub fn open(server: &Process, path: &str) -> Self {
        let page = Self::blank(server);
        page.go(path);
        page
    }

    pub fn blank(server: &Process) -> Self {
        // It picks a port that is free for IPv6, and gives up if that one is taken for IPv4.
        let start = |_| Process::try_start(Command::new("chromedriver").arg("--port=0"), "successfully on port ");
        let driver = (0..5).find_map(start).expect("chromedriver would not start");
        let address = format!("http://127.0.0.1:{}", driver.announced.trim_end_matches('.'));
        let quiet = ["quic", "sync", "gpu", "component-update", "background-networking", "dev-shm-usage"]
            .map(|feature| format!("--disable-{feature}"));
        let others = [
            "--headless",
            "--no-first-run",
            "--window-size=1360,900",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ];
        let flags: Vec<&str> =
            quiet.iter().map(String::as_str).chain(others).chain(is_root().then_some("--no-sandbox")).collect();
        let capabilities =
            [("goog:chromeOptions", json!({ "args": flags })), ("goog:loggingPrefs", json!({ "browser": "SEVERE" }))];

        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(capabilities.into_iter().map(|(key, value)| (key.to_owned(), value)).collect());
        let client = runtime.block_on(builder.connect(&address)).unwrap();
        let session = format!("{address}/session/{}", runtime.block_on(client.session_id()).unwrap().unwrap());
        Self { client, runtime, site: format!("http://{}", server.announced), session, _driver: driver }
    }

    pub fn visit(&self, path: &str) {
        self.runtime.block_on(self.client.goto(&format!("{}{path}", self.site))).unwrap();
    }

    /// Loads a page afresh, and waits until it has come alive.
    pub fn go(&self, path: &str) {
        self.visit(path);
        self.until("body.live", |_| async { Some(()) });
    }

    pub fn path(&self) -> String {
        self.runtime.block_on(self.client.current_url()).unwrap().as_str().trim_start_matches(&self.site).to_owned()
    }

    /// Tries `step` on each element that `css` finds, again and again until it works on one.
    #[track_caller]
    fn until<T, F: Future<Output = Option<T>>>(&self, css: &str, step: impl Fn(Element) -> F) -> T {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            let elements = self.runtime.block_on(self.client.find_all(Locator::Css(css))).unwrap();
            if let Some(done) = elements.into_iter().find_map(|element| self.runtime.block_on(step(element))) {
                return done;
            }
            std::thread::sleep(Duration::from_millis(40));
        }
        panic!("gave up on {css}. The page says:\n{}", self.texts("main").join("\n"));
    }

    /// Waits for an element that shows `words`, and returns all its text.
    #[track_caller]
    pub fn see(&self, css: &str, words: &str) -> String {
        self.until(css, |element| async move { element.text().await.ok().filter(|text| text.contains(words)) })
    }

    #[track_caller]
    pub fn click(&self, css: &str, words: &str) {
        self.until(css, |element| async move {
            element.text().await.ok()?.contains(words).then_some(element.click())?.await.ok()
        });
    }

    /// Two clicks on one spot, with time between them for the page to change.
    #[track_caller]
    pub fn double_click(&self, css: &str) {
        self.see(css, "");
        let script = "const element = document.querySelector(arguments[0]);
            element.scrollIntoView({ block: 'nearest' });
            const { x, y, width, height } = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2]";
        let spot = self.script(script, &[json!(css)]);
        for count in [1, 2] {
            for kind in ["mousePressed", "mouseReleased"] {
                let event = json!({ "type": kind, "x": spot[0], "y": spot[1], "button": "left", "clickCount": count });
                self.devtools("Input.dispatchMouseEvent", event);
            }
            std::thread::sleep(Duration::from_secs(1));
        }
    }

    /// Types over what a field holds.
    #[track_caller]
    pub fn fill(&self, css: &str, keys: &str) {
        self.until(css, |element| async move { element.send_keys(&format!("{CONTROL}a{RELEASE}{keys}")).await.ok() });
    }

    /// Types wherever the focus is.
    pub fn keys(&self, keys: &str) {
        self.runtime.block_on(async { self.client.active_element().await?.send_keys(keys).await }).unwrap();
    }

    #[track_caller]
    pub fn upload(&self, css: &str, file: &Path) {
        self.until(css, |element| async move { element.send_keys(file.to_str()?).await.ok() });
    }

    #[track_caller]
    pub fn select(&self, name: &str, label: &str) {
        self.until(
            &format!("select[name='{name}']"),
            |element| async move { element.select_by_label(label).await.ok() },
        );
    }

    /// Runs the body of a function in the page, and waits for it if it returns a promise.
    pub fn script(&self, body: &str, arguments: &[Value]) -> Value {
        self.runtime.block_on(self.client.execute(body, arguments.to_vec())).unwrap()
    }

    pub fn texts(&self, css: &str) -> Vec<String> {
        let script = "return [...document.querySelectorAll(arguments[0])].map(element => element.innerText)";
        serde_json::from_value(self.script(script, &[json!(css)])).unwrap()
    }

    fn driver(&self, path: &str, body: Value) -> Value {
        let mut answer =
            crate::support::agent().post(format!("{}/{path}", self.session)).send(body.to_string()).unwrap();
        serde_json::from_reader::<_, Value>(answer.body_mut().as_reader()).unwrap()["value"].take()
    }

    /// Sends a command of Chromium's own protocol.
    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.driver("goog/cdp/execute", json!({ "cmd": command, "params": parameters }))
    }

    pub fn resize(&self, width: u32, height: u32) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics);
    }

    /// Waits for the top of an element to be on the screen.
    #[track_caller]
    pub fn see_without_scrolling(&self, css: &str) {
        self.see(css, "");
        let script = "const top = document.querySelector(arguments[0]).getBoundingClientRect().top;
            return top > -1 && top < innerHeight";
        assert!((0..500).any(|_| self.script(script, &[json!(css)]) == true), "{css} is off the screen");
    }

    #[track_caller]
    pub fn assert_quiet_console(&self) {
        assert_eq!(self.driver("se/log", json!({ "type": "browser" })), json!([]));
    }

    /// The same, but for the calls that failed while the server was away.
    #[track_caller]
    pub fn assert_quiet_but_for_the_network(&self) {
        let log = self.driver("se/log", json!({ "type": "browser" }));
        assert!(log.as_array().unwrap().iter().all(|entry| entry["source"] == "network"), "{log}");
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        drop(self.runtime.block_on(self.client.clone().close()));
    }
}
