//! Showing what the server answers. An answer is marked while it is out of date, and a question that the server could
//! not answer is asked again until it can.

use super::{Alert, Changes, pause};
use crate::calls::{Answer, is_unavailable};
use futures_util::future::abortable;
use leptos::{prelude::*, task::spawn_local};
use serde::{Serialize, de::DeserializeOwned};
use std::sync::Arc;

/// In milliseconds.
const RETRY_AFTER: u64 = 1_000;

/// Makes a resource load again after every change that this tab makes.
pub fn reload_on_change<T: Serialize + DeserializeOwned + Send + Sync + 'static>(resource: Resource<T>) -> Resource<T> {
    let changes = Changes::from_context();
    Effect::watch(move || changes.track(), move |(), _, _| resource.refetch(), false);
    resource
}

/// Shows `children` once a resource has its answer, or the failure. The last answer stays while the next loads.
#[component]
pub fn Loaded<T, View>(
    resource: Resource<Answer<T>>,
    /// Whether to mark the answer as out of date while the next loads. This suits an answer to what is typed or chosen
    /// on the page.
    #[prop(optional)]
    marked: bool,
    children: View,
) -> impl IntoView
where
    T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    View: Fn(T) -> AnyView + Clone + Send + Sync + 'static,
{
    Effect::new(move || {
        if resource.read().as_ref().is_some_and(is_unavailable) {
            spawn_until_cleanup(async move {
                pause(RETRY_AFTER).await;
                resource.refetch();
            });
        }
    });
    let shown = move || {
        resource
            .get()
            .map(|answer| answer.map_or_else(|failure| view! { <Alert failure /> }.into_any(), &children))
    };
    while_loading(Arc::new(shown), marked)
}

/// This has no type parameters, so that the bundle holds it only once.
fn while_loading(shown: Arc<dyn Fn() -> Option<AnyView> + Send + Sync>, marked: bool) -> AnyView {
    let shown = move || shown();
    let is_stale = RwSignal::new(false);
    let loading = || {
        view! {
            <p class="hint" role="status">
                "Loading…"
            </p>
        }
    };
    if marked {
        // The server marks nothing. There, Leptos could set the signal after the page has been sent, which panics.
        let set_pending: Option<SignalSetter<bool>> = if cfg!(feature = "hydrate") {
            Some(is_stale.into())
        } else {
            None
        };
        view! {
            <Pending is_stale>
                <Transition fallback=loading nostrip:set_pending=set_pending>
                    {shown.clone()}
                </Transition>
            </Pending>
        }
        .into_any()
    } else {
        view! { <Transition fallback=loading>{shown.clone()}</Transition> }.into_any()
    }
}

/// Marks the answer within it while a newer one is being worked out.
#[component]
pub fn Pending(#[prop(into)] is_stale: Signal<bool>, children: Children) -> impl IntoView {
    view! {
        <div class="pending" aria-busy=move || is_stale.get().to_string()>
            {children()}
        </div>
    }
    .into_any()
}

/// Runs `work` until the calling effect runs again or its page is left.
fn spawn_until_cleanup(work: impl Future<Output = ()> + 'static) {
    let (work, handle) = abortable(work);
    on_cleanup(move || handle.abort());
    spawn_local(async move { _ = work.await });
}

/// The latest answer to a server call whose arguments may change.
pub struct Latest<T> {
    answer: RwSignal<Option<Answer<T>>>,
    /// The question has changed since it was answered.
    pub is_stale: ReadSignal<bool>,
}

impl<T> Clone for Latest<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Latest<T> {}

impl<T: Clone + Send + Sync + 'static> Latest<T> {
    /// The last answer, which may be stale. There is none while there is no question.
    pub fn get(self) -> Option<Answer<T>> {
        self.answer.get()
    }

    /// The last answer, unless it is a failure.
    pub fn ok(self) -> Option<T> {
        self.get()?.ok()
    }

    /// The answer or the failure, marked while it is stale.
    pub fn show(self, view: impl Fn(T) -> AnyView + Send + Sync + 'static) -> AnyView {
        let shown = move || {
            Some(
                self.get()?
                    .map_or_else(|failure| view! { <Alert failure /> }.into_any(), &view),
            )
        };
        view! { <Pending is_stale=self.is_stale>{shown}</Pending> }.into_any()
    }
}

/// Asks `call` whenever the question changes. A call for an earlier question is dropped.
pub fn latest<Question, T, Call>(
    question: impl Fn() -> Option<Question> + 'static,
    call: impl Fn(Question) -> Call + Clone + 'static,
) -> Latest<T>
where
    Question: Clone + 'static,
    T: Send + Sync + 'static,
    Call: Future<Output = Answer<T>> + 'static,
{
    let answer = RwSignal::new(None);
    let (is_stale, set_stale) = signal(false);
    Effect::new(move || {
        let question = question();
        set_stale.set(question.is_some());
        let Some(question) = question else {
            return answer.set(None);
        };
        let call = call.clone();
        spawn_until_cleanup(async move {
            loop {
                let answered = call(question.clone()).await;
                let is_final = !is_unavailable(&answered);
                answer.set(Some(answered));
                set_stale.set(false);
                if is_final {
                    return;
                }
                pause(RETRY_AFTER).await;
            }
        });
    });
    Latest { answer, is_stale }
}
