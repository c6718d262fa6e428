//! The little that the pages need from the browser itself.

use crate::calls::{Answer, Upload, ask};
use leptos::{
    ev::{DragEvent, Event, EventDescriptor, KeyboardEvent},
    prelude::*,
    task::spawn_local,
};
use muster_model::Failure;
use std::time::Duration;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlInputElement;

const MAX_UPLOAD_MB: f64 = 64.0;

pub async fn pause(milliseconds: u64) {
    let timer = js_sys::Promise::new(&mut |wake, _| {
        set_timeout(move || drop(wake.call0(&wake)), Duration::from_millis(milliseconds));
    });
    drop(JsFuture::from(timer).await);
}

/// The answer to the latest question, or nothing while there is no question. Answers that come late are dropped.
pub fn latest<Question, T, Call>(
    question: impl Fn() -> Option<Question> + 'static,
    call: impl Fn(Question) -> Call + 'static,
) -> ReadSignal<Option<T>>
where
    T: Send + Sync + 'static,
    Call: Future<Output = T> + 'static,
{
    let ((answer, set_answer), asked) = (signal(None), StoredValue::new(0_u32));
    Effect::new(move || {
        asked.update_value(|asked| *asked += 1);
        let (number, pending) = (asked.get_value(), question().map(&call));
        let Some(pending) = pending else { return set_answer.set(None) };
        spawn_local(async move {
            let answered = pending.await;
            if asked.try_get_value() == Some(number) {
                set_answer.set(Some(answered));
            }
        });
    });
    answer
}

/// The files just chosen in an `<input type="file">`, which is cleared so that the same file can be chosen again.
pub fn chosen_files(event: &Event) -> impl Future<Output = Answer<Vec<Upload>>> + use<> {
    let input: HtmlInputElement = event_target(event);
    let files: Vec<web_sys::File> =
        input.files().iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
    input.set_value("");
    uploads(files)
}

/// Sends a file of any size as it is, without reading it into the page.
pub async fn send_file<T: serde::de::DeserializeOwned>(address: &str, file: web_sys::File) -> Answer<T> {
    let request = web_sys::RequestInit::new();
    request.set_method("POST");
    request.set_body(&file);
    let text = async {
        let response = JsFuture::from(window().fetch_with_str_and_init(address, &request)).await.ok()?;
        JsFuture::from(web_sys::Response::from(response).text().ok()?).await.ok()?.as_string()
    };
    let text = text.await.unwrap_or_default();
    ask(async { serde_json::from_str(&text).map_err(|_| ServerFnError::de(text.into())) }).await
}

/// The file or the text that was dropped.
pub fn dropped(event: &DragEvent) -> impl Future<Output = Answer<Upload>> + use<> {
    event.prevent_default();
    let transfer = event.data_transfer();
    let files = Vec::from_iter(transfer.as_ref().and_then(|transfer| transfer.files()?.get(0)));
    let text = transfer.and_then(|transfer| transfer.get_data("text/plain").ok()).unwrap_or_default();
    async move { Ok(uploads(files).await?.pop().unwrap_or_else(|| Upload::new("Dropped list".to_owned(), text.as_bytes()))) }
}

/// Listens for as long as the calling component is on the page.
pub fn on_window<E: EventDescriptor + Copy + 'static>(event: E, listener: impl Fn(E::EventType) + Copy + 'static)
where
    E::EventType: wasm_bindgen_futures::wasm_bindgen::JsCast,
{
    Effect::new(move || {
        let handle = window_event_listener(event, listener);
        on_cleanup(move || handle.remove());
    });
}

async fn uploads(files: Vec<web_sys::File>) -> Answer<Vec<Upload>> {
    if files.iter().map(|file| file.size()).sum::<f64>() > MAX_UPLOAD_MB * 1_048_576.0 {
        return Err(Failure::bad_input(format!(
            "that is more than {MAX_UPLOAD_MB} MB; `muster cards import` takes larger folders"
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
        let upload =
            Upload::new(path.clone().unwrap_or_else(|| file.name()), &js_sys::Uint8Array::new(&buffer).to_vec());
        uploads.push(Upload { in_folder: path.is_some(), ..upload });
    }
    Ok(uploads)
}

/// The key that was pressed, unless that was in a text box or part of one of the browser's shortcuts.
pub fn plain_key(event: &KeyboardEvent) -> Option<String> {
    let typed_in = "input:not([type=checkbox]), textarea, select";
    let is_typing = document().active_element().is_some_and(|active| active.matches(typed_in).unwrap_or(false));
    (!is_typing && !event.ctrl_key() && !event.meta_key() && !event.alt_key()).then(|| event.key())
}

/// Calls `focus` if the event is a press of `key` outside any text box.
pub fn focus_on_key<T>(event: &KeyboardEvent, key: &str, focus: impl FnOnce() -> T) {
    if plain_key(event).is_some_and(|pressed| pressed == key) {
        event.prevent_default();
        focus();
    }
}
