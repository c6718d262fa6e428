//! The deck's side of the builder: its legality, checked here in the browser, and its cards.

use super::{Editor, collection::Collection};
use crate::parts::*;
use leptos::prelude::*;
use muster_card_data::{DeckEntry, Violation, check, text::counted};
use muster_model::{
    collection::Use,
    decks::{Group, Line, grouped},
    face::Face,
};

#[component]
pub fn DeckList(editor: Editor, elsewhere: Vec<Use>) -> impl IntoView {
    let legality = Memo::new(move |_| check(&editor.pool.read(), &editor.deck.read()));
    let groups = Memo::new(move |_| grouped(&editor.pool.read(), &editor.deck.read()));
    let legal = move || legality.read().legal;
    let violation = |violation: Violation| view! { <li data-rule=violation.rule>{violation.message}</li> };
    let titles = move || groups.read().iter().map(|group| group.title.clone()).collect::<Vec<_>>();
    view! {
        <section class="deck panel" aria-label="The deck">
            <div id="legality" role="status">
                <p class="row spread">
                    <strong class="size">{move || counted(legality.read().size, "card")}</strong>
                    <span class="verdict" class:good=legal class:bad=move || !legal()>{move || if legal() { "Legal" } else { "Not legal" }}</span>
                </p>
                <ul class="violations">{move || legality.get().violations.into_iter().map(violation).collect_view()}</ul>
            </div>
            <Notes notes=editor.pool.read_untracked().game().caveat().into_iter().collect() />
            <Collection editor elsewhere />
            {move || groups.read().is_empty().then(|| view! { <p class="empty">"The deck is empty. Find a card and press +."</p> })}
            <div class="groups">
                <For each=titles key=String::clone let:title>
                    <Section editor group=Memo::new(move |_| groups.read().iter().find(|group| group.title == title).cloned()) />
                </For>
            </div>
        </section>
    }
    .into_any()
}

/// Lines are keyed, so that a button keeps the keyboard's focus while its count changes.
#[component]
fn Section(editor: Editor, group: Memo<Option<Group>>) -> impl IntoView {
    let lines = move || group.get().map(|group| group.lines).unwrap_or_default();
    view! {
        <div>
            <h2>{move || group.get().map(|group| format!("{} ({})", group.title, group.copies))}</h2>
            <ul class="lines"><For each=lines key=Line::key children=move |line| row(editor, group, line) /></ul>
        </div>
    }
    .into_any()
}

fn row(editor: Editor, group: Memo<Option<Group>>, line: Line) -> AnyView {
    let key = line.key();
    let copies = Signal::derive(move || {
        group
            .read()
            .iter()
            .flat_map(|group| &group.lines)
            .find(|line| line.key() == key)
            .map_or(0, |line| line.entry.count)
    });
    let mut one = line.entry;
    one.count = 1;
    let one: StoredValue<DeckEntry> = StoredValue::new(one);
    let count = if editor.editable {
        let add = move || editor.edit(|deck| deck.add(one.get_value()));
        view! { <Stepper name=line.name.clone() copies add remove=move || editor.edit(|deck| deck.remove_one(&one.read_value())) /> }.into_any()
    } else {
        view! { <span class="copies">{copies}</span> }.into_any()
    };
    let Some(card) = line.card else {
        let near = editor.editable.then(|| suggestions(editor, one));
        return view! { <li class="row">{count}<span class="grow">{line.name}</span>{near}</li> }.into_any();
    };
    let face = Face::of(editor.pool.read_untracked().game(), &card);
    view! {
        <li>
            {count}
            <a class="grow" href=face.address.clone()>{line.name}</a>
            <Source face=face.clone() />
            {face.die.clone().map(|die| view! { <Die die timing=face.timing /> })}
            <div class="peek" aria-hidden="true"><CardFace face=face.clone() /></div>
        </li>
    }
    .into_any()
}

/// A button for each card that an unknown name might mean. None is ever taken without a press.
fn suggestions(editor: Editor, unknown: StoredValue<DeckEntry>) -> AnyView {
    let pool = editor.pool.read_untracked();
    let button = |name: &str| {
        let meant = name.to_owned();
        let take = move |_| {
            editor.edit(|deck| {
                deck.entries
                    .iter_mut()
                    .filter(|entry| entry.is_same_card(&unknown.read_value()))
                    .for_each(|entry| entry.name.clone_from(&meant));
                editor.pool.read_untracked().resolve(deck);
            });
        };
        view! { <button class="chip needs-code" on:click=take>{format!("Use {name}")}</button> }
    };
    pool.near(&unknown.read_value().name).into_iter().map(button).collect_view().into_any()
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
            <button aria-label=format!("Remove {name}") disabled=move || copies.get() == 0 on:click=move |_| remove()>"−"</button>
            <span class="copies">{copies}</span>
            <button aria-label=format!("Add {name}") on:click=move |_| add()>"+"</button>
        </span>
    }
}
