//! The form that opens a playtest table.

use crate::{Visit, controls::menu, fields::Fields, page, redirect};
use leptos::prelude::*;
use muster_model::Failure;
use muster_service::{
    Muster,
    tables::{NewSeat, NewTable, Sitter},
};
use muster_ui::internal::Drawn;

/// The friend's deck, if they are to bring it. No deck has this key.
const BROUGHT: &str = "*";

pub fn draw(visit: &Visit) -> Result<Drawn, Failure> {
    let mut refusal = None;
    if !visit.action.is_empty() {
        match open(visit.muster, &visit.action) {
            Ok(id) if visit.action.has("friend") => return Ok(redirect(format!("/play/{id}?panel=links"))),
            Ok(id) => return Ok(redirect(format!("/play/{id}"))),
            Err(failure) => refusal = Some(failure),
        }
    }
    let mut decks = Vec::new();
    let mut all = visit.muster.decks_to_playtest()?;
    // A friend's deck must be of the same game.
    if let Some((.., own)) = all
        .iter()
        .find(|(key, ..)| key.to_string() == visit.query.text("deck"))
        .cloned()
    {
        all.retain(|(.., game)| *game == own);
    }
    for (key, name, game) in all {
        decks.push((key.to_string(), format!("{name} ({})", visit.muster.game(&game)?.name)));
    }
    // A sample or an earlier version of a deck may be named by the address without being listed.
    let named = visit.query.text("deck");
    if !named.is_empty() && decks.iter().all(|(key, _)| key != named) {
        let Ok(key) = named.parse();
        decks.insert(0, (named.to_owned(), visit.muster.deck_for_editing(&key)?.deck.name));
    }
    let friends = [("", "Nobody"), (BROUGHT, "A friend, who brings a deck")]
        .map(|(key, label)| (key.to_owned(), label.to_owned()));
    let lent = decks
        .iter()
        .map(|(key, label)| (key.clone(), format!("A friend, with {label}")));
    let contents = view! {
        <h1>"Playtest a deck"</h1>
        <p>
            "A playtest table has no rules. Your deck's sections lie there as piles, and you move the cards yourself. "
            "It serves any game that you have " <a href="/import">"imported"</a> "."
        </p>
        <form class="panel toolbar" data-do="">
            {menu("deck", "Your deck", decks.clone(), named)}
            {menu("friend", "With", friends.into_iter().chain(lent), "")}
            <button class="primary">"Open the table"</button>
        </form>
    };
    Ok(Drawn {
        refusal,
        ..page("Playtest", contents.into_any())
    })
}

fn open(muster: &Muster, form: &Fields) -> Result<u32, Failure> {
    let deck = |name| {
        let Ok(key) = form.text(name).parse();
        muster.deck_for_editing(&key).map(|open| open.deck)
    };
    let own = deck("deck")?;
    let game = own.game.clone();
    let decks = match form.text("friend") {
        "" => vec![Some(own)],
        BROUGHT => vec![Some(own), None],
        _ => vec![Some(own), Some(deck("friend")?)],
    };
    let seats = decks
        .into_iter()
        .map(|deck| NewSeat {
            deck,
            sitter: Sitter::Person,
        })
        .collect();
    muster.open_table(NewTable {
        game,
        seed: None,
        seats,
    })
}
