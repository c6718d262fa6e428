//! The panels with which a player changes a game by hand.

use super::{Table, actions::Form, board::Board, frame, viewing::select};
use crate::{
    controls::{Button, menu, row, text_box},
    fields::field,
};
use leptos::prelude::*;
use muster_engine::log::{Edit, Piece, Seat, Stance, Zone};
use muster_service::tables::TableMove;
use muster_ui::internal::CardFace;

const SECTORS: [Zone; 3] = [Zone::Left, Zone::Middle, Zone::Right];

fn button(table: &Table, label: impl Into<String>, edit: Edit) -> Button {
    Button::changing(label, table.action(&TableMove::ByHand(edit)))
}

fn group(title: impl Into<String>, buttons: impl IntoIterator<Item = Button>) -> AnyView {
    view! {
        <h3>{title.into()}</h3>
        {row(buttons)}
    }
    .into_any()
}

/// The handle of each card that can be seen, with its name and where it is.
fn cards_on_table(board: &Board) -> Vec<(String, String)> {
    let position = &board.tabletop.board;
    let mut fronts: Vec<_> = position.fronts.iter().collect();
    fronts.sort_by_key(|front| !front.is_battle);
    let mut options = vec![(String::new(), "Choose a card".to_owned())];
    for seat in board.tabletop.seats() {
        let side = &position.sides[seat];
        let armies = fronts
            .iter()
            .map(|front| (position.cards[front.card].name.as_str(), &front.armies[seat]));
        for (place, tokens) in armies.chain([
            ("fleet", &side.fleet),
            ("hand", &side.hand),
            ("discarded", &side.discard),
        ]) {
            let label = |card: usize| format!("{}: {} ({place})", side.name, position.cards[card].name);
            options.extend(
                tokens
                    .iter()
                    .filter_map(|token| token.seen)
                    .map(|(handle, card)| (handle.to_string(), label(card))),
            );
        }
    }
    options
}

/// The moves that name no card.
pub(super) fn table_panel(table: &Table, board: &Board) -> AnyView {
    let position = &board.tabletop.board;
    let own = position.prompt.as_ref().map_or(table.view.seat, |prompt| prompt.player);
    if table.viewing.is_searching {
        let cards = board.tokens(&position.sides[usize::from(own)].searched, false);
        return frame::panel(
            "Your deck, by name",
            (row([button(table, "Shuffle it", Edit::Shuffle { player: own })]), cards),
        );
    }
    let is_battle = position.fronts.iter().any(|front| front.is_battle);
    let side = |player: Seat| {
        let mut buttons = vec![
            button(table, "Draw", Edit::Draw { player }),
            button(table, "Discard at random", Edit::DiscardAtRandom { player }),
            button(table, "Roll", Edit::Roll { player }),
            button(table, "Shuffle", Edit::Shuffle { player }),
        ];
        if is_battle {
            buttons.extend(
                [1, -1].map(|change| button(table, format!("{change:+} flag"), Edit::Flags { player, change })),
            );
        }
        if player == own {
            buttons.push(button(table, "Show hand", Edit::ShowHand { player }));
            buttons.push(Button::looking("Search deck", field("search", 1)));
        }
        let name = &position.sides[usize::from(player)].name;
        (!name.is_empty()).then(|| group(name, buttons))
    };
    let requirement =
        [1, -1].map(|change| button(table, format!("{change:+} flag needed"), Edit::Requirement { change }));
    let rolls = (0..=7).map(|value| button(table, value.to_string(), Edit::SetRoll { value }));
    let contents = view! {
        <form data-live data-look="">
            {menu("card", "A card to move or change, or pick one on the table", cards_on_table(board), "")}
        </form>
        {position.prompt.as_ref().is_some_and(|prompt| prompt.has_roll).then(|| group("Make this roll", rolls))}
        {position
            .log
            .last()
            .filter(|_| position.news < position.log.len())
            .map(|line| view! { <p id="last-line">{line.text.clone()}</p> })}
        {side(own)}
        {side(1 - own)}
        {is_battle.then(|| group("The sector", requirement))}
        <form class="toolbar" data-do=Form::Note.action().to_string()>
            <div class="grow">{text_box("text", "A note for the log", "")}</div>
            <button>"Add"</button>
        </form>
    };
    frame::panel("By hand", contents)
}

/// The moves of the selected card.
pub(super) fn card_panel(table: &Table, board: &Board) -> Option<AnyView> {
    let position = &board.tabletop.board;
    let token = board.selected_token()?;
    let (card, _) = token.seen?;
    let face = board.tabletop.face(token)?;
    let front = position
        .fronts
        .iter()
        .find(|front| front.armies.iter().flatten().any(|own| own.seen == token.seen));
    let is_in_fleet = position
        .sides
        .iter()
        .flat_map(|side| &side.fleet)
        .any(|own| own.seen == token.seen);
    let has_battle = position.fronts.iter().any(|front| front.is_battle);
    let is_in_battle = front.map_or(is_in_fleet && has_battle, |front| front.is_battle);

    let move_to = |label: &str, to| button(table, label, Edit::Move { card, to });
    let open_sectors = position
        .fronts
        .iter()
        .zip(SECTORS)
        .filter(|(own, _)| own.taken_by.is_none() && Some(*own) != front);
    let mut places = vec![
        move_to("Hand", Zone::Hand),
        move_to("Discard pile", Zone::Discard),
        move_to("Top of deck", Zone::Deck),
    ];
    places.push(button(table, "Bottom of deck", Edit::ToBottom { card }));
    places.extend(open_sectors.map(|(own, zone)| move_to(&position.cards[own.card].name, zone)));
    if !is_in_fleet && position.cards[token.seen?.1].kind() == Some("ship") {
        places.push(move_to("Fleet", Zone::Fleet));
    }

    let mut changes = Vec::new();
    if is_in_battle {
        let positions = [
            ("Lock", Stance::Locked),
            ("Rally", Stance::Ready),
            ("Charge", Stance::Charging),
        ];
        let others = positions.into_iter().filter(|(_, position)| *position != token.stance);
        changes.extend(others.map(|(label, position)| button(table, label, Edit::Position { card, position })));
        changes.push(button(table, "Destroy", Edit::Destroy { card }));
    } else if front.is_some() {
        let label = if token.face_down {
            "Turn face up"
        } else {
            "Turn face down"
        };
        changes.push(button(
            table,
            label,
            Edit::Turn {
                card,
                face_down: !token.face_down,
            },
        ));
    }
    changes.push(Button::looking("Another card", select(None::<Piece>)));

    let stats = face
        .flags
        .iter()
        .chain(&face.stats)
        .map(|figure| (&figure.key, &figure.label));
    let numbers = is_in_battle.then(|| {
        view! {
            <form class="toolbar" data-do=Form::Stat.action().with("step", table.view.step).to_string()>
                {menu("stat", "Change its", stats, "")}
                <label class="field short">
                    <span>"By"</span>
                    <input type="number" name="change" value="1" />
                </label>
                {menu("lasts", "For", [("", "This action"), ("battle", "The battle")], "")}
                <button>"Change"</button>
            </form>
        }
    });
    let title = face.name.clone();
    Some(frame::panel(
        title,
        (
            row(changes),
            numbers,
            group("Move it to", places),
            view! { <CardFace face /> },
        ),
    ))
}
