//! The page on which the player fixes, one by one, the cards whose text is not understood or has a remark.

use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{ev::SubmitEvent, html::Section, prelude::*};
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use muster_card_data::text::counted;
use muster_model::reading::*;

#[component]
pub fn CardTextPage() -> impl IntoView {
    let query = use_query_map();
    let bookmark = Memo::new(move |_| Bookmark::read(|name| query.read().get(name)));
    let list = reload_on_change(Resource::new(
        move || bookmark.get(),
        |bookmark| ask(calls::worklist(bookmark)),
    ));
    let reworder = Reworder::new();
    view! {
        <Title text="Card text" />
        <header class="page-head">
            <div class="grow">
                <p class="eyebrow">"Horus Heresy"</p>
                <h1>"Card text"</h1>
            </div>
            {move || {
                bookmark
                    .get()
                    .deck
                    .map(|deck| {
                        view! {
                            <a class="button" href=super::builder_address(deck)>
                                "Back to the deck"
                            </a>
                        }
                    })
            }}
        </header>
        {reworder.saved_notice()}
        <Loaded resource=list children=move |list| worklist(list, bookmark, reworder) />
    }
    .into_any()
}

fn worklist(list: Worklist, wanted: Memo<Bookmark>, reworder: Reworder) -> AnyView {
    // While the next card loads, a press must not reword the one that is still on show.
    let shown = list.bookmark.clone();
    let is_outdated = move || *wanted.read() != shown;
    let nothing = match list.bookmark.concern {
        Concern::Unread => "There is nothing to reword.",
        Concern::Remark => "No card was read with a remark.",
    };
    let cards = match &list.open {
        Some(card) => view! {
            <div class="entry worklist" inert=is_outdated>
                {open_card(&list, card, reworder)}
                {waiting(&list, nothing)}
            </div>
        }
        .into_any(),
        None => view! { <p class="empty">{nothing}</p> }.into_any(),
    };
    view! { <div class="stack">{choices(&list, reworder.caller)}<p id="tally">{list.tally.summary()}</p>{cards}</div> }
        .into_any()
}

/// Which cards to go through, and what to look for on them.
fn choices(list: &Worklist, caller: Caller) -> AnyView {
    let Bookmark { deck, concern, .. } = list.bookmark.clone();
    let chosen = RwSignal::new(deck.as_ref().map(ToString::to_string).unwrap_or_default());
    let open = move |key: &String| {
        let deck = if key.is_empty() { None } else { key.parse().ok() };
        caller.open(Bookmark::start(deck, concern).address());
    };
    Effect::watch(move || chosen.get(), move |key, _, _| open(key), false);
    let mut options = pairs(&[("", "All my cards")]);
    options.extend(list.decks.iter().map(|(key, label)| (key.to_string(), label.clone())));
    let tab = |own: Concern, label: &str, count: usize| {
        view! {
            <a
                class="button"
                href=Bookmark::start(deck.clone(), own).address()
                data-chosen=own == concern
                aria-current=(own == concern).then_some("true")
            >
                {format!("{label} ({count})")}
            </a>
        }
    };
    view! {
        <div class="toolbar">
            <div class="needs-code">
                <Choice label="Cards" name="deck" options value=chosen />
            </div>
            <span class="segments concerns">
                {tab(Concern::Unread, "Not understood", list.tally.unread)}
                {tab(Concern::Remark, "Read with a remark", list.tally.remarked)}
            </span>
        </div>
    }
    .into_any()
}

fn open_card(list: &Worklist, card: &CardReading, reworder: Reworder) -> AnyView {
    let concern = list.bookmark.concern;
    let onwards = list.bookmark.at(list.next.clone());
    let is_first_by_default = list.bookmark.card.is_none();
    let has_next = list.next.is_some();
    let next_address = StoredValue::new(onwards.address());
    let save = Callback::new(move |request: Reword| {
        let next_address = next_address.get_value();
        let is_removal = request.plays_as.is_empty();
        reworder.send(request, move |reworded| {
            let is_done = !is_removal && !reworded.card.has(Concern::Unread) && !reworded.card.has(concern);
            // If the URL names no card and none is left, the URL stays the same.
            if is_done && (has_next || !is_first_by_default) {
                reworder.caller.open(next_address);
            }
        });
    });
    // The buttons are replaced along with the card, which would lose the keyboard's focus.
    let section = NodeRef::<Section>::new();
    Effect::new(move || {
        if let Some(section) = section.get()
            && !is_first_by_default
        {
            drop(section.focus());
        }
    });
    let standing = list.progress().unwrap_or_else(|| "Not in the list".to_owned());
    view! {
        <section class="panel stack" id="open-card" tabindex="-1" node_ref=section aria-label=card.name.clone()>
            <div class="row">
                <div class="grow">
                    <h2>
                        <a href=card.address()>{card.name.clone()}</a>
                    </h2>
                    <p class="hint">{format!("{standing} · {}", list.copies(card.copies))}</p>
                </div>
                <a class="button" href=onwards.address() hidden=!has_next>
                    {if card.has(Concern::Unread) { "Skip" } else { "Next" }}
                </a>
            </div>
            {card.boxes.iter().map(|text| text_box(card, text, save)).collect_view()}
        </section>
    }
    .into_any()
}

fn text_box(card: &CardReading, text: &BoxReading, save: Callback<Reword>) -> AnyView {
    let place = text.place;
    let request = StoredValue::new(Reword::new(card.id.clone(), place, text.text(), ""));
    let accept = Callback::new(move |plays_as| {
        let mut request = request.get_value();
        request.plays_as = plays_as;
        save.run(request);
    });
    let restore = move |_| accept.run(String::new());
    let reworded = text.plays_as.clone().map(|plays_as| {
        view! {
            <div class="row">
                <p class="grow">
                    <span class="hint">"Reworded: "</span>
                    {plays_as}
                </p>
                <button class="chip needs-code" on:click=restore>
                    "Go back to the printed text"
                </button>
            </div>
        }
    });
    view! {
        <div class="text-box reading" data-place=place.field()>
            <h3>{text.title()}</h3>
            {text
                .printed
                .clone()
                .map(|printed| {
                    view! {
                        <p>
                            <span class="hint">"Printed: "</span>
                            {printed}
                        </p>
                    }
                })}
            {reworded}
            <Explanation explained=text.explained.clone() accept />
            <details open=!text.explained.misread.is_empty()>
                <summary>"Put it in your own words"</summary>
                {rewording_box(card, text, accept)}
            </details>
        </div>
    }
    .into_any()
}

/// A box that starts with the text as it is played, and reads it back once it is changed.
fn rewording_box(card: &CardReading, text: &BoxReading, accept: Callback<String>) -> AnyView {
    let played = StoredValue::new(text.text().to_owned());
    let typed = remembered(&format!("{} {}", card.id, text.place.field()), played.get_value());
    let changed = RwSignal::new(String::new());
    Effect::new(move || {
        let typed = typed.get();
        changed.set(if typed.trim() == *played.read_value() {
            String::new()
        } else {
            typed
        });
    });
    let live = LiveReading::new(changed, text.place, card.is_sector.into());
    let is_blank = move || changed.read().trim().is_empty();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if !is_blank() {
            accept.run(typed.get());
        }
    };
    view! {
        <form class="ability-field needs-code" on:submit=submit>
            <Suggest label="Play it as" name=text.place.plays_as_field() value=typed options=live.completions() />
            <p>
                <button class="primary" disabled=is_blank>
                    "Save these words"
                </button>
            </p>
            <div class="reading" aria-live="polite">
                {live.show(accept, false.into())}
            </div>
        </form>
    }
    .into_any()
}

fn waiting(list: &Worklist, nothing: &'static str) -> AnyView {
    let line = |card: &Waiting| {
        let is_open = list.open.as_ref().is_some_and(|open| open.id == card.id);
        view! {
            <li data-chosen=is_open>
                <div class="row spread">
                    <a href=list.bookmark.at(Some(card.id.clone())).address()>{card.name.clone()}</a>
                    <span class="hint">{list.copies(card.copies)}</span>
                </div>
                <p class="hint example">{card.excerpt.clone()}</p>
            </li>
        }
    };
    let others = |count: usize, side: &str| {
        view! {
            <p class="hint" hidden=count == 0>
                {format!("{} {side} these.", counted(count as u64, "card"))}
            </p>
        }
    };
    view! {
        <section class="panel" id="waiting">
            <h2>"Most copies first"</h2>
            <p class="hint" hidden=!list.cards.is_empty()>
                {nothing}
            </p>
            {others(list.earlier, "before")}
            <ol class="log">{list.cards.iter().map(line).collect_view()}</ol>
            {others(list.later, "after")}
        </section>
    }
    .into_any()
}
