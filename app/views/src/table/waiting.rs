//! A table at which a deck is still missing.

use super::{Table, actions::Form, links};
use crate::controls::{Button, row};
use leptos::prelude::*;
use muster_service::tables::{TableMove, WaitingScene};

pub(super) fn draw(table: &Table, scene: &WaitingScene) -> AnyView {
    let sample = |name: &String| Button::changing(name, table.action(&TableMove::BringDeck(name.clone())));
    let samples = (!scene.sample_decks.is_empty()).then(|| {
        view! {
            <h2>"Or take a practice deck"</h2>
            {row(scene.sample_decks.iter().map(sample))}
        }
    });
    let contents = if scene.needs_own_deck {
        view! {
            <form class="panel stack" data-do=Form::BringDeck.action().to_string()>
                <h2>"Bring your deck"</h2>
                <p>"In your own Muster, open the deck, press Share, and then Link and code. Paste the link here."</p>
                <label class="field">
                    <span>"Your deck's link or code"</span>
                    <textarea class="code" name="text" rows="3" required></textarea>
                </label>
                <p>
                    <button class="primary">"Play this deck"</button>
                </p>
                {samples}
            </form>
        }
        .into_any()
    } else {
        view! {
            <p role="status">"The game begins here as soon as your friend has opened their link and brought a deck."</p>
            {(!table.view.links.is_empty())
                .then(|| {
                    view! {
                        <section class="panel stack">
                            <h2>"Links to the seats"</h2>
                            {links::draw(table)}
                        </section>
                    }
                })}
        }
        .into_any()
    };
    view! {
        <div class="stack waiting">
            <h1>{format!("A game of {}", scene.game_name)}</h1>
            {contents}
        </div>
    }
    .into_any()
}
