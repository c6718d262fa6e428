//! The page that replays a game one step at a time, with all its cards shown. Its address holds the step.

use super::{
    board::Board,
    frame::{self, Frame},
    on_map, prompt, ruled,
    timeline::Timeline,
    viewing::{Panel, Viewing},
};
use crate::{
    Visit,
    controls::{Button, row},
    fields::field,
    page, redirect,
};
use leptos::prelude::*;
use muster_model::{Failure, table::Tabletop};
use muster_ui::internal::Drawn;

pub fn draw(visit: &Visit, id: u32) -> Result<Drawn, Failure> {
    let Visit { muster, action, .. } = visit;
    let step = action.get("at").or(visit.query.get("step")).unwrap_or(0);
    if let Some(drawn) = on_map::replay(visit, id, step)? {
        return Ok(drawn);
    }
    let mut refusal = None;
    if action.has("take") {
        match muster.take_over(id, step, ["0", "1"].map(|seat| action.text("take").contains(seat))) {
            Ok(new) => return Ok(redirect(format!("/play/{new}"))),
            Err(failure) => refusal = Some(failure),
        }
    }
    let mut viewing = Viewing::read(&visit.state.clone().under(action));
    let mut tabletop = muster.review(id, step)?;
    if let Some(step) = timeline(&tabletop).step_after(action) {
        tabletop = muster.review(id, step)?;
    }
    let position = &tabletop.board;
    let board = Board {
        tabletop: &tabletop,
        step: None,
        selected: viewing.card.as_ref().and_then(|card| card.parse().ok()),
        pointed: position.chosen,
        is_guided: false,
        is_by_hand: false,
    };
    let notes = tabletop.other_notes();
    let panel = match viewing.panel {
        Some(Panel::Log) => Some(frame::whole_log(&position.log, position.news)),
        Some(Panel::Notes) => Some(ruled::notes(&notes, &tabletop, true)),
        Some(Panel::Piles) => Some(frame::panel("Discard piles", board.piles())),
        _ => board.selected_card(),
    };
    let buttons = [
        frame::notes_button(&viewing, notes.len() + position.ignored.len()),
        Some(viewing.switch("Log", Panel::Log)),
    ];
    let title = format!("Replay: {}", tabletop.title);
    let contents = Frame {
        title: title.clone(),
        stage: position.stage.clone(),
        is_owner: true,
        step: position.step,
        buttons: row(buttons.into_iter().flatten()),
        board: board.view(),
        prompt: (timeline(&tabletop).controls(), decision(&board)).into_any(),
        panel,
        log: frame::latest_lines(&position.log, position.news),
    };
    viewing.card = None;
    Ok(Drawn {
        address: Some(field("step", position.step).at(visit.path)),
        state: viewing.fields().to_string(),
        refusal,
        ..page(title, contents.view())
    })
}

fn timeline(tabletop: &Tabletop) -> Timeline<'_> {
    let board = &tabletop.board;
    Timeline {
        step: board.step,
        steps: board.steps,
        marks: &board.marks,
        parts: ["Turn", "Battle"],
    }
}

/// The prompt at this step with the choice that was made, or the end of the game.
fn decision(board: &Board) -> AnyView {
    let position = &board.tabletop.board;
    let Some(prompt) = &position.prompt else {
        return view! { <h2 id="outcome">{position.log.last().map(|line| line.text.clone())}</h2> }.into_any();
    };
    let [own, theirs] = position.sides.each_ref().map(|side| side.name.as_str());
    let is_passive = matches!(theirs, "Nobody" | "Dummy");
    let seats = [(own, "0"), (theirs, "1"), ("Both", "01")]
        .into_iter()
        .take(if is_passive { 1 } else { 3 });
    let chosen = position.chosen.and_then(|choice| prompt.choices.get(choice));
    view! {
        <p class="eyebrow" data-seat=prompt.player>
            {position.sides[usize::from(prompt.player)].name.clone()}
        </p>
        {prompt::question(prompt)}
        {chosen
            .map(|choice| {
                view! {
                    <p class="verdict good" id="chosen">
                        {choice.label.clone()}
                    </p>
                }
            })}
        {prompt::choices(board, None)}
        <div class="row">
            <span class="hint">"Take over as"</span>
            {seats.map(|(name, seats)| Button::changing(name, field("take", seats)).view()).collect_view()}
        </div>
    }
    .into_any()
}
