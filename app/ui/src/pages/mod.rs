//! Every page, and the parts of an address that several of them read.
mod backups;
mod build;
mod builder;
mod card;
mod card_text;
mod decks;
mod edit;
mod enter;
mod field;
mod game;
mod history;
mod import;
mod lobby;
mod open;
mod printouts;
mod search;
mod syntax;
mod test;

pub use backups::BackupsPage;
pub use build::{BuildPage, FillPage};
pub use builder::BuilderPage;
pub use card::CardPage;
pub use card_text::CardTextPage;
pub use decks::DecksPage;
pub use edit::EditPage;
pub use enter::EnterPage;
pub use field::FieldPage;
pub use game::GamePage;
pub use history::{ComparePage, HistoryPage};
pub use import::ImportPage;
pub use lobby::{BattlePage, LobbyPage};
pub use open::OpenPage;
pub use printouts::{ProxiesPage, PullPage};
pub use search::SearchPage;
pub use syntax::SyntaxPage;
pub use test::{ResultPage, TestPage, report};

use crate::calls::{self, Answer, ask};
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::{hooks::use_params_map, location::Url};
use muster_model::{
    FailureKind,
    cards::Overview,
    decks::{DeckKey, OpenDeck},
    search::{Found, Search},
};

/// The search page is at `/`, with any query. With none, that is the first page.
pub const ALL_CARDS: &str = "/?q=";

fn overview() -> Resource<Answer<Overview>> {
    Resource::new(|| (), |()| ask(calls::overview()))
}

/// The deck that the address names.
fn deck_key() -> Memo<DeckKey> {
    let params = use_params_map();
    Memo::new(move |_| {
        let Ok(key) = params.read().get("key").unwrap_or_default().parse();
        key
    })
}

/// Returns the id in the URL. If there is none it returns 0, which is never a valid id.
fn address_id() -> Memo<u32> {
    let params = use_params_map();
    Memo::new(move |_| params.read().get("id").and_then(|id| id.parse().ok()).unwrap_or(0))
}

pub fn builder_address(deck: DeckKey) -> String {
    format!("/decks/{deck}")
}

fn named_deck() -> Resource<Answer<OpenDeck>> {
    let key = deck_key();
    Resource::new(move || key.get(), |key| ask(calls::open_deck(key)))
}

/// Runs a search, and returns its query with the cards found or the query's error. The outer failure means that there
/// was no answer.
async fn run_search(search: Search) -> Answer<(String, Answer<Found>)> {
    let query = search.query.clone();
    match ask(calls::search(search)).await {
        Err(failure) if failure.kind == FailureKind::Unavailable => Err(failure),
        answer => Ok((query, answer)),
    }
}

/// Returns the URL of the search page with these parameters, leaving out the empty ones.
fn search_address<'a>(pairs: impl IntoIterator<Item = (&'static str, &'a str)>) -> String {
    let escaped = pairs
        .into_iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(key, value)| format!("{key}={}", Url::escape(value)));
    match escaped.collect::<Vec<_>>().join("&") {
        query if query.is_empty() => ALL_CARDS.to_owned(),
        query => format!("/?{query}"),
    }
}

/// The top of a page about one deck.
#[component]
fn DeckHead(
    page: &'static str,
    name: String,
    key: DeckKey,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <Title text=format!("{page}: {name}") />
        <header class="page-head">
            <div class="grow">
                <p class="eyebrow">{page}</p>
                <h1>{name}</h1>
            </div>
            {children.map(|children| children())}
            <a class="button" href=builder_address(key)>
                "Back to the deck"
            </a>
        </header>
    }
    .into_any()
}
