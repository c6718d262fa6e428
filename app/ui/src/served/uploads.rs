//! Sends the files that are chosen on a served page, or dropped on it, one after another.

use super::session::{Session, Step};
use crate::parts::{Notices, on_window, post, target_within};
use leptos::{ev, task::spawn_local, wasm_bindgen::JsCast};
use leptos_router::location::Url;
use muster_model::Failure;
use web_sys::{FileList, HtmlInputElement};

const CHOOSER: &str = "input[data-upload]";
/// Of the files that are refused, only so many are named.
const MAX_REFUSALS: usize = 5;

pub fn install(session: Session) {
    let notices = Notices::from_context();
    on_window(ev::change, move |event| {
        if let Some(input) = target_within(&event, CHOOSER) {
            let input: HtmlInputElement = input.unchecked_into();
            send(session, notices, input.files(), input.has_attribute("webkitdirectory"));
            input.set_value("");
        }
    });
    on_window(ev::dragover, move |event| {
        session.find(CHOOSER).inspect(|_| event.prevent_default());
    });
    on_window(ev::drop, move |event| {
        session.find(CHOOSER).inspect(|_| event.prevent_default());
        send(
            session,
            notices,
            event.data_transfer().and_then(|transfer| transfer.files()),
            false,
        );
    });
}

/// A folder's other files are passed over.
fn send(session: Session, notices: Notices, list: Option<FileList>, is_folder: bool) -> Option<()> {
    let (list, address) = (list?, session.find(CHOOSER)?.get_attribute("data-upload")?);
    let files = (0..list.length()).filter_map(|index| list.get(index));
    let files: Vec<web_sys::File> = files
        .filter(|file| !is_folder || file.type_().starts_with("image/"))
        .collect();
    spawn_local(async move {
        let mut refusals = Vec::new();
        for (number, file) in (1..).zip(&files) {
            notices.say(vec![format!("Sending {number} of {}", files.len())]);
            let answer = post::<()>(&format!("{address}&name={}", Url::escape(&file.name())), file).await;
            refusals.extend(answer.err().map(|failure| failure.sentence()));
            session.send(Step::Look(String::new()));
        }
        notices.clear();
        if !refusals.is_empty() {
            let more = refusals.split_off(refusals.len().min(MAX_REFUSALS)).len();
            refusals.extend((more > 0).then(|| format!("{more} more files were refused.")));
            notices.fail(&Failure::bad_input(refusals.join("\n")));
        }
    });
    Some(())
}
