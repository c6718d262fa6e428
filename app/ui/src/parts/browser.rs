//! Helpers for the browser's own features: files, drag and drop, events, focus and scrolling.

use crate::calls::{Answer, Upload, ask};
use futures_util::future::LocalBoxFuture;
use leptos::{
    ev::{self, DragEvent, Event, EventDescriptor, KeyboardEvent},
    prelude::*,
    wasm_bindgen::{JsCast, JsValue, closure::Closure},
};
use muster_model::Failure;
use std::time::Duration;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, HtmlInputElement, ScrollIntoViewOptions, ScrollLogicalPosition};

const MAX_UPLOAD_MB: f64 = 64.0;
const TEXT_BOXES: &str = "input:not([type=checkbox]), textarea";

pub async fn pause(milliseconds: u64) {
    let timer = js_sys::Promise::new(&mut |wake, _| {
        set_timeout(move || drop(wake.call0(&wake)), Duration::from_millis(milliseconds));
    });
    drop(JsFuture::from(timer).await);
}

/// The files just chosen in an `<input type="file">`, which is cleared so that the same file can be chosen again.
pub fn chosen_files(event: &Event) -> impl Future<Output = Answer<Vec<Upload>>> + use<> {
    let input: HtmlInputElement = event_target(event);
    let files: Vec<web_sys::File> = input
        .files()
        .iter()
        .flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)))
        .collect();
    input.set_value("");
    uploads(files)
}

/// Sends a text, or a file of any size without reading it into the page.
pub async fn post<T: serde::de::DeserializeOwned>(address: &str, body: &JsValue) -> Answer<T> {
    let request = web_sys::RequestInit::new();
    request.set_method("POST");
    request.set_body(body);
    let text = async {
        let response = JsFuture::from(window().fetch_with_str_and_init(address, &request))
            .await
            .ok()?;
        JsFuture::from(web_sys::Response::from(response).text().ok()?)
            .await
            .ok()?
            .as_string()
    };
    let text = text.await.unwrap_or_default();
    ask(async { serde_json::from_str(&text).map_err(|_| ServerFnError::de(text.into())) }).await
}

/// Calls `take` with a file or a text that is dropped on the page. A link, whatever is dragged from the page itself, and
/// text that is dropped in a text box are left to the browser.
pub fn on_drop(take: impl Fn(LocalBoxFuture<'static, Answer<Upload>>) + Copy + 'static) {
    const INTERNAL_DRAG_TYPE: &str = "application/x-muster";
    on_window(ev::dragstart, |event| {
        drop(
            event
                .data_transfer()
                .map(|transfer| transfer.set_data(INTERNAL_DRAG_TYPE, "dragged")),
        )
    });
    let is_wanted = |event: &DragEvent| {
        let types = event
            .data_transfer()
            .map(|transfer| transfer.types())
            .unwrap_or_default();
        let has = |kind: &str| types.includes(&kind.into(), 0);
        let is_in_box = target_within(event, TEXT_BOXES).is_some();
        !has(INTERNAL_DRAG_TYPE) && (has("Files") || has("text/plain") && !has("text/uri-list") && !is_in_box)
    };
    on_window(ev::dragover, move |event| {
        if is_wanted(&event) {
            event.prevent_default();
        }
    });
    on_window(ev::drop, move |event| {
        if !is_wanted(&event) {
            return;
        }
        let Some(transfer) = event.data_transfer() else { return };
        event.prevent_default();
        let files = Vec::from_iter(transfer.files().and_then(|files| files.get(0)));
        let text = transfer.get_data("text/plain").unwrap_or_default();
        take(Box::pin(async move {
            Ok(uploads(files)
                .await?
                .pop()
                .unwrap_or_else(|| Upload::new("Dropped list".to_owned(), text.as_bytes())))
        }));
    });
}

/// The element that matches `css` and holds the event's target, or is it.
pub fn target_within(event: &Event, css: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(css).ok()?
}

/// Adds a permanent listener in the capture phase, so that it runs before any listener within the page.
pub(super) fn on_window_capture<E: JsCast>(name: &str, mut listener: impl FnMut(E) + 'static) {
    let listener = Closure::<dyn FnMut(Event)>::new(move |event: Event| listener(event.unchecked_into()));
    drop(window().add_event_listener_with_callback_and_bool(name, listener.into_js_value().unchecked_ref(), true));
}

/// Listens for as long as the calling component is on the page.
pub fn on_window<E: EventDescriptor + Copy + 'static>(event: E, listener: impl Fn(E::EventType) + Copy + 'static)
where
    E::EventType: JsCast,
{
    Effect::new(move || {
        let handle = window_event_listener(event, listener);
        on_cleanup(move || handle.remove());
    });
}

async fn uploads(files: Vec<web_sys::File>) -> Answer<Vec<Upload>> {
    if files.iter().map(|file| file.size()).sum::<f64>() > MAX_UPLOAD_MB * 1_048_576.0 {
        return Err(Failure::bad_input(format!(
            "that is more than {MAX_UPLOAD_MB} MB. Choose fewer files at a time, or import them on the command line"
        )));
    }
    let mut uploads = Vec::new();
    for file in files {
        let buffer = JsFuture::from(file.array_buffer()).await;
        let buffer = buffer.map_err(|_| Failure::bad_input(format!("the browser could not read {}", file.name())))?;
        let path = js_sys::Reflect::get(&file, &"webkitRelativePath".into())
            .ok()
            .and_then(|path| path.as_string())
            .filter(|path| !path.is_empty());
        let upload = Upload::new(
            path.clone().unwrap_or_else(|| file.name()),
            &js_sys::Uint8Array::new(&buffer).to_vec(),
        );
        uploads.push(Upload {
            in_folder: path.is_some(),
            ..upload
        });
    }
    Ok(uploads)
}

pub fn focus_is_in(css: &str) -> bool {
    document()
        .active_element()
        .is_some_and(|active| active.matches(css).unwrap_or(false))
}

/// Scrolls the element that matches `css` into view, moving as little as possible.
pub fn scroll_into_view(css: &str) {
    if let Ok(Some(element)) = document().query_selector(css) {
        reveal(&element);
    }
}

pub fn reveal(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Puts a link on the clipboard and calls `on_copied`, or else shows it to be copied by hand.
pub fn copy_text(text: String, on_copied: impl FnOnce() + 'static) {
    // Browsers offer the clipboard only in a secure context, which plain HTTP from another computer is not.
    if window().is_secure_context() {
        let written = JsFuture::from(window().navigator().clipboard().write_text(&text));
        leptos::task::spawn_local(async move { _ = written.await.map(|_| on_copied()) });
    } else {
        drop(window().prompt_with_message_and_default("Copy this link", &text));
    }
}

/// Returns the key that was pressed, unless that was in a text box or a dialog, or part of a browser shortcut. The
/// repeats of a held key are ignored, except for the arrows.
pub fn plain_key(event: &KeyboardEvent) -> Option<String> {
    let key = event.key();
    let is_taken = focus_is_in(TEXT_BOXES) || focus_is_in("select, dialog *");
    let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
    let is_held = event.repeat() && !key.starts_with("Arrow");
    if is_taken || is_shortcut || is_held {
        None
    } else {
        Some(key)
    }
}

/// Calls `focus` if the event is a press of `key` outside any text box.
pub fn focus_on_key<T>(event: &KeyboardEvent, key: &str, focus: impl FnOnce() -> T) {
    if plain_key(event).is_some_and(|pressed| pressed == key) {
        event.prevent_default();
        focus();
    }
}
