//! The little that the pages need from the browser itself.

use crate::calls::{Answer, Upload};
use leptos::{ev::Event, prelude::*};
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

/// The files just chosen in an `<input type="file">`, which is cleared so that the same file can be chosen again.
pub fn chosen_files(event: &Event) -> impl Future<Output = Answer<Vec<Upload>>> + use<> {
    let input: HtmlInputElement = event_target(event);
    let files: Vec<web_sys::File> =
        input.files().iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
    input.set_value("");
    async move {
        if files.iter().map(|file| file.size()).sum::<f64>() > MAX_UPLOAD_MB * 1_048_576.0 {
            return Err(Failure::bad_input(format!("that is more than {MAX_UPLOAD_MB} MB")));
        }
        let mut uploads = Vec::new();
        for file in files {
            let buffer = JsFuture::from(file.array_buffer()).await;
            let buffer =
                buffer.map_err(|_| Failure::bad_input(format!("the browser could not read {}", file.name())))?;
            uploads.push(Upload::new(file.name(), &js_sys::Uint8Array::new(&buffer).to_vec()));
        }
        Ok(uploads)
    }
}
