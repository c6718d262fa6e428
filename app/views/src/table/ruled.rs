//! The page of a game that Muster knows the rules of.

use super::{
    Table,
    board::Board,
    by_hand,
    frame::{self, Frame},
    prompt,
    terms::Terms,
    viewing::Panel,
};
use crate::{
    controls::{Button, row},
    fields::field,
};
use leptos::prelude::*;
use muster_engine::{
    Line,
    table::{PastAction, Prompt},
};
use muster_model::table::{Press, Tabletop};
use muster_service::tables::{Coaching, Company, Pace, RuledScene, TableMove};

/// A phone has no room for the log, so its prompt shows so many of the latest lines.
const LINES_ON_A_PHONE: usize = 2;

pub(super) fn draw(table: &Table, scene: &RuledScene) -> AnyView {
    let Table { view, viewing, .. } = table;
    let tabletop = &scene.tabletop;
    let position = &tabletop.board;
    let is_hidden =
        view.company == Company::AtThisScreen && position.viewer.is_some_and(|viewer| viewing.seated != Some(viewer));
    if is_hidden && scene.to_act.is_some() {
        return curtain(table, tabletop);
    }
    let awaits_edits = position.prompt.as_ref().is_some_and(|prompt| prompt.awaits_edits);
    let board = board_of(table, scene, awaits_edits);
    let prompt = match (&scene.past_action, &position.prompt, scene.to_act) {
        (Some(action), ..) => past_action(table, action),
        (None, ..) if let Some(coaching) = &scene.coaching => guide(table, &board, coaching),
        (None, Some(prompt), _) => own_turn(table, scene, &board, prompt),
        (None, None, Some(seat)) => view! {
            <h2 id="waiting">{format!("{} is choosing…", position.sides[usize::from(seat)].name)}</h2>
            {latest(tabletop)}
            {row([table.undo_button(position.can_undo)])}
        }
        .into_any(),
        (None, None, None) => outcome(table, tabletop),
    };
    let warning = scene
        .warning
        .as_ref()
        .map(|text| view! { <p class="notice">{muster_model::sentence(text)}</p> });
    let panel = table
        .common_panel(&position.log, position.news)
        .or_else(|| match viewing.panel {
            Some(Panel::Notes) => Some(notes(&view.notes, tabletop, view.is_owner)),
            _ if board.is_by_hand && board.selected.is_some() => by_hand::card_panel(table, &board),
            Some(Panel::Piles) => Some(frame::panel("Discard piles", board.piles())),
            Some(Panel::Closed) => board.selected_card(),
            _ if board.is_by_hand => Some(by_hand::table_panel(table, &board)),
            _ => board.selected_card(),
        });
    Frame {
        title: view.title.clone(),
        stage: position.stage.clone(),
        is_owner: view.is_owner,
        step: position.step,
        buttons: table.buttons(view.notes.len() + position.ignored.len()),
        board: board.view(),
        prompt: (table.undo_request(), warning, prompt).into_any(),
        panel,
        log: frame::latest_lines(&position.log, position.news),
    }
    .view()
}

fn board_of<'a>(table: &Table, scene: &'a RuledScene, awaits_edits: bool) -> Board<'a> {
    let tabletop = &scene.tabletop;
    let prompt = tabletop.board.prompt.as_ref();
    let guided = scene.coaching.as_ref().map(|coaching| coaching.choice);
    let pointed = guided.unwrap_or(scene.hint.as_ref().map(|hint| hint.choice));
    let hinted_card = scene
        .hint
        .as_ref()
        .and_then(|hint| prompt?.choices.get(hint.choice)?.card);
    let has_several_choices = |card: &_| matches!(tabletop.press_card(*card, None), Some(Press::Select(_)));
    let is_opened = matches!(table.viewing.panel, Some(Panel::ByHand));
    Board {
        tabletop,
        step: prompt.map(|_| table.view.step),
        selected: match scene.hint {
            Some(_) => hinted_card.filter(has_several_choices),
            None => table.viewing.card.as_ref().and_then(|card| card.parse().ok()),
        },
        pointed,
        is_guided: guided.is_some(),
        is_by_hand: awaits_edits || (is_opened && guided.is_none() && prompt.is_some_and(|prompt| prompt.takes_edits)),
    }
}

/// Where people share a screen, this is all that is shown until the one who chooses next says that they are looking.
fn curtain(table: &Table, tabletop: &Tabletop) -> AnyView {
    let seat = table.view.seat;
    let prompt = view! {
        <h2 id="curtain">{format!("Pass the screen to {}", tabletop.board.sides[usize::from(seat)].name)}</h2>
        {Button::looking("Show my cards", field("seated", seat)).key("enter").primary().view()}
    };
    Frame {
        title: table.view.title.clone(),
        stage: tabletop.board.stage.clone(),
        is_owner: true,
        step: tabletop.board.step,
        buttons: ().into_any(),
        board: ().into_any(),
        prompt: prompt.into_any(),
        panel: None,
        log: ().into_any(),
    }
    .view()
}

pub(super) fn notes(notes: &[String], tabletop: &Tabletop, is_owner: bool) -> AnyView {
    let unread = (!tabletop.board.ignored.is_empty()).then(|| {
        view! {
            <h3>"Text that Muster cannot read"</h3>
            <p class="hint">
                "The computer plays without it. You are offered it at its timing, and carry it out by hand. "
                {is_owner
                    .then(|| {
                        view! {
                            <a href="/card-text">"Reword it"</a>
                            ", and your next game plays it for you."
                        }
                    })}
            </p>
            <div id="unplayed">{frame::notes(&tabletop.board.ignored)}</div>
        }
    });
    frame::panel("Notes", (frame::notes(notes), unread))
}

fn told(lines: &[Line]) -> AnyView {
    lines
        .iter()
        .map(|line| view! { <li data-seat=line.player>{line.text.clone()}</li> })
        .collect_view()
        .into_any()
}

fn latest(tabletop: &Tabletop) -> AnyView {
    let log = &tabletop.board.log;
    let first = tabletop.board.news.max(log.len().saturating_sub(LINES_ON_A_PHONE));
    view! { <ol class="happened latest">{told(log.get(first..).unwrap_or_default())}</ol> }.into_any()
}

/// How long an action is shown, in milliseconds. It is `None` if the player goes on when they like.
fn time_to_read(pace: Pace, action: &PastAction) -> Option<usize> {
    let normal = 900 + 450 * action.lines.len();
    match pace {
        Pace::Manual => None,
        Pace::Slow => Some(2 * normal),
        Pace::Normal => Some(normal),
        Pace::Fast | Pace::Skip => Some(normal / 3),
    }
}

fn past_action(table: &Table, action: &PastAction) -> AnyView {
    let time = time_to_read(table.view.preferences.pace, action);
    view! {
        <div class="stack tight" id="happening" data-version=action.last_step>
            <ol class="happened" tabindex="0">
                {told(&action.lines)}
                <li class="end" aria-hidden="true" data-reveal></li>
            </ol>
            {time.map(|time| view! { <div class="timer" style=format!("animation-duration:{time}ms")></div> })}
            <div class="row">
                <button
                    class="primary"
                    data-key="enter"
                    data-after=time
                    data-look=field("seen", action.last_step).to_string()
                >
                    "Go on"
                </button>
                {Button::looking("Skip to my move", field("seen", "")).key("s").view()}
            </div>
        </div>
    }
    .into_any()
}

fn own_turn(table: &Table, scene: &RuledScene, board: &Board, prompt: &Prompt) -> AnyView {
    let position = &scene.tabletop.board;
    let other_pass = |label: &'static str, key: &'static str, made| {
        let action = table.action(&made).to_string();
        view! {
            <li>
                <button data-key=key data-do=action>
                    <kbd>{key}</kbd>
                    <span>{label}</span>
                </button>
            </li>
        }
    };
    let can_ignore = !table.view.preferences.always_asks && prompt.choices.iter().any(|choice| choice.is_by_hand);
    let pass_on = prompt.is_response.then(|| {
        let ignore = can_ignore.then(|| {
            other_pass(
                "Stop asking about this unread text",
                "i",
                TableMove::PassAndIgnoreUnread,
            )
        });
        (
            other_pass("Pass until this action ends", "a", TableMove::PassUntilActionEnds),
            ignore,
        )
            .into_any()
    });
    let reasons = scene.hint.as_ref().map(|hint| {
        view! {
            <p class="notice" id="reasons">
                <strong>{prompt.choices[hint.choice].label.clone()}</strong>
                ". "
                {hint.reasons.join(" ")}
            </p>
        }
    });
    let hint = Button::looking("Hint", field("hint", 1).with("step", table.view.step)).key("h");
    let buttons = [
        Some(table.undo_button(position.can_undo)),
        (table.view.company != Company::Elsewhere).then_some(hint),
        Some(
            table
                .viewing
                .switch("By hand", Panel::ByHand)
                .key("m")
                .enabled_if(prompt.takes_edits),
        ),
    ];
    view! {
        {latest(&scene.tabletop)}
        {prompt::question(prompt)}
        {reasons}
        {prompt::choices(board, pass_on)}
        {row(buttons.into_iter().flatten())}
    }
    .into_any()
}

fn guide(table: &Table, board: &Board, coaching: &Coaching) -> AnyView {
    let [made, all] = coaching.progress;
    let leave = table.action(&TableMove::LeaveLesson);
    let ways_on = match coaching.choice {
        Some(_) => view! {
            <button class="chip" data-do=leave.to_string()>
                "Leave the guide"
            </button>
        }
        .into_any(),
        None => view! {
            {Button::changing("Play this game on", leave).primary().view()}
            <a class="button" href="/">
                "Back to the first page"
            </a>
        }
        .into_any(),
    };
    view! {
        <div class="stack tight" id="guide">
            <progress max=all value=made aria-label="How far the guide has come"></progress>
            <h2>{coaching.topic}</h2>
            <p>{Terms::default().explain(coaching.text)}</p>
        </div>
        {coaching.choice.map(|_| prompt::choices(board, None))}
        <div class="row">{ways_on}</div>
    }
    .into_any()
}

fn outcome(table: &Table, tabletop: &Tabletop) -> AnyView {
    view! {
        <h2 id="outcome">{tabletop.board.log.last().map(|line| line.text.clone())}</h2>
        <div class="row">
            {table.undo_button(tabletop.board.can_undo).view()}
            {table
                .view
                .is_owner
                .then(|| {
                    view! {
                        <a class="button" href=format!("/play/{}/replay", table.view.id)>
                            "Replay"
                        </a>
                        <a class="button primary" href="/play">
                            "New game"
                        </a>
                    }
                })}
        </div>
    }
    .into_any()
}
