//! The panel beside the board: the prompt with its choices, the log, and an enlarged card.

use super::board::Controls;
use crate::parts::*;
use leptos::prelude::*;
use muster_card_data::text::counted;
use muster_engine::{Level, Line};
use muster_model::{
    sentence,
    table::{Item, Press, Tabletop},
};
use std::sync::Arc;

/// The most lines of a log that a page is sent.
pub const LOG_LINES: usize = 1_500;

pub fn prompt(tabletop: &Arc<Tabletop>, controls: Controls) -> AnyView {
    let Some(prompt) = &tabletop.board.prompt else {
        return view! { <h2 id="outcome">{tabletop.board.log.last().map(|line| line.text.clone())}</h2> }.into_any();
    };
    let item = move |Item {
                         key,
                         label,
                         detail,
                         test,
                         press,
                         choices,
                     }| {
        let is_pointed = move || {
            controls
                .highlighted
                .get()
                .is_some_and(|choice| choices.contains(&choice))
        };
        view! {
            <li>
                <button
                    class:pointed=is_pointed
                    tabindex=if controls.choose.is_some() { 0 } else { -1 }
                    on:click=move |_| controls.press(Some(press))
                >
                    <kbd>{if controls.choose.is_some() { key } else { None }}</kbd>
                    <span>{label}<small>{detail}</small><small class="test">{test}</small></span>
                </button>
            </li>
        }
    };
    // Pass has a list of its own, so that it is always in view and covers nothing.
    let menu = |is_pass: bool| {
        let tabletop = tabletop.clone();
        let is_listed = move |item: &Item| (item.key == Some('p')) == is_pass;
        move || {
            tabletop
                .menu(controls.selected.get())
                .into_iter()
                .filter(is_listed)
                .map(item)
                .collect_view()
        }
    };
    Effect::new(move || {
        if controls.highlighted.read().is_some() && controls.choose.is_some() {
            request_animation_frame(|| scroll_into_view("#choices .pointed"));
        }
    });
    view! {
        <p class="eyebrow" data-seat=prompt.player>
            {tabletop.board.sides[usize::from(prompt.player)].name.clone()}
        </p>
        <h2 id="question">{prompt.question.clone()}</h2>
        {prompt
            .notes
            .iter()
            .map(|note| {
                view! {
                    <p class="hint" class:rule=*note == prompt.rule>
                        {note.clone()}
                    </p>
                }
            })
            .collect_view()}
        {tabletop
            .board
            .chosen
            .and_then(|choice| prompt.choices.get(choice))
            .map(|choice| {
                view! {
                    <p class="verdict good" id="chosen">
                        {choice.label.clone()}
                    </p>
                }
            })}
        <div id="choices">
            <ul class="choices" tabindex="0" aria-label="Choices">
                {menu(false)}
                <li hidden=move || controls.choose.is_none() || controls.selected.read().is_none()>
                    <button on:click=move |_| controls.press(Some(Press::Select(None)))>
                        <kbd>"esc"</kbd>
                        <span>"Another card"</span>
                    </button>
                </li>
            </ul>
            <ul class="choices fixed">{menu(true)}</ul>
        </div>
    }
    .into_any()
}

/// The latest line comes first in the page, and the style sheet puts it last, so that the box opens at its end.
pub fn log(tabletop: &Tabletop) -> AnyView {
    let line = |(place, line): (usize, &Line)| {
        let is_new = place >= tabletop.board.news;
        view! {
            <li class:heading=line.level != Level::Detail class:new=is_new data-seat=line.player>
                {line.text.clone()}
            </li>
        }
    };
    let earlier = (tabletop.board.log.len() == LOG_LINES)
        .then(|| view! { <li>"The replay's earlier steps have the lines before these."</li> });
    view! {
        <ol class="panel chronicle" id="log" tabindex="0" aria-label="Log, latest first">
            {tabletop.board.log.iter().enumerate().rev().map(line).collect_view()}
            {earlier}
        </ol>
    }
    .into_any()
}

/// The game's notes, and one line for all the text that it is played without.
pub fn notes(tabletop: &Tabletop) -> AnyView {
    let unplayed = tabletop.unplayed();
    view! {
        <Notes notes=tabletop.other_notes() />
        <details class="notice" id="unplayed" hidden=unplayed.is_empty()>
            <summary>
                {format!("This game is played without {} of card text", counted(unplayed.len() as u64, "piece"))}
            </summary>
            <ul>{unplayed.iter().map(|line| view! { <li>{sentence(line)}</li> }).collect_view()}</ul>
            <p>
                <a href="/card-text">"Reword the unread text"</a>
                ", and your next game will play it."
            </p>
        </details>
    }
    .into_any()
}

pub fn zoom(controls: Controls) -> AnyView {
    view! { <div class="zoom">{move || controls.zoom.get().map(|face| view! { <CardFace face /> })}</div> }.into_any()
}
