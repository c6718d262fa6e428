//! A calculator of exact odds. Its address holds its inputs.

use crate::{
    Visit,
    controls::{menu, stepper, text_box, tick_box},
    fields::Fields,
    page,
};
use leptos::prelude::*;
use muster_model::Failure;
use muster_service::controls::{Control, FILLED_IN, Field, Kind};
use muster_ui::internal::{Alert, Drawn, report};

pub fn draw(visit: &Visit, id: &str) -> Result<Drawn, Failure> {
    let mut values = if visit.action.is_empty() {
        &visit.query
    } else {
        &visit.action
    }
    .clone();
    // A search that was written for one deck may suit no other.
    if visit.state.has("deck") && visit.state.text("deck") != values.text("deck") {
        values.0.remove("q");
    }
    let form = visit.muster.odds_form(id, values.0.clone())?;
    let deck = form
        .groups
        .iter()
        .flat_map(|(_, fields)| fields)
        .find_map(|field| match field {
            Field::One(control) if control.key == "deck" => Some(control.value.clone()),
            _ => None,
        });
    let tab = |(own, title): (String, String)| {
        view! {
            <a class="chip" aria-current=(own == form.id).then_some("page") href=format!("/odds/{own}")>
                {title}
            </a>
        }
    };
    let group = |(heading, fields): (String, Vec<Field>)| {
        view! {
            <section class="panel stack tight">
                <h2>{heading}</h2>
                {fields.into_iter().map(field).collect_view()}
            </section>
        }
    };
    // On a phone the answer is below the form, so this keeps its headline in view.
    let headline = form
        .answer
        .as_ref()
        .ok()
        .and_then(|shown| shown.headline.as_ref())
        .map(|(label, figure, _)| {
            view! {
                <a class="button primary answer" href="#report" rel="external">
                    {format!("{label}: {} ↓", figure.text)}
                </a>
            }
        });
    let contents = view! {
        <h1>"Odds"</h1>
        <nav class="row" aria-label="Calculators">
            {form.all.into_iter().map(tab).collect_view()}
        </nav>
        <p class="hint">{form.purpose}</p>
        <div class="calculator">
            <form class="stack" novalidate data-live data-look=crate::fields::field(FILLED_IN, 1).to_string()>
                {form.groups.into_iter().map(group).collect_view()}
                {headline}
            </form>
            <div class="answered">
                {form.answer.map_or_else(|failure| view! { <Alert failure /> }.into_any(), report)}
            </div>
        </div>
    };
    values.0.retain(|key, value| !value.is_empty() || key == "q");
    Ok(Drawn {
        address: Some(values.at(visit.path)),
        state: Fields::default().with_some("deck", deck).to_string(),
        ..page("Odds", contents.into_any())
    })
}

fn field(field: Field) -> AnyView {
    let (label, rows, required) = match field {
        Field::One(one) => return control(one),
        Field::Several { label, rows, required } => (label, rows, required),
    };
    let is_open = required
        || rows
            .iter()
            .flatten()
            .any(|control| !matches!(control.value.as_str(), "" | "0"));
    let row = |row: Vec<Control>| view! { <div class="inputs">{row.into_iter().map(control).collect_view()}</div> };
    view! {
        <details open=is_open>
            <summary>{label}</summary>
            {rows.into_iter().map(row).collect_view()}
        </details>
    }
    .into_any()
}

fn control(
    Control {
        key,
        label,
        value,
        kind,
    }: Control,
) -> AnyView {
    match kind {
        Kind::Stepper => view! {
            <div class="counted">
                <span>{label.clone()}</span>
                {stepper(&key, &label, &value)}
            </div>
        }
        .into_any(),
        Kind::Text => text_box(&key, &label, &value),
        Kind::Tick => tick_box(&key, &label, !value.is_empty()),
        Kind::Menu(options) => menu(&key, &label, options, &value),
    }
}
