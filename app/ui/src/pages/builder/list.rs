//! The builder's list of the deck's cards, in groups.

use super::{Editor, unread::unread_cards};
use crate::parts::*;
use leptos::{ev::MouseEvent, prelude::*, wasm_bindgen::JsCast};
use muster_card_data::{CardId, Deck, DeckEntry, text::capitalized};
use muster_model::{
    collection::{Shortfall, shortfalls},
    face::Face,
    grouping::{Group, Line, grouped, groupings},
};
use web_sys::{Element, HtmlElement};

/// What the rows warn of.
#[derive(Clone, Copy)]
struct Warnings {
    unread: Memo<Vec<CardId>>,
    lacking: Memo<Vec<Shortfall>>,
}

#[component]
pub fn DeckList(editor: Editor) -> impl IntoView {
    let lacking = Memo::new(move |_| shortfalls(&editor.pool.read(), &editor.deck.read(), &[]));
    let warnings = Warnings {
        unread: unread_cards(editor),
        lacking,
    };
    let way = remembered("grouping", "type".to_owned());
    let groups = Memo::new(move |_| grouped(&editor.pool.read(), &editor.deck.read(), &way.read()));
    let titles = move || {
        groups
            .read()
            .iter()
            .map(|group| group.title.clone())
            .collect::<Vec<_>>()
    };
    view! {
        <div class="inline needs-code">
            <Choice label="Group by" name="grouping" options=groupings(editor.pool.read_untracked().game()) value=way />
        </div>
        {move || {
            groups
                .read()
                .is_empty()
                .then(|| view! { <p class="empty">"The deck is empty. Find a card and press +, or paste a list."</p> })
        }}
        <div class="groups" tabindex="-1">
            <For each=titles key=String::clone let:title>
                <Section
                    editor
                    warnings
                    group=Memo::new(move |_| groups.read().iter().find(|group| group.title == title).cloned())
                />
            </For>
        </div>
    }
    .into_any()
}

/// Lines are keyed, so that a button keeps the keyboard's focus while its count changes.
#[component]
fn Section(editor: Editor, warnings: Warnings, group: Memo<Option<Group>>) -> impl IntoView {
    let lines = move || group.get().map(|group| group.lines).unwrap_or_default();
    view! {
        <div>
            <h2>{move || group.get().map(|group| format!("{} ({})", group.title, group.copies))}</h2>
            <ul class="lines">
                <For each=lines key=Line::key children=move |line| row(editor, warnings, group, line) />
            </ul>
        </div>
    }
    .into_any()
}

fn row(editor: Editor, warnings: Warnings, group: Memo<Option<Group>>, line: Line) -> AnyView {
    let key = line.key();
    let now = Memo::new(move |_| {
        group
            .read()
            .iter()
            .flat_map(|group| &group.lines)
            .find(|line| line.key() == key)
            .map(|line| line.entry.clone())
    });
    let copies = Signal::derive(move || now.read().as_ref().map_or(0, |entry| entry.count));
    let tags = Signal::derive(move || now.get().map(|entry| entry.tags).unwrap_or_default());
    let mut one = line.entry;
    one.count = 1;
    one.tags = Vec::new();
    let one: StoredValue<DeckEntry> = StoredValue::new(one);
    let count = if editor.editable {
        let add = move || editor.edit(|deck| deck.add(one.get_value()));
        view! {
            <Stepper
                name=line.name.clone()
                copies
                add
                remove=move || editor.edit(|deck| deck.remove_one(&one.read_value()))
            />
        }
        .into_any()
    } else {
        view! { <span class="copies">{copies}</span> }.into_any()
    };
    let Some(card) = line.card else {
        let near = editor.editable.then(|| suggestions(editor, one));
        return view! { <li class="row">{count}<span class="grow">{line.name}</span>{near}</li> }.into_any();
    };
    let face = Face::of(editor.pool.read_untracked().game(), &card);
    let open = RwSignal::new(false);
    let numbers = face
        .flags
        .iter()
        .chain(&face.stats)
        .map(|figure| format!("{} {}", figure.short_label(), figure.value));
    let numbers = numbers.collect::<Vec<_>>().join(" · ");
    let shortfall = move || {
        let lacking = warnings.lacking.read();
        lacking
            .iter()
            .find(|lack| lack.name == card.name)
            .map(Shortfall::summary)
    };
    let unread = move || warnings.unread.read().contains(&card.id).then_some("unread text");
    view! {
        <li>
            {count} <span class="line-name">
                <span>
                    <a href=face.address.clone()>{line.name.clone()}</a>
                    <span class="tags">
                        {move || tags.get().into_iter().map(|tag| view! { <span>{tag}</span> }).collect_view()}
                    </span>
                </span>
                <code hidden=face.squares.is_empty() title="Attack and defence">
                    {face.squares.iter().map(|figure| figure.value.as_str()).collect::<Vec<_>>().join(" ")}
                </code>
                <Source face=face.clone() />
                <span class="line-facts">{numbers}<em>{shortfall}</em><strong>{unread}</strong></span>
            </span> {face.die.clone().map(|die| view! { <Die die timing=face.timing /> })}
            <button
                class="more needs-code"
                hidden=!editor.editable
                aria-label=format!("Tag or move {}", line.name)
                aria-expanded=move || open.get().to_string()
                on:click=move |_| open.update(|open| *open = !*open)
            >
                "⋯"
            </button> {move || open.get().then(|| line_options(editor, one, tags))}
            <div class="peek" aria-hidden="true">
                <CardFace face=face.clone() />
            </div>
        </li>
    }
    .into_any()
}

fn line_options(editor: Editor, one: StoredValue<DeckEntry>, tags: Signal<Vec<String>>) -> AnyView {
    let change = move |change: &dyn Fn(&mut DeckEntry)| {
        editor.edit(|deck| {
            for mut entry in std::mem::take(&mut deck.entries) {
                if entry.is_same_line(&one.read_value()) {
                    change(&mut entry);
                }
                deck.add(entry);
            }
        });
    };
    let sections = [
        editor.pool.read_untracked().game().sections.clone(),
        vec![Deck::MAYBE.to_owned()],
    ]
    .concat();
    let mover = move |section: String| {
        let label = format!("Move to {}", capitalized(&section));
        let press = move |event: MouseEvent| {
            // The button is about to go, and the keyboard's focus must not go with it.
            let groups = event_target::<Element>(&event).closest(".groups").ok().flatten();
            drop(
                groups
                    .and_then(|groups| groups.dyn_into::<HtmlElement>().ok())
                    .map(|groups| groups.focus()),
            );
            change(&|entry| entry.section.clone_from(&section));
        };
        view! {
            <button class="chip" on:click=press>
                {label}
            </button>
        }
    };
    view! {
        <div class="row line-options">
            <input
                class="grow prose"
                aria-label="Tags, with commas between"
                placeholder="Tags, with commas between"
                maxlength="500"
                value=tags.get_untracked().join(", ")
                on:change=move |event| change(&|entry| entry.tags = Deck::tags_in(&event_target_value(&event)))
            />
            {sections.into_iter().filter(|section| *section != one.read_value().section).map(mover).collect_view()}
        </div>
    }
    .into_any()
}

/// Shows a button for each card that an unknown name might mean. A suggestion is never applied without a click.
fn suggestions(editor: Editor, unknown: StoredValue<DeckEntry>) -> AnyView {
    let pool = editor.pool.read_untracked();
    let button = |name: &str| {
        let meant = name.to_owned();
        let take = move |_| {
            editor.edit(|deck| {
                for entry in &mut deck.entries {
                    if entry.is_same_card(&unknown.read_value()) {
                        entry.name.clone_from(&meant);
                    }
                }
                editor.pool.read_untracked().resolve(deck);
            });
        };
        view! {
            <button class="chip needs-code" on:click=take>
                {format!("Use {name}")}
            </button>
        }
    };
    pool.near(&unknown.read_value().name)
        .into_iter()
        .map(button)
        .collect_view()
        .into_any()
}

#[component]
pub fn Stepper(
    name: String,
    copies: Signal<u32>,
    add: impl Fn() + 'static,
    remove: impl Fn() + 'static,
) -> impl IntoView {
    view! {
        <span class="stepper needs-code" class:none=move || copies.get() == 0>
            <button
                data-repeats
                aria-label=format!("Remove {name}")
                disabled=move || copies.get() == 0
                on:click=move |_| remove()
            >
                "−"
            </button>
            <span class="copies">{copies}</span>
            <button data-repeats aria-label=format!("Add {name}") on:click=move |_| add()>
                "+"
            </button>
        </span>
    }
}
