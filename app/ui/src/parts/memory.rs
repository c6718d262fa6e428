//! What a tab remembers across a reload, Back and Forward: what was typed and chosen, and how far down a page was.

use super::{
    browser::{on_window_capture, target_within},
    pause,
};
use leptos::{ev::Event, prelude::*, task::spawn_local};
use leptos_router::hooks::use_location;
use serde::{Serialize, de::DeserializeOwned};
use std::{cell::RefCell, collections::BTreeMap};
use web_sys::Storage;

thread_local! {
    /// The values that the browser refused to store, such as a large file. They last until the page is reloaded.
    static UNSTORED_VALUES: RefCell<BTreeMap<String, String>> = RefCell::default();
}

fn storage() -> Option<Storage> {
    window().session_storage().ok().flatten()
}

pub fn recall(key: &str) -> Option<String> {
    UNSTORED_VALUES
        .with_borrow(|refused| refused.get(key).cloned())
        .or_else(|| storage()?.get_item(key).ok()?)
}

pub fn forget(key: &str) {
    UNSTORED_VALUES.with_borrow_mut(|refused| refused.remove(key));
    drop(storage().map(|storage| storage.remove_item(key)));
}

pub fn store(key: &str, text: String) {
    forget(key);
    if storage().is_none_or(|storage| storage.set_item(key, &text).is_err()) {
        UNSTORED_VALUES.with_borrow_mut(|refused| refused.insert(key.to_owned(), text));
    }
}

fn form_key_prefix(path: &str) -> String {
    format!("form {path} ")
}

/// A signal that has its last value again when the player comes back to this page.
pub fn remembered<T>(name: &str, initial: T) -> RwSignal<T>
where
    T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
{
    let value = RwSignal::new(initial);
    remember(name, move || value.get(), move |kept| value.set(kept));
    value
}

/// Keeps what `read` gives, and hands it to `restore` when the player comes back to this page. If the page then starts
/// from another value, what was kept is out of date and is dropped.
pub fn remember<T: Serialize + DeserializeOwned>(
    name: &str,
    read: impl Fn() -> T + 'static,
    restore: impl Fn(T) + 'static,
) {
    let read = move || serde_json::to_string(&read()).unwrap_or_default();
    let restore = move |json: &str| drop(serde_json::from_str(json).map(&restore));
    remember_json(name, Box::new(read), Box::new(restore));
}

/// What is stored is the value that the page started from, a line break, and the latest value.
fn remember_json(name: &str, read: Box<dyn Fn() -> String>, restore: Box<dyn Fn(&str)>) {
    let key = form_key_prefix(&use_location().pathname.read_untracked()) + name;
    let page = Owner::current().unwrap_or_default();
    let begin = {
        let key = key.clone();
        move |initial: String| {
            if let Some((_, latest)) = recall(&key)
                .as_ref()
                .and_then(|kept| kept.split_once('\n'))
                .filter(|kept| kept.0 == initial)
            {
                page.with(|| restore(latest));
            }
            initial
        }
    };
    Effect::new(move |initial: Option<String>| {
        let initial = initial.unwrap_or_else(|| untrack(|| begin(read())));
        match read() {
            latest if latest == initial => forget(&key),
            latest => store(&key, format!("{initial}\n{latest}")),
        }
        initial
    });
}

/// Drops all that is remembered of the page at `path`.
pub fn forget_forms(path: &str) {
    let mut keys: Vec<String> = UNSTORED_VALUES.with_borrow(|refused| refused.keys().cloned().collect());
    if let Some(storage) = storage() {
        keys.extend((0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?));
    }
    for key in &keys {
        if key.starts_with(&form_key_prefix(path)) {
            forget(key);
        }
    }
}

/// Scrolls back to the player's place after Back or Forward, and warns before a reload that would lose typing. A link
/// with `data-fills-form` opens its page as the link says, and not as it was left.
pub fn install_memory_listeners() {
    on_window_capture("click", |event: Event| {
        if let Some(address) = target_within(&event, "a[data-fills-form]").and_then(|link| link.get_attribute("href")) {
            forget_forms(address.split('?').next().unwrap_or_default());
        }
        if let (Some(storage), Ok(top)) = (storage(), window().scroll_y()) {
            drop(storage.set_item(&scroll_position_key(), &top.to_string()));
        }
    });
    on_window_capture("popstate", |_: Event| spawn_local(scroll_back()));
    on_window_capture("beforeunload", |event: Event| {
        if UNSTORED_VALUES.with_borrow(|refused| !refused.is_empty()) {
            event.prevent_default();
        }
    });
}

fn scroll_position_key() -> String {
    format!("place {}", window().location().href().unwrap_or_default())
}

/// Restores the page's scroll position. The browser tries this too, but before the page has loaded and is long enough.
async fn scroll_back() {
    const TRIES: u32 = 100;
    const STEADY_TRIES: u32 = 4;
    let key = scroll_position_key();
    let Some(top) = recall(&key).and_then(|top| top.parse::<f64>().ok()) else {
        return;
    };
    let mut steady = 0;
    for _ in 0..TRIES {
        pause(50).await;
        // An address that names a part of the page is scrolled to that part.
        if steady == STEADY_TRIES || scroll_position_key() != key || key.contains('#') {
            return;
        }
        if window().scroll_y().is_ok_and(|now| (now - top).abs() < 2.0) {
            steady += 1;
        } else {
            steady = 0;
            window().scroll_to_with_x_and_y(0.0, top);
        }
    }
}
