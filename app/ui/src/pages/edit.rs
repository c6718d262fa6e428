//! Editing one card: its name, values and printings, its scan, and merging or deleting it.

use super::card::named_card;
use crate::{
    calls::{self, ask},
    parts::*,
};
use leptos::{ev::SubmitEvent, prelude::*};
use leptos_meta::Title;
use muster_card_data::{
    Card, CardId, Cells, Field, FieldKind, Game, Printing, PrintingId, Value, ability::Place, text::capitalized,
};
use muster_model::{cards::CardDetails, entry::CardEdit, face::address};

#[component]
pub fn EditPage() -> impl IntoView {
    let card = named_card();
    view! { <Loaded resource=card children=|details| view! { <Editor details /> }.into_any() /> }
}

/// A form's text boxes, each with the column header of its value.
type TextBoxes = Vec<(String, RwSignal<String>)>;

fn cells(boxes: &TextBoxes) -> Cells {
    boxes
        .iter()
        .map(|(header, cell)| (header.clone(), cell.get()))
        .collect()
}

fn value_box(card: &Card, field: &Field) -> (String, RwSignal<String>) {
    let value = card
        .values
        .get(&field.key)
        .filter(|value| **value != Value::Unknown || !field.is_unknown_when_empty());
    (
        field.key.clone(),
        remembered(
            &format!("value {}", field.key),
            value.map(Value::to_string).unwrap_or_default(),
        ),
    )
}

fn printing_boxes(game: &Game, printing: &Printing) -> TextBoxes {
    let declared = game
        .fields
        .iter()
        .filter(|field| field.per_printing)
        .map(|field| &field.key);
    let headers = declared.chain(printing.values.keys().filter(|header| game.field(header).is_none()));
    let values = headers.map(|header| {
        (
            header.clone(),
            printing.values.get(header).map(Value::to_string).unwrap_or_default(),
        )
    });
    std::iter::once(("owned".to_owned(), printing.owned.to_string()))
        .chain(values)
        .map(|(header, cell)| (header, RwSignal::new(cell)))
        .collect()
}

#[component]
fn Editor(details: CardDetails) -> impl IntoView {
    let CardDetails {
        card,
        game,
        readings,
        revertible,
        ..
    } = details;
    let name = remembered("name", card.name.clone());
    let caller = Caller::new();
    let values: TextBoxes = game
        .fields
        .iter()
        .filter(|field| !field.per_printing)
        .map(|field| value_box(&card, field))
        .collect();
    let fields = fields(&game, &values, readings.is_some());
    let printings: RwSignal<Vec<(usize, Option<PrintingId>, TextBoxes)>> = RwSignal::new(
        card.printings
            .iter()
            .enumerate()
            .map(|(key, printing)| (key, Some(printing.id.clone()), printing_boxes(&game, printing)))
            .collect(),
    );
    let before = StoredValue::new(card.clone());
    let game = StoredValue::new(game);
    let owner = Owner::current().unwrap_or_default();

    let typed_printings =
        move || Vec::from_iter(printings.read().iter().map(|(_, id, boxes)| (id.clone(), cells(boxes))));
    remember("printings", typed_printings, move |kept| {
        let boxes = |cells: Cells| {
            cells
                .into_iter()
                .map(|(header, cell)| (header, RwSignal::new(cell)))
                .collect()
        };
        let first_free_key = printings.read().len();
        printings.set(
            kept.into_iter()
                .zip(first_free_key..)
                .map(|((id, cells), key)| (key, id, boxes(cells)))
                .collect(),
        );
    });
    let edit = Memo::new(move |_| CardEdit {
        before: before.get_value(),
        name: name.get(),
        values: cells(&values),
        printings: typed_printings(),
    });
    let unchanged = edit.get_untracked();
    let save = move |event: SubmitEvent| {
        event.prevent_default();
        caller.submit(ask(calls::edit_card(edit.get())), move |()| {
            address(&before.read_value())
        });
    };
    let path = leptos_router::hooks::use_location().pathname;
    let add_printing = move |_| {
        let boxes = owner.with(|| printing_boxes(&game.read_value(), &Printing::default()));
        printings.update(|all| all.push((all.iter().map(|(key, ..)| key + 1).max().unwrap_or(0), None, boxes)));
    };
    let printing = move |(key, _, boxes): (usize, Option<PrintingId>, TextBoxes)| {
        let field = |(header, value): (String, RwSignal<String>)| view! { <TextField label=capitalized(&header) name=header.clone() value /> };
        let remove = move |_| printings.update(|all| all.retain(|(other, ..)| *other != key));
        view! {
            <div class="toolbar printing">
                {boxes.into_iter().map(field).collect_view()}
                <button type="button" disabled=move || printings.read().len() == 1 on:click=remove>
                    "Remove"
                </button>
            </div>
        }
    };
    view! {
        <Title text=format!("Edit {}", card.name) />
        <header class="page-head">
            <div class="grow">
                <p class="eyebrow">"Edit"</p>
                <h1>{card.name.clone()}</h1>
            </div>
        </header>
        <div class="entry needs-code">
            <form class="panel stack" on:submit=save>
                <TextField label="Name. Decks follow a new one." name="name" value=name />
                {fields}
                <h2>"Printings"</h2>
                <For each=move || printings.get() key=|(key, ..)| *key children=printing />
                <p class="row">
                    <button class="primary">"Save"</button>
                    <button type="button" on:click=add_printing>
                        "Add a printing"
                    </button>
                    <a class="button" href=address(&card) on:click=move |_| forget_forms(&path.read())>
                        "Cancel"
                    </a>
                    <span class="hint" role="status">
                        {move || (*edit.read() != unchanged).then_some("These changes are not saved yet.")}
                    </span>
                </p>
            </form>
            <OtherChanges card=before revertible />
        </div>
    }
    .into_any()
}

fn fields(game: &Game, values: &TextBoxes, is_played: bool) -> AnyView {
    let cell = |key: &str| {
        values
            .iter()
            .find(|(own, _)| own == key)
            .map(|(_, cell)| *cell)
            .unwrap_or_default()
    };
    let kind = cell("type");
    let is_text_box = |key: &str| {
        is_played
            && Place::BOTH
                .iter()
                .any(|place| [place.field(), place.plays_as_field()].contains(&key))
    };
    let plain = game.fields.iter().filter(|field| !field.per_printing && !is_text_box(&field.key)).map(|field| {
        let label = [Some(field.label.as_str()), field.hint.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(": ");
let name = field.key.clone();
let value = cell(&field.key);
let own = field.clone();
        let choices = field.choices.iter().map(|choice| (choice.clone(), capitalized(choice)));
        let control = match field.kind {
            FieldKind::Choice => view! {
                <Choice
                    label
                    name
                    options=[(String::new(), "Unknown".to_owned())].into_iter().chain(choices).collect()
                    value
                />
            }.into_any(),
            _ => view! { <TextField label name value long=field.kind == FieldKind::Rules || value.read_untracked().contains('\n') /> }.into_any(),
        };
        let applies = move || own.applies_to(Some(kind.read().as_str()).filter(|kind| !kind.is_empty())) || !value.read().is_empty();
        view! {
            <div
                class:wide=field.kind == FieldKind::Rules
                class:text=field.kind == FieldKind::Text
                hidden=move || !applies()
            >
                {control}
            </div>
        }
    });
    let on_sector = Signal::derive(move || *kind.read() == "sector");
    let ability = |place: Place| view! { <AbilityField place text=cell(place.field()) rewording=cell(place.plays_as_field()) on_sector /> };
    view! {
        <div class="fields">{plain.collect_view()}</div>
        {is_played.then(|| Place::BOTH.map(ability))}
        <p class="hint">
            "An empty number is unknown. Empty text is none, and ? is unknown."
            {is_played.then_some(" Firepower, assault, speed and armor may be d6, d6+1 or X.")}
        </p>
    }
    .into_any()
}

#[component]
fn OtherChanges(card: StoredValue<Card>, revertible: bool) -> impl IntoView {
    let caller = Caller::new();
    let into = remembered("into", String::new());
    let game = move || card.read_value().game.clone();
    let id = move || card.read_value().id.clone();
    let scan = RwSignal::new(card.read_value().scan.clone());
    let choose = move |event| {
        let files = chosen_files(&event);
        let game = game();
        let id = id();
        caller.run(
            async { ask(calls::set_scan(game, id, files.await?.pop())).await },
            move |saved| scan.set(saved),
        );
    };
    let unscan = move |_| caller.run(ask(calls::set_scan(game(), id(), None)), move |saved| scan.set(saved));

    // The cards that share the name which was typed.
    let namesakes = RwSignal::new(Vec::new());
    Effect::watch(move || into.track(), move |(), _, _| namesakes.set(Vec::new()), false);
    let merge_into = move |kept: CardId| {
        caller.submit(ask(calls::merge_card(game(), id(), kept.clone())), move |()| {
            format!("/cards/{}/{kept}", game())
        });
    };
    let merge = move |event: SubmitEvent| {
        event.prevent_default();
        caller.ask(
            ask(calls::merge_choices(game(), id(), into.get())),
            move |choices| match choices.as_slice() {
                [(only, _)] => merge_into(only.clone()),
                _ => namesakes.set(choices),
            },
        );
    };
    let namesake = move |(kept, label): (CardId, String)| {
        view! {
            <li>
                <button on:click=move |_| merge_into(kept.clone())>{label}</button>
            </li>
        }
    };

    let revert = move |_| {
        caller.submit(ask(calls::revert_card(game(), id())), move |()| {
            address(&card.read_value())
        })
    };
    let delete = move || caller.submit(ask(calls::delete_card(game(), id())), |()| "/import#history".to_owned());
    let title = format!("Delete {}?", card.read_value().name);
    view! {
        <aside class="panel stack">
            <h2>"Scan"</h2>
            <label class="field">
                <span>"A photo or scan of the card"</span>
                <input type="file" name="scan" accept="image/*" on:change=choose />
            </label>
            {move || {
                scan.get()
                    .map(|id| {
                        view! {
                            <img class="scan" src=format!("/internal/scans/{id}") alt="The card's scan" />
                            <p>
                                <button on:click=unscan>"Remove the scan"</button>
                            </p>
                        }
                    })
            }}
            <h2>"Merge"</h2>
            <form class="toolbar" on:submit=merge>
                <TextField label="Make it part of the card called" name="into" value=into />
                <button>"Merge"</button>
            </form>
            <div class="stack tight" id="namesakes" role="status" hidden=move || namesakes.read().is_empty()>
                <p>"Several cards have that name. Which one is meant?"</p>
                <ul class="row">{move || namesakes.get().into_iter().map(namesake).collect_view()}</ul>
            </div>
            <p class="hint">
                "That card keeps its values, and gains this one's printings, owned copies and places in decks."
            </p>
            <h2>"Remove"</h2>
            <p class="row">
                {revertible.then(|| view! { <button on:click=revert>"Revert to the bundled card"</button> })}
                <ConfirmButton
                    label="Delete"
                    title
                    warning="Its owned copies go with it, and decks keep it as an unknown card. You can undo this on the Import page."
                    on_confirm=delete
                />
            </p>
            <p class="hint">"Every change can be undone on the Import page."</p>
        </aside>
    }
    .into_any()
}
