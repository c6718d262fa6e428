//! The browser's entry point.
#![cfg(target_arch = "wasm32")]
#![recursion_limit = "256"]

use leptos::prelude::document;

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(muster_ui::App);
    // Until this is set, the style sheet keeps the controls that need this code out of reach.
    if let Some(body) = document().body() {
        body.set_class_name("live");
    }
}
