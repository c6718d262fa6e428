//! Loading, failures and remarks.

use crate::calls::Answer;
use leptos::prelude::*;
use muster_model::{Failure, sentence};

/// Shows `children` once a resource has its answer, or the failure. The last answer stays while the next loads.
#[component]
pub fn Loaded<T, View>(resource: Resource<Answer<T>>, children: View) -> impl IntoView
where
    T: Clone + Send + Sync + 'static,
    View: Fn(T) -> AnyView + Clone + Send + Sync + 'static,
{
    let shown = move || {
        resource
            .get()
            .map(|answer| answer.map_or_else(|failure| view! { <Alert failure=Some(failure) /> }.into_any(), &children))
    };
    view! { <Transition fallback=|| view! { <p class="hint" role="status">"Loading…"</p> }>{shown.clone()}</Transition> }.into_any()
}

#[component]
pub fn Alert(#[prop(into)] failure: Signal<Option<Failure>>) -> impl IntoView {
    move || failure.get().map(|failure| view! { <p class="notice bad" role="alert">{failure.sentence()}</p> })
}

/// A failure, with the query marked from where it goes wrong.
#[component]
pub fn QueryFault(query: String, failure: Failure) -> impl IntoView {
    let pointed = failure.at.map(|at| {
        let (good, bad): (String, String) = (query.chars().take(at).collect(), query.chars().skip(at).collect());
        let (word, rest) = bad.split_at(bad.find(' ').unwrap_or(bad.len()));
        view! { <p class="misread"><code>{good}<mark>{if word.is_empty() { "…" } else { word }.to_owned()}</mark>{rest.to_owned()}</code></p> }
    });
    view! { <div class="notice bad" role="alert">{pointed}<p>{failure.sentence()}" "<a href="/syntax">"How to search"</a></p></div> }.into_any()
}

#[component]
pub fn Notes(notes: Vec<String>) -> impl IntoView {
    (!notes.is_empty()).then(|| view! { <ul class="notice">{notes.iter().map(|note| view! { <li>{sentence(note)}</li> }).collect_view()}</ul> })
}
