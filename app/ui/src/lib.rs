//! The pages, as Leptos components. They only lay things out: the service and `muster-model` work out what they show.
//!
//! A server uses [`shell`] for the document around every page, and [`App`] for the routes. All else here is internal,
//! including the calls under `/internal/`.
//!
//! ```
//! # #[cfg(feature = "ssr")] {
//! let routes = leptos_axum::generate_route_list(muster_ui::App);
//! assert!(routes.iter().any(|route| route.path() == "/decks"));
//! # }
//! ```
#![recursion_limit = "256"]

mod calls;
mod drafts;
mod pages;
mod parts;
mod served;

use leptos::prelude::*;
use leptos_meta::{MetaTags, Title, provide_meta_context};
use leptos_router::{
    SsrMode,
    components::{Route, Router, Routes},
    hooks::use_location,
    path,
};
use pages::*;
use parts::{
    Changes, Confirmation, ConfirmationDialog, NoticeBar, Notices, ignore_repeated_presses, install_memory_listeners,
};
use served::ServedPage;

/// What the server needs in order to draw pages of its own.
#[doc(hidden)]
pub mod internal {
    pub use crate::{
        pages::{ALL_CARDS, report},
        parts::{Alert, CardFace, Die, Notes},
        served::{Drawer, Drawn, PageRequest, route_of},
    };
}

pub fn shell(options: LeptosOptions) -> impl IntoView {
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <link rel="icon" href="/assets/icon.svg" />
                <link rel="stylesheet" href=format!("/{}/muster.css", options.site_pkg_dir) />
                <HydrationScripts options=options.clone() />
                <MetaTags />
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    provide_context(Changes::default());
    provide_context(Notices::default());
    provide_context(Confirmation::default());
    Effect::new(|| {
        ignore_repeated_presses();
        install_memory_listeners();
    });
    view! {
        <Title formatter=title />
        <Router>
            {(!is_guest()).then(SiteHeader)} <NoticeBar /> <main id="main">
                <Routes fallback=NotFound>
                    <Route path=path!("/") view=FirstPage ssr=SsrMode::Async />
                    <Route path=path!("/cards/:game/:id") view=CardPage ssr=SsrMode::Async />
                    <Route path=path!("/cards/:game/:id/edit") view=EditPage ssr=SsrMode::Async />
                    <Route path=path!("/games/:game") view=GamePage ssr=SsrMode::Async />
                    <Route path=path!("/enter") view=EnterPage ssr=SsrMode::Async />
                    <Route path=path!("/card-text") view=CardTextPage ssr=SsrMode::Async />
                    <Route path=path!("/decks") view=DecksPage ssr=SsrMode::Async />
                    <Route path=path!("/decks/:key") view=BuilderPage ssr=SsrMode::Async />
                    <Route path=path!("/decks/:key/test") view=TestPage ssr=SsrMode::Async />
                    <Route path=path!("/decks/:key/fill") view=FillPage ssr=SsrMode::Async />
                    <Route path=path!("/build") view=BuildPage ssr=SsrMode::Async />
                    <Route path=path!("/field") view=FieldPage ssr=SsrMode::Async />
                    <Route path=path!("/decks/:key/history") view=HistoryPage ssr=SsrMode::Async />
                    <Route path=path!("/decks/:key/compare") view=ComparePage ssr=SsrMode::Async />
                    <Route path=path!("/decks/:key/proxies") view=ProxiesPage ssr=SsrMode::Async />
                    <Route path=path!("/decks/:key/pull") view=PullPage ssr=SsrMode::Async />
                    <Route path=path!("/results/:id") view=ResultPage ssr=SsrMode::Async />
                    <Route path=path!("/play") view=LobbyPage ssr=SsrMode::Async />
                    <Route path=path!("/play/battle") view=BattlePage ssr=SsrMode::Async />
                    <Route path=path!("/play/:id") view=ServedPage ssr=SsrMode::Async />
                    <Route path=path!("/play/:id/replay") view=ServedPage ssr=SsrMode::Async />
                    <Route path=path!("/odds/:id?") view=ServedPage ssr=SsrMode::Async />
                    <Route path=path!("/playtest") view=ServedPage ssr=SsrMode::Async />
                    <Route path=path!("/seat/:token") view=ServedPage ssr=SsrMode::Async />
                    <Route path=path!("/photograph") view=ServedPage ssr=SsrMode::Async />
                    <Route path=path!("/collection") view=ServedPage ssr=SsrMode::Async />
                    <Route path=path!("/manual/:page?") view=ServedPage ssr=SsrMode::Async />
                    <Route path=path!("/open") view=OpenPage ssr=SsrMode::Async />
                    <Route path=path!("/syntax") view=SyntaxPage ssr=SsrMode::Async />
                    <Route path=path!("/import") view=ImportPage ssr=SsrMode::Async />
                    <Route path=path!("/backups") view=BackupsPage ssr=SsrMode::Async />
                </Routes>
            </main>
            <footer class="colophon">
                "Muster is an unofficial fan project. The games belong to their publishers, who have no part in it. "
                "Practice cards are our own invention. "
                {(!is_guest()).then(|| view! { <a href="/backups">"Backups"</a> })}
            </footer> <ConfirmationDialog />
        </Router>
    }
    .into_any()
}

/// Whether the page was opened by a seat's link, which leads to no other page.
fn is_guest() -> bool {
    use_location().pathname.read_untracked().starts_with("/seat/")
}

/// The search if the address has a query, and otherwise the page that says what Muster is.
#[component]
fn FirstPage() -> impl IntoView {
    let location = use_location();
    let is_search = Memo::new(move |was: Option<&bool>| match was {
        Some(&was) if *location.pathname.read() != "/" => was,
        _ => !location.search.read().is_empty(),
    });
    move || {
        if is_search.get() {
            SearchPage().into_any()
        } else {
            ServedPage().into_any()
        }
    }
}

/// Makes a page's title safe to write. leptos_meta does not escape it on the server, and it may hold a card's name.
fn title(page: String) -> String {
    let page = if cfg!(feature = "ssr") {
        page.replace('&', "&amp;").replace('<', "&lt;")
    } else {
        page
    };
    format!("{page} · Muster")
}

#[component]
fn SiteHeader() -> impl IntoView {
    let location = use_location();
    let link = move |href: &'static str, under: &'static str, label: &'static str| {
        let current = move || {
            let path = location.pathname.read();
            let is_search = href == ALL_CARDS && *path == "/" && !location.search.read().is_empty();
            (is_search || *path == href || path.starts_with(under)).then_some("page")
        };
        view! {
            <a href=href aria-current=current>
                {label}
            </a>
        }
    };
    view! {
        <header class="masthead">
            <a class="skip" href="#main" rel="external">
                "Skip to the page"
            </a>
            <a class="brand" href="/">
                <img src="/assets/icon.svg" alt="" width="28" height="28" />
                "Muster"
            </a>
            <nav aria-label="Main">
                {link(ALL_CARDS, "/cards/", "Cards")} {link("/collection", "/collection", "Collection")}
                {link("/decks", "/decks/", "Decks")} {link("/play", "/play", "Play")} {link("/odds", "/odds", "Odds")}
                {link("/enter", "/enter/", "Enter")} {link("/import", "/games/", "Import")}
                {link("/card-text", "/card-text/", "Card text")} {link("/manual", "/manual", "Manual")}
            </nav>
        </header>
    }
    .into_any()
}

#[component]
fn NotFound() -> impl IntoView {
    view! {
        <Title text="Not found" />
        <div class="empty">
            <h1>"There is no such page"</h1>
            <a href=ALL_CARDS>"Search the cards"</a>
        </div>
    }
    .into_any()
}
