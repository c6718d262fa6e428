//! The list of decks, and the ways to start one.

use super::{builder_address, overview};
use crate::{
    calls::{self, Answer, Upload, ask},
    parts::*,
};
use futures_util::future::LocalBoxFuture;
use leptos::{ev, prelude::*};
use leptos_meta::Title;
use muster_card_data::{
    Deck, GameId,
    text::{capitalized, counted, slug},
};
use muster_model::{
    Failure,
    cards::Overview,
    decks::{DeckSummary, code_in},
};

#[component]
pub fn DecksPage() -> impl IntoView {
    let overview = overview();
    let decks = reload_on_change(Resource::new(
        || (),
        |()| async { Ok((ask(calls::decks()).await?, ask(calls::bin()).await?)) },
    ));
    view! {
        <Title text="Decks" />
        <header class="page-head">
            <h1 class="grow">"Decks"</h1>
            <a class="button" href="/field">
                "Your field"
            </a>
            <a class="button" href="/build">
                "Build me a deck"
            </a>
        </header>
        <Loaded resource=overview children=|overview| view! { <NewDeck overview /> }.into_any() />
        <Loaded
            resource=decks
            children=move |(decks, binned)| {
                view! {
                    <DecksByGame decks />
                    <Bin binned />
                }
                    .into_any()
            }
        />
    }
    .into_any()
}

#[component]
fn NewDeck(overview: Overview) -> impl IntoView {
    let name = remembered("name", String::new());
    let list = remembered("list", String::new());
    let game = remembered("game", GameId::main().to_string());
    let has_had_list = Memo::new(move |before| before == Some(&true) || !list.read().is_empty());
    let caller = Caller::new();
    let notices = Notices::from_context();
    let import = move |upload: LocalBoxFuture<'static, Answer<Upload>>| {
        let game = GameId::new(game.get());
        let name = name.get();
        caller.submit(
            async { ask(calls::import_deck(game, upload.await?, name)).await },
            move |(key, said)| {
                let builder = builder_address(key);
                notices.say_on(&builder, said);
                builder
            },
        );
    };
    let create = move |event: ev::SubmitEvent| {
        event.prevent_default();
        let list = list.get();
        if let Some(code) = code_in(&list) {
            caller.submit(async { Ok(code) }, |code| format!("/open#{code}"));
        } else if list.trim().is_empty() {
            let title = if name.read().trim().is_empty() {
                "New deck".to_owned()
            } else {
                name.get()
            };
            caller.submit(
                ask(calls::create_deck(Deck::new(title, GameId::new(game.get())))),
                builder_address,
            );
        } else {
            import(Box::pin(async move {
                Ok(Upload::new("Pasted list".to_owned(), list.as_bytes()))
            }));
        }
    };
    let from_file = move |event| {
        let files = chosen_files(&event);
        import(Box::pin(async {
            files
                .await?
                .pop()
                .ok_or_else(|| Failure::bad_input("no file was chosen"))
        }));
    };
    on_drop(import);
    view! {
        <form class="panel stack needs-code" on:submit=create>
            <div class="toolbar">
                <label class="field grow">
                    <span>"Name"</span>
                    <input name="name" placeholder="New deck" maxlength="120" bind:value=name />
                </label>
                <Choice label="Game" name="game" options=game_options(&overview.games) value=game />
                <button class="primary">"Create deck"</button>
            </div>
            <details open=has_had_list>
                <summary>"Start from a list, a file or a deck code"</summary>
                <div class="stack">
                    <label class="field">
                        <span>"Paste a list or a code, then create the deck"</span>
                        <textarea name="list" rows="6" placeholder="4 Palisade Riflemen" bind:value=list></textarea>
                    </label>
                    <label class="field">
                        <span>
                            "Or open, or drop on this page, a text, CSV, JSON, Lackey, OCTGN, Cockatrice or Tabletop Simulator deck"
                        </span>
                        <input type="file" name="file" on:change=from_file />
                    </label>
                </div>
            </details>
        </form>
    }
    .into_any()
}

#[component]
fn DecksByGame(decks: Vec<DeckSummary>) -> impl IntoView {
    let (samples, own): (Vec<_>, Vec<_>) = decks.into_iter().partition(|deck| deck.sample);
    let shelf =
        |decks: Vec<DeckSummary>| view! { <ul class="deck-grid">{decks.into_iter().map(tile).collect_view()}</ul> };
    let is_empty = own.is_empty();
    let tags = Deck::tags_in(&own.iter().map(|deck| deck.tags.join(",")).collect::<Vec<_>>().join(","));
    // The key includes the list of tags, so that a tag which no deck has any longer does not stay chosen.
    let chosen = remembered(&format!("tag among {}", tags.join(",")), None::<String>);
    let tag = move |tag: String| {
        let own = StoredValue::new(tag.to_lowercase());
        let is_chosen = move || *chosen.read() == Some(own.get_value());
        view! {
            <button
                class="chip needs-code"
                aria-pressed=move || is_chosen().to_string()
                on:click=move |_| chosen.set((!is_chosen()).then(|| own.get_value()))
            >
                {tag}
            </button>
        }
    };
    let is_shown = move |deck: &&DeckSummary| {
        chosen
            .read()
            .as_ref()
            .is_none_or(|tag| deck.tags.iter().any(|own| own.to_lowercase() == *tag))
    };
    view! {
        <div class="row shelf-head">
            <h2>"Your decks"</h2>
            {tags.into_iter().map(tag).collect_view()}
        </div>
        {is_empty
            .then(|| view! { <p class="hint">"None yet. Create one above, or open a sample deck and copy it."</p> })}
        {move || shelf(own.iter().filter(is_shown).cloned().collect())}
        <h2>"Sample decks"</h2>
        <p class="hint">
            "Made of practice cards. Your decks are tested against them until you choose a field of your own."
        </p>
        {shelf(samples)}
    }
    .into_any()
}

#[component]
fn Bin(binned: Vec<DeckSummary>) -> impl IntoView {
    let caller = Caller::new();
    let line = move |deck: DeckSummary| {
        let key = StoredValue::new(deck.key);
        let title = format!("Delete {} for good?", deck.name);
        let restore = move |_| caller.run(ask(calls::undelete_deck(key.get_value())), drop);
        let purge = move || caller.run(ask(calls::purge_deck(key.get_value())), drop);
        view! {
            <li class="row">
                <span class="grow">{deck.name}" "<span class="hint">{counted(deck.size, "card")}</span></span>
                <button class="needs-code" on:click=restore>
                    "Restore"
                </button>
                <ConfirmButton
                    label="Delete for good"
                    title
                    warning="The deck and all its versions go. This cannot be undone."
                    on_confirm=purge
                />
            </li>
        }
    };
    view! {
        <section class="panel" id="bin" hidden=binned.is_empty()>
            <h2>"Bin"</h2>
            <ul class="log">{binned.iter().cloned().map(line).collect_view()}</ul>
        </section>
    }
    .into_any()
}

fn tile(deck: DeckSummary) -> AnyView {
    let tone = slug(deck.side.as_deref().unwrap_or("unaligned"));
    let game = Vec::from_iter(deck.game.as_str().split('-').map(capitalized)).join(" ");
    let about = if deck.notes.is_empty() {
        game
    } else {
        format!("{game} · {}", deck.notes)
    };
    let testable = muster_engine::Features::of(&deck.game).has_simulator();
    view! {
        <li class="deck-tile panel" data-tone=tone.clone()>
            <h3>
                <Emblem tone=tone.clone() />
                <a href=format!("/decks/{}", deck.key)>{deck.name}</a>
            </h3>
            <p class="hint">{about}</p>
            <p class="tags">{deck.tags.into_iter().map(|tag| view! { <span>{tag}</span> }).collect_view()}</p>
            <p class="row spread">
                <span class="verdict" class:good=deck.legal class:bad=!deck.legal>
                    {format!("{}, {}", if deck.legal { "Legal" } else { "Not legal" }, counted(deck.size, "card"))}
                </span>
                {testable
                    .then(|| {
                        view! {
                            <a class="button" href=format!("/decks/{}/test", deck.key)>
                                "Test"
                            </a>
                        }
                    })}
            </p>
        </li>
    }
    .into_any()
}
