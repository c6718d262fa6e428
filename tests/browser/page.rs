//! Drives a page in a headless browser. Every step waits until the page is ready for it.

use super::driver::{Browser, Session};
use crate::support::{Home, Process};
use fantoccini::{Client, ClientBuilder, Locator, elements::Element};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use std::{
    path::{Path, PathBuf},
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
const TIMEOUT: Duration = Duration::from_secs(90);

/// Waits until `attempt` gives something.
pub fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    while started.elapsed() < TIMEOUT {
        if let Some(done) = attempt() {
            return Some(done);
        }
        std::thread::sleep(Duration::from_millis(40));
    }
    None
}

pub struct Page {
    client: Client,
    runtime: Runtime,
    site: String,
    pub session: Session,
    _driver: Process,
    /// For the browser's profile and downloads.
    folder: Home,
}

impl Page {
    pub fn open(server: &Process, path: &str) -> Self {
        let page = Self::blank(server);
        page.go(path);
        page
    }

    pub fn blank(server: &Process) -> Self {
        let browser = Browser::chosen();
        let folder = Home::new();
        let (driver, address) = browser.start_driver(&folder.path(""));
        let runtime = Runtime::new().unwrap();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(browser.capabilities(&folder.path("downloads")));
        let client = runtime.block_on(builder.connect(&address)).unwrap();
        let address = format!(
            "{address}/session/{}",
            runtime.block_on(client.session_id()).unwrap().unwrap()
        );
        let site = format!("http://{}", server.announced);
        Self {
            client,
            runtime,
            site,
            session: Session { browser, address },
            _driver: driver,
            folder,
        }
    }

    /// Goes to an address that is not Muster's.
    pub fn leave_for(&self, address: &str) {
        self.runtime.block_on(self.client.goto(address)).unwrap();
    }

    pub fn reload(&self) {
        self.runtime.block_on(self.client.refresh()).unwrap();
        self.see("body.live", "");
    }

    pub fn back(&self) {
        self.runtime.block_on(self.client.back()).unwrap();
    }

    pub fn forward(&self) {
        self.runtime.block_on(self.client.forward()).unwrap();
    }

    pub fn delete_cookies(&self) {
        self.runtime.block_on(self.client.delete_all_cookies()).unwrap();
    }

    /// Waits for a whole file with this ending to have been downloaded.
    pub fn downloaded(&self, ending: &str) -> PathBuf {
        let finished = || match self.folder.list("downloads").as_slice() {
            [only] if only.ends_with(ending) => Some(self.folder.path(&format!("downloads/{only}"))),
            _ => None,
        };
        wait_for(|| finished().filter(|file| file.metadata().is_ok_and(|metadata| metadata.len() > 0)))
            .expect("nothing was downloaded")
    }

    pub fn visit(&self, path: &str) {
        self.leave_for(&format!("{}{path}", self.site));
    }

    /// Loads a page afresh, and waits until it has come alive.
    pub fn go(&self, path: &str) {
        self.visit(path);
        self.until("body.live", |_| async { Some(()) });
    }

    pub fn path(&self) -> String {
        self.runtime
            .block_on(self.client.current_url())
            .unwrap()
            .as_str()
            .trim_start_matches(&self.site)
            .to_owned()
    }

    /// Tries `step` on each element that `css` finds, again and again until it works on one.
    #[track_caller]
    fn until<T, F: Future<Output = Option<T>>>(&self, css: &str, step: impl Fn(Element) -> F) -> T {
        let attempt = || {
            let elements = self.runtime.block_on(self.client.find_all(Locator::Css(css))).ok()?;
            elements
                .into_iter()
                .find_map(|element| self.runtime.block_on(step(element)))
        };
        let Some(done) = wait_for(attempt) else {
            let said = self.texts(".notice-bar, dialog[open], main").join("\n");
            panic!(
                "gave up on {css}. The page says:\n{said}\nIts errors: {:?}",
                self.session.errors()
            );
        };
        done
    }

    /// Waits for an expression of JavaScript to be true.
    #[track_caller]
    pub fn holds(&self, expression: &str) {
        let is_true = || self.script(&format!("return Boolean({expression})"), &[]) == true;
        assert!(
            wait_for(|| is_true().then_some(())).is_some(),
            "{expression} is not true of:\n{:?}",
            self.texts("main")
        );
    }

    /// Waits for a field to hold `text`.
    #[track_caller]
    pub fn see_typed(&self, css: &str, text: &str) {
        self.holds(&format!(
            "document.querySelector({})?.value === {}",
            json!(css),
            json!(text)
        ));
    }

    /// Waits for an element that shows `words`, and returns all its text.
    #[track_caller]
    pub fn see(&self, css: &str, words: &str) -> String {
        self.until(css, |element| async move {
            element.text().await.ok().filter(|text| text.contains(words))
        })
    }

    #[track_caller]
    pub fn click(&self, css: &str, words: &str) {
        self.until(css, |element| async move {
            let is_ready = element.text().await.ok()?.contains(words) && element.is_enabled().await.ok()?;
            is_ready.then_some(element.click())?.await.ok()
        });
    }

    /// Clicks so many times on one spot, with a pause of so many milliseconds after each for the page to change.
    #[track_caller]
    pub fn click_in_place(&self, css: &str, words: &str, times: usize, pause: u64) {
        self.see(css, words);
        let script = "const says = it => (it.innerText ?? it.textContent).includes(arguments[1]);
            const element = [...document.querySelectorAll(arguments[0])].find(says);
            element.scrollIntoView({ block: 'center' });
            const { x, y, width, height } = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round)";
        let spot = self.script(script, &[json!(css), json!(words)]);
        let mut actions = vec![json!({ "type": "pointerMove", "x": spot[0], "y": spot[1], "duration": 0 })];
        for _ in 0..times {
            actions.extend(["pointerDown", "pointerUp"].map(|kind| json!({ "type": kind, "button": 0 })));
            actions.push(json!({ "type": "pause", "duration": pause }));
        }
        self.session.post(
            "actions",
            json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
        );
    }

    /// It is slow enough for the page to change between the clicks.
    #[track_caller]
    pub fn double_click(&self, css: &str, words: &str) {
        self.click_in_place(css, words, 2, 200);
    }

    /// Drags with the mouse from the middle of one element to that of another.
    pub fn drag(&self, from: &str, to: &str) {
        let centre = "const box = document.querySelector(arguments[0]).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)";
        let [from, to] = [from, to].map(|css| {
            let spot = self.script(centre, &[json!(css)]);
            json!({ "type": "pointerMove", "x": spot[0], "y": spot[1], "duration": 50 })
        });
        let actions = json!([from, { "type": "pointerDown", "button": 0 }, to, { "type": "pointerUp", "button": 0 }]);
        self.session.post(
            "actions",
            json!({ "actions": [{ "type": "pointer", "id": "mouse", "actions": actions }] }),
        );
    }

    /// Says yes in the dialog that asks for a confirmation, and returns what it said.
    #[track_caller]
    pub fn confirm(&self) -> String {
        let asked = self.see("dialog[open]", "Cancel");
        self.click("dialog[open] .danger", "");
        asked
    }

    /// Types over what a field holds.
    #[track_caller]
    pub fn fill(&self, css: &str, keys: &str) {
        self.until(css, |element| async move {
            element.send_keys(&format!("{CONTROL}a")).await.ok()?;
            element.send_keys(keys).await.ok()
        });
    }

    /// Types wherever the focus is. A key such as Control stays down to the end of `keys`.
    pub fn keys(&self, keys: &str) {
        self.runtime
            .block_on(async { self.client.active_element().await?.send_keys(keys).await })
            .unwrap();
    }

    #[track_caller]
    pub fn upload(&self, css: &str, file: &Path) {
        self.until(
            css,
            |element| async move { element.send_keys(file.to_str()?).await.ok() },
        );
    }

    #[track_caller]
    pub fn select(&self, name: &str, label: &str) {
        self.until(&format!("select[name='{name}'] option"), |option| async move {
            if option.prop("text").await.ok()?? == label {
                option.click().await.ok()
            } else {
                None
            }
        });
    }

    /// Runs the body of a function in the page, and waits for it if it returns a promise.
    pub fn script(&self, body: &str, arguments: &[Value]) -> Value {
        self.runtime
            .block_on(self.client.execute(body, arguments.to_vec()))
            .unwrap()
    }

    pub fn texts(&self, css: &str) -> Vec<String> {
        let script = "return [...document.querySelectorAll(arguments[0])].map(element => element.innerText)";
        serde_json::from_value(self.script(script, &[json!(css)])).unwrap()
    }

    /// A PNG of the window.
    pub fn screenshot(&self) -> Vec<u8> {
        self.runtime.block_on(self.client.screenshot()).unwrap()
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.session.set_size(width, height);
        self.holds(&format!("innerWidth === {width} && innerHeight === {height}"));
    }

    /// Waits for the top of an element to be on the screen.
    #[track_caller]
    pub fn see_without_scrolling(&self, css: &str) {
        self.see(css, "");
        let top = format!("document.querySelector({}).getBoundingClientRect().top", json!(css));
        self.holds(&format!("{top} > -1 && {top} < innerHeight"));
    }

    #[track_caller]
    pub fn assert_quiet_console(&self) {
        assert_eq!(self.session.errors(), [Value::Null; 0]);
    }

    /// The same, but for the calls that failed while the server was away.
    #[track_caller]
    pub fn assert_quiet_but_for_the_network(&self) {
        let errors = self.session.errors();
        assert!(errors.iter().all(|error| error["source"] == "network"), "{errors:?}");
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        drop(self.runtime.block_on(self.client.clone().close()));
    }
}
