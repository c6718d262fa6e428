//! The player's collection of one game. Its address holds the filters.

use crate::{
    Visit,
    controls::{menu, stepper, text_box},
    fields::{Fields, field},
    page,
};
use leptos::prelude::*;
use muster_card_data::{CardId, GameId, PrintingId, text::counted};
use muster_model::Failure;
use muster_service::collection::{Collection, CollectionQuery, Holding, Lack, ROWS_A_PAGE, SetCount, Shown};
use muster_ui::internal::Drawn;

const PATH: &str = "/collection";
/// More of the cards that decks lack are folded away.
const MAX_LACKING: usize = 12;
const SHOWN: [(Shown, &str, &str); 5] = [
    (Shown::All, "", "All cards"),
    (Shown::Owned, "owned", "Cards that I own"),
    (Shown::Missing, "missing", "Cards that I do not own"),
    (Shown::Incomplete, "incomplete", "Cards with unknown values"),
    (Shown::Unread, "unread", "My cards with unread text"),
];

pub fn draw(visit: &Visit) -> Result<Drawn, Failure> {
    let is_count = visit.action.has("card");
    let refusal = if is_count { set_count(visit).err() } else { None };
    let mut filters = if is_count || visit.action.is_empty() {
        &visit.query
    } else {
        &visit.action
    }
    .clone();
    if is_count {
        // The game that is shown by default could change with the count.
        filters = filters.with("game", visit.action.text("game"));
    } else if visit.state.has("game") && filters.text("game") != visit.state.text("game") {
        filters.0.remove("set");
    }
    filters.0.retain(|_, value| !value.is_empty());
    let collection = visit.muster.collection(&CollectionQuery {
        game: filters.get::<String>("game").map(GameId::new),
        set: filters.get("set"),
        shown: SHOWN
            .iter()
            .find(|(_, key, _)| *key == filters.text("show"))
            .map_or(Shown::All, |(shown, ..)| *shown),
        name: filters.text("name").to_owned(),
        page: filters.get::<usize>("page").unwrap_or(1).saturating_sub(1),
    })?;
    let copies: u64 = collection.sets.iter().map(|set| set.copies).sum();
    let contents = view! {
        <header class="page-head">
            <h1 class="grow">"My collection"</h1>
            <p id="copies">{format!("You own {} of this game.", counted(copies, "card"))}</p>
        </header>
        {filter_form(&collection, &filters)}
        <div class="collection">
            {holdings(&collection, &filters)}
            <div class="stack">{sets(&collection)}{attention(&collection)}{lacking(&collection.lacking)}</div>
        </div>
    };
    Ok(Drawn {
        address: Some(filters.at(PATH)),
        state: field("game", &collection.game).to_string(),
        refusal,
        ..page("My collection", contents.into_any())
    })
}

fn set_count(Visit { muster, action, .. }: &Visit) -> Result<(), Failure> {
    let owned = if action.has("owned") {
        action.number("owned")?
    } else {
        0
    };
    let printing = PrintingId::new(action.text("printing"));
    muster.set_owned(
        &GameId::new(action.text("game")),
        &CardId::new(action.text("card")),
        &printing,
        owned,
    )
}

fn filter_form(collection: &Collection, filters: &Fields) -> AnyView {
    let sets = collection.sets.iter().map(|set| (set.name.as_str(), set.name.as_str()));
    let shown = SHOWN
        .into_iter()
        .filter(|(shown, ..)| *shown != Shown::Unread || collection.unread_cards.is_some());
    view! {
        <form class="toolbar" data-live data-look="">
            {menu("game", "Game", collection.games.clone(), collection.game.as_str())}
            {menu("set", "Set", [("", "All sets")].into_iter().chain(sets), filters.text("set"))}
            {menu("show", "Show", shown.map(|(_, key, label)| (key, label)), filters.text("show"))}
            <div class="grow">{text_box("name", "Name", filters.text("name"))}</div>
        </form>
    }
    .into_any()
}

fn holdings(collection: &Collection, filters: &Fields) -> AnyView {
    let row = |holding: &Holding| {
        let action = field("game", &collection.game)
            .with("card", &holding.card)
            .with("printing", &holding.printing)
            .to_string();
        let label = format!("{} {}", holding.name, holding.label);
        view! {
            <li data-version=action.clone() class:unowned=holding.owned == 0>
                <form novalidate data-live data-do=action.clone()>
                    {stepper("owned", label.trim(), &holding.owned.to_string())}
                </form>
                <a href=holding.address.clone()>{holding.name.clone()}</a>
                <span class="tags grow">
                    {holding.is_incomplete.then(|| view! { <span>"unknown values"</span> })}
                    {holding.has_unread_text.then(|| view! { <span>"unread text"</span> })}
                </span>
                <span class="hint">{holding.label.clone()}</span>
            </li>
        }
    };
    let number = collection.page + 1;
    let pages = collection.row_count.div_ceil(ROWS_A_PAGE);
    let link = |label: &'static str, to: usize| {
        let address = filters.clone().with("page", to).at(PATH);
        (1..=pages).contains(&to).then(|| {
            view! {
                <a class="button" href=address>
                    {label}
                </a>
            }
        })
    };
    view! {
        <section class="panel">
            <h2>{counted(collection.row_count as u64, "card")}</h2>
            {collection
                .rows
                .is_empty()
                .then(|| {
                    view! {
                        <p class="empty">"No card matches. " <a href="/import">"Import cards"</a> " to add more."</p>
                    }
                })}
            <ul class="holdings">{collection.rows.iter().map(row).collect_view()}</ul>
            <nav class="row" aria-label="Pages" hidden=pages <= 1>
                {link("Previous", number - 1)}
                <span class="hint">{format!("Page {number} of {pages}")}</span>
                {link("Next", number + 1)}
            </nav>
        </section>
    }
    .into_any()
}

fn share(set: &SetCount) -> String {
    match 100 * set.owned / set.known {
        0 if set.owned > 0 => "under 1%".to_owned(),
        percent => format!("{percent}%"),
    }
}

fn sets(collection: &Collection) -> AnyView {
    let line = |set: &SetCount| {
        view! {
            <li>
                <a href=field("game", &collection.game).with("set", &set.name).at(PATH)>{set.name.clone()}</a>
                <span class="hint">{format!("{} of {}, {}", set.owned, set.known, share(set))}</span>
                <progress max=set.known value=set.owned aria-hidden="true"></progress>
            </li>
        }
    };
    view! {
        <section class="panel">
            <h2>"Sets"</h2>
            <p class="hint">"How many you own of the cards that Muster knows in each set."</p>
            <ul id="sets" tabindex="0">
                {collection.sets.iter().map(line).collect_view()}
            </ul>
        </section>
    }
    .into_any()
}

fn attention(collection: &Collection) -> AnyView {
    let link = |count: usize, key: &str, words: &str| {
        let address = field("game", &collection.game).with("show", key).at(PATH);
        (count > 0).then(|| {
            view! {
                <p>
                    <a href=address>{format!("{} {words}", counted(count as u64, "card"))}</a>
                </p>
            }
        })
    };
    let unread = collection.unread_cards.unwrap_or(0);
    view! {
        <section class="panel" id="attention" hidden=unread + collection.incomplete_cards == 0>
            <h2>"To finish"</h2>
            {link(collection.incomplete_cards, "incomplete", "with unknown values")}
            {link(unread, "unread", "of yours with unread text")}
            <p class="hint" hidden=unread == 0>
                "You can play unread text by hand, or "
                <a href="/card-text">"reword it"</a>
                " so that Muster reads it."
            </p>
        </section>
    }
    .into_any()
}

fn lacking(cards: &[Lack]) -> AnyView {
    let line = |card: &Lack| {
        let decks = card.decks.iter().map(|(key, name)| {
            view! {
                <a class="chip" href=format!("/decks/{key}")>
                    {name.clone()}
                </a>
            }
        });
        view! {
            <li class="row">
                <a href=card.address.clone()>{format!("{} {}", card.missing, card.name)}</a>
                {decks.collect_view()}
            </li>
        }
    };
    let (first, rest) = cards.split_at(cards.len().min(MAX_LACKING));
    view! {
        <section class="panel" id="lacking">
            <h2>"What my decks lack"</h2>
            <p class="hint">
                {if cards.is_empty() {
                    "Nothing: no saved deck needs a card that you lack."
                } else {
                    "With these, you could build each saved deck in turn."
                }}
            </p>
            <ul class="log">{first.iter().map(line).collect_view()}</ul>
            <details hidden=rest.is_empty()>
                <summary>{format!("{} more", rest.len())}</summary>
                <ul class="log">{rest.iter().map(line).collect_view()}</ul>
            </details>
        </section>
    }
    .into_any()
}
