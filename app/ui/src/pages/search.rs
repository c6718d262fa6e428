//! Card search.

use super::overview;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{html::Input, prelude::*};
use leptos_meta::Title;
use leptos_router::{
    NavigateOptions,
    hooks::{use_navigate, use_query_map},
    params::ParamsMap,
};
use muster_card_data::{Card, Game, GameId, text::counted};
use muster_model::{cards::*, face::Face};

const PAGE: usize = 48;
const EXAMPLES: [&str; 6] = [
    "keyword:counterattack",
    "side:traitor assault>=5",
    "type:ship",
    "\"draw 2 cards\" die>=5",
    "owned>0",
    "is:incomplete",
];

#[component]
pub fn SearchPage() -> impl IntoView {
    let overview = overview();
    view! {
        <Title text="Cards" />
        <Loaded resource=overview children=|overview| view! { <Finder overview /> }.into_any() />
    }
    .into_any()
}

#[component]
fn Finder(overview: Overview) -> impl IntoView {
    let address = use_query_map();
    let from_address = move |key| address.read_untracked().get(key).unwrap_or_default();
    let (query, game) = (RwSignal::new(from_address("q")), RwSignal::new(from_address("game")));
    let (limit, changes, input) = (RwSignal::new(PAGE), RwSignal::new(0), NodeRef::<Input>::new());

    // The address follows the form, and the form follows a link that changes the address.
    let navigate = use_navigate();
    Effect::watch(
        move || [("q", query.get()), ("game", game.get())],
        move |pairs, _, _| {
            limit.set(PAGE);
            let params: ParamsMap = pairs.iter().filter(|(_, value)| !value.is_empty()).cloned().collect();
            navigate(
                &format!("/{}", params.to_query_string()),
                NavigateOptions { replace: true, scroll: false, ..Default::default() },
            );
        },
        false,
    );
    Effect::watch(
        move || address.get(),
        move |params, _, _| {
            let typing = input
                .get_untracked()
                .is_some_and(|input| document().active_element().is_some_and(|active| active == **input));
            let linked = params.get("q").unwrap_or_default();
            if !typing && *query.read_untracked() != linked {
                query.set(linked);
            }
        },
        false,
    );

    let found = Resource::new(
        move || {
            (
                Search::new(query.get(), Some(game.get()).filter(|id| !id.is_empty()).map(GameId::new), limit.get()),
                changes.get(),
            )
        },
        |(search, _)| ask(calls::search(search)),
    );
    let options = [(String::new(), "All games".to_owned())].into_iter().chain(game_options(&overview.games)).collect();
    let games = StoredValue::new(overview.games);
    let example = move |text: &'static str| view! { <button type="button" class="chip" on:click=move |_| query.set(text.to_owned())>{text}</button> };
    view! {
        <h1 class="unseen">"Cards"</h1>
        {(!overview.has_own_cards).then(Welcome)}
        <form class="toolbar" role="search" on:submit=|event| event.prevent_default()>
            <label class="field grow">
                <span>"Search name and text, or any field"</span>
                <input node_ref=input type="search" name="q" autocomplete="off" placeholder="infantry armor>=3 -side:traitor" value=query.get_untracked() bind:value=query />
            </label>
            <Choice label="Game" name="game" options value=game />
        </form>
        <div class="row spread">
            <p class="row needs-code" hidden=move || !["", "horus-heresy"].contains(&game.read().as_str())><span class="hint">"Try"</span>{EXAMPLES.map(example)}</p>
            <PracticeSwitch hidden=overview.practice_hidden changes />
        </div>
        <Loaded resource=found children=move |found| games.with_value(|games| results(games, found, limit)) />
    }
    .into_any()
}

#[component]
fn Welcome() -> impl IntoView {
    view! {
        <aside class="welcome panel">
            <div>
                <h2>"Bring your own cards"</h2>
                <p>
                    "No public list of the Horus Heresy cards exists, so Muster comes with an invented practice set. "
                    "Import yours, and they play by the printed rules."
                </p>
            </div>
            <p class="row"><a class="button primary" href="/import">"Import cards"</a><a class="button" href="/enter">"Type them in"</a>
                <a class="button" href="/decks">"Try a sample deck"</a></p>
        </aside>
    }
}

fn results(games: &[Game], found: Found, limit: RwSignal<usize>) -> AnyView {
    let grid = |cards: &[Card]| {
        let tile = |card: &Card| {
            let face = Face::of(games.iter().find(|game| game.id == card.game)?, card);
            let address = face.address.clone();
            Some(view! { <li><a href=address><CardFace face /></a></li> })
        };
        view! { <ul class="card-grid">{cards.iter().map(tile).collect_view()}</ul> }
    };
    let hidden = (found.hidden > 0).then(|| format!(", and {} hidden", counted(found.hidden as u64, "practice card")));
    let advice = match (found.total, found.suggestions.is_empty()) {
        (0, true) => Some("No card matches. Every word must be found, so try fewer."),
        (0, false) => Some("No card matches, but these names are close."),
        _ => None,
    };
    view! {
        <p class="total" role="status">{counted(found.total as u64, "card")}{hidden}</p>
        {advice.map(|advice| view! { <p class="empty">{advice}</p> })}
        {grid(if found.total == 0 { &found.suggestions } else { &found.cards })}
        {(found.cards.len() < found.total).then(|| view! { <p class="empty needs-code"><button on:click=move |_| *limit.write() += 2 * PAGE>"Show more"</button></p> })}
    }
    .into_any()
}
