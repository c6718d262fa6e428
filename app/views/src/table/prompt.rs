//! A prompt's question, and the list of its choices.

use super::{board::Board, terms::Terms};
use leptos::prelude::*;
use muster_engine::table::Prompt;
use muster_model::table::{Item, Press};

pub fn question(prompt: &Prompt) -> AnyView {
    let mut terms = Terms::default();
    let question = terms.explain(&prompt.question);
    let note = |note: &String| {
        view! {
            <p class="hint" class:rule=*note == prompt.rule>
                {terms.explain(note)}
            </p>
        }
    };
    view! {
        <h2 id="question">{question}</h2>
        <div class="prompt-notes">{prompt.notes.iter().map(note).collect_view()}</div>
    }
    .into_any()
}

/// The list items in `more` are put beside the choice to pass, which has a list of its own so that it is always in view.
pub fn choices(board: &Board, more: Option<AnyView>) -> AnyView {
    let acting = board.acting();
    let is_listed = |item: &Item| !board.is_guided || item.choices.iter().any(|&choice| board.allows(choice));
    let (passes, others): (Vec<Item>, Vec<Item>) = board
        .tabletop
        .menu(acting)
        .into_iter()
        .filter(is_listed)
        .partition(|item| item.key == Some('p'));
    let list = |items: Vec<Item>| items.into_iter().map(|own| item(board, own)).collect_view();
    let way_back = acting.map(|_| {
        view! {
            <li>
                <button data-key="escape" data-look=board.effect(Press::Select(None)).look>
                    <kbd>"esc"</kbd>
                    <span>"Another card"</span>
                </button>
            </li>
        }
    });
    view! {
        <div id="choices" data-version=format!("{} {acting:?}", board.tabletop.board.step)>
            <ul class="choices" tabindex="0" aria-label="Choices">
                {list(others)}
            </ul>
            <ul class="choices fixed">{list(passes)}{way_back}{more}</ul>
        </div>
    }
    .into_any()
}

fn item(
    board: &Board,
    Item {
        key,
        label,
        detail,
        test,
        press,
        choices,
    }: Item,
) -> AnyView {
    let is_pointed = board.pointed.is_some_and(|choice| choices.contains(&choice));
    let is_allowed = choices.iter().any(|&choice| board.allows(choice));
    let key = key.filter(|_| is_allowed).map(String::from);
    let effect = board.effect(press);
    view! {
        <li>
            <button
                class:pointed=is_pointed
                tabindex=if is_allowed { 0 } else { -1 }
                data-reveal=is_pointed
                data-key=key.clone()
                data-do=effect.change
                data-look=effect.look
            >
                <kbd>{key.clone()}</kbd>
                <span>{label}<small>{detail}</small><small class="test">{test}</small></span>
            </button>
        </li>
    }
    .into_any()
}
