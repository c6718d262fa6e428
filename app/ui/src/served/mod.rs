//! The pages that the server draws. The browser holds no code of theirs: it sends what was pressed, and is sent the page
//! again. `docs/architecture.md` lists the attributes with which such a page says what its controls do.

mod drafts;
mod dragging;
mod listeners;
mod panning;
mod patch;
mod session;
mod uploads;

use crate::{calls::Answer, parts::Loaded};
use leptos::{html::Div, prelude::*};
use leptos_meta::Title;
use leptos_router::hooks::{use_location, use_matched};
use muster_model::Failure;
use serde::{Deserialize, Serialize};
use session::Session;

/// `query`, `state` and `action` are each written like the query of a URL.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PageRequest {
    pub path: String,
    pub query: String,
    /// As the last answer gave it.
    pub state: String,
    /// The fields of the control that was used.
    pub action: String,
    /// With this, nothing is drawn. The answer comes once the page's revision is another, or after some seconds.
    pub waits_past: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Drawn {
    pub title: String,
    pub html: String,
    /// What the page shows besides what its address says, such as the card that is selected.
    pub state: String,
    /// What the page's address should now be. With another path, the browser goes there.
    pub address: Option<String>,
    /// If someone else may change what the page shows, this number changes when they do.
    pub revision: Option<u32>,
    /// Why the action was not carried out.
    pub refusal: Option<Failure>,
}

/// The server provides this as context, for a page's first drawing.
#[derive(Clone)]
pub struct Drawer(pub std::sync::Arc<Draw>);

type Draw = dyn Fn(&PageRequest) -> Answer<Drawn> + Send + Sync;

/// Returns the route that draws the page at `path`. The server treats two kinds of page apart: a seat needs no
/// password, and odds may take long.
pub fn route_of(path: &str) -> &'static str {
    match path.split('/').nth(1) {
        Some("seat") => "/internal/seat-page",
        Some("odds") => "/internal/odds-page",
        _ => "/internal/page",
    }
}

#[cfg(feature = "ssr")]
async fn draw(request: PageRequest) -> Answer<Drawn> {
    let unavailable = |reason: String| Failure::new(muster_model::FailureKind::Unavailable, reason);
    let Drawer(draw) = use_context().ok_or_else(|| unavailable("nothing draws this page".to_owned()))?;
    let drawn = tokio::task::spawn_blocking(move || draw(&request)).await;
    drawn.map_err(|error| unavailable(error.to_string()))?
}

#[cfg(not(feature = "ssr"))]
fn draw(request: PageRequest) -> impl Future<Output = Answer<Drawn>> + Send {
    let body = serde_json::to_string(&request).unwrap_or_default();
    send_wrapper::SendWrapper::new(async move { crate::parts::post(route_of(&request.path), &body.into()).await })
}

#[component]
pub fn ServedPage() -> impl IntoView {
    let location = use_location();
    let matched = use_matched();
    // This page stays on show while the next loads, and must not take that one's address for its own.
    let address = Memo::new(move |own: Option<&(String, String)>| {
        let path = location.pathname.get();
        let is_own = path.trim_end_matches('/') == matched.read().trim_end_matches('/');
        match own {
            Some(own) if !is_own => own.clone(),
            _ => (path, location.search.get()),
        }
    });
    let first = Resource::new(
        || (),
        move |()| {
            let (path, query) = address.get_untracked();
            draw(PageRequest {
                path,
                query,
                ..PageRequest::default()
            })
        },
    );
    let page = move |first: Drawn| {
        let root = NodeRef::<Div>::new();
        let html = first.html.clone();
        let session = Session::start(first, root, address);
        listeners::install(session);
        drafts::install();
        dragging::install(session);
        panning::install(session);
        uploads::install(session);
        view! {
            <Title text=move || session.title.get() />
            <div
                class="served"
                node_ref=root
                aria-busy=move || session.is_busy.get().to_string()
                on:wheel=move |event| panning::turn_wheel(session, &event)
                inner_html=html
            ></div>
        }
        .into_any()
    };
    view! { <Loaded resource=first children=page /> }.into_any()
}
