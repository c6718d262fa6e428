//! A deck's versions, and the difference between two versions or decks.

use super::{DeckHead, builder_address, deck_key, named_deck};
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::prelude::*;
use leptos_router::hooks::use_query_map;
use muster_card_data::text::{capitalized, counted, listed};
use muster_model::{
    decks::{DeckKey, OpenDeck},
    history::{Changed, Diff, Version},
};

const PAGE: u32 = 50;

#[component]
pub fn HistoryPage() -> impl IntoView {
    let open = named_deck();
    let key = deck_key();
    let limit = remembered("limit", PAGE);
    let caller = Caller::new();
    let versions = Resource::new(
        move || (key.get(), limit.get()),
        |(key, limit)| ask(calls::versions(key, limit)),
    );
    let list = move |versions: Vec<Version>| {
        let DeckKey::Saved(id) = key.get_untracked() else {
            return ().into_any();
        };
        let has_more = versions.last().is_some_and(|oldest| oldest.revision > 1);
        let line = move |(
            index,
            Version {
                revision,
                saved_at,
                size,
                summary,
            },
        ): (usize, Version)| {
            let restore = move |_| {
                caller.go(
                    ask(calls::restore_version(DeckKey::Version(id, revision))),
                    builder_address,
                )
            };
            view! {
                <li class="row version">
                    <div class="grow">
                        <p>{capitalized(&summary)}</p>
                        <p class="hint">
                            <a href=builder_address(DeckKey::Version(id, revision))>{format!("Version {revision}")}</a>
                            {format!(" · {saved_at} · {}", counted(size, "card"))}
                        </p>
                    </div>
                    <span class="hint" hidden=index != 0>
                        "Current"
                    </span>
                    <a
                        class="button"
                        hidden=index == 0
                        data-fills-form
                        href=format!("/decks/{id}/compare?from={id}@{revision}")
                    >
                        "Compare"
                    </a>
                    <button
                        class="needs-code"
                        hidden=index == 0
                        aria-label=format!("Restore version {revision}")
                        on:click=restore
                    >
                        "Restore"
                    </button>
                </li>
            }
        };
        view! {
            <section class="panel">
                <p class="hint">"Restoring a version adds it as the newest, so nothing is lost."</p>
                <ol class="log">{versions.into_iter().enumerate().map(line).collect_view()}</ol>
                <p class="empty needs-code" hidden=!has_more>
                    <button on:click=move |_| *limit.write() += 4 * PAGE>"Show older"</button>
                </p>
            </section>
        }
        .into_any()
    };
    view! {
        <Loaded
            resource=open
            children=|open: OpenDeck| view! { <DeckHead page="History" name=open.deck.name key=open.key /> }.into_any()
        />
        <Loaded resource=versions children=list />
    }
    .into_any()
}

#[component]
pub fn ComparePage() -> impl IntoView {
    let key = deck_key();
    let choices = Resource::new(
        move || key.get(),
        |key| async move {
            let open = ask(calls::open_deck(key.clone()));
            let decks = ask(calls::decks());
            let versions = ask(calls::versions(key.clone(), 10 * PAGE));
            let deck = open.await?.deck;
            // A sample deck has no versions.
            let versions = versions.await.unwrap_or_default().into_iter().skip(1);
            let versions = versions.map(|version| (format!("{key}@{}", version.revision), version.label()));
            let others = decks
                .await?
                .into_iter()
                .filter(|other| other.game == deck.game && other.key != key);
            let options = [(key.to_string(), deck.name.clone())]
                .into_iter()
                .chain(others.map(|other| (other.key.to_string(), other.name)));
            Ok((key.clone(), deck.name, options.chain(versions).collect::<Vec<_>>()))
        },
    );
    view! {
        <Loaded resource=choices children=|(key, name, options)| view! { <Comparison key name options /> }.into_any() />
    }
}

#[component]
fn Comparison(key: DeckKey, name: String, mut options: Vec<(String, String)>) -> impl IntoView {
    let asked = use_query_map().read_untracked().get("from");
    let from = asked
        .or_else(|| options.get(1).map(|(key, _)| key.clone()))
        .unwrap_or_else(|| key.to_string());
    if options.iter().all(|(key, _)| *key != from) {
        options.push((from.clone(), from.clone()));
    }
    let from = remembered("from", from);
    let to = remembered("to", key.to_string());
    let diff = Resource::new(
        move || [from.get(), to.get()],
        |keys| {
            let [Ok(from), Ok(to)] = keys.map(|key| key.parse::<DeckKey>());
            ask(calls::diff(from, to))
        },
    );
    view! {
        <DeckHead page="Compare" name key />
        <div class="toolbar panel needs-code">
            <Choice label="From" name="from" options=options.clone() value=from />
            <Choice label="To" name="to" options value=to />
        </div>
        <Loaded resource=diff marked=true children=difference />
    }
    .into_any()
}

fn difference(diff: Diff) -> AnyView {
    let side = |title: &'static str, comes_in: bool| {
        let lines: Vec<&Changed> = diff
            .changes
            .iter()
            .filter(|change| (change.to > change.from) == comes_in)
            .collect();
        let line = |change: &&Changed| {
            view! {
                <li class="row spread">
                    <span>{change.text.clone()}</span>
                    <span class="hint">{format!("{} → {}", change.from, change.to)}</span>
                </li>
            }
        };
        let copies: u32 = lines.iter().map(|change| change.to.abs_diff(change.from)).sum();
        view! {
            <section class="panel">
                <h2>{format!("{title} ({copies})")}</h2>
                <ul class="log">{lines.iter().map(line).collect_view()}</ul>
            </section>
        }
    };
    let also = (!diff.also.is_empty()).then(|| format!(" They differ in their {}.", listed(&diff.also, "and")));
    view! {
        <p class="total" role="status">
            {format!("{} in common.", counted(diff.shared, "card"))}
            {also}
        </p>
        <div class="tiles" id="diff">
            {side("In", true)}
            {side("Out", false)}
        </div>
    }
    .into_any()
}
