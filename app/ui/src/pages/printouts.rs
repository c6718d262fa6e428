//! Pages to print: proxies, and the list of cards to pull from a collection.

use super::{DeckHead, named_deck};
use crate::parts::*;
use leptos::prelude::*;
use muster_card_data::{
    Pool,
    text::{counted, listed},
};
use muster_model::{decks::OpenDeck, face::Face, printouts::*};

const PROXIES_PER_PAGE: usize = 9;

#[component]
fn PrintButton() -> impl IntoView {
    view! {
        <button class="primary needs-code" on:click=|_| drop(window().print())>
            "Print"
        </button>
    }
}

#[component]
pub fn ProxiesPage() -> impl IntoView {
    let open = named_deck();
    view! { <Loaded resource=open children=|open| view! { <Proxies open /> }.into_any() /> }
}

#[component]
fn Proxies(open: OpenDeck) -> impl IntoView {
    let OpenDeck {
        key, deck, game, cards, ..
    } = open;
    let name = deck.name.clone();
    let pool = Pool::new(game, cards);
    let whole = with_sideboard(&pool, &deck);
    let has_sideboard = whole != deck;
    let only_missing = remembered("only missing", false);
    let is_whole = remembered("sideboard", true);
    let unknown: Vec<&str> = whole
        .counted()
        .filter(|entry| pool.card_of(entry).is_none())
        .map(|entry| entry.name.as_str())
        .collect();
    let unknown = (!unknown.is_empty()).then(|| format!("there is nothing to print for {}", listed(&unknown, "and")));
    let notes = unknown
        .into_iter()
        .chain(
            (whole.size() as usize > MAX_PROXIES).then(|| format!("only the first {MAX_PROXIES} cards are laid out")),
        )
        .collect();
    let faces = Memo::new(move |_| proxies(&pool, if is_whole.get() { &whole } else { &deck }, only_missing.get()));
    let proxy = |face: &Face| {
        view! {
            <div class="proxy" style=format!("--scale:{:.2}", proxy_scale(face))>
                <CardFace face=face.clone() />
            </div>
        }
    };
    let total = move || {
        let count = faces.read().len();
        format!(
            "{} on {}. Print at 100%, on A4 or Letter: each is 63 × 88 mm.",
            counted(count as u64, "card"),
            counted(count.div_ceil(PROXIES_PER_PAGE) as u64, "page")
        )
    };
    view! {
        <div class="screen-only stack">
            <DeckHead page="Proxies" name key>
                <PrintButton />
            </DeckHead>
            <div class="row spread">
                <p class="total" role="status">
                    {total}
                </p>
                <label class="check needs-code" hidden=!has_sideboard>
                    <input type="checkbox" checked bind:checked=is_whole />
                    "With the sideboard and tokens"
                </label>
                <label class="check needs-code">
                    <input type="checkbox" bind:checked=only_missing />
                    "Only the copies that I do not own"
                </label>
            </div>
            <Notes notes />
        </div>
        <div class="sheets" tabindex="0">
            {move || {
                faces
                    .read()
                    .chunks(PROXIES_PER_PAGE)
                    .map(|page| view! { <div class="sheet">{page.iter().map(proxy).collect_view()}</div> })
                    .collect_view()
            }}
        </div>
    }
    .into_any()
}

#[component]
pub fn PullPage() -> impl IntoView {
    let open = named_deck();
    view! { <Loaded resource=open children=pulls /> }
}

fn pulls(
    OpenDeck {
        key, deck, game, cards, ..
    }: OpenDeck,
) -> AnyView {
    let row = |(
        Pull {
            count,
            name,
            place,
            section,
            owned,
        },
        short,
    ): (Pull, u32)| {
        let is_pulled = remembered(&format!("{count} {name} {place} {section}"), false);
        view! {
            <tr>
                <td>
                    <label class="check">
                        <input type="checkbox" bind:checked=is_pulled />
                        <span class="copies">{count}</span>
                        {name}
                    </label>
                    " "
                    <span class="hint">{section}</span>
                </td>
                <td>{place}</td>
                <td>
                    {owned}
                    {(short > 0)
                        .then(|| {
                            view! {
                                " "
                                <span class="verdict bad">{format!("{short} short")}</span>
                            }
                        })}
                </td>
            </tr>
        }
    };
    let pulls = pull_list(&Pool::new(game, cards), &deck);
    let short = copies_short(&pulls);
    let rows = pulls.into_iter().zip(short).map(row).collect_view();
    view! {
        <DeckHead page="Pull list" name=deck.name key>
            <PrintButton />
        </DeckHead>
        <table class="pulls">
            <thead>
                <tr>
                    <th scope="col">"Card"</th>
                    <th scope="col">"Set and number"</th>
                    <th scope="col">"Owned"</th>
                </tr>
            </thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}
