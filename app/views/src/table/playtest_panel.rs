//! The controls beside a table with no rules.

use super::{
    actions::Form,
    frame,
    playtest::Playtest,
    viewing::{Panel, select},
};
use crate::controls::{Button, menu, row, text_box};
use leptos::prelude::*;
use muster_engine::playtest::{Area, Move, Place, ShownCard, Spot};

/// The number of cards that the form offers to draw. It is the opening hand of many games.
const USUAL_HAND: u32 = 7;

pub(super) fn prompt(playtest: &Playtest) -> AnyView {
    if let Some(card) = playtest.selected {
        return moves_of_card(playtest, card);
    }
    let pile = playtest.own.draw_pile;
    let viewing = playtest.table.viewing;
    let last = playtest.scene.log.last().map_or(
        "Draw a hand. Then drag a card, or tap it and tap where it goes.",
        |line| &line.text,
    );
    let is_untouched = playtest
        .own
        .areas
        .iter()
        .all(|area| area.size == 0 || matches!(area.place.area, Area::Pile(_)));
    let first_hand = Button::changing(
        format!("Draw {USUAL_HAND}"),
        playtest.action(Move::Draw {
            pile,
            count: USUAL_HAND as usize,
        }),
    );
    let buttons = [
        Button::changing("Draw", playtest.repeatable(Move::Draw { pile, count: 1 }))
            .key("d")
            .repeating(),
        Button::changing("Straighten all", playtest.action(Move::Straighten)).key("s"),
        Button::changing("Roll a d6", playtest.repeatable(Move::Roll { sides: 6 })).key("r"),
        playtest.table.undo_button(playtest.scene.can_undo),
        viewing.switch("More", Panel::ByHand).key("m"),
    ];
    view! {
        <p id="last-line">{last.to_owned()}</p>
        {row(buttons.into_iter().chain(is_untouched.then(|| first_hand.primary())))}
    }
    .into_any()
}

fn moves_of_card(playtest: &Playtest, shown: &ShownCard) -> AnyView {
    let card = shown.spot;
    let button = |label: String, made| Button::changing(label, playtest.action(made));
    let mut changes = Vec::new();
    if card.place.area.is_in_play() {
        changes.push(button("Turn".to_owned(), Move::Turn { card }).key("t"));
        changes.push(
            button("Flip".to_owned(), Move::Flip { card })
                .key("f")
                .enabled_if(shown.card.is_some()),
        );
        for (label, key, change) in [("Add a counter", "+", 1), ("Take a counter", "-", -1)] {
            let action = playtest.repeatable(Move::Counters { card, change }).with("keep", card);
            changes.push(Button::changing(label, action).key(key).repeating());
        }
    }
    changes.push(Button::looking("Done", select(None::<Spot>)).key("escape"));
    let owner = &playtest.scene.seats[usize::from(shown.owner)];
    let named = Area::NAMED
        .into_iter()
        .filter_map(|(area, _)| owner.area(area))
        .filter(|area| playtest.can_put(area.place));
    let mut places: Vec<Button> = named
        .map(|area| button(area.title.clone(), Move::Put { card, to: area.place }))
        .collect();
    for (_, pile) in owner.piles().filter(|_| shown.card.is_some()) {
        places.push(button(
            format!("Top of {}", pile.title),
            Move::Put { card, to: pile.place },
        ));
        places.push(button(
            format!("Bottom of {}", pile.title),
            Move::PutAtBottom { card, to: pile.place },
        ));
    }
    if shown.card.is_some() && !card.place.area.is_in_play() {
        let to = Place {
            seat: shown.owner,
            area: Area::Front,
        };
        places.push(button(
            "Front row, face down".to_owned(),
            Move::PutFaceDown { card, to },
        ));
    }
    let name = shown
        .card
        .map_or("A face-down card", |place| &playtest.scene.cards[place].name);
    view! {
        <h2 id="selected">{name.to_owned()}</h2>
        {row(changes)}
        <div class="places" tabindex="0">
            {row(places)}
        </div>
    }
    .into_any()
}

pub(super) fn open_panel(playtest: &Playtest) -> Option<AnyView> {
    if let Some((pile, shown)) = playtest.own.piles().find(|(_, shown)| !shown.cards.is_empty()) {
        let shuffle = Button::changing("Shuffle it and stop", playtest.action(Move::Shuffle { pile })).primary();
        let stop = Button::changing("Stop looking", playtest.action(Move::StopLooking));
        let contents = view! {
            <section class="panel side-panel" id="searched" tabindex="0" aria-label=shown.title.clone()>
                {row([shuffle, stop])}
                {playtest.cards(&shown.cards)}
            </section>
        };
        return Some(contents.into_any());
    }
    match (playtest.table.viewing.panel, playtest.selected) {
        (Some(Panel::Piles), _) => Some(frame::panel("Discarded and removed", open_piles(playtest))),
        (_, Some(selected)) => {
            let card = playtest.in_full(&playtest.scene.cards[selected.card?]);
            Some(view! { <div class="side-panel selected-card">{card}</div> }.into_any())
        }
        (Some(Panel::ByHand), None) => Some(frame::panel("More moves", more_moves(playtest))),
        _ => None,
    }
}

fn open_piles(playtest: &Playtest) -> AnyView {
    let mut piles = Vec::new();
    for seat in &playtest.scene.seats {
        for shown in [Area::Discard, Area::Removed]
            .into_iter()
            .filter_map(|area| seat.area(area))
        {
            piles.push(view! {
                <h3>{format!("{}: {} ({})", seat.name, shown.title, shown.size)}</h3>
                {playtest.cards(&shown.cards)}
            });
        }
    }
    piles.into_any()
}

fn more_moves(playtest: &Playtest) -> AnyView {
    let number = |label: &'static str, value: i64| {
        view! {
            <label class="field short">
                <span>{label}</span>
                <input type="number" name="number" value=value required />
            </label>
        }
    };
    let verb = |verb: &'static str, label: &'static str| {
        view! {
            <button name="verb" value=verb>
                {label}
            </button>
        }
    };
    let action = Form::PlaytestNumber.action().to_string();
    let titles = playtest.own.piles().map(|(pile, shown)| (pile, shown.title.clone()));
    let whole_pile = |(pile, shown): (usize, &muster_engine::playtest::ShownArea)| {
        [
            Button::changing(
                format!("Search {}", shown.title),
                playtest.action(Move::Look { pile, top: None }),
            ),
            Button::changing(
                format!("Shuffle {}", shown.title),
                playtest.action(Move::Shuffle { pile }),
            ),
        ]
    };
    view! {
        <form class="toolbar" data-do=action.clone()>
            {number("Cards", USUAL_HAND.into())}
            {menu("pile", "From", titles, &playtest.own.draw_pile.to_string())}
            <div class="row">
                {verb("draw", "Draw them")}{verb("look", "Look at them")}{verb("mulligan", "Mulligan")}
            </div>
        </form>
        <p class="hint">"A mulligan shuffles your hand into your largest pile, and draws so many cards."</p>
        {row(playtest.own.piles().flat_map(whole_pile))}
        <form class="toolbar" data-do=action.clone()>
            {number("Points", -1)}
            {verb("score", "Add to my score")}
        </form>
        <form class="toolbar" data-do=action.clone()>
            {number("Sides", 20)}
            {verb("roll", "Roll the die")}
        </form>
        <form class="toolbar" data-do=Form::PlaytestNote.action().to_string()>
            <div class="grow">{text_box("text", "A note for the log", "")}</div>
            <button>"Add"</button>
        </form>
    }
    .into_any()
}
