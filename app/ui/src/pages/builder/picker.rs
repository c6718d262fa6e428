//! The builder's search, with buttons and keys to add and remove each card.

use super::{Editor, list::Stepper};
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{ev, html::Input, prelude::*, task::spawn_local};
use muster_card_data::{
    Card, CardId, Deck,
    text::{capitalized, counted},
};
use muster_model::{face::Face, search::*};
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

const PAGE: usize = 40;

#[derive(Clone, Copy)]
struct Picking {
    editor: Editor,
    query: RwSignal<String>,
    sort: RwSignal<String>,
    limit: RwSignal<usize>,
    /// The card that the keys act on, or else the first. It stays put when adding it narrows the pool.
    cursor: RwSignal<Option<CardId>>,
    /// The query on show, and its cards.
    rows: StoredValue<(String, Vec<Card>)>,
    filters_open: RwSignal<bool>,
}

impl Picking {
    fn press(self, event: &ev::KeyboardEvent, search: Search) {
        let (shown, rows) = self.rows.get_value();
        let at = rows.iter().position(|card| Some(&card.id) == self.cursor.read().as_ref()).unwrap_or(0);
        let (editor, removes, maybe) = (self.editor, event.shift_key(), event.alt_key());
        let act = move |card: &Card| match (removes, maybe) {
            (true, _) => editor.remove(card),
            (_, true) => editor.add(card, 1, Deck::MAYBE.to_owned()),
            _ => editor.add(card, 1, editor.section.get_untracked()),
        };
        match event.key().as_str() {
            "ArrowDown" => self.move_to(&rows, at + 1),
            "ArrowUp" => self.move_to(&rows, at.saturating_sub(1)),
            "Enter" if shown == search.query => rows.get(at).into_iter().for_each(act),
            // The list on show is still that of an earlier keystroke.
            "Enter" => spawn_local(async move {
                let found = ask(calls::search(search)).await.unwrap_or_default();
                found
                    .cards
                    .iter()
                    .chain(&found.suggestions)
                    .take(1)
                    .filter(|_| !editor.deck.is_disposed())
                    .for_each(act);
            }),
            _ => return,
        }
        event.prevent_default();
    }

    fn move_to(self, rows: &[Card], row: usize) {
        let Some(card) = rows.get(row) else { return };
        self.cursor.set(Some(card.id.clone()));
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        if let Ok(Some(row)) = document().query_selector(&format!(".card-rows > :nth-child({})", row + 1)) {
            row.scroll_into_view_with_scroll_into_view_options(&options);
        }
    }
}

#[component]
pub fn Picker(editor: Editor) -> impl IntoView {
    let game = editor.pool.read_untracked().game().clone();
    let (query, sort, cursor, rows, filters_open) = Default::default();
    let picking = Picking { editor, query, sort, limit: RwSignal::new(PAGE), cursor, rows, filters_open };
    let sections = game
        .sections
        .iter()
        .map(String::as_str)
        .chain([Deck::MAYBE])
        .map(|it| (it.to_owned(), capitalized(it)))
        .collect();
    let (game, follows, input) = (StoredValue::new(game.id), RwSignal::new(true), NodeRef::<Input>::new());
    let search = Memo::new(move |_| {
        let mut search = Search::new(picking.query.get(), Some(game.get_value()), picking.limit.get());
        search.within = if follows.get() { editor.pool_query() } else { String::new() };
        (search.sort, search.for_page) = (picking.sort.get(), true);
        search
    });
    let found = Resource::new(
        move || search.get(),
        |search| async move { Ok((search.query.clone(), ask(calls::search(search)).await)) },
    );
    Effect::watch(move || (picking.query.get(), picking.sort.get()), move |_, _, _| picking.cursor.set(None), false);
    on_window(ev::keydown, move |event| focus_on_key(&event, "/", || input.get().map(|input| input.focus())));
    let shown = move |(query, answer)| match answer {
        Ok(found) => results(picking, query, found),
        Err(failure) => view! { <QueryFault query failure /> }.into_any(),
    };
    view! {
        <section class="picker panel needs-code" aria-label="Cards to add">
            <div class="toolbar" role="search">
                <label class="field grow">
                    <span>"Find cards (/)"</span>
                    <input node_ref=input type="search" name="q" autocomplete="off" autocapitalize="off" spellcheck="false" placeholder="name, text, or field:value"
                        aria-describedby="keys" bind:value=picking.query on:keydown=move |event| picking.press(&event, search.get()) />
                </label>
                <Choice label="Add to" name="section" options=sections value=editor.section />
            </div>
            <div class="row spread">
                <p class="hint keys" id="keys">"↑ ↓ choose · Enter adds · Shift+Enter removes · Alt+Enter for maybe"</p>
                <label class="check">
                    <input type="checkbox" name="follows" checked bind:checked=follows />
                    {move || editor.side.get().map_or("Only what fits this deck".to_owned(), |side| format!("Only what fits a {side} deck"))}
                </label>
            </div>
            <Loaded resource=found children=shown />
        </section>
    }
    .into_any()
}

fn results(picking: Picking, query: String, found: Found) -> AnyView {
    let Found { total, cards, suggestions, marks, filters, .. } = found;
    let more = cards.len() < total;
    let total = match (total, suggestions.is_empty()) {
        (0, false) => "No card matches, but these are close.".to_owned(),
        (0, true) => "No card matches. Try fewer terms.".to_owned(),
        (total, _) => counted(total as u64, "card"),
    };
    let cards = [cards, suggestions].concat();
    let faces: Vec<Face> =
        cards.iter().map(|card| Face::of(picking.editor.pool.read_untracked().game(), card)).collect();
    let options = orders(&number_columns(&faces), &picking.sort.read_untracked());
    picking.rows.set_value((query, cards.clone()));
    let option = move |FilterOption { label, count, chosen, query, .. }| {
        view! { <button class="chip" aria-pressed=chosen.to_string() on:click=move |_| picking.query.set(query.clone())>{label}" "<small>{count}</small></button> }
    };
    let filter = move |Filter { label, options }| view! { <p class="row"><span class="hint">{label}</span>{options.into_iter().map(option).collect_view()}</p> };
    let open = picking.filters_open;
    let rows = cards
        .into_iter()
        .zip(faces)
        .enumerate()
        .map(|(index, (card, face))| row(picking, index, card, face, &marks))
        .collect_view();
    view! {
        <div class="row">
            <p class="total grow" role="status">{total}</p>
            <button aria-expanded=move || open.get().to_string() on:click=move |_| open.update(|open| *open = !*open)>"Filters"</button>
            <div class="inline"><Choice label="Sort" name="sort" options value=picking.sort /></div>
        </div>
        <div class="chips" hidden=move || !open.get()>{filters.into_iter().map(filter).collect_view()}</div>
        <div class="scroller">
            <ul class="card-rows">{rows}</ul>
            <p class="empty" hidden=!more><button on:click=move |_| *picking.limit.write() += 2 * PAGE>"Show more"</button></p>
        </div>
    }
    .into_any()
}

fn row(picking: Picking, index: usize, card: Card, face: Face, marks: &[String]) -> AnyView {
    let (editor, id, card) = (picking.editor, card.id.clone(), StoredValue::new(card));
    let copies = Signal::derive(move || {
        let (deck, section) = (editor.deck.read(), editor.section.read());
        let here = deck
            .entries
            .iter()
            .filter(|entry| entry.card.as_ref() == Some(&id) && entry.is_aside() == Deck::is_aside(&section));
        here.map(|entry| entry.count).sum()
    });
    let numbers = face.flags.iter().chain(&face.stats).chain(&face.squares).map(|figure| view! { <span title=figure.label.clone()><small>{figure.short_label()}</small>{figure.value.clone()}</span> });
    view! {
        <li data-tone=face.tone.clone() class:cursor=move || picking.cursor.read().as_ref().map_or(index == 0, |id| *id == card.read_value().id)>
            <div class="grow">
                <p class="row">
                    <Emblem tone=face.tone.clone() />
                    <a href=face.address.clone()>{highlighted(&face.name, marks)}</a>
                    <span class="hint">{face.kind.clone()}{face.keywords.clone().map(|keywords| format!(" · {keywords}"))}</span>
                    <Source face=face.clone() />
                </p>
                <p class="rules"><span class="figures">{numbers.collect_view()}</span>{highlighted(&face.text.join(" · "), marks)}</p>
                <p class="rules">{face.die.clone().map(|die| view! { <Die die timing=face.timing /> })}{face.command.as_ref().map(|it| highlighted(it, marks))}</p>
            </div>
            <Stepper name=face.name.clone() copies add=move || editor.add(&card.read_value(), 1, editor.section.get()) remove=move || editor.remove(&card.read_value()) />
        </li>
    }
    .into_any()
}
