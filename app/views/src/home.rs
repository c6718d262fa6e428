//! The first page. It says what Muster is, offers the ways in, and later lists the player's recent work.

use crate::{Visit, controls::Button, fields::field, page, redirect};
use leptos::prelude::*;
use muster_model::{Failure, testing::Listed};
use muster_service::home::Recent;
use muster_ui::internal::Drawn;

pub fn draw(visit: &Visit) -> Result<Drawn, Failure> {
    if visit.action.has("lesson") {
        return Ok(redirect(format!("/play/{}", visit.muster.start_lesson()?)));
    }
    let recent = visit.muster.recent()?;
    let is_new = recent.is_empty();
    let contents = view! {
        <header class="hero" class:returning=!is_new>
            <h1>{if is_new { "Your cards, played by the rules" } else { "Welcome back" }}</h1>
            <p hidden=!is_new>
                "Muster is a deckbuilder for the Horus Heresy card game. It keeps your collection, checks your decks, "
                "tests them over thousands of battles, and plays them against you. Import any other card game, and that "
                "gets a deckbuilder and a table too."
            </p>
            <form class="toolbar" role="search" action="/">
                <input
                    class="grow"
                    type="search"
                    name="q"
                    aria-label="Search the cards"
                    placeholder="Search the cards"
                />
                <button>"Search"</button>
            </form>
        </header>
        {(!is_new).then(|| recent_work(recent))}
        {ways_in()}
        <p>
            "You can also play Iron Sky, Spheres of Influence and a diplomacy wargame "
            <a href="/play/map">"on a map"</a> ", against the computer or with friends."
        </p>
        <p class="hint">
            "No list of the Horus Heresy cards is public, so Muster comes with practice cards that we invented. "
            "Everything stays on this computer. " <a href="/manual">"The manual"</a> " has the rest."
        </p>
    };
    Ok(page("Home", contents.into_any()))
}

fn ways_in() -> AnyView {
    view! {
        <div class="tiles ways">
            <section class="panel">
                <h2>"Play a guided first battle"</h2>
                <p>
                    "A guide takes you through one battle, move by move. It takes ten minutes, and you need no cards."
                </p>
                {Button::changing("Start the battle", field("lesson", "yes")).primary().view()}
            </section>
            <section class="panel">
                <h2>"Add my cards"</h2>
                <p>
                    "Photograph your cards, type them in, or bring a spreadsheet or another program's list. Muster reads their text."
                </p>
                <div class="row">
                    <a class="button" href="/photograph">
                        "Photograph them"
                    </a>
                    <a class="button" href="/import">
                        "Import cards"
                    </a>
                    <a class="button" href="/enter">
                        "Type them in"
                    </a>
                </div>
            </section>
            <section class="panel">
                <h2>"Build a deck"</h2>
                <p>"Start from nothing or from a sample, and see how it fares. Muster can also build one for you."</p>
                <div class="row">
                    <a class="button" href="/decks">
                        "Go to the decks"
                    </a>
                    <a class="button" href="/build">
                        "Build one for me"
                    </a>
                </div>
            </section>
        </div>
    }
    .into_any()
}

fn recent_work(recent: Recent) -> AnyView {
    let list = |title: &'static str, folder: &str, none: &'static str, items: Vec<Listed>| {
        let line = |Listed { id, made_at, summary }| {
            view! {
                <li>
                    <a href=format!("{folder}/{id}")>{summary}</a>
                    <p class="hint">{made_at}</p>
                </li>
            }
        };
        view! {
            <section class="panel">
                <h2>{title}</h2>
                {items.is_empty().then(|| view! { <p class="hint">{none}</p> })}
                <ul class="log">{items.into_iter().map(line).collect_view()}</ul>
            </section>
        }
    };
    view! {
        <div class="tiles" id="recent">
            {list("Recent decks", "/decks", "You have no deck of your own yet.", recent.decks)}
            {list("Recent games", "/play", "You have not played yet.", recent.games)}
            {list("Recent results", "/results", "Open a deck and press Test this deck.", recent.results)}
        </div>
    }
    .into_any()
}
