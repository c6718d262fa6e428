//! The builder's search, with buttons to add and remove each card.

use super::{Editor, list::Stepper};
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{ev::SubmitEvent, prelude::*, task::spawn_local};
use muster_card_data::{Card, text::counted};
use muster_model::{cards::*, face::Face};

const PAGE: usize = 40;

#[component]
pub fn Picker(editor: Editor) -> impl IntoView {
    let game = editor.pool.read_untracked().game().clone();
    let (query, side, kind, limit) =
        (RwSignal::new(String::new()), RwSignal::new(String::new()), RwSignal::new(String::new()), RwSignal::new(PAGE));
    let sides = muster_model::decks::side_filters(&game);
    let kinds = muster_model::decks::type_filters(&game);
    let sections: Vec<_> = game.sections.iter().map(|section| (section.clone(), section.clone())).collect();
    let game = StoredValue::new(game.id);
    let search = move || {
        let mut search = Search::new(query.get(), Some(game.get_value()), limit.get());
        search.within = format!("{} {}", side.get(), kind.get());
        search
    };
    let found = Resource::new(search, |search| ask(calls::search(search)));
    // Asks afresh, since the list on show may still be that of an earlier keystroke.
    let add_first = move |event: SubmitEvent| {
        event.prevent_default();
        let call = ask(calls::search(search()));
        spawn_local(async move {
            let first = call.await.ok().and_then(|found| found.cards.into_iter().chain(found.suggestions).next());
            if let Some(card) = first.filter(|_| !editor.deck.is_disposed()) {
                editor.add(&card);
            }
        });
    };
    view! {
        <section class="picker panel needs-code" aria-label="Cards to add">
            <form class="toolbar" role="search" on:submit=add_first>
                <label class="field grow">
                    <span>"Find cards. Enter adds the first."</span>
                    <input type="search" name="q" autocomplete="off" placeholder="name, text, or armor>=3" bind:value=query />
                </label>
                {(sides.len() > 1).then(|| view! { <Choice label="Side" name="side" options=sides value=side /> })}
                {(kinds.len() > 1).then(|| view! { <Choice label="Type" name="type" options=kinds value=kind /> })}
                {(sections.len() > 1).then(|| view! { <Choice label="Add to" name="section" options=sections value=editor.section /> })}
            </form>
            <Loaded resource=found children=move |found| results(editor, found, limit) />
        </section>
    }
    .into_any()
}

fn results(editor: Editor, found: Found, limit: RwSignal<usize>) -> AnyView {
    let more = found.cards.len() < found.total;
    let total = match (found.total, found.suggestions.is_empty()) {
        (0, false) => "No card matches, but these names are close.".to_owned(),
        (total, _) => counted(total as u64, "card"),
    };
    let rows = found.cards.into_iter().chain(found.suggestions).map(move |card| row(editor, card));
    view! {
        <p class="total" role="status">{total}</p>
        <div class="scroller">
            <ul class="card-rows">{rows.collect_view()}</ul>
            {more.then(|| view! { <p class="empty"><button on:click=move |_| *limit.write() += 2 * PAGE>"Show more"</button></p> })}
        </div>
    }
    .into_any()
}

fn row(editor: Editor, card: Card) -> AnyView {
    let face = Face::of(editor.pool.read_untracked().game(), &card);
    let (id, card) = (card.id.clone(), StoredValue::new(card));
    let copies = Signal::derive(move || editor.deck.read().copies(&id));
    let numbers = face.flags.iter().chain(&face.stats).map(|figure| view! { <span title=figure.label.clone()><small>{figure.short_label()}</small>{figure.value.clone()}</span> });
    view! {
        <li data-tone=face.tone.clone()>
            <div class="grow">
                <p class="row">
                    <Emblem tone=face.tone.clone() />
                    <a href=face.address.clone()>{face.name.clone()}</a>
                    <span class="hint">{face.kind.clone()}{face.keywords.clone().map(|keywords| format!(" · {keywords}"))}</span>
                    <Source face=face.clone() />
                </p>
                <p class="rules"><span class="figures">{numbers.collect_view()}</span>{face.text.join(" · ")}</p>
                <p class="rules">{face.die.clone().map(|die| view! { <Die die timing=face.timing /> })}{face.command.clone()}</p>
            </div>
            <Stepper name=face.name.clone() copies add=move || editor.add(&card.read_value()) remove=move || editor.edit(|deck| deck.remove_one(&editor.entry_for(&card.read_value()))) />
        </li>
    }
    .into_any()
}
