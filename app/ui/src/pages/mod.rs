mod builder;
mod card;
mod decks;
mod import;
mod search;
mod test;

pub use builder::BuilderPage;
pub use card::CardPage;
pub use decks::DecksPage;
pub use import::ImportPage;
pub use search::SearchPage;
pub use test::TestPage;

use crate::{
    calls::{self, Answer, ask},
    parts,
};
use leptos::{prelude::*, task::spawn_local};
use leptos_router::hooks::{use_navigate, use_params_map};
use muster_model::{Failure, cards::Overview, decks::DeckKey};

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

/// Opens a deck in the builder once a call has made it, or keeps the failure to show.
#[derive(Clone, Copy)]
struct DeckOpener {
    go: Callback<DeckKey>,
    failure: RwSignal<Option<Failure>>,
}

impl DeckOpener {
    fn new() -> Self {
        let navigate = use_navigate();
        Self {
            go: Callback::new(move |key| navigate(&format!("/decks/{key}"), Default::default())),
            failure: RwSignal::new(None),
        }
    }

    fn open(self, made: impl Future<Output = Answer<DeckKey>> + 'static) {
        spawn_local(async move {
            match made.await {
                Ok(key) => drop(self.go.try_run(key)),
                Err(failure) => drop(self.failure.try_set(Some(failure))),
            }
        });
    }

    fn alert(self) -> impl IntoView {
        view! { <parts::Alert failure=self.failure /> }
    }
}
