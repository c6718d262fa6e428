//! Shows failures and notes within a page, as opposed to in the notice bar.

use leptos::prelude::*;
use muster_model::{Failure, sentence};

/// More notes than this are folded away, so that they do not push the page down.
const MAX_NOTES: usize = 4;

#[component]
pub fn Alert(failure: Failure) -> impl IntoView {
    view! {
        <p class="notice bad" role="alert">
            {failure.sentence()}
        </p>
    }
}

/// A failure, with the query marked from where it goes wrong.
#[component]
pub fn QueryFault(query: String, failure: Failure) -> impl IntoView {
    let pointed = failure.at.map(|at| {
        let good: String = query.chars().take(at).collect();
        let bad: String = query.chars().skip(at).collect();
        let (word, rest) = bad.split_at(bad.find(' ').unwrap_or(bad.len()));
        view! {
            <p class="misread">
                <code>{good}<mark>{if word.is_empty() { "…" } else { word }.to_owned()}</mark>{rest.to_owned()}</code>
            </p>
        }
    });
    view! {
        <div class="notice bad" role="alert">
            {pointed}
            <p>{failure.sentence()}" "<a href="/syntax">"How to search"</a></p>
        </div>
    }
    .into_any()
}

#[component]
pub fn Notes(notes: Vec<String>) -> impl IntoView {
    let list = |notes: &[String]| {
        notes
            .iter()
            .map(|note| view! { <li>{sentence(note)}</li> })
            .collect_view()
    };
    let (shown, folded) = notes.split_at(if notes.len() > MAX_NOTES {
        MAX_NOTES - 1
    } else {
        notes.len()
    });
    let more = (!folded.is_empty()).then(|| {
        view! {
            <li>
                <details>
                    <summary>{format!("{} more", folded.len())}</summary>
                    <ul>{list(folded)}</ul>
                </details>
            </li>
        }
    });
    (!notes.is_empty())
        .then(|| view! { <ul class="notice">{list(shown)}{more}</ul> })
        .into_any()
}
