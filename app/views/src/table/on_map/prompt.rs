//! The box beside the map: the question and its choices, and the boxes for what is typed.

use super::narrowing::{Item, Narrowed};
use crate::{
    controls::{Button, row},
    fields::field,
    map::describe,
    table::{
        Table,
        actions::Form,
        viewing::{Panel, Viewing, select_spaces},
    },
};
use leptos::prelude::*;
use muster_card_data::text::{counted, listed};
use muster_engine::{
    log::Seat,
    map_game::{MapView, Writing},
};
use muster_model::sentence;
use muster_service::tables::{Company, MapMove, MapTable, TableMove};

/// How many of the newest lines of the log a phone shows above the question.
const LATEST_LINES: usize = 2;

/// Each part keeps its place whatever the others hold, so that what is being typed survives another team's move.
pub fn draw(table: &Table, on_map: &MapTable, narrowed: &Narrowed) -> AnyView {
    let view = &on_map.view;
    let seat = table.view.seat;
    let prompt = view.prompt.as_ref();
    let warning = on_map
        .warning
        .as_ref()
        .map(|warning| view! { <p class="notice">{sentence(warning)}</p> });
    let shown_lines = if on_map.is_companion { 0 } else { LATEST_LINES };
    let first_shown = view.log.len().saturating_sub(shown_lines).max(view.news);
    let latest = view.log.get(first_shown..).unwrap_or_default();
    let own_sheet = view
        .scene
        .sheets
        .iter()
        .find(|sheet| sheet.seat == seat && !sheet.summary.is_empty());
    let answer_box = prompt
        .and_then(|prompt| prompt.writing.as_ref())
        .map(|writing| text_form("answer", writing, Form::Write, true, 1));
    let takes_orders = prompt.is_some_and(|prompt| prompt.takes_orders);
    // A team that is waiting for the others can write its next orders meanwhile.
    let is_asked_something_else = prompt.is_some() && !takes_orders;
    let order_box = if on_map.people[usize::from(seat)] && !is_asked_something_else {
        view.order_box.as_ref()
    } else {
        None
    };
    let notes = match prompt {
        Some(prompt) if table.viewing.spaces.is_empty() => &prompt.notes[..],
        _ => &[],
    };
    view! {
        <div class="notices">{warning} {table.undo_request()}</div>
        {teams(table, on_map)}
        <ul class="happened latest">
            {latest.iter().map(|line| view! { <li>{line.text.clone()}</li> }).collect_view()}
        </ul>
        {question(view)}
        <div class="prompt-notes">
            {notes.iter().map(|note| view! { <p class="hint">{note.clone()}</p> }).collect_view()}
            {own_sheet
                .map(|sheet| {
                    view! {
                        <p class="hint" id="holdings">
                            {sentence(&sheet.summary)}
                        </p>
                    }
                })} {selected_space(view, table.viewing)}
        </div>
        <div class="typed">{answer_box}</div>
        {choices(table, view, narrowed)}
        <div class="typed" data-version=seat data-draft=seat>
            {order_box.map(|writing| text_form("orders", writing, Form::Write, takes_orders, 3))}
        </div>
        {tools(table, on_map)}
    }
    .into_any()
}

/// The buttons with which a game master goes from one team to another.
fn teams(table: &Table, on_map: &MapTable) -> AnyView {
    let team = |(name, seat): (&String, Seat)| {
        let label = if on_map.view.waiting_for.contains(&seat) {
            format!("{name} …")
        } else {
            name.clone()
        };
        Button::looking(label, field("team", seat).with("group", "").with("spaces", ""))
            .pressed_if(seat == table.view.seat)
    };
    let names = on_map
        .view
        .seat_names
        .iter()
        .zip(0..)
        .filter(|(_, seat)| on_map.people[usize::from(*seat)]);
    let buttons: Vec<Button> = names.map(team).collect();
    let is_shown = on_map.is_game_master && buttons.len() > 1;
    view! { <div id="teams">{is_shown.then(|| row(buttons))}</div> }.into_any()
}

fn question(view: &MapView) -> AnyView {
    if view.is_over {
        return view! { <h2 id="outcome">{view.log.last().map(|line| line.text.clone())}</h2> }.into_any();
    }
    let Some(prompt) = &view.prompt else {
        let names: Vec<&String> = view
            .waiting_for
            .iter()
            .map(|&seat| &view.seat_names[usize::from(seat)])
            .collect();
        return view! { <h2 id="waiting">{format!("Waiting for {}", listed(&names, "and"))}</h2> }.into_any();
    };
    view! { <h2 id="question">{prompt.question.clone()}</h2> }.into_any()
}

pub fn selected_space(view: &MapView, viewing: &Viewing) -> Option<AnyView> {
    let space = view.scene.map.spaces.get(*viewing.spaces.last()?)?;
    let sentences = describe(&view.scene, space).join(" ");
    Some(
        view! {
            <p class="hint" id="space">
                <strong>{space.name.clone()}". "</strong>
                {sentences}
            </p>
        }
        .into_any(),
    )
}

fn choices(table: &Table, view: &MapView, narrowed: &Narrowed) -> AnyView {
    let all = narrowed.choices();
    let button = |label: String, detail: String, change: Option<String>, look: Option<String>, is_pointed: bool| {
        view! {
            <li>
                <button class:pointed=is_pointed data-reveal=is_pointed data-do=change data-look=look>
                    <span>{label}<small>{detail}</small></span>
                </button>
            </li>
        }
    };
    let choice = |place: usize| {
        let made = TableMove::OnMap(Some(table.view.seat), MapMove::Choose(place));
        button(
            all[place].text.clone(),
            all[place].detail.clone(),
            Some(table.action(&made).to_string()),
            None,
            view.pointed == Some(place),
        )
    };
    let heading = |label: &str, choices: &[usize], action: String| {
        button(
            format!("{label} ›"),
            counted(choices.len() as u64, "choice"),
            None,
            Some(action),
            false,
        )
    };
    let item = |item: Item| match item {
        Item::Choice(place) => choice(place),
        Item::Group { name, choices } => heading(name, &choices, field("group", name).with("hint", "").to_string()),
        Item::Space { space, choices } => heading(
            &view.scene.map.spaces[space].name,
            &choices,
            narrowed.tap(space).to_string(),
        ),
    };
    let mut items = narrowed.items();
    if let Some(pointed) = view.pointed.filter(|&pointed| !all[pointed].is_pass) {
        items.retain(|item| *item != Item::Choice(pointed));
        items.insert(0, Item::Choice(pointed));
    }
    let passes = (0..all.len()).filter(|&place| all[place].is_pass);
    let way_back = narrowed.is_narrowed().then(|| {
        view! {
            <li>
                <button data-key="escape" data-look=select_spaces(&[]).with("group", "").to_string()>
                    <span>"‹ Back"</span>
                </button>
            </li>
        }
    });
    let version = format!("{} {:?} {:?}", view.step, table.viewing.spaces, table.viewing.group);
    view! {
        <p class="eyebrow" id="chosen">
            {chosen_so_far(view, table.viewing)}
        </p>
        <div id="choices" data-version=version>
            <ul class="choices" tabindex="0" aria-label="Choices">
                {items.into_iter().map(item).collect_view()}
            </ul>
            <ul class="choices fixed">{way_back}{passes.map(choice).collect_view()}</ul>
            <p class="hint unsent">"To end the turn, first carry out or delete the orders that you have written."</p>
        </div>
    }
    .into_any()
}

/// The heading that is open and the spaces that are tapped, such as `Move › Ardan`.
fn chosen_so_far(view: &MapView, viewing: &Viewing) -> Option<String> {
    let spaces = viewing
        .spaces
        .iter()
        .filter_map(|&space| view.scene.map.spaces.get(space));
    let mut parts = vec![viewing.group.as_deref()?];
    parts.extend(spaces.map(|space| space.name.as_str()));
    Some(parts.join(" › "))
}

pub fn text_form(id: &'static str, writing: &Writing, form: Form, can_send: bool, rows: usize) -> AnyView {
    let examples = (!writing.examples.is_empty()).then(|| {
        view! {
            <details>
                <summary>"What can be written"</summary>
                <ul class="examples">
                    {writing.examples.iter().map(|example| view! { <li>{example.clone()}</li> }).collect_view()}
                </ul>
            </details>
        }
    });
    let is_one_line = rows == 1;
    view! {
        <form id=id class="stack tight" data-do=form.action().to_string() data-enter=is_one_line>
            <label class="field">
                <span>{writing.label}</span>
                <textarea
                    name="text"
                    rows=rows
                    placeholder=writing.examples.first().cloned()
                    spellcheck="false"
                    required
                ></textarea>
            </label>
            <div class="row">
                <button class="primary" disabled=!can_send>
                    {writing.button}
                </button>
                {(!can_send)
                    .then_some(view! { <span class="hint">"You can send these when your next turn begins."</span> })}
                {examples}
            </div>
        </form>
    }
    .into_any()
}

fn tools(table: &Table, on_map: &MapTable) -> AnyView {
    let view = &on_map.view;
    let mut buttons = vec![table.undo_button(on_map.can_undo)];
    if view.prompt.is_some() && !on_map.is_companion {
        buttons.push(Button::looking("Hint", select_spaces(&[]).with("group", "").with("hint", 1)).key("h"));
    }
    if on_map.is_game_master && !view.is_over {
        buttons.push(table.viewing.switch("Correct", Panel::ByHand));
    }
    let has_no_secrets = view.is_over || on_map.is_game_master || table.view.company != Company::Elsewhere;
    let link = |label: &'static str, address: String| {
        view! {
            <a class="button" href=address>
                {label}
            </a>
        }
    };
    let is_owner = table.view.is_owner;
    view! {
        <div class="row">
            {buttons.into_iter().map(Button::view).collect_view()}
            {(is_owner && has_no_secrets).then(|| link("Replay", format!("/play/{}/replay", table.view.id)))}
            {(is_owner && view.is_over).then(|| link("Another game", field("game", &on_map.game).at("/play/map")))}
        </div>
    }
    .into_any()
}

/// Where people share a screen, it asks the next of them to say that they are looking.
pub fn hand_over(table: &Table, view: &MapView) -> AnyView {
    let name = &view.seat_names[usize::from(table.view.seat)];
    view! {
        <h2 id="hand-over">{format!("It is the move of {name}")}</h2>
        <p class="hint">"The others should look away from the cards."</p>
        {row([Button::looking("Show my cards and choices", field("seated", table.view.seat)).key("enter").primary()])}
    }
    .into_any()
}
