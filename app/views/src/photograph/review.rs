//! One card's picture beside the values that were read from it.

use super::Verb;
use crate::{
    controls::{Button, row},
    fields::{Fields, field},
};
use leptos::prelude::*;
use muster_card_data::{Field, FieldKind, Game};
use muster_model::Failure;
use muster_service::photographs::{Area, Batch, BatchCard, Layout, NAME, Values};

/// The name of a value's control is this and its key.
const PREFIX: &str = "value.";

pub fn values_in(form: &Fields) -> Values {
    let value = |(name, text): (&String, &String)| {
        Some((name.strip_prefix(PREFIX)?.to_owned(), text.trim().replace("\r\n", "\n")))
    };
    form.0.iter().filter_map(value).collect()
}

/// The box that results from dropping one of its handles.
pub fn box_in(action: &Fields) -> Result<Area, Failure> {
    let old: Area = serde_json::from_str(action.text("box")).map_err(Failure::bad_input)?;
    let dropped = || Ok::<_, Failure>((action.number::<f32>("x")? / 1e3, action.number::<f32>("y")? / 1e3));
    Ok(match action.text("handle") {
        "start" => dropped().map(|(left, top)| Area { left, top, ..old })?,
        "end" => dropped().map(|(right, bottom)| Area { right, bottom, ..old })?,
        "middle" => Area::around(dropped()?, old.width(), old.height()),
        _ => old,
    })
}

pub fn picture_of(card: &BatchCard) -> String {
    format!("/internal/batch-pictures/{}", card.id)
}

pub fn label_of(game: &Game, key: &str) -> String {
    game.field(key).map_or("Name", |field| &field.label).to_owned()
}

pub fn draw(batch: &Batch, card: &BatchCard, shows_boxes: bool) -> AnyView {
    let reading = &card.reading;
    let kind = reading.values.get("type").map(String::as_str);
    let layout = batch
        .layouts
        .iter()
        .find(|layout| layout.kind == kind.unwrap_or_default())
        .filter(|_| reading.values.len() > 1);
    let is_main = |field: &Field| {
        let is_usually_printed = field.kind != FieldKind::Text || matches!(field.key.as_str(), "type" | "keywords");
        reading.values.contains_key(&field.key) || (is_usually_printed && field.applies_to(kind))
    };
    let (main, others): (Vec<&Field>, Vec<&Field>) = batch.game.fields.iter().partition(|field| is_main(field));
    let mut keys: Vec<&str> = [NAME]
        .into_iter()
        .chain(main.iter().map(|field| field.key.as_str()))
        .collect();
    keys.sort_by_key(|key| !reading.unsure.contains(*key));
    let advice = match layout {
        None => "Type this card in. From it, Muster learns where the values lie on cards like it.",
        Some(layout) if layout.example_count < 5 => "Muster is still learning this type of card, so check every value.",
        Some(_) => "The doubtful values come first, and are marked.",
    };
    let buttons = [
        Some(Button::changing("Leave this card out", Verb::Remove.on(card))),
        layout
            .map(|_| Button::looking("Move the boxes", field("boxes", u8::from(!shows_boxes))).pressed_if(shows_boxes)),
    ];
    let boxes = layout
        .filter(|_| shows_boxes)
        .map(|layout| boxes(&batch.game, layout, card));
    view! {
        <section class="panel review" id="review" data-version=card.id>
            <div class="stack tight">
                {boxes.unwrap_or_else(|| view! { <img src=picture_of(card) alt="The card to check" /> }.into_any())}
            </div>
            <form class="stack tight" data-enter data-do=Verb::Accept.on(card).to_string()>
                <p class="hint">
                    {advice}
                    " Enter accepts the card, and Shift+Enter starts a new line. Type ? for a value that you cannot read."
                </p>
                <div class="values">
                    {keys
                        .iter()
                        .enumerate()
                        .map(|(place, key)| control(&batch.game, card, key, place == 0))
                        .collect_view()}
                </div>
                <details hidden=others.is_empty()>
                    <summary>"Other fields"</summary>
                    <div class="values">
                        {others.iter().map(|field| control(&batch.game, card, &field.key, false)).collect_view()}
                    </div>
                </details>
                <div class="row">
                    <button class="primary">"Accept"</button>
                    {row(buttons.into_iter().flatten())}
                </div>
            </form>
        </section>
    }
    .into_any()
}

fn control(game: &Game, card: &BatchCard, key: &str, is_first: bool) -> AnyView {
    let name = format!("{PREFIX}{key}");
    let value = card.reading.values.get(key).cloned().unwrap_or_default();
    let is_unsure = card.reading.unsure.contains(key);
    let field = game.field(key);
    let input = match field {
        Some(field) if field.kind == FieldKind::Rules => view! {
            <textarea name=name rows="4" data-focus=is_first data-version=value.clone()>
                {value.clone()}
            </textarea>
        }
        .into_any(),
        Some(field) if field.kind == FieldKind::Choice => {
            let option = |choice: &String| view! { <option selected=*choice == value>{choice.clone()}</option> };
            view! {
                <select name=name data-focus=is_first>
                    <option value="">"Unknown"</option>
                    {field.choices.iter().map(option).collect_view()}
                </select>
            }
            .into_any()
        }
        _ => view! { <input name=name value=value autocomplete="off" autocapitalize="off" data-focus=is_first /> }
            .into_any(),
    };
    let is_wide = field.is_none_or(|field| field.kind == FieldKind::Rules || field.key == "keywords");
    view! {
        <label class="field" class:unsure=is_unsure class:wide=is_wide>
            <span>{label_of(game, key)}{is_unsure.then_some(": check this")}</span>
            {input}
        </label>
    }
    .into_any()
}

fn boxes(game: &Game, layout: &Layout, card: &BatchCard) -> AnyView {
    let action = Verb::SetBox.on(card).with("kind", &layout.kind);
    let of_box =
        |key: &str, area: Area| field("key", key).with("box", serde_json::to_string(&area).unwrap_or_default());
    let one = |(key, area): (&str, Area)| {
        let handle = |name: &'static str| view! { <span class=name data-drag=of_box(key, area).with("handle", name).to_string()></span> };
        let style = format!(
            "--left:{};--top:{};--width:{};--height:{}",
            area.left,
            area.top,
            area.width(),
            area.height()
        );
        view! {
            <div class="box" style=style data-field=key.to_owned()>
                <small>{label_of(game, key)}</small>
                {["middle", "start", "end"].map(handle)}
            </div>
        }
    };
    let unplaced = card
        .reading
        .values
        .keys()
        .filter(|key| layout.boxes().all(|(own, _)| own != *key));
    let add = |key: &String| {
        let middle = of_box(key, Area::around((0.5, 0.35), 0.16, 0.08));
        Button::changing(
            format!("Add a box for {}", label_of(game, key)),
            action.clone().under(&middle),
        )
    };
    view! {
        <div class="boxes" data-drop=action.to_string()>
            <img src=picture_of(card) alt="The card, with a box for each value" draggable="false" />
            {layout.boxes().map(one).collect_view()}
        </div>
        <p class="hint">
            "With a mouse, drag a box to move it, or a corner to resize it. The card is then read again."
        </p>
        {row(unplaced.map(add))}
    }
    .into_any()
}
