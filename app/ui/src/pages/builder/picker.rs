//! The builder's search, with buttons and keys to add and remove each card.

use super::{Editor, list::Stepper};
use crate::{
    calls::{self, ask},
    pages::run_search,
    parts::*,
};
use leptos::{ev, html::Input, prelude::*, task::spawn_local};
use muster_card_data::{
    Card, CardId, Deck,
    text::{capitalized, counted},
};
use muster_model::{face::Face, search::*};

const PAGE: usize = 40;

#[derive(Clone, Copy)]
struct PickerState {
    editor: Editor,
    query: RwSignal<String>,
    sort: RwSignal<String>,
    limit: RwSignal<usize>,
    /// The card that the keys act on, or `None` for the first. It stays on the same card when adding that card shortens
    /// the list.
    cursor: RwSignal<Option<CardId>>,
    /// The query on show, and its cards.
    rows: StoredValue<(String, Vec<Card>)>,
    filters_open: RwSignal<bool>,
}

impl PickerState {
    fn press(self, event: &ev::KeyboardEvent, search: Search) {
        let (shown, rows) = self.rows.get_value();
        let at = rows
            .iter()
            .position(|card| Some(&card.id) == self.cursor.read().as_ref())
            .unwrap_or(0);
        let editor = self.editor;
        let removes = event.shift_key();
        let maybe = event.alt_key();
        let act = move |card: &Card| match (removes, maybe) {
            (true, _) => editor.remove(card),
            (_, true) => editor.add(card, 1, Deck::MAYBE.to_owned()),
            _ => editor.add(card, 1, editor.section.get_untracked()),
        };
        match event.key().as_str() {
            "ArrowDown" => self.move_to(&rows, at + 1),
            "ArrowUp" => self.move_to(&rows, at.saturating_sub(1)),
            "Enter" if shown == search.query => {
                if let Some(card) = rows.get(at) {
                    act(card);
                }
            }
            // The list on show is still that of an earlier keystroke.
            "Enter" => spawn_local(async move {
                match ask(calls::search(search)).await {
                    _ if editor.deck.is_disposed() => {}
                    Ok(found) => {
                        if let Some(card) = found.cards.first().or(found.suggestions.first()) {
                            act(card);
                        }
                    }
                    Err(failure) => editor.notices.fail(&failure),
                }
            }),
            _ => return,
        }
        event.prevent_default();
    }

    fn move_to(self, rows: &[Card], row: usize) {
        let Some(card) = rows.get(row) else { return };
        self.cursor.set(Some(card.id.clone()));
        scroll_into_view(&format!(".card-rows > :nth-child({})", row + 1));
    }
}

#[component]
pub fn Picker(editor: Editor) -> impl IntoView {
    let game = editor.pool.read_untracked().game().clone();
    let picker = PickerState {
        editor,
        query: remembered("query", String::new()),
        sort: remembered("sort", String::new()),
        limit: remembered("limit", PAGE),
        cursor: RwSignal::default(),
        rows: StoredValue::default(),
        filters_open: RwSignal::default(),
    };
    let sections = game
        .sections
        .iter()
        .map(String::as_str)
        .chain([Deck::MAYBE])
        .map(|section| (section.to_owned(), capitalized(section)))
        .collect();
    let game = StoredValue::new(game.id);
    let follows = remembered("follows", true);
    let input = NodeRef::<Input>::new();
    // The deck's side, and the query for the cards that fit it. After a click in the list they are frozen until the
    // pointer leaves or the search changes, so that the next click lands on the same card.
    let is_held = RwSignal::new(false);
    let fit = Memo::new(move |last: Option<&(Option<String>, String)>| match last {
        Some(last) if is_held.get() => last.clone(),
        _ => is_held.with(|_| (editor.side.get(), editor.pool_query())),
    });
    let leave = move |event: ev::PointerEvent| {
        // A touch screen fires this event after every tap, so only a mouse counts.
        if event.pointer_type() == "mouse" {
            is_held.set(false);
        }
    };
    let search = Memo::new(move |_| {
        let mut search = Search::new(picker.query.get(), Some(game.get_value()), picker.limit.get());
        search.within = if follows.get() { fit.get().1 } else { String::new() };
        search.sort = picker.sort.get();
        search.for_page = true;
        search
    });
    let found = Resource::new(move || search.get(), run_search);
    let start_over = move |_: &_, _: Option<&_>, _: Option<()>| {
        picker.cursor.set(None);
        is_held.set(false);
    };
    Effect::watch(
        move || (picker.query.get(), picker.sort.get(), follows.get()),
        start_over,
        false,
    );
    on_window(ev::keydown, move |event| {
        focus_on_key(&event, "/", || input.get().map(|input| input.focus()))
    });
    let shown = move |(query, answer)| match answer {
        Ok(found) => results(picker, query, found),
        Err(failure) => view! { <QueryFault query failure /> }.into_any(),
    };
    view! {
        <section class="picker panel needs-code" aria-label="Cards to add">
            <div class="toolbar" role="search">
                <label class="field grow">
                    <span>"Find cards (/)"</span>
                    <input
                        node_ref=input
                        type="search"
                        name="q"
                        autocomplete="off"
                        autocapitalize="off"
                        spellcheck="false"
                        placeholder="name, text, or field:value"
                        aria-describedby="keys"
                        bind:value=picker.query
                        on:keydown=move |event| picker.press(&event, search.get())
                    />
                </label>
                <Choice label="Add to" name="section" options=sections value=editor.section />
            </div>
            <div class="row spread">
                <p class="hint keys" id="keys">
                    "↑ ↓ choose · Enter adds · Shift+Enter removes · Alt+Enter for maybe"
                </p>
                <label class="check">
                    <input type="checkbox" name="follows" checked bind:checked=follows />
                    {move || {
                        fit.get()
                            .0
                            .map_or(
                                "Only what fits this deck".to_owned(),
                                |side| format!("Only what fits a {side} deck"),
                            )
                    }}
                </label>
            </div>
            <div on:pointerdown=move |_| is_held.set(true) on:pointerleave=leave>
                <Loaded resource=found marked=true children=shown />
            </div>
        </section>
    }
    .into_any()
}

fn results(picker: PickerState, query: String, found: Found) -> AnyView {
    let Found {
        total,
        cards,
        suggestions,
        marks,
        filters,
        ..
    } = found;
    let more = cards.len() < total;
    let total = match (total, suggestions.is_empty()) {
        (0, false) => "No card matches, but these are close.".to_owned(),
        (0, true) => "No card matches. Try fewer terms.".to_owned(),
        (total, _) => counted(total as u64, "card"),
    };
    let cards = [cards, suggestions].concat();
    let faces: Vec<Face> = cards
        .iter()
        .map(|card| Face::of(picker.editor.pool.read_untracked().game(), card))
        .collect();
    let options = orders(&number_columns(&faces), &picker.sort.read_untracked());
    picker.rows.set_value((query, cards.clone()));
    let option = move |FilterOption {
                           label,
                           count,
                           chosen,
                           query,
                           ..
                       }| {
        view! {
            <button class="chip" aria-pressed=chosen.to_string() on:click=move |_| picker.query.set(query.clone())>
                {label}
                " "
                <small>{count}</small>
            </button>
        }
    };
    let filter = move |Filter { label, options }| {
        view! {
            <p class="row">
                <span class="hint">{label}</span>
                {options.into_iter().map(option).collect_view()}
            </p>
        }
    };
    let open = picker.filters_open;
    let rows = cards
        .into_iter()
        .zip(faces)
        .enumerate()
        .map(|(index, (card, face))| row(picker, index, card, face, &marks))
        .collect_view();
    view! {
        <div class="row">
            <p class="total grow" role="status">
                {total}
            </p>
            <button aria-expanded=move || open.get().to_string() on:click=move |_| open.update(|open| *open = !*open)>
                "Filters"
            </button>
            <div class="inline">
                <Choice label="Sort" name="sort" options value=picker.sort />
            </div>
        </div>
        <div class="chips" hidden=move || !open.get()>
            {filters.into_iter().map(filter).collect_view()}
        </div>
        <div class="scroller">
            <ul class="card-rows">{rows}</ul>
            <p class="empty" hidden=!more>
                <button on:click=move |_| *picker.limit.write() += 2 * PAGE>"Show more"</button>
            </p>
        </div>
    }
    .into_any()
}

fn row(picker: PickerState, index: usize, card: Card, face: Face, marks: &[String]) -> AnyView {
    let editor = picker.editor;
    let id = card.id.clone();
    let card = StoredValue::new(card);
    let copies = Signal::derive(move || {
        let deck = editor.deck.read();
        let section = editor.section.read();
        let here = deck
            .entries
            .iter()
            .filter(|entry| entry.card.as_ref() == Some(&id) && entry.is_aside() == Deck::is_aside(&section));
        here.map(|entry| entry.count).sum()
    });
    let numbers = face.flags.iter().chain(&face.stats).chain(&face.squares).map(|figure| {
        view! {
            <span title=figure.label.clone()>
                <small>{figure.short_label()}</small>
                {figure.value.clone()}
            </span>
        }
    });
    view! {
        <li
            data-tone=face.tone.clone()
            class:cursor=move || picker.cursor.read().as_ref().map_or(index == 0, |id| *id == card.read_value().id)
        >
            <div class="grow">
                <p class="row">
                    <Emblem tone=face.tone.clone() />
                    <a href=face.address.clone()>{highlighted(&face.name, marks)}</a>
                    <span class="hint">
                        {face.kind.clone()}{face.keywords.clone().map(|keywords| format!(" · {keywords}"))}
                    </span>
                    <Source face=face.clone() />
                </p>
                <p class="rules">
                    <span class="figures">{numbers.collect_view()}</span>
                    {highlighted(&face.text.join(" · "), marks)}
                </p>
                <p class="rules">
                    {face.die.clone().map(|die| view! { <Die die timing=face.timing /> })}
                    {face.command.as_ref().map(|command| highlighted(command, marks))}
                </p>
            </div>
            <Stepper
                name=face.name.clone()
                copies
                add=move || editor.add(&card.read_value(), 1, editor.section.get())
                remove=move || editor.remove(&card.read_value())
            />
        </li>
    }
    .into_any()
}
