//! Starts Chromium or Firefox, and does the few things for which the two share no WebDriver command.

use crate::support::{Process, agent, is_root};
use serde_json::{Map, Value, json};
use std::{path::Path, process::Command};

#[derive(Clone, Copy, PartialEq)]
pub enum Browser {
    Chromium,
    Firefox,
}

impl Browser {
    /// The one that `MUSTER_BROWSER` names, or Chromium.
    pub fn chosen() -> Self {
        match std::env::var("MUSTER_BROWSER").as_deref() {
            Err(_) | Ok("chromium") => Self::Chromium,
            Ok("firefox") => Self::Firefox,
            Ok(other) => panic!("MUSTER_BROWSER is chromium or firefox, not {other}"),
        }
    }

    /// Returns the driver and its address. The browser's profile goes in `folder`.
    pub fn start_driver(self, folder: &Path) -> (Process, String) {
        let (program, flags, words) = match self {
            Self::Chromium => ("chromedriver", &["--port=0"][..], "successfully on port "),
            Self::Firefox => (
                "geckodriver",
                &["--port=0", "--allow-system-access"][..],
                "Listening on 127.0.0.1:",
            ),
        };
        // chromedriver picks a port that is free for IPv6, and gives up if that one is taken for IPv4.
        let start = |_| Process::try_start(Command::new(program).args(flags).env("TMPDIR", folder), words);
        let driver = (0..5)
            .find_map(start)
            .unwrap_or_else(|| panic!("{program} would not start"));
        let address = format!("http://127.0.0.1:{}", driver.announced.trim_end_matches('.'));
        (driver, address)
    }

    /// Neither browser can reach anything but this machine's loopback address.
    pub fn capabilities(self, downloads: &Path) -> Map<String, Value> {
        let capabilities = match self {
            Self::Chromium => {
                let quiet = [
                    "quic",
                    "sync",
                    "gpu",
                    "component-update",
                    "background-networking",
                    "dev-shm-usage",
                ];
                let mut flags: Vec<String> = quiet.map(|feature| format!("--disable-{feature}")).into();
                flags.extend(["--headless", "--no-first-run", "--window-size=1360,900"].map(str::to_owned));
                flags.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1".to_owned());
                if is_root() {
                    flags.push("--no-sandbox".to_owned());
                }
                json!({
                    "goog:chromeOptions": { "args": flags, "prefs": { "download.default_directory": downloads } },
                    "goog:loggingPrefs": { "browser": "SEVERE" },
                })
            }
            Self::Firefox => json!({
                "moz:firefoxOptions": {
                    "args": ["-headless", "--width=1360", "--height=1000"],
                    "prefs": {
                        "browser.download.folderList": 2,
                        "browser.download.dir": downloads,
                        "network.dns.disabled": true,
                        "network.proxy.type": 0,
                    },
                },
            }),
        };
        serde_json::from_value(capabilities).unwrap()
    }
}

/// A browser that a driver has started.
pub struct Session {
    pub browser: Browser,
    pub address: String,
}

impl Session {
    pub fn post(&self, path: &str, body: Value) -> Value {
        let request = agent()
            .post(format!("{}/{path}", self.address))
            .content_type("application/json");
        let mut answer = request.send(body.to_string()).unwrap();
        let value = serde_json::from_reader::<_, Value>(answer.body_mut().as_reader()).unwrap()["value"].take();
        assert!(answer.status().is_success(), "{path}: {value}");
        value
    }

    fn in_chromium(&self, command: &str, parameters: Value) {
        self.post("goog/cdp/execute", json!({ "cmd": command, "params": parameters }));
    }

    /// Runs a script in Firefox's own window, outside the page.
    fn in_firefox(&self, script: &str) -> Value {
        self.post("moz/context", json!({ "context": "chrome" }));
        let result = self.post("execute/sync", json!({ "script": script, "args": [] }));
        self.post("moz/context", json!({ "context": "content" }));
        result
    }

    /// Of the page, which can be narrower than either browser lets a window be.
    pub fn set_size(&self, width: u32, height: u32) {
        match self.browser {
            Browser::Chromium => self.in_chromium(
                "Emulation.setDeviceMetricsOverride",
                json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false }),
            ),
            Browser::Firefox => drop(self.in_firefox(&format!(
                "Object.assign(gBrowser.selectedBrowser.style, {{ minWidth: '{width}px', maxWidth: '{width}px', \
                minHeight: '{height}px', maxHeight: '{height}px' }})"
            ))),
        }
    }

    pub fn set_dark(&self, is_dark: bool) {
        match self.browser {
            Browser::Chromium => {
                let feature =
                    json!({ "name": "prefers-color-scheme", "value": if is_dark { "dark" } else { "light" } });
                self.in_chromium("Emulation.setEmulatedMedia", json!({ "features": [feature] }));
            }
            Browser::Firefox => drop(self.in_firefox(&format!(
                "Services.prefs.setIntPref('layout.css.prefers-color-scheme.content-override', {})",
                u8::from(!is_dark)
            ))),
        }
    }

    /// The errors that pages have raised, each with its `source`. Only Chromium counts a failed call as one.
    pub fn errors(&self) -> Vec<Value> {
        let errors = match self.browser {
            Browser::Chromium => self.post("se/log", json!({ "type": "browser" })),
            Browser::Firefox => self.in_firefox(
                "return Services.console.getMessageArray()
                    .filter(it => it instanceof Ci.nsIScriptError && !it.flags && it.sourceName.startsWith('http://127.0.0.1'))
                    .map(it => ({ source: it.category, message: it.errorMessage }))",
            ),
        };
        serde_json::from_value(errors).unwrap()
    }
}
