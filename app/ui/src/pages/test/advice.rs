//! The advice in a result: why the deck loses, or the decks that were built, each with the way to go on from it.

use crate::{
    calls::{self, Answer, ask},
    pages::{builder_address, search_address},
    parts::*,
};
use leptos::prelude::*;
use muster_engine::lab::Sought;
use muster_model::{
    advice::{DeckChange, OfferedDeck, ShownFinding},
    sheet::Presentation,
};

/// Works out why the deck of a stored result loses, and shows the findings as they come.
pub fn explanation(result: u32) -> AnyView {
    let so_far = RwSignal::new(None);
    let finished = latest(move || Some(result), move |result| explain(result, so_far));
    let content = move || match finished.get().map(Answer::flatten) {
        Some(Ok(shown)) if shown.findings.is_empty() => hint("No weakness stands out from luck in these games."),
        Some(Ok(shown)) => findings(&shown),
        Some(Err(failure)) => hint(&format!("No findings. {}", failure.sentence())),
        None => match so_far.get() {
            Some(shown) => (findings(&shown), hint("Looking for swaps that help…")).into_any(),
            None => hint("Studying its games…"),
        },
    };
    view! {
        <section class="panel needs-code" id="why">
            <h3>"Why it loses"</h3>
            {content}
        </section>
    }
    .into_any()
}

async fn explain(result: u32, so_far: RwSignal<Option<Presentation>>) -> Answer<Answer<Presentation>> {
    follow(ask(calls::start_explanation(result)).await?, |_, _| (), Some(so_far)).await
}

fn hint(text: &str) -> AnyView {
    view! { <p class="hint">{text.to_owned()}</p> }.into_any()
}

pub fn findings(shown: &Presentation) -> AnyView {
    let caller = Caller::new();
    let changes = DeckChanges::new(false);
    let result = shown.id;
    let item = |(place, finding): (usize, &ShownFinding)| {
        let watch = result.zip(finding.replay).map(|(result, example)| {
            let open = move |_| {
                let replay = calls::start_replay(result, example.pairing, Sought::Game(example.game));
                caller.ask(ask(replay), move |id| caller.open(format!("/play/{id}/replay")));
            };
            view! { <button on:click=open>"Watch a game that shows it"</button> }
        });
        let swap = result.zip(finding.swapped.as_ref());
        view! {
            <li class="stack tight">
                <p>
                    <strong>{finding.title.clone()}</strong>
                    " "
                    {finding.details.clone()}
                </p>
                <p>{finding.advice.clone()}</p>
                <p class="row">
                    {swap.map(|(result, change)| changes.buttons(result, place, change))} {watch}
                    <a
                        class="button"
                        hidden=finding.query.is_empty()
                        href=search_address([("q", finding.query.as_str())])
                    >
                        "Find such cards"
                    </a>
                </p>
            </li>
        }
    };
    view! { <ol class="log findings">{shown.findings.iter().enumerate().map(item).collect_view()}</ol> }.into_any()
}

pub fn offers(shown: &Presentation) -> AnyView {
    let caller = Caller::new();
    let changes = DeckChanges::new(true);
    let tile = |(place, OfferedDeck { rate, change, .. }): (usize, &OfferedDeck)| {
        let lines = change
            .list
            .counted()
            .map(|entry| view! { <li>{format!("{} {}", entry.count, entry.name)}</li> });
        view! {
            <section class="panel stack tight offer">
                <h3>{change.list.name.clone()}</h3>
                <p>
                    <strong>{format!("Wins {}", rate.text)}</strong>
                    " "
                    <span class="hint">{rate.interval.clone()}</span>
                </p>
                <p>{change.list.notes.clone()}</p>
                <p class="row needs-code">{shown.id.map(|result| changes.buttons(result, place, change))}</p>
                <ul>{lines.collect_view()}</ul>
            </section>
        }
    };
    let field_result = if shown.is_field { shown.id } else { None };
    let adopt = field_result.map(|result| {
        let adopt = move |_| {
            caller.run(ask(calls::adopt_field(result)), move |()| {
                caller.open("/field".to_owned())
            })
        };
        view! {
            <p>
                <button class="primary needs-code" on:click=adopt>
                    "Save these, and make them my field"
                </button>
            </p>
        }
    });
    view! {
        {adopt}
        <div class="tiles">{shown.offers.iter().enumerate().map(tile).collect_view()}</div>
    }
    .into_any()
}

/// The changes that a result offers for the saved deck that it was made from.
#[derive(Clone, Copy)]
struct DeckChanges {
    caller: Caller,
    /// The places of those that the deck has had.
    made: RwSignal<Vec<usize>>,
    /// A built deck takes the place of any that was taken before, whereas swaps add up.
    are_whole_decks: bool,
}

impl DeckChanges {
    fn new(are_whole_decks: bool) -> Self {
        Self {
            caller: Caller::new(),
            made: RwSignal::default(),
            are_whole_decks,
        }
    }

    /// Makes or undoes a change in the saved deck. If there is no such deck, the list is saved as a new one.
    fn buttons(self, result: u32, place: usize, change: &DeckChange) -> AnyView {
        let Self {
            caller,
            made,
            are_whole_decks,
        } = self;
        let is_of_saved_deck = change.is_made.is_some();
        if change.is_made == Some(true) {
            made.write_untracked().push(place);
        }
        let is_made = Memo::new(move |_| made.read().contains(&place));
        let toggle = move |_| {
            let undo = is_made.get_untracked();
            caller.ask(ask(calls::follow_advice(result, place, undo)), move |()| {
                let mut made = made.write();
                made.retain(|other| *other != place && !are_whole_decks);
                if !undo {
                    made.push(place);
                }
            });
        };
        let label = if are_whole_decks {
            "Fill my deck with these"
        } else {
            "Make this swap"
        };
        view! {
            <span class="verdict good" role="status" hidden=move || !is_made.get()>
                "Your deck is changed"
            </span>
            <button class:primary=move || !is_made.get() hidden=!is_of_saved_deck on:click=toggle>
                {move || if is_made.get() { "Undo" } else { label }}
            </button>
            <button
                class:primary=!is_of_saved_deck
                hidden=is_of_saved_deck && !are_whole_decks
                on:click=move |_| caller.go(ask(calls::save_advised(result, place)), builder_address)
            >
                "Save as a new deck"
            </button>
        }
        .into_any()
    }
}
