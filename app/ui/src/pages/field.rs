//! The field: choosing the decks that tests are played against, and how much each counts.

use super::build::build_form;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{ev::SubmitEvent, prelude::*};
use leptos_meta::Title;
use muster_card_data::{GameId, text::counted};
use muster_model::field::{FieldChoices, FieldDeck};

/// A deck, whether it is ticked, and its weight as it is typed.
type Row = (FieldDeck, RwSignal<bool>, RwSignal<String>);

#[component]
pub fn FieldPage() -> impl IntoView {
    let fields = reload_on_change(Resource::new(|| (), |()| ask(calls::field_choices())));
    let forms = |fields: Vec<FieldChoices>| fields.into_iter().map(field_form).collect_view().into_any();
    view! {
        <Title text="Your field" />
        <h1>"Your field"</h1>
        <p class="hint">
            "The field is the decks that you expect to meet. Every test plays against it, and so does the win rate in the \
             builder. Save your friends' lists on " <a href="/decks">"Decks"</a>
            ", and tick them here. A deck with a weight \
            of 2 is met twice as often as one with 1."
        </p>
        <Loaded resource=fields children=forms />
        <h2>"Build opponents from your cards"</h2>
        {build_form(None, true)}
    }
    .into_any()
}

fn field_form(
    FieldChoices {
        game,
        game_name,
        field,
        others,
        ..
    }: FieldChoices,
) -> AnyView {
    let caller = Caller::new();
    let saved: String = field
        .decks
        .iter()
        .map(|deck| format!(" {}={}", deck.key, deck.weight))
        .collect();
    // What was typed is remembered only for as long as the saved field stays the same.
    let draft_name = format!("{game}{saved}");
    let rows: Vec<Row> = (field.decks.iter().chain(&others))
        .map(|deck| {
            let is_ticked = remembered(&format!("{draft_name} has {}", deck.key), field.decks.contains(deck));
            let weight = remembered(&format!("{draft_name} weighs {}", deck.key), deck.weight.clone());
            (deck.clone(), is_ticked, weight)
        })
        .collect();
    let row = |&(ref deck, is_ticked, weight): &Row| {
        view! {
            <li class="row">
                <label class="check grow">
                    <input type="checkbox" checked=is_ticked.get_untracked() bind:checked=is_ticked />
                    {deck.name.clone()}
                </label>
                <input
                    aria-label=format!("Weight of {}", deck.name)
                    inputmode="decimal"
                    hidden=move || !is_ticked.get()
                    value=weight.get_untracked()
                    bind:value=weight
                />
            </li>
        }
    };
    let list = rows.iter().map(row).collect_view();
    let game = StoredValue::new(game);
    let send = move |decks| {
        caller.run(ask(calls::set_field(game.get_value(), decks)), |()| {
            forget_forms("/field")
        });
    };
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        let ticked = rows.iter().filter(|(_, is_ticked, _)| is_ticked.get());
        send(Some(
            ticked
                .map(|(deck, _, weight)| (deck.key.clone(), weight.get()))
                .collect(),
        ));
    };
    let mut state = if field.is_own {
        format!(
            "Your own field of {} is in use.",
            counted(field.decks.len() as u64, "deck")
        )
    } else {
        "The sample decks are in use.".to_owned()
    };
    if field.deleted > 0 {
        state += &format!(
            " It leaves out {} that you have deleted.",
            counted(field.deleted, "deck")
        );
    }
    view! {
        <details class="panel field-choice" open=field.is_own || game.get_value() == GameId::main()>
            <summary>{game_name}</summary>
            <form class="stack needs-code" on:submit=save>
                <p class="row spread">
                    <span role="status">{state}</span>
                    <span class="hint">"Weight"</span>
                </p>
                <ul class="log">{list}</ul>
                <p class="row">
                    <button class="primary">"Save the field"</button>
                    <button type="button" hidden=!field.is_own on:click=move |_| send(None)>
                        "Use the sample decks"
                    </button>
                </p>
            </form>
        </details>
    }
    .into_any()
}
