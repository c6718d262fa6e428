//! Has Muster build a deck, fill in the rest of one, or build a field of opponents.

use super::{DeckHead, named_deck, test::TestRun};
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{ev::SubmitEvent, prelude::*};
use leptos_meta::Title;
use muster_model::{
    advice::BuildForm,
    decks::{DeckKey, OpenDeck},
};

#[component]
pub fn BuildPage() -> impl IntoView {
    view! {
        <Title text="Build me a deck" />
        <h1>"Build me a deck"</h1>
        {build_form(None, false)}
    }
    .into_any()
}

#[component]
pub fn FillPage() -> impl IntoView {
    let page = |open: OpenDeck| {
        view! {
            <DeckHead page="Fill the rest" name=open.deck.name key=open.key.clone() />
            {build_form(Some(open.key), false)}
        }
        .into_any()
    };
    view! { <Loaded resource=named_deck() children=page /> }
}

/// The cards of `from` stay in the deck. With `is_for_field`, it builds several opponents in place of a deck.
pub fn build_form(from: Option<DeckKey>, is_for_field: bool) -> AnyView {
    let owned_only = remembered("owned only", false);
    let [side, games, seed, count] = [("side", ""), ("games", ""), ("seed", "1"), ("count", "4")]
        .map(|(name, initial)| remembered(name, initial.to_owned()));
    let from = StoredValue::new(from);
    let read = move || {
        let mut form = BuildForm::default();
        form.from = from.get_value();
        form.opponents = is_for_field.then(|| count.get());
        form.owned_only = owned_only.get();
        form.side = side.get();
        form.games = games.get();
        form.seed = seed.get();
        form
    };
    let test_run = TestRun::new(read);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        test_run.start(ask(calls::start_build(read())));
    };
    let (purpose, efforts) = if is_for_field {
        (
            "Muster builds strong decks from your cards, each to beat the ones before it. That takes a minute or two.",
            [("", "Thorough"), ("3000", "Quick")],
        )
    } else {
        (
            "Muster plays thousands of decks against your field, and offers up to three of the best that really differ. \
             A first deck appears within seconds. A thorough search takes a minute or two.",
            [("", "Thorough"), ("15000", "Quick")],
        )
    };
    let sides = pairs(&[("", "Either"), ("loyalist", "Loyalist"), ("traitor", "Traitor")]);
    view! {
        <form class="panel stack needs-code" id="build" on:submit=submit>
            <p class="hint">
                {purpose}" "<a href="/field" hidden=is_for_field>
                    "See your field"
                </a>
            </p>
            <label class="check">
                <input type="checkbox" name="owned" bind:checked=owned_only />
                "Use only the copies that I own"
            </label>
            <div class="toolbar">
                {is_for_field.then(|| number_field("Decks", "count", count))}
                <Choice label="Side" name="side" options=sides value=side />
                <Choice label="Search" name="games" options=pairs(&efforts) value=games />
                {number_field("Seed", "seed", seed)} <button class="primary" disabled=test_run.is_running>
                    "Build"
                </button>
            </div>
        </form>
        {test_run.view()}
    }
    .into_any()
}
