//! Replays a game on a map one step at a time, with nothing hidden.

use super::{board, narrowing::Narrowed, panels, prompt::selected_space};
use crate::{
    Visit,
    controls::{menu, row},
    fields::field,
    page, redirect,
    table::{
        frame::{self, Frame},
        timeline::Timeline,
        viewing::Viewing,
    },
};
use leptos::prelude::*;
use muster_engine::map_game::MapView;
use muster_model::Failure;
use muster_service::tables::MapTable;
use muster_ui::internal::Drawn;

fn timeline(view: &MapView) -> Timeline<'_> {
    Timeline {
        step: view.step,
        steps: view.steps,
        marks: &view.marks,
        parts: ["Round", "Part"],
    }
}

/// It is `None` if the game is not played on a map.
pub fn replay(visit: &Visit, id: u32, step: usize) -> Result<Option<Drawn>, Failure> {
    let Visit { muster, action, .. } = visit;
    let Some((title, mut on_map)) = muster.review_on_map(id, step)? else {
        return Ok(None);
    };
    let mut refusal = None;
    if let Some(seat) = action.get("take") {
        match muster.take_over_on_map(id, step, seat) {
            Ok(new) => return Ok(Some(redirect(format!("/play/{new}")))),
            Err(failure) => refusal = Some(failure),
        }
    }
    if let Some(step) = timeline(&on_map.view).step_after(action)
        && let Some((_, later)) = muster.review_on_map(id, step)?
    {
        on_map = later;
    }
    let view = &on_map.view;
    let mut viewing = Viewing::read(&visit.state.clone().under(action));
    if action.has("jump") || action.has("at") {
        viewing.spaces.clear();
    }
    let title = format!("Replay: {title}");
    let contents = Frame {
        title: title.clone(),
        stage: view.scene.stage.clone(),
        is_owner: true,
        step: view.step,
        buttons: row(panels::buttons(&viewing, view, &on_map)),
        board: board(view, &viewing, &Narrowed::new(view, &viewing), false),
        prompt: (
            timeline(view).controls(),
            decision(&on_map),
            selected_space(view, &viewing),
        )
            .into_any(),
        panel: panels::open_panel(&viewing, view, 0, None),
        log: frame::latest_lines(&view.log, view.news),
    };
    Ok(Some(Drawn {
        address: Some(field("step", view.step).at(visit.path)),
        state: viewing.fields().to_string(),
        refusal,
        ..page(title, contents.view())
    }))
}

/// The question at this step with the choice that was made, or the end of the game.
fn decision(on_map: &MapTable) -> AnyView {
    let view = &on_map.view;
    if view.is_over {
        return view! { <h2 id="outcome">{view.log.last().map(|line| line.text.clone())}</h2> }.into_any();
    }
    let prompt = view.prompt.as_ref();
    let chosen = prompt
        .zip(view.pointed)
        .and_then(|(prompt, place)| prompt.choices.get(place));
    let seats = view
        .seat_names
        .iter()
        .enumerate()
        .take(if on_map.is_companion { 1 } else { usize::MAX });
    view! {
        <h2 id="question">{prompt.map(|prompt| prompt.question.clone())}</h2>
        {chosen
            .map(|choice| {
                view! {
                    <p class="verdict good" id="chosen">
                        {choice.text.clone()}
                    </p>
                    <p class="hint">{choice.detail.clone()}</p>
                }
            })}
        <form class="row inline" data-do="">
            {menu("take", "Take over as", seats, "")}
            <button>"Play from here"</button>
        </form>
    }
    .into_any()
}
