//! The deck's win rate against the sample decks, worked out again moments after each edit.

use super::Editor;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{prelude::*, task::spawn_local};
use muster_card_data::GameId;

#[component]
pub fn Estimate(editor: Editor) -> impl IntoView {
    // A smaller deck would play the same few cards over and over.
    let least = if editor.deck.read_untracked().game == GameId::iron_sky() { 15 } else { 30 };
    let played = Memo::new(move |_| {
        editor.deck.read().counted().map(|entry| (entry.name.clone(), entry.count)).collect::<Vec<_>>()
    });
    let (said, is_stale, edits) =
        (RwSignal::new((String::new(), String::new())), RwSignal::new(true), StoredValue::new(0_u32));
    Effect::new(move || {
        // A memo follows its sources only once it has been read, so `track` would not do.
        played.with(|_| ());
        edits.update_value(|edits| *edits += 1);
        let (deck, edit) = (editor.deck.get_untracked(), edits.get_value());
        let is_current = move || edits.try_get_value() == Some(edit);
        is_stale.set(deck.size() >= least);
        if deck.size() < least {
            return said.set((String::new(), format!("A win rate appears from {least} cards on.")));
        }
        spawn_local(async move {
            pause(300).await;
            if !is_current() {
                return;
            }
            let answer = follow(ask(calls::start_estimate(deck)).await, &|_, _| is_current()).await;
            if is_current() {
                is_stale.set(false);
                said.set(match answer {
                    Ok(shown) => {
                        let rate = shown.headline.unwrap_or_default().1;
                        let practice = if shown.is_practice { ", on practice data" } else { "" };
                        let unplayed = if shown.ignored.is_empty() { "" } else { ", with some text unplayed" };
                        (rate.text, format!("against the sample decks ({}){practice}{unplayed}", rate.interval))
                    }
                    Err(_) => (String::new(), "No win rate: Test this deck says why.".to_owned()),
                });
            }
        });
    });
    view! {
        <p class="estimate" id="estimate" aria-busy=move || is_stale.get().to_string()>
            <strong>{move || said.get().0}</strong>" "<span class="hint">{move || said.get().1}</span>
        </p>
    }
    .into_any()
}
