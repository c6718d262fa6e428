mod builder;
mod card;
mod decks;
mod edit;
mod enter;
mod game;
mod import;
mod search;
mod test;

pub use builder::BuilderPage;
pub use card::CardPage;
pub use decks::DecksPage;
pub use edit::EditPage;
pub use enter::EnterPage;
pub use game::GamePage;
pub use import::ImportPage;
pub use search::SearchPage;
pub use test::TestPage;

use crate::calls::{self, Answer, ask};
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use muster_model::{cards::Overview, decks::DeckKey};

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

fn builder_of(deck: DeckKey) -> String {
    format!("/decks/{deck}")
}
