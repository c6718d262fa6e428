//! libFuzzer's entry point. `fuzz/run` builds it, and names the parser in `MUSTER_FUZZ`.
#![no_main]

use muster_fuzz::{PARSERS, Parser};
use std::sync::LazyLock;

static CHOSEN: LazyLock<Parser> = LazyLock::new(|| {
    let name = std::env::var("MUSTER_FUZZ").unwrap_or_default();
    PARSERS
        .into_iter()
        .find(|(known, _)| *known == name)
        .expect("MUSTER_FUZZ names a folder of fuzz/cases")
        .1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    CHOSEN(bytes);
});
